//! Makes a module smaller and faster. Each pass takes about linear time.
//!
//! No pass makes a register live across a stop that wasn't before, or copies a stop: both would split positions.

mod algebra;
mod contents;
mod dead;
mod facts;
mod flags;
mod fold;
mod range;
mod select;
mod simplify;
mod tables;
mod tidy;

use contents::Contents;
pub use contents::Stored;
pub use tidy::tidy;

use crate::Arith;
use crate::graph::{Function, Module, Op};

/// Each round learns more of what the arrays hold, and few programs gain from more rounds than this.
const MAX_ROUNDS: usize = 4;

/// Does what finding scales depends on: it gives each value a register of its own, and finds constant divisors.
pub fn prepare(module: &mut Module) {
    let contents = Contents::of(module);
    let contents = clean(module, contents);
    if module.insts().any(|inst| inst.op == Op::Arith(Arith::Div)) {
        clean(module, contents);
    }
}

pub fn run(module: &mut Module) {
    dead::remove(module);
    let mut contents = Contents::of(module);
    for round in 0..MAX_ROUNDS {
        let before = size(module);
        contents = clean(module, contents);
        if round > 0 && size(module) >= before - before / 16 {
            break;
        }
    }
    flags::remove_tests(module);
    // This comes last, because a selection hides what a branch shows.
    // A search's time goes on its positions, and its prover can tell more from a branch.
    let is_searched = module.units.is_some();
    for function in &mut module.functions {
        select::replace_branches(function, &module.arrays, !is_searched);
        tidy(function);
    }
    clean(module, contents);
}

fn clean(module: &mut Module, contents: Contents) -> Contents {
    let contents = simplify::run(module, contents);
    dead::remove(module);
    module.functions.iter_mut().for_each(tidy);
    contents
}

fn size(module: &Module) -> usize {
    module.functions.iter().map(Function::size).sum()
}
