//! Finds the header row, and matches its cells to the requested columns.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use super::HEADER_DEPTH;
use super::grid::may_be_a_grid;
use crate::place::{column_letters, list, quoted};
use crate::sheet::{Entry, Row, Sheet};
use crate::{ColumnRequest, TableError};

pub struct Header<'a> {
    /// Its index among the sheet's rows, and then those of the rows that fill its gaps.
    pub rows: Vec<usize>,
    /// Its headings, from left to right.
    pub cells: Vec<Entry>,
    /// The sheet's column for each requested one.
    pub columns: Vec<Option<u32>>,
    /// Each list whose heading is merged over several columns, and those after the first.
    pub list_spans: Vec<(usize, RangeInclusive<u32>)>,
    pub names: Names<'a>,
}

impl Header<'_> {
    pub fn heading(&self, column: u32) -> Option<Entry> {
        self.cells.binary_search_by_key(&column, |entry| entry.column).ok().map(|index| self.cells[index])
    }

    pub fn reads(&self, column: u32) -> bool {
        self.columns.contains(&Some(column)) || self.list_spans.iter().any(|(_, span)| span.contains(&column))
    }

    /// A header may take several rows. A missing column's heading counts if it stands just above a gap in the main
    /// row, or just below it in a row that holds no data.
    fn fill_gaps(&mut self, sheet: &Sheet) {
        let main = self.rows[0];
        let is_no_data = |row: &Row| self.columns.iter().flatten().all(|&at| sheet.entry(row, at).is_none());
        let below = sheet.rows.get(main + 1).is_some_and(is_no_data).then_some(main + 1);
        for index in (main.saturating_sub(2)..main).rev().chain(below) {
            for entry in sheet.entries(&sheet.rows[index]) {
                let Some(column) = self.names.column(sheet, entry).filter(|&it| self.columns[it].is_none()) else {
                    continue;
                };
                match self.cells.binary_search_by_key(&entry.column, |cell| cell.column) {
                    Err(gap) => self.cells.insert(gap, *entry),
                    Ok(at) if index > main && !self.reads(entry.column) => self.cells[at] = *entry,
                    Ok(_) => continue,
                }
                self.columns[column] = Some(entry.column);
                self.rows.push(index);
            }
        }
        self.rows.dedup();
    }

    fn find_list_spans(&mut self, sheet: &Sheet, columns: &[ColumnRequest]) {
        for (index, &at) in self.columns.iter().enumerate().filter(|&(index, _)| columns[index].kind.is_list()) {
            let Some(at) = at else { continue };
            let next = self.cells.iter().map(|entry| entry.column).find(|&column| column > at).unwrap_or(u32::MAX);
            let last = sheet.last_column(&sheet.rows[self.rows[0]], at).min(next - 1);
            self.list_spans.extend((last > at).then(|| (index, at + 1..=last)));
        }
    }
}

/// A name without its case, width and spacing: `Max HP` is `max_hp`.
pub fn key(text: &str) -> String {
    let kept = |c: &char| !c.is_whitespace() && !matches!(c, '_' | '-');
    if text.is_ascii() {
        return text.chars().filter(kept).map(|c| c.to_ascii_lowercase()).collect();
    }
    text.nfkc().filter(kept).flat_map(char::to_lowercase).collect()
}

/// Every name that the requested columns go by.
pub struct Names<'a> {
    exact: HashMap<&'a str, usize>,
    loose: HashMap<String, usize>,
}

