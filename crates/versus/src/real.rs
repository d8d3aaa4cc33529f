//! The arithmetic that floats and fractions share.

use turnwright_explore::graph::{Move, Target};
use turnwright_linear::Scalar;
use turnwright_number::{Number, RBig};
use turnwright_odds::Figure;

use crate::FIRST;

/// A float or a fraction.
pub(crate) trait Real: Scalar + PartialOrd {
    fn whole(value: i8) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;
    fn negated(&self) -> Self;
    /// A float, such as an allowance for rounding. For fractions it is 0.
    fn unless_exact(float: f64) -> Self;
    /// The product of two chances. It is never 0, though a float may underflow.
    fn and(&self, chance: &Self) -> Self;
    /// A chance, as it is saved in a policy.
    fn weight(&self) -> Number;
    fn figure(&self, error: f64) -> Figure;

    #[inline]
    fn is_positive(&self) -> bool {
        *self > Self::default()
    }

    /// A lead of the first side, as a lead of `side`, or the other way round.
    #[inline]
    fn for_side(&self, side: usize) -> Self {
        if side == FIRST { self.clone() } else { self.negated() }
    }
}

impl Real for f64 {
    #[inline]
    fn whole(value: i8) -> f64 {
        value.into()
    }

    #[inline]
    fn minus(&self, other: &f64) -> f64 {
        self - other
    }

    #[inline]
    fn over(&self, other: &f64) -> f64 {
        self / other
    }

    #[inline]
    fn negated(&self) -> f64 {
        -self
    }

    #[inline]
    fn unless_exact(float: f64) -> f64 {
        float
    }

    #[inline]
    fn and(&self, chance: &f64) -> f64 {
        larger(self * chance, f64::MIN_POSITIVE)
    }

    /// It moves the chance by less than half of [`f64::EPSILON`], and is a whole number in any reader of JSON.
    fn weight(&self) -> Number {
        Number::whole((self * 9e15).round() as i64)
    }

    fn figure(&self, error: f64) -> Figure {
        Figure::Near { value: *self, error }
    }
}

impl Real for RBig {
    fn whole(value: i8) -> RBig {
        value.into()
    }

    fn minus(&self, other: &RBig) -> RBig {
        self - other
    }

    fn over(&self, other: &RBig) -> RBig {
        self / other
    }

    fn negated(&self) -> RBig {
        -self
    }

    fn unless_exact(_: f64) -> RBig {
        RBig::ZERO
    }

    fn and(&self, chance: &RBig) -> RBig {
        self * chance
    }

    fn weight(&self) -> Number {
        self.clone().into()
    }

    fn figure(&self, _: f64) -> Figure {
        Figure::Exact(self.clone().into())
    }
}

/// One instruction for floats, where [`f64::max`] must also look for a NaN.
#[inline]
pub(crate) fn larger<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

#[inline]
pub(crate) fn smaller<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

/// A bound on the rounding in a mean of leads, whose weights and sum take so many steps to work out.
#[inline]
pub(crate) fn rounding(steps: usize) -> f64 {
    (2 * steps + 2) as f64 * f64::EPSILON
}

/// Where a move may lead, with each chance.
#[inline]
pub(crate) fn outcomes<T: Real>(step: Move<'_>) -> impl ExactSizeIterator<Item = (T, Target)> + DoubleEndedIterator {
    step.targets.iter().enumerate().map(move |(nth, &target)| (T::chance(step.lottery, nth), target))
}

/// Scales some weights, not all 0, into chances.
#[inline]
pub(crate) fn normalise<T: Real>(weights: &mut [T]) {
    let mut total = T::default();
    weights.iter().for_each(|weight| total += weight);
    weights.iter_mut().for_each(|weight| *weight = weight.over(&total));
}

/// Makes a mix take one move.
#[inline]
pub(crate) fn make_pure<T: Real>(mix: &mut [T], taken: usize) {
    mix.fill(T::default());
    mix[taken] = T::whole(1);
}

/// The move that a mix takes, if it takes only one.
#[inline]
pub(crate) fn only_move<T: Real>(mix: &[T]) -> Option<usize> {
    let mut taken = (0..mix.len()).filter(|&nth| mix[nth].is_positive());
    taken.next().filter(|_| taken.next().is_none())
}
