//! A compiled game, as the explorer needs it.

use std::sync::Arc;

use turnwright_fight::{Control, Error, Result, Setup, bug, fault_error};
use turnwright_ir::{Dice, Program};
use turnwright_machine::{Cell, Executable, Fault, Machine, Stop, Watched};
use turnwright_number::Number;
use turnwright_rules::{Compiled, Game, Legend, Options};
use turnwright_search::{Halt, Space};

/// The steps between two looks at the cancel flag and the clock.
const SLICE: u64 = 1 << 18;

/// Each unit's own fate is followed only if there are this few.
const FEW_UNITS: usize = 32;

/// A program, and how to read its rewards and endings.
pub(crate) struct Arena {
    pub executable: Arc<Executable>,
    pub program: Program,
    pub legend: Legend,
    /// The starting units whose own fates can be told.
    pub named: Vec<usize>,
    columns: Vec<Cell>,
    /// The winner and the reason.
    verdict: [Cell; 2],
    goal: Option<Cell>,
    /// Whether each slot's unit lives, and its side.
    slots: Vec<[Cell; 2]>,
    max_steps: u64,
    watch: turnwright_fight::Watch,
}

/// What sets one ending apart from another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ending {
    pub winner: Option<usize>,
    pub reason: usize,
    pub meets_goal: Option<bool>,
    /// How many of each side live.
    pub alive: Vec<u32>,
    /// A bit for each [named](Arena::named) unit that lives.
    pub living: u32,
}

impl Arena {
    /// For a search, whose positions hold no more than they must.
    pub fn of_space(space: &Space, control: &Control) -> Arena {
        Arena::new(space.executable.clone(), space.program.clone(), space.legend.clone(), control)
    }

    /// For a fight that shows its menus, and with `observe_state` all of its state.
    pub fn shown(game: &Game, setup: &Setup, options: Options, control: &Control) -> Result<Arena> {
        let Options { free, without, start, .. } = turnwright_fight::options(game, setup)?;
        let Compiled { program, legend } =
            turnwright_fight::lower(game, &Options { free, without, start, ..options }, control)?;
        Ok(Arena::new(turnwright_fight::executable(program.clone(), control)?, program, legend, control))
    }

    /// The options for a fight that a policy can be made for, or followed in.
    pub fn for_policies(dice: Dice, goal: Option<&str>) -> Options {
        Options { dice, goal: goal.map(str::to_owned), observe_state: true, ..Options::default() }
    }

    fn new(executable: Arc<Executable>, program: Program, legend: Legend, control: &Control) -> Arena {
        let totals = [legend.ending.rounds].into_iter().chain(legend.measures.iter().map(|measure| measure.cell));
        let columns = totals.map(|array| executable.cell(array, 0)).collect();
        let swapped = |unit| program.roster.iter().flat_map(|roster| &roster.unordered).any(|set| set.contains(&unit));
        let units = if legend.units.starting <= FEW_UNITS { legend.units.starting } else { 0 };
        let named = (0..units).filter(|&unit| !swapped(unit)).collect();
        let verdict = [legend.ending.winner, legend.ending.reason].map(|array| executable.cell(array, 0));
        let goal = legend.ending.goal.map(|array| executable.cell(array, 0));
        let slot = |slot| [legend.units.alive, legend.units.side].map(|array| executable.cell(array, slot));
        let (slots, max_steps, watch) =
            ((0..legend.units.slots).map(slot).collect(), control.max_steps, control.watch());
        Arena { executable, program, legend, named, columns, verdict, goal, slots, max_steps, watch }
    }

    /// Runs to a roll, a choice, a pause, the end, or a full buffer of events.
    #[inline]
    pub fn run(&self, machine: &mut Machine) -> Result<Stop, Halt> {
        self.refuel(machine);
        let stop = machine.run();
        self.run_on(machine, stop)
    }

    #[inline]
    pub fn refuel(&self, machine: &mut Machine) {
        machine.set_fuel(SLICE.min(self.max_steps));
    }

    /// The steps of the last run, or of its last slice.
    pub fn steps_taken(&self, machine: &Machine) -> u64 {
        SLICE.min(self.max_steps).saturating_sub(machine.fuel())
    }

    /// Gives a machine that has run dry more fuel, within the budgets, and makes an error of a fault.
    pub fn run_on(&self, machine: &mut Machine, mut stop: Stop) -> Result<Stop, Halt> {
        let mut granted = SLICE;
        loop {
            match stop {
                Stop::OutOfFuel if granted >= self.max_steps => {
                    return Err(Error::from(turnwright_fight::Budget::Steps).into());
                }
                Stop::OutOfFuel => self.watch.check()?,
                Stop::Failed(Fault::ReadForgotten(array)) => return Err(Halt::Forgot(array)),
                Stop::Failed(fault) => return Err(fault_error(&fault, &self.legend, machine).into()),
                stop => return Ok(stop),
            }
            granted += SLICE;
            machine.set_fuel(machine.fuel() + SLICE);
            stop = machine.run();
        }
    }

    /// The rounds and the measures.
    pub fn read_totals(&self, machine: &Machine) -> Vec<Number> {
        self.columns.iter().map(|cell| machine.read(cell)).collect()
    }

    pub fn watch_totals(&self) -> Watched {
        self.executable.watch(&self.columns)
    }

    /// The rounds begun since the machine started or was restored.
    pub fn rounds(&self, machine: &Machine) -> i64 {
        machine.read_whole(&self.columns[0]).unwrap_or(i64::MAX)
    }

    pub fn read_ending(&self, machine: &Machine, ending: &mut Ending) {
        let at = |cell: &Cell| usize::try_from(machine.read_whole(cell)?).ok();
        let lives = |[alive, _]: &[Cell; 2]| at(alive) == Some(1);
        let [winner, reason] = self.verdict.each_ref().map(at);
        (ending.winner, ending.reason) = (winner, reason.unwrap_or_default());
        ending.meets_goal = self.goal.as_ref().map(|goal| at(goal) == Some(1));
        ending.living = self.named.iter().rev().fold(0, |bits, &unit| bits << 1 | u32::from(lives(&self.slots[unit])));
        ending.alive.clear();
        ending.alive.resize(self.legend.sides.len(), 0);
        let sides = self.slots.iter().filter(|slot| lives(slot)).filter_map(|[_, side]| at(side));
        sides.for_each(|side| ending.alive[side] += 1);
    }

    /// The name and the side that a unit starts with.
    pub fn starting_unit(&self, unit: usize) -> (String, String) {
        let at = |array: turnwright_ir::ArrayId| self.program.arrays[array.index()].cells.get(unit)?.to_index();
        let name = at(self.legend.units.name).and_then(|name| self.legend.names.get(name).cloned());
        let side = at(self.legend.units.side).map(|side| self.legend.sides[side].name.clone());
        (name.unwrap_or_default(), side.unwrap_or_default())
    }
}

/// The error of a halt in a program that forgets nothing.
pub(crate) fn error_of(halt: Halt) -> Error {
    match halt {
        Halt::Error(error) => error,
        Halt::Forgot(_) => bug("a whole position forgot a unit"),
    }
}
