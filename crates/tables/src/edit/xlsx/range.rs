//! Rectangles of cells, written as `B2:C5`.

use crate::edit::{MAX_COLUMN, MAX_ROW};
use crate::place::column_letters;

/// A row and a column, both from 0.
pub type At = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRange {
    pub first: At,
    pub last: At,
}

impl CellRange {
    pub fn of(at: At) -> CellRange {
        CellRange { first: at, last: at }
    }

    /// Reads `B2`, `$B$2:C5`, `B:C` or `2:5`.
    pub fn parse(text: &str) -> Option<CellRange> {
        let (one, other) = text.split_once(':').unwrap_or((text, text));
        let corners = match (corner(one)?, corner(other)?) {
            ((Some(top), Some(left)), (Some(bottom), Some(right))) => [(top, left), (bottom, right)],
            _ if !text.contains(':') => return None,
            ((None, Some(left)), (None, Some(right))) => [(0, left), (MAX_ROW as u32 - 1, right)],
            ((Some(top), None), (Some(bottom), None)) => [(top, 0), (bottom, MAX_COLUMN as u32 - 1)],
            _ => return None,
        };
        Some(CellRange::of(corners[0]).with(corners[1]))
    }

    /// The smallest range that holds this one and a cell.
    pub fn with(self, (row, column): At) -> CellRange {
        let CellRange { first, last } = self;
        CellRange { first: (first.0.min(row), first.1.min(column)), last: (last.0.max(row), last.1.max(column)) }
    }

    pub fn contains(self, at: At) -> bool {
        self.with(at) == self
    }
}

pub fn address((row, column): At) -> String {
    format!("{}{}", column_letters(column as usize + 1), u64::from(row) + 1)
}

/// The row and the column of `$B$2`, either of which may be missing.
fn corner(text: &str) -> Option<(Option<u32>, Option<u32>)> {
    let text = text.replace('$', "");
    let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
    if letters.len() > 3 || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let column = letters.bytes().fold(0, |sum, letter| sum * 26 + u32::from(letter.to_ascii_uppercase() - b'A') + 1);
    let row = if digits.is_empty() { 0 } else { digits.parse().ok().filter(|&row| row > 0)? };
    (column as usize <= MAX_COLUMN && row as usize <= MAX_ROW)
        .then(|| (u32::checked_sub(row, 1), column.checked_sub(1)))
}
