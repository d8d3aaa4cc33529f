//! The code and its positions, for an analysis that reads the code and doesn't run it.

use std::ops::Range;

use turnwright_ir::ArrayId;
use turnwright_passes::{Code, Pc, SENTINEL, Slot, SlotLiveness};

use super::Place;
use crate::{Executable, Machine};

/// What [capturing](Machine::capture) reads at one place, and what [restoring](Machine::restore) writes.
pub struct Outline {
    /// The place of its positions that hold no number past 64 bits.
    pub place: Place,
    /// The address of each word, in rising order.
    pub slots: Vec<Slot>,
    /// How many of the first words count the draws of seeded dice.
    pub streams: usize,
    /// What restoring writes besides the position.
    pub fixed: Vec<(Slot, i64)>,
    /// The address of a unit's flag, and the words that are left out while it is 0.
    pub units: Vec<(Slot, Vec<usize>)>,
    /// For each list, the array of its length, its address and its words. Those past its length are 0.
    pub lists: Vec<(ArrayId, Slot, Range<usize>)>,
}

impl Executable {
    /// Its code.
    pub fn code(&self) -> &Code {
        &self.code
    }

    /// Which registers the code may still read at each operation.
    pub fn live_registers(&self) -> &SlotLiveness {
        self.slot_liveness()
    }

    /// The positions at the end of a [stack](Machine::stack).
    pub fn outline(&self, stack: &[Pc]) -> Outline {
        let path = stack.iter().map(|&pc| self.positions.numbering.share(pc)).sum();
        let layout = self.layout(path);
        let bigs = layout.fixed_bigs.iter().map(|&(slot, _)| (slot, SENTINEL));
        Outline {
            place: Place::new(path, false),
            slots: layout.slots.clone(),
            streams: layout.streams.len(),
            fixed: layout.fixed.iter().copied().chain(bigs).collect(),
            units: layout.units.iter().map(|unit| (unit.alive, unit.words.clone())).collect(),
            lists: layout.lists.iter().map(|list| (list.used, list.base, list.words.clone())).collect(),
        }
    }
}

impl Machine {
    /// Its memory.
    #[inline]
    pub fn words(&self) -> &[i64] {
        &self.interpreter.memory.words
    }

    /// The calls that led to its stop, the outermost first, and then the stop.
    pub fn stack(&self) -> Vec<Pc> {
        self.executable.positions.numbering.pcs(&self.executable.code, self.path())
    }
}
