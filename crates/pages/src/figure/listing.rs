//! Tables, whose cells may have bars.

use askama::Template;

use super::{Colour, Share};

/// More rows than this belong in a spreadsheet.
const MOST_ROWS: usize = 500;

#[derive(Template)]
#[template(path = "figure/listing.html")]
pub(crate) struct Listing {
    heads: Vec<String>,
    rows: Vec<Row>,
    left_out: usize,
}

pub(crate) struct Row {
    pub kind: RowKind,
    pub label: String,
    pub colour: Colour,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RowKind {
    Plain,
    /// A row with a swatch, which its parts follow.
    Heading,
    Part,
}

#[derive(Default)]
pub(crate) struct Cell {
    pub text: String,
    pub bar: Option<Share>,
}

impl Listing {
    /// The first head is that of the labels.
    pub fn new(heads: impl IntoIterator<Item = impl Into<String>>, rows: impl IntoIterator<Item = Row>) -> Listing {
        let mut rows = rows.into_iter();
        let shown = rows.by_ref().take(MOST_ROWS).collect();
        Listing { heads: heads.into_iter().map(Into::into).collect(), rows: shown, left_out: rows.count() }
    }
}

impl Row {
    pub fn plain(label: String, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Row {
        Row {
            kind: RowKind::Plain,
            label,
            colour: Colour::Series(0),
            cells: cells.into_iter().map(Into::into).collect(),
        }
    }

    fn class(&self) -> &'static str {
        match self.kind {
            RowKind::Plain => "",
            RowKind::Heading => "heading",
            RowKind::Part => "part",
        }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Cell {
        Cell { text, bar: None }
    }
}
