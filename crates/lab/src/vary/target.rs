//! What a figure should be, and how near counts.

use serde_json::Value as Json;
use turnwright_fight::words::is_chance;
use turnwright_fight::{Error, Result};
use turnwright_number::Number;

use super::figures::Figure;
use super::number;
use crate::{Attainment, Verdict};

/// Unless told otherwise, a chance is reached within this, and any other figure within this part of its target.
const USUAL_TOLERANCE: f64 = 0.02;

/// What a figure of an answer should be.
#[derive(Clone, Debug)]
pub struct Target {
    pub(super) figure: String,
    pub(super) value: String,
    pub(super) within: Option<Number>,
}

impl Target {
    /// `figure` is an expression over the answer, such as `win.heroes`. `value` is a number, such as `60%`. Where rows
    /// are tuned, it may be a column, or an expression over the columns.
    pub fn new(figure: &str, value: &str) -> Target {
        Target { figure: figure.trim().into(), value: value.trim().into(), within: None }
    }

    /// Sets how near counts as reaching it. Otherwise that is 0.02 for a chance, and 2% of any other target.
    pub fn within(self, tolerance: Number) -> Target {
        Target { within: Some(tolerance), ..self }
    }

    pub(super) fn number(&self) -> Result<Number> {
        number(&self.value).map_err(|why| Error::bad_input(format!("the target of {}: {why}", self.figure)))
    }

    pub(super) fn known(&self) -> Result<KnownTarget> {
        KnownTarget::new(&self.figure, &self.number()?, self.within.as_ref())
    }

    /// The target of one row, unless its cell is empty.
    pub(super) fn known_in(&self, row: &Json) -> Result<Option<KnownTarget>> {
        let of_cell = |cell: &Json| match cell {
            Json::Null => Ok(None),
            _ => Target { value: super::as_text(cell), ..self.clone() }.number().map(Some),
        };
        let value = match (self.number(), row.get(&self.value)) {
            (Ok(value), _) => Some(value),
            (_, Some(cell)) => of_cell(cell)?,
            _ => Figure::new("closest", &self.value).number(row, &[])?,
        };
        value.map(|value| KnownTarget::new(&self.figure, &value, self.within.as_ref())).transpose()
    }

    /// The words in its value that could be columns.
    pub(super) fn columns(&self) -> impl Iterator<Item = &str> {
        let is_in_word = |letter: char| letter.is_alphanumeric() || "_.(".contains(letter);
        let words = self.value.split(move |letter| !is_in_word(letter)).filter_map(|word| word.rsplit('(').next());
        words.filter(|word| word.starts_with(|first: char| first.is_alphabetic() || first == '_'))
    }
}

/// A target whose value is known.
pub struct KnownTarget {
    pub figure: Figure,
    value: f64,
    within: f64,
}

impl KnownTarget {
    pub fn new(figure: &str, value: &Number, within: Option<&Number>) -> Result<KnownTarget> {
        let value = value.to_f64();
        let usual = USUAL_TOLERANCE * if is_chance(figure.trim()) || value == 0.0 { 1.0 } else { value.abs() };
        match within.map_or(usual, Number::to_f64) {
            within if within > 0.0 => Ok(KnownTarget { figure: Figure::new("closest", figure), value, within }),
            _ => Err(Error::bad_input(format!("the tolerance of {figure} must be above 0"))),
        }
    }

    /// How far above the target a figure is, in tolerances.
    pub fn miss(&self, found: f64) -> f64 {
        (found - self.value) / self.within
    }

    pub fn attainment(&self, found: Option<f64>, seen: impl Iterator<Item = f64>) -> Attainment {
        // 57% is within 2% of 55%, though not in floats.
        const EDGE: f64 = 1.0 + 1e-9;
        let seen = seen.map(|it| [it, it]).reduce(|[low, high], [it, _]| [low.min(it), high.max(it)]);
        let verdict = match found.zip(seen) {
            None => Verdict::NoFigure,
            Some((found, _)) if self.miss(found).abs() <= EDGE => Verdict::Reached,
            Some((_, [least, _])) if self.miss(least) > EDGE => Verdict::TooHigh,
            Some((_, [_, most])) if self.miss(most) < -EDGE => Verdict::TooLow,
            Some(_) => Verdict::Missed,
        };
        Attainment { figure: self.figure.text.clone(), target: self.value, within: self.within, found, seen, verdict }
    }
}
