//! New locals, and assignment.

use std::rc::Rc;

use turnwright_ir::BinaryOp;
use turnwright_syntax::Span;
use turnwright_syntax::ast::{Binding, Expr, ExprKind, Operator};

use super::Local;
use super::indexing::has_named_parts;
use crate::lower::state::Store;
use crate::lower::value::{List, Type, Value};
use crate::lower::{Lowered, Lowerer, Style};

/// The least room of a list that is assigned to.
const LEAST_ROOM: usize = 64;

/// What is assigned to, with its parts worked out once.
enum Place {
    Local(usize),
    Var(usize),
    Field(Value, String),
    /// A unit's stat or a status's field, by a name that is a value.
    Named(Value, Value),
    Cell(Rc<Store>, Vec<Value>),
    /// An item of the list in a place.
    Item(Box<Place>, Value),
}

impl Lowerer<'_> {
    /// A value as the type that its binding declares, if it does.
    pub(super) fn declared(&mut self, binding: &Binding, value: Value, span: &Span) -> Lowered<Value> {
        match (&binding.annotation, &value) {
            (Some(annotation), _) if annotation.text != "rest" => {
                self.annotated(value, &binding.name.text, annotation, span)
            }
            (None, Value::Nothing(_)) if !self.frame.internal => self.expected("a value", &value, span),
            _ => Ok(value),
        }
    }

    pub(super) fn bind(&mut self, binding: &Binding, value: Value, span: &Span) -> Lowered<()> {
        let local = match value.type_of() {
            _ if !binding.reassigned || self.style == Style::Constant => Local::Fixed(value),
            Some(of) => {
                Local::Variable(of.widened(), value.parts().into_iter().map(|part| self.code.variable(part)).collect())
            }
            None => {
                if !self.frame.internal && self.lists_by_rank() {
                    (self.facts.assigns_lists, self.stale) = (true, true);
                }
                let list = self.as_list(value, span)?;
                let room = list.most().map(|most| most.max(LEAST_ROOM).max(self.world.roster.slots));
                let (scratch, len) = (self.scratch(&list.item.widened(), room), self.code.reg());
                self.see_order(&list);
                self.refill(&scratch, len, &[list])?;
                Local::List(scratch, len)
            }
        };
        self.frame.locals.push((binding.name.text.clone(), local));
        Ok(())
    }

    pub(super) fn assign(
        &mut self,
        target: &Expr,
        operator: Option<Operator>,
        value: &Expr,
        because: Option<&Expr>,
    ) -> Lowered<()> {
        let span = &target.span;
        if let ExprKind::Name(name) = &target.kind
            && self.frame.local(name).is_none()
            && self
                .world
                .root
                .get("measures")
                .and_then(|all| all.get(name))
                .is_some_and(|measure| measure.flag("total"))
        {
            if operator != Some(Operator::Add) {
                return self.refuse(span, "a total can only be added to, with `+=`");
            }
            return self.add_in_parts(name, value, span);
        }
        // The value comes first, so that the old one is read after any roll or trigger in it.
        let (place, mut new) = (self.assignable(target)?, self.expr(value)?);
        let old = if operator.is_some() || because.is_some() { self.read_place(&place, span)? } else { Value::NOTHING };
        if let Some(operator) = operator {
            new = self.combine(operator, (old.clone(), span), (new, &value.span), &span.to(&value.span))?;
        }
        if let Some(because) = because {
            self.explain(because, &old, &new)?;
        }
        self.write_place(&place, new, span, &value.span)
    }

    fn write_place(&mut self, place: &Place, new: Value, span: &Span, value_span: &Span) -> Lowered<()> {
        match place {
            &Place::Local(at) => self.write_local(at, new, span, value_span),
            &Place::Var(var) => self.write_var(&self.world.vars[var], new, span, value_span),
            Place::Field(status, field) if status.as_status().is_some() => {
                self.write_status_field(status, field, new, span)
            }
            Place::Field(unit @ Value::Scalar(Type::Unit(_) | Type::None, _), stat) => {
                self.write_stat(unit, stat, new, span, value_span)
            }
            Place::Field(other, _) => {
                self.refuse(span, format!("this is a field of {}, which can't change", self.describe(other)))
            }
            Place::Named(owner, name) => {
                let is_known = name.known().is_some();
                let write = &mut |this: &mut Self, name: &str| {
                    let is_fixed = name == "wave" || this.world.roster.stat(name).is_some_and(|stat| stat.is_derived());
                    if is_fixed && !is_known {
                        return this.fail(span, format_args!("`{name}` can't be assigned to"), &[]);
                    }
                    let place = Place::Field(owner.clone(), name.into());
                    this.write_place(&place, new.clone(), span, value_span).map(|()| Value::NOTHING)
                };
                self.by_name(owner, name, span, write).map(drop)
            }
            Place::Cell(store, keys) => self.write_store(store, keys, &new),
            Place::Item(place, index) => {
                let list = self.list_in(place, span)?;
                let index = self.index_into(&list, index, span)?;
                match **place {
                    // A log gives the whole list before and after.
                    Place::Var(var) if self.world.vars[var].most.is_some() && !self.logs() => {
                        self.write_var_item(&self.world.vars[var], index, &new, span)
                    }
                    _ => {
                        let new = self.convert(&new, &list.item.widened(), value_span)?;
                        self.site = self.place(span);
                        let changed = self.prelude("_with_item", vec![Value::List(list), Value::number(index), new])?;
                        self.write_place(place, changed, span, value_span)
                    }
                }
            }
        }
    }

    fn assignable(&mut self, target: &Expr) -> Lowered<Place> {
        match &target.kind {
            ExprKind::Name(name) => {
                let local = self.frame.locals.iter().rposition(|(other, _)| other == name).map(Place::Local);
                match local.or_else(|| self.world.vars.iter().position(|var| var.spec.name == *name).map(Place::Var)) {
                    Some(place) => Ok(place),
                    None => self.lookup(name, &target.span).and_then(|_| {
                        Err(self
                            .mistake(&target.span, format!("`{name}` can't change"))
                            .help("a value that changes goes under `[vars]`")
                            .into())
                    }),
                }
            }
            ExprKind::Field(owner, field) => Ok(Place::Field(without_base(self.expr(owner)?), field.text.clone())),
            ExprKind::Index(owner, keys) => self.indexed_place(owner, keys, &target.span),
            _ => self.refuse(&target.span, "only a local, a var or a stat can be assigned to"),
        }
    }

    fn indexed_place(&mut self, owner: &Expr, keys: &[Expr], span: &Span) -> Lowered<Place> {
        let is_var = |name: &String| !self.frame.internal && self.world.vars.iter().any(|var| var.spec.name == *name);
        let place = match &owner.kind {
            ExprKind::Name(name) if self.frame.local(name).is_some() || is_var(name) => Some(self.assignable(owner)?),
            ExprKind::Field(_, field) if field.text != "base" => Some(self.assignable(owner)?),
            _ => None,
        };
        let value = match &place {
            Some(Place::Var(var)) if self.world.vars[*var].spec.list => Value::List(List::plain([])),
            Some(place) => self.read_place(place, &owner.span)?,
            None => self.expr(owner)?,
        };
        let mut keys = keys.iter().map(|key| self.expr(key)).collect::<Lowered<Vec<_>>>()?;
        match (value, place) {
            (Value::Store(store), _) => Ok(Place::Cell(store, keys)),
            (owner, _) if has_named_parts(&owner) && keys.len() == 1 => {
                Ok(Place::Named(without_base(owner), keys.remove(0)))
            }
            (Value::List(_), Some(place)) if keys.len() == 1 => Ok(Place::Item(Box::new(place), keys.remove(0))),
            _ => self.refuse(span, "only an item of a list in a local, a var or a stat can be assigned to"),
        }
    }

    /// The list in a place, to take an item of at once.
    fn list_in(&mut self, place: &Place, span: &Span) -> Lowered<List> {
        match *place {
            Place::Var(var) if self.world.vars[var].most.is_some() => self.list_in_place(&self.world.vars[var], None),
            _ => self.read_place(place, span).and_then(|list| self.as_list(list, span)),
        }
    }

    fn read_place(&mut self, place: &Place, span: &Span) -> Lowered<Value> {
        match place {
            &Place::Local(at) => self.read_local(self.frame.locals[at].1.clone()),
            &Place::Var(var) => self.read_var(&self.world.vars[var], span),
            Place::Field(unit @ Value::Scalar(Type::Unit(_), _), stat) => self.unit_field(unit, stat, false, span),
            Place::Field(owner, field) => self.field(owner.clone(), field, span),
            Place::Named(owner, name) => self.by_name(owner, name, span, &mut |this, name| {
                this.read_place(&Place::Field(owner.clone(), name.into()), span)
            }),
            Place::Cell(store, keys) => self.read_store(store, keys),
            Place::Item(place, index) => {
                let list = self.list_in(place, span)?;
                let index = self.index_into(&list, index, span)?;
                self.item(&list, index)
            }
        }
    }

    fn write_local(&mut self, at: usize, new: Value, span: &Span, value_span: &Span) -> Lowered<()> {
        self.effects += 1;
        match self.frame.locals[at].clone() {
            (_, Local::Fixed(_)) if self.style == Style::Constant => self.frame.locals[at].1 = Local::Fixed(new),
            (name, Local::Fixed(_) | Local::Watched(..)) => {
                let help = if name == "amount" {
                    "only the `incoming_` and `outgoing_` triggers can change it"
                } else {
                    "copy it with `let`"
                };
                return Err(self.mistake(span, format!("`{name}` can't change here")).help(help).into());
            }
            (_, Local::Variable(of, regs)) => {
                let parts = self.convert(&new, &of, value_span)?.parts();
                regs.into_iter().zip(parts).for_each(|(to, from)| self.code.assign(to, from));
            }
            (name, Local::List(scratch, len)) => {
                let list = self.as_list(new, value_span)?;
                if list.most() != Some(0) && list.item.unify(&scratch.item).is_none() {
                    let help = format!("say what an empty list is for, as in `let {name}: numbers = []`");
                    return Err(self
                        .mistake(value_span, format!("`{name}` holds items of another type"))
                        .help(help)
                        .into());
                }
                self.site = self.place(span);
                self.see_order(&list);
                self.refill(&scratch, len, &[list])?;
            }
        }
        Ok(())
    }

    /// Logs a step of the figure that is being worked out.
    fn explain(&mut self, because: &Expr, old: &Value, new: &Value) -> Lowered<()> {
        let why = self.expr(because)?;
        let why = self.convert(&why, &Type::Name, &because.span)?;
        let (before, after) =
            (self.operand(old, &Type::Number, &because.span)?, self.operand(new, &Type::Number, &because.span)?);
        if !self.logs() || self.context.setting.held {
            return Ok(());
        }
        let changed = self.code.binary(BinaryOp::Ne, before.clone(), after.clone());
        let fields = [
            ("by", why),
            ("unit", self.context.actor.clone()),
            ("before", Value::number(before)),
            ("after", Value::number(after)),
        ];
        self.guarded(&changed, &mut |this| this.emit("modifier", &fields).map(|()| Value::NOTHING)).map(drop)
    }
}

/// An assignment to a stat always changes its base.
fn without_base(owner: Value) -> Value {
    if let Value::Base(unit) = owner { Value::clone(&unit) } else { owner }
}
