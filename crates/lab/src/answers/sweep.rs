//! The answers of `sweep` and `tune`.

use serde::Serialize;
use serde_json::Value;
use turnwright_fight::{Budget, Named, Wide};

/// One question, asked at every point of a grid.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    /// What varies.
    pub axes: Vec<AxisValues>,
    /// Whether the first axis is of playouts for a choice, and not of a param.
    #[doc(hidden)]
    #[serde(skip)]
    pub varies_skill: bool,
    /// The figures taken from each answer, such as `win.heroes`.
    pub columns: Vec<String>,
    /// The points in order, with the last axis varying fastest.
    pub points: Vec<Point>,
    /// For teams that meet each other, their scores over both seats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matchups: Option<super::Matchups>,
    /// The seed of every point, if anything was random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// Whether some points are missing, or have no whole answer.
    pub partial: bool,
    /// What ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// A param or a cell, and the values that it takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AxisValues {
    /// Its name.
    pub name: String,
    /// Its values: exact numbers, or else the text that was given.
    pub values: Vec<turnwright_fight::Value>,
}

/// One point of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Point {
    /// The value of each axis.
    pub at: Named<turnwright_fight::Value>,
    /// The value of each column, or null.
    pub figures: Named<Value>,
    /// The command's whole answer, or null if there is none.
    pub result: Value,
    /// The budget that ran out at this point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// The value that was looked for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The param or the cell.
    pub name: String,
    /// The value, or `None` if there is none.
    pub value: Option<turnwright_fight::Value>,
    /// The same by name, as a [`Fit`](super::Fit) gives it.
    pub values: Named<turnwright_fight::Value>,
    /// For a target, how near the value comes to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<super::Attainment>,
    /// Whether there is a value, and it reaches any target.
    pub reached: bool,
    /// The command's answer there, or null.
    pub result: Value,
    /// How many values were tried.
    pub tried: u64,
    /// Whether every value that could be a better answer was tried.
    pub exhaustive: bool,
    /// For a target, each value that was tried, in the range's order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trials: Vec<Trial>,
    /// The seed of every trial, if anything was random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// Whether the search stopped before its answer.
    pub partial: bool,
    /// What stopped it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
    /// The value that it stopped at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_at: Option<turnwright_fight::Value>,
}

/// A value that was tried for a target.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trial {
    /// The value.
    pub value: turnwright_fight::Value,
    /// The figure there, if the answer has one.
    pub figure: Option<f64>,
}
