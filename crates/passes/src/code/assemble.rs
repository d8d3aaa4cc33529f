//! Lays out a module of integer instructions as [`Code`].

use foldhash::HashMap;
use turnwright_ir::Role;

use super::frames::{self, Frame};
use super::{Code, Function, Op, Pc, SENTINEL, Slot, Span, header, memory, small_tables};
use crate::TooLarge;
use crate::graph::{self, Exit, ExitKind, Inst, Module, Stops, Value};

/// Small enough to stay in the first-level cache.
const EVENT_WORDS: usize = 2048;
/// The most operations times slots and arrays, which is the size in bits of a liveness table.
const MAX_LIVENESS_BITS: u64 = 1 << 32;

pub fn assemble(module: Module) -> Result<Code, TooLarge> {
    let order = module.call_order();
    let frames: Vec<Frame> = order.iter().map(|&index| frames::allocate(&module.functions[index])).collect();
    let mut renumbered = vec![0; module.functions.len()];
    order.iter().zip(0..).for_each(|(&old, new)| renumbered[old] = new);

    let mut code = Code { arrays: memory::arrays(&module), dice: module.dice, ..Code::default() };
    code.compared = memory::place(&mut code.arrays, header::WORDS, |role| role == Role::State);
    let others = memory::place(&mut code.arrays, code.compared.end, |role| !matches!(role, Role::State | Role::Tally));
    code.changing = code.compared.start..others.end;

    // A frame lies past those of all its callers. Functions that are never active together share words.
    let mut starts = vec![code.changing.end as Slot; order.len()];
    for (new, &old) in order.iter().enumerate() {
        let slots = starts[new] + 1..starts[new] + 1 + frames[new].size;
        for callee in module.functions[old].callees().map(|callee| renumbered[callee] as usize) {
            assert!(callee > new, "no function of the IR can reach itself");
            starts[callee] = starts[callee].max(slots.end);
        }
        code.functions.push(Function { ops: 0..0, caller: starts[new], slots });
    }
    code.frames = code.changing.end..code.functions.iter().map(|f| f.slots.end as usize).max().unwrap_or_default();
    code.tallies = memory::place(&mut code.arrays, code.frames.end, |role| role == Role::Tally);

    let (stops, constants) = (module.stops(), HashMap::default());
    let mut assembler =
        Assembler { module: &module, stops, renumbered, code, constants, slots: Vec::new(), function: 0, entries: 0 };
    for (new, (&old, frame)) in order.iter().zip(&frames).enumerate() {
        assembler.function(new, &module.functions[old], frame);
    }
    let mut code = assembler.code;
    small_tables::pack_tables(&mut code);
    let longest = code.ops.iter().filter_map(|op| if let Op::Emit { words, .. } = op { Some(words.len) } else { None });
    let start = code.tallies.end + code.constants.len();
    code.events = start..start + longest.max().map_or(0, |longest| EVENT_WORDS + longest as usize);
    (code.shapes, code.units) = (module.shapes, module.units);
    let variables = code.frames.len() + code.arrays.iter().flat_map(|array| array.base).count();
    if code.ops.len() as u64 * variables as u64 > MAX_LIVENESS_BITS {
        return Err(TooLarge("its rules have too many steps and variables".into()));
    }
    Ok(code)
}

struct Assembler<'a> {
    module: &'a Module,
    stops: Stops,
    renumbered: Vec<u32>,
    code: Code,
    constants: HashMap<Value, Slot>,
    /// The slot of each register of the function in hand.
    slots: Vec<Slot>,
    function: u32,
    entries: u32,
}

