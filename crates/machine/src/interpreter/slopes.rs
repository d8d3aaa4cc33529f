//! Running one answer for a whole stretch of them.
//!
//! Beside each word goes its slope: how much it would rise if the answer were greater by 1. Sums, and products with
//! what doesn't move, keep that exact. Each comparison cuts the stretch short of where its result would change.

use turnwright_passes::{Arith, Code, Op, Slot, header};

use super::{Interpreter, do_plainly};
use crate::{Executable, Stop};

/// With no more answers than this, and with values and slopes below these bounds, nothing in a stretch overflows.
const MOST_ANSWERS: usize = 1 << 20;
const MOST_VALUE: u64 = 1 << 61;
const MOST_SLOPE: u64 = 1 << 40;

/// Answers in a row that take the same course, along which every number is linear in the answer.
#[derive(Clone, Default)]
pub struct Stretch {
    /// How many answers there are: at least 1.
    pub len: usize,
    /// How many operations were followed to find that out.
    pub work: usize,
    pub(crate) slopes: Vec<i64>,
    /// Every word whose slope may not be 0.
    pub(crate) moving: Vec<Slot>,
}

impl Interpreter {
    /// Runs to the next stop from an answer in `slot`, and finds how far up to `most` answers its course holds.
    pub fn follow_slopes(&mut self, executable: &Executable, slot: Slot, most: usize, stretch: &mut Stretch) -> Stop {
        let code = &executable.code;
        stretch.begin(code, slot, if self.memory.bigs.is_empty() { most } else { 1 });
        loop {
            self.pc = stretch.run_plainly(code, &mut self.memory.words, self.pc);
            let op = code.ops[self.pc as usize];
            if stretch.len == 1 || !stretch.leaves_alone(code, &self.memory.words, op) {
                stretch.len = 1;
                return self.interpret(executable);
            }
            match self.step(executable, op) {
                Ok(None) => op.result().into_iter().for_each(|to| stretch.slopes[to as usize] = 0),
                Ok(Some(stop)) => return stop,
                Err(fault) => return Stop::Failed(fault),
            }
        }
    }
}

impl Stretch {
    fn begin(&mut self, code: &Code, answer: Slot, most: usize) {
        self.slopes.resize(code.words(), 0);
        self.moving.drain(..).for_each(|slot| self.slopes[slot as usize] = 0);
        self.slopes[answer as usize] = 1;
        self.moving.push(answer);
        (self.len, self.work) = (most.min(MOST_ANSWERS), 0);
    }

    /// Does the plain operations from `pc` on while there is a stretch, and gives the first that it didn't do.
    #[inline]
    fn run_plainly(&mut self, code: &Code, words: &mut [i64], mut pc: u32) -> u32 {
        while self.len > 1 {
            self.work += 1;
            let op = code.ops[pc as usize];
            if let Op::Entry { .. } = op {
                pc += 1;
                continue;
            }
            let Some(written) = self.slope_of(code, words, op) else { break };
            let Some(next) = do_plainly(code, words, pc) else { break };
            pc = next;
            let Some((to, slope)) = written else { continue };
            self.slopes[to as usize] = slope;
            if slope != 0 {
                self.moving.push(to);
                if words[to as usize].unsigned_abs() > MOST_VALUE || slope.unsigned_abs() > MOST_SLOPE {
                    self.len = 1;
                }
            }
        }
        pc
    }

