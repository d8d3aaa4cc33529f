//! Rules as a log holds them: the text of each game file, with no tables.

use super::{Files, Rules};
use crate::{Game, Mistake, Mistakes};

impl Rules {
    /// Reads rules from the names and texts of their files, the main one first. It reads no table and builds no unit,
    /// so its cost depends only on the length of the texts.
    pub fn from_texts(texts: &[(&str, &str)]) -> Result<Rules, Mistakes> {
        let (name, text) = texts.first().ok_or_else(|| Mistake::new("this game has no files"))?;
        Rules::read(name, text.as_bytes(), &Texts(texts), true)
    }

    /// The name and text of each game file that was read, the main one first. One that two others extend is listed twice.
    pub fn texts(&self) -> &[(String, String)] {
        &self.0.texts
    }

    /// The [fingerprint](Game::fingerprint) of a game with these rules and this [JSON of its params](Game::params_json).
    pub fn fingerprint_with(&self, params_json: &[u8]) -> String {
        let mut rules = String::new();
        self.0.root.write_canonical(&mut rules);
        blake3::Hasher::new().update(rules.as_bytes()).update(params_json).finalize().to_hex().to_string()
    }
}

impl Game {
    /// The `params` of what [`write_json`](Game::write_json) writes.
    pub fn params_json(&self) -> Vec<u8> {
        let mut json = Vec::new();
        self.params().write_json(&mut json, &mut |_| {});
        json
    }
}

struct Texts<'a>(&'a [(&'a str, &'a str)]);

impl Files for Texts<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let file = self.0.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| Vec::from(*text)).ok_or_else(|| "it isn't among the game's files".into())
    }
}
