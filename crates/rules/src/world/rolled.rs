//! Stats whose cells hold dice, such as a bestiary's `1d6+2`. Such a cell runs each time that the stat is read.
//!
//! The stat itself holds 0 for those units. A hidden stat beside it says which formula each unit adds to that.

use std::sync::Arc;

use turnwright_budget::{charge, poll};
use turnwright_syntax::Mistake;
use turnwright_syntax::ast::ExprKind;

use super::Stat;
use super::lineup::Lineup;
use crate::data::{Column, Item, Spec};
use crate::file::Formula;

const INDEX_PREFIX: &str = "_roll_of_";
/// The engine reads these for itself, and needs one value.
const NEVER_ROLLED: [&str; 3] = ["hp", "wave", "enters"];

impl Stat {
    /// Whether some unit's cell for it holds dice.
    pub fn is_rolled(&self) -> bool {
        !self.rolls.is_empty()
    }

    /// The hidden stat that holds each unit's place in [`Stat::rolls`], from 1, or 0 for a unit with a plain value.
    pub fn roll_index_name(&self) -> String {
        format!("{INDEX_PREFIX}{}", self.spec.name)
    }

    pub(super) fn roll_index(&self, formula: &Formula) -> Option<usize> {
        self.rolls.binary_search_by(|roll| roll.text.cmp(&formula.text)).ok().map(|at| at + 1)
    }
}

/// Finds the rolled stats, and adds the index of each. A stat that `[stats]` declares has a starting value instead.
pub(super) fn add_rolled_stats(lineups: &[&Lineup], stats: &mut Vec<Stat>) -> Result<(), Mistake> {
    let mut indices = Vec::new();
    for stat in stats.iter_mut().filter(|it| it.node.is_none() && !NEVER_ROLLED.contains(&&*it.spec.name)) {
        poll()?;
        // Every row of the tables counts, so that an index means the same in each line-up of a catalogue.
        let sheets = lineups.iter().flat_map(|lineup| &lineup.layers).map(|layer| &layer.sheet);
        for sheet in sheets {
            let column = sheet.spec.column(&stat.spec.name).map(|at| &sheet.table.fields[at].values);
            if let Some(Column::Formulas { distinct, .. }) = column {
                stat.rolls.extend(distinct.iter().filter(|formula| has_dice(formula)).map(Arc::clone));
            }
        }
        stat.rolls.sort_by(|one, other| one.text.cmp(&other.text));
        stat.rolls.dedup_by(|one, other| one.text == other.text);
        let is_used = |lineup: &&Lineup| (0..lineup.rows).any(|unit| index_of_unit(lineup, stat, unit) > 0);
        if stat.is_rolled() && lineups.iter().any(is_used) {
            let spec = Spec::plain(&stat.roll_index_name(), &stat.spec.span, Item::Number, false);
            indices.push(Stat { given: false, ..Stat::new(spec, None) });
        } else {
            stat.rolls.clear();
        }
    }
    stats.extend(indices);
    Ok(())
}

/// The column of `index` for these units, if it is the index of one of the `stats`.
pub(super) fn index_column(lineup: &Lineup, index: &Stat, stats: &[Stat]) -> Result<Option<Column>, Mistake> {
    let name = index.spec.name.strip_prefix(INDEX_PREFIX);
    let Some(stat) = name.and_then(|name| stats.iter().find(|it| it.is_rolled() && it.spec.name == name)) else {
        return Ok(None);
    };
    charge(lineup.rows * size_of::<i64>())?;
    let indices: Vec<i64> = (0..lineup.rows).map(|unit| index_of_unit(lineup, stat, unit) as i64).collect();
    Ok(Some(Column::Plain(indices.into())))
}

fn index_of_unit(lineup: &Lineup, stat: &Stat, unit: usize) -> usize {
    let formula =
        lineup.source(&stat.spec.name, unit).and_then(|(it, at, row)| it.table.fields[at].values.formula(row));
    formula.and_then(|formula| stat.roll_index(formula)).unwrap_or(0)
}

fn has_dice(formula: &Formula) -> bool {
    formula.body.any(&mut |part| matches!(part.kind, ExprKind::Dice(_)))
}
