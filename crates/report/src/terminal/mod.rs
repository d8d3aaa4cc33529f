//! A document, as lines for a terminal. All of it passes through [`Text`], so no user's name can steer the terminal.

mod distribution;
mod grid;
mod text;

use turnwright_fight::{Language, say};

pub use self::grid::Grid;
pub use self::text::Text;
use crate::{Cell, Chapter, Document, Figure, HeatMap, RowKind, Section, Statement, Table, Tone};

/// Bars take the room that their table leaves on a line of this width, within [`BAR_WIDTHS`].
const LINE_WIDTH: usize = 80;
const BAR_WIDTHS: [usize; 2] = [10, 30];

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
        Figure::Table(rows) => table(lang, rows, in_full),
        Figure::Histogram(histogram) => table(lang, &distribution::table(lang, histogram), in_full),
        Figure::HeatMap(map) => matrix(map),
        Figure::LineChart(_) => return None,
    })
}

fn statement(statement: &Statement) -> Vec<Text> {
    let verdict = statement.verdict.as_ref().map(|(word, tone)| toned(word, *tone).bold() + "  ").unwrap_or_default();
    let details = statement.details.iter().map(|detail| Text::from("    ") + detail);
    [verdict + &statement.text].into_iter().chain(details).collect()
}

fn table(lang: Language, table: &Table, in_full: bool) -> Vec<Text> {
    let hidden = match table.excerpt {
        Some([start, end]) if !in_full && table.rows.len() > start + end + 1 => start..table.rows.len() - end,
        _ => 0..0,
    };
    let shown = || table.rows[..hidden.start].iter().chain(&table.rows[hidden.end..]);
    let figures = (0..table.columns.len()).filter(|&column| !table.columns[column].holds_words);
    let mut grid = Grid::new(table.columns.iter().map(|column| &column.head)).right(figures);
    for row in shown() {
        let mut cells: Vec<Text> = row.cells.iter().map(|cell| toned(&cell.text, cell.tone)).collect();
        if let Some(label) = cells.first_mut() {
            *label = match row.kind {
                RowKind::Plain => label.clone(),
                RowKind::Heading => label.clone().bold(),
                RowKind::Part => Text::from("  ") + label.clone(),
            };
        }
        grid.row(cells);
    }
    let mut lines: Vec<Text> = grid.lines().collect();
    let width = lines.iter().map(Text::width).max().unwrap_or(0) + 2;
    let room = LINE_WIDTH.saturating_sub(width).clamp(BAR_WIDTHS[0], BAR_WIDTHS[1]);
    for (line, row) in lines.iter_mut().skip(1).zip(shown()) {
        if let Some(bar) = row.cells.get(1).and_then(|cell| bar(cell, room)) {
            *line = line.clone() + " ".repeat(width - line.width()) + bar;
        }
    }
    if !hidden.is_empty() {
        let gap = say!(lang, "document-more-rows", rows = hidden.len());
        lines.insert(1 + hidden.start, Text::from(gap).dim());
    }
    lines
}

/// A cell's bar, which is `width` columns long when full. A bar that may point backwards isn't drawn.
fn bar(cell: &Cell, width: usize) -> Option<String> {
    let bar = cell.bar.filter(|bar| bar.range[0] == 0.0)?;
    let eighths = (bar.place(bar.value).clamp(0.0, 1.0) * (8 * width) as f64).round() as usize;
    (eighths > 0).then(|| "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8])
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
