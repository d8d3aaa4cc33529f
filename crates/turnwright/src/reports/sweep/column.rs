//! One figure of a sweep, across all its points.

use std::collections::HashMap;

use serde_json::Value as Json;
use turnwright_report::{Colour, Datum, Quantity, SideColours};

use crate::lab::{Point, Sweep};
use crate::reports::phrases::{field_name, field_value, mean_of, measure};
use crate::words::is_chance;
use crate::{Language, Number, say};

pub(super) struct Column {
    /// What it is, in words, such as `win rate of heroes`.
    pub title: String,
    pub quantity: Quantity,
    pub colour: Colour,
    pub data: Vec<Datum>,
    pub intervals: Vec<Option<[f64; 2]>>,
    /// Whether each point has its whole answer.
    finished: Vec<bool>,
}

impl Column {
    /// `runs` has the command for a fight at each point.
    pub fn all(lang: Language, sweep: &Sweep, runs: &[Option<String>]) -> Vec<Column> {
        let sides = sweep.columns.iter().filter(|name| is_chance(name)).filter_map(|name| name.strip_prefix("win."));
        let (colours, measured) = (SideColours::new(sides), Some(Colour::Series(2)));
        let column = |name: &String| {
            let (title, quantity, colour) = match (name.split_once('.'), is_chance(name)) {
                (Some((_, side)), true) => {
                    (say!(lang, "sweep-win-rate", side), Quantity::Chance, Some(colours.of(side)))
                }
                (None, true) => (say!(lang, "sweep-rate", name), Quantity::Chance, None),
                (None, false) if name == "rounds" => (lang.text("sweep-rounds"), Quantity::Amount, measured),
                (Some(("mean", name)), _) => (mean_of(lang, name), Quantity::Amount, measured),
                (Some(("measures", measure)), _) => (say!(lang, "sweep-final", measure), Quantity::Amount, measured),
                _ => (optimum(lang, sweep, name).unwrap_or_else(|| field_name(lang, name)), Quantity::Amount, measured),
            };
            let mut words = HashMap::new();
            let points = sweep.points.iter().zip(runs);
            let data =
                points.map(|(point, run)| Datum { run: run.clone(), ..datum(lang, name, point, &mut words) }).collect();
            let intervals = sweep.points.iter().map(|point| interval(point, name)).collect();
            let finished = sweep.points.iter().map(|point| point.stopped.is_none()).collect();
            Column { finished, title, quantity, colour: colour.unwrap_or(Colour::Neutral), data, intervals }
        };
        sweep.columns.iter().map(column).collect()
    }

    /// Its figure at a point, unless a budget cut that short.
    pub fn finished_at(&self, point: usize) -> Option<&Datum> {
        self.data.get(point).filter(|_| self.finished[point])
    }

    /// Each point that no budget cut short, with its figure.
    pub fn finished(&self) -> impl Iterator<Item = (usize, &Datum)> + Clone {
        (0..self.data.len()).filter_map(|point| Some((point, self.finished_at(point)?)))
    }

    pub fn varies(&self) -> bool {
        self.finished().zip(self.finished().skip(1)).any(|((_, one), (_, next))| one.text != next.text)
    }

    /// Whether it is just the chance that `other` leaves over, and so says nothing new.
    pub fn mirrors(&self, other: &Column) -> bool {
        let make_one = |(a, b): (&Datum, &Datum)| match (a.value, b.value) {
            (Some(a), Some(b)) => (a + b - 1.0).abs() < 1e-9,
            (a, b) => a.is_none() && b.is_none(),
        };
        [self.quantity, other.quantity] == [Quantity::Chance; 2] && self.data.iter().zip(&other.data).all(make_one)
    }

    pub fn is_numeric(&self) -> bool {
        self.data.iter().any(|datum| datum.value.is_some())
    }
}

/// What the `value` of `solve` is the value of.
fn optimum(lang: Language, sweep: &Sweep, column: &str) -> Option<String> {
    let name = sweep.points.iter().find_map(|point| point.result["objective"]["measure"].as_str());
    name.filter(|_| column == "value").map(|name| say!(lang, "sweep-optimum", measure = measure(lang, name)))
}

/// `words` gives a colour to each word, in the order met.
fn datum(lang: Language, column: &str, point: &Point, words: &mut HashMap<String, Colour>) -> Datum {
    let json = point.figures.get(column).unwrap_or(&Json::Null);
    let text = field_value(lang, column, json) + if point.stopped.is_some() { "?" } else { "" };
    let value = json.as_f64().or_else(|| Some(json.as_str()?.parse::<Number>().ok()?.to_f64()));
    let next = Colour::Series(words.len());
    let colour = (value.is_none() && !json.is_null()).then(|| *words.entry(text.clone()).or_insert(next));
    Datum { text, value, colour, run: None }
}

/// The interval of an estimate, from the whole answer at that point.
fn interval(point: &Point, column: &str) -> Option<[f64; 2]> {
    let ends = match column.split_once('.')? {
        ("win", side) => &point.result["interval"][side],
        ("mean", measure) => &point.result["spread"][measure]["interval"],
        _ => return None,
    };
    Some([ends[0].as_f64()?, ends[1].as_f64()?])
}
