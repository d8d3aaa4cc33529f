//! Statements that can only have been slips, such as `a == b` for `a = b`, or `shuffle(deck)` on its own.

use turnwright_syntax::Mistake;
use turnwright_syntax::ast::{Expr, ExprKind};

use crate::check::Checker;
use crate::file::Formula;
use crate::world::World;

/// The built-in functions that give a changed copy, and that other languages have change their argument.
const COPYING: [&str; 9] = ["shuffle", "sample", "sort", "reverse", "without", "take", "drop", "unique", "clamp"];

/// Refuses such a statement in a formula that is worked out on loading, where a line that should go on is easily cut.
pub(crate) fn idle_on_loading(world: &World, formula: &Formula) -> Result<(), Mistake> {
    let ExprKind::Block(body) = &formula.body.kind else { return Ok(()) };
    let statements = &body[..body.len().saturating_sub(1)];
    statements.iter().find_map(|statement| idle_statement(world, statement)).map_or(Ok(()), Err)
}

/// The mistake in a statement whose value is of no use, if working that value out is all that it does.
fn idle_statement(world: &World, statement: &Expr) -> Option<Mistake> {
    let calls = || statement.any(&mut |inner| matches!(inner.kind, ExprKind::Call(_)));
    let is_built_in = |name: &str| !world.params.rules.0.functions.contains_key(name);
    let help = match &statement.kind {
        ExprKind::Block(body) => return idle_statement(world, body.last()?),
        ExprKind::If(_, yes, no) => return [yes].into_iter().chain(no).find_map(|arm| idle_statement(world, arm)),
        ExprKind::Call(call) if COPYING.contains(&&*call.name.text) && is_built_in(&call.name.text) => {
            format!("`{0}` changes nothing: assign what it gives, as in `x = {0}(x)`", call.name.text)
        }
        ExprKind::Binary(..) | ExprKind::Negate(_) | ExprKind::Field(..) | ExprKind::Name(_) if !calls() => {
            "`=` assigns, and a line that goes on must end with its operator".into()
        }
        _ => return None,
    };
    Some(Mistake::at(&statement.span, "this works out a value and does nothing with it").help(help))
}

impl Checker<'_> {
    pub(in crate::check) fn refuse_if_idle(&mut self, statement: &Expr) {
        if let Some(mistake) = idle_statement(self.world, statement) {
            self.refuse(|_| mistake);
        }
    }
}
