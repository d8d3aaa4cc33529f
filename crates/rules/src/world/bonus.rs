//! A bonus to a starting stat of one side's units, for asking what the stat is worth.

use turnwright_budget::charge;
use turnwright_ir::Cells;
use turnwright_number::Number;
use turnwright_syntax::{DatumKind, Mistake, canonical_tokens};

use super::{Game, Stat, World};
use crate::Params;
use crate::data::Column;

#[derive(Clone)]
pub(crate) struct Bonus {
    side: usize,
    stat: String,
    amount: Number,
}

/// A stat that holds a number, as one side starts with it.
pub struct NumberStat {
    /// Its name.
    pub name: String,
    /// Its mean over the side's starting units.
    pub mean: Number,
    /// Whether it is whole for all of them.
    pub is_whole: bool,
    /// If it always follows a formula, the other stats that the formula names.
    pub follows: Option<Vec<String>>,
    /// Whether it is only the state of a fight: it is quiet, or every unit starts with its default.
    pub is_state: bool,
}

impl Params {
    /// Starts each unit of a side with more of a stat. The stats that are worked out from it follow.
    ///
    /// The bonus is no param, so no fingerprint or log holds it. It is for batches only.
    pub fn with_bonus(&self, side: usize, stat: &str, amount: Number) -> Params {
        let mut params = self.clone();
        params.values.bonus = Some(Bonus { side, stat: stat.into(), amount });
        params
    }
}

impl World {
    /// A stat's starting values, with any bonus. `sides` has the side of each row.
    pub(super) fn with_bonus(&self, stat: &Stat, sides: &Cells, column: Column) -> Result<Column, Mistake> {
        let bonus = self.params.values.bonus.as_ref().filter(|bonus| bonus.stat == stat.spec.name && stat.is_number());
        let (Some(bonus), Column::Plain(cells)) = (bonus, &column) else { return Ok(column) };
        charge(cells.len() * size_of::<Number>())?;
        let raised = |(row, value): (usize, Number)| match Column::whole(sides, row) as usize == bonus.side {
            true => &value + &bonus.amount,
            false => value,
        };
        Ok(Column::Plain(cells.iter().enumerate().map(raised).collect()))
    }
}

impl Game {
    /// The stats that hold numbers, as the side with this index starts with them.
    pub fn number_stats(&self, side: usize) -> Vec<NumberStat> {
        let roster = &self.world().roster;
        let describe = |stat: &Stat| {
            let starting = || stat.values.cells().iter().take(roster.starting);
            let own = || starting().enumerate().filter(|&(slot, _)| self.side_of(slot) == side).map(|(_, value)| value);
            let (count, sum) = own().fold((0i64, Number::ZERO), |(count, sum), value| (count + 1, &sum + &value));
            let is_default = |value: Number| matches!(stat.spec.default.as_ref().map(|it| &it.kind), Some(DatumKind::Number(it)) if *it == value);
            let named_in = |text: &str| {
                let tokens = canonical_tokens(text);
                let names = roster.stats.iter().filter(|it| it.is_number()).map(|it| &it.spec.name);
                names.filter(|name| tokens.contains(&name.as_str())).cloned().collect()
            };
            NumberStat {
                name: stat.spec.name.clone(),
                mean: sum.checked_div(&count.into()).unwrap_or_default(),
                is_whole: own().all(|value| value.is_whole()),
                follows: stat.formula("formula").map(|formula| named_in(&formula.text)),
                is_state: stat.node.as_ref().is_some_and(|node| node.flag("quiet")) || starting().all(is_default),
            }
        };
        roster.stats.iter().filter(|stat| stat.is_number()).map(describe).collect()
    }
}
