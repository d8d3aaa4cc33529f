//! A fight's units in the columns that a machine keeps. A long roster goes to JSON from those, and is never built.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use turnwright_ir::Cells;
use turnwright_machine::Machine;
use turnwright_number::Number;
use turnwright_rules::{HAS_HP, Kind, Legend, Stat};

use crate::outcome::is_shown;
use crate::{Control, Result, Unit, Value};

/// Every unit of a fight. As JSON, it is a list of [`Unit`]s.
#[derive(Serialize)]
#[serde(untagged)]
pub enum UnitTable {
    /// The units that started the fight.
    Columns(UnitColumns),
    /// Those of a game with summons, which only its events tell of.
    Listed(Vec<Unit>),
}

/// The units that started a fight, as they stood at one time.
pub struct UnitColumns {
    legend: Arc<Legend>,
    names: Cells,
    sides: Cells,
    alive: Cells,
    stats: Vec<Column>,
}

/// One stat of every unit.
struct Column {
    name: Arc<str>,
    kind: Kind,
    cells: Cells,
    list: Option<[Cells; 2]>,
}

/// A [`Unit`] that borrows its text.
#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    side: &'a str,
    alive: bool,
    hp: Option<Number>,
    stats: RowStats<'a>,
}

struct RowStats<'a> {
    legend: &'a Legend,
    shown: &'a [&'a Column],
    slot: usize,
}

/// A [`Value`] that borrows its text.
#[derive(Serialize)]
#[serde(untagged)]
enum RowValue<'a> {
    Name(Option<&'a str>),
    Other(Value),
}

impl UnitTable {
    /// The list, unless the time runs out or the work is cancelled while it is made.
    pub fn to_list(&self, control: &Control) -> Result<Vec<Unit>> {
        const UNITS_PER_POLL: usize = 1 << 12;
        let (each, watch) = match self {
            UnitTable::Columns(columns) => (columns.units(), control.watch()),
            UnitTable::Listed(units) => return Ok(units.clone()),
        };
        let mut units = Vec::with_capacity(each.len());
        for unit in each {
            units.push(unit);
            if units.len() % UNITS_PER_POLL == 0 {
                watch.check()?;
            }
        }
        Ok(units)
    }
}

impl UnitColumns {
    pub(crate) fn read(legend: &Arc<Legend>, machine: &Machine) -> UnitColumns {
        let units = &legend.units;
        let [names, sides, alive] = [units.name, units.side, units.alive].map(|array| machine.get_all(array));
        let stats = units.stats.iter().map(|stat| Column::read(stat, machine)).collect();
        UnitColumns { legend: legend.clone(), names, sides, alive, stats }
    }

    pub(crate) fn units(&self) -> impl ExactSizeIterator<Item = Unit> {
        (0..self.legend.units.starting).map(|slot| {
            let stats = self.stats.iter().map(|column| (column.name.clone(), column.value(&self.legend, slot)));
            let (name, side, alive) = self.identity(slot);
            Unit::new(name.into(), side.into(), alive, stats.collect())
        })
    }

    /// A unit's name, its side's name, and whether it lives.
    fn identity(&self, slot: usize) -> (&str, &str, bool) {
        let side = cell(&self.sides, slot).to_index().and_then(|side| self.legend.sides.get(side));
        let name = name_in(&self.legend, &self.names, slot).unwrap_or_default();
        (name, side.map_or("", |side| &side.name), !cell(&self.alive, slot).is_zero())
    }
}

impl Serialize for UnitColumns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (legend, named) = (&*self.legend, |name: &str| self.stats.iter().find(|column| &*column.name == name));
        let shown =
            [false, true].map(|has_hp| Vec::from_iter(self.stats.iter().filter(|it| is_shown(&it.name, has_hp))));
        let (hp, has_hp) = (named("hp"), named(HAS_HP));
        serializer.collect_seq((0..legend.units.starting).map(|slot| {
            let (name, side, alive) = self.identity(slot);
            let has_hp = has_hp.is_none_or(|column| !cell(&column.cells, slot).is_zero());
            let hp = hp.filter(|_| has_hp).and_then(|column| column.value(legend, slot).number().cloned());
            Row { name, side, alive, hp, stats: RowStats { legend, shown: &shown[usize::from(has_hp)], slot } }
        }))
    }
}

impl Serialize for RowStats<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = |column: &Column| match (column.kind, &column.list) {
            (Kind::Name, None) => RowValue::Name(name_in(self.legend, &column.cells, self.slot)),
            _ => RowValue::Other(column.value(self.legend, self.slot)),
        };
        serializer.collect_map(self.shown.iter().map(|column| (&*column.name, value(column))))
    }
}

impl Column {
    fn read(stat: &Stat, machine: &Machine) -> Column {
        let list = stat.list.map(|(starts, lengths)| [starts, lengths].map(|array| machine.get_all(array)));
        Column { name: stat.name.as_str().into(), kind: stat.kind, cells: machine.get_all(stat.cells), list }
    }

    #[inline]
    fn value(&self, legend: &Legend, slot: usize) -> Value {
        let one = |at| Value::from_cell(legend, self.kind, cell(&self.cells, at));
        let Some(list) = &self.list else { return one(slot) };
        let [start, length] = list.each_ref().map(|cells| cell(cells, slot).to_index().unwrap_or(0));
        Value::List((start..start + length).map(one).collect())
    }
}

#[inline]
fn name_in<'a>(legend: &'a Legend, cells: &Cells, at: usize) -> Option<&'a str> {
    legend.names.get(cell(cells, at).to_index()?).map(|name| name.as_str())
}

#[inline]
fn cell(cells: &Cells, at: usize) -> Number {
    cells.get(at).unwrap_or_default()
}
