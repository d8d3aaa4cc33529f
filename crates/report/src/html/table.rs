//! Tables, drawn as rows, gauges or tiles.

use askama::Template;
use turnwright_fight::{Language, say};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Mention, Share};
use crate::{Bar, Cell, Column, Look, Row, RowKind, Table};

/// More rows than this belong in a spreadsheet.
const MOST_ROWS: usize = 500;
/// About how many letters fit across a phone.
const PHONE_WIDTH: usize = 36;

#[derive(Template)]
#[template(path = "listing.html")]
struct Listing<'a> {
    columns: &'a [Column],
    rows: &'a [Row],
    /// Says how many rows are left out, if any are.
    left_out: Option<String>,
    /// Whether it is too wide for a phone, which then sets out each row's cells below its label.
    stacks: bool,
}

#[derive(Template)]
#[template(path = "gauges.html")]
struct Gauges<'a>(Vec<Reading<'a>>);

#[derive(Template)]
#[template(path = "tiles.html")]
struct Tiles<'a>(Vec<Reading<'a>>);

/// A row whose later cells have become notes.
struct Reading<'a> {
    row: &'a Row,
    label: &'a Cell,
    figure: &'a Cell,
    /// As HTML.
    notes: Vec<String>,
}

pub(super) fn render(lang: Language, table: &Table) -> String {
    let readings = || table.rows.iter().filter_map(|row| Reading::new(row, &table.columns)).collect();
    match table.look {
        Look::Gauges => Gauges(readings()).to_string(),
        Look::Tiles => Tiles(readings()).to_string(),
        Look::Rows => {
            let (rows, rest) = table.rows.split_at(table.rows.len().min(MOST_ROWS));
            Listing {
                columns: &table.columns,
                rows,
                left_out: (!rest.is_empty())
                    .then(|| say!(lang, "document-rows-left-out", most = MOST_ROWS, others = rest.len().to_string())),
                stacks: least_width(&table.columns, rows) > PHONE_WIDTH,
            }
            .to_string()
        }
    }
}

/// About how many letters wide a table is when its heads and its words wrap.
fn least_width(columns: &[Column], rows: &[Row]) -> usize {
    // Chinese and Japanese, whose letters are wide, wrap anywhere.
    let is_break = |letter: char| letter == ' ' || letter.width() == Some(2);
    let longest_word =
        |text: &str| text.split(is_break).map(UnicodeWidthStr::width).fold(text.width().min(4), usize::max);
    let width = |(index, column): (usize, &Column)| {
        let texts = rows.iter().map(|row| row.cells[index].text.as_str());
        let cells = texts.map(|text| if column.holds_words { longest_word(text) } else { text.width() });
        cells.fold(longest_word(&column.head), usize::max) + 1
    };
    columns.iter().enumerate().map(width).sum()
}

impl<'a> Reading<'a> {
    fn new(row: &'a Row, columns: &[Column]) -> Option<Reading<'a>> {
        let [label, figure, ..] = &row.cells[..] else { return None };
        let cells = columns.iter().zip(&row.cells).skip(2).filter(|(_, cell)| !cell.text.is_empty());
        let note = |(column, cell): (&Column, &Cell)| {
            Mention { text: format!("{} {}", column.head, cell.text).trim_start(), ..cell.html() }.to_string()
        };
        Some(Reading { row, label, figure, notes: cells.map(note).collect() })
    }
}

impl Column {
    fn class(&self) -> &'static str {
        if self.holds_words { "words" } else { "" }
    }
}

impl Row {
    fn class(&self) -> &'static str {
        match self.kind {
            RowKind::Plain => "",
            RowKind::Heading => "heading",
            RowKind::Part => "part",
        }
    }
}

impl Bar {
    /// The CSS that stretches an element between two values.
    fn span(&self, [from, to]: [f64; 2]) -> String {
        let [left, right] = [from.min(to), from.max(to)].map(|value| Share::new(self.place(value)));
        format!("left:{left};width:{}", Share::new(right.0 - left.0))
    }

    fn fill(&self) -> String {
        self.span([0.0, self.value])
    }

    fn whiskers(&self) -> Option<String> {
        self.interval.map(|interval| self.span(interval))
    }

    fn zero(&self) -> Option<Share> {
        (self.range[0] < 0.0).then(|| Share::new(self.place(0.0)))
    }
}
