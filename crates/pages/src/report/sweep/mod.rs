//! The report of a sweep: lines for one axis of numbers, and heat maps for two axes.

mod column;
mod summary;

use turnwright_fight::words::{count, list, shown};
use turnwright_lab::{AxisValues, Point, Sweep};

use self::column::Column;
use super::{Content, Report, Section, partial_warning, rate, seed_fact};
use crate::figure::{Gauges, HeatMap, Line, LineChart, Listing, Quantity, Row};

/// The most heat maps in a report, and the most cells in one.
const MOST_MAPS: usize = 12;
const MOST_CELLS: usize = 10_000;

impl Report<'_> {
    /// The page for `sweep`.
    pub fn sweep(&self, sweep: &Sweep) -> String {
        let columns = Column::all(sweep);
        let drawn = worth_drawing(&columns);
        let mut sections = match &sweep.axes[..] {
            [] => Vec::new(),
            [axis] => one_axis(axis, &drawn),
            [.., down, across] => heat_maps(sweep, down, across, &drawn),
        };
        sections.push(every_point(sweep, &columns));
        let content = Content {
            answer: summary::sentence(sweep, drawn.first().copied()),
            facts: [count(sweep.points.len() as u64, "point")].into_iter().chain(seed_fact(sweep.seed)).collect(),
            warning: partial_warning(sweep.partial, sweep.stopped),
            sections,
        };
        self.page("Sweep", content)
    }
}

/// The columns that vary and don't repeat the one before, or else the first.
fn worth_drawing(columns: &[Column]) -> Vec<&Column> {
    let mut varying: Vec<_> = columns.iter().filter(|column| column.varies()).collect();
    varying.dedup_by(|a, b| a.data.iter().zip(&b.data).all(|(a, b)| a.text == b.text));
    if varying.is_empty() { columns.iter().take(1).collect() } else { varying }
}

fn labels(axis: &AxisValues) -> Vec<String> {
    axis.values.iter().map(shown).collect()
}

/// Where a point lies on its first few axes, as in `hp = 3, speed = 2`.
fn place(point: &Point, axes: usize) -> String {
    list(point.at.iter().take(axes).map(|(name, value)| format!("{name} = {}", shown(value))))
}

/// The axis's values, if they are all numbers.
fn numbers(axis: &AxisValues) -> Option<Vec<f64>> {
    axis.values.iter().map(|value| value.number().map(|number| number.to_f64())).collect()
}

fn one_axis(axis: &AxisValues, columns: &[&Column]) -> Vec<Section> {
    let (labels, xs) = (labels(axis), numbers(axis).filter(|xs| xs.len() > 1));
    let lines = |title: &str, xs: &[f64], columns: &[&Column]| {
        let line = |column: &&Column| Line {
            name: column.title.clone(),
            colour: column.colour,
            values: column.data.iter().map(|datum| datum.value).collect(),
            intervals: column.intervals.clone(),
        };
        let chart = LineChart::new(
            &axis.name,
            &xs[..columns[0].data.len()],
            columns[0].quantity,
            columns.iter().map(line).collect(),
        );
        let has_bands = columns.iter().any(|column| column.intervals.iter().any(Option::is_some));
        Section::new(title, if has_bands { "A band is the 95% interval." } else { "" }, chart)
    };
    let (chances, others): (Vec<_>, Vec<_>) = columns.iter().partition(|column| column.quantity == Quantity::Chance);
    let mut sections = match &xs {
        Some(xs) if !chances.is_empty() => vec![lines("Who wins", xs, &chances)],
        _ => chances.iter().map(|column| rates(column, &labels)).collect(),
    };
    sections.extend(others.iter().filter_map(|column| match &xs {
        Some(xs) if column.is_numeric() => Some(lines(&column.title, xs, &[column])),
        _ if labels.len() > MOST_CELLS => None,
        _ => {
            let strip = HeatMap::new(("", &[String::new()]), (&axis.name, &labels), column.quantity, &column.data);
            Some(Section::new(&column.title, "", strip).wide())
        }
    }));
    sections
}

fn rates(column: &Column, labels: &[String]) -> Section {
    let points = labels.iter().zip(&column.data).zip(&column.intervals);
    let gauges =
        points.filter_map(|((label, datum), interval)| Some(rate(label, column.colour, datum.value?, *interval)));
    Section::new(&column.title, "", Gauges(gauges.collect()))
}

/// A map of the last two axes, for each column at each value of the axes before them.
fn heat_maps(sweep: &Sweep, down: &AxisValues, across: &AxisValues, columns: &[&Column]) -> Vec<Section> {
    let (rows, heads) = (labels(down), labels(across));
    let cells = rows.len() * heads.len();
    if !(1..=MOST_CELLS).contains(&cells) {
        return Vec::new();
    }
    let news = columns.iter().enumerate().filter(|&(index, column)| index == 0 || !column.mirrors(columns[index - 1]));
    let slices = news.map(|(_, column)| column).flat_map(|column| {
        column
            .data
            .chunks(cells)
            .zip(sweep.points.iter().step_by(cells))
            .map(move |(data, first)| (column, data, first))
    });
    let maps = slices.take(MOST_MAPS).map(|(column, data, first)| {
        let map = HeatMap::new((&down.name, &rows), (&across.name, &heads), column.quantity, data);
        Section { is_wide: heads.len() > 6, ..Section::new(&column.title, place(first, sweep.axes.len() - 2), map) }
    });
    maps.collect()
}

fn every_point(sweep: &Sweep, columns: &[Column]) -> Section {
    let heads = sweep.axes.iter().map(|axis| &axis.name).chain(columns.iter().map(|column| &column.title));
    let rows = sweep.points.iter().enumerate().map(|(index, point)| {
        let figures = columns.iter().map(|column| column.data[index].text.clone());
        let mut cells = point.at.iter().map(|(_, value)| shown(value)).chain(figures);
        Row::plain(cells.next().unwrap_or_default(), cells)
    });
    Section::new("Every point", "", Listing::new(heads, rows)).wide()
}
