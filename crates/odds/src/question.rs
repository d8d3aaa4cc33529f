//! What to ask of the odds.

use serde::Serialize;
use turnwright_fight::NonExhaustive;
use turnwright_policy::Policy;
use turnwright_space::ShortCuts;

/// What to work out. The default is the odds, in floats, with every side following its tactics.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// Whether to give fractions.
    pub exact: bool,
    /// What the sides that are chosen for play for, in place of their tactics.
    pub best: Option<Objective>,
    /// Whether to keep the best way to play as a [`Policy`].
    pub keep_policy: bool,
    /// A policy for its sides to follow, in place of their tactics.
    pub policy: Option<Policy>,
    /// The measures to give means for, besides those named elsewhere here, if not all. Positions keep nothing for the
    /// sake of the others.
    pub measures: Option<Vec<String>>,
    /// The totals whose distributions are wanted: `rounds`, or measures.
    pub distributions: Vec<String>,
    /// Whether to add the distribution of `rounds`, in floats, if the fight is small enough for that to be quick.
    #[doc(hidden)]
    pub length_if_quick: bool,
    /// Whether to turn off every short cut. That is slower, and gives the same answer.
    pub plain: bool,
    /// The short cuts to take unless it is `plain`.
    #[doc(hidden)]
    pub short_cuts: ShortCuts,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

impl Question {
    /// Every measure that it names, unless all are wanted.
    pub(crate) fn wanted(&self) -> Option<Vec<String>> {
        let objective = self.best.as_ref().and_then(Objective::measure).map(String::from);
        Some(self.measures.as_ref()?.iter().chain(&self.distributions).cloned().chain(objective).collect())
    }
}

/// What best play is for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Objective {
    /// To win most often.
    #[default]
    Win,
    /// The least mean of a measure, or of `rounds`, among the ways to play that are sure to end.
    Minimize(String),
    /// The greatest.
    Maximize(String),
}

impl Objective {
    /// The measure whose mean is played for, unless it is a win that is.
    pub fn measure(&self) -> Option<&str> {
        match self {
            Objective::Minimize(name) | Objective::Maximize(name) => Some(name),
            Objective::Win => None,
        }
    }
}
