//! Small bar charts of chances.

use turnwright::odds::{Bin, Distribution};
use turnwright::words::{figure, percent};

use crate::figures::bar;
use crate::terminal::{Table, Text};

const BAR: usize = 30;

/// A distribution with more totals than this is drawn in groups.
const MOST_ROWS: usize = 20;

/// The share of the chance at each end that is drawn as one row.
const FRINGE: f64 = 1e-3;

pub struct Row {
    pub label: String,
    pub chance: f64,
    pub shown: String,
}

/// The longest bar is full.
pub fn bars(heading: &str, rows: &[Row]) -> Table {
    let most = rows.iter().map(|row| row.chance).fold(f64::MIN_POSITIVE, f64::max);
    let mut table = Table::new([heading, "chance", ""]).right([1]);
    rows.iter().for_each(|row| table.row([&row.label, &row.shown, &bar(row.chance / most, BAR)]));
    table
}

pub fn distribution(name: &str, Distribution { bins, tail, .. }: &Distribution) -> Table {
    let (low, high) = match bins.len() {
        ..=MOST_ROWS => (0, bins.len()),
        all => (fringe(bins.iter()), all - fringe(bins.iter().rev())),
    };
    let middle = &bins[low..high.max(low)];
    let groups = middle.chunks(middle.len().div_ceil(MOST_ROWS).max(1));
    let groups = [&bins[..low]].into_iter().chain(groups).chain([&bins[high.max(low)..]]);
    let mut table = bars(name, &groups.filter_map(row).collect::<Vec<_>>());
    if !tail.is_zero() {
        table.row([Text::from("the tail").dim(), Text::from(format!("{:.1e}", tail.to_f64())).dim()]);
    }
    table
}

/// How many of the first bins are too unlikely to draw apart.
fn fringe<'a>(bins: impl Iterator<Item = &'a Bin>) -> usize {
    let mut sum = 0.0;
    bins.take_while(|bin| {
        sum += bin.chance.to_f64();
        sum < FRINGE
    })
    .count()
}

fn row(group: &[Bin]) -> Option<Row> {
    let chance: f64 = group.iter().map(|bin| bin.chance.to_f64()).sum();
    let (label, shown) = match group {
        [] => return None,
        [only] => (figure(&only.value), only.chance.percent(2)),
        [first, .., last] => {
            let label = format!("{} to {}", figure(&first.value), figure(&last.value));
            (label, percent(chance.clamp(f64::MIN_POSITIVE, 1f64.next_down()), 2))
        }
    };
    Some(Row { label, chance, shown })
}
