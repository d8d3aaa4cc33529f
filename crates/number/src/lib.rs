//! Exact rational numbers of any size, which allocate nothing while they fit in 64 bits.

mod arithmetic;
mod text;

use std::cmp::Ordering;
use std::num::NonZeroI64;

pub use dashu_int::{IBig, UBig};
pub use dashu_ratio::RBig;
pub use text::ParseNumberError;

/// The most bits that a numerator or denominator may have, in a file or in a fight.
pub const MAX_BITS: usize = 1 << 16;

/// An exact rational number.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number(Form);

/// Always in lowest terms with a positive denominator, and `Small` whenever it fits, so equal numbers have one form.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Small(i64, NonZeroI64),
    Big(Box<RBig>),
}

const WHOLE: NonZeroI64 = NonZeroI64::new(1).unwrap();

impl Number {
    /// Nought.
    pub const ZERO: Number = Number::whole(0);
    /// One.
    pub const ONE: Number = Number::whole(1);

    /// A whole number.
    #[inline]
    pub const fn whole(value: i64) -> Number {
        Number(Form::Small(value, WHOLE))
    }

    /// `top / bottom` in lowest terms, or `None` if `bottom` is 0.
    #[inline]
    pub fn ratio(top: i64, bottom: i64) -> Option<Number> {
        match bottom {
            1 => Some(Number::whole(top)),
            2.. => {
                let common = arithmetic::gcd(top.unsigned_abs(), bottom.unsigned_abs()) as i64;
                Some(Number(Form::Small(top / common, NonZeroI64::new(bottom / common)?)))
            }
            _ => Number::whole(top).checked_div(&Number::whole(bottom)),
        }
    }

    /// The value, if it is whole and fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.to_small().filter(|&(_, bottom)| bottom == 1).map(|(top, _)| top)
    }

    /// The numerator and the positive denominator, if both fit.
    #[inline]
    #[doc(hidden)]
    pub fn to_small(&self) -> Option<(i64, i64)> {
        match self.0 {
            Form::Small(top, bottom) => Some((top, bottom.get())),
            Form::Big(_) => None,
        }
    }

    /// The same value as a big rational.
    #[doc(hidden)]
    pub fn to_big(&self) -> RBig {
        match &self.0 {
            Form::Small(top, bottom) => RBig::from_parts((*top).into(), bottom.get().unsigned_abs().into()),
            Form::Big(big) => (**big).clone(),
        }
    }

    /// The value as a place in a list, if it is whole and not below 0.
    #[inline]
    #[doc(hidden)]
    pub fn to_index(&self) -> Option<usize> {
        self.to_i64()?.try_into().ok()
    }

    /// The nearest float. It is for reports, and never touches a fight.
    pub fn to_f64(&self) -> f64 {
        match self.to_small() {
            Some((top, bottom)) if top.unsigned_abs() < 1 << 53 && bottom < 1 << 53 => top as f64 / bottom as f64,
            _ => self.to_big().to_f64().value(),
        }
    }

    /// Whether the denominator is 1.
    pub fn is_whole(&self) -> bool {
        match &self.0 {
            Form::Small(_, bottom) => *bottom == WHOLE,
            Form::Big(big) => big.denominator().is_one(),
        }
    }

    /// Whether this is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Form::Small(0, _))
    }

    /// About how many bytes it holds on the heap.
    #[inline]
    #[doc(hidden)]
    pub fn heap_bytes(&self) -> usize {
        match &self.0 {
            Form::Small(..) => 0,
            Form::Big(big) => size_of::<RBig>() + self.bits() / if big.denominator().is_one() { 7 } else { 3 },
        }
    }

    /// The size of the larger of the numerator and the denominator.
    #[doc(hidden)]
    pub fn bits(&self) -> usize {
        use dashu_base::BitTest;
        match &self.0 {
            Form::Small(top, bottom) => {
                64 - (top.unsigned_abs() | bottom.get().unsigned_abs()).leading_zeros() as usize
            }
            Form::Big(big) => big.numerator().bit_len().max(big.denominator().bit_len()),
        }
    }
}

impl Default for Number {
    #[inline]
    fn default() -> Number {
        Number::ZERO
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(value: i64) -> Number {
        Number::whole(value)
    }
}

#[doc(hidden)]
impl From<IBig> for Number {
    fn from(value: IBig) -> Number {
        RBig::from(value).into()
    }
}

#[doc(hidden)]
impl From<RBig> for Number {
    fn from(value: RBig) -> Number {
        let bottom = i64::try_from(value.denominator()).ok().and_then(NonZeroI64::new);
        match (i64::try_from(value.numerator()), bottom) {
            (Ok(top), Some(bottom)) => Number(Form::Small(top, bottom)),
            _ => Number(Form::Big(Box::new(value))),
        }
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        match (self.to_small(), other.to_small()) {
            (Some((a, b)), Some((c, d))) => (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b))),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
