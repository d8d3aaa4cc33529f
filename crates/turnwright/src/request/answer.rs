//! What a request gives.

use serde::Serialize;

use super::{Findings, Ran, Solved, Verdicts};
use crate::lab::{Aim, Comparison, Levels, Simulation, Sweep, Tuning};
use crate::lab::{Fit, GridComparison, RowTuning, Weights};
use crate::odds::{Odds, Policy};
use crate::reports::Runs;
use crate::versus::Versus;
use crate::{Budget, Outcome, Wide};

/// The answer to a request. As JSON, it is its body.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Answer {
    /// The title of the game, if there was one.
    #[serde(skip)]
    pub title: String,
    pub body: Body,
    /// Remarks on the request, which are no part of the answer.
    #[serde(skip)]
    pub notes: Vec<String>,
    /// How to run one of its fights again.
    #[serde(skip)]
    pub(crate) runs: Runs,
}

/// The answer to each kind of request. The fields that JSON leaves out are for its report.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Body {
    Run(Box<Ran>),
    Solve(Box<Solved>),
    Odds {
        #[serde(flatten)]
        odds: Box<Odds>,
        /// The sides that followed a policy.
        #[serde(skip)]
        followers: Vec<String>,
    },
    Versus(Box<Versus>),
    Sim(Box<Simulation>),
    Compare(Box<Comparison>),
    Sweep(Sweep),
    Tune {
        #[serde(flatten)]
        tuning: Box<Tuning>,
        #[serde(skip)]
        aim: Aim,
        /// How many values there were to try.
        #[serde(skip)]
        values: u64,
    },
    Fit(Box<Fit>),
    TuneRows(Box<RowTuning>),
    CompareOver(Box<GridComparison>),
    Weights(Box<Weights>),
    Levels(Levels),
    Teams(crate::lab::Teams),
    Meta(crate::lab::Meta),
    Report(crate::report::Answers),
    Check(Findings),
    Verify(Verdicts),
    Replay(Outcome),
    Judge {
        /// What the game's judge layout prints.
        output: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        seed: Option<Wide>,
    },
}

impl Answer {
    /// An answer that was worked out without a request.
    pub fn new(title: &str, body: Body) -> Answer {
        Answer { title: title.into(), body, notes: Vec::new(), runs: Runs::default() }
    }

    /// The budget that cut it short, if one did.
    pub fn stopped(&self) -> Option<Budget> {
        match &self.body {
            Body::Solve(solved) => solved.stopped(),
            Body::Versus(versus) => versus.stopped,
            Body::Sim(sim) => sim.stopped,
            Body::Compare(comparison) => comparison.stopped,
            Body::Sweep(sweep) => sweep.stopped,
            Body::Levels(levels) => levels.stopped,
            Body::Teams(teams) => teams.effort.stopped,
            Body::Meta(meta) => meta.effort.stopped,
            Body::Tune { tuning, .. } => tuning.stopped,
            Body::Report(answers) => answers.stopped,
            Body::Fit(fit) => fit.stopped,
            Body::TuneRows(tuning) => tuning.stopped,
            Body::CompareOver(comparison) => comparison.stopped,
            Body::Weights(weights) => weights.stopped,
            Body::Check(findings) => findings.checks.iter().find_map(|check| check.stopped),
            Body::Run(_) | Body::Odds { .. } | Body::Verify(_) | Body::Replay(_) | Body::Judge { .. } => None,
        }
    }

    /// Whether it is that a log is not genuine, or that a game fails its own checks.
    pub fn is_rejection(&self) -> bool {
        match &self.body {
            Body::Check(findings) => findings.is_refuted(),
            Body::Verify(verdicts) => verdicts.errors().any(|error| matches!(error, crate::Error::Rejected(_))),
            _ => false,
        }
    }

    /// The seed that gives it again, if anything was random.
    pub fn seed(&self) -> Option<Wide> {
        match &self.body {
            Body::Run(ran) => ran.outcome.seed.map(Wide),
            Body::Solve(solved) => solved.solution.seed,
            Body::Sim(sim) => sim.seed,
            Body::Compare(comparison) => comparison.seed,
            Body::Sweep(sweep) => sweep.seed,
            Body::Levels(levels) => Some(levels.seed),
            Body::Teams(teams) => Some(teams.effort.seed),
            Body::Meta(meta) => Some(meta.effort.seed),
            Body::Tune { tuning, .. } => tuning.seed,
            Body::Report(answers) => answers.seed,
            Body::Fit(fit) => fit.seed,
            Body::TuneRows(tuning) => tuning.seed,
            Body::CompareOver(comparison) => comparison.seed,
            Body::Weights(weights) => weights.seed,
            Body::Judge { seed, .. } => *seed,
            Body::Odds { .. } | Body::Versus(_) | Body::Check(_) | Body::Verify(_) | Body::Replay(_) => None,
        }
    }

    /// The policy, if one was to be kept and there is one.
    pub fn policy(&self) -> Option<&Policy> {
        match &self.body {
            Body::Solve(solved) => solved.policy.as_ref(),
            Body::Odds { odds, .. } => odds.policy.as_ref(),
            Body::Versus(versus) => versus.policy.as_ref(),
            _ => None,
        }
    }

    /// The log of a fight, if one was to be recorded and the environment had nowhere to stream it.
    pub fn log(&self) -> Option<&[u8]> {
        match &self.body {
            Body::Run(ran) => ran.log.as_deref(),
            _ => None,
        }
    }
}
