//! The report of whether logs are genuine.

use turnwright_report::{Document, Section, Statement, Tone};

use crate::request::Verdicts;
use crate::{Error, Narrator, Outcome, Result};

pub(super) fn document(verdicts: &Verdicts) -> Document {
    let (all, wrong) = (verdicts.0.len(), verdicts.errors().count());
    let total = (all > 1).then(|| Statement::new(format!("{} of {all} logs are valid.", all - wrong)));
    let statements = verdicts.0.iter().map(|(name, result)| verdict(name, result)).chain(total);
    Document { kind: "Verification", sections: vec![Section::statements("", statements)], ..Document::default() }
}

fn verdict(name: &str, result: &Result<Outcome>) -> Statement {
    match result {
        Ok(outcome) => {
            let ending = Narrator::verdict(outcome.winner.as_deref(), &outcome.reason, outcome.rounds);
            Statement::verdict("valid", Tone::Good, format!("{name}: {ending}"))
        }
        Err(error) => {
            let word = if let Error::Rejected(_) = error { "rejected" } else { "unchecked" };
            let cause = error.cause();
            let mut lines = cause.lines().map(|line| line.trim_start().to_owned());
            let first = lines.next().unwrap_or_default();
            Statement::verdict(word, Tone::Bad, format!("{name}: {first}")).with_details(lines)
        }
    }
}
