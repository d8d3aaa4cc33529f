//! Estimates and fields of answers, in words for people.

use serde_json::Value;
use turnwright::words::{figure, percent};
use turnwright::{Budget, Error, Number};

use crate::context::{Context, Exit};

/// An estimate, to about four digits.
pub fn estimate(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        ..0.001 | 1e15.. => format!("{value:.2e}"),
        ..0.1 => format!("{value:.3}"),
        ..100.0 => format!("{value:.2}"),
        ..10_000.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

pub fn between([low, high]: [f64; 2], show: impl Fn(f64) -> String) -> String {
    format!("{} to {}", show(low), show(high))
}

/// Enough decimals of a percentage to tell the ends of this interval apart.
pub fn places([low, high]: [f64; 2]) -> usize {
    (-(100.0 * (high - low)).log10()).ceil().clamp(1.0, 4.0) as usize
}

/// A bar that is `width` cells long when full.
pub fn bar(share: f64, width: usize) -> String {
    let eighths = (share * (8 * width) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// The field of an answer at this path.
pub fn field(path: &str, value: &Value) -> String {
    let is_word = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let is_chance = matches!(path, "draw" | "endless" | "unfinished") || path.strip_prefix("win.").is_some_and(is_word);
    let exact = value.as_str().and_then(|text| text.parse::<Number>().ok());
    match (value, exact) {
        (Value::Null, _) => "-".into(),
        (_, Some(exact)) if is_chance => turnwright::words::exact_percent(&exact, 1),
        (_, Some(exact)) if exact.is_whole() || exact.bits() < 20 => figure(&exact),
        (_, Some(exact)) => estimate(exact.to_f64()),
        (Value::Number(number), _) => match number.as_f64() {
            Some(chance) if is_chance => percent(chance, 1),
            Some(float) if number.is_f64() => estimate(float),
            _ => number.to_string(),
        },
        (Value::String(text), _) => text.clone(),
        (other, _) => other.to_string(),
    }
}

/// A value of a param.
pub fn setting(value: &turnwright::Value) -> String {
    value.number().map_or_else(|| value.to_string(), figure)
}

/// The heart of any command's answer, on one line.
pub fn gist(answer: &Value) -> String {
    let parts = turnwright::lab::usual_figures(answer).into_iter();
    parts.map(|(path, value)| format!("{path} {}", field(&path, &value))).collect::<Vec<_>>().join(", ")
}

/// How a command exits, with a note if its answer is partial.
pub fn exit(stopped: Option<Budget>, context: &Context) -> Exit {
    let why = match stopped {
        None => return Exit::Answered,
        Some(Budget::Cancelled) => "it was interrupted".into(),
        Some(Budget::Steps) => "fights ran out of steps\nhelp: give the game a `max_rounds`, raise --max-steps, \
                                or lower it so that `sim` can afford to count such fights as unfinished"
            .into(),
        Some(budget) => Error::from(budget).to_string(),
    };
    context.note(format!("the answer is partial: {}", why.replace("\nhelp: ", "; ")));
    Exit::OutOfBudget
}
