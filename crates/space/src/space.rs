//! A game, compiled for an analysis.

use std::sync::Arc;

use turnwright_fight::{Budget, Build, Control, Error, Result, Setup, bug, seed_machine};
use turnwright_ir::{ArrayId, Dice};
use turnwright_machine::{Cell, Executable, Machine, Reduction};
use turnwright_rules::{Game, Legend, Options, Purpose};

use crate::ShortCuts;
use crate::ending::EndingCells;

/// A program that pauses before each free choice, how to read it, and what its positions leave out.
#[derive(Clone)]
pub struct Space {
    /// The game.
    pub game: Game,
    /// Who chooses freely, the seed, and the round in which the program begins.
    pub setup: Setup,
    /// The indices of the sides that choose freely. They are one team, unless they are rivals.
    pub free: Vec<usize>,
    /// Whether the free sides play against each other.
    pub has_rivals: bool,
    /// How to read the program.
    pub legend: Arc<Legend>,
    /// The program.
    pub executable: Arc<Executable>,
    /// The memory that the game and one fight of it take.
    pub bytes: u64,
    /// The short cuts that apply.
    pub short_cuts: ShortCuts,
    pub(crate) ending: EndingCells,
    pub(crate) chooser: Option<Cell>,
    pub(crate) declaring: Option<Cell>,
    /// Whether the free sides choose without seeing what others have declared.
    pub(crate) has_secrets: bool,
    pub(crate) is_seeded: bool,
    /// What a side sees while declarations are secret.
    pub(crate) public_cells: Vec<Cell>,
    /// The counter for `max_rounds`, if positions leave it out.
    pub(crate) dropped_clock: Option<ArrayId>,
}

/// What an analysis needs of a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope<'a> {
    /// Who answers a roll. With seeded dice, no state is a chance.
    pub dice: Dice,
    /// A condition on the ending, in place of a win for a free side.
    pub goal: Option<&'a str>,
    /// The measures that it reads, if not all.
    pub measures: Option<&'a [String]>,
    /// Whether the free sides play against each other, and so keep their declarations from each other.
    pub rivals: bool,
    /// Whether it needs only the chances of where a roll leads, and never follows an outcome through the graph.
    pub only_chances: bool,
    /// The short cuts that it may take.
    pub short_cuts: ShortCuts,
    /// Whether it visits positions in order of their round, and so can tell each one's round without storing it.
    pub is_race: bool,
    /// For following a policy, the counters that the policy reads. The whole state is then readable, and keeping
    /// declarations secret is left to the policy.
    pub policy_counters: Option<&'a [String]>,
}

/// Why an analysis stopped short.
#[derive(Clone, Debug)]
pub enum Abort {
    /// The fight turned on a cell of this array, which positions had left out. [`Space::search`] starts again.
    Forgot(ArrayId),
    /// A real fight had to be followed through the positions, and it left them, since its like units were in another
    /// order. [`Space::search`] starts again, and keeps them in order.
    Reordered,
    /// Anything else.
    Error(Error),
}

impl Space {
    /// Compiles `game` for the fights of `setup`.
    pub fn new(game: &Game, setup: &Setup, scope: Scope<'_>, control: &Control) -> Result<Space> {
        setup.refuse_thinkers(game)?;
        let options = Options {
            purpose: Purpose::Search,
            dice: scope.dice,
            rivals: scope.rivals,
            goal: scope.goal.map(str::to_owned),
            measures: scope.measures.map(<[String]>::to_vec),
            observe_state: scope.policy_counters.is_some(),
            counters: scope.policy_counters.unwrap_or_default().to_vec(),
            ..turnwright_fight::options(game, setup)?
        };
        let Build { legend, executable, bytes, .. } = Build::cached(game, &options, control)?;
        let cell = |array| executable.cell(array, 0);
        let declaring = legend.analysis.declaring;
        let has_secrets =
            declaring.is_some() && !scope.rivals && scope.dice == Dice::Asked && scope.policy_counters.is_none();
        let public = has_secrets.then(|| legend.variables().filter(|variable| !variable.is_declaration));
        // What a side has seen is told by its units' slots, so units must stay in them.
        let sees_slots = has_secrets || scope.rivals && declaring.is_some();
        let like_units = scope.short_cuts.like_units && !sees_slots && !legend.analysis.unordered.is_empty();
        let inline_rolls = scope.short_cuts.inline_rolls && scope.rivals;
        // A secret roll may turn out to be a choice.
        let fused_rolls = scope.short_cuts.fused_rolls && scope.only_chances && !has_secrets;
        let short_cuts = ShortCuts { like_units, inline_rolls, fused_rolls, ..scope.short_cuts };
        Ok(Space {
            game: game.clone(),
            setup: setup.clone(),
            free: options.free,
            has_rivals: scope.rivals,
            bytes,
            short_cuts,
            ending: EndingCells::new(&legend, &executable, scope.measures),
            chooser: legend.analysis.chooser.map(cell),
            declaring: declaring.map(cell),
            has_secrets,
            is_seeded: scope.dice == Dice::Seeded,
            public_cells: public.into_iter().flatten().map(|it| executable.cell(it.array, it.index)).collect(),
            dropped_clock: legend.round_limit.filter(|_| scope.is_race && short_cuts.round_limit),
            executable: executable.reduced(Reduction {
                dead_cells: short_cuts.dead_cells,
                dead_units: short_cuts.dead_units,
                unit_order: like_units,
                watched: declaring.into_iter().chain([legend.units.alive]).collect(),
                kept: Vec::new(),
            }),
            legend,
        })
    }

