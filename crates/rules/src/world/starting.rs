//! The starting stats of a line-up: those given, and those that follow from defaults and formulas.

use std::cmp::Ordering;
use std::sync::Arc;

use turnwright_budget::{Lease, charge, poll};
use turnwright_ir::Cells;
use turnwright_number::Number;
use turnwright_syntax::ast::ExprKind;
use turnwright_syntax::{Mistake, Span};
use turnwright_tables::Cell;

use super::lineup::{Lineup, anonymous_table};
use super::roster::{LineupWithSides, blank, fits};
use super::stats::Written;
use super::{Stat, World};
use crate::HAS_HP;
use crate::data::{Column, Field, Item, Spec};
use crate::file::{Formula, Node};
use crate::lower::Known;

impl World {
    /// A column for every stat. Formulas see the units as a table. It first holds the stats that need no formula, and
    /// gains each of the others in the order declared.
    pub(super) fn complete(
        &mut self,
        (lineup, side): &LineupWithSides,
        stats: &[Stat],
    ) -> Result<(usize, Vec<Column>), Mistake> {
        let given = |stat: &Stat| {
            if let Some(indices) = super::rolled::index_column(lineup, stat, stats)? {
                return Ok(Some(indices));
            }
            lineup.whole_column(&stat.spec.name)?.map(|column| self.with_bonus(stat, side, column)).transpose()
        };
        let mut columns: Vec<Option<Column>> = stats.iter().map(given).collect::<Result<_, Mistake>>()?;
        charge(stats.len() * size_of::<Column>())?;
        let units_table = self.tables.len();
        self.starting_units = Some(units_table);
        let publish = |world: &mut World, columns: &[Option<Column>]| {
            let ready =
                stats.iter().zip(columns).filter(|(stat, _)| !stat.is_rolled()).filter_map(|(stat, column)| {
                    Some((stat.spec.clone(), Field { values: column.clone()?, given: None }))
                });
            let side = world.format().starting_formulas_see_whole_unit().then(|| {
                let values = Column::Plain(side.clone());
                (Spec::plain("side", &world.root.span, Item::Name, false), Field { values, given: None })
            });
            world.tables.truncate(units_table);
            world.tables.push(anonymous_table(ready.chain(side).collect(), lineup.rows, &world.root.span, None));
        };
        for (at, stat) in stats.iter().enumerate().filter(|(_, stat)| !stat.is_derived()) {
            if self.format().starting_formulas_see_whole_unit()
                && columns[at].is_none()
                && !self.needs_formula(lineup, stat)
            {
                let column = self.fill(lineup, side, stat, units_table)?;
                columns[at] = Some(self.with_bonus(stat, side, column)?);
            }
        }
        for (at, stat) in stats.iter().enumerate().filter(|(_, stat)| !stat.is_derived()) {
            if columns[at].is_none() {
                poll()?;
                publish(self, &columns);
                let column = self.fill(lineup, side, stat, units_table)?;
                columns[at] = Some(self.with_bonus(stat, side, column)?);
            }
        }
        publish(self, &columns);
        for (stat, column) in stats.iter().zip(&columns).filter_map(|(stat, column)| Some((stat, column.as_ref()?))) {
            self.check_stat(lineup, stat, column, units_table)?;
        }
        self.tables.truncate(units_table);
        self.starting_units = None;
        Ok((
            lineup.rows,
            stats
                .iter()
                .zip(columns)
                .map(|(stat, column)| column.unwrap_or_else(|| blank(&stat.spec, lineup.rows)))
                .collect(),
        ))
    }

    /// Whether some unit's stat comes from a formula, in its own cell or as the stat's default.
    fn needs_formula(&self, lineup: &Lineup, stat: &Stat) -> bool {
        let name = &stat.spec.name;
        lineup.has_formula(name)
            || stat.spec.default.as_ref().is_some_and(|default| self.is_formula(&stat.spec, default))
                && (!lineup.gives(name) || (0..lineup.rows).any(|unit| lineup.source(name, unit).is_none()))
    }

