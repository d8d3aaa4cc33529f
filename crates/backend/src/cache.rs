//! The last few small programs that were compiled, kept for others that differ only in their constants.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use turnwright_passes::{Code, SlotLiveness};

use crate::reuse::differing_constants;
use crate::{BackEnd, CompileError};

const MAX_PROGRAMS: usize = 8;

/// A program with more cells and operations than this would hold on to too much memory.
const MAX_SIZE: usize = 1 << 16;

/// A compiled program, and what tells which others it can run.
pub struct Compiled<B> {
    /// What the back end made.
    pub program: B,
    code: Arc<Code>,
    /// For each constant, whether the code reads it from memory and so can run with another value.
    dynamic: Vec<bool>,
}

impl<B> Compiled<B> {
    /// The constants that it would have to read from memory to run this program too.
    fn dynamic_constants_for(&self, code: &Code) -> Option<Vec<bool>> {
        let differing = differing_constants(&self.code, code)?;
        Some(differing.into_iter().zip(&self.dynamic).map(|(differs, &is_dynamic)| differs || is_dynamic).collect())
    }
}

/// One back end's programs. The newest is first.
pub struct Cache<B>(Mutex<VecDeque<Arc<Compiled<B>>>>);

impl<B: BackEnd> Cache<B> {
    /// A cache with nothing in it.
    pub const fn empty() -> Cache<B> {
        Cache(Mutex::new(VecDeque::new()))
    }

    /// Code that is already compiled and that can run this program.
    pub fn find(&self, code: &Code) -> Option<Arc<Compiled<B>>> {
        let serves = |compiled: &Arc<Compiled<B>>| {
            compiled.dynamic_constants_for(code).is_some_and(|dynamic| dynamic == compiled.dynamic)
        };
        let mut programs = self.programs();
        let found = programs.iter().position(serves).and_then(|at| programs.remove(at))?;
        programs.push_front(found.clone());
        Some(found)
    }

    /// Compiles every function, unless that has been done. If a cached program differs only in some constants, the new
    /// code reads those from memory, so that it can run the next such program too.
    pub fn compile(&self, code: &Arc<Code>, liveness: &SlotLiveness) -> Result<Arc<Compiled<B>>, CompileError> {
        if let Some(compiled) = self.find(code) {
            return Ok(compiled);
        }
        let dynamic = self.programs().iter().find_map(|compiled| compiled.dynamic_constants_for(code));
        let dynamic = dynamic.unwrap_or_else(|| vec![false; code.constants.len()]);
        let program = B::compile(code, liveness, &dynamic)?;
        let compiled = Arc::new(Compiled { program, code: code.clone(), dynamic });
        if code.ops.len() + code.arrays.iter().map(|array| array.len).sum::<usize>() <= MAX_SIZE {
            let mut programs = self.programs();
            programs.push_front(compiled.clone());
            programs.truncate(MAX_PROGRAMS);
        }
        Ok(compiled)
    }

    fn programs(&self) -> MutexGuard<'_, VecDeque<Arc<Compiled<B>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
