//! A hash table from keys to their numbers. The keys themselves are kept elsewhere.

use std::hint::black_box;

use crate::graph::Node;

/// The slots in a bucket. They are compared all at once, with no branch to guess.
const WIDTH: usize = 8;

/// Open addressing, by buckets. A key goes in the first bucket with room, from the one that its hash names.
pub(super) struct Index {
    buckets: Vec<Bucket>,
}

/// Slots, which fill from the first. One is 0 if it is empty. Else its low bits hold an id plus 1, and the bits above
/// hold more of the hash, which spares most looks at a wrong key. A bucket never straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([u32; WIDTH]);

/// The empty slot where a key belongs: its bucket, and its place in that.
pub(super) struct Vacancy(usize, usize);

impl Index {
    /// An empty one. `slots` is a power of two, of two buckets or more.
    pub fn with_slots(slots: usize) -> Index {
        Index { buckets: vec![Bucket::default(); slots / WIDTH] }
    }

    #[inline]
    pub fn slots(&self) -> usize {
        self.buckets.len() * WIDTH
    }

    /// Draws the buckets of these hashes into the cache. Loads that wait for nothing overlap, so in a large table this
    /// makes finding or inserting the next hundred keys several times faster.
    #[inline(always)]
    pub fn warm(&self, hashes: impl Iterator<Item = u64>) {
        black_box(hashes.fold(0, |seen, hash| seen ^ self.buckets[self.home(hash)].0[0]));
    }

    /// The id of the key with this hash, or else where it belongs.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_the_key: impl Fn(usize) -> bool) -> Result<Node, Vacancy> {
        let (id_bits, mut at) = (self.id_bits(), self.home(hash));
        let id_if_alike = |slot: &u32| if (slot ^ hash as u32) & !id_bits == 0 { slot & id_bits } else { 0 };
        let is_found = |id: &u32| *id != 0 && is_the_key(*id as usize - 1);
        loop {
            let bucket = &self.buckets[at];
            // Nearly always at most one slot is alike, and then the merged ids are its own.
            let (merged, alike) = bucket
                .0
                .iter()
                .map(id_if_alike)
                .fold((0, 0), |(all, count), id| (all | id, count + u32::from(id != 0)));
            let found = match alike {
                0 => None,
                1 => Some(merged).filter(is_found),
                _ => bucket.0.iter().map(id_if_alike).find(is_found),
            };
            if let Some(id) = found {
                return Ok(id - 1);
            }
            match bucket.filled() {
                WIDTH => at = self.after(at),
                filled => return Err(Vacancy(at, filled)),
            }
        }
    }

    /// Where a key belongs that is known to be new.
    #[inline(always)]
    pub fn vacancy(&self, hash: u64) -> Vacancy {
        let mut at = self.home(hash);
        loop {
            match self.buckets[at].filled() {
                WIDTH => at = self.after(at),
                filled => return Vacancy(at, filled),
            }
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, Vacancy(bucket, slot): Vacancy, hash: u64, id: Node) {
        self.buckets[bucket].0[slot % WIDTH] = hash as u32 & !self.id_bits() | (id + 1);
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.buckets.len() as u128) >> u64::BITS) as usize
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        (bucket + 1) & (self.buckets.len() - 1)
    }

    #[inline(always)]
    fn id_bits(&self) -> u32 {
        (self.slots() - 1) as u32
    }
}

impl Bucket {
    #[inline(always)]
    fn filled(&self) -> usize {
        self.0.iter().map(|&slot| u32::from(slot != 0)).sum::<u32>() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_with_one_hash_spill_past_the_last_bucket_and_are_told_apart() {
        let (mut index, hash) = (Index::with_slots(4 * WIDTH), u64::MAX);
        for id in 0..20 {
            let vacancy = index.find(hash, |other| other == id).unwrap_err();
            index.fill(vacancy, hash, id as Node);
        }
        assert!((0..20).all(|id| index.find(hash, |other| other == id).ok() == Some(id as Node)));
    }
}
