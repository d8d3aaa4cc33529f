//! Counts and sizes, as people type them.

use crate::{Number, Wide};

/// A side whose units are drawn, as `SIDE` or `SIDE=SIZE`.
pub fn parse_draw(text: &str) -> Result<(String, Option<usize>), String> {
    let Some((side, size)) = text.split_once('=') else { return Ok((text.into(), None)) };
    Ok((side.trim().into(), Some(size.trim().parse().map_err(|_| "expected a side and a size, such as heroes=3")?)))
}

/// A count above 0, which may be written as `2M` or `1e9`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let count = parse_quantity(text, &[("", 1), ("k", 1_000), ("m", 1_000_000), ("g", 1_000_000_000)]);
    let count = count.filter(Number::is_whole).ok_or("expected a count above 0, such as 5000, 2M or 1e9")?;
    Ok(saturated(&count))
}

/// A positive figure, times the worth of the unit that follows it. It is exact, since 4.1 million is not whole in floats.
pub fn parse_quantity(text: &str, units: &[(&str, i64)]) -> Option<Number> {
    let text = text.trim().replace('_', "").to_lowercase();
    let figure = text.trim_end_matches(char::is_alphabetic);
    let &(_, worth) = units.iter().find(|(unit, _)| *unit == &text[figure.len()..])?;
    figure.trim().parse::<Number>().ok().filter(|figure| *figure > Number::ZERO).map(|figure| &figure * &worth.into())
}

/// The whole part of a quantity, or the most that 64 bits hold.
pub fn saturated(quantity: &Number) -> u64 {
    Wide::try_from(quantity.floor()).map_or(u64::MAX, |whole| whole.0)
}

/// A count of playouts, which may be 0.
pub fn parse_playouts(text: &str) -> Result<u64, String> {
    let wrong = |_| "expected a number of playouts, such as 100 or 5k".to_owned();
    if text.trim() == "0" { Ok(0) } else { parse_count(text).map_err(wrong) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_with_decimals_is_exact() {
        for tenths in 1..1000 {
            for (unit, worth) in [("k", 100), ("M", 100_000), ("G", 100_000_000)] {
                assert_eq!(parse_count(&format!("{}.{}{unit}", tenths / 10, tenths % 10)), Ok(tenths * worth));
            }
        }
        assert_eq!(parse_count("9007199254740993"), Ok((1 << 53) + 1));
        assert_eq!(parse_count("1e30"), Ok(u64::MAX));
        assert!(parse_count("1.0005k").is_err() && parse_count("1.00000000000000000001").is_err());
    }
}
