//! A name in quotes that stands beside something with `options`, and is none of them.

use turnwright_syntax::Mistake;
use turnwright_syntax::ast::{Expr, ExprKind};

use crate::check::Checker;
use crate::check::notes::Meaning;
use crate::check::types::Type;
use crate::data::{Item, Spec};

impl<'a> Checker<'a> {
    /// Both expressions have been checked. `quoted` may be a list of names.
    pub(super) fn refuse_unknown_options(&mut self, holder: &Expr, quoted: &Expr) {
        if !self.world.format().refuses_what_has_no_effect() {
            return;
        }
        let has_options = |spec: &&Spec| spec.item == Item::Name && !spec.options.is_empty();
        let Some(spec) = self.declaration_of(holder).filter(has_options) else { return };
        let items = if let ExprKind::List(items) = &quoted.kind { &items[..] } else { std::slice::from_ref(quoted) };
        for item in items {
            if let ExprKind::Text(name) = &item.kind
                && !["", "none"].contains(&name.as_str())
                && !spec.options.contains(name)
                && !self.is_inherited(&item.span)
            {
                let what = format!("option of `{}` called", spec.name);
                self.refuse(|_| Mistake::unknown(&item.span, &what, name, &spec.options));
            }
        }
    }

    /// The param, var, stat or column that an expression reads.
    fn declaration_of(&self, expr: &Expr) -> Option<&'a Spec> {
        let world = self.world;
        let (name, span, owner) = match &expr.kind {
            ExprKind::Name(name) => (&**name, &expr.span, self.owner_of_bare_stat(name)),
            ExprKind::Field(owner, field) => (&*field.text, &field.span, self.notes.type_at(&owner.span).cloned()),
            _ => return None,
        };
        match (self.notes.meaning(span)?, owner) {
            (Meaning::Param, _) => {
                let param = &world.tables[*self.index.params.get(name)?].spec;
                param.columns.first().filter(|_| !param.is_table)
            }
            (Meaning::Var, _) => self.index.vars.get(name).map(|&var| &var.spec),
            (Meaning::Stat, Some(Type::Unit | Type::Base)) => self.index.stats.get(name).map(|&stat| &stat.spec),
            (Meaning::Stat | Meaning::Field, Some(Type::Row(table, _))) => {
                let table = &world.tables[table].spec;
                Some(&table.columns[table.column(name)?])
            }
            _ => None,
        }
    }
}
