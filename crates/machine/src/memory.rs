//! The words of a fight, and the integers that don't fit in one.

use std::collections::BTreeMap;
use std::ops::Range;

use turnwright_ir::{ArrayId, Cells, Stream};
use turnwright_number::Number;
use turnwright_passes::{Array, Code, FORGOTTEN, Form, SENTINEL, Slot, header, splitmix};

use crate::Executable;

#[derive(Clone, Default)]
pub struct Memory {
    pub words: Vec<i64>,
    /// The value of each word that is a [`SENTINEL`] for a big integer. Where the word is not, the entry is stale.
    pub bigs: BTreeMap<Slot, Number>,
}

/// `top / bottom`. Only a program that breaks a precondition has a `bottom` of 0.
pub fn quotient(top: &Number, bottom: &Number) -> Number {
    top.checked_div(bottom).unwrap_or_default()
}

#[inline]
fn unscaled(top: &Number, scale: i64) -> Number {
    top.to_i64().and_then(|top| Number::ratio(top, scale)).unwrap_or_else(|| quotient(top, &scale.into()))
}

impl Memory {
    pub fn new(code: &Code) -> Memory {
        let mut memory = Memory { words: vec![0; code.words()], bigs: BTreeMap::new() };
        memory.words[header::FUEL] = i64::MAX;
        memory.words[code.tallies.end..code.events.start].copy_from_slice(&code.constants);
        for array in &code.arrays {
            let Some(base) = array.base else { continue };
            let words = &mut memory.words[base as usize..][..array.len];
            match &array.cells {
                // Pages that are never written take no memory.
                Cells::Same { value, .. } if value.is_zero() => {}
                Cells::Same { value, .. } if let Some(value) = value.to_i64() => words.fill(value),
                Cells::Whole(cells) => words.iter_mut().zip(cells.iter()).for_each(|(word, cell)| *word = cell),
                cells => (base..).zip(cells.iter()).for_each(|(slot, cell)| memory.set(slot, cell)),
            }
        }
        memory
    }

    /// Sets the state of a stream's generator.
    #[inline]
    pub fn set_generator(&mut self, stream: Stream, state: u64) {
        self.words[header::generator(stream)] = state as i64;
        self.words[header::upcoming(stream)] = splitmix::rough(state) as i64;
    }

    /// The big integer that a word of the fight stands for, if it does.
    pub fn big(&self, slot: Slot) -> Option<&Number> {
        self.bigs.get(&slot).filter(|_| self.words[slot as usize] == SENTINEL)
    }

    #[inline]
    pub fn get(&self, code: &Code, slot: Slot) -> Number {
        match self.words[slot as usize] {
            SENTINEL => self.big(slot).or(code.big_constants.get(&slot)).cloned().unwrap_or(SENTINEL.into()),
            word => word.into(),
        }
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, integer: Number) {
        self.words[slot as usize] = integer.to_i64().unwrap_or(SENTINEL);
        match integer.to_i64() {
            Some(_) => self.bigs.remove(&slot),
            None => self.bigs.insert(slot, integer),
        };
    }

    /// Makes some words as they are in another memory.
    #[inline]
    pub fn copy_from(&mut self, other: &Memory, range: Range<usize>) {
        self.words[range.clone()].copy_from_slice(&other.words[range.clone()]);
        if !(self.bigs.is_empty() && other.bigs.is_empty()) {
            self.bigs.retain(|&slot, _| !range.contains(&(slot as usize)));
            let bigs = other.bigs.range(range.start as Slot..range.end as Slot);
            self.bigs.extend(bigs.map(|(slot, big)| (*slot, big.clone())));
        }
    }

    /// The integer in a cell.
    pub fn integer(&self, code: &Code, array: &Array, index: usize) -> Number {
        assert!(index < array.len, "cell {index} is past the end of array {}", array.source.0);
        match array.base {
            Some(base) => self.get(code, base + index as Slot),
            None => array.cells.get(index).unwrap_or_default(),
        }
    }

    /// Whether a cell has been left out of a restored position, and not written since.
    #[inline]
    pub fn is_forgotten(&self, executable: &Executable, array: &Array, index: usize) -> bool {
        array.base.is_some_and(|base| self.words[base as usize + index] == FORGOTTEN)
            && executable.positions.may_forget(array)
    }

    /// The number that a cell of the program's array stands for.
    pub fn value(&self, code: &Code, array: ArrayId, index: usize) -> Number {
        let array = &code.arrays[array.index()];
        let top = self.integer(code, array, index);
        match array.bottoms {
            Some(bottoms) => quotient(&top, &self.integer(code, &code.arrays[bottoms.index()], index)),
            None => unscaled(&top, array.scale),
        }
    }

    /// The argument of an event or a failure whose words are in the next of these slots.
    #[inline(always)]
    pub fn argument(&self, code: &Code, form: Form, slots: &mut impl Iterator<Item = Slot>) -> Number {
        let slot = slots.next().unwrap_or_default();
        match (form, self.words[slot as usize]) {
            (Form::Scaled(1), word) if word != SENTINEL => word.into(),
            (Form::Scaled(scale), _) => unscaled(&self.get(code, slot), scale),
            (Form::Pair, _) => quotient(&self.get(code, slot), &self.get(code, slots.next().unwrap_or_default())),
        }
    }
}
