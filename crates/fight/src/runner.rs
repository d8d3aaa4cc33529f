//! Runs a machine within the budgets, and puts its faults into words.

use std::sync::Arc;

use turnwright_ir::Program;
use turnwright_machine::{BuildError, Executable, Fault, Fuel, MAX_DICE, Machine, Stop};
use turnwright_number::MAX_BITS;
use turnwright_rules::{FailureKind, Legend};

use crate::words::thousands;
use crate::{Advice, Budget, Control, Error, Progress, Result, Unit, Watch, bug};

/// Makes a program ready to run on the back end that `control` names.
pub fn executable(program: Program, control: &Control) -> Result<Arc<Executable>> {
    let executable = Executable::new(program, control.engine)?;
    if executable.machine_bytes() as u64 > control.max_memory {
        return Err(Budget::Memory.into());
    }
    Ok(executable)
}

#[doc(hidden)]
impl From<BuildError> for Error {
    fn from(error: BuildError) -> Error {
        Error::bad_input(error)
    }
}

/// The error for a machine that has stopped with `fault`.
pub fn fault_error(fault: &Fault, legend: &Legend, machine: &Machine) -> Error {
    let too_large = |what: String| Error::Budget(Budget::Size, format!("in round {}, {what}", round(legend, machine)));
    match fault {
        Fault::Rules { failure, args } => {
            let message = legend.describe_failure(*failure, args, &|array, index| machine.get(array, index));
            let message = message.trim_start_matches("error: ").trim_end().to_owned();
            match legend.failures[failure.index()].kind {
                FailureKind::Mistake => Error::BadInput(message),
                FailureKind::NeedsChoice => Error::BadInput(message).advise(Advice::ChooseMoves),
            }
        }
        Fault::TooManyBits => too_large(format!("a number grew past the limit of {MAX_BITS} bits")),
        Fault::TooManyDice => too_large(format!("a roll is too large: the limit is {MAX_DICE} dice")),
        Fault::ReadForgotten(_) | Fault::Broken => bug(&format!("the machine stopped with {fault:?}")),
    }
}

fn round(legend: &Legend, machine: &Machine) -> u64 {
    machine.get(legend.ending.rounds, 0).to_i64().map_or(0, i64::unsigned_abs)
}

/// A machine with its budgets.
#[derive(Clone)]
pub(crate) struct Runner {
    pub machine: Machine,
    fuel: Fuel,
    control: Control,
    watch: Watch,
}

impl Runner {
    /// `spent` steps of the budget are gone already.
    pub fn new(executable: &Arc<Executable>, control: &Control, spent: u64) -> Runner {
        let mut machine = Machine::new(executable);
        let fuel = Fuel::start(&mut machine, control.max_steps, spent);
        Runner { machine, fuel, control: control.clone(), watch: control.watch() }
    }

    /// Runs to the next stop, with more fuel if it ran dry. A fault is left to the caller, who drains events first.
    pub fn run(&mut self, legend: &Legend) -> Result<Stop> {
        let stop = self.fuel.run(&mut self.machine, |machine| {
            self.control.report(Progress::new("rounds", round(legend, machine), None));
            self.watch.check()
        })?;
        if stop != Stop::OutOfFuel {
            return Ok(stop);
        }
        let (round, steps) = (thousands(self.round(legend)), thousands(self.control.max_steps));
        let help = "if it never ends, give the game a `max_rounds`";
        let message = format!("the fight was still going in round {round}, after {steps} steps\nhelp: {help}");
        Err(Error::Budget(Budget::Steps, message))
    }

    pub fn round(&self, legend: &Legend) -> u64 {
        round(legend, &self.machine)
    }

    pub fn steps(&self) -> u64 {
        self.fuel.spent(&self.machine)
    }

    /// Every unit that was ever summoned stays in the answer, so a long fight can outgrow the memory budget.
    pub fn check_room_for(&self, units: &[Unit]) -> Result<()> {
        // A unit is held twice: as it stands, and in the outcome. The newest stands for them all.
        let bytes = |unit: &Unit| 2 * (200 + unit.name.len() + unit.side.len() + 64 * unit.stats.iter().count());
        let needed = units.len().saturating_mul(units.last().map_or(0, bytes));
        self.check_memory(needed as u64)
    }

    pub fn check_memory(&self, needed: u64) -> Result<()> {
        if needed > self.control.max_memory { Err(Budget::Memory.into()) } else { Ok(()) }
    }

    pub fn restart_clock(&mut self) {
        self.watch = self.control.watch();
    }
}
