//! Positions that wait to be visited, cheapest first, and among equals in the order found.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use turnwright_number::Number;

use crate::graph::Node;
use crate::store::{Keys, Table};

/// Positions, each with the one that led to it. Some may have been visited by the time that their turn comes.
#[derive(Default)]
pub struct Batch {
    pub keys: Keys,
    pub parents: Vec<Node>,
    /// Whether none is stored, and no two are the same.
    pub is_new: bool,
}

impl Batch {
    #[inline]
    pub fn bytes(&self) -> u64 {
        self.keys.bytes() + size_of_val(self.parents.as_slice()) as u64
    }

    /// Stores those of some of its positions that are new, in order, and adds their parents to `parents`.
    pub fn store_in(&self, part: Range<usize>, table: &mut Table, parents: &mut Vec<Node>) {
        let on_new = |index| parents.push(self.parents[index]);
        if self.is_new { table.append(&self.keys, part, on_new) } else { table.insert_new(&self.keys, part, on_new) }
    }

    /// Its positions at these indices.
    pub fn only(&self, indices: &[usize], is_new: bool) -> Batch {
        let mut keys = Keys::with_capacity(indices.len());
        indices.iter().for_each(|&index| keys.push(self.keys.get(index)));
        Batch { keys, parents: indices.iter().map(|&index| self.parents[index]).collect(), is_new }
    }
}

/// The most positions in a batch as it waits.
const BATCH: usize = 1 << 13;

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

    /// How many positions [`pop`](Queue::pop) would give.
    pub fn next_len(&self, batches: usize) -> usize {
        self.by_cost.values().take(1).flatten().take(batches).map(|batch| batch.parents.len()).sum()
    }

    /// Takes up to so many of the cheapest batches, as one.
    pub fn pop(&mut self, batches: usize) -> Option<(Number, Batch)> {
        let mut cheapest = self.by_cost.first_entry()?;
        let (cost, mut batch) = (cheapest.key().clone(), cheapest.get_mut().pop_front()?);
        for Batch { keys, parents, .. } in std::iter::from_fn(|| cheapest.get_mut().pop_front()).take(batches - 1) {
            batch.keys.extend(&keys, 0..keys.len());
            batch.parents.extend(parents);
        }
        if cheapest.get().is_empty() {
            cheapest.remove();
        }
        self.len -= batch.parents.len();
        Some((cost, batch))
    }

    pub fn extend(&mut self, cost: &Number, Batch { keys, parents, .. }: &Batch) {
        let mut range = 0..parents.len();
        self.len += range.len();
        while !range.is_empty() {
            let batches = self.by_cost.entry(cost.clone()).or_default();
            let mut batch = batches.pop_back_if(|last| last.parents.len() < BATCH).unwrap_or_default();
            let part = range.start..range.end.min(range.start + BATCH - batch.parents.len());
            range.start = part.end;
            batch.parents.extend_from_slice(&parents[part.clone()]);
            batch.keys.extend(keys, part);
            batches.push_back(batch);
        }
    }

    /// About how many bytes it holds, with what its lists have to spare.
    pub fn bytes(&self, key_bytes: usize) -> u64 {
        const FOR_EACH_COST: usize = 512;
        (self.len * (key_bytes + size_of::<Node>()) * 5 / 4 + self.by_cost.len() * FOR_EACH_COST) as u64
    }
}
