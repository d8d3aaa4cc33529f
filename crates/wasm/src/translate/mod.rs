//! Translates one function. Its registers are locals, and an operation leaves its result on the stack.

mod arithmetic;
mod control;
mod dice;
mod exits;
mod memory;

use exits::Exit;
use turnwright_passes::{Code, Function, Op, Pc, Slot, SlotLiveness};

use crate::body::{Body, COMPARISON, Label, Operands, Value};
use crate::flow::{Flow, Graph, Position, START};
use crate::host::Helper;

/// What is being compiled.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub code: &'a Code,
    pub liveness: &'a SlotLiveness,
    /// Whether each constant is to be read from memory.
    pub dynamic: &'a [bool],
}

/// The code that starts a function, and the code that resumes it at any other entry. So the first, where a batch spends
/// its time, has no dispatch for entries. A host compiles a function only when it is called.
pub fn function(source: Source<'_>, function: &Function) -> [Body; 2] {
    let Source { code, liveness, dynamic } = source;
    let entry = |pc| if let Op::Entry { nth, .. } = code.ops[pc as usize] { Some((nth, pc)) } else { None };
    let entries: Vec<(u32, Pc)> = function.ops.clone().filter_map(entry).collect();
    let (graph, needs_check) = (Graph::of(code, function), memory::checks_needed(code, function));
    [&entries[..1], &entries[1..]].map(|entries| {
        let (flow, mut body) = (Flow::new(&graph, entries), Body::default());
        let mut translator = Translator {
            first_register: body.new_locals(function.slots.len() as u32),
            body,
            code,
            liveness,
            dynamic,
            function,
            flow: &flow,
            needs_check: &needs_check,
            position: START,
            pc: function.ops.start,
            labels: vec![Default::default(); flow.nodes.len() + 1],
            scratch: LocalPool::default(),
            stand_ins: LocalPool::default(),
            exit: None,
            compared: None,
        };
        translator.nodes();
        translator.body
    })
}

/// Locals that are used again and again, since a host's work at each branch grows with their number.
#[derive(Default)]
struct LocalPool {
    locals: Vec<u32>,
    taken: usize,
}

impl LocalPool {
    fn take(&mut self, body: &mut Body) -> u32 {
        if self.taken == self.locals.len() {
            self.locals.push(body.new_locals(1));
        }
        self.taken += 1;
        self.locals[self.taken - 1]
    }
}

/// The scopes that a branch to one position names.
#[derive(Clone, Copy, Default)]
struct Labels {
    forward: Label,
    back: Label,
}

struct Translator<'a> {
    body: Body,
    code: &'a Code,
    liveness: &'a SlotLiveness,
    dynamic: &'a [bool],
    function: &'a Function,
    flow: &'a Flow<'a>,
    /// Whether the index of each of the function's operations must be checked.
    needs_check: &'a [bool],
    position: Position,
    pc: Pc,
    labels: Vec<Labels>,
    first_register: u32,
    /// The locals of the operation in hand.
    scratch: LocalPool,
    /// The locals that take the new values of the registers which `exit` saves.
    stand_ins: LocalPool,
    exit: Option<Exit>,
    /// The register whose value is also in [`COMPARISON`].
    compared: Option<Slot>,
}

impl Translator<'_> {
    /// The local that holds a register between exits.
    fn register(&self, slot: Slot) -> u32 {
        assert!(self.function.slots.contains(&slot));
        self.first_register + (slot - self.function.slots.start)
    }

    fn get(&self, slot: Slot) -> Value {
        assert!((slot as usize) < self.code.words());
        match self.code.constant(slot).filter(|_| !self.dynamic[slot as usize - self.code.tallies.end]) {
            Some(constant) => Value::Constant(constant),
            None if !self.function.slots.contains(&slot) => Value::Word(slot as usize),
            None => Value::Local(self.local_to_read(slot)),
        }
    }

    fn new_scratch(&mut self) -> u32 {
        self.scratch.take(&mut self.body)
    }

    /// Moves the top of the stack to a new scratch local.
    fn keep(&mut self) -> u32 {
        let local = self.new_scratch();
        self.body.ins().local_set(local);
        local
    }

    /// A new scratch local that starts as `value`.
    fn variable(&mut self, value: Value) -> u32 {
        self.body.ins().push(value);
        self.keep()
    }

    /// Pushes a 32-bit condition that holds if a flag is `wanted`. Using the comparison itself lets a host fuse it with
    /// the branch.
    fn condition(&mut self, flag: Slot, wanted: bool) {
        let (value, mut ins) = (self.get(flag), self.body.ins());
        match (self.compared == Some(flag), wanted) {
            (true, true) => ins.local_get(COMPARISON),
            (true, false) => ins.local_get(COMPARISON).i32_eqz(),
            (false, true) => ins.push(value).i64_const(0).i64_ne(),
            (false, false) => ins.push(value).i64_eqz(),
        };
    }

    /// Does an operation that runs on to the next.
    fn op(&mut self, op: Op) {
        self.scratch.taken = 0;
        match op {
            Op::Entry { .. } | Op::Discard { .. } => return,
            Op::Copy { from, .. } => {
                let value = self.get(from);
                self.body.ins().push(value);
            }
            Op::Sqrt { a, .. } => self.call_helper(Helper::Sqrt, self.get(a), Value::Constant(0)),
            Op::Arith { op, plain, a, b, .. } => self.arith(op, plain, self.get(a), self.get(b)),
            Op::Select { flag, a, b, .. } => {
                let (a, b) = (self.get(a), self.get(b));
                self.body.ins().push(a).push(b);
                self.condition(flag, true);
                self.body.ins().select();
            }
            Op::Load { array, index, .. } => self.load_cell(&self.code.arrays[array.index()], self.get(index)),
            Op::Store { array, index, value } => {
                self.store_cell(&self.code.arrays[array.index()], self.get(index), self.get(value));
            }
            Op::Call { function, .. } => self.call(function),
            Op::Dice { stream, count, sides, .. } => self.dice(stream, self.get(count), self.get(sides)),
            Op::Chance { stream, top, bottom, .. } => self.chance(stream, self.get(top), self.get(bottom)),
            Op::Successes { stream, count, top, bottom, .. } => {
                self.successes(stream, self.get(count), self.get(top), self.get(bottom));
            }
            Op::Pool { stream, pool, .. } => self.pool(stream, pool),
            Op::Weighted { stream, weights, count, .. } => {
                self.weighted(stream, &self.code.arrays[weights.index()], self.get(count));
            }
            Op::Emit { shape, words } => self.emit(shape, self.code.list(words)),
            Op::Spend(steps) => self.spend(steps),
            Op::Repeats { .. } => self.repeats(),
            Op::Choose { .. } | Op::Pause { .. } | Op::End | Op::Fail { .. } => unreachable!("it always leaves"),
            Op::Jump(_) | Op::Branch { .. } | Op::Switch { .. } | Op::Return => unreachable!("it ends a block"),
        }
        if let Some(to) = op.result() {
            let local = self.local_to_write(to);
            self.body.ins().local_set(local);
            let is_comparison = matches!(op, Op::Arith { op, .. } if op.is_comparison());
            self.compared = if is_comparison { Some(to) } else { self.compared.filter(|&slot| slot != to) };
        }
        if !matches!(op, Op::Copy { .. } | Op::Sqrt { .. } | Op::Arith { .. } | Op::Select { .. } | Op::Load { .. }) {
            self.close_exit();
        }
    }
}
