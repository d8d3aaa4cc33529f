//! Every unit's stats, as one column each.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use turnwright_ir::Cells;
use turnwright_number::Number;
use turnwright_syntax::ast::ExprKind;
use turnwright_syntax::{Mistake, Span};
use turnwright_tables::Cell;

use super::lineup::{Lineup, loose_sheet};
use super::stats::Written;
use super::{Stat, World};
use crate::data::{Column, ColumnBuilder, Field, Item, Spec};
use crate::file::{Formula, Node};
use crate::lower::Known;

/// The most units in a fight.
pub(super) const MAX_UNITS: usize = 50_000_000;
/// The most units that one side can have summoned at once.
const MAX_ROOM: i64 = 10_000;
/// The most units on one side's field, where there are reserves.
const MAX_FIELD: i64 = 64;
/// Fields that every unit has, and that no stat can be called.
const RESERVED: [&str; 3] = ["alive", "side", "base"];

/// The starting units have the first slots, in the order given. Each side's room for summons follows.
pub(crate) struct Roster {
    pub starting: usize,
    pub slots: usize,
    pub side: Cells,
    pub stats: Vec<Stat>,
    /// The side and the name of each kind of unit that can be summoned.
    pub summons: Vec<(usize, i64)>,
    members: OnceLock<Vec<Arc<Vec<i64>>>>,
}

impl Default for Roster {
    fn default() -> Roster {
        Roster {
            starting: 0,
            slots: 0,
            side: Vec::new().into(),
            stats: Vec::new(),
            summons: Vec::new(),
            members: OnceLock::new(),
        }
    }
}

impl Roster {
    pub fn stat(&self, name: &str) -> Option<&Stat> {
        self.stats.iter().find(|stat| stat.spec.name == name)
    }

    /// A side's slots. They are listed only when asked for, since a large roster may never need them.
    pub fn members(&self, side: usize) -> Arc<Vec<i64>> {
        let all = self.members.get_or_init(|| {
            let mut members: Vec<Vec<i64>> = Vec::new();
            for slot in 0..self.slots {
                let side = Column::whole(&self.side, slot) as usize;
                members.resize(members.len().max(side + 1), Vec::new());
                members[side].push(slot as i64);
            }
            members.into_iter().map(Arc::new).collect()
        });
        all.get(side).cloned().unwrap_or_default()
    }
}

/// A line-up with the side of each unit.
type Placed = (Lineup, Cells);

impl World {
    pub(super) fn build_roster(&mut self) -> Result<(), Mistake> {
        let root = self.root.clone();
        let mut stats = self.declared_stats()?;
        let (mut units, mut summons, mut room) = (self.shared_table(&stats)?, Vec::new(), Vec::new());
        for (index, side) in root.all("sides").iter().enumerate() {
            let placed = |lineup: Lineup| (Cells::Same { value: (index as i64).into(), len: lineup.rows }, lineup);
            units.extend(
                self.lineups(side, "units", &stats)?.into_iter().map(placed).map(|(side, lineup)| (lineup, side)),
            );
            summons.extend(
                self.lineups(side, "summons", &stats)?.into_iter().map(placed).map(|(side, lineup)| (lineup, side)),
            );
            room.extend(std::iter::repeat_n(
                index as i64,
                side.formula("room").map_or(Ok(0), |it| self.whole(it, MAX_ROOM))?,
            ));
            side.formula("field").or(root.formula("field")).map(|field| self.whole(field, MAX_FIELD)).transpose()?;
        }
        let starting: usize = units.iter().map(|(lineup, _)| lineup.rows).sum();
        if starting > MAX_UNITS {
            return Err(Mistake::at(&root.span, format!("a fight may have at most {MAX_UNITS} units")));
        }
        self.roster.starting = starting;
        units.iter().chain(&summons).try_for_each(|(lineup, _)| self.adopt_columns(lineup, &mut stats))?;
        stats.retain(|stat| stat.given || !["hp", "key", "wave", "immune_to"].contains(&&*stat.spec.name));
        let mut parts = units.iter().map(|placed| self.complete(placed, &stats)).collect::<Result<Vec<_>, _>>()?;
        parts.extend(
            (!room.is_empty()).then(|| (room.len(), stats.iter().map(|stat| blank(&stat.spec, room.len())).collect())),
        );
        for placed @ (lineup, side) in &summons {
            let (rows, columns) = self.complete(placed, &stats)?;
            let naming = stats
                .iter()
                .position(|stat| stat.spec.name == if lineup.gives("key") { "key" } else { "name" })
                .unwrap_or(0);
            let name = |row| (Column::whole(side, row) as usize, Column::whole(columns[naming].cells(), row));
            self.roster.summons.extend((0..rows).map(name));
            parts.push((rows, columns));
        }
        for (at, stat) in stats.iter_mut().enumerate() {
            stat.values = joined(&stat.spec, parts.iter().map(|(rows, columns)| (*rows, &columns[at])))?;
        }
        self.roster.slots = starting + room.len();
        let sides: Vec<Column> =
            units.into_iter().map(|(_, side)| side).chain([room.into()]).map(Column::Plain).collect();
        self.roster.side = joined(&stats[0].spec, sides.iter().map(|side| (side.cells().len(), side)))?.cells().clone();
        self.roster.stats = stats;
        Ok(())
    }

