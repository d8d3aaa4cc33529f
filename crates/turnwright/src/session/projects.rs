//! The protocol's requests that give a game's files, or show a log.

use serde_json::{Value as Json, json};

use super::line::Line;
use super::{failure, to_json};
use crate::folder::Folder;
use crate::{Control, Params, ReplayPage, Result, builtin_games};

pub(super) const VERBS: [&str; 4] = ["list", "new", "import", "view"];

pub(super) fn answer(verb: &str, mut line: Line<'_>, control: &Control) -> Result<String> {
    let reply = match verb {
        "list" => list()?,
        "new" => copy(&line.require::<String>("from")?)?,
        "import" => import(&line.require("files")?, &line.take("into")?.unwrap_or_default())?,
        _ => {
            let page = ReplayPage::of_log("the log", line.require::<String>("log")?.as_bytes(), control)?;
            json!({"html": page.html, "objection": page.objection.as_ref().map(failure)})
        }
    };
    line.finish()?;
    to_json(&reply)
}

fn list() -> Result<Json> {
    let entries = |are_turn_orders: bool| -> Result<Vec<Json>> {
        let builtins = builtin_games().filter(|builtin| builtin.is_turn_order == are_turn_orders);
        builtins.map(|it| Ok(json!({"name": it.name, "title": Params::builtin(it.name)?.title()}))).collect()
    };
    Ok(json!({"games": entries(false)?, "turn_orders": entries(true)?}))
}

fn copy(name: &str) -> Result<Json> {
    let params = Params::builtin(name)?;
    let game = params.files().first().map(|(name, _)| name);
    Ok(json!({"game": game, "files": params.files().iter().cloned().collect::<Folder>()}))
}

#[cfg(feature = "import")]
fn import(project: &Folder, into: &Folder) -> Result<Json> {
    let import = crate::import::rpgmaker_in_memory(project, into)?;
    let files: Folder =
        import.files.into_iter().map(|(path, text)| (path.display().to_string(), text.into())).collect();
    Ok(json!({
        "game": import.game,
        "files": files,
        "title": import.title,
        "left_out": import.left_out,
        "notes": import.notes,
    }))
}

#[cfg(not(feature = "import"))]
fn import(_: &Folder, _: &Folder) -> Result<Json> {
    Err(crate::Error::bad_input("this build leaves out the `import` feature"))
}
