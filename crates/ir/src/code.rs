//! Functions, blocks and instructions.

use turnwright_number::Number;

use crate::{ArrayId, BlockId, EventId, FailureId, FunctionId, Reg};

/// A control-flow graph that starts at its first block.
#[derive(Clone, Debug, Default)]
pub struct Function {
    /// The arguments arrive in the first this many registers.
    pub params: u32,
    /// How many registers there are.
    pub regs: u32,
    /// The blocks. Some may be unreachable.
    pub blocks: Vec<Block>,
    /// Registers that count the passes of a loop, each with a promise that it is from 0 to this.
    pub counters: Vec<(Reg, i64)>,
}

/// Straight-line code.
#[derive(Clone, Debug)]
pub struct Block {
    /// What it does.
    pub insts: Vec<Inst>,
    /// Where it goes next.
    pub terminator: Terminator,
}

/// What an instruction reads. A flag is 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// A register's value.
    Reg(Reg),
    /// A constant.
    Const(Number),
}

/// One step.
///
/// The front end guards every precondition with a [`Terminator::Fail`]: an index is whole and in range, a divisor is
/// not 0, and so on. A back end still never leaves its memory if one is broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inst {
    /// `to = from`
    Copy { to: Reg, from: Operand },
    /// `to = op(a)`
    Unary { to: Reg, op: UnaryOp, a: Operand },
    /// `to = a op b`
    Binary { to: Reg, op: BinaryOp, a: Operand, b: Operand },
    /// `to = if flag { a } else { b }`
    Select { to: Reg, flag: Operand, a: Operand, b: Operand },
    /// `to = array[index]`
    Load { to: Reg, array: ArrayId, index: Operand },
    /// `array[index] = value`
    Store { array: ArrayId, index: Operand, value: Operand },
    /// Does nothing, but promises that no cell of a scratch array is read again before it is written.
    Discard { array: ArrayId },
    /// `results = function(args)`
    Call { function: FunctionId, args: Vec<Operand>, results: Vec<Reg> },
    /// `to` is the outcome. A roll with one possible outcome draws nothing, never stops, and is no roll to
    /// [`Inst::Repeats`].
    Roll { to: Reg, roll: Roll, stream: Stream },
    /// Stops for the caller to pick `to` from `0..count`, where `count` is at least 1.
    Choose { to: Reg, count: Operand },
    /// Stops, and needs no answer.
    Pause(Pause),
    /// Hands an event to the caller.
    Emit { event: EventId, args: Vec<Operand> },
    /// Uses up steps of the budget. Every function has one, and so has every loop that can be long.
    Spend(u32),
    /// Runs between rounds, where no register is live. `to` is whether the [`Role::State`](crate::Role::State) arrays
    /// have come round again with no roll or choice in between.
    ///
    /// This is Brent's method. Call `n` the number of times that this has run since the last roll or choice, this
    /// time included. If `n > 2` the state is compared with the checkpoint. Then, if `n` is 2, 4, 8 and so on, the
    /// state becomes the checkpoint.
    Repeats { to: Reg },
}

/// An operation on one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// The greatest whole number that is not above it.
    Floor,
    /// The floor of the square root of a number that is at least 0.
    FloorSqrt,
}

/// An operation on two numbers. A comparison gives a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// The exact quotient.
    Div,
    /// `a - b * floor(a / b)`
    Mod,
    Min,
    Max,
    Eq,
    Ne,
    Lt,
    Le,
    /// Both of two flags.
    And,
    /// Either of two flags.
    Or,
}

/// A distribution.
///
/// A seeded draw reads the stream as the binary digits of a real number `u` in `[0, 1)`, 64 at a time, until the
/// outcome is certain. So the odds are exact, and don't depend on how a back end scales the operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Roll {
    /// The sum of `count` (0 or more) dice, each `1 + floor(u * sides)`, where `sides` is whole and at least 1.
    Dice { count: Operand, sides: Operand },
    /// The flag `u < chance`. A chance outside `0..1` is certain.
    Chance { chance: Operand },
    /// How many of `count` (0 or more) such flags are 1.
    Successes { count: Operand, chance: Operand },
    /// The sum of the dice that a pool keeps. Each die is drawn in turn, and drawn again at once if it is rerolled.
    Pool(Pool),
    /// The first index whose running total passes `u` times the total of the first `count` weights. No weight is
    /// below 0, and their total is above 0.
    Weighted { weights: ArrayId, count: Operand },
}

