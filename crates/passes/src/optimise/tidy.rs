//! Puts blocks in order, skips empty ones and joins chains.

use std::mem::take;

use crate::graph::{Exit, ExitKind, Function, Inst, Op, reverse_postorder};

pub fn tidy(function: &mut Function) {
    if function.blocks.is_empty() {
        return;
    }
    reorder(function);
    skip_empty_blocks(function);
    reorder(function);
    join_chains(function);
    reorder(function);
    function.blocks.iter_mut().for_each(|block| merge_spending(&mut block.insts));
}

/// Drops unreachable blocks too. A dead end comes straight after its branch, which keeps live ranges short.
fn reorder(function: &mut Function) {
    let blocks = &function.blocks;
    let order = reverse_postorder(blocks.len(), |block| {
        let targets = blocks[block].exit.targets.iter().rev().copied();
        let goes_on = |target: &usize| !blocks[*target].exit.targets.is_empty();
        targets.clone().filter(goes_on).chain(targets)
    });
    let mut renumbered = vec![0; blocks.len()];
    order.iter().enumerate().for_each(|(new, &old)| renumbered[old] = new);
    function.blocks = order.iter().map(|&old| take(&mut function.blocks[old])).collect();
    for target in function.blocks.iter_mut().flat_map(|block| &mut block.exit.targets) {
        *target = renumbered[*target];
    }
}

fn skip_empty_blocks(function: &mut Function) {
    let mut leads_to: Vec<usize> = (0..function.blocks.len()).collect();
    for (index, block) in function.blocks.iter_mut().enumerate().rev() {
        block.exit.targets.iter_mut().for_each(|target| *target = leads_to[*target]);
        if let [first, rest @ ..] = &block.exit.targets[..]
            && rest.iter().all(|target| target == first)
        {
            block.exit = Exit::jump(*first);
            if block.insts.is_empty() {
                leads_to[index] = block.exit.targets[0];
            }
        }
    }
}

fn join_chains(function: &mut Function) {
    let predecessors = function.predecessors();
    for index in 0..function.blocks.len() {
        while let Exit { kind: ExitKind::Jump, targets, .. } = &function.blocks[index].exit
            && let next = targets[0]
            && predecessors[next].len() == 1
        {
            let next = take(&mut function.blocks[next]);
            function.blocks[index].insts.extend(next.insts);
            function.blocks[index].exit = next.exit;
        }
    }
}

/// Pays for a whole block at its first [`Op::Spend`].
fn merge_spending(insts: &mut Vec<Inst>) {
    let steps = |inst: &Inst| if let Op::Spend(steps) = inst.op { Some(steps) } else { None };
    let mut total = insts.iter().filter_map(steps).reduce(u32::saturating_add);
    insts.retain_mut(|inst| steps(inst).is_none() || total.take().map(|total| inst.op = Op::Spend(total)).is_some());
}
