//! The report of a table whose rows were each tuned.

use turnwright_report::{
    Cell, Colour, Document, Figure, Line, LineChart, Media, Quantity, Row, Section, Statement, Table, Tone,
};

use super::changes::text;
use super::shifts::Scale;
use super::tune::verdict;
use super::{partial_warning, seed_fact};
use crate::lab::{RowTuning, TunedRow, number};
use crate::words::{count, excerpt, list, shown, thousands};

const LONGEST_LIST: usize = 300;

pub(super) fn document(tuning: &RowTuning) -> Document {
    let rows = &tuning.rows[..];
    let within = rows.iter().take(1).flat_map(|row| row.targets.iter().enumerate()).filter_map(|(at, target)| {
        let is_shared = rows.iter().all(|row| row.targets[at].within == target.within);
        is_shared.then(|| format!("{} within {}", target.figure, Scale::of(&target.figure).show(target.within)))
    });
    let sections = misses(rows).into_iter().chain(charts(rows)).chain(table(rows)).chain([sheet(&tuning.sheet)]);
    Document {
        kind: "Tuning",
        headline: headline(rows),
        facts: within.chain(seed_fact(tuning.seed)).collect(),
        warning: partial_warning(tuning.partial, tuning.stopped),
        sections: sections.collect(),
        ..Document::default()
    }
}

fn headline(rows: &[TunedRow]) -> String {
    let (all, reached) = (rows.len() as u64, rows.iter().filter(|row| row.reached).count() as u64);
    match rows.first().map(|row| if row.targets.len() == 1 { "The target is" } else { "The targets are" }) {
        Some(subject) => format!("{subject} reached in {} of {}.", thousands(reached), count(all, "row")),
        None => "No row was tuned.".into(),
    }
}

fn noun(row: &TunedRow) -> String {
    list(row.at.iter().map(|(name, _)| name))
}

fn name(row: &TunedRow) -> String {
    row.at.iter().map(|(_, cell)| text(cell)).collect::<Vec<_>>().join(" ")
}

fn misses(rows: &[TunedRow]) -> Option<Section> {
    let reasons = [
        ("too high", "The figure stays above its target with every value that was tried"),
        ("too low", "The figure stays below its target with every value that was tried"),
        ("missed", "The steps pass over the target, or another target pulls away from it"),
        ("no figure", "No answer has the figure"),
        ("stopped", "A budget ran out"),
    ];
    let statement = |(word, why): (&'static str, &str)| {
        let missed: Vec<&TunedRow> = rows.iter().filter(|row| row.verdict() == word).collect();
        let which =
            format!("{} {}", noun(missed.first()?), excerpt(&list(missed.iter().map(|row| name(row))), LONGEST_LIST));
        Some(Statement::verdict(word, Tone::Bad, format!("{why}.")).with_details([which]))
    };
    let statements: Vec<Statement> = reasons.into_iter().filter_map(statement).collect();
    (!statements.is_empty()).then(|| Section::statements("Not reached", statements).wide())
}

/// Each figure beside its target, and each value, if the rows are told apart by one number.
fn charts(rows: &[TunedRow]) -> Vec<Section> {
    let xs: Option<Vec<f64>> = rows
        .iter()
        .map(|row| number(&name(row)).ok().filter(|_| row.at.iter().count() == 1).map(|x| x.to_f64()))
        .collect();
    let (Some(xs), [first, _, ..]) = (xs, rows) else { return Vec::new() };
    let line = |name: &str, colour, of: &dyn Fn(&TunedRow) -> Option<f64>| Line {
        name: name.into(),
        colour,
        values: rows.iter().map(of).collect(),
        intervals: vec![None; rows.len()],
    };
    let chart = |name: &str, quantity, lines| {
        let chart = LineChart { axis: noun(first), xs: xs.clone(), quantity, lines };
        Section::new(format!("Tuned {name} by {}", noun(first)), "", Figure::LineChart(chart))
            .wide()
            .only_in(Media::PAGE)
    };
    let figures = first.targets.iter().enumerate().map(|(at, target)| {
        let wanted = line("target", Colour::Neutral, &|row| Some(row.targets[at].target));
        let found = line("found", Colour::Series(0), &|row| row.targets[at].found);
        chart(&target.figure, Scale::of(&target.figure).quantity(), vec![wanted, found])
    });
    let values = first.values.iter().filter(|(_, value)| value.number().is_some()).map(|(name, _)| {
        let values = line(name, Colour::Series(0), &|row| Some(row.values.get(name)?.number()?.to_f64()));
        chart(name, Quantity::Amount, vec![values])
    });
    figures.chain(values).collect()
}

fn table(rows: &[TunedRow]) -> Option<Section> {
    let first = rows.iter().find(|row| !row.values.is_empty()).or(rows.first())?;
    let tuned: Vec<&str> = first.values.iter().map(|(name, _)| name).collect();
    let figures = first.targets.iter().flat_map(|target| [target.figure.clone(), "target".into()]);
    let heads = [noun(first)].into_iter().chain(tuned.iter().map(|&name| name.into())).chain(figures);
    let row = |row: &TunedRow| {
        let values = tuned.iter().map(|name| Cell::from(row.values.get(name).map(shown).unwrap_or_default()));
        let figures = row.targets.iter().flat_map(|it| {
            [it.found, Some(it.target)]
                .map(|value| value.map(|value| Scale::of(&it.figure).cell(value)).unwrap_or_default())
        });
        Row::new(name(row), values.chain(figures).chain([verdict(row.verdict(), row.reached)]))
    };
    let table = Table::new(heads.chain(["verdict".into()]), rows.iter().map(row));
    let last = table.columns.len() - 1;
    Some(Section::table("Every row", "", table.words_in(&[0, last])).wide().only_in(Media { csv: false, ..Media::ALL }))
}

/// CSV holds only this, so that the file can be read as a table.
fn sheet(lines: &[Vec<String>]) -> Section {
    let row = |line: &Vec<String>| Row::new(line[0].as_str(), line[1..].iter().map(String::as_str));
    let table = Table::new(&lines[0], lines[1..].iter().map(row));
    Section::table("Tuned", "", table).only_in(Media { terminal: false, page: false, csv: true })
}
