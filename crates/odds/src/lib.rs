//! Exact odds, and the best way to play.
//!
//! The explorer runs the game's own program down every outcome of every roll, and builds a graph of its positions. The
//! analyses know only that graph: `best` picks an option at each choice, and `chain` finds the odds once the choices
//! are settled.
#![warn(missing_docs)]

mod analysis;
mod answer;
mod best;
mod chain;
mod figure;
mod moment;
mod question;
#[cfg(test)]
mod sketch;
mod summary;

pub use analysis::{PRECISION, odds};
pub use answer::{Best, Bin, Distribution, Odds, Opening, OpeningMove, Survival, Survivors};
pub use figure::Figure;
pub use moment::chances_after;
pub use question::{Objective, Question};