    fn check_stat(&self, lineup: &Lineup, stat: &Stat, column: &Column, units_table: usize) -> Result<(), Mistake> {
        let (name, place) = (&stat.spec.name, |row| lineup.place(&stat.spec.name, row));
        let rows = if matches!(column, Column::Plain(Cells::Same { .. })) { lineup.rows.min(1) } else { lineup.rows };
        self.check_column(&stat.spec, column, rows, &place)?;
        let known: Vec<&str> = if name == "tactics" {
            self.tactics.iter().map(|(name, _)| &**name).collect()
        } else {
            stat.spec.options.iter().map(|it| &**it).collect()
        };
        for row in (0..rows).take_while(|_| name == "tactics" || !known.is_empty()) {
            poll()?;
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
            || bounds.any(|(key, wrong)| {
                stat.formula(key).is_some_and(|it| !self.meets_simple_bound(it, wrong, column, units_table))
            });
        let has_stat = |&row: &usize| name != "hp" || stat.spec.default.is_some() || lineup.source(name, row).is_some();
        (0..lineup.rows).take_while(|_| bounded).filter(has_stat).try_for_each(|row| {
            poll()?;
            self.check_bounds(stat, column, row, &[("self", Known::Row(units_table, row))], &|| place(row))
        })
    }

    /// Whether a bound is only a number or another stat, and every unit keeps to it. That spares a large roster a
    /// formula for each row.
    fn meets_simple_bound(&self, bound: &Formula, wrong: Ordering, column: &Column, units_table: usize) -> bool {
        let (sheet, text) = (&self.tables[units_table], bound.text.trim());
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
    fn fill(&mut self, lineup: &Lineup, side: &Cells, stat: &Stat, units_table: usize) -> Result<Column, Mistake> {
        let (spec, name) = (&stat.spec, &*stat.spec.name);
        let default = spec.default.as_ref().map(|default| self.written(spec, default)).transpose()?;
        let fallback = match name {
            _ if default.is_some() => None,
            "name" => Some(lineup.whole_column("key")?.unwrap_or(Column::Plain(side.clone()))),
            "tactics" => Some(Column::Plain(self.tactics_by_side(side)?)),
            "hp" => self.check_hp_is_given(lineup).map(|()| Some(blank(spec, lineup.rows)))?,
            HAS_HP => {
                charge(lineup.rows * size_of::<i64>())?;
                let flags: Vec<i64> = (0..lineup.rows).map(|unit| lineup.source("hp", unit).is_some().into()).collect();
                Some(Column::Plain(flags.into()))
            }
            _ => Some(blank(spec, lineup.rows)),
        };
        let written_at = || spec.default.as_ref().map_or(&spec.span, |default| &default.span).clone();
        if !lineup.gives(name) {
            match (&default, &fallback) {
                (_, Some(fallback)) => return Ok(fallback.clone()),
                (Some(Written::Cell(cell)), _) => {
                    return Ok(repeated(
                        self.column(spec, std::slice::from_ref(cell), &|_| written_at())?,
                        lineup.rows,
                    ));
                }
                (Some(Written::Formula(formula)), _) => {
                    let sheet = &self.tables[units_table];
                    if let ExprKind::Name(other) = &formula.body.kind
                        && other != "side"
                        && let Some(at) = sheet.spec.column(other).filter(|&at| fits(&sheet.spec.columns[at], spec))
                    {
                        return Ok(sheet.table.fields[at].values.clone());
                    }
                }
                (None, None) => {}
            }
        }
        let cell = |row| {
            let locals = [("self", Known::Row(units_table, row))];
            match (lineup.source(name, row), &default, &fallback) {
                (Some((sheet, at, row)), ..) => match sheet.table.fields[at].values.formula(row) {
                    Some(formula) if stat.roll_index(formula).is_some() => Ok(Cell::Number(0.into())),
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
        let (mut cells, mut lease) = (Vec::new(), Lease::default());
        for row in 0..lineup.rows {
            let cell = cell(row)?;
            lease.grow(cell.bytes())?;
            cells.push(cell);
        }
        let place =
            |row| -> Span { if lineup.source(name, row).is_some() { lineup.place(name, row) } else { written_at() } };
        self.column(spec, &cells, &place)
    }

    /// An empty cell is always a mistake, since it would make a unit that can't die.
    fn check_hp_is_given(&self, lineup: &Lineup) -> Result<(), Mistake> {
        for unit in (0..lineup.rows).filter(|&unit| lineup.source("hp", unit).is_none()) {
            let place = match lineup.cells("hp", unit).next() {
                Some((sheet, at, row)) => sheet.place(row, at),
                None if self.format().allows_units_without_hp() => continue,
                None => lineup.place("hp", unit),
            };
            return Err(Mistake::at(&place, "this unit has no `hp`").help("give it some, or give the stat a default"));
        }
        Ok(())
    }

    /// The name of the tactics of each unit's side.
    fn tactics_by_side(&mut self, side: &Cells) -> Result<Cells, Mistake> {
        let root = self.root.clone();
        let names = root.all("sides").iter().map(|side| self.tactics_of(side)).collect::<Result<Vec<_>, _>>()?;
        let of = |row| names.get(Column::whole(side, row) as usize).copied().unwrap_or(-1);
        Ok(match matches!(side, Cells::Same { .. }) || names.iter().all(|&name| name == names[0]) {
            true => Cells::Same { value: of(0).into(), len: side.len() },
            false => {
                charge(side.len() * size_of::<i64>())?;
                (0..side.len()).map(of).collect::<Vec<_>>().into()
            }
        })
    }

    fn tactics_of(&mut self, side: &Node) -> Result<i64, Mistake> {
        let Some(tactics) = side.get("tactics") else { return Ok(-1) };
        let (name, span) = match tactics.as_text().map(|word| (word, self.param(word))) {
            None => (format!("{}.tactics", side.text("name").unwrap_or_default()), tactics.span.clone()),
            Some((_, Some(param))) => {
                let sheet = &self.tables[param];
                let id = sheet.spec.is_name().then(|| Column::whole(sheet.table.fields[0].values.cells(), 0));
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

fn repeated(one: Column, len: usize) -> Column {
    let same = |cells: &Cells| Cells::Same { value: cells.get(0).unwrap_or_default(), len };
    match &one {
        Column::Lists { starts, lens, items } => {
            Column::Lists { starts: same(starts), lens: same(lens), items: items.clone() }
        }
        _ => Column::Plain(same(one.cells())),
    }
}
