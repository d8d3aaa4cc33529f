//! Statements that can only have been slips, such as `a == b` for `a = b`, or `shuffle(deck)` on its own.

use turnwright_syntax::Mistake;
use turnwright_syntax::ast::{Expr, ExprKind};

use crate::lower::{Lowered, Lowerer};

/// The built-in functions that give a changed copy, and that other languages have change their argument.
const COPYING: [&str; 9] = ["shuffle", "sample", "sort", "reverse", "without", "take", "drop", "unique", "clamp"];

impl Lowerer<'_> {
    /// For a statement of the game's whose value is of no use.
    pub(super) fn refuse_if_idle(&self, statement: &Expr) -> Lowered<()> {
        let calls = || statement.any(&mut |inner| matches!(inner.kind, ExprKind::Call(_)));
        let is_built_in = |name: &str| !self.world.params.rules.0.functions.contains_key(name);
        let help = match &statement.kind {
            ExprKind::Block(body) => return body.last().map_or(Ok(()), |last| self.refuse_if_idle(last)),
            ExprKind::If(_, yes, no) => {
                return [yes].into_iter().chain(no).try_for_each(|arm| self.refuse_if_idle(arm));
            }
            ExprKind::Call(call) if COPYING.contains(&&*call.name.text) && is_built_in(&call.name.text) => {
                format!("`{0}` changes nothing: assign what it gives, as in `x = {0}(x)`", call.name.text)
            }
            ExprKind::Binary(..) | ExprKind::Negate(_) | ExprKind::Field(..) | ExprKind::Name(_) if !calls() => {
                "`=` assigns, and a line that goes on must end with its operator".into()
            }
            _ => return Ok(()),
        };
        Err(Mistake::at(&statement.span, "this works out a value and does nothing with it").help(help).into())
    }
}
