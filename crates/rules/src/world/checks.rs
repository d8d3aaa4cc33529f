//! Checks across the parts of a game: that every name which one part gives to another exists.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use turnwright_budget::poll;
use turnwright_ir::Cells;
use turnwright_syntax::{Mistake, Span};
use turnwright_tables::Cell;

use super::World;
use crate::data::{Column, Item, Spec};
use crate::file::{MAX_MISTAKES, Node};
use crate::lower::{Known, evaluate};
use crate::model::Tactics;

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

    /// The cells of tables that name what doesn't exist. Those that name `units` can be checked only once they are built.
    pub(super) fn wrong_cells(&self, units: bool) -> Vec<Mistake> {
        let mut mistakes = Vec::<Mistake>::new();
        for (index, sheet) in self.tables.iter().enumerate() {
            let columns = sheet.spec.columns.iter().zip(&sheet.table.fields).enumerate();
            for (at, (spec, field)) in columns.filter(|(_, (spec, _))| (spec.item == Item::Unit) == units) {
                let (cells, most) = ((&field.values, sheet.table.rows), MAX_MISTAKES.saturating_sub(mistakes.len()));
                let found = self.wrong_in_column(spec, cells, &|row| sheet.place(row, at), most);
                let mut found = found.unwrap_or_else(|mistake| vec![mistake]);
                // The skills copy the cells of a param, which has been checked already.
                found.retain(|it| index < self.skills || mistakes.iter().all(|known| known.message != it.message));
                mistakes.extend(found);
            }
        }
        mistakes
    }

    pub(super) fn check_column(
        &self,
        spec: &Spec,
        column: &Column,
        rows: usize,
        place: &dyn Fn(usize) -> Span,
    ) -> Result<(), Mistake> {
        self.wrong_in_column(spec, (column, rows), place, 1)?.pop().map_or(Ok(()), Err)
    }

    fn wrong_in_column(
        &self,
        spec: &Spec,
        (column, rows): (&Column, usize),
        place: &dyn Fn(usize) -> Span,
        most: usize,
    ) -> Result<Vec<Mistake>, Mistake> {
        poll()?;
        let wrong_ids = |is_right: &dyn Fn(i64) -> bool| {
            let is_wrong = |id: i64| id >= 0 && !is_right(id);
            let wrong = |row| {
                column.numbers(row).filter_map(|id| id.to_i64()).find(|&id| is_wrong(id)).map(|id| (place(row), id))
            };
            let suspect = if let Cells::Whole(ids) = column.cells() { ids.iter().any(is_wrong) } else { true };
            (0..rows).take_while(|_| suspect).filter_map(wrong).take(most).collect::<Vec<_>>()
        };
        let (what, known): (String, Vec<&str>) = match (spec.item, &spec.within) {
            (Item::Unit, _) => {
                let units = self.roster.starting;
                let mistake =
                    |(span, id)| Mistake::at(&span, format!("there is no unit {}: there are {units}", id + 1));
                return Ok(wrong_ids(&|id| (id as usize) < units).into_iter().map(mistake).collect());
            }
            (_, Some((table, span))) => (
                format!("`{table}` entry"),
                self.tables[self.table_named(table, span)?].row_names(&self.names).collect(),
            ),
            (Item::Skill, _) => ("skill".into(), self.skill_names_and_labels().collect()),
            (Item::Status, _) => ("status".into(), self.status_words().collect()),
            _ => return Ok(Vec::new()),
        };
        let allowed: HashSet<i64> = known.iter().filter_map(|name| self.names.find(name)).collect();
        let mistake = |(span, id)| Mistake::unknown(&span, &what, self.names.text(id), &known);
        Ok(wrong_ids(&|id| allowed.contains(&id)).into_iter().map(mistake).collect())
    }

    /// The mistakes in what tables, statuses and tactics say of units, stats and each other.
    pub(super) fn wrong_references(&self) -> Vec<Mistake> {
        let of_tables = self.wrong_cells(true).into_iter();
        let of_statuses = self.statuses.entries.iter().flat_map(|entry| self.mistakes_of_status(&entry.node));
        let of_tactics = self.model().tactics.iter().flat_map(|tactics| self.mistakes_of_tactics(tactics));
        let of_thinkers = self.tactics.iter().filter_map(|(name, tactics)| self.check_think(name, tactics).err());
        of_tables.chain(of_statuses).chain(of_tactics).chain(of_thinkers).take(MAX_MISTAKES).collect()
    }

    fn mistakes_of_status(&self, status: &Node) -> Vec<Mistake> {
        let modified = ["add", "increase", "multiply", "set"].into_iter().flat_map(|layer| status.all(layer));
        let numbers = || self.roster.stats.iter().filter(|it| it.is_number()).map(|it| &*it.spec.name);
        let modified = modified.map(|node| (&*node.name, &node.key_span));
        let (of_hp, of_others): (Vec<_>, Vec<_>) = modified.partition(|(name, _)| *name == "hp");
        let mut mistakes =
            unknown_names(of_others.into_iter(), "modifiable stat", || numbers().filter(|name| *name != "hp"));
        mistakes.extend(of_hp.into_iter().map(|(_, span)| {
            Mistake::at(span, "`hp` takes no modifiers, since damage and healing change it for good")
                .help("modify a stat such as `max_hp`, or call `damage` or `heal` in a trigger")
        }));
        mistakes.extend(unknown_names(words(status.get("clock")), "clock", || self.clocks()));
        let unknown = words(status.all("immune_to")).filter(|(word, _)| !self.statuses.is_word(word));
        mistakes.extend(unknown_names(unknown, "status or tag", || self.status_words()));
        mistakes.extend(unknown_names(words(status.all("silences")), "skill or tag", || self.skill_words()));
        let most = status.get("max_stacks").filter(|_| status.text("stacking").is_some_and(|it| it != "stack"));
        mistakes.extend(
            most.map(|most| {
                Mistake::at(&most.key_span, "this status doesn't stack").help("add `stacking = \"stack\"`")
            }),
        );
        mistakes
    }

    fn mistakes_of_tactics(&self, tactics: &Tactics) -> Vec<Mistake> {
        let weighted = tactics.weights.iter().map(|weight| (&*weight.name.text, &weight.name.span));
        let mut mistakes = unknown_names(weighted, "skill", || self.skill_names_and_labels());
        let phases = tactics.phases.iter().map(|phase| (&*phase.tactics.text, &phase.tactics.span));
        mistakes.extend(unknown_names(phases, "tactics", || self.model().tactics.iter().map(|it| &*it.name)));
        let rivals = [&tactics.script, &tactics.score, &tactics.weight].into_iter().flatten().count();
        let scripted_too = tactics.script.is_some() && !tactics.priority.is_empty();
        if scripted_too || rivals + usize::from(!tactics.weights.is_empty()) > 1 {
            let mistake = Mistake::at(&tactics.span, "tactics follow one of `script`, `score`, `weight` and `weights`");
            mistakes
                .push(mistake.help("`priority` may come before the last three, and `phases` can switch between any"));
        }
        mistakes
    }
}

fn words<'a>(nodes: impl IntoIterator<Item = &'a Arc<Node>>) -> impl Iterator<Item = (&'a str, &'a Span)> {
    nodes.into_iter().filter_map(|node| Some((node.as_text()?, &node.span)))
}

/// A mistake for each name that is not among the `known` ones.
fn unknown_names<'a, Names: Iterator<Item = &'a str>>(
    used: impl Iterator<Item = (&'a str, &'a Span)>,
    what: &str,
    known: impl Fn() -> Names,
) -> Vec<Mistake> {
    let unknown = used.filter(|(name, _)| known().all(|other| other != *name)).take(MAX_MISTAKES);
    unknown.map(|(name, span)| Mistake::unknown(span, what, name, known())).collect()
}
