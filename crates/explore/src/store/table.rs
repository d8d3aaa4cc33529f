//! Numbering keys, in the order that they are first met.

use std::ops::Range;
use std::sync::OnceLock;

use super::Keys;
use super::direct::{DirectIndex, DirectSet, Gap};
use super::hashed::{HashedIndex, slots_for};
use super::keys::{limb, same};
use crate::graph::Node;

/// A direct index or set may take this many bytes for each key. A sparser one is no faster than a hash table.
const DIRECT_BYTES_PER_KEY: u64 = 256;

/// The keys of a [`Store`](super::Store), with a means to find them. Which means that is decides only the speed.
#[derive(Default)]
pub(crate) struct Table {
    keys: Keys,
    /// At most one of these is there. With neither, `hashed` is.
    direct: Option<DirectIndex>,
    set: Option<DirectSet>,
    /// It is made when it is first needed.
    hashed: OnceLock<HashedIndex>,
    /// The most bytes that a direct index or set may take.
    pub direct_bytes: u64,
    /// Each bit that is set in the first limb of any key.
    used: u32,
    /// Whether an id has been looked up while there was a set, which had to make a hash table for that.
    wants_ids: bool,
    /// Whether keys have been [appended](Table::append), and whether it has had to find one since.
    has_appended: bool,
    is_searched: bool,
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
    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    /// The most bytes that it will hold while it takes `more` keys of so many limbs.
    pub fn bytes_with(&self, more: usize, limbs: usize) -> u64 {
        let (len, word) = ((self.len() + more) as u64, size_of::<u32>() as u64);
        let (keys, slots) = (len * limbs as u64 * word, slots_for(len) * word);
        let hashed = self.hashed.get().map_or(slots, |hashed| hashed.bytes_for(len));
        let index = hashed.max(self.direct.as_ref().map_or(0, |direct| direct.gap.slots() * word));
        // An allocator may grow a list by copying it, and then holds both for a moment.
        keys + index + self.set.as_ref().map_or(0, |set| set.gap.slots() / 8) + keys.max(slots / 2)
    }

    /// The number of the key's position, if it is stored.
    #[inline]
    pub fn find(&self, key: &[u32]) -> Option<Node> {
        match &self.direct {
            Some(direct) => direct.find(short(key)?),
            None if self.set.is_some() && !self.contains(key) => None,
            None => self.hashed.get_or_init(|| HashedIndex::new(&self.keys)).find(&self.keys, key),
        }
    }

    /// Whether the key's position is stored. It is never slower than to find it.
    #[inline]
    pub fn contains(&self, key: &[u32]) -> bool {
        match &self.set {
            Some(set) => short(key).is_some_and(|key| set.contains(key)),
            None => self.find(key).is_some(),
        }
    }

    /// The number of the key's position, and whether it is new.
    #[inline]
    pub fn insert(&mut self, key: &[u32]) -> (Node, bool) {
        self.used |= limb(key, 0);
        let (hashed, stored) = self.by_hash();
        hashed.insert(stored, key)
    }

    /// Inserts `keys` in turn, and gives their numbers. It is far faster than one by one.
    pub fn insert_all(&mut self, keys: &Keys) -> Vec<Node> {
        let earlier = self.direct.as_ref().map(|direct| direct.gap);
        let Some(gap) = self.gap_for(keys, earlier, u32::BITS) else {
            let (hashed, stored) = self.by_hash();
            return hashed.insert_all(stored, keys);
        };
        (self.direct, self.set, self.hashed) = (self.direct.take().filter(|it| it.gap == gap), None, OnceLock::new());
        let direct = self.direct.get_or_insert_with(|| DirectIndex::new(gap, self.keys.limbs()));
        direct.insert_all(keys.limbs(), |key| {
            self.keys.push(&[key]);
            self.keys.len() as Node - 1
        })
    }

    /// Inserts some of `keys` in turn, and calls `on_new` with the index of each that is new. It is the fastest way in,
    /// since it finds no numbers. The key of all zeros must be stored already.
    pub fn insert_new(&mut self, keys: &Keys, part: Range<usize>, mut on_new: impl FnMut(usize)) {
        self.wants_ids |= self.set.is_some() && self.hashed.get().is_some();
        let earlier = self.set.as_ref().map(|set| set.gap);
        let Some(gap) = self.gap_for(keys, earlier, 1).filter(|_| !self.wants_ids) else {
            let (hashed, stored) = self.by_hash();
            return hashed.insert_new(stored, keys, part, on_new);
        };
        (self.set, self.direct, self.hashed) = (self.set.take().filter(|it| it.gap == gap), None, OnceLock::new());
        let set = self.set.get_or_insert_with(|| DirectSet::new(gap, self.keys.limbs()));
        let limbs = &keys.limbs()[part.clone()];
        set.insert_all(limbs, |nth| {
            self.keys.push(&[limbs[nth]]);
            on_new(part.start + nth);
        });
    }

