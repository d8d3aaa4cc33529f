//! Axes with round ticks.

use super::Share;
use crate::Quantity;

pub(super) struct Scale {
    low: f64,
    high: f64,
    stride: f64,
}

pub(super) struct Tick {
    pub label: String,
    pub at: Share,
}

impl Scale {
    /// From `low` to `high`, with at most `strides` round steps between them.
    pub fn exact(low: f64, high: f64, strides: u32) -> Scale {
        let high = if high > low { high } else { low + low.abs().max(1.0) };
        Scale { low, high, stride: round_stride((high - low) / f64::from(strides)) }
    }

    /// The same, widened so that it starts and ends on a tick.
    pub fn rounded(low: f64, high: f64, strides: u32) -> Scale {
        let Scale { low, high, stride } = Scale::exact(low, high, strides);
        Scale { low: (low / stride + SLACK).floor() * stride, high: (high / stride - SLACK).ceil() * stride, stride }
    }

    /// Keeps the ticks to whole numbers.
    pub fn whole(self) -> Scale {
        Scale { stride: self.stride.max(1.0), ..self }
    }

    pub fn place(&self, value: f64) -> Share {
        Share::new((value - self.low) / (self.high - self.low))
    }

    pub fn ticks(&self, quantity: Quantity) -> Vec<Tick> {
        let first = (self.low / self.stride - SLACK).ceil();
        let values = (0..MOST_TICKS).map(|index| (first + f64::from(index)) * self.stride);
        let tick = |value| Tick { label: self.label(value, quantity), at: self.place(value) };
        values.take_while(|value| *value <= self.high + self.stride * SLACK).map(tick).collect()
    }

    /// A tick's value, with just the digits that tell it from the next.
    fn label(&self, value: f64, quantity: Quantity) -> String {
        let (unit, suffix) = match (quantity, self.stride) {
            (Quantity::Chance, _) => (0.01, "%"),
            _ if value == 0.0 => return "0".into(),
            (_, 1e9..) => return format!("{value:.1e}"),
            (_, 1e6..) => (1e6, "M"),
            (_, 1e3..) => (1e3, "K"),
            _ => (1.0, ""),
        };
        let places = (-(self.stride / unit).log10() - SLACK).ceil().max(0.0) as usize;
        format!("{:.places$}{suffix}", value / unit)
    }
}

/// Allows for the rounding of floats, in units of a stride.
const SLACK: f64 = 1e-9;
const MOST_TICKS: u32 = 20;

/// The least of 1, 2, 5, 10, 20... that is no less than `rough`.
pub(super) fn round_stride(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough * (1.0 - SLACK)).unwrap_or(10.0)
}

/// The least and the greatest of some values.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, quantity: Quantity) -> String {
        scale.ticks(quantity).into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_cover_the_range() {
        assert_eq!(labels(Scale::rounded(0.0, 1.0, 5), Quantity::Chance), "0% 20% 40% 60% 80% 100%");
        assert_eq!(labels(Scale::rounded(0.0, 0.013, 4), Quantity::Chance), "0.0% 0.5% 1.0% 1.5%");
        assert_eq!(labels(Scale::rounded(-0.25, 0.3, 4), Quantity::Amount), "-0.4 -0.2 0 0.2 0.4");
        assert_eq!(labels(Scale::exact(900.0, 5200.0, 5), Quantity::Amount), "1K 2K 3K 4K 5K");
        assert_eq!(labels(Scale::exact(2.5, 5.5, 8).whole(), Quantity::Amount), "3 4 5");
    }

    #[test]
    fn an_empty_range_still_has_ticks() {
        assert_eq!(labels(Scale::rounded(0.0, 0.0, 2), Quantity::Amount), "0 0.5 1.0");
    }
}
