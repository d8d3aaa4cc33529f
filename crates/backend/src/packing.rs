//! Packing words of a machine's memory into a search's key.

use turnwright_passes::Slot;

/// How a key is made of some words of memory. A word is kept as its [`difference`] from a first value.
#[derive(Clone, Debug, Default)]
pub struct Packing {
    /// The address of each word that must have one value, and that value.
    pub constants: Vec<(Slot, i64)>,
    /// The parts of the key.
    pub limbs: Vec<PackedLimb>,
}

/// What goes into 32 bits of a key.
#[derive(Clone, Debug, Default)]
pub struct PackedLimb {
    /// The bits that don't come from memory.
    pub base: u32,
    /// Those that do.
    pub runs: Vec<PackedRun>,
}

/// Bits of a word's difference that keep their spacing in a limb.
#[derive(Clone, Debug)]
pub struct PackedRun {
    /// Where the word is.
    pub address: Slot,
    /// The value that it differs from.
    pub first: i64,
    /// Which bits they are.
    pub mask: u64,
    /// How far left they are rotated.
    pub turn: u32,
    /// The bits of the difference that no run holds, and that must be 0.
    pub fixed: u64,
}

/// Compiled code that does what [`Packing::pack`] does.
pub type CompiledPacking = std::sync::Arc<dyn Fn(&[i64], &mut [u32]) -> bool + Send + Sync>;

impl Packing {
    /// Fills the first limbs of `key`, and gives whether the words fit.
    pub fn pack(&self, memory: &[i64], key: &mut [u32]) -> bool {
        if self.constants.iter().any(|&(address, value)| memory[address as usize] != value) {
            return false;
        }
        let mut strays = 0;
        for (limb, bits) in self.limbs.iter().zip(&mut key[..self.limbs.len()]) {
            *bits = limb.runs.iter().fold(limb.base, |bits, run| {
                let changed = difference(memory[run.address as usize], run.first);
                strays |= changed & run.fixed;
                bits | (changed & run.mask).rotate_left(run.turn) as u32
            });
        }
        strays == 0
    }

    /// The address of each word that it reads.
    pub fn addresses(&self) -> impl Iterator<Item = Slot> {
        let runs = self.limbs.iter().flat_map(|limb| &limb.runs);
        self.constants.iter().map(|&(address, _)| address).chain(runs.map(|run| run.address))
    }
}

/// The bits in which two values differ, with the sign moved to bit 0 so that a small negative number has few bits.
///
/// It is linear: the exclusive or of the differences from `a` to `b` and from `b` to `c` is that from `a` to `c`.
#[inline]
pub fn difference(a: i64, b: i64) -> u64 {
    let bits = a ^ b;
    (bits << 1 ^ bits >> 63) as u64
}
