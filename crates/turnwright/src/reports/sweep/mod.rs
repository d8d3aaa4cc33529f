//! The report of a sweep: lines along a long axis of numbers, or else heat maps, and a table of every point.

mod column;
mod curves;
mod summary;

use turnwright_report::{
    Cell, Document, Figure, HeatMap, Line, LineChart, Look, Media, Quantity, Row, Section, Table, Tone,
};

use self::column::Column;
use self::curves::Curves;
use super::rate;
use crate::lab::{AxisValues, Point, Sweep};
use crate::reports::Runs;
use crate::reports::phrases::{field_name, partial_warning, seed_fact};
use crate::words::shown;
use crate::{Language, say};

/// The most heat maps in a report, and the most cells in one.
const MOST_MAPS: usize = 12;
const MOST_CELLS: usize = 10_000;

pub(super) fn document(lang: Language, runs: &Runs, sweep: &Sweep) -> Document {
    let runs: Vec<_> = sweep.points.iter().map(|point| first_fight(runs, sweep, point)).collect();
    let columns = Column::all(lang, sweep, &runs);
    let drawn = worth_drawing(&columns);
    let curves = Curves::of(lang, sweep);
    // A terminal shows the table of every point, or in its place a matrix that holds all the same figures.
    let (charts, matrix) = match (&sweep.axes[..], &curves) {
        ([], _) => (Vec::new(), None),
        ([axis], _) => (one_axis(lang, axis, &drawn), None),
        (_, Some(curves)) if let Some(charts) = curves.charts(lang, &drawn) => {
            (charts, (columns.len() == 1).then(|| curves.matrix(&columns[0])))
        }
        ([.., down, across], _) => {
            let maps = heat_maps(lang, sweep, down, across, &drawn);
            let matrix = maps.first().filter(|_| (sweep.axes.len(), columns.len()) == (2, 1));
            let matrix = matrix.map(|map| map.clone().only_in(Media::TERMINAL));
            (maps, matrix)
        }
    };
    let is_matrix = matrix.is_some();
    let charts = charts.into_iter().map(|chart| chart.only_in(Media::PAGE)).chain(matrix);
    let points = every_point(lang, sweep, &columns, &runs).only_in(Media { terminal: !is_matrix, ..Media::ALL });
    Document {
        kind: lang.text("sweep-kind"),
        headline: summary::sentence(lang, sweep, curves.as_ref(), drawn.first().copied()),
        facts: [say!(lang, "sweep-points", points = sweep.points.len())]
            .into_iter()
            .chain(seed_fact(lang, sweep.seed))
            .collect(),
        warning: partial_warning(lang, sweep.partial, sweep.stopped)
            .map(|warning| lang.sentences([warning, lang.text("sweep-cut-short")])),
        sections: charts.chain([points]).collect(),
        ..Document::default()
    }
}

/// The command for the first fight at a point.
fn first_fight(runs: &Runs, sweep: &Sweep, point: &Point) -> Option<String> {
    let mut settings = point.at.iter().map(|(name, value)| (name.to_owned(), shown(value)));
    match sweep.varies_skill {
        true => runs.thinking(settings.next()?.1.parse().ok()?).setting(settings).first(),
        false => runs.setting(settings).first(),
    }
}

/// The columns that vary and don't repeat the one before, or else the first.
fn worth_drawing(columns: &[Column]) -> Vec<&Column> {
    let mut varying: Vec<_> = columns.iter().filter(|column| column.varies()).collect();
    varying.dedup_by(|a, b| a.data.iter().zip(&b.data).all(|(a, b)| a.text == b.text));
    if varying.is_empty() { columns.iter().take(1).collect() } else { varying }
}

/// The columns that don't just mirror the one before.
fn without_mirrors<'a>(columns: &[&'a Column]) -> impl Iterator<Item = &'a Column> {
    let is_kept = |&index: &usize| index == 0 || !columns[index].mirrors(columns[index - 1]);
    (0..columns.len()).filter(is_kept).map(|index| columns[index])
}

fn labelled(axis: &AxisValues) -> (String, Vec<String>) {
    (axis.name.clone(), axis.values.iter().map(shown).collect())
}

/// Where a point lies on its first few axes, as in `hp = 3, speed = 2`.
fn place(lang: Language, point: &Point, axes: usize) -> String {
    lang.list(point.at.iter().take(axes).map(|(name, value)| format!("{name} = {}", shown(value))))
}

/// The axis's values, if they are all numbers.
fn numbers(axis: &AxisValues) -> Option<Vec<f64>> {
    axis.values.iter().map(|value| value.number().map(|number| number.to_f64())).collect()
}

