//! `check`: a game's mistakes, its own checks and questions, and its `prefer` declarations.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::lab::{Question, Reply};
use crate::request::{Answer, Ask, Body, Environment, Fields, Subject, saved};
use crate::solve::Hunt;
use crate::{Budget, Control, Error, Mistake, Params, Result, Wide};

/// A check gives the same verdict on every run, unless the request has a seed of its own.
const USUAL_SEED: u64 = 1;

/// Whether a game is sound. A mistake in any of its scripts is an error.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Check {
    pub seed: Option<Wide>,
}

/// The answer of `check`.
#[derive(Default, Serialize)]
pub struct Findings {
    pub valid: bool,
    pub mistakes: Vec<Mistake>,
    /// Mistakes in a game of format 1 that no fight of it may reach.
    pub warnings: Vec<Mistake>,
    pub checks: Vec<CheckResult>,
    pub prefer: Hunt,
}

/// How one of the checks in a game file went.
#[derive(Serialize)]
pub struct CheckResult {
    pub name: String,
    pub place: String,
    pub expect: String,
    /// Whether the answer was whole, and as expected.
    pub passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
    pub result: Json,
}

impl Fields for Check {}

impl Check {
    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        let (game, seed, control) = (env.game()?, self.seed.map(|seed| seed.0), env.control);
        game.check()?;
        let (params, warnings) = (game.params(), game.0.warnings()?.to_vec());
        saved::read_all(&params, params.rules.questions(), Wide(USUAL_SEED), control)?;
        let read = |check: &turnwright_rules::Check| {
            let ask = Ask::parse(&check.place, &check.ask)?;
            // To `solve`, a seed would mean that the rolls are known.
            let seed = if let Ask::Run(_) | Ask::Sim(_) = ask { seed.or(Some(USUAL_SEED)) } else { seed };
            let question = ask.question(seed, &mut Environment::new(Subject::Game(game.clone()), control));
            question.map_err(|error| error.note(&format!("this was in the check at {}", check.place)))
        };
        // Every check is read before any is run, so that a slip in the last doesn't wait for the first.
        let questions = params.rules.checks().iter().map(read).collect::<Result<Vec<_>>>()?;
        let checks = params.rules.checks().iter().zip(&questions);
        let checks =
            checks.map(|(check, question)| run(&params, check, question, control)).collect::<Result<Vec<_>>>()?;
        let prefer = game.hunt(seed.unwrap_or(0), control)?;
        let valid = !prefer.is_refuted() && checks.iter().all(|check| check.passed);
        env.finish(Body::Check(Findings { valid, mistakes: Vec::new(), warnings, checks, prefer }))
    }
}

fn run(
    params: &Params,
    check: &turnwright_rules::Check,
    question: &Question,
    control: &Control,
) -> Result<CheckResult> {
    let mut params = params.clone();
    params.values.set_check(check)?;
    let game = params.bind()?;
    let Reply { json: result, stopped } = match game.ask(question, control) {
        Err(Error::Budget(budget, _)) => Reply { json: Json::Null, stopped: Some(budget) },
        reply => reply?,
    };
    let passed = stopped.is_none() && turnwright_lab::holds(&check.place, &check.expect, &result, &game.0)?;
    let (name, place, expect) = (check.name.clone(), check.place.clone(), check.expect.clone());
    Ok(CheckResult { name, place, expect, passed, stopped, result })
}

impl Findings {
    /// Whether something is shown to be wrong. A check that a budget left undecided is not.
    pub(crate) fn is_refuted(&self) -> bool {
        self.prefer.is_refuted() || self.checks.iter().any(|check| !check.passed && check.stopped.is_none())
    }
}
