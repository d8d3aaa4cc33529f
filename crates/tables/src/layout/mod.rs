//! Finds the table in a sheet: which cells hold which column, and which rows are data.

mod body;
mod grid;
mod header;

pub use header::key;

use crate::sheet::{Entry, Sheet};
use crate::{ColumnRequest, Places, Request, TableError};

/// The header is among this many rows that hold something.
pub const HEADER_DEPTH: usize = 50;

/// The cells of each requested column that the sheet has.
pub struct Layout {
    pub columns: Vec<Option<Vec<Option<Entry>>>>,
    pub places: Places,
}

pub fn find(sheet: &Sheet, request: &Request) -> Result<Layout, TableError> {
    let columns = &request.columns;
    match grid::find(sheet, columns) {
        Some(grid) => grid.read(),
        None => body::read(sheet, &header::find(sheet, columns, request.has_fixed_names)?, columns),
    }
}

/// The most requested columns that any one row names.
pub fn known_headers(sheet: &Sheet, columns: &[ColumnRequest]) -> usize {
    header::likeliest(sheet, &header::Names::new(columns)).map_or(0, |(_, known)| known)
}

/// Whether the sheet is meant as this table, though it may have mistakes.
pub fn fits(sheet: &Sheet, columns: &[ColumnRequest]) -> bool {
    header::has_required(sheet, columns) || grid::find(sheet, columns).is_some()
}
