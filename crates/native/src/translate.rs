//! Translates one function: its control flow, its memory accesses, and the ways in and out.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, JumpTableData, MemFlagsData, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};
use turnwright_backend::{Bounds, RETURNED};
use turnwright_passes::{Array, Code, FORGOTTEN, Function, Op, Pc, Slot, SlotLiveness, header};

const TRUSTED: MemFlagsData = MemFlagsData::trusted();

/// What is being compiled.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub code: &'a Code,
    pub liveness: &'a SlotLiveness,
    /// Whether each constant is to be read from memory.
    pub dynamic: &'a [bool],
}

pub fn function(
    mut builder: FunctionBuilder,
    module: &mut JITModule,
    ids: &[FuncId],
    Source { code, liveness, dynamic }: Source<'_>,
    function: &Function,
) {
    let start = builder.create_block();
    builder.append_block_params_for_function_params(start);
    builder.switch_to_block(start);
    let (memory, entry) = (builder.block_params(start)[0], builder.block_params(start)[1]);
    let variables = function.slots.clone().map(|_| builder.declare_var(I64)).collect();
    let mut translator = Translator {
        builder,
        module,
        ids,
        code,
        liveness,
        dynamic,
        function,
        memory,
        variables,
        blocks: BTreeMap::new(),
        bounds: Bounds::new(code, function.ops.clone()),
        pc: function.ops.start,
        retreat: None,
        overflowed: None,
        exits: Vec::new(),
    };
    translator.entries(entry);
    translator.body();
    translator.write_exits();
    translator.builder.seal_all_blocks();
    translator.builder.finalize(translator.module.target_config());
}

/// A way out to the interpreter that is rarely taken.
struct Exit {
    block: Block,
    /// The words of memory to write first.
    saved: Vec<(Slot, Value)>,
    result: Value,
}

pub struct Translator<'a, 'b> {
    pub builder: FunctionBuilder<'b>,
    pub module: &'a mut JITModule,
    ids: &'a [FuncId],
    pub code: &'a Code,
    liveness: &'a SlotLiveness,
    dynamic: &'a [bool],
    function: &'a Function,
    memory: Value,
    variables: Vec<Variable>,
    blocks: BTreeMap<Pc, Block>,
    bounds: Bounds,
    pc: Pc,
    /// An exit to an operation since which nothing has had an effect. Checks share it: the interpreter redoes the rest.
    retreat: Option<Block>,
    /// Whether any arithmetic since the last test has overflowed. One test serves for a run of it.
    overflowed: Option<Value>,
    exits: Vec<Exit>,
}

impl Translator<'_, '_> {
    fn block_at(&mut self, pc: Pc) -> Block {
        *self.blocks.entry(pc).or_insert_with(|| self.builder.create_block())
    }

    pub fn int(&mut self, value: i64) -> Value {
        self.builder.ins().iconst(I64, value)
    }

    fn offset(&self, address: usize) -> i32 {
        assert!(address < self.code.words());
        address as i32 * 8
    }

    pub fn load(&mut self, address: usize) -> Value {
        let offset = self.offset(address);
        self.builder.ins().load(I64, TRUSTED, self.memory, offset)
    }

    pub fn store(&mut self, address: usize, value: Value) {
        let offset = self.offset(address);
        self.builder.ins().store(TRUSTED, value, self.memory, offset);
        self.retreat = None;
    }

    /// The word in a slot, if it can be built into the code.
    pub fn constant(&self, slot: Slot) -> Option<i64> {
        self.code.constant(slot).filter(|_| !self.dynamic[slot as usize - self.code.tallies.end])
    }

    pub fn get(&mut self, slot: Slot) -> Value {
        match self.constant(slot) {
            Some(constant) => self.int(constant),
            None if !self.function.slots.contains(&slot) => self.load(slot as usize),
            None => self.builder.use_var(self.variables[(slot - self.function.slots.start) as usize]),
        }
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        self.builder.def_var(self.variables[(slot - self.function.slots.start) as usize], value);
    }

    fn live_values(&mut self) -> Vec<(Slot, Value)> {
        self.liveness.before(self.code, self.pc).map(|slot| (slot, self.get(slot))).collect()
    }

