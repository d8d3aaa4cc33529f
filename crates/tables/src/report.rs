//! How a table was read: where each column was found, what was left out, and what the user should be told.

use crate::place::{column_letters, list};
use crate::sheet::{Row, Sheet};

/// The most rows and columns that are listed as left out. The rest are only counted.
pub(crate) const MAX_LISTED: usize = 1000;
const LONGEST_TEXT: usize = 80;

/// How a table was read.
#[derive(Clone, Debug, Default)]
pub struct ReadReport {
    /// The sheet, in a workbook.
    pub sheet: Option<String>,
    /// The encoding, if it had to be guessed.
    pub guessed_encoding: Option<&'static str>,
    /// The file's heading for each requested column that it has.
    pub headings: Vec<Option<String>>,
    /// The rows and columns that hold something and were not read.
    pub left_out: Vec<LeftOut>,
    /// How many more there are than are listed.
    pub unlisted: usize,
    /// The requested columns that it lacks.
    pub missing: Vec<String>,
    /// The columns that hold data and were not read, as a message names them.
    pub unknown: Vec<String>,
    /// Whatever else may not have been read as the user meant.
    pub notes: Vec<String>,
}

/// A part of a file that was not read.
#[derive(Clone, Debug)]
pub struct LeftOut {
    /// `row`, `column` or `key`.
    pub kind: &'static str,
    /// A row's number, a column's letters, or a key.
    pub at: String,
    /// How a row starts, or a column's heading.
    pub text: String,
    /// The reason.
    pub why: &'static str,
}

impl ReadReport {
    /// Records a part that was not read.
    pub fn leave_out(&mut self, kind: &'static str, at: impl ToString, text: &str, why: &'static str) {
        if self.left_out.len() < MAX_LISTED {
            let text = text.chars().take(LONGEST_TEXT).collect();
            self.left_out.push(LeftOut { kind, at: at.to_string(), text, why });
        } else {
            self.unlisted += 1;
        }
    }

    /// The note that some columns took their defaults, while the file has unknown ones that may have been meant.
    /// `is_unrelated` tells the unknown columns that can't have been.
    pub fn missing_note(&self, is_unrelated: impl Fn(&String) -> bool) -> Option<String> {
        let missing = (!self.missing.is_empty()).then(|| list(self.missing.iter()))?;
        let unknown: Vec<&str> = self.unknown.iter().filter(|it| !is_unrelated(it)).take(12).map(|it| &**it).collect();
        let unknown = (!unknown.is_empty()).then(|| unknown.join(", "))?;
        Some(format!(
            "found no {missing}, and did not read {unknown}; to read one as the other, add `headers = [\"…\"]` to the \
             column in the game file; if they differ, put `#` before the heading"
        ))
    }

    pub(crate) fn leave_out_row(&mut self, sheet: &Sheet, row: &Row, why: &'static str) {
        self.leave_out("row", u64::from(row.number) + 1, sheet.first_text(row), why);
    }

    pub(crate) fn leave_out_column(&mut self, column: u32, heading: &str, why: &'static str) {
        self.leave_out("column", column_letters(column as usize + 1), heading, why);
    }

    /// One note for all of `rows`, if there are any. `remark` follows their numbers.
    pub(crate) fn note_rows(&mut self, sheet: &Sheet, rows: &[&Row], remark: &str) {
        const NAMED: usize = 5;
        let name = |row: &&Row| format!("{} ({})", u64::from(row.number) + 1, list([sheet.first_text(row)].iter()));
        let named = rows.iter().take(NAMED).map(name).collect::<Vec<_>>().join(", ");
        match rows.len() {
            0 => {}
            1 => self.notes.push(format!("row {named}: {remark}")),
            2..=NAMED => self.notes.push(format!("rows {named}: {remark}")),
            all => self.notes.push(format!("rows {named} and {} more: {remark}", all - NAMED)),
        }
    }
}
