//! Every unit's stats, as one column each.

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use turnwright_budget::{charge, poll};
use turnwright_ir::{Cells, MAX_CELLS};
use turnwright_syntax::Mistake;

use super::lineup::Lineup;
use super::rolled::add_rolled_stats;
use super::{Stat, World};
use crate::HAS_HP;
use crate::data::{Column, ColumnBuilder, Item, Spec};

/// More starting units than this are refused before any is built. Most games reach [`MAX_CELLS`] with far fewer.
const MAX_UNITS: usize = 50_000_000;
/// The most units that one side can have summoned at once.
const MAX_ROOM: i64 = 10_000;
/// The most units on one side's field, where there are reserves.
const MAX_FIELD: i64 = 64;
/// Fields that every unit has, and that no stat can be called.
const RESERVED: [&str; 4] = ["alive", "side", "base", HAS_HP];

/// The starting units have the first slots, in the order given. Each side's room for summons follows.
pub(crate) struct Roster {
    pub starting: usize,
    pub slots: usize,
    pub side: Cells,
    pub stats: Vec<Stat>,
    /// The side and the name of each kind of unit that can be summoned.
    pub summons: Vec<(usize, i64)>,
    members: OnceLock<Vec<Arc<Vec<u32>>>>,
}

impl Default for Roster {
    fn default() -> Roster {
        Roster {
            starting: 0,
            slots: 0,
            side: Vec::new().into(),
            stats: Vec::new(),
            summons: Vec::new(),
            members: OnceLock::new(),
        }
    }
}

impl Roster {
    /// A small roster is looked through whole, and a larger one keeps counts and lists.
    pub fn is_small(&self) -> bool {
        self.slots <= 16
    }

    pub fn stat(&self, name: &str) -> Option<&Stat> {
        self.stats.iter().find(|stat| stat.spec.name == name)
    }

    /// A side's slots. They are listed only when asked for, since a large roster may never need them.
    pub fn members(&self, side: usize) -> Arc<Vec<u32>> {
        let all = self.members.get_or_init(|| {
            let mut members: Vec<Vec<u32>> = Vec::new();
            for slot in 0..self.slots {
                let side = Column::whole(&self.side, slot) as usize;
                if side >= members.len() {
                    members.resize(side + 1, Vec::new());
                }
                members[side].push(slot as u32);
            }
            members.into_iter().map(Arc::new).collect()
        });
        all.get(side).cloned().unwrap_or_default()
    }
}

/// A line-up with the side of each unit.
pub(super) type LineupWithSides = (Lineup, Cells);

impl World {
    pub(super) fn build_roster(&mut self) -> Result<(), Mistake> {
        let root = self.root.clone();
        let mut stats = self.declared_stats()?;
        self.check_unit_count()?;
        let (mut units, mut summons, mut room) = (self.shared_table(&stats)?, Vec::new(), Vec::new());
        let mut known = stats.clone();
        for (index, side) in root.all("sides").iter().enumerate() {
            let placed = |lineup: Lineup| (Cells::Same { value: (index as i64).into(), len: lineup.rows }, lineup);
            units.extend(
                self.lineups(side, "units", &stats)?.into_iter().map(placed).map(|(side, lineup)| (lineup, side)),
            );
            // What is summoned may give any stat that a table of units has brought.
            units.iter().try_for_each(|(lineup, _)| self.adopt_columns(lineup, &mut known))?;
            summons.extend(
                self.lineups(side, "summons", &known)?.into_iter().map(placed).map(|(side, lineup)| (lineup, side)),
            );
            room.extend(std::iter::repeat_n(
                index as i64,
                side.formula("room").map_or(Ok(0), |it| self.whole(it, MAX_ROOM))?
                    * if self.has_spare_slots() { 2 } else { 1 },
            ));
            side.formula("field").or(root.formula("field")).map(|field| self.whole(field, MAX_FIELD)).transpose()?;
        }
        let starting: usize = units.iter().map(|(lineup, _)| lineup.rows).sum();
        self.roster.starting = starting;
        units.iter().chain(&summons).try_for_each(|(lineup, _)| self.adopt_columns(lineup, &mut stats))?;
        stats.retain(|stat| stat.given || !["hp", "key", "wave", "enters", "immune_to"].contains(&&*stat.spec.name));
        let may_lack_hp = units.iter().chain(&summons).any(|(lineup, _)| lineup.may_lack("hp"));
        let hp_has_no_default = stats.iter().any(|stat| stat.spec.name == "hp" && stat.spec.default.is_none());
        if self.format().allows_units_without_hp() && may_lack_hp && hp_has_no_default {
            stats.push(Stat::new(Spec::plain(HAS_HP, &root.span, Item::Flag, false), None));
        }
        let lineups: Vec<&Lineup> = units.iter().chain(&summons).map(|(lineup, _)| lineup).collect();
        add_rolled_stats(&lineups, &mut stats)?;
        let parts = self.starting_values(&units, room.len(), &summons, &stats);
        self.roster.slots = starting + room.len();
        let parts = match parts {
            Ok(parts) => parts,
            Err(mistake) => {
                // The scripts can still be checked, since that needs only the names and types of the stats.
                self.roster.stats = stats;
                return Err(mistake);
            }
        };
        for (at, stat) in stats.iter_mut().enumerate() {
            stat.values = joined(&stat.spec, parts.iter().map(|(rows, columns)| (*rows, &columns[at])))?;
        }
        stats.iter().try_for_each(|stat| reserve_list_cells(stat, self.roster.slots))?;
        let sides: Vec<Column> =
            units.into_iter().map(|(_, side)| side).chain([room.into()]).map(Column::Plain).collect();
        self.roster.side = joined(&stats[0].spec, sides.iter().map(|side| (side.cells().len(), side)))?.cells().clone();
        self.roster.stats = stats;
        Ok(())
    }

