//! The report of two versions of a game on the same seeds.

mod changes;
pub(super) mod over;

use std::collections::BTreeMap;

use turnwright_report::{Bar, Cell, Colour, Document, Figure, Histogram, Look, Media, Row, Section, Table, Tone};

use crate::lab::{Comparison, Difference, HeroShift, Simulation};
use crate::reports::Runs;
use crate::reports::phrases::{heads, mean_of, measure, partial_warning, seed_fact, stalemate_fact};
use crate::reports::shifts::{self, Scale};
use crate::reports::sim::length_series;
use crate::reports::{example, side_colours};
use crate::words::{estimate, percent, places, signed};
use crate::{Language, say};

pub(super) fn document(lang: Language, runs: &Runs, comparison: &Comparison) -> Document {
    let fights = say!(lang, "compare-fights", fights = comparison.fights);
    let stalemates =
        stalemate_fact(lang, &comparison.before.reasons).or(stalemate_fact(lang, &comparison.after.reasons));
    let overall = [win_rates(lang, comparison), lengths(lang, comparison), figures(lang, runs, comparison)];
    let [moved, every] = heroes(lang, comparison);
    Document {
        kind: lang.text("compare-kind"),
        headline: changes::introduce(
            lang,
            &comparison.changes,
            lang.sentences([headline(lang, comparison), heroes_that_moved(lang, comparison)]),
        ),
        facts: [fights].into_iter().chain(seed_fact(lang, comparison.seed)).chain(stalemates).collect(),
        warning: partial_warning(lang, comparison.partial, comparison.stopped),
        sections: [changes::section(lang, &comparison.changes)]
            .into_iter()
            .chain(moved)
            .chain(overall)
            .chain(examples(lang, runs, comparison))
            .chain(every)
            .collect(),
        ..Document::default()
    }
}

fn headline(lang: Language, comparison: &Comparison) -> String {
    let Some((side, difference)) = comparison.win.iter().find(|(_, difference)| difference.clear) else {
        return match comparison.mean.iter().find(|(_, difference)| difference.clear) {
            Some((name, mean)) => {
                say!(lang, "compare-mean-moves", measure = measure(lang, name), change = signed(mean.change))
            }
            None => say!(lang, "compare-no-difference", fights = comparison.fights),
        };
    };
    let [before, after] = both(lang, comparison, |sim| sim.win.get(side).copied(), |share| percent(share, 1));
    say!(
        lang,
        "compare-win-rate-moves",
        side,
        rises = difference.change > 0.0,
        before = before.text,
        after = after.text
    )
}

