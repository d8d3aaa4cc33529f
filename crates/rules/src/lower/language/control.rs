//! Blocks, conditions and loops.

use turnwright_ir::{BinaryOp, Operand};
use turnwright_syntax::ast::{Expr, ExprKind, Operator, Word};

use super::Loop;
use crate::lower::code::{Arm, reached, whole};
use crate::lower::value::{Items, List, Type, Value};
use crate::lower::{Halt, Lowered, Lowerer, Style};

impl Lowerer<'_> {
    pub(super) fn block(&mut self, body: &[Expr]) -> Lowered<Value> {
        let locals = self.frame.locals.len();
        let result = body.iter().try_fold(Value::NOTHING, |_, statement| self.expr(statement));
        self.frame.locals.truncate(locals);
        result
    }

    pub(super) fn statement(&mut self, expr: &Expr) -> Lowered<()> {
        match &expr.kind {
            ExprKind::Let(binding, value) => {
                let start = self.expr(value)?;
                let start = self.declared(binding, start, &value.span)?;
                self.bind(binding, start, &value.span)
            }
            ExprKind::Assign { place, operator, value, because } => {
                self.assign(place, *operator, value, because.as_deref())
            }
            ExprKind::For(name, list, body) => self.for_loop(name, list, body),
            ExprKind::Emit(call) => self.emit_statement(call),
            ExprKind::Return(_) if self.frame.fenced => {
                self.refuse(&expr.span, "`return` can't leave this block before its end")
            }
            ExprKind::Return(value) => {
                let value = value.as_ref().map_or(Ok(Value::NOTHING), |value| self.expr(value))?;
                self.frame.returns.push(self.arm(value));
                Err(Halt::Gone)
            }
            _ => {
                let (arm, is_break) = (self.arm(Value::NOTHING), matches!(expr.kind, ExprKind::Break));
                match self.frame.loops.last_mut() {
                    Some(innermost) if is_break => innermost.breaks.push(arm),
                    Some(innermost) => innermost.continues.push(arm),
                    None => return self.refuse(&expr.span, "this is in no `for` loop that it can leave"),
                }
                Err(Halt::Gone)
            }
        }
    }

    pub(super) fn if_else(&mut self, condition: &Expr, yes: &Expr, no: Option<&Expr>) -> Lowered<Value> {
        let flag = self.flag(condition)?;
        match no {
            Some(no) => self.branch(flag, &mut |this| this.expr(yes), &mut |this| this.expr(no)),
            None => {
                self.branch(flag, &mut |this| this.expr(yes).map(|_| Value::NOTHING), &mut |_| Ok(Value::NOTHING))?;
                Ok(Value::Nothing(
                    (!self.frame.internal).then(|| "an `if` gives a value only if it has an `else`".into()),
                ))
            }
        }
    }

    /// Lowers a block that `return`, `break` and `continue` may not leave.
    pub(in crate::lower) fn fenced(&mut self, body: &Expr) -> Lowered<Value> {
        let outer = (std::mem::take(&mut self.frame.loops), std::mem::replace(&mut self.frame.fenced, true));
        let result = self.expr(body);
        (self.frame.loops, self.frame.fenced) = outer;
        result
    }

    fn for_loop(&mut self, name: &Word, list: &Expr, body: &Expr) -> Lowered<()> {
        let mut exits = Vec::new();
        let finished = match &list.kind {
            // A long range that is left early needn't be listed.
            ExprKind::Binary(Operator::Range, low, high) if self.style == Style::Constant => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                self.count_through(name, low, high, body, &mut exits)
            }
            _ => self.list(list).and_then(|list| self.go_through(name, &list, body, &mut exits)),
        };
        exits.extend(reached(finished)?.map(|()| self.arm(Value::NOTHING)));
        self.join(exits).map(drop)
    }

    fn count_through(
        &mut self,
        name: &Word,
        mut next: Operand,
        high: Operand,
        body: &Expr,
        exits: &mut Vec<Arm>,
    ) -> Lowered<()> {
        while whole(&self.code.binary(BinaryOp::Le, next.clone(), high.clone())) == Some(1) {
            self.pass(name, Value::number(next.clone()), body, exits)?;
            next = self.code.binary(BinaryOp::Add, next, 1);
        }
        Ok(())
    }

    fn go_through(&mut self, name: &Word, list: &List, body: &Expr, exits: &mut Vec<Arm>) -> Lowered<()> {
        let (effects, returns) = (self.effects, self.frame.returns.len());
        // Sides and parts of the game must be known on loading, so a loop over them is always unrolled.
        let is_data = !matches!(list.item, Type::None | Type::Side);
        let rolled =
            matches!(&list.items, Items::Known(items) if items.len() > 1 && is_data && self.style == Style::Compact);
        let rolled = rolled && !(self.unrolls_units() && list.item.sides() != 0 && is_short(body));
        let list = if rolled { self.copied(std::slice::from_ref(list))? } else { list.clone() };
        let result = match &list.items {
            Items::Run(run) => self.repeat(run, &list.item, None, &mut |this, item| this.pass(name, item, body, exits)),
            Items::Known(items) => items.iter().try_for_each(|(there, item)| {
                let pass = &mut |this: &mut Self| this.pass(name, item.clone(), body, exits).map(|()| Value::NOTHING);
                self.branch(there.clone(), pass, &mut |_| Ok(Value::NOTHING)).map(drop)
            }),
        };
        if self.effects != effects || self.frame.returns.len() != returns || !exits.is_empty() {
            self.see_order(&list);
        }
        result
    }

    /// The body of a loop, once.
    fn pass(&mut self, name: &Word, item: Value, body: &Expr, exits: &mut Vec<Arm>) -> Lowered<()> {
        self.frame.loops.push(Loop::default());
        let result = self.with_local(&name.text, item, |this| this.expr(body));
        let Loop { breaks, mut continues } = self.frame.loops.pop().unwrap_or_default();
        exits.extend(breaks);
        continues.extend(reached(result)?.map(|_| self.arm(Value::NOTHING)));
        self.join(continues).map(drop)
    }
}

/// Whether the body of a loop is small enough to be copied for each unit. A block such as `acting` may hide a script.
fn is_short(body: &Expr) -> bool {
    let mut parts = 0;
    !body.any(&mut |part| {
        parts += 1;
        parts > 16 || matches!(part.kind, ExprKind::Within(..) | ExprKind::For(..))
    })
}
