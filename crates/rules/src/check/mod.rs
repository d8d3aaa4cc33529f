//! Checks the names, types and effects of a game's scripts, and goes on after each mistake. It writes no IR.
//!
//! The checker starts from the rules that every fight runs, and follows them to the others. A function or a formula
//! cell is checked once for each list of types that it is given, so a param needs no declared type. What nothing leads
//! to is checked last.
//!
//! Where only the values can tell whether a script is right, the checker lets it pass and the lowering decides.

mod constants;
mod declarations;
mod functions;
mod goal;
mod index;
mod language;
mod notes;
mod reach;
mod report;
mod rules;
mod signatures;
mod symbol;
mod types;
mod unused;

use std::collections::VecDeque;

use turnwright_budget::poll;
use turnwright_syntax::{Mistake, Mistakes, Span};

use crate::file::{Formula, Mode};
use crate::model::Model;
use crate::world::World;
pub(crate) use declarations::{Preferred, bounded, preferred};
pub(crate) use goal::{REASONS, check_goal};
use index::Index;
pub(crate) use language::idle_on_loading;
use language::{Frame, Instance, Local, Probe};
pub(crate) use language::{Surroundings, symbols_at_cursor};
use notes::Notes;
use reach::Routine;
use report::Report;
pub(crate) use report::explained;
pub(crate) use signatures::built_in_functions;
pub use symbol::Symbol;
use types::{Rows, Type};

type HashMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;
type HashSet<T> = std::collections::HashSet<T, foldhash::fast::RandomState>;

/// The most expressions that one check may visit, so that it always ends.
const MAX_STEPS: usize = 10_000_000;

/// What holds for the whole game, whichever way it is lowered.
#[derive(Clone, Default)]
pub(crate) struct Checked {
    /// The counters, such as the round, that a rule can read before the fight is decided.
    pub read_by_rules: HashSet<String>,
    /// Whether any script rolls.
    pub has_dice: bool,
    /// Whether any tactics do.
    pub has_random_tactics: bool,
    /// The names that scripts spell out and the data doesn't have, each with its place among them. Every lowering
    /// gives them the same numbers, so that one can take up the state of another.
    pub names: HashMap<String, usize>,
    /// The mistakes that the game's format lets pass, since a fight may never reach them.
    pub warnings: Vec<Mistake>,
}

impl Checked {
    /// Its `names`, in order.
    pub fn spelt_names(&self) -> Vec<String> {
        let mut names = vec![String::new(); self.names.len()];
        self.names.iter().for_each(|(name, &at)| names[at].clone_from(name));
        names
    }
}

/// What the script being checked runs inside. It carries into every function called.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Context {
    mode: Mode,
    stage: Stage,
    /// Reactions don't run.
    muted: bool,
}

/// When a script runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stage {
    Fight,
    /// The fight is decided.
    Ending,
    /// The fight is decided, and the judge's output is being printed.
    Judging,
    /// No rule runs it, so it may be meant for any stage, or be worked out on loading.
    Unused,
}

/// How sure it is that a fight can get to the code being checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// Only the values can tell whether it runs here at all, so what looks wrong in it may be right where it does run.
    Doubtful,
    /// No fight gets here: it follows a `return`, or is in a rule that nothing sets off.
    Unreached,
    Reached,
}

struct Checker<'a> {
    world: &'a World,
    model: &'a Model,
    index: Index<'a>,
    frame: Frame<'a>,
    context: Context,
    reach: Reach,
    /// The functions and formulas being checked, by their addresses.
    active: Vec<usize>,
    /// Those that have been.
    visited: HashSet<usize>,
    /// The type that each gave, and how surely it was reached.
    results: HashMap<Instance<'a>, (Type, Reach)>,
    /// The engine's routines that have been asked for.
    scheduled: HashMap<(Routine, Context), Reach>,
    pending: VecDeque<(Routine, Context, Reach)>,
    facts: Checked,
    names: HashMap<String, usize>,
    notes: Notes,
    report: Report,
    steps_left: usize,
    /// What an editor asks of the script at its cursor.
    probe: Option<Probe<'a>>,
}

/// Checks every script.
pub(crate) fn check(world: &World) -> Result<Checked, Mistakes> {
    let mut checker = Checker::new(world);
    let facts = checker.game();
    Ok(Checked { names: checker.names, warnings: checker.report.finish()?, ..facts })
}

/// Some mistakes that binding found in a game whose stats are all known, with those of its scripts.
pub(crate) fn with_mistakes_of_scripts(world: &World, found: Vec<Mistake>) -> Mistakes {
    let mut checker = Checker::new(world);
    found.into_iter().for_each(|mistake| checker.report.add(mistake, false));
    checker.game();
    checker.report.mistakes()
}

/// Whether any script rolls, in a game that may have mistakes.
pub(crate) fn has_dice(world: &World) -> bool {
    Checker::new(world).game().has_dice
}

