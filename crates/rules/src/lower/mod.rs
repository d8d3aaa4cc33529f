//! Lowering a game to the IR, by partial evaluation of the prelude and the game's scripts.
//!
//! What is known on loading is worked out here, and only the rest becomes code. A small game is inlined and unrolled
//! whole. One that outgrows that is lowered again compactly, with shared functions and real loops. Where
//! that code will run for long, its lists of a few units are still unrolled.
//!
//! Lowering assumes that state which it has seen no store to never changes. If a later store proves it wrong, it starts
//! again with that fact, so a status that nothing applies costs nothing.

mod builtins;
mod code;
mod held_status;
mod intrinsics;
mod known;
mod language;
pub(crate) mod prelude;
mod program;
mod state;
mod value;

use std::collections::{HashMap, HashSet};

use turnwright_budget::Exhausted;
use turnwright_ir::Operand;
use turnwright_syntax::{Mistake, Mistakes, Span};

use crate::check::{Checked, check_goal, explained};
use crate::file::Mode;
use crate::world::World;
use crate::{Compiled, EventShape, Failure, Options, Purpose};
use code::Code;
pub(crate) use known::{Known, evaluate, try_evaluate};
use language::{Frame, Instances};
use state::Memory;
use value::Value;

/// Why lowering stopped.
enum Halt {
    /// Control never gets past here.
    Gone,
    Mistake(Box<Mistake>),
    /// The code has outgrown this style of lowering, or a budget has run out.
    TooLarge,
}

type Lowered<T> = Result<T, Halt>;

impl From<Mistake> for Halt {
    fn from(mistake: Mistake) -> Halt {
        Halt::Mistake(Box::new(mistake))
    }
}

impl From<Exhausted> for Halt {
    fn from(_: Exhausted) -> Halt {
        Halt::TooLarge
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// A formula whose value must be known on loading.
    Constant,
    Inline,
    Compact,
}

/// What one pass has learnt for the next.
#[derive(Default)]
struct Facts {
    /// For each array that is stored to, the sides whose units' cells are.
    stored: HashMap<String, u64>,
    /// Whether triggers can chain to the limit, so that their names must be kept for the message.
    chained: bool,
    /// The counters that the ending reads.
    reported: HashSet<String>,
    /// Whether a search can swap units, which it does at a pause between rounds.
    swaps_units: bool,
    /// Whether compact code keeps a list of units as a flag for each, in registers.
    unrolls_units: bool,
    /// Whether a script assigns to a list, whose room must not depend on how units are listed.
    assigns_lists: bool,
}

/// What the code that has been lowered does.
#[derive(Default)]
struct Found {
    /// The counters, such as the round, that a rule reads.
    read_by_rules: HashSet<String>,
    /// Whether the fight looks for a stalemate.
    has_stalemates: bool,
    /// Whether any script rolls.
    has_dice: bool,
    /// Whether any tactics do.
    has_random_tactics: bool,
    /// Whether a search limits how far a die explodes.
    cuts_explosions: bool,
}

impl Found {
    /// The check with what it left to the lowering, if there was any such thing. That can be a formula cell that only
    /// the value of a param selects. A program that was lowered without knowing of it could give a wrong proof.
    fn added_to(&self, checked: &Checked) -> Option<Checked> {
        let is_known = self.read_by_rules.iter().all(|counter| checked.read_by_rules.contains(counter))
            && (checked.has_dice || !self.has_dice)
            && (checked.has_random_tactics || !self.has_random_tactics);
        (!is_known).then(|| Checked {
            read_by_rules: checked.read_by_rules.iter().chain(&self.read_by_rules).cloned().collect(),
            has_dice: checked.has_dice || self.has_dice,
            has_random_tactics: checked.has_random_tactics || self.has_random_tactics,
            ..checked.clone()
        })
    }
}

/// About how many bytes an instruction takes.
const INSTRUCTION_BYTES: usize = 100;

/// What the code being lowered runs inside. It carries into every function called.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Setting {
    mode: Mode,
    /// How many triggers and skills deep it is.
    depth: usize,
    /// Deaths wait for a settlement.
    deferred: bool,
    /// Damage, healing and statuses wait for the end of `together`.
    held: bool,
    /// Reactions don't run.
    muted: bool,
    /// The fight is decided.
    ending: bool,
    /// The order in which units are gone through makes no difference.
    unordered: bool,
    /// How many of each [`Nest`] it is inside, up to 2.
    nesting: [u8; 4],
}

