//! What the solver is asked.

use serde::Serialize;
use turnwright_fight::NonExhaustive;
use turnwright_space::ShortCuts;

/// What to look for. The default is a win in the fewest rounds.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// What makes one plan better than another.
    pub objective: Objective,
    /// What decides between plans that are equally good by the objective.
    pub tie_break: Option<Objective>,
    /// A condition that the ending must meet, in place of a win.
    pub goal: Option<String>,
    /// Whether to count the optimal plans.
    pub count: bool,
    /// Whether to turn off all pruning but the merging of equal positions.
    pub exhaustive: bool,
    /// How the dice fall, in place of a seed.
    pub luck: Option<Luck>,
    /// The options, by their index in each menu, that the first choices must take.
    pub opening: Vec<usize>,
    /// Whether to turn off every short cut. That is slower, and gives the same answer.
    pub plain: bool,
    /// The short cuts to take unless it is `plain`.
    #[doc(hidden)]
    pub short_cuts: ShortCuts,
    /// Whether to prune by proof from the first position on, so that a test can use a small fight.
    #[doc(hidden)]
    pub eager: bool,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

impl Question {
    /// The objective, and then the tie-break if there is one.
    #[doc(hidden)]
    pub fn objectives(&self) -> impl Iterator<Item = &Objective> {
        [&self.objective].into_iter().chain(&self.tie_break)
    }
}

/// How the dice fall. Random tactics count as dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Luck {
    /// Always as well as they can.
    Best,
    /// Always as badly as they can, for ever if that prevents a win.
    Worst,
}

/// A figure of the finished fight, and which way is better.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Objective {
    /// `rounds`, or one of the game's measures.
    pub measure: String,
    /// Whether more is better.
    pub maximize: bool,
}

impl Objective {
    /// As little of `measure` as can be.
    pub fn minimize(measure: impl Into<String>) -> Objective {
        Objective { measure: measure.into(), maximize: false }
    }

    /// As much of `measure` as can be.
    pub fn maximize(measure: impl Into<String>) -> Objective {
        Objective { measure: measure.into(), maximize: true }
    }

    /// Whether it counts rounds, rather than a measure of the game's.
    #[doc(hidden)]
    pub fn is_rounds(&self) -> bool {
        self.measure == "rounds"
    }
}

/// The fewest rounds.
impl Default for Objective {
    fn default() -> Objective {
        Objective::minimize("rounds")
    }
}
