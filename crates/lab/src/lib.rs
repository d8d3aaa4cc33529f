//! The balance lab: batches of fights, comparisons on the same seeds, sweeps and tuning.
//!
//! Work is done in order of an index, whatever the threads do, and all that is added up is exact. So an answer depends
//! on its inputs alone, and one that was cut short is the answer for a shorter range.
#![warn(missing_docs)]

mod answers;
mod batch;
mod changes;
mod intervals;
mod levels;
mod setting;
mod significance;
mod sums;
mod tasks;
mod teams;
mod vary;
mod workers;

pub use answers::*;
pub use batch::{Batch, Lineups, compare, leave_open, roster_of, sum, sum_by};
pub use levels::{Ladder, levels};
pub use setting::set_by;
pub use sums::Sums;
pub use tasks::{Done, Executor, Kept, Share, Task, delegate, kept, numbered, span};
pub use teams::{TeamSearch, meta, teams};
pub use vary::{Aim, Ask, Axis, Grid, Reply, Study, holds, number, tune, usual_figures};
pub use vary::{Goal, Rows, Steps, Target, compare_over, fit, tune_rows, tune_to, weights};
