//! Telling which reward a fight has run up, mostly without reading a number.

use foldhash::HashMap;
use turnwright_machine::Watched;
use turnwright_space::{Space, State};

use crate::catalogue::{Halt, Tables};
use crate::graph::RewardId;

/// The most rewards that a thread remembers by their words.
const MOST_KNOWN: usize = 1 << 12;

#[derive(Clone)]
pub(super) struct RewardCache {
    totals: Watched,
    last: Option<RewardId>,
    known: HashMap<Vec<i64>, RewardId>,
}

impl RewardCache {
    pub fn new(space: &Space) -> RewardCache {
        RewardCache { totals: space.watch_totals(), last: None, known: HashMap::default() }
    }

    /// The number of the state's totals.
    #[inline(always)]
    pub fn of(&mut self, state: &State, tables: &mut Tables<'_>) -> Result<RewardId, Halt> {
        match (state.machine().look(&mut self.totals), self.last) {
            (true, Some(last)) => Ok(last),
            _ => self.look_up(state, tables),
        }
    }

    fn look_up(&mut self, state: &State, tables: &mut Tables<'_>) -> Result<RewardId, Halt> {
        let words = self.totals.words();
        self.last = words.and_then(|words| self.known.get(words)).copied();
        if let Some(reward) = self.last {
            return Ok(reward);
        }
        let reward = tables.reward(state.totals())?;
        self.known.extend(words.filter(|_| self.known.len() < MOST_KNOWN).map(|words| (words.to_vec(), reward)));
        Ok(*self.last.insert(reward))
    }
}
