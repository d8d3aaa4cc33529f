//! Making a key straight from a machine's memory, with no list of words in between.

use turnwright_machine::{Arrangement, CompiledPacking, Executable, PackedLimb, PackedRun, Packing, Place};

use super::Keys;
use super::layout::KeyLayout;

/// About how many keys repay compiling a packer.
const USES_TO_COMPILE: u32 = 1 << 13;

/// The layout of one place, with the address of each word worked in.
///
/// A layout only ever gains bits, so a packer that was made earlier still gives the same keys. It only fits fewer
/// positions.
#[derive(Clone)]
pub(crate) struct Packer {
    packing: Packing,
    compiled: Option<CompiledPacking>,
    /// The keys that it has made since it was last due to be compiled.
    uses: u32,
}

/// Where a word of a position comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Address(u32),
    Value(i64),
}

impl Packer {
    /// About what compiling adds to its bytes.
    const COMPILED_BYTES: usize = 12 << 10;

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
                    Source::Address(address) => runs.push(PackedRun { address, turn, mask, first, fixed }),
                    Source::Value(value) => base |= run.bits(value),
                }
            }
            limbs.push(PackedLimb { base, runs });
        }
        is_safe.then_some(Packer { packing: Packing { constants, limbs }, compiled: None, uses: 0 })
    }

    /// Adds the key of the position in `memory` to `keys`, unless it doesn't fit.
    #[inline(always)]
    pub fn pack(&mut self, memory: &[i64], keys: &mut Keys) -> bool {
        keys.push_with(
            self.packing.limbs.len(),
            #[inline(always)]
            |key| match &self.compiled {
                Some(compiled) => compiled(memory, key),
                None => {
                    self.uses = self.uses.saturating_add(1);
                    self.packing.pack(memory, key)
                }
            },
        )
    }

    /// Whether it has been used enough to be worth compiling.
    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.uses >= USES_TO_COMPILE
    }

    /// Compiles it if it can, and if that takes no more than `bytes_left`. Otherwise it falls due again later.
    #[cold]
    pub fn compile(&mut self, executable: &Executable, bytes_left: &mut usize) {
        self.uses = 0;
        if *bytes_left >= Self::COMPILED_BYTES {
            self.compiled = executable.compile_packing(&self.packing);
            *bytes_left -= self.compiled.as_ref().map_or(0, |_| Self::COMPILED_BYTES);
        }
    }

    /// About how many bytes it holds.
    pub fn bytes(&self) -> usize {
        let Packing { constants, limbs } = &self.packing;
        let runs = limbs.iter().map(|limb| size_of::<PackedLimb>() + size_of_val(limb.runs.as_slice()));
        let code = self.compiled.as_ref().map_or(0, |_| Self::COMPILED_BYTES);
        2 * (size_of_val(constants.as_slice()) + runs.sum::<usize>()) + code
    }
}