    /// The name first, then the game's own stats, then those that any game's units may give.
    fn declared_stats(&self) -> Result<Vec<Stat>, Mistake> {
        let standard =
            |name, item, list| Stat { given: false, ..Stat::new(Spec::plain(name, &self.root.span, item, list), None) };
        let mut stats = vec![standard("name", Item::Name, false)];
        for node in self.root.all("stats") {
            if node.name == "name" || RESERVED.contains(&&*node.name) {
                return Err(Mistake::at(&node.key_span, format!("every unit has `{}` already", node.name)));
            }
            stats.push(self.declared_stat(node)?);
        }
        let all = [
            standard("key", Item::Name, false),
            standard("hp", Item::Number, false),
            standard("wave", Item::Number, false),
            standard("tactics", Item::Name, false),
            standard("skills", Item::Skill, true),
            standard("statuses", Item::Status, true),
            standard("immune_to", Item::Status, true),
        ];
        for stat in all {
            match stats.iter_mut().find(|own| own.spec.name == stat.spec.name) {
                Some(own) if fits(&own.spec, &stat.spec) && !(own.is_derived() && own.spec.name == "hp") => {
                    own.spec.item = stat.spec.item
                }
                Some(own) => {
                    return Err(Mistake::at(
                        &own.spec.span,
                        format!("`{}` has a meaning to the engine, which this doesn't fit", own.spec.name),
                    ));
                }
                None => stats.push(stat),
            }
        }
        Ok(stats)
    }

    /// The units of `[roster]`, each on the side that its row names.
    fn shared_table(&mut self, stats: &[Stat]) -> Result<Vec<Placed>, Mistake> {
        let Some((roster, column)) = self.root.get("roster").and_then(|it| Some((it.clone(), it.get("side")?.clone())))
        else {
            return Ok(Vec::new());
        };
        let (lineups, name) = (self.lineups(&roster, "units", stats)?, column.as_text().unwrap_or_default());
        let placed = |lineup: Lineup| {
            let is_name = lineup
                .layers
                .iter()
                .any(|it| it.sheet.spec.column(name).is_some_and(|at| it.sheet.spec.columns[at].item == Item::Name));
            let Some(Column::Plain(Cells::Whole(sides))) = lineup.whole_column(name).filter(|_| is_name) else {
                return Err(Mistake::at(&column.span, "this must be a column of names that is never empty"));
            };
            match sides.iter().position(|&side| side as usize >= self.root.all("sides").len()) {
                Some(row) => Err(Mistake::unknown(
                    &lineup.place(name, row),
                    "side",
                    self.names.text(sides[row]),
                    self.side_names(),
                )),
                None => Ok((lineup, Cells::Whole(sides))),
            }
        };
        lineups.into_iter().map(placed).collect()
    }

