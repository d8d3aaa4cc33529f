//! Tables, whose cells may have bars.

use serde::{Deserialize, Serialize};
use turnwright_fight::Language;

use super::Tone;
use crate::Colour;

/// Rows of cells. The first cell of a row is its label, and every row has a cell for each column.
#[derive(Clone, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub look: Look,
    /// How many rows a terminal shows from the start and from the end, unless it is asked for all.
    pub excerpt: Option<[usize; 2]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Column {
    pub head: String,
    /// Words are aligned to the left, and figures to the right.
    pub holds_words: bool,
}

/// How a page draws a table.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Look {
    Rows,
    /// Each row as a long bar. Its second cell has the bar, and the later cells are notes.
    Gauges,
    /// Each row as a large figure. Its second cell is the figure, and the later cells are notes.
    Tiles,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    pub kind: RowKind,
    pub colour: Colour,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum RowKind {
    Plain,
    /// A row with a swatch of its colour, which its parts follow.
    Heading,
    Part,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cell {
    /// What people read.
    pub text: String,
    /// What a spreadsheet gets, if that differs: a figure that is neither rounded nor decorated.
    pub raw: Option<String>,
    /// If the text is a list, its items. A terminal may put each on a line of its own.
    pub items: Vec<String>,
    pub bar: Option<Bar>,
    pub tone: Tone,
    /// The command that runs the fight that it mentions, such as `run --seed 7 --fight 12`.
    pub run: Option<String>,
}

/// A bar from 0 to a value.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Bar {
    pub value: f64,
    /// The values at the two ends of its track.
    pub range: [f64; 2],
    pub interval: Option<[f64; 2]>,
}

impl Table {
    /// A table whose first column holds words, and whose others hold figures. Short rows are filled with empty cells.
    pub fn new(heads: impl IntoIterator<Item = impl Into<String>>, rows: impl IntoIterator<Item = Row>) -> Table {
        let column = |(index, head): (usize, String)| Column { head, holds_words: index == 0 };
        let columns: Vec<Column> = heads.into_iter().map(Into::into).enumerate().map(column).collect();
        let mut rows: Vec<Row> = rows.into_iter().collect();
        rows.iter_mut().for_each(|row| row.cells.resize_with(columns.len(), Cell::default));
        Table { columns, rows, look: Look::Rows, excerpt: None }
    }

    /// Makes these the only columns that hold words.
    pub fn words_in(mut self, columns: &[usize]) -> Table {
        self.columns.iter_mut().enumerate().for_each(|(index, column)| column.holds_words = columns.contains(&index));
        self
    }

    pub fn look(self, look: Look) -> Table {
        Table { look, ..self }
    }

    pub fn excerpt(self, start: usize, end: usize) -> Table {
        Table { excerpt: Some([start, end]), ..self }
    }

    /// Drops the columns in which no cell has text, other than the first two.
    pub fn without_empty_columns(mut self) -> Table {
        for column in (2..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row.cells[column].text.is_empty()) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.cells.remove(column)));
            }
        }
        self
    }
}

impl Row {
    pub fn new(label: impl Into<Cell>, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Row {
        let cells = [label.into()].into_iter().chain(cells.into_iter().map(Into::into)).collect();
        Row { kind: RowKind::Plain, colour: Colour::Series(0), cells }
    }

    pub fn coloured(self, colour: Colour) -> Row {
        Row { colour, ..self }
    }

    pub fn kind(self, kind: RowKind) -> Row {
        Row { kind, ..self }
    }
}

impl Cell {
    /// A number, which people read as `text`.
    pub fn number(value: impl ToString, text: impl Into<String>) -> Cell {
        Cell { raw: Some(value.to_string()), ..Cell::from(text.into()) }
    }

    pub fn list(lang: Language, items: Vec<String>) -> Cell {
        Cell { text: lang.list(&items), items, ..Cell::default() }
    }

    /// A chance from 0 to 1, with its bar.
    pub fn chance(value: f64, interval: Option<[f64; 2]>, text: impl Into<String>) -> Cell {
        Cell::number(value, text).with_bar(Bar { value, range: [0.0, 1.0], interval })
    }

    pub fn with_bar(self, bar: Bar) -> Cell {
        Cell { bar: Some(bar), ..self }
    }

    pub fn tone(self, tone: Tone) -> Cell {
        Cell { tone, ..self }
    }

    pub fn running(self, run: Option<String>) -> Cell {
        Cell { run, ..self }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Cell {
        Cell { text, ..Cell::default() }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Cell {
        text.to_owned().into()
    }
}

impl Bar {
    /// How far along the track a value lies, from 0 to 1.
    pub(crate) fn place(&self, value: f64) -> f64 {
        (value - self.range[0]) / (self.range[1] - self.range[0])
    }
}
