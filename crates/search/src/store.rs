//! The positions that a search has met.

use std::hint::black_box;
use std::ops::Range;

use turnwright_machine::Place;

use crate::Keys;
use crate::keys::{hash, near_hash, same};
use crate::layout::Layout;

/// A position's number: they count from 0, in the order stored.
pub type Id = u32;

/// How many keys are drawn into the cache at a time.
const BATCH: usize = 256;

const MOST_RECENT: usize = 1 << 18;
const NO_GUESS: Id = Id::MAX;

/// Packs positions to the bits that they need, and gives each a number.
///
/// [`intern`](Store::intern) is the plain way in. To use threads, let each [`pack`](Store::pack) and
/// [`find`](Store::find) through a shared reference, and then [`insert`](Store::insert) what is new in a fixed order.
/// A key stays good for as long as its store does.
pub struct Store {
    layout: Layout,
    keys: Keys,
    /// Open addressing. A slot is 0 if empty. Else the bits that index the table hold an id plus 1, and the bits above
    /// hold more of the hash, which spares most looks at a wrong key.
    slots: Vec<u32>,
    /// The first limb and the id of keys that were met lately, as most are that edges lead to. It stays in the cache.
    recent: Vec<(u32, Id)>,
    scratch: Keys,
}

impl Default for Store {
    fn default() -> Store {
        Store {
            layout: Layout::default(),
            keys: Keys::default(),
            slots: vec![0; 1 << 10],
            recent: Vec::new(),
            scratch: Keys::default(),
        }
    }
}

impl Store {
    /// The most positions that a store can hold. A [`Meter`](crate::Meter) stops a search well before.
    pub const CAPACITY: usize = 3 << 30;

    /// How many positions there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// The most bytes that it will hold while it takes `more` positions, should the keys grow a little on the way.
    pub fn bytes_with(&self, more: usize) -> u64 {
        let len = (self.len() + more) as u64;
        let slots = (len * 4).div_ceil(3).next_power_of_two();
        let keys = len * (self.layout.limbs() as u64 + 1);
        // An allocator may grow a list by copying it, and then holds both for a moment.
        (keys + slots + keys.max(slots / 2) + 2 * self.recent.len() as u64) * size_of::<u32>() as u64
    }

    /// The size of a key, as things stand.
    pub fn key_bytes(&self) -> usize {
        self.layout.limbs() * size_of::<u32>()
    }

    /// The key of a stored position.
    #[inline]
    pub fn key(&self, id: Id) -> &[u32] {
        self.keys.get(id as usize)
    }

    /// The position's number, and whether it is new.
    #[inline]
    pub fn intern(&mut self, place: Place, words: &[i64]) -> (Id, bool) {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.truncate(0);
        self.admit(place, words, &mut scratch);
        let found = self.insert(scratch.get(0));
        self.scratch = scratch;
        found
    }

    /// Replaces `words` with those of a stored position.
    #[inline]
    pub fn get(&self, id: Id, words: &mut Vec<i64>) -> Place {
        self.unpack(self.key(id), words)
    }

    /// Adds the position's key to `keys`, unless it is unlike all that came before. Then it is not in the store, and
    /// has to be [admitted](Store::admit).
    #[inline(always)]
    pub fn pack(&self, place: Place, words: &[i64], keys: &mut Keys) -> bool {
        self.layout.pack(place, words, keys)
    }

    /// Follows the last of `keys`, which is this position's, with those of `more` positions whose words go on rising
    /// by their slopes. It adds none if any has to be admitted.
    #[inline]
    pub fn pack_more(&self, place: Place, words: &[i64], slopes: &[i64], more: usize, keys: &mut Keys) -> bool {
        self.layout.pack_more(place, words, slopes, more, keys)
    }

    /// Adds the position's key to `keys`, whatever the position.
    #[inline]
    pub fn admit(&mut self, place: Place, words: &[i64], keys: &mut Keys) {
        while !self.layout.pack(place, words, keys) {
            self.layout.admit(place, words);
        }
    }

    /// Replaces `words` with those of the key's position.
    #[inline]
    pub fn unpack(&self, key: &[u32], words: &mut Vec<i64>) -> Place {
        self.layout.unpack(key, words)
    }

    /// How many bits a word takes at a place, which shows how widely it has ranged.
    pub fn bits_of(&self, place: Place, word: usize) -> u32 {
        self.layout.bits_of(place, word)
    }

