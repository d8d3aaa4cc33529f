//! Which indices have been checked already, so that a run of accesses to one unit's cells checks it once.
//!
//! Only the checks of the code itself count. Nothing is assumed of a value that comes from memory.

use std::collections::BTreeMap;
use std::ops::Range;

use turnwright_passes::{Code, Op, Pc, Slot};

/// For each slot that has been checked, a length that it is below.
type Checked = Vec<(Slot, usize)>;

/// What is known at the operation in hand. The operations must be visited in order.
pub struct Bounds {
    here: Checked,
    /// What holds on every way found so far into an operation that is yet to come.
    waiting: BTreeMap<Pc, Checked>,
    /// The last operation that jumps back to the head of each loop.
    loop_ends: BTreeMap<Pc, Pc>,
    /// Whether the last operation runs on into this one.
    runs_on: bool,
}

impl Bounds {
    pub fn new(code: &Code, ops: Range<Pc>) -> Bounds {
        let edges = ops.flat_map(|pc| code.successors(pc).into_iter().map(move |target| (target, pc)));
        let loop_ends = edges.filter(|(target, pc)| target <= pc).collect();
        Bounds { here: Checked::new(), waiting: BTreeMap::new(), loop_ends, runs_on: false }
    }

    pub fn loop_heads(&self) -> Vec<Pc> {
        self.loop_ends.keys().copied().collect()
    }

    /// Call it before an operation is translated.
    pub fn enter(&mut self, code: &Code, pc: Pc) {
        match self.waiting.remove(&pc) {
            Some(other) if self.runs_on => keep_common(&mut self.here, &other),
            Some(other) => self.here = other,
            None if !self.runs_on => self.here.clear(),
            None => {}
        }
        if matches!(code.ops[pc as usize], Op::Entry { .. }) {
            self.here.clear();
        } else if let Some(&end) = self.loop_ends.get(&pc) {
            self.enter_loop(code, pc..end + 1);
        }
    }

    /// A fact lasts round a loop if its slot isn't assigned there, and there is no other way in.
    fn enter_loop(&mut self, code: &Code, body: Range<Pc>) {
        let ops = &code.ops[body.start as usize..body.end as usize];
        let has_other_way_in = ops.iter().any(|op| matches!(op, Op::Entry { .. }))
            || self.waiting.range(body.clone()).next().is_some()
            || self.loop_ends.range(body.clone()).any(|(_, end)| *end >= body.end);
        self.here.retain(|(slot, _)| !has_other_way_in && ops.iter().all(|op| op.result() != Some(*slot)));
    }

    /// Whether `index` must be checked against `len`. From here on it is taken to have been.
    pub fn needs_check(&mut self, index: Slot, len: usize) -> bool {
        let is_known = self.here.iter().any(|&(slot, bound)| slot == index && bound <= len);
        if !is_known {
            self.here.retain(|&(slot, _)| slot != index);
            self.here.push((index, len));
        }
        !is_known
    }

    /// Call it after an operation is translated.
    pub fn leave(&mut self, code: &Code, pc: Pc) {
        let op = code.ops[pc as usize];
        self.here.retain(|&(slot, _)| op.result() != Some(slot));
        self.runs_on =
            !matches!(op, Op::Jump(_) | Op::Branch { .. } | Op::Switch { .. }) && !code.successors(pc).is_empty();
        for target in code.successors(pc).into_iter().filter(|&target| target > pc && !self.runs_on) {
            let other = self.waiting.entry(target).or_insert_with(|| self.here.clone());
            keep_common(other, &self.here);
        }
    }
}

fn keep_common(own: &mut Checked, other: &Checked) {
    own.retain_mut(|(slot, bound)| {
        other.iter().find(|(same, _)| same == slot).map(|&(_, theirs)| *bound = theirs.max(*bound)).is_some()
    });
}
