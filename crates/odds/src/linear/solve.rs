//! Solving a [`System`], forwards for visits and backwards for values.

use std::mem::take;

use turnwright_fight::Budget;

use super::{Direction, Field, State, System};
use crate::guard::Guard;

/// How many sweeps iteration gets at first.
const SWEEPS: usize = 10_000;

/// Mass that is too small to follow. Bounds on errors allow for far more.
const NEGLIGIBLE: f64 = 1e-260;

impl<T: Field> System<T> {
    /// Replaces the mass that enters at each state with the mean number of visits to it.
    pub fn visits(&mut self, mass: &mut [T], guard: &mut Guard) -> Result<(), Budget> {
        if T::shortcut(self, Direction::Visits, mass, guard)? {
            return Ok(());
        }
        let pass_on = |state: &State<T>, at: usize, mass: &mut [T]| {
            let visits = mass[at].times(&state.stays);
            state.steps.iter().for_each(|(to, chance)| mass[*to as usize] += &visits.times(chance));
            mass[at] = visits;
        };
        self.reduce(mass, guard, pass_on, System::iterate_visits)?;
        for &at in self.eliminated.iter().rev() {
            let visits = take(&mut mass[at as usize]);
            mass[at as usize] = weighted_sum(visits, &self.states[at as usize].feeds, mass);
        }
        Ok(())
    }

    /// Replaces what each visit to a state gains with the mean of all that is gained from there on.
    pub fn values(&mut self, gains: &mut [T], guard: &mut Guard) -> Result<(), Budget> {
        if T::shortcut(self, Direction::Values, gains, guard)? {
            return Ok(());
        }
        let pass_on = |state: &State<T>, at: usize, gains: &mut [T]| {
            for (source, visits) in &state.feeds {
                let gain = visits.times(&gains[at]);
                gains[*source as usize] += &gain;
            }
        };
        self.reduce(gains, guard, pass_on, System::iterate_values)?;
        for &at in self.eliminated.iter().rev() {
            let (state, gain) = (&self.states[at as usize], take(&mut gains[at as usize]));
            gains[at as usize] = weighted_sum(gain, &state.steps, gains).times(&state.stays);
        }
        Ok(())
    }

    /// Carries the figures through the eliminated states, and solves for the core.
    fn reduce(
        &mut self,
        figures: &mut [T],
        guard: &mut Guard,
        pass_on: impl Fn(&State<T>, usize, &mut [T]),
        sweep: impl Fn(&Self, &mut [T], &mut [T]) -> bool,
    ) -> Result<(), Budget> {
        let mut passed = 0;
        loop {
            self.prepare(guard)?;
            for &at in &self.eliminated[passed..] {
                pass_on(&self.states[at as usize], at as usize, figures);
            }
            passed = self.eliminated.len();
            if self.core.is_empty() {
                return Ok(());
            }
            let (mut given, mut solution) = (figures.to_vec(), self.guess.clone());
            solution.resize(figures.len(), T::default());
            for _ in 0..SWEEPS.saturating_mul(4usize.saturating_pow(self.setbacks)) {
                guard.spend(self.core.len() * 8, self.bytes)?;
                if sweep(self, &mut given, &mut solution) {
                    self.core.iter().for_each(|&at| figures[at as usize] = take(&mut solution[at as usize]));
                    return Ok(());
                }
            }
            (self.setbacks, self.ready) = (self.setbacks + 1, false);
        }
    }

    /// Moves the waiting mass on once. Gives whether it was too little to matter.
    fn iterate_visits(&self, waiting: &mut [T], visits: &mut [T]) -> bool {
        let mut settled = true;
        for &at in self.core.iter().rev() {
            let state = &self.states[at as usize];
            if waiting[at as usize].rough() < NEGLIGIBLE {
                continue;
            }
            let more = take(&mut waiting[at as usize]).times(&state.stays);
            state.steps.iter().for_each(|(to, chance)| waiting[*to as usize] += &more.times(chance));
            visits[at as usize] += &more;
            settled &= more.rough() <= visits[at as usize].rough() * f64::EPSILON;
        }
        settled
    }

    /// One Gauss-Seidel sweep. Gives whether it changed too little to matter.
    fn iterate_values(&self, gains: &mut [T], values: &mut [T]) -> bool {
        let mut settled = true;
        for &at in &self.core {
            let state = &self.states[at as usize];
            let value = weighted_sum(gains[at as usize].clone(), &state.steps, values).times(&state.stays);
            let change = (value.rough() - values[at as usize].rough()).abs();
            settled &= change <= value.rough().abs() * f64::EPSILON + NEGLIGIBLE;
            values[at as usize] = value;
        }
        settled
    }
}

#[inline]
fn weighted_sum<T: Field>(mut sum: T, weights: &[(u32, T)], figures: &[T]) -> T {
    weights.iter().for_each(|(at, weight)| sum += &weight.times(&figures[*at as usize]));
    sum
}
