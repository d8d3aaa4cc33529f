//! Where the rows to tune come from.

use serde_json::{Map, Value as Json, json};
use turnwright_fight::words::thousands;
use turnwright_fight::{Error, Result};
use turnwright_rules::{Files, Params};
use turnwright_tables::{Book, Cell, CellKind, ColumnRequest, Request, TableError};

use crate::vary::Axis;

const MAX_ROWS: u64 = 10_000;

/// A row's cells, by their columns.
pub type Cells = Map<String, Json>;

/// The rows that are each to be tuned. A column that has the name of a param sets that param for its row.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Rows {
    /// A table of the game.
    Table {
        /// Its name.
        name: String,
        /// A param to set to each row's key, in place of those that its columns name.
        pick: Option<String>,
    },
    /// A spreadsheet's path, with `#SHEET` after it to name a sheet.
    Sheet(String),
    /// A row for each value of a param.
    Axis(Axis),
    /// Objects, each of which has a row's cells.
    Listed(Vec<Json>),
}

impl Rows {
    /// `columns` are those that mean something, each with the kind of its cells. A sheet's others are ignored.
    pub(super) fn read(
        &self,
        params: &Params,
        files: &dyn Files,
        columns: &[(String, CellKind)],
    ) -> Result<Vec<Cells>> {
        let rows = match self {
            Rows::Table { name, .. } => table(params, name)?,
            Rows::Sheet(path) => sheet(path, files, columns)?,
            Rows::Axis(axis) => {
                let row = |index| Map::from_iter([(axis.name.clone(), json!(axis.value(index)))]);
                (0..axis.count().min(MAX_ROWS + 1)).map(row).collect()
            }
            Rows::Listed(rows) => objects(rows).ok_or_else(|| Error::bad_input("each of `rows` must be an object"))?,
        };
        match rows.len() as u64 {
            0 => Err(Error::bad_input("there are no rows to tune")),
            1..=MAX_ROWS => Ok(rows),
            _ => Err(Error::BadInput(format!("no more than {} rows can be tuned at once", thousands(MAX_ROWS)))),
        }
    }
}

/// The rows of one of the game's tables. An empty cell is null.
pub fn table(params: &Params, name: &str) -> Result<Vec<Cells>> {
    let rows = params.get(name)?.as_array().and_then(|rows| objects(rows));
    rows.ok_or_else(|| Error::BadInput(format!("the param `{name}` is no table")))
}

/// Gives every row all the columns that any has, in one order.
fn objects(rows: &[Json]) -> Option<Vec<Cells>> {
    let rows = rows.iter().map(Json::as_object).collect::<Option<Vec<_>>>()?;
    let fullest = rows.iter().max_by_key(|row| row.len());
    let columns = fullest.into_iter().chain(&rows).flat_map(|row| row.keys());
    let blank: Cells = columns.map(|column| (column.clone(), Json::Null)).collect();
    Some(rows.iter().map(|&row| blank.clone().into_iter().chain(row.clone()).collect()).collect())
}

fn sheet(path: &str, files: &dyn Files, columns: &[(String, CellKind)]) -> Result<Vec<Cells>> {
    let (file, request) = Request::of_path(path).map_err(Error::bad_input)?;
    let bytes = files.read(file).map_err(|why| {
        let help = "the rows are a table of the game, a spreadsheet, or NAME=LO..HI";
        Error::BadInput(format!("can't read {file}: {why}\nhelp: {help}"))
    })?;
    let wanted = |(name, kind): &(String, CellKind)| ColumnRequest {
        name: name.clone(),
        kind: *kind,
        required: false,
        headers: Vec::new(),
        only_headers: false,
    };
    let request = Request { columns: columns.iter().map(wanted).collect(), has_fixed_names: true, ..request };
    let wrong = |error: TableError| Error::BadInput(format!("{file}: {error}"));
    let table = Book::open(file, &bytes).and_then(|mut book| book.read(&request)).map_err(wrong)?;
    let present = || columns.iter().zip(&table.columns).filter_map(|((name, _), cells)| Some((name, cells.as_ref()?)));
    let row = |row: usize| present().map(|(name, cells)| (name.clone(), to_json(&cells[row]))).collect();
    Ok((0..table.rows.min(MAX_ROWS as usize + 1)).map(row).collect())
}

fn to_json(cell: &Cell) -> Json {
    match cell {
        Cell::Empty => Json::Null,
        Cell::Number(number) => json!(number),
        Cell::Flag(flag) => json!(flag),
        Cell::Text(text) => json!(text.as_str()),
        Cell::List(items) => items.iter().map(to_json).collect(),
    }
}
