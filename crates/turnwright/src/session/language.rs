//! The language of a request's text for people.

use super::line::Line;
use crate::{Control, Result};

/// Takes out `lang`, and gives the control under which to answer in it. Without one, the session's language holds.
pub(super) fn take(line: &mut Line<'_>, control: Control) -> Result<Control> {
    Ok(Control { language: line.take("lang")?.unwrap_or(control.language), ..control })
}
