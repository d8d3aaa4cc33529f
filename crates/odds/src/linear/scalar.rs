//! The two kinds of number that equations are solved in.

use std::ops::{AddAssign, DivAssign};

use turnwright_number::RBig;

use crate::graph::Lottery;

/// A float or a fraction. The default is 0.
pub(crate) trait Scalar:
    Clone + Default + PartialOrd + for<'a> AddAssign<&'a Self> + for<'a> DivAssign<&'a Self>
{
    const EXACT: bool;

    fn chance(lottery: &Lottery, outcome: usize) -> Self;
    fn times(&self, other: &Self) -> Self;
    /// The nearest float.
    fn rough(&self) -> f64;
    /// The bytes that it takes.
    fn bytes(&self) -> usize;
    /// Whether it is greater, by more than this share of its size if it is a float.
    fn beats(&self, other: &Self, tolerance: f64) -> bool;

    #[inline]
    fn over(mut self, divisor: &Self) -> Self {
        self /= divisor;
        self
    }
}

impl Scalar for f64 {
    const EXACT: bool = false;

    #[inline]
    fn chance(lottery: &Lottery, outcome: usize) -> f64 {
        lottery.chances[outcome]
    }

    #[inline]
    fn times(&self, other: &f64) -> f64 {
        self * other
    }

    #[inline]
    fn rough(&self) -> f64 {
        *self
    }

    #[inline]
    fn bytes(&self) -> usize {
        size_of::<f64>()
    }

    #[inline]
    fn beats(&self, other: &f64, tolerance: f64) -> bool {
        *self > other + tolerance * self.abs()
    }
}

impl Scalar for RBig {
    const EXACT: bool = true;

    fn chance(lottery: &Lottery, outcome: usize) -> RBig {
        lottery.chance(outcome)
    }

    fn times(&self, other: &RBig) -> RBig {
        self * other
    }

    fn rough(&self) -> f64 {
        self.to_f64().value()
    }

    fn bytes(&self) -> usize {
        size_of::<RBig>() + size_of_val(self.numerator().as_sign_words().1) + size_of_val(self.denominator().as_words())
    }

    fn beats(&self, other: &RBig, _: f64) -> bool {
        self > other
    }
}
