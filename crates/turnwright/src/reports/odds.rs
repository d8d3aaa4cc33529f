//! The report of a fight's true odds.

use turnwright_report::{
    self as report, Cell, Colour, Document, Histogram, Look, Media, Row, RowKind, Section, Series, Statement, Table,
    Tone,
};

use super::phrases::{error_fact, heads, mean_of, measure, stalemate_fact};
use super::{side_colours, unit_labels};
use crate::odds::{Best, Distribution, Figure, Objective, Odds, OpeningMove};
use crate::words::excerpt;
use crate::{Language, say};

/// The likeliest counts of survivors that are listed.
const MOST_SURVIVORS: usize = 12;
/// A longer fraction doesn't fit in a table.
const SHORT_FRACTION: usize = 24;
/// A longer one is left off a page, and is given only in a terminal and in JSON.
const LONG_FRACTION: usize = 600;

/// `followers` are the sides that followed a policy.
pub(super) fn document(lang: Language, odds: &Odds, followers: &[String]) -> Document {
    let bound = error_fact(lang, odds.error);
    let policy = (!followers.is_empty()).then(|| say!(lang, "odds-following", sides = lang.list(followers)));
    let cut = odds.explosions_cut.then(|| lang.text("common-explosions-cut"));
    let openings = odds.best.as_ref().and_then(|best| openings(lang, best, odds));
    let [printed_fractions, written_fractions] = fractions(lang, odds);
    let first = [
        Some(outcomes(lang, odds)),
        means(lang, odds),
        printed_fractions,
        written_fractions,
        openings,
        survivors(lang, odds),
        units(lang, odds),
    ];
    let distributions = odds.distributions.iter().map(|(name, spread)| distribution(lang, name, spread));
    Document {
        kind: lang.text("odds-kind"),
        headline: headline(lang, odds),
        facts: [say!(lang, "common-positions", positions = odds.states), bound]
            .into_iter()
            .chain(cut)
            .chain(policy)
            .chain(stalemate_fact(lang, &odds.reasons))
            .collect(),
        sections: first.into_iter().flatten().chain(distributions).collect(),
        ..Document::default()
    }
}

fn headline(lang: Language, odds: &Odds) -> String {
    if let Some(Best { sides, objective, value, .. }) = &odds.best {
        let (least, sides) = (matches!(objective, Objective::Minimize(_)), lang.list(sides));
        return match objective.measure() {
            Some(name) => {
                say!(lang, "odds-best-mean", sides, least, measure = measure(lang, name), value = value.to_string())
            }
            None => say!(lang, "odds-best-chance", sides, chance = value.percent(2)),
        };
    }
    match odds.win.iter().filter(|(_, chance)| !chance.is_zero()).collect::<Vec<_>>()[..] {
        [] if odds.draw.is_zero() => lang.text("odds-endless"),
        [] => lang.text("odds-no-winner"),
        [(side, chance), ref rivals @ ..] => {
            let rivals =
                rivals.iter().take(3).map(|(side, chance)| say!(lang, "odds-rival", side, chance = chance.percent(2)));
            say!(lang, "odds-headline", side, chance = chance.percent(2), rivals = rivals.collect::<String>())
        }
    }
}

/// Each outcome that a side wins or that can happen, with its colour and its chance.
fn chances(lang: Language, odds: &Odds) -> Vec<(String, Colour, &Figure)> {
    let colours = side_colours(&odds.win);
    let wins = odds.win.iter().map(|(side, chance)| (say!(lang, "common-side-wins", side), colours.of(side), chance));
    let others =
        [("common-draw", &odds.draw), ("odds-never-ends", &odds.endless)].into_iter().filter(|(_, it)| !it.is_zero());
    wins.chain(others.map(|(id, chance)| (lang.text(id), Colour::Neutral, chance))).collect()
}

/// The figure as a fraction, if it is known as one.
fn fraction(figure: &Figure) -> Option<String> {
    figure.exact().filter(|exact| !exact.is_whole()).map(ToString::to_string)
}

