//! Replaces a call with its function's body, where that makes the program little larger.

use std::mem::{replace, take};

use turnwright_ir::{ArrayId, Reg};

use super::{Block, Exit, ExitKind, Function, Inst, Module, Op, Value};
use crate::optimise::tidy;

/// How many instructions the copies of one function may add.
const MAX_GROWTH: usize = 600;
/// A function grows no larger than this, since compiling it takes more than linear time.
const MAX_SIZE: usize = 5_000;

pub fn run(module: &mut Module) {
    let order = module.call_order();
    let mut calls = vec![0; module.functions.len()];
    order.iter().flat_map(|&caller| module.functions[caller].callees()).for_each(|callee| calls[callee] += 1);
    let mut sizes = vec![0; module.functions.len()];
    for &index in order.iter().rev() {
        let mut caller = take(&mut module.functions[index]);
        let mut size = caller.size();
        // What follows a call moves to a new block at the end, where it is looked at in its turn.
        let mut work: Vec<(usize, bool)> = looped_blocks(&caller).into_iter().enumerate().collect();
        while let Some((block, is_looped)) = work.pop() {
            let is_worth_it =
                |callee: usize| sizes[callee] * (calls[callee] - 1) <= MAX_GROWTH && size + sizes[callee] <= MAX_SIZE;
            let found = caller.blocks[block].insts.iter().enumerate().find_map(|(nth, inst)| match inst.op {
                Op::Call { function, .. } if is_worth_it(function) => Some((nth, function)),
                _ => None,
            });
            if let Some((nth, callee)) = found {
                let first = caller.blocks.len();
                work.push((splice(&mut caller, block, nth, callee, module), is_looped));
                // The call's own step is needed only where one loop would otherwise run free inside another.
                if !is_looped || !looped_blocks(&module.functions[callee]).contains(&true) {
                    caller.blocks[first].insts.retain(|inst| !matches!(inst.op, Op::Spend(_)));
                }
                size += sizes[callee];
            }
        }
        tidy(&mut caller);
        (module.functions[index], sizes[index]) = (caller, size);
    }
}

/// Whether each block lies between the head of a loop and a jump back to it.
fn looped_blocks(function: &Function) -> Vec<bool> {
    let mut head = usize::MAX;
    let is_looped = |(nth, block): (usize, &Block)| {
        head = block.exit.targets.iter().copied().fold(head, usize::min);
        head <= nth
    };
    let mut looped: Vec<bool> = function.blocks.iter().enumerate().rev().map(is_looped).collect();
    looped.reverse();
    looped
}

/// Gives the block that holds what followed the call.
fn splice(caller: &mut Function, block: usize, call: usize, callee: usize, module: &Module) -> usize {
    let body = &module.functions[callee];
    let (first_reg, first_block) = (caller.regs, caller.blocks.len());
    let after = first_block + body.blocks.len();
    caller.regs += body.regs;
    let moved = |reg: Reg| Reg(first_reg + reg.0);
    caller.counters.extend(body.counters.iter().map(|(&reg, &most)| (moved(reg), most)));
    let move_all =
        |args: &mut [Value]| args.iter_mut().for_each(|arg| *arg = arg.reg().map(moved).map_or(*arg, Value::Reg));
    for Block { mut insts, mut exit } in body.blocks.iter().cloned() {
        for inst in &mut insts {
            move_all(&mut inst.args);
            inst.to = inst.to.map(moved);
        }
        move_all(&mut exit.args);
        exit.targets.iter_mut().for_each(|target| *target += first_block);
        caller.blocks.push(Block { insts, exit: if exit.kind == ExitKind::Return { Exit::jump(after) } else { exit } });
    }
    let before = &mut caller.blocks[block];
    let rest =
        Block { insts: before.insts.split_off(call + 1), exit: replace(&mut before.exit, Exit::jump(first_block)) };
    before.insts.pop();
    caller.blocks.push(rest);

    // The arguments and results now travel in registers. They are stored just before a call, and loaded just after.
    let is_transit = |inst: &&mut Inst| match inst.op {
        Op::Load(array) | Op::Store(array) => module.arrays[array.index()].in_transit_for == Some(callee),
        _ => false,
    };
    let mut blocks = take(&mut caller.blocks);
    let (old, new) = blocks.split_at_mut(first_block);
    let (rest, body) = new.split_last_mut().expect("the rest was just added");
    let arguments = old[block].insts.iter_mut().rev().take_while(|inst| is_transit(inst) && inst.to.is_none());
    let results = rest.insts.iter_mut().take_while(|inst| is_transit(inst) && inst.to.is_some());
    let mut carriers: foldhash::HashMap<ArrayId, Reg> = foldhash::HashMap::default();
    for inst in arguments.chain(results).chain(body.iter_mut().flat_map(|block| &mut block.insts).filter(is_transit)) {
        let mut carrier = |array| *carriers.entry(array).or_insert_with(|| caller.fresh());
        *inst = match (inst.op, inst.to) {
            (Op::Load(array), Some(to)) => Inst::copy(to, Value::Reg(carrier(array))),
            (Op::Store(array), _) => Inst::copy(carrier(array), inst.args[1]),
            _ => continue,
        };
    }
    caller.blocks = blocks;
    after
}
