//! Turns the database of an RPG Maker MV or MZ project into tables for the built-in game `rpgmaker`.
//!
//! The battle rules are in that game file. This crate only translates data, and does no I/O. JavaScript is parsed, and
//! never run.

mod battlers;
mod database;
mod events;
mod formula;
mod game_file;
mod left_out;
mod plugins;
mod skills;
mod tables;
mod troops;

use std::fmt;

use database::Database;
pub use database::FILES;
pub use left_out::{Kind, LeftOut};
use tables::Tables;

/// The generated game file, which names the tables.
pub const GAME_FILE: &str = "project.toml";
/// The list of what was left out.
pub const LEFT_OUT_FILE: &str = "left-out.txt";
/// The project's list of plugins, which it need not have.
pub const PLUGINS_FILE: &str = "plugins.js";

/// A translated project.
#[derive(Debug)]
pub struct Project {
    /// The project's name, with its version and a count of what was left out.
    pub title: String,
    /// `mv` or `mz`.
    pub version: &'static str,
    /// Each file's name and text. They belong in one folder.
    pub files: Vec<(String, String)>,
    /// What the game doesn't have.
    pub left_out: Vec<LeftOut>,
    /// Settings that the user should know of.
    pub notes: Vec<String>,
}

/// Why a project can't be imported.
#[derive(Debug)]
pub struct Error {
    /// The file at fault.
    pub file: &'static str,
    /// The row's id, in a file that has rows.
    pub row: Option<usize>,
    /// What is wrong. Lines after the first are advice.
    pub message: String,
}

impl Error {
    fn new(file: &'static str, row: Option<usize>, message: impl fmt::Display) -> Error {
        Error { file, row, message: message.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = self.row.map(|row| format!(", row {row}")).unwrap_or_default();
        write!(f, "{}{row}: {}", self.file, self.message)
    }
}

/// Translates a project. `file` gives the bytes of each of [`FILES`], and of [`PLUGINS_FILE`] if there is one.
pub fn import<'a>(file: &dyn Fn(&str) -> Option<&'a [u8]>) -> Result<Project, Error> {
    let database = Database::read(file)?;
    let mut tables = Tables::new(&database);
    let random_speed = plugins::read(file(PLUGINS_FILE), &mut tables)?;
    battlers::write(&mut tables)?;
    skills::write(&mut tables)?;
    troops::write(&mut tables)?;
    let mut files = vec![(GAME_FILE.into(), game_file::text(&tables, random_speed)?)];
    let Tables { written, mut left_out, notes, .. } = tables;
    files.extend(written.into_iter().map(|(name, table)| (format!("{name}.csv"), table.finish())));
    left_out.sort_by_key(|entry| entry.kind);
    files.push((
        LEFT_OUT_FILE.into(),
        left_out::list(&left_out) + &notes.iter().map(|note| format!("note: {note}\n")).collect::<String>(),
    ));

    let version = database.system.version();
    let summary = left_out::summary(&left_out).map(|summary| format!("; leaves out {summary}")).unwrap_or_default();
    let title = format!("{} (RPG Maker {}{summary})", database.system.game_title, version.to_uppercase());
    Ok(Project { title: title.replace(char::is_control, " ").trim().into(), version, files, left_out, notes })
}
