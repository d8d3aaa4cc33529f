//! The mistakes that a check has found.

use turnwright_syntax::{Mistake, Mistakes};

use super::HashSet;
use super::notes::Place;
use crate::file::MAX_MISTAKES;

#[derive(Default)]
pub(super) struct Report {
    mistakes: Found,
    warnings: Found,
    has_stopped: bool,
}

/// A script may be checked several times, so only the first mistake at each place is kept.
#[derive(Default)]
struct Found {
    all: Vec<Mistake>,
    places: HashSet<Option<Place>>,
    /// How many have been offered, repeats included.
    offered: usize,
}

/// A mistake in a function is found again for each list of types that the function is given.
const MAX_OFFERED: usize = 20 * MAX_MISTAKES;

impl Report {
    pub fn has_room(&self, is_warning: bool) -> bool {
        let found = if is_warning { &self.warnings } else { &self.mistakes };
        !self.has_stopped && found.all.len() < MAX_MISTAKES && found.offered < MAX_OFFERED
    }

    pub fn add(&mut self, mistake: Mistake, is_warning: bool) {
        let found = if is_warning { &mut self.warnings } else { &mut self.mistakes };
        found.offered += 1;
        if found.places.insert(mistake.span.as_ref().map(Place::of)) {
            found.all.push(mistake);
        }
    }

    /// Ends the check early, for this reason.
    pub fn stop(&mut self, reason: Mistake) {
        if !std::mem::replace(&mut self.has_stopped, true) {
            self.mistakes.all.push(reason);
        }
    }

    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    /// The warnings, unless there are mistakes.
    pub fn finish(self) -> Result<Vec<Mistake>, Mistakes> {
        match self.mistakes.all.is_empty() {
            true => Ok(Mistakes::in_order(self.warnings.all).0),
            false => Err(self.mistakes()),
        }
    }

    pub fn mistakes(self) -> Mistakes {
        Mistakes::in_order(self.mistakes.all)
    }
}

/// A failure of the lowering in the checker's words, which give more help, if the checker found it too.
pub(crate) fn explained(failure: Mistake, found: &[Mistake]) -> Mistake {
    let place = |mistake: &Mistake| mistake.span.as_ref().map(Place::of);
    found.iter().find(|mistake| place(mistake) == place(&failure)).cloned().unwrap_or(failure)
}
