//! Opening a position, and following one of its answers to the next.

use std::ops::Range;

use turnwright_fight::{Budget, bug, fault_error};
use turnwright_ir::Pause;
use turnwright_machine::{Arrangement, Fault, Fuel, Landing, Place, Roll, Stop, Stretch, Trace};

use super::{Arrival, Choice, Memory, NodeKind, State};
use crate::ending::index_in;
use crate::rivals::Declarations;
use crate::{Abort, MenuEvents};

/// What stands between two rounds, where like units are sorted: a roll with one outcome.
const CERTAIN: Roll = Roll::Dice { count: 1, sides: 1 };

impl State {
    /// Finds what kind of position it is at, and makes that the one to take answers from.
    #[inline(always)]
    pub fn open(&mut self) -> Result<NodeKind, Abort> {
        let pause = self.machine.pause();
        self.is_between_rounds = pause == Some(Pause::Round);
        let node = match pause {
            Some(Pause::Round) => NodeKind::Chance(CERTAIN),
            None if let Some(roll) = self.machine.roll() => NodeKind::Chance(roll),
            _ => NodeKind::Choice(self.run_to_choice()?),
        };
        self.fork_at(if let NodeKind::Choice(choice) = &node { Some(choice) } else { None })?;
        if self.secrets.is_pending() { self.open_secret() } else { Ok(node) }
    }

    /// Makes the machine's stop the one that answers are taken from. It is a roll, if no choice.
    #[inline(always)]
    pub(crate) fn fork_at(&mut self, choice: Option<&Choice>) -> Result<(), Abort> {
        self.fuel = Fuel::start(&mut self.machine, self.limits.steps_per_move, 0);
        self.machine.fork(&mut self.fork);
        if let Some(memory) = &mut self.memory {
            memory.at_fork = (memory.word, self.space.read_rounds(&self.machine));
        }
        if self.declarations.is_some() { self.open_declaration(choice) } else { Ok(()) }
    }

    /// Goes back to the open position, gives it an answer, and runs to the next position.
    #[inline(always)]
    pub fn take(&mut self, answer: i64) -> Result<Arrival, Abort> {
        if !self.is_simple {
            return self.take_with_care(answer);
        }
        let stop = self.machine.take(&self.fork, answer);
        self.arrive_simply(stop)
    }

    /// Takes `answers` as [`Machine::take_while`] does. Gives the first that wasn't accepted, and where it led.
    #[inline(always)]
    pub fn take_while(
        &mut self,
        mut answers: Range<i64>,
        arrangement: Arrangement,
        accept: impl FnMut(&[i64]) -> bool,
    ) -> Result<Option<(i64, Arrival)>, Abort> {
        if !self.is_simple {
            return answers.next().map(|answer| Ok((answer, self.take_with_care(answer)?))).transpose();
        }
        let Some((answer, stop)) = self.machine.take_while(&self.fork, answers, arrangement, accept) else {
            return Ok(None);
        };
        Ok(Some((answer, self.arrive_simply(stop)?)))
    }

    #[inline(always)]
    fn arrive_simply(&mut self, stop: Stop) -> Result<Arrival, Abort> {
        match stop {
            Stop::Roll | Stop::Pause(Pause::Offer) => Ok(Arrival::Position),
            stop => self.arrive(stop, self.fuel, true),
        }
    }

    fn take_with_care(&mut self, answer: i64) -> Result<Arrival, Abort> {
        if self.secrets.is_open() {
            return self.take_secret(answer as usize);
        }
        if self.is_between_rounds {
            self.machine.go_back(&self.fork);
            let stop = self.machine.run();
            return self.arrive(stop, self.fuel, false);
        }
        let stop = self.machine.take(&self.fork, answer);
        self.arrive(stop, self.fuel, true)
    }

    /// As [`take`](State::take), for as many of `most` outcomes of a roll, from this one up, as make a
    /// [stretch](Machine::take_stretch).
    #[inline]
    pub fn take_stretch(
        &mut self,
        outcomes: (i64, usize),
        stretch: &mut Stretch,
        slopes: &mut Vec<i64>,
    ) -> Result<Arrival, Abort> {
        let stop = self.machine.take_stretch(&self.fork, outcomes, stretch, slopes);
        match stop {
            Stop::Roll | Stop::Pause(Pause::Offer) if self.is_simple => return Ok(Arrival::Position),
            Stop::Roll | Stop::Pause(Pause::Offer) | Stop::Ended => {}
            Stop::Pause(Pause::Round) if self.space.short_cuts.like_units => {}
            // A stretch speaks only of the first stop, so it is no use if the fight must run on from there.
            _ => stretch.len = 1,
        }
        self.arrive(stop, self.fuel, true)
    }

