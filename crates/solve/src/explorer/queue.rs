//! Positions that wait to be visited, cheapest first, and among equals in the order found.

use std::collections::{BTreeMap, VecDeque};

use turnwright_number::Number;
use turnwright_search::{Id, Keys};

/// The most positions in a batch.
pub const BATCH: usize = 1 << 16;

/// Positions, each with the one that led to it. Some may have been visited by the time that their turn comes.
#[derive(Default)]
pub struct Batch {
    pub keys: Keys,
    pub parents: Vec<Id>,
}

#[derive(Default)]
pub struct Queue {
    by_cost: BTreeMap<Number, VecDeque<Batch>>,
    len: usize,
}

impl Queue {
    /// The cost of the next batch.
    pub fn cost(&self) -> Option<&Number> {
        self.by_cost.keys().next()
    }

    pub fn pop(&mut self) -> Option<(Number, Batch)> {
        let mut cheapest = self.by_cost.first_entry()?;
        let (cost, batch) = (cheapest.key().clone(), cheapest.get_mut().pop_front()?);
        if cheapest.get().is_empty() {
            cheapest.remove();
        }
        self.len -= batch.parents.len();
        Some((cost, batch))
    }

    /// Adds a position for each of the parents, whose key `write_key` gives.
    pub fn extend(&mut self, cost: Number, parents: &[Id], mut write_key: impl FnMut(usize, &mut Keys)) {
        let mut done = 0;
        while done < parents.len() {
            let batches = self.by_cost.entry(cost.clone()).or_default();
            let mut batch = batches.pop_back_if(|last| last.parents.len() < BATCH).unwrap_or_default();
            let end = parents.len().min(done + BATCH - batch.parents.len());
            batch.parents.extend_from_slice(&parents[done..end]);
            (done..end).for_each(|index| write_key(index, &mut batch.keys));
            batches.push_back(batch);
            done = end;
        }
        self.len += parents.len();
    }

    /// About how many bytes it holds, with what its lists have to spare.
    pub fn bytes(&self, key_bytes: usize) -> u64 {
        const FOR_EACH_COST: usize = 512;
        (self.len * (key_bytes + size_of::<Id>()) * 5 / 4 + self.by_cost.len() * FOR_EACH_COST) as u64
    }
}