impl Assembler<'_> {
    fn here(&self) -> Pc {
        self.code.ops.len() as Pc
    }

    fn entry(&mut self) {
        self.code.ops.push(Op::Entry { function: self.function, nth: self.entries });
        self.entries += 1;
    }

    fn slot(&mut self, value: Value) -> Slot {
        if let Value::Reg(reg) = value {
            return self.slots[reg.index()];
        }
        *self.constants.entry(value).or_insert_with(|| {
            let slot = (self.code.tallies.end + self.code.constants.len()) as Slot;
            self.code.constants.push(if let Value::Int(int) = value { int } else { SENTINEL });
            if let (Value::Exact(_), Some(big)) = (value, self.module.constants.number(value)) {
                self.code.big_constants.insert(slot, big);
            }
            slot
        })
    }

    fn span(&mut self, items: impl IntoIterator<Item = u32>) -> Span {
        let start = self.code.lists.len();
        self.code.lists.extend(items);
        Span { start: start as u32, len: (self.code.lists.len() - start) as u32 }
    }

    fn function(&mut self, index: usize, function: &graph::Function, frame: &Frame) {
        let (start, first_slot) = (self.here(), self.code.functions[index].slots.start);
        self.slots = frame.slots.iter().map(|slot| first_slot + slot).collect();
        (self.function, self.entries) = (index as u32, 0);
        let mut block_starts = Vec::new();
        for ((nth, block), from) in function.blocks.iter().enumerate().zip(function.predecessors()) {
            block_starts.push(self.here());
            // A loop that spends no steps is short, so the interpreter can finish it.
            let last = from.iter().copied().max().filter(|&last| last >= nth);
            let looped = last.map_or(&[][..], |last| &function.blocks[nth..=last]);
            if nth == 0
                || looped
                    .iter()
                    .flat_map(|block| &block.insts)
                    .any(|inst| matches!(inst.op, graph::Op::Spend(_) | graph::Op::Call { .. }))
            {
                self.entry();
            }
            block.insts.iter().for_each(|inst| self.inst(inst));
            if block.exit.kind != ExitKind::Jump || block.exit.targets[0] != nth + 1 {
                self.exit(&block.exit);
            }
        }
        let resolve = |target: &mut Pc| *target = block_starts[*target as usize];
        for op in &mut self.code.ops[start as usize..] {
            match op {
                Op::Jump(target) => resolve(target),
                Op::Branch { yes, no, .. } => [yes, no].into_iter().for_each(resolve),
                Op::Switch { targets, .. } => {
                    self.code.lists[targets.start as usize..][..targets.len as usize].iter_mut().for_each(resolve);
                }
                _ => {}
            }
        }
        self.code.functions[index].ops = start..self.here();
    }

    fn inst(&mut self, inst: &Inst) {
        let args: Vec<Slot> = inst.args.iter().map(|&arg| self.slot(arg)).collect();
        let to = inst.to.map_or(0, |to| self.slots[to.index()]);
        let op = match inst.op {
            graph::Op::Copy | graph::Op::Floor if to == args[0] => return,
            graph::Op::Copy | graph::Op::Floor => Op::Copy { to, from: args[0] },
            graph::Op::Sqrt => Op::Sqrt { to, a: args[0] },
            graph::Op::Arith(op) => Op::Arith { op, plain: inst.plain, to, a: args[0], b: args[1] },
            graph::Op::Select => Op::Select { to, flag: args[0], a: args[1], b: args[2] },
            graph::Op::Load(array) => Op::Load { to, array, index: args[0] },
            graph::Op::Store(array) => Op::Store { array, index: args[0], value: args[1] },
            graph::Op::Discard(array) => Op::Discard { array },
            graph::Op::Call { function, bare } => Op::Call { function: self.renumbered[function], bare },
            graph::Op::Dice(stream) => Op::Dice { stream, to, count: args[0], sides: args[1] },
            graph::Op::Chance(stream) => Op::Chance { stream, to, top: args[0], bottom: args[1] },
            graph::Op::Successes(stream) => Op::Successes { stream, to, count: args[0], top: args[1], bottom: args[2] },
            graph::Op::Pool(pool, stream) => Op::Pool { stream, to, pool },
            graph::Op::Weighted(weights, stream) => Op::Weighted { stream, to, weights, count: args[0] },
            graph::Op::Choose => Op::Choose { to, count: args[0] },
            graph::Op::Pause { pause, bare } => Op::Pause { pause, bare },
            graph::Op::Emit(shape) => Op::Emit { shape, words: self.span(args) },
            graph::Op::Spend(steps) => Op::Spend(steps),
            graph::Op::Repeats => Op::Repeats { to },
        };
        self.code.ops.push(op);
        if self.stops.at(inst.op) {
            self.entry();
        }
    }

    /// Its targets are blocks until the function is finished.
    fn exit(&mut self, exit: &Exit) {
        let args: Vec<Slot> = exit.args.iter().map(|&arg| self.slot(arg)).collect();
        let targets: Vec<Pc> = exit.targets.iter().map(|&target| target as Pc).collect();
        let op = match exit.kind {
            ExitKind::Jump => Op::Jump(targets[0]),
            ExitKind::Branch => Op::Branch { flag: args[0], yes: targets[0], no: targets[1] },
            ExitKind::Switch => Op::Switch { index: args[0], targets: self.span(targets) },
            ExitKind::Return => Op::Return,
            ExitKind::End => Op::End,
            ExitKind::Fail(shape) => Op::Fail { shape, words: self.span(args) },
        };
        self.code.ops.push(op);
    }
}
