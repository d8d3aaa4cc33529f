//! The equations of one cycle of positions.
//!
//! States are eliminated in the way of Grassmann, Taksar and Heyman, the cheapest first. It never subtracts, so floats
//! keep their relative precision however nearly closed the cycle is. Exact numbers are eliminated to the end. Floats
//! iterate on what would be dear to eliminate, and go back to eliminating if that is slow to settle.

mod iterate;
mod lifting;
mod residue;
mod scalar;
mod scale;
mod solve;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

pub use scalar::{Field, Scalar};
pub use scale::{Scale, Scaled};
use turnwright_fight::Budget;

use turnwright_explore::Allowance;

/// Below this a float may have lost precision to underflow.
const FRAIL: f64 = 1e-290;

/// So few states are always eliminated.
const FEW: usize = 200;

/// So few are eliminated in any order.
const VERY_FEW: usize = 6;

const ABSENT: u32 = u32::MAX;

/// Which unknowns are solved for.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Visits,
    Values,
}

/// A Markov chain that can be left from every state. It is used again and again, to spare allocation.
#[derive(Default)]
pub struct System<T> {
    /// Where iteration starts, if it has a figure for each state. Only values may have one.
    pub guess: Vec<T>,
    states: Vec<State<T>>,
    len: usize,
    /// The states that are eliminated, in order.
    eliminated: Vec<u32>,
    /// The others.
    core: Vec<u32>,
    /// Where each state is among the steps being changed, or [`ABSENT`].
    slots: Vec<u32>,
    /// How often iteration has failed to settle.
    setbacks: u32,
    ready: bool,
    roundings: usize,
    frail: bool,
    bytes: usize,
}

#[derive(Default)]
struct State<T> {
    /// The chance of going to each other state that was there when this one was eliminated.
    steps: Vec<(u32, T)>,
    /// The chance of leaving the chain.
    exit: T,
    /// The visits for each arrival: 1 over the exit and the steps together.
    stays: T,
    /// The states that have, or once had, a step to this one.
    sources: Vec<u32>,
    /// How many of them are not eliminated.
    live_sources: usize,
    /// Once it is eliminated, the visits here for each visit to a state that was left.
    feeds: Vec<(u32, T)>,
    gone: bool,
}

impl<T> State<T> {
    /// The work of eliminating it.
    fn cost(&self) -> usize {
        self.live_sources * self.steps.len()
    }
}

impl<T: Field> System<T> {
    /// Starts again, with `len` states and no steps.
    pub fn reset(&mut self, len: usize) {
        if self.states.len() < len {
            self.states.resize_with(len, State::default);
            self.slots.resize(len, ABSENT);
        }
        for state in &mut self.states[..len] {
            state.steps.clear();
            state.sources.clear();
            state.feeds.clear();
            (state.exit, state.live_sources, state.gone) = (T::default(), 0, false);
        }
        self.guess.clear();
        self.eliminated.clear();
        self.core.clear();
        self.core.extend(0..len as u32);
        (self.len, self.setbacks, self.ready, self.roundings, self.frail) = (len, 0, false, 0, false);
        self.bytes = len * size_of::<State<T>>();
    }

    /// Gives a state its chance of going to each state, or with `None` of leaving the chain.
    pub fn set_state(&mut self, from: u32, steps: impl Iterator<Item = (Option<u32>, T)>) {
        let mut row = take(&mut self.states[from as usize].steps);
        for (to, chance) in steps {
            self.roundings += 2;
            match to {
                Some(to) => self.add_step(from, &mut row, to, chance),
                None => self.add_exit(from, &chance),
            }
        }
        self.put_back(from, row);
    }

    /// Notes that a chance which it was given is a sum of up to so many floats.
    pub fn allow_for_sum(&mut self, terms: usize) {
        self.roundings += terms;
    }

    /// A bound on the relative error of the last float solution, if no iteration or underflow had a part in it.
    ///
    /// By the matrix-forest theorem, each solution is a ratio of sums of products that take at most one chance from
    /// each state. So a relative error in one state's chances moves it by at most twice as much, and errors add up.
    pub fn relative_error(&self) -> Option<f64> {
        (self.core.is_empty() && !self.frail).then_some(self.roundings as f64 * f64::EPSILON)
    }

