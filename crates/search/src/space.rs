//! A game, compiled for a search.

use std::sync::Arc;

use turnwright_fight::{Budget, Control, Error, Result, Setup, fault_error, seed_machine};
use turnwright_ir::{ArrayId, Dice, Program};
use turnwright_machine::{Executable, Fault, Machine};
use turnwright_rules::{Compiled, Game, Legend, Options, Purpose};

/// The positions of a game: a program that pauses before each free choice, and how to read it.
pub struct Space {
    /// The program.
    pub executable: Arc<Executable>,
    /// The same, as it was lowered.
    pub program: Program,
    /// How to read it.
    pub legend: Legend,
    setup: Setup,
}

/// What a search needs of a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope<'a> {
    /// Who answers a roll.
    pub dice: Dice,
    /// A condition on the ending, for [`Ending::goal`](turnwright_rules::Ending::goal).
    pub goal: Option<&'a str>,
    /// The measures that it reads, if not all.
    pub measures: Option<&'a [String]>,
}

/// Why a search stopped short.
#[derive(Clone, Debug)]
pub enum Halt {
    /// A rule read a dead unit's cell in this array, which positions had left out. [`explore`] starts again.
    Forgot(ArrayId),
    /// Anything else.
    Error(Error),
}

/// Compiles `game` and runs `search` on it, as many times as it takes to learn what positions must keep of dead units.
pub fn explore<T>(
    game: &Game,
    setup: &Setup,
    scope: Scope<'_>,
    control: &Control,
    mut search: impl FnMut(&Space) -> Result<T, Halt>,
) -> Result<T> {
    let (purpose, dice) = (Purpose::Search, scope.dice);
    let (goal, measures) = (scope.goal.map(str::to_owned), scope.measures.map(<[String]>::to_vec));
    let options = Options { purpose, dice, goal, measures, ..turnwright_fight::options(game, setup)? };
    let Compiled { program, legend } = turnwright_fight::lower(game, &options, control)?;
    let mut kept = Vec::new();
    let executable = turnwright_fight::executable(program.clone(), control)?;
    let mut space = Space { executable, program, legend, setup: setup.clone() };
    loop {
        match search(&space) {
            Ok(answer) => return Ok(answer),
            Err(Halt::Error(error)) => return Err(error),
            Err(Halt::Forgot(array)) if kept.contains(&array) => {
                return Err(fault_error(&Fault::ReadForgotten(array), &space.legend, &space.machine()));
            }
            Err(Halt::Forgot(array)) => space.executable = space.executable.keeping(*kept.push_mut(array))?,
        }
    }
}

impl Space {
    /// A fight at its start, with its dice seeded and no limit on fuel.
    pub fn machine(&self) -> Machine {
        let mut machine = Machine::new(&self.executable);
        seed_machine(&mut machine, &self.setup);
        machine
    }

    /// What it means for the search that `machine` has stopped with `fault`.
    pub fn halt(&self, fault: &Fault, machine: &Machine) -> Halt {
        match fault {
            Fault::ReadForgotten(array) => Halt::Forgot(*array),
            _ => Halt::Error(fault_error(fault, &self.legend, machine)),
        }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Error(error)
    }
}

impl From<Budget> for Halt {
    fn from(budget: Budget) -> Halt {
        Halt::Error(budget.into())
    }
}
