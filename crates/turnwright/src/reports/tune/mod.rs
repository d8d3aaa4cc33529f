//! The report of a search for the right values of params.

pub(super) mod rows;

use turnwright_report::{Cell, Document, Row, Section, Statement, Table, Tone};

use crate::lab::{Aim, Attainment, Fit, Tuning, Verdict};
use crate::reports::phrases::{field_name, gist, heads, partial_warning, seed_fact};
use crate::reports::shifts::Scale;
use crate::words::{figure, is_chance, shown};
use crate::{Language, say};

/// `values` is how many there were to try.
pub(super) fn document(lang: Language, tuning: &Tuning, aim: &Aim, values: u64) -> Document {
    let tried = say!(lang, "tune-tried-values", tried = tuning.tried, values);
    let stopped = tuning.stopped_at.as_ref().map(|value| say!(lang, "tune-stopped-at", value = shown(value)));
    let there = tuning
        .value
        .as_ref()
        .map(|_| Section::statements(lang.text("tune-there"), [Statement::new(gist(lang, &tuning.result))]));
    Document {
        kind: lang.text("tune-kind"),
        headline: headline(lang, tuning, aim),
        facts: [Some(tried), seed_fact(lang, tuning.seed), stopped].into_iter().flatten().collect(),
        warning: partial_warning(lang, tuning.partial, tuning.stopped),
        sections: there.into_iter().chain(misses(lang, &tuning.targets, tuning.partial)).collect(),
        ..Document::default()
    }
}

fn headline(lang: Language, tuning: &Tuning, aim: &Aim) -> String {
    let name = &tuning.name;
    match (tuning.value.as_ref().map(shown), aim) {
        (Some(value), Aim::First(condition)) => say!(lang, "tune-least", name, value, condition),
        (Some(value), Aim::Last(condition)) => say!(lang, "tune-greatest", name, value, condition),
        (Some(value), Aim::Closest { figure: path, target, .. }) => {
            let id = if tuning.partial { "tune-closest-so-far" } else { "tune-closest" };
            let target = if is_chance(path) { figure(&(target * &100.into())) + "%" } else { figure(target) };
            say!(lang, id, name, value, figure = field_name(lang, path), target)
        }
        (Some(value), _) => say!(lang, "tune-right", name, value),
        (None, Aim::First(condition) | Aim::Last(condition)) => say!(lang, "tune-none-gives", name, condition),
        (None, Aim::Closest { figure: path, .. }) => {
            say!(lang, "tune-none-has-figure", name, figure = field_name(lang, path))
        }
        (None, _) => say!(lang, "tune-none-right", name),
    }
}

pub(super) fn of_fit(lang: Language, fit: &Fit) -> Document {
    let tried = say!(lang, if fit.exhaustive { "tune-tried-all" } else { "tune-tried" }, tried = fit.tried);
    let values = lang.list(fit.values.iter().map(|(name, value)| format!("{name} = {}", shown(value))));
    let headline = match fit.targets.len() {
        _ if fit.values.is_empty() => lang.text("tune-no-figures"),
        1 if fit.reached => say!(lang, "tune-reached", values),
        _ if fit.reached => say!(lang, "tune-all-reached", values),
        _ if fit.partial => say!(lang, "tune-fit-so-far", values),
        1 => say!(lang, "tune-not-reached", values),
        _ => say!(lang, "tune-not-all-reached", values),
    };
    let rows = fit.values.iter().map(|(name, value)| Row::new(name, [shown(value)]));
    let values =
        Section::table(lang.text("tune-values"), "", Table::new(heads(lang, ["head-param", "head-value"]), rows));
    let there = Section::statements(lang.text("tune-there"), [Statement::new(gist(lang, &fit.result))]);
    let found = (!fit.values.is_empty()).then(|| [values, targets(lang, &fit.targets), there]);
    Document {
        kind: lang.text("tune-kind"),
        headline,
        facts: [tried].into_iter().chain(seed_fact(lang, fit.seed)).collect(),
        warning: partial_warning(lang, fit.partial, fit.stopped),
        sections: found.into_iter().flatten().chain(misses(lang, &fit.targets, fit.partial)).collect(),
        ..Document::default()
    }
}

fn targets(lang: Language, targets: &[Attainment]) -> Section {
    let row = |it: &Attainment| {
        let scale = Scale::of(&it.figure);
        let figures = [Some(it.target), Some(it.within), it.found].map(|value| value.map(|it| scale.cell(it)));
        let verdict = verdict(lang, it.verdict.words(), it.verdict == Verdict::Reached);
        Row::new(field_name(lang, &it.figure), figures.map(Option::unwrap_or_default).into_iter().chain([verdict]))
    };
    let table = Table::new(
        heads(lang, ["head-figure", "head-target", "head-within", "head-found", "head-verdict"]),
        targets.iter().map(row),
    );
    Section::table(lang.text("tune-targets"), "", table.words_in(&[0, 4]))
}

fn verdict(lang: Language, words: &str, is_reached: bool) -> Cell {
    Cell::from(verdict_name(lang, words)).tone(if is_reached { Tone::Good } else { Tone::Bad })
}

/// `words` are those of [`Verdict::words`], or `stopped`.
fn verdict_name(lang: Language, words: &str) -> String {
    lang.text(match words {
        "reached" => "tune-verdict-reached",
        "too high" => "tune-verdict-too-high",
        "too low" => "tune-verdict-too-low",
        "no figure" => "tune-verdict-no-figure",
        "stopped" => "tune-verdict-stopped",
        _ => "tune-verdict-missed",
    })
}

/// Why each target that is not reached is not. A search that stopped short can't tell.
fn misses(lang: Language, targets: &[Attainment], is_partial: bool) -> Option<Section> {
    let why = |it: &Attainment| {
        let scale = Scale::of(&it.figure);
        let (seen, found) = (lang.between(it.seen?, |end| scale.show(end)), scale.show(it.found?));
        let (figure, target) = (field_name(lang, &it.figure), scale.show(it.target));
        Some(Statement::new(match it.verdict {
            Verdict::TooHigh | Verdict::TooLow => {
                say!(lang, "tune-out-of-reach", figure, target, seen)
            }
            Verdict::Missed if targets.len() == 1 => {
                say!(lang, "tune-passes-over", figure, target, found)
            }
            Verdict::Missed => say!(lang, "tune-pulled-away", figure, found, target, seen),
            _ => return None,
        }))
    };
    let reasons: Vec<Statement> = targets.iter().filter(|_| !is_partial).filter_map(why).collect();
    (!reasons.is_empty()).then(|| Section::statements(lang.text("tune-misses"), reasons))
}
