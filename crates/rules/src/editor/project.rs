//! A game file with its folder, and the texts that it is made of.

use serde::Serialize;
use turnwright_syntax::Mistake;
use turnwright_syntax::Span;
use turnwright_syntax::scan::{Role, Scan, unquoted};

use crate::file::extends::{MAX_EXTENDED, MAX_GAME_FILE, beside, is_path, split_folder};
use crate::file::text;
use crate::{Files, Format};

/// A game that may have mistakes. The fields are the arguments of [`Rules::load`](crate::Rules::load).
#[derive(Clone, Copy)]
pub struct Project<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub folder: &'a dyn Files,
}

/// One of the game files that a game is made of.
#[derive(Serialize)]
pub struct GameText {
    /// What mistakes call it.
    pub file: String,
    pub built_in: bool,
    /// Its encoding, if that had to be guessed.
    pub guessed_encoding: Option<&'static str>,
    /// Its text, with plain line ends and no byte-order mark.
    pub text: String,
}

impl Project<'_> {
    /// The game file, and then all that it extends. A file that can't be read is left out.
    pub fn texts(&self) -> Vec<GameText> {
        let (prefix, main) = split_folder(self.name);
        let (mut paths, mut texts, mut format) = (vec![main.to_owned()], Vec::new(), Format::LATEST);
        for at in 0..=MAX_EXTENDED {
            let Some(path) = paths.get(at).cloned() else { break };
            let built_in = at > 0 && !is_path(&path);
            let bytes = match at {
                0 => Some(self.bytes.to_vec()),
                _ if built_in => format.builtin(&path).map(|builtin| builtin.files[0].1.to_vec()),
                _ => self.folder.read(&path).ok(),
            };
            let file = if built_in { path.clone() } else { format!("{prefix}{path}") };
            let Some(bytes) = bytes.filter(|bytes| bytes.len() <= MAX_GAME_FILE) else { continue };
            let Ok((source, guessed_encoding)) = decoded(&file, &bytes) else { continue };
            if at == 0 {
                format = format_of(source.text());
            }
            for name in values_under(source.text(), "extends").into_iter().take(MAX_EXTENDED) {
                let parent = if is_path(name) { beside(&path, name) } else { Some(name.to_owned()) };
                paths.extend(parent.filter(|parent| !paths.contains(parent)));
            }
            texts.push(GameText { file, built_in, guessed_encoding, text: source.text().into() });
        }
        texts
    }
}

fn decoded(file: &str, bytes: &[u8]) -> Result<(Span, Option<&'static str>), Mistake> {
    let decoded = text::decode(file, bytes, None)?;
    Ok((text::source(file, decoded.text)?, decoded.guess))
}

/// The format that a text says that it has, or else the latest.
pub(super) fn format_of(text: &str) -> Format {
    if values_under(text, "format") == ["1"] { Format::One } else { Format::LATEST }
}

/// The plain values under a key at the top of a file.
pub(super) fn values_under<'a>(text: &'a str, key: &str) -> Vec<&'a str> {
    let values = Scan::of(text).leaves.into_iter().filter(|leaf| matches!(leaf.role, Role::Value | Role::Item));
    values
        .filter(|leaf| matches!(&leaf.path[..], [only] if **only == *key))
        .map(|leaf| unquoted(&text[leaf.range]))
        .collect()
}
