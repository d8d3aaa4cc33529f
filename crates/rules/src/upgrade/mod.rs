//! Moving a game file to the latest format.

mod changes;

use turnwright_syntax::{Datum, Mistake, Mistakes};

use crate::file::text_file;
use crate::{Files, Format, Rules};
pub use changes::Change;

/// A game file in the latest format.
pub struct Upgrade {
    /// The new file. Only the number of its format differs, so its comments, layout and encoding are kept.
    pub bytes: Vec<u8>,
    /// The rules that differ, and that this game may meet.
    pub changes: Vec<Change>,
}

impl Rules {
    /// Gives `None` if the game is in the latest format already. `folder` is as for [`Rules::load`].
    pub fn upgrade(&self, name: &str, folder: &dyn Files) -> Result<Option<Upgrade>, Mistakes> {
        if self.format() == Format::LATEST {
            return Ok(None);
        }
        let bytes = with_latest_format(name, &self.files()[0].1)?;
        let upgraded = Rules::load(name, &bytes, folder)?;
        // A game that needs params to be set can't be checked any further.
        if check(self).is_ok() {
            check(&upgraded)?;
        }
        Ok(Some(Upgrade { bytes, changes: changes::that_may_affect(self, &upgraded) }))
    }
}

fn check(rules: &Rules) -> Result<(), Mistakes> {
    rules.defaults().bind()?.check()
}

/// In every encoding that is read, the digit is one byte with its ASCII value. Other characters may hold that byte
/// too, so each candidate is decoded and compared.
fn with_latest_format(name: &str, bytes: &[u8]) -> Result<Vec<u8>, Mistake> {
    let file = text_file(name, bytes)?;
    let number = Datum::from_toml(&file)?.get("format").map_or(file.clone(), |format| format.span.clone());
    let unwritten = || Mistake::at(&number, "this can't be changed in place").help("write `format = 1`");
    let digit = number.range().start + number.text().find('1').ok_or_else(unwritten)?;
    let (before, after) = (&file.text()[..digit], &file.text()[digit + 1..]);
    let (wanted, mut changed) = (format!("{before}2{after}"), bytes.to_vec());
    for at in (0..bytes.len()).filter(|&at| bytes[at] == b'1').skip(before.matches('1').count()) {
        changed[at] = b'2';
        if text_file(name, &changed).is_ok_and(|file| file.text() == wanted) {
            return Ok(changed);
        }
        changed[at] = b'1';
    }
    Err(unwritten())
}
