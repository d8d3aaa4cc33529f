//! Statements that can only have been slips, such as `a == b` for `a = b`, or `shuffle(deck)` on its own.

use turnwright_syntax::Mistake;
use turnwright_syntax::ast::{Expr, ExprKind};

use crate::check::Checker;
use crate::check::signatures::signature;
use crate::data::Column;
use crate::file::Formula;
use crate::model::FormulaKey;
use crate::world::World;

/// The built-in functions that give a changed copy, and that other languages have change their argument.
const COPYING: [&str; 9] = ["shuffle", "sample", "sort", "reverse", "without", "take", "drop", "unique", "clamp"];

const CUT_LINE: &str = "`=` assigns, and a line that goes on must end with its operator";
const ASSIGN_AMOUNT: &str = "to change the damage or healing, assign to it, as in `amount = …`";

/// Refuses such a statement in a formula that is worked out on loading, where a line that should go on is easily cut.
pub(crate) fn idle_on_loading(world: &World, formula: &Formula) -> Result<(), Mistake> {
    let ExprKind::Block(body) = &formula.body.kind else { return Ok(()) };
    let statements = &body[..body.len().saturating_sub(1)];
    statements.iter().find_map(|statement| idle_statement(world, statement)).map_or(Ok(()), Err)
}

/// The mistake in a statement whose value is of no use, if working that value out is all that it does.
fn idle_statement(world: &World, statement: &Expr) -> Option<Mistake> {
    let calls = || statement.any(&mut |inner| matches!(inner.kind, ExprKind::Call(_)));
    let help = match &statement.kind {
        ExprKind::Block(body) => return idle_statement(world, body.last()?),
        ExprKind::If(_, yes, no) => return [yes].into_iter().chain(no).find_map(|arm| idle_statement(world, arm)),
        ExprKind::Call(call) if COPYING.contains(&&*call.name.text) && is_built_in(world, &call.name.text) => {
            format!("`{0}` changes nothing: assign what it gives, as in `x = {0}(x)`", call.name.text)
        }
        ExprKind::Binary(..) | ExprKind::Negate(_) | ExprKind::Field(..) | ExprKind::Name(_) if !calls() => {
            CUT_LINE.into()
        }
        _ if !world.format().refuses_what_has_no_effect() || means_do_nothing(statement) => return None,
        _ if statement.any(&mut |part| may_act(world, part)) => return None,
        ExprKind::Binary(..) | ExprKind::Negate(_) => CUT_LINE.into(),
        ExprKind::List(_) => "a script is one string, with `;` or a new line between its statements".into(),
        _ => "assign it with `=`, test it with `if`, or pass it on, as in `damage(target, …)`".into(),
    };
    Some(idle(statement).help(help))
}

fn idle(statement: &Expr) -> Mistake {
    Mistake::at(&statement.span, "this works out a value and does nothing with it")
}

fn is_built_in(world: &World, function: &str) -> bool {
    !world.params.rules.0.functions.contains_key(function)
}

/// `none`, `0` and the like are how people write a script that is meant to do nothing.
fn means_do_nothing(statement: &Expr) -> bool {
    match &statement.kind {
        ExprKind::None | ExprKind::Flag(_) => true,
        ExprKind::Number(number) => number.is_zero(),
        ExprKind::List(items) => items.is_empty(),
        _ => false,
    }
}

/// Whether this part of a statement may do more than give a value. Reading a formula cell runs a script.
fn may_act(world: &World, part: &Expr) -> bool {
    use ExprKind::*;
    let has_formulas = |column: &str| {
        let mut fields = world.tables.iter().filter_map(|it| Some(&it.table.fields[it.spec.column(column)?]));
        fields.any(|field| matches!(field.values, Column::Formulas { .. }))
    };
    match &part.kind {
        Call(call) => {
            !is_built_in(world, &call.name.text) || signature(&call.name.text).is_none_or(|it| !it.only_gives_a_value())
        }
        Name(name) => has_formulas(name),
        Field(_, field) => has_formulas(&field.text),
        Let(..) | Assign { .. } | For(..) | Within(..) | Emit(_) | Return(_) | Break | Continue => true,
        _ => false,
    }
}

/// A new amount that a trigger returns, or puts in a local that nothing can read.
fn lost_amount(world: &World, script: &Expr) -> Option<Mistake> {
    let mut found = None;
    script.any(&mut |part| {
        found = match &part.kind {
            ExprKind::Return(Some(value)) if matches!(value.kind, ExprKind::Number(_)) => Some(idle(value)),
            ExprKind::Return(Some(value)) => idle_statement(world, value),
            ExprKind::Block(body) => body
                .last()
                .filter(|last| matches!(&last.kind, ExprKind::Let(local, _) if local.name.text == "amount"))
                .map(idle),
            _ => None,
        };
        found.is_some()
    });
    found
}

impl Checker<'_> {
    pub(super) fn refuse_if_idle(&mut self, statement: &Expr) {
        if let Some(mistake) = idle_statement(self.world, statement) {
            self.refuse(|_| mistake);
        }
    }

    /// Refuses a script that ends in a value, under a key that is run only for what it does.
    pub(in crate::check) fn refuse_unused_result(&mut self, key: FormulaKey, script: &Expr) {
        use FormulaKey as Key;
        let (world, is_strict) = (self.world, self.world.format().refuses_what_has_no_effect());
        let last = || idle_statement(world, script);
        let mistake = match key {
            Key::Trigger(hook) | Key::StatusTrigger(hook) if is_strict && hook.changes_amount() => {
                last().or_else(|| lost_amount(world, script)).map(|mistake| mistake.help(ASSIGN_AMOUNT))
            }
            Key::Do | Key::JudgeOutput | Key::Trigger(_) | Key::StatusTrigger(_) => last(),
            Key::Round if is_strict => last(),
            Key::Ending if is_strict => {
                last().map(|mistake| mistake.help("end the fight with `if … { win(side) }` or `draw()`"))
            }
            _ => None,
        };
        if let Some(mistake) = mistake {
            self.refuse(|_| mistake);
        }
    }
}
