//! Loads game files, checks them and lowers them to the IR.
#![allow(unused)]

mod legend;
mod options;

pub use legend::*;
pub use options::*;
use turnwright_number::Number;

/// Reads the files that a game or a setting names. The crate does no I/O of its own.
pub trait Files {
    /// The bytes at `path`, or why they can't be read.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;
}

/// No files at all.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        Err("there are no files to read here".into())
    }
}

/// One or more mistakes in what a user gave. `Display` renders each with its source line.
#[derive(Clone, Debug)]
pub struct Mistakes(pub Vec<Mistake>);

/// One mistake, with its place.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Mistake {
    pub message: String,
    pub help: Option<String>,
    pub file: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

impl Mistakes {
    /// The messages, with their source lines, in colour if asked.
    pub fn render(&self, colour: bool) -> String {
        todo!()
    }
}

impl std::fmt::Display for Mistakes {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.render(false))
    }
}

impl std::error::Error for Mistakes {}

/// A built-in game or turn order.
pub struct Builtin {
    pub name: &'static str,
    /// Whether it is a turn order to extend, rather than a game.
    pub is_turn_order: bool,
    /// The game file first, then its tables, each with its file name.
    pub files: &'static [(&'static str, &'static str)],
}

pub fn builtins() -> &'static [Builtin] {
    &[]
}

/// The JSON Schema of game files.
pub fn schema() -> &'static str {
    todo!()
}

/// A game file, with all that it extends and its default params. Cheap to clone.
#[derive(Clone)]
pub struct Rules {}

impl Rules {
    /// `name` is for messages. `folder` reads paths relative to the game file's folder; a path that leaves the folder
    /// by its text is refused here, and one that leaves it by a link is for `folder` to refuse.
    pub fn load(name: &str, bytes: &[u8], folder: &dyn Files) -> Result<Rules, Mistakes> {
        todo!()
    }
    pub fn builtin(name: &str) -> Result<Rules, Mistakes> {
        todo!()
    }
    pub fn title(&self) -> &str {
        todo!()
    }
    /// The files that the game was read from, itself first, without built-in turn orders.
    pub fn files(&self) -> &[(String, Vec<u8>)] {
        todo!()
    }
    /// The game with its default params.
    pub fn defaults(&self) -> Params {
        todo!()
    }
    pub fn checks(&self) -> &[Check] {
        todo!()
    }
}

/// The rules and a value for each param. Cheap to clone: tables are shared.
#[derive(Clone)]
pub struct Params {}

impl Params {
    /// `--set NAME=TEXT`. `NAME` may be a table's cell, as `table.ROW.column`, where `ROW` is a key, a name, or a row
    /// number from 1. A table is a path for `files`, with `#SHEET` after it to name a sheet.
    pub fn set_text(&mut self, name: &str, text: &str, files: &dyn Files) -> Result<(), Mistakes> {
        todo!()
    }
    /// `--params FILE`: a JSON or TOML object. `files` reads the tables that it names.
    pub fn set_file(&mut self, name: &str, bytes: &[u8], files: &dyn Files) -> Result<(), Mistakes> {
        todo!()
    }
    /// Sets the params from text in the game's judge layout.
    pub fn set_judge_input(&mut self, name: &str, bytes: &[u8]) -> Result<(), Mistakes> {
        todo!()
    }
    /// Sets what a check sets.
    pub fn set_check(&mut self, check: &Check) -> Result<(), Mistakes> {
        todo!()
    }
    /// A param's value (a table is a list of objects), or a cell's, in the form that `set_file` reads.
    pub fn get(&self, name: &str) -> Result<serde_json::Value, Mistakes> {
        todo!()
    }
    /// The params' names, in the order declared.
    pub fn names(&self) -> Vec<String> {
        todo!()
    }
    /// Checks the params against each other, and builds the units.
    pub fn bind(&self) -> Result<Game, Mistakes> {
        todo!()
    }
}

/// Rules with their data: all that decides a fight, but the choices and the seed. Cheap to clone.
#[derive(Clone)]
pub struct Game {}

impl Game {
    pub fn rules(&self) -> &Rules {
        todo!()
    }
    pub fn params(&self) -> &Params {
        todo!()
    }
    pub fn sides(&self) -> &[Side] {
        todo!()
    }
    /// Mistakes in scripts are found here.
    pub fn compile(&self, options: &Options) -> Result<Compiled, Mistakes> {
        todo!()
    }
    /// Checks every script, whether or not these params reach it.
    pub fn check(&self) -> Result<(), Mistakes> {
        todo!()
    }
    /// Hex digits that identify the rules and the data. Comments, layout and file names don't count.
    pub fn fingerprint(&self) -> String {
        todo!()
    }
    /// Appends one JSON object that holds the whole game, with its params and tables.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        todo!()
    }
    /// Reads what `write_json` wrote. It opens no file.
    pub fn from_json(name: &str, json: &str) -> Result<Game, Mistakes> {
        todo!()
    }
}

/// A `[[checks]]` entry of a game file.
#[derive(Clone, Debug)]
pub struct Check {
    pub name: String,
    /// A command and its flags, such as `sim -n 10000 --seed 1`.
    pub ask: String,
    /// A [`Condition`] on the answer.
    pub expect: String,
    /// `file:line:column`
    pub place: String,
}

/// An expression of the game language over the fields of a JSON answer, such as `win.heroes >= 0.6`.
pub struct Condition {}

impl Condition {
    /// `origin` says where the text came from, such as `--first`.
    pub fn parse(origin: &str, text: &str) -> Result<Condition, Mistakes> {
        todo!()
    }
    /// `names` are the bare words that stand for themselves, such as sides and statuses of an answer.
    pub fn holds(&self, answer: &serde_json::Value, names: &[String]) -> Result<bool, Mistakes> {
        todo!()
    }
    /// The value of an expression that gives a number, or `None` where a field is null.
    pub fn number(&self, answer: &serde_json::Value, names: &[String]) -> Result<Option<Number>, Mistakes> {
        todo!()
    }
}
