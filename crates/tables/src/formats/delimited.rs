//! CSV and its kin. Unlike a general CSV reader, this allows a space before a quote, refuses a quote that is never
//! closed, and counts lines whatever ends them.

use std::borrow::Cow;
use std::ops::Range;

use turnwright_budget::charge;

use crate::sheet::{Content, Sheet};
use crate::{ColumnRequest, Place, TableError, layout};

const SEPARATORS: [char; 5] = [',', ';', '\t', '|', '，'];

pub fn read(text: &str, usual: char, columns: &[ColumnRequest]) -> Result<Sheet, TableError> {
    let mut sheet = Sheet::separated_by(find_separator(text, usual, columns), text.len());
    split(text, &mut sheet, usize::MAX)?;
    Ok(sheet)
}

/// The separator that shows the most known headers, or else cuts the most lines into equally many cells.
fn find_separator(text: &str, usual: char, columns: &[ColumnRequest]) -> char {
    let score = |&separator: &char| {
        let mut start = Sheet::separated_by(separator, 0);
        // What was read before a mistake is evidence enough, and the full pass reports the mistake.
        split(text, &mut start, layout::HEADER_DEPTH).ok();
        let as_wide = |width| start.rows.iter().filter(|row| row.width == width).count();
        let even = start.rows.iter().filter(|row| row.width > 1).map(|row| as_wide(row.width)).max();
        (layout::known_headers(&start, columns), even, separator == usual)
    };
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let present: Vec<char> = SEPARATORS.into_iter().filter(|&separator| start.contains(separator)).collect();
    match present[..] {
        [only] if only == usual => usual,
        _ => present.into_iter().chain([usual]).max_by_key(score).unwrap_or(usual),
    }
}

fn split(text: &str, sheet: &mut Sheet, most_rows: usize) -> Result<(), TableError> {
    let separator = sheet.separator.unwrap_or(',').to_string();
    let mut cursor = Cursor { rest: text, separator: &separator, line: 0 };
    while !cursor.rest.is_empty() && sheet.rows.len() < most_rows {
        let row = cursor.line;
        let width = cursor.record(|column, cell, _| sheet.push(row, column, Content::Typed, cell))?;
        sheet.end_row(row, width);
    }
    Ok(())
}

/// Where the cells of a row stand in the text.
pub struct Record {
    /// The lines that it takes, from 0.
    pub lines: Range<u32>,
    /// The bytes of each cell, with its quotes. There is at least one.
    pub cells: Vec<Range<usize>>,
}

/// Every row of a text, blank ones included.
pub fn records(text: &str, separator: char) -> Result<Vec<Record>, TableError> {
    let separator = separator.to_string();
    let (mut cursor, mut records) = (Cursor { rest: text, separator: &separator, line: 0 }, Vec::new());
    while !cursor.rest.is_empty() {
        let (first_line, mut cells) = (cursor.line, Vec::new());
        cursor.record(|_, _, [before, after]| {
            cells.push(text.len() - before..text.len() - after);
            Ok(charge(size_of::<Record>())?)
        })?;
        records.push(Record { lines: first_line..cursor.line, cells });
    }
    Ok(records)
}

struct Cursor<'a> {
    rest: &'a str,
    separator: &'a str,
    line: u32,
}

impl<'a> Cursor<'a> {
    /// Takes a row, and gives how many cells it has. `visit` gets each cell's column, its text, and how many bytes were
    /// left before and after it.
    #[inline]
    fn record(
        &mut self,
        mut visit: impl FnMut(u32, &str, [usize; 2]) -> Result<(), TableError>,
    ) -> Result<u32, TableError> {
        let (row, mut column) = (self.line, 0);
        let is_comment = self.rest.starts_with('#') || self.rest.starts_with("//");
        loop {
            let before = self.rest.len();
            let may_be_quoted = matches!(self.rest.as_bytes().first(), Some(b' ' | b'"'));
            let cell = match if may_be_quoted { self.quoted_cell(is_comment) } else { Ok(None) } {
                Ok(Some(cell)) => cell,
                Ok(None) => self.plain_cell().into(),
                Err(error) => return Err(error.at(Place::new(&None, row, column))),
            };
            visit(column, &cell, [before, self.rest.len()])?;
            column += 1;
            if !self.take_separator() {
                self.take_line_end();
                return Ok(column);
            }
        }
    }

    #[inline(always)]
    fn plain_cell(&mut self) -> &'a str {
        let (bytes, separator) = (self.rest.as_bytes(), self.separator.as_bytes());
        let ends = |at: usize| match bytes[at] {
            b'\n' | b'\r' => true,
            byte => byte == separator[0] && (separator.len() == 1 || bytes[at..].starts_with(separator)),
        };
        let cell;
        (cell, self.rest) = self.rest.split_at((0..bytes.len()).find(|&at| ends(at)).unwrap_or(bytes.len()));
        cell
    }

    /// Takes the next cell if it is in quotes. `"Red" Jack` is not: it only starts with a quoted word. In a comment,
    /// a stray quote must not swallow the lines below.
    fn quoted_cell(&mut self, one_line: bool) -> Result<Option<Cow<'a, str>>, TableError> {
        let Some(inside) = self.rest.trim_start_matches(' ').strip_prefix('"') else { return Ok(None) };
        let (cell, after) = inside.split_at(closing_quote(inside).unwrap_or(inside.len()));
        let after = after.strip_prefix('"').map(|after| after.trim_start_matches(' '));
        let ends_cell =
            |after: &&str| after.is_empty() || after.starts_with(['\n', '\r']) || after.starts_with(self.separator);
        let has_lines = cell.contains(['\n', '\r']);
        match after.filter(ends_cell) {
            _ if one_line && has_lines => Ok(None),
            Some(after) if has_lines || cell.contains('"') => {
                let cell = cell.replace("\"\"", "\"").replace("\r\n", "\n").replace('\r', "\n");
                self.line += cell.matches('\n').count() as u32;
                self.rest = after;
                Ok(Some(cell.into()))
            }
            Some(after) => {
                self.rest = after;
                Ok(Some(cell.into()))
            }
            None if one_line || (after.is_some() && !has_lines) => Ok(None),
            None => Err(TableError::new("this cell opens a quote that is never closed")
                .help("close it, and write a quote inside a cell as two: \"\"")),
        }
    }

    #[inline]
    fn take_separator(&mut self) -> bool {
        let found = !matches!(self.rest.as_bytes().first(), None | Some(b'\n' | b'\r'));
        if found {
            self.rest = &self.rest[self.separator.len()..];
        }
        found
    }

    fn take_line_end(&mut self) {
        self.rest = self.rest.strip_prefix('\r').unwrap_or(self.rest);
        self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        self.line += 1;
    }
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}
