//! One fight.

use std::sync::Arc;

use turnwright_ir::{Dice, Pause, Stream};
use turnwright_number::Number;
use turnwright_passes::{Op, SENTINEL, Slot, header, splitmix};

use crate::interpreter::Interpreter;
use crate::positions::RecentLayouts;
use crate::{Executable, Roll, RollTerms, Stop};

pub(crate) const STREAMS: [Stream; 2] = [Stream::Rules, Stream::Tactics];

/// One fight. `clone_from` allocates nothing, and copies the fuel and the seed too.
pub struct Machine {
    pub(crate) executable: Arc<Executable>,
    pub(crate) interpreter: Interpreter,
    /// The state that each stream started from.
    pub(crate) keys: [u64; 2],
    pub(crate) layouts: RecentLayouts,
    /// Room for the arguments of an event.
    pub(crate) arguments: Vec<Number>,
}

impl Clone for Machine {
    fn clone(&self) -> Machine {
        Machine::with(&self.executable, self.interpreter.clone(), self.keys)
    }

    #[inline]
    fn clone_from(&mut self, source: &Machine) {
        if !Arc::ptr_eq(&self.executable, &source.executable) {
            return *self = source.clone();
        }
        self.take_over(source);
    }
}

impl Machine {
    /// A fight at its start, with seed 0 and no limit on fuel.
    pub fn new(executable: &Arc<Executable>) -> Machine {
        let mut machine = Machine::with(executable, Interpreter::new(executable.first_memory()), [0; 2]);
        machine.seed(0, 0);
        machine
    }

    fn with(executable: &Arc<Executable>, interpreter: Interpreter, keys: [u64; 2]) -> Machine {
        Machine {
            executable: executable.clone(),
            interpreter,
            keys,
            layouts: RecentLayouts::default(),
            arguments: Vec::new(),
        }
    }

    /// Takes up the fight of a machine whose executable is [another reduction](Executable::reduced) of the same code.
    pub fn take_over(&mut self, source: &Machine) {
        assert!(Arc::ptr_eq(&self.executable.code, &source.executable.code), "the machines run different code");
        self.interpreter.copy_from(&source.interpreter, &self.executable.code, self.executable.code.tallies.end);
        self.keys = source.keys;
    }

    /// Takes up the fight of a machine with the same code, but keeps its own tallies, which can be most of its memory.
    #[inline]
    pub fn take_over_without_tallies(&mut self, source: &Machine) {
        let code = &self.executable.code;
        assert!(Arc::ptr_eq(code, &source.executable.code), "the machines run different code");
        self.interpreter.copy_from(&source.interpreter, code, code.tallies.start);
        self.keys = source.keys;
    }

    /// What it runs.
    pub fn executable(&self) -> &Arc<Executable> {
        &self.executable
    }

    /// Goes back to the start of the fight and of its dice. The tallies and the fuel stay.
    #[inline]
    pub fn reset(&mut self) {
        self.rewind();
        self.set_draws([0; 2]);
    }

    /// Goes on to another fight of a batch: the same as [`reset`](Machine::reset) and then [`seed`](Machine::seed).
    #[inline]
    pub fn restart(&mut self, seed: u64, fight: u64) {
        self.seed(seed, fight);
        self.rewind();
    }

    #[inline]
    fn rewind(&mut self) {
        self.interpreter.memory.copy_from(self.executable.start(), self.executable.code.changing.clone());
        self.interpreter.go_to(0, false);
    }

    /// Starts the dice of one fight of a batch. A lone fight is fight 0.
    #[inline]
    pub fn seed(&mut self, seed: u64, fight: u64) {
        let first = |mut state| splitmix::next(&mut state);
        let base = first(seed).wrapping_add(fight.wrapping_mul(2));
        self.keys = STREAMS.map(|stream| first(base.wrapping_add(stream as u64)));
        self.set_draws([0; 2]);
    }

