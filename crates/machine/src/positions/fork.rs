//! Trying each answer to one choice or roll.

use std::collections::BTreeMap;
use std::ops::Range;

use turnwright_ir::Pause;
use turnwright_number::Number;
use turnwright_passes::{Op, Pc, Slot, header};

use crate::{Arrangement, Machine, Stop, Stretch};

/// A fight at a choice, a roll or a pause, to come back to. It holds only the words that matter there.
#[derive(Clone, Default)]
pub struct Fork {
    header: [i64; header::WORDS],
    /// The first span after the header. Most forks have no other.
    first: Span,
    others: Vec<Span>,
    bigs: BTreeMap<Slot, Number>,
    answer: Slot,
    next: Pc,
}

/// A copy of the words of memory from `start` on.
#[derive(Clone, Default)]
struct Span {
    start: usize,
    words: Vec<i64>,
}

impl Fork {
    /// About how many bytes its lists hold.
    pub fn bytes(&self) -> usize {
        self.others.iter().chain([&self.first]).map(|span| size_of::<Span>() + size_of_val(&span.words[..])).sum()
    }

    #[inline(always)]
    fn copy_to(&self, memory: &mut [i64]) {
        memory[..header::WORDS].copy_from_slice(&self.header);
        self.first.copy_to(memory);
        self.others.iter().for_each(|span| span.copy_to(memory));
    }
}

impl Span {
    #[inline(always)]
    fn copy_from(&mut self, memory: &[i64], range: &Range<usize>) {
        self.start = range.start;
        self.words.clear();
        self.words.extend_from_slice(&memory[range.clone()]);
    }

    #[inline(always)]
    fn copy_to(&self, memory: &mut [i64]) {
        memory[self.start..self.start + self.words.len()].copy_from_slice(&self.words);
    }
}

impl Machine {
    /// Makes `fork` the stop that it is at, with the fuel and the totals as they stand. Events that are waiting are left
    /// out. A fork at a pause takes no answer, so it is only for [going back](Machine::go_back).
    #[inline(always)]
    pub fn fork(&mut self, fork: &mut Fork) {
        (fork.answer, fork.next) =
            (if self.pause().is_some() { 0 } else { self.answer_slot() }, self.interpreter.pc + 1);
        let (memory, path) = (&self.interpreter.memory, self.path());
        let spans = &self.layouts.get(&self.executable, path).spans;
        let (first, others) = spans.split_first().unwrap_or((&(0..0), &[]));
        fork.first.copy_from(&memory.words, first);
        if fork.others.len() != others.len() {
            fork.others.resize_with(others.len(), Span::default);
        }
        fork.others.iter_mut().zip(others).for_each(|(span, range)| span.copy_from(&memory.words, range));
        fork.header.copy_from_slice(&memory.words[..header::WORDS]);
        (fork.header[header::REPEATS], fork.header[header::EVENTS]) = (0, 0);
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

    /// Takes `answers` in turn, for as long as compiled code runs each straight to the offer where `arrangement` stops,
    /// and `accept` takes the memory there. Gives the first answer that went otherwise, and the stop that it came to.
    #[inline(always)]
    pub fn take_while(
        &mut self,
        fork: &Fork,
        mut answers: Range<i64>,
        arrangement: Arrangement,
        mut accept: impl FnMut(&[i64]) -> bool,
    ) -> Option<(i64, Stop)> {
        let (executable, interpreter) = (&*self.executable, &mut self.interpreter);
        if let Op::Entry { function, nth } = executable.code.ops[fork.next as usize]
            && let Op::Pause { pause: Pause::Offer, .. } = executable.code.ops[arrangement.pc as usize]
            && let Some(run) = executable.compiler.compiled()
            && fork.bigs.is_empty()
            && interpreter.memory.bigs.is_empty()
        {
            let memory = interpreter.memory.words.as_mut_slice();
            for answer in answers {
                fork.copy_to(memory);
                memory[fork.answer as usize] = answer;
                let left_at = run(function, nth, memory);
                if left_at != Some(arrangement.pc) || !accept(memory) {
                    interpreter.is_stopped = false;
                    return Some((answer, interpreter.take_back(executable, function, left_at)));
                }
            }
            (interpreter.pc, interpreter.is_stopped) = (arrangement.pc, true);
            return None;
        }
        answers.next().map(|answer| (answer, self.take(fork, answer)))
    }

    /// As [`take`](Machine::take), and finds how many of the `most` answers from this one up make a stretch. They all stop at the same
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
    #[inline(always)]
    pub fn go_back(&mut self, fork: &Fork) {
        self.load_fork(fork);
        (self.interpreter.pc, self.interpreter.is_stopped) = (fork.next - 1, true);
    }

    /// Flips some bits of the word at an address.
    #[inline(always)]
    pub fn flip(&mut self, address: Slot, bits: i64) {
        self.interpreter.memory.words[address as usize] ^= bits;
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
        fork.copy_to(&mut memory.words);
        if !(fork.bigs.is_empty() && memory.bigs.is_empty()) {
            memory.bigs.clone_from(&fork.bigs);
        }
    }
}
