//! Finds the table in a sheet: which cells hold which column, and which rows are data.

mod area;
mod body;
mod columns;
mod grid;
mod header;
mod orientation;
mod rows;

use std::collections::BTreeMap;

pub use area::Area;
pub use header::key;

use crate::sheet::{Entry, Sheet};
use crate::{ColumnRequest, Places, ReadReport, Request, TableError};

/// The header is among this many rows that hold something.
pub const HEADER_DEPTH: usize = 50;

/// The cells of each requested column that the sheet has.
pub struct Layout {
    pub columns: Vec<Option<Vec<Option<Entry>>>>,
    /// The further cells of a list that runs over several columns, by its requested column and then its row.
    pub more_items: BTreeMap<(usize, usize), Vec<Entry>>,
    /// The sheet's rows that hold the headings.
    pub header_rows: Vec<u32>,
    pub places: Places,
}

pub fn find(sheet: &Sheet, request: &Request, report: &mut ReadReport) -> Result<Layout, TableError> {
    let columns = &request.columns;
    match grid::find(sheet, columns) {
        Some(grid) => grid.read(columns, report),
        None => body::read(sheet, &header::find(sheet, columns, request.has_fixed_names)?, request, report),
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
