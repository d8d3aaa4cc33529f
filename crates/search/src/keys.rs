//! A flat list of packed positions.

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
        self.push_zeros(key.len()).iter_mut().zip(key).for_each(|(to, from)| *to = *from);
    }

    /// Keeps only the first `len` keys.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.limbs.truncate(self.len * self.stride);
    }

    /// Keeps only the keys that `keep` says to, given each with its index.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &[u32]) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let is_kept = keep(index, self.get(index));
            (0..self.stride)
                .for_each(|limb| self.limbs[kept * self.stride + limb] = self.limbs[index * self.stride + limb]);
            kept += usize::from(is_kept);
        }
        self.truncate(kept);
    }

    /// Adds a key of at least `limbs` zeros, to be filled in.
    #[inline]
    pub(crate) fn push_zeros(&mut self, limbs: usize) -> &mut [u32] {
        if limbs > self.stride {
            self.widen(limbs);
        }
        let start = self.limbs.len();
        (0..self.stride).for_each(|_| self.limbs.push(0));
        self.len += 1;
        &mut self.limbs[start..]
    }

    #[cold]
    fn widen(&mut self, stride: usize) {
        self.limbs.resize(self.len * stride, 0);
        for index in (0..self.len).rev() {
            self.limbs.copy_within(index * self.stride..(index + 1) * self.stride, index * stride);
            self.limbs[index * stride + self.stride..(index + 1) * stride].fill(0);
        }
        self.stride = stride;
    }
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
    let mix = |word: u64| {
        let product = word.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ (product >> 32)
    };
    key.iter().rev().fold(0, |hash, &limb| mix(hash ^ u64::from(limb))).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}
