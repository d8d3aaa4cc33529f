//! A thinker's own random numbers, and the hash that names what it has seen.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use turnwright_number::Number;

/// A stream that shares nothing with the dice of the real fight.
pub struct Random(SplitMix64);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(SplitMix64::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }
}

/// Adds a word to a hash. It is the same on every machine, since seeds are made with it.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash.rotate_left(23) ^ word).wrapping_add(1).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    product ^ product >> 32
}

#[inline]
pub fn mix_number(hash: u64, number: &Number) -> u64 {
    mix(hash, number.to_i64().map_or_else(|| number.to_f64().to_bits(), |whole| whole as u64))
}
