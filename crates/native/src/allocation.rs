//! Which values stay in registers, and which wait in their frames.
//!
//! Cranelift allocates registers well for short lifetimes. A value that lives through a large function is split into
//! pieces, and reloaded at each use. So where paths join, only the few values that are about to be read are carried in
//! registers. Any value that is to outlive a join or a call is stored in its slot as soon as it is worked out.

use std::collections::{BTreeMap, VecDeque};

use turnwright_passes::{Code, Op, Pc, Slot, SlotLiveness};

/// The most slots that are carried into a join. More leave too few registers for what follows.
const MAX_CARRIED: usize = 4;
/// How many operations past a join are searched for them.
const LOOK_AHEAD: usize = 16;

pub struct Allocation {
    /// Each operation where paths join, with the slots that are carried into it.
    joins: BTreeMap<Pc, Vec<Slot>>,
    /// The slots whose values must be in the frame.
    pub stored: SlotLiveness,
}

/// How an operation is reached.
#[derive(Clone, Copy, Default)]
struct Ways {
    count: u32,
    by_switch: bool,
    from_later: bool,
}

impl Allocation {
    pub fn of(code: &Code, liveness: &SlotLiveness) -> Allocation {
        let mut joins = BTreeMap::new();
        for (pc, ways) in (0..).zip(ways_in(code)) {
            if ways.count > 1 && !ways.by_switch {
                joins.insert(pc, read_soon(code, liveness, pc));
            } else if ways.count > 1 || ways.from_later || matches!(code.ops[pc as usize], Op::Entry { .. }) {
                joins.insert(pc, Vec::new());
            }
        }
        let left_in_frame = |pc: Pc| -> Vec<Slot> {
            match (code.ops[pc as usize], joins.get(&pc)) {
                (Op::Call { .. }, _) => liveness.before(code, pc).collect(),
                (_, Some(carried)) => liveness.before(code, pc).filter(|slot| !carried.contains(slot)).collect(),
                (_, None) => Vec::new(),
            }
        };
        Allocation { stored: SlotLiveness::given(code, left_in_frame), joins }
    }

    /// The slots that are carried into an operation, if paths join there.
    pub fn carried(&self, pc: Pc) -> Option<&[Slot]> {
        self.joins.get(&pc).map(Vec::as_slice)
    }
}

fn ways_in(code: &Code) -> Vec<Ways> {
    let mut all = vec![Ways::default(); code.ops.len()];
    for (pc, &op) in (0..).zip(&code.ops).filter(|(_, op)| !code.is_stop(**op)) {
        let mut targets = code.successors(pc).to_vec();
        targets.sort_unstable();
        targets.dedup();
        for target in targets {
            let ways = &mut all[target as usize];
            ways.count += 1;
            ways.by_switch |= matches!(op, Op::Switch { .. });
            ways.from_later |= target <= pc;
        }
    }
    all
}

/// The first live slots that are read from `start` on, before any call or stop.
fn read_soon(code: &Code, liveness: &SlotLiveness, start: Pc) -> Vec<Slot> {
    let (mut slots, mut seen, mut next) = (Vec::new(), Vec::new(), VecDeque::from([start]));
    while let Some(pc) = next.pop_front().filter(|_| seen.len() < LOOK_AHEAD) {
        let op = code.ops[pc as usize];
        if seen.contains(&pc) || code.is_stop(op) || matches!(op, Op::Call { .. } | Op::Fail { .. }) {
            continue;
        }
        seen.push(pc);
        for slot in code.operands(op) {
            if !slots.contains(&slot) && liveness.is_live(code, start, slot) {
                slots.push(slot);
            }
        }
        next.extend(code.successors(pc));
    }
    slots.truncate(MAX_CARRIED);
    slots
}
