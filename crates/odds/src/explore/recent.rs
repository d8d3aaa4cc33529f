//! A thread's memory of the positions that it has lately looked up.
//!
//! Neighbouring positions lead to much the same places, so most look-ups need neither packing nor the store.

use turnwright_machine::Place;

use crate::graph::Node;

/// How many words it takes in all.
const WORDS: usize = 1 << 17;

/// An entry is the position's number, its place and then its words. No edge leads to position 0, so 0 marks a gap.
#[derive(Clone, Default)]
pub(super) struct Recent {
    entries: Vec<i64>,
    stride: usize,
    /// How many entries there are.
    len: u64,
}

impl Recent {
    /// The position's number, or else where to [remember](Recent::remember) it.
    #[inline]
    pub fn find(&mut self, place: Place, words: &[i64]) -> Result<Node, usize> {
        if words.len() + 2 > self.stride {
            self.widen(words.len() + 2);
        }
        let mix = |hash: u64, &word: &i64| (hash.rotate_left(23) ^ word as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = words.iter().fold(mix(0, &(place.0 as i64)), mix);
        let at = (((hash >> 32) * self.len) >> 32) as usize * self.stride;
        let entry = &self.entries[at..at + 2 + words.len()];
        let is_same = entry[0] != 0 && entry[1] == place.0 as i64 && same(&entry[2..], words);
        if is_same { Ok(entry[0] as Node) } else { Err(at) }
    }

    #[inline]
    pub fn remember(&mut self, at: usize, place: Place, words: &[i64], node: Node) {
        (self.entries[at], self.entries[at + 1]) = (node.into(), place.0 as i64);
        self.entries[at + 2..][..words.len()].copy_from_slice(words);
    }

    #[cold]
    fn widen(&mut self, stride: usize) {
        let len = WORDS.div_ceil(stride);
        *self = Recent { entries: vec![0; len * stride], stride, len: len as u64 };
    }
}

/// Whether two positions of one place are equal. They are too short to repay a call.
#[inline]
pub(super) fn same(a: &[i64], b: &[i64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
}
