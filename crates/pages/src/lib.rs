//! Pages, each one HTML file that makes no request: their frame, their palette, and the replay of a fight.
//!
//! It knows no rules, since a replay is made from a fight's events.
//!
//! The scripts in `assets` are plain JavaScript with JSDoc types, and have no build step. `scripts/test pages` drives
//! the pages in a headless Chromium. It fails on any console message or network request.
#![warn(missing_docs)]

mod colour;
mod frame;
mod replay;

pub use colour::{Colour, SideColours};
pub use frame::Content;
pub use replay::ReplayBuilder;

const VERSION: &str = env!("CARGO_PKG_VERSION");