    /// The way out to the interpreter for the operation in hand, which has had no effect yet.
    pub fn retreat(&mut self) -> Block {
        if let Some(block) = self.retreat {
            return block;
        }
        let (block, saved) = (self.builder.create_block(), self.live_values());
        let result = self.builder.ins().iconst(I32, i64::from(self.pc));
        self.exits.push(Exit { block, saved, result });
        *self.retreat.insert(block)
    }

    /// Goes on in a new block unless the condition holds.
    pub fn branch_if(&mut self, condition: Value, target: Block) {
        let next = self.builder.create_block();
        self.builder.ins().brif(condition, target, &[], next, &[]);
        self.builder.seal_block(next);
        self.builder.switch_to_block(next);
    }

    pub fn leave_if(&mut self, condition: Value) {
        let exit = self.retreat();
        self.branch_if(condition, exit);
    }

    /// As [`leave_if`](Self::leave_if), but not until a result could have an effect. A wrong result is harmless till
    /// then, since every index and divisor is checked.
    pub fn leave_later_if(&mut self, condition: Value) {
        self.retreat();
        self.overflowed = Some(self.overflowed.map_or(condition, |earlier| self.builder.ins().bor(earlier, condition)));
    }

    fn test_overflow(&mut self) {
        if let Some(condition) = self.overflowed.take() {
            self.leave_if(condition);
        }
    }

    pub fn leave_when(&mut self, value: Value, test: IntCC, constant: i64) {
        let condition = self.builder.ins().icmp_imm_s(test, value, constant);
        self.leave_if(condition);
    }

    fn leave(&mut self) {
        let (saved, result) = (self.live_values(), self.builder.ins().iconst(I32, i64::from(self.pc)));
        self.save_and_return(&saved, result);
    }

    fn save_and_return(&mut self, saved: &[(Slot, Value)], result: Value) {
        saved.iter().for_each(|&(slot, value)| self.store(slot as usize, value));
        self.builder.ins().return_(&[result]);
    }

    fn write_exits(&mut self) {
        for exit in std::mem::take(&mut self.exits) {
            self.builder.switch_to_block(exit.block);
            self.builder.set_cold_block(exit.block);
            self.save_and_return(&exit.saved, exit.result);
        }
    }

    /// The last target is for any other index.
    fn jump_table(&mut self, index: Value, targets: &[Block]) {
        let mut calls: Vec<_> = targets.iter().map(|&block| self.builder.func.dfg.block_call(block, &[])).collect();
        let otherwise = calls.pop().expect("a table has a last target");
        let table = self.builder.create_jump_table(JumpTableData::new(otherwise, &calls));
        self.builder.ins().br_table(index, table);
    }

    /// Goes to the entry that was asked for, with its live registers loaded.
    fn entries(&mut self, entry: Value) {
        let is_entry = |&pc: &Pc| matches!(self.code.ops[pc as usize], Op::Entry { .. });
        let pcs: Vec<Pc> = self.function.ops.clone().filter(is_entry).collect();
        let loaders: Vec<Block> = pcs.iter().map(|_| self.builder.create_block()).collect();
        if let [first, rest @ ..] = &loaders[..]
            && !rest.is_empty()
        {
            let is_call = self.builder.ins().icmp_imm_s(IntCC::Equal, entry, 0);
            self.branch_if(is_call, *first);
            self.jump_table(entry, &loaders);
        } else {
            self.builder.ins().jump(loaders[0], &[]);
        }
        for (pc, loader) in pcs.into_iter().zip(loaders) {
            self.builder.switch_to_block(loader);
            for slot in self.liveness.before(self.code, pc) {
                let value = self.load(slot as usize);
                self.set(slot, value);
            }
            let block = self.block_at(pc);
            self.builder.ins().jump(block, &[]);
        }
    }

    fn body(&mut self) {
        for head in self.bounds.loop_heads() {
            self.block_at(head);
        }
        let mut is_open = false;
        for pc in self.function.ops.clone() {
            if let Some(&block) = self.blocks.get(&pc) {
                if is_open {
                    self.test_overflow();
                    self.builder.ins().jump(block, &[]);
                }
                self.builder.switch_to_block(block);
                (is_open, self.retreat) = (true, None);
            }
            self.pc = pc;
            self.bounds.enter(self.code, pc);
            is_open = is_open && self.op(self.code.ops[pc as usize]);
            self.bounds.leave(self.code, pc);
        }
    }

