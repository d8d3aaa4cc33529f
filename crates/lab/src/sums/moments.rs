//! The sum, the sum of squares and the extremes of a figure.

use serde::{Deserialize, Serialize};
use turnwright_number::Number;

use crate::Spread;
use crate::intervals::Z;

/// Sums are kept in whole units of 1 / `SCALE`. A sum of fractions such as 1/7 and 3/11 would else grow without bound.
const SCALE: Number = Number::whole(1_000_000_000_000_000_000);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    count: u64,
    sum: Number,
    squares: Number,
    /// Each with the first fight that had it.
    least: Option<(Number, u64)>,
    most: Option<(Number, u64)>,
}

impl Moments {
    fn of(value: Number, fight: u64) -> Moments {
        let half = Number::ratio(1, 2).unwrap_or_default();
        let sum = (&(&value * &SCALE) + &half).floor();
        Moments { count: 1, squares: &sum * &sum, sum, least: Some((value.clone(), fight)), most: Some((value, fight)) }
    }

    pub fn merge(&mut self, other: Moments) {
        self.count = self.count.saturating_add(other.count);
        self.sum = &self.sum + &other.sum;
        self.squares = &self.squares + &other.squares;
        self.least = self.least.take().into_iter().chain(other.least).min();
        self.most = self.most.take().into_iter().chain(other.most).max_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
    }

    pub fn mean(&self) -> Option<f64> {
        Some(self.sum.checked_div(&(&SCALE * &count(self.count)))?.to_f64())
    }

    pub fn spread(&self) -> Option<Spread> {
        let (mean, (least, least_at), (most, most_at)) = (self.mean()?, self.least.clone()?, self.most.clone()?);
        let scatter = &(&self.squares * &count(self.count)) - &(&self.sum * &self.sum);
        let pairs = &(&count(self.count) * &count(self.count - 1)) * &(&SCALE * &SCALE);
        let deviation = scatter.checked_div(&pairs).map_or(0.0, |variance| variance.to_f64().sqrt());
        let reach = Z * deviation / (self.count as f64).sqrt();
        Some(Spread { deviation, interval: [mean - reach, mean + reach], least, least_at, most, most_at })
    }
}

pub fn count(count: u64) -> Number {
    turnwright_number::IBig::from(count).into()
}

/// [`Moments`] in the making, which takes a small whole number in a few instructions. Fights come in order.
#[derive(Clone)]
pub struct Gauge {
    count: u64,
    sum: i128,
    squares: u128,
    least: (i32, u64),
    most: (i32, u64),
    others: Moments,
}

impl Default for Gauge {
    fn default() -> Gauge {
        Gauge { count: 0, sum: 0, squares: 0, least: (i32::MAX, 0), most: (i32::MIN, 0), others: Moments::default() }
    }
}

impl Gauge {
    /// `exact` is asked only if there is no small `whole`.
    #[inline]
    pub fn add(&mut self, fight: u64, whole: Option<i64>, exact: impl FnOnce() -> Number) {
        let Some(value) = whole.filter(|whole| whole.unsigned_abs() < i32::MAX as u64) else {
            return self.others.merge(Moments::of(exact(), fight));
        };
        self.count += 1;
        self.sum += i128::from(value);
        self.squares += (value * value) as u128;
        if (value as i32) < self.least.0 {
            self.least = (value as i32, fight);
        }
        if (value as i32) > self.most.0 {
            self.most = (value as i32, fight);
        }
    }

    /// What was added since the last call.
    pub fn take(&mut self) -> Moments {
        let Gauge { count, sum, squares, least, most, mut others } = std::mem::take(self);
        let extreme = |(value, fight): (i32, u64)| (count > 0).then(|| (Number::whole(value.into()), fight));
        others.merge(Moments {
            count,
            sum: &Number::from(turnwright_number::IBig::from(sum)) * &SCALE,
            squares: &Number::from(turnwright_number::IBig::from(squares)) * &(&SCALE * &SCALE),
            least: extreme(least),
            most: extreme(most),
        });
        others
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(first: u64, values: &[&str]) -> Moments {
        let mut gauge = Gauge::default();
        for (fight, text) in (first..).zip(values) {
            let value: Number = text.parse().unwrap();
            gauge.add(fight, value.to_i64(), || value.clone());
        }
        gauge.take()
    }

    #[test]
    fn the_spread_is_that_of_a_sample() {
        let spread = moments(0, &["2", "4", "4", "4", "5", "5", "9", "9/2", "5/2"]).spread().unwrap();
        assert!((spread.deviation - 1.991300524).abs() < 1e-8, "{spread:?}");
        assert_eq!((spread.least, spread.least_at, spread.most, spread.most_at), (2.into(), 0, 9.into(), 6));
    }

    #[test]
    fn parts_merge_to_the_whole_in_any_order() {
        let values = ["1/3", "7", "-1e30", "7", "0.1", "-1e30", "1/7"];
        let mut merged = moments(3, &values[3..]);
        merged.merge(moments(0, &values[..3]));
        assert_eq!(merged, moments(0, &values));
        assert_eq!(moments(0, &["1e30", "0.3", "-1e30"]).mean(), Some(0.1));
    }
}
