//! Reading a fight's arrays from outside.

use std::ops::Range;

use turnwright_ir::{ArrayId, Cells, Role};
use turnwright_number::Number;
use turnwright_passes::{SENTINEL, Slot};

use crate::{Executable, Machine};

/// One cell, looked up once for a hot loop to [read](Machine::read).
#[derive(Clone, Debug)]
pub struct Cell {
    array: ArrayId,
    index: usize,
    shortcut: Shortcut,
}

#[derive(Clone, Copy, Debug)]
enum Shortcut {
    Word(usize),
    Constant(i64),
    None,
}

/// The words of memory that hold some cells. While those stay the same, so do the cells.
#[derive(Clone, Debug)]
pub struct Watched {
    addresses: Vec<usize>,
    words: Vec<i64>,
}

impl Cell {
    /// The array that it is in.
    pub fn array(&self) -> ArrayId {
        self.array
    }

    /// Its value, if that is simply a word of a machine's memory, or a constant.
    #[inline(always)]
    pub fn read_in(&self, memory: &[i64]) -> Option<i64> {
        match self.shortcut {
            Shortcut::Word(address) => Some(memory[address]).filter(|&word| word != SENTINEL),
            Shortcut::Constant(constant) => Some(constant),
            Shortcut::None => None,
        }
    }
}

impl Watched {
    /// The words at the last look, unless a number was too large for them to tell it from others.
    pub fn words(&self) -> Option<&[i64]> {
        (!self.words.contains(&SENTINEL)).then_some(&self.words)
    }
}

impl Executable {
    /// Starts to watch cells of observed arrays.
    pub fn watch(&self, cells: &[Cell]) -> Watched {
        let addresses = cells.iter().flat_map(|cell| {
            let parts = [cell.array].into_iter().chain(self.code.arrays[cell.array.index()].bottoms);
            parts.filter_map(|part| Some(self.code.arrays[part.index()].base? as usize + cell.index))
        });
        let addresses: Vec<usize> = addresses.collect();
        Watched { words: vec![SENTINEL; addresses.len()], addresses }
    }

    /// Looks up a cell of an observed array.
    pub fn cell(&self, array: ArrayId, index: usize) -> Cell {
        let found = &self.code.arrays[array.index()];
        let shortcut = match found.base {
            _ if found.scale != 1 || found.bottoms.is_some() || index >= found.len => None,
            Some(base) => Some(Shortcut::Word(base as usize + index)),
            None => found.cells.get(index).and_then(|cell| cell.to_i64()).map(Shortcut::Constant),
        };
        Cell { array, index, shortcut: shortcut.unwrap_or(Shortcut::None) }
    }
}

impl Machine {
    /// A cell of an observed array.
    pub fn get(&self, array: ArrayId, index: usize) -> Number {
        self.interpreter.memory.value(&self.executable.code, array, index)
    }

    /// Every cell of an observed array.
    pub fn get_all(&self, array: ArrayId) -> Cells {
        let found = &self.executable.code.arrays[array.index()];
        if found.base.is_none() && found.scale == 1 && found.bottoms.is_none() {
            return found.cells.clone();
        }
        (0..found.len).map(|index| self.get(array, index)).collect()
    }

    /// The value of a cell.
    #[inline]
    pub fn read(&self, cell: &Cell) -> Number {
        cell.read_in(self.words()).map_or_else(|| self.get(cell.array, cell.index), Number::whole)
    }

    /// The value of a cell if it is whole and fits. That costs only a load, unless the array holds fractions.
    #[inline]
    pub fn read_whole(&self, cell: &Cell) -> Option<i64> {
        cell.read_in(self.words()).or_else(|| self.read_whole_slowly(cell))
    }

    #[cold]
    fn read_whole_slowly(&self, cell: &Cell) -> Option<i64> {
        self.get(cell.array, cell.index).to_i64()
    }

    /// Adds 1 to each count whose cell of an observed array is not 0.
    #[inline]
    pub fn count_flags(&self, array: ArrayId, counts: &mut [u64]) {
        let array = &self.executable.code.arrays[array.index()];
        let Some(base) = array.base else {
            return counts
                .iter_mut()
                .zip(array.cells.iter())
                .for_each(|(count, it)| *count += u64::from(!it.is_zero()));
        };
        let words = &self.interpreter.memory.words[base as usize..][..array.len];
        counts.iter_mut().zip(words).for_each(|(count, &word)| *count += u64::from(word != 0));
    }

