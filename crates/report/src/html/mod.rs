//! A document, as one HTML file. Charts are plain HTML and SVG, laid out in percentages so that they fit any width.

mod heat_map;
mod histogram;
mod line_chart;
mod scale;
mod table;

use std::fmt;

use askama::Template;
use turnwright_pages::Content;

use self::heat_map::HeatMapView;
use self::histogram::HistogramView;
use self::line_chart::LineChartView;
use crate::{Document, Figure, Section, Statement, Tone};

#[derive(Template)]
#[template(path = "sections.html")]
struct Sections<'a> {
    /// Each section, whether it is wide, and its figure as HTML.
    sections: Vec<(&'a Section, bool, String)>,
    command: &'a str,
}

#[derive(Template)]
#[template(path = "statements.html")]
struct Statements<'a>(&'a [Statement]);

/// The page for a document. It ends with `command`, which gives the same answer again.
pub fn render(document: &Document, command: &str) -> String {
    content(document, command).into_page()
}

/// The same as the content of a page, which may go on to hold a replay too.
pub fn content(document: &Document, command: &str) -> Content {
    let shown = document.sections.iter().filter(|section| section.media.page);
    let mut sections: Vec<_> = shown.map(|section| (section, section.is_wide, figure(&section.figure))).collect();
    // Narrow sections go in pairs, so an odd one out takes the whole width.
    for run in sections.split_mut(|(_, is_wide, _)| *is_wide).filter(|run| run.len() % 2 == 1) {
        run[run.len() - 1].1 = true;
    }
    Content {
        kind: document.kind,
        game: document.subject.clone(),
        answer: document.headline.clone(),
        facts: document.facts.clone(),
        warning: document.warning.clone(),
        style: include_str!("../../assets/report.css"),
        html: Sections { sections, command }.to_string(),
    }
}

fn figure(figure: &Figure) -> String {
    match figure {
        Figure::Statements(statements) => Statements(statements).to_string(),
        Figure::Table(rows) => table::render(rows),
        Figure::Histogram(histogram) => HistogramView::new(histogram).to_string(),
        Figure::LineChart(chart) => LineChartView::new(chart).to_string(),
        Figure::HeatMap(map) => HeatMapView::new(map).to_string(),
    }
}

impl Tone {
    fn class(&self) -> &'static str {
        match self {
            Tone::Plain => "",
            Tone::Strong => "strong",
            Tone::Faint => "faint",
            Tone::Good => "good",
            Tone::Bad => "bad",
        }
    }
}

/// A share of a figure's width or height. It displays as a CSS percentage.
#[derive(Clone, Copy)]
struct Share(f64);

impl Share {
    /// Anything outside 0 to 1 is drawn at the edge.
    fn new(share: f64) -> Share {
        Share(if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) })
    }
}

impl fmt::Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.2}%", self.0 * 100.0)
    }
}
