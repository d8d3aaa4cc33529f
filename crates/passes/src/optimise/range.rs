//! Bounds on a value.

use turnwright_number::Number;

use crate::Arith;

/// Both ends are included. The least and the greatest `i64` stand for no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

/// Stands in for no bound: it stays past 64 bits when a bound is added to it.
const FAR: i128 = 1 << 66;

impl Range {
    pub const ANY: Range = Range { low: i64::MIN, high: i64::MAX };
    pub const FLAG: Range = Range { low: 0, high: 1 };
    pub const NATURAL: Range = Range { low: 0, high: i64::MAX };

    pub fn new(low: i128, high: i128) -> Range {
        let (min, max) = (i128::from(i64::MIN), i128::from(i64::MAX));
        Range { low: low.clamp(min, max - 1) as i64, high: high.clamp(min + 1, max) as i64 }
    }

    pub fn exactly(value: i64) -> Range {
        Range::new(value.into(), value.into())
    }

    pub fn around(number: &Number) -> Range {
        match number.floor().to_i64().map(i128::from) {
            Some(floor) => Range::new(floor, floor + i128::from(!number.is_whole())),
            None if *number < Number::ZERO => Range::new(-FAR, -FAR),
            None => Range::new(FAR, FAR),
        }
    }

    pub fn only(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn hull(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The part that is in both. Code where there is none never runs, so any answer serves.
    pub fn meet(self, other: Range) -> Range {
        let both = Range { low: self.low.max(other.low), high: self.high.min(other.high) };
        if both.low <= both.high { both } else { self }
    }

    pub fn is_flag(self) -> bool {
        self.low >= 0 && self.high <= 1
    }

    pub fn ends(self) -> (i128, i128) {
        let low = if self.low == i64::MIN { -FAR } else { self.low.into() };
        (low, if self.high == i64::MAX { FAR } else { self.high.into() })
    }

    /// Bounds on `a op b`.
    pub fn apply(op: Arith, a: Range, b: Range) -> Range {
        if let Some((low, high)) = ring(op, a.ends(), b.ends()) {
            return Range::new(low, high);
        }
        let decided = |yes: bool, no: bool| Range { low: yes.into(), high: (!no || yes).into() };
        let (same, apart) = (a.only().is_some() && a == b, a.high < b.low || b.high < a.low);
        match op {
            Arith::FloorDiv if b.low > 0 => {
                let low = if a.low == i64::MIN { a.low } else { a.low.div_euclid(b.low).min(a.low.max(0) / b.high) };
                Range { low, high: if a.high == i64::MAX { a.high } else { a.high.max(0) / b.low } }
            }
            Arith::Mod if b.low > 0 => Range { low: 0, high: b.high },
            Arith::Gcd if b.low > 0 => Range { low: 1, high: b.high },
            Arith::Min => Range { low: a.low.min(b.low), high: a.high.min(b.high) },
            Arith::Max => Range { low: a.low.max(b.low), high: a.high.max(b.high) },
            Arith::Eq => decided(same, apart),
            Arith::Ne => decided(apart, same),
            Arith::Lt => decided(a.high < b.low, a.low >= b.high),
            Arith::Le => decided(a.high <= b.low, a.low > b.high),
            Arith::And => decided(a.low > 0 && b.low > 0, a.high < 1 || b.high < 1),
            Arith::Or => decided(a.low > 0 || b.low > 0, a.high < 1 && b.high < 1),
            _ => Range::ANY,
        }
    }

    /// Whether `a op b` needs no care on machine integers. See [`crate::Op::Arith`].
    pub fn is_plain(op: Arith, a: Range, b: Range) -> bool {
        match ring(op, (a.low.into(), a.high.into()), (b.low.into(), b.high.into())) {
            Some((low, high)) => i64::try_from(low).is_ok() && i64::try_from(high).is_ok(),
            None => a.low >= 0,
        }
    }
}

/// The least and the greatest sum, difference or product.
fn ring(op: Arith, a: (i128, i128), b: (i128, i128)) -> Option<(i128, i128)> {
    match op {
        Arith::Add => Some((a.0 + b.0, a.1 + b.1)),
        Arith::Sub => Some((a.0 - b.1, a.1 - b.0)),
        Arith::Mul => {
            let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(x, y)| x.saturating_mul(y));
            corners.into_iter().min().zip(corners.into_iter().max())
        }
        _ => None,
    }
}
