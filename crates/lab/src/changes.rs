//! What differs between two versions of a game.

use turnwright_fight::{Control, Result};
use turnwright_rules::{Edit, Params};

use crate::{Change, Changes};

const MAX_LISTED: usize = 1000;

/// A comparison that is stopped still says what it compared, so only the memory budget holds here.
pub fn changes(before: &Params, after: &Params, control: &Control) -> Result<Changes> {
    let mut changes = Changes::default();
    let note = &mut |Edit { name, label, values: [before, after] }| {
        changes.count += 1;
        if changes.listed.len() < MAX_LISTED {
            changes.listed.push(Change { name, label, before, after });
        }
    };
    control.unhurried().within(|| Ok(before.edits(after, note)?))?;
    Ok(changes)
}
