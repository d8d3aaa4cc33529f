//! How a fight ended, in the terminal.

use std::collections::BTreeMap;

use turnwright::words::figure;
use turnwright::{Language, Narrator, Outcome, Unit, say};

use super::hp;
use crate::terminal::{Screen, Table, Text};

/// With more units than this, an ending counts them by side.
const MOST_ROWS: usize = 30;

/// The verdict, the units as they ended, the measures and the seed.
pub fn print(outcome: &Outcome, narrator: &Narrator, in_full: bool, screen: &mut Screen) {
    let lang = narrator.language();
    screen.line(Text::from(Narrator::verdict(lang, outcome.winner.as_deref(), &outcome.reason, outcome.rounds)).bold());
    let units = &outcome.units;
    let table = if in_full || units.len() <= MOST_ROWS { unit_table(units, narrator) } else { side_table(lang, units) };
    table.lines().filter(|_| !units.is_empty()).for_each(|line| screen.line(Text::from("  ") + line));
    if !outcome.measures.is_empty() {
        let measures = outcome.measures.iter().map(|(name, value)| format!("{name} {}", figure(value)));
        screen.line(say!(lang, "story-measures", measures = lang.clauses(measures)));
    }
    if let Some(seed) = outcome.seed {
        screen.line(say!(lang, "story-seed", seed = seed.to_string()));
    }
}

fn unit_table(units: &[Unit], narrator: &Narrator) -> Table {
    let lang = narrator.language();
    let has_hp = units.iter().any(|unit| unit.hp.is_some());
    let heads = ["head-side", "head-unit"].into_iter().chain(has_hp.then_some("head-hp"));
    let mut table = Table::new(heads.map(|id| lang.text(id))).right([2]);
    for (id, unit) in units.iter().enumerate() {
        let state =
            if unit.alive { Text::from(lang.text("story-alive")) } else { Text::from(lang.text("story-dead")).bad() };
        table.row([Text::from(&unit.side), narrator.name(id).into(), hp(narrator, unit), state]);
    }
    table
}

fn side_table(lang: Language, units: &[Unit]) -> Table {
    let mut sides = BTreeMap::<&str, (u64, u64)>::new();
    for unit in units {
        let (alive, all) = sides.entry(&unit.side).or_default();
        (*alive, *all) = (*alive + u64::from(unit.alive), *all + 1);
    }
    let mut table = Table::default();
    for (side, (alive, all)) in sides {
        table.row([side.into(), say!(lang, "story-side-alive", alive, units = all)]);
    }
    table
}
