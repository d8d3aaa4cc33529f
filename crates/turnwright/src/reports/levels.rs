//! The report of one side's results at each level of skill.

use turnwright_report::{Cell, Document, Row, Section, Table, Tone};

use super::Runs;
use super::phrases::{heads, measure, partial_warning, seed_fact};
use super::rate;
use crate::lab::{Level, Levels};
use crate::words::{estimate, percent};
use crate::{Language, say};

pub(super) fn document(lang: Language, runs: &Runs, answer: &Levels) -> Document {
    let fights = answer.levels.first().map(|level| say!(lang, "levels-fights", fights = level.fights));
    Document {
        kind: lang.text("levels-kind"),
        headline: headline(lang, answer),
        facts: fights.into_iter().chain(seed_fact(lang, Some(answer.seed))).collect(),
        warning: partial_warning(lang, answer.partial, answer.stopped),
        sections: [Some(results(lang, runs, answer)), skills(lang, answer)].into_iter().flatten().collect(),
        ..Document::default()
    }
}

fn headline(lang: Language, Levels { side, levels, .. }: &Levels) -> String {
    let result = |level: &Level| match level.playouts {
        0 => say!(lang, "levels-by-tactics", win = percent(level.win, 1)),
        playouts => say!(lang, "levels-by-thought", win = percent(level.win, 1), playouts),
    };
    match &levels[..] {
        [first, .., last] => say!(lang, "levels-headline-two", side, first = result(first), last = result(last)),
        _ => say!(lang, "levels-headline", side, result = levels.first().map(result).unwrap_or_default()),
    }
}

fn name(lang: Language, level: &Level) -> String {
    if level.playouts == 0 {
        lang.text("common-tactics")
    } else {
        say!(lang, "common-think", playouts = level.playouts)
    }
}

fn results(lang: Language, runs: &Runs, Levels { levels, .. }: &Levels) -> Section {
    let measures = levels.iter().take(1).flat_map(|level| level.mean.iter().map(|(name, _)| measure(lang, name)));
    let rows = levels.iter().map(|level| {
        let means =
            level.mean.iter().map(|(_, mean)| mean.map(|it| Cell::number(it, estimate(it))).unwrap_or_default());
        let label = Cell::from(name(lang, level)).running(runs.thinking(level.playouts).first());
        Row::new(label, rate(lang, level.win, Some(level.interval)).into_iter().chain(means))
    });
    let table = Table::new(heads(lang, ["head-level", "head-wins", "head-interval"]).into_iter().chain(measures), rows);
    Section::table(lang.text("levels-results"), lang.text("levels-results-note"), table).wide()
}

fn skills(lang: Language, Levels { levels, skills, only_thinkers, .. }: &Levels) -> Option<Section> {
    let uses = |&uses: &f64| match uses > 0.0 {
        true => Cell::number(uses, estimate(uses)),
        false => Cell::number(0, lang.text("common-never")).tone(Tone::Bad),
    };
    let rows = skills.iter().map(|skill| Row::new(skill.label.as_str(), skill.uses.iter().map(uses)));
    let table =
        Table::new([lang.text("head-skill")].into_iter().chain(levels.iter().map(|level| name(lang, level))), rows);
    let mut note = lang.text("levels-skills-note");
    if !only_thinkers.is_empty() {
        let labels = skills.iter().filter(|skill| only_thinkers.contains(&skill.skill)).map(|skill| &skill.label);
        note = lang.sentences([note, say!(lang, "levels-only-thinkers", skills = lang.list(labels))]);
    }
    (!skills.is_empty()).then(|| Section::table(lang.text("levels-skills"), note, table).wide())
}
