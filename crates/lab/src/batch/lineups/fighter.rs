//! One machine that runs fights for their winner and their margin alone.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use turnwright_fight::{Budget, Control, Result, Watch, bug, fault_error};
use turnwright_machine::{Cell, Fuel, Machine, Patch, Stop};
use turnwright_think::Thinker;

use super::job::{Tally, WHOLE_MARGIN};
use crate::batch::program::Program;

pub struct Fighter {
    pub program: Arc<Program>,
    /// Open cells to write before each fight.
    pub patch: Patch,
    /// The steps that it has taken.
    pub steps: u64,
    machine: Machine,
    thinker: Option<Thinker>,
    max_steps: u64,
    units: Vec<UnitCells>,
}

/// A starting unit.
struct UnitCells {
    side: Cell,
    hp: Option<Cell>,
}

/// Whose results are counted.
#[derive(Clone, Copy)]
pub struct Sides {
    pub own: usize,
    /// The other side whose line-up is picked. Without one, all other sides are the opponents.
    pub rival: Option<usize>,
}

/// What can stop a fight, beside its steps.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub watch: &'a Watch,
    /// Set once the result will be dropped.
    pub unwanted: &'a AtomicBool,
}

impl Fighter {
    pub fn new(program: Arc<Program>, control: &Control) -> Fighter {
        let (units, executable) = (&program.legend.units, &program.executable);
        let hp = units.stats.iter().find(|stat| stat.name == "hp");
        let unit = |slot| UnitCells {
            side: executable.cell(units.side, slot),
            hp: hp.map(|hp| executable.cell(hp.cells, slot)),
        };
        Fighter {
            patch: Patch::default(),
            steps: 0,
            machine: Machine::new(executable),
            thinker: program.thinking.clone().map(|it| Thinker::new(it, control)),
            max_steps: control.max_steps,
            units: (0..units.starting).map(unit).collect(),
            program,
        }
    }

    /// Runs one fight.
    pub fn fight(&mut self, seed: u64, fight: u64, sides: Sides, limits: Limits<'_>) -> Result<Tally> {
        self.machine.restart(seed, fight);
        self.machine.apply(&self.patch);
        let before = self.strengths(sides, false);
        let ended = self.run(seed, fight, limits)?;
        let after = self.strengths(sides, true);
        let left = |at: usize| if before[at] > 0.0 { (after[at] / before[at]).min(1.0) } else { 0.0 };
        let winner = self.machine.read_whole(&self.program.winner).filter(|_| ended);
        let winner = winner.and_then(|side| usize::try_from(side).ok());
        Ok(Tally {
            fights: 1,
            wins: (winner == Some(sides.own)).into(),
            losses: (winner.is_some() && winner == sides.rival).into(),
            margin: if ended { ((left(0) - left(1)) * WHOLE_MARGIN) as i64 } else { 0 },
            played: 1,
            unfinished: (!ended).into(),
            is_random: self.thinker.is_some() || self.machine.draws() != [0; 2],
            is_illegal: false,
        })
    }

    /// Whether the fight ended within its steps.
    fn run(&mut self, seed: u64, fight: u64, limits: Limits<'_>) -> Result<bool> {
        let (machine, Limits { watch, unwanted }) = (&mut self.machine, limits);
        let check =
            |_: &Machine| if unwanted.load(Ordering::Relaxed) { Err(Budget::Cancelled.into()) } else { watch.check() };
        let mut fuel = Fuel::start(machine, self.max_steps, 0);
        self.thinker.iter_mut().for_each(|thinker| thinker.start(seed, fight));
        let ended = loop {
            let stop = match &mut self.thinker {
                Some(thinker) => thinker.play(machine, &mut fuel, watch, check)?,
                None => fuel.run(machine, check)?,
            };
            match stop {
                Stop::Ended => break true,
                Stop::OutOfFuel => break false,
                Stop::Failed(fault) => return Err(fault_error(&fault, &self.program.legend, machine)),
                Stop::Choice { .. } | Stop::Roll => return Err(bug("a line-up's fight has a choice")),
                Stop::Events => machine.drain_events(|_, _| {}),
                Stop::Pause(_) => {}
            }
        };
        self.steps += fuel.spent(machine) + self.thinker.as_mut().map_or(0, Thinker::take_steps);
        Ok(ended)
    }

    /// The HP of the side's starting units, and that of its opponents'. In a game without HP, each unit counts 1.
    fn strengths(&self, sides: Sides, only_living: bool) -> [f64; 2] {
        let (machine, mut strengths) = (&self.machine, [0.0; 2]);
        for (unit, alive) in self.units.iter().zip(&self.program.alive) {
            let side = machine.read_whole(&unit.side).and_then(|side| usize::try_from(side).ok());
            let is_own = side == Some(sides.own);
            let counts = is_own || sides.rival.is_none() || side == sides.rival;
            if counts && !(only_living && machine.read_whole(alive) == Some(0)) {
                let hp = |hp: &Cell| machine.read_whole(hp).map_or_else(|| machine.read(hp).to_f64(), |hp| hp as f64);
                strengths[usize::from(!is_own)] += unit.hp.as_ref().map_or(1.0, hp).max(0.0);
            }
        }
        strengths
    }
}