    /// The word that an operation is about to write, if any, with its slope. `None` if the operation isn't linear.
    #[inline(always)]
    fn slope_of(&mut self, code: &Code, words: &[i64], op: Op) -> Option<Option<(Slot, i64)>> {
        let slope = |slot: Slot| self.slopes[slot as usize];
        let steady = |slot: Slot| (slope(slot) == 0).then(|| words[slot as usize]);
        let cell = |array: turnwright_ir::ArrayId, index: Slot| {
            let array = &code.arrays[array.index()];
            let index = Slot::try_from(steady(index)?).ok().filter(|&index| (index as usize) < array.len)?;
            Some(array.base.map(|base| base + index))
        };
        Some(Some(match op {
            Op::Copy { to, from } => (to, slope(from)),
            Op::Arith { to, a, b, .. } if slope(a) | slope(b) == 0 => (to, 0),
            Op::Arith { op, to, a, b, .. } => {
                let [a, b] = [a, b].map(|slot| (words[slot as usize], slope(slot)));
                (to, self.arith(op, a, b)?)
            }
            Op::Select { to, flag, a, b } => (to, slope(if steady(flag)? != 0 { a } else { b })),
            Op::Load { to, array, index } => (to, cell(array, index)?.map_or(0, slope)),
            Op::Store { array, index, value } => (cell(array, index)??, slope(value)),
            Op::Sqrt { to, a } => (to, steady(a).map(|_| 0)?),
            Op::Branch { flag: steers, .. } | Op::Switch { index: steers, .. } => return steady(steers).map(|_| None),
            Op::Spend(_) | Op::Discard { .. } | Op::Jump(_) | Op::Call { .. } | Op::Return => return Some(None),
            _ => return None,
        }))
    }

    /// The slope of a result, from the value and the slope of each operand.
    #[inline(always)]
    fn arith(&mut self, op: Arith, (a, a_slope): (i64, i64), (b, b_slope): (i64, i64)) -> Option<i64> {
        // `a - b`, and the slope of that.
        let (gap, slope) = (a.checked_sub(b)?, a_slope - b_slope);
        let mut keep_below = |limit: i64| self.keep_sign(gap.saturating_sub(limit), slope);
        match op {
            Arith::Add => Some(a_slope + b_slope),
            Arith::Sub => Some(slope),
            Arith::Mul if a_slope == 0 => a.checked_mul(b_slope),
            Arith::Mul if b_slope == 0 => b.checked_mul(a_slope),
            Arith::Lt | Arith::Le => {
                keep_below((op == Arith::Le).into());
                Some(0)
            }
            Arith::Eq | Arith::Ne => {
                keep_below(0);
                keep_below(1);
                Some(0)
            }
            Arith::Min | Arith::Max => {
                keep_below(0);
                Some(if (gap < 0) == (op == Arith::Min) { a_slope } else { b_slope })
            }
            _ => None,
        }
    }

    /// Ends the stretch before a value would go from below 0 to at least 0, or the other way.
    #[inline(always)]
    fn keep_sign(&mut self, value: i64, slope: i64) {
        if slope != 0 && (value < 0) == (slope > 0) {
            let room = if value < 0 { !value } else { value } as u64;
            self.len = self.len.min((room / slope.unsigned_abs()).min(MOST_ANSWERS as u64) as usize + 1);
        }
    }

    /// Whether an operation that is not plain does the same for every answer.
    fn leaves_alone(&self, code: &Code, words: &[i64], op: Op) -> bool {
        let is_steady = |slot: Slot| self.slopes[slot as usize] == 0;
        match op {
            Op::End | Op::Pause { .. } | Op::Pool { .. } => true,
            // The first since an answer compares nothing.
            Op::Repeats { .. } => words[header::REPEATS] == 0,
            Op::Dice { count: a, sides: b, .. } | Op::Chance { top: a, bottom: b, .. } => is_steady(a) && is_steady(b),
            Op::Successes { count, top, bottom, .. } => [count, top, bottom].into_iter().all(is_steady),
            Op::Weighted { weights, count, .. } => {
                let mut parts = [weights].into_iter().chain(code.arrays[weights.index()].bottoms);
                is_steady(count) && !parts.any(|part| self.moves_any(code.arrays[part.index()].slots()))
            }
            _ => false,
        }
    }

    pub(crate) fn moves_any(&self, slots: std::ops::Range<Slot>) -> bool {
        self.moving.iter().any(|slot| slots.contains(slot) && self.slopes[*slot as usize] != 0)
    }
}