    /// For each line-up, then the room for summons, then what can be summoned: how many rows it has, and its stats.
    fn starting_values(
        &mut self,
        units: &[LineupWithSides],
        room: usize,
        summons: &[LineupWithSides],
        stats: &[Stat],
    ) -> Result<Vec<(usize, Vec<Column>)>, Mistake> {
        let mut parts = units.iter().map(|placed| self.complete(placed, stats)).collect::<Result<Vec<_>, _>>()?;
        parts.extend((room > 0).then(|| (room, stats.iter().map(|stat| blank(&stat.spec, room)).collect())));
        for placed @ (lineup, side) in summons {
            let (rows, columns) = self.complete(placed, stats)?;
            let naming = stats
                .iter()
                .position(|stat| stat.spec.name == if lineup.gives("key") { "key" } else { "name" })
                .unwrap_or(0);
            let name = |row| (Column::whole(side, row) as usize, Column::whole(columns[naming].cells(), row));
            self.roster.summons.extend((0..rows).map(name));
            parts.push((rows, columns));
        }
        Ok(parts)
    }

    /// Counts before anything is built, so that too many units are refused at once.
    fn check_unit_count(&self) -> Result<(), Mistake> {
        let work_left = self.work_left.load(Ordering::Relaxed);
        let mut units = 0;
        for owner in self.root.get("roster").into_iter().chain(self.root.all("sides")) {
            units += self.count_units(owner);
            if units > MAX_UNITS {
                let place = owner.get("units").map_or(&owner.span, |units| &units.key_span);
                return Err(Mistake::at(place, format!("a fight may have at most {MAX_UNITS} units")));
            }
        }
        // Building the units works out the same formulas again, and they must not count twice.
        self.work_left.store(work_left, Ordering::Relaxed);
        Ok(())
    }

    /// The name first, then the game's own stats, then those that any game's units may give.
    fn declared_stats(&self) -> Result<Vec<Stat>, Mistake> {
        let standard =
            |name, item, list| Stat { given: false, ..Stat::new(Spec::plain(name, &self.root.span, item, list), None) };
        let mut stats = vec![standard("name", Item::Name, false)];
        for node in self.root.all("stats") {
            if node.name == "name" || RESERVED.contains(&&*node.name) {
                return Err(Mistake::at(&node.key_span, format!("every unit has `{}` already", node.name)));
            }
            stats.push(self.declared_stat(node)?);
        }
        let all = [
            standard("key", Item::Name, false),
            standard("hp", Item::Number, false),
            standard("wave", Item::Number, false),
            standard("tactics", Item::Name, false),
            standard("skills", Item::Skill, true),
            standard("statuses", Item::Status, true),
            standard("immune_to", Item::Status, true),
        ];
        let latecomers = self.format().has_latecomers().then(|| standard("enters", Item::Number, false));
        for stat in all.into_iter().chain(latecomers) {
            match stats.iter_mut().find(|own| own.spec.name == stat.spec.name) {
                Some(own) if fits(&own.spec, &stat.spec) && !(own.is_derived() && own.spec.name == "hp") => {
                    own.spec.item = stat.spec.item
                }
                Some(own) => {
                    return Err(Mistake::at(
                        &own.spec.span,
                        format!("`{}` has a meaning to the engine, which this doesn't fit", own.spec.name),
                    ));
                }
                None => stats.push(stat),
            }
        }
        Ok(stats)
    }