    /// The same space, for a player who reads these arrays at each choice.
    pub fn watching(&self, arrays: impl IntoIterator<Item = ArrayId>) -> Space {
        let mut reduction = self.executable.reduction().clone();
        reduction.watched.extend(arrays);
        Space { executable: self.executable.reduced(reduction), ..self.clone() }
    }

    /// Runs `search`, as many times as it takes to learn what positions must keep.
    pub fn search<T>(mut self, mut search: impl FnMut(&Arc<Space>) -> Result<T, Abort>) -> Result<T> {
        loop {
            let mut reduction = self.executable.reduction().clone();
            match search(&Arc::new(self.clone())) {
                Ok(answer) => return Ok(answer),
                Err(Abort::Forgot(array)) if !reduction.kept.contains(&array) => reduction.kept.push(array),
                Err(Abort::Reordered) if reduction.unit_order => {
                    (reduction.unit_order, self.short_cuts.like_units) = (false, false);
                }
                Err(abort) => return Err(abort.into_error()),
            }
            self.executable = self.executable.reduced(reduction);
        }
    }

    /// Whether the free sides choose without seeing what others have declared.
    pub fn has_secrets(&self) -> bool {
        self.has_secrets
    }

    /// Refuses to give `what`, such as a proof, if the program cuts exploding dice off.
    pub fn require_whole_dice(&self, what: &str) -> Result<()> {
        if !self.legend.analysis.cuts_explosions {
            return Ok(());
        }
        let help = "plain `odds` follows them until their chance is below 2^-64, and `sim` rolls them";
        let message = format!("exploding dice have endless outcomes, so there can't be {what}\nhelp: {help}");
        Err(Error::Budget(Budget::Size, message))
    }

    /// Whether positions leave out a dead unit's cells of this array.
    pub fn forgets_the_dead(&self, array: ArrayId) -> bool {
        let reduction = self.executable.reduction();
        reduction.dead_units && array != self.legend.units.alive && !reduction.kept.contains(&array)
    }

    /// A fight at its start, with its dice seeded.
    pub(crate) fn machine(&self) -> Machine {
        let mut machine = Machine::new(&self.executable);
        seed_machine(&mut machine, &self.setup);
        machine
    }
}

impl Abort {
    /// The error, where nothing can have been forgotten.
    pub fn into_error(self) -> Error {
        match self {
            Abort::Error(error) => error,
            Abort::Forgot(array) => bug(&format!("a search forgot a cell of array {}, which it keeps", array.0)),
            Abort::Reordered => bug("a fight left the positions that were explored"),
        }
    }

    /// The budget that ran out, if that is what it is.
    pub fn budget(&self) -> Option<Budget> {
        if let Abort::Error(Error::Budget(budget, _)) = self { Some(*budget) } else { None }
    }
}

impl From<Error> for Abort {
    fn from(error: Error) -> Abort {
        Abort::Error(error)
    }
}

impl From<Budget> for Abort {
    fn from(budget: Budget) -> Abort {
        Abort::Error(budget.into())
    }
}

impl From<ArrayId> for Abort {
    fn from(forgotten: ArrayId) -> Abort {
        Abort::Forgot(forgotten)
    }
}
