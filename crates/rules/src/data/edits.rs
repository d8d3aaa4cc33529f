//! What differs between two versions of a game: params, cells, rows and rules.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value as Json;
use turnwright_budget::poll;
use turnwright_syntax::{Mistake, Mistakes};
use turnwright_tables::Cell;

use super::json::write_cell;
use super::{ParamKind, ParamSpec, Params, Table};

/// One thing that differs. A value is null in the version that lacks it.
pub struct Edit {
    /// A param, a cell as `table.ROW.column`, a row as `table.ROW`, or the keys of a rule in the game file.
    pub name: String,
    /// What people call its row, if that is not its key.
    pub label: Option<String>,
    /// Its value in each version.
    pub values: [Json; 2],
}

/// A param in one version.
struct Version<'a> {
    params: &'a Params,
    index: usize,
    spec: &'a ParamSpec,
    table: &'a Arc<Table>,
}

impl Params {
    /// Shows `note` each thing that `after` has otherwise: first the params, then the rules.
    pub fn edits(&self, after: &Params, note: &mut dyn FnMut(Edit)) -> Result<(), Mistakes> {
        let own = self.names();
        for name in own.iter().chain(after.names().iter().filter(|name| !own.contains(name))) {
            match [self, after].map(|params| Version::of(params, name)) {
                [Some(old), Some(new)] if Arc::ptr_eq(old.table, new.table) => {}
                [Some(old), Some(new)] if old.spec.is_table && new.spec.is_table => edits_of_rows([&old, &new], note)?,
                both => {
                    let values = both.map(|version| version.map_or(Json::Null, |it| it.summary()));
                    if values[0] != values[1] {
                        note(Edit { name: name.clone(), label: None, values });
                    }
                }
            }
        }
        for (name, texts) in self.rules.0.root.differences(&after.rules.0.root) {
            note(Edit { name, label: None, values: texts.map(Json::from) });
        }
        Ok(())
    }
}

/// Rows are matched by their names. Those that share a name are matched in order.
fn edits_of_rows([old, new]: [&Version<'_>; 2], note: &mut dyn FnMut(Edit)) -> Result<(), Mistake> {
    let (old_names, new_names) = (old.params.labels(old.index)?, new.params.labels(new.index)?);
    let mut unmatched: HashMap<&str, Vec<usize>> = HashMap::new();
    new_names.iter().enumerate().rev().for_each(|(row, name)| unmatched.entry(name).or_default().push(row));
    let added_columns = new.spec.columns.iter().filter(|column| old.spec.column(&column.name).is_none());
    let columns: Vec<&str> = old.spec.columns.iter().chain(added_columns).map(|column| &*column.name).collect();
    let path =
        |row: &str| if old.spec.is_record() { old.spec.name.clone() } else { format!("{}.{row}", old.spec.name) };
    let (mut last, mut is_reordered) = (0, false);
    for (row, name) in old_names.iter().enumerate() {
        poll()?;
        let Some(other) = unmatched.get_mut(&**name).and_then(Vec::pop) else {
            note(Edit { name: path(name), label: old.label(row, name), values: [old.row(row), Json::Null] });
            continue;
        };
        is_reordered |= std::mem::replace(&mut last, other) > other;
        for column in &columns {
            let cells = [old.cell(row, column), new.cell(other, column)];
            if cells[0] != cells[1] {
                let (label, values) = (new.label(other, name), cells.each_ref().map(to_json));
                note(Edit { name: format!("{}.{column}", path(name)), label, values });
            }
        }
    }
    let mut added: Vec<usize> = unmatched.into_values().flatten().collect();
    added.sort_unstable();
    for (row, name) in added.into_iter().map(|row| (row, &new_names[row])) {
        note(Edit { name: path(name), label: new.label(row, name), values: [Json::Null, new.row(row)] });
    }
    if is_reordered {
        let name = old.spec.name.clone();
        note(Edit {
            name,
            label: Some("the order of its rows".into()),
            values: [old_names, new_names].map(Json::from),
        });
    }
    Ok(())
}

impl<'a> Version<'a> {
    /// The path of a workbook is no part of a game, and its tables are params of their own.
    fn of(params: &'a Params, name: &str) -> Option<Version<'a>> {
        let (index, spec) = params.rules.0.params.iter().enumerate().find(|(_, spec)| spec.name == name)?;
        let table = params.values.values[index].as_ref().filter(|_| spec.kind != ParamKind::Book)?;
        Some(Version { params, index, spec, table })
    }

    fn cell(&self, row: usize, column: &str) -> Cell {
        let cell = |at: usize| self.table.fields[at].cell(&self.spec.columns[at], row, &self.params.values.names);
        self.spec.column(column).map_or(Cell::Empty, cell)
    }

    fn row(&self, row: usize) -> Json {
        let cells =
            self.spec.columns.iter().map(|column| (column.name.clone(), to_json(&self.cell(row, &column.name))));
        cells.filter(|(_, cell)| !cell.is_null()).collect()
    }

    fn label(&self, row: usize, key: &str) -> Option<String> {
        ["label", "name"].into_iter().find_map(|column| match self.cell(row, column) {
            Cell::Text(text) if text != key && !text.is_empty() => Some(text.into()),
            _ => None,
        })
    }

    fn summary(&self) -> Json {
        match self.spec.is_table {
            true => format!("a table of {} rows", self.table.rows).into(),
            false => to_json(&self.cell(0, &self.spec.columns[0].name)),
        }
    }
}

fn to_json(cell: &Cell) -> Json {
    let mut json = Vec::new();
    write_cell(cell, &mut json);
    serde_json::from_slice(&json).unwrap_or_default()
}
