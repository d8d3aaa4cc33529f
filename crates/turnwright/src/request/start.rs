//! The options that set up a fight.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use super::{Environment, Fields, Names, Source, Subject};
use crate::{Result, Setup, Wide};

/// How a fight is set up.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Start {
    /// The sides that are chosen for, in place of their tactics.
    pub sides: Names,
    /// Skills that those sides may not use.
    pub without: Names,
    pub seed: Option<Wide>,
    /// A log in whose fight to begin.
    pub from_log: Option<Source>,
    /// The round of that log to begin with, if not the last that it begins.
    pub from_round: Option<NonZeroU64>,
}

impl Fields for Start {
    fn conflict(&self) -> Option<&'static str> {
        (self.from_round.is_some() && self.from_log.is_none()).then_some("`from_round` needs `from_log`")
    }
}

impl Start {
    /// The set-up. An environment that has no game takes the log's.
    pub fn setup(&self, env: &mut Environment<'_>) -> Result<Setup> {
        let (sides, without) = (self.sides.to_vec(), self.without.to_vec());
        let mut setup = Setup { sides, without, seed: self.seed.map(|seed| seed.0), ..Setup::default() };
        if let Some(source) = &self.from_log {
            let log = env.open_log(source)?;
            if let Subject::None = env.subject {
                env.subject = Subject::Game(log.game()?);
            }
            setup.from = Some(log.origin(&env.game()?, self.from_round.map(u64::from), env.control)?);
        }
        Ok(setup)
    }
}