    /// Every column of a line-up is a stat.
    fn adopt_columns(&self, lineup: &Lineup, stats: &mut Vec<Stat>) -> Result<(), Mistake> {
        let side_column = self.root.get("roster").and_then(|roster| roster.text("side"));
        for column in
            lineup.layers.iter().flat_map(|layer| &layer.sheet.spec.columns).filter(|it| Some(&*it.name) != side_column)
        {
            let item = if column.item == Item::Formula { Item::Number } else { column.item };
            let spec = Spec {
                options: column.options.clone(),
                optional: true,
                ..Spec::plain(&column.name, &column.span, item, column.list)
            };
            match stats.iter_mut().find(|stat| stat.spec.name == column.name) {
                Some(stat) if fits(&spec, &stat.spec) && !stat.is_derived() => stat.given = true,
                Some(_) => {
                    return Err(Mistake::at(
                        &column.span,
                        format!("this column doesn't fit the stat `{}`", column.name),
                    )
                    .help("give both one type"));
                }
                None if RESERVED.contains(&&*column.name) => {
                    let help = format!(
                        "call it something else, with `headers = [\"{}\"]` if the sheet keeps this heading",
                        column.name
                    );
                    return Err(
                        Mistake::at(&column.span, format!("every unit has `{}` already", column.name)).help(help)
                    );
                }
                None => stats.push(Stat::new(Spec { options: Vec::new(), ..spec }, None)),
            }
        }
        Ok(())
    }

    /// A column for every stat. Formulas see the units as a table, which holds first the stats that were given in full
    /// and then each other in order.
    fn complete(&mut self, (lineup, side): &Placed, stats: &[Stat]) -> Result<(usize, Vec<Column>), Mistake> {
        let mut columns: Vec<Option<Column>> = stats.iter().map(|stat| lineup.whole_column(&stat.spec.name)).collect();
        let draft = self.tables.len();
        let publish = |world: &mut World, columns: &[Option<Column>]| {
            let ready = stats
                .iter()
                .zip(columns)
                .filter_map(|(stat, column)| Some((stat.spec.clone(), Field { values: column.clone()?, given: None })));
            world.tables.truncate(draft);
            world.tables.push(loose_sheet(ready.collect(), lineup.rows, &world.root.span, Vec::new()));
        };
        for (at, stat) in stats.iter().enumerate().filter(|(_, stat)| !stat.is_derived()) {
            if columns[at].is_none() {
                publish(self, &columns);
                columns[at] = Some(self.fill(lineup, side, stat, draft)?);
            }
        }
        publish(self, &columns);
        for (stat, column) in stats.iter().zip(&columns).filter_map(|(stat, column)| Some((stat, column.as_ref()?))) {
            self.check_stat(lineup, stat, column, draft)?;
        }
        self.tables.truncate(draft);
        Ok((
            lineup.rows,
            stats
                .iter()
                .zip(columns)
                .map(|(stat, column)| column.unwrap_or_else(|| blank(&stat.spec, lineup.rows)))
                .collect(),
        ))
    }

    fn check_stat(&self, lineup: &Lineup, stat: &Stat, column: &Column, draft: usize) -> Result<(), Mistake> {
        let (name, place) = (&stat.spec.name, |row| lineup.place(&stat.spec.name, row));
        let rows = if matches!(column, Column::Plain(Cells::Same { .. })) { lineup.rows.min(1) } else { lineup.rows };
        self.check_column(&stat.spec, column, rows, &place)?;
        let known: Vec<&str> = if name == "tactics" {
            self.tactics.iter().map(|(name, _)| &**name).collect()
        } else {
            stat.spec.options.iter().map(|it| &**it).collect()
        };
        for row in (0..rows).take_while(|_| name == "tactics" || !known.is_empty()) {
            if let Some(id) = column
                .numbers(row)
                .filter_map(|id| id.to_i64())
                .find(|&id| id >= 0 && !known.contains(&self.names.text(id)))
            {
                return Err(Mistake::unknown(&place(row), name, self.names.text(id), known));
            }
        }
        let mut bounds = [("min", Ordering::Less), ("max", Ordering::Greater)].into_iter();
        let bounded = stat.most.is_some()
            || bounds
                .any(|(key, wrong)| stat.formula(key).is_some_and(|it| !self.is_plainly_met(it, wrong, column, draft)));
        (0..lineup.rows).take_while(|_| bounded).try_for_each(|row| {
            self.check_bounds(stat, column, row, &[("self", Known::Row(draft, row))], &|| place(row))
        })
    }

