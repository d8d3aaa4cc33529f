//! Arithmetic: machine integers first, big rationals when those overflow.

use std::ops::{Add, Mul, Neg, Sub};

use dashu_base::{SquareRoot, UnsignedAbs};

use crate::{IBig, Number, RBig};

#[inline]
pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 || b == 0 { a | b } else { dashu_base::Gcd::gcd(a, b) }
}

impl Number {
    /// The quotient, or `None` if `divisor` is 0.
    pub fn checked_div(&self, divisor: &Number) -> Option<Number> {
        let small = || {
            let ((a, b), (c, d)) = (self.to_small()?, divisor.to_small().filter(|&(c, _)| c > 0)?);
            Number::ratio(a.checked_mul(d)?, b.checked_mul(c)?)
        };
        (!divisor.is_zero()).then(|| small().unwrap_or_else(|| (self.to_big() / divisor.to_big()).into()))
    }

    /// The greatest whole number that is not above this one.
    pub fn floor(&self) -> Number {
        match self.to_small() {
            Some((top, bottom)) => Number::whole(top.div_euclid(bottom)),
            None => self.to_big().floor().into(),
        }
    }

    /// The greatest whole number whose square is not above this one, or `None` below 0.
    pub fn floor_sqrt(&self) -> Option<Number> {
        (*self >= Number::ZERO).then(|| IBig::from(self.to_big().floor().unsigned_abs().sqrt()).into())
    }

    /// The numerator, in lowest terms.
    pub fn numerator(&self) -> Number {
        self.to_small().map_or_else(|| self.to_big().numerator().clone().into(), |(top, _)| top.into())
    }

    /// The positive denominator, in lowest terms.
    pub fn denominator(&self) -> Number {
        self.to_small().map_or_else(|| RBig::from(self.to_big().denominator().clone()).into(), |(_, low)| low.into())
    }

    fn any_sum(&self, other: &Number) -> Number {
        self.sum(other, i64::checked_add).unwrap_or_else(|| (self.to_big() + other.to_big()).into())
    }

    fn sum(&self, other: &Number, whole: fn(i64, i64) -> Option<i64>) -> Option<Number> {
        let ((a, b), (c, d)) = (self.to_small()?, other.to_small()?);
        Number::ratio(whole(a.checked_mul(d)?, c.checked_mul(b)?)?, b.checked_mul(d)?)
    }
}

impl Add for &Number {
    type Output = Number;
    #[inline]
    fn add(self, other: &Number) -> Number {
        let whole = self.to_i64().zip(other.to_i64()).and_then(|(a, b)| a.checked_add(b));
        whole.map_or_else(|| self.any_sum(other), Number::whole)
    }
}

impl Sub for &Number {
    type Output = Number;
    fn sub(self, other: &Number) -> Number {
        self.sum(other, i64::checked_sub).unwrap_or_else(|| (self.to_big() - other.to_big()).into())
    }
}

impl Mul for &Number {
    type Output = Number;
    fn mul(self, other: &Number) -> Number {
        let small = || {
            let ((a, b), (c, d)) = (self.to_small()?, other.to_small()?);
            Number::ratio(a.checked_mul(c)?, b.checked_mul(d)?)
        };
        small().unwrap_or_else(|| (self.to_big() * other.to_big()).into())
    }
}

impl Neg for &Number {
    type Output = Number;
    fn neg(self) -> Number {
        &Number::ZERO - self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_big_rationals_at_the_edges() {
        let edges = [0, 1, -1, 2, -3, 6, 1 << 32, i64::MAX, i64::MIN, i64::MIN + 1];
        let numbers: Vec<Number> = edges.iter().flat_map(|&a| edges.map(|b| Number::ratio(a, b))).flatten().collect();
        for a in &numbers {
            assert_eq!(a.floor(), a.to_big().floor().into());
            for b in &numbers {
                assert_eq!(a + b, (a.to_big() + b.to_big()).into());
                assert_eq!(a - b, (a.to_big() - b.to_big()).into());
                assert_eq!(a * b, (a.to_big() * b.to_big()).into());
                assert_eq!(a.checked_div(b), (!b.is_zero()).then(|| (a.to_big() / b.to_big()).into()));
                assert_eq!(a.cmp(b), a.to_big().cmp(&b.to_big()));
            }
        }
    }
}
