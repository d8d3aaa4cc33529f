//! A document, as one HTML file. Charts are plain HTML and SVG, laid out in percentages so that they fit any width.

mod heat_map;
mod histogram;
mod line_chart;
mod scale;
mod table;

use std::fmt;

use askama::Template;
use turnwright_fight::{Language, say};
use turnwright_pages::Content;

use self::heat_map::HeatMapView;
use self::histogram::HistogramView;
use self::line_chart::LineChartView;
use crate::{Cell, Chapter, Document, Figure, Look, Section, Statement, Tone};

/// In a chapter, a table of more rows than this is folded away, unless it comes first.
const MOST_OPEN_ROWS: usize = 24;

#[derive(Template)]
#[template(path = "report.html")]
struct Report<'a> {
    lang: Language,
    sections: Sections<'a>,
    chapters: Vec<(&'a Chapter, Sections<'a>)>,
    command: &'a str,
}

#[derive(Template)]
#[template(path = "sections.html")]
struct Sections<'a> {
    panels: Vec<Panel<'a>>,
    /// The level of their headings.
    level: u8,
}

struct Panel<'a> {
    section: &'a Section,
    is_wide: bool,
    /// How many rows it has, in words, if it is folded away.
    folded: Option<String>,
    /// Its figure, as HTML.
    figure: String,
}

#[derive(Template)]
#[template(path = "statements.html")]
struct Statements<'a>(&'a [Statement]);

/// Text, which is marked if it mentions a fight that can be run.
#[derive(Template)]
#[template(path = "mention.html")]
struct Mention<'a> {
    text: &'a str,
    run: Option<&'a str>,
}

/// The page for a document. It ends with `command`, which gives the same answer again.
pub fn render(document: &Document, command: &str) -> String {
    content(document, command).into_page()
}

/// The same as the content of a page, which may go on to hold a replay too.
pub fn content(document: &Document, command: &str) -> Content {
    let chapters = document.chapters.iter().map(|chapter| (chapter, Sections::of(&chapter.document, true))).collect();
    Content {
        language: document.language,
        kind: document.kind.clone(),
        game: document.subject.clone(),
        answer: document.headline.clone(),
        facts: document.facts.clone(),
        warning: document.warning.clone(),
        style: include_str!("../../assets/report.css"),
        html: Report { lang: document.language, sections: Sections::of(document, false), chapters, command }
            .to_string(),
    }
}

impl<'a> Sections<'a> {
    fn of(document: &'a Document, is_chapter: bool) -> Sections<'a> {
        let lang = document.language;
        let panel = |(index, section): (usize, &'a Section)| {
            let folded = match &section.figure {
                Figure::Table(table) if is_chapter && index > 0 && table.look == Look::Rows => Some(table.rows.len()),
                _ => None,
            };
            let folded = folded.filter(|rows| *rows > MOST_OPEN_ROWS);
            let folded = folded.map(|rows| say!(lang, "document-rows", rows = rows.to_string()));
            Panel {
                section,
                is_wide: section.is_wide || folded.is_some(),
                folded,
                figure: figure(lang, &section.figure),
            }
        };
        let shown = document.sections.iter().filter(|section| section.media.page);
        let mut panels: Vec<_> = shown.enumerate().map(panel).collect();
        // Narrow sections go in pairs, so an odd one out takes the whole width.
        for run in panels.split_mut(|panel| panel.is_wide).filter(|run| run.len() % 2 == 1) {
            run[run.len() - 1].is_wide = true;
        }
        Sections { panels, level: if is_chapter { 3 } else { 2 } }
    }
}

fn figure(lang: Language, figure: &Figure) -> String {
    match figure {
        Figure::Statements(statements) => Statements(statements).to_string(),
        Figure::Table(rows) => table::render(lang, rows),
        Figure::Histogram(histogram) => HistogramView::new(lang, histogram).to_string(),
        Figure::LineChart(chart) => LineChartView::new(lang, chart).to_string(),
        Figure::HeatMap(map) => HeatMapView::new(map).to_string(),
    }
}

impl Cell {
    fn html(&self) -> Mention<'_> {
        Mention { text: &self.text, run: self.run.as_deref() }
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
