//! Events and failures: the two ways in which a program tells its caller something.

use std::fmt::Display;

use turnwright_ir::{BinaryOp, EventId, FailureId, Inst, Operand, Terminator};
use turnwright_syntax::ast::Call;
use turnwright_syntax::{Mistake, Span};

use crate::file::Mode;
use crate::lower::code::{reached, whole};
use crate::lower::language::Local;
use crate::lower::value::{Among, Type, Value};
use crate::lower::{Halt, Lowered, Lowerer, Style};
use crate::{EventShape, Failure, FailureKind, Field, Kind, Purpose};

/// The events that are for the caller alone. A game can emit neither these nor those of the log.
const CALLER_EVENTS: [&str; 4] = ["option", "unavailable", "item", "print"];

/// Units look like numbers in a log, so an event whose value may be of any type says when it holds them.
fn of_units() -> (&'static str, Value) {
    ("of_units", Value::truth(true))
}

impl Lowerer<'_> {
    /// Whether events are wanted here. A formula that only looks ahead leaves none.
    pub(in crate::lower) fn logs(&self) -> bool {
        self.context.setting.mode == Mode::Script && self.has_events()
    }

    pub(super) fn has_events(&self) -> bool {
        let summons = self.world.roster.slots > self.world.roster.starting;
        self.options.purpose == Purpose::Log || self.options.purpose == Purpose::Result && summons
    }

    pub(in crate::lower) fn emit_statement(&mut self, call: &Call) -> Lowered<()> {
        let (name, internal) = (&*call.name.text, self.frame.internal);
        if !internal {
            if self.world.format().log_events().contains(&name) || CALLER_EVENTS.contains(&name) {
                return self.refuse(&call.name.span, format!("`{name}` is one of the engine's own events"));
            }
            if !call.args.is_empty() || call.named.iter().any(|(field, _)| field.text == "event") {
                return self
                    .refuse(&call.name.span, "each field of an event is `name = value`, with any name but `event`");
            }
            self.site = call.name.span.clone();
        }
        if internal && !self.logs() && !["option", "unavailable"].contains(&name) {
            return Ok(());
        }
        // An event's fields only read, so that a fight is the same whether or not it is logged.
        let read = |this: &mut Self| {
            call.named.iter().map(|(field, value)| Ok((&*field.text, this.expr(value)?))).collect::<Lowered<Vec<_>>>()
        };
        let fields = self.within(|context| context.setting.mode = Mode::Pure, read)?;
        match fields.last() {
            Some(("option", unit @ Value::Scalar(Type::Unit(_), _))) if internal => {
                self.emit_option(name, &fields, unit)
            }
            _ if internal && ["damage", "heal"].contains(&name) => self.emit_hit(name, &fields),
            _ if internal || self.logs() => self.emit(name, &fields),
            _ => Ok(()),
        }
    }

    /// An option has no declared type, and whether `none` passes for a unit turns on the style of lowering. So only a
    /// real unit is marked.
    fn emit_option(&mut self, name: &str, fields: &[(&str, Value)], unit: &Value) -> Lowered<()> {
        let (is_none, marked) = (self.is_none(unit), [fields, &[of_units()]].concat());
        let is_unit = self.code.not(is_none.clone());
        self.guarded(&is_none, &mut |this| this.emit(name, fields).map(|()| Value::NOTHING))?;
        self.guarded(&is_unit, &mut |this| this.emit(name, &marked).map(|()| Value::NOTHING)).map(drop)
    }

    pub(in crate::lower) fn emit(&mut self, name: &str, fields: &[(&str, Value)]) -> Lowered<()> {
        let mut args = Vec::new();
        let fields = fields
            .iter()
            .map(|(name, value)| Ok(((*name).into(), self.event_field(value, &mut args)?)))
            .collect::<Lowered<_>>()?;
        self.emit_shaped(name, fields, args);
        Ok(())
    }

    pub(in crate::lower) fn emit_shaped(&mut self, name: &str, fields: Vec<(String, Field)>, args: Vec<Operand>) {
        let shape = EventShape { name: name.into(), fields };
        let event = self.events.iter().position(|other| *other == shape).unwrap_or_else(|| {
            self.events.push(shape);
            self.events.len() - 1
        });
        self.code.push(Inst::Emit { event: EventId(event as u32), args });
    }

    /// An event that ends with `before` and `after`, unless they are the same.
    pub(super) fn emit_change(
        &mut self,
        name: &str,
        mut fields: Vec<(&str, Value)>,
        before: Value,
        after: Value,
    ) -> Lowered<()> {
        let same = match before {
            Value::List(_) => self.prelude("_are_equal", vec![before.clone(), after.clone()])?.part(),
            _ => self.equal(&before, &after, &self.site.clone())?,
        };
        let changed = self.code.not(same);
        let holds_units = match &after {
            Value::List(list) => matches!(list.item, Type::Unit(_)),
            one => matches!(one, Value::Scalar(Type::Unit(_), _)),
        };
        fields.extend([("before", before), ("after", after)]);
        // The log's header says which stats do.
        fields.extend((holds_units && name != "stat").then(of_units));
        self.guarded(&changed, &mut |this| this.emit(name, &fields).map(|()| Value::NOTHING)).map(drop)
    }

    pub(super) fn event_field(&mut self, value: &Value, args: &mut Vec<Operand>) -> Lowered<Field> {
        match value {
            Value::Record(fields) if value.as_status().is_none() => fields
                .iter()
                .map(|(name, value)| Ok((name.clone(), self.event_field(value, args)?)))
                .collect::<Lowered<_>>()
                .map(Field::Record),
            Value::List(list) if !matches!(list.item, Type::Record(_)) => {
                self.fold(list, Vec::new(), false, &mut |this, _, there, item| {
                    this.guarded(&there, &mut |this| {
                        this.emit("item", &[("value", item.clone())]).map(|()| Value::NOTHING)
                    })
                    .map(|_| Vec::new())
                })?;
                args.push(self.length(list));
                Ok(Field::List)
            }
            _ => {
                let (kind, mut part) = self.shown(value)?;
                if let (Kind::Unit, Some(ids)) = (kind, self.id_array()) {
                    let (missing, safe) = (self.is_none(value), self.code.binary(BinaryOp::Max, part.clone(), 0));
                    let id = self.load(ids, safe, Among::ANY);
                    part = self.code.select(missing, (-1).into(), id);
                }
                args.push(part);
                Ok(Field::One(kind))
            }
        }
    }

    /// A plain value as the caller sees it. A row is its name, or else its number from 1.
    fn shown(&mut self, value: &Value) -> Lowered<(Kind, Operand)> {
        if value.as_status().is_some() {
            return Ok((Kind::Name, self.status_name(value)?.part()));
        }
        let Value::Scalar(of, part) = value else { return self.expected("a plain value", value, &self.site.clone()) };
        Ok(match of {
            Type::Number => (Kind::Number, part.clone()),
            Type::Flag => (Kind::Flag, part.clone()),
            Type::Unit(_) => (Kind::Unit, part.clone()),
            &Type::Row(table, _) if self.world.tables[table].naming().is_none() => {
                (Kind::Number, self.code.binary(BinaryOp::Add, part.clone(), 1))
            }
            Type::Row(..) => (Kind::Name, self.row_name(value).part()),
            _ => (Kind::Name, part.clone()),
        })
    }

    /// A note in the log. Each `{}` of the text stands for one of the values.
    pub(in crate::lower) fn say(&mut self, text: &Value, values: &[(String, Value)]) -> Lowered<()> {
        let site = self.site.clone();
        let gaps = self.known_text(text).map(|text| text.matches("{}").count());
        if let Some(gaps) = gaps.filter(|&gaps| !values.is_empty() && gaps != values.len()) {
            return self.refuse(&site, format!("this text has {gaps} `{{}}`, and is given {} values", values.len()));
        }
        if !self.logs() {
            return Ok(());
        }
        let (mut args, mut fields) = (Vec::new(), Vec::new());
        for (name, value) in [("unit", &self.context.actor.clone()), ("text", text)] {
            fields.push((name.into(), self.event_field(value, &mut args)?));
        }
        for (_, value) in values {
            // A unit's id would look like any other number.
            let value = match value {
                Value::Scalar(Type::Unit(_), _) => self.prelude("_name_or_none", vec![value.clone()])?,
                _ => value.clone(),
            };
            self.shown(&value)?;
            self.emit("item", &[("value", value)])?;
        }
        if !values.is_empty() {
            fields.push(("values".into(), Field::List));
            args.push((values.len() as i64).into());
        }
        self.emit_note(fields, args, values)
    }

    /// Units may share a name, so a note also gives the id of each value that is one. As with an option, only a real
    /// unit counts.
    fn emit_note(
        &mut self,
        fields: Vec<(String, Field)>,
        args: Vec<Operand>,
        values: &[(String, Value)],
    ) -> Lowered<()> {
        let has_ids = self.world.format().logs_causes();
        let unit = |(_, value): &(String, Value)| match value {
            Value::Scalar(Type::Unit(_), _) if has_ids => value.clone(),
            _ => Value::none(),
        };
        let units: Vec<Value> = values.iter().map(unit).collect();
        let has_no_unit = units.iter().fold(1.into(), |so_far, unit| {
            let is_none = self.is_none(unit);
            self.code.binary(BinaryOp::And, so_far, is_none)
        });
        let plain = &mut |this: &mut Self| {
            this.emit_shaped("note", fields.clone(), args.clone());
            Ok(Value::NOTHING)
        };
        let with_units = &mut |this: &mut Self| {
            units.iter().try_for_each(|unit| this.emit("item", &[("value", unit.clone())]))?;
            let fields = [&fields[..], &[("units".into(), Field::List)]].concat();
            this.emit_shaped("note", fields, [&args[..], &[(units.len() as i64).into()]].concat());
            Ok(Value::NOTHING)
        };
        self.branch(has_no_unit, plain, with_units).map(drop)
    }

    pub(in crate::lower) fn print(&mut self, value: Value, span: &Span) -> Lowered<Value> {
        if !self
            .world
            .root
            .get("judge")
            .and_then(|judge| judge.formula("output"))
            .is_some_and(|output| self.is_running(output))
        {
            return Err(self
                .mistake(span, "`print` belongs in the `output` of `[judge]`")
                .help("`say` puts a note in the log")
                .into());
        }
        self.site = self.place(span);
        self.shown(&value)?;
        self.emit("print", &[("value", value)]).map(|()| Value::NOTHING)
    }

    /// Goes on only where `flag` is 1, and fails elsewhere.
    pub(in crate::lower) fn ensure(
        &mut self,
        flag: Operand,
        span: &Span,
        message: impl Display,
        values: &[Value],
    ) -> Lowered<()> {
        match whole(&flag) {
            Some(0) => self.fail(span, message, values).map(drop),
            Some(1) => Ok(()),
            _ => {
                let failing = self.code.fork(flag);
                let passing = std::mem::replace(&mut self.code.current, failing);
                reached(self.fail(span, message, values))?;
                self.code.current = passing;
                Ok(())
            }
        }
    }

    /// Each `{}` of the message stands for one of the values.
    pub(in crate::lower) fn fail(&mut self, span: &Span, message: impl Display, values: &[Value]) -> Lowered<Value> {
        self.failure(FailureKind::Mistake, Some(self.place(span)), &message.to_string(), values)
    }

    /// Ends a path that the types, or the prelude, show can't be taken.
    pub(in crate::lower) fn unreachable<T>(&mut self) -> Lowered<T> {
        self.fail(&self.site.clone(), "there is nothing here for this to work on", &[]).and(Err(Halt::Gone))
    }

    pub(in crate::lower) fn failure(
        &mut self,
        kind: FailureKind,
        span: Option<Span>,
        message: &str,
        values: &[Value],
    ) -> Lowered<Value> {
        let (kinds, mut args): (Vec<Kind>, Vec<Operand>) =
            values.iter().map(|value| self.shown(value)).collect::<Lowered<_>>()?;
        let mut failure =
            Failure { kind, mistake: Mistake { span, ..Mistake::new(message) }, values: kinds, scene: Vec::new() };
        if self.style == Style::Constant {
            let numbers: Vec<_> = args.iter().map(|arg| arg.constant().cloned().unwrap_or_default()).collect();
            return Err(failure.filled(&numbers, &|_, name| self.text_of(name).into()).into());
        }
        // A search counts no rounds.
        if self.options.purpose != Purpose::Search {
            failure.scene.push("round");
            args.push(self.rounds_begun());
        }
        for role in ["self", "target"] {
            let local = if let Some(Local::Fixed(value)) = self.frame.local(role) { Some(value) } else { None };
            if let Some(Value::Scalar(Type::Unit(_), unit)) = local.or((role == "self").then_some(&self.context.actor))
            {
                failure.scene.push(role);
                args.push(unit.clone());
            }
        }
        self.failures.push(failure);
        self.code.end(self.code.current, Terminator::Fail { failure: FailureId(self.failures.len() as u32 - 1), args });
        Err(Halt::Gone)
    }
}
