//! Which back end runs, and when a program is compiled.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use turnwright_backend::{BackEnd, Cache, CompileError, Compiled, CompiledPacking, Packing};
use turnwright_passes::{Code, Pc};

use crate::{BuildError, Executable};

/// Which back end runs a program. All give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Interprets until the work done would repay compiling, and then compiles.
    #[default]
    Auto,
    /// Compiles at once, unless the program is too large to compile in a few seconds. Where the library itself runs as
    /// WebAssembly, it compiles to WebAssembly.
    Native,
    /// Never compiles.
    Interpreter,
}

cfg_select! {
    all(feature = "native", not(target_family = "wasm")) => {
        type Target = turnwright_native::Native;
    }
    all(feature = "wasm", target_arch = "wasm32", target_os = "unknown") => {
        type Target = turnwright_wasm::Wasm;
    }
    _ => {
        /// The back end of a build that has only the interpreter.
        enum Target {}

        impl BackEnd for Target {
            fn cost(_: u64) -> u64 {
                0
            }

            fn compile(_: &Arc<Code>, _: &turnwright_passes::SlotLiveness, _: &[bool]) -> Result<Target, CompileError> {
                let feature = if cfg!(target_family = "wasm") { "wasm" } else { "native" };
                Err(CompileError::Unavailable(format!("this build leaves out the `{feature}` feature")))
            }

            fn run(&self, _: u32, _: u32, _: &mut [i64]) -> Option<Pc> {
                match *self {}
            }
        }
    }
}

/// A fight is taken to do at least this many operations for each word of its state, so a large roster compiles sooner.
const WORK_PER_WORD: u64 = 8;

static CACHE: Cache<Target> = Cache::empty();

pub(crate) struct Compiler {
    compiled: OnceLock<Arc<Compiled<Target>>>,
    /// How many more operations to interpret before compiling, or 0 if that is not to come.
    work_left: AtomicU64,
}

impl Compiler {
    pub fn new(engine: Engine, code: &Code) -> Compiler {
        let cached = (engine != Engine::Interpreter).then(|| CACHE.find(code)).flatten();
        let waits = engine == Engine::Auto && cached.is_none();
        let expected = WORK_PER_WORD * code.changing.len() as u64;
        let work_left = if waits { Target::cost(code.ops.len() as u64).saturating_sub(expected).max(1) } else { 0 };
        Compiler { compiled: cached.map_or_else(OnceLock::new, OnceLock::from), work_left: work_left.into() }
    }

    pub fn compile(&self, executable: &Executable) -> Result<(), BuildError> {
        match CACHE.compile(&executable.code, executable.slot_liveness()) {
            Ok(compiled) => _ = self.compiled.set(compiled),
            Err(CompileError::TooLarge) => {}
            Err(CompileError::Unavailable(why)) => return Err(BuildError::NoNativeCode(why)),
        }
        Ok(())
    }

    /// The thread that uses up the work that is left compiles, while the others go on interpreting.
    pub fn count_work(&self, executable: &Executable, ops: u64) {
        let spend = |left: u64| (left > 0).then(|| left.saturating_sub(ops));
        if self.work_left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).is_ok_and(|left| left <= ops) {
            // Where nothing can be compiled, the interpreter gives the same answer.
            _ = self.compile(executable);
        }
    }

    /// What runs compiled code from an entry, as [`BackEnd::run`], once there is some.
    #[inline]
    pub fn compiled(&self) -> Option<impl Fn(u32, u32, &mut [i64]) -> Option<Pc>> {
        let compiled = self.compiled.get()?;
        Some(|function, entry, memory: &mut [i64]| compiled.program.run(function, entry, memory))
    }
}

impl Executable {
    /// Compiles at once what [`Engine::Auto`] would compile in time.
    pub fn warm_up(&self) {
        self.compiler.count_work(self, u64::MAX);
    }

    /// Compiles a packing, if the program itself has been compiled.
    pub fn compile_packing(&self, packing: &Packing) -> Option<CompiledPacking> {
        self.is_compiled().then(|| Target::compile_packing(packing))?
    }
}
