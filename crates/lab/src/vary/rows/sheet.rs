//! The tuned rows as a sheet, which can be pasted back or read as a table.

use serde_json::{Value as Json, json};
use turnwright_fight::words::figure;
use turnwright_number::Number;
use turnwright_rules::Params;

use super::layout::{Layout, wildcard};
use super::source::{Cells, Rows};
use crate::TunedRow;
use crate::vary::{Goal, as_text};

/// If only a table's columns were tuned, it is that whole table. Otherwise it is the rows that were given.
///
/// The figures and the verdict follow. Their heads start with `#`, so that reading the sheet ignores them.
pub fn of(layout: &Layout, (params, source): (&Params, &Rows), goal: &Goal, tuned: &[TunedRow]) -> Vec<Vec<String>> {
    let table = layout.table.as_ref().filter(|_| goal.axes.iter().all(|axis| wildcard(&axis.name).is_some()));
    let mut lines = table.map_or(&layout.given, |table| &table.rows).clone();
    let column = |name: &str| wildcard(name).map_or(name, |(_, column)| column).to_owned();
    let figures = goal.targets.iter().map(|target| format!("#{}", target.figure));
    let added = goal.axes.iter().map(|axis| column(&axis.name)).chain(figures).chain(["#verdict".into()]);
    let mut heads: Vec<String> = lines[0].keys().cloned().collect();
    heads.extend(added.filter(|head| !lines[0].contains_key(head)));
    for (row, tuned) in layout.rows.iter().zip(tuned) {
        let values = tuned.values.iter().map(|(name, value)| (column(name), json!(value)));
        let found = tuned.targets.iter().map(|target| (format!("#{}", target.figure), json!(target.found)));
        let cells: Vec<_> = values.chain(found).chain([("#verdict".into(), tuned.verdict().into())]).collect();
        let places = if table.is_some() { &row.matched[..] } else { std::slice::from_ref(&row.index) };
        places.iter().for_each(|&place| lines[place].extend(cells.clone()));
    }
    let own_table =
        table.map(|table| &table.name).or(if let Rows::Table { name, .. } = source { Some(name) } else { None });
    let is_text =
        |head: &String| params.holds_text(&own_table.map_or(head.clone(), |table| format!("{table}.#1.{head}")));
    let columns: Vec<(&String, bool)> = heads.iter().map(|head| (head, is_text(head))).collect();
    let cell =
        |line: &Cells, &(head, is_text)| line.get::<String>(head).map(|cell| text(cell, is_text)).unwrap_or_default();
    let lines = lines.iter().map(|line| columns.iter().map(|column| cell(line, column)).collect());
    std::iter::once(heads.clone()).chain(lines).collect()
}

/// A fraction is written as a decimal where that is exact, since a spreadsheet takes 1/2 for a date.
fn text(cell: &Json, is_text: bool) -> String {
    match cell {
        Json::Null => String::new(),
        Json::Array(items) => items.iter().map(|item| text(item, is_text)).collect::<Vec<_>>().join("|"),
        Json::String(text) if !is_text && text.contains('/') => {
            text.parse::<Number>().map_or_else(|_| text.clone(), |it| figure(&it))
        }
        _ => as_text(cell),
    }
}
