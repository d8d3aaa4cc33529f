//! Gives each register a slot of its function's frame, by a linear scan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use turnwright_ir::Reg;

use crate::graph::{Function, Liveness, regs};

pub struct Frame {
    /// The slot of each register, counted from the start of the frame.
    pub slots: Vec<u32>,
    pub size: u32,
}

pub fn allocate(function: &Function) -> Frame {
    let mut intervals: Vec<_> = intervals(function).into_iter().zip(0..).filter(|(span, _)| span.0 <= span.1).collect();
    intervals.sort_unstable();
    let mut frame = Frame { slots: vec![0; function.regs as usize], size: 0 };
    let mut taken = BinaryHeap::new();
    for ((first, last), reg) in intervals {
        let slot = match taken.peek() {
            Some(&Reverse((until, slot))) if until < first => {
                taken.pop();
                slot
            }
            _ => {
                frame.size += 1;
                frame.size - 1
            }
        };
        frame.slots[reg] = slot;
        taken.push(Reverse((last, slot)));
    }
    frame
}

/// The first and the last moment at which each register matters. An instruction reads a moment before it writes.
fn intervals(function: &Function) -> Vec<(usize, usize)> {
    let liveness = Liveness::of(function, &function.predecessors());
    let mut intervals = vec![(usize::MAX, 0); function.regs as usize];
    let mut now = 0;
    let mut touch = |regs: &mut dyn Iterator<Item = Reg>| {
        now += 1;
        regs.for_each(|reg| intervals[reg.index()] = (intervals[reg.index()].0.min(now), now));
    };
    for (index, block) in function.blocks.iter().enumerate() {
        touch(&mut liveness.0[index].iter().copied());
        for inst in &block.insts {
            touch(&mut regs(&inst.args));
            touch(&mut inst.to.into_iter());
        }
        touch(&mut regs(&block.exit.args).chain(liveness.after(function, index)));
    }
    intervals
}
