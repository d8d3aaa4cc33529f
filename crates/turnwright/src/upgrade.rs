//! Moving a game file to the latest format.

use std::path::{Path, PathBuf};

use serde::Serialize;
use turnwright_rules::{Format, Rules};

use crate::Result;
use crate::files::{Confined, folder_of, game_file_in, read_file};

/// A game file in the latest format. Making one writes nothing.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Upgrade {
    /// The game file.
    pub file: PathBuf,
    /// The format that it has on disk.
    pub from: u8,
    /// The latest format.
    pub to: u8,
    /// The rules that differ between the two, and that this game may meet.
    pub changes: Vec<RuleChange>,
    /// What the file should hold, unless it is in the latest format already. Only the number of its format differs.
    #[serde(skip)]
    pub bytes: Option<Vec<u8>>,
}

/// A rule that differs between two formats.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleChange {
    /// What holds in the later format.
    pub rule: &'static str,
    /// The key of `[timing]` that brings the old rule back when it is false, if there is one.
    pub setting: Option<&'static str>,
    /// The first part of the game that it may affect, as `file:line:column`.
    pub place: String,
}

impl Upgrade {
    /// The upgrade of a game file, or of the one in a folder. It fails if the game would have a mistake afterwards.
    pub fn of(game: impl AsRef<Path>) -> Result<Upgrade> {
        let file = if game.as_ref().is_dir() { game_file_in(game.as_ref())? } else { game.as_ref().into() };
        let (name, folder) = (file.to_string_lossy(), Confined::to(folder_of(&file)));
        let rules = Rules::load(&name, &read_file(&file)?, &folder)?;
        let (bytes, changes) = rules.upgrade(&name, &folder)?.map(|it| (it.bytes, it.changes)).unzip();
        let changes = changes.into_iter().flatten();
        let changes = changes.map(|it| RuleChange { rule: it.rule, setting: it.setting, place: it.place }).collect();
        Ok(Upgrade { from: rules.format() as u8, to: Format::LATEST as u8, changes, bytes, file })
    }
}
