//! The checks that are written in a game file, for `check`.

use serde::Serialize;
use serde_json::Value;
use turnwright::lab::{Batch, Check, Question};
use turnwright::{Budget, Control, Params, Result};

use crate::ask::question;
use crate::figures::gist;
use crate::terminal::{Screen, Text};

/// A check gives the same verdict on every run, unless `--seed` says otherwise.
const USUAL_SEED: u64 = 1;

#[derive(Serialize)]
pub struct Verdict {
    name: String,
    place: String,
    expect: String,
    pub passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
    result: Value,
}

pub fn run_all(params: &Params, seed: Option<u64>, control: &Control) -> Result<Vec<Verdict>> {
    let read = |check: &Check| {
        let mut question = question(&check.place, &check.ask, seed)?;
        // To `solve`, a seed would mean that the rolls are known.
        if let Question::Run(setup, _) | Question::Sim(Batch { setup, .. }) = &mut question {
            setup.seed.get_or_insert(USUAL_SEED);
        }
        Ok(question)
    };
    let questions = params.checks().iter().map(read).collect::<Result<Vec<Question>>>()?;
    let verdict = |(check, question): (&Check, &Question)| {
        let (reply, passed) = params.run_check(check, question, control)?;
        let Check { name, place, expect, .. } = check.clone();
        Ok(Verdict { name, place, expect, passed, stopped: reply.stopped, result: reply.json })
    };
    params.checks().iter().zip(&questions).map(verdict).collect()
}

impl Verdict {
    /// Whether the answer was whole, and not as expected.
    pub fn failed(&self) -> bool {
        !self.passed && self.stopped.is_none()
    }

    pub fn print(&self, screen: &mut Screen) {
        if self.passed {
            return screen.line(Text::from("ok").good().bold() + format!("  {}", self.name));
        }
        let word = if self.failed() { "FAILED" } else { "UNDECIDED" };
        screen.line(
            Text::from(word).bad().bold() + format!("  {} ", self.name) + Text::from(format!("({})", self.place)).dim(),
        );
        screen.line(format!("    expected: {}", self.expect));
        if !self.result.is_null() {
            screen.line(format!("    found:    {}", gist(&self.result)));
        }
    }
}