fn one_axis(lang: Language, axis: &AxisValues, columns: &[&Column]) -> Vec<Section> {
    let xs = numbers(axis).filter(|xs| xs.len() > 1);
    let (chances, others): (Vec<_>, Vec<_>) = columns.iter().partition(|column| column.quantity == Quantity::Chance);
    let mut sections = match &xs {
        Some(xs) if !chances.is_empty() => vec![lines(lang, &lang.text("common-who-wins"), axis, xs, &chances)],
        _ => chances.iter().map(|column| rates(lang, column, axis)).collect(),
    };
    sections.extend(others.iter().filter_map(|column| match &xs {
        Some(xs) if column.is_numeric() => Some(lines(lang, &column.title, axis, xs, &[column])),
        _ if axis.values.len() > MOST_CELLS => None,
        _ => {
            let (down, across) = ((String::new(), vec![String::new()]), labelled(axis));
            let strip = HeatMap { down, across, quantity: column.quantity, data: column.data.clone() };
            Some(Section::new(&column.title, "", Figure::HeatMap(strip)).wide())
        }
    }));
    sections
}

fn lines(lang: Language, title: &str, axis: &AxisValues, xs: &[f64], columns: &[&Column]) -> Section {
    let line = |column: &&Column| Line {
        name: column.title.clone(),
        colour: column.colour,
        values: column.data.iter().map(|datum| datum.value).collect(),
        intervals: column.intervals.clone(),
    };
    let chart = LineChart {
        axis: axis.name.clone(),
        xs: xs[..columns[0].data.len()].to_vec(),
        quantity: columns[0].quantity,
        lines: columns.iter().map(line).collect(),
    };
    line_chart(lang, title, chart)
}

fn line_chart(lang: Language, title: &str, chart: LineChart) -> Section {
    let has_bands = chart.lines.iter().any(|line| line.intervals.iter().any(Option::is_some));
    Section::new(title, if has_bands { lang.text("sweep-band") } else { String::new() }, Figure::LineChart(chart))
}

fn rates(lang: Language, column: &Column, axis: &AxisValues) -> Section {
    let points = axis.values.iter().zip(&column.data).zip(&column.intervals);
    let rows = points.filter_map(|((value, datum), interval)| {
        Some(
            Row::new(Cell::from(shown(value)).running(datum.run.clone()), rate(lang, datum.value?, *interval))
                .coloured(column.colour),
        )
    });
    Section::table(
        &column.title,
        "",
        Table::new([&axis.name, &column.title, &lang.text("head-interval")], rows).look(Look::Gauges),
    )
}

/// A map of the last two axes, for each column at each value of the axes before them.
fn heat_maps(
    lang: Language,
    sweep: &Sweep,
    down: &AxisValues,
    across: &AxisValues,
    columns: &[&Column],
) -> Vec<Section> {
    let cells = down.values.len() * across.values.len();
    if !(1..=MOST_CELLS).contains(&cells) {
        return Vec::new();
    }
    let slices = without_mirrors(columns).flat_map(|column| {
        column
            .data
            .chunks(cells)
            .zip(sweep.points.iter().step_by(cells))
            .map(move |(data, first)| (column, data, first))
    });
    let maps = slices.take(MOST_MAPS).map(|(column, data, first)| {
        let map =
            HeatMap { down: labelled(down), across: labelled(across), quantity: column.quantity, data: data.to_vec() };
        let section = Section::new(&column.title, place(lang, first, sweep.axes.len() - 2), Figure::HeatMap(map));
        Section { is_wide: across.values.len() > 6, ..section }
    });
    maps.collect()
}

/// As CSV, this table is a released format, whose cells [`Sweep::sheet`] gives.
fn every_point(lang: Language, sweep: &Sweep, columns: &[Column], runs: &[Option<String>]) -> Section {
    let mut sheet = sweep.sheet();
    let mut heads = sheet.next().unwrap_or_default();
    heads.iter_mut().skip(sweep.axes.len()).for_each(|head| *head = field_name(lang, head));
    let rows = sheet.zip(&sweep.points).enumerate().map(|(index, (raw, point))| {
        let at = point.at.iter().map(|(_, value)| Cell::from(shown(value)).tone(Tone::Strong));
        let mut readable = at.chain(columns.iter().map(|column| column.data[index].text.as_str().into()));
        let mut cells = raw.into_iter().map(|raw| match readable.next() {
            Some(cell) => Cell { raw: Some(raw), ..cell },
            None => raw.into(),
        });
        Row::new(cells.next().unwrap_or_default().running(runs[index].clone()), cells)
    });
    Section::table(lang.text("sweep-every-point"), "", Table::new(heads, rows).words_in(&[])).wide()
}
