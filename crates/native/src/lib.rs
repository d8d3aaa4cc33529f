//! Compiles integer [`Code`] to native code with Cranelift.

#![allow(unsafe_code)]

mod allocation;
mod arithmetic;
mod dice;
mod exits;
mod generator;
mod memory;
mod packing;
mod translate;

use std::sync::{Arc, Mutex};

use cranelift_codegen::ir::{AbiParam, types};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{ArenaMemoryProvider, JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};
use translate::Source;
use turnwright_backend::{BackEnd, CompileError, CompiledPacking, Packing, RETURNED, work_to_compile};
use turnwright_passes::{Code, Pc, SlotLiveness};

/// The address space to reserve for each unit of [work](work_to_compile). It is several times what any operation
/// compiles to, and pages that no code is written to take no memory.
const RESERVED_PER_WORK: usize = 256;
/// The address space to reserve besides, which covers the rounding to whole pages.
const RESERVED_AT_LEAST: usize = 1 << 20;

type Function = unsafe extern "C" fn(memory: *mut i64, entry: u32) -> Pc;

fn unavailable(error: impl ToString) -> CompileError {
    CompileError::Unavailable(error.to_string())
}

/// Compiled code.
pub struct Native {
    functions: Vec<Function>,
    words: usize,
    /// What it was compiled from, whose tables it holds the addresses of.
    _code: Arc<Code>,
    _memory: CodeMemory,
}

/// The memory that the code is in. The lock is only there to make it `Sync`.
struct CodeMemory(Mutex<Option<JITModule>>);

impl Drop for CodeMemory {
    fn drop(&mut self) {
        if let Some(module) = self.0.get_mut().ok().and_then(Option::take) {
            // SAFETY: the only pointers into it are those of the `Native` that is being dropped.
            unsafe { module.free_memory() }
        }
    }
}

impl BackEnd for Native {
    fn cost(ops: u64) -> u64 {
        40_000 + 400 * ops
    }

    fn compile(code: &Arc<Code>, liveness: &SlotLiveness, dynamic: &[bool]) -> Result<Native, CompileError> {
        let reserved = RESERVED_AT_LEAST + RESERVED_PER_WORK * work_to_compile(code, liveness)?;
        let mut memory = CodeMemory(Mutex::new(None));
        let module = memory.0.get_mut().map_err(unavailable)?.insert(new_module(reserved)?);
        let ids = define_functions(module, Source { code, liveness, dynamic })?;
        module.finalize_definitions().map_err(unavailable)?;
        // SAFETY: each was defined with the signature of `Function`, in the platform's calling convention.
        let pointer = |id| unsafe { std::mem::transmute::<*const u8, Function>(module.get_finalized_function(id)) };
        let functions = ids.into_iter().map(pointer).collect();
        Ok(Native { functions, words: code.words(), _code: code.clone(), _memory: memory })
    }

    #[inline]
    fn run(&self, function: u32, entry: u32, memory: &mut [i64]) -> Option<Pc> {
        assert!(memory.len() >= self.words);
        // SAFETY: whatever memory holds, the code touches only its first `words` words and the tables. Each fixed
        // address was checked when it was compiled, and each computed one is checked as it runs, as is each divisor.
        let left_at = unsafe { self.functions[function as usize](memory.as_mut_ptr(), entry) };
        (left_at != RETURNED).then_some(left_at)
    }

    fn compile_packing(packing: &Packing) -> Option<CompiledPacking> {
        packing::compile(packing)
    }
}

/// A call reaches only 2 GB on x86-64, and less on Arm. Pages that are allocated one at a time can land further apart
/// than that in a large process, so all of a module's code goes in one block of `reserved` bytes.
fn new_module(reserved: usize) -> Result<JITModule, CompileError> {
    let mut flags = settings::builder();
    let verify = if cfg!(debug_assertions) { "true" } else { "false" };
    let choices = [
        // The passes have optimised already. Cranelift's own would move values far from their uses, and spill them.
        ("opt_level", "none"),
        ("enable_verifier", verify),
        ("unwind_info", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ];
    for (name, value) in choices {
        flags.set(name, value).map_err(unavailable)?;
    }
    let isa = cranelift_native::builder().map_err(unavailable)?;
    let isa = isa.finish(settings::Flags::new(flags)).map_err(unavailable)?;
    let mut builder = JITBuilder::with_isa(isa, default_libcall_names());
    builder.memory_provider(Box::new(ArenaMemoryProvider::new_with_size(reserved).map_err(unavailable)?));
    Ok(JITModule::new(builder))
}

fn define_functions(module: &mut JITModule, source: Source<'_>) -> Result<Vec<FuncId>, CompileError> {
    let (code, mut signature) = (source.code, module.make_signature());
    signature.params = vec![AbiParam::new(types::I64), AbiParam::new(types::I32)];
    signature.returns = vec![AbiParam::new(types::I32)];
    let declare = |_| module.declare_anonymous_function(&signature).map_err(unavailable);
    let ids: Vec<FuncId> = code.functions.iter().map(declare).collect::<Result<_, _>>()?;

    let allocation = allocation::Allocation::of(code, source.liveness);
    let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
    for (function, &id) in code.functions.iter().zip(&ids) {
        context.func.signature = signature.clone();
        let builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        translate::function(builder, module, &ids, source, &allocation, function);
        module.define_function(id, &mut context).map_err(|error| unavailable(format!("{error:?}")))?;
        module.clear_context(&mut context);
    }
    Ok(ids)
}
