//! `odds`: the true chances of a fight, and the best way to play it.

use serde::{Deserialize, Serialize};

use crate::odds::{Objective, Question};
use crate::request::{Answer, Body, Environment, Fields, Names, Source, Start};
use crate::{Advice, Result};

/// The odds. By default they are in floats, with every side following its tactics.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Odds {
    #[serde(flatten)]
    pub start: Start,
    /// Whether to give fractions.
    pub exact: bool,
    /// Whether the sides that are chosen for play to win most often.
    pub best: bool,
    /// A measure whose mean they play to make least.
    pub minimize: Option<String>,
    /// A measure whose mean they play to make greatest.
    pub maximize: Option<String>,
    /// The measures to work out, if not all.
    pub measures: Option<Names>,
    /// The measures to give distributions of.
    pub distributions: Names,
    /// Whether to turn off every short cut.
    pub plain: bool,
    /// A policy that plays its sides, in place of their tactics.
    pub policy: Option<Source>,
    /// Whether to keep the best way to play.
    pub keep_policy: bool,
}

impl Fields for Odds {
    fn conflict(&self) -> Option<&'static str> {
        let has_both = self.minimize.is_some() && self.maximize.is_some();
        has_both.then_some("give `minimize` or `maximize`, and not both").or(self.start.conflict())
    }
}

impl Odds {
    pub(crate) fn question(&self, env: &mut Environment<'_>) -> Result<Question> {
        let measured =
            self.minimize.clone().map(Objective::Minimize).or(self.maximize.clone().map(Objective::Maximize));
        Ok(Question {
            exact: self.exact,
            best: measured.or(self.best.then_some(Objective::Win)),
            measures: self.measures.as_deref().map(<[String]>::to_vec),
            distributions: self.distributions.to_vec(),
            plain: self.plain,
            policy: env.policy(self.policy.as_ref())?,
            keep_policy: self.keep_policy,
            ..Question::default()
        })
    }

    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        self.validate()?;
        let setup = self.start.setup(env)?;
        let question = Question { length_if_quick: env.is_for_report, ..self.question(env)? };
        let odds = env.game()?.odds(&setup, &question, env.control).map_err(|error| {
            let could_play_best = question.best.is_none() && error.advice().contains(&Advice::ChooseMoves);
            if could_play_best { error.advise(Advice::PlayBest) } else { error }
        })?;
        let followers = question.policy.map(|policy| policy.sides().to_vec()).unwrap_or_default();
        env.finish(Body::Odds { odds: Box::new(odds), followers })
    }
}
