//! The report of a batch of fights.

use turnwright_report::{Cell, Colour, Document, Figure, Histogram, Look, Row, Section, Series, Table, Tone};

use super::{breakdown, example, partial_warning, ranking, rate, seed_fact, side_colours, stalemate_fact};
use crate::lab::Simulation;
use crate::words::{between, count, estimate, figure, percent, thousands};

pub(super) fn document(sim: &Simulation) -> Document {
    let dice = seed_fact(sim.seed).unwrap_or("all alike, since nothing is random".into());
    Document {
        kind: "Simulation",
        headline: headline(sim),
        facts: [count(sim.fights, "fight"), dice].into_iter().chain(stalemate_fact(&sim.reasons)).collect(),
        warning: partial_warning(sim.partial, sim.stopped),
        sections: [
            Some(outcomes(sim)),
            lengths(sim),
            ranking::heroes(sim),
            ranking::pairs(sim),
            ranking::pairs_on_page(sim),
            means(sim),
        ]
        .into_iter()
        .flatten()
        .chain(breakdown::sections(sim))
        .collect(),
        ..Document::default()
    }
}

fn headline(sim: &Simulation) -> String {
    let fights = count(sim.fights, "fight");
    if let Some(headline) = ranking::headline(sim) {
        return headline;
    }
    let leader = sim.win.iter().reduce(|best, side| if side.1 > best.1 { side } else { best });
    let outcome = match leader.filter(|(_, share)| **share > 0.0) {
        Some((side, share)) => format!("{} of {fights} are won by {side}", percent(*share, 1)),
        None => format!("No side wins any of {fights}"),
    };
    match sim.mean.get("rounds").copied().flatten() {
        Some(rounds) => format!("{outcome}, and a fight lasts {} rounds on average.", estimate(rounds)),
        None => format!("{outcome}."),
    }
}

fn outcomes(sim: &Simulation) -> Section {
    let (colours, counts, examples) = (side_colours(&sim.win), &sim.counts, &sim.examples);
    let row = |label: String, interval: Option<[f64; 2]>, fights: u64, first: Option<u64>| {
        let [share, ends] = rate(fights as f64 / sim.fights as f64, interval.filter(|_| sim.seed.is_some()));
        Row::new(label, [share, ends, Cell::number(fights, thousands(fights)), example(first)])
    };
    let wins = counts.win.iter().zip(examples.win.iter()).map(|((side, &fights), (_, &first))| {
        row(format!("{side} win"), sim.interval.get(side).copied(), fights, first).coloured(colours.of(side))
    });
    let others = [("draw", counts.draw, examples.draw), ("unfinished", counts.unfinished, examples.unfinished)];
    let others = others.into_iter().filter(|(_, fights, _)| *fights > 0);
    let others = others.map(|(label, fights, first)| row(label.into(), None, fights, first).coloured(Colour::Neutral));
    let table = Table::new(["outcome", "share", "interval", "fights", "first"], wins.chain(others));
    let note =
        if sim.seed.is_some() { "Intervals are at 95%. “First” is the first fight with that outcome." } else { "" };
    Section::table("Who wins", note, table.look(Look::Gauges).without_empty_columns())
}

/// The share of the fights that had each length.
pub(super) fn length_series(name: &str, colour: Colour, sim: &Simulation) -> Series {
    let chances = sim.lengths.iter().map(|&(rounds, fights)| (rounds as f64, fights as f64 / sim.fights as f64));
    Series { name: name.into(), colour, chances: chances.collect() }
}

fn lengths(sim: &Simulation) -> Option<Section> {
    let ((shortest, _), (longest, _)) = (sim.lengths.first()?, sim.lengths.last()?);
    let note = format!("The shortest took {}, and the longest {}.", count(*shortest, "round"), thousands(*longest));
    let histogram = Histogram { axis: "rounds".into(), series: vec![length_series("", Colour::Series(2), sim)] };
    Some(Section::new("How long a fight lasts", note, Figure::Histogram(histogram)))
}

fn means(sim: &Simulation) -> Option<Section> {
    let rows = sim.spread.iter().filter_map(|(name, spread)| {
        let mean = (*sim.mean.get(name)?)?;
        let extreme =
            |value, fight| Cell::number(crate::Number::to_f64(value), format!("{} (#{fight})", figure(value)));
        let cells = [
            Cell::number(mean, estimate(mean)).tone(Tone::Strong),
            between(spread.interval, estimate).into(),
            Cell::number(spread.deviation, estimate(spread.deviation)),
            extreme(&spread.least, spread.least_at),
            extreme(&spread.most, spread.most_at),
        ];
        Some(Row::new(name, cells))
    });
    let table = Table::new(["measure", "mean", "interval", "deviation", "least", "most"], rows).look(Look::Tiles);
    let note = "The mean of each, with its 95% interval. An extreme names the first fight that had it.";
    (!sim.spread.is_empty()).then(|| Section::table("Measures", note, table).wide())
}
