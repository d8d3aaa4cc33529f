//! Figures against one number.

use askama::Template;
use turnwright_fight::{Language, say};

use super::scale::{Scale, Tick, extent};
use crate::{Colour, Line, LineChart, Quantity};

/// Lines differ by more than colour.
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];
/// With more points than this, dots would hide the line.
const MOST_DOTS: usize = 40;

#[derive(Template)]
#[template(path = "line_chart.html")]
pub(super) struct LineChartView {
    axis: String,
    /// For a screen reader.
    description: String,
    strokes: Vec<Stroke>,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
}

/// A line, as the data of SVG paths.
struct Stroke {
    name: String,
    colour: Colour,
    dashes: &'static str,
    line: String,
    dots: String,
    band: String,
}

impl LineChartView {
    pub fn new(lang: Language, chart: &LineChart) -> LineChartView {
        let LineChart { axis, xs, quantity, lines } = chart;
        let quantity = *quantity;
        let (left, right) = extent(xs.iter().copied()).unwrap_or_default();
        let x = Scale::exact(left, right, 7);
        let values = lines.iter().flat_map(|line| line.values.iter().flatten().copied());
        let (low, high) = extent(values.chain([0.0])).unwrap_or_default();
        let y = Scale::rounded(low, if quantity == Quantity::Chance { 1.0 } else { high }, 5);
        let mut order: Vec<usize> = (0..xs.len()).collect();
        order.sort_by(|&a, &b| xs[a].total_cmp(&xs[b]));

        let point = |index: usize, value: f64| {
            format!("{:.2} {:.2}", 100.0 * x.place(xs[index]).0, 100.0 - 100.0 * y.place(value).0)
        };
        let stroke = |(line, dashes): (&Line, &&'static str)| {
            let (mut path, mut dots, mut band) = (String::new(), String::new(), String::new());
            for run in order.split(|&index| line.values[index].is_none()).filter(|run| !run.is_empty()) {
                let points: Vec<_> = run.iter().filter_map(|&at| Some(point(at, line.values[at]?))).collect();
                path += &format!("M{}", points.join("L"));
                if xs.len() <= MOST_DOTS || run.len() == 1 {
                    dots.extend(points.iter().map(|point| format!("M{point}h0")));
                }
                let edge = |at: &usize, end: usize| Some(point(*at, line.intervals[*at]?[end]));
                let lows = run.iter().filter_map(|at| edge(at, 0));
                let outline: Vec<_> = lows.chain(run.iter().rev().filter_map(|at| edge(at, 1))).collect();
                if !outline.is_empty() {
                    band += &format!("M{}Z", outline.join("L"));
                }
            }
            Stroke { name: line.name.clone(), colour: line.colour, dashes, line: path, dots, band }
        };
        let strokes = lines.iter().zip(DASHES.iter().cycle()).map(stroke).collect();
        let x = if xs.iter().all(|x| x.fract() == 0.0) { x.whole() } else { x };
        let description = say!(lang, "document-line-chart", axis);
        LineChartView {
            axis: axis.into(),
            description,
            strokes,
            x_ticks: x.ticks(Quantity::Amount),
            y_ticks: y.ticks(quantity),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_drawn_in_order_and_breaks_at_a_gap() {
        let values = vec![Some(0.0), Some(1.0), Some(0.5), None];
        let line = Line { name: String::new(), colour: Colour::Neutral, values, intervals: vec![None; 4] };
        let (axis, xs) = ("hp".into(), vec![4.0, 0.0, 1.0, 2.0]);
        let chart = LineChartView::new(
            Language::ENGLISH,
            &LineChart { axis, xs, quantity: Quantity::Chance, lines: vec![line] },
        );
        assert_eq!(chart.strokes[0].line, "M0.00 0.00L25.00 50.00M100.00 100.00");
    }
}
