//! Which back end runs, and when native code is compiled.

/// Which back end runs a program. All give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Interprets until the work done would repay compiling, and then compiles.
    #[default]
    Auto,
    /// Compiles at once, unless the program is too large to compile in a few seconds.
    Native,
    /// Never compiles.
    Interpreter,
}

#[cfg(not(feature = "native"))]
pub(crate) use absent::Compiler;
#[cfg(feature = "native")]
pub(crate) use present::Compiler;

#[cfg(feature = "native")]
mod present {
    use std::sync::atomic::{AtomicU64, Ordering};
    use std::sync::{Arc, OnceLock};

    use turnwright_native::{CompileError, Native};
    use turnwright_passes::{Code, Pc};

    use crate::{BuildError, Engine, Executable};

    /// Compiling takes about as long as interpreting this many operations, and this many more for each that it has.
    const FIXED_COST: u64 = 100_000;
    const COST_PER_OP: u64 = 1_000;

    pub struct Compiler {
        native: OnceLock<Arc<Native>>,
        /// How many more operations to interpret before compiling, or 0 if that is not to come.
        work_left: AtomicU64,
    }

    impl Compiler {
        pub fn new(engine: Engine, code: &Code) -> Compiler {
            let native = (engine != Engine::Interpreter).then(|| Native::cached(code)).flatten();
            let waits = engine == Engine::Auto && native.is_none();
            let work_left = if waits { FIXED_COST + COST_PER_OP * code.ops.len() as u64 } else { 0 };
            Compiler { native: native.map_or_else(OnceLock::new, OnceLock::from), work_left: work_left.into() }
        }

        pub fn compile(&self, executable: &Executable) -> Result<(), BuildError> {
            match Native::of(&executable.code, executable.slot_liveness()) {
                Ok(native) => _ = self.native.set(native),
                Err(CompileError::TooLarge) => {}
                Err(CompileError::Unavailable(why)) => return Err(BuildError::NoNativeCode(why)),
            }
            Ok(())
        }

        /// The thread that uses up the work that is left compiles, while the others go on interpreting.
        pub fn count_work(&self, executable: &Executable, ops: u64) {
            let spend = |left: u64| (left > 0).then(|| left.saturating_sub(ops));
            if self.work_left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).is_ok_and(|left| left <= ops) {
                // Where there is no native code, the interpreter gives the same answer.
                _ = self.compile(executable);
            }
        }

        /// What runs native code from an entry, as [`Native::run`], once there is some.
        #[inline]
        pub fn compiled(&self) -> Option<impl Fn(u32, u32, &mut [i64]) -> Option<Pc>> {
            let native = self.native.get()?;
            Some(|function, entry, memory: &mut [i64]| native.run(function, entry, memory))
        }
    }
}

#[cfg(not(feature = "native"))]
mod absent {
    use turnwright_passes::{Code, Pc};

    use crate::{BuildError, Engine, Executable};

    type Run = fn(u32, u32, &mut [i64]) -> Option<Pc>;

    pub struct Compiler;

    impl Compiler {
        pub fn new(_: Engine, _: &Code) -> Compiler {
            Compiler
        }

        pub fn compile(&self, _: &Executable) -> Result<(), BuildError> {
            Err(BuildError::NoNativeCode("this build leaves out the `native` feature".into()))
        }

        pub fn count_work(&self, _: &Executable, _: u64) {}

        pub fn compiled(&self) -> Option<Run> {
            None
        }
    }
}
