//! The report of a fight's true odds.

use turnwright_report::{
    self as report, Cell, Colour, Document, Histogram, Look, Media, Row, RowKind, Section, Series, Statement, Table,
    Tone,
};

use super::{side_colours, stalemate_fact, unit_labels};
use crate::odds::{Best, Distribution, Figure, Objective, Odds, OpeningMove};
use crate::words::{count, excerpt, list};

/// The likeliest counts of survivors that are listed.
const MOST_SURVIVORS: usize = 12;
/// A longer fraction doesn't fit in a table.
const SHORT_FRACTION: usize = 24;
/// A longer one is left off a page, and is given only in a terminal and in JSON.
const LONG_FRACTION: usize = 600;

/// `followers` are the sides that followed a policy.
pub(super) fn document(odds: &Odds, followers: &[String]) -> Document {
    let bound = if odds.error == 0.0 { "exact".into() } else { format!("within {:.0e}", odds.error * 1.5) };
    let policy = (!followers.is_empty()).then(|| format!("{} following the policy", list(followers)));
    let cut = odds.explosions_cut.then(|| "with exploding dice cut off at a chance of 2^-64".into());
    let openings = odds.best.as_ref().and_then(|best| openings(best, odds));
    let first = [Some(outcomes(odds)), means(odds), fractions(odds), openings, survivors(odds), units(odds)];
    let distributions = odds.distributions.iter().map(|(name, spread)| distribution(name, spread));
    Document {
        kind: "Odds",
        headline: headline(odds),
        facts: [count(odds.states, "position"), bound]
            .into_iter()
            .chain(cut)
            .chain(policy)
            .chain(stalemate_fact(&odds.reasons))
            .collect(),
        sections: first.into_iter().flatten().chain(distributions).collect(),
        ..Document::default()
    }
}

fn headline(odds: &Odds) -> String {
    if let Some(Best { sides, objective, value, .. }) = &odds.best {
        let way = if matches!(objective, Objective::Minimize(_)) { "least" } else { "greatest" };
        return match objective.measure() {
            Some(measure) => format!("With best play by {}, the {way} mean {measure} is {value}.", list(sides)),
            None => format!("With best play, the chance of a win for {} is {}.", list(sides), value.percent(2)),
        };
    }
    match odds.win.iter().filter(|(_, chance)| !chance.is_zero()).collect::<Vec<_>>()[..] {
        [] if odds.draw.is_zero() => "The fight never ends.".into(),
        [] => "No side can win.".into(),
        [(side, chance), ref rivals @ ..] => {
            let rivals = rivals.iter().take(3).map(|(side, chance)| format!(", and for {side} {}", chance.percent(2)));
            format!("The chance of a win for {side} is {}{}.", chance.percent(2), rivals.collect::<String>())
        }
    }
}

/// Each outcome that a side wins or that can happen, with its colour and its chance.
fn chances(odds: &Odds) -> Vec<(String, Colour, &Figure)> {
    let colours = side_colours(&odds.win);
    let wins = odds.win.iter().map(|(side, chance)| (format!("{side} win"), colours.of(side), chance));
    let others = [("draw", &odds.draw), ("never ends", &odds.endless)].into_iter().filter(|(_, it)| !it.is_zero());
    wins.chain(others.map(|(label, chance)| (label.into(), Colour::Neutral, chance))).collect()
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

fn outcomes(odds: &Odds) -> Section {
    let rows = chances(odds).into_iter().map(|(label, colour, chance)| {
        Row::new(label, [chance_cell(chance, 4).tone(Tone::Strong), short_fraction(chance)]).coloured(colour)
    });
    Section::table(
        "Who wins",
        "",
        Table::new(["outcome", "chance", ""], rows).look(Look::Gauges).without_empty_columns(),
    )
}

fn means(odds: &Odds) -> Option<Section> {
    let rows = odds.mean.as_ref()?.iter().map(|(name, mean)| {
        Row::new(
            format!("mean {name}"),
            [Cell::number(mean.to_f64(), mean.to_string()).tone(Tone::Strong), short_fraction(mean)],
        )
    });
    let table = Table::new(["measure", "value", ""], rows).look(Look::Tiles).without_empty_columns();
    Some(Section::table("Measures", "", table))
}

fn fractions(odds: &Odds) -> Option<Section> {
    let means = odds.mean.iter().flat_map(|means| means.iter()).map(|(name, mean)| (format!("mean {name}"), mean));
    long_fractions(chances(odds).into_iter().map(|(label, _, chance)| (label, chance)).chain(means))
}

/// The labelled figures whose fractions are too long for a table.
pub(super) fn long_fractions<'a>(figures: impl Iterator<Item = (String, &'a Figure)>) -> Option<Section> {
    let long =
        figures.filter_map(|(label, figure)| Some((label, fraction(figure).filter(|it| it.len() > SHORT_FRACTION)?)));
    let long: Vec<_> = long.collect();
    let longest = long.iter().map(|(_, fraction)| fraction.len()).max()?;
    let statements = long.into_iter().map(|(label, fraction)| Statement::new(format!("{label} = {fraction}")));
    let media = if longest <= LONG_FRACTION { Media::ALL } else { Media::TERMINAL };
    Some(Section::statements("As fractions", statements).wide().only_in(media))
}

