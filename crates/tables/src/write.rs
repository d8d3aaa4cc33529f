//! CSV that a spreadsheet can open without running any of it.

/// Builds a CSV file, row by row. Text that a spreadsheet would take for a formula gets an apostrophe in front, which
/// [`read`](crate::read) drops again. So does a `#` that starts a row, which would make the row a comment.
#[derive(Debug, Default)]
pub struct CsvWriter {
    text: String,
}

impl CsvWriter {
    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let (mut written, mut is_blank) = (Vec::new(), true);
        for cell in cells {
            let cell = cell.as_ref();
            written.push(escape(cell, could_be_formula(cell) || is_blank && cell.starts_with('#')));
            is_blank &= cell.is_empty();
        }
        self.text.push_str(&written.join(","));
        self.text.push('\n');
    }

    /// The whole file.
    pub fn finish(self) -> String {
        self.text
    }
}

fn escape(cell: &str, is_guarded: bool) -> String {
    let guard = if is_guarded { "'" } else { "" };
    // Some spreadsheets split on semicolons or tabs, which would start a new cell in the middle of this one. The
    // `csv` crate quotes for its own separator only, so it can't be used here.
    if cell.contains([',', ';', '\t', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", cell.replace('"', "\"\""))
    } else {
        format!("{guard}{cell}")
    }
}

pub(crate) fn could_be_formula(cell: &str) -> bool {
    let is_negative_number = cell.starts_with('-') && cell.parse::<f64>().is_ok_and(f64::is_finite);
    cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_negative_number
}
