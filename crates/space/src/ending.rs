//! Reading how a fight ended, and what it has added up.

use turnwright_fight::words::suggest;
use turnwright_fight::{Error, Result};
use turnwright_machine::{Cell, Executable, Machine, Trace, Watched};
use turnwright_number::Number;
use turnwright_rules::Legend;

use crate::Space;

/// The index of the rounds among the totals. The game's measures follow.
pub const ROUNDS: usize = 0;

/// Each unit's own fate is followed only if there are this few.
const FEW_UNITS: usize = 32;

/// What sets one ending apart from another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ending {
    /// The index of the side that won.
    pub winner: Option<usize>,
    /// The reason, as an index into the legend's names.
    pub reason: usize,
    /// Whether it meets the goal if there is one, or else is a win for a free side.
    pub is_goal: bool,
    /// How many of each side live.
    pub alive: Vec<u32>,
    /// A bit for each of the [distinct units](Space::distinct_units) that lives.
    pub living: u32,
}

#[derive(Clone)]
pub(crate) struct EndingCells {
    /// Each with whether it is in the scope.
    totals: Vec<(Cell, bool)>,
    winner: Cell,
    reason: Cell,
    goal: Option<Cell>,
    /// Whether each slot's unit lives, and its side.
    slots: Vec<[Cell; 2]>,
    distinct_units: Vec<usize>,
}

impl EndingCells {
    pub fn new(legend: &Legend, executable: &Executable, measures: Option<&[String]>) -> EndingCells {
        let (units, cell) = (&legend.units, |array| executable.cell(array, 0));
        let is_wanted = |name| measures.is_none_or(|wanted| wanted.contains(name));
        let measures = legend.measures.iter().map(|measure| (cell(measure.cell), is_wanted(&measure.name)));
        let followed = 0..if units.starting <= FEW_UNITS { units.starting } else { 0 };
        EndingCells {
            totals: [(cell(legend.ending.rounds), true)].into_iter().chain(measures).collect(),
            winner: cell(legend.ending.winner),
            reason: cell(legend.ending.reason),
            goal: legend.ending.goal.map(cell),
            slots: (0..units.slots).map(|slot| [units.alive, units.side].map(|it| executable.cell(it, slot))).collect(),
            distinct_units: followed.filter(|unit| !legend.analysis.unordered.contains(unit)).collect(),
        }
    }
}

impl Space {
    /// The names of the totals: `rounds`, and then the measures.
    pub fn total_names(&self) -> impl Iterator<Item = &str> + Clone {
        ["rounds"].into_iter().chain(self.legend.measures.iter().map(|measure| measure.name.as_str()))
    }

    /// The index of `rounds` or of a measure among the totals.
    pub fn total_named(&self, name: &str) -> Result<usize> {
        let unknown =
            || format!("there is no measure `{name}`\nhelp: {}", suggest(name, "measures", self.total_names()));
        self.total_names().position(|total| total == name).ok_or_else(|| Error::BadInput(unknown()))
    }

    /// The cell that holds one of the totals.
    pub fn total_cell(&self, total: usize) -> &Cell {
        &self.ending.totals[total].0
    }

    /// Starts to watch the totals of a machine for changes.
    pub fn watch_totals(&self) -> Watched {
        let wanted = self.ending.totals.iter().filter(|(_, is_wanted)| *is_wanted);
        self.executable.watch(&wanted.map(|(cell, _)| cell.clone()).collect::<Vec<_>>())
    }

    /// The starting units whose own fates an [`Ending`] tells. Like units are left out whether or not they are sorted,
    /// so that no short cut changes an answer.
    pub fn distinct_units(&self) -> &[usize] {
        &self.ending.distinct_units
    }

    /// The name and the side that a unit starts with.
    pub fn starting_unit(&self, unit: usize) -> (String, String) {
        let (machine, legend) = (self.machine(), &self.legend);
        let name = machine
            .get(legend.units.name, unit)
            .to_index()
            .and_then(|name| legend.names.get(name).map(ToString::to_string));
        let side = self.side_of(&machine, unit).map(|side| legend.sides[side].name.clone());
        (name.unwrap_or_default(), side.unwrap_or_default())
    }

    /// The index of the side of the unit in a slot.
    pub fn side_of(&self, machine: &Machine, slot: usize) -> Option<usize> {
        index_in(machine, &self.ending.slots[slot][1])
    }

    /// Whether the unit in a slot lives.
    pub fn is_alive(&self, machine: &Machine, slot: usize) -> bool {
        machine.read_whole(&self.ending.slots[slot][0]) == Some(1)
    }

    pub(crate) fn read_totals(&self, machine: &Machine) -> Vec<Number> {
        let read = |(cell, is_wanted): &(Cell, bool)| if *is_wanted { machine.read(cell) } else { Number::ZERO };
        self.ending.totals.iter().map(read).collect()
    }

    pub(crate) fn read_every_total(&self, machine: &Machine) -> Vec<Number> {
        self.ending.totals.iter().map(|(cell, _)| machine.read(cell)).collect()
    }

    pub(crate) fn read_rounds(&self, machine: &Machine) -> u64 {
        machine.read_whole(&self.ending.totals[ROUNDS].0).map_or(u64::MAX, i64::unsigned_abs)
    }

    pub(crate) fn is_goal(&self, machine: &Machine) -> bool {
        match &self.ending.goal {
            Some(goal) => index_in(machine, goal) == Some(1),
            None => index_in(machine, &self.ending.winner).is_some_and(|side| self.free.contains(&side)),
        }
    }

    /// Notes that the caller turns on all that a traced move left in the totals and the [`Ending`].
    pub fn read_traced_ending(&self, machine: &Machine, trace: &mut Trace) {
        let EndingCells { totals, winner, reason, goal, slots, .. } = &self.ending;
        let cells = totals.iter().map(|(cell, _)| cell).chain([winner, reason]).chain(goal);
        cells.chain(slots.first().into_iter().flatten()).for_each(|cell| machine.read_traced(cell.array(), trace));
    }

    pub(crate) fn read_ending(&self, machine: &Machine, ending: &mut Ending) {
        let cells = &self.ending;
        ending.winner = index_in(machine, &cells.winner);
        ending.reason = index_in(machine, &cells.reason).unwrap_or_default();
        ending.is_goal = self.is_goal(machine);
        let lives = |&slot: &usize| self.is_alive(machine, slot);
        ending.living = cells.distinct_units.iter().rev().fold(0, |bits, unit| bits << 1 | u32::from(lives(unit)));
        ending.alive.clear();
        ending.alive.resize(self.legend.sides.len(), 0);
        let sides = (0..cells.slots.len()).filter(lives).filter_map(|slot| self.side_of(machine, slot));
        sides.for_each(|side| ending.alive[side] += 1);
    }
}

#[inline]
pub(crate) fn index_in(machine: &Machine, cell: &Cell) -> Option<usize> {
    usize::try_from(machine.read_whole(cell)?).ok()
}
