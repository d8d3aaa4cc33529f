//! Which bits of a key hold which bits of a position.
//!
//! Ranges aren't known beforehand, so the layout is learnt from the positions that it meets. A word is stored as its
//! difference (an exclusive or) from the first value seen at its place, so a constant costs nothing. When a word needs
//! more bits, they are added at the end of the key, where older keys have zeros. So no key ever has to be repacked.

use foldhash::HashMap;
use turnwright_machine::{Place, difference};

use super::Keys;
use super::keys::limb;

const LIMB_BITS: u32 = u32::BITS;

/// How many bits above those that have changed a word takes at once, so that it doesn't end up in many runs.
const HEADROOM: u32 = 10;

/// How many places are found without a hash.
const NEAR_PLACES: usize = 1 << 10;

#[derive(Default)]
pub(crate) struct KeyLayout {
    places: Vec<PlaceLayout>,
    by_place: HashMap<Place, usize>,
    /// A guess at the layout of each place, by the low bits of its number.
    guesses: Vec<u32>,
    /// Where each bit of the place's index is kept. These are the same in every key.
    tag_bits: Vec<u32>,
    /// The bits in the longest key, but for tags at the top of the first limb.
    bits: u32,
    version: u64,
}

/// The layout of the positions at one place.
pub(super) struct PlaceLayout {
    place: Place,
    pub words: Vec<Word>,
    pub limbs: Vec<Limb>,
    /// The first bit of the key that it has not used.
    end: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Word {
    /// The first value seen.
    pub first: i64,
    /// The bits that have never differed from it.
    pub fixed: u64,
}

/// What goes into one limb of a place's keys.
#[derive(Clone, Default)]
pub(super) struct Limb {
    /// Its bits of the place's index.
    pub tag: u32,
    pub runs: Vec<Run>,
}

/// Bits of a word that keep their spacing in a limb.
#[derive(Clone)]
pub(crate) struct Run {
    pub word: u32,
    /// How far left the bits are rotated to reach their place in the limb.
    pub turn: u32,
    /// Which bits of the word they are.
    pub mask: u64,
    /// A copy of the word's first value.
    pub first: i64,
}

impl KeyLayout {
    /// The length of a key.
    #[inline]
    pub fn limbs(&self) -> usize {
        self.bits.div_ceil(LIMB_BITS).max(1) as usize
    }

    /// A number that changes whenever a word gains bits.
    #[inline(always)]
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Adds the position's key to `keys`, unless the layout has no room for it.
    #[inline(always)]
    pub fn pack(&self, place: Place, words: &[i64], keys: &mut Keys) -> bool {
        let Some(layout) = self.layout_at(place) else { return false };
        // Nearly every position fits, so it is faster not to stop at the first word that doesn't.
        let strays = layout.words.iter().zip(words).map(|(word, &value)| difference(value, word.first) & word.fixed);
        if strays.fold(0, |all, bits| all | bits) != 0 {
            return false;
        }
        let bits = |run: &Run| run.bits(words[run.word as usize]);
        keys.push_limbs(layout.limbs.iter().map(|limb| limb.runs.iter().fold(limb.tag, |all, run| all | bits(run))));
        true
    }

    /// Adds the position's key to `keys`, and first makes room for it if need be.
    #[inline]
    pub fn pack_any(&mut self, place: Place, words: &[i64], keys: &mut Keys) {
        while !self.pack(place, words, keys) {
            self.admit(place, words);
        }
    }

