//! Numbers as text and as JSON. Decimals are read from their digits, never through a float.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{IBig, MAX_BITS, Number, RBig, UBig};

/// The digits of the largest number of [`MAX_BITS`] bits, so that any whole number that a fight writes can be read.
const MAX_DIGITS: usize = MAX_BITS * 30_103 / 100_000 + 1;

/// Why a text is not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseNumberError {
    /// It has some other shape.
    #[error("expected a number, such as 12, -0.5 or 7/2")]
    Malformed,
    /// It is a fraction over 0.
    #[error("a fraction can't have 0 as its denominator")]
    ZeroDenominator,
    /// It passes [`MAX_BITS`].
    #[error("a number may have at most {MAX_BITS} bits, or {MAX_DIGITS} digits")]
    TooLong,
}

impl FromStr for Number {
    type Err = ParseNumberError;

    /// Reads `12`, `-0.5`, `1e3` or `7/2`.
    fn from_str(text: &str) -> Result<Number, ParseNumberError> {
        if let Ok(whole) = text.parse::<i64>() {
            return Ok(whole.into());
        }
        let number = match text.split_once('/') {
            Some((top, bottom)) => {
                decimal(top.trim())?.checked_div(&decimal(bottom.trim())?).ok_or(ParseNumberError::ZeroDenominator)?
            }
            None => decimal(text)?,
        };
        if number.bits() > MAX_BITS { Err(ParseNumberError::TooLong) } else { Ok(number) }
    }
}

fn decimal(text: &str) -> Result<Number, ParseNumberError> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i64 = exponent.parse::<i32>().map_err(|_| ParseNumberError::Malformed)?.into();
    let unsigned = digits.strip_prefix(['-', '+']).unwrap_or(digits);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let joined = [whole, fraction].concat();
    if joined.is_empty() || !joined.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseNumberError::Malformed);
    }
    if joined.len() + exponent.unsigned_abs() as usize > MAX_DIGITS {
        return Err(ParseNumberError::TooLong);
    }
    let size: IBig = joined.parse().map_err(|_| ParseNumberError::Malformed)?;
    let top = if digits.starts_with('-') { -size } else { size };
    let shift = exponent - fraction.len() as i64;
    let power = UBig::from(10u8).pow(shift.unsigned_abs() as usize);
    Ok(if shift < 0 { RBig::from_parts(top, power).into() } else { (top * power).into() })
}

impl Number {
    /// Appends the JSON form: a number if it is whole and below 2^53 in size, else a string in lowest terms.
    #[inline]
    #[doc(hidden)]
    pub fn write_json(&self, out: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        if let Some(whole) = self.to_json_number() {
            return out.extend_from_slice(digits.format(whole).as_bytes());
        }
        out.push(b'"');
        match self.to_small() {
            Some((top, bottom @ 2..)) => {
                out.extend_from_slice(digits.format(top).as_bytes());
                out.push(b'/');
                out.extend_from_slice(digits.format(bottom).as_bytes());
            }
            _ => out.extend_from_slice(self.to_string().as_bytes()),
        }
        out.push(b'"');
    }

    #[inline]
    fn to_json_number(&self) -> Option<i64> {
        self.to_i64().filter(|whole| whole.unsigned_abs() < 1 << 53)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_small() {
            Some((top, 1)) => top.fmt(out),
            Some((top, bottom)) if out.width().is_none() && out.precision().is_none() => write!(out, "{top}/{bottom}"),
            Some((top, bottom)) => out.pad(&format!("{top}/{bottom}")),
            None => out.pad(&self.to_big().to_string()),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_json_number() {
            Some(whole) => serializer.serialize_i64(whole),
            None => serializer.collect_str(self),
        }
    }
}

/// Reads what `Serialize` writes. A float is refused, since its digits are lost by the time it gets here.
impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Number, D::Error> {
        deserializer.deserialize_any(ExactNumber)
    }
}

struct ExactNumber;

impl de::Visitor<'_> for ExactNumber {
    type Value = Number;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a whole number, or a string such as \"7/2\"")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Number, E> {
        Ok(value.into())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Number, E> {
        Ok(IBig::from(value).into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
        text.parse().map_err(E::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn json(text: &str) -> String {
        let mut out = Vec::new();
        text.parse::<Number>().unwrap().write_json(&mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn decimals_are_exact() {
        assert_eq!(json("0.1"), r#""1/10""#);
        assert_eq!(json("-2.50e1"), "-25");
        assert_eq!(json("14/4"), r#""7/2""#);
        assert_eq!(json("9007199254740991"), "9007199254740991");
        assert_eq!(json("9007199254740992"), r#""9007199254740992""#);
        assert_eq!(json("1e20"), r#""100000000000000000000""#);
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", ".", "-", "1e", "inf", "nan", "1/2/3", "0x10", "1 2", "--1"] {
            assert_eq!(text.parse::<Number>(), Err(ParseNumberError::Malformed), "{text}");
        }
        assert_eq!("1/0".parse::<Number>(), Err(ParseNumberError::ZeroDenominator));
        assert_eq!("1e999999".parse::<Number>(), Err(ParseNumberError::TooLong));
    }
}
