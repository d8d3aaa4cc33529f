//! Mass as exact fractions.

use std::mem::take;

use turnwright_fight::Budget;
use turnwright_number::{Number, RBig};

use super::arithmetic::{Arithmetic, Inner};
use crate::Figure;
use turnwright_explore::Allowance;
use turnwright_explore::graph::Lottery;
use turnwright_linear::{Scale, Scaled, System};

#[derive(Default)]
pub(crate) struct Exact(Scale);

impl Arithmetic for Exact {
    type Scalar = RBig;
    type Mass = Scaled;

    fn one(&self) -> Scaled {
        self.0.one()
    }

    fn is_empty(mass: &Scaled) -> bool {
        mass.is_zero()
    }

    fn spill(&self) -> usize {
        self.0.bytes()
    }

    fn share(&mut self, mut mass: Scaled, lottery: &Lottery) -> Scaled {
        let top = self.0.top(&mut mass);
        self.0.divided(top, &lottery.total)
    }

    #[inline]
    fn add(&self, to: &mut Scaled, share: &Scaled, lottery: &Lottery, outcome: usize) {
        match &lottery.weights[outcome] {
            weight if weight.is_one() => *self.0.top(to) += self.0.fresh_top(share),
            weight => *self.0.top(to) += self.0.fresh_top(share) * weight,
        }
    }

    fn merge(&self, to: &mut Scaled, mut mass: Scaled) {
        *self.0.top(to) += take(self.0.top(&mut mass));
    }

    fn circulate(
        &mut self,
        system: &mut System<RBig>,
        _: &[Inner<RBig>],
        masses: &mut [Scaled],
        allowance: &mut Allowance,
    ) -> Result<(), Budget> {
        let mut tops: Vec<RBig> = masses.iter_mut().map(|mass| take(self.0.top(mass)).into()).collect();
        system.visits(&mut tops, allowance)?;
        masses.iter_mut().zip(self.0.absorb(&tops)).for_each(|(mass, visits)| *mass = visits);
        Ok(())
    }

    fn weigh<'a>(&self, terms: impl Iterator<Item = (&'a Scaled, &'a Number)>) -> Figure {
        let terms = terms.map(|(mass, amount)| amount.to_big() * &*self.0.top(&mut mass.clone()));
        Figure::Exact((terms.fold(RBig::ZERO, |sum, term| sum + term) / self.0.bottom()).into())
    }
}
