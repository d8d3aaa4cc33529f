//! A flat list of packed positions.

use std::ops::Range;

/// Packed positions, all of one length. Zeros at the end of a key mean nothing, so the list can be made wider.
#[derive(Clone, Debug)]
pub struct Keys {
    limbs: Vec<u32>,
    stride: usize,
    len: usize,
}

impl Default for Keys {
    fn default() -> Keys {
        Keys { limbs: Vec::new(), stride: 1, len: 0 }
    }
}

impl Keys {
    /// An empty list, with room for so many short keys.
    pub fn with_capacity(keys: usize) -> Keys {
        Keys { limbs: Vec::with_capacity(keys), ..Keys::default() }
    }

    /// How many keys there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The bytes in use.
    pub fn bytes(&self) -> u64 {
        size_of_val(self.limbs.as_slice()) as u64
    }

    /// The key at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> &[u32] {
        &self.limbs[index * self.stride..][..self.stride]
    }

    /// Every key, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.limbs.chunks_exact(self.stride)
    }

    /// Adds a key.
    #[inline]
    pub fn push(&mut self, key: &[u32]) {
        self.push_limbs(key.iter().copied());
    }

    /// Adds some of the keys of another list.
    #[inline]
    pub fn extend(&mut self, others: &Keys, range: Range<usize>) {
        self.widen(others.stride);
        if self.stride > others.stride {
            return range.for_each(|index| self.push(others.get(index)));
        }
        self.limbs.extend_from_slice(&others.limbs[range.start * self.stride..range.end * self.stride]);
        self.len += range.len();
    }

    /// Keeps only the first `len` keys.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.limbs.truncate(self.len * self.stride);
    }

    /// Adds the keys of another list, each with some bits of its first limbs flipped.
    #[inline(always)]
    pub(crate) fn extend_flipped(&mut self, others: &Keys, flips: &[u32]) {
        if let (1, 1, &[flip]) = (self.stride, others.stride, flips) {
            self.limbs.extend(others.limbs.iter().map(|limb| limb ^ flip));
            self.len += others.len;
            return;
        }
        self.widen(flips.len());
        self.extend(others, 0..others.len);
        for key in self.limbs[(self.len - others.len) * self.stride..].chunks_exact_mut(self.stride) {
            key.iter_mut().zip(flips).for_each(|(limb, flip)| *limb ^= flip);
        }
    }

    /// Makes it a copy of another list, and gives its limbs.
    #[inline(always)]
    pub(crate) fn copy_of(&mut self, other: &Keys) -> &mut [u32] {
        (self.stride, self.len) = (other.stride, other.len);
        self.limbs.clone_from(&other.limbs);
        &mut self.limbs
    }

    /// A copy of some of the keys.
    pub(crate) fn slice(&self, range: Range<usize>) -> Keys {
        let mut copy = Keys::default();
        copy.extend(self, range);
        copy
    }

    #[inline(always)]
    pub(crate) fn push_limbs(&mut self, key: impl ExactSizeIterator<Item = u32>) {
        let len = key.len();
        if len > self.stride {
            self.widen(len);
        }
        key.for_each(|limb| self.limbs.push(limb));
        (len..self.stride).for_each(|_| self.limbs.push(0));
        self.len += 1;
    }

    /// Adds a key of so many limbs, if `fill` says that it has written one. Gives whether it did.
    #[inline(always)]
    pub(crate) fn push_with(&mut self, limbs: usize, fill: impl FnOnce(&mut [u32]) -> bool) -> bool {
        let start = if limbs.max(self.stride) == 1 {
            self.limbs.push(0);
            self.len
        } else {
            self.widen(limbs);
            self.limbs.resize((self.len + 1) * self.stride, 0);
            self.len * self.stride
        };
        let is_filled = fill(&mut self.limbs[start..]);
        if is_filled {
            self.len += 1
        } else {
            self.limbs.truncate(start)
        }
        is_filled
    }

    /// Adds copies of the last key, and gives their limbs.
    #[inline]
    pub(crate) fn repeat_last(&mut self, copies: usize) -> &mut [u32] {
        let start = self.limbs.len();
        self.limbs.resize(start + copies * self.stride, self.limbs[start - 1]);
        if self.stride > 1 {
            (start..self.limbs.len()).for_each(|limb| self.limbs[limb] = self.limbs[limb - self.stride]);
        }
        self.len += copies;
        &mut self.limbs[start..]
    }

    /// Whether there are two keys or more, and the last is the same as the one before.
    #[inline(always)]
    pub fn ends_in_a_repeat(&self) -> bool {
        self.len > 1 && self.is_repeat(self.len - 1)
    }

    /// Whether the key at `index` is the same as the one before it.
    #[inline(always)]
    pub(crate) fn is_repeat(&self, index: usize) -> bool {
        self.get(index - 1).iter().zip(self.get(index)).all(|(a, b)| a == b)
    }

    /// The limbs of each key.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// Every key, end to end.
    #[inline]
    pub(crate) fn limbs(&self) -> &[u32] {
        &self.limbs
    }

    /// Makes each key at least this long.
    #[inline(always)]
    pub(crate) fn widen(&mut self, stride: usize) {
        if stride > self.stride {
            self.spread_out(stride);
        }
    }

    #[cold]
    fn spread_out(&mut self, stride: usize) {
        let stride = rounded(stride);
        self.limbs.resize(self.len * stride, 0);
        for index in (0..self.len).rev() {
            self.limbs.copy_within(index * self.stride..(index + 1) * self.stride, index * stride);
            self.limbs[index * stride + self.stride..(index + 1) * stride].fill(0);
        }
        self.stride = stride;
    }
}

/// A long key takes up to a quarter more limbs than it needs, so that a list of them is seldom widened.
pub(crate) fn rounded(limbs: usize) -> usize {
    limbs.next_multiple_of((limbs.next_power_of_two() / 8).max(1))
}

/// One limb of a key, which goes on in zeros.
#[inline(always)]
pub(crate) fn limb(key: &[u32], at: usize) -> u32 {
    key.get(at).copied().unwrap_or(0)
}

/// Whether two keys stand for one position, whatever their lengths.
#[inline]
pub(crate) fn same(a: &[u32], b: &[u32]) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    short.iter().zip(long).all(|(a, b)| a == b) && long[short.len()..].iter().all(|&limb| limb == 0)
}

/// A hash that zeros at the end don't change: it runs from the last limb, and 0 mixes to 0.
#[inline]
pub(crate) fn hash(key: &[u32]) -> u64 {
    key.iter().rev().fold(0, |hash, &limb| mix(hash ^ u64::from(limb))).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

/// A hash of the bits of a key that are in a mask. Zeros at the end of either don't change it.
#[inline(always)]
pub(crate) fn masked_hash(key: &[u32], mask: &[u32]) -> u64 {
    key.iter().zip(mask).rev().fold(0, |hash, (limb, mask)| mix(hash) ^ u64::from(limb & mask))
}

#[inline(always)]
fn mix(word: u64) -> u64 {
    let product = word.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 32)
}

/// A hash that keeps keys together if they differ only in their lowest bits, as the outcomes of one roll tend to.
#[inline]
pub(crate) fn near_hash(key: &[u32]) -> usize {
    const NEAR_BITS: u32 = 5;
    let far = hash(&key[1..]) ^ u64::from(key[0] >> NEAR_BITS);
    (far.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize ^ (key[0] % (1 << NEAR_BITS)) as usize
}
