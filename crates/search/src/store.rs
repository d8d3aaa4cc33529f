//! The positions that a search has met.

use std::ops::Range;

use turnwright_machine::Place;

use crate::layout::Layout;
use crate::{Keys, Table};

/// A position's number: they count from 0, in the order stored.
pub type Id = u32;

/// Packs positions to the bits that they need, and gives each a number.
///
/// [`intern`](Store::intern) is the plain way in. To use threads, [`split`](Store::split) it: they unpack and pack
/// through the excerpt, while one of them inserts earlier keys in a fixed order.
/// A key stays good for as long as its store does.
#[derive(Default)]
pub struct Store {
    layout: Layout,
    table: Table,
    scratch: Keys,
}

/// Some of a store's positions, which threads can read while its [`Table`] takes more.
pub struct Excerpt<'a> {
    layout: &'a Layout,
    first: usize,
    keys: Keys,
}

impl Store {
    /// The most positions that a store can hold. A [`Meter`](crate::Meter) stops a search well before.
    pub const CAPACITY: usize = 3 << 30;

    /// How many positions there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.table.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    /// The most bytes that it will hold while it takes `more` positions, should the keys grow a little on the way.
    pub fn bytes_with(&self, more: usize) -> u64 {
        self.table.bytes_with(more, self.layout.limbs() + 1)
    }

    /// The size of a key, as things stand.
    pub fn key_bytes(&self) -> usize {
        self.layout.limbs() * size_of::<u32>()
    }

    /// The key of a stored position.
    #[inline]
    pub fn key(&self, id: Id) -> &[u32] {
        self.table.keys().get(id as usize)
    }

    /// The position's number, and whether it is new.
    #[inline]
    pub fn intern(&mut self, place: Place, words: &[i64]) -> (Id, bool) {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.truncate(0);
        self.admit(place, words, &mut scratch);
        let found = self.table.insert(scratch.get(0));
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
        self.table.find(key)
    }

    /// Where keys are inserted.
    pub fn table(&mut self) -> &mut Table {
        &mut self.table
    }

    /// A copy of some positions, and the table.
    pub fn split(&mut self, ids: Range<usize>) -> (Excerpt<'_>, &mut Table) {
        (Excerpt { layout: &self.layout, first: ids.start, keys: self.table.keys().slice(ids) }, &mut self.table)
    }
}

impl Excerpt<'_> {
    /// As [`Store::get`], for a position that it holds.
    #[inline]
    pub fn get(&self, id: Id, words: &mut Vec<i64>) -> Place {
        self.layout.unpack(self.keys.get(id as usize - self.first), words)
    }

    /// As [`Store::pack`].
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
            store.table.insert_all(&all, 0..all.len(), &mut found);
            prop_assert!(found.into_iter().eq(early_keys.iter().map(|(_, id)| *id)));
        }
    }

    #[test]
    fn keys_along_slopes_are_those_of_each_position() {
        let (mut store, place, slopes) = (Store::default(), Place(3), [-7, 0, 1 << 33]);
        let along = |step: i64| [20 + step * slopes[0], 5, step * slopes[2]];
        let (mut together, mut apart) = (Keys::default(), Keys::default());
        store.admit(place, &along(0), &mut together);
        assert!(!store.split(0..0).0.pack_more(place, &along(0), &slopes, 9, &mut together));
        (0..10).for_each(|step| store.admit(place, &along(step), &mut apart));
        together.truncate(0);
        assert!(store.pack(place, &along(0), &mut together));
        assert!(store.split(0..0).0.pack_more(place, &along(0), &slopes, 9, &mut together));
        assert!(together.iter().eq(apart.iter()));
    }

    #[test]
    fn a_word_takes_only_the_bits_that_it_needs() {
        let (mut store, place) = (Store::default(), Place(7));
        for hp in (1..=1000).rev() {
            store.intern(place, &[i64::MAX, hp, hp % 3, -(hp % 2)]);
        }
        assert_eq!([0, 1, 2, 3].map(|word| store.bits_of(place, word)), [0, 10, 2, 1]);
        assert_eq!(store.table.keys().bytes(), 4000);
    }
}
