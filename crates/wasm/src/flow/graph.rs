//! The basic blocks of a function, as compiled code sees them: nothing follows an operation that always leaves.

use std::collections::BTreeSet;
use std::ops::Range;

use turnwright_passes::{Code, Function, Op, Pc};

#[derive(Default)]
pub struct Block {
    pub ops: Range<Pc>,
    /// Each comes once, and the latest in the code is first.
    pub successors: Vec<usize>,
    pub is_switch: bool,
}

pub struct Graph {
    /// In the order of the code, after an empty block 0 that stands for the function's start.
    pub blocks: Vec<Block>,
}

impl Graph {
    pub fn of(code: &Code, function: &Function) -> Graph {
        let mut starts = BTreeSet::from([function.ops.end]);
        for pc in function.ops.clone() {
            match code.ops[pc as usize] {
                Op::Entry { .. } => _ = starts.insert(pc),
                Op::Jump(_) | Op::Branch { .. } | Op::Switch { .. } | Op::Return => {
                    starts.extend(code.successors(pc).into_iter().chain([pc + 1]));
                }
                op => starts.extend(Graph::always_leaves(code, op).then_some(pc + 1)),
            }
        }
        let starts = Vec::from_iter(starts);
        let blocks = starts.windows(2).map(|pair| {
            let (last, op) = (pair[1] - 1, code.ops[pair[1] as usize - 1]);
            let targets = code.successors(last).into_iter().filter(|_| !Graph::always_leaves(code, op));
            let mut successors: Vec<usize> = targets.map(|pc| starts.partition_point(|&start| start <= pc)).collect();
            successors.sort_unstable_by(|a, b| b.cmp(a));
            successors.dedup();
            Block { ops: pair[0]..pair[1], successors, is_switch: matches!(op, Op::Switch { .. }) }
        });
        Graph { blocks: [Block::default()].into_iter().chain(blocks).collect() }
    }

    /// Whether only the interpreter ever does an operation.
    pub fn always_leaves(code: &Code, op: Op) -> bool {
        let has_big_operand = || code.operands(op).iter().any(|slot| code.big_constants.contains_key(slot));
        matches!(op, Op::End | Op::Fail { .. })
            || code.is_stop(op)
            || (!code.big_constants.is_empty() && has_big_operand())
    }

    /// The block that an operation is in.
    pub fn block_at(&self, pc: Pc) -> usize {
        self.blocks.partition_point(|block| block.ops.end <= pc)
    }
}
