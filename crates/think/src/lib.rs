//! Monte-Carlo tree search as a side's tactics.
//!
//! It runs on a batch's program, lowered with [playouts](turnwright_rules::Options::playouts). A playout is a copy of
//! the machine with new dice. Once it leaves the tree, the program's own tactics play it to the end with no stop.
//!
//! A [`Thinker`] plays the fights of a batch on the batch's own machine. A [`Shadow`] follows a fight that runs on any
//! other program, and answers for it.
//!
//! A choice depends on the seed, the fight's index and the fight so far. It never depends on how the program was
//! lowered, so the search reads no address and no count of steps.
#![warn(missing_docs)]

mod hidden;
mod program;
mod random;
mod score;
mod search;
mod shadow;
mod stop;
mod thinker;
mod tree;

pub use program::{Program, options};
pub use search::{Estimate, Verdict};
pub use shadow::Shadow;
pub use thinker::Thinker;
