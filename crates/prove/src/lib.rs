//! Proves facts about a program by reading its code. It knows no game: it sees cells, a cost and a goal.
//!
//! - [`orders`] finds the cells of which more, or less, is never worse. It uses symbolic execution.
//! - [`lower_bound`] finds how much a win must still cost. It uses abstract interpretation.
//!
//! Both speak of every position that can follow the [`Subject`]'s start, whatever is chosen or rolled. Where they meet
//! something that they can't follow, they prove nothing.
#![warn(missing_docs)]

mod bound;
mod interval;
mod order;
mod subject;
mod work;

pub use bound::{Formula, Gauge, Mortal, lower_bound};
pub use order::{Order, orders};
pub use subject::{Goal, Subject};
pub use work::{GaveUp, Work};
