//! The report of a game's checks, and of the hunt for a wrong `prefer` declaration.

use turnwright_report::{Document, Section, Statement, Tone};

use super::gist;
use crate::request::{CheckResult, Findings};
use crate::solve::Hunt;
use crate::words::{count, excerpt, list};
use crate::{Mistake, Step};

pub(super) fn document(title: &str, findings: &Findings) -> Document {
    let statements = findings
        .warnings
        .iter()
        .map(warning)
        .chain([ok(format!("no mistakes: {title}"))])
        .chain(findings.checks.iter().map(check));
    let sections = vec![Section::statements("", statements.chain(preferences(&findings.prefer)))];
    Document { kind: "Check", sections, ..Document::default() }
}

fn ok(text: String) -> Statement {
    Statement::verdict("ok", Tone::Good, text)
}

fn warning(mistake: &Mistake) -> Statement {
    let place = mistake.span.as_ref().map(|span| format!(" ({span})")).unwrap_or_default();
    Statement::verdict("warning", Tone::Plain, format!("{}{place}", mistake.message)).with_details(mistake.help.clone())
}

fn check(check: &CheckResult) -> Statement {
    if check.passed {
        return ok(check.name.clone());
    }
    let word = if check.stopped.is_none() { "FAILED" } else { "UNDECIDED" };
    let found = (!check.result.is_null()).then(|| format!("found:    {}", gist(&check.result)));
    Statement::verdict(word, Tone::Bad, format!("{} ({})", check.name, check.place))
        .with_details([format!("expected: {}", check.expect)].into_iter().chain(found))
}

fn preferences(hunt: &Hunt) -> impl Iterator<Item = Statement> {
    let is_sound = |text: &&String| !hunt.counter_examples.iter().any(|example| example.refutes.contains(text));
    let positions = format!("{} {}", if hunt.complete { "all" } else { "the first" }, count(hunt.states, "position"));
    let sound = hunt
        .declared
        .iter()
        .filter(is_sound)
        .map(move |text| ok(format!("prefer {text}: no counter-example in {positions}")));
    let wrong = hunt.counter_examples.iter().map(|example| {
        let (preferred, other) = (&example.preferred, &example.other);
        Statement::verdict("wrong", Tone::Bad, format!("prefer {}", example.refutes.join(" and "))).with_details([
            format!("preferred, {}", position(&preferred.plan, preferred.rounds_left, "at least")),
            format!("yet {}", position(&other.plan, other.rounds_left, "only")),
        ])
    });
    sound.chain(wrong)
}

fn position(plan: &[Step], rounds_left: Option<u64>, how_many: &str) -> String {
    let moves = if plan.is_empty() { "no moves".into() } else { excerpt(&list(plan), 600) };
    match rounds_left {
        None => format!("after {moves}: there is no win"),
        Some(0) => format!("after {moves}: a win comes in the same round"),
        Some(rounds) => format!("after {moves}: a win takes {how_many} {}", count(rounds, "more round")),
    }
}
