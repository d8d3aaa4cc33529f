//! Declarations that free sides keep from each other.
//!
//! The program takes declarations one after another, so each is a position that holds the earlier ones. An analysis
//! must not let a side choose by its rival's. So a state tells which choices belong together, and the analysis solves
//! them as one. A position has one more word for this, which says who has a secret.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use turnwright_fight::Error;
use turnwright_ir::Pause;
use turnwright_machine::Place;

use crate::ending::index_in;
use crate::{Abort, Choice, Space, State};

/// The bit which says that dice have been rolled since a secret was made. Each side has one of the bits above it.
const ROLLED: i64 = 1;

/// Where a choice stands among those that rivals make at the same time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Secrecy {
    /// No rival's choice is made at the same time.
    #[default]
    Open,
    /// It is a declaration, and nothing is secret yet.
    First,
    /// It comes straight after a declaration that is still secret.
    Later {
        /// A hash of its menu, if a rival has a secret.
        menu: u64,
    },
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Declarations {
    word: i64,
    /// The word once the open position has been answered.
    answered: i64,
    secrecy: Secrecy,
}

impl Declarations {
    pub fn from_word(word: i64) -> Declarations {
        Declarations { word, ..Declarations::default() }
    }

    pub fn word(self) -> i64 {
        self.word
    }

    pub fn answer(&mut self) {
        self.word = self.answered;
    }

    pub fn pass(&mut self, pause: Pause) {
        if pause == Pause::Reveal {
            self.word = 0;
        }
    }
}

impl State {
    /// Where the open choice stands among the declarations of rivals.
    #[inline]
    pub fn secrecy(&self) -> Secrecy {
        self.declarations.map_or(Secrecy::Open, |declarations| declarations.secrecy)
    }

    /// The word of its position that says which rivals have a secret, if it has one.
    #[inline(always)]
    pub fn declared(&self) -> Option<i64> {
        self.declarations.map(Declarations::word)
    }

    /// Whether the declaration of the unit in a slot is hidden from the side that has the open choice.
    pub fn hides_declaration_of(&self, slot: usize) -> bool {
        let (space, side) = (&self.space, self.space.side_of(&self.machine, slot));
        let is_own = match space.has_rivals {
            true => side == space.chooser.as_ref().and_then(|cell| index_in(&self.machine, cell)),
            false => side.is_some_and(|side| space.free.contains(&side)),
        };
        !is_own && self.is_declaring()
    }

    /// Notes what answering a position that has just been opened will make secret.
    pub(crate) fn open_declaration(&mut self, choice: Option<&Choice>) -> Result<(), Abort> {
        let word = self.declarations.map_or(0, Declarations::word);
        let (answered, secrecy) = match choice {
            Some(choice) if self.is_declaring() => {
                let (own, is_real) = (2 << choice.side.min(60), choice.options > 1);
                let is_in_the_dark = is_real && word & !(own | ROLLED) != 0;
                let secrecy = match word & ROLLED {
                    ROLLED if is_in_the_dark => return Err(rolled_between_declarations().into()),
                    ROLLED => Secrecy::Open,
                    _ if word == 0 => Secrecy::First,
                    _ if is_in_the_dark => Secrecy::Later { menu: FixedState::default().hash_one(self.menu().key()) },
                    _ => Secrecy::Later { menu: 0 },
                };
                (if is_real { word | own } else { word }, secrecy)
            }
            _ => (if word == 0 { 0 } else { word | ROLLED }, Secrecy::Open),
        };
        self.declarations = Some(Declarations { word, answered, secrecy });
        Ok(())
    }
}

impl Space {
    /// The words of a position at this place that a side can't see all of while rivals declare.
    pub fn secret_words(&self, place: Place) -> Vec<usize> {
        let declared = self.legend.variables().filter(|variable| variable.is_declaration);
        let cells = declared
            .filter_map(|variable| self.executable.word_of(place.without_bigs(), variable.array, variable.index));
        cells.chain([self.executable.width(place)]).collect()
    }
}

fn rolled_between_declarations() -> Error {
    Error::bad_input(
        "best play for both sides can't be proved: a side chooses after a roll, while its rival's declaration is secret\n\
         help: roll before the first `declare`, or after the last choice",
    )
}
