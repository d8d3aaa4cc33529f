//! List params with `sorted = true`, which are kept in the order of their table however they are given.

use std::collections::HashMap;
use std::sync::Arc;

use turnwright_syntax::Mistake;

use super::{DeclaredTable, Game, World};
use crate::data::Column;

impl Game {
    /// The names that a list param may hold, in the order that it keeps them, if it is sorted.
    pub fn order_of(&self, param: &str) -> Option<Vec<&str>> {
        let world = self.world();
        Some(world.sorting_table(world.param(param)?).ok()??.row_names(&world.names).collect())
    }
}

impl World {
    pub(super) fn sort_lists(&mut self) -> Result<(), Mistake> {
        for param in 0..self.skills {
            let Some(table) = self.sorting_table(param)? else { continue };
            let ids = table.row_names(&self.names).filter_map(|name| self.names.find(name));
            let rows: HashMap<i64, usize> = ids.zip(0..).collect();
            let list = &mut Arc::make_mut(&mut self.tables[param].table).fields[0].values;
            let mut names: Vec<i64> = list.numbers(0).filter_map(|name| name.to_i64()).collect();
            // A name that the table lacks is reported when references are checked.
            names.sort_by_key(|name| rows.get(name));
            *list =
                Column::Lists { starts: vec![0].into(), lens: vec![names.len() as i64].into(), items: names.into() };
        }
        Ok(())
    }

    /// The table whose order a param keeps, if it is sorted.
    fn sorting_table(&self, param: usize) -> Result<Option<&DeclaredTable>, Mistake> {
        let spec = &self.tables[param].spec;
        let node = self.root.get("params").and_then(|all| all.get(&spec.name)).filter(|node| node.flag("sorted"));
        let Some(key) = node.and_then(|node| node.get("sorted")) else { return Ok(None) };
        match spec.columns.first().filter(|it| it.list && !spec.is_table).and_then(|it| it.within.as_ref()) {
            Some((table, span)) => Ok(Some(&self.tables[self.table_named(table, span)?])),
            None => Err(Mistake::at(&key.key_span, "only a list of a table's keys can be `sorted`")
                .help("give it a list as its default, and `in = \"TABLE\"`")),
        }
    }
}
