//! A stat follows a bound that moves past it, as HP does when its maximum drops.

use turnwright_syntax::Span;

use crate::lower::value::Value;
use crate::lower::{Lowered, Lowerer};

impl Lowerer<'_> {
    /// Stores again each stat of a unit whose bounds are made from the `changed` ones.
    pub(in crate::lower) fn keep_in_bounds(&mut self, unit: &Value, changed: &[&str], span: &Span) -> Lowered<()> {
        for stat in self.world.roster.bounded_by(changed) {
            let value = self.get(stat, Some(unit))?;
            self.assign_stat(unit, stat, value, span, span)?;
        }
        Ok(())
    }
}
