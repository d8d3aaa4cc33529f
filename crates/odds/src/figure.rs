//! A chance or a mean, exact or rounded.

use std::fmt;

use serde::{Serialize, Serializer};
use turnwright_fight::words;
use turnwright_number::Number;

/// A chance or a mean. A chance is exactly 0 or 1 only if the thing is impossible or certain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// The true value.
    Exact(Number),
    /// A float, and a bound on its distance from the true value.
    Near {
        /// The float.
        value: f64,
        /// The bound.
        error: f64,
    },
}

impl Figure {
    pub(crate) const ZERO: Figure = Figure::Exact(Number::ZERO);

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match self {
            Figure::Exact(number) => number.to_f64(),
            Figure::Near { value, .. } => *value,
        }
    }

    /// The true value, if that is what this is.
    pub fn exact(&self) -> Option<&Number> {
        if let Figure::Exact(number) = self { Some(number) } else { None }
    }

    /// Whether it is known to be 0.
    pub fn is_zero(&self) -> bool {
        *self == Figure::ZERO
    }

    /// A chance as a percentage with at least `places` decimals, which reads 0% or 100% only if it is.
    #[doc(hidden)]
    pub fn percent(&self, places: usize) -> String {
        match self {
            Figure::Exact(number) => words::exact_percent(number, places),
            Figure::Near { value, .. } => words::percent(value.clamp(f64::MIN_POSITIVE, 1f64.next_down()), places),
        }
    }

    /// A bound on its error, as a share of its size if that is above 1.
    pub(crate) fn error(&self) -> f64 {
        match *self {
            Figure::Exact(_) => 0.0,
            Figure::Near { value, error } if value.is_finite() && error.is_finite() => error / value.abs().max(1.0),
            Figure::Near { .. } => f64::INFINITY,
        }
    }

    /// Whether it is greater, and not just by what may be rounding.
    pub(crate) fn is_above(&self, other: &Figure) -> bool {
        match (self, other) {
            (Figure::Exact(one), Figure::Exact(other)) => one > other,
            _ => self.to_f64() - other.to_f64() > 1e-12 * self.to_f64().abs(),
        }
    }

    /// `sign * self + shift`, where the sign is 1 or -1.
    pub(crate) fn scaled_and_shifted(self, sign: &Number, shift: &Number) -> Figure {
        match self {
            Figure::Exact(number) => Figure::Exact(&(&number * sign) + shift),
            Figure::Near { value, error } => {
                let error = error + (value.abs() + shift.to_f64().abs()) * f64::EPSILON;
                Figure::Near { value: value * sign.to_f64() + shift.to_f64(), error }
            }
        }
    }

    /// The same figure as a float, unless it is whole or too large for one.
    pub(crate) fn rounded(self) -> Figure {
        match (&self, self.to_f64()) {
            (Figure::Exact(number), value) if !number.is_whole() && value.is_finite() => {
                Figure::Near { value, error: value.abs() * f64::EPSILON + f64::MIN_POSITIVE }
            }
            _ => self,
        }
    }

    /// The same figure, given that it is a chance strictly between 0 and 1.
    pub(crate) fn uncertain(self) -> Figure {
        match self {
            Figure::Near { value, error } if value >= 1.0 || value <= 0.0 => {
                let inside = value.clamp(f64::MIN_POSITIVE, 1f64.next_down());
                Figure::Near { value: inside, error: error + (inside - value).abs() }
            }
            other => other,
        }
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Figure::Exact(number) => number.serialize(serializer),
            Figure::Near { value, .. } => value.serialize(serializer),
        }
    }
}

/// A whole number in full, and any other to six significant figures.
impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.to_f64();
        match self {
            Figure::Exact(number) if number.is_whole() => number.fmt(out),
            _ if value == 0.0 => out.write_str("0"),
            _ if !(1e-4..1e15).contains(&value.abs()) => write!(out, "{value:.5e}"),
            _ => write!(out, "{value:.*}", (5.0 - value.abs().log10().floor()).max(0.0) as usize),
        }
    }
}
