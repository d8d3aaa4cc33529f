//! Giving values to the open arrays of a program.

use std::ops::Range;
use std::sync::Arc;

use turnwright_ir::{ArrayId, Cells};
use turnwright_passes::{SENTINEL, Slot};

use crate::memory::Memory;
use crate::{Executable, Machine};

/// Values for some open cells, as the words of memory that hold them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch(Vec<(Slot, i64)>);

impl Patch {
    /// Leaves it with no cells.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds the cells of another.
    #[inline]
    pub fn extend(&mut self, other: &Patch) {
        self.0.extend_from_slice(&other.0);
    }
}

impl Executable {
    /// The same program, whose fights start with these contents in its open arrays. Each value must lie in the domain
    /// of its array. Nothing is compiled again, and the work of both counts toward compiling native code.
    pub fn with_inputs(&self, inputs: &[(ArrayId, Cells)]) -> Arc<Executable> {
        let mut start = Memory::new(&self.code);
        for (array, cells) in inputs {
            let array = &self.code.arrays[array.index()];
            let bottoms = array.bottoms.map(|bottoms| self.code.arrays[bottoms.index()].slots());
            for (index, (slot, value)) in array.slots().zip(cells.iter()).enumerate() {
                match &bottoms {
                    Some(bottoms) => {
                        start.set(slot, value.numerator());
                        start.set(bottoms.start + index as Slot, value.denominator());
                    }
                    None => start.set(slot, &value * &array.scale.into()),
                }
            }
        }
        self.sibling(self.reduction().clone(), Some(Arc::new(start)))
    }

    /// What some cells of its open arrays start with, unless a value is too large for one word.
    pub fn patch(&self, cells: impl IntoIterator<Item = (ArrayId, Range<usize>)>) -> Option<Patch> {
        let slots = cells.into_iter().flat_map(|(array, range)| {
            let parts = [array].into_iter().chain(self.code.arrays[array.index()].bottoms);
            parts.flat_map(move |part| self.code.arrays[part.index()].slots().take(range.end).skip(range.start))
        });
        let word = |slot: Slot| Some((slot, self.start().words[slot as usize])).filter(|&(_, word)| word != SENTINEL);
        slots.map(word).collect::<Option<_>>().map(Patch)
    }

    /// Whether a fight of it, once patched, is a fight of `other`.
    pub fn becomes(&self, patch: &Patch, other: &Executable) -> bool {
        let mut memory = self.start().clone();
        patch.0.iter().for_each(|&(slot, word)| memory.set(slot, word.into()));
        Arc::ptr_eq(&self.code, &other.code) && memory.words == other.start().words && memory.bigs == other.start().bigs
    }
}

impl Machine {
    /// Writes open cells, at the start of a fight. The patch must be from an executable with the same code.
    #[inline]
    pub fn apply(&mut self, patch: &Patch) {
        patch.0.iter().for_each(|&(slot, word)| self.interpreter.memory.words[slot as usize] = word);
    }
}
