//! The arrays of a fight, and reading and writing what they hold.

mod bounds;
mod breakdown;
mod causes;
mod changes;
mod derived;
mod ending;
mod events;
mod magnitudes;
mod rows;
mod skills;
mod stats;
mod statuses;
mod tallies;
mod units;

use std::collections::HashMap;
use std::rc::Rc;

use turnwright_ir::{Array, ArrayId, BinaryOp, Cells, Inst, Operand, Role};
use turnwright_number::Number;
use turnwright_syntax::Span;

use super::code::whole;
use super::value::{Among, Items, List, Scratch, Type, Value};
use super::{Lowered, Lowerer, Style};
use crate::Purpose;
use crate::data::Item;
use crate::file::Mode;

#[derive(Default)]
pub(super) struct Memory {
    /// For an array and some sides, the one value that their units all start with, if there is one.
    uniform: HashMap<(ArrayId, u64), Option<Number>>,
    pub arrays: Vec<Array>,
    pub notes: Vec<Notes>,
    named: HashMap<String, ArrayId, foldhash::fast::RandomState>,
    piles: HashMap<String, Rc<Scratch>>,
    kept: derived::KeptStats,
    /// Whether some list got the default room, for want of a bound.
    pub has_unbounded_list: bool,
}

/// What lowering knows of an array.
#[derive(Clone, Default)]
pub(super) struct Notes {
    pub life: Life,
    /// How many cells each unit has, or 0 if it isn't laid out by unit.
    pub per_unit: usize,
    /// The sides whose cells are known to be stored to.
    pub stored: u64,
    /// How many stores to it have been written.
    stores: usize,
    /// The sides whose cells have been taken to be constant.
    assumed: u64,
    /// Whether a saved start has replaced its cells.
    resumed: bool,
    pub holds_names: bool,
    /// Whether a rule reads it, even a cell that is known on loading.
    pub is_read: bool,
    /// Whether it holds the items of a list stat or a list var.
    pub is_list: bool,
    /// Whether it says where a list that never changes is kept, or how long that is.
    pub locates_a_list: bool,
}

