//! The operators.

use turnwright_ir::{BinaryOp, Operand, UnaryOp};
use turnwright_syntax::Span;
use turnwright_syntax::ast::{Expr, ExprKind, Operator};

use crate::lower::code::whole;
use crate::lower::value::{Among, HeldStatus, Items, List, Run, Source, Type, Value};
use crate::lower::{Lowered, Lowerer};

impl Lowerer<'_> {
    pub(super) fn operation(&mut self, operator: Operator, a: &Expr, b: &Expr, span: &Span) -> Lowered<Value> {
        match operator {
            Operator::And | Operator::Or => {
                let (first, is_or) = (self.flag(a)?, operator == Operator::Or);
                let (second, settled) =
                    (&mut |this: &mut Self| this.flag(b).map(Value::flag), &mut |_: &mut Self| Ok(Value::truth(is_or)));
                if is_or { self.branch(first, settled, second) } else { self.branch(first, second, settled) }
            }
            Operator::Otherwise => self.otherwise(a, b),
            Operator::Range => {
                let (low, high) = (self.number(a)?, self.number(b)?);
                self.range(low, high).map(Value::List)
            }
            _ => {
                let (left, right) = (self.expr(a)?, self.expr(b)?);
                self.combine(operator, (left, &a.span), (right, &b.span), span)
            }
        }
    }

    pub(super) fn combine(
        &mut self,
        operator: Operator,
        (a, a_span): (Value, &Span),
        (b, b_span): (Value, &Span),
        span: &Span,
    ) -> Lowered<Value> {
        let op = match (operator, &a, &b) {
            (Operator::Equal, ..) => return self.equal(&a, &b, span).map(Value::flag),
            (Operator::NotEqual, ..) => return self.equal(&a, &b, span).map(|equal| Value::flag(self.code.not(equal))),
            (Operator::In, ..) => {
                let list = self.as_list(b, b_span)?;
                return self
                    .find(&list, false, &mut |this, item| this.equal(&a, &item, span))
                    .map(|found| Value::flag(found.any));
            }
            (Operator::Add, Value::List(_) | Value::Table(_) | Value::Node(_), _) => {
                let lists = vec![self.as_list(a, a_span)?, self.as_list(b, b_span)?];
                self.site = self.place(span);
                return self.concat(lists).map(Value::List);
            }
            (Operator::Multiply | Operator::Divide, Value::Root(of, degree), other)
            | (Operator::Multiply, other, Value::Root(of, degree)) => {
                let factor = self.operand(other, &Type::Number, span)?;
                return self.scaled_root(of.clone(), *degree, factor, operator == Operator::Divide, span);
            }
            (Operator::Add, ..) => BinaryOp::Add,
            (Operator::Subtract, ..) => BinaryOp::Sub,
            (Operator::Multiply, ..) => BinaryOp::Mul,
            (Operator::Divide, ..) => BinaryOp::Div,
            (Operator::Less | Operator::Greater, ..) => BinaryOp::Lt,
            _ => BinaryOp::Le,
        };
        let (a, b) = (self.operand(&a, &Type::Number, a_span)?, self.operand(&b, &Type::Number, b_span)?);
        Ok(match operator {
            Operator::Divide => Value::number(self.divide(op, a, b, span)?),
            Operator::Less | Operator::AtMost => Value::flag(self.code.binary(op, a, b)),
            Operator::Greater | Operator::AtLeast => Value::flag(self.code.binary(op, b, a)),
            _ => Value::number(self.code.binary(op, a, b)),
        })
    }

    pub(in crate::lower) fn divide(&mut self, op: BinaryOp, a: Operand, b: Operand, span: &Span) -> Lowered<Operand> {
        let possible = self.code.binary(BinaryOp::Ne, b.clone(), 0);
        self.ensure(possible, span, "this divides {} by zero", &[Value::number(a.clone())])?;
        Ok(self.code.binary(op, a, b))
    }

    pub(in crate::lower) fn range(&mut self, low: Operand, high: Operand) -> Lowered<List> {
        let gap = self.code.binary(BinaryOp::Sub, high, low.clone());
        let gap = self.code.unary(UnaryOp::Floor, gap);
        let len = self.code.binary(BinaryOp::Add, gap, 1);
        let len = self.code.binary(BinaryOp::Max, len, 0);
        let most = self.code.ceiling(&len).and_then(|most| usize::try_from(most).ok());
        self.run(Type::Number, Run { source: Source::Counting, start: low, len, most })
    }

    pub(in crate::lower) fn is_none(&mut self, value: &Value) -> Operand {
        match value {
            Value::Scalar(Type::Unit(among) | Type::Row(_, among), _) if !among.none => 0.into(),
            Value::Scalar(Type::None, _) => 1.into(),
            Value::Record(_) if let Some(status) = value.as_status() => self.is_none(&status.holder),
            Value::Scalar(of, part) if !matches!(of, Type::Number | Type::Flag) => {
                self.code.binary(BinaryOp::Lt, part.clone(), 0)
            }
            _ => 0.into(),
        }
    }

    pub(in crate::lower) fn equal(&mut self, a: &Value, b: &Value, span: &Span) -> Lowered<Operand> {
        let wanted = match (a, b) {
            (Value::Scalar(Type::None, _), other) | (other, Value::Scalar(Type::None, _))
                if !matches!(other, Value::Nothing(_)) =>
            {
                return Ok(self.is_none(other));
            }
            (Value::Scalar(Type::Unit(a), _), Value::Scalar(Type::Unit(b), _))
            | (Value::Scalar(Type::Row(_, a), _), Value::Scalar(Type::Row(_, b), _))
                if a.mask & b.mask == 0 && !(a.none && b.none) =>
            {
                return Ok(0.into());
            }
            (status, Value::Scalar(Type::Name, _)) | (Value::Scalar(Type::Name, _), status)
                if status.as_status().is_some() =>
            {
                Some(Type::Name)
            }
            // A name that is spelt out must be one that the other value can have.
            (Value::Scalar(of @ (Type::Side | Type::Row(..)), _), other)
            | (other, Value::Scalar(of @ (Type::Side | Type::Row(..)), _))
                if matches!(other, Value::Table(_))
                    || matches!(other, Value::Scalar(Type::Name, name) if whole(name).is_some()) =>
            {
                Some(of.widened())
            }
            _ => a.type_of().zip(b.type_of()).and_then(|(a, b)| a.unify(&b)),
        };
        let Some(wanted) = wanted else {
            return self.refuse(span, format!("this compares {} with {}", self.describe(a), self.describe(b)));
        };
        let (a, b) = (self.convert(a, &wanted, span)?.parts(), self.convert(b, &wanted, span)?.parts());
        Ok(a.into_iter().zip(b).fold(1.into(), |all, (a, b)| {
            let equal = if a == b { 1.into() } else { self.code.binary(BinaryOp::Eq, a, b) };
            self.code.and(all, equal)
        }))
    }

    /// `a ?? b` is `b` if `a` is none, and `a.field ?? b` also if there is no `a` or its cell is empty.
    fn otherwise(&mut self, a: &Expr, b: &Expr) -> Lowered<Value> {
        let (owner, field) =
            if let ExprKind::Field(owner, field) = &a.kind { (&**owner, Some(field)) } else { (a, None) };
        let owner = self.expr(owner)?;
        let mut missing = self.is_none(&owner);
        if let (Some(field), Value::Scalar(Type::Row(table, _), row)) = (field, &owner) {
            missing = self.is_empty_cell(*table, row, &field.text, missing);
        }
        let fallback = &mut |this: &mut Self| this.expr(b);
        let Some(field) = field else { return self.branch(missing, fallback, &mut |this| this.some(&owner)) };
        let read = &mut |this: &mut Self| {
            let owner = this.some(&owner)?;
            let lacks = if owner.as_status().is_some() { this.status_lacks(&owner, &field.text)? } else { 0.into() };
            this.branch(lacks, &mut |this| this.expr(b), &mut |this| {
                let value = this.field(owner.clone(), &field.text, &field.span)?;
                let missing = this.is_none(&value);
                this.branch(missing, &mut |this| this.expr(b), &mut |this| this.some(&value))
            })
        };
        self.branch(missing, fallback, read)
    }

    /// A value that is known not to be none.
    pub(in crate::lower) fn some(&mut self, value: &Value) -> Lowered<Value> {
        let surely = |among: &Among| Among { none: false, ..*among };
        match value {
            Value::Scalar(Type::None | Type::Unit(_) | Type::Row(..), part) if whole(part) == Some(-1) => {
                self.unreachable()
            }
            Value::Scalar(Type::Unit(among), slot) => {
                Ok(self.narrowed(Value::Scalar(Type::Unit(surely(among)), slot.clone())))
            }
            Value::Scalar(Type::Row(table, among), row) => {
                Ok(self.narrowed(Value::Scalar(Type::Row(*table, surely(among)), row.clone())))
            }
            Value::Record(_) if let Some(status) = value.as_status() => {
                Ok(HeldStatus { holder: self.some(&status.holder)?, ..status }.into())
            }
            Value::List(list @ List { item: Type::Unit(among), items: Items::Run(_), .. }) => {
                Ok(Value::List(List { item: Type::Unit(surely(among)), ..list.clone() }))
            }
            Value::List(list) => {
                self.collect(list, &mut |this, item| Ok(List::plain([this.some(&item)?]))).map(Value::List)
            }
            other => Ok(other.clone()),
        }
    }

    /// The same value, with whatever its type shows of it, or it of its type.
    pub(in crate::lower) fn narrowed(&self, value: Value) -> Value {
        let (known, world) = (value.known().map(usize::try_from), self.world);
        match (&value, known) {
            (Value::Scalar(of @ (Type::Unit(_) | Type::Row(..)), _), Some(Err(_))) => of.blank(),
            (Value::Scalar(Type::Unit(_), _), Some(Ok(slot))) => self.unit(slot),
            (&Value::Scalar(Type::Row(table, _), _), Some(Ok(row))) => Value::row(table, row),
            (&Value::Scalar(Type::Row(table, among), _), None) if !among.none => {
                among.single(world.tables[table].table.rows).map_or(value, |row| Value::row(table, row))
            }
            (Value::Scalar(Type::Unit(among), _), None) if !among.none && self.is_small() => {
                match among
                    .single(world.side_names().len())
                    .map(|side| world.roster.members(side))
                    .as_deref()
                    .map(|slots| &slots[..])
                {
                    Some(&[only]) => self.unit(only as usize),
                    _ => value,
                }
            }
            _ => value,
        }
    }
}
