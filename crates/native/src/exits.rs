//! The ways out to the interpreter.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use turnwright_passes::{Pc, Slot};

use crate::translate::Translator;

/// A way out that is rarely taken.
pub struct Exit {
    block: Block,
    /// The operation for the interpreter to go on from, or the call that a callee has left in.
    pc: Pc,
    /// The live values that are not in the frame.
    saved: Vec<(Slot, Value)>,
    /// For a call, the slot in which to note it, and the operation that the callee left at.
    callee: Option<(Slot, Value)>,
}

#[derive(Default)]
pub struct Exits {
    all: Vec<Exit>,
    /// Whether nothing has had an effect since the last exit's operation. Checks then share that exit, and the
    /// interpreter redoes the rest.
    is_shared: bool,
    /// Whether any arithmetic since the last test has overflowed. One test serves for a run of it.
    overflowed: Option<Value>,
}

impl Exits {
    /// Call it after an effect, and where paths join.
    pub fn stop_sharing(&mut self) {
        debug_assert!(self.overflowed.is_none());
        self.is_shared = false;
    }
}

impl Translator<'_, '_> {
    /// The way out for the operation in hand, which has had no effect yet.
    fn retreat(&mut self) -> Block {
        if let Some(exit) = self.exits.all.last().filter(|_| self.exits.is_shared) {
            return exit.block;
        }
        let (block, saved) = (self.builder.create_block(), self.unsaved());
        self.exits.all.push(Exit { block, pc: self.pc, saved, callee: None });
        self.exits.is_shared = true;
        block
    }

    /// Call it before a slot of the frame is written. That is an effect if the shared exit needs what the slot holds.
    pub fn before_overwriting(&mut self, slot: Slot) {
        let needs_it = |exit: &Exit| {
            self.source.liveness.is_live(self.source.code, exit.pc, slot) && exit.saved.iter().all(|it| it.0 != slot)
        };
        if self.exits.is_shared && self.exits.all.last().is_some_and(needs_it) {
            self.test_overflow();
            self.exits.stop_sharing();
        }
    }

    /// Goes on in a new block unless the condition holds.
    pub fn branch_if(&mut self, condition: Value, target: Block) {
        let next = self.builder.create_block();
        self.builder.ins().brif(condition, target, &[], next, &[]);
        self.builder.switch_to_block(next);
    }

    pub fn leave_if(&mut self, condition: Value) {
        let exit = self.retreat();
        self.branch_if(condition, exit);
    }

    pub fn leave_when(&mut self, value: Value, test: IntCC, constant: i64) {
        let condition = self.builder.ins().icmp_imm_s(test, value, constant);
        self.leave_if(condition);
    }

    /// As [`leave_if`](Self::leave_if), but not until a result could have an effect. A wrong result is harmless till
    /// then, since every index and divisor is checked.
    pub fn leave_later_if(&mut self, condition: Value) {
        self.retreat();
        let earlier = self.exits.overflowed;
        self.exits.overflowed = Some(earlier.map_or(condition, |earlier| self.builder.ins().bor(earlier, condition)));
    }

    pub fn test_overflow(&mut self) {
        if let Some(condition) = self.exits.overflowed.take() {
            self.leave_if(condition);
        }
    }

    /// If the callee has left for the interpreter, so does each caller in turn, noting in `caller` where its call was.
    pub fn leave_after_callee(&mut self, has_left: Value, caller: Slot, left_at: Value) {
        let block = self.builder.create_block();
        self.exits.all.push(Exit { block, pc: self.pc, saved: Vec::new(), callee: Some((caller, left_at)) });
        self.exits.stop_sharing();
        self.branch_if(has_left, block);
    }

    /// Leaves the operation in hand to the interpreter.
    pub fn leave(&mut self) {
        self.unsaved().into_iter().for_each(|(slot, value)| self.write_word(slot as usize, value));
        let pc = self.builder.ins().iconst(I32, i64::from(self.pc));
        self.builder.ins().return_(&[pc]);
    }

    /// The exits share one epilogue, which is larger than most of them.
    pub fn write_exits(&mut self) {
        let epilogue = self.builder.create_block();
        let result = self.builder.append_block_param(epilogue, I32);
        for Exit { block, pc, mut saved, callee } in std::mem::take(&mut self.exits.all) {
            self.builder.switch_to_block(block);
            self.builder.set_cold_block(block);
            saved.extend(callee.map(|(caller, _)| (caller, self.int(pc.into()))));
            saved.into_iter().for_each(|(slot, value)| self.write_word(slot as usize, value));
            let left_at = callee.map_or_else(|| self.builder.ins().iconst(I32, i64::from(pc)), |(_, left_at)| left_at);
            self.builder.ins().jump(epilogue, &[left_at.into()]);
        }
        self.builder.switch_to_block(epilogue);
        self.builder.set_cold_block(epilogue);
        self.builder.ins().return_(&[result]);
    }
}
