//! A figure over a grid. Every cell also gives its figure as text, so colour is never the only sign.

use askama::Template;

use super::scale::extent;
use super::{Mention, Share};
use crate::{Colour, Datum, HeatMap, Quantity};

/// The strongest tint on which text still reads.
const STRONGEST: f64 = 0.6;

#[derive(Template)]
#[template(path = "heat_map.html")]
pub(super) struct HeatMapView {
    down: String,
    across: String,
    heads: Vec<String>,
    rows: Vec<(String, Vec<Patch>)>,
    key: Option<Key>,
}

struct Patch {
    html: String,
    tint: Option<String>,
}

struct Key {
    low: String,
    gradient: String,
    high: String,
}

impl HeatMapView {
    pub fn new(map: &HeatMap) -> HeatMapView {
        let HeatMap { down, across, quantity, data } = map;
        let quantity = *quantity;
        let range = extent(data.iter().filter_map(|datum| datum.value));
        let (low, high) = if quantity == Quantity::Chance { (0.0, 1.0) } else { range.unwrap_or_default() };
        // Chances fade to nothing at evens, so that a fair fight stands out from both kinds of unfair one.
        let shade = |value: f64| match quantity {
            Quantity::Chance if value < 0.5 => tint(Colour::Series(1), 1.0 - 2.0 * value),
            Quantity::Chance => tint(Colour::Series(0), 2.0 * value - 1.0),
            Quantity::Amount => tint(Colour::Series(2), (value - low) / (high - low)),
        };
        let patch = |datum: &Datum| Patch {
            html: Mention { text: &datum.text, run: datum.run.as_deref() }.to_string(),
            tint: datum.value.map(shade).or(datum.colour.map(|colour| tint(colour, 0.7))),
        };
        HeatMapView {
            down: down.0.clone(),
            across: across.0.clone(),
            heads: across.1.clone(),
            rows: map.rows().map(|(label, row)| (label.clone(), row.iter().map(patch).collect())).collect(),
            key: range.filter(|_| high > low).map(|_| Key {
                low: quantity.show(low),
                gradient: [low, low.midpoint(high), high].map(shade).join(","),
                high: quantity.show(high),
            }),
        }
    }
}

fn tint(colour: Colour, strength: f64) -> String {
    format!("color-mix(in srgb,{colour} {},var(--track))", Share::new(strength * STRONGEST))
}
