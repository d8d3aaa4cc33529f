//! Runs the code along one path, as the interpreter would.

use turnwright_ir::{ArrayId, Pause};
use turnwright_passes::{Op, Pc, Slot};

use super::path::{Cursor, PathState, checked};
use super::terms::{Term, Value};
use crate::interval::Interval;
use crate::work::Result;
use crate::{GaveUp, Subject, Work};

/// Where a run stops. The path is still at that operation.
pub enum Halt {
    /// At a choice of so many options.
    Choice {
        to: Slot,
        options: usize,
    },
    Offer,
    Ended,
    /// It would go round for ever, or it breaks a precondition of the code, which no fight does.
    Stuck,
    Failed,
}

impl PathState {
    pub fn run(&mut self, subject: &Subject<'_>, work: &mut Work<'_>) -> Result<Halt> {
        loop {
            work.spend(1)?;
            let (op, mut next) = (subject.op(self.at.pc), self.at.pc + 1);
            match op {
                Op::Entry { .. } | Op::Discard { .. } | Op::Emit { .. } | Op::Spend(_) => {}
                Op::Copy { to, from } => self.write(to, self.read(from)?),
                Op::Sqrt { to, a } => {
                    let a = self.read(a)?;
                    let root = self.term(Term::Sqrt(a), self.range(a).sqrt());
                    self.write(to, root);
                }
                Op::Arith { op, to, a, b, .. } => {
                    let result = self.apply(op, self.read(a)?, self.read(b)?)?;
                    self.write(to, result);
                }
                Op::Select { to, flag, a, b } => {
                    let chosen = if self.is_zero(self.read(flag)?) { b } else { a };
                    self.write(to, self.read(chosen)?);
                }
                Op::Load { to, array, index } => match self.pin_index(self.read(index)?, subject.array(array).len)? {
                    Some(index) => self.write(to, self.load(subject, array, index)?),
                    None => return Ok(Halt::Stuck),
                },
                Op::Store { array, index, value } => {
                    let array = subject.array(array);
                    match array.base.zip(self.pin_index(self.read(index)?, array.len)?) {
                        Some((base, index)) => self.write(base + index as Slot, self.read(value)?),
                        None => return Ok(Halt::Stuck),
                    }
                }
                Op::Dice { to, .. }
                | Op::Chance { to, .. }
                | Op::Successes { to, .. }
                | Op::Pool { to, .. }
                | Op::Weighted { to, .. } => {
                    let outcome = self.roll(subject, op, work)?;
                    self.write(to, outcome);
                }
                // A stalemate ends only a fight that would go round for ever, so a path that goes on wins nothing by it.
                Op::Repeats { to } => {
                    if self.has_come_round(&subject.code.compared, work)? {
                        return Ok(Halt::Stuck);
                    }
                    self.write(to, Value::constant(0));
                }
                Op::Choose { to, count } => {
                    let options = usize::try_from(self.pin(self.read(count)?)?).unwrap_or(0);
                    return Ok(if options == 0 { Halt::Stuck } else { Halt::Choice { to, options } });
                }
                Op::Pause { pause: Pause::Offer, .. } => return Ok(Halt::Offer),
                Op::Pause { .. } => {}
                Op::Call { function, .. } => {
                    let callee = &subject.code.functions[function as usize];
                    self.write(callee.caller, Value::constant(self.at.pc.into()));
                    next = callee.ops.start;
                }
                Op::Return => next = self.caller(subject, self.at.pc)?.ok_or(GaveUp::Unproved)? + 1,
                Op::Jump(target) => next = target,
                Op::Branch { flag, yes, no } => next = if self.is_zero(self.read(flag)?) { no } else { yes },
                Op::Switch { index, targets } => {
                    let targets = subject.code.list(targets);
                    let others = targets.len() - 1;
                    next = targets[self.pin_index(self.read(index)?, others)?.unwrap_or(others)];
                }
                Op::End => return Ok(Halt::Ended),
                Op::Fail { .. } => return Ok(Halt::Failed),
            }
            self.at.pc = next;
        }
    }

    /// Takes the first option of a menu, and notes a fork for each of the others.
    pub fn choose(&mut self, to: Slot, menu: usize, options: usize) {
        for option in (0..options).rev() {
            self.write(to, Value::constant(option as i64));
            self.fork(Cursor { pc: self.at.pc + 1, choice: Some((menu, option)), ..self.at }, None);
        }
        self.backtrack();
    }

    pub fn load(&self, subject: &Subject<'_>, array: ArrayId, index: usize) -> Result<Value> {
        match subject.array(array).base {
            Some(base) => self.read(base + index as Slot),
            None => checked(Value::constant(subject.constant(array, index))),
        }
    }

    /// The calls that led here, the outermost first, and then this operation.
    pub fn stack(&self, subject: &Subject<'_>) -> Result<Vec<Pc>> {
        let mut stack = vec![self.at.pc];
        while let Some(call) = self.caller(subject, stack[0])? {
            stack.insert(0, call);
        }
        Ok(stack)
    }

    fn caller(&self, subject: &Subject<'_>, pc: Pc) -> Result<Option<Pc>> {
        match subject.code.function_at(pc) {
            0 => Ok(None),
            function => Ok(Some(self.read(subject.code.functions[function].caller)?.offset as Pc)),
        }
    }

    /// A seeded outcome, and the dice after it, depend only on the dice before it and on all that the roll reads.
    fn roll(&mut self, subject: &Subject<'_>, op: Op, work: &mut Work<'_>) -> Result<Value> {
        let mut operands: Vec<Value> =
            subject.code.operands(op).into_iter().map(|slot| self.read(slot)).collect::<Result<_>>()?;
        if let Op::Weighted { weights, count, .. } = op {
            let count = self.pin(self.read(count)?)?.clamp(0, subject.array(weights).len as i64) as usize;
            work.spend(16 * count)?;
            for part in [weights].into_iter().chain(subject.array(weights).bottoms) {
                for index in 0..count {
                    operands.push(self.load(subject, part, index)?);
                }
            }
        }
        let range = Interval::of_answer(op, |slot| self.read(slot).map_or(Interval::ALL, |value| self.range(value)));
        let given = operands.into_iter().fold(self.at.dice, |dice, operand| self.terms.id(Term::Given(dice, operand)));
        let outcome = self.term(Term::Roll(given, self.at.pc), range);
        self.at.dice = outcome.term;
        Ok(outcome)
    }
}
