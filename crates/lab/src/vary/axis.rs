//! A param or a cell, and the values to try for it.

use turnwright_fight::words::thousands;
use turnwright_fight::{Error, Result, Value};
use turnwright_number::Number;
use turnwright_tables::{Cell, CellKind, parse_cell};

const MAX_VALUES: i64 = 1_000_000_000;
/// About how many values of an axis are looked at before its program is compiled.
const SAMPLES: u64 = 24;

/// A param or a table's cell, and the values to try for it.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(crate) name: String,
    values: Values,
}

#[derive(Clone, Debug)]
enum Values {
    Range { low: Number, step: Number, count: u64 },
    Listed(Vec<String>),
}

impl Axis {
    /// Reads `NAME=LO..HI`, `NAME=LO..HI:STEP` or `NAME=A,B,C`. Values that hold commas are separated by `|`.
    pub fn parse(text: &str) -> Result<Axis> {
        let wrong = |why: String| {
            let help = "write NAME=LO..HI, NAME=LO..HI:STEP or NAME=A,B,C";
            Error::BadInput(format!("can't vary `{text}`: {why}\nhelp: {help}"))
        };
        let (name, values) = text.split_once('=').ok_or_else(|| wrong("it gives no values".into()))?;
        match values.split_once("..").and_then(|(low, rest)| Some((number(low).ok()?, rest))) {
            Some((low, rest)) => Ok(Axis { name: name.trim().into(), values: range(low, rest).map_err(wrong)? }),
            None => {
                let items = values.split(if values.contains('|') { '|' } else { ',' }).map(str::trim);
                Axis::listed(name.trim(), items.filter(|item| !item.is_empty()))
            }
        }
    }

    /// These values, each as `--set` takes it.
    pub fn listed<T: Into<String>>(name: &str, values: impl IntoIterator<Item = T>) -> Result<Axis> {
        let values: Vec<String> = values.into_iter().map(Into::into).collect();
        if values.is_empty() {
            return Err(Error::BadInput(format!("there are no values to try for `{name}`")));
        }
        Ok(Axis { name: name.into(), values: Values::Listed(values) })
    }

    /// How many values there are: at least one.
    pub fn count(&self) -> u64 {
        match &self.values {
            Values::Range { count, .. } => *count,
            Values::Listed(values) => values.len() as u64,
        }
    }

    /// The indices of some values from all along it. The first two show the step of a range.
    pub(crate) fn samples(&self) -> impl Iterator<Item = u64> + use<> {
        let last = self.count() - 1;
        let spread = (0..=SAMPLES).map(|nth| nth * last / SAMPLES);
        spread.chain([last.min(1)]).collect::<std::collections::BTreeSet<_>>().into_iter()
    }

    /// From the least value up, if all are numbers.
    pub(crate) fn sorted(&self) -> Axis {
        let mut sorted = self.clone();
        match &mut sorted.values {
            Values::Listed(values) if values.iter().all(|text| number(text).is_ok()) => {
                values.sort_by_cached_key(|text| number(text).ok());
            }
            _ => {}
        }
        sorted
    }

    /// Whether its values are numbers, so that neighbours are alike once it is [sorted](Axis::sorted).
    pub(crate) fn is_numeric(&self) -> bool {
        match &self.values {
            Values::Range { .. } => true,
            Values::Listed(values) => values.iter().all(|text| number(text).is_ok()),
        }
    }

    /// The index of the value that is nearest to this one, or else of the middle one.
    pub(crate) fn nearest(&self, text: &str) -> u64 {
        let last = self.count() - 1;
        let found = match (&self.values, number(text)) {
            (Values::Range { low, step, .. }, Ok(value)) => {
                (&value - low).checked_div(step).map(|steps| steps.to_f64().round() as u64)
            }
            (Values::Listed(values), Ok(value)) => {
                let distance = |other: Number| (&other - &value).max(&value - &other);
                let distances = values.iter().zip(0..).filter_map(|(it, at)| Some((distance(number(it).ok()?), at)));
                distances.min().map(|(_, at)| at)
            }
            (Values::Listed(values), Err(_)) => values.iter().position(|other| other == text).map(|at| at as u64),
            (Values::Range { .. }, Err(_)) => None,
        };
        found.unwrap_or(last / 2).min(last)
    }

