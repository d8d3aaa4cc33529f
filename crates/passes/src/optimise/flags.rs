//! Finds where a flag that is raised and then lowered again is sure to be down, so that it needn't be tested there.
//!
//! "Someone has died" is such a flag. `simplify` forgets every cell at the head of a loop, and so can't see that each
//! round begins with it down.

use turnwright_ir::{ArrayId, Reg, Role};

use crate::graph::{Array, Block, ExitKind, Inst, Module, Op, Stops, Value};

/// A bit for each flag that is sure to be 0.
type Down = u64;

/// The arrays of one cell that start at 0, and that only the program writes.
struct Flags(Vec<ArrayId>);

pub fn remove_tests(module: &mut Module) {
    let is_flag = |array: &Array| {
        let is_own = array.open.is_none() && array.in_transit_for.is_none() && !array.is_bottoms;
        let starts_down = array.cells.len() == 1 && array.cells.get(0).is_some_and(|cell| cell.is_zero());
        matches!(array.role, Role::State | Role::Clock) && is_own && starts_down
    };
    let ids = (0..).map(ArrayId).zip(&module.arrays).filter(|(_, array)| is_flag(array)).map(|(id, _)| id);
    let (flags, stops) = (Flags(ids.take(Down::BITS as usize).collect()), module.stops());
    for (index, function) in module.functions.iter_mut().enumerate().filter(|(_, it)| !it.blocks.is_empty()) {
        let mut at_entry = vec![Down::MAX; function.blocks.len()];
        at_entry[0] = if index == 0 { Down::MAX } else { 0 };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (at, block) in function.blocks.iter().enumerate() {
                let down = block.insts.iter().fold(at_entry[at], |down, inst| flags.after(inst, down, &stops));
                for (nth, &target) in block.exit.targets.iter().enumerate() {
                    let kept = at_entry[target] & (down | if nth == 1 { flags.tested_by(block) } else { 0 });
                    has_changed |= std::mem::replace(&mut at_entry[target], kept) != kept && target <= at;
                }
            }
        }
        for (block, mut down) in function.blocks.iter_mut().zip(at_entry) {
            for inst in &mut block.insts {
                match (inst.op, inst.to) {
                    (Op::Load(array), Some(to)) if down & flags.bit(array) != 0 => {
                        *inst = Inst::copy(to, Value::Int(0))
                    }
                    _ => down = flags.after(inst, down, &stops),
                }
            }
        }
    }
}

impl Flags {
    fn bit(&self, array: ArrayId) -> Down {
        self.0.binary_search(&array).map_or(0, |nth| 1 << nth)
    }

    fn after(&self, inst: &Inst, down: Down, stops: &Stops) -> Down {
        match inst.op {
            Op::Store(array) if inst.args[1] == Value::Int(0) => down | self.bit(array),
            Op::Store(array) | Op::Discard(array) => down & !self.bit(array),
            Op::Call { .. } => 0,
            // A fight may go on from a stop with other contents.
            op if stops.at(op) => 0,
            _ => down,
        }
    }

    /// The flag that a block loads as its last step and then branches on.
    fn tested_by(&self, block: &Block) -> Down {
        let is_tested = |to: Reg| block.exit.kind == ExitKind::Branch && block.exit.args[0] == Value::Reg(to);
        match block.insts.last() {
            Some(&Inst { op: Op::Load(array), to: Some(to), .. }) if is_tested(to) => self.bit(array),
            _ => 0,
        }
    }
}
