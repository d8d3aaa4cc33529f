//! What every search of a game's positions shares. It knows nothing of goals, costs or odds.
//!
//! [`explore`] compiles a game into a [`Space`]. Its machines capture positions, a [`Store`] packs and numbers them,
//! a [`Crew`] spreads the work over threads, and a [`Meter`] says when a budget has run out.

mod crew;
mod keys;
mod layout;
mod meter;
mod space;
mod store;
mod table;

pub use crew::{Crew, side_by_side};
pub use keys::Keys;
pub use meter::Meter;
pub use space::{Halt, Scope, Space, explore};
pub use store::{Excerpt, Id, Store};
pub use table::Table;
