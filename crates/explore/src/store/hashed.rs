//! Finding a list's keys by their hashes, many at a time.

use std::ops::Range;

use super::index::{Index, Vacancy};
use super::keys::{hash, near_hash, same};
use super::{Keys, Store};
use crate::graph::Node;

/// How many keys are drawn into the cache at a time.
const BATCH: usize = 256;

const FIRST_SLOTS: usize = 1 << 10;
const MOST_RECENT: usize = 1 << 16;
const NO_GUESS: Node = Node::MAX;

/// The limbs of all the keys that were met lately. So few stay in the processor's cache.
const MET_LIMBS: usize = 1 << 15;

/// A hash table of the `stored` keys that each of its methods is given. Most moves lead where one just before did, so
/// a small cache stands in front of it.
pub(super) struct HashedIndex {
    index: Index,
    /// For those who want ids: the first limb and the id of some keys.
    recent: Vec<(u32, Node)>,
    /// For those who don't: stored keys of `met_stride` limbs, each at a place that its hash picks.
    met: Vec<u32>,
    met_stride: usize,
    /// The indices in a batch of the keys that weren't among those.
    fresh: Vec<u32>,
}

impl HashedIndex {
    pub fn new(stored: &Keys) -> HashedIndex {
        let (recent, met, fresh) = Default::default();
        HashedIndex { index: index_of(stored), recent, met, met_stride: 0, fresh }
    }

    /// The most bytes that it holds for so many keys. The old table goes before a larger one is made.
    pub fn bytes_for(&self, keys: u64) -> u64 {
        let caches = 2 * self.recent.len() + self.met.len() + self.fresh.len();
        (slots_for(keys) + caches as u64) * size_of::<u32>() as u64
    }

    #[inline]
    pub fn find(&self, stored: &Keys, key: &[u32]) -> Option<Node> {
        self.probe(stored, key, hash(key), stored.stride()).ok()
    }

    /// The key's id, and whether it is new.
    #[inline]
    pub fn insert(&mut self, stored: &mut Keys, key: &[u32]) -> (Node, bool) {
        let hash = hash(key);
        match self.probe(stored, key, hash, stored.stride()) {
            Ok(id) => (id, false),
            Err(vacancy) => (self.add(stored, key, hash, vacancy), true),
        }
    }

    /// Inserts `keys` in turn, and gives their ids. They must be no longer than the stored ones.
    pub fn insert_all(&mut self, stored: &mut Keys, keys: &Keys) -> Vec<Node> {
        self.recent.resize((self.index.slots() / 4).min(MOST_RECENT), (0, NO_GUESS));
        let mut ids = vec![0; keys.len()];
        // Nearly every search has short keys, whose loops then unroll.
        match (keys.stride(), stored.stride()) {
            (1, 1) => self.insert_limbs(stored, keys.limbs(), (1, 1), &mut ids),
            (2, 2) => self.insert_limbs(stored, keys.limbs(), (2, 2), &mut ids),
            strides => self.insert_limbs(stored, keys.limbs(), strides, &mut ids),
        }
        ids
    }

    #[inline(always)]
    fn insert_limbs(&mut self, stored: &mut Keys, limbs: &[u32], (stride, own): (usize, usize), ids: &mut [Node]) {
        const MANY: usize = 4 * BATCH;
        let (mut is_wrong, mut misses, last) = ([false; MANY], [0; MANY], self.recent.len() - 1);
        for (batch, ids) in limbs.chunks(MANY * stride).zip(ids.chunks_mut(MANY)) {
            let (recent, known) = (self.recent.as_slice(), stored.limbs());
            for ((key, id), is_wrong) in batch.chunks_exact(stride).zip(&mut *ids).zip(&mut is_wrong) {
                let (first_limb, guess) = recent[near_hash(key) & last];
                let is_same = || same(&known[guess as usize * own..][..own], key);
                (*id, *is_wrong) = (guess, first_limb != key[0] || guess == NO_GUESS || own > 1 && !is_same());
            }
            // This has a loop of its own, so that no load above waits to learn where a store goes.
            let mut missed = 0;
            for (nth, &is_wrong) in is_wrong[..ids.len()].iter().enumerate() {
                misses[missed % MANY] = nth;
                missed += usize::from(is_wrong);
            }
            let key_at = |nth: usize| &batch[nth * stride..][..stride];
            self.index.warm(misses[..missed].iter().map(|&nth| hash(key_at(nth))));
            for &nth in &misses[..missed] {
                let (key, hash) = (key_at(nth), hash(key_at(nth)));
                ids[nth] =
                    self.probe(stored, key, hash, own).unwrap_or_else(|vacancy| self.add(stored, key, hash, vacancy));
                self.recent[near_hash(key) & last] = (key[0], ids[nth]);
            }
        }
    }