impl<'a> Names<'a> {
    pub fn new(columns: &'a [ColumnRequest]) -> Names<'a> {
        let all = || columns.iter().enumerate().flat_map(|(index, column)| names(column).map(move |it| (it, index)));
        Names { exact: all().collect(), loose: all().map(|(name, index)| (key(name), index)).collect() }
    }

    /// The requested column that a cell names. A `#` that starts the row marks it as a header, and is no part of it.
    pub fn column(&self, sheet: &Sheet, entry: &Entry) -> Option<usize> {
        let text = sheet.text(entry);
        let unmarked = if entry.column == 0 { text.trim_start_matches('#') } else { text };
        self.exact.get(text).or_else(|| self.loose.get(&key(unmarked))).copied()
    }

    fn in_row(&self, sheet: &Sheet, row: &Row) -> Vec<usize> {
        let mut known: Vec<usize> = sheet.entries(row).iter().filter_map(|entry| self.column(sheet, entry)).collect();
        known.sort_unstable();
        known.dedup();
        known
    }
}

pub fn names(column: &ColumnRequest) -> impl Iterator<Item = &str> {
    (!column.only_headers).then_some(&column.name).into_iter().chain(&column.headers).map(String::as_str)
}

/// The row that names the most requested columns, and how many. A comment loses a tie, and then the first row wins.
pub fn likeliest(sheet: &Sheet, names: &Names<'_>) -> Option<(usize, usize)> {
    let scores = sheet.rows.iter().take(HEADER_DEPTH).enumerate().map(|(index, row)| {
        let start = sheet.first_text(row);
        let known = names.in_row(sheet, row).len();
        let stands_out = (!start.starts_with('#') || start == "##var", sheet.entries(row).len() > 1);
        (known, stands_out, std::cmp::Reverse(index))
    });
    scores.max().map(|(known, _, index)| (index.0, known))
}

pub fn has_required(sheet: &Sheet, columns: &[ColumnRequest]) -> bool {
    let names = Names::new(columns);
    let Some((index, 1..)) = likeliest(sheet, &names) else { return false };
    let known = names.in_row(sheet, &sheet.rows[index]);
    columns.iter().enumerate().all(|(index, column)| !column.required || known.contains(&index))
}

pub fn find<'a>(sheet: &Sheet, columns: &'a [ColumnRequest], has_fixed_names: bool) -> Result<Header<'a>, TableError> {
    let names = Names::new(columns);
    let wanted = || list(columns.iter().filter_map(|column| self::names(column).next()));
    let (index, known) = likeliest(sheet, &names).ok_or_else(|| {
        TableError::new("the table is empty").help(format!("it needs a header row; its columns are {}", wanted()))
    })?;
    let row = &sheet.rows[index];
    let mut found = vec![None; columns.len()];
    for entry in sheet.entries(row) {
        let Some(column) = names.column(sheet, entry) else { continue };
        if let Some(first) = found[column].replace(entry.column) {
            let (name, first) = (&columns[column].name, column_letters(first as usize + 1));
            return Err(TableError::new(format!("this is a second column for `{name}`, after column {first}"))
                .help("put `#` before the header of the one to ignore")
                .at(sheet.place(row.number, entry.column)));
        }
    }
    let cells = sheet.entries(row).to_vec();
    let mut header = Header { rows: vec![index], cells, columns: found, list_spans: Vec::new(), names };
    header.fill_gaps(sheet);
    header.find_list_spans(sheet, columns);
    let absent = || columns.iter().zip(&header.columns).filter(|(_, at)| at.is_none()).map(|(column, _)| column);
    for entry in header.cells.iter().filter(|entry| !header.reads(entry.column)) {
        let text = sheet.text(entry);
        if let Some(meant) = absent().find(|column| self::names(column).any(|name| resembles(text, name))) {
            let name = &meant.name;
            let or_map = match has_fixed_names {
                true => String::new(),
                false => format!(", or give `{name}` `headers = [{text:?}]` in the game file"),
            };
            return Err(TableError::new(format!("the column {} looks like a misspelling of `{name}`", quoted(text)))
                .help(format!("rename it{or_map}; if it is something else, put `#` before it"))
                .at(sheet.place(row.number, entry.column)));
        }
    }
    let missing = absent().find(|column| column.required);
    let message = match missing {
        _ if known == 0 => format!("no row names any of the table's columns, which are {}", wanted()),
        Some(missing) => format!("the table has no column `{}`", self::names(missing).next().unwrap_or(&missing.name)),
        None => return Ok(header),
    };
    let seen = list(sheet.entries(row).iter().map(|entry| sheet.text(entry)));
    let as_a_grid = if known <= 1 && may_be_a_grid(columns) {
        "; if this is a grid, put the rows' names in its first column, with an empty corner above them"
    } else {
        ""
    };
    let mend = match has_fixed_names {
        true => "rename the columns that should be read",
        false => "to use your own name for a column, add `headers = [\"…\"]` to it in the game file",
    };
    Err(TableError::new(message)
        .help(format!("this row has {seen}; {mend}{as_a_grid}"))
        .at(sheet.place(row.number, sheet.entries(row)[0].column)))
}

/// Whether a header is a slip of the hand, a short form, or the name with a unit or a type after it.
fn resembles(header: &str, name: &str) -> bool {
    const LONGEST: usize = 200;
    if header.starts_with('#') || header.len() > LONGEST {
        return false;
    }
    let is_one_word = name.chars().all(char::is_alphabetic);
    let (header, name) = (key(header), key(name));
    let slips = match header.chars().count().max(name.chars().count()) {
        0..3 => 0,
        3 => usize::from(header.len() != name.len()),
        4..8 => 1,
        _ => 2,
    };
    let numbered = |text: &str| text.ends_with(|c: char| c.is_ascii_digit());
    (strsim::osa_distance(&header, &name) <= slips && !(numbered(&header) && numbered(&name)))
        || (is_one_word && header.len() >= 3 && name.starts_with(&header))
        || header.split(|c: char| !c.is_alphanumeric()).find(|part| !part.is_empty()) == Some(&name)
}
