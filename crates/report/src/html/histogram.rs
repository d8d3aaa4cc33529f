//! Distributions, as columns.

use askama::Template;
use turnwright_fight::words::estimate;
use turnwright_fight::{Language, say};

use super::Share;
use super::scale::{Scale, Tick, extent, round_stride};
use crate::{Colour, Histogram, Quantity};

const MOST_BINS: f64 = 60.0;
/// A thin tail of no more than this chance is left off, so that it doesn't squeeze the rest.
const TAIL: f64 = 0.001;

#[derive(Template)]
#[template(path = "histogram.html")]
pub(super) struct HistogramView {
    axis: String,
    series: Vec<(String, Colour)>,
    bins: Vec<Bin>,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
}

struct Bin {
    tip: String,
    heights: Vec<(Share, Colour)>,
}

impl HistogramView {
    pub fn new(lang: Language, Histogram { axis, series }: &Histogram) -> HistogramView {
        let bodies = || series.iter().flat_map(|series| without_tail(&series.chances)).map(|&(value, _)| value);
        let (low, high) = extent(bodies()).unwrap_or_default();
        let is_whole = bodies().all(|value| value.fract() == 0.0);
        let rough = round_stride(((high - low) / MOST_BINS).max(f64::MIN_POSITIVE));
        let width = if is_whole || high == low { rough.max(1.0) } else { rough };
        let bin_of = |value: f64| (value / width).floor() - (low / width).floor();
        let (start, count) = ((low / width).floor() * width, bin_of(high) as usize + 1);

        let mut masses = vec![vec![0.0; series.len()]; count];
        let mut is_cut = false;
        for (index, one) in series.iter().enumerate() {
            for &(value, chance) in &one.chances {
                match masses.get_mut(bin_of(value) as usize) {
                    Some(bin) => bin[index] += chance,
                    None => is_cut = true,
                }
            }
        }

        let y = Scale::rounded(0.0, masses.iter().flatten().copied().fold(0.0, f64::max), 4);
        // A whole number sits in the middle of its column.
        let edge = if is_whole { start - 0.5 } else { start };
        let x = Scale::exact(edge, edge + width * count as f64, 9);
        let bin = |(index, masses): (usize, &Vec<f64>)| {
            let from = start + width * index as f64;
            let to = from + if is_whole { width - 1.0 } else { width };
            let show = |value: f64| if is_whole { value.to_string() } else { estimate(value) };
            let values = if to > from { lang.between([from, to], show) } else { show(from) };
            let chances: Vec<_> = masses.iter().map(|&mass| Quantity::Chance.show(mass)).collect();
            let heights = masses.iter().zip(series).map(|(&mass, series)| (y.place(mass), series.colour));
            Bin {
                tip: say!(lang, "document-bin", axis, values, chances = chances.join(" → ")),
                heights: heights.collect(),
            }
        };
        HistogramView {
            axis: match is_cut {
                false => axis.into(),
                true => say!(lang, "document-tail-not-drawn", axis, share = Quantity::Chance.show(TAIL)),
            },
            series: series.iter().map(|series| (series.name.clone(), series.colour)).collect(),
            bins: masses.iter().enumerate().map(bin).collect(),
            x_ticks: if is_whole { x.whole() } else { x }.ticks(Quantity::Amount),
            y_ticks: y.ticks(Quantity::Chance),
        }
    }
}

fn without_tail(chances: &[(f64, f64)]) -> &[(f64, f64)] {
    let mut mass = 0.0;
    let tail = chances.iter().skip(1).rev().take_while(|(_, chance)| {
        mass += chance;
        mass <= TAIL
    });
    &chances[..chances.len() - tail.count()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tips(chances: Vec<(f64, f64)>) -> (String, Vec<String>) {
        let series = vec![crate::Series { name: String::new(), colour: Colour::Neutral, chances }];
        let histogram = HistogramView::new(Language::ENGLISH, &Histogram { axis: "rounds".into(), series });
        (histogram.axis, histogram.bins.into_iter().map(|bin| bin.tip).collect())
    }

    #[test]
    fn gaps_keep_their_place_and_a_thin_tail_is_named() {
        let (axis, tips) = tips(vec![(3.0, 0.25), (5.0, 0.7495), (900.0, 0.0005)]);
        assert_eq!(tips, ["rounds 3: 25.0%", "rounds 4: 0%", "rounds 5: 75.0%"]);
        assert_eq!(axis, "rounds (the top 0.1%, at most, is not drawn)");
    }

    #[test]
    fn many_values_share_columns() {
        let (_, tips) = tips((0..500).map(|value| (f64::from(value), 0.002)).collect());
        assert_eq!((tips.len(), tips[1].as_str()), (50, "rounds 10 to 19: 2.0%"));
    }
}
