//! The answer of `weights`.

use serde::Serialize;
use turnwright_fight::{Budget, Named, Wide};
use turnwright_number::Number;

use super::Shift;

/// What a step in each of some stats, params or cells does to one figure.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Weights {
    /// The figure, such as `win.heroes`.
    pub figure: String,
    /// The side whose stats were stepped, where a step names no other.
    pub side: String,
    /// How many fights each step had.
    pub fights: u64,
    /// The steps, from the greatest rise down.
    pub weights: Vec<Weight>,
    /// Where no steps were named, the stats that can't take one, each with the reason.
    pub skipped: Named<String>,
    /// The seed, if anything was random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// Whether the batches stopped short of what was asked.
    pub partial: bool,
    /// What stopped them short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// What one step does.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Weight {
    /// The stat, the param or the cell.
    pub name: String,
    /// Its value before the step. That of a stat is the mean over the side's units.
    pub from: f64,
    /// What was added to it.
    pub step: Number,
    /// The change in the figure.
    #[serde(flatten)]
    pub shift: Shift,
    /// The change, divided by the step.
    pub per_point: f64,
    /// The interval of that.
    pub per_point_interval: [f64; 2],
}