    /// Gives whether the code runs on to the next operation.
    fn op(&mut self, op: Op) -> bool {
        let is_big = |slot: &Slot| self.code.big_constants.contains_key(slot);
        let leaves = self.code.is_stop(op) || self.code.operands(op).iter().any(is_big);
        if leaves || !matches!(op, Op::Copy { .. } | Op::Arith { .. } | Op::Select { .. } | Op::Load { .. }) {
            self.test_overflow();
        }
        if leaves {
            self.leave();
            return false;
        }
        let result = match op {
            Op::Copy { from, .. } => self.get(from),
            Op::Sqrt { a, .. } => self.sqrt(a),
            Op::Arith { op, plain, a, b, .. } => self.arith(op, plain, a, b),
            Op::Select { flag, a, b, .. } => {
                let [flag, a, b] = [flag, a, b].map(|slot| self.get(slot));
                self.builder.ins().select(flag, a, b)
            }
            Op::Load { array, index, .. } => self.load_cell(&self.code.arrays[array.index()], index),
            Op::Dice { stream, count, sides, .. } => self.dice(stream, count, sides),
            Op::Chance { stream, top, bottom, .. } => self.chance(stream, top, bottom),
            Op::Successes { stream, count, top, bottom, .. } => self.successes(stream, count, top, bottom),
            Op::Pool { stream, pool, .. } => self.pool(stream, pool),
            Op::Weighted { stream, weights, count, .. } => {
                self.weighted(stream, &self.code.arrays[weights.index()], count)
            }
            Op::Repeats { .. } => self.repeats(),
            _ => return self.statement(op),
        };
        op.result().into_iter().for_each(|to| self.set(to, result));
        true
    }

    fn statement(&mut self, op: Op) -> bool {
        match op {
            Op::Entry { .. } | Op::Discard { .. } => {}
            Op::Store { array, index, value } => self.store_cell(&self.code.arrays[array.index()], index, value),
            Op::Call { function, .. } => self.call(function as usize),
            Op::Emit { shape, words } => self.emit(shape, self.code.list(words)),
            Op::Spend(steps) => {
                let fuel = self.load(header::FUEL);
                let left = self.builder.ins().iadd_imm_s(fuel, -i64::from(steps));
                self.leave_when(left, IntCC::SignedLessThan, 0);
                self.store(header::FUEL, left);
            }
            _ => {
                self.terminator(op);
                return false;
            }
        }
        true
    }

    fn terminator(&mut self, op: Op) {
        let targets: Vec<Block> = self.code.successors(self.pc).into_iter().map(|pc| self.block_at(pc)).collect();
        match op {
            Op::Jump(_) => _ = self.builder.ins().jump(targets[0], &[]),
            Op::Branch { flag, .. } => {
                let flag = self.get(flag);
                self.builder.ins().brif(flag, targets[0], &[], targets[1], &[]);
            }
            Op::Switch { index, .. } => {
                let (index, last) = (self.get(index), self.int(targets.len() as i64 - 1));
                let index = self.builder.ins().umin(index, last);
                let index = self.builder.ins().ireduce(I32, index);
                self.jump_table(index, &targets);
            }
            Op::Return => {
                let returned = self.builder.ins().iconst(I32, i64::from(RETURNED));
                self.builder.ins().return_(&[returned]);
            }
            _ => {
                // Moving failures out of the way keeps the usual path short, and in the instruction cache.
                if let (Op::Fail { .. }, Some(block)) = (op, self.builder.current_block()) {
                    self.builder.set_cold_block(block);
                }
                self.leave();
            }
        }
    }

    /// If the callee leaves for the interpreter, so does each caller in turn, noting where its call was.
    fn call(&mut self, callee: usize) {
        let reference = self.module.declare_func_in_func(self.ids[callee], self.builder.func);
        let start = self.builder.ins().iconst(I32, 0);
        let call = self.builder.ins().call(reference, &[self.memory, start]);
        let result = self.builder.inst_results(call)[0];
        let (block, mut saved) = (self.builder.create_block(), self.live_values());
        saved.push((self.code.functions[callee].caller, self.int(self.pc.into())));
        self.exits.push(Exit { block, saved, result });
        let has_left = self.builder.ins().icmp_imm_u(IntCC::NotEqual, result, i64::from(RETURNED));
        self.branch_if(has_left, block);
        self.retreat = None;
    }

    /// A pointer and an offset for one of `len` words, which start `offset` bytes past `base`.
    fn element(&mut self, base: Value, offset: i32, len: usize, index: Value) -> (Value, i32) {
        self.leave_when(index, IntCC::UnsignedGreaterThanOrEqual, len as i64);
        self.checked_element(base, offset, index)
    }

