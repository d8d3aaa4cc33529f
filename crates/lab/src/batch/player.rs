//! The hot loop: one machine that runs fight after fight, and counts.

use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use turnwright_fight::{Budget, Result, bug, fault_error};
use turnwright_machine::{Fuel, Machine, Stop};
use turnwright_number::Number;
use turnwright_policy::Follower;

use super::program::Program;
use super::runner::Schedule;
use crate::Sums;
use crate::sums::{Gauge, Occurrences};

pub struct Player<'a> {
    pub program: Arc<Program>,
    /// The steps taken since the sums were last taken.
    pub steps: u64,
    schedule: &'a Schedule<'a>,
    machine: Machine,
    follower: Option<Follower>,
    outcomes: Vec<Occurrences>,
    reasons: Histogram,
    lengths: Histogram,
    figures: Vec<Gauge>,
    survived: Vec<u64>,
}

impl<'a> Player<'a> {
    pub fn new(program: Arc<Program>, schedule: &'a Schedule<'a>) -> Player<'a> {
        Player {
            steps: 0,
            schedule,
            machine: Machine::new(&program.executable),
            follower: schedule.follower.clone(),
            outcomes: vec![Occurrences::default(); program.identity.sides.len() + 2],
            reasons: Histogram::default(),
            lengths: Histogram::default(),
            figures: vec![Gauge::default(); program.figures.len()],
            survived: vec![0; program.alive.len()],
            program,
        }
    }

    /// Runs a fight and counts it. It gives the winner's index, the number of sides for a draw, or `None` if the fight
    /// ran out of steps.
    #[inline]
    pub fn play(&mut self, fight: u64, unwanted: &AtomicBool) -> Result<Option<usize>> {
        let ended = self.run(fight, unwanted)?;
        let (machine, program) = (&self.machine, &*self.program);
        for (survived, alive) in self.survived.iter_mut().zip(&program.alive) {
            *survived += u64::from(machine.read_whole(alive) != Some(0));
        }
        let draw = program.identity.sides.len();
        if !ended {
            self.outcomes[draw + 1].add(fight);
            return Ok(None);
        }
        let whole = |cell| machine.read_whole(cell).unwrap_or(-1) as u64;
        let outcome = whole(&program.winner).min(draw as u64) as usize;
        self.outcomes[outcome].add(fight);
        self.reasons.add(whole(&program.reason));
        self.lengths.add(whole(&program.figures[0]));
        for (gauge, cell) in self.figures.iter_mut().zip(&program.figures) {
            gauge.add(fight, machine.read_whole(cell), || machine.read(cell));
        }
        Ok(Some(outcome))
    }

    /// Whether the fight ended within its steps.
    #[inline]
    fn run(&mut self, fight: u64, unwanted: &AtomicBool) -> Result<bool> {
        let Schedule { seed, draws, control, watch, .. } = self.schedule;
        let machine = &mut self.machine;
        machine.reset();
        machine.seed(*seed, fight);
        if let Some(draws) = draws {
            machine.set_draws(*draws);
        }
        if let Some(follower) = &mut self.follower {
            follower.start(*seed, fight);
        }
        let mut fuel = Fuel::start(machine, control.max_steps, 0);
        let check =
            |_: &Machine| if unwanted.load(Ordering::Relaxed) { Err(Budget::Cancelled.into()) } else { watch.check() };
        let ended = loop {
            match fuel.run(machine, check)? {
                Stop::Ended => break true,
                Stop::OutOfFuel => break false,
                Stop::Failed(fault) => {
                    let error = fault_error(&fault, &self.program.legend, machine);
                    return Err(self.schedule.in_fight(error, &self.program, fight));
                }
                Stop::Choice { .. } | Stop::Roll => {
                    let follower = self.follower.as_mut().ok_or_else(|| bug("a batch has a choice, and no policy"))?;
                    let option =
                        follower.choose().map_err(|error| self.schedule.in_fight(error, &self.program, fight))?;
                    machine.answer(option as i64);
                }
                Stop::Events => machine.drain_events(|_, _| {}),
                Stop::Pause(_) => {}
            }
        };
        self.steps += fuel.spent(machine);
        Ok(ended)
    }

    /// The rounds or a measure of the last fight.
    pub fn figure(&self, index: usize) -> Number {
        self.machine.read(&self.program.figures[index])
    }

    /// The sums since the last call, which are those of `fights`.
    pub fn take_sums(&mut self, fights: Range<u64>) -> Sums {
        let program = &self.program;
        let reason = |name: u64| program.legend.names.get(name as usize).cloned().unwrap_or_default();
        let sums = Sums {
            batch: program.identity.clone(),
            outcomes: self.outcomes.iter_mut().map(take).collect(),
            reasons: self.reasons.take().map(|(name, count)| (reason(name), count)).collect(),
            lengths: self.lengths.take().collect(),
            figures: self.figures.iter_mut().map(Gauge::take).collect(),
            units: program.unit_sums(&self.machine, fights.end - fights.start, &self.survived),
            lineups: BTreeMap::new(),
            ranges: vec![fights],
            stopped: None,
        };
        self.machine.clear_tallies();
        self.survived.fill(0);
        self.steps = 0;
        sums
    }
}

/// Counts of values, of which the small ones are the common ones.
struct Histogram {
    small: [u64; 256],
    large: BTreeMap<u64, u64>,
}

impl Default for Histogram {
    fn default() -> Histogram {
        Histogram { small: [0; _], large: BTreeMap::new() }
    }
}

impl Histogram {
    #[inline]
    fn add(&mut self, value: u64) {
        match self.small.get_mut(value as usize) {
            Some(count) => *count += 1,
            None => *self.large.entry(value).or_default() += 1,
        }
    }

    fn take(&mut self) -> impl Iterator<Item = (u64, u64)> + use<> {
        let Histogram { small, large } = take(self);
        (0..).zip(small).filter(|&(_, count)| count > 0).chain(large)
    }
}
