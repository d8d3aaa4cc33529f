//! `table_layouts`: where each table stands in its spreadsheet, and which cells are wrong.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value as Json, json};
use turnwright_rules::{DeclaredTable, LeftOut, TableFile};
use turnwright_tables::{Area, Book, Place, ReadReport};

use super::{tables_of, without_mistakes};
use crate::folder::Folder;
use crate::session::to_json;
use crate::{Mistake, Params, Result};

#[derive(Serialize)]
struct Layout<'a> {
    #[serde(flatten)]
    table: &'a DeclaredTable,
    file: Option<&'a str>,
    sheet: Option<String>,
    /// `None` if it is in no spreadsheet, or can't be found there.
    area: Option<Json>,
    left_out: Vec<LeftOut>,
}

#[derive(Serialize)]
struct PlacedMistake<'a> {
    #[serde(flatten)]
    mistake: &'a Mistake,
    cell: Option<Json>,
}

/// `params` is what came of loading the game.
pub fn answer(folder: &Folder, game: &str, params: Result<Params>) -> Result<String> {
    let (tables, mut books, mut layouts) = (tables_of(folder, game)?, BTreeMap::new(), Vec::new());
    for table in &tables {
        let (area, report) = match &table.file {
            Some(TableFile { path, request, .. }) => {
                let bytes = folder.require(path)?;
                let book = books.entry(path).or_insert_with(|| Book::open(path, bytes).ok());
                book.as_mut().map(|book| book.locate(request)).unwrap_or_default()
            }
            None => (None, ReadReport::default()),
        };
        let (file, left_out) = (table.file.as_ref().map(|file| &*file.path), LeftOut::listed_in(&report));
        layouts.push(Layout { table, file, sheet: report.sheet, area: area.as_ref().map(area_json), left_out });
    }
    turnwright_budget::status()?;

    let notes = params.as_ref().map(Params::notes).unwrap_or_default();
    let mistakes = without_mistakes(params.and_then(|params| params.bind()))?.err().map_or(Vec::new(), |all| all.0);
    let placed = |mistake| PlacedMistake { mistake, cell: layouts.iter().find_map(|layout| layout.cell_of(mistake)) };
    to_json(&json!({"tables": layouts, "mistakes": mistakes.iter().map(placed).collect::<Vec<_>>(), "notes": notes}))
}

fn area_json(area: &Area) -> Json {
    json!({"header": area.header, "body": area.body, "columns": area.columns.iter().collect::<Vec<_>>()})
}

impl Layout<'_> {
    /// The cell of a mistake, if it is on this table's sheet.
    fn cell_of(&self, mistake: &Mistake) -> Option<Json> {
        let (file, (row, column)) = (self.table.file.as_ref()?, mistake.position()?);
        let place = Place { sheet: self.sheet.clone(), row, column };
        let is_here = mistake.file()? == format!("{}, {place}", file.written);
        is_here.then(|| json!({"file": file.path, "sheet": self.sheet, "row": row, "column": column}))
    }
}
