//! Optimises the IR and turns it into the flat integer [`Code`] that both back ends run.
//!
//! The program is copied into a `graph` that is easy to rewrite. `optimise` cleans it up, `scale` replaces its
//! fractions with integers, `optimise` goes over the result, and `code` lays it out in memory.

mod arith;
mod code;
mod graph;
mod optimise;
mod scale;
pub mod splitmix;

pub use arith::Arith;
pub use code::{
    Array, CellLiveness, Code, FORGOTTEN, FREE_DICE, Function, Op, PackedTable, Pc, SENTINEL, Slot, SlotLiveness, Span,
    Units, header,
};
pub use graph::{Shape, reverse_postorder};
pub use scale::Form;
use turnwright_ir::Program;

/// A program is past one of the engine's limits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TooLarge(pub String);

/// Turns a program into code.
pub fn compile(program: Program) -> Result<Code, TooLarge> {
    let mut module = graph::import(program)?;
    if scale::may_meet_fractions(&module) {
        optimise::prepare(&mut module);
    }
    scale::run(&mut module);
    optimise::run(&mut module);
    code::assemble(module)
}
