//! Policy iteration on one component that has a cycle.

use std::ops::Range;

use super::values::MoveValue;
use super::{NoBest, TIE};
use turnwright_explore::Allowance;
use turnwright_explore::graph::{Move, Predecessors, Target};
use turnwright_linear::{Scalar, System};

/// Floats that differ by this share of their size don't do so by rounding.
const PLAIN: f64 = 1e-9;

/// Floats that improve by no more than this share of the greatest value may be following their own errors.
const FAINT: f64 = 1e-13;

/// How often values are passed on between two evaluations of a large component.
const LOOK_AHEAD: usize = 200;

/// What a round of improvement found.
struct Improvement {
    /// Whether every change was for more than rounding.
    is_plain: bool,
    /// The most that any gained.
    most: f64,
}

/// A component, with all that lies beyond it summed up in quotes. It is used again and again, to spare allocation.
#[derive(Default)]
pub(super) struct Cycle<T> {
    /// The worth of each state, once it is solved.
    pub values: Vec<T>,
    /// In floats, a proven bound above each.
    pub ceilings: Vec<f64>,
    /// Each state's part of `options`.
    pub states: Vec<Range<usize>>,
    pub options: Vec<Choosable<T>>,
    pub steps: Vec<(u32, T)>,
    /// For each state, an index into `options`.
    pub policy: Vec<usize>,
    system: System<T>,
    previous: Vec<usize>,
    predecessors: Predecessors,
    leaves: Vec<bool>,
    queue: Vec<u32>,
}

pub(super) struct Choosable<T> {
    state: u32,
    /// Its place in the menu.
    index: u32,
    pub move_value: MoveValue<T>,
    /// The chance of leaving the component, if there is one.
    pub exit: Option<T>,
    /// Its part of `steps`.
    pub steps: Range<usize>,
}

impl<T: Scalar> Cycle<T> {
    pub fn clear(&mut self) {
        self.states.clear();
        self.options.clear();
        self.steps.clear();
    }

