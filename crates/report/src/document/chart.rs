//! The data of charts.

use serde::{Deserialize, Serialize};
use turnwright_fight::words::{estimate, percent};

use crate::Colour;

/// What a figure measures, which decides how it reads and how it is scaled.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Quantity {
    Chance,
    Amount,
}

impl Quantity {
    pub(crate) fn show(self, value: f64) -> String {
        match self {
            Quantity::Chance => percent(value, 1),
            Quantity::Amount => estimate(value),
        }
    }
}

/// One or more distributions of the same figure.
#[derive(Clone, Serialize, Deserialize)]
pub struct Histogram {
    /// The name of the figure.
    pub axis: String,
    pub series: Vec<Series>,
}

/// A distribution.
#[derive(Clone, Serialize, Deserialize)]
pub struct Series {
    pub name: String,
    pub colour: Colour,
    /// Each value with its chance, from the least value up.
    pub chances: Vec<(f64, f64)>,
}

/// Figures against one number. A terminal doesn't draw it.
#[derive(Clone, Serialize, Deserialize)]
pub struct LineChart {
    pub axis: String,
    /// The values of the axis, in any order.
    pub xs: Vec<f64>,
    pub quantity: Quantity,
    pub lines: Vec<Line>,
}

/// A series, with an entry for each `x`. The line breaks where it has no value.
#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub name: String,
    pub colour: Colour,
    pub values: Vec<Option<f64>>,
    pub intervals: Vec<Option<[f64; 2]>>,
}

/// A figure over a grid.
#[derive(Clone, Serialize, Deserialize)]
pub struct HeatMap {
    /// The name of the vertical axis, and its labels.
    pub down: (String, Vec<String>),
    /// The same for the horizontal axis.
    pub across: (String, Vec<String>),
    pub quantity: Quantity,
    /// The cells, row by row. They may stop short.
    pub data: Vec<Datum>,
}

/// A cell of a heat map.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Datum {
    pub text: String,
    /// What it is worth, if it is a number.
    pub value: Option<f64>,
    /// Its colour, if it is a word.
    pub colour: Option<Colour>,
    /// The command that runs one of its fights.
    pub run: Option<String>,
}

impl HeatMap {
    /// Each row's label and cells.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (&String, &[Datum])> {
        self.down.1.iter().zip(self.data.chunks(self.across.1.len().max(1)))
    }
}
