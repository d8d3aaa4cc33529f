//! A sweep, in a sentence.

use turnwright_report::Quantity;

use super::column::Column;
use super::{numbers, place};
use crate::lab::Sweep;
use crate::words::{count, list, shown, thousands};

/// What the sweep did to its leading column.
pub(super) fn sentence(sweep: &Sweep, column: Option<&Column>) -> String {
    let Some((column, first)) = column.and_then(|column| Some((column, column.data.first()?))) else {
        return "The sweep has no figures.".into();
    };
    let (title, points) = (&column.title, count(column.data.len() as u64, "point"));
    if !column.varies() {
        return format!("Over {points}, the {title} is always {}.", first.text);
    }
    trend(sweep, column)
        .or_else(|| extremes(sweep, column))
        .unwrap_or_else(|| format!("The {title} is {}.", tally(column)))
}

/// For one axis of numbers, along which the figure moves only one way.
fn trend(sweep: &Sweep, column: &Column) -> Option<String> {
    let [axis] = &sweep.axes[..] else { return None };
    numbers(axis)?;
    let values: Vec<f64> = column.data.iter().map(|datum| datum.value).collect::<Option<_>>()?;
    let moves = match (values.is_sorted(), values.iter().rev().is_sorted()) {
        (true, _) => "rises",
        (_, true) => "falls",
        _ => return None,
    };
    let (last, at) = (values.len() - 1, |index: usize| shown(&axis.values[index]));
    let evens = values.windows(2).position(|pair| (pair[0] - 0.5) * (pair[1] - 0.5) < 0.0);
    let evens = evens.filter(|_| column.quantity == Quantity::Chance);
    let passing = evens.map(|index| format!(", passing 50% between {} and {}", at(index), at(index + 1)));
    let (span, from, to) = (format!("{} to {}", at(0), at(last)), &column.data[0].text, &column.data[last].text);
    let (name, title, passing) = (&axis.name, &column.title, passing.unwrap_or_default());
    Some(format!("As {name} goes from {span}, the {title} {moves} from {from} to {to}{passing}."))
}

fn extremes(sweep: &Sweep, column: &Column) -> Option<String> {
    let points = column.data.iter().zip(&sweep.points).filter_map(|(datum, point)| Some((datum.value?, datum, point)));
    let ends = [points.clone().min_by(|a, b| a.0.total_cmp(&b.0))?, points.min_by(|a, b| b.0.total_cmp(&a.0))?];
    let [low, high] = ends.map(|(_, datum, point)| format!("{} ({})", datum.text, place(point, usize::MAX)));
    Some(format!("The {} ranges from {low} to {high}.", column.title))
}

/// How often each word comes up, as in `optimal at 7 points, impossible at 3`.
fn tally(column: &Column) -> String {
    const MOST_WORDS: usize = 4;
    let mut words: Vec<&str> = column.data.iter().map(|datum| datum.text.as_str()).collect();
    words.sort_unstable();
    let mut runs: Vec<_> = words.chunk_by(|a, b| a == b).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    list(runs.iter().take(MOST_WORDS).enumerate().map(|(index, run)| {
        let times = if index == 0 { count(run.len() as u64, "point") } else { thousands(run.len() as u64) };
        format!("{} at {times}", run[0])
    }))
}
