//! Lists in a cell: `a, b`, `a|b`, `甲、乙` or `['a', 'b']`.

use super::decimal::Decimal;
use crate::TableError;
use crate::place::quoted;
use crate::sheet::trim;

const COMMAS: [char; 2] = [',', '，'];
const OTHERS: [char; 6] = [';', '；', '|', '｜', '、', '\n'];

/// An item in quotes may hold a separator.
pub fn texts(text: &str) -> Vec<&str> {
    let is_separator = |c| COMMAS.contains(&c) || OTHERS.contains(&c);
    let mut rest = unbracketed(text);
    let mut items = Vec::new();
    while !rest.is_empty() {
        let in_quotes = ['"', '\''].into_iter().find_map(|quote| rest.strip_prefix(quote)?.split_once(quote));
        let in_quotes =
            in_quotes.filter(|(_, after)| after.trim_start_matches(' ').chars().next().is_none_or(is_separator));
        let (item, after) = in_quotes.or_else(|| rest.split_once(is_separator)).unwrap_or((rest, ""));
        items.extend(Some(trim(item)).filter(|item| !item.is_empty()));
        rest = trim(after);
    }
    items
}

/// Commas separate numbers only where nothing else does, since they may be part of a number.
pub fn numbers(text: &str, decimal: Decimal) -> Result<Vec<&str>, TableError> {
    if text.contains(OTHERS) {
        return Ok(split(text, &OTHERS));
    }
    let items = split(text, &COMMAS);
    if let [only] = items[..]
        && only.contains(' ')
        && only.split(' ').all(|part| !part.starts_with('0') && part.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return Err(TableError::new(format!("{} could be one number, or a list of several", quoted(text)))
            .help("put `|` between the numbers, or after the only one"));
    }
    let tight_commas = text.matches(',').count() - text.matches(", ").count();
    let has_thousands = items.iter().skip(1).any(|item| {
        item.len() == 3
            && item.bytes().all(|byte| byte.is_ascii_digit())
            && (item.starts_with('0') || text.contains(", "))
    });
    let has_decimals = decimal == Decimal::Comma && (items.len() == 2 || text.contains(", "));
    if tight_commas > 0 && (has_thousands || has_decimals) {
        return Err(TableError::new(format!(
            "a comma in {} could be part of a number, or lie between two",
            quoted(text)
        ))
        .help("put `|` between the numbers, or after the only one"));
    }
    Ok(items)
}

/// The items of a list whose commas, if any, are part of its numbers.
pub fn undivided_numbers(text: &str) -> Vec<&str> {
    if text.contains(OTHERS) || !text.contains(COMMAS) { split(text, &OTHERS) } else { Vec::new() }
}

fn split<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let items = unbracketed(text).split(separators);
    items.map(|item| trim(item).trim_matches(['"', '\''])).filter(|item| !item.is_empty()).collect()
}

fn unbracketed(text: &str) -> &str {
    let inside = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
    trim(inside.filter(|inside| !inside.contains(['[', ']'])).unwrap_or(text))
}
