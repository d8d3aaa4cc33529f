//! Checking the body of a formula or a function, once for each scope and context.

use turnwright_budget::charge;
use turnwright_syntax::ast::Expr;
use turnwright_syntax::{Mistake, Span};

use super::{Frame, Local, Scope};
use crate::check::types::{Rows, Type};
use crate::check::{Checker, Context, Reach};
use crate::file::{Formula, Mode};

/// How deeply functions and formulas may be inside each other.
const MOST_NESTED: usize = 500;

/// All that the type and the mistakes of a body can depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::check) struct Instance<'a> {
    subject: Subject<'a>,
    scope: Scope<'a>,
    context: Context,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Subject<'a> {
    /// A formula or a function, by the address of its body.
    Body(usize),
    /// The formulas of a table's column, in these rows.
    Cells(usize, usize, Rows),
    /// All the modifiers of a stat.
    Modifiers(&'a str),
}

fn address(body: &Expr) -> usize {
    std::ptr::from_ref(body) as usize
}

impl<'a> Checker<'a> {
    pub(in crate::check) fn formula(&mut self, formula: &'a Formula, frame: Frame<'a>) -> Type {
        let outer = self.context.mode;
        let mode = if formula.mode == Mode::Script || outer == Mode::Pure { outer } else { formula.mode };
        let (frame, body) = (Frame { is_internal: formula.internal, ..frame }, &formula.body);
        self.within(|context| context.mode = mode, |this| this.body(body, frame, &body.span))
    }

    /// `span` is the place to blame if the body is inside itself.
    pub(in crate::check) fn body(&mut self, body: &'a Expr, frame: Frame<'a>, span: &Span) -> Type {
        if self.is_active(body) {
            let cycle =
                frame.function.map_or("this formula depends on itself".into(), |it| format!("`{it}` calls itself"));
            let mistake = Mistake::at(span, format!("{cycle}, directly or through others"));
            return self.refuse(|_| mistake.help("nothing may recurse: use a `for` loop"));
        }
        if self.active.len() >= MOST_NESTED {
            let message = format!("functions, formulas and phases are over {MOST_NESTED} deep here");
            return self.refuse(|_| Mistake::at(span, message));
        }
        self.once(Subject::Body(address(body)), frame, |this| {
            this.visited.extend((this.reach != Reach::Doubtful).then(|| address(body)));
            this.active.push(address(body));
            this.probe_in_place_of(body);
            let last = this.expr(body);
            this.active.pop();
            let mut arms = std::mem::take(&mut this.frame.returns);
            arms.push(last);
            this.join(&arms)
        })
    }

    /// Runs `check` in a frame, unless it has run for such a frame and this context before.
    pub(super) fn once(
        &mut self,
        subject: Subject<'a>,
        frame: Frame<'a>,
        check: impl FnOnce(&mut Self) -> Type,
    ) -> Type {
        let instance = Instance { subject, scope: frame.scope.clone(), context: self.context };
        if let Some((found, _)) = self.results.get(&instance).filter(|(_, reach)| *reach >= self.reach) {
            return found.clone();
        }
        if let Err(exhausted) =
            charge(2 * size_of::<(Instance, Type)>() + instance.scope.locals.len() * size_of::<Local>())
        {
            self.report.stop(exhausted.into());
        }
        let outer = std::mem::replace(&mut self.frame, frame);
        let found = check(self);
        self.frame = outer;
        self.results.insert(instance, (found.clone(), self.reach));
        found
    }

    pub(super) fn is_active(&self, body: &Expr) -> bool {
        self.active.contains(&address(body))
    }

    pub(in crate::check) fn has_visited(&self, body: &Expr) -> bool {
        self.visited.contains(&address(body))
    }
}
