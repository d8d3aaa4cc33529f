//! Counting, searching, filtering and mapping.

use std::cell::Cell;
use std::rc::Rc;

use turnwright_ir::{BinaryOp, Operand};
use turnwright_syntax::Span;
use turnwright_syntax::ast::{Expr, ExprKind};

use crate::lower::language::Local;
use crate::lower::value::{Items, List, Type, Value};
use crate::lower::{Lowered, Lowerer};

/// The first item that passed a test.
pub(in crate::lower) struct Found {
    pub any: Operand,
    /// How many items came before it.
    pub before: Operand,
    /// Blank if there was none.
    pub item: Value,
}

impl Lowerer<'_> {
    pub(super) fn list_function(&mut self, name: &str, args: &[Expr], span: &Span) -> Lowered<Value> {
        let each = args.get(1);
        let list = if name == "first" { self.start_of(&args[0])? } else { self.list(&args[0])? };
        let test =
            &mut |this: &mut Self, item: Value| each.map_or(Ok(1.into()), |each| this.for_item(each, item, Self::flag));
        Ok(match (name, each) {
            ("count", None) => Value::number(self.length(&list)),
            ("count", Some(_)) => {
                let count = self.fold_commutative(&list, vec![0.into()], false, &mut |this, count, there, item| {
                    let passes = this.passes(&there, &mut |this| test(this, item.clone()))?;
                    Ok(vec![this.code.binary(BinaryOp::Add, count[0].clone(), passes)])
                })?;
                Value::number(count[0].clone())
            }
            ("sum", _) => self.total(&list, BinaryOp::Add, 0, each, span)?,
            ("product", _) => self.total(&list, BinaryOp::Mul, 1, each, span)?,
            ("any", _) if each.map_or(list.item != Type::Flag, |each| matches!(each.kind, ExprKind::Flag(true))) => {
                Value::flag(self.has_any(&list))
            }
            ("any", None) => Value::flag(self.find(&list, false, &mut |_, item| Ok(item.part()))?.any),
            ("any", _) => Value::flag(self.find(&list, false, test)?.any),
            ("all", _) => {
                let fails =
                    self.find(&list, false, &mut |this, item| test(this, item).map(|passes| this.code.not(passes)))?;
                Value::flag(self.code.not(fails.any))
            }
            ("first" | "find", _) => {
                let found = self.find(&list, true, test)?;
                self.or_none(found.any, found.item, span)?
            }
            ("position", Some(wanted)) => {
                let wanted = self.expr(wanted)?;
                let found = self.find(&list, true, &mut |this, item| this.equal(&wanted, &item, span))?;
                Value::number(self.code.select(found.any, found.before, (-1).into()))
            }
            ("filter", Some(each)) if self.ignores_item(&list, each) => {
                let has_any = self.has_any(&list);
                let passes = self.passes(&has_any, &mut |this| test(this, Value::none()))?;
                Value::List(self.only_if(&passes, list))
            }
            ("filter", _) => {
                let kept =
                    self.collect(&list, &mut |this, item| Ok(List::of(vec![(test(this, item.clone())?, item)])))?;
                Value::List(if kept.item == Type::None { List { item: list.item, ..kept } } else { kept })
            }
            ("map", Some(each)) => Value::List(self.collect(&list, &mut |this, item| {
                let value = this.for_item(each, item, Self::expr)?;
                if value.type_of().is_some() {
                    Ok(List::plain([value]))
                } else {
                    this.expected("a plain value", &value, &each.span)
                }
            })?),
            (_, each) => Value::List(
                self.collect(&list, &mut |this, item| this.for_item(each.unwrap_or(&args[0]), item, Self::list))?,
            ),
        })
    }

    fn has_any(&mut self, list: &List) -> Operand {
        match &list.items {
            Items::Run(run) => self.code.binary(BinaryOp::Lt, 0, run.len.clone()),
            Items::Known(items) => {
                items.iter().fold(0.into(), |any, (there, _)| self.code.binary(BinaryOp::Or, any, there.clone()))
            }
        }
    }

    /// Whether a test is the same for every item, as the condition of a skill often is for its targets.
    fn ignores_item(&mut self, list: &List, test: &Expr) -> bool {
        let ExprKind::Each(name, body) = &test.kind else { return false };
        let is_named = body.any(&mut |part| matches!(&part.kind, ExprKind::Name(other) if *other == name.text));
        if is_named || !self.unrolls_units() || !self.frame.internal || list.most().is_some_and(|most| most < 2) {
            return false;
        }
        let item = list.item.assemble(&mut std::iter::repeat_with(|| self.code.reg().into()));
        let was_read = Rc::new(Cell::new(false));
        self.frame.locals.push((name.text.clone(), Local::Watched(item, was_read.clone())));
        let trial = self.trial(|this| this.flag(body));
        self.frame.locals.pop();
        trial.is_some() && !was_read.get()
    }

    /// An item that may not have been found. There is no number or flag to stand for none.
    pub(super) fn or_none(&mut self, found: Operand, item: Value, span: &Span) -> Lowered<Value> {
        match item.type_of() {
            Some(Type::Number | Type::Flag) => {
                self.ensure(found, span, "there is no such item in this list", &[]).map(|()| item)
            }
            Some(of) => {
                let chosen = self.select(found.clone(), &item, &of.blank())?;
                Ok(if found == 1.into() { item } else { self.narrowed(chosen) })
            }
            None => Ok(item),
        }
    }

    /// Whether an item is there and passes a test.
    fn passes(&mut self, there: &Operand, test: &mut dyn FnMut(&mut Self) -> Lowered<Operand>) -> Lowered<Operand> {
        let passed = self.guarded(there, &mut |this| test(this).map(Value::flag))?;
        Ok(passed.map_or(0.into(), |passed| self.code.and(there.clone(), passed.part())))
    }

    /// An item's number, or the one that `each` gives for it. It is some number where the item isn't there.
    pub(super) fn item_number(
        &mut self,
        there: &Operand,
        item: Value,
        each: Option<&Expr>,
        span: &Span,
    ) -> Lowered<Operand> {
        let value = self.guarded(there, &mut |this| match each {
            Some(each) => this.for_item(each, item.clone(), Self::number).map(Value::number),
            None => this.convert(&item, &Type::Number, span),
        })?;
        Ok(value.map_or(0.into(), |value| value.part()))
    }

    fn total(&mut self, list: &List, op: BinaryOp, neutral: i64, each: Option<&Expr>, span: &Span) -> Lowered<Value> {
        let total = self.fold_commutative(list, vec![neutral.into()], false, &mut |this, total, there, item| {
            let value = this.item_number(&there, item, each, span)?;
            let value = this.code.select(there, value, neutral.into());
            Ok(vec![this.code.binary(op, total[0].clone(), value)])
        })?;
        Ok(Value::number(total[0].clone()))
    }

    /// Stops at the first item that passes. `which` is whether it matters which that was.
    pub(in crate::lower) fn find(
        &mut self,
        list: &List,
        which: bool,
        test: &mut dyn FnMut(&mut Self, Value) -> Lowered<Operand>,
    ) -> Lowered<Found> {
        let (fold, mut start) = (if which { Self::fold } else { Self::fold_commutative }, vec![0.into()]);
        start.extend(which.then(|| [0.into()].into_iter().chain(list.item.blank().parts())).into_iter().flatten());
        let mut gathered = fold(self, list, start, true, &mut |this, so_far, there, item| {
            let passes = this.passes(&there, &mut |this| test(this, item.clone()))?;
            let mut next = vec![this.code.binary(BinaryOp::Or, so_far[0].clone(), passes.clone())];
            if which {
                let passed_over = this.code.binary(BinaryOp::Sub, there, passes.clone());
                next.push(this.code.binary(BinaryOp::Add, so_far[1].clone(), passed_over));
                let parts = this.parts_as(&item, &list.item)?.into_iter().zip(&so_far[2..]);
                next.extend(parts.map(|(new, old)| this.code.select(passes.clone(), new, old.clone())));
            }
            Ok(next)
        })?;
        gathered.resize(gathered.len().max(2), 0.into());
        let item = if which { self.narrowed(list.item.assemble(&mut gathered.drain(2..))) } else { Value::NOTHING };
        let item = if gathered[0] == 0.into() { list.item.blank() } else { item };
        Ok(Found { any: gathered[0].clone(), before: gathered[1].clone(), item })
    }

    /// Each item as a record with its place, `at`.
    pub(in crate::lower) fn numbered(&mut self, list: &List) -> Lowered<List> {
        self.see_order(list);
        let entry =
            |at: Operand, item: Value| Value::Record([("at".into(), Value::number(at)), ("item".into(), item)].into());
        if let Items::Known(items) = &list.items {
            let mut at = Operand::from(0);
            let number = |(there, item): &(Operand, Value)| {
                let next = self.code.binary(BinaryOp::Add, at.clone(), there.clone());
                (there.clone(), entry(std::mem::replace(&mut at, next), item.clone()))
            };
            return Ok(List::of(items.iter().map(number).collect()));
        }
        let counter = self.code.variable(0.into());
        self.collect(list, &mut |this, item| {
            let (at, next) = (this.code.variable(counter.into()), this.code.binary(BinaryOp::Add, counter, 1));
            this.code.assign(counter, next);
            Ok(List::plain([entry(at.into(), item)]))
        })
    }
}
