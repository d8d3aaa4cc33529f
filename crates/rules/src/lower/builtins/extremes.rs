//! The least and the greatest of a list: `min`, `max`, and a quicker way to `lowest` and `highest`.
//!
//! A fold over units that may be absent has to track whether it has met one yet, which doubles its work. Giving an
//! absent unit a bound for its key saves that. Numbers have no greatest, so if the bound wins, the ordinary fold runs.

use turnwright_ir::{BinaryOp, Operand};
use turnwright_syntax::Span;
use turnwright_syntax::ast::Expr;

use crate::lower::code::whole;
use crate::lower::value::{Items, List, Type, Value};
use crate::lower::{Lowered, Lowerer};

/// It is past nearly any key, and fits 64 bits at any scale.
const BOUND: i64 = i32::MAX as i64;
/// A shorter list gains nothing.
const MIN_LEN: usize = 3;

type Key<'f, 'a> = &'f mut dyn FnMut(&mut Lowerer<'a>, &Value) -> Lowered<Operand>;

/// The first unit with the best key, unless the bound was that key.
pub(super) struct Best {
    pub unit: Value,
    key: Operand,
    pub is_sure: Operand,
}

impl<'a> Lowerer<'a> {
    /// `op` is `Min` or `Max`.
    pub(super) fn extreme(&mut self, op: BinaryOp, list: &List, each: Option<&Expr>, span: &Span) -> Lowered<Value> {
        let key = &mut |this: &mut Self, item: &Value| this.item_number(&1.into(), item.clone(), each, span);
        let Some(Best { key, is_sure, .. }) = self.best_by_bound(list, op == BinaryOp::Max, key) else {
            return self.any_extreme(op, list, each, span);
        };
        let mut ceiling = None;
        let value = self.branch(is_sure, &mut |_| Ok(Value::number(key.clone())), &mut |this| {
            let value = this.any_extreme(op, list, each, span)?;
            ceiling = this.code.ceiling(&value.part());
            Ok(value)
        })?;
        Ok(Value::number(self.code.capped(value.part(), ceiling)))
    }

    fn any_extreme(&mut self, op: BinaryOp, list: &List, each: Option<&Expr>, span: &Span) -> Lowered<Value> {
        // A real loop loses the ceiling of what it gathers, but the result is one of the values.
        let mut ceiling = Some(0);
        let gathered =
            self.fold_commutative(list, vec![0.into(), 0.into()], false, &mut |this, so_far, there, item| {
                let value = this.item_number(&there, item, each, span)?;
                ceiling = ceiling.zip(this.code.ceiling(&value)).map(|(a, b)| a.max(b));
                let better = this.code.binary(op, so_far[1].clone(), value.clone());
                let best = this.code.select(so_far[0].clone(), better, value);
                Ok(vec![
                    this.code.binary(BinaryOp::Or, so_far[0].clone(), there.clone()),
                    if so_far[0] == 0.into() { best } else { this.code.select(there, best, so_far[1].clone()) },
                ])
            })?;
        self.ensure(gathered[0].clone(), span, "this list is empty, and so has no least or greatest", &[])?;
        let ceiling = self.code.ceiling(&gathered[1]).or(ceiling);
        Ok(Value::number(self.code.capped(gathered[1].clone(), ceiling)))
    }

    /// It writes no code and gives `None`, unless that is quicker and the keys can be worked out a second time.
    pub(super) fn best_by_bound(&mut self, list: &List, highest: bool, key: Key<'_, 'a>) -> Option<Best> {
        let (Type::Unit(_), Items::Known(items)) = (&list.item, &list.items) else { return None };
        if !self.favours_speed() || items.len() < MIN_LEN || whole(&items[0].0).is_some() {
            return None;
        }
        let bound = if highest { -BOUND } else { BOUND };
        let mut key_or_bound = |this: &mut Self, (there, unit): &(Operand, Value)| -> Lowered<Operand> {
            let absent = &mut |_: &mut Self| Ok(Value::number(bound));
            Ok(this.branch(there.clone(), &mut |this| key(this, unit).map(Value::number), absent)?.part())
        };
        let trial = self.trial(|this| {
            let (mut unit, mut key) = (items[0].1.clone(), key_or_bound(this, &items[0])?);
            for item in &items[1..] {
                let own = key_or_bound(this, item)?;
                let [low, high] = if highest { [&key, &own] } else { [&own, &key] };
                let is_better = this.code.binary(BinaryOp::Lt, low.clone(), high.clone());
                unit = this.select(is_better.clone(), &item.1, &unit)?;
                key = this.code.select(is_better, own, key);
            }
            Ok(Best { is_sure: this.code.binary(BinaryOp::Ne, key.clone(), bound), unit, key })
        })?;
        Some(self.adopt(trial))
    }
}
