//! Runs a program until it needs a choice or a roll.
//!
//! An [`Executable`] is built once and shared between threads. A [`Machine`] is one fight on it.
#![allow(unused)]

mod stop;

use std::sync::Arc;

pub use stop::{Fault, Roll, Stop};
use turnwright_ir::{ArrayId, EventId, Program};
use turnwright_number::Number;

/// The name of the seeded generator, for a log's header.
pub const GENERATOR: &str = "splitmix64";

/// The most dice in one roll.
pub const MAX_DICE: i64 = 1 << 24;

/// Which back end runs a program. All give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Interprets until the work done would repay compiling, and then compiles.
    #[default]
    Auto,
    /// Compiles at once.
    Native,
    /// Never compiles.
    Interpreter,
}

/// Why a program can't be made ready to run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    /// It is past one of the engine's limits.
    #[error("the game is too large: {0}")]
    TooLarge(String),
    /// [`Engine::Native`] was asked for where there is none.
    #[error("native code is not available: {0}")]
    NoNativeCode(String),
}

/// Where a program has stopped: the stop and the calls that led to it.
///
/// The number depends on the program alone, never on the engine or on thread timing. Few places are met in a search,
/// but their numbers may be far apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place(pub u64);

/// One cell, looked up once for a hot loop to [read](Machine::read).
#[derive(Clone, Debug)]
pub struct Cell {}

/// A program that is ready to run.
pub struct Executable {}

impl Executable {
    /// Optimises a program, and compiles it if the engine is [`Engine::Native`].
    pub fn new(program: Program, engine: Engine) -> Result<Arc<Executable>, BuildError> {
        todo!()
    }
    /// The same, but positions never forget a dead unit's cells in the `kept` arrays.
    pub fn keeping(program: Program, engine: Engine, kept: &[ArrayId]) -> Result<Arc<Executable>, BuildError> {
        todo!()
    }
    /// Looks up a cell of an observed array.
    pub fn cell(&self, array: ArrayId, index: usize) -> Cell {
        todo!()
    }
    /// How many cells an array has.
    pub fn len_of(&self, array: ArrayId) -> usize {
        todo!()
    }
    /// How many words a position has at this place.
    pub fn width(&self, place: Place) -> usize {
        todo!()
    }
    /// No position has more words than this.
    pub fn max_width(&self) -> usize {
        todo!()
    }
    /// The word of a position that rises and falls with this cell, if there is one.
    pub fn word_of(&self, place: Place, array: ArrayId, index: usize) -> Option<usize> {
        todo!()
    }
    /// About how many bytes each machine takes.
    pub fn machine_bytes(&self) -> usize {
        todo!()
    }
}

/// One fight. `clone_from` allocates nothing, and copies the fuel and the seed too.
#[derive(Clone)]
pub struct Machine {}

impl Machine {
    /// A fight at its start, with seed 0 and no limit on fuel.
    pub fn new(executable: &Arc<Executable>) -> Machine {
        todo!()
    }
    /// What it runs.
    pub fn executable(&self) -> &Arc<Executable> {
        todo!()
    }
    /// Goes back to the start of the fight and of its dice. The tallies and the fuel stay.
    pub fn reset(&mut self) {
        todo!()
    }
    /// Starts the dice of one fight of a batch. A lone fight is fight 0.
    pub fn seed(&mut self, seed: u64, fight: u64) {
        todo!()
    }
    /// How many numbers each stream has given: the rules' first, then the tactics'.
    pub fn draws(&self) -> [u64; 2] {
        todo!()
    }
    /// Moves the streams to where [`draws`](Machine::draws) found them.
    pub fn set_draws(&mut self, draws: [u64; 2]) {
        todo!()
    }
    /// Sets how many more steps it may take. Every engine counts them alike.
    pub fn set_fuel(&mut self, fuel: u64) {
        todo!()
    }
    /// The steps left.
    pub fn fuel(&self) -> u64 {
        todo!()
    }
    /// Runs to the next stop. Events may be waiting at any stop. Until a choice or a roll is answered, and for ever
    /// after an ending or a fault, it gives the same stop again.
    pub fn run(&mut self) -> Stop {
        todo!()
    }
    /// Answers the choice or the roll that it has stopped at.
    ///
    /// # Panics
    /// If it is at neither.
    pub fn answer(&mut self, answer: i64) {
        todo!()
    }
    /// The roll that it has stopped at.
    ///
    /// # Panics
    /// If it is not at one.
    pub fn roll(&self) -> Roll {
        todo!()
    }
    /// Hands over the waiting events, oldest first.
    pub fn drain_events(&mut self, each: impl FnMut(EventId, &[Number])) {
        todo!()
    }
    /// A cell of an observed array.
    pub fn get(&self, array: ArrayId, index: usize) -> Number {
        todo!()
    }
    /// Every cell of an observed array.
    pub fn get_all(&self, array: ArrayId) -> turnwright_ir::Cells {
        todo!()
    }
    /// The value of a cell.
    pub fn read(&self, cell: &Cell) -> Number {
        todo!()
    }
    /// The value of a cell if it is whole and fits, at the cost of a load.
    pub fn read_whole(&self, cell: &Cell) -> Option<i64> {
        todo!()
    }
    /// Sets every tally to 0.
    pub fn clear_tallies(&mut self) {
        todo!()
    }
    /// Replaces `words` with the position at a pause, a choice or a roll. Fights with the same place and words have
    /// the same future.
    ///
    /// A position that holds a number past 64 bits has a place of its own, and one more word, which names those
    /// numbers. That word alone may depend on thread timing: compare it only for equality.
    ///
    /// # Panics
    /// At any other stop.
    pub fn capture(&mut self, words: &mut Vec<i64>) -> Place {
        todo!()
    }
    /// Goes to a position that a machine of the same executable captured, stopped as that one was. Running totals
    /// become 0, and all else that is no part of a position is as the fight began. The fuel and the seed stay.
    pub fn restore(&mut self, place: Place, words: &[i64]) {
        todo!()
    }
}
