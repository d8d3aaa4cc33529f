//! Checks across the parts of a game: that every name which one part gives to another exists.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use turnwright_budget::poll;
use turnwright_ir::Cells;
use turnwright_syntax::{Mistake, Span};
use turnwright_tables::Cell;

use super::{DeclaredTable, World};
use crate::data::{Column, Item, Spec};
use crate::file::Node;
use crate::lower::{Known, evaluate};

impl World {
    pub(super) fn check_outline(&self) -> Result<(), Mistake> {
        let at = |message: &str, help: &str| Err(Mistake::at(&self.root.span, message).help(help));
        match self.root.all("sides").len() {
            0 => return at("the game has no sides", "add `[[sides]]` with a `name` and `units`, for each side"),
            1 if self.root.get("ending").is_none() => {
                return at("the game has one side", "add another, or an `ending` of its own");
            }
            _ if self.root.get("round").is_none() => {
                return at(
                    "the game has no turn order",
                    "add `extends = \"sides-alternate\"` or another turn order, or write `round`",
                );
            }
            _ => {}
        }
        let mut seen: HashMap<&str, &str> = HashMap::new();
        for section in ["params", "vars", "measures"] {
            for node in self.root.all(section) {
                // A measure that is a formula may report the param or var whose name it has.
                if let Some(other) =
                    seen.insert(&node.name, section).filter(|_| section != "measures" || node.flag("total"))
                {
                    return Err(Mistake::at(&node.key_span, format!("`{}` is already one of the {other}", node.name)));
                }
            }
        }
        let unclear = self.root.all("measures").iter().find(|node| node.flag("total") == node.get("formula").is_some());
        unclear
            .map_or(Ok(()), |node| Err(Mistake::at(&node.span, "a measure is either a formula or `{ total = true }`")))
    }

    pub(super) fn require(&self, requirement: &Node) -> Result<(), Mistake> {
        let Some(that) = requirement.formula("that") else { return Ok(()) };
        match evaluate(self, that, &[])? {
            Known::Cell(Cell::Flag(true)) => Ok(()),
            Known::Cell(Cell::Flag(false)) => Err(Mistake::at(
                &that.body.span,
                requirement.text("message").unwrap_or("the params don't meet this requirement"),
            )),
            _ => Err(Mistake::at(&that.body.span, "a requirement must be true or false")),
        }
    }

    /// Units can be checked only once they are built, and everything else must be checked before.
    pub(super) fn check_references(&self, sheet: &DeclaredTable, units: bool) -> Result<(), Mistake> {
        let columns = sheet.spec.columns.iter().zip(&sheet.table.fields).enumerate();
        columns.filter(|(_, (spec, _))| (spec.item == Item::Unit) == units).try_for_each(|(at, (spec, field))| {
            self.check_column(spec, &field.values, sheet.table.rows, &|row| sheet.place(row, at))
        })
    }

    pub(super) fn check_column(
        &self,
        spec: &Spec,
        column: &Column,
        rows: usize,
        place: &dyn Fn(usize) -> Span,
    ) -> Result<(), Mistake> {
        poll()?;
        let first_wrong = |is_right: &dyn Fn(i64) -> bool| {
            let is_wrong = |id: i64| id >= 0 && !is_right(id);
            let wrong = |row| {
                column.numbers(row).filter_map(|id| id.to_i64()).find(|&id| is_wrong(id)).map(|id| (place(row), id))
            };
            let suspect =
                if let Cells::Whole(ids) = column.cells() { ids.iter().any(|&id| is_wrong(id)) } else { true };
            (0..rows).take_while(|_| suspect).find_map(wrong)
        };
        let (what, known): (String, Vec<&str>) = match (spec.item, &spec.within) {
            (Item::Unit, _) => {
                let units = self.roster.starting;
                let wrong = first_wrong(&|id| (id as usize) < units);
                return wrong.map_or(Ok(()), |(span, id)| {
                    Err(Mistake::at(&span, format!("there is no unit {}: there are {units}", id + 1)))
                });
            }
            (_, Some((table, span))) => (
                format!("`{table}` entry"),
                self.tables[self.table_named(table, span)?].row_names(&self.names).collect(),
            ),
            (Item::Skill, _) => ("skill".into(), self.skill_names_and_labels().collect()),
            (Item::Status, _) => ("status".into(), self.status_words().collect()),
            _ => return Ok(()),
        };
        let allowed: HashSet<i64> = known.iter().filter_map(|name| self.names.find(name)).collect();
        first_wrong(&|id| allowed.contains(&id))
            .map_or(Ok(()), |(span, id)| Err(Mistake::unknown(&span, &what, self.names.text(id), known)))
    }

    pub(super) fn check_status(&self, status: &Node) -> Result<(), Mistake> {
        let numbers: Vec<&str> = self
            .roster
            .stats
            .iter()
            .filter(|it| it.is_number() && it.spec.name != "hp")
            .map(|it| &*it.spec.name)
            .collect();
        let modified = ["add", "increase", "multiply", "set"].into_iter().flat_map(|layer| status.all(layer));
        all_among(modified.map(|node| (&*node.name, &node.key_span)), "modifiable stat", &numbers)?;
        all_among(words(status.get("clock")), "clock", &self.clocks().collect::<Vec<_>>())?;
        all_among(words(status.all("immune_to")), "status or tag", &self.status_words().collect::<Vec<_>>())?;
        all_among(words(status.all("silences")), "skill or tag", &self.skill_words().collect::<Vec<_>>())?;
        match status.get("max_stacks") {
            Some(most) if status.text("stacking").is_some_and(|stacking| stacking != "stack") => {
                Err(Mistake::at(&most.key_span, "this status doesn't stack").help("add `stacking = \"stack\"`"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_tactics(&self, tactics: &Node) -> Result<(), Mistake> {
        let weighted = tactics.all("weights").iter().map(|node| (&*node.name, &node.key_span));
        all_among(weighted, "skill", &self.skill_names_and_labels().collect::<Vec<_>>())?;
        let named: Vec<&str> = self.tactics.iter().map(|(name, _)| &**name).collect();
        all_among(words(tactics.all("phases").iter().filter_map(|phase| phase.get("tactics"))), "tactics", &named)?;
        let rivals = ["script", "score", "weight"].iter().filter(|key| tactics.get(key).is_some()).count();
        let scripted_too = tactics.get("script").is_some() && !tactics.all("priority").is_empty();
        if scripted_too || rivals + usize::from(!tactics.all("weights").is_empty()) > 1 {
            return Err(Mistake::at(&tactics.span, "tactics follow one of `script`, `score`, `weight` and `weights`")
                .help("`priority` may come before the last three, and `phases` can switch between any"));
        }
        Ok(())
    }
}

fn words<'a>(nodes: impl IntoIterator<Item = &'a Arc<Node>>) -> impl Iterator<Item = (&'a str, &'a Span)> {
    nodes.into_iter().filter_map(|node| Some((node.as_text()?, &node.span)))
}

fn all_among<'a>(
    mut used: impl Iterator<Item = (&'a str, &'a Span)>,
    what: &str,
    known: &[&str],
) -> Result<(), Mistake> {
    used.find(|(name, _)| !known.contains(name))
        .map_or(Ok(()), |(name, span)| Err(Mistake::unknown(span, what, name, known)))
}
