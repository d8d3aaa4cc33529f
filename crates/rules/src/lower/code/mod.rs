//! Writing IR: instructions with constants folded, branches that join, and loops over lists.

mod flow;
mod lists;
mod trial;

use turnwright_ir::{BinaryOp, Block, BlockId, Function, Inst, Operand, Reg, Terminator, UnaryOp};
use turnwright_number::MAX_BITS;

pub(super) use flow::{Arm, reached};

/// The value, if it is a constant whole number.
pub(super) fn whole(operand: &Operand) -> Option<i64> {
    operand.constant()?.to_i64()
}

/// One function in the making.
pub(super) struct Code {
    function: Function,
    pub current: BlockId,
    /// The most that each register can hold, where that is known.
    ceilings: Vec<Option<i64>>,
    /// The registers that are sure to hold some unit's slot, in order.
    slots: Vec<Reg>,
    /// How many instructions have been written, in every function.
    pub size: usize,
    most: usize,
}

impl Code {
    pub fn new(most: usize) -> Code {
        let (function, ceilings, slots) = Default::default();
        let mut code = Code { function, current: BlockId(0), ceilings, slots, size: 0, most };
        code.block();
        code
    }

    /// Another function, which counts toward the same limit.
    pub fn sibling(&self) -> Code {
        Code { size: self.size, ..Code::new(self.most) }
    }

    pub fn is_full(&self) -> bool {
        self.size > self.most
    }

    pub fn finish(&mut self, params: usize) -> Function {
        Function { params: params as u32, regs: self.ceilings.len() as u32, ..std::mem::take(&mut self.function) }
    }

    pub fn reg(&mut self) -> Reg {
        self.ceilings.push(None);
        Reg(self.ceilings.len() as u32 - 1)
    }

    /// The register that will be made next.
    pub fn next_reg(&self) -> Reg {
        Reg(self.ceilings.len() as u32)
    }

    pub fn block(&mut self) -> BlockId {
        self.function.blocks.push(Block { insts: Vec::new(), terminator: Terminator::End });
        BlockId(self.function.blocks.len() as u32 - 1)
    }

    pub fn insts(&mut self, block: BlockId) -> &mut Vec<Inst> {
        &mut self.function.blocks[block.index()].insts
    }

    pub fn push(&mut self, inst: Inst) {
        self.size += 1;
        self.insts(self.current).push(inst);
    }

    pub fn end(&mut self, block: BlockId, terminator: Terminator) {
        self.size += 1;
        self.function.blocks[block.index()].terminator = terminator;
    }

    /// Ends the current block with a jump to a new one.
    pub fn fall_through(&mut self) -> BlockId {
        let next = self.block();
        self.end(self.current, Terminator::Jump(next));
        self.current = next;
        next
    }

    /// Goes on where `flag` is 1, and gives the block for where it isn't.
    pub fn fork(&mut self, flag: Operand) -> BlockId {
        let (yes, no) = (self.block(), self.block());
        self.end(self.current, Terminator::Branch { flag, yes, no });
        self.current = yes;
        no
    }

    pub fn define(&mut self, inst: impl FnOnce(Reg) -> Inst) -> Operand {
        let to = self.reg();
        self.push(inst(to));
        to.into()
    }

    pub fn assign(&mut self, to: Reg, from: Operand) {
        self.push(Inst::Copy { to, from });
    }

    /// A new register that starts with this value.
    pub fn variable(&mut self, from: Operand) -> Reg {
        let to = self.reg();
        self.assign(to, from);
        to
    }

    /// A new register that starts at 0, and is never raised past `most`.
    pub fn counter(&mut self, most: Option<usize>) -> Reg {
        let counter = self.variable(0.into());
        self.function.counters.extend(most.map(|most| (counter, most as i64)));
        counter
    }

    /// A new register, which the caller vouches will hold some unit's slot.
    pub fn slot(&mut self) -> Reg {
        let reg = self.reg();
        self.slots.push(reg);
        reg
    }

    pub fn is_slot(&self, operand: &Operand) -> bool {
        matches!(operand, Operand::Reg(reg) if self.slots.binary_search(reg).is_ok())
    }

    pub fn ceiling(&self, operand: &Operand) -> Option<i64> {
        match operand {
            Operand::Reg(reg) => self.ceilings[reg.index()],
            Operand::Const(number) => (-&(-number).floor()).to_i64(),
        }
    }

    pub fn capped(&mut self, operand: Operand, ceiling: Option<i64>) -> Operand {
        if let (Operand::Reg(reg), Some(_)) = (&operand, ceiling) {
            self.ceilings[reg.index()] = ceiling;
        }
        operand
    }

    pub fn unary(&mut self, op: UnaryOp, a: Operand) -> Operand {
        if let Some(result) = a.constant().and_then(|a| op.apply(a)) {
            return result.into();
        }
        let (ceiling, result) = (self.ceiling(&a), self.define(|to| Inst::Unary { to, op, a }));
        self.capped(result, ceiling)
    }

    pub fn binary(&mut self, op: BinaryOp, a: impl Into<Operand>, b: impl Into<Operand>) -> Operand {
        use BinaryOp::{Add, And, Div, Max, Min, Mul, Or, Sub};
        let (a, b) = (a.into(), b.into());
        if let Some(result) =
            a.constant().zip(b.constant()).and_then(|(a, b)| op.apply(a, b)).filter(|it| it.bits() <= MAX_BITS)
        {
            return result.into();
        }
        match (op, whole(&a), whole(&b)) {
            (Add | Sub | Or, _, Some(0))
            | (Mul | Div | And, _, Some(1))
            | (Mul | And, Some(0), _)
            | (Or, Some(1), _) => return a,
            (Add | Or, Some(0), _) | (Mul | And, Some(1), _) | (Mul | And, _, Some(0)) | (Or, _, Some(1)) => return b,
            _ => {}
        }
        let ceiling = match (op, self.ceiling(&a), self.ceiling(&b)) {
            (Min, a, b) => a.into_iter().chain(b).min(),
            (Max, Some(a), Some(b)) => Some(a.max(b)),
            (Add, Some(a), Some(b)) => a.checked_add(b),
            (Sub, Some(a), _) => whole(&b).and_then(|b| a.checked_sub(b)),
            _ => None,
        };
        let result = self.define(|to| Inst::Binary { to, op, a, b });
        self.capped(result, ceiling)
    }

    pub fn not(&mut self, flag: Operand) -> Operand {
        self.binary(BinaryOp::Eq, flag, 0)
    }

    pub fn and(&mut self, a: Operand, b: Operand) -> Operand {
        self.binary(BinaryOp::And, a, b)
    }

    pub fn select(&mut self, flag: Operand, a: Operand, b: Operand) -> Operand {
        match whole(&flag) {
            Some(0) => b,
            Some(_) => a,
            None if a == b => a,
            None => {
                let ceiling = self.ceiling(&a).zip(self.ceiling(&b)).map(|(a, b)| a.max(b));
                let result = self.define(|to| Inst::Select { to, flag, a, b });
                self.capped(result, ceiling)
            }
        }
    }

    /// Whether `value` is a whole number from `low` to `high`.
    pub fn is_whole_within(&mut self, value: &Operand, low: Operand, high: Operand) -> Operand {
        let floor = self.unary(UnaryOp::Floor, value.clone());
        let is_whole = self.binary(BinaryOp::Eq, floor, value.clone());
        let (above, below) =
            (self.binary(BinaryOp::Le, low, value.clone()), self.binary(BinaryOp::Le, value.clone(), high));
        let within = self.and(above, below);
        self.and(is_whole, within)
    }
}
