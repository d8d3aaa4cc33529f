//! Small pieces of prose that messages and reports share.

use std::fmt::Display;

use turnwright_number::Number;

/// The items, with commas between them.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `1 round`, or `1,200 rounds`.
pub fn count(how_many: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(how_many), if how_many == 1 { "" } else { "s" })
}

/// A whole number with commas between its thousands.
pub fn thousands(whole: u64) -> String {
    match whole {
        0..1000 => whole.to_string(),
        _ => format!("{},{:03}", thousands(whole / 1000), whole % 1000),
    }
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
