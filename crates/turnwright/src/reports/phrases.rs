//! Words that several reports share.

use serde_json::Value as Json;

use crate::lab::usual_figures;
use crate::words::{field, figure, is_chance, list};
use crate::{Budget, Language, Named, Number, Wide, say};

/// The heads of a table's columns, from their ids. A column with no head has an empty id.
pub(super) fn heads<const N: usize>(lang: Language, ids: [&str; N]) -> [String; N] {
    ids.map(|id| if id.is_empty() { String::new() } else { lang.text(id) })
}

/// The name of a measure, which is the user's own unless it is `rounds`.
pub(super) fn measure(lang: Language, name: &str) -> String {
    say!(lang, "common-measure", name)
}

pub(super) fn mean_of(lang: Language, name: &str) -> String {
    say!(lang, "common-mean-of", measure = measure(lang, name))
}

/// What people call the field of an answer at this path, such as `win.heroes`. An expression stays as it is.
pub(super) fn field_name(lang: Language, path: &str) -> String {
    let is_word = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    match path.split_once('.').filter(|(_, name)| is_word(name)) {
        Some((_, side)) if is_chance(path) => say!(lang, "common-field-win", side),
        Some(("mean", name)) => say!(lang, "common-field-mean", measure = measure(lang, name)),
        Some(("measures", measure)) => say!(lang, "common-field-measure", measure),
        _ => say!(lang, "common-field", name = path),
    }
}

/// The value of the field at this path.
pub(super) fn field_value(lang: Language, path: &str, value: &Json) -> String {
    let text = field(path, value);
    if path == "status" { say!(lang, "common-status", status = text) } else { text }
}

/// The value of a param or a cell, on one line.
pub(super) fn value_text(lang: Language, value: &Json) -> String {
    match value {
        Json::Null => lang.text("common-none"),
        Json::String(text) => match text.parse::<Number>() {
            Ok(number) if text.contains('/') => figure(&number),
            _ => text.split_whitespace().collect::<Vec<_>>().join(" "),
        },
        Json::Array(items) => format!("[{}]", list(items.iter().map(|it| value_text(lang, it)))),
        Json::Object(cells) => {
            lang.clauses(cells.iter().map(|(column, cell)| format!("{column} {}", value_text(lang, cell))))
        }
        _ => value.to_string(),
    }
}

/// The main figures of any answer, on one line.
pub(super) fn gist(lang: Language, answer: &Json) -> String {
    let figures = usual_figures(answer).into_iter();
    lang.clauses(
        figures.map(|(path, value)| format!("{} {}", field_name(lang, &path), field_value(lang, &path, &value))),
    )
}

pub(super) fn seed_fact(lang: Language, seed: Option<Wide>) -> Option<String> {
    seed.map(|Wide(seed)| say!(lang, "common-seed", seed = seed.to_string()))
}

/// How far off a figure may be.
pub(super) fn error_fact(lang: Language, error: f64) -> String {
    if error == 0.0 {
        lang.text("common-exact")
    } else {
        say!(lang, "common-within", error = format!("{:.0e}", error * 1.5))
    }
}

/// The length of a stalemate is only the time that the engine took to notice it, so a mean that counts one says so.
pub(super) fn stalemate_fact<T>(lang: Language, reasons: &Named<T>) -> Option<String> {
    reasons.get("stalemate").map(|_| lang.text("common-stalemates"))
}

pub(super) fn why_stopped(lang: Language, budget: Option<Budget>) -> String {
    lang.text(match budget {
        Some(Budget::Cancelled) => "common-interrupted",
        Some(Budget::Time) => "common-out-of-time",
        Some(Budget::Memory) => "common-out-of-memory",
        Some(Budget::Positions) => "common-out-of-positions",
        Some(Budget::Steps) => "common-out-of-steps",
        _ => "common-out-of-budget",
    })
}

/// Says that an answer is partial, and why.
pub(super) fn partial_warning(lang: Language, is_partial: bool, stopped: Option<Budget>) -> Option<String> {
    is_partial.then(|| say!(lang, "common-partial", why = why_stopped(lang, stopped)))
}
