//! Thinking for a fight that runs on another program, such as one that keeps a log.

use std::sync::Arc;

use turnwright_fight::words::thousands;
use turnwright_fight::{Budget, Build, Control, Error, Result, Setup, Watch, bug, seed_machine};
use turnwright_machine::{Fuel, Machine};
use turnwright_rules::{Game, Options};

use crate::program::{Aim, Effort};
use crate::stop::Choice;
use crate::{Program, Thinker, Verdict};

/// A copy of a fight on a program that has playouts. It must be [told](Shadow::choose) every free choice.
#[derive(Clone)]
pub struct Shadow {
    thinker: Thinker,
    machine: Machine,
    /// The choice that it has run to, unless it has been answered.
    choice: Option<Choice>,
    made: usize,
    /// What thinking has cost the fight so far.
    steps: u64,
    max_steps: u64,
}

impl Shadow {
    /// For the fight of `setup`, whose `think` is complete.
    pub fn new(game: &Game, setup: &Setup, control: &Control) -> Result<Shadow> {
        let options = Options { playouts: true, compact: Some(false), ..crate::options(game, setup)? };
        let Build { legend, executable, .. } = Build::cached(game, &options, control)?;
        let (mut machine, max_steps) = (Machine::new(&executable), control.max_steps);
        let mut thinker = Thinker::new(
            Arc::new(Program::new(&legend, &executable, setup)?),
            &Control { threads: 1, ..control.clone() },
        );
        let (seed, fight) = setup.dice().unwrap_or_default();
        seed_machine(&mut machine, setup);
        thinker.start(seed, fight);
        Ok(Shadow { thinker, machine, choice: None, made: 0, steps: 0, max_steps })
    }

    /// How many choices it has been told.
    pub fn made(&self) -> usize {
        self.made
    }

    /// Takes the option that the real fight took at its next choice.
    pub fn choose(&mut self, option: usize, watch: &Watch) -> Result<()> {
        let choice = self.next_choice(watch)?;
        if option >= choice.options {
            return Err(bug("a fight took an option that its thinker doesn't know"));
        }
        self.thinker.answer(&mut self.machine, choice, option);
        (self.choice, self.made) = (None, self.made + 1);
        Ok(())
    }

    /// The option to take at the next choice, if that is a thinker's.
    pub fn decide(&mut self, watch: &Watch) -> Result<Option<usize>> {
        let choice = self.next_choice(watch)?;
        let Some(effort) = self.thinker.program.efforts[choice.side].clone() else { return Ok(None) };
        if choice.options == 1 {
            return Ok(Some(0));
        }
        let verdict = self.thinker.think(&self.machine, choice, &effort, watch)?;
        self.steps = self.steps.saturating_add(verdict.longest);
        if self.steps > self.max_steps {
            let (round, steps) = (thousands(self.thinker.program.rounds(&self.machine)), thousands(self.max_steps));
            let help = "if it never ends, give the game a `max_rounds`";
            let message = format!("the fight was still going in round {round}, after {steps} steps\nhelp: {help}");
            return Err(Error::Budget(Budget::Steps, message));
        }
        Ok(Some(verdict.option))
    }

    /// [Takes](Shadow::choose) the last choice's option, if there was one, and then [decides](Shadow::decide).
    pub fn decide_after(&mut self, last: Option<usize>, watch: &Watch) -> Result<Option<usize>> {
        last.map_or(Ok(()), |option| self.choose(option, watch))?;
        self.decide(watch)
    }

    /// Thinks about the next choice for whichever side has it, playing to win.
    pub fn advise(&mut self, playouts: u64, watch: &Watch) -> Result<Verdict> {
        let choice = self.next_choice(watch)?;
        self.thinker.think(&self.machine, choice, &Effort { playouts, aim: Aim::Win }, watch)
    }

    /// The real fight has come this far within its steps, so they aren't counted again.
    fn next_choice(&mut self, watch: &Watch) -> Result<Choice> {
        if let Some(choice) = self.choice {
            return Ok(choice);
        }
        let mut fuel = Fuel::start(&mut self.machine, u64::MAX, 0);
        let found = self.thinker.run_to_choice(&mut self.machine, &mut fuel, |_| watch.check())?;
        Ok(*self.choice.insert(found.map_err(|_| bug("a fight has a choice that its thinker doesn't come to"))?))
    }
}
