//! Numbering keys, in the order that they are first met.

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

/// The keys of a [`Store`], with a hash table that finds them.
pub(crate) struct Table {
    keys: Keys,
    index: Index,
    /// The first limb and the id of keys that were met lately, as most are that edges lead to. It stays in the cache.
    recent: Vec<(u32, Node)>,
}

impl Default for Table {
    fn default() -> Table {
        Table { keys: Keys::default(), index: Index::with_slots(FIRST_SLOTS), recent: Vec::new() }
    }
}

impl Table {
    /// How many keys there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    #[inline]
    pub(crate) fn keys(&self) -> &Keys {
        &self.keys
    }

    /// The most bytes that it will hold while it takes `more` keys of so many limbs.
    pub(crate) fn bytes_with(&self, more: usize, limbs: usize) -> u64 {
        let len = (self.len() + more) as u64;
        let (slots, keys) = ((len * 4).div_ceil(3).next_power_of_two(), len * limbs as u64);
        // An allocator may grow a list by copying it, and then holds both for a moment.
        (keys + slots + keys.max(slots / 2) + 2 * self.recent.len() as u64) * size_of::<u32>() as u64
    }

    /// The number of the key's position, if it is stored.
    #[inline]
    pub(crate) fn find(&self, key: &[u32]) -> Option<Node> {
        self.probe(key, hash(key), self.keys.stride()).ok()
    }

    /// Inserts some of `keys` in turn, and replaces `ids` with their numbers. It is far faster than one by one.
    pub fn insert_all(&mut self, keys: &Keys, range: Range<usize>, ids: &mut Vec<Node>) {
        self.keys.widen(keys.stride());
        self.recent.resize((self.index.slots() / 4).min(MOST_RECENT), (0, NO_GUESS));
        ids.resize(range.len(), 0);
        let limbs = &keys.limbs()[range.start * keys.stride()..range.end * keys.stride()];
        // Nearly every search has short keys, whose loops then unroll.
        match (keys.stride(), self.keys.stride()) {
            (1, 1) => self.insert_limbs(limbs, (1, 1), ids),
            (2, 2) => self.insert_limbs(limbs, (2, 2), ids),
            strides => self.insert_limbs(limbs, strides, ids),
        }
    }

    #[inline(always)]
    fn insert_limbs(&mut self, limbs: &[u32], (stride, own): (usize, usize), ids: &mut [Node]) {
        const MANY: usize = 4 * BATCH;
        let (mut is_wrong, mut misses, last) = ([false; MANY], [0; MANY], self.recent.len() - 1);
        for (batch, ids) in limbs.chunks(MANY * stride).zip(ids.chunks_mut(MANY)) {
            let (recent, stored) = (self.recent.as_slice(), self.keys.limbs());
            for ((key, id), is_wrong) in batch.chunks_exact(stride).zip(&mut *ids).zip(&mut is_wrong) {
                let (first_limb, guess) = recent[near_hash(key) & last];
                let is_same = || same(&stored[guess as usize * own..][..own], key);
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
                ids[nth] = self.probe(key, hash, own).unwrap_or_else(|vacancy| self.add(key, hash, vacancy));
                self.recent[near_hash(key) & last] = (key[0], ids[nth]);
            }
        }
    }

    /// Inserts the keys at these indices in turn, and calls `on_new` with the index of each that is new. It is the
    /// fastest way in when most of them are.
    pub fn insert_fresh(&mut self, keys: &Keys, indices: &[u32], on_new: impl FnMut(usize)) {
        self.keys.widen(keys.stride());
        match (keys.stride(), self.keys.stride()) {
            (1, 1) => self.insert_fresh_limbs(keys.limbs(), (1, 1), indices, on_new),
            (2, 2) => self.insert_fresh_limbs(keys.limbs(), (2, 2), indices, on_new),
            strides => self.insert_fresh_limbs(keys.limbs(), strides, indices, on_new),
        }
    }

    #[inline(always)]
    fn insert_fresh_limbs(
        &mut self,
        limbs: &[u32],
        (stride, own): (usize, usize),
        indices: &[u32],
        mut on_new: impl FnMut(usize),
    ) {
        let key_at = |index: u32| &limbs[index as usize * stride..][..stride];
        for batch in indices.chunks(BATCH) {
            self.index.warm(batch.iter().map(|&index| hash(key_at(index))));
            for &index in batch {
                let (key, hash) = (key_at(index), hash(key_at(index)));
                if let Err(vacancy) = self.probe(key, hash, own) {
                    self.add(key, hash, vacancy);
                    on_new(index as usize);
                }
            }
        }
    }

    /// The number of the key's position, and whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, key: &[u32]) -> (Node, bool) {
        let hash = hash(key);
        match self.probe(key, hash, self.keys.stride()) {
            Ok(id) => (id, false),
            Err(vacancy) => (self.add(key, hash, vacancy), true),
        }
    }

    #[inline(always)]
    fn add(&mut self, key: &[u32], hash: u64, vacancy: Vacancy) -> Node {
        let id = self.len() as Node;
        self.keys.push(key);
        self.index.fill(vacancy, hash, id);
        if self.len() > self.index.slots() / 4 * 3 {
            self.grow();
        }
        id
    }

    /// The key's id, or else where it belongs. `own` is the length of the stored keys.
    #[inline(always)]
    fn probe(&self, key: &[u32], hash: u64, own: usize) -> Result<Node, Vacancy> {
        self.index.find(hash, |id| id < self.len() && same(&self.keys.limbs()[id * own..][..own], key))
    }

    /// Doubles the index. The old one goes first, since the keys are enough to fill the new.
    #[cold]
    fn grow(&mut self) {
        assert!(self.len() <= Store::CAPACITY, "a search must stop at its meter's word");
        let slots = self.index.slots() * 2;
        self.index = Index::with_slots(FIRST_SLOTS);
        self.index = Index::with_slots(slots);
        let (mut hashes, stride) = (Vec::with_capacity(BATCH), self.keys.stride());
        for (batch, first) in self.keys.limbs().chunks(BATCH * stride).zip((0..).step_by(BATCH)) {
            hashes.clear();
            match stride {
                1 => hashes.extend(batch.chunks_exact(1).map(hash)),
                _ => hashes.extend(batch.chunks_exact(stride).map(hash)),
            }
            self.index.warm(hashes.iter().copied());
            for (&hash, id) in hashes.iter().zip(first..) {
                self.index.fill(self.index.vacancy(hash), hash, id);
            }
        }
    }
}
