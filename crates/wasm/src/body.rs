//! The bytes of one function, with its labels and locals.

use turnwright_backend::CompileError;
use wasm_encoder::{BlockType, BranchHint, Function, InstructionSink, MemArg, MemArgTarget, ValType};

/// The limits of the WebAssembly JavaScript interface, which every host shares.
const MAX_BYTES: usize = 7_654_321;
const MAX_LOCALS: u32 = 50_000;
/// V8's limit on the entries of a `br_table`.
const MAX_TABLE: usize = 65_520;

/// The first parameter: the address of the machine's memory.
pub const MEMORY: u32 = 0;
/// The second parameter: the way in that is being dispatched to, or 0 once it has been reached.
pub const WAY_IN: u32 = 1;
/// A 32-bit local for the result of the last comparison.
pub const COMPARISON: u32 = 2;
/// A 32-bit local for use within one operation.
pub const NARROW: u32 = 3;
/// The locals from here on have 64 bits.
const FIRST_WIDE: u32 = 4;

/// A 64-bit operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Local(u32),
    Constant(i64),
    /// The word at this address of the machine's memory.
    Word(usize),
}

/// The word that lies this many bytes past the address on the stack.
pub fn word_at(offset: usize) -> MemArg {
    MemArg { offset: offset as u64, align: 3, target: MemArgTarget::Memory(0), ordering: None }
}

/// Instructions on a [`Value`].
pub trait Operands {
    fn push(&mut self, value: Value) -> &mut Self;
    fn store_word(&mut self, address: usize, value: Value) -> &mut Self;
}

impl Operands for InstructionSink<'_> {
    fn push(&mut self, value: Value) -> &mut Self {
        match value {
            Value::Local(local) => self.local_get(local),
            Value::Constant(constant) => self.i64_const(constant),
            Value::Word(address) => self.local_get(MEMORY).i64_load(word_at(address * 8)),
        }
    }

    fn store_word(&mut self, address: usize, value: Value) -> &mut Self {
        self.local_get(MEMORY).push(value).i64_store(word_at(address * 8))
    }
}

/// An open block or loop, by how many enclose it.
#[derive(Clone, Copy, Default)]
pub struct Label(u32);

#[derive(Default)]
pub struct Body {
    bytes: Vec<u8>,
    depth: u32,
    wide_locals: u32,
    longest_table: usize,
    /// Their offsets are into `bytes`.
    hints: Vec<BranchHint>,
}

impl Body {
    /// For any instruction that takes no label and opens or ends no block.
    pub fn ins(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    /// Gives the first of some new 64-bit locals.
    pub fn new_locals(&mut self, count: u32) -> u32 {
        self.wide_locals += count;
        FIRST_WIDE + self.wide_locals - count
    }

    pub fn open_block(&mut self) -> Label {
        self.ins().block(BlockType::Empty);
        self.opened()
    }

    pub fn open_loop(&mut self) -> Label {
        self.ins().loop_(BlockType::Empty);
        self.opened()
    }

    pub fn open_if(&mut self, results: BlockType) {
        self.ins().if_(results);
        self.opened();
    }

    fn opened(&mut self) -> Label {
        self.depth += 1;
        Label(self.depth)
    }

    pub fn end(&mut self) {
        self.ins().end();
        self.depth -= 1;
    }

    /// Says whether the condition of the next instruction usually holds. A host then moves the rare path out of the
    /// way, and spills registers there.
    pub fn expect(&mut self, holds: bool) -> &mut Body {
        self.hints.push(BranchHint { branch_func_offset: self.bytes.len() as u32, branch_hint_value: holds.into() });
        self
    }

    pub fn br(&mut self, label: Label) {
        let depth = self.depth - label.0;
        self.ins().br(depth);
    }

    pub fn br_if(&mut self, label: Label) {
        let depth = self.depth - label.0;
        self.ins().br_if(depth);
    }

    /// The last label is for any other index.
    pub fn br_table(&mut self, labels: &[Label]) {
        let (depth, (otherwise, cases)) = (self.depth, labels.split_last().expect("a table has a last label"));
        self.longest_table = self.longest_table.max(labels.len());
        self.ins().br_table(cases.iter().map(|label| depth - label.0), depth - otherwise.0);
    }

    /// Ends a function in which every path has returned.
    pub fn finish(mut self) -> Result<(Function, Vec<BranchHint>), CompileError> {
        self.ins().unreachable().end();
        let mut function = Function::new([(FIRST_WIDE - COMPARISON, ValType::I32), (self.wide_locals, ValType::I64)]);
        self.hints.iter_mut().for_each(|hint| hint.branch_func_offset += function.byte_len() as u32);
        function.raw(self.bytes);
        let fits = function.byte_len() <= MAX_BYTES
            && FIRST_WIDE + self.wide_locals <= MAX_LOCALS
            && self.longest_table <= MAX_TABLE;
        if fits { Ok((function, self.hints)) } else { Err(CompileError::TooLarge) }
    }
}
