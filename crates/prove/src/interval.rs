//! Intervals of integers of any size.

use std::ops::{Add, Sub};

use turnwright_passes::{Arith, FORGOTTEN, Op, Slot};

/// Stands for an end that is open, while a result is worked out.
const INFINITY: i128 = 1 << 100;

/// The integers from `low` to `high`. It is never empty. `i64::MIN` and `i64::MAX` leave that end open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub const ALL: Interval = Interval { low: i64::MIN, high: i64::MAX };
    pub const FLAG: Interval = Interval { low: 0, high: 1 };

    /// An end that doesn't fit is moved outwards.
    #[inline]
    fn between(low: i128, high: i128) -> Interval {
        let (least, most) = (i128::from(i64::MIN), i128::from(i64::MAX));
        Interval { low: low.clamp(least, most - 1) as i64, high: high.clamp(least + 1, most) as i64 }
    }

    #[inline]
    pub fn of(value: i64) -> Interval {
        Interval::between(value.into(), value.into())
    }

    /// What a word of memory may stand for.
    #[inline]
    pub fn of_word(word: i64) -> Interval {
        if word <= FORGOTTEN { Interval::ALL } else { Interval::of(word) }
    }

    pub fn at_least(low: i64) -> Interval {
        Interval::between(low.into(), INFINITY)
    }

    pub fn at_most(high: i64) -> Interval {
        Interval::between(-INFINITY, high.into())
    }

    /// The valid indices of a list that isn't empty.
    pub fn indices(len: usize) -> Interval {
        Interval { low: 0, high: len.max(1) as i64 - 1 }
    }

    #[inline]
    fn ends(self) -> [i128; 2] {
        let low = if self.low == i64::MIN { -INFINITY } else { self.low.into() };
        [low, if self.high == i64::MAX { INFINITY } else { self.high.into() }]
    }

    /// Its one value, if it has only one.
    #[inline]
    pub fn value(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn has_at_most(self, values: usize) -> bool {
        let [low, high] = self.ends();
        high - low < values as i128
    }

    #[inline]
    pub fn contains(self, other: Interval) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    #[inline]
    pub fn join(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    #[inline]
    pub fn meet(self, other: Interval) -> Option<Interval> {
        Some(Interval { low: self.low.max(other.low), high: self.high.min(other.high) }).filter(|it| it.low <= it.high)
    }

    /// All that is at least as great as some value of it.
    #[inline]
    pub fn upwards(self) -> Interval {
        Interval { high: i64::MAX, ..self }
    }

    /// All that is no greater than some value of it.
    #[inline]
    pub fn downwards(self) -> Interval {
        Interval { low: i64::MIN, ..self }
    }

    /// Leaves out a value, if that is at an end.
    pub fn without(self, value: i64) -> Option<Interval> {
        let [below, above] = [Interval::of(value) - Interval::of(1), Interval::of(value) + Interval::of(1)];
        [below.downwards(), above.upwards()].into_iter().filter_map(|side| self.meet(side)).reduce(Interval::join)
    }

    pub fn sqrt(self) -> Interval {
        let high = if self.high == i64::MAX { i64::MAX } else { self.high.max(0).isqrt() };
        Interval { low: self.low.max(0).isqrt(), high }
    }

    /// Holds every result of an operation.
    pub fn apply(op: Arith, a: Interval, b: Interval) -> Interval {
        if let Some(result) = a.value().zip(b.value()).and_then(|(a, b)| op.small(a, b)) {
            return Interval::of(result);
        }
        let ([a_low, a_high], [b_low, b_high]) = (a.ends(), b.ends());
        let corners = |result: fn(i128, i128) -> i128| {
            let all = [result(a_low, b_low), result(a_low, b_high), result(a_high, b_low), result(a_high, b_high)];
            Interval::between(all.into_iter().fold(i128::MAX, i128::min), all.into_iter().fold(i128::MIN, i128::max))
        };
        let flag = |must: bool, may: bool| Interval { low: must.into(), high: may.into() };
        let are_flags = Interval::FLAG.contains(a.join(b));
        match op {
            Arith::Add => a + b,
            Arith::Sub => a - b,
            Arith::Mul => corners(i128::saturating_mul),
            Arith::FloorDiv if b_low > 0 => corners(|a, b| if a.abs() == INFINITY { a } else { a.div_euclid(b) }),
            Arith::Mod if a_low >= 0 && a_high < b_low => a,
            Arith::Mod if b_low > 0 => Interval::between(0, b_high - 1),
            Arith::Gcd if b_low > 0 => Interval::between(1, b_high),
            Arith::Min => corners(i128::min),
            Arith::Max => corners(i128::max),
            Arith::And if are_flags => corners(i128::min),
            Arith::Or if are_flags => corners(i128::max),
            Arith::Eq => flag(false, a.meet(b).is_some()),
            Arith::Ne => flag(a.meet(b).is_none(), true),
            Arith::Lt => flag(a_high < b_low, a_low < b_high),
            Arith::Le => flag(a_high <= b_low, a_low <= b_high),
            Arith::Div | Arith::FloorDiv | Arith::Mod | Arith::Gcd | Arith::And | Arith::Or => Interval::ALL,
        }
    }

    /// Holds every answer to a roll or a choice, given its operands.
    pub fn of_answer(op: Op, operand: impl Fn(Slot) -> Interval) -> Interval {
        let counted = |count| Interval::apply(Arith::Max, operand(count), Interval::of(0));
        let chance = |top, bottom| {
            let may_succeed = Interval::apply(Arith::Lt, Interval::of(0), operand(top));
            let must_succeed = Interval::apply(Arith::Le, operand(bottom), operand(top));
            Interval { low: must_succeed.low.min(may_succeed.high), high: may_succeed.high }
        };
        match op {
            Op::Dice { count, sides, .. } => {
                Interval::apply(Arith::Mul, counted(count), Interval::of(1).join(operand(sides)))
            }
            Op::Chance { top, bottom, .. } => chance(top, bottom),
            Op::Successes { count, top, bottom, .. } => {
                Interval::apply(Arith::Mul, counted(count), chance(top, bottom))
            }
            Op::Pool { pool, .. } => Interval { low: *pool.outcomes().start(), high: *pool.outcomes().end() },
            Op::Weighted { count, .. } | Op::Choose { count, .. } => {
                Interval { low: 0, high: (operand(count) - Interval::of(1)).high.max(0) }
            }
            _ => Interval::ALL,
        }
    }
}

impl Add for Interval {
    type Output = Interval;

    #[inline]
    fn add(self, other: Interval) -> Interval {
        let ([a_low, a_high], [b_low, b_high]) = (self.ends(), other.ends());
        Interval::between(a_low + b_low, a_high + b_high)
    }
}

impl Sub for Interval {
    type Output = Interval;

    #[inline]
    fn sub(self, other: Interval) -> Interval {
        let ([a_low, a_high], [b_low, b_high]) = (self.ends(), other.ends());
        Interval::between(a_low - b_high, a_high - b_low)
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub const OPERATIONS: [Arith; 14] = {
        use Arith::*;
        [Add, Sub, Mul, FloorDiv, Mod, Gcd, Min, Max, Eq, Ne, Lt, Le, And, Or]
    };

    /// Intervals with awkward ends, each with some of its values.
    pub fn samples() -> Vec<(Interval, Vec<i64>)> {
        let ends = [i64::MIN, i64::MIN + 2, -3, -1, 0, 1, 2, 7, i64::MAX - 1, i64::MAX];
        let intervals = ends.iter().flat_map(|&low| ends.map(|high| Interval { low, high }));
        let valid = intervals.filter(|it| it.low <= it.high && it.low != i64::MAX && it.high != i64::MIN);
        valid.map(|it| (it, ends.into_iter().filter(|end| (it.low..=it.high).contains(end)).collect())).collect()
    }

    #[test]
    fn an_interval_holds_every_result() {
        let samples = samples();
        for (op, (a, xs)) in OPERATIONS.into_iter().flat_map(|op| samples.iter().map(move |a| (op, a))) {
            for (b, ys) in &samples {
                let Interval { low, high } = Interval::apply(op, *a, *b);
                for (x, y) in xs.iter().flat_map(|&x| ys.iter().map(move |&y| (x, y))) {
                    let exact = || op.exact(&x.into(), &y.into());
                    let Some(result) = op.small(x, y).map(Into::into).or_else(exact) else { continue };
                    let holds =
                        (low == i64::MIN || result >= low.into()) && (high == i64::MAX || result <= high.into());
                    assert!(holds, "{x} {op:?} {y} is not in {low}..={high}, from {a:?} and {b:?}");
                }
            }
        }
    }
}
