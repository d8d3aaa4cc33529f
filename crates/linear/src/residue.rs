//! Whole numbers modulo one large prime.

use std::ops::AddAssign;

use turnwright_number::{IBig, RBig};

use crate::Field;

/// 2^61 - 1, by which it is quick to divide.
pub(crate) const PRIME: u64 = (1 << 61) - 1;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Residue(pub u64);

impl Residue {
    pub fn of_whole(whole: &IBig) -> Residue {
        Residue((whole % PRIME as i64).rem_euclid(PRIME as i64) as u64)
    }

    pub fn of_fraction(fraction: &RBig) -> Residue {
        Residue::of_whole(fraction.numerator()).times(&Residue(fraction.denominator() % PRIME).reciprocal())
    }
}

impl AddAssign<&Residue> for Residue {
    #[inline]
    fn add_assign(&mut self, other: &Residue) {
        let sum = self.0 + other.0;
        self.0 = if sum >= PRIME { sum - PRIME } else { sum };
    }
}

impl Field for Residue {
    const EXACT: bool = true;

    #[inline]
    fn times(&self, other: &Residue) -> Residue {
        let product = u128::from(self.0) * u128::from(other.0);
        let mut sum = Residue(product as u64 & PRIME);
        sum += &Residue((product >> 61) as u64);
        sum
    }

    /// By Fermat's little theorem. That of 0 is 0.
    fn reciprocal(&self) -> Residue {
        (0..61).rev().fold(Residue(1), |power, bit| {
            let squared = power.times(&power);
            if (PRIME - 2) >> bit & 1 == 1 { squared.times(self) } else { squared }
        })
    }

    fn rough(&self) -> f64 {
        self.0 as f64
    }
}
