//! Copying words from one position to another, without unpacking either's key.

use turnwright_machine::Place;

use super::{KeyLayout, Keys};

/// How a change to the key of a position changes the key of another that has copies of some of its words.
///
/// A key holds differences, which are linear. So a bit that flips in a word flips the same bit of its copy.
#[derive(Clone)]
pub(crate) struct Transfer {
    moves: Vec<BitMove>,
    /// How many limbs of the other key it reaches.
    limbs: usize,
}

/// Bits of one limb that keep their spacing in a limb of the other key.
#[derive(Clone)]
struct BitMove {
    from: usize,
    to: usize,
    mask: u32,
    turn: u32,
}

impl Transfer {
    /// Each of `copies` is a word at the second place, and the word at the first that it is a copy of. Only the `free`
    /// bits of the first key will change. Any for which the second place has no room are taken out of those.
    pub fn new(
        layout: &KeyLayout,
        [source, target]: [Place; 2],
        copies: &[(usize, usize)],
        free: &mut [u32],
    ) -> Transfer {
        let mut moves = Vec::<BitMove>::new();
        for &(copy, word) in copies {
            let room: Vec<_> = layout.bits_of(target, copy).collect();
            for (bit, from, at) in layout.bits_of(source, word) {
                let Some(&(_, to, there)) = room.iter().find(|it| it.0 == bit && free[from] >> at & 1 == 1) else {
                    free[from] &= !(1 << at);
                    continue;
                };
                let turn = there.wrapping_sub(at) % u32::BITS;
                match moves.iter_mut().find(|it| (it.from, it.to, it.turn) == (from, to, turn)) {
                    Some(alike) => alike.mask |= 1 << at,
                    None => moves.push(BitMove { from, to, mask: 1 << at, turn }),
                }
            }
        }
        Transfer { limbs: moves.iter().map(|it| it.to + 1).max().unwrap_or(1), moves }
    }

    /// Adds `others` to `keys`, as they are once each limb of the first key has its `changes`. `flips` is scratch.
    #[inline(always)]
    pub fn add_keys(&self, changes: impl Fn(usize) -> u32, others: &Keys, flips: &mut Vec<u32>, keys: &mut Keys) {
        let moved = |it: &BitMove| (changes(it.from) & it.mask).rotate_left(it.turn);
        if self.limbs == 1 {
            return keys.extend_flipped(others, &[self.moves.iter().fold(0, |all, it| all | moved(it))]);
        }
        flips.clear();
        flips.resize(self.limbs, 0);
        self.moves.iter().for_each(|it| flips[it.to] |= moved(it));
        keys.extend_flipped(others, flips);
    }

    /// The bytes of its list.
    pub fn bytes(&self) -> usize {
        size_of_val(self.moves.as_slice())
    }
}
