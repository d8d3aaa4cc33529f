//! Solving a [`System`], forwards for visits and backwards for values.

use std::mem::take;

use turnwright_fight::Budget;

use crate::{Direction, Field, State, System};
use turnwright_explore::Allowance;

/// How many sweeps iteration gets at first.
const SWEEPS: usize = 3000;

impl<T: Field> System<T> {
    /// Replaces the mass that enters at each state with the mean number of visits to it.
    pub fn visits(&mut self, mass: &mut [T], allowance: &mut Allowance) -> Result<(), Budget> {
        if T::shortcut(self, Direction::Visits, mass, allowance)? {
            return Ok(());
        }
        let pass_on = |state: &State<T>, at: usize, mass: &mut [T]| {
            let visits = mass[at].times(&state.stays);
            state.steps.iter().for_each(|(to, chance)| mass[*to as usize] += &visits.times(chance));
            mass[at] = visits;
        };
        self.reduce(Direction::Visits, mass, allowance, pass_on)?;
        for &at in self.eliminated.iter().rev() {
            let visits = take(&mut mass[at as usize]);
            mass[at as usize] = weighted_sum(visits, &self.states[at as usize].feeds, mass);
        }
        Ok(())
    }

    /// Replaces what each visit to a state gains with the mean of all that is gained from there on.
    pub fn values(&mut self, gains: &mut [T], allowance: &mut Allowance) -> Result<(), Budget> {
        if T::shortcut(self, Direction::Values, gains, allowance)? {
            return Ok(());
        }
        let pass_on = |state: &State<T>, at: usize, gains: &mut [T]| {
            for (source, visits) in &state.feeds {
                let gain = visits.times(&gains[at]);
                gains[*source as usize] += &gain;
            }
        };
        self.reduce(Direction::Values, gains, allowance, pass_on)?;
        for &at in self.eliminated.iter().rev() {
            let (state, gain) = (&self.states[at as usize], take(&mut gains[at as usize]));
            gains[at as usize] = weighted_sum(gain, &state.steps, gains).times(&state.stays);
        }
        Ok(())
    }

    /// Carries the figures through the eliminated states, and solves for the core.
    fn reduce(
        &mut self,
        direction: Direction,
        figures: &mut [T],
        allowance: &mut Allowance,
        pass_on: impl Fn(&State<T>, usize, &mut [T]),
    ) -> Result<(), Budget> {
        let mut passed = 0;
        loop {
            self.prepare(allowance)?;
            for &at in &self.eliminated[passed..] {
                pass_on(&self.states[at as usize], at as usize, figures);
            }
            passed = self.eliminated.len();
            let sweeps = SWEEPS.saturating_mul(4usize.saturating_pow(self.setbacks));
            if self.core.is_empty() || T::iterate(self, direction, figures, sweeps, allowance)? {
                return Ok(());
            }
            (self.setbacks, self.ready) = (self.setbacks + 1, false);
        }
    }
}

#[inline]
fn weighted_sum<T: Field>(mut sum: T, weights: &[(u32, T)], figures: &[T]) -> T {
    weights.iter().for_each(|(at, weight)| sum += &weight.times(&figures[*at as usize]));
    sum
}
