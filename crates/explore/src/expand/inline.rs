//! Making a small roll that follows an option a part of that move.

use foldhash::HashMap;
use turnwright_machine::RollTerms;
use turnwright_space::Bookmark;

use super::{Expander, Work};
use crate::Player;
use crate::catalogue::Halt;

/// A wider roll stays a position, since many options may lead to it, and its outcomes may be run in stretches.
const MOST_OUTCOMES: i64 = 6;

/// The most rolls that a thread remembers by their terms.
const MOST_KNOWN: usize = 1 << 10;

#[derive(Clone)]
pub(super) struct Inliner {
    choice: Bookmark,
    /// The number of each roll in the catalogue.
    known: HashMap<RollTerms, u32>,
}

impl Inliner {
    pub fn new(choice: Bookmark) -> Inliner {
        Inliner { choice, known: HashMap::default() }
    }
}

impl<P: Player> Expander<P> {
    /// If an option has led to a roll that is inlined, adds an edge for each outcome. Gives whether it did.
    #[inline]
    pub(super) fn try_inlining(&mut self, work: &mut Work<'_>) -> Result<bool, Halt> {
        let Some(Inliner { choice, known }) = &mut self.inliner else { return Ok(false) };
        let Some(terms) = self.state.machine().roll_terms().filter(|it| it.outcomes() <= MOST_OUTCOMES) else {
            return Ok(false);
        };
        let id = match known.get(&terms) {
            Some(&id) => id,
            None => {
                let id = work.tables.roll(self.state.machine().roll().expect("it has the terms of a roll"))?;
                known.extend((known.len() < MOST_KNOWN).then_some((terms, id)));
                id
            }
        };
        self.state.open_roll(choice)?;
        let pattern = &mut self.scratch.pattern;
        pattern.inlined.push((pattern.runs.len() as u32, id));
        for nth in 0..work.tables.catalogue().outcomes[id as usize].answers.len() {
            let arrival = self.state.take(work.tables.catalogue().outcomes[id as usize].answers[nth])?;
            self.add_edge(arrival, 1, work)?;
            self.scratch.open_edge = None;
        }
        self.inliner.iter_mut().for_each(|inliner| self.state.reopen(&mut inliner.choice));
        Ok(true)
    }
}
