//! Translates one function: its control flow, and the ways in.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, JumpTableData, Value};
use cranelift_frontend::FunctionBuilder;
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};
use turnwright_backend::{Bounds, RETURNED};
use turnwright_ir::Stream;
use turnwright_passes::{Arith, Code, Function, Op, Pc, Slot, SlotLiveness, header};

use crate::allocation::Allocation;
use crate::exits::Exits;
use crate::generator::Generator;

/// A value is seldom equal to a constant of this size, which mostly stands for none.
const RARE_CONSTANT: u64 = 1 << 30;

/// What is in registers along one path.
#[derive(Clone, Default)]
pub struct Held {
    /// Any other live slot is in the frame.
    pub slots: Vec<(Slot, Value)>,
    /// What the last roll wrote to the header, while the header is as that roll left it.
    pub generator: Option<(Stream, Generator)>,
}

/// The block in which a pointer was worked out, and its base, index and width.
type Indexing = (Option<Block>, Value, Value, usize);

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
    source: Source<'_>,
    allocation: &Allocation,
    function: &Function,
) {
    let start = builder.create_block();
    builder.append_block_params_for_function_params(start);
    builder.switch_to_block(start);
    let (memory, entry) = (builder.block_params(start)[0], builder.block_params(start)[1]);
    let mut translator = Translator {
        builder,
        module,
        ids,
        source,
        allocation,
        function,
        pc: function.ops.start,
        memory,
        held: Held::default(),
        labels: BTreeMap::new(),
        bounds: Bounds::new(source.code, function.ops.clone()),
        exits: Exits::default(),
        last_pointer: None,
    };
    translator.entries(entry);
    translator.body();
    translator.write_exits();
    translator.builder.seal_all_blocks();
    translator.builder.finalize(translator.module.target_config());
}

pub struct Translator<'a, 'b> {
    pub builder: FunctionBuilder<'b>,
    pub module: &'a mut JITModule,
    ids: &'a [FuncId],
    pub source: Source<'a>,
    pub allocation: &'a Allocation,
    pub function: &'a Function,
    /// The operation in hand.
    pub pc: Pc,
    /// The address of the machine's memory.
    pub memory: Value,
    pub held: Held,
    /// The block of each operation that is jumped to, and what is in registers there.
    labels: BTreeMap<Pc, (Block, Held)>,
    pub bounds: Bounds,
    pub exits: Exits,
    pub last_pointer: Option<(Indexing, Value)>,
}

impl Translator<'_, '_> {
    pub fn int(&mut self, value: i64) -> Value {
        self.builder.ins().iconst(I64, value)
    }

    /// The block of an operation. Unless paths join there, it starts with what is in registers now.
    fn label(&mut self, pc: Pc) -> Block {
        let (builder, allocation, held) = (&mut self.builder, self.allocation, &self.held);
        let label = self.labels.entry(pc).or_insert_with(|| {
            let block = builder.create_block();
            let parameter = |&slot: &Slot| (slot, builder.append_block_param(block, I64));
            let carried = allocation.carried(pc).map(|slots| slots.iter().map(parameter).collect());
            (block, carried.map_or_else(|| held.clone(), |slots| Held { slots, generator: None }))
        });
        label.0
    }

    fn arguments(&mut self, target: Pc) -> Vec<BlockArg> {
        self.allocation.carried(target).unwrap_or_default().iter().map(|&slot| self.get(slot).into()).collect()
    }

    fn jump(&mut self, target: Pc) {
        let (arguments, block) = (self.arguments(target), self.label(target));
        self.builder.ins().jump(block, &arguments);
    }

    /// The last target is for any other index.
    fn jump_table(&mut self, index: Value, targets: &[Block]) {
        let mut calls: Vec<_> = targets.iter().map(|&block| self.builder.func.dfg.block_call(block, &[])).collect();
        let otherwise = calls.pop().expect("a table has a last target");
        let table = self.builder.create_jump_table(JumpTableData::new(otherwise, &calls));
        self.builder.ins().br_table(index, table);
    }

    /// Goes to the entry that was asked for.
    fn entries(&mut self, entry: Value) {
        let is_entry = |&pc: &Pc| matches!(self.source.code.ops[pc as usize], Op::Entry { .. });
        let pcs: Vec<Pc> = self.function.ops.clone().filter(is_entry).collect();
        let loaders: Vec<Block> = pcs.iter().map(|_| self.builder.create_block()).collect();
        if loaders.len() > 1 {
            let is_call = self.builder.ins().icmp_imm_s(IntCC::Equal, entry, 0);
            self.branch_if(is_call, loaders[0]);
            self.jump_table(entry, &loaders);
            let resuming = self.builder.current_block().into_iter().chain(loaders[1..].iter().copied());
            resuming.for_each(|block| self.builder.set_cold_block(block));
        } else {
            self.builder.ins().jump(loaders[0], &[]);
        }
        for (pc, loader) in pcs.into_iter().zip(loaders) {
            self.builder.switch_to_block(loader);
            self.held = Held::default();
            self.jump(pc);
        }
    }

