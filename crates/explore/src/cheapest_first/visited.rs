//! Storing the positions that the queue gives, each with its parent.

use std::ops::Range;

use super::queue::Batch;
use crate::graph::{Node, START};
use crate::store::{Table, hash};

/// The limbs of all the recent keys together. So few stay in the processor's cache.
const RECENT_LIMBS: usize = 1 << 15;

/// What a search keeps of its visits beside the table.
pub struct Visited {
    /// One for every stored position.
    parents: Vec<Node>,
    /// Stored keys of `stride` limbs, each at a place that its hash picks. Most moves lead where one just before did,
    /// and those are dropped here, without a look at the table. It starts as zeros, which are the key of the start.
    recent: Vec<u32>,
    stride: usize,
    /// The indices in a batch of the keys that weren't recent.
    fresh: Vec<u32>,
}

impl Visited {
    /// For a table that holds only the start.
    pub fn new() -> Visited {
        Visited { parents: vec![START], recent: Vec::new(), stride: 0, fresh: Vec::new() }
    }

    /// The position whose move first led to `node`.
    pub fn parent(&self, node: Node) -> Node {
        self.parents[node as usize]
    }

    /// The most bytes that it holds while it takes `more` positions.
    pub fn bytes_with(&self, more: usize) -> usize {
        (self.parents.len() + self.recent.len() + self.fresh.len() + more) * size_of::<u32>()
    }

    /// Stores those of some positions of a batch that are new, in order.
    pub fn insert(&mut self, batch: &Batch, part: Range<usize>, table: &mut Table) {
        let (limbs, stride) = (batch.keys.limbs(), batch.keys.stride());
        if stride != self.stride {
            (self.recent, self.stride) = (vec![0; RECENT_LIMBS.next_multiple_of(stride)], stride);
        }
        // Nearly every search has short keys, whose loops then unroll.
        match stride {
            1 => self.find_fresh(limbs, 1, part),
            2 => self.find_fresh(limbs, 2, part),
            _ => self.find_fresh(limbs, stride, part),
        }
        table.insert_fresh(&batch.keys, &self.fresh, |index| self.parents.push(batch.parents[index]));
    }

    /// Lists the keys that aren't recent, and makes them so.
    #[inline(always)]
    fn find_fresh(&mut self, limbs: &[u32], stride: usize, part: Range<usize>) {
        self.fresh.resize(part.len(), 0);
        let (recent, fresh) = (self.recent.as_mut_slice(), self.fresh.as_mut_slice());
        let (places, mut count) = (RECENT_LIMBS.div_ceil(stride) as u64, 0);
        for (key, index) in limbs[part.start * stride..].chunks_exact(stride).zip(part) {
            let met = &mut recent[(((hash(key) >> 32) * places) >> 32) as usize * stride..][..stride];
            let changes =
                met.iter_mut().zip(key).fold(0, |all, (met, &limb)| all | (std::mem::replace(met, limb) ^ limb));
            // Every index is written, which is faster than guessing which are kept.
            fresh[count] = index as u32;
            count += usize::from(changes != 0);
        }
        self.fresh.truncate(count);
    }
}
