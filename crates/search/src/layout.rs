//! Which bits of a key hold which bits of a position.
//!
//! Ranges aren't known beforehand, so the layout is learnt from the positions that it meets. A word is stored as its
//! difference (an exclusive or) from the first value seen at its place, so a constant costs nothing. When a word needs
//! more bits, they are added at the end of the key, where older keys have zeros. So no key ever has to be repacked.

use foldhash::HashMap;
use turnwright_machine::Place;

use crate::Keys;

const LIMB_BITS: u32 = u32::BITS;

/// How many bits above those that have changed a word takes at once, so that it doesn't end up in many runs.
const HEADROOM: u32 = 10;

#[derive(Default)]
pub(crate) struct Layout {
    shapes: Vec<Shape>,
    by_place: HashMap<Place, usize>,
    /// Where each bit of the shape's index is kept. These are the same in every key.
    tag_bits: Vec<u32>,
    /// The bits in the longest key.
    bits: u32,
}

/// The layout of the positions at one place.
struct Shape {
    place: Place,
    words: Vec<Word>,
    runs: Vec<Run>,
    /// The first bit of the key that it has not used.
    end: u32,
}

struct Word {
    /// The first value seen, folded.
    first: u64,
    /// The bits that have never differed from it.
    fixed: u64,
}

/// Neighbouring bits of a word that lie together in one limb of a key.
struct Run {
    word: u32,
    /// A copy of the word's first value.
    first: u64,
    from: u32,
    limb: u32,
    to: u32,
    mask: u32,
}

impl Layout {
    /// The length of a key.
    #[inline]
    pub fn limbs(&self) -> usize {
        self.bits.div_ceil(LIMB_BITS).max(1) as usize
    }

    /// Adds the position's key to `keys`, unless the layout has no room for it.
    #[inline]
    pub fn pack(&self, place: Place, words: &[i64], keys: &mut Keys) -> bool {
        let Some(&index) = self.by_place.get(&place) else { return false };
        let shape = &self.shapes[index];
        let misfit = |(word, &value): (&Word, &i64)| (fold(value) ^ word.first) & word.fixed;
        if shape.words.iter().zip(words).map(misfit).fold(0, |all, bits| all | bits) != 0 {
            return false;
        }
        let key = keys.push_zeros(self.limbs());
        for (bit, at) in self.tag_bits.iter().enumerate() {
            key[(at / LIMB_BITS) as usize] |= ((index >> bit) as u32 & 1) << (at % LIMB_BITS);
        }
        // Runs are in the order of the key, so each limb is put together in a register.
        let (mut limb, mut bits) = (0, 0);
        for run in &shape.runs {
            if run.limb != limb {
                key[limb as usize] |= bits;
                (limb, bits) = (run.limb, 0);
            }
            bits |= (((fold(words[run.word as usize]) ^ run.first) >> run.from) as u32 & run.mask) << run.to;
        }
        key[limb as usize] |= bits;
        true
    }

    /// Replaces `words` with those of the key's position.
    #[inline]
    pub fn unpack(&self, key: &[u32], words: &mut Vec<i64>) -> Place {
        let limb = |index: u32| key.get(index as usize).copied().unwrap_or(0);
        let tag_bit = |at: &u32| (limb(at / LIMB_BITS) >> (at % LIMB_BITS) & 1) as usize;
        let shape = &self.shapes[self.tag_bits.iter().rev().fold(0, |index, at| index << 1 | tag_bit(at))];
        words.clear();
        words.extend(shape.words.iter().map(|word| word.first as i64));
        for run in &shape.runs {
            words[run.word as usize] ^= i64::from(limb(run.limb) >> run.to & run.mask) << run.from;
        }
        words.iter_mut().for_each(|word| *word = unfold(*word as u64));
        shape.place
    }

    /// Makes room for the position.
    #[cold]
    pub fn admit(&mut self, place: Place, words: &[i64]) {
        let Some(&index) = self.by_place.get(&place) else { return self.add_shape(place, words) };
        let shape = &mut self.shapes[index];
        for (word, &value) in words.iter().enumerate() {
            let Word { first, fixed } = shape.words[word];
            let changed = fold(value) ^ first;
            if changed & fixed != 0 {
                let top = length(fold(value) | first).min(length(changed) + HEADROOM);
                // The sign, in bit 0, is paid for only if it changes.
                let wanted = (u64::MAX >> (64 - top)) & (changed | !1);
                shape.allot(word, wanted & fixed, &self.tag_bits);
            }
        }
        self.bits = self.bits.max(shape.end);
    }

    /// How many bits a word takes at a place, which shows how widely it has ranged.
    pub fn bits_of(&self, place: Place, word: usize) -> u32 {
        self.by_place.get(&place).map_or(0, |&index| self.shapes[index].words[word].fixed.count_zeros())
    }

    fn add_shape(&mut self, place: Place, words: &[i64]) {
        if self.shapes.len() >> self.tag_bits.len() != 0 {
            self.tag_bits.push(self.bits);
            self.bits += 1;
        }
        self.by_place.insert(place, self.shapes.len());
        let words = words.iter().map(|&value| Word { first: fold(value), fixed: u64::MAX }).collect();
        self.shapes.push(Shape { place, words, runs: Vec::new(), end: 0 });
    }
}

impl Shape {
    /// Gives these bits of a word the next free bits of the key.
    fn allot(&mut self, word: usize, bits: u64, taken: &[u32]) {
        self.words[word].fixed &= !bits;
        for from in (0..64).filter(|bit| bits >> bit & 1 == 1) {
            while taken.contains(&self.end) {
                self.end += 1;
            }
            let (limb, to) = (self.end / LIMB_BITS, self.end % LIMB_BITS);
            let next = Run { word: word as u32, first: self.words[word].first, from, limb, to, mask: 1 };
            match self.runs.last_mut() {
                Some(last) if last.leads_to(&next) => last.mask = last.mask << 1 | 1,
                _ => self.runs.push(next),
            }
            self.end += 1;
        }
    }
}

impl Run {
    fn leads_to(&self, next: &Run) -> bool {
        let width = self.mask.count_ones();
        (self.word, self.from + width, self.limb, self.to + width) == (next.word, next.from, next.limb, next.to)
    }
}

/// Moves the sign to bit 0, so that a small negative number has few bits.
#[inline]
fn fold(value: i64) -> u64 {
    (value << 1 ^ value >> 63) as u64
}

#[inline]
fn unfold(folded: u64) -> i64 {
    (folded >> 1) as i64 ^ -((folded & 1) as i64)
}

fn length(bits: u64) -> u32 {
    64 - bits.leading_zeros()
}
