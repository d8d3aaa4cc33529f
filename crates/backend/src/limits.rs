//! Which programs are too large to compile.

use turnwright_passes::{Code, Op, SlotLiveness};

use crate::CompileError;

/// The most operations, and values to write out at them, that compile within seconds.
const MAX_WORK: usize = 1_500_000;
/// The most nested calls, each of which takes some of the thread's stack.
const MAX_DEPTH: usize = 200;

/// A measure of how long compiling takes and how much code it makes, if the program is within the limits.
pub fn work_to_compile(code: &Code, liveness: &SlotLiveness) -> Result<usize, CompileError> {
    let mut depths = vec![0; code.functions.len()];
    let mut work = 0;
    for (caller, function) in code.functions.iter().enumerate() {
        for pc in function.ops.clone() {
            work += 8 + liveness.before(code, pc).count();
            if let Op::Call { function, .. } = code.ops[pc as usize] {
                assert!(function as usize > caller, "a function comes before those that it calls");
                depths[function as usize] = depths[function as usize].max(depths[caller] + 1);
            }
            if work > MAX_WORK || depths[caller] > MAX_DEPTH {
                return Err(CompileError::TooLarge);
            }
        }
    }
    if code.words() > i32::MAX as usize / 8 { Err(CompileError::TooLarge) } else { Ok(work) }
}
