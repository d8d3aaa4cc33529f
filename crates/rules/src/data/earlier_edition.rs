//! The format 1 edition of a built-in game, for the logs that were made with it.

use turnwright_syntax::{Datum, Mistakes};

use super::Params;
use crate::file::text_file;
use crate::{Format, Game, NoFiles, builtins};

impl Game {
    /// The game to use for a file that records this fingerprint.
    ///
    /// If this is a built-in game, and its format 1 edition has that fingerprint with the same params, it is that
    /// edition. Otherwise it is this game, whatever its own fingerprint.
    pub fn edition_with(&self, fingerprint: &str) -> Game {
        let earlier = (self.fingerprint() != fingerprint).then(|| self.earlier_edition()).flatten();
        earlier.filter(|earlier| earlier.fingerprint() == fingerprint).unwrap_or(self).clone()
    }

    fn earlier_edition(&self) -> Option<&Game> {
        let kept = &self.params().values.earlier_edition;
        if kept.get().is_none() {
            // A value that the earlier edition refuses means that none of its logs has these params.
            let game = self.params().in_format_1().and_then(|params| params.map(|it| it.bind()).transpose());
            turnwright_budget::status().ok()?;
            kept.get_or_init(|| game.ok().flatten());
        }
        kept.get()?.as_ref()
    }
}

impl Params {
    /// The params of the format 1 edition, with each value that has been changed here changed there too.
    fn in_format_1(&self) -> Result<Option<Params>, Mistakes> {
        let (file, text) = &self.rules.0.texts[0];
        let builtin = builtins().iter().find(|builtin| builtin.files[0] == (file, text.as_bytes()));
        let Some((builtin, earlier)) = builtin.and_then(|it| Some((it, Format::One.builtin(it.name)?))) else {
            return Ok(None);
        };
        let defaults = builtin.load()?.defaults();
        // A game from a log brings its own copy of the files that it extends.
        if defaults.rules.texts() != self.rules.texts() {
            return Ok(None);
        }
        let mut params = earlier.load()?.defaults();
        let changes = text_file("params.json", &self.json_of_changes_from(&defaults))?;
        params.set_all(&Datum::from_json(&changes)?, &NoFiles)?;
        Ok(Some(params))
    }
}
