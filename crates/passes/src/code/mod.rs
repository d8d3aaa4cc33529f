//! Flat integer code, and the memory that it runs on.
//!
//! Memory is one run of 64-bit words: the [`header`], the arrays that change, a fixed frame for each function (nothing
//! recurses), the tallies, the constants, and the event buffer. An operand is the address of a word.

mod assemble;
mod frames;
mod liveness;
mod memory;
mod small_tables;

use std::ops::Range;
use std::sync::Arc;

pub use assemble::assemble;
use foldhash::HashMap;
pub use liveness::{CellLiveness, SlotLiveness};
use smallvec::{SmallVec, smallvec};
use turnwright_ir::{ArrayId, Cells, Dice, Integers, Pause, Pool, Role, Stream};
use turnwright_number::Number;

use crate::optimise::Stored;
use crate::{Arith, Shape};

/// The address of a word of memory.
pub type Slot = u32;
/// The index of an [`Op`].
pub type Pc = u32;

/// A word that may stand for an integer past 64 bits, which is kept elsewhere.
pub const SENTINEL: i64 = i64::MIN;

/// What a cell holds after a position that left it out is restored. A true value may happen to equal it. That only
/// makes a search keep the cell from then on.
pub const FORGOTTEN: i64 = SENTINEL + 1;

/// A roll of more dice or weights than this uses a step of fuel for each.
pub const FREE_DICE: i64 = 256;

/// The words at the start of memory.
pub mod header {
    use turnwright_ir::Stream;

    /// The steps left, which may fall below 0.
    pub const FUEL: usize = 0;
    /// How many words of the event buffer are filled.
    pub const EVENTS: usize = 1;
    /// How many times `Repeats` has run since the last roll or choice.
    pub const REPEATS: usize = 2;
    /// The address of the cell that last differed from the stalemate checkpoint. It is compared first.
    pub const PROBE: usize = 3;
    /// What that cell holds in the checkpoint.
    pub const PROBE_VALUE: usize = 4;
    /// How many words there are.
    pub const WORDS: usize = 9;

    /// The state of a stream's generator.
    #[inline]
    pub const fn generator(stream: Stream) -> usize {
        5 + stream as usize
    }

    /// The generator's next [rough](crate::splitmix::rough) output. It is worked out ahead, so that a branch on a roll
    /// doesn't wait for it.
    #[inline]
    pub const fn upcoming(stream: Stream) -> usize {
        7 + stream as usize
    }
}

/// A whole program.
#[derive(Clone, Debug, Default)]
pub struct Code {
    /// Every function's operations. The fight starts at the first.
    pub ops: Vec<Op>,
    /// In the order of their operations, each before those that it calls.
    pub functions: Vec<Function>,
    /// The program's arrays, and after them the passes' own.
    pub arrays: Vec<Array>,
    /// What each [`Span`] is part of.
    pub lists: Vec<u32>,
    /// The shapes of events and failures.
    pub shapes: Vec<Shape>,
    /// Who answers a roll.
    pub dice: Dice,
    /// What a search may leave out of a position.
    pub units: Option<Units>,
    /// The arrays that are compared for a stalemate. They start `changing`.
    pub compared: Range<usize>,
    /// The arrays that each fight starts afresh.
    pub changing: Range<usize>,
    /// All the frames.
    pub frames: Range<usize>,
    /// The tallies.
    pub tallies: Range<usize>,
    /// The words from the end of the tallies on: the operands that are constant, and then each [`PackedTable`].
    pub constants: Vec<i64>,
    /// The constants that are a [`SENTINEL`] there.
    pub big_constants: HashMap<Slot, Number>,
    /// The event buffer, which ends memory. An event is the number of its shape, and then its words.
    pub events: Range<usize>,
}

/// A function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// Its operations.
    pub ops: Range<Pc>,
    /// Its registers.
    pub slots: Range<Slot>,
    /// Holds the [`Pc`] of the call that it is in.
    pub caller: Slot,
}

