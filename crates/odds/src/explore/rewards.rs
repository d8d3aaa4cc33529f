//! Telling which reward a machine has run up, mostly without reading a number.

use foldhash::HashMap;
use turnwright_machine::{Machine, Watched};

use super::arena::Arena;
use super::catalogue::{Catalogue, Novelty};
use crate::graph::RewardId;

/// The most rewards that a thread remembers by their words.
const MOST_KNOWN: usize = 1 << 12;

#[derive(Clone)]
pub(super) struct Rewards<'a> {
    arena: &'a Arena,
    totals: Watched,
    last: Option<RewardId>,
    known: HashMap<Vec<i64>, RewardId>,
}

impl<'a> Rewards<'a> {
    pub fn new(arena: &'a Arena) -> Rewards<'a> {
        Rewards { arena, totals: arena.watch_totals(), last: None, known: HashMap::default() }
    }

    /// The number of the machine's totals. If they have none, it notes that, and the answer means nothing.
    #[inline(always)]
    pub fn of(&mut self, machine: &Machine, catalogue: &Catalogue, novelties: &mut Vec<Novelty>) -> RewardId {
        if !machine.look(&mut self.totals) || self.last.is_none() {
            self.last = self.look_up(machine, catalogue, novelties);
        }
        self.last.unwrap_or_default()
    }

    fn look_up(&mut self, machine: &Machine, catalogue: &Catalogue, novelties: &mut Vec<Novelty>) -> Option<RewardId> {
        let words = self.totals.words();
        if let Some(&reward) = words.and_then(|words| self.known.get(words)) {
            return Some(reward);
        }
        let totals = self.arena.read_totals(machine);
        let Some(&reward) = catalogue.reward_ids.get(&totals) else {
            novelties.push(Novelty::Reward(totals));
            return None;
        };
        self.known.extend(words.filter(|_| self.known.len() < MOST_KNOWN).map(|words| (words.to_vec(), reward)));
        Some(reward)
    }
}
