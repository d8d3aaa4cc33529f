//! Tells the rows of data from the rest of a sheet, and reports each row that is left out.

use super::header::{Header, key};
use crate::place::quoted;
use crate::sheet::{Content, Entry, Row, Sheet};
use crate::values::{could_be, is_error_value};
use crate::{CellKind, ColumnRequest, ReadReport, TableError};

const TYPES: [&str; 14] = [
    "int", "int32", "int64", "integer", "long", "float", "double", "number", "string", "str", "text", "bool", "list",
    "array",
];
const TOTALS: [&str; 6] = ["total", "totals", "grandtotal", "合计", "总计", "合計"];
const SUBTOTALS: [&str; 4] = ["subtotal", "sum", "小计", "小計"];
const AVERAGES: [&str; 6] = ["average", "avg", "mean", "median", "平均", "平均值"];

pub const ABOVE_HEADER: &str = "it is above the header";
pub const COMMENT: &str = "it is marked as a comment";
const NOTHING_KNOWN: &str = "it has nothing in the table's columns";
const SECOND_HEADER: &str = "it gives the columns' types or names";

pub const COMMENTED_DATA: &str = "left out as a comment, though it holds data; write `'#` to start a cell with `#`, \
                                  or start the row with `##` to leave it out without this note";

pub fn data_rows<'a>(
    sheet: &'a Sheet,
    header: &Header<'_>,
    requests: &[ColumnRequest],
    report: &mut ReadReport,
) -> Result<Vec<&'a Row>, TableError> {
    let present: Vec<u32> = header.columns.iter().flatten().copied().collect();
    // A `#` in a column of remarks says nothing about its row.
    let can_mark = |row: &Row| {
        let first = sheet.entries(row)[0].column;
        first <= header.cells[0].column || present.contains(&first) || is_silenced(sheet, row)
    };
    let (mut rows, mut skipped) = (Vec::new(), Vec::new());
    for (index, row) in sheet.rows.iter().enumerate().filter(|(index, _)| !header.rows.contains(index)) {
        if index < header.rows[0] {
            skipped.push((row, ABOVE_HEADER));
        } else if is_comment(sheet, row) && can_mark(row) {
            skipped.push((row, COMMENT));
        } else if present.iter().all(|&at| sheet.entry(row, at).is_none()) {
            skipped.push((row, NOTHING_KNOWN));
        } else {
            rows.push(row);
        }
    }

    // Where every row starts with `#`, that is how the first column is written: colours, or ranks.
    if !rows.iter().all(|row| is_struck_out(sheet, row)) {
        for row in rows.extract_if(.., |row| is_struck_out(sheet, row) && can_mark(row)) {
            refuse_if_name(sheet, header, requests, row)?;
            skipped.push((row, COMMENT));
        }
    }
    let more_headers = rows.iter().take_while(|row| is_header_too(sheet, header, row)).count();
    skipped.extend(rows.drain(..more_headers).map(|row| (row, SECOND_HEADER)));
    check_summaries(sheet, &rows, report)?;

    skipped.sort_unstable_by_key(|(row, _)| row.number);
    skipped.iter().for_each(|(row, why)| report.leave_out_row(sheet, row, why));
    for (reason, remark) in [(ABOVE_HEADER, "left out for being above the header"), (COMMENT, COMMENTED_DATA)] {
        let rows = skipped.iter().filter(|(_, why)| *why == reason).map(|(row, _)| *row);
        let rows = rows.filter(|row| !is_silenced(sheet, row) && holds_data(sheet, header, requests, row));
        report.note_rows(sheet, &rows.collect::<Vec<_>>(), remark);
    }
    Ok(rows)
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

/// Whether the user has said that the row is to be left out, whatever it holds.
pub fn is_silenced(sheet: &Sheet, row: &Row) -> bool {
    sheet.first_text(row).starts_with("##")
}

/// Whether the row fills several of the table's columns, with a number in one of them if the table has numbers.
fn holds_data(sheet: &Sheet, header: &Header<'_>, requests: &[ColumnRequest], row: &Row) -> bool {
    let present = || header.columns.iter().zip(requests).filter_map(|(at, column)| Some(((*at)?, column.kind)));
    let cells = || present().filter_map(|(at, kind)| Some((sheet.entry(row, at)?, kind)));
    let is_number = |(entry, kind): (Entry, CellKind)| {
        kind == CellKind::Number && could_be(sheet.text(&entry).trim_start_matches(['#', '/', ' ']), kind)
    };
    match present().count() {
        1 => cells().count() == 1 && is_struck_out(sheet, row) && !sheet.first_text(row).starts_with("# "),
        _ => cells().count() > 1 && (cells().any(is_number) || present().all(|(_, kind)| kind != CellKind::Number)),
    }
}

fn refuse_if_name(sheet: &Sheet, header: &Header<'_>, requests: &[ColumnRequest], row: &Row) -> Result<(), TableError> {
    let (entry, text) = (&sheet.entries(row)[0], sheet.first_text(row));
    let column = header.columns.iter().position(|&at| at == Some(entry.column));
    let is_name = column.is_some_and(|column| requests[column].kind == CellKind::Text);
    if is_name && text[1..].starts_with(|c: char| c.is_ascii_digit()) {
        return Err(TableError::new(format!("{} could be a name, or could start a comment", quoted(text)))
            .help("write `'#` to start a name with `#`, or `##` to start a comment")
            .at(sheet.place(row.number, entry.column)));
    }
    Ok(())
}

/// Whether the row gives the columns' types, or their names in another language.
fn is_header_too(sheet: &Sheet, header: &Header<'_>, row: &Row) -> bool {
    let cells = || header.columns.iter().enumerate().filter_map(|(index, &at)| Some((index, sheet.entry(row, at?)?)));
    let is_type = |text: &str| TYPES.contains(&key(text.split(['[', '<', ',']).next().unwrap_or(text)).as_str());
    cells().count() > 1
        && (cells().all(|(_, entry)| is_type(sheet.text(&entry)))
            || cells().all(|(index, entry)| header.names.column(sheet, &entry) == Some(index)))
}

/// Totals at the foot of a table are an error. Any other such row may be a real one, so it gets a note.
fn check_summaries(sheet: &Sheet, rows: &[&Row], report: &mut ReadReport) -> Result<(), TableError> {
    let is = |row: &Row, words: &[&str]| {
        let text = sheet.first_text(row).trim_end_matches([':', '：', ' ']);
        let letters = || text.bytes().filter(|byte| !matches!(byte, b' ' | b'_' | b'-'));
        let letters = || letters().map(|byte| byte.to_ascii_lowercase());
        let first = letters().next();
        words.iter().any(|word| word.bytes().next() == first && letters().eq(word.bytes()))
    };
    let below_first = rows.get(1..).unwrap_or_default();
    let averages = below_first.iter().rev().take_while(|row| is(row, &AVERAGES)).count();
    let (body, averages) = below_first.split_at(below_first.len() - averages);
    if let Some(last) = body.last().filter(|last| is(last, &TOTALS)) {
        return Err(TableError::new("this looks like a row of totals")
            .help("put `##` before it, and it will be skipped")
            .at(sheet.place(last.number, sheet.entries(last)[0].column)));
    }
    let sums = [&TOTALS[..], &SUBTOTALS].concat();
    let doubtful = body.iter().filter(|row| is(row, &sums)).chain(averages);
    let remark = "read as data, though it looks like a total or an average; put `##` before it to leave it out";
    report.note_rows(sheet, &doubtful.copied().collect::<Vec<_>>(), remark);
    Ok(())
}
