//! Removes what has no effect: unused results, arrays that nothing needs, and functions that nothing calls.

use turnwright_ir::{ArrayId, Role};

use crate::graph::{Function, Inst, Module, Op, regs};

pub fn remove(module: &mut Module) {
    let mut called = vec![false; module.functions.len()];
    module.call_order().into_iter().for_each(|function| called[function] = true);
    for (function, _) in module.functions.iter_mut().zip(called).filter(|(_, called)| !called) {
        *function = Function::default();
    }
    let needs = Needs::of(module);
    for (index, function) in module.functions.iter_mut().enumerate() {
        for block in &mut function.blocks {
            block.insts.retain(|inst| needs.needed[needs.owner(index, inst)]);
        }
    }
}

/// A graph of what needs what. Its nodes are the effects, then the arrays, then each function's registers.
struct Needs {
    first_reg: Vec<usize>,
    needed: Vec<bool>,
}

const EFFECTS: usize = 0;

fn node(array: ArrayId) -> usize {
    1 + array.index()
}

impl Needs {
    fn of(module: &Module) -> Needs {
        let mut nodes = 1 + module.arrays.len();
        let mut first_reg = Vec::new();
        for function in &module.functions {
            first_reg.push(nodes);
            nodes += function.regs as usize;
        }
        let mut needs = Needs { first_reg, needed: vec![false; nodes] };
        let mut edges = needs.edges(module);
        edges.sort_unstable();
        let mut work = vec![EFFECTS];
        while let Some(node) = work.pop() {
            if !std::mem::replace(&mut needs.needed[node], true) {
                let first = edges.partition_point(|edge| edge.0 < node);
                work.extend(edges[first..].iter().take_while(|edge| edge.0 == node).map(|edge| edge.1));
            }
        }
        needs
    }

    fn edges(&self, module: &Module) -> Vec<(usize, usize)> {
        let mut edges = Vec::new();
        let compared = module.insts().any(|inst| inst.op == Op::Repeats);
        for (id, array) in (0..).map(ArrayId).zip(&module.arrays) {
            if array.observed || compared && array.role == Role::State {
                edges.push((EFFECTS, node(id)));
            }
            if let Role::Scratch { used } = array.role {
                edges.push((node(id), node(used)));
            }
            edges.extend(array.bottoms.map(|bottoms| (node(id), node(bottoms))));
        }
        for (index, function) in module.functions.iter().enumerate() {
            let first = self.first_reg[index];
            for block in &function.blocks {
                edges.extend(regs(&block.exit.args).map(|reg| (EFFECTS, first + reg.index())));
                for inst in &block.insts {
                    let owner = self.owner(index, inst);
                    edges.extend(regs(&inst.args).map(|reg| (owner, first + reg.index())));
                    if let Op::Load(array) | Op::Weighted(array, _) = inst.op {
                        edges.push((owner, node(array)));
                    }
                }
            }
        }
        edges
    }

    /// The node for whose sake an instruction runs.
    fn owner(&self, function: usize, inst: &Inst) -> usize {
        match (inst.op, inst.to) {
            (Op::Store(array) | Op::Discard(array), _) => node(array),
            (op, Some(to)) if op.is_pure() => self.first_reg[function] + to.index(),
            _ => EFFECTS,
        }
    }
}
