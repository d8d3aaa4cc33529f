//! A document, as lines for a terminal. All of it passes through [`Text`], so no user's name can steer the terminal.

mod distribution;
mod grid;
mod table;
mod text;

use turnwright_fight::Language;

pub use self::grid::Grid;
pub use self::text::Text;
use crate::{Chapter, Document, Figure, HeatMap, Section, Statement, Tone};

const LINE_WIDTH: usize = 80;

/// The lines of a document. Long tables are cut to their excerpts, unless `in_full`.
pub fn render(document: &Document, in_full: bool) -> Vec<Text> {
    let lang = document.language;
    // The subject is bold, so it is joined on apart.
    let facts =
        if document.facts.is_empty() { String::new() } else { lang.labelled("", &lang.clauses(&document.facts)) };
    let mut lines = Vec::new();
    if !document.headline.is_empty() {
        lines.extend([Text::from(&document.subject).bold() + facts, Text::from(&document.headline)]);
    }
    add_body(document, in_full, &mut lines);
    for (number, Chapter { title, note, source, document, .. }) in (1..).zip(&document.chapters) {
        lines.extend([Text::default(), Text::from("─".repeat(LINE_WIDTH)).dim()]);
        lines.push(Text::from(format!("{number}. {title}")).bold());
        let asides = [note, source, &lang.clauses(&document.facts)];
        lines.extend(asides.into_iter().filter(|text| !text.is_empty()).map(|text| Text::from(text).dim()));
        lines.push(Text::from(&document.headline));
        add_body(document, in_full, &mut lines);
    }
    lines
}

/// All that follows the headline.
fn add_body(document: &Document, in_full: bool, lines: &mut Vec<Text>) {
    lines.extend(document.warning.iter().map(|warning| Text::from(warning).bad()));
    for section in document.sections.iter().filter(|section| section.media.terminal) {
        let Some(figure) = figure(document.language, section, in_full) else { continue };
        lines.extend((!lines.is_empty()).then(Text::default));
        lines.extend((!section.title.is_empty()).then(|| Text::from(&section.title).bold()));
        lines.extend(figure);
        lines.extend((!section.note.is_empty()).then(|| Text::from(&section.note).dim()));
    }
}

fn figure(lang: Language, section: &Section, in_full: bool) -> Option<Vec<Text>> {
    Some(match &section.figure {
        Figure::Statements(statements) => statements.iter().flat_map(statement).collect(),
        Figure::Table(rows) => table::render(lang, rows, in_full),
        Figure::Histogram(histogram) => table::render(lang, &distribution::table(lang, histogram), in_full),
        Figure::HeatMap(map) => matrix(map),
        Figure::LineChart(_) => return None,
    })
}

fn statement(statement: &Statement) -> Vec<Text> {
    let verdict = statement.verdict.as_ref().map(|(word, tone)| toned(word, *tone).bold() + "  ").unwrap_or_default();
    let details = statement.details.iter().map(|detail| Text::from("    ") + detail);
    [verdict + &statement.text].into_iter().chain(details).collect()
}

fn matrix(map: &HeatMap) -> Vec<Text> {
    let corner =
        if map.across.0.is_empty() { map.down.0.clone() } else { format!("{} \\ {}", map.down.0, map.across.0) };
    let mut grid = Grid::new([&corner].into_iter().chain(&map.across.1)).right(1..=map.across.1.len());
    for (label, data) in map.rows() {
        grid.row([Text::from(label).dim()].into_iter().chain(data.iter().map(|datum| Text::from(&datum.text))));
    }
    grid.lines().collect()
}

fn toned(text: &str, tone: Tone) -> Text {
    let text = Text::from(text);
    match tone {
        Tone::Plain => text,
        Tone::Strong => text.bold(),
        Tone::Faint => text.dim(),
        Tone::Good => text.good(),
        Tone::Bad => text.bad(),
    }
}
