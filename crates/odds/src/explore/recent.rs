//! A thread's memory of the positions that it has met in one survey.
//!
//! Neighbouring positions lead to much the same places, so many need no second packing, nor a second look at the store.

use turnwright_machine::Place;

/// How many words it takes in all, which is few enough to stay in the processor's cache.
const WORDS: usize = 1 << 15;

/// An entry is the position's ticket, its place and then its words.
#[derive(Clone, Default)]
pub(super) struct Recent {
    entries: Vec<i64>,
    stride: usize,
    /// How many entries there are.
    len: u64,
    /// Tickets go on from one survey to the next, so an entry with one up to this is out of date.
    expired: i64,
    issued: i64,
}

impl Recent {
    /// The position's number in this survey, if it is remembered. If not, it gets the number `next`.
    #[inline]
    pub fn meet(&mut self, place: Place, words: &[i64], next: usize) -> Option<usize> {
        if words.len() + 2 > self.stride {
            self.widen(words.len() + 2);
        }
        let mix = |hash: u64, &word: &i64| (hash.rotate_left(23) ^ word as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = words.iter().fold(place.0, mix);
        let at = (((hash >> 32) * self.len) >> 32) as usize * self.stride;
        let (head, kept) = self.entries[at..at + 2 + words.len()].split_at_mut(2);
        if head[0] > self.expired && head[1] == place.0 as i64 && same(kept, words) {
            return Some((head[0] - self.expired - 1) as usize);
        }
        self.issued = self.expired + 1 + next as i64;
        (head[0], head[1]) = (self.issued, place.0 as i64);
        kept.copy_from_slice(words);
        None
    }

    pub fn forget(&mut self) {
        self.expired = self.issued;
    }

    #[cold]
    fn widen(&mut self, stride: usize) {
        let len = WORDS.div_ceil(stride);
        (self.entries, self.stride, self.len) = (vec![0; len * stride], stride, len as u64);
    }
}

/// Whether two positions of one place are equal. They are too short to repay a call.
#[inline]
pub(super) fn same(a: &[i64], b: &[i64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
}
