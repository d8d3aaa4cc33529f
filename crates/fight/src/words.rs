//! Figures as text, and the pieces of English that error messages share.

use std::fmt::Display;

use serde_json::Value as Json;
pub use turnwright_messages::thousands;
use turnwright_number::Number;

use crate::Value;

/// A JSON value as a person would type it: a string has no quotes.
pub fn as_text(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The items, with commas between them.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `1 round`, or `1,200 rounds`.
pub fn count(how_many: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(how_many), if how_many == 1 { "" } else { "s" })
}

/// An exact number: as a decimal if a short one is exact, and otherwise as a fraction.
pub fn figure(number: &Number) -> String {
    const PLACES: usize = 6;
    const SCALE: u64 = 10u64.pow(PLACES as u32);
    match (number * &Number::whole(SCALE as i64)).to_i64() {
        Some(scaled) if !number.is_whole() => {
            let (sign, size) = (if scaled < 0 { "-" } else { "" }, scaled.unsigned_abs());
            format!("{sign}{}.{:0PLACES$}", size / SCALE, size % SCALE).trim_end_matches('0').into()
        }
        _ => number.to_string(),
    }
}

/// A chance from 0 to 1 as a percentage, with `places` decimals, or more where it would else read as 0% or 100%.
pub fn percent(chance: f64, places: usize) -> String {
    if chance <= 0.0 || chance >= 1.0 {
        return if chance <= 0.0 { "0%" } else { "100%" }.into();
    }
    let most = places.max(6);
    let reads_as_uncertain = |text: &String| text.parse().is_ok_and(|shown: f64| shown > 0.0 && shown < 100.0);
    match (places..=most).map(|places| format!("{:.places$}", chance * 100.0)).find(reads_as_uncertain) {
        Some(text) => text + "%",
        None if chance < 0.5 => format!("<0.{}1%", "0".repeat(most - 1)),
        None => format!(">99.{}%", "9".repeat(most)),
    }
}

/// [`percent`] of an exact chance, which may be nearer to 0 or 1 than a float can tell.
pub fn exact_percent(chance: &Number, places: usize) -> String {
    let is_certain = chance.is_zero() || *chance == Number::ONE;
    let near = chance.to_f64();
    percent(if is_certain { near } else { near.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON) }, places)
}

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

/// The same, with its sign.
pub fn signed(change: f64) -> String {
    format!("{}{}", if change > 0.0 { "+" } else { "" }, estimate(change))
}

/// Enough decimals of a percentage to tell the ends of this interval apart.
pub fn places([low, high]: [f64; 2]) -> usize {
    (-(100.0 * (high - low)).log10()).ceil().clamp(1.0, 4.0) as usize
}

/// The field of an answer at this path.
pub fn field(path: &str, value: &Json) -> String {
    let is_chance = is_chance(path);
    let exact = value.as_str().and_then(|text| text.parse::<Number>().ok());
    match (value, exact) {
        (Json::Null, _) => "-".into(),
        (_, Some(exact)) if is_chance => exact_percent(&exact, 1),
        (_, Some(exact)) if exact.is_whole() || exact.bits() < 20 => figure(&exact),
        (_, Some(exact)) => estimate(exact.to_f64()),
        (Json::Number(number), _) => match number.as_f64() {
            Some(chance) if is_chance => percent(chance, 1),
            Some(float) if number.is_f64() => estimate(float),
            _ => number.to_string(),
        },
        (Json::String(text), _) => text.clone(),
        (other, _) => other.to_string(),
    }
}

/// Whether the field of an answer at this path is a chance.
pub fn is_chance(path: &str) -> bool {
    let is_word = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    matches!(path, "draw" | "endless" | "unfinished") || path.strip_prefix("win.").is_some_and(is_word)
}

/// The value of a stat or a param.
pub fn shown(value: &Value) -> String {
    value.number().map_or_else(|| value.to_string(), figure)
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(100).collect();
    let distances = candidates.into_iter().map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    let (distance, name) = distances.min_by_key(|(distance, _)| *distance)?;
    (distance <= word.chars().count().div_ceil(3)).then_some(name)
}

/// `did you mean ...?` for an unknown word, or else the candidates, called `these`.
pub fn suggest<'a>(word: &str, these: &str, candidates: impl IntoIterator<Item = &'a str> + Clone) -> String {
    match nearest(word, candidates.clone()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the {these} are {}", list(candidates)),
    }
}

/// The text, cut short if it would flood a message.
pub fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_reads_as_certain() {
        let shown = [0.0, 1.0, 0.5, 0.9998, 0.00002, 1e-30, 1.0 - 1e-15].map(|chance| percent(chance, 1));
        assert_eq!(shown, ["0%", "100%", "50.0%", "99.98%", "0.002%", "<0.000001%", ">99.999999%"]);
        let tiny: Number = "1e-400".parse().unwrap();
        assert_eq!(exact_percent(&tiny, 1), "<0.000001%");
        assert_eq!(exact_percent(&(&Number::ONE - &tiny), 1), ">99.999999%");
    }

    #[test]
    fn figures_stay_exact() {
        let shown = ["7/2", "-1/20", "1/3", "10"].map(|text| figure(&text.parse().unwrap()));
        assert_eq!(shown, ["3.5", "-0.05", "1/3", "10"]);
        assert_eq!(count(1_002_003, "round"), "1,002,003 rounds");
    }
}
