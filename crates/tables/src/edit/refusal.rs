//! Why an edit is not made.

use std::fmt;

use turnwright_budget::Exhausted;

use crate::{Place, TableError};

/// Why an edit failed.
#[derive(Clone, Debug)]
pub enum EditError {
    /// The file can't be read.
    Unreadable(TableError),
    /// It can be read, but not changed in this way. The place is that of the cell at fault.
    Refused(Refusal, Option<Place>),
}

/// What an edit would have lost or broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// Workbooks of this format are not written.
    Format(&'static str),
    /// The file's text can't be written back in this encoding, or would then be read in another.
    Encoding(&'static str),
    /// The file would then be read with another separator.
    Separator,
    /// The cell holds a formula.
    Formula,
    /// The cell holds a formula whose result would be stale, and is needed.
    StaleResult,
    /// A merged cell, or one of several lines, covers the cell.
    Covered,
    /// The cell heads a column of an Excel table, whose name is kept elsewhere too.
    TableHeading,
    /// No sheet has such a row or column.
    Outside,
    /// The text is longer than a cell can be.
    TooLong,
    /// The text has a character that no cell can hold.
    ControlCharacter,
}

impl Refusal {
    /// A word for it that a program can rely on.
    pub fn name(self) -> &'static str {
        match self {
            Refusal::Format(_) => "format",
            Refusal::Encoding(_) => "encoding",
            Refusal::Separator => "separator",
            Refusal::Formula => "formula",
            Refusal::StaleResult => "stale_result",
            Refusal::Covered => "covered",
            Refusal::TableHeading => "table_heading",
            Refusal::Outside => "outside",
            Refusal::TooLong => "too_long",
            Refusal::ControlCharacter => "control_character",
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Refusal::Format(format) => return write!(out, "an {format} file can't be edited here; save it as xlsx"),
            Refusal::Encoding(name) => return write!(out, "this can't be kept in {name}; save the file as UTF-8"),
            Refusal::Separator => "this would change which separator the file is read with",
            Refusal::Formula => "this cell holds a formula, which would be lost; change it in a spreadsheet",
            Refusal::StaleResult => {
                "the game reads this formula, which may depend on the edited cell; make the change in a spreadsheet, \
                 which can recalculate it"
            }
            Refusal::Covered => "another cell covers this one; edit that cell",
            Refusal::TableHeading => "this cell heads a column of an Excel table; rename it in a spreadsheet",
            Refusal::Outside => "rows go from 1 to 1048576, and columns from 1 to 16384",
            Refusal::TooLong => "a cell holds at most 32767 characters",
            Refusal::ControlCharacter => "a cell can't hold a control character",
        })
    }
}

impl From<TableError> for EditError {
    fn from(error: TableError) -> EditError {
        EditError::Unreadable(error)
    }
}

impl From<Exhausted> for EditError {
    fn from(exhausted: Exhausted) -> EditError {
        EditError::Unreadable(exhausted.into())
    }
}
