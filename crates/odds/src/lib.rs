//! Exact odds, the best way to play, and what luck can do.
//!
//! `explore` runs the game's own program down every outcome of every roll, and builds a `graph` of its positions. The
//! analyses know only that graph: `best` picks an option at each choice, `chain` finds the odds once the choices are
//! settled, and `luck` treats the dice as a friend or as an enemy. A [`Policy`] keeps the picks in a form that lasts.
#![warn(missing_docs)]

mod analysis;
mod answer;
mod best;
mod chain;
mod explore;
mod figure;
mod graph;
mod guard;
mod linear;
mod luck;
mod opening;
mod policy;
mod question;
mod summary;

pub use analysis::{PRECISION, odds};
pub use answer::{Best, Bin, Distribution, Odds, Opening, OpeningMove, Survival, Survivors};
pub use figure::Figure;
pub use luck::{sure_policy, with_luck};
pub use policy::{Follower, Policy};
pub use question::{Objective, Question};
