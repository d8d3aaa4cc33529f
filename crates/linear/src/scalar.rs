//! The kinds of number that equations are solved in.

use std::ops::AddAssign;

use dashu_base::Inverse;
use turnwright_fight::Budget;
use turnwright_number::{RBig, UBig};

use crate::{Direction, System};
use turnwright_explore::Allowance;
use turnwright_explore::graph::Lottery;

/// What elimination needs of a number. The default is 0.
pub trait Field: Clone + Default + PartialEq + for<'a> AddAssign<&'a Self> {
    const EXACT: bool;

    fn times(&self, other: &Self) -> Self;
    fn reciprocal(&self) -> Self;
    /// The nearest float.
    fn rough(&self) -> f64;

    /// The bytes that it takes.
    #[inline]
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }

    /// Solves a system by a better way than elimination, if it has one, and gives whether it did.
    #[inline]
    fn shortcut(_: &System<Self>, _: Direction, _: &mut [Self], _: &mut Allowance) -> Result<bool, Budget> {
        Ok(false)
    }

    /// Solves for the states that are not eliminated, in so many sweeps at most, and gives whether it did.
    fn iterate(
        _: &System<Self>,
        _: Direction,
        _: &mut [Self],
        _sweeps: usize,
        _: &mut Allowance,
    ) -> Result<bool, Budget> {
        Ok(false)
    }
}

/// A float or a fraction.
pub trait Scalar: Field {
    fn chance(lottery: &Lottery, outcome: usize) -> Self;
    /// The chance of any of some outcomes.
    fn chance_of_any(lottery: &Lottery, outcomes: impl Iterator<Item = usize>) -> Self;
    /// Whether it is greater, by more than this share of its size if it is a float.
    fn beats(&self, other: &Self, tolerance: f64) -> bool;

    /// Gives `stay` each outcome that leads to a state `inside`, with its chance. Gives the chance of all the others,
    /// if there are any.
    #[inline]
    fn split(
        lottery: &Lottery,
        inside: impl Fn(usize) -> Option<u32>,
        mut stay: impl FnMut(u32, Self),
    ) -> Option<Self> {
        let mut has_exit = false;
        let leaves = |&outcome: &usize| {
            let leaves = inside(outcome).map(|to| stay(to, Self::chance(lottery, outcome))).is_none();
            has_exit |= leaves;
            leaves
        };
        let exit = Self::chance_of_any(lottery, (0..lottery.len()).filter(leaves));
        has_exit.then_some(exit)
    }
}

impl Field for f64 {
    const EXACT: bool = false;

    #[inline]
    fn times(&self, other: &f64) -> f64 {
        self * other
    }

    #[inline]
    fn reciprocal(&self) -> f64 {
        self.recip()
    }

    #[inline]
    fn rough(&self) -> f64 {
        *self
    }

    fn iterate(
        system: &System<f64>,
        direction: Direction,
        figures: &mut [f64],
        sweeps: usize,
        allowance: &mut Allowance,
    ) -> Result<bool, Budget> {
        crate::iterate::solve(system, direction, figures, sweeps, allowance)
    }
}

impl Scalar for f64 {
    #[inline]
    fn chance(lottery: &Lottery, outcome: usize) -> f64 {
        lottery.chances[outcome]
    }

    #[inline]
    fn chance_of_any(lottery: &Lottery, outcomes: impl Iterator<Item = usize>) -> f64 {
        outcomes.fold(0.0, |sum, outcome| sum + lottery.chances[outcome])
    }

    #[inline]
    fn beats(&self, other: &f64, tolerance: f64) -> bool {
        *self > other + tolerance * self.abs()
    }
}

impl Field for RBig {
    const EXACT: bool = true;

    fn times(&self, other: &RBig) -> RBig {
        self * other
    }

    fn reciprocal(&self) -> RBig {
        self.inv()
    }

    fn rough(&self) -> f64 {
        self.to_f64().value()
    }

    fn bytes(&self) -> usize {
        size_of::<RBig>() + size_of_val(self.numerator().as_sign_words().1) + size_of_val(self.denominator().as_words())
    }

    fn shortcut(
        system: &System<RBig>,
        direction: Direction,
        figures: &mut [RBig],
        allowance: &mut Allowance,
    ) -> Result<bool, Budget> {
        crate::lifting::solve(system, direction, figures, allowance)
    }
}

impl Scalar for RBig {
    fn chance(lottery: &Lottery, outcome: usize) -> RBig {
        lottery.chance(outcome)
    }

    fn chance_of_any(lottery: &Lottery, outcomes: impl Iterator<Item = usize>) -> RBig {
        RBig::from_parts(outcomes.map(|outcome| &lottery.weights[outcome]).sum::<UBig>().into(), lottery.total.clone())
    }

    fn beats(&self, other: &RBig, _: f64) -> bool {
        self > other
    }
}