/// The mistakes of a formula that is worked out on loading. `locals` has each name that it sees, with a table and a
/// row if that is what the name stands for.
pub(crate) fn mistakes_on_loading<'a>(
    world: &'a World,
    formula: &'a Formula,
    locals: impl Iterator<Item = (&'a str, Option<(usize, usize)>)>,
) -> Vec<Mistake> {
    let mut checker = Checker::new(world);
    checker.context.mode = Mode::Pure;
    let type_of = |row: Option<_>| row.map_or(Type::Unknown, |(table, row)| Type::Row(table, Rows::One(row)));
    checker.formula(formula, Frame::of(locals.map(|(name, row)| Local::fixed(name, type_of(row)))).with_bare_stats());
    checker.report.mistakes().0
}

impl<'a> Checker<'a> {
    fn new(world: &'a World) -> Checker<'a> {
        Checker {
            world,
            model: world.model(),
            index: Index::new(world),
            frame: Frame::default(),
            context: Context { mode: Mode::Script, stage: Stage::Fight, muted: false },
            reach: Reach::Reached,
            active: Vec::new(),
            visited: HashSet::default(),
            results: HashMap::default(),
            scheduled: HashMap::default(),
            pending: VecDeque::new(),
            facts: Checked::default(),
            names: HashMap::default(),
            notes: Notes::default(),
            report: Report::default(),
            steps_left: MAX_STEPS,
            probe: None,
        }
    }

    fn game(&mut self) -> Checked {
        self.declarations();
        self.start_fight();
        let facts = if self.world.format().overlooks_unreached_rules() {
            let of_the_fight = self.facts.clone();
            self.unreached_effects();
            self.unreached(Checker::every_rule);
            self.unreached(Checker::unused_cells);
            of_the_fight
        } else {
            self.every_rule();
            // Other values of the params may bring any cell into play, and variants of a game share their programs.
            self.unused_cells();
            self.facts.clone()
        };
        self.unreached(Checker::unused_definitions);
        facts
    }

    /// Counts one step, and gives whether the check may go on.
    fn spend(&mut self) -> bool {
        if self.steps_left == 1 {
            let mistake = Mistake::at(&self.world.root.span, "this is too much to work out on loading");
            self.report.stop(mistake.help("look for functions or triggers that call others many times over"));
        } else if let Err(exhausted) = poll() {
            self.report.stop(exhausted.into());
        }
        self.steps_left = self.steps_left.saturating_sub(1);
        !self.report.has_stopped()
    }

    /// Checks `body` in a changed context.
    fn within<T>(&mut self, change: impl FnOnce(&mut Context), body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        change(&mut self.context);
        let result = body(self);
        self.context = outer;
        result
    }

    /// Checks `body` as code that a fight may never reach.
    fn unreached<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.reached_if(false, body)
    }

    fn reached_if<T>(&mut self, is_reached: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        self.reached_at_most(if is_reached { Reach::Reached } else { Reach::Unreached }, body)
    }

    /// Checks `body` for some rows of a table, which the values of the params may rule out.
    fn for_rows<T>(&mut self, rows: &Rows, body: impl FnOnce(&mut Self) -> T) -> T {
        self.reached_at_most(if *rows == Rows::Unsure { Reach::Doubtful } else { Reach::Reached }, body)
    }

    fn reached_at_most<T>(&mut self, most: Reach, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.reach;
        self.reach = outer.min(most);
        let result = body(self);
        self.reach = outer;
        result
    }

    /// Whether what is found here counts: a mistake refuses the game, and a roll or a read of a counter is a fact.
    fn counts(&self) -> bool {
        self.reach == Reach::Reached || !self.world.format().overlooks_unreached_rules()
    }

    /// Whether a script is in a file that the game extends. The game may have made a part of it idle on purpose, as by
    /// narrowing a param's options.
    fn is_inherited(&self, span: &Span) -> bool {
        self.world.params.rules.0.texts.iter().skip(1).any(|(_, text)| *text == span.source.text)
    }

    /// Notes a mistake. It is built only if there is room for it, since looking for a near name takes time.
    fn refuse(&mut self, mistake: impl FnOnce(&Self) -> Mistake) -> Type {
        let is_warning = !self.counts();
        if self.probe.is_none() && self.reach != Reach::Doubtful && self.report.has_room(is_warning) {
            let mistake = mistake(self);
            self.report.add(mistake, is_warning);
        }
        Type::Unknown
    }

    /// The type of a name that is spelt out, which gets its number here if the data doesn't have it.
    fn spelt(&mut self, name: &str) -> Type {
        if self.world.names.find(name).is_none() && !self.names.contains_key(name) {
            self.names.insert(name.into(), self.names.len());
        }
        Type::spelt(name)
    }
}
