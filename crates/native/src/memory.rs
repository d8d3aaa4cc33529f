//! Reading and writing slots, cells and the event buffer.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use turnwright_passes::{Array, FORGOTTEN, Slot, header};

use crate::translate::Translator;

const TRUSTED: MemFlagsData = MemFlagsData::trusted();
const WORD: usize = size_of::<i64>();

/// How many cells an array has where compiled code reads it.
fn length(array: &Array) -> usize {
    if array.base.is_some() { array.len } else { array.table.len() }
}

/// How many bytes each takes there.
fn width(array: &Array) -> usize {
    if array.base.is_some() { WORD } else { array.packed.map_or(array.table.width(), |packed| packed.width) }
}

impl Translator<'_, '_> {
    fn offset(&self, address: usize) -> i32 {
        assert!(address < self.source.code.words());
        address as i32 * 8
    }

    pub fn load(&mut self, address: usize) -> Value {
        let offset = self.offset(address);
        self.builder.ins().load(I64, TRUSTED, self.memory, offset)
    }

    /// As [`store`](Self::store), where that is no effect of the program's.
    pub fn write_word(&mut self, address: usize, value: Value) {
        let offset = self.offset(address);
        self.builder.ins().store(TRUSTED, value, self.memory, offset);
    }

    pub fn store(&mut self, address: usize, value: Value) {
        self.write_word(address, value);
        self.exits.stop_sharing();
    }

    /// The word in a slot, if it can be built into the code.
    pub fn constant(&self, slot: Slot) -> Option<i64> {
        let code = self.source.code;
        code.constant(slot).filter(|_| !self.source.dynamic[slot as usize - code.tallies.end])
    }

    pub fn get(&mut self, slot: Slot) -> Value {
        if let Some(constant) = self.constant(slot) {
            return self.int(constant);
        }
        if let Some(&(_, value)) = self.held.slots.iter().find(|held| held.0 == slot) {
            return value;
        }
        let value = self.load(slot as usize);
        self.held.slots.extend(self.function.slots.contains(&slot).then_some((slot, value)));
        value
    }

    /// Gives the result of the operation in hand.
    pub fn set(&mut self, slot: Slot, value: Value) {
        let (source, next) = (self.source, self.pc + 1);
        if self.allocation.stored.is_live(source.code, next, slot) {
            self.before_overwriting(slot);
            self.write_word(slot as usize, value);
        }
        self.held.slots.retain(|held| held.0 != slot && source.liveness.is_live(source.code, next, held.0));
        self.held.slots.push((slot, value));
    }

    /// The live values that may not be in the frame.
    pub fn unsaved(&self) -> Vec<(Slot, Value)> {
        let (code, pc) = (self.source.code, self.pc);
        let is_unsaved = |&(slot, _): &(Slot, Value)| {
            self.source.liveness.is_live(code, pc, slot) && !self.allocation.stored.is_live(code, pc, slot)
        };
        self.held.slots.iter().copied().filter(is_unsaved).collect()
    }

    /// A pointer to one of `len` words of memory, which is short by the offset of the first.
    fn element(&mut self, len: usize, index: Value) -> Value {
        self.leave_when(index, IntCC::UnsignedGreaterThanOrEqual, len as i64);
        self.indexed(self.memory, index, WORD)
    }

    /// A load and a store with one pointer can become a single instruction, so the last in the block is used again.
    fn indexed(&mut self, base: Value, index: Value, width: usize) -> Value {
        let key = (self.builder.current_block(), base, index, width);
        if let Some((_, pointer)) = self.last_pointer.filter(|last| last.0 == key) {
            return pointer;
        }
        let bytes = if width == 1 { index } else { self.builder.ins().ishl_imm_u(index, i64::from(width.ilog2())) };
        let pointer = self.builder.ins().iadd(base, bytes);
        self.last_pointer = Some((key, pointer));
        pointer
    }