    /// Whether a bound is only a number or another stat, and every unit keeps to it. That spares a large roster a
    /// formula for each row.
    fn is_plainly_met(&self, bound: &Formula, wrong: Ordering, column: &Column, draft: usize) -> bool {
        let (sheet, text) = (&self.tables[draft], bound.text.trim());
        let other = sheet.spec.column(text.strip_prefix("self.").unwrap_or(text));
        match (column, other.map(|at| &sheet.table.fields[at].values), text.parse::<Number>()) {
            (Column::Plain(cells), Some(Column::Plain(bounds)), _) => {
                cells.iter().zip(bounds.iter()).all(|(cell, bound)| cell.cmp(&bound) != wrong)
            }
            (Column::Plain(cells), None, Ok(bound)) => cells.iter().all(|cell| cell.cmp(&bound) != wrong),
            _ => false,
        }
    }

    /// A stat that isn't given in full as plain values.
    fn fill(&mut self, lineup: &Lineup, side: &Cells, stat: &Stat, draft: usize) -> Result<Column, Mistake> {
        let (spec, name) = (&stat.spec, &*stat.spec.name);
        let default = spec.default.as_ref().map(|default| self.written(spec, default)).transpose()?;
        let fallback = match name {
            _ if default.is_some() => None,
            "name" => Some(lineup.whole_column("key").unwrap_or(Column::Plain(side.clone()))),
            "tactics" => Some(Column::Plain(self.tactics_by_side(side)?)),
            "hp" if (0..lineup.rows).any(|row| lineup.source("hp", row).is_none()) => {
                let row = (0..lineup.rows).find(|&row| lineup.source("hp", row).is_none()).unwrap_or(0);
                return Err(Mistake::at(&lineup.place(name, row), "this unit has no `hp`")
                    .help("give it some, or give the stat a default"));
            }
            _ => Some(blank(spec, lineup.rows)),
        };
        let written_at = || spec.default.as_ref().map_or(&spec.span, |default| &default.span).clone();
        if !lineup.gives(name) {
            let sheet = &self.tables[draft];
            match (&default, &fallback) {
                (_, Some(fallback)) => return Ok(fallback.clone()),
                (Some(Written::Cell(cell)), _) => {
                    return Ok(repeated(
                        self.column(spec, std::slice::from_ref(cell), &|_| written_at())?,
                        lineup.rows,
                    ));
                }
                (Some(Written::Formula(formula)), _) => {
                    if let ExprKind::Name(other) = &formula.body.kind
                        && let Some(at) = sheet.spec.column(other).filter(|&at| fits(&sheet.spec.columns[at], spec))
                    {
                        return Ok(sheet.table.fields[at].values.clone());
                    }
                }
                (None, None) => {}
            }
        }
        let cell = |row| {
            let locals = [("self", Known::Row(draft, row))];
            match (lineup.source(name, row), &default, &fallback) {
                (Some((sheet, at, row)), ..) => match sheet.table.fields[at].values.formula(row) {
                    Some(formula) => self.cell(&Written::Formula(formula.clone()), &locals),
                    None => Ok(sheet.table.fields[at].cell(&sheet.spec.columns[at], row, &self.names)),
                },
                (None, Some(default), _) => self.cell(default, &locals),
                (None, None, Some(values)) if spec.item != Item::Unit => {
                    Ok(Field { values: values.clone(), given: None }.cell(spec, row, &self.names))
                }
                (None, None, _) => Ok(Cell::Empty),
            }
        };
        let cells = (0..lineup.rows).map(cell).collect::<Result<Vec<_>, _>>()?;
        let place =
            |row| -> Span { if lineup.source(name, row).is_some() { lineup.place(name, row) } else { written_at() } };
        self.column(spec, &cells, &place)
    }

