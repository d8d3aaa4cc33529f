//! A sweep, in a sentence. It rests only on the points that no budget cut short.

use turnwright_report::Quantity;

use super::column::Column;
use super::curves::{Curve, Curves};
use super::place;
use crate::lab::{AxisValues, Sweep};
use crate::words::{estimate, percent, shown};
use crate::{Language, say};

/// What the sweep did to its leading column.
pub(super) fn sentence(lang: Language, sweep: &Sweep, curves: Option<&Curves<'_>>, column: Option<&Column>) -> String {
    let finished = sweep.points.iter().filter(|point| point.stopped.is_none()).count() as u64;
    let all: u64 = sweep.axes.iter().map(|axis| axis.values.len() as u64).product();
    let Some((column, (_, first))) = column.and_then(|column| Some((column, column.finished().next()?))) else {
        return lang.text(if finished == 0 { "sweep-none-finished" } else { "sweep-no-figures" });
    };
    let figure = &column.title;
    let sentence = match column.varies() {
        false if finished == 1 => say!(lang, "sweep-is", figure, value = first.text),
        false => say!(lang, "sweep-always", points = finished, figure, value = first.text),
        true => curves
            .and_then(|curves| trends(lang, curves, column))
            .or_else(|| extremes(lang, sweep, column))
            .unwrap_or_else(|| say!(lang, "sweep-tally", figure, tally = tally(lang, column))),
    };
    match finished < all {
        true => lang.sentences([sentence, say!(lang, "sweep-only-some", finished, points = all)]),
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
fn trends(lang: Language, Curves { axis, lines, .. }: &Curves<'_>, column: &Column) -> Option<String> {
    let (name, figure, is_chance) = (&axis.name, &column.title, column.quantity == Quantity::Chance);
    let marks: Vec<_> = lines.iter().map(|line| marks(axis, line, column)).collect::<Option<_>>()?;
    if let [marks] = &marks[..] {
        let [first, .., last] = &marks[..] else { return None };
        let passing = evens(lang, marks).filter(|_| is_chance);
        let way = direction(marks).or(passing.as_ref().map(|_| "goes"))?;
        let moves = say!(lang, "sweep-moves", way, from = first.text, to = last.text);
        let course =
            passing.map(|(again, place)| say!(lang, "sweep-moves-and-passes", moves, again, place)).unwrap_or(moves);
        return Some(say!(lang, "sweep-one-line", axis = name, start = first.at, end = last.at, figure, course));
    }
    let clause = |(line, marks): (&Curve, &Vec<Mark<'_>>)| {
        let (first, last) = (marks.first()?, marks.last()?);
        let mean = marks.iter().map(|mark| mark.value).sum::<f64>() / marks.len() as f64;
        let mean = if is_chance { percent(mean, 1) } else { estimate(mean) };
        let passing =
            evens(lang, marks).filter(|_| is_chance).map(|(again, place)| say!(lang, "sweep-passes", again, place));
        let course = match (passing, direction(marks)) {
            (Some(passes), None) => say!(lang, "sweep-averages-and-passes", mean, passes),
            (Some(passes), Some(_)) => passes,
            (None, _) if marks.iter().all(|mark| mark.text == first.text) => {
                say!(lang, "sweep-stays", value = first.text)
            }
            (None, way) => say!(lang, "sweep-moves", way = way.unwrap_or("goes"), from = first.text, to = last.text),
        };
        Some((line.name.clone(), course))
    };
    let mut clauses = lines.iter().zip(&marks).filter_map(clause);
    let opening =
        clauses.next().map(|(line, course)| say!(lang, "sweep-first-line", axis = name, line, figure, course))?;
    let others = clauses.map(|(line, course)| say!(lang, "sweep-next-line", line, course));
    Some(lang.sentences([opening].into_iter().chain(others)))
}

fn direction(marks: &[Mark<'_>]) -> Option<&'static str> {
    let values = marks.iter().map(|mark| mark.value);
    values.clone().is_sorted().then_some("rises").or(values.rev().is_sorted().then_some("falls"))
}

/// Where a chance first gets to 50%, after whether it does so again later.
fn evens(lang: Language, marks: &[Mark<'_>]) -> Option<(bool, String)> {
    let mut places = marks.iter().enumerate().filter_map(|(index, mark)| {
        let before = index.checked_sub(1).map(|index| &marks[index]);
        match before {
            _ if mark.value == 0.5 && before.is_none_or(|it| it.value != 0.5) => {
                Some(say!(lang, "sweep-at", value = mark.at))
            }
            Some(before) if (before.value - 0.5) * (mark.value - 0.5) < 0.0 => {
                Some(say!(lang, "sweep-between", low = before.at, high = mark.at))
            }
            _ => None,
        }
    });
    let place = places.next()?;
    Some((places.next().is_some(), place))
}

fn extremes(lang: Language, sweep: &Sweep, column: &Column) -> Option<String> {
    let points = column.finished().filter_map(|(point, datum)| Some((datum.value?, datum, &sweep.points[point])));
    let ends = [points.clone().min_by(|a, b| a.0.total_cmp(&b.0))?, points.min_by(|a, b| b.0.total_cmp(&a.0))?];
    let [low, high] = ends.map(|(_, datum, point)| lang.aside(&datum.text, &place(lang, point, usize::MAX)));
    Some(say!(lang, "sweep-ranges", figure = column.title, low, high))
}

/// How often each word comes up, as in `optimal at 7 points, impossible at 3`.
fn tally(lang: Language, column: &Column) -> String {
    const MOST_WORDS: usize = 4;
    let mut words: Vec<&str> = column.finished().map(|(_, datum)| datum.text.as_str()).collect();
    words.sort_unstable();
    let mut runs: Vec<_> = words.chunk_by(|a, b| a == b).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    lang.clauses(runs.iter().take(MOST_WORDS).enumerate().map(|(index, run)| {
        say!(
            lang,
            if index == 0 { "sweep-tally-first" } else { "sweep-tally-next" },
            value = run[0],
            points = run.len()
        )
    }))
}
