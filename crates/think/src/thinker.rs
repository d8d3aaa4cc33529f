//! Following one fight, and choosing in it.

use std::sync::Arc;

use turnwright_fight::{Control, Result, Watch, bug};
use turnwright_machine::{Fuel, Machine, Stop};

use crate::hidden::{Past, Situation};
use crate::program::Effort;
use crate::random::mix;
use crate::search::Search;
use crate::stop::{Choice, Halt, Menu};
use crate::{Program, Verdict};

/// Makes the choices of every side that thinks, in fight after fight of one program.
pub struct Thinker {
    pub(crate) program: Arc<Program>,
    max_steps: u64,
    max_memory: u64,
    /// A hash of the seed, the fight's index and how many choices have been made.
    seed: u64,
    past: Past,
    menu: Menu,
    search: Option<Box<Search>>,
    steps: u64,
}

/// A clone makes its own room to search in, if it comes to need any.
impl Clone for Thinker {
    fn clone(&self) -> Thinker {
        Thinker {
            program: self.program.clone(),
            past: self.past.clone(),
            menu: self.menu.clone(),
            search: None,
            ..*self
        }
    }
}

impl Thinker {
    /// It keeps to the steps of `control` for each fight, and to one thread's share of its memory.
    pub fn new(program: Arc<Program>, control: &Control) -> Thinker {
        let (max_steps, max_memory) = (control.max_steps, control.max_memory / control.threads.max(1) as u64);
        let (past, menu) = Default::default();
        Thinker { program, max_steps, max_memory, seed: 0, past, menu, search: None, steps: 0 }
    }

    /// Starts on one fight of a batch.
    pub fn start(&mut self, seed: u64, fight: u64) {
        self.seed = [seed, fight].into_iter().fold(u64::from_be_bytes(*b"thinking"), mix);
        self.past.clear();
    }

    /// Plays a fight in which every free side thinks, until it ends, fails or runs out of steps. `poll` can stop it.
    ///
    /// A choice costs the fight the steps of its longest playout. So a fight that never ends is given up after a time
    /// in proportion to the playouts, and one that does end fits the budget however many they are.
    pub fn play(
        &mut self,
        machine: &mut Machine,
        fuel: &mut Fuel,
        watch: &Watch,
        poll: impl Fn(&Machine) -> Result<()>,
    ) -> Result<Stop> {
        loop {
            let choice = match self.run_to_choice(machine, fuel, &poll)? {
                Ok(choice) => choice,
                Err(stop) => return Ok(stop),
            };
            let mut option = 0;
            if choice.options > 1 {
                poll(machine)?;
                let effort = self.program.efforts[choice.side].clone();
                let effort = effort.ok_or_else(|| bug("a batch has a choice for a side that doesn't think"))?;
                let verdict = self.think(machine, choice, &effort, watch)?;
                let spent = fuel.spent(machine).saturating_add(verdict.longest);
                if spent > self.max_steps {
                    return Ok(Stop::OutOfFuel);
                }
                (*fuel, option) = (Fuel::start(machine, self.max_steps, spent), verdict.option);
            }
            self.answer(machine, choice, option);
        }
    }

    /// The steps of its playouts since the last call.
    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.steps)
    }

    /// Runs the real fight to its next free choice, or else gives why it has none.
    pub(crate) fn run_to_choice(
        &mut self,
        machine: &mut Machine,
        fuel: &mut Fuel,
        poll: impl Fn(&Machine) -> Result<()>,
    ) -> Result<Result<Choice, Stop>> {
        loop {
            match self.menu.run(&self.program, machine, fuel, &poll)? {
                Halt::Choice(choice) => return Ok(Ok(choice)),
                Halt::Over(stop) => return Ok(Err(stop)),
                Halt::Pause(pause) => self.past.note_pause(pause, machine),
                Halt::Draw { drawn, count } => {
                    self.past.note_draw(drawn, count, machine);
                    machine.answer(drawn as i64);
                }
            }
        }
    }

    pub(crate) fn think(
        &mut self,
        machine: &Machine,
        choice: Choice,
        effort: &Effort,
        watch: &Watch,
    ) -> Result<Verdict> {
        let Thinker { ref program, ref past, ref menu, max_steps, max_memory, .. } = *self;
        let now = Situation { program, machine, past, choice, menu, max_steps, max_memory, watch };
        let verdict = self.search.get_or_insert_with(|| Box::new(Search::new(machine))).run(now, effort, self.seed)?;
        self.steps += verdict.steps;
        Ok(verdict)
    }

    pub(crate) fn answer(&mut self, machine: &mut Machine, choice: Choice, option: usize) {
        self.past.note_choice(choice.side, &self.menu, option);
        // The option is no part of the seed, since it may be a rival's secret.
        self.seed = mix(self.seed, 0);
        machine.answer(option as i64);
    }
}
