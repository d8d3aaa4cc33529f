//! Reading a position where it lies in memory, without a copy.

use turnwright_passes::{FORGOTTEN, Pc, Slot};

use super::Place;
use crate::{Executable, Machine};

/// What decides where in memory each word of a position lies: its place, and which units it leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrangement {
    /// The place of its positions.
    pub place: Place,
    /// A bit for each of the layout's units that is dead. The last unit has the lowest.
    dead: u64,
    /// The operation that its positions stop at.
    pub(super) pc: Pc,
}

impl Arrangement {
    /// No word of a position is this. Where memory holds it, only [`Machine::capture`] can say what that means.
    pub const FORGOTTEN: i64 = FORGOTTEN;
}

impl Machine {
    /// At a pause, a choice or a roll, gives its memory and how the position is arranged there. It gives `None` if
    /// [capturing](Machine::capture) would have to work some word out.
    #[inline(always)]
    pub fn arrangement(&mut self) -> Option<(Arrangement, &[i64])> {
        let (path, memory) = (self.path(), &self.interpreter.memory);
        let (layout, words) = (self.layouts.get(&self.executable, path), memory.words.as_slice());
        if !layout.is_plain || !memory.bigs.is_empty() || layout.units.len() > u64::BITS as usize {
            return None;
        }
        let dead = layout.units.iter().fold(0, |dead, unit| dead << 1 | u64::from(words[unit.alive as usize] == 0));
        Some((Arrangement { place: Place::new(path, false), dead, pc: layout.pc }, words))
    }

    /// Its memory, if it has stopped where this arrangement does and holds no big integer. The position is then arranged
    /// that way if the [`arranging_words`](Machine::arranging_words) are as they were.
    #[inline(always)]
    pub fn memory_at(&self, arrangement: Arrangement) -> Option<&[i64]> {
        let memory = &self.interpreter.memory;
        (self.interpreter.pc == arrangement.pc && memory.bigs.is_empty()).then_some(&memory.words)
    }

    /// The address and the value of each word that says which calls led to its stop, or whether a unit is left out.
    pub fn arranging_words(&self) -> Vec<(Slot, i64)> {
        let (layout, words) = (self.executable.layout(self.path()), &self.interpreter.memory.words);
        let flags = layout.units.iter().map(|unit| unit.alive);
        layout.callers.iter().copied().chain(flags).map(|slot| (slot, words[slot as usize])).collect()
    }
}

impl Executable {
    /// The address of each word of a position, or `None` for a word that is 0 whatever memory holds.
    pub fn addresses(&self, Arrangement { place, dead, .. }: Arrangement) -> Vec<Option<Slot>> {
        let layout = self.layout(place.path());
        let mut addresses: Vec<_> = layout.slots.iter().copied().map(Some).collect();
        let the_dead = layout.units.iter().rev().enumerate().filter(|(bit, _)| dead >> bit & 1 == 1);
        the_dead.flat_map(|(_, unit)| &unit.words).for_each(|&word| addresses[word] = None);
        addresses
    }
}
