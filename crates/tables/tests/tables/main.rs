//! Tables in the forms that people keep them in.

mod books;
mod hostile;
mod layouts;
mod reports;
mod values;
mod workbooks;

use turnwright_tables::{Cell, CellKind, ColumnRequest, Request, Table, TableError, read};

fn request(columns: &[(&str, CellKind, bool)]) -> Request {
    let columns = columns.iter().map(|&(name, kind, required)| ColumnRequest {
        only_headers: false,
        name: name.into(),
        kind,
        required,
        headers: Vec::new(),
    });
    Request { columns: columns.collect(), ..Request::default() }
}

fn team() -> Request {
    use CellKind::*;
    request(&[("name", Text, true), ("hp", Number, true), ("skills", Texts, false), ("boss", Flag, false)])
}

fn chart() -> Request {
    use CellKind::*;
    request(&[("attacker", Text, true), ("defender", Text, true), ("multiplier", Number, true)])
}

fn show_cell(cell: &Cell) -> String {
    match cell {
        Cell::Empty => "_".into(),
        Cell::Number(number) => number.to_string(),
        Cell::Flag(flag) => flag.to_string(),
        Cell::Text(text) => text.to_string(),
        Cell::List(items) => format!("[{}]", items.iter().map(show_cell).collect::<Vec<_>>().join("&")),
    }
}

/// A table as `a 1; b 2`, or its error.
fn show(table: Result<Table, TableError>) -> String {
    let table = match table {
        Ok(table) => table,
        Err(error) => return format!("error: {error}"),
    };
    let row = |row: usize| table.columns.iter().flatten().map(|cells| show_cell(&cells[row])).collect::<Vec<_>>();
    (0..table.rows).map(|index| row(index).join(" ")).collect::<Vec<_>>().join("; ")
}

fn csv(text: impl AsRef<[u8]>, request: &Request) -> String {
    show(read("table.csv", text.as_ref(), request))
}

#[track_caller]
fn assert_refused(shown: String, words: &[&str]) {
    assert!(shown.starts_with("error: ") && words.iter().all(|word| shown.contains(word)), "{shown}");
}
