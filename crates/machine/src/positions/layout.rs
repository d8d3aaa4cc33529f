//! Which words make up a position at one place.

use std::ops::Range;

use turnwright_ir::{ArrayId, Dice, Role, Stream};
use turnwright_number::Number;
use turnwright_passes::{Array, Code, FORGOTTEN, Op, Pc, SENTINEL, Slot, Units, header};

use crate::machine::STREAMS;
use crate::memory::Memory;
use crate::{Executable, Reduction};

/// A fork copies the words between two that matter, unless there are more than this.
const WIDEST_GAP: usize = 48;

#[derive(Default)]
pub struct PositionLayout {
    pub path: u64,
    pub pc: Pc,
    /// Where each word comes from, in order of address.
    pub slots: Vec<Slot>,
    /// The streams whose states are the first words.
    pub streams: Vec<Stream>,
    /// What restoring writes besides the position.
    pub fixed: Vec<(Slot, i64)>,
    pub fixed_bigs: Vec<(Slot, Number)>,
    /// The units that have something to forget.
    pub units: Vec<Unit>,
    /// Sets of units that may swap, each unit as its words.
    pub interchangeable: Vec<Vec<Vec<usize>>>,
    /// Whether it has no streams, no lists and no units that may swap.
    pub is_plain: bool,
    /// The cells that the caller reads though the position lacks them, and those that say which units are forgotten.
    pub read_by_caller: Vec<Slot>,
    /// The words after the header that a fork copies. They cover all that restoring writes.
    pub spans: Vec<Range<usize>>,
    /// Where each function that it is in notes its call.
    pub callers: Vec<Slot>,
    pub lists: Vec<List>,
}

pub struct Unit {
    pub alive: Slot,
    /// The words to forget while it is dead.
    pub words: Vec<usize>,
}

/// A live scratch array.
pub struct List {
    pub used: ArrayId,
    pub base: Slot,
    pub words: Range<usize>,
}

/// The cells of an array that change, each with its address.
fn changing(array: &Array) -> impl Iterator<Item = (usize, Slot)> {
    array.base.into_iter().flat_map(|base| (0..array.len).zip(base..)).filter(|&(index, _)| array.stored.at(index))
}

fn used_streams(code: &Code) -> Vec<Stream> {
    let is_used = |&stream: &Stream| code.dice == Dice::Seeded && code.ops.iter().any(|op| op.stream() == Some(stream));
    STREAMS.into_iter().filter(is_used).collect()
}

impl PositionLayout {
    /// `pcs` are the calls, the outermost first, and then the stop.
    pub fn new(executable: &Executable, path: u64, pcs: &[Pc]) -> PositionLayout {
        let (code, reduction) = (&executable.code, executable.reduction());
        let (slots, cells) = (executable.slot_liveness(), executable.cell_liveness());
        let (&pc, calls) = pcs.split_last().expect("a path ends at a stop");
        let mut layout = PositionLayout { path, pc, streams: used_streams(code), ..PositionLayout::default() };
        layout.slots.extend(layout.streams.iter().map(|&stream| header::generator(stream) as Slot));
        layout.slots.extend(pcs.iter().flat_map(|&pc| slots.before(code, pc)));
        layout.add_cells(code, reduction, cells.at(code, calls.iter().map(|call| call + 1).chain([pc])));
        for (&call, &inner) in calls.iter().zip(&pcs[1..]) {
            let caller = code.functions[code.function_at(inner)].caller;
            layout.fixed.push((caller, call.into()));
            layout.callers.push(caller);
        }
        if let Some(units) = &code.units {
            layout.add_units(code, reduction, units);
            let is_bare =
                |&pc: &Pc| matches!(code.ops[pc as usize], Op::Call { bare: true, .. } | Op::Pause { bare: true, .. });
            if reduction.unit_order && pcs.iter().all(is_bare) && layout.lists.is_empty() {
                layout.add_interchangeable(code, units);
            }
        }
        layout.is_plain = layout.streams.is_empty() && layout.lists.is_empty() && layout.interchangeable.is_empty();
        layout.spans = layout.find_spans();
        let is_state = |array: &Array| matches!(array.role, Role::State | Role::Clock);
        let is_read =
            |array: &&Array| array.observed && (!is_state(array) || reduction.watched.contains(&array.source));
        let observed = code.arrays.iter().filter(is_read).flat_map(Array::slots);
        let alive = layout.units.iter().map(|unit| unit.alive);
        layout.read_by_caller = observed.filter(|&slot| layout.word_of(slot).is_none()).chain(alive).collect();
        layout
    }

    fn find_spans(&self) -> Vec<Range<usize>> {
        let fixed = self.fixed.iter().map(|cell| cell.0).chain(self.fixed_bigs.iter().map(|cell| cell.0));
        let mut slots: Vec<usize> = self.slots.iter().copied().chain(fixed).map(|slot| slot as usize).collect();
        slots.retain(|&slot| slot >= header::WORDS);
        slots.sort_unstable();
        let near = slots.chunk_by(|before, after| after - before <= WIDEST_GAP);
        near.map(|slots| slots[0]..slots[slots.len() - 1] + 1).collect()
    }

    pub fn word_of(&self, slot: Slot) -> Option<usize> {
        self.slots.binary_search(&slot).ok()
    }

    fn word_of_cell(&self, array: &Array, index: usize) -> Option<usize> {
        self.word_of(array.base? + index as Slot)
    }