/// A spreadsheet would take a fraction for a date, so it gets none.
pub(super) fn short_fraction(figure: &Figure) -> Cell {
    Cell::number("", fraction(figure).filter(|text| text.len() <= SHORT_FRACTION).unwrap_or_default())
}

fn chance_cell(chance: &Figure, places: usize) -> Cell {
    Cell::chance(chance.to_f64(), None, chance.percent(places))
}

fn outcomes(lang: Language, odds: &Odds) -> Section {
    let rows = chances(lang, odds).into_iter().map(|(label, colour, chance)| {
        Row::new(label, [chance_cell(chance, 4).tone(Tone::Strong), short_fraction(chance)]).coloured(colour)
    });
    Section::table(
        lang.text("common-who-wins"),
        "",
        Table::new(heads(lang, ["head-outcome", "head-chance", ""]), rows).look(Look::Gauges).without_empty_columns(),
    )
}

fn means(lang: Language, odds: &Odds) -> Option<Section> {
    let rows = odds.mean.as_ref()?.iter().map(|(name, mean)| {
        Row::new(
            mean_of(lang, name),
            [Cell::number(mean.to_f64(), mean.to_string()).tone(Tone::Strong), short_fraction(mean)],
        )
    });
    let table =
        Table::new(heads(lang, ["head-measure", "head-value", ""]), rows).look(Look::Tiles).without_empty_columns();
    Some(Section::table(lang.text("common-measures"), "", table))
}

fn fractions(lang: Language, odds: &Odds) -> [Option<Section>; 2] {
    let means = odds.mean.iter().flat_map(|means| means.iter()).map(|(name, mean)| (mean_of(lang, name), mean));
    long_fractions(lang, chances(lang, odds).into_iter().map(|(label, _, chance)| (label, chance)).chain(means))
}

/// The labelled figures whose fractions are too long for a table: for a terminal, and for a page or a workbook.
pub(super) fn long_fractions<'a>(
    lang: Language,
    figures: impl Iterator<Item = (String, &'a Figure)>,
) -> [Option<Section>; 2] {
    let long =
        figures.filter_map(|(label, figure)| Some((label, fraction(figure).filter(|it| it.len() > SHORT_FRACTION)?)));
    let long: Vec<_> = long.collect();
    [(Media::TERMINAL, usize::MAX), (Media { terminal: false, ..Media::ALL }, LONG_FRACTION)].map(|(media, longest)| {
        let statement = |(label, fraction): &(String, String)| match fraction.len() <= longest {
            true => Statement::new(format!("{label} = {fraction}")),
            false => Statement::new(lang.labelled(label, &lang.text("odds-fraction-too-long"))),
        };
        let section = Section::statements(lang.text("odds-fractions"), long.iter().map(statement));
        (!long.is_empty()).then(|| section.wide().only_in(media))
    })
}

fn distribution(lang: Language, name: &str, distribution: &Distribution) -> Section {
    let chances = distribution.bins.iter().map(|bin| (bin.value.to_f64(), bin.chance.to_f64())).collect();
    let title =
        if name == "rounds" { lang.text("common-lengths") } else { say!(lang, "odds-distribution", measure = name) };
    let note = match distribution.tail.is_zero() {
        true => String::new(),
        false => {
            say!(lang, "odds-tail", chance = format!("{:.1e}", distribution.tail.to_f64()))
        }
    };
    let series = vec![Series { name: String::new(), colour: Colour::Series(2), chances }];
    Section::new(title, note, report::Figure::Histogram(Histogram { axis: measure(lang, name), series }))
}

