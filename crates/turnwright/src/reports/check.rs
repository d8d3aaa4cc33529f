//! The report of a game's checks, and of the hunt for a wrong `prefer` declaration.

use turnwright_report::{Document, Section, Statement, Tone};

use super::phrases::gist;
use crate::request::{CheckResult, Findings};
use crate::solve::Hunt;
use crate::words::excerpt;
use crate::{Language, Mistake, Step, say};

pub(super) fn document(lang: Language, title: &str, findings: &Findings) -> Document {
    let statements = findings
        .warnings
        .iter()
        .map(|it| warning(lang, it))
        .chain([ok(lang, say!(lang, "check-no-mistakes", title))])
        .chain(findings.checks.iter().map(|it| check(lang, it)));
    let sections = vec![Section::statements("", statements.chain(preferences(lang, &findings.prefer)))];
    Document { kind: lang.text("check-kind"), sections, ..Document::default() }
}

fn ok(lang: Language, text: String) -> Statement {
    Statement::verdict(lang.text("check-ok"), Tone::Good, text)
}

fn warning(lang: Language, mistake: &Mistake) -> Statement {
    let placed = mistake.span.as_ref().map(|span| lang.aside(&mistake.message, &span.to_string()));
    Statement::verdict(lang.text("check-warning"), Tone::Plain, placed.unwrap_or_else(|| mistake.message.clone()))
        .with_details(mistake.help.clone())
}

fn check(lang: Language, check: &CheckResult) -> Statement {
    if check.passed {
        return ok(lang, check.name.clone());
    }
    let word = lang.text(if check.stopped.is_none() { "check-failed" } else { "check-undecided" });
    let found = (!check.result.is_null()).then(|| say!(lang, "check-found", found = gist(lang, &check.result)));
    Statement::verdict(word, Tone::Bad, lang.aside(&check.name, &check.place))
        .with_details([say!(lang, "check-expected", expected = check.expect)].into_iter().chain(found))
}

fn preferences(lang: Language, hunt: &Hunt) -> impl Iterator<Item = Statement> {
    let is_sound = |text: &&String| !hunt.counter_examples.iter().any(|example| example.refutes.contains(text));
    let (complete, positions) = (hunt.complete, hunt.states);
    let sound = hunt
        .declared
        .iter()
        .filter(is_sound)
        .map(move |preference| ok(lang, say!(lang, "check-sound", preference, complete, positions)));
    let wrong = hunt.counter_examples.iter().map(move |example| {
        let (preferred, other) = (&example.preferred, &example.other);
        Statement::verdict(lang.text("check-wrong"), Tone::Bad, format!("prefer {}", lang.all_of(&example.refutes)))
            .with_details([
                say!(
                    lang,
                    "check-preferred",
                    position = position(lang, &preferred.plan, preferred.rounds_left, "check-win-at-least")
                ),
                say!(lang, "check-other", position = position(lang, &other.plan, other.rounds_left, "check-win-only")),
            ])
    });
    let bounds = hunt.lower_bounds.iter().map(move |it| {
        match (it.declared.as_str(), it.counter_example.as_ref().zip(it.claimed)) {
            (bound, None) => ok(lang, say!(lang, "check-sound-bound", bound, complete, positions)),
            (bound, Some((example, rounds))) => {
                let position = position(lang, &example.plan, example.rounds_left, "check-win-only");
                Statement::verdict(lang.text("check-wrong"), Tone::Bad, say!(lang, "check-bound", bound))
                    .with_details([say!(lang, "check-claimed", rounds), say!(lang, "check-other", position)])
            }
        }
    });
    sound.chain(wrong).chain(bounds)
}

/// `later` is the message for a win in a later round.
fn position(lang: Language, plan: &[Step], rounds_left: Option<u64>, later: &str) -> String {
    let moves = if plan.is_empty() { lang.text("check-no-moves") } else { excerpt(&lang.list(plan), 600) };
    match rounds_left {
        None => say!(lang, "check-no-win", moves),
        Some(0) => say!(lang, "check-win-at-once", moves),
        Some(rounds) => say!(lang, later, moves, rounds),
    }
}
