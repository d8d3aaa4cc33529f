//! What is known at one point of the code, about all the ways there from a stop.

use turnwright_passes::{Arith, Code, Slot};

use super::trace::{Operand, Rule, Trace, select};
use crate::interval::Interval;

/// The tallies of `State::losses` that come before those of single units.
pub const ALL_HP: usize = 0;
pub const HITS: usize = 1;
pub const FIRST_UNIT: usize = 2;

#[derive(Clone)]
pub struct State<'a> {
    code: &'a Code,
    /// The range of each word of memory that changes.
    pub ranges: Vec<Interval>,
    /// The words that were worked out from a watched cell: a unit's HP, or the cost.
    offsets: Vec<(Slot, Offset)>,
    /// The least that has been added to the cost since the stop.
    pub cost: i64,
    /// The most that may have been lost since the stop: HP by all the units, hits by all, and then HP by each.
    pub losses: Vec<i64>,
    /// Registers that picked a unit. States that differ in one are not merged.
    pub splits: Vec<Slot>,
    trace: Trace,
}

/// The address of a watched cell, and the range of a value less what that cell holds now.
type Offset = (Slot, Interval);

impl<'a> State<'a> {
    pub fn new(code: &'a Code, ranges: Vec<Interval>, units: usize) -> State<'a> {
        let (offsets, splits, trace) = Default::default();
        State { code, ranges, offsets, cost: 0, losses: vec![0; FIRST_UNIT + units], splits, trace }
    }

    /// About the work of copying it.
    pub fn size(&self) -> usize {
        16 + self.ranges.len() / 4 + self.trace.len()
    }

    #[inline]
    pub fn range(&self, slot: Slot) -> Interval {
        let constant = || self.code.constant(slot).map_or(Interval::ALL, Interval::of_word);
        self.ranges.get(slot as usize).copied().unwrap_or_else(constant)
    }

    fn operand(&self, slot: Slot) -> Operand {
        (slot, self.range(slot))
    }

    fn noted_offset(&self, slot: Slot) -> Option<Offset> {
        self.offsets.iter().find(|noted| noted.0 == slot).map(|noted| noted.1)
    }

    /// The range of a word less a watched cell.
    pub fn offset(&self, slot: Slot, cell: Slot) -> Interval {
        let apart = self.range(slot) - self.range(cell);
        let noted = self.noted_offset(slot).filter(|offset| offset.0 == cell);
        noted.and_then(|offset| offset.1.meet(apart)).unwrap_or(apart)
    }

    fn write(&mut self, to: Slot, range: Interval, offset: Option<Offset>, rule: Rule<Operand>) {
        self.trace.record((to, range), rule);
        self.offsets.retain(|noted| noted.0 != to);
        self.offsets.extend(offset.map(|offset| (to, offset)));
        self.ranges[to as usize] = range;
    }

    /// Writes any word but a watched cell.
    pub fn set(&mut self, to: Slot, range: Interval) {
        self.write(to, range, None, Rule::Unknown);
    }

    /// Copies to any word but a watched cell.
    pub fn copy(&mut self, to: Slot, from: Slot) {
        self.write(to, self.range(from), self.noted_offset(from), Rule::Copy(self.operand(from)));
    }

    pub fn load_watched(&mut self, to: Slot, cell: Slot) {
        self.write(to, self.range(cell), Some((cell, Interval::of(0))), Rule::Copy(self.operand(cell)));
    }

    pub fn store_watched(&mut self, cell: Slot, from: Slot) {
        let change = self.offset(from, cell);
        self.offsets.retain(|noted| noted.0 != from);
        self.offsets.iter_mut().filter(|noted| noted.1.0 == cell).for_each(|noted| noted.1.1 = noted.1.1 - change);
        self.offsets.push((from, (cell, Interval::of(0))));
        self.write(cell, self.range(from), None, Rule::Copy(self.operand(from)));
    }

    pub fn apply(&mut self, to: Slot, op: Arith, a: Slot, b: Slot) {
        let offset = match (op, self.noted_offset(a), self.noted_offset(b)) {
            (Arith::Add | Arith::Sub, Some((cell, offset)), _) => {
                Some((cell, Interval::apply(op, offset, self.range(b))))
            }
            (Arith::Add, _, Some((cell, offset))) => Some((cell, offset + self.range(a))),
            (Arith::Min | Arith::Max, Some((cell, _)), _) | (Arith::Min | Arith::Max, _, Some((cell, _))) => {
                Some((cell, Interval::apply(op, self.offset(a, cell), self.offset(b, cell))))
            }
            _ => None,
        };
        let range = match (op, self.noted_offset(a), self.noted_offset(b)) {
            (Arith::Sub, Some((cell, _)), Some((same, _))) if cell == same => {
                self.offset(a, cell) - self.offset(b, cell)
            }
            _ => Interval::ALL,
        };
        let plain = Interval::apply(op, self.range(a), self.range(b));
        self.write(to, plain.meet(range).unwrap_or(plain), offset, Rule::Arith(op, self.operand(a), self.operand(b)));
    }

    pub fn select(&mut self, to: Slot, flag: Slot, a: Slot, b: Slot) {
        let cell = self.noted_offset(a).or(self.noted_offset(b)).map(|offset| offset.0);
        let offset = cell.map(|cell| (cell, select(self.range(flag), self.offset(a, cell), self.offset(b, cell))));
        let range = select(self.range(flag), self.range(a), self.range(b));
        self.write(to, range, offset, Rule::Select(self.operand(flag), self.operand(a), self.operand(b)));
    }

    /// Keeps only the ways on which a word is within a range. Gives `None` if there are none.
    pub fn assume(&mut self, slot: Slot, range: Interval) -> Option<()> {
        if range.contains(self.range(slot)) {
            return Some(());
        }
        for (slot, range) in self.trace.assume(self.operand(slot), range)? {
            // A big constant has a wide range too, but no place here.
            if let Some(known) = self.ranges.get_mut(slot as usize) {
                *known = known.meet(range)?;
            }
        }
        Some(())
    }

    /// Makes it hold all that `other` does too.
    pub fn merge(&mut self, other: &State<'_>) {
        let only_theirs = other.offsets.iter().filter(|noted| self.noted_offset(noted.0).is_none());
        let both = |&(slot, (cell, _)): &(Slot, Offset)| {
            (slot, (cell, self.offset(slot, cell).join(other.offset(slot, cell))))
        };
        self.offsets = self.offsets.iter().chain(only_theirs).map(both).collect();
        self.ranges.iter_mut().zip(&other.ranges).for_each(|(ours, theirs)| *ours = ours.join(*theirs));
        self.losses.iter_mut().zip(&other.losses).for_each(|(ours, theirs)| *ours = (*ours).max(*theirs));
        self.cost = self.cost.min(other.cost);
        self.trace = Trace::default();
    }
}