    #[inline]
    fn add_step(&mut self, from: u32, row: &mut Vec<(u32, T)>, to: u32, chance: T) {
        if to == from {
            return;
        }
        self.frail |= !T::EXACT && chance.rough() < FRAIL;
        match self.slots[to as usize] {
            ABSENT => {
                self.slots[to as usize] = row.len() as u32;
                self.bytes += 2 * (chance.bytes() + 12);
                row.push((to, chance));
                self.states[to as usize].sources.push(from);
                self.states[to as usize].live_sources += 1;
            }
            slot => row[slot as usize].1 += &chance,
        }
    }

    #[inline]
    fn add_exit(&mut self, from: u32, chance: &T) {
        self.frail |= !T::EXACT && chance.rough() < FRAIL;
        self.states[from as usize].exit += chance;
    }

    fn put_back(&mut self, from: u32, row: Vec<(u32, T)>) {
        row.iter().for_each(|&(to, _)| self.slots[to as usize] = ABSENT);
        self.states[from as usize].steps = row;
    }

    /// Eliminates what is worth it, unless that has been done.
    fn prepare(&mut self, allowance: &mut Allowance) -> Result<(), Budget> {
        if std::mem::replace(&mut self.ready, true) {
            return Ok(());
        }
        if self.len <= VERY_FEW {
            self.core.clear();
            return (0..self.len as u32).try_for_each(|state| self.eliminate(state, allowance));
        }
        let dearest = if T::EXACT { usize::MAX } else { 16usize.saturating_pow(self.setbacks).saturating_mul(64) };
        let entry = |states: &[State<T>], state: u32| Reverse((states[state as usize].cost(), state));
        let mut queue: BinaryHeap<_> = self.core.iter().map(|&state| entry(&self.states, state)).collect();
        while let Some(Reverse((cost, state))) = queue.pop() {
            if self.states[state as usize].cost() > cost {
                queue.push(entry(&self.states, state));
            } else if cost <= dearest || queue.len() < FEW {
                self.eliminate(state, allowance)?;
            } else {
                break;
            }
        }
        self.core.retain(|&state| !self.states[state as usize].gone);
        self.core.iter().for_each(|&state| self.states[state as usize].add_up());
        Ok(())
    }

    /// Sends every step to the state on to where the state leads.
    fn eliminate(&mut self, state: u32, allowance: &mut Allowance) -> Result<(), Budget> {
        self.states[state as usize].add_up();
        let mut pivot = take(&mut self.states[state as usize]);
        let has_exit = pivot.exit != T::default();
        // The solves round as often as one more source would, each way.
        self.roundings += (pivot.live_sources + 2) * (pivot.steps.len() + 5);
        for &source in &pivot.sources {
            let mut row = match &mut self.states[source as usize] {
                State { gone: true, .. } => continue,
                live => take(&mut live.steps),
            };
            let at = row.iter().position(|&(to, _)| to == state).expect("a source has a step to the state");
            let visits = row.swap_remove(at).1.times(&pivot.stays);
            allowance.spend((row.len() + pivot.steps.len()) * visits.bytes() / 8, self.bytes)?;
            (0..).zip(&row).for_each(|(slot, &(to, _))| self.slots[to as usize] = slot);
            for (to, chance) in &pivot.steps {
                self.add_step(source, &mut row, *to, visits.times(chance));
            }
            if has_exit {
                self.add_exit(source, &visits.times(&pivot.exit));
            }
            self.put_back(source, row);
            self.bytes += visits.bytes();
            pivot.feeds.push((source, visits));
        }
        pivot.steps.iter().for_each(|&(to, _)| self.states[to as usize].live_sources -= 1);
        self.states[state as usize] = State { gone: true, ..pivot };
        self.eliminated.push(state);
        Ok(())
    }
}

impl<T: Field> State<T> {
    fn add_up(&mut self) {
        let mut leave = self.exit.clone();
        self.steps.iter().for_each(|(_, chance)| leave += chance);
        self.stays = leave.reciprocal();
    }
}
