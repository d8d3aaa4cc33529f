//! A stat follows a bound that moves past it, as HP does when its maximum drops.

use turnwright_syntax::Span;
use turnwright_syntax::ast::ExprKind;

use crate::file::Formula;
use crate::lower::value::Value;
use crate::lower::{Lowered, Lowerer};
use crate::world::Stat;

impl Lowerer<'_> {
    /// Stores again each stat of a unit whose bounds are made from the `changed` ones.
    pub(in crate::lower) fn keep_in_bounds(&mut self, unit: &Value, changed: &[&str], span: &Span) -> Lowered<()> {
        let stats = &self.world.roster.stats;
        let moved = with_derived(stats, changed);
        for stat in stats.iter().filter(|stat| stat.is_number() && !stat.is_derived()) {
            if ["min", "max"].iter().filter_map(|key| stat.formula(key)).any(|bound| names_any(bound, &moved)) {
                let value = self.get(stat, Some(unit))?;
                self.assign_stat(unit, stat, value, span, span)?;
            }
        }
        Ok(())
    }
}

/// Some stats, and all that are derived from them.
fn with_derived<'a>(stats: &'a [Stat], changed: &[&'a str]) -> Vec<&'a str> {
    let mut moved = changed.to_vec();
    while let Some(stat) = stats.iter().find(|stat| {
        !moved.contains(&&*stat.spec.name) && stat.formula("formula").is_some_and(|it| names_any(it, &moved))
    }) {
        moved.push(&stat.spec.name);
    }
    moved
}

fn names_any(formula: &Formula, stats: &[&str]) -> bool {
    formula.body.any(&mut |part| match &part.kind {
        ExprKind::Name(name) => stats.contains(&&**name),
        ExprKind::Field(_, field) => stats.contains(&&*field.text),
        _ => false,
    })
}
