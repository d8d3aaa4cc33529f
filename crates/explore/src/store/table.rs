//! Numbering keys, in the order that they are first met.

use std::hint::black_box;
use std::ops::Range;

use super::keys::{hash, near_hash, same};
use super::{Keys, Store};
use crate::graph::Node;

/// How many keys are drawn into the cache at a time.
const BATCH: usize = 256;

const MOST_RECENT: usize = 1 << 16;
const NO_GUESS: Node = Node::MAX;

/// The keys of a [`Store`], with a hash table that finds them.
pub(crate) struct Table {
    keys: Keys,
    /// Open addressing. A slot is 0 if empty. Else the bits that index the table hold an id plus 1, and the bits above
    /// hold more of the hash, which spares most looks at a wrong key.
    slots: Vec<u32>,
    /// The first limb and the id of keys that were met lately, as most are that edges lead to. It stays in the cache.
    recent: Vec<(u32, Node)>,
}

impl Default for Table {
    fn default() -> Table {
        Table { keys: Keys::default(), slots: vec![0; 1 << 10], recent: Vec::new() }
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
        self.probe(key, hash(key)).ok()
    }

    /// Inserts some of `keys` in turn, and replaces `ids` with their numbers. It is far faster than one by one.
    pub fn insert_all(&mut self, keys: &Keys, range: Range<usize>, ids: &mut Vec<Node>) {
        self.keys.widen(keys.stride());
        self.recent.resize((self.slots.len() / 4).min(MOST_RECENT), (0, NO_GUESS));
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
            self.warm(misses[..missed].iter().map(|&nth| key_at(nth)));
            for &nth in &misses[..missed] {
                let (key, hash) = (key_at(nth), hash(key_at(nth)));
                let found = self.probe_with(hash, |id| same(&self.keys.limbs()[id * own..][..own], key));
                ids[nth] = found.unwrap_or_else(|empty| self.add(key, hash, empty));
                self.recent[near_hash(key) & last] = (key[0], ids[nth]);
            }
        }
    }

    /// The number of the key's position, and whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, key: &[u32]) -> (Node, bool) {
        let hash = hash(key);
        match self.probe(key, hash) {
            Ok(id) => (id, false),
            Err(empty) => (self.add(key, hash, empty), true),
        }
    }

    #[inline(always)]
    fn add(&mut self, key: &[u32], hash: u64, empty: usize) -> Node {
        let id = self.len() as Node;
        self.keys.push(key);
        self.slots[empty] = self.slot_for(id, hash);
        if self.len() > self.slots.len() / 4 * 3 {
            self.grow();
        }
        id
    }

    /// Draws these keys' slots into the cache. Loads that wait for nothing overlap, so in a large store this makes
    /// finding or inserting the next few hundred keys several times faster.
    #[inline]
    fn warm<'a>(&self, keys: impl Iterator<Item = &'a [u32]>) {
        black_box(keys.fold(0, |seen, key| seen ^ self.slots[self.home(hash(key))]));
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[inline]
    fn id_bits(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline]
    fn slot_for(&self, id: Node, hash: u64) -> u32 {
        hash as u32 & !self.id_bits() | (id + 1)
    }

    /// The key's id, or else the empty slot where it belongs.
    #[inline]
    fn probe(&self, key: &[u32], hash: u64) -> Result<Node, usize> {
        self.probe_with(hash, |id| same(self.keys.get(id), key))
    }

    #[inline(always)]
    fn probe_with(&self, hash: u64, is_the_key: impl Fn(usize) -> bool) -> Result<Node, usize> {
        let (id_bits, mut at) = (self.id_bits(), self.home(hash));
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            let id = (slot & id_bits) - 1;
            if (slot ^ hash as u32) & !id_bits == 0 && is_the_key(id as usize) {
                return Ok(id);
            }
            at = (at + 1) & id_bits as usize;
        }
    }

    /// Doubles the table. The old one goes first, since the keys are enough to fill the new.
    #[cold]
    fn grow(&mut self) {
        assert!(self.len() <= Store::CAPACITY, "a search must stop at its meter's word");
        let size = self.slots.len() * 2;
        self.slots = Vec::new();
        self.slots.resize(size, 0);
        for start in (0..self.len()).step_by(BATCH) {
            let batch = start..self.len().min(start + BATCH);
            self.warm(batch.clone().map(|id| self.keys.get(id)));
            for id in batch {
                let hash = hash(self.keys.get(id));
                let mut at = self.home(hash);
                while self.slots[at] != 0 {
                    at = (at + 1) & (size - 1);
                }
                self.slots[at] = self.slot_for(id as Node, hash);
            }
        }
    }
}
