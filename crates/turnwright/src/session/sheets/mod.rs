//! The protocol's requests that serve an editor of tables.

mod cells;
mod layouts;

use serde_json::json;
use turnwright_rules::{DeclaredTable, declared_tables};
use turnwright_tables::TableError;

use super::game::GameFields;
use super::line::Line;
use super::{Session, bad_request, to_json};
use crate::folder::Folder;
use crate::request::Subject;
use crate::{Error, Mistakes, Result};

pub(super) const VERBS: [&str; 4] = ["tables", "table_layouts", "sheets", "edit_cells"];

pub(super) fn answer(session: &mut Session, verb: &str, mut line: Line<'_>) -> Result<String> {
    let fields = GameFields::take(&mut line)?;
    if verb == "tables" {
        line.finish()?;
        let params = session.open(&fields, Subject::None)?.params()?;
        return to_json(&json!({"tables": params.tables()?, "notes": params.notes()}));
    }
    if fields.text.is_some() || fields.params.is_some() || !fields.set.is_empty() {
        return Err(bad_request(format!(
            "`{verb}` is about the files as they are: it takes no `text`, `params` or `set`"
        )));
    }
    let (folder, game) = (session.folder(&fields)?, fields.game.as_deref());
    match verb {
        "sheets" => cells::sheets(&folder, game, line.rest()?),
        "edit_cells" => cells::edit(&folder, game, line.rest()?),
        _ => {
            line.finish()?;
            let game = game.ok_or_else(|| bad_request("it lacks `game`"))?;
            layouts::answer(&folder, game, session.open(&fields, Subject::None).and_then(|it| it.params()))
        }
    }
}

/// The tables that a game declares. It has none if its file has a mistake that hides them.
fn tables_of(folder: &Folder, game: &str) -> Result<Vec<DeclaredTable>> {
    let tables = declared_tables(game, folder.require(game)?, &folder.beside(game));
    Ok(without_mistakes(tables.map_err(Error::from))?.unwrap_or_default())
}

/// Sets a game's mistakes apart from the errors that end a request, such as a budget's.
fn without_mistakes<T>(result: Result<T>) -> Result<Result<T, Mistakes>> {
    match result {
        Err(Error::Mistakes(mistakes)) => Ok(Err(mistakes)),
        other => other.map(Ok),
    }
}

fn unreadable(file: &str, error: &TableError) -> Error {
    turnwright_budget::status().map_or_else(Error::from, |()| Error::bad_input(format!("{file}: {error}")))
}
