//! A request in the words of the command: reading such text, and writing it.

pub mod command_line;
pub mod flag_types;
pub mod flags;
pub mod quantities;
