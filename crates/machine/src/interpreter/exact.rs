//! Operations on integers of any size.

use turnwright_number::{MAX_BITS, Number};
use turnwright_passes::{Op, Slot, header};

use super::Interpreter;
use crate::{Executable, Fault};

impl Interpreter {
    #[cold]
    pub(super) fn exactly(&mut self, executable: &Executable, op: Op) -> Result<(), Fault> {
        let (code, memory) = (&executable.code, &self.memory);
        let get = |slot| memory.get(code, slot);
        let index_in = |slot: Slot| usize::try_from(memory.words[slot as usize]).or(Err(Fault::Broken));
        let (to, result) = match op {
            Op::Copy { to, from } => (to, get(from)),
            Op::Sqrt { to, a } => (to, get(a).floor_sqrt().ok_or(Fault::Broken)?),
            Op::Arith { op, to, a, b, .. } => (to, op.exact(&get(a), &get(b)).ok_or(Fault::Broken)?),
            Op::Select { to, flag, a, b } => (to, get(if get(flag).is_zero() { b } else { a })),
            Op::Load { to, array, index } => {
                let (array, index) = (&code.arrays[array.index()], index_in(index)?);
                if index >= array.len {
                    return Err(Fault::Broken);
                }
                if memory.is_forgotten(executable, array, index) {
                    return Err(Fault::ReadForgotten(array.source));
                }
                (to, memory.integer(code, array, index))
            }
            Op::Store { array, index, value } => {
                let (array, index) = (&code.arrays[array.index()], index_in(index)?);
                (array.base.filter(|_| index < array.len).ok_or(Fault::Broken)? + index as Slot, get(value))
            }
            _ => unreachable!("no other operation depends on the size of a number"),
        };
        if result.bits() > MAX_BITS {
            return Err(Fault::TooManyBits);
        }
        // Work on big integers is paid for by their size, so that fuel still bounds the time.
        let bits = code.operands(op).into_iter().map(|slot| get(slot).bits()).max().unwrap_or_default();
        let words = (bits.saturating_sub(1) / 64) as i64;
        self.spend(if matches!(op, Op::Arith { .. }) { words + words * words / 16 } else { words / 16 });
        self.memory.set(to, result);
        Ok(())
    }

    /// Drops big integers that nothing can read, until it meets one that is live. Gives whether none is left.
    #[cold]
    pub(super) fn drop_dead_bigs(&mut self, executable: &Executable) -> bool {
        while let Some((&slot, _)) = self.memory.bigs.first_key_value() {
            if self.memory.big(slot).is_some() && self.is_live(executable, slot) {
                return false;
            }
            self.memory.bigs.remove(&slot);
        }
        true
    }

    fn is_live(&self, executable: &Executable, slot: Slot) -> bool {
        let code = &executable.code;
        if code.frames.contains(&(slot as usize)) {
            let mut active = self.calls(code, self.pc).chain([self.pc]);
            return active.any(|pc| executable.slot_liveness().before(code, pc).any(|live| live == slot));
        }
        (slot as usize) < code.events.start + self.memory.words[header::EVENTS] as usize
    }

    pub(super) fn set_result(&mut self, op: Op, result: Number) {
        op.result().into_iter().for_each(|to| self.memory.set(to, result.clone()));
    }
}
