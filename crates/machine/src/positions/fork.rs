//! Trying each answer to one choice or roll.

use std::collections::BTreeMap;

use turnwright_number::Number;
use turnwright_passes::{Pc, Slot, header};

use super::layout::BLOCK;
use crate::{Machine, Stop, Stretch};

/// A fight at a choice, a roll or a pause, to come back to. It holds only the words that matter there.
#[derive(Clone, Default)]
pub struct Fork {
    blocks: Vec<Block>,
    bigs: BTreeMap<Slot, Number>,
    answer: Slot,
    next: Pc,
}

/// A copy of the words of memory from `start` on.
#[derive(Clone, Default)]
#[repr(C, align(16))]
struct Block {
    words: [i64; BLOCK],
    start: Slot,
}

impl Machine {
    /// Makes `fork` the stop that it is at, with the fuel and the totals as they stand. Events that are waiting are left
    /// out. A fork at a pause takes no answer, so it is only for [going back](Machine::go_back).
    #[inline]
    pub fn fork(&mut self, fork: &mut Fork) {
        (fork.answer, fork.next) =
            (if self.pause().is_some() { 0 } else { self.answer_slot() }, self.interpreter.pc + 1);
        let (memory, path) = (&self.interpreter.memory, self.path());
        let (starts, source) = (&self.layouts.get(&self.executable, path).blocks, memory.words.as_slice());
        if fork.blocks.len() != starts.len() {
            fork.blocks.resize(starts.len(), Block::default());
        }
        for (block, &start) in fork.blocks.iter_mut().zip(starts) {
            block.start = start as Slot;
            block.words.copy_from_slice(&source[start..start + BLOCK]);
        }
        if !(fork.bigs.is_empty() && memory.bigs.is_empty()) {
            fork.bigs.clone_from(&memory.bigs);
        }
    }

    /// Goes back to a fork that a machine of the same executable made, answers it, and runs to the next stop.
    #[inline(always)]
    pub fn take(&mut self, fork: &Fork, answer: i64) -> Stop {
        self.answer_fork(fork, answer);
        self.interpreter.go_on(&self.executable)
    }

    /// The same, and finds how many of the `most` answers from this one up make a stretch. They all stop at the same
    /// place, with nothing to tell them apart but the position's words, each of which rises by its slope from one
    /// answer to the next. `slopes` is left empty if no word does.
    ///
    /// It interprets, and so is slower than one `take`.
    pub fn take_stretch(
        &mut self,
        fork: &Fork,
        (answer, most): (i64, usize),
        stretch: &mut Stretch,
        slopes: &mut Vec<i64>,
    ) -> Stop {
        self.answer_fork(fork, answer);
        let stop = self.interpreter.follow_slopes(&self.executable, fork.answer, most, stretch);
        slopes.clear();
        if stretch.len > 1 && !self.read_slopes(&stop, stretch, slopes) {
            stretch.len = 1;
            slopes.clear();
        }
        stop
    }

    /// Gives whether the slopes say all that differs along the stretch.
    fn read_slopes(&mut self, stop: &Stop, stretch: &Stretch, slopes: &mut Vec<i64>) -> bool {
        let moves = |&slot: &Slot| stretch.slopes[slot as usize] != 0;
        if !matches!(stop, Stop::Roll | Stop::Pause(_)) {
            let mut observed = self.executable.code.arrays.iter().filter(|array| array.observed);
            return *stop == Stop::Ended && !observed.any(|array| stretch.moves_any(array.slots()));
        }
        let path = self.path();
        let layout = self.layouts.get(&self.executable, path);
        if layout.slots.iter().any(moves) {
            slopes.extend(layout.slots.iter().map(|&slot| stretch.slopes[slot as usize]));
            layout.blank_the_dead(&self.interpreter.memory.words, slopes);
            if slopes.iter().all(|&slope| slope == 0) {
                slopes.clear();
            }
        }
        (layout.is_plain || !layout.slots.iter().any(moves)) && !layout.read_by_caller.iter().any(moves)
    }

    /// Goes back to a fork that a machine of the same executable made, and stops there.
    pub fn go_back(&mut self, fork: &Fork) {
        self.load_fork(fork);
        (self.interpreter.pc, self.interpreter.is_stopped) = (fork.next - 1, true);
    }

    #[inline(always)]
    fn answer_fork(&mut self, fork: &Fork, answer: i64) {
        self.load_fork(fork);
        self.interpreter.memory.words[fork.answer as usize] = answer;
        (self.interpreter.pc, self.interpreter.is_stopped) = (fork.next, false);
    }

    #[inline(always)]
    fn load_fork(&mut self, fork: &Fork) {
        let memory = &mut self.interpreter.memory;
        let target = memory.words.as_mut_slice();
        for block in &fork.blocks {
            let start = block.start as usize;
            target[start..start + BLOCK].copy_from_slice(&block.words);
        }
        (target[header::REPEATS], target[header::EVENTS]) = (0, 0);
        if !(fork.bigs.is_empty() && memory.bigs.is_empty()) {
            memory.bigs.clone_from(&fork.bigs);
        }
    }
}
