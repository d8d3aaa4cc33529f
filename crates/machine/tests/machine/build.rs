//! A small builder of programs.

use std::sync::Arc;

use turnwright_ir::*;
use turnwright_machine::{Engine, Executable, Machine, Reduction};
use turnwright_number::Number;

pub fn number(text: &str) -> Number {
    text.parse().unwrap()
}

#[derive(Default)]
pub struct Builder {
    pub program: Program,
    function: Function,
    block: usize,
}

impl Builder {
    pub fn new(dice: Dice) -> Builder {
        let mut builder = Builder::default();
        builder.program.dice = dice;
        builder.start_function(0);
        builder
    }

    pub fn array(&mut self, role: Role, observed: bool, cells: impl IntoIterator<Item = impl Into<Number>>) -> ArrayId {
        let cells = cells.into_iter().map(Into::into).collect();
        self.program.arrays.push(Array { name: String::new(), cells, role, observed });
        ArrayId(self.program.arrays.len() as u32 - 1)
    }

    pub fn start_function(&mut self, params: u32) {
        self.function = Function { params, regs: params, ..Function::default() };
        self.block = self.new_block().index();
    }

    pub fn end_function(&mut self) {
        self.program.functions.push(std::mem::take(&mut self.function));
    }

    pub fn new_block(&mut self) -> BlockId {
        self.function.blocks.push(Block { insts: Vec::new(), terminator: Terminator::End });
        BlockId(self.function.blocks.len() as u32 - 1)
    }

    /// Ends the block in hand, and goes on in `next`.
    pub fn leave(&mut self, terminator: Terminator, next: BlockId) {
        self.function.blocks[self.block].terminator = terminator;
        self.block = next.index();
    }

    pub fn reg(&mut self) -> Reg {
        self.function.regs += 1;
        Reg(self.function.regs - 1)
    }

    pub fn push(&mut self, inst: Inst) {
        self.function.blocks[self.block].insts.push(inst);
    }

    pub fn value(&mut self, inst: impl FnOnce(Reg) -> Inst) -> Reg {
        let to = self.reg();
        self.push(inst(to));
        to
    }

    pub fn binary(&mut self, op: BinaryOp, a: impl Into<Operand>, b: impl Into<Operand>) -> Reg {
        self.value(|to| Inst::Binary { to, op, a: a.into(), b: b.into() })
    }

    pub fn load(&mut self, array: ArrayId, index: impl Into<Operand>) -> Reg {
        self.value(|to| Inst::Load { to, array, index: index.into() })
    }

    pub fn store(&mut self, array: ArrayId, index: impl Into<Operand>, value: impl Into<Operand>) {
        self.push(Inst::Store { array, index: index.into(), value: value.into() });
    }

    /// `array[index] = array[index] op value`
    pub fn update(&mut self, array: ArrayId, index: impl Into<Operand>, op: BinaryOp, value: impl Into<Operand>) {
        let index = index.into();
        let old = self.load(array, index.clone());
        let new = self.binary(op, old, value);
        self.store(array, index, new);
    }

    pub fn choose(&mut self, count: i64) -> Reg {
        self.value(|to| Inst::Choose { to, count: count.into() })
    }

    pub fn emit(&mut self, value: impl Into<Operand>) {
        self.push(Inst::Emit { event: EventId(0), args: vec![value.into()] });
    }

    pub fn end_if(&mut self, flag: Reg) {
        let (yes, no) = (self.new_block(), self.new_block());
        self.leave(Terminator::Branch { flag: flag.into(), yes, no }, no);
    }

    pub fn forever(&mut self, body: impl FnOnce(&mut Builder)) {
        let (head, after) = (self.new_block(), self.new_block());
        self.leave(Terminator::Jump(head), head);
        self.push(Inst::Spend(1));
        body(self);
        self.leave(Terminator::Jump(head), after);
    }

    pub fn finish(mut self) -> Program {
        self.end_function();
        self.program
    }
}

pub fn start(program: &Program, engine: Engine) -> Machine {
    let executable: Arc<Executable> = Executable::new(program.clone(), engine).unwrap();
    assert_eq!(executable.is_compiled(), engine == Engine::Native);
    Machine::new(&executable.reduced(every_reduction(program)))
}

pub fn every_reduction(program: &Program) -> Reduction {
    let observed = (0..).map(ArrayId).zip(&program.arrays).filter(|(_, array)| array.observed);
    let watched = observed.map(|(id, _)| id).chain(program.roster.iter().map(|roster| roster.alive)).collect();
    Reduction { dead_cells: true, dead_units: true, unit_order: true, watched, kept: Vec::new() }
}

/// The first argument of each waiting event.
pub fn drain(machine: &mut Machine) -> Vec<Number> {
    let mut values = Vec::new();
    machine.drain_events(|_, args| values.push(args[0].clone()));
    values
}