    /// Whether its moves can be [traced](State::trace): a position is just the machine's, and every roll is a chance.
    pub fn is_traceable(&self) -> bool {
        let draws = self.space.is_seeded && self.space.legend.has_dice;
        self.is_simple && self.menu.is_none() && !draws && self.space.dropped_clock.is_none()
    }

    /// Makes a move as [`Machine::trace`] does. At an ending, the trace covers whether it meets the goal. No position is
    /// open afterwards.
    pub fn trace(
        &mut self,
        from: (Place, &[i64]),
        answer: i64,
        trace: &mut Trace,
        to: &mut Vec<i64>,
    ) -> Option<Landing> {
        Fuel::start(&mut self.machine, self.limits.steps_per_move, 0);
        let (landing, ending) = (self.machine.trace(from, answer, trace, to)?, &self.space.legend.ending);
        if landing == Landing::End {
            self.machine.read_traced(ending.goal.unwrap_or(ending.winner), trace);
        }
        Some(landing)
    }

    /// Runs on from a stop to the next position.
    ///
    /// Restoring a position restarts the watch for a stalemate, as an answer does. So the only pause between rounds
    /// that may be a position is the first after an answer.
    pub(crate) fn arrive(&mut self, mut stop: Stop, mut fuel: Fuel, is_answered: bool) -> Result<Arrival, Abort> {
        self.declarations.iter_mut().for_each(Declarations::answer);
        let arrival = loop {
            let is_quiet = matches!(stop, Stop::Roll | Stop::Pause(_) | Stop::Ended) && !self.machine.has_events();
            match if is_quiet { stop } else { self.run_on(stop, &mut fuel)? } {
                Stop::Roll | Stop::Pause(Pause::Offer) => break Arrival::Position,
                Stop::Pause(Pause::Round) if is_answered && self.space.short_cuts.like_units => {
                    break Arrival::Position;
                }
                Stop::Ended => break Arrival::End,
                Stop::OutOfFuel if fuel.spent(&self.machine) < self.limits.max_steps => break Arrival::Unfinished,
                Stop::OutOfFuel => return Err(Budget::Steps.into()),
                Stop::Pause(pause) => {
                    self.declarations.iter_mut().for_each(|declarations| declarations.pass(pause));
                    stop = self.machine.run();
                }
                other => return Err(bug(&format!("a search came to {other:?} with no pause before it")).into()),
            }
        };
        self.secrets.arrive(self.space.has_secrets && self.is_at_secret_roll());
        self.settle_memory();
        Ok(arrival)
    }

    /// Carries the memory over from the open position, unless a round has begun since.
    pub(crate) fn settle_memory(&mut self) {
        if let Some(Memory { word, at_fork }) = &mut self.memory {
            *word = if self.space.read_rounds(&self.machine) == at_fork.1 { at_fork.0 } else { 0 };
        }
    }

    /// Runs to the machine's next stop, with the whole budget of steps.
    pub(crate) fn run_to_stop(&mut self) -> Result<Stop, Abort> {
        let mut fuel = Fuel::start(&mut self.machine, self.limits.max_steps, 0);
        let stop = self.machine.run();
        match self.run_on(stop, &mut fuel)? {
            Stop::OutOfFuel => Err(Budget::Steps.into()),
            stop => Ok(stop),
        }
    }

    /// Runs from the pause before a choice to the choice itself.
    #[inline(always)]
    pub(crate) fn run_to_choice(&mut self) -> Result<Choice, Abort> {
        let mut fuel = Fuel::start(&mut self.machine, self.limits.max_steps, 0);
        let mut stop = self.machine.run();
        if self.menu.is_some() || !matches!(stop, Stop::Choice { .. }) {
            self.menu.iter_mut().for_each(MenuEvents::clear);
            stop = self.run_on(stop, &mut fuel)?;
        }
        let Stop::Choice { count } = stop else { return Err(Budget::Steps.into()) };
        let side = self.space.chooser.as_ref().and_then(|cell| index_in(&self.machine, cell));
        Ok(Choice { side: side.unwrap_or_default(), options: count, is_simultaneous: false })
    }

    /// Takes a machine that has come to `stop` on to one that is neither a fault nor a full buffer of events.
    #[inline(never)]
    pub(crate) fn run_on(&mut self, mut stop: Stop, fuel: &mut Fuel) -> Result<Stop, Abort> {
        loop {
            stop = fuel.run_on(&mut self.machine, stop, |_| self.limits.watch.check())?;
            self.menu.iter_mut().for_each(|menu| menu.listen(&mut self.machine));
            match stop {
                Stop::Events => stop = self.machine.run(),
                Stop::Failed(Fault::ReadForgotten(array)) => return Err(Abort::Forgot(array)),
                Stop::Failed(fault) => return Err(fault_error(&fault, &self.space.legend, &self.machine).into()),
                _ => return Ok(stop),
            }
        }
    }
}
