//! What each row sets, which cells it tunes, and what its targets are.

use std::collections::HashMap;

use serde_json::Value as Json;
use turnwright_fight::words::list;
use turnwright_fight::{Error, Named, Result};
use turnwright_rules::Params;

use super::roles::{Roles, known_columns};
use super::source::{self, Cells, Rows};
use crate::tasks::Task;
use crate::vary::target::KnownTarget;
use crate::vary::{Goal, Settings, Study, as_text, number};

pub struct Layout {
    /// The rows as they were given.
    pub given: Vec<Cells>,
    /// Those that have their targets.
    pub rows: Vec<Row>,
    /// The table that axes name as `table.*.column`, if any does.
    pub table: Option<TunedTable>,
}

pub struct Row {
    /// Its place among the given rows.
    pub index: usize,
    /// What tells it from the others.
    pub at: Named<Json>,
    /// The rows of the tuned table that it stands for.
    pub matched: Vec<usize>,
    /// For each axis, the param or the cells that take its value.
    pub tuned: Vec<Vec<String>>,
    pub targets: Vec<KnownTarget>,
    fixed: Vec<(String, String)>,
}

pub struct TunedTable {
    pub name: String,
    pub rows: Vec<Cells>,
    /// What each row is called in the name of a cell.
    keys: Vec<String>,
}

/// The table and the column of `table.*.column`.
pub fn wildcard(name: &str) -> Option<(&str, &str)> {
    name.split_once(".*.")
}

impl Row {
    pub fn settings(&self, goal: &Goal, point: &Task) -> Settings<'_> {
        let axes = goal.axes.iter().zip(point).zip(&self.tuned);
        let tuned = axes.flat_map(|((axis, &index), names)| names.iter().map(move |name| (&**name, axis.text(index))));
        self.fixed.iter().map(|(name, text)| (&**name, text.clone())).chain(tuned).collect()
    }
}

impl Layout {
    pub fn new(study: Study<'_>, source: &Rows, goal: &Goal) -> Result<Layout> {
        let (params, table) = (study.params, TunedTable::of(study.params, goal)?);
        let known = known_columns(params, goal, table.as_ref());
        let given = source.read(params, study.files, &known)?;
        let roles = Roles::of(params, source, goal, table.as_ref(), &given[0], &known)?;
        let keys = if let Rows::Table { name, .. } = source { params.row_names(name)? } else { Vec::new() };
        let (mut rows, mut is_taken) = (Vec::new(), vec![false; table.as_ref().map_or(0, |table| table.rows.len())]);
        let index = table.as_ref().map(|table| table.index_by(&roles.joined)).unwrap_or_default();
        for (nth, cells) in given.iter().enumerate() {
            let in_row = |error: Error| error.note(&format!("this was in row {} of those to tune", nth + 1));
            let row = Json::from(cells.clone());
            let targets = goal.targets.iter().map(|target| target.known_in(&row)).collect::<Result<Option<Vec<_>>>>();
            let Some(targets) = targets.map_err(in_row)? else { continue };
            let mut fixed: Vec<(String, Json)> = roles.set.iter().map(|it| (it.clone(), cells[it].clone())).collect();
            if let Rows::Table { pick: Some(pick), .. } = source {
                fixed.push((pick.clone(), keys[nth].as_str().into()));
            }
            fixed.iter().try_for_each(|(name, cell)| check_setting(study, source, name, cell)).map_err(in_row)?;
            let others =
                roles.joined.iter().filter(|it| !roles.set.contains(it)).map(|it| (it.clone(), cells[it].clone()));
            let at: Named<Json> = fixed.iter().cloned().chain(others).collect();
            let matched = match roles.is_own_table {
                true => vec![nth],
                false => index.get(&join_key(cells, &roles.joined)).cloned().unwrap_or_default(),
            };
            if let Some(TunedTable { name, .. }) = &table {
                let which = list(at.iter().map(|(column, cell)| format!("{column} = {}", as_text(cell))));
                if matched.is_empty() {
                    return Err(in_row(Error::BadInput(format!("no row of `{name}` has {which}"))));
                } else if matched.iter().any(|&row| std::mem::replace(&mut is_taken[row], true)) {
                    return Err(in_row(Error::BadInput(format!(
                        "two rows would tune the cells of `{name}` at {which}"
                    ))));
                }
            }
            let tuned = goal.axes.iter().map(|axis| match wildcard(&axis.name).zip(table.as_ref()) {
                Some(((name, column), table)) => {
                    matched.iter().map(|&row| format!("{name}.{}.{column}", table.keys[row])).collect()
                }
                None => vec![axis.name.clone()],
            });
            let tuned = tuned.collect();
            let fixed = fixed.into_iter().filter(|(_, cell)| !cell.is_null()).map(|(name, it)| (name, as_text(&it)));
            rows.push(Row { index: nth, at, matched, tuned, targets, fixed: fixed.collect() });
        }
        if rows.is_empty() {
            return Err(Error::bad_input("no row has a target"));
        }
        Ok(Layout { given, rows, table })
    }
}

impl TunedTable {
    fn of(params: &Params, goal: &Goal) -> Result<Option<TunedTable>> {
        let mut names = goal.axes.iter().filter_map(|axis| wildcard(&axis.name)).map(|(table, _)| table);
        let Some(name) = names.next() else { return Ok(None) };
        if names.any(|other| other != name) {
            return Err(Error::bad_input("`*` can stand for the rows of only one table"));
        }
        Ok(Some(TunedTable { name: name.into(), rows: source::table(params, name)?, keys: row_keys(params, name)? }))
    }

    fn index_by(&self, columns: &[String]) -> HashMap<Vec<String>, Vec<usize>> {
        let mut index: HashMap<_, Vec<usize>> = HashMap::new();
        self.rows
            .iter()
            .enumerate()
            .for_each(|(row, cells)| index.entry(join_key(cells, columns)).or_default().push(row));
        index
    }
}

/// A slip in any row should show before the work begins.
fn check_setting(study: Study<'_>, source: &Rows, name: &str, cell: &Json) -> Result<()> {
    match (cell, source) {
        (Json::Null, Rows::Sheet(_)) => {
            let help = "give each row its own value, or empty its target to leave it out";
            Err(Error::BadInput(format!("`{name}` is empty\nhelp: {help}")))
        }
        (Json::Null, _) => Ok(()),
        _ => study.params.clone().set_text(name, &as_text(cell), study.files).map_err(|mistakes| {
            Error::BadInput(list(mistakes.0.iter().map(|mistake| match &mistake.help {
                Some(help) => format!("{}\nhelp: {help}", mistake.message),
                None => mistake.message.clone(),
            })))
        }),
    }
}

/// What each row of a table is called in the name of a cell. Rows that share a name go by their numbers.
pub fn row_keys(params: &Params, table: &str) -> Result<Vec<String>> {
    let (names, mut uses) = (params.row_names(table)?, HashMap::new());
    names.iter().for_each(|name| *uses.entry(name).or_insert(0) += 1);
    let key = |(name, row): (&String, u64)| if uses[name] == 1 { name.clone() } else { format!("#{row}") };
    Ok(names.iter().zip(1..).map(key).collect())
}

/// A number matches however it is written.
fn join_key(cells: &Cells, columns: &[String]) -> Vec<String> {
    let texts = columns.iter().map(|column| as_text(&cells[column]));
    texts.map(|text| number(&text).map_or(text, |number| number.to_string())).collect()
}
