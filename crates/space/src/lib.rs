//! A game as states, which is all that an analysis sees of it.
//!
//! A [`Space`] is a game compiled for one question. A [`State`] is one fight in it, at a position or at the end.
//! [Opening](State::open) a position shows it to be a choice or a chance, and each answer can then be
//! [taken](State::take) in turn. A state gives its position as words, and can be restored from them. [`ShortCuts`] say
//! what those words leave out.
//!
//! The crate knows no objective and keeps no table of positions.
#![warn(missing_docs)]

mod bookmark;
mod ending;
mod menu;
mod moment;
mod outcomes;
mod pool;
mod rivals;
mod rolled;
mod secrets;
mod short_cuts;
mod space;
mod state;

pub use bookmark::Bookmark;
pub use ending::{Ending, ROUNDS};
pub use menu::MenuEvents;
pub use outcomes::{Outcomes, least_common_denominator};
pub use rivals::Secrecy;
pub use rolled::Rolled;
pub use short_cuts::ShortCuts;
pub use space::{Abort, Scope, Space};
pub use state::{Arrival, Choice, Limits, NodeKind, Snapshot, State};