    /// How many numbers each stream has given: the rules' first, then the tactics'.
    pub fn draws(&self) -> [u64; 2] {
        let state = |stream| self.interpreter.memory.words[header::generator(stream)] as u64;
        STREAMS.map(|stream| splitmix::draws_between(self.keys[stream as usize], state(stream)))
    }

    /// Moves the streams to where [`draws`](Machine::draws) found them.
    #[inline]
    pub fn set_draws(&mut self, draws: [u64; 2]) {
        for stream in STREAMS {
            let state = splitmix::advance(self.keys[stream as usize], draws[stream as usize]);
            self.interpreter.memory.set_generator(stream, state);
        }
    }

    /// Sets how many more steps it may take, up to `i64::MAX`. Every engine counts them alike.
    #[inline]
    pub fn set_fuel(&mut self, fuel: u64) {
        self.interpreter.memory.words[header::FUEL] = i64::try_from(fuel).unwrap_or(i64::MAX);
    }

    /// The steps left.
    #[inline]
    pub fn fuel(&self) -> u64 {
        self.interpreter.memory.words[header::FUEL].max(0) as u64
    }

    /// Runs to the next stop. Events may be waiting at any stop. Until a choice or a roll is answered, and for ever
    /// after an ending or a fault, it gives the same stop again.
    #[inline(always)]
    pub fn run(&mut self) -> Stop {
        self.interpreter.run(&self.executable)
    }

    /// Answers the choice or the roll that it has stopped at.
    ///
    /// # Panics
    /// If it is at neither.
    #[inline]
    pub fn answer(&mut self, answer: i64) {
        let to = self.answer_slot();
        self.interpreter.memory.words[to as usize] = answer;
        self.interpreter.memory.words[header::REPEATS] = 0;
        (self.interpreter.pc, self.interpreter.is_stopped) = (self.interpreter.pc + 1, false);
    }

    /// The roll that it has stopped at, if it has.
    #[inline]
    pub fn roll(&self) -> Option<Roll> {
        self.interpreter.describe_roll(&self.executable.code, self.pending()?)
    }

    /// The terms of the chance or the dice that it has stopped at, if it has and both fit a word. They are quicker to look
    /// up than the [roll](Machine::roll).
    #[inline]
    pub fn roll_terms(&self) -> Option<RollTerms> {
        let words = |slots: [Slot; 2]| {
            Some(slots.map(|slot| self.interpreter.memory.words[slot as usize])).filter(|it| !it.contains(&SENTINEL))
        };
        match self.pending()? {
            Op::Chance { top, bottom, .. } => words([top, bottom]).map(RollTerms::Chance),
            Op::Dice { count, sides, .. } => words([count, sides]).map(RollTerms::Dice),
            _ => None,
        }
    }

    /// The stream of the roll that it has stopped at, if it has.
    pub fn stream(&self) -> Option<Stream> {
        self.pending()?.stream()
    }

    /// The pause that it has stopped at, if it has.
    #[inline]
    pub fn pause(&self) -> Option<Pause> {
        if let Op::Pause { pause, .. } = self.pending()? { Some(pause) } else { None }
    }

    /// Answers the roll that it has stopped at from its own dice, as a seeded program would, and gives the outcome.
    ///
    /// # Panics
    /// If it is not at a roll.
    pub fn draw(&mut self) -> i64 {
        let (slot, op) = (self.answer_slot(), self.executable.code.ops[self.interpreter.pc as usize]);
        let drawn = self.interpreter.roll(&self.executable.code, op, Dice::Seeded);
        assert_eq!(drawn, Ok(true), "a roll that has stopped can be drawn");
        let outcome = self.interpreter.memory.words[slot as usize];
        self.answer(outcome);
        outcome
    }

    #[inline]
    pub(crate) fn answer_slot(&self) -> Slot {
        self.pending().and_then(Op::result).expect("only a choice or a roll takes an answer")
    }

    #[inline]
    fn pending(&self) -> Option<Op> {
        self.interpreter.is_stopped.then(|| self.executable.code.ops[self.interpreter.pc as usize])
    }
}
