//! The report of a fight's true odds.

use turnwright_fight::words::{count, excerpt, list};
use turnwright_odds::{Best, Distribution, Figure, Objective, Odds};

use super::{Content, Report, Section, rate, side_colours};
use crate::figure::{Cell, Colour, Gauge, Gauges, Histogram, Listing, Row, RowKind, Share, Tile, Tiles};

/// The likeliest counts of survivors that are listed.
const MOST_SURVIVORS: usize = 12;
/// A longer fraction is left to the JSON answer.
const LONGEST_FRACTION: usize = 60;

impl Report<'_> {
    /// The page for `odds`.
    pub fn odds(&self, odds: &Odds) -> String {
        let bound = if odds.error == 0.0 { "exact".into() } else { format!("within {:.0e}", odds.error * 1.5) };
        let distributions = odds.distributions.iter().map(|(name, spread)| distribution(name, spread));
        let others = [odds.best.as_ref().and_then(openings), survivors(odds), units(odds), means(odds)];
        let content = Content {
            answer: answer(odds),
            facts: vec![count(odds.states, "position"), bound],
            warning: None,
            sections: [outcomes(odds)].into_iter().chain(distributions).chain(others.into_iter().flatten()).collect(),
        };
        self.page("Odds", content)
    }
}

fn answer(odds: &Odds) -> String {
    let chance = |side: &str| odds.win.get(side).map(|chance| chance.percent(2)).unwrap_or_default();
    match &odds.best {
        Some(Best { sides, objective, value, .. }) => match objective.measure() {
            Some(measure) => format!("With best play by {}, mean {measure} comes to {value}.", list(sides)),
            None => format!("With best play, the chance of a win for {} is {}.", list(sides), value.percent(2)),
        },
        None => match odds.win.iter().filter(|(_, chance)| !chance.is_zero()).collect::<Vec<_>>()[..] {
            [] if odds.draw.is_zero() => "The fight never ends.".into(),
            [] => "No side can win.".into(),
            [(side, _), ref rivals @ ..] => {
                let rivals: String =
                    rivals.iter().take(3).map(|(side, _)| format!(", and for {side} {}", chance(side))).collect();
                format!("The chance of a win for {side} is {}{rivals}.", chance(side))
            }
        },
    }
}

/// The fraction, if the figure is known as one that fits.
fn fraction(figure: &Figure) -> String {
    let text = figure.exact().filter(|exact| !exact.is_whole()).map(ToString::to_string);
    text.filter(|text| text.len() <= LONGEST_FRACTION).unwrap_or_default()
}

fn gauge(label: &str, colour: Colour, chance: &Figure) -> Gauge {
    Gauge { reading: chance.percent(2), note: fraction(chance), ..rate(label, colour, chance.to_f64(), None) }
}

fn chance_cell(chance: &Figure) -> Cell {
    Cell { text: chance.percent(2), bar: Some(Share::new(chance.to_f64())) }
}

fn outcomes(odds: &Odds) -> Section {
    let colours = side_colours(&odds.win);
    let wins = odds.win.iter().map(|(side, chance)| gauge(side, colours.of(side), chance));
    let others = [("draw", &odds.draw), ("never ends", &odds.endless)].into_iter();
    let others =
        others.filter(|(_, chance)| !chance.is_zero()).map(|(label, chance)| gauge(label, Colour::Neutral, chance));
    Section::new("Who wins", "Worked out over every roll, with no sampling.", Gauges(wins.chain(others).collect()))
}

fn distribution(name: &str, distribution: &Distribution) -> Section {
    let chances = distribution.bins.iter().map(|bin| (bin.value.to_f64(), bin.chance.to_f64())).collect();
    let title = if name == "rounds" { "How long a fight lasts".into() } else { format!("How {name} falls") };
    let note = match distribution.tail.is_zero() {
        true => String::new(),
        false => format!("The chance of a fight that was followed no further is {}.", distribution.tail.percent(2)),
    };
    Section::new(title, note, Histogram::new(name, &[("", Colour::Series(2), chances)]))
}

fn openings(best: &Best) -> Option<Section> {
    let opening = best.opening.as_ref()?;
    let rows = opening.moves.iter().map(|option| {
        let has_rivals = opening.moves.iter().filter(|other| other.step.name() == option.step.name()).count() > 1;
        let target = option.step.target().filter(|_| has_rivals).map(|target| format!(" on #{target}"));
        let mark = if option.best { " (best)" } else { "" };
        let value = match (&option.value, &best.objective) {
            (Some(chance), Objective::Win) => chance_cell(chance),
            (mean, _) => mean.as_ref().map_or("may never end".into(), Figure::to_string).into(),
        };
        Row::plain(format!("{}{}{mark}", option.step.label(), target.unwrap_or_default()), [value])
    });
    let head = best.objective.measure().map_or("Wins".into(), |measure| format!("Mean {measure}"));
    let mut note = "What each is worth, with best play from then on.".to_string();
    if !opening.after.is_empty() {
        let rolls = list(opening.after.iter().map(|rolled| format!("{} = {}", rolled.roll, rolled.outcome)));
        note += &format!(" This is the choice after {}.", excerpt(&rolls, 200));
    }
    Some(Section::new("Opening moves", note, Listing::new(["Move", &head], rows)))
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
        Row { colour, ..Row::plain(label, [chance_cell(&survivors.chance)]) }
    });
    let is_cut = likeliest.len() > MOST_SURVIVORS;
    let note = if is_cut { format!("The likeliest {MOST_SURVIVORS} of {}.", likeliest.len()) } else { String::new() };
    (likeliest.len() > odds.win.iter().count())
        .then(|| Section::new("Who is left standing", note, Listing::new(["Survivors", "Chance"], rows)))
}

fn units(odds: &Odds) -> Option<Section> {
    let colours = side_colours(&odds.win);
    let rows = odds.units.iter().map(|unit| Row {
        kind: RowKind::Heading,
        label: format!("{} · {}", unit.name, unit.side),
        colour: colours.of(&unit.side),
        cells: vec![chance_cell(&unit.survives)],
    });
    (odds.units.len() > odds.win.iter().count())
        .then(|| Section::new("Units", "", Listing::new(["Unit", "Survives"], rows)))
}

fn means(odds: &Odds) -> Option<Section> {
    let tiles = odds.mean.as_ref()?.iter();
    let tiles = tiles.map(|(name, mean)| Tile { label: name.into(), reading: mean.to_string(), note: fraction(mean) });
    Some(Section::new("Measures", "The mean of each.", Tiles(tiles.collect())))
}
