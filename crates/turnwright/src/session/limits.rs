//! Budgets for one request.

use std::time::Duration;

use serde::Deserialize;

use super::bad_request;
use crate::{Control, Result};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Limits {
    max_steps: Option<u64>,
    /// In bytes.
    max_memory: Option<u64>,
    /// In seconds.
    max_time: Option<f64>,
    max_positions: Option<u64>,
}

impl Limits {
    /// The session's budgets, lowered to these.
    pub fn under(self, session: &Control) -> Result<Control> {
        let seconds =
            |seconds| Duration::try_from_secs_f64(seconds).map_err(|why| bad_request(format!("`max_time`: {why}")));
        Ok(Control {
            max_steps: session.max_steps.min(self.max_steps.unwrap_or(u64::MAX)),
            max_memory: session.max_memory.min(self.max_memory.unwrap_or(u64::MAX)),
            max_time: self.max_time.map(seconds).transpose()?.into_iter().chain(session.max_time).min(),
            max_positions: self.max_positions.into_iter().chain(session.max_positions).min(),
            ..session.clone()
        })
    }
}