/// An array of integers.
#[derive(Clone, Debug)]
pub struct Array {
    /// Its first contents.
    pub cells: Cells,
    /// How many cells it has.
    pub len: usize,
    /// Where it is in memory, if it changes.
    pub base: Option<Slot>,
    /// Its cells, if it doesn't change and is loaded from. Otherwise this is empty.
    pub table: Arc<Integers>,
    /// Where memory has a copy of that table, if it is small.
    pub packed: Option<PackedTable>,
    /// Whether a word may be a [`SENTINEL`] or [`FORGOTTEN`] though no big integer has been stored in memory.
    pub may_hold_sentinel: bool,
    /// Whether a position may forget a dead unit's cells.
    pub forgettable: bool,
    /// Which of its cells change.
    pub stored: Stored,
    /// Its part in a position.
    pub role: Role,
    /// Whether the caller reads it.
    pub observed: bool,
    /// Whether it only carries an argument or a result of a call.
    pub in_transit: bool,
    /// The array of the program that it is part of.
    pub source: ArrayId,
    /// What its cells are to be divided by, unless it has `bottoms`.
    pub scale: i64,
    /// The array of its denominators.
    pub bottoms: Option<ArrayId>,
    /// What a cell holds when the value is 0: 1 in an array of denominators.
    pub zero: i64,
}

/// A table among the [`Code::constants`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedTable {
    /// Its first byte, from the start of memory.
    pub offset: usize,
    /// The bytes of each cell, which is signed.
    pub width: usize,
}

impl Array {
    /// Its words of memory, of which it has none unless it changes.
    pub fn slots(&self) -> Range<Slot> {
        self.base.map_or(0..0, |base| base..base + self.len as Slot)
    }
}

/// The [`Roster`](turnwright_ir::Roster).
#[derive(Clone, Debug)]
pub struct Units {
    /// How many units there are.
    pub count: usize,
    /// Whether each lives.
    pub alive: ArrayId,
    /// All that is held of each, `alive` included, and whether the rules read it.
    pub arrays: Vec<(ArrayId, bool)>,
    /// Sets of units whose order the rules can't see.
    pub unordered: Vec<Vec<usize>>,
}

/// Part of [`Code::lists`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    start: u32,
    len: u32,
}

/// One step. Those with no comment are as in the IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// Does nothing, but native code can be entered here. Each function starts with its entry 0.
    Entry {
        function: u32,
        nth: u32,
    },
    Copy {
        to: Slot,
        from: Slot,
    },
    Sqrt {
        to: Slot,
        a: Slot,
    },
    /// If `plain`, a sum, difference or product of machine integers is one too, and a dividend is not negative.
    Arith {
        op: Arith,
        plain: bool,
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Select {
        to: Slot,
        flag: Slot,
        a: Slot,
        b: Slot,
    },
    Load {
        to: Slot,
        array: ArrayId,
        index: Slot,
    },
    Store {
        array: ArrayId,
        index: Slot,
        value: Slot,
    },
    Discard {
        array: ArrayId,
    },
    /// If `bare`, the program as it was given has no register live after it.
    Call {
        function: u32,
        bare: bool,
    },
    Dice {
        stream: Stream,
        to: Slot,
        count: Slot,
        sides: Slot,
    },
    Chance {
        stream: Stream,
        to: Slot,
        top: Slot,
        bottom: Slot,
    },
    Successes {
        stream: Stream,
        to: Slot,
        count: Slot,
        top: Slot,
        bottom: Slot,
    },
    Pool {
        stream: Stream,
        to: Slot,
        pool: Pool,
    },
    Weighted {
        stream: Stream,
        to: Slot,
        weights: ArrayId,
        count: Slot,
    },
    Choose {
        to: Slot,
        count: Slot,
    },
    /// `bare` is as for a call.
    Pause {
        pause: Pause,
        bare: bool,
    },
    Emit {
        shape: u32,
        words: Span,
    },
    Spend(u32),
    Repeats {
        to: Slot,
    },
    Jump(Pc),
    Branch {
        flag: Slot,
        yes: Pc,
        no: Pc,
    },
    /// The last target is for any other index.
    Switch {
        index: Slot,
        targets: Span,
    },
    Return,
    End,
    Fail {
        shape: u32,
        words: Span,
    },
}

