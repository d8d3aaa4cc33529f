//! Gathers the cells of each requested column from the rows below the header.

use std::collections::BTreeMap;
use std::sync::Arc;

use turnwright_budget::charge;

use super::header::Header;
use super::{Layout, columns, rows};
use crate::place::Shape;
use crate::sheet::{Entry, Row, Sheet};
use crate::{Places, ReadReport, Request, TableError};

/// The most cells that a table may have, empty ones included.
const MAX_AREA: usize = 16_000_000;

pub fn read(
    sheet: &Sheet,
    header: &Header<'_>,
    request: &Request,
    report: &mut ReadReport,
) -> Result<Layout, TableError> {
    let rows = rows::data_rows(sheet, header, &request.columns, report)?;
    check_area(rows.len(), header.columns.iter().flatten().count())?;
    let header_row = &sheet.rows[header.rows[0]];
    check_widths(sheet, header_row, &rows)?;
    columns::report_unread(sheet, header, &rows, request, report);

    let cells = |at: u32| {
        charge(rows.len() * size_of::<Option<Entry>>())?;
        Ok(rows.iter().map(|row| sheet.entry(row, at).or_else(|| sheet.merged_into(row, at))).collect())
    };
    let columns = header.columns.iter().map(|at| at.map(cells).transpose()).collect::<Result<_, TableError>>()?;
    let mut more_items = BTreeMap::new();
    for (index, span) in &header.list_spans {
        for (nth, row) in rows.iter().enumerate() {
            let items: Vec<Entry> = sheet.entries(row).iter().filter(|it| span.contains(&it.column)).copied().collect();
            charge(size_of_val(&items[..]) + 2 * size_of_val(&items))?;
            more_items.insert((*index, nth), items);
        }
    }
    let shape = Shape::Rows {
        header: header_row.number,
        rows: rows.iter().map(|row| row.number).collect(),
        columns: header.columns.clone(),
    };
    let header_rows = header.rows.iter().map(|&index| sheet.rows[index].number).collect();
    Ok(Layout {
        columns,
        more_items,
        header_rows,
        places: Places { sheet: sheet.name.clone(), shape: Arc::new(shape) },
    })
}

pub fn check_area(rows: usize, columns: usize) -> Result<(), TableError> {
    if rows.saturating_mul(columns) > MAX_AREA {
        let cause = format!("the table is too large: its rows times its columns are over the limit of {MAX_AREA}");
        return Err(TableError::new(cause));
    }
    Ok(())
}

/// In a text file, a separator inside a cell that has no quotes moves every later cell along.
pub fn check_widths(sheet: &Sheet, header: &Row, rows: &[&Row]) -> Result<(), TableError> {
    let Some(separator) = sheet.separator else { return Ok(()) };
    let usual = rows.iter().map(|row| row.width).min().unwrap_or(0).max(header.width);
    let overflows = |row: &Row| sheet.entries(row).last().is_some_and(|last| last.column >= header.width);
    match rows.iter().find(|row| row.width > usual || overflows(row)) {
        Some(row) => {
            Err(TableError::new(format!("this row has {} cells, and the header has {}", row.width, header.width))
                .help(format!("put quotes around a cell that holds {separator:?}, or give the last column a header"))
                .at(sheet.place(row.number, header.width)))
        }
        None => Ok(()),
    }
}