    fn checked_element(&mut self, base: Value, offset: i32, index: Value) -> (Value, i32) {
        let bytes = self.builder.ins().ishl_imm_u(index, 3);
        (self.builder.ins().iadd(base, bytes), offset)
    }

    /// A pointer and an offset for an array's first word, and how many it has.
    fn words_of(&mut self, array: &Array) -> (Value, i32, usize) {
        match array.base.map(|base| base as usize) {
            Some(base) => {
                assert!(base + array.len <= self.code.words());
                (self.memory, self.offset(base), array.len)
            }
            None => (self.int(array.table.as_ptr() as i64), 0, array.table.len()),
        }
    }

    pub fn load_element(&mut self, array: &Array, index: Value) -> Value {
        let (base, offset, len) = self.words_of(array);
        let (pointer, offset) = self.element(base, offset, len, index);
        self.builder.ins().load(I64, TRUSTED, pointer, offset)
    }

    fn cell(&mut self, array: &Array, index: Slot) -> (Value, i32) {
        let (base, offset, len) = self.words_of(array);
        match self.constant(index) {
            Some(index) if array.base.is_some() && (index as u64) < len as u64 => (base, offset + index as i32 * 8),
            _ => {
                // A word outside the frame is loaded afresh each time, so what was checked of it may no longer hold.
                let needs_check = !self.function.slots.contains(&index) || self.bounds.needs_check(index, len);
                let index = self.get(index);
                if needs_check {
                    self.element(base, offset, len, index)
                } else {
                    self.checked_element(base, offset, index)
                }
            }
        }
    }

    fn load_cell(&mut self, array: &Array, index: Slot) -> Value {
        let (pointer, offset) = self.cell(array, index);
        let value = self.builder.ins().load(I64, TRUSTED, pointer, offset);
        if array.may_hold_sentinel {
            self.leave_when(value, IntCC::SignedLessThanOrEqual, FORGOTTEN);
        }
        value
    }

    fn store_cell(&mut self, array: &Array, index: Slot, value: Slot) {
        assert!(array.base.is_some(), "a table is never stored to");
        let ((pointer, offset), value) = (self.cell(array, index), self.get(value));
        self.builder.ins().store(TRUSTED, value, pointer, offset);
        self.retreat = None;
    }

    fn emit(&mut self, shape: u32, words: &[Slot]) {
        let (filled, start) = (self.load(header::EVENTS), self.offset(self.code.events.start));
        let places = self.code.events.len().saturating_sub(words.len());
        let (pointer, offset) = self.element(self.memory, start, places, filled);
        let values: Vec<Value> = words.iter().map(|&word| self.get(word)).collect();
        for (nth, value) in (0..).zip([self.int(shape.into())].into_iter().chain(values)) {
            self.builder.ins().store(TRUSTED, value, pointer, offset + nth * 8);
        }
        let filled = self.builder.ins().iadd_imm_s(filled, 1 + words.len() as i64);
        self.store(header::EVENTS, filled);
    }

    /// The state hasn't come round again while the probed cell differs. All else is for the interpreter.
    fn repeats(&mut self) -> Value {
        let (before, done) = (self.load(header::REPEATS), self.builder.create_block());
        let count = self.builder.ins().iadd_imm_s(before, 1);
        let is_first = self.builder.ins().icmp_imm_s(IntCC::Equal, before, 0);
        self.branch_if(is_first, done);
        let common_bits = self.builder.ins().band(before, count);
        self.leave_when(common_bits, IntCC::Equal, 0);
        let (probe, expected) = (self.load(header::PROBE), self.load(header::PROBE_VALUE));
        let (pointer, offset) = self.element(self.memory, 0, self.code.words(), probe);
        let found = self.builder.ins().load(I64, TRUSTED, pointer, offset);
        let is_same = self.builder.ins().icmp(IntCC::Equal, found, expected);
        self.leave_if(is_same);
        self.builder.ins().jump(done, &[]);
        self.builder.switch_to_block(done);
        self.store(header::REPEATS, count);
        self.int(0)
    }

    /// Goes on in a block where several paths meet.
    pub fn join_at(&mut self, block: Block) {
        self.builder.switch_to_block(block);
        self.retreat = None;
    }
}