    /// The name of the tactics of each unit's side.
    fn tactics_by_side(&mut self, side: &Cells) -> Result<Cells, Mistake> {
        let root = self.root.clone();
        let names = root.all("sides").iter().map(|side| self.tactics_of(side)).collect::<Result<Vec<_>, _>>()?;
        let of = |row| names.get(Column::whole(side, row) as usize).copied().unwrap_or(-1);
        Ok(match matches!(side, Cells::Same { .. }) || names.iter().all(|&name| name == names[0]) {
            true => Cells::Same { value: of(0).into(), len: side.len() },
            false => (0..side.len()).map(of).collect::<Vec<_>>().into(),
        })
    }

    fn tactics_of(&mut self, side: &Node) -> Result<i64, Mistake> {
        let Some(tactics) = side.get("tactics") else { return Ok(-1) };
        let (name, span) = match tactics.as_text().map(|word| (word, self.param(word))) {
            None => (format!("{}.tactics", side.text("name").unwrap_or_default()), tactics.span.clone()),
            Some((_, Some(param))) => {
                let sheet = &self.tables[param];
                let is_name =
                    !sheet.spec.is_table && sheet.spec.columns[0].item == Item::Name && !sheet.spec.columns[0].list;
                let id = is_name.then(|| Column::whole(sheet.table.fields[0].values.cells(), 0));
                (
                    self.names
                        .text(id.ok_or_else(|| Mistake::at(&tactics.span, "this param doesn't hold a name"))?)
                        .to_owned(),
                    sheet.place(0, 0),
                )
            }
            Some((word, None)) => (word.to_owned(), tactics.span.clone()),
        };
        match name == "none" || self.tactics.iter().any(|(other, _)| *other == name) {
            true if name == "none" => Ok(-1),
            true => Ok(Arc::make_mut(&mut self.names).intern(&name)),
            false => {
                Err(Mistake::unknown(&span, "tactics", &name, self.root.all("tactics").iter().map(|node| &node.name)))
            }
        }
    }
}

fn fits(given: &Spec, wanted: &Spec) -> bool {
    given.list == wanted.list && (given.item == wanted.item || given.item.is_text() && wanted.item.is_text())
}

fn blank(spec: &Spec, len: usize) -> Column {
    let same = |value: i64| Cells::Same { value: value.into(), len };
    if spec.list {
        Column::Lists { starts: same(0), lens: same(0), items: Vec::new().into() }
    } else {
        Column::Plain(same(spec.item.blank()))
    }
}

fn repeated(one: Column, len: usize) -> Column {
    let same = |cells: &Cells| Cells::Same { value: cells.get(0).unwrap_or_default(), len };
    match &one {
        Column::Lists { starts, lens, items } => {
            Column::Lists { starts: same(starts), lens: same(lens), items: items.clone() }
        }
        _ => Column::Plain(same(one.cells())),
    }
}

/// Columns end to end. One alone is shared, and not copied.
fn joined<'a>(spec: &Spec, parts: impl Iterator<Item = (usize, &'a Column)>) -> Result<Column, Mistake> {
    let parts: Vec<_> = parts.filter(|(rows, _)| *rows > 0).collect();
    if let [(_, only)] = parts[..] {
        return Ok(only.clone());
    }
    let rows = parts.iter().map(|(rows, _)| rows).sum();
    if spec.list && parts.iter().all(|(_, part)| part.cells().is_empty()) {
        return Ok(blank(spec, rows));
    }
    let spec = Spec { default: None, ..spec.clone() };
    let mut all = ColumnBuilder::new(&spec, rows)?;
    for (rows, part) in parts {
        match spec.list {
            true => (0..rows).for_each(|row| all.push_list(part.numbers(row).collect())),
            false => part.cells().iter().for_each(|value| all.push_number(value)),
        }
    }
    Ok(all.finish().values)
}
