//! Finding which words of a position a move reads, which it only adds to and compares, and which it only carries along.

use std::ops::RangeInclusive;

use turnwright_passes::{Arith, Code, Op, Slot, header};

use super::{Interpreter, do_plainly};
use crate::{Executable, Stop};

/// With values and shifts within these bounds, no sum of them overflows.
const MOST_VALUE: u64 = 1 << 60;
const MOST_SHIFT: i64 = 1 << 59;

/// What a move made of a position's words.
///
/// It goes the same way from any position at that place that agrees on the words `read`, or whose every word is shifted
/// within its `room`. It then leads to the same words, but that each of the `followers` shifts with its word.
#[derive(Clone, Default)]
pub struct Trace {
    /// A bit for each word that was used in any way but to copy it.
    pub read: u64,
    /// What may be added to each word. It always holds 0.
    pub room: Vec<RangeInclusive<i64>>,
    /// Each word of the new position that is a word of the old one plus a constant, and that word.
    pub followers: Vec<(usize, usize)>,
    /// For each slot, the bit of the word that it follows, or 0.
    origins: Vec<u64>,
    /// Every slot whose origin may not be 0.
    marked: Vec<Slot>,
}

impl Trace {
    /// The most words that a traced position may have.
    pub const MOST_WORDS: usize = u64::BITS as usize;

    /// Narrows what may be added to each word, to what this move allows too.
    pub fn narrow_rooms(&self, rooms: &mut [RangeInclusive<i64>]) {
        rooms.iter_mut().zip(&self.room).for_each(|(room, own)| *room = overlap(room, own));
    }

    pub(crate) fn begin(&mut self, code: &Code, words: &[i64]) {
        self.origins.resize(code.words(), 0);
        self.marked.drain(..).for_each(|slot| self.origins[slot as usize] = 0);
        self.read = 0;
        self.room.clear();
        self.room.extend(words.iter().map(|&word| if is_modest(word) { -MOST_SHIFT..=MOST_SHIFT } else { 0..=0 }));
    }

    pub(crate) fn origin(&self, slot: Slot) -> u64 {
        self.origins[slot as usize]
    }

    pub(crate) fn set_origin(&mut self, slot: Slot, origin: u64) {
        self.origins[slot as usize] = origin;
        self.marked.extend((origin != 0).then_some(slot));
    }

    /// Notes that the move turns on the very values in some slots.
    pub(crate) fn read_all(&mut self, slots: impl IntoIterator<Item = Slot>) {
        slots.into_iter().for_each(|slot| self.narrow(self.origin(slot), 0..=0));
    }

    fn narrow(&mut self, origin: u64, to: RangeInclusive<i64>) {
        if let Some(room) = origin.checked_ilog2().map(|word| &mut self.room[word as usize]) {
            *room = overlap(room, &to);
            self.read |= origin;
        }
    }

    /// Notes arithmetic on two slots, and gives the origin of its result.
    fn arith(&mut self, op: Arith, words: &[i64], slots @ [a, b]: [Slot; 2]) -> u64 {
        let is_linear = op.is_comparison() || matches!(op, Arith::Add | Arith::Sub | Arith::Min | Arith::Max);
        let ([left, right], [x, y]) = (slots.map(|slot| self.origin(slot)), slots.map(|slot| words[slot as usize]));
        if !(is_linear && is_modest(x) && is_modest(y)) {
            self.read_all([a, b]);
            return 0;
        }
        self.read |= left | right;
        // Only one operand may shift, unless the two shift together.
        let are_level = left == right && op != Arith::Add;
        let right_shifts = are_level || left == 0 && op != Arith::Sub;
        self.read_all((!right_shifts).then_some(b));
        // The gap rises as the left operand shifts up, or the right down. It must stay below 0, or else at least 0.
        let mut keep_sign = |gap: i64| match (left, gap < 0) {
            _ if are_level => {}
            (1.., true) => self.narrow(left, i64::MIN..=-gap - 1),
            (1.., false) => self.narrow(left, -gap..=i64::MAX),
            (0, true) => self.narrow(right, gap + 1..=i64::MAX),
            (0, false) => self.narrow(right, i64::MIN..=gap),
        };
        match op {
            Arith::Add if left == 0 => return right,
            Arith::Add | Arith::Sub => return if are_level { 0 } else { left },
            Arith::Le => keep_sign(x - y - 1),
            Arith::Eq | Arith::Ne => [0, 1].into_iter().for_each(|limit| keep_sign(x - y - limit)),
            _ => keep_sign(x - y),
        }
        match op {
            Arith::Min | Arith::Max if (x < y) == (op == Arith::Min) => left,
            Arith::Min | Arith::Max => right,
            _ => 0,
        }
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
            Op::Arith { op, to, a, b, .. } => {
                let origin = self.arith(op, words, [a, b]);
                self.set_origin(to, origin);
                return Some(());
            }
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

fn overlap(one: &RangeInclusive<i64>, other: &RangeInclusive<i64>) -> RangeInclusive<i64> {
    *one.start().max(other.start())..=*one.end().min(other.end())
}

fn is_modest(value: i64) -> bool {
    value.unsigned_abs() <= MOST_VALUE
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
            } else if !code.is_stop(op) && !matches!(op, Op::Repeats { .. } | Op::End) {
                return None;
            } else if let Some(stop) = self.step(executable, op).ok()? {
                return Some(stop);
            } else {
                op.result().into_iter().for_each(|to| trace.set_origin(to, 0));
            }
        }
    }
}
