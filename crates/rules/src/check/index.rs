//! The parts of a game by their names, so that no look-up takes longer in a larger game.

use std::rc::Rc;

use super::HashMap;
use super::types::Rows;
use crate::data::Column;
use crate::file::Formula;
use crate::model::Measure;
use crate::world::{Stat, World};

pub(super) struct Index<'a> {
    pub params: HashMap<&'a str, usize>,
    pub stats: HashMap<&'a str, &'a Stat>,
    pub vars: HashMap<&'a str, &'a Stat>,
    pub measures: HashMap<&'a str, &'a Measure>,
    /// The entry of each status, and its row if the entry has a table.
    pub statuses: HashMap<&'a str, (usize, Rows)>,
    /// The entries that have each tag.
    pub tagged: HashMap<&'a str, Vec<usize>>,
    /// The entries that have a table, each with that table.
    pub status_tables: HashMap<usize, usize>,
    /// The entries that have each field.
    pub fields: HashMap<&'a str, Vec<usize>>,
    /// The modifiers of each stat, each with the entry of its status.
    pub modifiers: HashMap<&'a str, Rc<Vec<(usize, &'a Formula)>>>,
}

impl<'a> Index<'a> {
    pub fn new(world: &'a World) -> Index<'a> {
        let by_name = |stats: &'a [Stat]| stats.iter().map(|stat| (&*stat.spec.name, stat)).collect();
        let params = world.tables.iter().take(world.skills).enumerate();
        let mut index = Index {
            params: params.map(|(at, table)| (&*table.spec.name, at)).collect(),
            stats: by_name(&world.roster.stats),
            vars: by_name(&world.vars),
            measures: world.model().measures.iter().map(|measure| (&*measure.name.text, measure)).collect(),
            statuses: HashMap::default(),
            tagged: HashMap::default(),
            status_tables: HashMap::default(),
            fields: HashMap::default(),
            modifiers: HashMap::default(),
        };
        for (entry, status) in world.model().statuses.iter().enumerate() {
            status.tags.iter().for_each(|tag| index.tagged.entry(&tag.text).or_default().push(entry));
            status.fields.iter().for_each(|field| index.fields.entry(&field.name).or_default().push(entry));
            for modifier in &status.modifiers {
                Rc::make_mut(index.modifiers.entry(&modifier.name.text).or_default()).push((entry, &modifier.formula));
            }
            if let Some(&table) = status.from.as_ref().and_then(|from| index.params.get(&*from.text)) {
                index.add_status_table(world, entry, table);
            } else {
                index.statuses.insert(&status.name.text, (entry, Rows::All));
            }
        }
        index
    }

    fn add_status_table(&mut self, world: &'a World, entry: usize, table: usize) {
        self.status_tables.insert(entry, table);
        let sheet = &world.tables[table];
        let names = |column: &str, row: usize| {
            let values = sheet.spec.column(column).map(|at| &sheet.table.fields[at].values);
            let ids = values.into_iter().flat_map(move |values| Column::numbers(values, row));
            ids.filter_map(|id| Some(world.names.text(id.to_i64()?)))
        };
        for row in 0..sheet.table.rows {
            self.statuses.extend(names("name", row).map(|name| (name, (entry, Rows::One(row)))));
            names("tags", row).for_each(|tag| self.tagged.entry(tag).or_default().push(entry));
        }
    }
}
