//! A sweep, in a sentence. It rests only on the points that no budget cut short.

use turnwright_report::Quantity;

use super::column::Column;
use super::curves::{Curve, Curves};
use super::place;
use crate::lab::{AxisValues, Sweep};
use crate::words::{count, estimate, list, percent, shown, thousands};

/// What the sweep did to its leading column.
pub(super) fn sentence(sweep: &Sweep, curves: Option<&Curves<'_>>, column: Option<&Column>) -> String {
    let finished = sweep.points.iter().filter(|point| point.stopped.is_none()).count() as u64;
    let all: u64 = sweep.axes.iter().map(|axis| axis.values.len() as u64).product();
    let Some((column, (_, first))) = column.and_then(|column| Some((column, column.finished().next()?))) else {
        return if finished == 0 { "No point of the sweep was finished." } else { "The sweep has no figures." }.into();
    };
    let title = &column.title;
    let sentence = match column.varies() {
        false if finished == 1 => format!("The {title} is {}.", first.text),
        false => format!("Over {}, the {title} is always {}.", count(finished, "point"), first.text),
        true => curves
            .and_then(|curves| trends(curves, column))
            .or_else(|| extremes(sweep, column))
            .unwrap_or_else(|| format!("The {title} is {}.", tally(column))),
    };
    match finished < all {
        true => format!("{sentence} Only {} of {} finished.", thousands(finished), count(all, "point")),
        false => sentence,
    }
}

/// A finished point of a line.
struct Mark<'a> {
    at: String,
    value: f64,
    text: &'a str,
}

/// The finished points of a line, from the least value of its axis up, if all have a number.
fn marks<'a>(axis: &AxisValues, curve: &Curve, column: &'a Column) -> Option<Vec<Mark<'a>>> {
    let points = axis.values.iter().zip(&curve.points);
    let mut points: Vec<_> = points.filter_map(|(at, &point)| Some((at, column.finished_at(point)?))).collect();
    points.sort_by_key(|(at, _)| at.number());
    points.into_iter().map(|(at, datum)| Some(Mark { at: shown(at), value: datum.value?, text: &datum.text })).collect()
}

/// How the figure moves along each line. Of a chance, the chief thing to know is where it passes 50%.
fn trends(Curves { axis, lines, .. }: &Curves<'_>, column: &Column) -> Option<String> {
    let (name, title, is_chance) = (&axis.name, &column.title, column.quantity == Quantity::Chance);
    let marks: Vec<_> = lines.iter().map(|line| marks(axis, line, column)).collect::<Option<_>>()?;
    if let [marks] = &marks[..] {
        let [first, .., last] = &marks[..] else { return None };
        let passing = evens(marks).filter(|_| is_chance).map(|(first, place)| format!(", {first}passing 50% {place}"));
        let moves = direction(marks).or(passing.as_ref().map(|_| "goes"))?;
        let (span, passing) = (format!("{} to {}", first.at, last.at), passing.unwrap_or_default());
        return Some(format!(
            "As {name} goes from {span}, the {title} {moves} from {} to {}{passing}.",
            first.text, last.text
        ));
    }
    let clause = |(line, marks): (&Curve, &Vec<Mark<'_>>)| {
        let (first, last) = (marks.first()?, marks.last()?);
        let mean = marks.iter().map(|mark| mark.value).sum::<f64>() / marks.len() as f64;
        let mean = if is_chance { percent(mean, 1) } else { estimate(mean) };
        let course = match evens(marks).filter(|_| is_chance) {
            Some((first, place)) if direction(marks).is_none() => {
                format!("averages {mean} and {first}passes 50% {place}")
            }
            Some((first, place)) => format!("{first}passes 50% {place}"),
            None if marks.iter().all(|mark| mark.text == first.text) => format!("stays at {}", first.text),
            None => format!("{} from {} to {}", direction(marks).unwrap_or("goes"), first.text, last.text),
        };
        Some((line.name.clone(), course))
    };
    let mut clauses = lines.iter().zip(&marks).filter_map(clause);
    let opening =
        clauses.next().map(|(line, course)| format!("As {name} rises, with {line}, the {title} {course}."))?;
    Some(clauses.fold(opening, |text, (line, course)| format!("{text} With {line}, it {course}.")))
}

fn direction(marks: &[Mark<'_>]) -> Option<&'static str> {
    let values = marks.iter().map(|mark| mark.value);
    values.clone().is_sorted().then_some("rises").or(values.rev().is_sorted().then_some("falls"))
}

/// Where a chance first gets to 50%, after the word `first` if it does so again later.
fn evens(marks: &[Mark<'_>]) -> Option<(&'static str, String)> {
    let mut places = marks.iter().enumerate().filter_map(|(index, mark)| {
        let before = index.checked_sub(1).map(|index| &marks[index]);
        match before {
            _ if mark.value == 0.5 && before.is_none_or(|it| it.value != 0.5) => Some(format!("at {}", mark.at)),
            Some(before) if (before.value - 0.5) * (mark.value - 0.5) < 0.0 => {
                Some(format!("between {} and {}", before.at, mark.at))
            }
            _ => None,
        }
    });
    let place = places.next()?;
    Some((if places.next().is_some() { "first " } else { "" }, place))
}

fn extremes(sweep: &Sweep, column: &Column) -> Option<String> {
    let points = column.finished().filter_map(|(point, datum)| Some((datum.value?, datum, &sweep.points[point])));
    let ends = [points.clone().min_by(|a, b| a.0.total_cmp(&b.0))?, points.min_by(|a, b| b.0.total_cmp(&a.0))?];
    let [low, high] = ends.map(|(_, datum, point)| format!("{} ({})", datum.text, place(point, usize::MAX)));
    Some(format!("The {} ranges from {low} to {high}.", column.title))
}

/// How often each word comes up, as in `optimal at 7 points, impossible at 3`.
fn tally(column: &Column) -> String {
    const MOST_WORDS: usize = 4;
    let mut words: Vec<&str> = column.finished().map(|(_, datum)| datum.text.as_str()).collect();
    words.sort_unstable();
    let mut runs: Vec<_> = words.chunk_by(|a, b| a == b).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    list(runs.iter().take(MOST_WORDS).enumerate().map(|(index, run)| {
        let times = if index == 0 { count(run.len() as u64, "point") } else { thousands(run.len() as u64) };
        format!("{} at {times}", run[0])
    }))
}
