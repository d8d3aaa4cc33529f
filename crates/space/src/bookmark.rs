//! Opening the roll that an option has led to, and then going back to the choice.

use turnwright_machine::{Fork, Fuel};

use crate::rivals::Declarations;
use crate::state::Memory;
use crate::{Abort, State};

/// An open choice that has been set aside. It is used again and again, to spare allocation.
#[derive(Clone)]
pub struct Bookmark {
    fork: Fork,
    fuel: Fuel,
    declarations: Option<Declarations>,
    memory: Option<Memory>,
}

impl State {
    /// Room to set one of its choices aside, if it takes [that short cut](crate::ShortCuts::inline_rolls).
    pub fn bookmark(&self) -> Option<Bookmark> {
        let bookmark = Bookmark { fork: Fork::default(), fuel: self.fuel, declarations: None, memory: None };
        self.space.short_cuts.inline_rolls.then_some(bookmark)
    }

    /// Sets the open choice aside, and opens the roll that one of its options has led to.
    #[inline]
    pub fn open_roll(&mut self, choice: &mut Bookmark) -> Result<(), Abort> {
        std::mem::swap(&mut self.fork, &mut choice.fork);
        (choice.fuel, choice.declarations, choice.memory) = (self.fuel, self.declarations, self.memory);
        self.fork_at(None)
    }

    /// Makes the choice that was set aside the open position again.
    #[inline]
    pub fn reopen(&mut self, choice: &mut Bookmark) {
        std::mem::swap(&mut self.fork, &mut choice.fork);
        (self.fuel, self.declarations, self.memory) = (choice.fuel, choice.declarations, choice.memory);
    }
}
