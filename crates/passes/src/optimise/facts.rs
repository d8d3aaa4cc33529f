//! What is known along one path through a function.

use turnwright_ir::Reg;

use super::range::Range;
use crate::graph::Value;

/// The oldest facts are dropped past this many of a kind, which keeps a pass linear.
const MAX_FACTS: usize = 48;

#[derive(Clone, Default)]
pub struct Facts {
    /// Where the value of an expression or a cell is to be had, by the expression's number.
    values: Vec<(u32, Value)>,
    /// Bounds that a branch has shown.
    ranges: Vec<(Reg, Range)>,
    /// Changes at each stop, so that a rewrite doesn't reach back across one.
    pub epoch: u32,
    /// Whether nothing has been stored since the fight began, and there has been no stop, call or loop.
    pub is_at_start: bool,
}

fn find<K: PartialEq, V: Copy>(facts: &[(K, V)], key: K) -> Option<V> {
    facts.iter().rev().find(|fact| fact.0 == key).map(|fact| fact.1)
}

fn add<K: PartialEq, V>(facts: &mut Vec<(K, V)>, key: K, value: V) {
    if let Some(old) = facts.iter().position(|fact| fact.0 == key).or((facts.len() == MAX_FACTS).then_some(0)) {
        facts.remove(old);
    }
    facts.push((key, value));
}

impl Facts {
    pub fn value(&self, expression: u32) -> Option<Value> {
        find(&self.values, expression)
    }

    pub fn set_value(&mut self, expression: u32, value: Value) {
        add(&mut self.values, expression, value);
    }

    pub fn forget_values(&mut self, stale: impl Fn(u32) -> bool) {
        self.values.retain(|fact| !stale(fact.0));
    }

    pub fn range(&self, reg: Reg) -> Option<Range> {
        find(&self.ranges, reg)
    }

    pub fn set_range(&mut self, reg: Reg, range: Range) {
        add(&mut self.ranges, reg, range);
    }

    /// Keeps what is also known along another path.
    pub fn join(&mut self, other: &Facts) {
        self.is_at_start &= other.is_at_start;
        // Paths from one branch have their facts in the same order, so each search starts where the last one ended.
        let mut start = 0;
        self.values.retain(|fact| {
            let found = (start..other.values.len()).chain(0..start).find(|&nth| other.values[nth].0 == fact.0);
            start = found.unwrap_or(start);
            found.is_some_and(|nth| other.values[nth] == *fact)
        });
        self.ranges.retain_mut(|(reg, range)| other.range(*reg).map(|other| *range = range.hull(other)).is_some());
    }
}
