//! The answers of `tune` for several targets, and for each row of a table.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use turnwright_fight::{Budget, Named, Value, Wide};
use turnwright_tables::CsvWriter;

/// The values of some params that come closest to some targets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fit {
    /// The value of each param or cell. It is empty if no answer had every figure.
    pub values: Named<Value>,
    /// How near those come to each target.
    pub targets: Vec<Attainment>,
    /// Whether every target is reached.
    pub reached: bool,
    /// The command's answer there, or null.
    pub result: Json,
    /// How many combinations of values were tried.
    pub tried: u64,
    /// Whether those were all that there are.
    pub exhaustive: bool,
    /// The seed of every trial, if anything was random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// Whether the search stopped before its end.
    pub partial: bool,
    /// What stopped it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// How near a figure came to its target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attainment {
    /// The figure, such as `win.heroes`.
    pub figure: String,
    /// What it should be.
    pub target: f64,
    /// How near counts as reaching that.
    pub within: f64,
    /// What it is with the values that were chosen.
    pub found: Option<f64>,
    /// The least and the greatest that it was in any trial.
    pub seen: Option<[f64; 2]>,
    /// Whether the target is reached, or why not.
    pub verdict: Verdict,
}

/// Whether a target is reached, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The figure is near enough.
    Reached,
    /// The figure was above the target in every trial.
    TooHigh,
    /// The figure was below the target in every trial.
    TooLow,
    /// The target is within the figure's range, but the steps pass over it, or another target pulls away from it.
    Missed,
    /// No answer had the figure.
    NoFigure,
}

/// Each row of a table, tuned to its own targets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RowTuning {
    /// The rows that have targets, in order.
    pub rows: Vec<TunedRow>,
    /// Whether all of them were tuned, and reach their targets.
    pub reached: bool,
    /// The tuned table as text: the heads, and then each row.
    pub sheet: Vec<Vec<String>>,
    /// The seed of every trial, if anything was random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// Whether some rows are missing, or stopped short.
    pub partial: bool,
    /// What ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

/// One row's values.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TunedRow {
    /// What tells the row from the others.
    pub at: Named<Json>,
    /// The value of each param or cell.
    pub values: Named<Value>,
    /// How near those come to each target.
    pub targets: Vec<Attainment>,
    /// Whether every target is reached.
    pub reached: bool,
    /// The budget that ran out in this row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
}

impl Verdict {
    /// It, in a word or two.
    #[doc(hidden)]
    pub fn words(self) -> &'static str {
        match self {
            Verdict::Reached => "reached",
            Verdict::TooHigh => "too high",
            Verdict::TooLow => "too low",
            Verdict::Missed => "missed",
            Verdict::NoFigure => "no figure",
        }
    }
}

impl RowTuning {
    /// Its sheet. No cell can turn into a formula.
    pub fn to_csv(&self) -> String {
        let mut csv = CsvWriter::default();
        self.sheet.iter().for_each(|row| csv.row(row));
        csv.finish()
    }
}

impl TunedRow {
    /// Whether it reaches its targets, or else why it misses the first, in a word or two.
    #[doc(hidden)]
    pub fn verdict(&self) -> &'static str {
        let missed = self.targets.iter().map(|target| target.verdict).find(|&verdict| verdict != Verdict::Reached);
        missed.map_or("reached", |verdict| if self.stopped.is_some() { "stopped" } else { verdict.words() })
    }
}
