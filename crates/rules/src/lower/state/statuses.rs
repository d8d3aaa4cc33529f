//! The fields that a status carries for each holder.

use std::rc::Rc;
use std::sync::Arc;

use turnwright_ir::{ArrayId, Role};
use turnwright_syntax::{Mistake, Span};
use turnwright_tables::Cell;

use crate::data::{Item, Spec, cell_of};
use crate::file::Node;
use crate::lower::value::{Among, Type, Value};
use crate::lower::{Lowered, Lowerer};

impl Lowerer<'_> {
    /// `status(unit, name)`
    pub(in crate::lower) fn holding(&mut self, unit: &Value, status: &Value, span: &Span) -> Lowered<Value> {
        let (unit, statuses) = (self.convert(unit, &Type::Unit(Among::ANY), span)?, self.world.root.all("statuses"));
        let Some(name) = self.known_text(status) else {
            return self.expected("the name of a status, known on loading", status, span);
        };
        match statuses.iter().find(|status| status.name == name) {
            Some(status) => Ok(Value::Holding(
                Rc::new(self.required(&unit, "there is no unit here to have a status", span)?),
                status.clone(),
            )),
            None => Err(Mistake::unknown(span, "status", name, statuses.iter().map(|status| &status.name)).into()),
        }
    }

    /// A field's type, its array and its default.
    fn status_field(&mut self, status: &Node, name: &str, span: &Span) -> Lowered<(Item, ArrayId, Value)> {
        let fields = status.all("fields");
        let Some(field) = fields.iter().find(|field| field.name == name) else {
            let known = fields.iter().map(|field| &*field.name).chain(["stacks", "time"]);
            return Err(Mistake::unknown(
                &self.place(span),
                &format!("field of `{}` called", status.name),
                name,
                known,
            )
            .into());
        };
        let spec = Spec::read(field, Item::Name)?;
        let default = match spec.default.as_ref().map(|default| cell_of(default, spec.cell_kind())).transpose()? {
            _ if spec.list || spec.item == Item::Formula => {
                return Err(Mistake::at(&field.span, "a status's field holds one plain value").into());
            }
            Some(Cell::Number(number)) if spec.item == Item::Number => number,
            Some(Cell::Flag(flag)) => i64::from(flag).into(),
            Some(Cell::Text(text)) if text != "none" => self.intern(&text).into(),
            _ => spec.item.blank().into(),
        };
        let array = self.state_array(
            &format!("field.{}.{name}", status.name),
            Role::State,
            1,
            self.world.roster.slots,
            default.clone(),
        );
        Ok((spec.item, self.holding_items(array, spec.item), self.decoded(spec.item, default.into())))
    }

    pub(in crate::lower) fn holding_field(
        &mut self,
        unit: &Value,
        status: &Arc<Node>,
        name: &str,
        span: &Span,
    ) -> Lowered<Value> {
        let own = self.name(&status.name);
        match name {
            _ if status.get("fields").is_some_and(|fields| fields.get(name).is_some()) => {}
            "name" => return Ok(own),
            "stacks" => return self.prelude("stacks", vec![unit.clone(), own]),
            "time" => return self.prelude("time_left", vec![unit.clone(), own]),
            _ => {}
        }
        let ((item, array, _), (slot, among)) = (self.status_field(status, name, span)?, self.slot(unit)?);
        let cell = self.load(array, slot, among);
        Ok(self.decoded(item, cell))
    }

    pub(in crate::lower) fn write_holding(
        &mut self,
        unit: &Value,
        status: &Arc<Node>,
        name: &str,
        value: Value,
        span: &Span,
    ) -> Lowered<()> {
        self.change(span)?;
        if ["stacks", "time"].contains(&name) && status.get("fields").is_none_or(|fields| fields.get(name).is_none()) {
            return Err(self
                .mistake(span, format!("a status's `{name}` can't be assigned to"))
                .help("call `apply` or `remove`")
                .into());
        }
        let ((item, array, _), (slot, among)) = (self.status_field(status, name, span)?, self.slot(unit)?);
        let before = if self.logs() { Some(self.holding_field(unit, status, name, span)?) } else { None };
        let cell = self.encoded(item, &value, span)?;
        self.store(array, slot, cell.clone(), among);
        let (after, fields) = (
            self.decoded(item, cell),
            vec![("unit", unit.clone()), ("status", self.name(&status.name)), ("field", self.name(name))],
        );
        before.map_or(Ok(()), |before| self.emit_change("status_field", fields, before, after))
    }

    pub(in crate::lower) fn reset_holding(&mut self, unit: &Value, status: &Arc<Node>) -> Lowered<()> {
        for field in status.all("fields") {
            let (.., default) = self.status_field(status, &field.name, &field.span)?;
            self.write_holding(unit, status, &field.name, default, &field.span)?;
        }
        Ok(())
    }
}
