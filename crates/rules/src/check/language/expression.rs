//! Expressions, operators and indexing.

use std::rc::Rc;

use turnwright_syntax::ast::{Expr, ExprKind, Operator};
use turnwright_syntax::{Mistake, Span};

use super::Local;
use crate::check::Checker;
use crate::check::notes::Meaning;
use crate::check::types::{List, Rows, Type};

/// Functions can nest deeply, so the stack grows when less than this is left.
const STACK_MARGIN: usize = 256 << 10;

impl<'a> Checker<'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr) -> Type {
        if !self.spend() {
            return Type::Unknown;
        }
        let found = stacker::maybe_grow(STACK_MARGIN, 8 * STACK_MARGIN, || self.infer(expr));
        self.notes.add_type(&expr.span, &found);
        found
    }

    pub(super) fn expect(&mut self, expr: &'a Expr, wanted: &Type) -> Type {
        let found = self.expr(expr);
        self.convert(&found, wanted, &expr.span)
    }

    fn infer(&mut self, expr: &'a Expr) -> Type {
        let span = &expr.span;
        match &expr.kind {
            ExprKind::Number(_) => Type::Number,
            ExprKind::Flag(_) => Type::Flag,
            ExprKind::None => Type::None,
            ExprKind::Text(text) => self.spelt(text),
            ExprKind::Name(name) => self.lookup(name, span),
            ExprKind::Dice(_) => {
                self.roll(span);
                Type::Number
            }
            ExprKind::List(items) => self.list_literal(items),
            ExprKind::Negate(inner) => self.expect(inner, &Type::Number),
            ExprKind::Not(inner) => self.expect(inner, &Type::Flag),
            ExprKind::Binary(operator, a, b) => self.operation(*operator, a, b, span),
            ExprKind::Field(owner, field) => self.grouped(owner, field).unwrap_or_else(|| {
                let owner = self.expr(owner);
                self.field(&owner, &field.text, &field.span)
            }),
            ExprKind::Index(owner, keys) => {
                let of = self.expr(owner);
                match self.index(&of, &owner.span, keys, span) {
                    Type::Row(table, Rows::Unsure) => self.constant_row(table, expr),
                    found => found,
                }
            }
            ExprKind::Call(call) => self.call(call, span),
            ExprKind::Each(..) => {
                self.for_item(expr, &Type::Unknown);
                self.refuse(|_| Mistake::at(span, "`=>` belongs in an argument of a list function, such as `filter`"))
            }
            ExprKind::If(condition, yes, no) => self.if_else(condition, yes, no.as_deref()),
            ExprKind::Block(body) => self.block(body),
            ExprKind::Let(binding, value) => self.new_local(binding, value),
            ExprKind::Assign { place, operator, value, because } => {
                self.assign(place, *operator, value, because.as_deref());
                Type::NOTHING
            }
            ExprKind::For(name, list, body) => self.for_loop(name, list, body),
            ExprKind::Within(call, body) => self.special_block(call, body),
            ExprKind::Emit(call) => self.emit(call),
            ExprKind::Return(value) => self.leave_body(value.as_deref(), span),
            ExprKind::Break | ExprKind::Continue => self.leave_loop(span),
        }
    }

    /// An argument that is worked out for each item: `x => …`, or an expression that says `it`. It gives the place of
    /// the expression too.
    pub(super) fn for_item(&mut self, expr: &'a Expr, item: &Type) -> (Type, &'a Span) {
        let (name, body) =
            if let ExprKind::Each(name, body) = &expr.kind { (&*name.text, &**body) } else { ("it", expr) };
        (self.with_item(name, item, body), &body.span)
    }

    /// Checks what runs for each item of a list. Nothing runs for a list that is always empty.
    pub(super) fn with_item(&mut self, name: &'a str, item: &Type, body: &'a Expr) -> Type {
        let is_empty = *item == Type::None;
        let item = if is_empty { Type::Unknown } else { item.clone() };
        self.reached_if(!is_empty, |this| this.with_local(name, item, body))
    }

    pub(super) fn with_local(&mut self, name: &'a str, of: Type, body: &'a Expr) -> Type {
        let outer = self.frame.scope.locals.len();
        self.frame.scope.locals.push(Local::fixed(name, of));
        let found = self.expr(body);
        self.frame.scope.locals.truncate(outer);
        found
    }

    fn list_literal(&mut self, items: &'a [Expr]) -> Type {
        let mut list = List { item: if items.is_empty() { Type::None } else { Type::Never }, spelt: Vec::new() };
        for item in items {
            let found = self.expr(item);
            let found = self.plain(found, &item.span);
            list.spelt.extend(found.spelling().cloned());
            let wanted = &list.item;
            list.item =
                wanted.unify(&found).unwrap_or_else(|| self.expected(&self.describe(wanted), &found, &item.span));
        }
        Type::List(Rc::new(list))
    }

    fn operation(&mut self, operator: Operator, a: &'a Expr, b: &'a Expr, span: &Span) -> Type {
        let (operands, result) = match operator {
            Operator::And | Operator::Or => (Type::Flag, Type::Flag),
            Operator::Range => (Type::Number, Type::list(Type::Number)),
            Operator::Otherwise => return self.otherwise(a, b),
            _ => {
                let (left, right) = (self.expr(a), self.expr(b));
                if (&left, &right) == (&Type::None, &Type::None) {
                    self.trust_test_for_none(a);
                }
                self.refuse_unknown_options(a, b);
                self.refuse_unknown_options(b, a);
                return self.combine(operator, (&left, &a.span), (&right, &b.span), span);
            }
        };
        self.expect(a, &operands);
        self.expect(b, &operands);
        result
    }

    /// A param that is given none may be tested for that, and used as what it otherwise is where the test fails. The
    /// lowering leaves that branch out.
    fn trust_test_for_none(&mut self, tested: &Expr) {
        let ExprKind::Name(name) = &tested.kind else { return };
        if let Some(local) = self.frame.scope.locals.iter_mut().rev().find(|local| local.name == name) {
            local.of = Type::Unknown;
        }
    }

    pub(super) fn combine(
        &mut self,
        operator: Operator,
        (a, a_span): (&Type, &Span),
        (b, b_span): (&Type, &Span),
        span: &Span,
    ) -> Type {
        let result = match (operator, a, b) {
            (Operator::Equal | Operator::NotEqual, ..) => {
                self.compare(a, b, span);
                return Type::Flag;
            }
            (Operator::In, ..) => {
                let item = self.item_of(b, b_span);
                self.compare_with_items(a, b, &item, span);
                return Type::Flag;
            }
            (Operator::Add, Type::List(_) | Type::Table(_), _) => {
                let [a, b] = [(a, a_span), (b, b_span)].map(|(list, span)| Type::list(self.item_of(list, span)));
                return a
                    .unify(&b)
                    .unwrap_or_else(|| self.refuse(|_| Mistake::at(span, "these lists hold different types")));
            }
            (Operator::Multiply | Operator::Divide, Type::Root, factor) | (Operator::Multiply, factor, Type::Root) => {
                self.convert(factor, &Type::Number, span);
                return Type::Root;
            }
            // What is unknown may be a list, or a root.
            (Operator::Add, Type::Unknown | Type::Never, Type::Unknown | Type::List(_) | Type::Table(_)) => {
                return Type::Unknown;
            }
            (Operator::Multiply | Operator::Divide, Type::Unknown, _) | (Operator::Multiply, _, Type::Unknown) => {
                Type::Unknown
            }
            (Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide, ..) => Type::Number,
            _ => Type::Flag,
        };
        self.convert(a, &Type::Number, a_span);
        self.convert(b, &Type::Number, b_span);
        result
    }

    /// `a ?? b` is `b` if `a` is none, and `a.field ?? b` also if there is no `a` or its cell is empty.
    fn otherwise(&mut self, a: &'a Expr, b: &'a Expr) -> Type {
        let (first, may_be_missing) = match &a.kind {
            ExprKind::Field(owner, field) => match self.grouped(owner, field) {
                Some(found) => (found, false),
                None => {
                    let of = self.expr(owner);
                    let found = self.field(&of, &field.text, &field.span);
                    let is_stat_of_a_unit = of == Type::Unit && matches!(found, Type::Unit | Type::Row(..));
                    let is_optional = is_stat_of_a_unit || self.has_empty_cell(&of, &field.text);
                    (found, is_optional || self.may_be_none(owner, &of))
                }
            },
            _ => {
                let found = self.expr(a);
                let may_be_none = self.may_be_none(a, &found);
                (found, may_be_none)
            }
        };
        let second = self.reached_if(may_be_missing, |this| this.expr(b));
        match (first.unify(&second), &first) {
            (_, Type::None | Type::Never) => second,
            // `b` may be none only where `a` is, which no number or flag can be.
            (None, _) if !may_be_missing || second == Type::None => first,
            _ => self.join(&[first, second]),
        }
    }

    /// Whether an expression can surely give none. A type doesn't show that, but a search or a look-up can always fail.
    fn may_be_none(&self, expr: &Expr, of: &Type) -> bool {
        let may_fail = match &expr.kind {
            ExprKind::Call(call) => !self.world.params.rules.0.functions.contains_key(&call.name.text),
            ExprKind::Index(..) => matches!(of, Type::Row(_, Rows::All)),
            _ => false,
        };
        *of == Type::None || may_fail && matches!(of, Type::Unit | Type::Row(..))
    }

    /// Whether an expression that has been checked seems to depend on the fight, and not only on the params.
    fn varies(&self, expr: &Expr) -> bool {
        expr.any(&mut |part| match (&part.kind, self.notes.type_at(&part.span)) {
            (ExprKind::Dice(_), _) | (_, Some(Type::Unit)) => true,
            (_, Some(Type::List(list))) if list.item == Type::Unit => true,
            (ExprKind::Name(name), _) if name == "round" => true,
            (ExprKind::Name(_), _) => matches!(self.notes.meaning(&part.span), Some(Meaning::Var | Meaning::Measure)),
            _ => false,
        })
    }

    /// `owner[keys]`
    pub(super) fn index(&mut self, owner: &Type, owner_span: &Span, keys: &'a [Expr], span: &Span) -> Type {
        if let [range @ Expr { kind: ExprKind::Binary(Operator::Range, ..), .. }] = keys {
            self.expr(range);
            return Type::list(self.item_of(owner, owner_span));
        }
        let found: Vec<Type> = keys.iter().map(|key| self.expr(key)).collect();
        let varies = keys.iter().any(|key| self.varies(key));
        match (owner, &found[..]) {
            (Type::Unknown | Type::Never, _) => Type::Unknown,
            (Type::Unit | Type::Base | Type::Held(_), [name]) => self.field_by_name(owner, name, &keys[0].span),
            (&Type::Table(table), _) if self.world.tables[table].keys.is_some() => {
                self.keyed_row(table, &found, varies, span)
            }
            (_, [index]) => {
                if *index != Type::Side {
                    self.convert(index, &Type::Number, span);
                }
                match self.item_of(owner, owner_span) {
                    Type::Row(table, Rows::All) if !varies => Type::Row(table, Rows::Unsure),
                    // Only a value can tell which of the items it is.
                    Type::None => Type::Unknown,
                    item => item,
                }
            }
            _ => self.refuse(|_| Mistake::at(span, "a list takes one index, and only a table with a `key` takes more")),
        }
    }
}