impl Setting {
    fn new(mode: Mode) -> Setting {
        let (deferred, held, muted, ending, unordered, nesting) = Default::default();
        Setting { mode, depth: 0, deferred, held, muted, ending, unordered, nesting }
    }
}

/// What the prelude's `_nested` blocks count.
#[derive(Clone, Copy)]
enum Nest {
    /// A skill, from its payment to its last hit.
    Skill,
    /// A trigger that may change damage.
    Damage,
    Healing,
    /// A turn or a tick in which new statuses don't age.
    Window,
}

impl Nest {
    fn named(word: &str) -> Nest {
        match word {
            "skill" => Nest::Skill,
            "damage" => Nest::Damage,
            "window" => Nest::Window,
            _ => Nest::Healing,
        }
    }
}

#[derive(Clone)]
struct Context {
    setting: Setting,
    /// The source of damage and healing.
    actor: Value,
    /// The skill being used.
    skill: Value,
    /// The status whose trigger is running, as `state/causes.rs` numbers them.
    cause: Operand,
}

struct Lowerer<'a> {
    world: &'a World,
    options: &'a Options,
    checked: &'a Checked,
    style: Style,
    facts: Facts,
    /// Whether this pass has relied on a fact that it then disproved.
    stale: bool,
    code: Code,
    memory: Memory,
    instances: Instances,
    frame: Frame,
    context: Context,
    /// The formulas and functions being lowered, each with its depth.
    active: Vec<(usize, usize)>,
    /// The last place in the game's own scripts, to which a mistake inside the prelude is put down.
    site: Span,
    /// Names that scripts spell out and the data doesn't have.
    new_names: Vec<String>,
    events: Vec<EventShape>,
    failures: Vec<Failure>,
    found: Found,
    /// The sides whose units' order the rules can see.
    ordered: u64,
    /// How many stores, rolls and choices there have been.
    effects: usize,
    work_left: usize,
    /// How many passes the loops around this code can make without a step of the budget.
    free_passes: usize,
}

pub(crate) fn compile(world: &World, checked: &Checked, options: &Options) -> Result<Compiled, Mistakes> {
    options.goal.as_ref().map(|goal| check_goal(world, checked, goal)).transpose()?;
    // One unlogged fight of a few units is over too soon to repay unrolling it. But compact code is less
    // sure which dice are out of reach, and whether a fight has a seed must not turn on its being logged.
    let is_brief = options.purpose == Purpose::Result && world.roster.is_small() && !checked.has_dice;
    let (mut style, mut facts) =
        (if options.compact.unwrap_or(is_brief) { Style::Compact } else { Style::Inline }, Facts::default());
    let runs_for_long = matches!(options.purpose, Purpose::Batch | Purpose::Search) && style == Style::Inline;
    facts.unrolls_units = world.roster.is_small() && options.unrolls_units.unwrap_or(runs_for_long);
    // These nearly always change, and knowing it saves a pass.
    facts.stored.extend(["alive", "stat.hp"].map(|name| (name.into(), u64::MAX)));
    // So does what the same fight changed when it was lowered for another purpose.
    let is_plain = options.without.is_empty() && options.start.is_none();
    if let Some((_, stored)) = world.first_lowering.get().filter(|(free, _)| is_plain && *free == options.free) {
        facts.stored.extend(stored.clone());
    }
    loop {
        let mut lowerer = Lowerer::new(world, options, checked, style, facts);
        match lowerer.fight() {
            Err(Halt::TooLarge) if style == Style::Inline => style = Style::Compact,
            Err(Halt::TooLarge) if lowerer.facts.unrolls_units => lowerer.facts.unrolls_units = false,
            Ok(()) | Err(Halt::Mistake(_)) if lowerer.stale => {}
            Ok(()) if let Some(fuller) = lowerer.found.added_to(checked) => return compile(world, &fuller, options),
            lowered => {
                if is_plain && style == Style::Inline {
                    world.first_lowering.get_or_init(|| (options.free.clone(), lowerer.facts.stored.clone()));
                }
                return Ok(lowered
                    .and_then(|()| lowerer.finish())
                    .map_err(|halt| explained(halt.into_mistake(&world.root.span), &checked.warnings))?);
            }
        }
        facts = lowerer.facts;
    }
}

