//! Horizontal bars, each with its reading and its interval.

use askama::Template;

use super::{Colour, Share};

#[derive(Template)]
#[template(path = "figure/gauges.html")]
pub(crate) struct Gauges(pub Vec<Gauge>);

pub(crate) struct Gauge {
    pub label: String,
    pub reading: String,
    pub note: String,
    pub colour: Colour,
    /// The values at the two ends of the track. The bar starts from 0.
    pub range: [f64; 2],
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

impl Gauge {
    fn place(&self, value: f64) -> Share {
        Share::new((value - self.range[0]) / (self.range[1] - self.range[0]))
    }

    /// The CSS that stretches an element between two values.
    fn span(&self, [from, to]: [f64; 2]) -> String {
        let (left, right) = (self.place(from.min(to)), self.place(from.max(to)));
        format!("left:{left};width:{}", Share::new(right.0 - left.0))
    }

    fn bar(&self) -> String {
        self.span([0.0, self.value])
    }

    fn whiskers(&self) -> Option<String> {
        self.interval.map(|interval| self.span(interval))
    }

    fn zero(&self) -> Option<Share> {
        (self.range[0] < 0.0).then(|| self.place(0.0))
    }
}
