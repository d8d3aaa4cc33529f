//! Picks the rows of data from what lies below the header.

use std::sync::Arc;

use turnwright_budget::charge;

use super::Layout;
use super::header::{Header, key};
use crate::place::{Shape, quoted};
use crate::sheet::{Content, Entry, Row, Sheet};
use crate::values::is_error_value;
use crate::{CellKind, ColumnRequest, Places, TableError};

/// The most cells that a table may have, empty ones included.
const MAX_AREA: usize = 16_000_000;
const TYPES: [&str; 14] = [
    "int", "int32", "int64", "integer", "long", "float", "double", "number", "string", "str", "text", "bool", "list",
    "array",
];
const TOTALS: [&str; 6] = ["total", "totals", "grandtotal", "合计", "总计", "合計"];

pub fn read(sheet: &Sheet, header: &Header<'_>, requests: &[ColumnRequest]) -> Result<Layout, TableError> {
    let mut wanted: Vec<(u32, usize)> =
        header.columns.iter().enumerate().filter_map(|(index, at)| at.map(|at| (at, index))).collect();
    wanted.sort_unstable();
    let rows = data_rows(sheet, header, requests)?;
    if rows.len() * wanted.len() > MAX_AREA {
        let cause = format!("the table is too large: its rows times its columns are over the limit of {MAX_AREA}");
        return Err(TableError::new(cause));
    }
    check_widths(sheet, &sheet.rows[header.index], &rows)?;

    let mut columns: Vec<_> = header.columns.iter().map(|at| at.map(|_| Vec::with_capacity(rows.len()))).collect();
    for &(at, index) in &wanted {
        let Some(cells) = &mut columns[index] else { continue };
        charge(rows.len() * size_of::<Option<Entry>>())?;
        let mut merged: Option<(u32, Entry)> = None;
        for row in &rows {
            let entry = entry_at(sheet, row, at);
            if let (Some(entry), false) = (entry, sheet.merged.is_empty()) {
                merged = sheet.merged.get(&(row.number, at)).map(|&last| (last, entry));
            }
            cells.push(entry.or(merged.filter(|&(last, _)| row.number <= last).map(|(_, entry)| entry)));
        }
    }
    let shape = Shape::Rows {
        header: sheet.rows[header.index].number,
        rows: rows.iter().map(|row| row.number).collect(),
        columns: header.columns.clone(),
    };
    Ok(Layout { columns, places: Places { sheet: sheet.name.clone(), shape: Arc::new(shape) } })
}

#[inline]
pub fn entry_at(sheet: &Sheet, row: &Row, column: u32) -> Option<Entry> {
    let entries = sheet.entries(row);
    match entries.get(column as usize) {
        Some(entry) if entry.column == column => Some(*entry),
        _ => entries.binary_search_by_key(&column, |entry| entry.column).ok().map(|index| entries[index]),
    }
}

fn data_rows<'a>(
    sheet: &'a Sheet,
    header: &Header<'_>,
    requests: &[ColumnRequest],
) -> Result<Vec<&'a Row>, TableError> {
    let present: Vec<u32> = header.columns.iter().flatten().copied().collect();
    let mut rows: Vec<&Row> = sheet.rows[header.index + 1..].iter().collect();
    rows.retain(|row| !is_comment(sheet, row) && present.iter().any(|&at| entry_at(sheet, row, at).is_some()));

    // Where every row starts with `#`, that is how the first column is written: colours, or ranks.
    if !rows.iter().all(|row| is_struck_out(sheet, row)) {
        let is_name = |entry: &Entry| {
            let column = header.columns.iter().position(|&at| at == Some(entry.column));
            column.is_some_and(|column| requests[column].kind == CellKind::Text)
        };
        for row in rows.iter().filter(|row| is_struck_out(sheet, row)) {
            let (entry, text) = (&sheet.entries(row)[0], sheet.first_text(row));
            if is_name(entry) && text[1..].starts_with(|c: char| c.is_ascii_digit()) {
                return Err(TableError::new(format!("{} could be a name, or could start a comment", quoted(text)))
                    .help("write `'#` to start a name with `#`, or `##` to start a comment")
                    .at(sheet.place(row.number, entry.column)));
            }
        }
        rows.retain(|row| !is_struck_out(sheet, row));
    }

    let more_headers = rows.iter().take_while(|row| is_header_too(sheet, header, row)).count();
    rows.drain(..more_headers);
    match rows[..] {
        [_, .., last] if TOTALS.contains(&key(sheet.first_text(last).trim_end_matches([':', '：'])).as_str()) => {
            Err(TableError::new("the last row looks like a row of totals")
                .help("put `#` before it, and it will be skipped")
                .at(sheet.place(last.number, sheet.entries(last)[0].column)))
        }
        _ => Ok(rows),
    }
}

/// Whether the row is a comment beyond doubt. Luban's `##type` and other header rows count.
#[inline]
pub fn is_comment(sheet: &Sheet, row: &Row) -> bool {
    match sheet.first_text(row).as_bytes() {
        [b'#', b'#' | b' ', ..] | [b'#'] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => true,
        _ => sheet.entries(row).len() == 1 && is_struck_out(sheet, row),
    }
}

/// Whether the row starts as `#Slime` does.
#[inline]
pub fn is_struck_out(sheet: &Sheet, row: &Row) -> bool {
    let text = sheet.first_text(row);
    text.starts_with('#') && sheet.entries(row)[0].content == Content::Typed && !is_error_value(text)
}

/// Whether the row gives the columns' types, or their names in another language.
fn is_header_too(sheet: &Sheet, header: &Header<'_>, row: &Row) -> bool {
    let cells =
        || header.columns.iter().enumerate().filter_map(|(index, &at)| Some((index, entry_at(sheet, row, at?)?)));
    let is_type = |text: &str| TYPES.contains(&key(text.split(['[', '<', ',']).next().unwrap_or(text)).as_str());
    cells().count() > 1
        && (cells().all(|(_, entry)| is_type(sheet.text(&entry)))
            || cells().all(|(index, entry)| header.names.column(sheet, &entry) == Some(index)))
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
