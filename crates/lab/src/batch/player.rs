//! The hot loop: one machine that runs fight after fight, and counts.

use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use turnwright_fight::{Budget, Result, bug, fault_error};
use turnwright_machine::{Fuel, Machine, Patch, Stop};
use turnwright_number::Number;
use turnwright_policy::Follower;
use turnwright_think::Thinker;

use super::program::Program;
use super::schedule::{Prepared, Schedule};
use crate::Sums;
use crate::sums::{BreakdownSums, Gauge, LineupRecords, Occurrences, UnitSums, merge_maps};

pub struct Player<'a> {
    pub program: Arc<Program>,
    /// The steps taken since the sums were last taken.
    pub steps: u64,
    /// Open cells to write before each fight.
    pub patch: Patch,
    schedule: &'a Schedule<'a>,
    machine: Machine,
    follower: Option<Follower>,
    thinker: Option<Thinker>,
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
            patch: Patch::default(),
            schedule,
            machine: Machine::new(&program.executable),
            follower: schedule.follower.clone(),
            thinker: program.thinking.clone().map(|it| Thinker::new(it, schedule.control)),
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
        machine.count_flags(program.legend.units.alive, &mut self.survived);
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
        let (Schedule { control, watch, .. }, Prepared { seed, draws, .. }) = (self.schedule, &**self.schedule);
        let machine = &mut self.machine;
        machine.restart(*seed, fight);
        machine.apply(&self.patch);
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
            let stop = match &mut self.thinker {
                Some(thinker) => {
                    thinker.start(*seed, fight);
                    let stop = thinker.play(machine, &mut fuel, watch, check)?;
                    self.steps += thinker.take_steps();
                    stop
                }
                None => fuel.run(machine, check)?,
            };
            match stop {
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

    /// Moves what the unit in a slot has done, in the last `fights`, to `into`.
    #[inline]
    pub fn take_unit(&mut self, slot: usize, fights: u64, into: &mut UnitTally) {
        let legend = &self.program.legend;
        let width = legend.skills.len() + 1;
        into.fights += fights;
        into.survived += self.survived.get_mut(slot).map_or(0, take);
        for (nth, array) in legend.tallies.iter().flat_map(|it| [it.uses, it.damage, it.healing]).enumerate() {
            // The skills that it has used before are nearly always all, and then nothing is left to search for.
            for (skill, sums) in &mut into.skills {
                if let Some(amount) = self.machine.take_tally(array, slot * width + *skill) {
                    sums[nth] = &sums[nth] + &amount.into();
                }
            }
            self.machine.drain_tally(array, slot * width..(slot + 1) * width, |skill, amount| {
                let sum = &mut into.of_skill(skill)[nth];
                *sum = &*sum + &amount;
            });
        }
        if let Some(tallies) = legend.tallies.as_ref().and_then(|tallies| tallies.breakdown.as_ref()) {
            into.breakdown.get_or_insert_default().drain(&mut self.machine, legend, tallies, slot);
        }
    }

    /// The sums since the last call, which are those of `fights`.
    pub fn take_sums(&mut self, fights: Range<u64>) -> Sums {
        let (program, mut units) = (self.program.clone(), BTreeMap::new());
        for (slot, member) in program.cast.iter().enumerate().filter_map(|(slot, it)| Some((slot, it.as_ref()?))) {
            let mut tally = UnitTally::default();
            self.take_unit(slot, if member.counts_fights { fights.end - fights.start } else { 0 }, &mut tally);
            merge_maps(&mut units, [program.line(member, tally)], UnitSums::merge);
        }
        let reason = |name: u64| program.legend.names.get(name as usize).map_or_else(String::new, ToString::to_string);
        let sums = Sums {
            batch: program.identity.clone(),
            outcomes: self.outcomes.iter_mut().map(take).collect(),
            reasons: self.reasons.take().map(|(name, count)| (reason(name), count)).collect(),
            lengths: self.lengths.take().collect(),
            figures: self.figures.iter_mut().map(Gauge::take).collect(),
            units,
            lineups: LineupRecords::default(),
            ranges: vec![fights],
            stopped: None,
        };
        self.steps = 0;
        sums
    }
}

/// What a unit did in some fights.
#[derive(Clone, Default)]
pub struct UnitTally {
    pub fights: u64,
    pub survived: u64,
    /// The uses, damage and healing of each skill that it has any of, in the order of the skills.
    pub skills: Vec<(usize, [Number; 3])>,
    pub breakdown: Option<Box<BreakdownSums>>,
}

impl UnitTally {
    #[inline]
    pub fn of_skill(&mut self, skill: usize) -> &mut [Number; 3] {
        let at = self.skills.binary_search_by_key(&skill, |(other, _)| *other).unwrap_or_else(|at| {
            self.skills.insert(at, (skill, Default::default()));
            at
        });
        &mut self.skills[at].1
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
