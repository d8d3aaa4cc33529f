//! Compiles integer [`Code`] to WebAssembly, where the library itself runs as WebAssembly under JavaScript.
//!
//! `flow` recovers nested blocks and loops from jumps, `translate` writes each function, `module` puts them together,
//! and `host` has JavaScript compile the module. It shares the library's memory, and its functions go in the library's
//! own table, so a call to one passes through no JavaScript. That table must be growable: link with `--growable-table`,
//! or lift its maximum afterwards.

#![allow(unsafe_code)]

mod body;
mod flow;
mod host;
mod module;
mod translate;

use std::sync::Arc;

use host::TableSlot;
use turnwright_backend::{BackEnd, CompileError, RETURNED, work_to_compile};
use turnwright_passes::{Code, Pc, SlotLiveness};

type Function = unsafe extern "C" fn(memory: *mut i64, entry: u32) -> Pc;

/// Compiled code.
pub struct Wasm {
    /// Two for each function: the one that starts it, and the one that resumes it at any other entry.
    functions: Vec<TableSlot>,
    words: usize,
    /// What it was compiled from, whose tables it holds the addresses of.
    _code: Arc<Code>,
}

impl BackEnd for Wasm {
    fn cost(ops: u64) -> u64 {
        50_000 + 200 * ops
    }

    fn compile(code: &Arc<Code>, liveness: &SlotLiveness, dynamic: &[bool]) -> Result<Wasm, CompileError> {
        work_to_compile(code, liveness)?;
        let bytes = module::encode(translate::Source { code, liveness, dynamic })?;
        let functions = host::load(&bytes, 2 * code.functions.len())?;
        Ok(Wasm { functions, words: code.words(), _code: code.clone() })
    }

    #[inline]
    fn run(&self, function: u32, entry: u32, memory: &mut [i64]) -> Option<Pc> {
        assert!(memory.len() >= self.words);
        let slot = &self.functions[2 * function as usize + usize::from(entry != 0)];
        // SAFETY: in WebAssembly a function pointer is an index into the table, and this slot holds a function of that
        // type. Whatever memory holds, the code touches only its first `words` words and the tables. Each fixed address
        // was checked when it was compiled, and each computed one is checked as it runs, as is each divisor.
        let left_at = unsafe { std::mem::transmute::<usize, Function>(slot.index())(memory.as_mut_ptr(), entry) };
        (left_at != RETURNED).then_some(left_at)
    }
}
