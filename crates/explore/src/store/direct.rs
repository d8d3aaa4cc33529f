//! Lists with a slot for every key, for keys of few bits. They need no hash, and keep near keys together.

use crate::graph::Node;

/// How many keys are looked up before any is added. Their loads then overlap, and no branch waits for one.
const AT_ONCE: usize = 256;

/// Keys of one limb, all of which have zeros in one run of bits. A key's slot is the key with that run taken out.
pub(super) struct DirectIndex {
    pub gap: Gap,
    /// An id plus 1, or 0. Pages that are never written take no memory.
    slots: Vec<u32>,
}

/// The same with one bit in each slot. It tells which keys are stored, but not their ids.
pub(super) struct DirectSet {
    pub gap: Gap,
    slots: Vec<u64>,
}

/// A run of bits in a limb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gap {
    start: u32,
    len: u32,
}

impl Gap {
    /// The longest run of zeros in `used`.
    pub fn within(used: u32) -> Gap {
        let from = |start: u32| Gap { start, len: (used >> start).trailing_zeros().min(u32::BITS - start) };
        (0..u32::BITS).map(from).max_by_key(|gap| gap.len).unwrap_or(from(0))
    }

    /// How many slots an index needs.
    pub fn slots(self) -> u64 {
        1 << (u32::BITS - self.len)
    }

    /// Whether each key that has only these bits has a slot.
    #[inline]
    pub fn fits(self, used: u32) -> bool {
        u64::from(used >> self.start) & ((1 << self.len) - 1) == 0
    }

    #[inline(always)]
    fn slot(self, key: u32) -> usize {
        let below = key & ((1 << self.start) - 1);
        (u64::from(key ^ below) >> self.len) as usize | below as usize
    }
}

impl DirectIndex {
    /// For these keys, which are all different, in the order of their ids.
    pub fn new(gap: Gap, keys: &[u32]) -> DirectIndex {
        let mut slots = vec![0; gap.slots() as usize];
        keys.iter().zip(1..).for_each(|(&key, id)| slots[gap.slot(key)] = id);
        DirectIndex { gap, slots }
    }

    #[inline]
    pub fn find(&self, key: u32) -> Option<Node> {
        self.gap.fits(key).then(|| self.slots[self.gap.slot(key)].checked_sub(1))?
    }

    /// Finds the id of each of `keys`, which must fit. `add` gives one to a key that is new.
    #[inline]
    pub fn insert_all(&mut self, keys: &[u32], mut add: impl FnMut(u32) -> Node) -> Vec<Node> {
        let (gap, slots, mut ids) = (self.gap, self.slots.as_mut_slice(), Vec::with_capacity(keys.len()));
        for keys in keys.chunks(AT_ONCE) {
            let start = ids.len();
            ids.extend(keys.iter().map(|&key| slots[gap.slot(key)].wrapping_sub(1)));
            for (ids, keys) in ids[start..].chunks_mut(u32::BITS as usize).zip(keys.chunks(u32::BITS as usize)) {
                let mut missing =
                    <&[Node; 32]>::try_from(&*ids).map_or_else(|_| missing_among(ids), |ids| missing_among(ids));
                while missing != 0 {
                    let nth = missing.trailing_zeros() as usize;
                    let slot = &mut slots[gap.slot(keys[nth])];
                    if *slot == 0 {
                        *slot = add(keys[nth]) + 1;
                    }
                    (ids[nth], missing) = (*slot - 1, missing & (missing - 1));
                }
            }
        }
        ids
    }
}

/// A bit for each of up to 32 ids that was not found. It takes a few vector steps where the length is known.
#[inline(always)]
fn missing_among(ids: &[Node]) -> u32 {
    ids.iter().enumerate().fold(0, |bits, (nth, &id)| bits | if id == Node::MAX { 1 << nth } else { 0 })
}

impl DirectSet {
    pub fn new(gap: Gap, keys: &[u32]) -> DirectSet {
        let mut set = DirectSet { gap, slots: vec![0; gap.slots().div_ceil(64) as usize] };
        set.insert_all(keys, |_| ());
        set
    }

    #[inline]
    pub fn contains(&self, key: u32) -> bool {
        self.gap.fits(key) && self.slots[self.gap.slot(key) / 64] >> (self.gap.slot(key) % 64) & 1 == 1
    }

    /// Inserts `keys`, which must fit, and calls `on_new` with the index of each that is new.
    #[inline]
    pub fn insert_all(&mut self, keys: &[u32], mut on_new: impl FnMut(usize)) {
        let (gap, slots) = (self.gap, self.slots.as_mut_slice());
        for (keys, start) in keys.chunks(AT_ONCE).zip((0..).step_by(AT_ONCE)) {
            let (mut new, mut count) = ([0u8; AT_ONCE], 0);
            for (nth, slot) in keys.iter().map(|&key| gap.slot(key)).enumerate() {
                let (word, bit) = (&mut slots[slot / 64], 1 << (slot % 64));
                new[count % AT_ONCE] = nth as u8;
                count += usize::from(*word & bit == 0);
                *word |= bit;
            }
            new[..count].iter().for_each(|&nth| on_new(start + usize::from(nth)));
        }
    }
}
