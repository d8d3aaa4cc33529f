//! Visits the states of a game, on every thread, and keeps them as a graph. It knows no objective.
//!
//! An [`Explorer`] holds the positions in a [`Store`], and their edges in a [`Graph`]. Two drivers fill it:
//!
//! - [`Explorer::breadth_first`] finds every edge, for the analyses that work on the graph.
//! - [`CheapestFirst`] visits positions in order of one total, and keeps only the way to each.
//!
//! A [`Walk`] then follows one real fight through the positions. Threads only work out moves. What they find is stored
//! in a fixed order, so nothing depends on how many threads there are.

mod allowance;
mod breadth_first;
mod catalogue;
mod cheapest_first;
mod expand;
mod explorer;
mod first_choice;
pub mod graph;
mod key_maker;
mod meter;
mod player;
mod restorer;
mod store;
mod walk;
mod workers;

pub use allowance::Allowance;
pub use cheapest_first::{CheapestFirst, Filter, KeepAll, Level};
pub use explorer::{Explorer, Failure};
pub use first_choice::{FirstChoice, first_choice};
pub use meter::Meter;
pub use player::{Pick, Player};
pub use store::{Keys, Projection, Store};
pub use walk::{Branch, Opened, Walk};
pub use workers::{Workers, side_by_side, with_help};