/// A figure of each version.
fn both(
    lang: Language,
    comparison: &Comparison,
    of: impl Fn(&Simulation) -> Option<f64>,
    show: impl Fn(f64) -> String,
) -> [Cell; 2] {
    [&comparison.before, &comparison.after]
        .map(|sim| of(sim).map_or_else(|| lang.text("common-none").into(), |value| Cell::number(value, show(value))))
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

fn win_rates(lang: Language, comparison: &Comparison) -> Section {
    let (colours, show) = (side_colours(&comparison.win), |change| points(change, decimals(comparison)));
    let wins = comparison.win.iter().map(|(side, change)| (side.to_owned(), colours.of(side), change));
    let draws = has_draws(comparison).then(|| (lang.text("common-draw"), Colour::Neutral, &comparison.draw));
    let changes: Vec<_> = wins.chain(draws).collect();
    let ends = changes.iter().flat_map(|(_, _, difference)| difference.interval);
    let reach = 1.1 * ends.map(f64::abs).fold(0.01, f64::max);
    let rows = changes.into_iter().map(|(label, colour, &Difference { change, interval, .. })| {
        let bar = Bar { value: change, range: [-reach, reach], interval: Some(interval) };
        Row::new(label, [Cell::from(show(change)).with_bar(bar), lang.between(interval, show).into()]).coloured(colour)
    });
    let table = Table::new(heads(lang, ["head-side", "head-change", "head-interval"]), rows).look(Look::Gauges);
    Section::table(lang.text("compare-win-rates"), lang.text("compare-win-rates-note"), table).only_in(Media::PAGE)
}

fn lengths(lang: Language, comparison: &Comparison) -> Section {
    let series = vec![
        length_series(lang.text("head-before"), Colour::Neutral, &comparison.before),
        length_series(lang.text("head-after"), Colour::Series(2), &comparison.after),
    ];
    let histogram = Histogram { axis: lang.text("head-rounds"), series };
    Section::new(lang.text("common-lengths"), "", Figure::Histogram(histogram)).only_in(Media::PAGE)
}

fn figures(lang: Language, runs: &Runs, comparison: &Comparison) -> Section {
    let runs = &runs.second_version();
    let row = |label: String, [before, after]: [Cell; 2], difference: &Difference, show: &dyn Fn(f64) -> String| {
        let (clear, tone) = if difference.clear { ("common-yes", Tone::Strong) } else { ("common-no", Tone::Plain) };
        let change = Cell::number(difference.change, show(difference.change)).tone(tone);
        let interval = lang.between(difference.interval, show).into();
        Row::new(label, [before, after, change, interval, lang.text(clear).into(), example(runs, difference.example)])
    };
    let decimals = decimals(comparison);
    let (share, points) = (|share| percent(share, decimals), |change| points(change, decimals));
    let wins = comparison.win.iter().map(|(side, difference)| {
        row(
            say!(lang, "common-side-wins", side),
            both(lang, comparison, |sim| sim.win.get(side).copied(), share),
            difference,
            &points,
        )
    });
    let draws = has_draws(comparison).then(|| {
        row(lang.text("common-draw"), both(lang, comparison, |sim| Some(sim.draw), share), &comparison.draw, &points)
    });
    let means = comparison.mean.iter().map(|(name, difference)| {
        row(mean_of(lang, name), both(lang, comparison, |sim| *sim.mean.get(name)?, estimate), difference, &signed)
    });
    let has_unfinished = comparison.before.unfinished + comparison.after.unfinished > 0.0;
    let unfinished = has_unfinished
        .then(|| Row::new(lang.text("common-unfinished"), both(lang, comparison, |sim| Some(sim.unfinished), share)));
    let ids = ["head-figure", "head-before", "head-after", "head-change", "head-interval", "head-clear", "head-first"];
    let table = Table::new(heads(lang, ids), wins.chain(draws).chain(means).chain(unfinished));
    let (title, note) = (lang.text("compare-figures"), lang.text("compare-clear-note"));
    match comparison.heroes.is_empty() {
        true => Section::table(title, lang.sentences([note, lang.text("compare-first-note")]), table),
        false => Section::table(title, note, table.without_empty_columns()),
    }
    .wide()
}

/// Fights in both versions: the first in which each figure differs, and the first with each outcome.
fn examples(lang: Language, runs: &Runs, comparison: &Comparison) -> Option<Section> {
    let versions = [runs.clone(), runs.second_version()];
    let wins = comparison.win.iter().map(|(side, difference)| (say!(lang, "common-side-wins", side), difference));
    let means = comparison.mean.iter().map(|(name, difference)| (mean_of(lang, name), difference));
    let mut differing = BTreeMap::<u64, Vec<String>>::new();
    for (figure, difference) in wins.chain([(lang.text("common-draw"), &comparison.draw)]).chain(means) {
        if let Some(fight) = difference.example {
            differing.entry(fight).or_default().push(figure);
        }
    }
    let differing = differing.into_iter().map(|(fight, figures)| {
        (say!(lang, "compare-first-differing", figures = lang.list(figures)), [Some(fight); 2])
    });
    let firsts = [&comparison.before.examples, &comparison.after.examples];
    let won = comparison
        .win
        .iter()
        .map(|(side, _)| (say!(lang, "compare-first-won", side), firsts.map(|it| *it.win.get(side)?)));
    let all = differing.chain(won).chain([(lang.text("compare-first-drawn"), firsts.map(|it| it.draw))]);
    let rows = all
        .filter(|(_, fights)| *fights != [None; 2])
        .map(|(label, fights)| Row::new(label, versions.iter().zip(fights).map(|(runs, fight)| example(runs, fight))));
    let table = Table::new(heads(lang, ["head-fight", "head-before", "head-after"]), rows);
    let section = Section::table(lang.text("compare-examples"), lang.text("compare-examples-note"), table);
    runs.first().map(|_| section.wide().only_in(Media::PAGE))
}

fn hero_name(lang: Language, hero: &HeroShift) -> String {
    hero.label.as_ref().map_or_else(|| hero.hero.clone(), |label| lang.aside(label, &hero.hero))
}

/// A sentence to follow the headline, if line-ups were drawn.
fn heroes_that_moved(lang: Language, Comparison { heroes, .. }: &Comparison) -> String {
    let mut moved: Vec<&HeroShift> = heroes.iter().filter(|hero| hero.shift.clear).collect();
    moved.sort_by(|a, b| b.shift.change.abs().total_cmp(&a.shift.change.abs()));
    let by = |hero: &&HeroShift| {
        say!(lang, "compare-hero-by", hero = hero_name(lang, hero), change = Scale::Chance.change(hero.shift.change))
    };
    let (all, leaders) = (heroes.len().to_string(), lang.list(moved.iter().take(2).map(by)));
    match moved.len() {
        _ if heroes.is_empty() => String::new(),
        0 => say!(lang, "compare-no-hero-moves", heroes = all),
        1 => say!(lang, "compare-one-hero-moves", heroes = all, leaders),
        many => say!(lang, "compare-heroes-move", heroes = all, moved = many.to_string(), leaders),
    }
}

fn heroes(lang: Language, comparison: &Comparison) -> [Option<Section>; 2] {
    let lines: Vec<_> = comparison.heroes.iter().map(|hero| (hero_name(lang, hero), hero.shift)).collect();
    shifts::sections(lang, &lang.text("head-hero"), &lines, Scale::Chance, lang.text("compare-heroes-note"))
}
