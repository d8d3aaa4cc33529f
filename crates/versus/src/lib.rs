//! Proven best play for both sides.
//!
//! A fight between two free sides is a recursive game in the sense of H. Everett ("Recursive Games", 1957): it pays
//! only at its endings, and endless play pays 0. Inside this crate a value is the first side's *lead*: its chance to win
//! less its chance to lose.
//!
//! The explorer builds the graph of positions, and `solver` goes through its components from the endings back.
//! Choices that are made at the same time are read by `declarations` as one `matrix` game. A component with a cycle is
//! a `subgame`, which is estimated and then proved.
#![warn(missing_docs)]

mod analysis;
mod answer;
mod declarations;
mod matrix;
mod opening;
mod partial;
mod picks;
mod real;
mod simplex;
mod solver;
mod subgame;

pub use analysis::versus;
pub use answer::{BestReply, OpeningMove, Question, Versus};

/// The index of the side that wants the lead to be great.
const FIRST: usize = 0;

/// The index of the side that wants it to be small.
const SECOND: usize = 1;
