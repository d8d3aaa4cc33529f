//! Which stats have bounds that are made from which others.

use turnwright_syntax::ast::ExprKind;

use super::{Roster, Stat};
use crate::file::Formula;

impl Roster {
    /// The stored stats whose `min` or `max` is made from the `changed` ones.
    pub fn bounded_by(&self, changed: &[&str]) -> Vec<&Stat> {
        let moved = with_derived(&self.stats, changed);
        let is_moved =
            |stat: &&Stat| ["min", "max"].iter().filter_map(|key| stat.formula(key)).any(|it| names_any(it, &moved));
        self.stats.iter().filter(|stat| stat.is_number() && !stat.is_derived()).filter(is_moved).collect()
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
