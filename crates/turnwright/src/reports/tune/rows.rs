//! The report of a table whose rows were each tuned.

use turnwright_report::{
    Cell, Colour, Document, Figure, Line, LineChart, Media, Quantity, Row, Section, Statement, Table, Tone,
};

use super::{verdict, verdict_name};
use crate::lab::{RowTuning, TunedRow, number};
use crate::reports::phrases::{field_name, partial_warning, seed_fact, value_text};
use crate::reports::shifts::Scale;
use crate::words::{excerpt, shown};
use crate::{Language, say};

const LONGEST_LIST: usize = 300;

pub fn document(lang: Language, tuning: &RowTuning) -> Document {
    let rows = &tuning.rows[..];
    let within = rows.iter().take(1).flat_map(|row| row.targets.iter().enumerate()).filter_map(|(at, target)| {
        let is_shared = rows.iter().all(|row| row.targets[at].within == target.within);
        let tolerance = Scale::of(&target.figure).show(target.within);
        is_shared.then(|| say!(lang, "tune-within", figure = field_name(lang, &target.figure), tolerance))
    });
    let sections = misses(lang, rows)
        .into_iter()
        .chain(charts(lang, rows))
        .chain(table(lang, rows))
        .chain([sheet(lang, &tuning.sheet)]);
    Document {
        kind: lang.text("tune-kind"),
        headline: headline(lang, rows),
        facts: within.chain(seed_fact(lang, tuning.seed)).collect(),
        warning: partial_warning(lang, tuning.partial, tuning.stopped),
        sections: sections.collect(),
        ..Document::default()
    }
}

fn headline(lang: Language, rows: &[TunedRow]) -> String {
    let reached = rows.iter().filter(|row| row.reached).count();
    match rows.first() {
        Some(first) => say!(lang, "tune-rows-reached", targets = first.targets.len(), reached, rows = rows.len()),
        None => lang.text("tune-no-rows"),
    }
}

fn noun(lang: Language, row: &TunedRow) -> String {
    lang.list(row.at.iter().map(|(name, _)| name))
}

fn name(lang: Language, row: &TunedRow) -> String {
    row.at.iter().map(|(_, cell)| value_text(lang, cell)).collect::<Vec<_>>().join(" ")
}

fn misses(lang: Language, rows: &[TunedRow]) -> Option<Section> {
    let reasons = [
        ("too high", "tune-why-too-high"),
        ("too low", "tune-why-too-low"),
        ("missed", "tune-why-missed"),
        ("no figure", "tune-why-no-figure"),
        ("stopped", "tune-why-stopped"),
    ];
    let statement = |(word, why): (&str, &str)| {
        let missed: Vec<&TunedRow> = rows.iter().filter(|row| row.verdict() == word).collect();
        let which = format!(
            "{} {}",
            noun(lang, missed.first()?),
            excerpt(&lang.list(missed.iter().map(|row| name(lang, row))), LONGEST_LIST)
        );
        Some(Statement::verdict(verdict_name(lang, word), Tone::Bad, lang.text(why)).with_details([which]))
    };
    let statements: Vec<Statement> = reasons.into_iter().filter_map(statement).collect();
    (!statements.is_empty()).then(|| Section::statements(lang.text("tune-misses"), statements).wide())
}

/// Each figure beside its target, and each value, if the rows are told apart by one number.
fn charts(lang: Language, rows: &[TunedRow]) -> Vec<Section> {
    let xs: Option<Vec<f64>> = rows
        .iter()
        .map(|row| number(&name(lang, row)).ok().filter(|_| row.at.iter().count() == 1).map(|x| x.to_f64()))
        .collect();
    let (Some(xs), [first, _, ..]) = (xs, rows) else { return Vec::new() };
    let line = |name: &str, colour, of: &dyn Fn(&TunedRow) -> Option<f64>| Line {
        name: name.into(),
        colour,
        values: rows.iter().map(of).collect(),
        intervals: vec![None; rows.len()],
    };
    let chart = |name: &str, quantity, lines| {
        let chart = LineChart { axis: noun(lang, first), xs: xs.clone(), quantity, lines };
        Section::new(say!(lang, "tune-chart", name, axis = noun(lang, first)), "", Figure::LineChart(chart))
            .wide()
            .only_in(Media::PAGE)
    };
    let figures = first.targets.iter().enumerate().map(|(at, target)| {
        let wanted = line(&lang.text("head-target"), Colour::Neutral, &|row| Some(row.targets[at].target));
        let found = line(&lang.text("head-found"), Colour::Series(0), &|row| row.targets[at].found);
        chart(&field_name(lang, &target.figure), Scale::of(&target.figure).quantity(), vec![wanted, found])
    });
    let values = first.values.iter().filter(|(_, value)| value.number().is_some()).map(|(name, _)| {
        let values = line(name, Colour::Series(0), &|row| Some(row.values.get(name)?.number()?.to_f64()));
        chart(name, Quantity::Amount, vec![values])
    });
    figures.chain(values).collect()
}

fn table(lang: Language, rows: &[TunedRow]) -> Option<Section> {
    let first = rows.iter().find(|row| !row.values.is_empty()).or(rows.first())?;
    let tuned: Vec<&str> = first.values.iter().map(|(name, _)| name).collect();
    let figures = first.targets.iter().flat_map(|target| [field_name(lang, &target.figure), lang.text("head-target")]);
    let heads = [noun(lang, first)].into_iter().chain(tuned.iter().map(|&name| name.into())).chain(figures);
    let row = |row: &TunedRow| {
        let values = tuned.iter().map(|name| Cell::from(row.values.get(name).map(shown).unwrap_or_default()));
        let figures = row.targets.iter().flat_map(|it| {
            [it.found, Some(it.target)]
                .map(|value| value.map(|value| Scale::of(&it.figure).cell(value)).unwrap_or_default())
        });
        Row::new(name(lang, row), values.chain(figures).chain([verdict(lang, row.verdict(), row.reached)]))
    };
    let table = Table::new(heads.chain([lang.text("head-verdict")]), rows.iter().map(row));
    let last = table.columns.len() - 1;
    Some(
        Section::table(lang.text("tune-every-row"), "", table.words_in(&[0, last]))
            .wide()
            .only_in(Media { csv: false, ..Media::ALL }),
    )
}

/// CSV holds only this, so that the file can be read as a table.
fn sheet(lang: Language, lines: &[Vec<String>]) -> Section {
    let row = |line: &Vec<String>| Row::new(line[0].as_str(), line[1..].iter().map(String::as_str));
    let table = Table::new(&lines[0], lines[1..].iter().map(row));
    Section::table(lang.text("tune-sheet"), "", table).only_in(Media { terminal: false, page: false, csv: true })
}
