//! A histogram, as a short table with bars.

use std::ops::Range;

use turnwright_fight::words::{estimate, percent};
use turnwright_fight::{Language, say};

use crate::{Bar, Cell, Histogram, Row, Table};

/// A distribution with more values than this is drawn in groups.
const MOST_ROWS: usize = 20;

/// The share of the chance at each end that is drawn as one row.
const FRINGE: f64 = 1e-3;

/// The first series, with the longest bar full.
pub fn table(lang: Language, histogram: &Histogram) -> Table {
    let chances = histogram.series.first().map_or(&[][..], |series| &series.chances);
    let groups: Vec<_> = groups(chances).map(|group| &chances[group]).collect();
    let mass = |group: &[(f64, f64)]| group.iter().map(|(_, chance)| chance).sum::<f64>();
    let most = groups.iter().map(|group| mass(group)).fold(f64::MIN_POSITIVE, f64::max);
    let rows = groups.iter().map(|group| {
        let (first, last, chance) = (group[0].0, group[group.len() - 1].0, mass(group));
        let label = if group.len() == 1 {
            value(first)
        } else {
            say!(lang, "style-range", low = value(first), high = value(last))
        };
        // Rounding must not make one row of several read as certain, or as impossible.
        let uncertain = if groups.len() > 1 { chance.clamp(f64::MIN_POSITIVE, 1f64.next_down()) } else { chance };
        let bar = Bar { value: chance, range: [0.0, most], interval: None };
        Row::new(label, [Cell::from(percent(uncertain, 2)).with_bar(bar)])
    });
    Table::new([histogram.axis.clone(), lang.text("head-chance")], rows)
}

/// The indices of the values that share each row.
fn groups(chances: &[(f64, f64)]) -> impl Iterator<Item = Range<usize>> {
    let (low, high) = match chances.len() {
        all @ ..=MOST_ROWS => (0, all),
        all => (fringe(chances.iter()), all - fringe(chances.iter().rev())),
    };
    let high = high.max(low);
    let size = (high - low).div_ceil(MOST_ROWS).max(1);
    let middle = (low..high).step_by(size).map(move |start| start..high.min(start + size));
    std::iter::once(0..low).chain(middle).chain(std::iter::once(high..chances.len())).filter(|group| !group.is_empty())
}

/// How many of the first values are too unlikely to draw apart.
fn fringe<'a>(chances: impl Iterator<Item = &'a (f64, f64)>) -> usize {
    let running = chances.scan(0.0, |sum, (_, chance)| {
        *sum += chance;
        Some(*sum)
    });
    running.take_while(|sum| *sum < FRINGE).count()
}

fn value(value: f64) -> String {
    let exact = value.to_string();
    if exact.len() <= 12 { exact } else { estimate(value) }
}
