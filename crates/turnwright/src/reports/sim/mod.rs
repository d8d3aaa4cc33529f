//! The report of a batch of fights.

mod breakdown;
mod ranking;

use turnwright_report::{Cell, Colour, Document, Figure, Histogram, Look, Row, Section, Series, Table, Tone};

use crate::lab::Simulation;
use crate::reports::Runs;
use crate::reports::phrases::{heads, measure, partial_warning, seed_fact, stalemate_fact};
use crate::reports::{example, rate, side_colours};
use crate::words::{estimate, figure, percent, thousands};
use crate::{Language, say};

pub(super) fn document(lang: Language, runs: &Runs, sim: &Simulation) -> Document {
    let dice = seed_fact(lang, sim.seed).unwrap_or_else(|| lang.text("sim-no-dice"));
    Document {
        kind: lang.text("sim-kind"),
        headline: headline(lang, sim),
        facts: [say!(lang, "common-fights", fights = sim.fights), dice]
            .into_iter()
            .chain(stalemate_fact(lang, &sim.reasons))
            .collect(),
        warning: partial_warning(lang, sim.partial, sim.stopped),
        sections: [
            Some(outcomes(lang, runs, sim)),
            lengths(lang, sim),
            ranking::heroes(lang, sim),
            ranking::pairs(lang, sim),
            ranking::pairs_on_page(lang, sim),
            means(lang, runs, sim),
        ]
        .into_iter()
        .flatten()
        .chain(breakdown::sections(lang, sim))
        .collect(),
        ..Document::default()
    }
}

fn headline(lang: Language, sim: &Simulation) -> String {
    if let Some(headline) = ranking::headline(lang, sim) {
        return headline;
    }
    let leader = sim.win.iter().reduce(|best, side| if side.1 > best.1 { side } else { best });
    let leader = leader.filter(|(_, share)| **share > 0.0).map(|(side, share)| (side, percent(*share, 1)));
    let fights = sim.fights;
    match (leader, sim.mean.get("rounds").copied().flatten().map(estimate)) {
        (Some((side, share)), Some(rounds)) => say!(lang, "sim-headline-with-length", share, fights, side, rounds),
        (Some((side, share)), None) => say!(lang, "sim-headline", share, fights, side),
        (None, Some(rounds)) => say!(lang, "sim-no-winner-with-length", fights, rounds),
        (None, None) => say!(lang, "sim-no-winner", fights),
    }
}

fn outcomes(lang: Language, runs: &Runs, sim: &Simulation) -> Section {
    let (colours, counts, examples) = (side_colours(&sim.win), &sim.counts, &sim.examples);
    let row = |label: String, interval: Option<[f64; 2]>, fights: u64, first: Option<u64>| {
        let [share, ends] = rate(lang, fights as f64 / sim.fights as f64, interval.filter(|_| sim.seed.is_some()));
        Row::new(label, [share, ends, Cell::number(fights, thousands(fights)), example(runs, first)])
    };
    let wins = counts.win.iter().zip(examples.win.iter()).map(|((side, &fights), (_, &first))| {
        row(say!(lang, "common-side-wins", side), sim.interval.get(side).copied(), fights, first)
            .coloured(colours.of(side))
    });
    let others =
        [("common-draw", counts.draw, examples.draw), ("common-unfinished", counts.unfinished, examples.unfinished)];
    let others = others.into_iter().filter(|(_, fights, _)| *fights > 0);
    let others = others.map(|(id, fights, first)| row(lang.text(id), None, fights, first).coloured(Colour::Neutral));
    let table = Table::new(
        heads(lang, ["head-outcome", "head-share", "head-interval", "head-fights", "head-first"]),
        wins.chain(others),
    );
    let note = if sim.seed.is_some() { lang.text("sim-outcomes-note") } else { String::new() };
    Section::table(lang.text("common-who-wins"), note, table.look(Look::Gauges).without_empty_columns())
}

/// The share of the fights that had each length.
pub(super) fn length_series(name: String, colour: Colour, sim: &Simulation) -> Series {
    let chances = sim.lengths.iter().map(|&(rounds, fights)| (rounds as f64, fights as f64 / sim.fights as f64));
    Series { name, colour, chances: chances.collect() }
}

fn lengths(lang: Language, sim: &Simulation) -> Option<Section> {
    let ((shortest, _), (longest, _)) = (sim.lengths.first()?, sim.lengths.last()?);
    let note = say!(lang, "sim-lengths-note", shortest, longest);
    let histogram = Histogram {
        axis: lang.text("head-rounds"),
        series: vec![length_series(String::new(), Colour::Series(2), sim)],
    };
    Some(Section::new(lang.text("common-lengths"), note, Figure::Histogram(histogram)))
}

fn means(lang: Language, runs: &Runs, sim: &Simulation) -> Option<Section> {
    let rows = sim.spread.iter().filter_map(|(name, spread)| {
        let mean = (*sim.mean.get(name)?)?;
        let extreme = |value: &crate::Number, fight: u64| {
            Cell::number(value.to_f64(), lang.aside(&figure(value), &format!("#{fight}"))).running(runs.fight(fight))
        };
        let cells = [
            Cell::number(mean, estimate(mean)).tone(Tone::Strong),
            lang.between(spread.interval, estimate).into(),
            Cell::number(spread.deviation, estimate(spread.deviation)),
            extreme(&spread.least, spread.least_at),
            extreme(&spread.most, spread.most_at),
        ];
        Some(Row::new(measure(lang, name), cells))
    });
    let table = Table::new(
        heads(lang, ["head-measure", "head-mean", "head-interval", "head-deviation", "head-least", "head-most"]),
        rows,
    )
    .look(Look::Tiles);
    let note = lang.text("sim-measures-note");
    (!sim.spread.is_empty()).then(|| Section::table(lang.text("common-measures"), note, table).wide())
}
