//! The game that a request gives.

use serde_json::value::RawValue;
use serde_json::{Map, Value as Json};
use turnwright_lab::set_by;

use super::line::Line;
use super::{Session, bad_request};
use crate::folder::Folder;
use crate::request::Subject;
use crate::words::excerpt;
use crate::{Error, Named, Params, Result};

/// Without `game` or `text`, it is a variant of another game.
pub(super) struct GameFields<'a> {
    /// The path of a game file among `files`, or the name of a built-in game.
    pub game: Option<String>,
    /// The text of a game file.
    pub text: Option<String>,
    files: Option<&'a RawValue>,
    pub params: Option<&'a RawValue>,
    /// Params and cells as `--set` takes them, which are set last.
    pub set: Vec<(String, String)>,
    /// The flag in which a mistake in those is placed.
    flag: &'static str,
}

/// The files and the game of an earlier request. An editor sends the same ones many times.
#[derive(Default)]
pub(super) struct Latest {
    /// The JSON that `folder` was read from.
    files: String,
    folder: Folder,
    /// The `game` and the `text` that were loaded from that folder.
    loaded: Option<([Option<String>; 2], Params)>,
}

impl<'a> GameFields<'a> {
    pub fn take(line: &mut Line<'a>) -> Result<GameFields<'a>> {
        let set = line.take::<Named<String>>("set")?.unwrap_or_default();
        Ok(GameFields {
            game: line.take("game")?,
            text: line.take("text")?,
            files: line.take_raw("files"),
            params: line.take_raw("params"),
            set: set.iter().map(|(name, text)| (name.into(), text.clone())).collect(),
            flag: "--set",
        })
    }

    /// The variant of another game that `--with` gives.
    pub fn with(set: Vec<(String, String)>) -> GameFields<'a> {
        GameFields { game: None, text: None, files: None, params: None, set, flag: "--with" }
    }

    /// The same, with the other's files unless it has its own.
    pub fn with_files_of(self, other: &GameFields<'a>) -> GameFields<'a> {
        GameFields { files: self.files.or(other.files), ..self }
    }

    pub fn has_files(&self) -> bool {
        self.files.is_some()
    }

    /// The fields as they were given, other than the files.
    pub fn shown(&self) -> Map<String, Json> {
        let set = (!self.set.is_empty()).then(|| self.set.iter().map(|(name, text)| (name, text.as_str())).collect());
        let params = self.params.and_then(|params| serde_json::from_str(params.get()).ok());
        let [game, text] = [&self.game, &self.text].map(|field| field.as_deref().map(Json::from));
        let given = [("game", game), ("text", text), ("params", params), ("set", set)];
        given.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }

    pub fn apply(&self, mut params: Params, folder: &Folder) -> Result<Params> {
        self.params.map(|values| params.set_json(values.get())).transpose()?;
        self.set.iter().try_for_each(|(name, text)| set_by(self.flag, &mut params.values, name, text, folder))?;
        Ok(params)
    }
}

impl Session {
    /// The request's `files`, of which there may be none.
    pub(super) fn folder(&mut self, fields: &GameFields<'_>) -> Result<Folder> {
        let files = fields.files.map_or("{}", RawValue::get);
        if self.latest.files != files {
            let folder = serde_json::from_str(files).map_err(|error| bad_request(format!("`files`: {error}")))?;
            self.latest = Latest { files: files.into(), folder, loaded: None };
        }
        Ok(self.latest.folder.clone())
    }

    /// The game that the fields give, or else `base`, with its params set. It opens no file on disk.
    pub(super) fn open(&mut self, fields: &GameFields<'_>, base: Subject) -> Result<Subject> {
        let folder = self.folder(fields)?;
        let names = [fields.game.clone(), fields.text.clone()];
        let params = match &self.latest.loaded {
            _ if names == [None, None] && fields.params.is_none() && fields.set.is_empty() => return Ok(base),
            _ if names == [None, None] => base.params()?,
            Some((known, params)) if *known == names => params.clone(),
            _ => self.latest.loaded.insert((names, load(fields, &folder)?)).1.clone(),
        };
        fields.apply(params, &folder).map(Subject::Params)
    }
}

fn load(fields: &GameFields<'_>, folder: &Folder) -> Result<Params> {
    let is_built_in = |name: &str| crate::builtin_games().any(|builtin| builtin.name == name);
    match (&fields.game, &fields.text) {
        (None, Some(text)) => Params::load("game.toml", text.as_bytes(), folder),
        (Some(name), None) if is_built_in(name) && folder.get(name).is_none() => Params::builtin(name),
        (Some(path), None) if fields.has_files() => folder.load(path),
        (Some(name), None) => {
            let help = "a question opens no file: send the game among `files`, or `start` it and then ask with no game";
            Err(Error::BadInput(format!("`{}` is not a built-in game\nhelp: {help}", excerpt(name, 80))))
        }
        _ => Err(bad_request("give `game` or `text`, and not both")),
    }
}
