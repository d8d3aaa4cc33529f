//! Makes moves: each runs the rules from one free choice to the next.

use foldhash::HashMap;
use turnwright_fight::{Budget, Error};
use turnwright_ir::Pause;
use turnwright_machine::{Fork, Machine, Place, Stop};
use turnwright_number::Number;
use turnwright_search::Halt;

use crate::problem::Problem;

/// The steps between two looks at the clock and the cancel flag.
const SLICE: u64 = 1 << 16;

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// To another choice.
    Position,
    /// To an ending that meets the goal.
    Goal,
    /// To any other ending.
    DeadEnd,
    /// It was still going when the problem's patience ran out.
    Unfinished,
}

#[derive(Clone)]
pub struct Stepper<'a> {
    pub problem: &'a Problem<'a>,
    /// The choice whose options are being tried.
    choice: Fork,
    /// The fight after the last move.
    pub fight: Machine,
    /// The words of the position last captured, or of the one to enter.
    pub words: Vec<i64>,
    /// The word that counts toward `max_rounds`, at each place met so far.
    clocks: HashMap<Place, Option<usize>>,
}

impl<'a> Stepper<'a> {
    /// Plays from the start through the question's opening.
    pub fn begin(problem: &'a Problem<'a>) -> Result<(Stepper<'a>, Arrival), Halt> {
        let fight = problem.space.machine();
        let mut stepper =
            Stepper { problem, choice: Fork::default(), fight, words: Vec::new(), clocks: HashMap::default() };
        let steps = problem.max_steps;
        stepper.fight.set_fuel(SLICE.min(steps));
        let mut arrival = stepper.arrive(steps)?;
        for &option in &problem.question.opening {
            if arrival != Arrival::Position || option >= stepper.go_on()? {
                return Err(Error::bad_input("the opening takes an option that the fight doesn't offer").into());
            }
            stepper.fight.answer(option as i64);
            stepper.fight.set_fuel(SLICE.min(steps));
            arrival = stepper.arrive(steps)?;
        }
        Ok((stepper, arrival))
    }

    /// A copy that works under the budgets of another problem.
    pub fn under(&self, problem: &'a Problem<'a>) -> Stepper<'a> {
        Stepper { problem, ..self.clone() }
    }

    /// Goes to the position in `words`, stored at the cost `so_far`, and gives its number of options. The running
    /// totals start from 0.
    #[inline]
    pub fn enter(&mut self, place: Place, so_far: &Number) -> Result<usize, Halt> {
        self.problem.watch.spent().map_or(Ok(()), Err)?;
        self.shift_clock(place, || so_far.to_i64().unwrap_or(0));
        self.fight.restore(place, &self.words);
        self.go_on()
    }

    /// Stays with the fight that the last move led to, and gives its number of options.
    #[inline]
    pub fn go_on(&mut self) -> Result<usize, Halt> {
        let count = self.list_options()?;
        self.fight.set_fuel(SLICE.min(self.problem.patience));
        self.fight.fork(&mut self.choice);
        Ok(count)
    }

    /// Tries an option of the current choice.
    #[inline]
    pub fn take(&mut self, option: usize) -> Result<Arrival, Halt> {
        match self.fight.take(&self.choice, option as i64) {
            Stop::Pause(Pause::Offer) => Ok(Arrival::Position),
            _ => self.arrive(self.problem.patience),
        }
    }

    /// Puts the position that the last move led to in `words`, as it is stored at the cost `so_far`.
    #[inline]
    pub fn capture(&mut self, so_far: impl FnOnce() -> Number) -> Place {
        let place = self.fight.capture(&mut self.words);
        self.shift_clock(place, || -so_far().to_i64().unwrap_or(0));
        place
    }

    /// In a race, the clock is stored less the rounds so far. Positions that differ only in their round then merge, and
    /// the one that is kept, being the cheapest, is the earliest.
    #[inline]
    fn shift_clock(&mut self, place: Place, by: impl FnOnce() -> i64) {
        let space = self.problem.space;
        let Some(clock) = space.legend.round_limit.filter(|_| self.problem.is_race) else { return };
        if let Some(word) = *self.clocks.entry(place).or_insert_with(|| space.executable.word_of(place, clock, 0)) {
            self.words[word] = self.words[word].wrapping_add(by());
        }
    }

    #[inline]
    fn list_options(&mut self) -> Result<usize, Halt> {
        let steps = self.problem.max_steps;
        self.fight.set_fuel(SLICE.min(steps));
        loop {
            match self.fight.run() {
                Stop::Choice { count } => return Ok(count),
                Stop::Pause(_) => {}
                _ => match keep_running(self.problem, &mut self.fight, steps)? {
                    Stop::Choice { count } => return Ok(count),
                    _ => return Err(Budget::Steps.into()),
                },
            }
        }
    }

    /// Finishes a move that has been given its first slice of `steps`.
    fn arrive(&mut self, steps: u64) -> Result<Arrival, Halt> {
        match keep_running(self.problem, &mut self.fight, steps)? {
            Stop::Pause(Pause::Offer) => Ok(Arrival::Position),
            Stop::Ended if self.problem.is_met(&self.fight) => Ok(Arrival::Goal),
            Stop::Ended => Ok(Arrival::DeadEnd),
            _ if steps < self.problem.max_steps => Ok(Arrival::Unfinished),
            _ => Err(Budget::Steps.into()),
        }
    }
}

/// Takes a machine that has had its first slice of `steps` on to a stop that isn't a fault. Most moves never need it.
#[inline(never)]
fn keep_running(problem: &Problem<'_>, machine: &mut Machine, steps: u64) -> Result<Stop, Halt> {
    let mut granted = SLICE.min(steps);
    loop {
        match machine.run() {
            Stop::OutOfFuel if granted < steps => {
                problem.watch.check()?;
                let more = SLICE.min(steps - granted);
                machine.set_fuel(machine.fuel() + more);
                granted += more;
            }
            Stop::Failed(fault) => return Err(problem.space.halt(&fault, machine)),
            stop => return Ok(stop),
        }
    }
}