    /// Follows the last key, which is this position's, with those of `more` positions whose words go on rising by
    /// their slopes. It adds none unless the layout has room for them all.
    #[inline]
    pub fn pack_more(&self, place: Place, words: &[i64], slopes: &[i64], more: usize, keys: &mut Keys) -> bool {
        let Some(layout) = self.layout_at(place) else { return false };
        let changes = |word: usize| {
            let (value, slope) = (words[word], slopes[word]);
            (1..more as i64 + 1).map(move |step| difference(value + step * slope, value))
        };
        let fits = |word: usize| changes(word).fold(0, |all, bits| all | bits) & layout.words[word].fixed == 0;
        if !(0..slopes.len()).filter(|&word| slopes[word] != 0).all(fits) {
            return false;
        }
        // The last key may have been packed when the layout was shorter.
        keys.widen(layout.limbs.len());
        let stride = keys.stride();
        let added = keys.repeat_last(more);
        for (at, limb) in layout.limbs.iter().enumerate() {
            for run in limb.runs.iter().filter(|run| slopes[run.word as usize] != 0) {
                for (nth, bits) in changes(run.word as usize).enumerate() {
                    added[nth * stride + at] ^= (bits & run.mask).rotate_left(run.turn) as u32;
                }
            }
        }
        true
    }

    #[inline(always)]
    pub(super) fn layout_at(&self, place: Place) -> Option<&PlaceLayout> {
        let guess = &self.places[*self.guesses.get(place.0 as usize % NEAR_PLACES)? as usize];
        if guess.place == place { Some(guess) } else { self.by_place.get(&place).map(|&index| &self.places[index]) }
    }

    /// The number of the key's place, among the places in the order that they were met.
    #[inline(always)]
    pub fn tag_of(&self, key: &[u32]) -> usize {
        let tag_bit = |at: &u32| limb(key, (at / LIMB_BITS) as usize) >> (at % LIMB_BITS) & 1;
        self.tag_bits.iter().rev().fold(0, |index, at| index << 1 | tag_bit(at)) as usize
    }

    pub fn place_of(&self, tag: usize) -> Place {
        self.places[tag].place
    }

    /// For each limb, the bits that hold the [tag](KeyLayout::tag_of).
    pub fn tag_mask(&self) -> Vec<u32> {
        let mut mask = vec![0; self.limbs()];
        self.tag_bits.iter().for_each(|at| mask[(at / LIMB_BITS) as usize] |= 1 << (at % LIMB_BITS));
        mask
    }

    /// Where a word is kept at a place: each bit of its difference that the keys have, with the limb and the bit there.
    pub fn bits_of(&self, place: Place, word: usize) -> impl Iterator<Item = (u32, usize, u32)> {
        self.runs_of(place, word).flat_map(|(limb, run)| {
            let bits = (0..u64::BITS).filter(move |bit| run.mask >> bit & 1 == 1);
            bits.map(move |bit| (bit, limb, (bit + run.turn) % u64::BITS))
        })
    }

    /// A word's first value at a place, and the bits of its difference that the keys have no room for.
    pub fn room_for(&self, place: Place, word: usize) -> Option<(i64, u64)> {
        self.layout_at(place).map(|layout| (layout.words[word].first, layout.words[word].fixed))
    }

    /// The runs of a word at a place, each with its limb.
    pub fn runs_of(&self, place: Place, word: usize) -> impl Iterator<Item = (usize, &Run)> {
        let limbs = self.layout_at(place).into_iter().flat_map(|layout| layout.limbs.iter().enumerate());
        let runs = limbs.flat_map(|(at, limb)| limb.runs.iter().map(move |run| (at, run)));
        runs.filter(move |(_, run)| run.word as usize == word)
    }

    /// For each limb, the bits that hold some words at a place.
    pub fn mask_of(&self, place: Place, words: impl Iterator<Item = usize>) -> Vec<u32> {
        let mut mask = vec![0; self.limbs()];
        for (limb, run) in words.flat_map(|word| self.runs_of(place, word)) {
            mask[limb] |= run.mask.rotate_left(run.turn) as u32;
        }
        mask
    }

    /// Replaces `words` with those of the key's position.
    #[inline(always)]
    pub fn unpack(&self, key: &[u32], words: &mut Vec<i64>) -> Place {
        let layout = &self.places[self.tag_of(key)];
        if words.len() != layout.words.len() {
            words.resize(layout.words.len(), 0);
        }
        let words = words.as_mut_slice();
        words.iter_mut().zip(&layout.words).for_each(|(value, word)| *value = word.first);
        for (limb, &bits) in layout.limbs.iter().zip(key) {
            for run in &limb.runs {
                words[run.word as usize] ^= unfold(u64::from(bits).rotate_right(run.turn) & run.mask);
            }
        }
        layout.place
    }

