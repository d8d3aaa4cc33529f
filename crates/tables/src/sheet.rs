//! The cells of one sheet, whatever its format. Only cells that hold something are kept, within fixed limits.

use std::collections::BTreeMap;
use std::ops::Range;

use turnwright_budget::Lease;

use crate::{Place, TableError};

const MAX_CELLS: usize = 4_000_000;
/// The most text that a file may unpack to.
pub const MAX_BYTES: usize = 128 << 20;

/// A row, with its entries in the lists that finding the layout makes.
const ROW_BYTES: usize = size_of::<Row>() + 2 * size_of::<&Row>();

/// Memory is counted this far ahead, so that most cells need not look at the budgets.
const LEASED_AHEAD: usize = 1 << 12;

/// Rows and columns count from 0.
#[derive(Default)]
pub struct Sheet {
    /// Its name, in a workbook.
    pub name: Option<String>,
    /// What separates its cells, in a text file.
    pub separator: Option<char>,
    /// The last row and column of each merged cell, by its first column and then its first row.
    merged: BTreeMap<(u32, u32), (u32, u32)>,
    pub rows: Vec<Row>,
    entries: Vec<Entry>,
    text: String,
    lease: Lease,
}

/// A row that holds something.
pub struct Row {
    pub number: u32,
    /// How many cells it has, empty ones at the end of a line of text included.
    pub width: u32,
    entries: Range<u32>,
}

/// A cell that holds something.
#[derive(Clone, Copy)]
pub struct Entry {
    pub column: u32,
    pub content: Content,
    start: u32,
    end: u32,
}

impl Entry {
    /// The same content, in another column that it is merged over.
    pub fn in_column(self, column: u32) -> Entry {
        Entry { column, ..self }
    }
}

/// What the file says a cell is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// Text as somebody typed it.
    Typed,
    /// A workbook's number, as digits with a decimal point.
    Number,
    Date,
    /// A formula that failed.
    Error,
    /// A formula that was saved without its result.
    Uncalculated,
    /// A formula whose result of 0 may be only a placeholder. No finished sheet has one.
    DoubtfulZero,
}

impl Sheet {
    pub fn named(name: &str) -> Sheet {
        Sheet { name: Some(name.into()), ..Sheet::default() }
    }

    pub fn separated_by(separator: char, bytes: usize) -> Sheet {
        Sheet { separator: Some(separator), text: String::with_capacity(bytes.min(MAX_BYTES)), ..Sheet::default() }
    }

    /// Adds a cell, unless it is blank. Cells must come in reading order.
    #[inline]
    pub fn push(&mut self, row: u32, column: u32, content: Content, text: &str) -> Result<(), TableError> {
        let text = trim(text);
        if text.is_empty() {
            return Ok(turnwright_budget::poll()?);
        }
        if self.entries.len() >= MAX_CELLS || self.text.len() + text.len() > MAX_BYTES {
            return Err(too_large());
        }
        let bytes = size_of_val(&self.entries[..]) + self.rows.len() * ROW_BYTES + self.text.len() + text.len();
        if bytes > self.lease.bytes() {
            self.lease.grow(bytes - self.lease.bytes() + LEASED_AHEAD)?;
        }
        let (index, start) = (self.entries.len() as u32, self.text.len() as u32);
        let width = column.saturating_add(1);
        match self.rows.last_mut() {
            Some(last) if last.number == row && last.width <= column => {
                last.entries.end += 1;
                last.width = width;
            }
            Some(last) if last.number >= row => {
                return Err(TableError::new("the sheet's cells are out of order").at(self.place(row, column)));
            }
            _ => self.rows.push(Row { number: row, width, entries: index..index + 1 }),
        }
        self.text.push_str(text);
        self.entries.push(Entry { column, content, start, end: self.text.len() as u32 });
        Ok(())
    }

