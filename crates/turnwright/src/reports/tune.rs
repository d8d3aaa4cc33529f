//! The report of a search for the right values of params.

use turnwright_report::{Cell, Document, Row, Section, Statement, Table, Tone};

use super::shifts::Scale;
use super::{gist, partial_warning, seed_fact};
use crate::lab::{Aim, Attainment, Fit, Tuning, Verdict};
use crate::words::{between, count, figure, list, shown, thousands};

/// `values` is how many there were to try.
pub(super) fn document(tuning: &Tuning, aim: &Aim, values: u64) -> Document {
    let tried = format!("tried {} of {}", thousands(tuning.tried), count(values, "value"));
    let stopped = tuning.stopped_at.as_ref().map(|value| format!("stopped at {}", shown(value)));
    let there =
        tuning.value.as_ref().map(|_| Section::statements("The answer there", [Statement::new(gist(&tuning.result))]));
    Document {
        kind: "Tuning",
        headline: headline(tuning, aim),
        facts: [Some(tried), seed_fact(tuning.seed), stopped].into_iter().flatten().collect(),
        warning: partial_warning(tuning.partial, tuning.stopped),
        sections: there.into_iter().chain(misses(&tuning.targets, tuning.partial)).collect(),
        ..Document::default()
    }
}

fn headline(tuning: &Tuning, aim: &Aim) -> String {
    let (found, missed) = match aim {
        Aim::First(condition) => (format!("is the least for which {condition}"), format!("gives {condition}")),
        Aim::Last(condition) => (format!("is the greatest for which {condition}"), format!("gives {condition}")),
        Aim::Closest { figure: path, target, .. } => {
            let so_far = if tuning.partial { " so far" } else { "" };
            (format!("brings {path} closest to {}{so_far}", figure(target)), format!("gives a figure for {path}"))
        }
        _ => ("is right".into(), "is right".into()),
    };
    match &tuning.value {
        Some(value) => format!("{} = {} {found}", tuning.name, shown(value)),
        None => format!("no value of {} that was tried {missed}", tuning.name),
    }
}

pub(super) fn of_fit(fit: &Fit) -> Document {
    let tried = format!("tried {}{}", if fit.exhaustive { "all " } else { "" }, count(fit.tried, "combination"));
    let values = list(fit.values.iter().map(|(name, value)| format!("{name} = {}", shown(value))));
    let headline = match fit.targets.len() {
        _ if fit.values.is_empty() => "No answer that was tried has a figure for every target.".into(),
        1 if fit.reached => format!("The target is reached with {values}."),
        _ if fit.reached => format!("Every target is reached with {values}."),
        _ if fit.partial => format!("The closest so far is {values}."),
        1 => format!("The target is not reached. The closest is {values}."),
        _ => format!("Not every target is reached. The closest is {values}."),
    };
    let rows = fit.values.iter().map(|(name, value)| Row::new(name, [shown(value)]));
    let values = Section::table("Values", "", Table::new(["param", "value"], rows));
    let there = Section::statements("The answer there", [Statement::new(gist(&fit.result))]);
    let found = (!fit.values.is_empty()).then(|| [values, targets(&fit.targets), there]);
    Document {
        kind: "Tuning",
        headline,
        facts: [tried].into_iter().chain(seed_fact(fit.seed)).collect(),
        warning: partial_warning(fit.partial, fit.stopped),
        sections: found.into_iter().flatten().chain(misses(&fit.targets, fit.partial)).collect(),
        ..Document::default()
    }
}

fn targets(targets: &[Attainment]) -> Section {
    let row = |it: &Attainment| {
        let scale = Scale::of(&it.figure);
        let figures = [Some(it.target), Some(it.within), it.found].map(|value| value.map(|it| scale.cell(it)));
        let verdict = verdict(it.verdict.words(), it.verdict == Verdict::Reached);
        Row::new(it.figure.as_str(), figures.map(Option::unwrap_or_default).into_iter().chain([verdict]))
    };
    let table = Table::new(["figure", "target", "within", "found", "verdict"], targets.iter().map(row));
    Section::table("Targets", "", table.words_in(&[0, 4]))
}

pub(super) fn verdict(words: &str, is_reached: bool) -> Cell {
    Cell::from(words).tone(if is_reached { Tone::Good } else { Tone::Bad })
}

/// Why each target that is not reached is not. A search that stopped short can't tell.
fn misses(targets: &[Attainment], is_partial: bool) -> Option<Section> {
    let why = |it: &Attainment| {
        let scale = Scale::of(&it.figure);
        let (seen, found) = (between(it.seen?, |end| scale.show(end)), scale.show(it.found?));
        let (figure, target) = (&it.figure, scale.show(it.target));
        Some(Statement::new(match it.verdict {
            Verdict::TooHigh | Verdict::TooLow => {
                format!("{figure} can't reach {target} with these values: it was {seen} in those that were tried.")
            }
            Verdict::Missed if targets.len() == 1 => {
                format!("{figure} passes over {target}, and comes no nearer than {found}. Finer steps may reach it.")
            }
            Verdict::Missed => format!(
                "{figure} is {found}, and not {target}. It was {seen} in the trials, so the other targets pull it \
                 away or the steps are too coarse."
            ),
            _ => return None,
        }))
    };
    let reasons: Vec<Statement> = targets.iter().filter(|_| !is_partial).filter_map(why).collect();
    (!reasons.is_empty()).then(|| Section::statements("Not reached", reasons))
}