    /// The value of a cell of state, or the error that its array was left out of the position last restored.
    pub fn recall(&self, cell: &Cell) -> Result<Number, ArrayId> {
        let array = &self.executable.code.arrays[cell.array.index()];
        let is_forgotten = self.interpreter.memory.is_forgotten(&self.executable, array, cell.index);
        if is_forgotten { Err(cell.array) } else { Ok(self.read(cell)) }
    }

    /// Sets a flag in an array whose role is [`Role::Input`].
    #[inline]
    pub fn set_input(&mut self, array: ArrayId, on: bool) {
        let array = &self.executable.code.arrays[array.index()];
        debug_assert!(array.role == Role::Input && array.scale == 1);
        array.base.into_iter().for_each(|base| self.interpreter.memory.words[base as usize] = on.into());
    }

    /// Swaps two cells of an observed array, at a stop. Cells that the program never stores to stay as they are.
    #[inline]
    pub fn swap(&mut self, array: ArrayId, a: usize, b: usize) {
        let (code, memory) = (&self.executable.code, &mut self.interpreter.memory);
        for part in [array].into_iter().chain(code.arrays[array.index()].bottoms) {
            let part = &code.arrays[part.index()];
            let Some(base) = part.base.filter(|_| part.stored.at(a) && part.stored.at(b)) else { continue };
            let [a, b] = [a, b].map(|index| base + index as Slot);
            if memory.bigs.is_empty() {
                memory.words.swap(a as usize, b as usize);
            } else {
                let [first, second] = [a, b].map(|slot| memory.get(code, slot));
                memory.set(a, second);
                memory.set(b, first);
            }
        }
    }

    /// Whether the cells are sure to be as they were at the last look.
    #[inline(always)]
    pub fn look(&self, watched: &mut Watched) -> bool {
        let mut is_same = true;
        for (&address, word) in watched.addresses.iter().zip(&mut watched.words) {
            let now = self.interpreter.memory.words[address];
            is_same &= std::mem::replace(word, now) == now && now != SENTINEL;
        }
        is_same
    }

    /// Sets a cell of a tally to 0 and gives what it held, unless that takes more than reading a word.
    #[inline]
    pub fn take_tally(&mut self, id: ArrayId, index: usize) -> Option<i64> {
        let array = &self.executable.code.arrays[id.index()];
        let base = array.base.filter(|_| array.scale == 1 && array.bottoms.is_none() && index < array.len)?;
        let word = &mut self.interpreter.memory.words[base as usize + index];
        (*word != SENTINEL).then(|| std::mem::take(word))
    }

    /// Hands over those of some cells of a tally that aren't 0, each with its place in the range, and sets them to 0.
    #[inline]
    pub fn drain_tally(&mut self, id: ArrayId, cells: Range<usize>, mut each: impl FnMut(usize, Number)) {
        /// Nearly all are 0, so they are tested this many at a time.
        const CHUNK: usize = 16;
        let (code, memory) = (&self.executable.code, &mut self.interpreter.memory);
        let array = &code.arrays[id.index()];
        let Some(base) = array.base.map(|base| base as usize) else { return };
        let is_blank = |words: &[i64]| words.iter().fold(0, |any, word| any | word) == 0;
        if is_blank(&memory.words[base + cells.start..base + cells.end]) {
            return;
        }
        for start in cells.clone().step_by(CHUNK) {
            let end = cells.end.min(start + CHUNK);
            if is_blank(&memory.words[base + start..base + end]) {
                continue;
            }
            // A bit for each saves a branch for each, which could not be predicted.
            let words = memory.words[base + start..base + end].iter();
            let mut filled = words.rfold(0u32, |bits, &word| bits << 1 | u32::from(word != 0));
            while filled != 0 {
                let index = start + filled.trailing_zeros() as usize;
                each(index - cells.start, memory.value(code, id, index));
                (memory.words[base + index], filled) = (0, filled & (filled - 1));
            }
        }
    }
}
