//! The answer of `compare`.

use serde::Serialize;
use turnwright_fight::{Budget, Named, Wide};

use super::Simulation;

/// Two versions of a game on the same seeds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// How many fights each version had.
    pub fights: u64,
    /// The change in the share of wins of each side that both have.
    pub win: Named<Difference>,
    /// The change in the share of draws.
    pub draw: Difference,
    /// The change in the mean of `rounds` and of each measure that both have, over the fights that both finished.
    pub mean: Named<Difference>,
    /// The first version's batch.
    pub before: Simulation,
    /// The second version's batch.
    pub after: Simulation,
    /// The seed of both, if anything was random in either.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// Whether the batches stopped short of what was asked.
    pub partial: bool,
    /// What stopped them short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// How a figure changed from the first version to the second, fight for fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The second version's figure, less the first's.
    pub change: f64,
    /// The interval of that change.
    pub interval: [f64; 2],
    /// Whether the interval leaves out 0.
    pub clear: bool,
    /// The index of the first fight in which the figure differs.
    pub example: Option<u64>,
}
