//! A report is a [`Document`]: a headline, and sections that hold tables and charts. It is built once, and rendered to
//! the [`terminal`], to [`html`], to [`csv`] or to an [`xlsx`] workbook.
//!
//! This crate knows no game and no kind of answer.

pub mod csv;
mod document;
pub mod html;
pub mod terminal;
pub mod xlsx;

pub use document::*;
pub use turnwright_pages::{Colour, SideColours};