    /// Gives the next state an option. `inside` gives the state that a target is, unless it is out of the component.
    pub fn add_option(
        &mut self,
        index: u32,
        (Move { lottery, targets, .. }, move_value): (Move<'_>, MoveValue<T>),
        inside: impl Fn(Target) -> Option<u32>,
    ) {
        let first = self.steps.len();
        let exit = T::split(lottery, |nth| inside(targets[nth]), |to, chance| self.steps.push((to, chance)));
        let state = self.states.len() as u32;
        self.options.push(Choosable { state, index, move_value, exit, steps: first..self.steps.len() });
    }

    pub fn end_state(&mut self) {
        self.states.push(self.states.last().map_or(0, |last| last.end)..self.options.len());
    }

    pub fn bytes(&self) -> usize {
        3 * size_of_val(self.steps.as_slice()) + 2 * size_of_val(self.options.as_slice())
    }

    /// The place in its menu of each state's best option.
    pub fn picks(&self) -> impl Iterator<Item = u32> {
        self.policy.iter().map(|&option| self.options[option].index)
    }

    pub fn solve(&mut self, allowance: &mut Allowance) -> Result<(), NoBest> {
        self.policy.clear();
        self.policy.extend(self.states.iter().map(|options| options.start));
        self.values.clear();
        self.ceilings.clear();
        if self.options.iter().all(|option| option.exit.is_none()) {
            self.values.resize(self.states.len(), T::default());
            self.ceilings.resize(self.states.len(), 0.0);
            return Ok(());
        }
        if !self.is_sure_to_leave() {
            self.find_ways_out();
        }
        // Fractions improve until they are best. Rounding could keep floats changing for ever.
        for _ in 0..if T::EXACT { usize::MAX } else { self.states.len() + 100 } {
            self.evaluate(allowance)?;
            self.previous.clone_from(&self.policy);
            let Improvement { is_plain, most } = self.improve();
            let is_faint = !T::EXACT && self.values.iter().any(|value| most <= FAINT * value.rough().abs());
            if !T::EXACT && !is_faint && self.states.len() > LOOK_AHEAD {
                self.look_ahead(allowance)?;
            }
            if self.policy != self.previous && !self.is_sure_to_leave() {
                // A loop beats a way out only if it gains each time round. Anything else is rounding.
                let stuck = || (0..self.states.len()).filter(|&state| !self.leaves[state]);
                if is_plain && stuck().any(|state| self.options[self.policy[state]].move_value.gains) {
                    return Err(NoBest::Unbounded);
                }
                stuck().for_each(|state| self.policy[state] = self.previous[state]);
            }
            if is_faint || self.policy == self.previous {
                break;
            }
        }
        if !T::EXACT {
            self.prove_ceilings(allowance)?;
        }
        Ok(())
    }

    fn evaluate(&mut self, allowance: &mut Allowance) -> Result<(), NoBest> {
        self.system.reset(self.states.len());
        std::mem::swap(&mut self.system.guess, &mut self.values);
        for (state, &option) in (0..).zip(&self.policy) {
            let Choosable { move_value, exit, steps, .. } = &self.options[option];
            let steps = self.steps[steps.clone()].iter().map(|(to, chance)| (Some(*to), chance.clone()));
            self.system.set_state(state, steps.chain(exit.clone().map(|exit| (None, exit))));
            self.values.push(move_value.mean.clone());
        }
        Ok(self.system.values(&mut self.values, allowance)?)
    }

    /// What an option makes of the values.
    fn worth(&self, option: usize) -> T {
        let Choosable { move_value, steps, .. } = &self.options[option];
        let mut worth = move_value.mean.clone();
        self.steps[steps.clone()].iter().for_each(|(to, chance)| worth += &chance.times(&self.values[*to as usize]));
        worth
    }

    /// Has a state take each option that is better than the one it holds. Gives the values before and after.
    fn reconsider(&mut self, state: usize) -> [T; 2] {
        let held = self.policy[state];
        let before = self.worth(held);
        let mut best = before.clone();
        for option in self.states[state].clone().filter(|&option| option != held) {
            let worth = self.worth(option);
            if worth.beats(&best, TIE) {
                (best, self.policy[state]) = (worth, option);
            }
        }
        [before, best]
    }

    fn improve(&mut self) -> Improvement {
        let mut found = Improvement { is_plain: true, most: 0.0 };
        for state in 0..self.states.len() {
            if self.states[state].len() > 1 {
                let [before, after] = self.reconsider(state);
                if !T::EXACT && self.policy[state] != self.previous[state] {
                    found.is_plain &= after.beats(&before, PLAIN);
                    found.most = found.most.max(after.rough() - before.rough());
                }
            }
        }
        found
    }

    /// Passes improvements on, which would else take an evaluation for each step that they travel. It is left out if
    /// a loop may gain, since that must be told by one plain improvement.
    fn look_ahead(&mut self, allowance: &mut Allowance) -> Result<(), NoBest> {
        for _ in 0..if self.options.iter().any(|option| option.move_value.gains) { 0 } else { LOOK_AHEAD } {
            allowance.spend(self.steps.len(), 0)?;
            for state in 0..self.states.len() {
                [_, self.values[state]] = self.reconsider(state);
            }
        }
        Ok(())
    }

    /// Marks the states from which the policy can leave, and gives whether that is all of them.
    fn is_sure_to_leave(&mut self) -> bool {
        self.predecessors.fill(self.states.len(), || {
            let options = (0..).zip(&self.options);
            options.flat_map(|(from, option)| self.steps[option.steps.clone()].iter().map(move |(to, _)| (from, *to)))
        });
        self.leaves.clear();
        self.leaves.extend(self.policy.iter().map(|&option| self.options[option].exit.is_some()));
        self.spread_leaving(false);
        self.queue.len() == self.states.len()
    }

    /// Gives each state that is not marked an option that leads towards a way out.
    fn find_ways_out(&mut self) {
        for (index, option) in self.options.iter().enumerate().filter(|(_, option)| option.exit.is_some()) {
            if !std::mem::replace(&mut self.leaves[option.state as usize], true) {
                self.policy[option.state as usize] = index;
            }
        }
        self.spread_leaving(true);
    }

    /// Marks each state that leads to a marked one: by its own option, or by any if it `may_change`.
    fn spread_leaving(&mut self, may_change: bool) {
        self.queue.clear();
        self.queue.extend((0..self.states.len() as u32).filter(|&state| self.leaves[state as usize]));
        let mut done = 0;
        while let Some(&state) = self.queue.get(done) {
            done += 1;
            for &option in self.predecessors.of(state) {
                let source = self.options[option as usize].state as usize;
                if !self.leaves[source] && (may_change || self.policy[source] == option as usize) {
                    (self.leaves[source], self.policy[source]) = (true, option as usize);
                    self.queue.push(source as u32);
                }
            }
        }
    }
}