fn openings(lang: Language, best: &Best, odds: &Odds) -> Option<Section> {
    let opening = best.opening.as_ref()?;
    let rows = opening.moves.iter().map(|option| {
        let value = match (&option.value, &best.objective) {
            (Some(chance), Objective::Win) => chance_cell(chance, 4),
            (Some(mean), _) => Cell::number(mean.to_f64(), mean.to_string()),
            (None, _) => lang.text("odds-may-never-end").into(),
        };
        let words = move_words(option, &opening.moves, odds);
        Row::new(
            if option.best {
                Cell::from(say!(lang, "odds-best-move", option = words)).tone(Tone::Good)
            } else {
                words.into()
            },
            [value],
        )
    });
    let head = best.objective.measure().map_or_else(|| lang.text("head-wins"), |name| mean_of(lang, name));
    let mut note = lang.text("odds-openings-note");
    if !opening.after.is_empty() {
        let rolls = lang.list(&opening.after);
        note = lang.sentences([note, say!(lang, "common-dice-first", rolls = excerpt(&rolls, 200))]);
    }
    Some(Section::table(lang.text("odds-openings"), note, Table::new([lang.text("head-opening-move"), head], rows)))
}

/// A move as a plan would name it, with the name of the unit that it picks.
fn move_words(option: &OpeningMove, all: &[OpeningMove], odds: &Odds) -> String {
    let step = &option.step;
    let has_rivals = all.iter().filter(|other| other.step.name() == step.name()).count() > 1;
    let (target, label) = (step.target().filter(|_| has_rivals), step.label());
    let unit = target.or(step.chosen_unit()).and_then(|id| odds.units.iter().find(|unit| unit.unit == id));
    let name = unit.map(|unit| format!(" ({})", unit.name)).unwrap_or_default();
    match (step.prompt(), target) {
        (Some(prompt), _) => format!("{prompt}: {label}{name}"),
        (None, Some(target)) => format!("{label}@{target}{name}"),
        (None, None) => label + &name,
    }
}

/// Nothing, if it would only repeat who wins.
fn survivors(lang: Language, odds: &Odds) -> Option<Section> {
    let mut likeliest: Vec<_> = odds.survivors.iter().collect();
    likeliest.sort_by(|a, b| b.chance.to_f64().total_cmp(&a.chance.to_f64()));
    let colours = side_colours(&odds.win);
    let rows = likeliest.iter().take(MOST_SURVIVORS).map(|survivors| {
        let standing = survivors.alive.iter().filter(|(_, alive)| **alive > 0);
        let (sides, labels): (Vec<_>, Vec<_>) =
            standing.map(|(side, alive)| (side, say!(lang, "odds-standing", alive = alive.to_string(), side))).unzip();
        let colour = if let [only] = sides[..] { colours.of(only) } else { Colour::Neutral };
        let label = if labels.is_empty() { lang.text("odds-nobody") } else { lang.clauses(labels) };
        Row::new(label, [chance_cell(&survivors.chance, 2)]).coloured(colour)
    });
    let note = match likeliest.len() {
        ..=MOST_SURVIVORS => String::new(),
        all => say!(lang, "odds-survivors-note", shown = MOST_SURVIVORS, all = all.to_string()),
    };
    (likeliest.len() > odds.win.iter().count()).then(|| {
        Section::table(
            lang.text("odds-survivors"),
            note,
            Table::new(heads(lang, ["head-survivors", "head-chance"]), rows),
        )
    })
}

fn units(lang: Language, odds: &Odds) -> Option<Section> {
    let colours = side_colours(&odds.win);
    let labels = unit_labels(odds.units.iter().map(|unit| (unit.unit, unit.name.as_str(), Some(unit.side.as_str()))));
    let rows = odds.units.iter().zip(labels).map(|(unit, label)| {
        let row = Row::new(label, [chance_cell(&unit.survives, 2)]);
        row.kind(RowKind::Heading).coloured(colours.of(&unit.side))
    });
    (odds.units.len() > odds.win.iter().count()).then(|| {
        Section::table(lang.text("odds-units"), "", Table::new(heads(lang, ["head-unit", "head-survives"]), rows))
    })
}
