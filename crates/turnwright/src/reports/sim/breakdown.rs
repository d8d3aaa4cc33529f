//! The tables of what each unit did in a batch of fights, and of what was done to it.

use std::collections::HashMap;

use turnwright_report::{Bar, Cell, Colour, Media, Row, RowKind, Section, Table, Tone};

use crate::lab::{Breakdown, Contribution, ContributionKind, Simulation, SkillFigures, StatusFigures, UnitFigures};
use crate::reports::phrases::heads;
use crate::reports::{side_colours, unit_labels};
use crate::words::{estimate, percent};
use crate::{Language, say};

/// The rows of each table that a terminal shows.
const MOST_ROWS: usize = 120;
/// With more statuses than this on all the units, as in a ranking of many heroes, only a spreadsheet lists them.
const MOST_STATUSES: usize = 300;

pub(super) fn sections(lang: Language, sim: &Simulation) -> impl Iterator<Item = Section> {
    let statuses: usize = sim.units.iter().flat_map(|unit| &unit.breakdown).map(|it| it.statuses.len()).sum();
    let (mut whole, mut brief) = (taken(lang, sim, true), None);
    if statuses > MOST_STATUSES {
        whole = whole.map(|section| section.only_in(Media { terminal: false, page: false, ..Media::ALL }));
        brief = taken(lang, sim, false).map(|section| section.only_in(Media { csv: false, ..Media::ALL }));
    }
    [given(lang, sim), brief, whole].into_iter().flatten()
}

/// What each unit did, by skill and by status.
fn given(lang: Language, sim: &Simulation) -> Option<Section> {
    let shielding = |unit: &UnitFigures| unit.breakdown.as_ref().map_or(0.0, |it| it.shielding);
    let bars = Bars::up_to(sim.units.iter().flat_map(|unit| [unit.damage, unit.healing, shielding(unit)]));
    let skill_row =
        |it: &SkillFigures| Row::new(&*it.label, [uses(lang, it.uses), bars.of(it.damage), bars.of(it.healing)]);
    let line_row = |line: &Contribution| {
        let figures = [line.damage, line.healing, line.shielding].map(|figure| bars.of(figure));
        Row::new(
            line_label(lang, line),
            [line.uses.map(|it| uses(lang, it)).unwrap_or_default()].into_iter().chain(figures),
        )
    };
    let rows = by_unit(sim, |unit| {
        let all_uses: f64 = unit.skills.iter().map(|skill| skill.uses).sum();
        let figures = [unit.damage, unit.healing, shielding(unit)].map(|figure| bars.of(figure));
        let survival = unit.survival.map(|share| Cell::number(share, percent(share, 1))).unwrap_or_default();
        let parts = match &unit.breakdown {
            Some(breakdown) => breakdown.lines.iter().map(line_row).collect(),
            None => unit.skills.iter().map(skill_row).collect(),
        };
        Some((
            [Cell::number(all_uses, estimate(all_uses))].into_iter().chain(figures).chain([survival]).collect(),
            parts,
        ))
    });
    let table = Table::new(
        heads(
            lang,
            ["head-unit-and-skill", "head-uses", "head-damage", "head-healing", "head-shielding", "head-survives"],
        ),
        rows,
    );
    let note = match sim.units.iter().any(|unit| unit.breakdown.is_some()) {
        true => "sim-given-note",
        false => "sim-given-note-totals",
    };
    section(lang.text("sim-given"), lang.sentences([lang.text(note), never_used(lang, sim)]), table)
}