impl Halt {
    fn into_mistake(self, span: &Span) -> Mistake {
        match self {
            Halt::Mistake(mistake) => *mistake,
            Halt::Gone | Halt::TooLarge => Mistake::at(span, "this is too much to work out on loading")
                .help("look for functions or triggers that call others many times over"),
        }
    }
}

impl<'a> Lowerer<'a> {
    fn new(world: &'a World, options: &'a Options, checked: &'a Checked, style: Style, facts: Facts) -> Lowerer<'a> {
        // Inlined code repays its size only where it runs for long.
        let (work_left, most_insts) = match (style, options.purpose) {
            (Style::Inline, Purpose::Batch | Purpose::Search) => (400_000, 12_000),
            (Style::Inline, _) => (60_000, 2_000),
            _ if facts.unrolls_units => (2_000_000, 60_000),
            _ => (10_000_000, 1_000_000),
        };
        let mode = if style == Style::Constant { Mode::Pure } else { Mode::Script };
        let setting = Setting::new(mode);
        Lowerer {
            world,
            options,
            checked,
            style,
            facts,
            stale: false,
            code: Code::new(most_insts),
            memory: Memory::default(),
            instances: Instances::default(),
            frame: Frame::default(),
            context: Context { setting, actor: Value::none(), skill: Value::none(), cause: 0.into() },
            active: Vec::new(),
            site: world.root.span.clone(),
            new_names: checked.spelt_names(),
            events: Vec::new(),
            failures: Vec::new(),
            found: Found::default(),
            ordered: 0,
            effects: 0,
            work_left,
            free_passes: 1,
        }
    }

    /// Counts one step of lowering, so that no script can keep it going for ever.
    fn work(&mut self) -> Lowered<()> {
        self.work_left = self.work_left.checked_sub(1).filter(|_| !self.code.is_full()).ok_or(Halt::TooLarge)?;
        // The code is copied by the passes that follow.
        Ok(turnwright_budget::require(self.code.size * INSTRUCTION_BYTES * 3)?)
    }

    /// Whether to write more code, or keep more in memory, for the sake of speed. A search would have more to tell
    /// positions by, and to prove facts about.
    fn favours_speed(&self) -> bool {
        self.options.purpose == Purpose::Batch || self.options.purpose != Purpose::Search && self.unrolls_units()
    }

    /// The place that a user should be shown for `span`.
    fn place(&self, span: &Span) -> Span {
        if self.frame.internal { self.site.clone() } else { span.clone() }
    }

    fn mistake(&self, span: &Span, message: impl Into<String>) -> Mistake {
        Mistake::at(&self.place(span), message)
    }

    fn refuse<T>(&self, span: &Span, message: impl Into<String>) -> Lowered<T> {
        Err(self.mistake(span, message).into())
    }

    /// Lowers `body` in a changed context.
    fn within<T>(
        &mut self,
        change: impl FnOnce(&mut Context),
        body: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        let outer = self.context.clone();
        change(&mut self.context);
        let result = body(self);
        self.context = outer;
        result
    }

    fn intern(&mut self, text: &str) -> i64 {
        self.world.names.find(text).unwrap_or_else(|| {
            let later = || (self.checked.names.len()..self.new_names.len()).find(|&at| self.new_names[at] == text);
            let at = self.checked.names.get(text).copied().or_else(later).unwrap_or_else(|| {
                self.new_names.push(text.into());
                self.new_names.len() - 1
            });
            (self.world.names.texts().len() + at) as i64
        })
    }

    fn name(&mut self, text: &str) -> Value {
        Value::Scalar(value::Type::Name, self.intern(text).into())
    }

    fn text_of(&self, name: i64) -> &str {
        let new = (name as usize).checked_sub(self.world.names.texts().len()).and_then(|at| self.new_names.get(at));
        new.map_or_else(|| self.world.names.text(name), String::as_str)
    }

    /// The text of a name that is known on loading.
    fn known_text(&self, value: &Value) -> Option<&str> {
        let Value::Scalar(value::Type::Name | value::Type::Side, name) = value else { return None };
        code::whole(name).filter(|&name| name >= 0).map(|name| self.text_of(name))
    }
}