    fn add_cells(&mut self, code: &Code, reduction: &Reduction, is_live: impl Fn(ArrayId, usize) -> bool) {
        let is_length = |id| code.arrays.iter().any(|list| list.role == Role::Scratch { used: id });
        let mut lists = Vec::new();
        for (id, array) in (0..).map(ArrayId).zip(&code.arrays) {
            // A list in the making is like a register, and so is its length: neither is state once it is dead.
            let is_state =
                array.role == Role::State || array.role == Role::Clock && array.base.is_some() && !is_length(id);
            let is_kept = is_state && !reduction.drops_dead_cells(array);
            let before = self.slots.len();
            self.slots.extend(changing(array).filter(|&(index, _)| is_kept || is_live(id, index)).map(|cell| cell.1));
            if let (Role::Scratch { used }, Some(base), true) = (array.role, array.base, self.slots.len() > before) {
                lists.push((used, base, array.len as Slot));
                let used = &code.arrays[used.index()];
                self.slots.extend(changing(used).take(1).map(|cell| cell.1));
            }
        }
        self.slots.sort_unstable();
        self.slots.dedup();
        let first_from = |slot| self.slots.partition_point(|&other| other < slot);
        let list = |(used, base, len)| List { used, base, words: first_from(base)..first_from(base + len) };
        self.lists = lists.into_iter().map(list).collect();

        let is_reset = |array: &&Array| {
            !array.in_transit && !matches!(array.role, Role::Tally | Role::Input | Role::Scratch { .. })
        };
        for array in code.arrays.iter().filter(is_reset) {
            for (index, slot) in changing(array).filter(|cell| self.slots.binary_search(&cell.1).is_err()) {
                let first = match array.role {
                    Role::State => FORGOTTEN.into(),
                    Role::Total => array.zero.into(),
                    _ => array.cells.get(index).unwrap_or(array.zero.into()),
                };
                match first.to_i64().filter(|&word| word != SENTINEL) {
                    Some(word) => self.fixed.push((slot, word)),
                    None => self.fixed_bigs.push((slot, first)),
                }
            }
        }
    }

    fn add_units(&mut self, code: &Code, reduction: &Reduction, units: &Units) {
        let alive = &code.arrays[units.alive.index()];
        for (unit, alive) in changing(alive) {
            let forgettable = cells_of(code, units, unit).filter(|(array, ..)| reduction.drops_dead_units(array));
            let words: Vec<usize> =
                forgettable.filter_map(|(array, index, _)| self.word_of_cell(array, index)).collect();
            if !words.is_empty() {
                self.units.push(Unit { alive, words });
            }
        }
    }

    /// Units may swap if each of their cells is a word of the position in all, or the same in all, or matters in none.
    fn add_interchangeable(&mut self, code: &Code, units: &Units) {
        for set in &units.unordered {
            let mut groups: Vec<(Vec<_>, Vec<Vec<usize>>)> = Vec::new();
            for &unit in set {
                let (mut likeness, mut words) = (Vec::new(), Vec::new());
                for (array, index, is_read) in cells_of(code, units, unit) {
                    let word = self.word_of_cell(array, index);
                    let constant = array.cells.get(index).filter(|_| is_read && !array.stored.at(index));
                    likeness.push((word.is_some(), constant));
                    words.extend(word);
                }
                match groups.iter_mut().find(|group| group.0 == likeness) {
                    Some(group) => group.1.push(words),
                    None => groups.push((likeness, vec![words])),
                }
            }
            self.interchangeable.extend(groups.into_iter().map(|group| group.1).filter(|group| group.len() > 1));
        }
    }

    /// Sets to 0 the words of dead units.
    #[inline(always)]
    pub fn blank_the_dead(&self, memory: &[i64], words: &mut [i64]) {
        for unit in &self.units {
            if memory[unit.alive as usize] == 0 {
                unit.words.iter().for_each(|&word| words[word] = 0);
            }
        }
    }

    /// Sets to 0 the words past the end of each list.
    pub fn blank_list_ends(&self, code: &Code, memory: &Memory, words: &mut [i64]) {
        for list in &self.lists {
            let used = memory.value(code, list.used, 0).to_i64().unwrap_or(i64::MAX);
            let unused = list.words.clone().filter(|&word| i64::from(self.slots[word] - list.base) >= used);
            unused.for_each(|word| words[word] = 0);
        }
    }

    /// An insertion sort, since a move leaves the units nearly in order.
    pub fn sort_units(&self, words: &mut [i64]) {
        for units in &self.interchangeable {
            for sorted in 1..units.len() {
                for pair in units[..=sorted].windows(2).rev() {
                    if pair[0].iter().map(|&word| words[word]).le(pair[1].iter().map(|&word| words[word])) {
                        break;
                    }
                    pair[0].iter().zip(&pair[1]).for_each(|(&a, &b)| words.swap(a, b));
                }
            }
        }
    }
}

/// Each cell that holds something of a unit, with whether the rules read its array.
fn cells_of<'a>(code: &'a Code, units: &'a Units, unit: usize) -> impl Iterator<Item = (&'a Array, usize, bool)> {
    units.arrays.iter().flat_map(move |&(id, is_read)| {
        let parts = [id].into_iter().chain(code.arrays[id.index()].bottoms).map(|part| &code.arrays[part.index()]);
        parts.flat_map(move |array| {
            let each = array.len / units.count;
            (unit * each..(unit + 1) * each).map(move |index| (array, index, is_read))
        })
    })
}
