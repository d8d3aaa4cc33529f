//! The report of two versions of a game on the same seeds.

use turnwright_fight::words::{between, count, estimate, percent, signed};
use turnwright_lab::{Comparison, Difference, Simulation};

use super::sim::length_chances;
use super::{Content, Report, Section, partial_warning, seed_fact, side_colours};
use crate::figure::{Colour, Gauge, Gauges, Histogram, Listing, Row};

impl Report<'_> {
    /// The page for `compare`.
    pub fn comparison(&self, comparison: &Comparison) -> String {
        let fights = format!("{} of each version", count(comparison.fights, "fight"));
        let content = Content {
            answer: answer(comparison),
            facts: [fights].into_iter().chain(seed_fact(comparison.seed)).collect(),
            warning: partial_warning(comparison.partial, comparison.stopped),
            sections: vec![changes(comparison), lengths(comparison), figures(comparison)],
        };
        self.page("Comparison", content)
    }
}

fn answer(comparison: &Comparison) -> String {
    let Some((side, difference)) = comparison.win.iter().find(|(_, difference)| difference.clear) else {
        return match comparison.mean.iter().find(|(_, difference)| difference.clear) {
            Some((name, mean)) => {
                format!("No win rate clearly changes, but mean {name} does, by {}.", signed(mean.change))
            }
            None => format!("{} show no clear difference between the versions.", count(comparison.fights, "fight")),
        };
    };
    let [before, after] = both(comparison, |sim| sim.win.get(side).map(|share| percent(*share, 1)));
    let moves = if difference.change > 0.0 { "rises" } else { "falls" };
    format!("The win rate of {side} {moves} from {before} to {after}.")
}

fn both(comparison: &Comparison, of: impl Fn(&Simulation) -> Option<String>) -> [String; 2] {
    [&comparison.before, &comparison.after].map(|sim| of(sim).unwrap_or_else(|| "none".into()))
}

fn points(change: f64) -> String {
    signed(100.0 * change)
}

fn has_draws(comparison: &Comparison) -> bool {
    comparison.before.draw + comparison.after.draw > 0.0
}

fn changes(comparison: &Comparison) -> Section {
    let colours = side_colours(&comparison.win);
    let wins = comparison.win.iter().map(|(side, change)| (side, colours.of(side), change));
    let draws = has_draws(comparison).then_some(("draw", Colour::Neutral, &comparison.draw));
    let changes: Vec<_> = wins.chain(draws).collect();
    let ends = changes.iter().flat_map(|(_, _, difference)| difference.interval);
    let reach = 1.1 * ends.map(f64::abs).fold(0.01, f64::max);
    let gauges = changes.into_iter().map(|(label, colour, difference)| Gauge {
        label: label.into(),
        reading: points(difference.change),
        note: between(difference.interval, points),
        colour,
        range: [-reach, reach],
        value: difference.change,
        interval: Some(difference.interval),
    });
    let note = "In percentage points, with the 95% interval. A change is clear if its interval leaves out 0.";
    Section::new("Change in win rate", note, Gauges(gauges.collect()))
}

fn lengths(comparison: &Comparison) -> Section {
    let series = [
        ("before", Colour::Neutral, length_chances(&comparison.before)),
        ("after", Colour::Series(2), length_chances(&comparison.after)),
    ];
    Section::new("How long a fight lasts", "", Histogram::new("rounds", &series))
}

fn figures(comparison: &Comparison) -> Section {
    let row = |label: String, [before, after]: [String; 2], difference: &Difference, show: fn(f64) -> String| {
        let verdict = if difference.clear { "yes" } else { "no" }.into();
        Row::plain(label, [before, after, show(difference.change), between(difference.interval, show), verdict])
    };
    let wins = comparison.win.iter().map(|(side, difference)| {
        let shares = both(comparison, |sim| sim.win.get(side).map(|share| percent(*share, 1)));
        row(format!("wins of {side}"), shares, difference, points)
    });
    let draws = has_draws(comparison)
        .then(|| row("draws".into(), both(comparison, |sim| Some(percent(sim.draw, 1))), &comparison.draw, points));
    let means = comparison.mean.iter().map(|(name, difference)| {
        row(format!("mean {name}"), both(comparison, |sim| (*sim.mean.get(name)?).map(estimate)), difference, signed)
    });
    let heads = ["Figure", "Before", "After", "Change", "95% interval", "Clear"];
    let note = "Each fight is set against the one with the same dice, which makes the intervals narrow.";
    Section::new("Every figure", note, Listing::new(heads, wins.chain(draws).chain(means))).wide()
}
