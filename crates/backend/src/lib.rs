//! What the back ends that compile have in common: their interface, their limits, and the cache of programs.
//!
//! Compiled code does only the common case of each operation. At a stop, an overflow or anything else that is rare, it
//! writes its live registers to their frames and leaves the operation to the interpreter.

mod bounds;
mod cache;
mod limits;
mod packing;
mod reuse;

use std::sync::Arc;

pub use bounds::Bounds;
pub use cache::{Cache, Compiled};
pub use limits::work_to_compile;
pub use packing::{CompiledPacking, PackedLimb, PackedRun, Packing, difference};
use turnwright_passes::{Code, Pc, SlotLiveness};

/// What a compiled function gives when it returns, in place of the operation that it left at.
pub const RETURNED: Pc = Pc::MAX;

/// A program as one back end has compiled it.
pub trait BackEnd: Sized {
    /// Compiling a program of this many operations takes about as long as interpreting how many?
    fn cost(ops: u64) -> u64;

    /// Compiles every function. The constants that are `dynamic` are read from memory, and the rest are built in.
    fn compile(code: &Arc<Code>, liveness: &SlotLiveness, dynamic: &[bool]) -> Result<Self, CompileError>;

    /// Runs from an [`Op::Entry`](turnwright_passes::Op::Entry), on memory that holds no big integer. Gives the
    /// operation that the interpreter is to do next, or `None` if the function returned.
    fn run(&self, function: u32, entry: u32, memory: &mut [i64]) -> Option<Pc>;

    /// Compiles a packing, if that makes it faster with this back end.
    fn compile_packing(_packing: &Packing) -> Option<CompiledPacking> {
        None
    }
}

/// Why code was not compiled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CompileError {
    /// It would take too long, or too much stack.
    #[error("the program is too large to compile")]
    TooLarge,
    /// The back end doesn't know this processor, or the system or the page doesn't allow new code.
    #[error("{0}")]
    Unavailable(String),
}
