//! A program that is ready to run.

use std::sync::{Arc, OnceLock};

use turnwright_ir::{ArrayId, Program};
use turnwright_passes::{CellLiveness, Code, SlotLiveness};

use crate::engine::Compiler;
use crate::interpreter::Dispatch;
use crate::memory::Memory;
use crate::positions::Positions;
use crate::{Engine, Reduction};

/// Why a program can't be made ready to run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    /// It is past one of the engine's limits.
    #[error("the game is too large: {0}")]
    TooLarge(String),
    /// [`Engine::Native`] was asked for where there is none.
    #[error("native code is not available: {0}")]
    NoNativeCode(String),
}

/// A program that is ready to run.
pub struct Executable {
    pub(crate) code: Arc<Code>,
    pub(crate) dispatch: Arc<Dispatch>,
    pub(crate) compiler: Arc<Compiler>,
    pub(crate) positions: Positions,
    liveness: Arc<(OnceLock<SlotLiveness>, OnceLock<CellLiveness>)>,
    /// Memory at the start of a fight. A lone fight of a program with no inputs never needs this second copy.
    start: OnceLock<Arc<Memory>>,
}

impl Executable {
    /// Optimises a program, and compiles it if the engine is [`Engine::Native`].
    pub fn new(program: Program, engine: Engine) -> Result<Arc<Executable>, BuildError> {
        let code = turnwright_passes::compile(program).map_err(|error| BuildError::TooLarge(error.0))?;
        let executable = Executable {
            compiler: Arc::new(Compiler::new(engine, &code)),
            dispatch: Arc::new(Dispatch::of(&code)),
            positions: Positions::new(&code)?,
            liveness: Arc::default(),
            start: OnceLock::new(),
            code: Arc::new(code),
        };
        if engine == Engine::Native && !executable.is_compiled() {
            executable.compiler.compile(&executable)?;
        }
        Ok(Arc::new(executable))
    }

    /// The same program, whose positions leave out what `reduction` says. Nothing is compiled again.
    pub fn reduced(&self, reduction: Reduction) -> Arc<Executable> {
        self.sibling(reduction, self.start.get().cloned())
    }

    pub(crate) fn sibling(&self, reduction: Reduction, start: Option<Arc<Memory>>) -> Arc<Executable> {
        Arc::new(Executable {
            code: self.code.clone(),
            dispatch: self.dispatch.clone(),
            compiler: self.compiler.clone(),
            positions: self.positions.with(reduction),
            liveness: self.liveness.clone(),
            start: start.map_or_else(OnceLock::new, OnceLock::from),
        })
    }

    /// What its positions leave out.
    pub fn reduction(&self) -> &Reduction {
        &self.positions.reduction
    }

    /// How many cells an array has.
    pub fn len_of(&self, array: ArrayId) -> usize {
        self.code.arrays[array.index()].len
    }

    /// About how many bytes each machine takes.
    pub fn machine_bytes(&self) -> usize {
        (self.code.words() + self.code.compared.len()) * size_of::<i64>()
    }

    /// Whether native code has been compiled for it by now.
    pub fn is_compiled(&self) -> bool {
        self.compiler.compiled().is_some()
    }

    pub(crate) fn slot_liveness(&self) -> &SlotLiveness {
        self.liveness.0.get_or_init(|| SlotLiveness::of(&self.code))
    }

    pub(crate) fn cell_liveness(&self) -> &CellLiveness {
        self.liveness.1.get_or_init(|| CellLiveness::of(&self.code))
    }

    #[inline]
    pub(crate) fn start(&self) -> &Memory {
        self.start.get_or_init(|| Arc::new(Memory::new(&self.code)))
    }

    /// Memory for a new machine.
    pub(crate) fn first_memory(&self) -> Memory {
        self.start.get().map_or_else(|| Memory::new(&self.code), |start| Memory::clone(start))
    }
}
