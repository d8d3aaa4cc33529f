//! Output for people. All of it passes through [`Text`], so no name from a user's file can steer the terminal.

mod bar;
mod screen;

pub use bar::Bar;
pub use screen::Screen;
pub use turnwright_report::terminal::{Grid as Table, Text};