    /// Makes room for the position.
    #[cold]
    fn admit(&mut self, place: Place, words: &[i64]) {
        let Some(&index) = self.by_place.get(&place) else { return self.add_place(place, words) };
        let layout = &mut self.places[index];
        for (word, &value) in words.iter().enumerate() {
            let Word { first, fixed } = layout.words[word];
            let changed = difference(value, first);
            if changed & fixed != 0 {
                let top = length(difference(value, 0) | difference(first, 0)).min(length(changed) + HEADROOM);
                // The sign, in bit 0, is paid for only if it changes.
                let wanted = (u64::MAX >> (64 - top)) & (changed | !1);
                layout.allot(word, wanted & fixed, &self.tag_bits);
            }
        }
        (self.bits, self.version) = (self.bits.max(layout.end), self.version + 1);
    }

    fn add_place(&mut self, place: Place, words: &[i64]) {
        if self.places.len() >> self.tag_bits.len() != 0 {
            // The top of the first limb is taken while it is free, which leaves the lowest bits to a word.
            let top = (self.bits..LIMB_BITS).rev().find(|bit| !self.tag_bits.contains(bit));
            self.bits = if top.is_some() { self.bits } else { self.bits.max(LIMB_BITS) + 1 };
            self.tag_bits.push(top.unwrap_or_else(|| self.bits - 1));
        }
        let index = self.places.len();
        self.by_place.insert(place, index);
        self.guesses.resize(NEAR_PLACES, 0);
        self.guesses[place.0 as usize % NEAR_PLACES] = index as u32;
        let words = words.iter().map(|&first| Word { first, fixed: u64::MAX }).collect();
        let layout = self.places.push_mut(PlaceLayout { place, words, limbs: Vec::new(), end: 0 });
        for (bit, &at) in self.tag_bits.iter().enumerate() {
            layout.limb_at(at).tag |= (index as u32 >> bit & 1) << (at % LIMB_BITS);
        }
    }
}

impl Word {
    /// Whether it has the bits for this value.
    pub fn fits(&self, value: i64) -> bool {
        difference(value, self.first) & self.fixed == 0
    }
}

impl Run {
    /// What it adds to its limb when its word has this value.
    #[inline(always)]
    pub fn bits(&self, value: i64) -> u32 {
        (difference(value, self.first) & self.mask).rotate_left(self.turn) as u32
    }
}

impl PlaceLayout {
    /// Gives these bits of a word the next free bits of the key.
    fn allot(&mut self, word: usize, bits: u64, taken: &[u32]) {
        self.words[word].fixed &= !bits;
        for from in (0..64).filter(|bit| bits >> bit & 1 == 1) {
            while taken.contains(&self.end) {
                self.end += 1;
            }
            let turn = (self.end % LIMB_BITS).wrapping_sub(from) % 64;
            let next = Run { word: word as u32, turn, mask: 1 << from, first: self.words[word].first };
            let runs = &mut self.limb_at(self.end).runs;
            match runs.last_mut() {
                Some(last) if (last.word, last.turn) == (next.word, next.turn) => last.mask |= next.mask,
                _ => runs.push(next),
            }
            self.end += 1;
        }
    }

    /// The limb that holds a bit of the key.
    fn limb_at(&mut self, bit: u32) -> &mut Limb {
        let at = (bit / LIMB_BITS) as usize;
        self.limbs.resize(self.limbs.len().max(at + 1), Limb::default());
        &mut self.limbs[at]
    }
}

/// The exclusive or of two values, from their [`difference`].
#[inline]
pub(crate) fn unfold(folded: u64) -> i64 {
    (folded >> 1) as i64 ^ -((folded & 1) as i64)
}

fn length(bits: u64) -> u32 {
    64 - bits.leading_zeros()
}