/// Dice of which some may be rolled again, and some may not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    /// How many dice are rolled.
    pub count: u8,
    /// The sides of each: at least 2.
    pub sides: u16,
    /// The lowest and the highest of the faces on which a die is rolled again, once.
    pub rerolled: Option<(u16, u16)>,
    /// How many dice count: from 1 to all.
    pub kept: u8,
    /// Whether those are the lowest, and not the highest.
    pub keeps_lowest: bool,
}

impl Pool {
    /// The sums that it can give.
    pub fn outcomes(self) -> std::ops::RangeInclusive<i64> {
        self.kept.into()..=i64::from(self.kept) * i64::from(self.sides)
    }

    /// Whether a die that shows this face is rolled again.
    pub fn rerolls(self, face: i64) -> bool {
        self.rerolled.is_some_and(|(low, high)| (low.into()..=high.into()).contains(&face))
    }
}

/// Which generator a seeded roll draws from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stream {
    /// The dice of the rules.
    Rules,
    /// Random tactics, which must not use up the dice.
    Tactics,
}

/// Why a program pauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pause {
    /// A choice is coming: the next stop is an [`Inst::Choose`] or a failure, and no state changes on the way. A search
    /// takes its position here, before the options are listed, so that they are no part of it.
    Offer,
    /// A round is about to begin.
    Round,
    /// The choices from here to the next [`Pause::Reveal`] are made at the same time, and so are secret from other
    /// sides.
    Conceal,
    /// The choices since the last [`Pause::Conceal`] are no longer secret.
    Reveal,
}

/// How a block ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Terminator {
    /// Goes on.
    Jump(BlockId),
    /// Goes to `yes` if the flag is 1.
    Branch { flag: Operand, yes: BlockId, no: BlockId },
    /// Goes to `cases[index]`, or to `otherwise` if there is none.
    Switch { index: Operand, cases: Vec<BlockId>, otherwise: BlockId },
    /// Leaves the function.
    Return(Vec<Operand>),
    /// The fight is over, however deep the calls are.
    End,
    /// The rules have failed.
    Fail { failure: FailureId, args: Vec<Operand> },
}

impl UnaryOp {
    /// The result, or `None` if the precondition is broken.
    pub fn apply(self, a: &Number) -> Option<Number> {
        match self {
            UnaryOp::Floor => Some(a.floor()),
            UnaryOp::FloorSqrt => a.floor_sqrt(),
        }
    }
}

impl BinaryOp {
    /// The result, or `None` if the precondition is broken.
    pub fn apply(self, a: &Number, b: &Number) -> Option<Number> {
        let flag = |yes: bool| Number::whole(yes.into());
        Some(match self {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            BinaryOp::Mul => a * b,
            BinaryOp::Div => a.checked_div(b)?,
            BinaryOp::Mod => a - &(b * &a.checked_div(b)?.floor()),
            BinaryOp::Min => a.min(b).clone(),
            BinaryOp::Max => a.max(b).clone(),
            BinaryOp::Eq => flag(a == b),
            BinaryOp::Ne => flag(a != b),
            BinaryOp::Lt => flag(a < b),
            BinaryOp::Le => flag(a <= b),
            BinaryOp::And => flag(!a.is_zero() && !b.is_zero()),
            BinaryOp::Or => flag(!a.is_zero() || !b.is_zero()),
        })
    }
}

impl Operand {
    /// The value, if it is a constant.
    pub fn constant(&self) -> Option<&Number> {
        match self {
            Operand::Const(number) => Some(number),
            Operand::Reg(_) => None,
        }
    }
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Operand {
        Operand::Reg(reg)
    }
}

impl From<i64> for Operand {
    fn from(value: i64) -> Operand {
        Operand::Const(value.into())
    }
}

impl From<Number> for Operand {
    fn from(value: Number) -> Operand {
        Operand::Const(value)
    }
}