    /// The same, for keys that are known to be new and all different. It drops its means of finding them, until it has
    /// once had to make that again.
    pub fn append(&mut self, keys: &Keys, part: Range<usize>, on_new: impl FnMut(usize)) {
        self.is_searched |= self.has_appended && (self.hashed.get().is_some() || self.set.is_some());
        if self.is_searched {
            return self.insert_new(keys, part, on_new);
        }
        (self.direct, self.set, self.hashed, self.has_appended) = (None, None, OnceLock::new(), true);
        self.used = keys.iter().fold(self.used, |used, key| used | key[0]);
        self.keys.extend(keys, part.clone());
        part.for_each(on_new);
    }

    /// Makes room for `coming` keys. Gives the gap for a direct list with slots of so many bits, if one is small enough.
    fn gap_for(&mut self, coming: &Keys, earlier: Option<Gap>, bits: u32) -> Option<Gap> {
        self.keys.widen(coming.stride());
        if self.keys.stride() > 1 {
            return None;
        }
        self.used = coming.limbs().iter().fold(self.used, |used, key| used | key);
        let bytes = |gap: Gap| gap.slots() * u64::from(bits) / 8;
        let earlier = earlier.filter(|&gap| gap.fits(self.used) && bytes(gap) <= self.direct_bytes);
        // A new one leaves room to spare, so that the means doesn't change back and forth as the budget wavers.
        let most = (self.direct_bytes / 5 * 4).min(DIRECT_BYTES_PER_KEY * self.len() as u64);
        earlier.or_else(|| Some(Gap::within(self.used)).filter(|&gap| bytes(gap) < most))
    }

    #[inline]
    fn by_hash(&mut self) -> (&mut HashedIndex, &mut Keys) {
        (self.direct, self.set) = (None, None);
        self.hashed.get_or_init(|| HashedIndex::new(&self.keys));
        (self.hashed.get_mut().expect("it has just been made"), &mut self.keys)
    }
}

/// The only limb of a key, if it needs no more.
#[inline]
fn short(key: &[u32]) -> Option<u32> {
    same(&[limb(key, 0)], key).then(|| limb(key, 0))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// The bits of each batch's keys, and the room for a direct list.
    const STAGES: [(u32, u64); 7] = [
        (0x3f, 0),
        (0x3f, 1 << 20),
        (0xc000_00ff, 1 << 20),
        (0x1ff, 0),
        (0x3ff, 1 << 20),
        (0x7ff, 1 << 20),
        (!0, 1 << 20),
    ];

    fn batch(mask: u32, stage: u32) -> Keys {
        let mut keys = Keys::default();
        (0..3000u32).for_each(|nth| keys.push(&[(nth + 1000 * stage).wrapping_mul(0x9E37_79B9) & mask]));
        keys
    }

    #[test]
    fn keys_keep_their_numbers_as_a_direct_index_comes_and_goes() {
        let (mut table, mut model, mut was_direct) = (Table::default(), HashMap::new(), Vec::new());
        for ((mask, bytes), stage) in STAGES.into_iter().zip(0..) {
            let keys = batch(mask, stage);
            table.direct_bytes = bytes;
            for (&key, id) in keys.limbs().iter().zip(table.insert_all(&keys)) {
                let next = model.len() as Node;
                assert_eq!(id, *model.entry(key).or_insert(next));
            }
            assert!(model.iter().all(|(&key, &id)| table.find(&[key, 0]) == Some(id) && !table.contains(&[key, 1])));
            assert_eq!(table.find(&[1 << 20]), None);
            was_direct.push(table.direct.is_some());
        }
        assert_eq!(was_direct, [false, true, true, false, true, true, false]);
    }

    #[test]
    fn appended_keys_are_found_and_then_kept_findable() {
        let (mut table, mut keys, mut was_indexed) = (Table::default(), Keys::default(), Vec::new());
        table.insert(&[0]);
        (1..=30).for_each(|key| keys.push(&[key]));
        for part in [0..10, 10..20, 20..30] {
            table.append(&keys, part.clone(), |index| assert!(part.contains(&index)));
            was_indexed.push(table.hashed.get().is_some());
            if part.start > 0 {
                assert!((0..=30).all(|key| table.find(&[key]) == (key as usize <= part.end).then_some(key)));
            }
        }
        assert_eq!(was_indexed, [false, false, true]);
    }

    #[test]
    fn a_set_tells_what_is_new_until_a_number_is_wanted() {
        let (mut table, mut model, mut had_set) = (Table::default(), HashMap::from([(0, 0)]), Vec::new());
        table.insert(&[0]);
        for ((mask, bytes), stage) in STAGES.into_iter().zip(0..) {
            let (keys, mut new) = (batch(mask, stage), Vec::new());
            table.direct_bytes = bytes;
            table.insert_new(&keys, 7..keys.len(), |index| new.push(index));
            let is_new = |&index: &usize| {
                let next = model.len() as Node;
                *model.entry(keys.limbs()[index]).or_insert(next) == next
            };
            assert_eq!(new, (7..keys.len()).filter(is_new).collect::<Vec<_>>());
            assert!(model.keys().all(|&key| table.contains(&[key, 0]) && table.find(&[key, 1]).is_none()));
            had_set.push(table.set.is_some());
            if stage >= 4 {
                assert!(model.iter().all(|(&key, &id)| table.find(&[key]) == Some(id)));
            }
        }
        assert_eq!(had_set, [false, true, true, false, true, false, false]);
    }
}
