//! Where stats and vars are kept, and reading them. A var is a stat that no unit owns.

use turnwright_ir::{ArrayId, BinaryOp, Cells, Operand, Role};
use turnwright_number::Number;
use turnwright_syntax::Span;

use super::Life;
use crate::data::{Column, Item};
use crate::file::Formula;
use crate::lower::language::Frame;
use crate::lower::value::{Among, List, Run, Source, Type, Value};
use crate::lower::{Lowered, Lowerer, Style};
use crate::world::Stat;

/// The arrays of a stat.
#[derive(Clone, Copy)]
pub(in crate::lower) struct StatArrays {
    pub cells: ArrayId,
    /// For a list, where each owner's items start and how many they are.
    pub list: Option<(ArrayId, ArrayId)>,
}

impl Lowerer<'_> {
    pub(in crate::lower) fn stat_arrays(&mut self, stat: &Stat, of_units: bool) -> StatArrays {
        let layout = self.arrays_of(stat, of_units);
        self.holding_items(layout.cells, stat.spec.item);
        layout
    }

    fn arrays_of(&mut self, stat: &Stat, of_units: bool) -> StatArrays {
        let (name, owners) = if of_units {
            (format!("stat.{}", stat.spec.name), self.world.roster.slots)
        } else {
            (format!("var.{}", stat.spec.name), 1)
        };
        let mut state = |suffix: &str, width: usize, cells: &dyn Fn() -> Cells| {
            self.array(&format!("{name}{suffix}"), Life::State, Role::State, if of_units { width } else { 0 }, cells)
        };
        let own = |cells: &Cells| cells.prefix(owners);
        let Column::Lists { starts, lens, items } = &stat.values else {
            return StatArrays { cells: state("", 1, &|| own(stat.values.cells())), list: None };
        };
        let lens = state(".length", 1, &|| own(lens));
        let Some(most) = stat.most else {
            let starts = state(".start", 1, &|| own(starts));
            [starts, lens].iter().for_each(|array| self.memory.notes[array.index()].locates_a_list = true);
            return StatArrays { cells: self.data_array(&name, items), list: Some((starts, lens)) };
        };
        // Open lists are padded already.
        let padded = || if items.is_open() { items.prefix(owners * most) } else { stat.values.padded(owners, most) };
        let cells = state("", most, &padded);
        let starts = self.array(&format!("{name}.start"), Life::Data, Role::State, 0, || {
            (0..owners).map(|at| Number::from((at * most) as i64)).collect()
        });
        self.memory.notes[cells.index()].is_list = true;
        StatArrays { cells, list: Some((starts, lens)) }
    }

    pub(super) fn item_type(&self, item: Item) -> Type {
        match item {
            Item::Number | Item::Formula => Type::Number,
            Item::Flag => Type::Flag,
            Item::Name | Item::Status => Type::Name,
            Item::Unit => Type::Unit(Among::ANY),
            Item::Skill => Type::Row(self.world.skills, Among::ANY),
        }
    }

    /// The value that a cell stands for.
    pub(super) fn decoded(&mut self, item: Item, cell: Operand) -> Value {
        let cell = if item == Item::Skill { self.skill_row(cell) } else { cell };
        if item == Item::Unit {
            self.ordered = u64::MAX;
        }
        self.narrowed(Value::Scalar(self.item_type(item), cell))
    }

    pub(super) fn encoded(&mut self, item: Item, value: &Value, span: &Span) -> Lowered<Operand> {
        let value = self.convert(value, &self.item_type(item), span)?;
        self.keep_units_of(&value);
        self.operand(&value, &if item == Item::Skill { Type::Name } else { self.item_type(item) }, span)
    }

    /// Items of an array as a list. `names` are those that its cells can hold, if it is of skills and that is known.
    pub(super) fn stored_list(
        &mut self,
        item: Item,
        cells: ArrayId,
        span: (Operand, Operand),
        most: usize,
        names: Option<&mut dyn Iterator<Item = Number>>,
    ) -> Lowered<List> {
        let (world, (start, len)) = (self.world, span);
        let are_known = !self.is_open(&self.memory.arrays[cells.index()].cells);
        let (of, source) = match (item, names.filter(|_| are_known)) {
            (Item::Skill, Some(names)) => {
                let mask = names
                    .filter_map(|name| world.skill_named(name.to_i64()?))
                    .fold(0, |mask, row| mask | Among::bit(row));
                (Type::Row(world.skills, Among { mask, none: false }), Source::SkillNames(cells))
            }
            (Item::Skill, None) => {
                (Type::Row(world.skills, Among { mask: u64::MAX, none: false }), Source::SkillNames(cells))
            }
            _ => (self.item_type(item), Source::Arrays(vec![cells])),
        };
        if item == Item::Unit {
            self.ordered = u64::MAX;
        }
        self.run(of, Run { source, start, len, most: Some(most) })
    }

    pub(super) fn owner(&mut self, unit: Option<&Value>) -> Lowered<(Operand, Among)> {
        unit.map_or(Ok((0.into(), Among::ANY)), |unit| self.slot(unit))
    }

    /// The stored value, without modifiers.
    pub(super) fn get(&mut self, stat: &Stat, unit: Option<&Value>) -> Lowered<Value> {
        let ((index, among), layout, roster) =
            (self.owner(unit)?, self.stat_arrays(stat, unit.is_some()), &self.world.roster);
        let (Some((starts, lens)), Column::Lists { lens: all_lens, items, .. }) = (layout.list, &stat.values) else {
            let cell = self.load(layout.cells, index, among);
            return Ok(self.decoded(stat.spec.item, cell));
        };
        let span = (self.load(starts, index.clone(), among), self.load(lens, index, among));
        if let Some(most) = stat.most {
            let list = self.stored_list(stat.spec.item, layout.cells, span, most, None)?;
            return if list.most() == Some(0) || matches!(list.items, crate::lower::value::Items::Known(_)) {
                Ok(list)
            } else {
                self.copied(&[list])
            }
            .map(Value::List);
        }
        let by_side = unit.is_some() && self.is_small() && roster.summons.is_empty();
        let mut names: Box<dyn Iterator<Item = Number>> = match by_side {
            true => Box::new(
                (0..roster.slots)
                    .filter(|&slot| among.has(Column::whole(&roster.side, slot) as usize))
                    .flat_map(|slot| stat.values.numbers(slot)),
            ),
            false => Box::new(items.iter()),
        };
        let most = if items.is_empty() { 0 } else { longest(all_lens) };
        self.stored_list(stat.spec.item, layout.cells, span, most, Some(&mut *names)).map(Value::List)
    }

    fn own_formula(&mut self, formula: &Formula, unit: Option<&Value>) -> Lowered<Value> {
        let (site, mut frame) = (self.site.clone(), Frame::of(unit.map(|unit| ("self", unit.clone()))));
        frame.bare_stats = true;
        let value = self.formula_in(formula, frame);
        self.site = site;
        value
    }

    /// A stat whose cells hold dice: what is stored, and a fresh roll of the unit's own formula.
    fn rolled(&mut self, stat: &Stat, unit: &Value) -> Lowered<Value> {
        let (world, site) = (self.world, self.site.clone());
        let Some(indices) = world.roster.stat(&stat.roll_index_name()) else { return self.unreachable() };
        let (index, cells) = (self.get(indices, Some(unit))?.part(), indices.values.cells());
        let mut cases = vec![None; stat.rolls.len() + 1];
        let possible: Vec<usize> = match crate::lower::code::whole(&index) {
            Some(known) => vec![known as usize],
            None if self.is_open(cells) => (0..cases.len()).collect(),
            None => (0..cells.len()).map(|slot| Column::whole(cells, slot) as usize).collect(),
        };
        possible.into_iter().filter(|&case| case <= stat.rolls.len()).for_each(|case| cases[case] = Some(case));
        let roll = self.switch(index, &cases, &mut |this, case| match case.checked_sub(1) {
            Some(at) => this.own_formula(&stat.rolls[at], Some(unit)),
            None => Ok(Value::number(0)),
        })?;
        let (roll, stored) = (self.operand(&roll, &Type::Number, &site)?, self.get(stat, Some(unit))?.part());
        Ok(Value::number(self.code.binary(BinaryOp::Add, stored, roll)))
    }

    pub(super) fn read_stat(&mut self, unit: &Value, stat: &Stat, modified: bool) -> Lowered<Value> {
        let kept = if modified { self.kept_stat(unit, stat) } else { None };
        kept.map_or_else(|| self.work_out_stat(unit, stat, modified), Ok)
    }

    pub(super) fn work_out_stat(&mut self, unit: &Value, stat: &Stat, modified: bool) -> Lowered<Value> {
        let base = match stat.formula("formula") {
            Some(formula) => self.own_formula(formula, Some(unit))?,
            None if stat.is_rolled() => self.rolled(stat, unit)?,
            None => self.get(stat, Some(unit))?,
        };
        let modifies = |status: &crate::file::Node| {
            ["add", "increase", "multiply", "set"]
                .iter()
                .any(|layer| status.get(layer).is_some_and(|it| it.get(&stat.spec.name).is_some()))
        };
        if !modified || !stat.is_number() || !self.world.statuses.entries.iter().any(|entry| modifies(&entry.node)) {
            return if stat.is_derived() { self.bounded(stat, Some(unit), base, ["min", "max"]) } else { Ok(base) };
        }
        let (name, site) = (self.name(&stat.spec.name), self.site.clone());
        let value = self.prelude("_modified", vec![unit.clone(), name, base])?;
        self.site = site;
        self.bounded(stat, Some(unit), value, ["min", "max"])
    }

    pub(in crate::lower) fn read_var(&mut self, var: &Stat, span: &Span) -> Lowered<Value> {
        match var.formula("formula") {
            Some(formula) => self.own_formula(formula, None),
            None if self.style == Style::Constant => {
                self.refuse(span, format!("`{}` is a var, and so isn't known on loading", var.spec.name))
            }
            None => self.get(var, None),
        }
    }

    pub(super) fn bounded<const N: usize>(
        &mut self,
        stat: &Stat,
        unit: Option<&Value>,
        mut value: Value,
        bounds: [&str; N],
    ) -> Lowered<Value> {
        for (key, formula) in
            bounds.into_iter().filter_map(|key| Some((key, stat.formula(key)?))).filter(|_| stat.is_number())
        {
            let (bound, span) = (self.own_formula(formula, unit)?, &formula.body.span);
            let (bound, number) =
                (self.operand(&bound, &Type::Number, span)?, self.operand(&value, &Type::Number, span)?);
            value = Value::number(self.code.binary(
                if key == "min" { BinaryOp::Max } else { BinaryOp::Min },
                number,
                bound,
            ));
        }
        Ok(value)
    }
}

pub(super) fn longest(lens: &Cells) -> usize {
    let known = || lens.iter().filter_map(|len| len.to_i64()).max().unwrap_or(0);
    lens.domain().map_or_else(known, |domain| domain.high) as usize
}
