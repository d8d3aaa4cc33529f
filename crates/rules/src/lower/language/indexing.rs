//! `a[b]`: an item or a slice of a list, a row of a table, or a stat by its name.

use turnwright_ir::{BinaryOp, Operand};
use turnwright_syntax::Span;
use turnwright_syntax::ast::{Expr, ExprKind, Operator};

use crate::lower::value::{List, Type, Value};
use crate::lower::{Lowered, Lowerer};
use crate::world::Stat;

impl<'a> Lowerer<'a> {
    pub(super) fn index(&mut self, base: &Expr, keys: &[Expr], span: &Span) -> Lowered<Value> {
        // A list that can change is copied when it is read, unless nothing could change it before its item is taken.
        let has_calls = || keys.iter().any(|key| key.any(&mut |part| !is_plain(part)));
        let base_value = match self.changeable_var(base).filter(|_| !has_calls()) {
            Some(var) => Value::List(self.list_in_place(var, None)?),
            None => self.expr(base)?,
        };
        if let [Expr { kind: ExprKind::Binary(Operator::Range, low, high), .. }] = keys {
            let list = self.as_list(base_value, &base.span)?;
            let ends = [self.number(low)?, self.number(high)?];
            self.site = self.place(span);
            return self.prelude("_slice", [Value::List(list)].into_iter().chain(ends.map(Value::number)).collect());
        }
        let keys = keys.iter().map(|key| self.expr(key)).collect::<Lowered<Vec<_>>>()?;
        match (&base_value, &keys[..]) {
            (Value::Store(store), _) => self.read_store(store, &keys),
            (Value::Node(node), [key]) => {
                self.known_text(key).map(String::from).map_or(Ok(Value::none()), |key| self.node_field(node, &key))
            }
            (&Value::Table(table), _) if self.world.tables[table].keys.is_some() => self.keyed_row(table, &keys, span),
            (owner, [name]) if has_named_parts(owner) => {
                self.by_name(owner, name, span, &mut |this, name| this.field(owner.clone(), name, span))
            }
            (_, [index]) => {
                let list = self.as_list(base_value, &base.span)?;
                let index = self.index_into(&list, index, span)?;
                self.item(&list, index)
            }
            _ => self.refuse(span, "a list takes one index, and only a table with a `key` takes more"),
        }
    }

    /// The var that an expression names, if it is a list that can change.
    fn changeable_var(&self, expr: &Expr) -> Option<&'a Stat> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        let is_hidden = self.frame.internal || self.frame.bare_stats || self.frame.local(name).is_some();
        let var = self.world.vars.iter().find(|var| var.spec.name == *name && var.most.is_some() && !var.is_derived());
        var.filter(|_| !is_hidden && self.style != crate::lower::Style::Constant)
    }

    /// An index that is in range. A side stands for its place among the sides.
    pub(super) fn index_into(&mut self, list: &List, index: &Value, span: &Span) -> Lowered<Operand> {
        let index = match index {
            Value::Scalar(Type::Side, side) => side.clone(),
            _ => self.operand(index, &Type::Number, span)?,
        };
        let length = self.length(list);
        let last = self.code.binary(BinaryOp::Sub, length.clone(), 1);
        let within = self.code.is_whole_within(&index, 0.into(), last);
        let shown = [Value::number(index.clone()), Value::number(length)];
        self.ensure(within, span, "there is no item {} in this list of {}, which counts from 0", &shown)?;
        Ok(index)
    }

    /// Lowers `body` for the part of `owner` that a name means. If the name isn't known on loading, `owner` must be a
    /// unit, and the name that of a stat that is a number.
    pub(super) fn by_name(
        &mut self,
        owner: &Value,
        name: &Value,
        span: &Span,
        body: &mut dyn FnMut(&mut Self, &str) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let name = self.convert(name, &Type::Name, span)?;
        if let Some(text) = self.known_text(&name).map(String::from) {
            return body(self, &text);
        }
        if owner.as_status().is_some() {
            return self.refuse(span, "the name of a status's field must be known on loading");
        }
        let stats = self.world.roster.stats.iter().filter(|stat| stat.given && stat.is_number());
        let names: Vec<&str> = stats.map(|stat| &*stat.spec.name).filter(|name| !name.starts_with('_')).collect();
        let mut case = Operand::from(names.len() as i64);
        for (at, own) in names.iter().enumerate() {
            let own = self.intern(own);
            let is_it = self.code.binary(BinaryOp::Eq, name.part(), own);
            case = self.code.select(is_it, (at as i64).into(), case);
        }
        let cases: Vec<Option<usize>> = (0..=names.len()).map(Some).collect();
        self.switch(case, &cases, &mut |this, case| match names.get(case) {
            Some(stat) => body(this, stat),
            None => this.fail(span, "there is no stat {} that is a number", std::slice::from_ref(&name)),
        })
    }
}

pub(super) fn has_named_parts(owner: &Value) -> bool {
    matches!(owner, Value::Scalar(Type::Unit(_), _) | Value::Base(_)) || owner.as_status().is_some()
}

fn is_plain(expr: &Expr) -> bool {
    !matches!(expr.kind, ExprKind::Call(_) | ExprKind::Assign { .. } | ExprKind::Binary(Operator::Range, ..))
}
