//! Luck, as a question and its answer speak of it. The search for it is that of the odds, which follows every roll.

use serde::Serialize;

/// How the dice fall. Random tactics count as dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Luck {
    /// Always as well as they can.
    Best,
    /// Always as badly as they can, for ever if that prevents a win.
    Worst,
}

/// A roll and its outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rolled {
    /// The round in which it was made.
    pub round: u64,
    /// What was rolled: `2d8`, `chance(3/4)`, or `pick(1, 3)` with the weights.
    pub roll: String,
    /// The sum of the dice, 1 for a chance that came off and else 0, or the index that was picked.
    pub outcome: i64,
}

impl Rolled {
    #[doc(hidden)]
    pub fn new(round: u64, roll: String, outcome: i64) -> Rolled {
        Rolled { round, roll, outcome }
    }
}
