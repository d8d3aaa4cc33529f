//! Finds the header row, and matches its cells to the requested columns.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::HEADER_DEPTH;
use super::grid::may_be_a_grid;
use crate::place::{column_letters, list, quoted};
use crate::sheet::{Entry, Row, Sheet};
use crate::{ColumnRequest, TableError};

pub struct Header<'a> {
    /// Its index among the sheet's rows.
    pub index: usize,
    /// The sheet's column for each requested one.
    pub columns: Vec<Option<u32>>,
    pub names: Names<'a>,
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
    std::iter::once(&column.name).chain(&column.headers).map(String::as_str)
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
    let wanted = || list(columns.iter().map(|column| column.name.as_str()));
    let (index, known) = likeliest(sheet, &names).ok_or_else(|| {
        TableError::new("the table is empty").help(format!("it needs a header row; its columns are {}", wanted()))
    })?;
    let row = &sheet.rows[index];
    let mut found = vec![None; columns.len()];
    let mut unknown = Vec::new();
    for entry in sheet.entries(row) {
        let Some(column) = names.column(sheet, entry) else {
            unknown.push(entry);
            continue;
        };
        if let Some(first) = found[column].replace(entry.column) {
            let (name, first) = (&columns[column].name, column_letters(first as usize + 1));
            return Err(TableError::new(format!("this is a second column for `{name}`, after column {first}"))
                .help("put `#` before the header of the one to ignore")
                .at(sheet.place(row.number, entry.column)));
        }
    }
    let absent = || columns.iter().zip(&found).filter(|(_, at)| at.is_none()).map(|(column, _)| column);
    for entry in unknown {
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
    let message = match absent().find(|column| column.required) {
        _ if known == 0 => format!("no row names any of the table's columns, which are {}", wanted()),
        Some(missing) => format!("the table has no column `{}`", missing.name),
        None => return Ok(Header { index, columns: found, names }),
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