    /// The units of `[roster]`, each on the side that its row names.
    fn shared_table(&mut self, stats: &[Stat]) -> Result<Vec<LineupWithSides>, Mistake> {
        let Some((roster, column)) = self.root.get("roster").and_then(|it| Some((it.clone(), it.get("side")?.clone())))
        else {
            return Ok(Vec::new());
        };
        let (lineups, name) = (self.lineups(&roster, "units", stats)?, column.as_text().unwrap_or_default());
        let placed = |lineup: Lineup| {
            let is_name = lineup
                .layers
                .iter()
                .any(|it| it.sheet.spec.column(name).is_some_and(|at| it.sheet.spec.columns[at].item == Item::Name));
            let Some(Column::Plain(Cells::Whole(sides))) = lineup.whole_column(name)?.filter(|_| is_name) else {
                return Err(Mistake::at(&column.span, "this must be a column of names that is never empty"));
            };
            let count = self.root.all("sides").len();
            let wrong = sides.iter().enumerate().find(|&(_, side)| side as usize >= count);
            match wrong {
                Some((row, side)) => {
                    Err(Mistake::unknown(&lineup.place(name, row), "side", self.names.text(side), self.side_names()))
                }
                None => Ok((lineup, Cells::Whole(sides))),
            }
        };
        lineups.into_iter().map(placed).collect()
    }

    /// Every column of a line-up is a stat.
    fn adopt_columns(&self, lineup: &Lineup, stats: &mut Vec<Stat>) -> Result<(), Mistake> {
        poll()?;
        let side_column = self.root.get("roster").and_then(|roster| roster.text("side"));
        for column in
            lineup.layers.iter().flat_map(|layer| &layer.sheet.spec.columns).filter(|it| Some(&*it.name) != side_column)
        {
            let item = if column.item == Item::Formula { Item::Number } else { column.item };
            let spec = Spec {
                options: column.options.clone(),
                optional: true,
                ..Spec::plain(&column.name, &column.span, item, column.list)
            };
            match stats.iter_mut().find(|stat| stat.spec.name == column.name) {
                Some(stat) if fits(&spec, &stat.spec) && !stat.is_derived() => stat.given = true,
                Some(_) => {
                    return Err(Mistake::at(
                        &column.span,
                        format!("this column doesn't fit the stat `{}`", column.name),
                    )
                    .help("give both one type"));
                }
                None if RESERVED.contains(&&*column.name) => {
                    let help = format!(
                        "call it something else, with `headers = [\"{}\"]` if the sheet keeps this heading",
                        column.name
                    );
                    return Err(
                        Mistake::at(&column.span, format!("every unit has `{}` already", column.name)).help(help)
                    );
                }
                None => stats.push(Stat::new(Spec { options: Vec::new(), ..spec }, None)),
            }
        }
        Ok(())
    }
}

/// A list that can change takes its greatest length for every unit once it is lowered, however short it starts.
fn reserve_list_cells(stat: &Stat, slots: usize) -> Result<(), Mistake> {
    let cells = slots.saturating_mul(stat.most.unwrap_or(0));
    if cells > MAX_CELLS {
        let message =
            format!("`{}` takes {cells} cells for all the units, and a game may have {MAX_CELLS}", stat.spec.name);
        return Err(Mistake::at(&stat.spec.span, message).help("lower its `most`"));
    }
    Ok(charge(cells.saturating_mul(size_of::<i64>()))?)
}

pub(super) fn fits(given: &Spec, wanted: &Spec) -> bool {
    given.list == wanted.list && (given.item == wanted.item || given.item.is_text() && wanted.item.is_text())
}

pub(super) fn blank(spec: &Spec, len: usize) -> Column {
    let same = |value: i64| Cells::Same { value: value.into(), len };
    if spec.list {
        Column::Lists { starts: same(0), lens: same(0), items: Vec::new().into() }
    } else {
        Column::Plain(same(spec.item.blank()))
    }
}

/// Columns end to end. One alone is shared, and not copied.
fn joined<'a>(spec: &Spec, parts: impl Iterator<Item = (usize, &'a Column)>) -> Result<Column, Mistake> {
    let parts: Vec<_> = parts.filter(|(rows, _)| *rows > 0).collect();
    if let [(_, only)] = parts[..] {
        return Ok(only.clone());
    }
    let rows = parts.iter().map(|(rows, _)| rows).sum();
    if spec.list && parts.iter().all(|(_, part)| part.cells().is_empty()) {
        return Ok(blank(spec, rows));
    }
    let spec = Spec { default: None, ..spec.clone() };
    let mut all = ColumnBuilder::new(&spec, rows)?;
    for (rows, part) in parts {
        poll()?;
        match part.cells() {
            _ if spec.list => (0..rows).try_for_each(|row| all.push_list(part.numbers(row).collect()))?,
            Cells::Whole(values) => values.iter().for_each(|value| all.push_checked(value)),
            values => values.iter().try_for_each(|value| all.push_number(value))?,
        }
    }
    Ok(all.finish()?.values)
}
