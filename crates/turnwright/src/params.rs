//! Opening a game, and setting its params.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;
use turnwright_rules::{Family, Files, NoFiles, Rules, TableAsRead};

use crate::files::{Anywhere, Confined, MAX_FILE_BYTES, folder_of, game_file_in, read_file, too_large};
use crate::words::suggest;
use crate::{Error, Game, Result};

/// A game's rules, with a value for each of its params. [`bind`](Params::bind) makes it a [`Game`].
/// It is cheap to clone.
///
/// Loading has no budgets of its own. To load a stranger's game, do it inside [`Control::within`](crate::Control):
///
/// ```
/// use turnwright::{Budget, Control, Error, Params};
///
/// let text = r#"
///     format = 2
///     extends = "sides-alternate"
///     sides = [{ name = "few", units = [{ hp = 1 }] }, { name = "many", units = [{ hp = 1, count = 100000 }] }]
/// "#;
/// let control = Control { max_memory: 1_000_000, ..Control::default() };
/// let game = control.within(|| Params::from_text("upload.toml", text)?.bind());
/// assert!(matches!(game, Err(Error::Budget(Budget::Memory, _))));
/// ```
#[derive(Clone)]
pub struct Params {
    pub(crate) rules: Rules,
    pub(crate) values: turnwright_rules::Params,
    /// The programs that its games share, if they are variants of one that was [left open](Game::leave_open).
    pub(crate) family: Option<Family>,
}

/// A game or a turn order that is built in.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Builtin {
    /// The name that opens or extends it.
    pub name: &'static str,
    /// Whether it is a turn order for games to extend.
    pub is_turn_order: bool,
}

/// The built-in games and turn orders.
pub fn builtin_games() -> impl Iterator<Item = Builtin> + Clone {
    turnwright_rules::builtins().iter().map(|it| Builtin { name: it.name, is_turn_order: it.is_turn_order })
}

/// The JSON Schema of game files, with which an editor can complete and check them.
pub fn schema() -> &'static str {
    turnwright_rules::schema()
}

impl Params {
    /// Opens a game file, a built-in game by its name, or a folder that holds one TOML file, in that order of
    /// preference. The game can read no file outside its own folder.
    pub fn open(game: impl AsRef<Path>) -> Result<Params> {
        Params::open_allowing(game, &[])
    }

    /// The same, where the game may also read tables from inside these folders, as `--allow` lets it.
    pub fn open_allowing(game: impl AsRef<Path>, folders: &[PathBuf]) -> Result<Params> {
        let (path, name) = (game.as_ref(), game.as_ref().to_string_lossy());
        if !path.is_file() && builtin_games().any(|builtin| builtin.name == name) {
            return Params::builtin(&name);
        }
        if !path.exists() && path.extension().is_none() && path.components().count() == 1 {
            let games = builtin_games().filter(|builtin| !builtin.is_turn_order).map(|builtin| builtin.name);
            let help = suggest(&name, "built-in games", games);
            return Err(Error::BadInput(format!("`{name}` is neither a file nor a built-in game\nhelp: {help}")));
        }
        let file = if path.is_dir() { game_file_in(path)? } else { path.into() };
        let mut files = Confined::to(folder_of(&file));
        folders.iter().try_for_each(|folder| files.allow(folder))?;
        Params::load(&file.to_string_lossy(), &read_file(&file)?, &files)
    }

    /// A built-in game.
    pub fn builtin(name: &str) -> Result<Params> {
        Ok(Params::defaults(Rules::builtin(name)?))
    }

    /// A game that names no files. `name` is for messages.
    pub fn from_text(name: &str, text: &str) -> Result<Params> {
        Params::load(name, text.as_bytes(), &NoFiles)
    }

    /// A game whose tables come from `files`, such as an engine's own store of assets.
    pub fn load(name: &str, bytes: &[u8], files: &dyn Files) -> Result<Params> {
        Ok(Params::defaults(Rules::load(name, bytes, files)?))
    }

    /// The game's title.
    pub fn title(&self) -> &str {
        self.rules.title()
    }

    /// The files that the game was read from, itself first, each with its name.
    #[doc(hidden)]
    pub fn files(&self) -> &[(String, Vec<u8>)] {
        self.rules.files()
    }

    /// The params' names, in the order declared.
    pub fn names(&self) -> Vec<String> {
        self.values.names()
    }

    /// Each table as it was read, with the rows and columns that were left out.
    pub fn tables(&self) -> Result<Vec<TableAsRead>> {
        Ok(self.values.tables_as_read()?)
    }

    /// Whatever in its files may not have been read as it was meant, such as a guessed encoding or a skipped row.
    pub fn notes(&self) -> Vec<String> {
        self.values.notes()
    }

    /// A param's value, or a table's cell, named as `table.ROW.column`.
    pub fn get(&self, name: &str) -> Result<serde_json::Value> {
        Ok(self.values.get(name)?)
    }

    /// Sets a param or a cell from text, as `--set` does: a list is `a,b,c`, and a table is the path of any file.
    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        self.set_by("--set", name, text)
    }

    /// The same, with a mistake placed in this flag.
    #[doc(hidden)]
    pub fn set_by(&mut self, flag: &str, name: &str, text: &str) -> Result<()> {
        Ok(turnwright_lab::set_by(flag, &mut self.values, name, text, &Anywhere(Path::new("")))?)
    }

    /// Sets params from the text of a JSON object. It opens no file, so a table is a list of objects.
    pub fn set_json(&mut self, json: &str) -> Result<()> {
        Ok(self.values.set_file("params.json", json.as_bytes(), &NoFiles)?)
    }

    /// Sets params from a JSON or TOML file, as `--params` does. The paths of tables are taken from its folder.
    pub fn set_from_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        Ok(self.values.set_file(&path.to_string_lossy(), &read_file(path)?, &Anywhere(folder_of(path)))?)
    }

    /// Sets params from text in the game's judge layout. `name` is for messages.
    pub fn set_judge_input(&mut self, name: &str, input: impl Read) -> Result<()> {
        let mut input = input.take(MAX_FILE_BYTES + 1);
        let set = self.values.set_judge_input(name, &mut input);
        if input.limit() == 0 { Err(crate::files::unreadable(Path::new(name), &too_large())) } else { Ok(set?) }
    }

    /// Checks the params against each other, and builds the units.
    pub fn bind(&self) -> Result<Game> {
        let game = self.values.bind()?;
        Ok(Game(self.family.as_ref().map_or_else(|| game.clone(), |family| game.in_family(family))))
    }

    fn defaults(rules: Rules) -> Params {
        Params { values: rules.defaults(), rules, family: None }
    }
}
