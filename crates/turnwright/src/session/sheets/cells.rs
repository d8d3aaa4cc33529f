//! `sheets` and `edit_cells`: the cells of one file as they stand, and changing them.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use turnwright_tables::{
    Area, Book, CellEdit, EditError, Edited, Place, RawKind, RawSheet, ReadReport, Refusal, Request,
};

use super::{tables_of, unreadable};
use crate::Result;
use crate::folder::Folder;
use crate::session::{bad_request, to_json};

/// What one cell takes in a reply, as a tree and then as text.
const CELL_BYTES: usize = 512;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheets {
    file: String,
    encoding: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EditCells {
    file: String,
    sheet: Option<String>,
    /// Each cell's row, column and new text.
    cells: Vec<(usize, usize, String)>,
}

pub fn sheets(folder: &Folder, game: Option<&str>, Sheets { file, encoding }: Sheets) -> Result<String> {
    let request = requests(folder, game, &file)?.into_iter().next().unwrap_or_default();
    let request = Request { encoding: encoding.or(request.encoding), ..request };
    let raw = Book::open(&file, folder.require(&file)?).and_then(|mut book| book.raw(&request));
    let raw = raw.map_err(|error| unreadable(&file, &error))?;
    turnwright_budget::require(
        raw.sheets.iter().map(|sheet| sheet.cells.len()).sum::<usize>().saturating_mul(CELL_BYTES),
    )?;
    to_json(&json!({
        "sheets": raw.sheets.iter().map(sheet_json).collect::<Vec<_>>(),
        "guessed_encoding": raw.guessed_encoding,
        "read_only": raw.read_only.map(|why| refusal_json(why, None)),
    }))
}

pub fn edit(folder: &Folder, game: Option<&str>, EditCells { file, sheet, cells }: EditCells) -> Result<String> {
    let (bytes, requests) = (folder.require(&file)?, requests(folder, game, &file)?);
    let request = Request { sheet, ..requests.first().cloned().unwrap_or_default() };
    let edits: Vec<_> = cells.into_iter().map(|(row, column, text)| CellEdit { row, column, text }).collect();
    if edits.is_empty() {
        return Err(bad_request("`cells` is empty"));
    }
    let edited = turnwright_tables::edit(&file, bytes, &request, &edits).and_then(|edited| {
        match needed_result(&file, bytes, &edited, &requests)? {
            Some(place) => Err(EditError::Refused(Refusal::StaleResult, Some(place))),
            None => Ok(edited),
        }
    });
    turnwright_budget::status()?;
    to_json(&match edited {
        Ok(Edited { bytes, uncalculated }) => json!({
            "files": Folder::from_iter([(file, bytes)]),
            "uncalculated": uncalculated.iter().map(place_json).collect::<Vec<_>>(),
        }),
        Err(EditError::Refused(why, place)) => json!({"refused": refusal_json(why, place.as_ref())}),
        Err(EditError::Unreadable(error)) => return Err(unreadable(&file, &error)),
    })
}

/// What the game reads from a file.
fn requests(folder: &Folder, game: Option<&str>, path: &str) -> Result<Vec<Request>> {
    let tables = game.map(|game| tables_of(folder, game)).transpose()?.unwrap_or_default();
    let files = tables.into_iter().filter_map(|table| table.file);
    Ok(files.filter(|file| file.path == path).map(|file| file.request).collect())
}

/// A formula that has lost its result, and that a table can't do without.
fn needed_result(file: &str, old: &[u8], edited: &Edited, requests: &[Request]) -> Result<Option<Place>, EditError> {
    if edited.uncalculated.is_empty() {
        return Ok(None);
    }
    let (mut old, mut new) = (Book::open(file, old)?, Book::open(file, &edited.bytes)?);
    for request in requests {
        let ((before, report), (after, _)) = (old.locate(request), new.locate(request));
        let (before, after) = (before.unwrap_or_default(), after.unwrap_or_default());
        let is_needed = |place: &&Place| place.sheet == report.sheet && is_read(place, &before, &after, &report);
        if let Some(place) = edited.uncalculated.iter().find(is_needed) {
            return Ok(Some(place.clone()));
        }
    }
    Ok(None)
}

fn is_read(&Place { row, column, .. }: &Place, before: &Area, after: &Area, report: &ReadReport) -> bool {
    // A formula before the table's columns can give `##`, and so decide whether its row is read.
    let is_before_columns = before.columns.keys().next().is_some_and(|&first| column < first);
    let was_left_out = || report.left_out.iter().any(|part| part.kind == "row" && part.at == row.to_string());
    let was_a_mark = is_before_columns && after.body.contains(&row) && was_left_out();
    before.contains(row, column) || after.contains(row, column) || was_a_mark
}

fn sheet_json(sheet: &RawSheet) -> Json {
    let cells = sheet.cells.iter().map(|cell| {
        let kind = match cell.kind {
            RawKind::Text => "text",
            RawKind::Number => "number",
            RawKind::Date => "date",
            RawKind::Error => "error",
            RawKind::Uncalculated => "uncalculated",
        };
        json!([cell.row, cell.column, cell.text, kind, cell.formula])
    });
    json!({"name": sheet.name, "hidden": sheet.is_hidden, "cells": cells.collect::<Json>(), "merges": sheet.merges})
}

fn place_json(place: &Place) -> Json {
    json!({"sheet": place.sheet, "row": place.row, "column": place.column})
}

fn refusal_json(why: Refusal, place: Option<&Place>) -> Json {
    let message = place.map_or_else(|| why.to_string(), |place| format!("{place}: {why}"));
    json!({"reason": why.name(), "message": message, "cell": place.map(place_json)})
}
