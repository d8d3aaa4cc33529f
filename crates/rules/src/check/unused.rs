//! What no rule leads to: cells that nothing reads, functions that nothing calls, and the game's words for targets.
//!
//! Some of these are worked out on loading. So nothing is assumed here about the place that runs them.

use turnwright_syntax::Span;
use turnwright_syntax::ast::ExprKind;

use super::language::{Frame, Local};
use super::types::Type;
use super::{Checker, Rows, Stage};
use crate::builtins;

impl Checker<'_> {
    pub(super) fn unused_cells(&mut self) {
        let world = self.world;
        self.context.stage = Stage::Unused;
        // The cells of this table are checked as those of the skills that they became.
        let skills_from = self.model.skills_from.as_ref().and_then(|from| self.index.params.get(&*from.text).copied());
        for table in (0..=world.skills).filter(|&table| Some(table) != skills_from) {
            let own = if table == world.skills { "skill" } else { "row" };
            for column in 0..world.tables[table].spec.columns.len() {
                for (formula, rows) in self.formulas_of(table, column, &Rows::All) {
                    if let Some(formula) = formula.filter(|formula| !self.has_visited(&formula.body)) {
                        let frame = Frame::of([Local::fixed(own, Type::Row(table, rows))]).opened();
                        self.formula(formula, if table == world.skills { frame } else { frame.with_bare_stats() });
                    }
                }
            }
        }
        self.run_pending();
    }

    pub(super) fn unused_definitions(&mut self) {
        // A built-in file offers definitions that need stats which a game may have no use for.
        let is_own = |span: &Span| builtins().iter().all(|builtin| builtin.name != span.source.name);
        let mut functions: Vec<_> = self.world.params.rules.0.functions.values().collect();
        functions.sort_by_key(|function| &function.name.text);
        functions.into_iter().filter(|it| is_own(&it.name.span)).for_each(|function| self.unused_parts(function));
        for target in self.model.targets.iter().filter(|it| is_own(&it.name.span)) {
            let units = match &target.formula.body.kind {
                // It stands for one of the engine's words.
                ExprKind::Name(_) => continue,
                ExprKind::Call(call) if ["one", "each"].contains(&&*call.name.text) && call.args.len() == 1 => {
                    &call.args[0]
                }
                _ => &target.formula.body,
            };
            let locals = [Local::fixed("self", Type::Unit), Local::fixed("skill", Type::Unknown)];
            self.body(units, Frame::of(locals).opened(), &units.span);
        }
    }
}
