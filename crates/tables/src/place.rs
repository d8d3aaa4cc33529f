//! Where a cell is in its file, and errors that say so.

use std::fmt;
use std::sync::Arc;

/// A cell's place in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The sheet, in a workbook.
    pub sheet: Option<String>,
    /// The row, or the line of a text file, from 1.
    pub row: usize,
    /// The column, from 1.
    pub column: usize,
}

impl Place {
    /// Takes the row and the column from 0.
    pub(crate) fn new(sheet: &Option<String>, row: u32, column: u32) -> Place {
        Place { sheet: sheet.clone(), row: row as usize + 1, column: column as usize + 1 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sheet) = &self.sheet {
            write!(out, "sheet {sheet}, ")?;
        }
        write!(out, "row {}, column {}", self.row, column_letters(self.column))
    }
}

pub(crate) fn column_letters(column: usize) -> String {
    match column.checked_sub(1) {
        Some(index) => format!("{}{}", column_letters(index / 26), char::from(b'A' + (index % 26) as u8)),
        None => String::new(),
    }
}

/// Where each cell of a [`Table`](crate::Table) came from. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Places {
    pub(crate) sheet: Option<String>,
    pub(crate) shape: Arc<Shape>,
}

/// Rows and columns count from 0 here.
#[derive(Debug)]
pub(crate) enum Shape {
    /// A row of the file for each row of the table.
    Rows { header: u32, rows: Vec<u32>, columns: Vec<Option<u32>> },
    /// A cell of the file for each row of the table. `across` is the column of the table that the header gives.
    Grid { header: u32, labels: u32, across: usize, cells: Vec<(u32, u32)> },
}

impl Places {
    /// The place of a cell, by its row in the table and its column in the request, both from 0. A column that the
    /// file lacks is placed at the start of the row.
    pub fn of(&self, row: usize, column: usize) -> Place {
        let (row, column) = match &*self.shape {
            Shape::Rows { header, rows, columns } => {
                (*rows.get(row).unwrap_or(header), columns.get(column).copied().flatten().unwrap_or(0))
            }
            Shape::Grid { header, labels, across, cells } => match cells.get(row) {
                Some(&(_, at)) if column == *across => (*header, at),
                Some(&(at, _)) if column < 2 => (at, *labels),
                Some(&cell) => cell,
                None => (*header, *labels),
            },
        };
        Place::new(&self.sheet, row, column)
    }

    pub(crate) fn rows(&self) -> usize {
        match &*self.shape {
            Shape::Rows { rows, .. } => rows.len(),
            Shape::Grid { cells, .. } => cells.len(),
        }
    }
}

/// Why a file can't be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableError {
    /// The cause.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// The cell at fault.
    pub place: Option<Place>,
    /// The errors of other cells, which were found with it.
    pub others: Box<[TableError]>,
}

impl TableError {
    pub(crate) fn new(message: impl Into<String>) -> TableError {
        TableError { message: message.into(), help: None, place: None, others: Box::default() }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> TableError {
        TableError { help: Some(help.into()), ..self }
    }

    pub(crate) fn at(self, place: Place) -> TableError {
        TableError { place: Some(place), ..self }
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(out, "{place}: ")?;
        }
        out.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(out, "; {help}"))
    }
}

impl std::error::Error for TableError {}

/// A cell's text for a message: in backticks, short, and with no control characters.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("`{start}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}

/// The first of some names, each [`quoted`].
pub(crate) fn list(names: impl Iterator<Item = impl AsRef<str>>) -> String {
    names.take(64).map(|name| quoted(name.as_ref())).collect::<Vec<_>>().join(", ")
}