    /// Adds a workbook's number as a spreadsheet shows it: to 15 digits, so that 0.1 + 0.2 is 0.3.
    pub fn push_float(&mut self, row: u32, column: u32, value: f64) -> Result<(), TableError> {
        if !value.is_finite() {
            return self.push(row, column, Content::Error, "#NUM!");
        }
        let exact = value.fract() == 0.0 && value.abs() <= (1u64 << 53) as f64;
        let shown = if exact { value } else { format!("{value:.14e}").parse().unwrap_or(value) };
        self.push(row, column, Content::Number, &shown.to_string())
    }

    /// Records that the cells from `first` to `last`, each a row and a column, are merged.
    pub fn merge(&mut self, first: (u32, u32), last: (u32, u32)) -> Result<(), TableError> {
        turnwright_budget::charge(3 * size_of_val(&(first, last)))?;
        self.merged.insert((first.1, first.0), last);
        Ok(())
    }

    /// Says what each [`Content::DoubtfulZero`] turned out to be.
    pub fn settle_zeros(&mut self, content: Content) {
        let zeros = self.entries.iter_mut().filter(|entry| entry.content == Content::DoubtfulZero);
        zeros.for_each(|entry| entry.content = content);
    }

    /// Records how many cells a line of text had.
    pub fn end_row(&mut self, row: u32, width: u32) {
        if let Some(last) = self.rows.last_mut().filter(|last| last.number == row) {
            last.width = width;
        }
    }

    /// The cells of a row, of which there is at least one.
    #[inline]
    pub fn entries(&self, row: &Row) -> &[Entry] {
        &self.entries[row.entries.start as usize..row.entries.end as usize]
    }

    #[inline]
    pub fn text(&self, entry: &Entry) -> &str {
        &self.text[entry.start as usize..entry.end as usize]
    }

    #[inline]
    pub fn entry(&self, row: &Row, column: u32) -> Option<Entry> {
        let entries = self.entries(row);
        match entries.get(column as usize) {
            Some(entry) if entry.column == column => Some(*entry),
            _ => entries.binary_search_by_key(&column, |entry| entry.column).ok().map(|index| entries[index]),
        }
    }

    /// The first and the last cell of each merged one, each as a row and a column.
    pub fn merges(&self) -> impl Iterator<Item = [(u32, u32); 2]> {
        self.merged.iter().map(|(&(column, row), &last)| [(row, column), last])
    }

    pub fn has_merges(&self) -> bool {
        !self.merged.is_empty()
    }

    /// The first row and the last column of the merged cell that starts in this column and covers this row.
    fn merge_at(&self, row: &Row, column: u32) -> Option<(u32, u32)> {
        let (&(_, top), &(bottom, right)) = self.merged.range((column, 0)..=(column, row.number)).next_back()?;
        (row.number <= bottom).then_some((top, right))
    }

    /// The cell that is merged down into this row.
    pub fn merged_into(&self, row: &Row, column: u32) -> Option<Entry> {
        let (top, _) = self.merge_at(row, column)?;
        self.entry(&self.rows[self.rows.binary_search_by_key(&top, |row| row.number).ok()?], column)
    }

    /// The last column that a cell covers.
    pub fn last_column(&self, row: &Row, column: u32) -> u32 {
        self.merge_at(row, column).map_or(column, |(_, right)| right.max(column))
    }

    #[inline]
    pub fn first_text(&self, row: &Row) -> &str {
        self.text(&self.entries(row)[0])
    }

    pub fn place(&self, row: u32, column: u32) -> Place {
        Place::new(&self.name, row, column)
    }
}

pub fn too_large() -> TableError {
    let megabytes = MAX_BYTES >> 20;
    TableError::new(format!("the table is too large: the limits are {MAX_CELLS} cells and {megabytes} MiB unpacked"))
}

/// Drops space, and the invisible characters that pasting and fixed-width exports leave.
#[inline]
pub fn trim(text: &str) -> &str {
    let bytes = text.as_bytes();
    if bytes.first().is_some_and(u8::is_ascii_graphic) && bytes.last().is_some_and(u8::is_ascii_graphic) {
        return text;
    }
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}'))
}
