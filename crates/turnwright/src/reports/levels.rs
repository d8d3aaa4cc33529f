//! The report of one side's results at each level of skill.

use turnwright_report::{Cell, Document, Row, Section, Table, Tone};

use super::{partial_warning, rate, seed_fact};
use crate::lab::{Level, Levels};
use crate::words::{count, estimate, list, percent, thousands};

pub(super) fn document(answer: &Levels) -> Document {
    let fights = answer.levels.first().map(|level| format!("{} at each level", count(level.fights, "fight")));
    Document {
        kind: "Levels of skill",
        headline: headline(answer),
        facts: fights.into_iter().chain(seed_fact(Some(answer.seed))).collect(),
        warning: partial_warning(answer.partial, answer.stopped),
        sections: [Some(results(answer)), skills(answer)].into_iter().flatten().collect(),
        ..Document::default()
    }
}

fn headline(Levels { side, levels, .. }: &Levels) -> String {
    let result = |level: &Level| match level.playouts {
        0 => format!("{} by tactics", percent(level.win, 1)),
        playouts => format!("{} with {} a choice", percent(level.win, 1), count(playouts, "playout")),
    };
    let ends = levels.first().into_iter().chain(levels.last().filter(|_| levels.len() > 1));
    format!("{side} win {}.", ends.map(result).collect::<Vec<_>>().join(", and "))
}

fn name(level: &Level) -> String {
    if level.playouts == 0 { "tactics".into() } else { format!("think {}", thousands(level.playouts)) }
}

fn results(Levels { levels, .. }: &Levels) -> Section {
    let measures = levels.iter().take(1).flat_map(|level| level.mean.iter().map(|(name, _)| name));
    let rows = levels.iter().map(|level| {
        let means =
            level.mean.iter().map(|(_, mean)| mean.map(|it| Cell::number(it, estimate(it))).unwrap_or_default());
        Row::new(name(level), rate(level.win, Some(level.interval)).into_iter().chain(means))
    });
    let table = Table::new(["level", "wins", "interval"].into_iter().chain(measures), rows);
    Section::table("Wins at each level", "Intervals are at 95%. The other columns are means.", table).wide()
}

fn skills(Levels { levels, skills, only_thinkers, .. }: &Levels) -> Option<Section> {
    let uses = |&uses: &f64| match uses > 0.0 {
        true => Cell::number(uses, estimate(uses)),
        false => Cell::number(0, "never").tone(Tone::Bad),
    };
    let rows = skills.iter().map(|skill| Row::new(skill.label.as_str(), skill.uses.iter().map(uses)));
    let table = Table::new(["skill".into()].into_iter().chain(levels.iter().map(name)), rows);
    let mut note = "Uses in an average fight.".to_string();
    if !only_thinkers.is_empty() {
        let labels = skills.iter().filter(|skill| only_thinkers.contains(&skill.skill)).map(|skill| &skill.label);
        note += &format!(" Only a thinker uses: {}.", list(labels));
    }
    (!skills.is_empty()).then(|| Section::table("Skills at each level", note, table).wide())
}
