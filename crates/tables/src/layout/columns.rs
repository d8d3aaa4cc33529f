//! Reports each column of a sheet that is not read.

use super::header::{Header, key, names};
use crate::place::{column_letters, quoted};
use crate::report::MAX_LISTED;
use crate::sheet::{Row, Sheet};
use crate::{ColumnRequest, ReadReport, Request};

pub fn report_unread(sheet: &Sheet, header: &Header<'_>, rows: &[&Row], request: &Request, report: &mut ReadReport) {
    let heading = |at: u32| header.heading(at).map(|entry| sheet.text(&entry));
    report.headings = header.columns.iter().map(|&at| heading(at?).map(String::from)).collect();

    let filled = filled_columns(sheet, rows);
    let mut unread: Vec<u32> = header.cells.iter().map(|entry| entry.column).chain(filled.iter().copied()).collect();
    unread.sort_unstable();
    unread.dedup();
    let mut noted_list = None;
    for at in unread.into_iter().filter(|&at| !header.reads(at)) {
        let text = heading(at).unwrap_or_default();
        if text.starts_with('#') {
            report.leave_out_column(at, text, "its heading starts with `#`");
            continue;
        }
        let why = if text.is_empty() { "it has no heading" } else { "the game has no such column" };
        report.leave_out_column(at, text, why);
        if filled.binary_search(&at).is_err() {
            continue;
        }
        let name = if text.is_empty() { format!("column {}", column_letters(at as usize + 1)) } else { quoted(text) };
        if let Some(list) = continued_list(header, &request.columns, at, text)
            && noted_list.replace(&list.name) != Some(&list.name)
        {
            report.notes.push(format!(
                "did not read {name}, which may go on with the list `{}`; put all the items in one cell, or merge \
                 the list's heading over its columns",
                list.name
            ));
        }
        report.unknown.push(name);
    }
    let missing = request.columns.iter().zip(&header.columns).filter(|(_, at)| at.is_none());
    let missing = missing.filter(|(column, _)| names(column).next().is_some());
    report.missing = missing.map(|(column, _)| column.name.clone()).collect();
}

/// The columns in which some row has a cell, in order.
fn filled_columns(sheet: &Sheet, rows: &[&Row]) -> Vec<u32> {
    let mut filled = Vec::new();
    for entry in rows.iter().flat_map(|row| sheet.entries(row)) {
        if filled.get(entry.column as usize) != Some(&entry.column)
            && let Err(index) = filled.binary_search(&entry.column)
            && filled.len() < MAX_LISTED
        {
            filled.insert(index, entry.column);
        }
    }
    filled
}

/// The list that a column may hold more items of: it follows that list with no heading, or is headed as `skill 2` is.
fn continued_list<'a>(
    header: &Header<'_>,
    columns: &'a [ColumnRequest],
    at: u32,
    heading: &str,
) -> Option<&'a ColumnRequest> {
    let before = header.cells[..header.cells.partition_point(|entry| entry.column < at)].last();
    let stem = |text: &str| key(text).trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('s').to_owned();
    let mut lists = columns.iter().zip(&header.columns).filter(|(column, at)| column.kind.is_list() && at.is_some());
    let found = lists.find(|(column, own)| match heading {
        "" => before.map(|entry| entry.column) == **own,
        _ => names(column).any(|name| stem(name) == stem(heading)),
    });
    found.map(|(column, _)| column)
}