    /// The number of the key's position, if it is stored.
    #[inline]
    pub fn find(&self, key: &[u32]) -> Option<Id> {
        self.probe(key, hash(key)).ok()
    }

    /// Inserts some of `keys` in turn, and replaces `ids` with their numbers. It is far faster than one by one.
    pub fn insert_all(&mut self, keys: &Keys, range: Range<usize>, ids: &mut Vec<Id>) {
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
    fn insert_limbs(&mut self, limbs: &[u32], (stride, own): (usize, usize), ids: &mut [Id]) {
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
    pub fn insert(&mut self, key: &[u32]) -> (Id, bool) {
        let hash = hash(key);
        match self.probe(key, hash) {
            Ok(id) => (id, false),
            Err(empty) => (self.add(key, hash, empty), true),
        }
    }

    #[inline(always)]
    fn add(&mut self, key: &[u32], hash: u64, empty: usize) -> Id {
        let id = self.len() as Id;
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
    pub fn warm<'a>(&self, keys: impl Iterator<Item = &'a [u32]>) {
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
    fn slot_for(&self, id: Id, hash: u64) -> u32 {
        hash as u32 & !self.id_bits() | (id + 1)
    }

    /// The key's id, or else the empty slot where it belongs.
    #[inline]
    fn probe(&self, key: &[u32], hash: u64) -> Result<Id, usize> {
        self.probe_with(hash, |id| same(self.keys.get(id), key))
    }

    #[inline(always)]
    fn probe_with(&self, hash: u64, is_the_key: impl Fn(usize) -> bool) -> Result<Id, usize> {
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
                self.slots[at] = self.slot_for(id as Id, hash);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn word() -> impl Strategy<Value = i64> {
        prop_oneof![8 => 0..3i64, 4 => -40..1000i64, 1 => any::<i64>(), 1 => Just(i64::MIN), 1 => Just(i64::MAX)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn numbers_positions_as_a_map_would(met in prop::collection::vec((0..11usize, [word(), word(), word()]), 0..3000)) {
            let (mut store, mut model, mut early_keys) = (Store::default(), HashMap::new(), Vec::new());
            for (place, words) in &met {
                let (place, words) = (Place((*place as u64) << 40), &words[..place % 4]);
                let next = model.len() as Id;
                let id = *model.entry((place, words)).or_insert(next);
                prop_assert_eq!(store.intern(place, words), (id, id == next));
                let mut key = Keys::default();
                prop_assert!(store.pack(place, words, &mut key));
                early_keys.push((key, id));
            }
            let mut words = Vec::new();
            for (position, id) in model {
                prop_assert_eq!((store.get(id, &mut words), words.as_slice()), position);
            }
            let (mut all, mut found) = (Keys::default(), Vec::new());
            for (key, id) in &early_keys {
                prop_assert_eq!(store.find(key.get(0)), Some(*id));
                all.push(key.get(0));
            }
            store.insert_all(&all, 0..all.len(), &mut found);
            prop_assert!(found.into_iter().eq(early_keys.iter().map(|(_, id)| *id)));
        }
    }

    #[test]
    fn keys_along_slopes_are_those_of_each_position() {
        let (mut store, place, slopes) = (Store::default(), Place(3), [-7, 0, 1 << 33]);
        let along = |step: i64| [20 + step * slopes[0], 5, step * slopes[2]];
        let (mut together, mut apart) = (Keys::default(), Keys::default());
        store.admit(place, &along(0), &mut together);
        assert!(!store.pack_more(place, &along(0), &slopes, 9, &mut together));
        (0..10).for_each(|step| store.admit(place, &along(step), &mut apart));
        together.truncate(0);
        assert!(store.pack(place, &along(0), &mut together));
        assert!(store.pack_more(place, &along(0), &slopes, 9, &mut together));
        assert!(together.iter().eq(apart.iter()));
    }

    #[test]
    fn a_word_takes_only_the_bits_that_it_needs() {
        let (mut store, place) = (Store::default(), Place(7));
        for hp in (1..=1000).rev() {
            store.intern(place, &[i64::MAX, hp, hp % 3, -(hp % 2)]);
        }
        assert_eq!([0, 1, 2, 3].map(|word| store.bits_of(place, word)), [0, 10, 2, 1]);
        assert_eq!(store.keys.bytes(), 4000);
    }
}