fn distribution(name: &str, distribution: &Distribution) -> Section {
    let chances = distribution.bins.iter().map(|bin| (bin.value.to_f64(), bin.chance.to_f64())).collect();
    let title = if name == "rounds" { "How long a fight lasts".into() } else { format!("How {name} falls") };
    let note = match distribution.tail.is_zero() {
        true => String::new(),
        false => {
            format!("Fights in the tail, whose chance is {:.1e}, were followed no further.", distribution.tail.to_f64())
        }
    };
    let series = vec![Series { name: String::new(), colour: Colour::Series(2), chances }];
    Section::new(title, note, report::Figure::Histogram(Histogram { axis: name.into(), series }))
}

fn openings(best: &Best, odds: &Odds) -> Option<Section> {
    let opening = best.opening.as_ref()?;
    let rows = opening.moves.iter().map(|option| {
        let value = match (&option.value, &best.objective) {
            (Some(chance), Objective::Win) => chance_cell(chance, 4),
            (Some(mean), _) => Cell::number(mean.to_f64(), mean.to_string()),
            (None, _) => "may never end".into(),
        };
        let words = move_words(option, &opening.moves, odds);
        Row::new(if option.best { Cell::from(words + " (best)").tone(Tone::Good) } else { words.into() }, [value])
    });
    let head = best.objective.measure().map_or("wins".into(), |measure| format!("mean {measure}"));
    let mut note = "What each is worth, with best play from then on.".to_string();
    if !opening.after.is_empty() {
        let rolls = list(&opening.after);
        note += &format!(" Dice come first: this is the choice after {}.", excerpt(&rolls, 200));
    }
    Some(Section::table("Opening moves", note, Table::new(["opening move", &head], rows)))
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
fn survivors(odds: &Odds) -> Option<Section> {
    let mut likeliest: Vec<_> = odds.survivors.iter().collect();
    likeliest.sort_by(|a, b| b.chance.to_f64().total_cmp(&a.chance.to_f64()));
    let colours = side_colours(&odds.win);
    let rows = likeliest.iter().take(MOST_SURVIVORS).map(|survivors| {
        let standing = survivors.alive.iter().filter(|(_, alive)| **alive > 0);
        let (sides, labels): (Vec<_>, Vec<_>) =
            standing.map(|(side, alive)| (side, format!("{alive} of {side}"))).unzip();
        let colour = if let [only] = sides[..] { colours.of(only) } else { Colour::Neutral };
        let label = if labels.is_empty() { "nobody".into() } else { list(labels) };
        Row::new(label, [chance_cell(&survivors.chance, 2)]).coloured(colour)
    });
    let note = match likeliest.len() {
        ..=MOST_SURVIVORS => String::new(),
        all => format!("The likeliest {MOST_SURVIVORS} of {all}. The JSON answer has them all."),
    };
    (likeliest.len() > odds.win.iter().count())
        .then(|| Section::table("Who is left standing", note, Table::new(["survivors", "chance"], rows)))
}

fn units(odds: &Odds) -> Option<Section> {
    let colours = side_colours(&odds.win);
    let labels = unit_labels(odds.units.iter().map(|unit| (unit.unit, unit.name.as_str(), Some(unit.side.as_str()))));
    let rows = odds.units.iter().zip(labels).map(|(unit, label)| {
        let row = Row::new(label, [chance_cell(&unit.survives, 2)]);
        row.kind(RowKind::Heading).coloured(colours.of(&unit.side))
    });
    (odds.units.len() > odds.win.iter().count())
        .then(|| Section::table("Units", "", Table::new(["unit", "survives"], rows)))
}
