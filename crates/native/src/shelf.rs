//! The last few small programs that were compiled, kept for any that are like them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use turnwright_passes::{Code, SlotLiveness};

use crate::likeness::differing_constants;
use crate::{Native, Refusal};

const MOST_PROGRAMS: usize = 8;

/// A program with more cells and operations than this would hold on to too much memory.
const MOST_SIZE: usize = 1 << 16;

/// The newest is first.
static SHELF: Mutex<VecDeque<Arc<Native>>> = Mutex::new(VecDeque::new());

fn shelf() -> MutexGuard<'static, VecDeque<Arc<Native>>> {
    SHELF.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Native {
    /// Native code that is already compiled and that can run this program.
    pub fn at_hand(code: &Code) -> Option<Arc<Native>> {
        let serves = |native: &Arc<Native>| native.loose_for(code).is_some_and(|loose| loose == native.loose);
        let mut shelf = shelf();
        let found = shelf.iter().position(serves).and_then(|at| shelf.remove(at))?;
        shelf.push_front(found.clone());
        Some(found)
    }

    /// Compiles every function, unless that has been done. Where a like program had other constants, they are left
    /// loose for the next.
    pub fn of(code: &Arc<Code>, liveness: &SlotLiveness) -> Result<Arc<Native>, Refusal> {
        if let Some(native) = Native::at_hand(code) {
            return Ok(native);
        }
        let loose = shelf().iter().find_map(|native| native.loose_for(code));
        let native =
            Arc::new(Native::compile(code, liveness, loose.unwrap_or_else(|| vec![false; code.constants.len()]))?);
        if code.ops.len() + code.arrays.iter().map(|array| array.len).sum::<usize>() <= MOST_SIZE {
            let mut shelf = shelf();
            shelf.push_front(native.clone());
            shelf.truncate(MOST_PROGRAMS);
        }
        Ok(native)
    }

    /// The constants that would have to be loose for it to run this program too.
    fn loose_for(&self, code: &Code) -> Option<Vec<bool>> {
        let differing = differing_constants(&self.code, code)?;
        Some(differing.into_iter().zip(&self.loose).map(|(differs, &is_loose)| differs || is_loose).collect())
    }
}
