//! The charts and tables of reports. Each is plain HTML and SVG, laid out in percentages so that it fits any width.

mod colour;
mod gauges;
mod heat_map;
mod histogram;
mod line_chart;
mod listing;
mod scale;

use std::fmt;

use askama::Template;
pub(crate) use colour::{Colour, SideColours};
pub(crate) use gauges::{Gauge, Gauges};
pub(crate) use heat_map::{Datum, HeatMap};
pub(crate) use histogram::Histogram;
pub(crate) use line_chart::{Line, LineChart};
pub(crate) use listing::{Cell, Listing, Row, RowKind};
pub(crate) use scale::Quantity;

/// A few large figures.
#[derive(Template)]
#[template(path = "figure/tiles.html")]
pub(crate) struct Tiles(pub Vec<Tile>);

pub(crate) struct Tile {
    pub label: String,
    pub reading: String,
    pub note: String,
}

/// A share of a figure's width or height. It displays as a CSS percentage.
#[derive(Clone, Copy)]
pub(crate) struct Share(f64);

impl Share {
    /// Anything outside 0 to 1 is drawn at the edge.
    pub fn new(share: f64) -> Share {
        Share(if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) })
    }
}

impl fmt::Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.2}%", self.0 * 100.0)
    }
}
