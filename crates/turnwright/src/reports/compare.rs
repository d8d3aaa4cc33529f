//! The report of two versions of a game on the same seeds.

use turnwright_report::{Bar, Cell, Colour, Document, Figure, Histogram, Look, Media, Row, Section, Table, Tone};

use super::shifts::{self, Scale};
use super::sim::length_series;
use super::{changes, example, partial_warning, seed_fact, side_colours, stalemate_fact};
use crate::lab::{Comparison, Difference, HeroShift, Simulation};
use crate::words::{between, count, estimate, list, percent, places, signed};

pub(super) fn document(comparison: &Comparison) -> Document {
    let fights = format!("{} of each version", count(comparison.fights, "fight"));
    let stalemates = stalemate_fact(&comparison.before.reasons).or(stalemate_fact(&comparison.after.reasons));
    let overall = [win_rates(comparison), lengths(comparison), figures(comparison)];
    let [moved, every] = heroes(comparison);
    Document {
        kind: "Comparison",
        headline: changes::introduce(&comparison.changes, headline(comparison) + &heroes_that_moved(comparison)),
        facts: [fights].into_iter().chain(seed_fact(comparison.seed)).chain(stalemates).collect(),
        warning: partial_warning(comparison.partial, comparison.stopped),
        sections: [changes::section(&comparison.changes)]
            .into_iter()
            .chain(moved)
            .chain(overall)
            .chain(every)
            .collect(),
        ..Document::default()
    }
}

fn headline(comparison: &Comparison) -> String {
    let Some((side, difference)) = comparison.win.iter().find(|(_, difference)| difference.clear) else {
        return match comparison.mean.iter().find(|(_, difference)| difference.clear) {
            Some((name, mean)) => {
                format!("No win rate clearly changes, but mean {name} does, by {}.", signed(mean.change))
            }
            None => format!("{} show no clear difference between the versions.", count(comparison.fights, "fight")),
        };
    };
    let [before, after] = both(comparison, |sim| sim.win.get(side).copied(), |share| percent(share, 1));
    let moves = if difference.change > 0.0 { "rises" } else { "falls" };
    format!("The win rate of {side} {moves} from {} to {}.", before.text, after.text)
}

/// A figure of each version.
fn both(comparison: &Comparison, of: impl Fn(&Simulation) -> Option<f64>, show: impl Fn(f64) -> String) -> [Cell; 2] {
    [&comparison.before, &comparison.after]
        .map(|sim| of(sim).map_or("none".into(), |value| Cell::number(value, show(value))))
}

/// Enough decimals of a percentage to tell apart the ends of every interval.
fn decimals(comparison: &Comparison) -> usize {
    comparison.win.iter().map(|(_, change)| places(change.interval)).max().unwrap_or(1)
}

fn points(change: f64, decimals: usize) -> String {
    format!("{:+.decimals$}%", 100.0 * change)
}

fn has_draws(comparison: &Comparison) -> bool {
    comparison.before.draw + comparison.after.draw > 0.0
}

fn win_rates(comparison: &Comparison) -> Section {
    let (colours, show) = (side_colours(&comparison.win), |change| points(change, decimals(comparison)));
    let wins = comparison.win.iter().map(|(side, change)| (side, colours.of(side), change));
    let draws = has_draws(comparison).then_some(("draw", Colour::Neutral, &comparison.draw));
    let changes: Vec<_> = wins.chain(draws).collect();
    let ends = changes.iter().flat_map(|(_, _, difference)| difference.interval);
    let reach = 1.1 * ends.map(f64::abs).fold(0.01, f64::max);
    let rows = changes.into_iter().map(|(label, colour, &Difference { change, interval, .. })| {
        let bar = Bar { value: change, range: [-reach, reach], interval: Some(interval) };
        Row::new(label, [Cell::from(show(change)).with_bar(bar), between(interval, show).into()]).coloured(colour)
    });
    let table = Table::new(["side", "change", "interval"], rows).look(Look::Gauges);
    Section::table("Change in win rate", "In percentage points, with the 95% interval.", table).only_in(Media::PAGE)
}

