//! Tables that are the sheets of one workbook, whose path is a param.

use turnwright_budget::{Lease, measure};
use turnwright_syntax::{Datum, Mistake, Mistakes};
use turnwright_tables::{Book, Request};

use super::table::{Open, split_path, table_mistakes};
use super::{Names, ParamKind, ParamSpec, Table};
use crate::file::{Recovery, gather};

/// A table that has been read from a workbook.
pub(super) struct SheetRead {
    /// The index of its param.
    pub param: usize,
    pub table: Table,
    /// About how many bytes it takes.
    pub bytes: usize,
}

/// The indices of the params that are sheets of the workbook whose path is in the param `book`.
pub(super) fn sheets_of(params: &[ParamSpec], book: usize) -> impl Iterator<Item = usize> {
    (0..params.len()).filter(move |&at| matches!(params[at].kind, ParamKind::Sheet { book: own, .. } if own == book))
}

/// Reads the params with the indices `wanted` from the workbook at `path`, which is unpacked once for all of them.
pub(super) fn read_sheets(
    params: &[ParamSpec],
    wanted: &[usize],
    path: &Datum,
    names: &mut Names,
    open: Open<'_>,
    recovery: &mut Recovery,
) -> Result<Vec<SheetRead>, Mistakes> {
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let (file, request) = split_path(path.text().ok_or_else(|| path.expected("a workbook's path"))?, &path.span)?;
    if request.sheet.is_some() {
        return Err(
            Mistake::at(&path.span, "this must name a whole workbook, since each table names its own sheet").into()
        );
    }
    let bytes = open(file, &path.span)?;
    let mut held = Lease::new(bytes.len())?;
    let mut book = Book::open(file, &bytes).map_err(|error| table_mistakes(file, error))?;
    gather(wanted.iter().map(|&param| {
        let sheet = if let ParamKind::Sheet { sheet, .. } = &params[param].kind { sheet.clone() } else { None };
        let request = Request { sheet, ..request.clone() };
        let (table, bytes) = measure(|| Table::of_sheet(&params[param], file, &mut book, request, names, recovery))?;
        held.grow(bytes)?;
        Ok::<_, Mistakes>(SheetRead { param, table, bytes })
    }))
}