impl Op {
    /// The word that it gives its result in.
    #[inline]
    pub fn result(self) -> Option<Slot> {
        match self {
            Op::Copy { to, .. }
            | Op::Sqrt { to, .. }
            | Op::Arith { to, .. }
            | Op::Select { to, .. }
            | Op::Load { to, .. }
            | Op::Dice { to, .. }
            | Op::Chance { to, .. }
            | Op::Successes { to, .. }
            | Op::Pool { to, .. }
            | Op::Weighted { to, .. }
            | Op::Choose { to, .. }
            | Op::Repeats { to } => Some(to),
            _ => None,
        }
    }

    /// The stream that it draws from, if it is a roll.
    #[inline]
    pub fn stream(self) -> Option<Stream> {
        match self {
            Op::Dice { stream, .. }
            | Op::Chance { stream, .. }
            | Op::Successes { stream, .. }
            | Op::Pool { stream, .. }
            | Op::Weighted { stream, .. } => Some(stream),
            _ => None,
        }
    }
}

impl Code {
    /// How many words memory has.
    pub fn words(&self) -> usize {
        self.events.end
    }

    /// The slots or the targets of a span.
    #[inline]
    pub fn list(&self, span: Span) -> &[u32] {
        &self.lists[span.start as usize..][..span.len as usize]
    }

    /// The word in a slot, if it is a constant.
    pub fn constant(&self, slot: Slot) -> Option<i64> {
        self.constants.get((slot as usize).checked_sub(self.tallies.end)?).copied()
    }

    /// The array that a word of memory belongs to, if any.
    pub fn array_at(&self, slot: Slot) -> Option<&Array> {
        self.arrays.iter().find(|array| array.slots().contains(&slot))
    }

    /// The index of the function that an operation is in.
    #[inline]
    pub fn function_at(&self, pc: Pc) -> usize {
        self.functions.partition_point(|function| function.ops.end <= pc)
    }

    /// Whether an operation itself may stop with a position.
    pub fn is_stop(&self, op: Op) -> bool {
        match op {
            Op::Choose { .. } | Op::Pause { .. } => true,
            _ => op.stream().is_some() && self.dice == Dice::Asked,
        }
    }

    /// The words that an operation reads as its operands.
    pub fn operands(&self, op: Op) -> SmallVec<[Slot; 4]> {
        match op {
            Op::Copy { from: a, .. }
            | Op::Sqrt { a, .. }
            | Op::Load { index: a, .. }
            | Op::Weighted { count: a, .. }
            | Op::Choose { count: a, .. }
            | Op::Branch { flag: a, .. }
            | Op::Switch { index: a, .. } => smallvec![a],
            Op::Arith { a, b, .. }
            | Op::Store { index: a, value: b, .. }
            | Op::Dice { count: a, sides: b, .. }
            | Op::Chance { top: a, bottom: b, .. } => smallvec![a, b],
            Op::Successes { count, top, bottom, .. } => smallvec![count, top, bottom],
            Op::Select { flag, a, b, .. } => smallvec![flag, a, b],
            Op::Emit { words, .. } | Op::Fail { words, .. } => self.list(words).into(),
            _ => SmallVec::new(),
        }
    }

    /// The operations of the same function that can come next.
    pub fn successors(&self, pc: Pc) -> SmallVec<[Pc; 4]> {
        match self.ops[pc as usize] {
            Op::Jump(target) => smallvec![target],
            Op::Branch { yes, no, .. } => smallvec![yes, no],
            Op::Switch { targets, .. } => self.list(targets).into(),
            Op::Return | Op::End | Op::Fail { .. } => SmallVec::new(),
            _ => smallvec![pc + 1],
        }
    }
}
