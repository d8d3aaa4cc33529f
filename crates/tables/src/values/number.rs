//! Numbers as people write them: `1,234.5`, `1 234,5`, `50%`, `1/2`, `１２`.

use turnwright_number::Number;

/// With more digits in its exponent, a few bytes would cost kilobytes.
const MAX_EXPONENT_DIGITS: usize = 3;

/// Reads a number whose decimal mark is `mark`. The other mark, spaces and apostrophes may group thousands.
pub fn parse(text: &str, mark: char) -> Option<Number> {
    if !text.is_ascii() {
        let narrowed: String = text.chars().map(narrow).collect();
        return if narrowed.is_ascii() { parse(&narrowed, mark) } else { None };
    }
    if let Some(percent) = text.strip_suffix('%') {
        return fraction(percent.trim_end(), mark)?.checked_div(&Number::whole(100));
    }
    fraction(text, mark)
}

fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '−' | '–' => '-',
        '⁄' => '/',
        '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

fn fraction(text: &str, mark: char) -> Option<Number> {
    let Some((top, bottom)) = text.split_once('/') else { return decimal(text, mark) };
    // A spreadsheet shows 3/2 as `1 1/2`.
    let Some((whole, top)) = top.trim_end().rsplit_once(' ') else {
        return decimal(top.trim_end(), mark)?.checked_div(&decimal(bottom.trim_start(), mark)?);
    };
    let (top, bottom) = (top.parse::<u8>().ok().filter(|_| top.len() < 3)?, bottom.parse::<u16>().ok()?);
    let part = Number::ratio(top.into(), bottom.into()).filter(|part| *part < Number::ONE)?;
    let size = Number::whole(whole.trim_end().parse().ok()?);
    Some(if whole.starts_with('-') { &size - &part } else { &size + &part })
}

fn decimal(text: &str, mark: char) -> Option<Number> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (digits, exponent) = unsigned.split_once(['e', 'E']).map_or((unsigned, None), |(a, b)| (a, Some(b)));
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    let is_valid = is_grouped(whole, mark)
        && is_digits(fraction)
        && whole.len() + fraction.len() > 0
        && exponent.is_none_or(|exponent| exponent.trim_start_matches(['-', '+']).len() <= MAX_EXPONENT_DIGITS);
    if !is_valid {
        return None;
    }
    let whole = whole.chars().filter(char::is_ascii_digit);
    let size = if exponent.is_none() && digits.len() <= 18 {
        let top = whole.chain(fraction.chars()).fold(0, |sum, digit| sum * 10 + i64::from(digit as u8 - b'0'));
        Number::ratio(top, 10i64.pow(fraction.len() as u32))?
    } else {
        format!("{}.{fraction}e{}", whole.collect::<String>(), exponent.unwrap_or("0")).parse().ok()?
    };
    Some(if text.starts_with('-') { -&size } else { size })
}

/// Whether this is plain digits, or digits in threes with one separator that is not the decimal mark.
fn is_grouped(whole: &str, mark: char) -> bool {
    let Some(separator) = whole.chars().find(|c| !c.is_ascii_digit()) else { return true };
    let mut groups = whole.split(separator);
    separator != mark
        && matches!(separator, ',' | '.' | ' ' | '\'' | '_')
        && groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
