//! Output for people. All of it passes through [`Text`], so no name from a user's file can steer the terminal.

mod bar;
mod screen;
mod table;
mod text;

pub use bar::Bar;
pub use screen::Screen;
pub use table::Table;
pub use text::Text;
