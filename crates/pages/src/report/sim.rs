//! The report of a batch of fights.

use turnwright_fight::words::{between, count, estimate, figure, list, percent, thousands};
use turnwright_lab::{Simulation, UnitFigures};

use super::{Content, Report, Section, partial_warning, rate, seed_fact, side_colours};
use crate::figure::{Cell, Colour, Gauges, Histogram, Listing, Row, RowKind, Share, Tile, Tiles};

impl Report<'_> {
    /// The page for `sim`.
    pub fn simulation(&self, sim: &Simulation) -> String {
        let sections = [Some(outcomes(sim)), lengths(sim), ranking(sim), means(sim), units(sim)];
        let content = Content {
            answer: answer(sim),
            facts: [count(sim.fights, "fight")].into_iter().chain(seed_fact(sim.seed)).collect(),
            warning: partial_warning(sim.partial, sim.stopped),
            sections: sections.into_iter().flatten().collect(),
        };
        self.page("Simulation", content)
    }
}

fn answer(sim: &Simulation) -> String {
    let fights = count(sim.fights, "fight");
    if let [best, .., worst] = &sim.ranking[..] {
        let [high, low] = [best, worst].map(|rank| percent(rank.win, 1));
        return format!(
            "Line-ups with {} win most often, at {high}, and with {} least, at {low}.",
            best.hero, worst.hero
        );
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
    let colours = side_colours(&sim.win);
    let wins =
        sim.win.iter().map(|(side, share)| rate(side, colours.of(side), *share, sim.interval.get(side).copied()));
    let others = [("draw", sim.draw), ("unfinished", sim.unfinished)].into_iter().filter(|(_, share)| *share > 0.0);
    let others = others.map(|(label, share)| rate(label, Colour::Neutral, share, None));
    Section::new(
        "Who wins",
        "Each side's share of the fights, with its 95% interval.",
        Gauges(wins.chain(others).collect()),
    )
}

/// The share of the fights that had each length.
pub(super) fn length_chances(sim: &Simulation) -> Vec<(f64, f64)> {
    sim.lengths.iter().map(|&(rounds, fights)| (rounds as f64, fights as f64 / sim.fights as f64)).collect()
}

fn lengths(sim: &Simulation) -> Option<Section> {
    let ((shortest, _), (longest, _)) = (sim.lengths.first()?, sim.lengths.last()?);
    let note = format!("The shortest took {}, and the longest {}.", count(*shortest, "round"), thousands(*longest));
    let histogram = Histogram::new("rounds", &[("", Colour::Series(2), length_chances(sim))]);
    Some(Section::new("How long a fight lasts", note, histogram))
}

fn ranking(sim: &Simulation) -> Option<Section> {
    let rates = sim.ranking.iter().map(|rank| rate(&rank.hero, Colour::Series(0), rank.win, Some(rank.interval)));
    let note = "How often the line-ups with each hero won, with the 95% interval.";
    (!sim.ranking.is_empty()).then(|| Section::new("Heroes by win rate", note, Gauges(rates.collect())).wide())
}

fn means(sim: &Simulation) -> Option<Section> {
    let tiles = sim.spread.iter().filter_map(|(name, spread)| {
        let (interval, least, most) = (between(spread.interval, estimate), figure(&spread.least), figure(&spread.most));
        let note = format!("{interval}\nleast {least}, most {most}");
        Some(Tile { label: name.into(), reading: estimate((*sim.mean.get(name)?)?), note })
    });
    let note = "The mean of each measure, with its 95% interval and its extremes.";
    (!sim.spread.is_empty()).then(|| Section::new("Measures", note, Tiles(tiles.collect())).wide())
}

fn units(sim: &Simulation) -> Option<Section> {
    let most = |of: fn(&UnitFigures) -> f64| sim.units.iter().map(of).fold(0.0, f64::max);
    let amounts = [("Damage", most(|unit| unit.damage)), ("Healing", most(|unit| unit.healing))];
    let longest = amounts[0].1.max(amounts[1].1);
    // A column in which no unit has anything is left out.
    let cells = |uses: f64, figures: [f64; 2], survival: Option<f64>| {
        let figures = figures.into_iter().zip(amounts).filter(|(_, (_, most))| *most > 0.0);
        let bars = figures.map(|(amount, _)| match amount == 0.0 {
            true => Cell::default(),
            false => Cell { text: estimate(amount), bar: Some(Share::new(amount / longest)) },
        });
        let survival = survival.map(|share| percent(share, 1)).unwrap_or_default();
        [estimate(uses).into()].into_iter().chain(bars).chain([survival.into()]).collect()
    };
    let colours = side_colours(&sim.win);
    let rows = sim.units.iter().flat_map(|unit| {
        let colour = unit.side.as_ref().map_or(Colour::Neutral, |side| colours.of(side));
        let row = |kind, label: &str, cells| Row { kind, label: label.into(), colour, cells };
        let uses = unit.skills.iter().map(|skill| skill.uses).sum();
        let label = unit.side.as_ref().map_or_else(|| unit.name.clone(), |side| format!("{} · {side}", unit.name));
        let whole = row(RowKind::Heading, &label, cells(uses, [unit.damage, unit.healing], unit.survival));
        let parts = unit.skills.iter();
        let parts =
            parts.map(|skill| row(RowKind::Part, &skill.label, cells(skill.uses, [skill.damage, skill.healing], None)));
        [whole].into_iter().chain(parts).collect::<Vec<_>>()
    });
    let amounts = amounts.iter().filter(|(_, most)| *most > 0.0).map(|(head, _)| *head);
    let heads = ["Unit and skill", "Uses"].into_iter().chain(amounts).chain(["Survives"]);
    let mut note =
        "In an average fight. A unit's total includes its triggers, and the ticks of statuses that it applied."
            .to_string();
    if !sim.unused_skills.is_empty() {
        note += &format!(" Never used: {}.", list(&sim.unused_skills));
    }
    (!sim.units.is_empty()).then(|| Section::new("Units and skills", note, Listing::new(heads, rows)).wide())
}