impl Memory {
    pub fn find(&self, name: &str) -> Option<ArrayId> {
        self.named.get(name).copied()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Life {
    /// It never changes.
    Data,
    /// It is taken to be constant until a store to it is seen.
    State,
    /// Nothing is assumed.
    #[default]
    Passing,
}

/// An array of the prelude's own, of values of one type.
#[derive(Debug)]
pub(super) struct Store {
    pub array: ArrayId,
    pub item: Type,
}

impl Lowerer<'_> {
    fn add_array(&mut self, name: String, cells: Cells, role: Role, notes: Notes) -> ArrayId {
        self.memory.arrays.push(Array { name, cells, role, observed: false });
        self.memory.notes.push(notes);
        ArrayId(self.memory.arrays.len() as u32 - 1)
    }

    /// The array of this name, which is made the first time that it is asked for.
    pub(super) fn array(
        &mut self,
        name: &str,
        life: Life,
        role: Role,
        per_unit: usize,
        cells: impl FnOnce() -> Cells,
    ) -> ArrayId {
        if let Some(&array) = self.memory.named.get(name) {
            return array;
        }
        let cells = cells();
        let saved = self
            .options
            .start
            .iter()
            .flat_map(|start| &start.arrays)
            .find(|(other, saved)| other == name && saved.len() == cells.len());
        let stored = self.facts.stored.get(name).copied().unwrap_or(0);
        let notes = Notes { life, per_unit, stored, resumed: saved.is_some(), ..Notes::default() };
        let array = self.add_array(name.into(), saved.map_or(cells, |(_, saved)| saved.clone()), role, notes);
        self.memory.named.insert(name.into(), array);
        array
    }

    pub(super) fn data_array(&mut self, name: &str, cells: &Cells) -> ArrayId {
        self.array(name, Life::Data, Role::State, 0, || cells.clone())
    }

    pub(super) fn holding_items(&mut self, array: ArrayId, item: Item) -> ArrayId {
        self.memory.notes[array.index()].holds_names = item.is_text();
        array
    }

    /// State whose cells all start the same.
    pub(super) fn state_array(
        &mut self,
        name: &str,
        role: Role,
        per_unit: usize,
        len: usize,
        value: Number,
    ) -> ArrayId {
        let life = if role == Role::State { Life::State } else { Life::Passing };
        self.array(name, life, role, per_unit, || Cells::Same { value, len })
    }

    /// The cell that counts those in use, and the arrays.
    pub(super) fn scratch_arrays(&mut self, count: usize, room: usize) -> (ArrayId, Vec<ArrayId>) {
        let zeros = |len| Cells::Same { value: Number::ZERO, len };
        let used = self.add_array("length".into(), zeros(1), Role::Note, Notes::default());
        (
            used,
            (0..count)
                .map(|_| self.add_array("list".into(), zeros(room), Role::Scratch { used }, Notes::default()))
                .collect(),
        )
    }

    /// Empties a scratch array.
    pub(super) fn discard(&mut self, array: ArrayId) {
        if let Role::Scratch { used } = self.memory.arrays[array.index()].role {
            self.code.push(Inst::Discard { array });
            self.code.push(Inst::Store { array: used, index: 0.into(), value: 0.into() });
        }
    }

    /// A list that lasts from one function of the prelude to another.
    pub(super) fn pile(&mut self, name: &str, example: &Value, room: usize) -> Rc<Scratch> {
        self.memory.piles.get(name).cloned().unwrap_or_else(|| {
            let pile = Rc::new(self.scratch(&example.type_of().unwrap_or(Type::None).widened(), Some(room)));
            self.memory.arrays[pile.used.index()].role = Role::State;
            self.memory.piles.insert(name.into(), pile.clone());
            pile
        })
    }

    /// Whether the cells of these sides' units are taken to be constant.
    fn is_constant(&mut self, array: ArrayId, sides: u64) -> bool {
        let notes = &mut self.memory.notes[array.index()];
        let assumes = notes.life == Life::State && notes.stored & sides == 0;
        notes.assumed |= if assumes { sides } else { 0 };
        assumes || notes.life == Life::Data
    }

    pub(super) fn ever_changes(&mut self, array: ArrayId) -> bool {
        self.memory.notes[array.index()].resumed || !self.is_constant(array, u64::MAX)
    }

    /// Whether a cell may be read where it isn't needed. Its index must be in range even so. A search may have
    /// forgotten a dead unit's cells.
    pub(super) fn may_read_early(&self, array: ArrayId, index: &Operand) -> bool {
        let Array { name, cells, .. } = &self.memory.arrays[array.index()];
        let is_in_range =
            index.constant().is_some() || self.code.is_slot(index) && cells.len() >= self.world.roster.slots;
        let is_forgettable = self.memory.notes[array.index()].per_unit > 0 && name != "alive";
        is_in_range && !(is_forgettable && self.options.purpose == Purpose::Search)
    }

    /// The one value that these sides' units all start with, if there is one.
    fn uniform(&self, array: ArrayId, among: Among) -> Option<Number> {
        let (cells, roster) = (&self.memory.arrays[array.index()].cells, &self.world.roster);
        let mut values: Box<dyn Iterator<Item = Number>> = match (cells, self.memory.notes[array.index()].per_unit) {
            (Cells::Same { value, .. }, _) => return Some(value.clone()),
            (Cells::Open { .. }, _) => return None,
            (_, 1) if among.mask != u64::MAX => {
                let slots = among.indices(self.world.side_names().len()).flat_map(|side| {
                    let members = roster.members(side);
                    (0..members.len()).map(move |at| members[at] as usize)
                });
                Box::new(slots.filter_map(|slot| cells.get(slot)))
            }
            _ => Box::new(cells.iter()),
        };
        values.next().filter(|first| values.all(|other| other == *first))
    }

    /// Whether cells are to be loaded as the fight runs, and never folded. A formula that is worked out on loading
    /// reads even open cells, which makes them part of the program's shape.
    pub(super) fn is_open(&self, cells: &Cells) -> bool {
        cells.is_open() && self.style != Style::Constant
    }

    /// `among` is the sides whose unit the cell can belong to.
    pub(super) fn load(&mut self, array: ArrayId, index: Operand, among: Among) -> Operand {
        self.memory.notes[array.index()].is_read = true;
        let is_open = self.is_open(&self.memory.arrays[array.index()].cells);
        let known = (!is_open && self.is_constant(array, among.mask)).then(|| match whole(&index) {
            Some(index) => self.memory.arrays[array.index()].cells.get(index as usize),
            None => self.memory.uniform.get(&(array, among.mask)).cloned().unwrap_or_else(|| {
                let found = self.uniform(array, among);
                self.memory.uniform.insert((array, among.mask), found.clone());
                found
            }),
        });
        known.flatten().map_or_else(|| self.code.define(|to| Inst::Load { to, array, index }), Operand::from)
    }

    /// Refuses a change where only a formula is allowed.
    pub(super) fn change(&mut self, span: &Span) -> Lowered<()> {
        self.effects += 1;
        match self.context.setting.mode {
            Mode::Script => Ok(()),
            _ => Err(self
                .mistake(span, "this changes the fight, which a condition, a formula or tactics can't do")
                .help("move it into a skill or a trigger")
                .into()),
        }
    }

    pub(super) fn store(&mut self, array: ArrayId, index: Operand, value: Operand, among: Among) {
        let is_idle = value.constant().is_some_and(|value| self.uniform(array, among).as_ref() == Some(value));
        if is_idle && self.is_constant(array, among.mask) {
            return;
        }
        let notes = &mut self.memory.notes[array.index()];
        notes.stores += 1;
        if notes.life == Life::State && notes.stored & among.mask != among.mask {
            self.stale |= notes.assumed & among.mask != 0;
            notes.stored |= among.mask;
            self.facts.stored.insert(self.memory.arrays[array.index()].name.clone(), notes.stored);
        }
        self.code.push(Inst::Store { array, index, value });
    }

    pub(super) fn accumulate(&mut self, array: ArrayId, index: Operand, amount: Operand) {
        let before = self.code.define(|to| Inst::Load { to, array, index: index.clone() });
        let value = self.code.binary(BinaryOp::Add, before, amount);
        self.code.push(Inst::Store { array, index, value });
    }

    /// State that the prelude declares by a name in parts, a starting value, and how many cells (for each unit).
    pub(super) fn prelude_store(
        &mut self,
        name: &List,
        blank: &Value,
        per_unit: bool,
        count: usize,
    ) -> Lowered<Rc<Store>> {
        let parts = if let Items::Known(parts) = &name.items {
            parts.iter().map(|(_, part)| self.known_text(part)).collect()
        } else {
            None
        };
        let (Some(parts), Value::Scalar(of, Operand::Const(value))): (Option<Vec<&str>>, _) = (parts, blank) else {
            return self.refuse(&self.site, "this state must be known on loading");
        };
        let (name, width) = (parts.join("."), if per_unit { count } else { 0 });
        let array = self.state_array(
            &name,
            Role::State,
            width,
            if per_unit { count * self.world.roster.slots } else { count },
            value.clone(),
        );
        Ok(Rc::new(Store { array, item: if of.sides() == 0 { of.widened() } else { of.clone() } }))
    }

    /// The index of a cell, from a plain index, or from a unit and which of its cells.
    fn cell(&mut self, store: &Store, keys: &[Value]) -> Lowered<(Operand, Among)> {
        let Value::Scalar(Type::Unit(_) | Type::None, _) = keys[0] else {
            return Ok((keys[0].part(), Among::ANY));
        };
        let (slot, among) = self.slot(&keys[0])?;
        let row = self.code.binary(BinaryOp::Mul, slot, self.memory.notes[store.array.index()].per_unit as i64);
        Ok((self.code.binary(BinaryOp::Add, row, keys.get(1).map_or(0.into(), |key| key.part())), among))
    }

    pub(super) fn read_store(&mut self, store: &Store, keys: &[Value]) -> Lowered<Value> {
        let (index, among) = self.cell(store, keys)?;
        let value = self.load(store.array, index, among);
        Ok(self.narrowed(Value::Scalar(store.item.clone(), value)))
    }

    pub(super) fn write_store(&mut self, store: &Store, keys: &[Value], value: &Value) -> Lowered<()> {
        let site = self.site.clone();
        self.change(&site)?;
        let ((index, among), value) = (self.cell(store, keys)?, self.convert(value, &store.item, &site)?);
        self.keep_units_of(&value);
        self.store(store.array, index, value.part(), among);
        Ok(())
    }

    /// A unit that state points to can't swap places with another.
    fn keep_units_of(&mut self, value: &Value) {
        self.ordered |= value.type_of().map_or(0, |of| of.sides());
    }
}
