//! One real fight, followed through the graph.
//!
//! A position in the graph may have its units in another order, and shows no menu. So a course is worked out by playing
//! the fight from its start on the ordinary engine, with the search's program beside it to say where that is.

use turnwright_fight::{Result, Step, bug};
use turnwright_ir::Dice;
use turnwright_machine::{Machine, Roll, Stop};
use turnwright_number::Number;
use turnwright_rules::Options;
use turnwright_solve::Rolled;

use super::rolls::Outcomes;
use super::{Arena, Ending, Explorer, Stepper, error_of};
use crate::graph::Target;
use crate::policy::Listener;

pub(crate) struct Witness<'a, 'b> {
    explorer: &'b Explorer<'a>,
    stepper: Stepper<'a>,
    ordinary: Arena,
    machine: Machine,
    listener: Listener,
    stop: Stop,
}

/// Where an answer leads.
pub(crate) struct Branch {
    pub answer: i64,
    pub target: Target,
    /// The rounds and the measures, since the start of the fight.
    pub totals: Vec<Number>,
    /// Its weight, at a roll.
    pub weight: turnwright_number::UBig,
}

impl<'a, 'b> Witness<'a, 'b> {
    pub fn new(explorer: &'b Explorer<'a>, goal: Option<&str>) -> Result<Witness<'a, 'b>> {
        let options = Options { dice: Dice::Asked, goal: goal.map(str::to_owned), ..Options::default() };
        // One fight doesn't repay compiling.
        let control = turnwright_fight::Control { engine: Default::default(), ..explorer.control.clone() };
        let ordinary = Arena::shown(explorer.game, explorer.setup, options, &control)?;
        let (machine, listener) = (Machine::new(&ordinary.executable), Listener::new(&ordinary.legend));
        let stepper = explorer.start.clone();
        let mut witness = Witness { explorer, stepper, ordinary, machine, listener, stop: Stop::Ended };
        witness.advance()?;
        Ok(witness)
    }

    /// Goes back to the first stop of the fight.
    pub fn restart(&mut self) -> Result<()> {
        self.stepper = self.explorer.start.clone();
        self.machine.reset();
        self.advance()
    }

    pub fn has_ended(&self) -> bool {
        self.stop == Stop::Ended
    }

    /// The options, if it is at a choice.
    pub fn menu(&self) -> Result<Option<Vec<Step>>> {
        matches!(self.stop, Stop::Choice { .. }).then(|| self.listener.steps(&self.ordinary.legend)).transpose()
    }

    /// The ending, and the rounds and the measures, by the ordinary engine.
    pub fn result(&self) -> (Ending, Vec<Number>) {
        let mut ending = Ending::default();
        self.ordinary.read_ending(&self.machine, &mut ending);
        (ending, self.ordinary.read_totals(&self.machine))
    }

    /// Where each answer leads.
    pub fn branches(&self) -> Result<Vec<Branch>> {
        let Outcomes { answers, weights } = match (&self.stop, self.machine.roll()) {
            (_, Some(roll)) => Outcomes::of(&roll)?,
            (&Stop::Choice { count }, _) => {
                Outcomes { answers: (0..count as i64).collect(), weights: vec![Default::default(); count] }
            }
            _ => Outcomes { answers: Vec::new(), weights: Vec::new() },
        };
        let branch = |(answer, weight)| {
            let mut stepper = self.stepper.clone();
            stepper.fork();
            let has_ended = !stepper.take(answer).map_err(error_of)?;
            let totals = stepper.arena.read_totals(&stepper.machine);
            Ok(Branch { answer, target: self.explorer.locate(&stepper, has_ended)?, totals, weight })
        };
        answers.into_iter().zip(weights).map(branch).collect()
    }

    /// Answers the choice or the roll, and runs to the next. Gives the roll, if it was one.
    pub fn answer(&mut self, answer: i64) -> Result<Option<Rolled>> {
        let rolled = self.machine.roll().map(|roll| {
            let roll = match roll {
                Roll::Dice { count, sides } => format!("{count}d{sides}"),
                Roll::Chance(chance) => format!("chance({chance})"),
                Roll::Weighted(weights) => format!("pick({})", turnwright_fight::words::list(weights)),
            };
            Rolled::new(self.ordinary.rounds(&self.machine).unsigned_abs(), roll, answer)
        });
        self.stepper.machine.answer(answer);
        self.machine.answer(answer);
        self.advance()?;
        Ok(rolled)
    }

    fn advance(&mut self) -> Result<()> {
        self.listener.clear();
        self.stop = loop {
            let stop = self.ordinary.run(&mut self.machine).map_err(error_of)?;
            self.listener.listen(&mut self.machine);
            if !matches!(stop, Stop::Events | Stop::Pause(_)) {
                break stop;
            }
        };
        if self.stepper.advance().map_err(error_of)? {
            self.stepper.options().map_err(error_of)?;
        }
        let agrees = self.stepper.machine.run() == self.stop;
        if agrees { Ok(()) } else { Err(bug("a search and the ordinary engine stopped at different places")) }
    }
}
