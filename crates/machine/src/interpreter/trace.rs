//! Finding which words of a position a move reads, and which it only carries along.

use turnwright_passes::{Code, Op, Slot, header};

use super::{Interpreter, do_plainly};
use crate::{Executable, Stop};

/// What a move made of a position's words. It goes the same way from any position at that place that agrees on the
/// words read, and leads to the same words but for the copies.
#[derive(Clone, Default)]
pub struct Trace {
    /// A bit for each word that was read.
    pub read: u64,
    /// Each word of the new position that is a copy, and the word of the old one that it copies.
    pub copies: Vec<(usize, usize)>,
    /// For each slot, the bit of the word that it holds a copy of, or 0.
    origins: Vec<u64>,
    /// Every slot whose origin may not be 0.
    marked: Vec<Slot>,
}

impl Trace {
    /// The most words that a traced position may have.
    pub const MOST_WORDS: usize = u64::BITS as usize;

    pub(crate) fn begin(&mut self, code: &Code) {
        self.origins.resize(code.words(), 0);
        self.marked.drain(..).for_each(|slot| self.origins[slot as usize] = 0);
        self.read = 0;
    }

    pub(crate) fn origin(&self, slot: Slot) -> u64 {
        self.origins[slot as usize]
    }

    pub(crate) fn set_origin(&mut self, slot: Slot, origin: u64) {
        self.origins[slot as usize] = origin;
        self.marked.extend((origin != 0).then_some(slot));
    }

    pub(crate) fn read_all(&mut self, slots: impl IntoIterator<Item = Slot>) {
        self.read = slots.into_iter().fold(self.read, |read, slot| read | self.origin(slot));
    }

    /// Notes an operation that is about to be done. `None` if it may read more than can be told.
    fn note(&mut self, code: &Code, words: &[i64], op: Op) -> Option<()> {
        let cell = |array: turnwright_ir::ArrayId, index: Slot| {
            let array = &code.arrays[array.index()];
            let index = Slot::try_from(words[index as usize]).ok().filter(|&index| (index as usize) < array.len)?;
            Some(array.base.map(|base| base + index))
        };
        let (steers, to, from) = match op {
            Op::Copy { to, from } => (None, to, Some(from)),
            Op::Select { to, flag, a, b } => (Some(flag), to, Some(if words[flag as usize] != 0 { a } else { b })),
            Op::Load { to, array, index } => (Some(index), to, cell(array, index)?),
            Op::Store { array, index, value } => (Some(index), cell(array, index)??, Some(value)),
            Op::Emit { .. } | Op::Fail { .. } => return None,
            // The first since an answer compares nothing.
            Op::Repeats { .. } if words[header::REPEATS] != 0 => return None,
            _ => {
                if let Op::Weighted { weights, .. } = op {
                    let parts = [weights].into_iter().chain(code.arrays[weights.index()].bottoms);
                    self.read_all(parts.flat_map(|part| code.arrays[part.index()].slots()));
                }
                self.read_all(code.operands(op));
                // A choice or a roll has no result until it is answered, and its slot may be in use until then.
                op.result().filter(|_| !code.is_stop(op)).into_iter().for_each(|to| self.set_origin(to, 0));
                return Some(());
            }
        };
        self.read_all(steers);
        self.set_origin(to, from.map_or(0, |from| self.origin(from)));
        Some(())
    }
}

impl Interpreter {
    /// Interprets up to the next stop, noting each operation. It gives up at a number past 64 bits, or a fault.
    pub fn follow_words(&mut self, executable: &Executable, trace: &mut Trace) -> Option<Stop> {
        let code = &executable.code;
        loop {
            let op = code.ops[self.pc as usize];
            trace.note(code, &self.memory.words, op)?;
            if let Some(next) = do_plainly(code, &mut self.memory.words, self.pc) {
                self.pc = next;
            } else if let Op::Entry { .. } = op {
                self.pc += 1;
            } else if !code.is_stop(op) && !matches!(op, Op::Repeats { .. }) {
                return None;
            } else if let Some(stop) = self.step(executable, op).ok()? {
                return Some(stop);
            } else {
                op.result().into_iter().for_each(|to| trace.set_origin(to, 0));
            }
        }
    }
}