    /// A value as `--set` takes it.
    pub(crate) fn text(&self, index: u64) -> String {
        match &self.values {
            Values::Range { low, step, .. } => (low + &(step * &Number::whole(index as i64))).to_string(),
            Values::Listed(values) => values[index as usize].clone(),
        }
    }

    pub(crate) fn value(&self, index: u64) -> Value {
        let text = self.text(index);
        match number(&text) {
            Ok(number) if !text.contains(',') => Value::Number(number),
            _ => Value::Name(text),
        }
    }
}

/// Refuses axes of which two have one name.
pub fn check_distinct(axes: &[Axis]) -> Result<()> {
    match (1..axes.len()).find(|&at| axes[..at].iter().any(|axis| axis.name == axes[at].name)) {
        Some(twice) => Err(Error::BadInput(format!("`{}` is varied twice", axes[twice].name))),
        None => Ok(()),
    }
}

/// How many combinations of values some axes have.
pub fn count_points(axes: &[Axis]) -> u64 {
    axes.iter().fold(1, |points, axis| points.saturating_mul(axis.count()))
}

/// The index along each axis of one of those combinations. The last axis varies fastest.
pub fn nth_point(axes: &[Axis], nth: u64) -> Vec<u64> {
    (0..axes.len()).map(|at| nth / count_points(&axes[at + 1..]) % axes[at].count()).collect()
}

/// Reads a number as a person types it, such as `0.6`, `3/5` or `60%`.
pub fn number(text: &str) -> Result<Number, String> {
    match parse_cell(text, CellKind::Number)? {
        Cell::Number(number) => Ok(number),
        _ => Err("a number is missing".into()),
    }
}

fn range(low: Number, rest: &str) -> Result<Values, String> {
    let rest = rest.strip_prefix('=').unwrap_or(rest);
    let (high, step) = match rest.split_once(':') {
        Some((high, step)) => (number(high)?, Some(number(step)?)),
        None => (number(rest)?, None),
    };
    let step = step.or((low.is_whole() && high.is_whole()).then_some(Number::ONE));
    let step = step.ok_or("a range of fractions needs a step")?;
    if high < low {
        return Err("the range ends below its start".into());
    }
    let steps = (&high - &low).checked_div(&step).filter(|_| step > Number::ZERO).ok_or("the step must be above 0")?;
    match steps.floor().to_i64() {
        Some(steps @ ..MAX_VALUES) => Ok(Values::Range { low, step, count: steps as u64 + 1 }),
        _ => Err(format!("it has more than {} values", thousands(MAX_VALUES as u64))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<String, String> {
        let axis = Axis::parse(text).map_err(|error| error.to_string())?;
        Ok((0..axis.count()).map(|index| axis.text(index)).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn ranges_include_both_ends_and_stay_exact() {
        assert_eq!(values("a=-1..2").unwrap(), "-1 0 1 2");
        assert_eq!(values("a=0.1..30%:0.1").unwrap(), "1/10 1/5 3/10");
        assert_eq!(values("a=0..10:4").unwrap(), "0 4 8");
        assert_eq!(values("a=../red.csv, blue.csv").unwrap(), "../red.csv blue.csv");
        assert_eq!(values("a=x,y|z").unwrap(), "x,y z");
    }

    #[test]
    fn a_wrong_range_says_why() {
        let cases = [
            ("a", "no values"),
            ("a=", "no values"),
            ("a=2..1", "below"),
            ("a=0..1:0", "above 0"),
            ("a=0..0.5", "step"),
        ];
        for (text, words) in cases.into_iter().chain([("a=0..1e30", "more than"), ("a=1..x", "not a number")]) {
            assert!(values(text).unwrap_err().contains(words), "{text}");
        }
    }
}
