//! Making a key straight from a machine's memory, with no list of words in between.

use super::Keys;
use super::layout::{KeyLayout, difference};
use turnwright_machine::{Arrangement, Place};

/// The layout of one place, with the address of each word worked in.
///
/// A layout only ever gains bits, so a packer that was made earlier still gives the same keys. It only fits fewer
/// positions.
#[derive(Clone)]
pub(crate) struct Packer {
    /// The address of each word that must have one value, and that value.
    constants: Vec<(u32, i64)>,
    limbs: Vec<Limb>,
}

/// Where a word of a position comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Address(u32),
    Value(i64),
}

#[derive(Clone)]
struct Limb {
    /// The bits that don't come from memory.
    base: u32,
    runs: Vec<Run>,
}

/// As a run of the layout, with the bits of its word that must not differ from `first`.
#[derive(Clone)]
struct Run {
    address: u32,
    turn: u32,
    mask: u64,
    first: i64,
    fixed: u64,
}

impl Packer {
    /// For positions whose words come from these sources, in a memory that holds the `required` words. There is none if
    /// their values don't fit the layout, or if a forgotten word would.
    pub fn new(layout: &KeyLayout, place: Place, sources: &[Source], required: Vec<(u32, i64)>) -> Option<Packer> {
        let layout = layout.layout_at(place)?;
        let words = || layout.words.iter().zip(sources);
        let is_safe = words().all(|(word, source)| match *source {
            Source::Address(_) => !word.fits(Arrangement::FORGOTTEN),
            Source::Value(value) => word.fits(value),
        });
        let (mut constants, unvarying) = (required, words().filter(|(word, _)| word.fixed == u64::MAX));
        constants.extend(unvarying.filter_map(|(word, source)| match *source {
            Source::Address(address) => Some((address, word.first)),
            Source::Value(_) => None,
        }));
        constants.sort_unstable();
        constants.dedup();
        let mut limbs = Vec::new();
        for limb in &layout.limbs {
            let (mut base, mut runs) = (limb.tag, Vec::new());
            for run in &limb.runs {
                let (turn, mask, first, fixed) = (run.turn, run.mask, run.first, layout.words[run.word as usize].fixed);
                match sources[run.word as usize] {
                    Source::Address(address) => runs.push(Run { address, turn, mask, first, fixed }),
                    Source::Value(value) => base |= run.bits(value),
                }
            }
            limbs.push(Limb { base, runs });
        }
        is_safe.then_some(Packer { constants, limbs })
    }

    /// Adds the key of the position in `memory` to `keys`, unless it doesn't fit.
    #[inline(always)]
    pub fn pack(&self, memory: &[i64], keys: &mut Keys) -> bool {
        for &(address, value) in &self.constants {
            if memory[address as usize] != value {
                return false;
            }
        }
        match self.limbs.as_slice() {
            [limb] if keys.stride() == 1 => limb.pack(memory).map(|limb| keys.push_short(limb)).is_some(),
            _ => self.pack_long(memory, keys),
        }
    }

    #[inline(never)]
    fn pack_long(&self, memory: &[i64], keys: &mut Keys) -> bool {
        let (before, mut fits) = (keys.len(), true);
        keys.push_limbs(self.limbs.iter().map(|limb| {
            let limb = limb.pack(memory);
            fits &= limb.is_some();
            limb.unwrap_or_default()
        }));
        if !fits {
            keys.truncate(before);
        }
        fits
    }

    /// About how many bytes it holds.
    pub fn bytes(&self) -> usize {
        let runs = self.limbs.iter().map(|limb| size_of::<Limb>() + size_of_val(limb.runs.as_slice()));
        2 * (size_of_val(self.constants.as_slice()) + runs.sum::<usize>())
    }
}

impl Limb {
    #[inline(always)]
    fn pack(&self, memory: &[i64]) -> Option<u32> {
        let mut limb = self.base;
        for run in &self.runs {
            let changed = difference(memory[run.address as usize], run.first);
            if changed & run.fixed != 0 {
                return None;
            }
            limb |= (changed & run.mask).rotate_left(run.turn) as u32;
        }
        Some(limb)
    }
}
