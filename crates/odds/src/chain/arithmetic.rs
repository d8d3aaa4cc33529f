//! The arithmetic of flowing mass.

use std::mem::take;

use turnwright_fight::Budget;
use turnwright_number::Number;

use crate::Figure;
use turnwright_explore::Allowance;
use turnwright_explore::graph::Lottery;
use turnwright_linear::{Scalar, System};

/// A step from one state of a cycle to another, with its chance.
pub(crate) type Inner<T> = (u32, u32, T);

/// A way to keep account of mass: in floats with bounds, or exactly.
pub(crate) trait Arithmetic: Default {
    type Scalar: Scalar;
    /// The default is empty.
    type Mass: Clone + Default;

    fn one(&self) -> Self::Mass;
    /// Whether nothing was ever added, however little.
    fn is_empty(mass: &Self::Mass) -> bool;
    /// The bytes that mass holds beyond its own size.
    fn spill(&self) -> usize;
    /// Makes mass ready to be divided among a lottery's outcomes, which must be the next thing done.
    fn share(&mut self, mass: Self::Mass, lottery: &Lottery) -> Self::Mass;
    /// Adds an outcome's part of a share.
    fn add(&self, to: &mut Self::Mass, share: &Self::Mass, lottery: &Lottery, outcome: usize);
    fn merge(&self, to: &mut Self::Mass, mass: Self::Mass);
    /// Replaces the mass that enters each state of a cycle with the visits to it. `steps` are the system's own.
    fn circulate(
        &mut self,
        system: &mut System<Self::Scalar>,
        steps: &[Inner<Self::Scalar>],
        masses: &mut [Self::Mass],
        allowance: &mut Allowance,
    ) -> Result<(), Budget>;
    /// The sum of each mass times its number.
    fn weigh<'a>(&self, terms: impl Iterator<Item = (&'a Self::Mass, &'a Number)>) -> Figure
    where
        Self::Mass: 'a;
}

/// A sum of very many terms, taken in blocks so that rounding doesn't grow in step with their number.
pub(crate) struct Total<L: Arithmetic> {
    blocks: L::Mass,
    block: L::Mass,
    terms: u32,
}

impl<L: Arithmetic> Default for Total<L> {
    fn default() -> Total<L> {
        Total { blocks: L::Mass::default(), block: L::Mass::default(), terms: 0 }
    }
}

impl<L: Arithmetic> Total<L> {
    const BLOCK: u32 = 1024;

    #[inline]
    pub fn add(&mut self, arithmetic: &L, mass: L::Mass) {
        arithmetic.merge(&mut self.block, mass);
        self.terms = (self.terms + 1) % Self::BLOCK;
        if self.terms == 0 {
            arithmetic.merge(&mut self.blocks, take(&mut self.block));
        }
    }

    pub fn finish(mut self, arithmetic: &L) -> L::Mass {
        arithmetic.merge(&mut self.blocks, self.block);
        self.blocks
    }
}
