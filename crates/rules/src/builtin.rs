//! The games and turn orders that come with the engine. They are ordinary game files.

use crate::{Files, Format, Mistakes, Rules};

/// A built-in game or turn order.
pub struct Builtin {
    /// What to call it in place of a path.
    pub name: &'static str,
    /// Whether it is a turn order to extend, rather than a game.
    pub is_turn_order: bool,
    /// The game file first, then its tables, each with its file name.
    pub files: &'static [(&'static str, &'static [u8])],
}

static LATEST: &[Builtin] = include!(concat!(env!("OUT_DIR"), "/builtins.rs"));
static FORMAT_1: &[Builtin] = include!(concat!(env!("OUT_DIR"), "/builtins-format-1.rs"));

/// Every built-in game and turn order, by name.
pub fn builtins() -> &'static [Builtin] {
    LATEST
}

impl Format {
    /// The built-ins that a game of this format extends. Those of an earlier format never change.
    pub(crate) fn builtins(self) -> &'static [Builtin] {
        match self {
            Format::One => FORMAT_1,
            Format::Two => LATEST,
        }
    }

    pub(crate) fn builtin(self, name: &str) -> Option<&'static Builtin> {
        self.builtins().iter().find(|builtin| builtin.name == name)
    }
}

impl Builtin {
    pub(crate) fn load(&self) -> Result<Rules, Mistakes> {
        Rules::load(self.files[0].0, self.files[0].1, self)
    }
}

impl Files for Builtin {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let file = self.files.iter().find(|(name, _)| *name == path);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| format!("`{}` has no such file", self.name))
    }
}
