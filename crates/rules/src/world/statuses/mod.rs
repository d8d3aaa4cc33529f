//! The statuses of a game. An entry of `[statuses]` is one status, or stands for every row of a table.

mod columns;
mod sums;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use turnwright_ir::Cells;
use turnwright_syntax::Mistake;
use turnwright_syntax::ast::ExprKind;

use super::World;
use crate::Labelled;
use crate::data::{Column, Item};
use crate::file::{Formula, Node};

/// The longest list of instances that a unit may have for one entry.
const MAX_ROOM: i64 = 1_000;

/// The length of such a list unless the game gives one.
const USUAL_ROOM: usize = 32;

pub(super) const SOURCE_CLOCKS: [&str; 2] = ["source_turn_start", "source_turn_end"];

#[derive(Clone, Default)]
pub(crate) struct Statuses {
    pub entries: Vec<StatusEntry>,
    /// Every status, with the rows of a table in place of its entry.
    pub all: Vec<Labelled>,
    by_name: HashMap<String, usize>,
    /// Every status's name, and every tag.
    words: HashSet<String>,
}

#[derive(Clone)]
pub(crate) struct StatusEntry {
    pub index: usize,
    /// The entry, with a formula for each key that a column of its table gives.
    pub node: Arc<Node>,
    pub table: Option<StatusTable>,
    /// Whether a unit can hold one of its statuses more than once.
    pub has_instances: bool,
    /// Whether each unit has a list of its statuses, rather than one place for the one.
    pub is_listed: bool,
    /// How many places each unit has for them.
    pub room: usize,
    /// Whether who applied it is kept. That adds to a position, so it is kept only where something needs it.
    pub keeps_source: bool,
    /// The clocks of its statuses.
    pub clocks: Vec<String>,
    /// The names of its statuses, and their tags.
    pub words: Vec<String>,
    /// The keys, such as `add.attack`, whose sum over a unit's list is kept up to date.
    pub summed: HashSet<String>,
}

#[derive(Clone)]
pub(crate) struct StatusTable {
    /// Its place among the world's tables.
    pub index: usize,
    /// The row that each name means, or -1. Index 0 is for none, and the last for all later names.
    pub row_of_name: Cells,
}

impl Statuses {
    pub fn entry(&self, name: &str) -> Option<&StatusEntry> {
        self.by_name.get(name).map(|&index| &self.entries[index])
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// Whether the entries hold what is in this column of a table.
    pub fn are_built_from(&self, table: usize, column: &str) -> bool {
        ["name", "label", "tags", "clock", "stacking"].contains(&column)
            && self.entries.iter().any(|entry| entry.table.as_ref().is_some_and(|own| own.index == table))
    }
}

impl World {
    pub(super) fn build_statuses(&mut self) -> Result<(), Mistake> {
        let reads_source = self.format().statuses_have_sources() && self.reads_field("source");
        let (mut statuses, mut names) = (Statuses::default(), HashSet::new());
        for (index, node) in self.root.all("statuses").iter().enumerate() {
            let (entry, members) = self.status_entry(index, node, reads_source)?;
            for (row, member) in members.iter().enumerate() {
                if !names.insert(member.name.clone()) {
                    let place = entry.table.as_ref().map_or(node.key_span.clone(), |table| self.name_place(table, row));
                    return Err(Mistake::at(&place, format!("two statuses are called `{}`", member.name)));
                }
            }
            statuses.all.extend(members);
            statuses.words.extend(entry.words.iter().cloned());
            statuses.by_name.insert(node.name.clone(), index);
            statuses.entries.push(entry);
        }
        self.statuses = statuses;
        Ok(())
    }

    fn status_entry(
        &self,
        index: usize,
        written: &Arc<Node>,
        reads_source: bool,
    ) -> Result<(StatusEntry, Vec<Labelled>), Mistake> {
        let table = written.get("from").map(|from| self.status_table(from)).transpose()?;
        let has_instances = written.text("instances").is_some_and(|instances| instances != "one");
        let is_listed = has_instances || table.is_some();
        let (node, members, clocks, tags) = match &table {
            Some(table) => (
                self.with_columns(written, table.index)?,
                self.status_rows(written, table.index),
                self.clocks_of_rows(written, table.index)?,
                self.words_in(table.index, "tags"),
            ),
            None => {
                let label = written.text("label").unwrap_or(&written.name).into();
                let clock = written.text("clock").into_iter().map(String::from).collect();
                (written.clone(), vec![Labelled { name: written.name.clone(), label }], clock, Vec::new())
            }
        };
        let node = if is_listed { sums::with_conditions(node) } else { node };
        let room = match written.formula("most") {
            Some(most) if is_listed => self.whole(most, MAX_ROOM)?,
            Some(most) => {
                let mistake = Mistake::at(&most.body.span, "a unit holds at most one of this status");
                return Err(mistake.help("`most` goes with `from` or `instances`, and `max_stacks` limits stacks"));
            }
            None if !is_listed => 1,
            // A status that ends keeps its place until the round does.
            None if !has_instances => USUAL_ROOM.min(4 * members.len()),
            None => USUAL_ROOM,
        };
        let on_source_clock =
            self.format().statuses_have_sources() && clocks.iter().any(|it| SOURCE_CLOCKS.contains(&&**it));
        let names = members.iter().map(|member| member.name.clone());
        let entry = StatusEntry {
            index,
            summed: if is_listed { self.summed_keys(&node, table.as_ref()) } else { HashSet::new() },
            words: written.texts("tags").map(String::from).chain(tags).chain(names).collect(),
            keeps_source: has_instances || on_source_clock || reads_source,
            node,
            table,
            has_instances,
            is_listed,
            room,
            clocks,
        };
        Ok((entry, members))
    }

    /// Whether any script reads a field of this name, of anything.
    fn reads_field(&self, name: &str) -> bool {
        fn any_formula(node: &Node, test: &dyn Fn(&Formula) -> bool) -> bool {
            node.as_formula().is_some_and(|it| test(it)) || node.children().iter().any(|child| any_formula(child, test))
        }
        let reads = |formula: &Formula| {
            formula.body.any(&mut |part| matches!(&part.kind, ExprKind::Field(_, field) if field.text == name))
        };
        let mut columns = self.tables.iter().flat_map(|sheet| &sheet.table.fields);
        any_formula(&self.root, &reads)
            || columns.any(
                |it| matches!(&it.values, Column::Formulas { distinct, .. } if distinct.iter().any(|it| reads(it))),
            )
    }

    /// Whether the game or any status has a trigger on this hook.
    pub fn is_hooked(&self, hook: &str) -> bool {
        let mut owners = self.statuses.entries.iter().map(|entry| &entry.node).chain([&self.root]);
        owners.any(|owner| owner.get("on").is_some_and(|on| !on.all(hook).is_empty()))
    }

    /// Whether a side has twice as many slots as its `room`, so that a dead summon can keep its own for a while.
    pub fn has_spare_slots(&self) -> bool {
        let entries = &self.statuses.entries;
        let fields = entries.iter().flat_map(|entry| entry.node.all("fields"));
        let mut declared = fields.chain(self.root.all("stats")).chain(self.root.all("vars"));
        let has_links = declared.any(|node| matches!(node.text("type"), Some("unit" | "units")))
            || self.tables.iter().flat_map(|sheet| &sheet.spec.columns).any(|column| column.item == Item::Unit)
            || entries.iter().any(|entry| entry.keeps_source);
        self.format().keeps_dead_summons()
            && (has_links || ["death", "kill", "remove"].iter().any(|hook| self.is_hooked(hook)))
    }
}
