//! Changing stats and vars: within their bounds, with their events, and with the deaths that may follow.

use turnwright_ir::{BinaryOp, Cells, Operand};
use turnwright_syntax::Span;
use turnwright_syntax::ast::ExprKind;

use crate::data::Column;
use crate::lower::value::{Among, List, Run, Source, Type, Value};
use crate::lower::{Lowered, Lowerer};
use crate::world::Stat;

impl Lowerer<'_> {
    /// Stores a value within its bounds, with no event, and gives what was stored.
    pub(super) fn put(&mut self, stat: &Stat, unit: Option<&Value>, value: Value, span: &Span) -> Lowered<Value> {
        let (name, item) = (&stat.spec.name, stat.spec.item);
        if stat.is_derived() {
            return self.refuse(span, format!("`{name}` always follows its formula, and can't be assigned to"));
        }
        if stat.is_rolled() {
            return self
                .refuse(span, format!("`{name}` is rolled each time that it is read, and can't be assigned to"));
        }
        let ((index, among), layout) = (self.owner(unit)?, self.stat_arrays(stat, unit.is_some()));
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
            this.store(layout.cells, at.part(), 0.into(), among);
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
        let Some(before) = before else { return Ok(()) };
        let after = if stat.spec.list { self.get(stat, unit)? } else { after };
        self.emit_change(event, fields, before, after)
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
        let has_stat = if name == "hp" { self.has_hp(unit)? } else { 1.into() };
        self.guarded(&has_stat, &mut |this| {
            this.put_and_log(stat, Some(unit), value.clone(), value_span, "stat", fields.clone())
                .map(|()| Value::NOTHING)
        })?;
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
    pub(in crate::lower) fn hp_toward(
        &mut self,
        unit: &Value,
        before: &Value,
        wanted: &Value,
        bound: &str,
    ) -> Lowered<Value> {
        let hp = &self.world.roster.stats[self.stat_named("hp", &self.site)?];
        let after = self.bounded(hp, Some(unit), wanted.clone(), [bound])?;
        if hp.formula(bound).is_none() {
            return Ok(after);
        }
        let op = if bound == "min" { BinaryOp::Min } else { BinaryOp::Max };
        Ok(Value::number(self.code.binary(op, after.part(), before.part())))
    }

    pub(in crate::lower) fn write_hp(&mut self, unit: &Value, value: &Value) -> Lowered<Value> {
        let site = self.site.clone();
        self.change(&site)?;
        let hp = &self.world.roster.stats[self.stat_named("hp", &site)?];
        let ((slot, among), layout) = (self.slot(unit)?, self.stat_arrays(hp, true));
        self.store(layout.cells, slot, value.part(), among);
        Ok(value.clone())
    }

    /// Stores one item of a var that is a list, at an index that is in range, with no event.
    pub(in crate::lower) fn write_var_item(
        &mut self,
        var: &Stat,
        index: Operand,
        value: &Value,
        span: &Span,
    ) -> Lowered<()> {
        self.change(span)?;
        let (cells, cell) = (self.stat_arrays(var, false).cells, self.encoded(var.spec.item, value, span)?);
        self.store(cells, index, cell, Among::ANY);
        Ok(())
    }

    /// The items of a list that can change, uncopied. They must be read before anything stores to the list.
    pub(in crate::lower) fn list_in_place(&mut self, stat: &Stat, unit: Option<&Value>) -> Lowered<List> {
        let ((index, among), layout) = (self.owner(unit)?, self.stat_arrays(stat, unit.is_some()));
        let (Some((starts, lens)), Some(most)) = (layout.list, stat.most) else { return self.unreachable() };
        let span = (self.load(starts, index.clone(), among), self.load(lens, index, among));
        self.stored_list(stat.spec.item, layout.cells, span, most, None)
    }

    /// Gives a slot the stat of a kind of summoned unit, whose row of the stat's values is `kind`.
    pub(super) fn copy_summoned_stat(&mut self, unit: &Value, stat: &Stat, kind: &Operand) -> Lowered<()> {
        let ((slot, among), layout, name) = (self.slot(unit)?, self.stat_arrays(stat, true), &stat.spec.name);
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
