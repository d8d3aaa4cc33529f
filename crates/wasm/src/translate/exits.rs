//! The ways out to the interpreter.
//!
//! The checks in a run of operations with no effect share one exit, to the first of them, and the interpreter redoes
//! the rest. Until the run ends, the registers that the exit saves keep their values, and stand-ins take the new ones:
//!
//! ```text
//! block $done
//!   block $exit
//!     the operations, each check a `br_if $exit`
//!     br $done
//!   end
//!   save the live registers, and return the first operation
//! end
//! copy the stand-ins to their registers
//! ```

use turnwright_backend::RETURNED;
use turnwright_passes::{Pc, Slot};
use wasm_encoder::{BlockType, InstructionSink};

use super::Translator;
use crate::body::{Label, MEMORY, NARROW, Operands, Value};
use crate::module::start_of;

pub struct Exit {
    pc: Pc,
    label: Label,
    done: Label,
    /// The registers that are live at `pc`, in order, each with its stand-in if it has been assigned since.
    saved: Vec<(Slot, Option<u32>)>,
}

impl Exit {
    fn find(&self, slot: Slot) -> Option<usize> {
        self.saved.binary_search_by_key(&slot, |&(saved, _)| saved).ok()
    }
}

impl Translator<'_> {
    pub(super) fn local_to_read(&self, slot: Slot) -> u32 {
        self.exit.as_ref().and_then(|exit| exit.saved[exit.find(slot)?].1).unwrap_or_else(|| self.register(slot))
    }

    pub(super) fn local_to_write(&mut self, slot: Slot) -> u32 {
        if let Some(exit) = &mut self.exit
            && let Some(nth) = exit.find(slot)
        {
            return *exit.saved[nth].1.get_or_insert_with(|| self.stand_ins.take(&mut self.body));
        }
        self.register(slot)
    }

    /// The exit for the operation in hand, which has had no effect yet. An operation must first ask for it while it has
    /// nothing on the stack and no block open.
    pub(super) fn open_exit(&mut self) -> Label {
        let exit = self.exit.get_or_insert_with(|| {
            let saved = self.liveness.before(self.code, self.pc).map(|slot| (slot, None)).collect();
            let done = self.body.open_block();
            Exit { pc: self.pc, done, label: self.body.open_block(), saved }
        });
        exit.label
    }

    /// Leaves if the 32-bit condition that `test` pushes holds.
    pub(super) fn leave_if(
        &mut self,
        test: impl for<'a, 'b> FnOnce(&'a mut InstructionSink<'b>) -> &'a mut InstructionSink<'b>,
    ) {
        let exit = self.open_exit();
        test(&mut self.body.ins());
        self.body.expect(false).br_if(exit);
    }

    /// Leaves unless a value is from `least` to `most`.
    pub(super) fn leave_unless_within(&mut self, value: Value, least: i64, most: i64) {
        match value {
            _ if most < least => self.leave_if(|ins| ins.i32_const(1)),
            Value::Constant(constant) if (least..=most).contains(&constant) => {}
            _ if most == i64::MAX => self.leave_if(|ins| ins.push(value).i64_const(least).i64_lt_s()),
            _ if least == 0 => self.leave_if(|ins| ins.push(value).i64_const(most).i64_gt_u()),
            _ => self.leave_if(|ins| ins.push(value).i64_const(least).i64_sub().i64_const(most - least).i64_gt_u()),
        }
    }

    pub(super) fn close_exit(&mut self) {
        let Some(exit) = self.exit.take() else { return };
        self.body.br(exit.done);
        self.body.end();
        self.save(exit.saved.iter().map(|&(slot, _)| slot));
        self.body.ins().i32_const(exit.pc as i32).return_();
        self.body.end();
        for (slot, stand_in) in exit.saved {
            if let Some(stand_in) = stand_in {
                let register = self.register(slot);
                self.body.ins().local_get(stand_in).local_set(register);
            }
        }
        self.stand_ins.taken = 0;
    }

    /// Leaves the operation in hand to the interpreter. No exit may be open.
    pub(super) fn leave(&mut self) {
        self.save(self.liveness.before(self.code, self.pc));
        self.body.ins().i32_const(self.pc as i32).return_();
    }

    /// If the callee leaves for the interpreter, so does each caller in turn, noting where its call was.
    pub(super) fn call(&mut self, callee: u32) {
        self.close_exit();
        self.body.ins().local_get(MEMORY).i32_const(0).call(start_of(callee));
        self.body.ins().local_tee(NARROW).i32_const(RETURNED as i32).i32_ne();
        self.body.expect(false).open_if(BlockType::Empty);
        self.save(self.liveness.before(self.code, self.pc));
        let caller = self.code.functions[callee as usize].caller as usize;
        self.body.ins().store_word(caller, Value::Constant(self.pc.into())).local_get(NARROW).return_();
        self.body.end();
    }

    fn save(&mut self, slots: impl Iterator<Item = Slot>) {
        for slot in slots {
            let register = Value::Local(self.register(slot));
            self.body.ins().store_word(slot as usize, register);
        }
    }
}