    /// Inserts some of `keys` in turn, and calls `on_new` with the index of each that is new. They must be no longer
    /// than the stored ones. The key of all zeros must be stored, since the cache starts full of it.
    pub fn insert_new(&mut self, stored: &mut Keys, keys: &Keys, part: Range<usize>, on_new: impl FnMut(usize)) {
        if keys.stride() != self.met_stride {
            (self.met, self.met_stride) = (vec![0; MET_LIMBS.next_multiple_of(keys.stride())], keys.stride());
        }
        match (keys.stride(), stored.stride()) {
            (1, 1) => self.insert_new_limbs(stored, (keys.limbs(), part), (1, 1), on_new),
            (2, 2) => self.insert_new_limbs(stored, (keys.limbs(), part), (2, 2), on_new),
            strides => self.insert_new_limbs(stored, (keys.limbs(), part), strides, on_new),
        }
    }

    #[inline(always)]
    fn insert_new_limbs(
        &mut self,
        stored: &mut Keys,
        (limbs, part): (&[u32], Range<usize>),
        (stride, own): (usize, usize),
        mut on_new: impl FnMut(usize),
    ) {
        self.find_fresh(limbs, stride, part);
        let (fresh, key_at) =
            (std::mem::take(&mut self.fresh), |index: u32| &limbs[index as usize * stride..][..stride]);
        for batch in fresh.chunks(BATCH) {
            self.index.warm(batch.iter().map(|&index| hash(key_at(index))));
            for &index in batch {
                let (key, hash) = (key_at(index), hash(key_at(index)));
                if let Err(vacancy) = self.probe(stored, key, hash, own) {
                    self.add(stored, key, hash, vacancy);
                    on_new(index as usize);
                }
            }
        }
        self.fresh = fresh;
    }

    /// Lists the keys that weren't met lately, and makes them so.
    #[inline(always)]
    fn find_fresh(&mut self, limbs: &[u32], stride: usize, part: Range<usize>) {
        self.fresh.resize(part.len(), 0);
        let (lately, fresh) = (self.met.as_mut_slice(), self.fresh.as_mut_slice());
        let (places, mut count) = (MET_LIMBS.div_ceil(stride) as u64, 0);
        for (key, index) in limbs[part.start * stride..].chunks_exact(stride).zip(part) {
            let met = &mut lately[(((hash(key) >> 32) * places) >> 32) as usize * stride..][..stride];
            let changes =
                met.iter_mut().zip(key).fold(0, |all, (met, &limb)| all | (std::mem::replace(met, limb) ^ limb));
            // Every index is written, which is faster than guessing which are kept.
            fresh[count] = index as u32;
            count += usize::from(changes != 0);
        }
        self.fresh.truncate(count);
    }

    #[inline(always)]
    fn add(&mut self, stored: &mut Keys, key: &[u32], hash: u64, vacancy: Vacancy) -> Node {
        let id = stored.len() as Node;
        stored.push(key);
        self.index.fill(vacancy, hash, id);
        if stored.len() > self.index.slots() / 4 * 3 {
            self.grow(stored);
        }
        id
    }

    /// The key's id, or else where it belongs. `own` is the length of the stored keys.
    #[inline(always)]
    fn probe(&self, stored: &Keys, key: &[u32], hash: u64, own: usize) -> Result<Node, Vacancy> {
        self.index.find(hash, |id| id < stored.len() && same(&stored.limbs()[id * own..][..own], key))
    }

    #[cold]
    fn grow(&mut self, stored: &Keys) {
        self.index = Index::with_slots(FIRST_SLOTS);
        self.index = index_of(stored);
    }
}

/// A table is at most three quarters full.
pub(super) fn slots_for(keys: u64) -> u64 {
    (keys * 4).div_ceil(3).next_power_of_two().max(FIRST_SLOTS as u64)
}

fn index_of(stored: &Keys) -> Index {
    assert!(stored.len() <= Store::CAPACITY, "a search must stop at its meter's word");
    let mut index = Index::with_slots(slots_for(stored.len() as u64) as usize);
    let (mut hashes, stride) = (Vec::with_capacity(BATCH), stored.stride());
    for (batch, first) in stored.limbs().chunks(BATCH * stride).zip((0..).step_by(BATCH)) {
        hashes.clear();
        match stride {
            1 => hashes.extend(batch.chunks_exact(1).map(hash)),
            _ => hashes.extend(batch.chunks_exact(stride).map(hash)),
        }
        index.warm(hashes.iter().copied());
        for (&hash, id) in hashes.iter().zip(first..) {
            index.fill(index.vacancy(hash), hash, id);
        }
    }
    index
}
