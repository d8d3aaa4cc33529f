//! Going on past a wrong cell, or a script that can't be parsed, so that one run reports the other mistakes too.
//!
//! Each such part gets a stand-in. A game that has a stand-in is only ever checked, and never given to a caller.

use turnwright_syntax::{Mistake, Mistakes};

use super::MAX_MISTAKES;

/// The mistakes that stand-ins have taken the place of.
#[derive(Default)]
pub(crate) struct Recovery(Vec<Mistake>);

impl Recovery {
    /// Does some reading, and fails if it needed any stand-in.
    pub fn strictly<T>(read: impl FnOnce(&mut Recovery) -> Result<T, Mistakes>) -> Result<T, Mistakes> {
        let mut recovery = Recovery::default();
        match read(&mut recovery) {
            Ok(value) if recovery.0.is_empty() => Ok(value),
            result => Err(recovery.followed_by(result.err().map_or(Vec::new(), |more| more.0))),
        }
    }

    pub fn is_needed(&self) -> bool {
        !self.0.is_empty()
    }

    /// Gives them back if there are too many to go on.
    pub fn note(&mut self, mistakes: Vec<Mistake>) -> Result<(), Mistakes> {
        if self.0.len() + mistakes.len() >= MAX_MISTAKES {
            return Err(Mistakes(mistakes));
        }
        self.0.extend(mistakes);
        Ok(())
    }

    /// What is found at a stand-in is not the user's mistake.
    fn followed_by(mut self, mut more: Vec<Mistake>) -> Mistakes {
        more.retain(|mistake| !self.0.iter().any(|known| is_at_same_place(known, mistake)));
        self.0.extend(more);
        self.0.truncate(MAX_MISTAKES);
        Mistakes(self.0)
    }
}

fn is_at_same_place(one: &Mistake, other: &Mistake) -> bool {
    let (Some(one), Some(other)) = (&one.span, &other.span) else { return false };
    let (ours, theirs) = (one.range(), other.range());
    let overlaps = ours == theirs || ours.start < theirs.end && theirs.start < ours.end;
    one.source.name == other.source.name && (one.source.cell.is_some() || overlaps)
}
