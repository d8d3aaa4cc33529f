//! The report of whether logs are genuine.

use turnwright_report::{Document, Section, Statement, Tone};

use crate::request::Verdicts;
use crate::{Error, Language, Narrator, Outcome, Result, say};

pub(super) fn document(lang: Language, verdicts: &Verdicts) -> Document {
    let (all, wrong) = (verdicts.0.len(), verdicts.errors().count());
    let total = (all > 1).then(|| {
        Statement::new(say!(lang, "check-logs-valid", valid = (all - wrong).to_string(), logs = all.to_string()))
    });
    let statements = verdicts.0.iter().map(|(name, result)| verdict(lang, name, result)).chain(total);
    Document {
        kind: lang.text("check-logs-kind"),
        sections: vec![Section::statements("", statements)],
        ..Document::default()
    }
}

fn verdict(lang: Language, name: &str, result: &Result<Outcome>) -> Statement {
    match result {
        Ok(outcome) => {
            let ending = Narrator::verdict(lang, outcome.winner.as_deref(), &outcome.reason, outcome.rounds);
            Statement::verdict(lang.text("check-valid"), Tone::Good, lang.labelled(name, &ending))
        }
        Err(error) => {
            let word = lang.text(if let Error::Rejected(_) = error { "check-rejected" } else { "check-unchecked" });
            let cause = error.cause();
            let mut lines = cause.lines().map(|line| line.trim_start().to_owned());
            let first = lines.next().unwrap_or_default();
            Statement::verdict(word, Tone::Bad, lang.labelled(name, &first)).with_details(lines)
        }
    }
}