fn lengths(comparison: &Comparison) -> Section {
    let series = vec![
        length_series("before", Colour::Neutral, &comparison.before),
        length_series("after", Colour::Series(2), &comparison.after),
    ];
    let histogram = Histogram { axis: "rounds".into(), series };
    Section::new("How long a fight lasts", "", Figure::Histogram(histogram)).only_in(Media::PAGE)
}

fn figures(comparison: &Comparison) -> Section {
    let row = |label: String, [before, after]: [Cell; 2], difference: &Difference, show: &dyn Fn(f64) -> String| {
        let (clear, tone) = if difference.clear { ("yes", Tone::Strong) } else { ("no", Tone::Plain) };
        let change = Cell::number(difference.change, show(difference.change)).tone(tone);
        let interval = between(difference.interval, show).into();
        Row::new(label, [before, after, change, interval, clear.into(), example(difference.example)])
    };
    let decimals = decimals(comparison);
    let (share, points) = (|share| percent(share, decimals), |change| points(change, decimals));
    let wins = comparison.win.iter().map(|(side, difference)| {
        row(format!("{side} win"), both(comparison, |sim| sim.win.get(side).copied(), share), difference, &points)
    });
    let draws = has_draws(comparison)
        .then(|| row("draw".into(), both(comparison, |sim| Some(sim.draw), share), &comparison.draw, &points));
    let means = comparison.mean.iter().map(|(name, difference)| {
        row(format!("mean {name}"), both(comparison, |sim| *sim.mean.get(name)?, estimate), difference, &signed)
    });
    let has_unfinished = comparison.before.unfinished + comparison.after.unfinished > 0.0;
    let unfinished =
        has_unfinished.then(|| Row::new("unfinished", both(comparison, |sim| Some(sim.unfinished), share)));
    let heads = ["figure", "before", "after", "change", "interval", "clear", "first"];
    let table = Table::new(heads, wins.chain(draws).chain(means).chain(unfinished));
    let note = "A change is clear if its 95% interval leaves out 0.";
    match comparison.heroes.is_empty() {
        true => Section::table("Every figure", format!("{note} “First” is the first fight that differs."), table),
        false => Section::table("Every figure", note, table.without_empty_columns()),
    }
    .wide()
}

fn hero_name(hero: &HeroShift) -> String {
    hero.label.as_ref().map_or_else(|| hero.hero.clone(), |label| format!("{label} ({})", hero.hero))
}

/// A sentence to follow the headline, if line-ups were drawn.
fn heroes_that_moved(Comparison { heroes, .. }: &Comparison) -> String {
    let mut moved: Vec<&HeroShift> = heroes.iter().filter(|hero| hero.shift.clear).collect();
    moved.sort_by(|a, b| b.shift.change.abs().total_cmp(&a.shift.change.abs()));
    let by = |hero: &&HeroShift| format!("{} by {}", hero_name(hero), Scale::Chance.change(hero.shift.change));
    match moved.len() {
        _ if heroes.is_empty() => String::new(),
        0 => format!(" None of the {} heroes clearly moves.", heroes.len()),
        1 => format!(" Of {} heroes, only one clearly moves: {}.", heroes.len(), by(&moved[0])),
        many => {
            format!(" Of {} heroes, {many} clearly move, led by {}.", heroes.len(), list(moved.iter().take(2).map(by)))
        }
    }
}

fn heroes(comparison: &Comparison) -> [Option<Section>; 2] {
    let lines: Vec<_> = comparison.heroes.iter().map(|hero| (hero_name(hero), hero.shift)).collect();
    let note =
        "Each figure is the win rate of the line-ups with that hero. So a changed hero's team-mates move a little.";
    shifts::sections("hero", &lines, Scale::Chance, note)
}