    fn body(&mut self) {
        for head in self.bounds.loop_heads() {
            self.label(head);
        }
        let (code, mut is_open) = (self.source.code, false);
        for pc in self.function.ops.clone() {
            if is_open && self.allocation.carried(pc).is_some() {
                self.test_overflow();
                self.jump(pc);
            }
            if let Some((block, held)) = self.labels.get(&pc).cloned() {
                self.join_at(block);
                (self.held, is_open) = (held, true);
            }
            self.pc = pc;
            self.bounds.enter(code, pc);
            is_open = is_open && self.op(code.ops[pc as usize]);
            self.bounds.leave(code, pc);
        }
    }

    /// Gives whether the code runs on to the next operation.
    fn op(&mut self, op: Op) -> bool {
        let is_big = |slot: &Slot| self.source.code.big_constants.contains_key(slot);
        let leaves = self.source.code.is_stop(op) || self.source.code.operands(op).iter().any(is_big);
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
                let (flag, a, b) = (self.condition(flag), self.get(a), self.get(b));
                self.builder.ins().select(flag, a, b)
            }
            Op::Load { array, index, .. } => self.load_cell(&self.source.code.arrays[array.index()], index),
            Op::Dice { stream, count, sides, .. } => self.dice(stream, count, sides),
            Op::Chance { stream, top, bottom, .. } => self.chance(stream, top, bottom),
            Op::Successes { stream, count, top, bottom, .. } => self.successes(stream, count, top, bottom),
            Op::Pool { stream, pool, .. } => self.pool(stream, pool),
            Op::Weighted { stream, weights, count, .. } => {
                self.weighted(stream, &self.source.code.arrays[weights.index()], count)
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
            Op::Store { array, index, value } => self.store_cell(&self.source.code.arrays[array.index()], index, value),
            Op::Call { function, .. } => self.call(function as usize),
            Op::Emit { shape, words } => self.emit(shape, self.source.code.list(words)),
            Op::Spend(steps) => {
                // With a load each, the test and the subtraction can both work straight on memory.
                let fuel = self.load(header::FUEL);
                self.leave_when(fuel, IntCC::SignedLessThan, steps.into());
                let fuel = self.load(header::FUEL);
                let left = self.builder.ins().iadd_imm_s(fuel, -i64::from(steps));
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
        match op {
            Op::Jump(target) => self.jump(target),
            Op::Branch { flag, yes, no } => {
                let rare = self.rare_arm(flag, [yes, no]);
                let flag = self.condition(flag);
                if let Some(known) = self.known(flag) {
                    return self.jump(if known != 0 { yes } else { no });
                }
                let (to_yes, to_no) = (self.arguments(yes), self.arguments(no));
                let (yes, no) = (self.label(yes), self.label(no));
                rare.into_iter().for_each(|arm| self.builder.set_cold_block(self.labels[&arm].0));
                self.builder.ins().brif(flag, yes, &to_yes, no, &to_no);
            }
            Op::Switch { index, targets } => {
                let targets = self.source.code.list(targets);
                let (index, last) = (self.get(index), self.int(targets.len() as i64 - 1));
                let index = self.builder.ins().umin(index, last);
                let index = self.builder.ins().ireduce(I32, index);
                let blocks: Vec<Block> = targets.iter().map(|&target| self.label(target)).collect();
                self.jump_table(index, &blocks);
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

    /// The arm of a branch that is taken only when a value equals a rare constant. It is moved out of the way.
    fn rare_arm(&self, flag: Slot, [yes, no]: [Pc; 2]) -> Option<Pc> {
        let Op::Arith { op: op @ (Arith::Eq | Arith::Ne), to, b, .. } = self.source.code.ops[self.pc as usize - 1]
        else {
            return None;
        };
        let arm = if op == Arith::Eq { yes } else { no };
        let is_rare = to == flag && self.constant(b)?.unsigned_abs() >= RARE_CONSTANT;
        (is_rare && self.allocation.carried(arm).is_none()).then_some(arm)
    }

    fn call(&mut self, callee: usize) {
        let reference = self.module.declare_func_in_func(self.ids[callee], self.builder.func);
        let start = self.builder.ins().iconst(I32, 0);
        let call = self.builder.ins().call(reference, &[self.memory, start]);
        let left_at = self.builder.inst_results(call)[0];
        let has_left = self.builder.ins().icmp_imm_u(IntCC::NotEqual, left_at, i64::from(RETURNED));
        self.leave_after_callee(has_left, self.source.code.functions[callee].caller, left_at);
        self.held = Held::default();
    }

    /// Goes on in a block that other paths may lead to.
    pub fn join_at(&mut self, block: Block) {
        self.builder.switch_to_block(block);
        self.exits.stop_sharing();
    }
}
