//! Cells, events, fuel and the stalemate counter.

use turnwright_backend::Bounds;
use turnwright_passes::{Array, Code, FORGOTTEN, Function, Op, Slot, header};
use wasm_encoder::{BlockType, MemArg};

use super::Translator;
use crate::body::Value::{Constant, Local, Word};
use crate::body::{MEMORY, NARROW, Operands, Value, word_at};

/// How many words an array has where compiled code reads it.
pub fn words_in(array: &Array) -> usize {
    if array.base.is_some() { array.len } else { array.table.len() }
}

/// Whether the index of each operation of a function must be checked.
pub fn checks_needed(code: &Code, function: &Function) -> Vec<bool> {
    let mut bounds = Bounds::new(code, function.ops.clone());
    let needs_check = |pc| {
        bounds.enter(code, pc);
        let is_needed = match code.ops[pc as usize] {
            Op::Load { array, index, .. } | Op::Store { array, index, .. } if function.slots.contains(&index) => {
                bounds.needs_check(index, words_in(&code.arrays[array.index()]))
            }
            _ => true,
        };
        bounds.leave(code, pc);
        is_needed
    };
    function.ops.clone().map(needs_check).collect()
}

impl Translator<'_> {
    /// Pushes the address of the machine's word number `index`.
    fn word_address(&mut self, index: Value) {
        self.body.ins().local_get(MEMORY).push(index).i32_wrap_i64().i32_const(3).i32_shl().i32_add();
    }

    /// Pushes an address, and gives the offset from it of a cell whose index is known to be within the array.
    pub(super) fn element(&mut self, array: &Array, index: Value) -> usize {
        let Some(base) = array.base.map(|base| base as usize) else {
            self.body.ins().push(index).i32_wrap_i64().i32_const(array.table.width().ilog2() as i32).i32_shl();
            return array.table.address();
        };
        assert!(base + array.len <= self.code.words());
        match index {
            Constant(index) if (index as u64) < array.len as u64 => {
                self.body.ins().local_get(MEMORY);
                (base + index as usize) * 8
            }
            _ => {
                self.word_address(index);
                base * 8
            }
        }
    }

    /// Replaces the address that [`element`](Self::element) pushed with the word that is in the cell.
    pub(super) fn load_element(&mut self, array: &Array, offset: usize) {
        let width = if array.base.is_some() { 8 } else { array.table.width() };
        let cell = MemArg { align: width.ilog2(), ..word_at(offset) };
        match width {
            1 => self.body.ins().i64_load8_s(cell),
            4 => self.body.ins().i64_load32_s(cell),
            _ => self.body.ins().i64_load(cell),
        };
    }

    fn checked_element(&mut self, array: &Array, index: Value) -> usize {
        if self.needs_check[(self.pc - self.function.ops.start) as usize] {
            self.leave_unless_within(index, 0, words_in(array) as i64 - 1);
        }
        self.element(array, index)
    }

    pub(super) fn load_cell(&mut self, array: &Array, index: Value) {
        let offset = self.checked_element(array, index);
        self.load_element(array, offset);
        if array.may_hold_sentinel {
            let word = Local(self.keep());
            self.leave_unless_within(word, FORGOTTEN + 1, i64::MAX);
            self.body.ins().push(word);
        }
    }

    pub(super) fn store_cell(&mut self, array: &Array, index: Value, value: Value) {
        assert!(array.base.is_some(), "a table is never stored to");
        let offset = self.checked_element(array, index);
        self.body.ins().push(value).i64_store(word_at(offset));
    }

    pub(super) fn emit(&mut self, shape: u32, words: &[Slot]) {
        let (filled, length) = (Local(self.variable(Word(header::EVENTS))), 1 + words.len() as i64);
        self.leave_unless_within(filled, 0, self.code.events.len() as i64 - length);
        self.word_address(filled);
        self.body.ins().local_set(NARROW);
        for nth in 0..=words.len() {
            let value = if nth == 0 { Constant(shape.into()) } else { self.get(words[nth - 1]) };
            self.body.ins().local_get(NARROW).push(value).i64_store(word_at((self.code.events.start + nth) * 8));
        }
        self.body.ins().local_get(MEMORY).push(filled).i64_const(length).i64_add();
        self.body.ins().i64_store(word_at(header::EVENTS * 8));
    }

    pub(super) fn spend(&mut self, steps: u32) {
        self.body.ins().push(Word(header::FUEL)).i64_const(steps.into()).i64_sub();
        let left = Local(self.keep());
        self.leave_unless_within(left, 0, i64::MAX);
        self.body.ins().store_word(header::FUEL, left);
    }

    /// The state hasn't come round again while the probed cell differs. All else is for the interpreter.
    pub(super) fn repeats(&mut self) {
        self.open_exit();
        let before = Local(self.variable(Word(header::REPEATS)));
        self.body.ins().push(before).i64_const(1).i64_add();
        let count = Local(self.keep());
        self.body.ins().push(before).i64_const(0).i64_ne();
        self.body.open_if(BlockType::Empty);
        self.leave_if(|ins| ins.push(before).push(count).i64_and().i64_eqz());
        let probe = Local(self.variable(Word(header::PROBE)));
        self.leave_unless_within(probe, 0, self.code.words() as i64 - 1);
        self.word_address(probe);
        self.leave_if(|ins| ins.i64_load(word_at(0)).push(Word(header::PROBE_VALUE)).i64_eq());
        self.body.end();
        self.body.ins().store_word(header::REPEATS, count).i64_const(0);
    }
}
