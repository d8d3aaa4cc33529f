//! A sweep over one long axis of numbers, as a line for each setting of its other axes.

use turnwright_report::{Colour, Figure, HeatMap, Line, LineChart, Media, Section};

use super::column::Column;
use super::{labelled, line_chart, numbers, without_mirrors};
use crate::lab::{AxisValues, Sweep};
use crate::words::shown;
use crate::{Language, say};

/// More lines than this are hard to tell apart, and make a heat map.
const MOST_LINES: usize = 4;
const MOST_CHARTS: usize = 12;

pub(super) struct Curves<'a> {
    pub axis: &'a AxisValues,
    xs: Vec<f64>,
    pub lines: Vec<Curve>,
}

pub(super) struct Curve {
    /// The values of the other axes, as in `player = free`. It is empty if there are none.
    pub name: String,
    /// The index of its point at each value of the long axis. A partial sweep lacks the last points.
    pub points: Vec<usize>,
}

impl<'a> Curves<'a> {
    /// There are none unless an axis of numbers has at least twice as many values as there would be lines.
    pub fn of(lang: Language, sweep: &'a Sweep) -> Option<Curves<'a>> {
        let numeric = sweep.axes.iter().enumerate().filter_map(|(index, axis)| Some((index, axis, numbers(axis)?)));
        let (long, axis, xs) = numeric.max_by_key(|(_, _, xs)| xs.len())?;
        let stride = |axis: usize| sweep.axes[axis + 1..].iter().map(|axis| axis.values.len()).product::<usize>();
        let lines = sweep.axes.iter().map(|axis| axis.values.len()).product::<usize>() / xs.len();
        if lines > MOST_LINES || xs.len() < 2 * lines {
            return None;
        }
        let curve = |line: usize| {
            let first = line / stride(long) * stride(long) * xs.len() + line % stride(long);
            let setting = |(index, axis): (usize, &AxisValues)| match shown(
                &axis.values[first / stride(index) % axis.values.len()],
            ) {
                value if index > 0 || !sweep.varies_skill => format!("{} = {value}", axis.name),
                playouts if playouts == "0" => lang.text("common-tactics"),
                playouts => say!(lang, "common-think", playouts),
            };
            let name = lang.list(sweep.axes.iter().enumerate().filter(|(index, _)| *index != long).map(setting));
            Curve { name, points: (0..xs.len()).map(|step| first + step * stride(long)).collect() }
        };
        Some(Curves { axis, lines: (0..lines).map(curve).collect(), xs })
    }

    /// A chart for each column of numbers, if there is one.
    pub fn charts(&self, lang: Language, columns: &[&Column]) -> Option<Vec<Section>> {
        let chart = |column: &Column| {
            let line = |(index, curve): (usize, &Curve)| Line {
                name: curve.name.clone(),
                colour: Colour::Series(index),
                values: curve.points.iter().map(|&point| column.data.get(point)?.value).collect(),
                intervals: curve.points.iter().map(|&point| *column.intervals.get(point)?).collect(),
            };
            let (axis, lines) = (self.axis.name.clone(), self.lines.iter().enumerate().map(line).collect());
            line_chart(lang, &column.title, LineChart { axis, xs: self.xs.clone(), quantity: column.quantity, lines })
        };
        let numeric: Vec<_> = columns.iter().copied().filter(|column| column.is_numeric()).collect();
        let mut charts: Vec<_> = without_mirrors(&numeric).take(MOST_CHARTS).map(chart).collect();
        charts.first_mut()?.is_wide = true;
        Some(charts)
    }

    /// One column for a terminal, with the long axis down the screen.
    pub fn matrix(&self, column: &Column) -> Section {
        let rows = (0..self.xs.len()).flat_map(|step| self.lines.iter().map(move |curve| curve.points[step]));
        let data = rows.map(|point| column.data.get(point).cloned().unwrap_or_default()).collect();
        let across = (String::new(), self.lines.iter().map(|curve| curve.name.clone()).collect());
        let map = HeatMap { down: labelled(self.axis), across, quantity: column.quantity, data };
        Section::new(&column.title, "", Figure::HeatMap(map)).only_in(Media::TERMINAL)
    }
}
