//! `versus`: proven best play for both sides.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::request::{Answer, Body, Environment, Fields, Source, Start};
use crate::versus::Question;

/// The value of a fight in which both sides play their best. By default it is in floats.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Versus {
    #[serde(flatten)]
    pub start: Start,
    /// Whether to give fractions.
    pub exact: bool,
    /// Whether to turn off every short cut.
    pub plain: bool,
    /// A policy to find the best replies to.
    pub policy: Option<Source>,
    /// Whether to keep both sides' best play.
    pub keep_policy: bool,
}

impl Fields for Versus {
    fn conflict(&self) -> Option<&'static str> {
        self.start.conflict()
    }
}

impl Versus {
    pub(crate) fn question(&self, env: &mut Environment<'_>) -> Result<Question> {
        let Versus { exact, plain, keep_policy, .. } = *self;
        Ok(Question { exact, plain, keep_policy, policy: env.policy(self.policy.as_ref())?, ..Question::default() })
    }

    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        self.validate()?;
        let (setup, question) = (self.start.setup(env)?, self.question(env)?);
        let versus = env.game()?.versus(&setup, &question, env.control)?;
        env.finish(Body::Versus(Box::new(versus)))
    }
}
