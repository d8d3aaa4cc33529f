//! `first(enemies(self))` and its kin, without listing every unit of a large roster.
//!
//! The prelude's lists neither roll nor change anything, so what comes after the first item can be left out.

use turnwright_syntax::ast::{Call, Expr, ExprKind};

use crate::lower::language::Frame;
use crate::lower::value::{List, Value};
use crate::lower::{Lowered, Lowerer, prelude};

impl Lowerer<'_> {
    /// A list that starts as `expr` does, and may be shorter.
    pub(super) fn start_of(&mut self, expr: &Expr) -> Lowered<List> {
        match &expr.kind {
            _ if self.is_small() => self.list(expr),
            ExprKind::Call(call) => self.start_of_call(call, expr),
            ExprKind::Block(body) if self.frame.internal && body.len() == 1 => self.start_of(&body[0]),
            ExprKind::If(condition, yes, Some(no)) if self.frame.internal => {
                let flag = self.flag(condition)?;
                let arm = |this: &mut Self, arm| this.start_of(arm).map(Value::List);
                let list = self.branch(flag, &mut |this| arm(this, yes), &mut |this| arm(this, no))?;
                self.as_list(list, &expr.span)
            }
            _ => self.list(expr),
        }
    }

    fn start_of_call(&mut self, call: &Call, expr: &Expr) -> Lowered<List> {
        let (name, internal) = (&*call.name.text, self.frame.internal);
        let is_visible = internal || !name.starts_with('_') && !self.world.params.rules.0.functions.contains_key(name);
        let function = prelude::function(name, self.world.format()).filter(|function| {
            is_visible
                && !function.body.any(&mut |part| matches!(part.kind, ExprKind::Return(_) | ExprKind::Assign { .. }))
        });
        match (name, &call.args[..], function) {
            (_, _, Some(function)) => {
                let args = self.arguments(function, true, call, &expr.span)?;
                self.site = self.place(&expr.span);
                let frame = Frame::internal(function.params.iter().map(|(param, _)| &*param.name.text).zip(args));
                let outer = std::mem::replace(&mut self.frame, frame);
                let list = self.start_of(&function.body);
                self.frame = outer;
                list
            }
            ("filter", [list, test], _) if internal => {
                let list = self.list(list)?;
                let found = self.find(&list, true, &mut |this, item| this.for_item(test, item, Self::flag))?;
                let item = list.item.assemble(&mut found.item.parts().into_iter());
                Ok(List { item: list.item, ..List::of(vec![(found.any, item)]) })
            }
            ("flat_map", [list, each], _) if internal => {
                let list = self.list(list)?;
                self.collect(&list, &mut |this, item| this.for_item(each, item, Self::start_of))
            }
            _ => self.list(expr),
        }
    }
}
