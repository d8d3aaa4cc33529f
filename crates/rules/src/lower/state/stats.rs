//! Stats and vars. A var is a stat that no unit owns.

use turnwright_ir::{ArrayId, BinaryOp, Cells, Operand, Role};
use turnwright_number::Number;
use turnwright_syntax::Span;
use turnwright_syntax::ast::ExprKind;

use super::Life;
use crate::data::{Column, Item};
use crate::file::Formula;
use crate::lower::language::Frame;
use crate::lower::value::{Among, List, Run, Source, Type, Value};
use crate::lower::{Lowered, Lowerer, Style};
use crate::world::Stat;

/// The arrays of a stat.
#[derive(Clone, Copy)]
pub(in crate::lower) struct Layout {
    pub cells: ArrayId,
    /// For a list, where each owner's items start and how many they are.
    pub list: Option<(ArrayId, ArrayId)>,
}

impl Lowerer<'_> {
    pub(in crate::lower) fn layout(&mut self, stat: &Stat, of_units: bool) -> Layout {
        let (name, owners) = if of_units {
            (format!("stat.{}", stat.spec.name), self.world.roster.slots)
        } else {
            (format!("var.{}", stat.spec.name), 1)
        };
        let mut state = |suffix: &str, width: usize, cells: &dyn Fn() -> Cells| {
            self.array(&format!("{name}{suffix}"), Life::State, Role::State, if of_units { width } else { 0 }, cells)
        };
        let own =
            |cells: &Cells| if cells.len() == owners { cells.clone() } else { cells.iter().take(owners).collect() };
        let Column::Lists { starts, lens, items } = &stat.values else {
            return Layout { cells: state("", 1, &|| own(stat.values.cells())), list: None };
        };
        let lens = state(".length", 1, &|| own(lens));
        let Some(most) = stat.most else {
            let starts = state(".start", 1, &|| own(starts));
            return Layout { cells: self.data_array(&name, items), list: Some((starts, lens)) };
        };
        let padded = |owner| stat.values.numbers(owner).chain(std::iter::repeat(Number::ZERO)).take(most);
        let cells = state("", most, &|| (0..owners).flat_map(padded).collect());
        let starts = self.array(&format!("{name}.start"), Life::Data, Role::State, 0, || {
            (0..owners).map(|at| Number::from((at * most) as i64)).collect()
        });
        Layout { cells, list: Some((starts, lens)) }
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
        let (of, source) = match (item, names.filter(|_| self.style != Style::Survey)) {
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

    fn owner(&mut self, unit: Option<&Value>) -> Lowered<(Operand, Among)> {
        unit.map_or(Ok((0.into(), Among::ANY)), |unit| self.slot(unit))
    }

    /// The stored value, without modifiers.
    pub(super) fn get(&mut self, stat: &Stat, unit: Option<&Value>) -> Lowered<Value> {
        let ((index, among), layout, roster) =
            (self.owner(unit)?, self.layout(stat, unit.is_some()), &self.world.roster);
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

    pub(super) fn read_stat(&mut self, unit: &Value, stat: &Stat, modified: bool) -> Lowered<Value> {
        let base = match stat.formula("formula") {
            Some(formula) => self.own_formula(formula, Some(unit))?,
            None => self.get(stat, Some(unit))?,
        };
        let modifies = |status: &crate::file::Node| {
            ["add", "increase", "multiply", "set"]
                .iter()
                .any(|layer| status.get(layer).is_some_and(|it| it.get(&stat.spec.name).is_some()))
        };
        if !modified || !stat.is_number() || !self.world.root.all("statuses").iter().any(|status| modifies(status)) {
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

    fn bounded<const N: usize>(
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

    /// Stores a value within its bounds, with no event, and gives what was stored.
    pub(super) fn put(&mut self, stat: &Stat, unit: Option<&Value>, value: Value, span: &Span) -> Lowered<Value> {
        let (name, item) = (&stat.spec.name, stat.spec.item);
        if stat.is_derived() {
            return self.refuse(span, format!("`{name}` always follows its formula, and can't be assigned to"));
        }
        let ((index, among), layout) = (self.owner(unit)?, self.layout(stat, unit.is_some()));
        let Some((_, lens)) = layout.list else {
            let value = self.convert(&value, &self.item_type(item), span)?;
            let value = self.bounded(stat, unit, value, ["max", "min"])?;
            let cell = self.encoded(item, &value, span)?;
            self.store(layout.cells, index, cell, among);
            return Ok(value);
        };
        let Some(most) = stat.most else {
            return Err(self
                .mistake(span, format!("the list `{name}` can't change"))
                .help("give it `most`, the greatest length that it may have")
                .into());
        };
        let list = self.as_list(value, span)?;
        self.see_order(&list);
        let (length, start) = (self.length(&list), self.code.binary(BinaryOp::Mul, index.clone(), most as i64));
        let fits = self.code.binary(BinaryOp::Le, length.clone(), most as i64);
        self.ensure(
            fits,
            span,
            format_args!("`{name}` can hold {most} items, and this is {{}}"),
            &[Value::number(length.clone())],
        )?;
        // What lies past its end is zeroed, so that equal lists make equal positions.
        let all = Run { source: Source::Counting, start: start.clone(), len: (most as i64).into(), most: Some(most) };
        self.repeat(&all, &Type::Number, None, &mut |this, at| {
            this.store(layout.cells, at.parts().remove(0), 0.into(), among);
            Ok(())
        })?;
        self.fold(&list, vec![start], false, &mut |this, at, there, value| {
            this.guarded(&there, &mut |this| {
                let cell = this.encoded(item, &value, span)?;
                this.store(layout.cells, at[0].clone(), cell, among);
                Ok(Value::NOTHING)
            })?;
            Ok(vec![this.code.binary(BinaryOp::Add, at[0].clone(), there)])
        })?;
        self.store(lens, index, length, among);
        Ok(Value::List(list))
    }

    /// Stores a value, and logs the change as an event that starts with `fields`.
    fn put_and_log(
        &mut self,
        stat: &Stat,
        unit: Option<&Value>,
        value: Value,
        span: &Span,
        event: &str,
        fields: Vec<(&str, Value)>,
    ) -> Lowered<()> {
        let before = if self.logs() && !stat.is_derived() { Some(self.get(stat, unit)?) } else { None };
        let after = self.put(stat, unit, value, span)?;
        before.map_or(Ok(()), |before| self.emit_change(event, fields, before, after))
    }

    pub(in crate::lower) fn write_var(
        &mut self,
        var: &Stat,
        value: Value,
        span: &Span,
        value_span: &Span,
    ) -> Lowered<()> {
        self.change(span)?;
        let name = self.name(&var.spec.name);
        self.put_and_log(var, None, value, value_span, "var", vec![("name", name)])
    }

    pub(in crate::lower) fn write_stat(
        &mut self,
        unit: &Value,
        name: &str,
        value: Value,
        span: &Span,
        value_span: &Span,
    ) -> Lowered<()> {
        let world = self.world;
        match name {
            "alive" => {
                return Err(self.mistake(span, "`alive` can't be assigned to").help("call `kill` or `revive`").into());
            }
            "side" | "id" | "name" | "key" | "wave" => {
                return self.refuse(span, format!("a unit's `{name}` never changes"));
            }
            _ => self.change(span)?,
        }
        let stat = &world.roster.stats[self.stat_named(name, span)?];
        if !stat.given {
            return Err(self
                .mistake(span, format!("`{name}` can change only if the game declares it"))
                .help("add it to `[stats]`")
                .into());
        }
        let unit = self.required(unit, format_args!("there is no unit here to have `{name}`"), span)?;
        self.assign_stat(&unit, stat, value, span, value_span)?;
        self.keep_in_bounds(&unit, &[name], span)
    }

    /// Stores and logs a unit's stat, and looks for a death if that could cause one.
    pub(super) fn assign_stat(
        &mut self,
        unit: &Value,
        stat: &Stat,
        value: Value,
        span: &Span,
        value_span: &Span,
    ) -> Lowered<()> {
        let (world, name) = (self.world, &*stat.spec.name);
        let fields = vec![("unit", unit.clone()), ("stat", self.name(name))];
        self.put_and_log(stat, Some(unit), value, value_span, "stat", fields)?;
        let is_derived = |name: &str| world.roster.stat(name).is_some_and(Stat::is_derived);
        let decides_death = world.root.formula("dead_when").map_or(name == "hp", |test| {
            test.body.any(&mut |part| {
                matches!(&part.kind, ExprKind::Field(_, field) if field.text == name || is_derived(&field.text))
                    || matches!(part.kind, ExprKind::Call(_))
            })
        });
        if decides_death {
            self.site = self.place(span);
            self.prelude("_touched", vec![unit.clone()])?;
        }
        Ok(())
    }

    /// Moves HP toward `wanted` as far as one bound lets it, and never the other way.
    pub(in crate::lower) fn write_hp(
        &mut self,
        unit: &Value,
        before: &Value,
        wanted: &Value,
        bound: &str,
    ) -> Lowered<Value> {
        let (site, world) = (self.site.clone(), self.world);
        self.change(&site)?;
        let hp = &world.roster.stats[self.stat_named("hp", &site)?];
        let mut after = self.bounded(hp, Some(unit), wanted.clone(), [bound])?.parts().remove(0);
        if hp.formula(bound).is_some() {
            after = self.code.binary(
                if bound == "min" { BinaryOp::Min } else { BinaryOp::Max },
                after,
                before.parts().remove(0),
            );
        }
        let ((slot, among), layout) = (self.slot(unit)?, self.layout(hp, true));
        self.store(layout.cells, slot, after.clone(), among);
        Ok(Value::number(after))
    }

    /// Gives a slot the stat of a kind of summoned unit, whose row of the stat's values is `kind`.
    pub(super) fn copy_summoned_stat(&mut self, unit: &Value, stat: &Stat, kind: &Operand) -> Lowered<()> {
        let ((slot, among), layout, name) = (self.slot(unit)?, self.layout(stat, true), &stat.spec.name);
        let mut read = |suffix: &str, cells: &Cells| {
            let array = self.data_array(&format!("summoned.{name}{suffix}"), cells);
            self.load(array, kind.clone(), Among::ANY)
        };
        let (Column::Lists { starts, lens, items }, Some(list)) = (&stat.values, layout.list) else {
            let value = read("", stat.values.cells());
            self.store(layout.cells, slot, value, among);
            return Ok(());
        };
        let (start, len) = (read(".start", starts), read(".length", lens));
        if let Some(most) = stat.most {
            let cells = self.data_array(&format!("summoned.{name}"), items);
            let items = self.stored_list(stat.spec.item, cells, (start, len), most, None)?;
            return self.put(stat, Some(unit), Value::List(items), &stat.spec.span).map(drop);
        }
        self.store(list.0, slot.clone(), start, among);
        self.store(list.1, slot, len, among);
        Ok(())
    }
}

pub(super) fn longest(lens: &Cells) -> usize {
    lens.iter().filter_map(|len| len.to_i64()).max().unwrap_or(0) as usize
}
