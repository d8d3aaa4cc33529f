//! Each table as it was read, with what was left out of its file.

use serde::Serialize;
use serde_json::Value as Json;
use turnwright_syntax::Mistakes;
use turnwright_tables::ReadReport;

use super::Params;

/// A table as it was read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableAsRead {
    /// Its param.
    pub name: String,
    /// Its file, unless it is written out in a game file or among params.
    pub file: Option<String>,
    /// Its sheet, in a workbook.
    pub sheet: Option<String>,
    /// The encoding of its file, if that had to be guessed.
    pub guessed_encoding: Option<&'static str>,
    /// Its declared columns.
    pub columns: Vec<ColumnAsRead>,
    /// An object for each row, with the defaults filled in.
    pub rows: Vec<Json>,
    /// The parts of its file that hold something and were not read.
    pub left_out: Vec<LeftOut>,
    /// How many more were left out than are listed.
    pub unlisted: usize,
}

/// A declared column.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ColumnAsRead {
    /// Its name in the game.
    pub name: String,
    /// Its heading in the file, if the file has it.
    pub heading: Option<String>,
}

/// A part of a file that was not read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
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

impl LeftOut {
    #[doc(hidden)]
    pub fn listed_in(report: &ReadReport) -> Vec<LeftOut> {
        let parts = report.left_out.iter().cloned();
        parts.map(|it| LeftOut { kind: it.kind, at: it.at, text: it.text, why: it.why }).collect()
    }
}

impl Params {
    /// Each table that has a value, in the order declared.
    pub fn tables_as_read(&self) -> Result<Vec<TableAsRead>, Mistakes> {
        // A tree of JSON values takes several times the room of its text.
        turnwright_budget::require(self.json_bytes()?.saturating_mul(16))?;
        let no_report = ReadReport::default();
        let tables = self.tables().map(|(param, table)| {
            let (file, report) = table.places.report().unzip();
            let report = report.unwrap_or(&no_report);
            let column = |(at, name): (usize, &str)| ColumnAsRead {
                name: name.into(),
                heading: report.headings.get(at).cloned().flatten(),
            };
            Ok(TableAsRead {
                name: param.name.clone(),
                file: file.map(String::from),
                sheet: report.sheet.clone(),
                guessed_encoding: report.guessed_encoding,
                columns: param.column_names().enumerate().map(column).collect(),
                rows: if let Json::Array(rows) = self.get(&param.name)? { rows } else { Vec::new() },
                left_out: LeftOut::listed_in(report),
                unlisted: report.unlisted,
            })
        });
        tables.collect()
    }
}
