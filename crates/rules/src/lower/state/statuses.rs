//! What a held status has: its fields, its row's columns, and its number in a log.

use turnwright_ir::{ArrayId, BinaryOp, Operand, Role};
use turnwright_number::Number;
use turnwright_syntax::{Mistake, Span};
use turnwright_tables::Cell;

use crate::data::{Item, Spec, cell_of};
use crate::file::Node;
use crate::lower::value::{Among, HeldStatus, Type, Value};
use crate::lower::{Lowered, Lowerer};
use crate::world::StatusEntry;

/// What every held status has, each with the prelude's function for it. A field or a column of that name comes first.
const STANDARD: [(&str, &str); 6] = [
    ("name", "_status_name"),
    ("label", "_status_label"),
    ("tags", "_status_tags"),
    ("stacks", "_stacks"),
    ("time", "_time"),
    ("source", "_source"),
];

/// Where a part of a held status is found.
enum Part<'a> {
    Field(&'a Node),
    Column(usize),
    Standard(&'static str),
    Holder,
}

impl<'a> Lowerer<'a> {
    /// `status(unit, name)`. A plain status has its fields' defaults while it isn't held, and any other is then none.
    pub(in crate::lower) fn status_named(&mut self, unit: &Value, name: &Value, span: &Span) -> Lowered<Value> {
        let (unit, name) = (self.convert(unit, &Type::Unit(Among::ANY), span)?, self.convert(name, &Type::Name, span)?);
        let unit = self.required(&unit, "there is no unit here to have a status", span)?;
        let statuses = &self.world.statuses;
        match self.known_text(&name).map(|text| (text, statuses.entry(text))) {
            Some((_, Some(entry))) if !entry.is_listed => Ok(HeldStatus::of(unit, entry.index, 0.into()).into()),
            Some((text, _)) if statuses.all.iter().all(|status| status.name != text) => {
                Err(Mistake::unknown(span, "status", text, statuses.all.iter().map(|status| &status.name)).into())
            }
            _ => {
                self.site = self.place(span);
                self.prelude("_oldest_named", vec![unit, name])
            }
        }
    }

    /// A status whose entry is known on loading, with that entry.
    pub(in crate::lower) fn held(&self, status: &Value) -> Lowered<(&'a StatusEntry, HeldStatus)> {
        match status.as_status() {
            Some(held @ HeldStatus { entry: Some(index), .. }) => {
                let entry = &self.world.statuses.entries[index];
                Ok((entry, if entry.is_listed { held } else { HeldStatus { at: 0.into(), ..held } }))
            }
            _ => self.expected("a status whose entry is known on loading", status, &self.site),
        }
    }

    /// Lowers `body` for each entry that a status may be of. The status must not be none.
    fn for_entry(
        &mut self,
        status: &Value,
        body: &mut dyn FnMut(&mut Self, &Value) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let Some(held @ HeldStatus { entry: None, .. }) = status.as_status() else { return body(self, status) };
        let cases: Vec<Option<usize>> = (0..self.world.statuses.entries.len()).map(Some).collect();
        self.switch(held.entry_index.clone(), &cases, &mut |this, entry| {
            body(this, &HeldStatus::of(held.holder.clone(), entry, held.at.clone()).into())
        })
    }

    fn part(&self, entry: &'a StatusEntry, name: &str) -> Option<Part<'a>> {
        let field = entry.node.get("fields").and_then(|fields| fields.get(name));
        let has_column = |&table: &usize| self.world.tables[table].spec.column(name).is_some();
        let column = entry.table.as_ref().map(|table| table.index).filter(has_column);
        let standard = STANDARD.iter().find(|(own, _)| *own == name && (name != "source" || entry.keeps_source));
        (field.map(|field| Part::Field(field)))
            .or(column.filter(|_| !["label", "tags"].contains(&name)).map(Part::Column))
            .or(standard.map(|(_, function)| Part::Standard(function)))
            .or((name == "holder").then_some(Part::Holder))
    }

    /// Refuses a name that no entry which the status may be of has.
    fn check_part(&self, status: &Value, name: &str, span: &Span) -> Lowered<()> {
        let all = &self.world.statuses.entries[..];
        let entries = status.as_status().and_then(|held| held.entry).map_or(all, |index| &all[index..=index]);
        if entries.iter().any(|entry| self.part(entry, name).is_some()) {
            return Ok(());
        }
        let fields = entries.iter().flat_map(|entry| entry.node.all("fields")).map(|field| &*field.name);
        let tables = entries.iter().filter_map(|entry| entry.table.as_ref());
        let columns = tables.flat_map(|table| self.world.tables[table.index].spec.column_names());
        let what = if let [only] = entries { format!("field of `{}` called", only.node.name) } else { "field".into() };
        Err(Mistake::unknown(&self.place(span), &what, name, fields.chain(columns).chain(["stacks", "time"])).into())
    }

    pub(in crate::lower) fn status_field(&mut self, status: &Value, name: &str, span: &Span) -> Lowered<Value> {
        match (name, status.as_status()) {
            ("_holder", Some(held)) if self.frame.internal => return Ok(held.holder),
            ("_at", Some(held @ HeldStatus { entry: None, .. })) if self.frame.internal => {
                return Ok(Value::number(held.at));
            }
            ("_at", _) if self.frame.internal => return Ok(Value::number(self.held(status)?.1.at)),
            _ => self.check_part(status, name, span)?,
        }
        let status = self.required(status, format_args!("there is no status here to have `{name}`"), span)?;
        self.for_entry(&status, &mut |this, status| {
            let (entry, held) = this.held(status)?;
            match this.part(entry, name) {
                Some(Part::Field(field)) => {
                    let ((item, array, _), (index, among)) =
                        (this.field_array(entry, field)?, this.status_cell(status)?);
                    let cell = this.load(array, index, among);
                    Ok(this.decoded(item, cell))
                }
                Some(Part::Column(_)) => {
                    let row = this.prelude("_row", vec![status.clone()])?;
                    this.row_field(&row, name, span)
                }
                Some(Part::Standard(function)) => this.prelude(function, vec![status.clone()]),
                Some(Part::Holder) => Ok(held.holder),
                None => this.fail(span, format_args!("{{}} has no `{name}`"), std::slice::from_ref(status)),
            }
        })
    }

    /// Whether a status that is not none has no such part, or an empty cell for it.
    pub(in crate::lower) fn status_lacks(&mut self, status: &Value, name: &str) -> Lowered<Operand> {
        if self.check_part(status, name, &self.site).is_err() {
            return Ok(0.into());
        }
        let lacks = self.for_entry(status, &mut |this, status| match this.part(this.held(status)?.0, name) {
            Some(Part::Column(table)) => {
                let row = this.prelude("_row", vec![status.clone()])?.part();
                Ok(Value::flag(this.is_empty_cell(table, &row, name, 0.into())))
            }
            part => Ok(Value::truth(part.is_none())),
        });
        Ok(lacks?.part())
    }

    /// The name of a held status, or none.
    pub(in crate::lower) fn status_name(&mut self, status: &Value) -> Lowered<Value> {
        let missing = self.is_none(status);
        self.branch(missing, &mut |_| Ok(Type::Name.blank()), &mut |this| {
            let status = this.some(status)?;
            this.for_entry(&status, &mut |this, status| this.prelude("_status_name", vec![status.clone()]))
        })
    }

    /// The index of a status in its entry's arrays, and the sides that its holder can be on.
    pub(super) fn status_cell(&mut self, status: &Value) -> Lowered<(Operand, Among)> {
        let (entry, held) = self.held(status)?;
        let (slot, among) = self.slot(&held.holder)?;
        let first = self.code.binary(BinaryOp::Mul, slot, entry.room as i64);
        Ok((self.code.binary(BinaryOp::Add, first, held.at), among))
    }

    /// A field's type, its array and its default.
    fn field_array(&mut self, entry: &StatusEntry, field: &Node) -> Lowered<(Item, ArrayId, Number)> {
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
        let (name, len) = (format!("field.{}.{}", entry.node.name, field.name), self.world.roster.slots * entry.room);
        let array = self.state_array(&name, Role::State, entry.room, len, default.clone());
        Ok((spec.item, self.holding_items(array, spec.item), default))
    }

    pub(in crate::lower) fn write_status_field(
        &mut self,
        status: &Value,
        name: &str,
        value: Value,
        span: &Span,
    ) -> Lowered<()> {
        self.change(span)?;
        self.check_part(status, name, span)?;
        let status = self.required(status, format_args!("there is no status here to have `{name}`"), span)?;
        let write = &mut |this: &mut Self, status: &Value| {
            let (entry, held) = this.held(status)?;
            let field = match this.part(entry, name) {
                Some(Part::Field(field)) => field,
                None => return this.fail(span, format_args!("{{}} has no `{name}`"), std::slice::from_ref(status)),
                Some(_) => {
                    let mistake = this.mistake(span, format!("a status's `{name}` can't be assigned to"));
                    return Err(mistake.help("call `apply` or `remove`").into());
                }
            };
            let ((item, array, _), (index, among)) = (this.field_array(entry, field)?, this.status_cell(status)?);
            let before = if this.logs() { Some(this.status_field(status, name, span)?) } else { None };
            let cell = this.encoded(item, &value, span)?;
            this.store(array, index, cell.clone(), among);
            let after = this.decoded(item, cell);
            if let Some(before) = before {
                let mut fields = vec![("unit", held.holder), ("status", status.clone()), ("field", this.name(name))];
                if entry.has_instances {
                    fields.push(("instance", this.instance_number(status)?));
                }
                this.emit_change("status_field", fields, before, after)?;
            }
            Ok(Value::NOTHING)
        };
        self.for_entry(&status, write).map(drop)
    }

    pub(in crate::lower) fn reset_status_fields(&mut self, status: &Value) -> Lowered<()> {
        let (entry, _) = self.held(status)?;
        for field in entry.node.all("fields") {
            let (item, _, default) = self.field_array(entry, field)?;
            let default = self.decoded(item, default.into());
            self.write_status_field(status, &field.name, default, &field.span)?;
        }
        Ok(())
    }

    /// Gives the place `to` all that the lowering keeps for the status `from`, or else blanks. There are no events.
    pub(in crate::lower) fn move_status_cells(&mut self, from: Option<&Value>, to: &Value) -> Lowered<()> {
        let (entry, _) = self.held(to)?;
        let mut arrays = Vec::new();
        for field in entry.node.all("fields") {
            let (_, array, default) = self.field_array(entry, field)?;
            arrays.push((array, default));
        }
        let notes = self.instance_numbers(entry).into_iter().chain(self.appliers(entry));
        arrays.extend(notes.filter(|_| from.is_some()).map(|array| (array, Number::ZERO)));
        let (from, (index, among)) = (from.map(|from| self.status_cell(from)).transpose()?, self.status_cell(to)?);
        for (array, blank) in arrays {
            let value = from.clone().map_or(blank.into(), |(from, among)| self.load(array, from, among));
            self.store(array, index.clone(), value, among);
        }
        Ok(())
    }

    /// The number that a log gives each instance, if there are instances and events.
    fn instance_numbers(&mut self, entry: &StatusEntry) -> Option<ArrayId> {
        let (name, len) = (format!("instance.{}", entry.node.name), self.world.roster.slots * entry.room);
        (entry.has_instances && self.has_events()).then(|| self.state_array(&name, Role::Note, 0, len, 0.into()))
    }

    pub(in crate::lower) fn number_instance(&mut self, status: &Value) -> Lowered<()> {
        let Some(numbers) = self.instance_numbers(self.held(status)?.0) else { return Ok(()) };
        let (count, (index, _)) =
            (self.state_array("instance count", Role::Note, 0, 1, 0.into()), self.status_cell(status)?);
        let number = self.load(count, 0.into(), Among::ANY);
        self.store(numbers, index, number, Among::ANY);
        self.accumulate(count, 0.into(), 1.into());
        Ok(())
    }

    pub(in crate::lower) fn instance_number(&mut self, status: &Value) -> Lowered<Value> {
        let (entry, _) = self.held(status)?;
        let (numbers, (index, _)) = (self.instance_numbers(entry), self.status_cell(status)?);
        Ok(Value::number(numbers.map_or(0.into(), |numbers| self.load(numbers, index, Among::ANY))))
    }
}
