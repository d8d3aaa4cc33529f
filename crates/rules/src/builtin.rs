//! The games and turn orders that come with the engine. They are ordinary game files.

use crate::Files;

/// A built-in game or turn order.
pub struct Builtin {
    /// What to call it in place of a path.
    pub name: &'static str,
    /// Whether it is a turn order to extend, rather than a game.
    pub is_turn_order: bool,
    /// The game file first, then its tables, each with its file name.
    pub files: &'static [(&'static str, &'static str)],
}

/// Every built-in game and turn order, by name.
pub fn builtins() -> &'static [Builtin] {
    include!(concat!(env!("OUT_DIR"), "/builtins.rs"))
}

impl Files for Builtin {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let file = self.files.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| (*text).into()).ok_or_else(|| format!("`{}` has no such file", self.name))
    }
}
