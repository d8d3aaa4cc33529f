//! Which columns of the rows set params, and which find their cells in the tuned table.

use serde_json::Value as Json;
use turnwright_fight::words::suggest;
use turnwright_fight::{Error, Result};
use turnwright_rules::Params;
use turnwright_tables::CellKind;

use super::layout::{TunedTable, wildcard};
use super::source::{Cells, Rows};
use crate::vary::{Goal, Target, number};

/// What the given columns are for.
pub struct Roles {
    /// Those that set params.
    pub set: Vec<String>,
    /// Those that find a row's cells in the tuned table.
    pub joined: Vec<String>,
    /// Whether the rows are the tuned table's own.
    pub is_own_table: bool,
}

impl Roles {
    pub fn of(
        params: &Params,
        source: &Rows,
        goal: &Goal,
        table: Option<&TunedTable>,
        first: &Cells,
        known: &[(String, CellKind)],
    ) -> Result<Roles> {
        let is_tuned =
            |column: &str| goal.axes.iter().any(|it| wildcard(&it.name).map_or(&*it.name, |it| it.1) == column);
        let is_target = |column: &str| {
            goal.targets.iter().any(|target| target.value == column) && params.names().iter().all(|name| name != column)
        };
        let columns = || first.keys().filter(|column| !is_tuned(column) && !is_target(column));
        let (own_name, pick) =
            if let Rows::Table { name, pick } = source { (Some(name), pick.as_ref()) } else { (None, None) };
        let is_param = |column: &&String| match params.get(column) {
            Ok(value) => !is_table(&value) && pick.is_none(),
            Err(_) => params.names().contains(column) && pick.is_none(),
        };
        let is_own_table = table.is_some_and(|table| Some(&table.name) == own_name);
        let is_shared = |column: &&String| {
            let cell = table.filter(|_| !is_own_table).and_then(|table| table.rows.first()?.get(*column));
            cell.is_some_and(|cell| !cell.is_array())
        };
        let (set, joined): (Vec<_>, Vec<_>) =
            (columns().filter(is_param).cloned().collect(), columns().filter(is_shared).cloned().collect());
        let names = || known.iter().map(|(name, _)| name.as_str());
        let is_stray = |it: &&String| !set.contains(it) && !it.starts_with('#') && names().all(|name| name != *it);
        if let Some(stray) = columns().find(is_stray).filter(|_| own_name.is_none()) {
            let help = suggest(stray, "names", names());
            return Err(Error::BadInput(format!(
                "`{stray}` in the rows is neither a param nor a target\nhelp: {help}"
            )));
        }
        match table {
            Some(TunedTable { name, .. }) if joined.is_empty() && !is_own_table => Err(Error::BadInput(format!(
                "the rows share no column with `{name}`, so `*` stands for none of its rows"
            ))),
            _ if set.is_empty() && pick.is_none() => {
                let help = "name a column after the param that it sets, or `pick` a param to take each row's key";
                Err(Error::BadInput(format!("no row sets a param, so every row would be the same fight\nhelp: {help}")))
            }
            _ => Ok(Roles { set, joined, is_own_table }),
        }
    }
}

fn is_table(value: &Json) -> bool {
    value.is_object() || value.get(0).is_some_and(Json::is_object)
}

/// The columns that rows can have: params, the tuned table's columns, and those that the targets name.
pub fn known_columns(params: &Params, goal: &Goal, table: Option<&TunedTable>) -> Vec<(String, CellKind)> {
    let kind = |value: &Json| match value {
        Json::Number(_) => CellKind::Number,
        Json::String(text) if text.contains('/') && number(text).is_ok() => CellKind::Number,
        _ => CellKind::Text,
    };
    let values = params.names().into_iter().map(|name| (params.get(&name).unwrap_or_default(), name));
    let of_params = values.filter(|(value, _)| !is_table(value)).map(|(value, name)| (name, kind(&value)));
    let of_table =
        table.and_then(|table| table.rows.first()).into_iter().flatten().map(|(name, it)| (name.clone(), kind(it)));
    let of_targets = goal.targets.iter().flat_map(Target::columns).map(|name| (name.to_owned(), CellKind::Number));
    let mut known: Vec<(String, CellKind)> = Vec::new();
    for column in of_params.chain(of_table).chain(of_targets) {
        if known.iter().all(|(name, _)| *name != column.0) {
            known.push(column);
        }
    }
    known
}
