//! What typed text becomes in a workbook.

use quick_xml::escape::partial_escape;

use crate::sheet::Content;

/// A spreadsheet keeps this many digits of a number.
const MAX_DIGITS: usize = 15;

pub enum Value<'a> {
    Empty,
    Number(f64),
    Flag(bool),
    Text(&'a str),
}

impl<'a> Value<'a> {
    /// `old` is what the cell holds now.
    pub fn typed(text: &'a str, old: Option<(Content, &str)>) -> Value<'a> {
        // An ID that is kept as text must stay text for lookups, and a number in a date's cell would be a date.
        let keeps_text = match old {
            Some((Content::Typed, old)) => number(old).is_some(),
            Some((content, _)) => content == Content::Date,
            None => false,
        };
        match (text.trim(), number(text.trim())) {
            ("", _) => Value::Empty,
            (_, Some(number)) if !keeps_text => Value::Number(number),
            (word, _) if word.eq_ignore_ascii_case("true") => Value::Flag(true),
            (word, _) if word.eq_ignore_ascii_case("false") => Value::Flag(false),
            _ => Value::Text(text),
        }
    }

    /// The cell's attribute `t`, and its content. Text is written into the cell, so the shared strings don't change.
    pub fn xml(&self, prefix: &str) -> (&'static str, String) {
        match self {
            Value::Empty => ("", String::new()),
            Value::Number(number) => ("", format!("<{prefix}v>{number}</{prefix}v>")),
            Value::Flag(flag) => (" t=\"b\"", format!("<{prefix}v>{}</{prefix}v>", u8::from(*flag))),
            Value::Text(text) => {
                let text = partial_escape(guard_codes(text));
                let text = format!("<{prefix}t xml:space=\"preserve\">{text}</{prefix}t>");
                (" t=\"inlineStr\"", format!("<{prefix}is>{text}</{prefix}is>"))
            }
        }
    }
}

/// A plain decimal or a percentage, if a spreadsheet can hold it as it is written. So `007` and `1/3` stay text.
fn number(text: &str) -> Option<f64> {
    let (signed, exponent) = text.strip_suffix('%').map_or((text, 0), |rest| (rest, -2));
    let digits = signed.strip_prefix('-').unwrap_or(signed);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let is_plain = [whole, fraction].iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()))
        && whole.len() + fraction.len() <= MAX_DIGITS
        && (whole == "0" || !whole.starts_with('0'));
    format!("{signed}e{exponent}").parse().ok().filter(|_| is_plain)
}

/// In a workbook `_x000D_` is the code of a character, so such text needs its own `_` written as a code.
fn guard_codes(text: &str) -> String {
    let is_code = |rest: &[u8]| matches!(rest, [b'_', b'x', code @ .., b'_'] if code.iter().all(u8::is_ascii_hexdigit));
    let codes = text.match_indices('_').filter(|&(at, _)| text.as_bytes().get(at..at + 7).is_some_and(is_code));
    crate::edit::spliced(text, codes.map(|(at, _)| (at..at + 1, "_x005F_".into())).collect())
}
