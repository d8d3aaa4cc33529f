//! What the analyses are asked about.

use turnwright_ir::{ArrayId, Dice, Pause};
use turnwright_machine::{Executable, Machine};
use turnwright_passes::{Array, Code, Op, Pc, SENTINEL, Slot};

/// A program with seeded dice, one of its positions, and what a search from there is after.
pub struct Subject<'a> {
    pub(crate) executable: &'a Executable,
    pub(crate) code: &'a Code,
    /// The memory and the stack of the first position.
    pub(crate) words: &'a [i64],
    pub(crate) stack: Vec<Pc>,
    pub(crate) cost: Slot,
    pub(crate) goal: Goal,
}

/// The endings that count as a win.
pub struct Goal {
    /// An array of one cell.
    pub array: ArrayId,
    /// What it holds at those endings.
    pub values: Vec<i64>,
}

impl<'a> Subject<'a> {
    /// `start` is a real fight at an offer, and `cost` is a total that never falls.
    ///
    /// It gives `None` where the analyses would not speak of the search's positions. That is so if those stop at rolls
    /// or have their units sorted, or if the cost is not held in one word.
    pub fn new(start: &'a Machine, cost: ArrayId, goal: Goal) -> Option<Subject<'a>> {
        let (executable, code) = (&**start.executable(), start.executable().code());
        let (cost, verdict) = (&code.arrays[cost.index()], &code.arrays[goal.array.index()]);
        let is_plain = code.dice == Dice::Seeded && !executable.reduction().unit_order;
        let is_whole = cost.bottoms.is_none() && verdict.bottoms.is_none() && verdict.scale == 1;
        let cost = cost.base.filter(|_| is_plain && is_whole && start.pause() == Some(Pause::Offer))?;
        Some(Subject { executable, code, words: start.words(), stack: start.stack(), cost, goal })
    }

    pub(crate) fn array(&self, array: ArrayId) -> &'a Array {
        &self.code.arrays[array.index()]
    }

    /// The address of a cell, if the code can change it and one word holds it.
    pub(crate) fn address(&self, (array, index): (ArrayId, usize)) -> Option<Slot> {
        let array = self.array(array);
        let changes = index < array.len && array.stored.at(index) && array.bottoms.is_none();
        array.base.filter(|_| changes).map(|base| base + index as Slot)
    }

    /// A word of an array that is not in memory.
    pub(crate) fn constant(&self, array: ArrayId, index: usize) -> i64 {
        let array = self.array(array);
        array.table.get(index).or_else(|| array.cells.get(index)?.to_i64()).unwrap_or(SENTINEL)
    }

    pub(crate) fn is_offer(&self, pc: Pc) -> bool {
        matches!(self.op(pc), Op::Pause { pause: Pause::Offer, .. })
    }

    pub(crate) fn op(&self, pc: Pc) -> Op {
        self.code.ops[pc as usize]
    }
}
