//! Gathering the outcomes of a fused roll into edges. Those that lead the same way with the same rewards are one.

use std::ops::Range;

use super::batch::ExpandedBatch;
use crate::graph::{RewardId, Target};
use crate::store::{hash, same};

/// Only the edges that fill up to half of the slots are found again. Any later outcome is an edge of its own.
const SLOT_BITS: u32 = 8;
const MOST_FOUND: usize = 1 << (SLOT_BITS - 1);

/// What an outcome adds at the first roll, and at the follow-up if there is one.
pub(super) type Rewards = (RewardId, Option<RewardId>);

#[derive(Clone)]
pub(super) struct Merger {
    pub edges: ExpandedBatch,
    /// The exit and the rewards of each.
    labels: Vec<(Option<Target>, Rewards)>,
    /// A hash table of edges, each plus 1.
    slots: [u8; 1 << SLOT_BITS],
}

impl Default for Merger {
    fn default() -> Merger {
        Merger { edges: ExpandedBatch::default(), labels: Vec::new(), slots: [0; _] }
    }
}

impl Merger {
    pub fn clear(&mut self) {
        self.edges.truncate(0);
        self.labels.clear();
        self.slots.fill(0);
    }

    /// Takes some edges of a batch as outcomes, and adds to `merged` the edge that each becomes.
    #[inline]
    pub fn add(
        &mut self,
        (batch, outcomes): (&ExpandedBatch, Range<usize>),
        rewards: impl Iterator<Item = Rewards>,
        merged: &mut Vec<u32>,
    ) {
        let mut exits = batch.exits_from(outcomes.start).iter().peekable();
        for (outcome, rewards) in outcomes.zip(rewards) {
            let exit = exits.next_if(|exit| exit.0 == outcome).map(|exit| exit.1);
            merged.push(self.edge_for(batch.keys.get(outcome), (exit, rewards)) as u32);
        }
    }

    #[inline(always)]
    fn edge_for(&mut self, key: &[u32], label: (Option<Target>, Rewards)) -> usize {
        let (mut slot, next) = ((hash(key) >> (u64::BITS - SLOT_BITS)) as usize, self.labels.len());
        while let Some(edge) = usize::from(self.slots[slot]).checked_sub(1) {
            if same(key, self.edges.keys.get(edge)) && self.labels[edge] == label {
                return edge;
            }
            slot = (slot + 1) % self.slots.len();
        }
        if next < MOST_FOUND {
            self.slots[slot] = next as u8 + 1;
        }
        self.labels.push(label);
        self.edges.exits.extend(label.0.map(|exit| (next, exit)));
        self.edges.keys.push(key);
        next
    }
}