    /// A pointer and an offset for a cell. Unless its index `needs_check`, that is known to be within the array.
    fn cell(&mut self, array: &Array, index: Value, needs_check: bool) -> (Value, i32) {
        let len = length(array);
        let fixed = self.known(index).filter(|&index| (index as u64) < len as u64);
        if needs_check && fixed.is_none() {
            self.leave_when(index, IntCC::UnsignedGreaterThanOrEqual, len as i64);
        }
        let Some(start) = array.base.map(|base| base as usize * WORD).or(array.packed.map(|it| it.offset)) else {
            let start = self.int(array.table.address() as i64);
            return (self.indexed(start, index, width(array)), 0);
        };
        assert!(start + len * width(array) <= self.source.code.words() * WORD);
        match fixed {
            Some(index) => (self.memory, (start + index as usize * width(array)) as i32),
            None => (self.indexed(self.memory, index, width(array)), start as i32),
        }
    }

    fn needs_check(&mut self, array: &Array, index: Slot) -> bool {
        // A word outside the frame is loaded afresh each time, so what was checked of it may no longer hold.
        !self.function.slots.contains(&index) || self.bounds.needs_check(index, length(array))
    }

    pub fn load_element(&mut self, array: &Array, index: Value, needs_check: bool) -> Value {
        let (pointer, offset) = self.cell(array, index, needs_check);
        match width(array) {
            1 => self.builder.ins().sload8(I64, TRUSTED, pointer, offset),
            2 => self.builder.ins().sload16(I64, TRUSTED, pointer, offset),
            4 => self.builder.ins().sload32(TRUSTED, pointer, offset),
            _ => self.builder.ins().load(I64, TRUSTED, pointer, offset),
        }
    }

    pub fn load_cell(&mut self, array: &Array, index: Slot) -> Value {
        let (needs_check, index) = (self.needs_check(array, index), self.get(index));
        let value = self.load_element(array, index, needs_check);
        if array.may_hold_sentinel {
            self.leave_when(value, IntCC::SignedLessThanOrEqual, FORGOTTEN);
        }
        value
    }

    pub fn store_cell(&mut self, array: &Array, index: Slot, value: Slot) {
        assert!(array.base.is_some(), "a table is never stored to");
        let (needs_check, index) = (self.needs_check(array, index), self.get(index));
        let ((pointer, offset), value) = (self.cell(array, index, needs_check), self.get(value));
        self.builder.ins().store(TRUSTED, value, pointer, offset);
        self.exits.stop_sharing();
    }

    pub fn emit(&mut self, shape: u32, words: &[Slot]) {
        let (filled, offset) = (self.load(header::EVENTS), self.offset(self.source.code.events.start));
        let places = self.source.code.events.len().saturating_sub(words.len());
        let pointer = self.element(places, filled);
        let values: Vec<Value> = words.iter().map(|&word| self.get(word)).collect();
        for (nth, value) in (0..).zip([self.int(shape.into())].into_iter().chain(values)) {
            self.builder.ins().store(TRUSTED, value, pointer, offset + nth * 8);
        }
        let filled = self.builder.ins().iadd_imm_s(filled, 1 + words.len() as i64);
        self.store(header::EVENTS, filled);
    }

    /// The state hasn't come round again while the probed cell differs. All else is for the interpreter.
    pub fn repeats(&mut self) -> Value {
        let (before, done) = (self.load(header::REPEATS), self.builder.create_block());
        let count = self.builder.ins().iadd_imm_s(before, 1);
        let is_first = self.builder.ins().icmp_imm_s(IntCC::Equal, before, 0);
        self.branch_if(is_first, done);
        let common_bits = self.builder.ins().band(before, count);
        self.leave_when(common_bits, IntCC::Equal, 0);
        let (probe, expected) = (self.load(header::PROBE), self.load(header::PROBE_VALUE));
        let pointer = self.element(self.source.code.words(), probe);
        let found = self.builder.ins().load(I64, TRUSTED, pointer, 0);
        let is_same = self.builder.ins().icmp(IntCC::Equal, found, expected);
        self.leave_if(is_same);
        self.builder.ins().jump(done, &[]);
        self.builder.switch_to_block(done);
        self.store(header::REPEATS, count);
        self.held.generator = None;
        self.int(0)
    }
}
