//! Expressions, fields and indexing.

use std::sync::Arc;

use turnwright_ir::{BinaryOp, Operand};
use turnwright_syntax::ast::{Expr, ExprKind, Word};
use turnwright_syntax::{Mistake, Span};

use super::Local;
use crate::file::{Node, NodeKind};
use crate::lower::value::{List, Type, Value};
use crate::lower::{Lowered, Lowerer};

/// Chained triggers nest deeply, so the stack grows when less than this is left.
const STACK_MARGIN: usize = 256 << 10;

impl Lowerer<'_> {
    pub(in crate::lower) fn expr(&mut self, expr: &Expr) -> Lowered<Value> {
        self.work()?;
        let span = &expr.span;
        Ok(match &expr.kind {
            ExprKind::Number(number) => Value::number(number.clone()),
            ExprKind::Flag(flag) => Value::truth(*flag),
            ExprKind::None => Value::none(),
            ExprKind::Text(text) => self.name(text),
            ExprKind::Name(name) => self.lookup(name, span)?,
            ExprKind::Dice(dice) => self.written_dice(dice, span)?,
            ExprKind::List(items) => self.list_literal(items)?,
            ExprKind::Negate(inner) => {
                let number = self.number(inner)?;
                Value::number(self.code.binary(BinaryOp::Sub, 0, number))
            }
            ExprKind::Not(inner) => {
                let flag = self.flag(inner)?;
                Value::flag(self.code.not(flag))
            }
            ExprKind::Binary(operator, a, b) => self.operation(*operator, a, b, span)?,
            ExprKind::Field(base, field) => self.field_expr(base, field)?,
            ExprKind::Index(base, keys) => self.index(base, keys, span)?,
            ExprKind::Call(call) => stacker::maybe_grow(STACK_MARGIN, 8 * STACK_MARGIN, || self.call(call, span))?,
            ExprKind::Each(..) => {
                return self.refuse(span, "`=>` belongs in an argument of a list function, such as `filter`");
            }
            ExprKind::If(condition, yes, no) => self.if_else(condition, yes, no.as_deref())?,
            ExprKind::Block(body) => stacker::maybe_grow(STACK_MARGIN, 8 * STACK_MARGIN, || self.block(body))?,
            ExprKind::Within(call, body) => self.special_block(call, body)?,
            _ => return self.statement(expr).map(|()| Value::NOTHING),
        })
    }

    pub(in crate::lower) fn number(&mut self, expr: &Expr) -> Lowered<Operand> {
        let value = self.expr(expr)?;
        self.operand(&value, &Type::Number, &expr.span)
    }

    pub(in crate::lower) fn flag(&mut self, expr: &Expr) -> Lowered<Operand> {
        let value = self.expr(expr)?;
        self.operand(&value, &Type::Flag, &expr.span)
    }

    pub(in crate::lower) fn list(&mut self, expr: &Expr) -> Lowered<List> {
        let value = self.expr(expr)?;
        self.as_list(value, &expr.span)
    }

    /// An argument that is worked out for each item: `x => …`, or an expression that says `it`.
    pub(in crate::lower) fn for_item<T>(
        &mut self,
        expr: &Expr,
        item: Value,
        read: impl FnOnce(&mut Self, &Expr) -> Lowered<T>,
    ) -> Lowered<T> {
        let (name, body) =
            if let ExprKind::Each(name, body) = &expr.kind { (&*name.text, &**body) } else { ("it", expr) };
        self.with_local(name, item, |this| read(this, body))
    }

    pub(in crate::lower) fn with_local<T>(
        &mut self,
        name: &str,
        value: Value,
        body: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        self.frame.locals.push((name.into(), Local::Fixed(value)));
        let result = body(self);
        self.frame.locals.pop();
        result
    }

    fn list_literal(&mut self, exprs: &[Expr]) -> Lowered<Value> {
        let (mut items, mut all) = (Vec::new(), None::<Type>);
        for expr in exprs {
            let item = self.expr(expr)?;
            let Some(own) = item.type_of() else { return self.expected("a plain value", &item, &expr.span) };
            match all.as_ref().map_or(Some(own.clone()), |all| all.unify(&own)) {
                None => return self.expected(&self.describe(&items[0]), &item, &expr.span),
                unified => all = unified,
            }
            items.push(item);
        }
        Ok(Value::List(List::plain(items)))
    }

    fn field_expr(&mut self, base: &Expr, field: &Word) -> Lowered<Value> {
        if let ExprKind::Name(group) = &base.kind
            && let Some(value) = self.grouped(group, field)?
        {
            return Ok(value);
        }
        let base = self.expr(base)?;
        self.field(base, &field.text, &field.span)
    }

    pub(in crate::lower) fn field(&mut self, base: Value, name: &str, span: &Span) -> Lowered<Value> {
        match &base {
            Value::Scalar(Type::Unit(_), _) => self.unit_field(&base, name, true, span),
            Value::Base(unit) => self.unit_field(unit, name, false, span),
            &Value::Scalar(Type::Row(table, _), _) if name == "side" && self.world.holds_starting_units(table) => {
                let side = self.row_field(&base, name, span)?;
                self.convert(&side, &Type::Side, span)
            }
            Value::Scalar(Type::Row(..), _) => self.row_field(&base, name, span),
            Value::Record(_) if base.as_status().is_some() => self.status_field(&base, name, span),
            Value::Node(node) if name == "name" && node.get(name).is_none() => Ok(self.name(&node.name)),
            Value::Node(node) => self.node_field(node, name),
            Value::Record(fields) => match fields.iter().find(|(other, _)| other == name) {
                Some((_, value)) => Ok(value.clone()),
                None => {
                    Err(Mistake::unknown(&self.place(span), "field", name, fields.iter().map(|(name, _)| name)).into())
                }
            },
            Value::Scalar(Type::None, _) if self.frame.internal => Ok(base),
            Value::Scalar(Type::None, _) if name == "alive" && self.world.format().counts_none_as_dead() => {
                Ok(Value::truth(false))
            }
            Value::Scalar(Type::None, _) => self.fail(span, format_args!("this is none, which has no `{name}`"), &[]),
            Value::Scalar(Type::Side, side) if name == "name" => Ok(Value::Scalar(Type::Name, side.clone())),
            Value::Scalar(Type::Name, _) if base.known().is_some_and(|name| self.world.skill_named(name).is_some()) => {
                let skill = self.skill(&base, span)?;
                self.row_field(&skill, name, span)
            }
            _ => self.expected(&format!("something with the field `{name}`, such as a unit"), &base, span),
        }
    }

    /// A part of the game file. A formula is run, and what is absent is none.
    pub(super) fn node_field(&mut self, node: &Node, name: &str) -> Lowered<Value> {
        let Some(child) = node.get(name) else { return Ok(Value::none()) };
        match &child.kind {
            NodeKind::Formula(formula) => self.formula(formula, None),
            _ => Ok(self.node_value(child)),
        }
    }

    pub(in crate::lower) fn node_value(&mut self, node: &Arc<Node>) -> Value {
        match &node.kind {
            NodeKind::Text(text) => self.name(text),
            NodeKind::Flag(flag) => Value::truth(*flag),
            _ => Value::Node(node.clone()),
        }
    }
}
