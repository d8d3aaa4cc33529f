//! The positions that a search has met.

mod direct;
mod hashed;
mod index;
mod keys;
mod layout;
mod packer;
mod projection;
mod table;
mod transfer;

use std::ops::Range;

use turnwright_machine::Place;

pub use self::keys::Keys;
pub(crate) use self::keys::{hash, limb, masked_hash, same};
pub(crate) use self::layout::{KeyLayout, Run, unfold};
pub(crate) use self::packer::{Packer, Source};
pub use self::projection::Projection;
pub(crate) use self::table::Table;
pub(crate) use self::transfer::Transfer;
use crate::graph::Node;

/// Packs positions to the bits that they need, and gives each a number.
///
/// [`intern`](Store::intern) is the plain way in. Threads unpack an excerpt and pack through the layout, while one of
/// them inserts earlier keys into the table in a fixed order. A key stays good for as long as its store does.
#[derive(Default)]
pub struct Store {
    pub(crate) layout: KeyLayout,
    pub(crate) table: Table,
    scratch: Keys,
}

/// A copy of some of a store's keys, which threads can read while its [`Table`] takes more.
pub(crate) struct Excerpt {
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
        self.table.bytes_with(more, keys::rounded(self.layout.limbs() + 1))
    }

    /// The size of a key, as things stand.
    pub fn key_bytes(&self) -> usize {
        keys::rounded(self.layout.limbs()) * size_of::<u32>()
    }

    /// How many bits the keys at a place have for one of its words.
    pub fn bits_of(&self, place: Place, word: usize) -> usize {
        self.layout.bits_of(place, word).count()
    }

    /// The key of each stored position, by its number.
    pub fn keys(&self) -> &Keys {
        self.table.keys()
    }

    /// The key of a stored position.
    #[inline]
    pub fn key(&self, id: Node) -> &[u32] {
        self.table.keys().get(id as usize)
    }

    /// The position's number, and whether it is new.
    #[inline]
    pub fn intern(&mut self, place: Place, words: &[i64]) -> (Node, bool) {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.truncate(0);
        self.layout.pack_any(place, words, &mut scratch);
        let found = self.table.insert(scratch.get(0));
        self.scratch = scratch;
        found
    }

    /// Replaces `words` with those of a stored position.
    #[inline]
    pub fn get(&self, id: Node, words: &mut Vec<i64>) -> Place {
        self.unpack(self.key(id), words)
    }

    /// Replaces `words` with those of the key's position.
    #[inline]
    pub fn unpack(&self, key: &[u32], words: &mut Vec<i64>) -> Place {
        self.layout.unpack(key, words)
    }

    /// The number of the key's position, if it is stored.
    #[inline]
    pub fn find(&self, key: &[u32]) -> Option<Node> {
        self.table.find(key)
    }

    /// Whether the key's position is stored.
    #[inline]
    pub fn contains(&self, key: &[u32]) -> bool {
        self.table.contains(key)
    }

    /// The number of a position, if it is stored.
    pub fn locate(&self, place: Place, words: &[i64]) -> Option<Node> {
        let mut key = Keys::default();
        self.layout.pack(place, words, &mut key).then(|| self.find(key.get(0)))?
    }

    pub(crate) fn excerpt(&self, nodes: Range<usize>) -> Excerpt {
        Excerpt { first: nodes.start, keys: self.table.keys().slice(nodes) }
    }
}

impl Excerpt {
    #[inline]
    pub fn key(&self, node: Node) -> &[u32] {
        self.keys.get(node as usize - self.first)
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
                let next = model.len() as Node;
                let id = *model.entry((place, words)).or_insert(next);
                prop_assert_eq!(store.intern(place, words), (id, id == next));
                let mut key = Keys::default();
                prop_assert!(store.layout.pack(place, words, &mut key));
                early_keys.push((key, id));
            }
            let mut words = Vec::new();
            for (position, id) in model {
                prop_assert_eq!((store.get(id, &mut words), words.as_slice()), position);
            }
            let mut all = Keys::default();
            for (key, id) in &early_keys {
                prop_assert_eq!(store.find(key.get(0)), Some(*id));
                all.push(key.get(0));
            }
            prop_assert!(store.table.insert_all(&all).into_iter().eq(early_keys.iter().map(|(_, id)| *id)));
        }
    }

    #[test]
    fn keys_along_slopes_are_those_of_each_position() {
        let (mut store, place, slopes) = (Store::default(), Place(3), [-7, 0, 1 << 33]);
        let along = |step: i64| [20 + step * slopes[0], 5, step * slopes[2]];
        let (mut together, mut apart) = (Keys::default(), Keys::default());
        store.layout.pack_any(place, &along(0), &mut together);
        assert!(!store.layout.pack_more(place, &along(0), &slopes, 9, &mut together));
        (0..10).for_each(|step| store.layout.pack_any(place, &along(step), &mut apart));
        together.truncate(0);
        assert!(store.layout.pack(place, &along(0), &mut together));
        assert!(store.layout.pack_more(place, &along(0), &slopes, 9, &mut together));
        assert!(together.iter().eq(apart.iter()));
    }

    #[test]
    fn keys_along_slopes_may_be_longer_than_the_first() {
        let (mut store, place, mut keys) = (Store::default(), Place(3), Keys::default());
        store.layout.pack_any(place, &[0, 0], &mut keys);
        [[1 << 31, 0], [0, 7]].iter().for_each(|words| _ = store.intern(place, words));
        assert!(store.layout.pack_more(place, &[0, 0], &[0, 1], 7, &mut keys));
        let mut words = Vec::new();
        assert_eq!((store.unpack(keys.get(7), &mut words), words), (place, vec![0, 7]));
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
