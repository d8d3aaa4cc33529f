//! The last few small programs that were compiled, kept for others that differ only in their constants.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use turnwright_passes::{Code, SlotLiveness};

use crate::reuse::differing_constants;
use crate::{CompileError, Native};

const MAX_PROGRAMS: usize = 8;

/// A program with more cells and operations than this would hold on to too much memory.
const MAX_SIZE: usize = 1 << 16;

/// The newest is first.
static CACHE: Mutex<VecDeque<Arc<Native>>> = Mutex::new(VecDeque::new());

fn cache() -> MutexGuard<'static, VecDeque<Arc<Native>>> {
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Native {
    /// Native code that is already compiled and that can run this program.
    pub fn cached(code: &Code) -> Option<Arc<Native>> {
        let serves =
            |native: &Arc<Native>| native.dynamic_constants_for(code).is_some_and(|dynamic| dynamic == native.dynamic);
        let mut cache = cache();
        let found = cache.iter().position(serves).and_then(|at| cache.remove(at))?;
        cache.push_front(found.clone());
        Some(found)
    }

    /// Compiles every function, unless that has been done. If a cached program differs only in some constants, the new
    /// code reads those from memory, so that it can run the next such program too.
    pub fn of(code: &Arc<Code>, liveness: &SlotLiveness) -> Result<Arc<Native>, CompileError> {
        if let Some(native) = Native::cached(code) {
            return Ok(native);
        }
        let dynamic = cache().iter().find_map(|native| native.dynamic_constants_for(code));
        let native =
            Arc::new(Native::compile(code, liveness, dynamic.unwrap_or_else(|| vec![false; code.constants.len()]))?);
        if code.ops.len() + code.arrays.iter().map(|array| array.len).sum::<usize>() <= MAX_SIZE {
            let mut cache = cache();
            cache.push_front(native.clone());
            cache.truncate(MAX_PROGRAMS);
        }
        Ok(native)
    }

    /// The constants that it would have to read from memory to run this program too.
    fn dynamic_constants_for(&self, code: &Code) -> Option<Vec<bool>> {
        let differing = differing_constants(&self.code, code)?;
        Some(differing.into_iter().zip(&self.dynamic).map(|(differs, &is_dynamic)| differs || is_dynamic).collect())
    }
}
