//! What an editor asks of a game that is being written: what could come next, what is here, and what it declares.
//!
//! Lines and columns count from 1, in characters, as those of a [`Mistake`](crate::Mistake) do. So they are the same
//! whatever the file's encoding and line ends.

mod candidates;
mod complete;
mod declared;
mod defaults;
mod draft;
mod outline;
mod param;
mod project;
mod script;
mod site;
mod slot;

pub use crate::check::Symbol;
pub use crate::file::shape::Sort;
pub use complete::{Completions, Cursor, Hover};
pub use outline::{Outline, SideOutline};
pub use param::{Choice, ParamOutline};
pub use project::{GameText, Project};
