//! The language of a request's text for people.

use super::line::Line;
use crate::{Control, Result};

/// Takes out `lang`, and gives the control under which to answer in it.
pub(super) fn take(line: &mut Line<'_>, control: Control) -> Result<Control> {
    line.take::<String>("lang").map(|_| control)
}
