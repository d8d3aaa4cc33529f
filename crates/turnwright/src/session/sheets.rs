//! The protocol's requests that serve an editor of tables.

use super::line::Line;
use super::{Session, bad_request};
use crate::{Control, Result};

pub(super) const VERBS: [&str; 0] = [];

/// It is called within the budgets of `control`.
pub(super) fn answer(_session: &mut Session, verb: &str, _line: Line<'_>, _control: &Control) -> Result<String> {
    Err(bad_request(verb))
}
