//! Every cell of a file as it stands, for showing it to a person.

use turnwright_budget::charge;

use crate::edit::why_read_only;
use crate::formats::{Formulas, Opened};
use crate::sheet::{Content, Sheet};
use crate::{Book, ReadReport, Refusal, Request, TableError};

/// A file's sheets. A text file has one, with no name.
#[derive(Debug)]
pub struct RawFile {
    /// Its worksheets, in order.
    pub sheets: Vec<RawSheet>,
    /// The encoding of a text file, if it had to be guessed.
    pub guessed_encoding: Option<&'static str>,
    /// Why none of its cells can be edited.
    pub read_only: Option<Refusal>,
}

/// The cells of a sheet that hold something. Rows and columns count from 1.
#[derive(Debug)]
pub struct RawSheet {
    /// Its name, in a workbook.
    pub name: Option<String>,
    /// Whether the workbook hides it.
    pub is_hidden: bool,
    /// Its cells, in no particular order.
    pub cells: Vec<RawCell>,
    /// The first row and column of each merged cell, and then the last.
    pub merges: Vec<[usize; 4]>,
}

/// A cell that holds something.
#[derive(Debug)]
pub struct RawCell {
    /// Its row, or its line in a text file.
    pub row: usize,
    /// Its column.
    pub column: usize,
    /// Its text, or its formula's result.
    pub text: String,
    /// What the file says it is.
    pub kind: RawKind,
    /// Its formula, without the `=`.
    pub formula: Option<String>,
}

/// What a file says that a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawKind {
    /// Text, as is every cell of a text file.
    Text,
    /// A number.
    Number,
    /// A date or a time, whose text is not for people.
    Date,
    /// A formula that failed.
    Error,
    /// A formula that was saved without its result.
    Uncalculated,
}

impl Book<'_> {
    /// All of its cells. `request` gives a text file its encoding, and helps to find its separator.
    pub fn raw(&mut self, request: &Request) -> Result<RawFile, TableError> {
        let (read_only, mut report) = (why_read_only(&self.opened, request)?, ReadReport::default());
        let sheets = match &mut self.opened {
            Opened::Workbook(book) => {
                let sheets = book.sheets().into_iter();
                sheets.map(|(name, is_visible)| raw(&book.read(&name)?, book.formulas(&name)?, !is_visible)).collect()
            }
            text => raw(&text.sheet(request, &mut report)?, Formulas::new(), false).map(|sheet| vec![sheet]),
        };
        Ok(RawFile { sheets: sheets?, guessed_encoding: report.guessed_encoding, read_only })
    }
}

fn raw(sheet: &Sheet, mut formulas: Formulas, is_hidden: bool) -> Result<RawSheet, TableError> {
    let from_one = |index: u32| index as usize + 1;
    let cell = |(row, column), text: &str, kind, formula| {
        charge(size_of::<RawCell>() + text.len())?;
        Ok::<_, TableError>(RawCell { row: from_one(row), column: from_one(column), text: text.into(), kind, formula })
    };
    let mut cells = Vec::new();
    for (row, entry) in sheet.rows.iter().flat_map(|row| sheet.entries(row).iter().map(move |entry| (row, entry))) {
        let (kind, text) = match entry.content {
            Content::Typed => (RawKind::Text, sheet.text(entry)),
            Content::Number => (RawKind::Number, sheet.text(entry)),
            Content::Date => (RawKind::Date, sheet.text(entry)),
            Content::Error => (RawKind::Error, sheet.text(entry)),
            Content::Uncalculated | Content::DoubtfulZero => (RawKind::Uncalculated, ""),
        };
        let at = (row.number, entry.column);
        cells.push(cell(at, text, kind, formulas.remove(&at))?);
    }
    // These give empty text.
    for (at, formula) in formulas {
        cells.push(cell(at, "", RawKind::Text, Some(formula))?);
    }
    let merges = sheet.merges().map(|[first, last]| [first.0, first.1, last.0, last.1].map(from_one)).collect();
    Ok(RawSheet { name: sheet.name.clone(), is_hidden, cells, merges })
}