/// What was done to each unit, and by which statuses.
fn taken(lang: Language, sim: &Simulation, by_status: bool) -> Option<Section> {
    let breakdowns = sim.units.iter().flat_map(|unit| &unit.breakdown);
    let bars = Bars::up_to(breakdowns.flat_map(|it| [it.damage_taken, it.absorbed, it.healing_taken]));
    let status_row = |it: &StatusFigures| {
        let figures = [it.damage_taken, it.absorbed, it.healing_taken].map(|figure| bars.of(figure));
        let uptime = if it.uptime > 0.0 { Cell::number(it.uptime, percent(it.uptime, 1)) } else { Cell::default() };
        Row::new(&*it.label, figures.into_iter().chain([uptime, Cell::default(), unless_zero(it.lost_turns)]))
    };
    let rows = by_unit(sim, |unit| {
        let Breakdown { damage_taken, absorbed, healing_taken, turns, lost_turns, statuses, .. } =
            unit.breakdown.as_ref()?;
        let damage = if *damage_taken > 0.0 { bars.of(*damage_taken) } else { Cell::number(0, "0") };
        let (absorbed, healing) = (bars.of(*absorbed), bars.of(*healing_taken));
        let whole = vec![damage, absorbed, healing, Cell::default(), unless_zero(*turns), unless_zero(*lost_turns)];
        Some((whole, statuses.iter().filter(|_| by_status).map(status_row).collect()))
    });
    let table = Table::new(
        heads(
            lang,
            [
                "head-unit-and-status",
                "head-damage",
                "head-absorbed",
                "head-healing",
                "head-uptime",
                "head-turns",
                "head-lost",
            ],
        ),
        rows,
    );
    let statuses = match by_status {
        true => "sim-uptime-note",
        false => "sim-uptime-in-csv",
    };
    section(lang.text("sim-taken"), lang.sentences([lang.text("sim-taken-note"), lang.text(statuses)]), table)
}

/// For each unit, a heading with the cells that `describe` gives, and then the rows that it gives.
fn by_unit(sim: &Simulation, describe: impl Fn(&UnitFigures) -> Option<(Vec<Cell>, Vec<Row>)>) -> Vec<Row> {
    let colours = side_colours(&sim.win);
    let rows_of = |(unit, label): (&UnitFigures, String)| {
        let (cells, parts) = describe(unit)?;
        let colour = unit.side.as_ref().map_or(Colour::Neutral, |side| colours.of(side));
        let parts = parts.into_iter().map(|row| row.kind(RowKind::Part));
        Some(
            [Row::new(label, cells).kind(RowKind::Heading)]
                .into_iter()
                .chain(parts)
                .map(move |row| row.coloured(colour)),
        )
    };
    let names = sim.units.iter().enumerate().map(|(id, unit)| (id, unit.name.as_str(), unit.side.as_deref()));
    sim.units.iter().zip(unit_labels(names)).filter_map(rows_of).flatten().collect()
}

fn section(title: String, note: String, table: Table) -> Option<Section> {
    let table = table.without_empty_columns().excerpt(MOST_ROWS, 0);
    (!table.rows.is_empty()).then(|| Section::table(title, note, table).wide())
}

/// A skill and the status that it applies often have one name.
fn line_label(lang: Language, line: &Contribution) -> String {
    match line.kind {
        ContributionKind::Skill => line.label.clone(),
        ContributionKind::Status => say!(lang, "sim-status-line", status = line.label),
        _ => lang.text("sim-other-rules"),
    }
}

fn never_used(lang: Language, sim: &Simulation) -> String {
    let skills = sim.units.iter().flat_map(|unit| &unit.skills);
    let labels: HashMap<&String, &String> = skills.map(|skill| (&skill.skill, &skill.label)).collect();
    match &sim.unused_skills[..] {
        [] => String::new(),
        unused => say!(lang, "sim-never-used", skills = lang.list(unused.iter().filter_map(|skill| labels.get(skill)))),
    }
}

fn uses(lang: Language, uses: f64) -> Cell {
    if uses > 0.0 { unless_zero(uses) } else { Cell::number(0, lang.text("common-never")).tone(Tone::Bad) }
}

fn unless_zero(value: f64) -> Cell {
    if value == 0.0 { Cell::default() } else { Cell::number(value, estimate(value)) }
}

/// Amounts of HP, drawn to one scale.
struct Bars {
    longest: f64,
}

impl Bars {
    fn up_to(amounts: impl Iterator<Item = f64>) -> Bars {
        Bars { longest: amounts.fold(0.0, f64::max) }
    }

    fn of(&self, value: f64) -> Cell {
        let bar = (value != 0.0).then_some(Bar { value, range: [0.0, self.longest], interval: None });
        Cell { bar, ..unless_zero(value) }
    }
}
