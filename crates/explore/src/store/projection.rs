//! Grouping positions by all but a few of their words, without unpacking their keys.

use turnwright_machine::Place;

use super::keys::{limb, rounded};
use super::layout::unfold;
use super::{KeyLayout, Keys, Store, Table};
use crate::graph::Node;

/// How many bits pick a place among the recent groups.
const RECENT_BITS: u32 = 9;

/// Splits each key of one store into a group of the keys that agree in all but some chosen words, and the values of the
/// first `N` of those.
#[derive(Default)]
pub struct Projection<const N: usize> {
    /// By the tag of the place.
    views: Vec<View<N>>,
    groups: Groups,
    bytes: usize,
}

#[derive(Default)]
struct Groups {
    /// A group's key is that of its positions, without the bits of the chosen words.
    table: Table,
    /// Some groups whose keys have one limb, each at a place that its hash picks.
    recent: Vec<Option<(u32, Node)>>,
    rest: Vec<u32>,
}

/// Where the chosen words are at one place.
struct View<const N: usize> {
    /// The [version](KeyLayout::version) of the layout that it was made from, if it has been made.
    version: Option<u64>,
    chosen_bits: Vec<u32>,
    /// The values in a key of all zeros.
    first: [i64; N],
    /// The limbs that hold any of them.
    limbs: Vec<(usize, Flips<N>)>,
}

/// What each value of each byte of a limb flips. A key holds differences, which are linear, so the bytes act apart.
type Flips<const N: usize> = [[[i64; N]; 256]; 4];

impl<const N: usize> Projection<N> {
    /// Calls `each` with the index, the group and the values of some keys. Groups count from 0, in the order met.
    ///
    /// `choose` gives the chosen words of a place, each with the bits to flip in its value. It must always give the same
    /// for one place. Values past the last of them are 0.
    #[inline]
    pub fn split(
        &mut self,
        (store, keys): (&Store, &Keys),
        mut indices: &[usize],
        mut choose: impl FnMut(Place) -> Vec<(usize, i64)>,
        mut each: impl FnMut(usize, Node, [i64; N]),
    ) {
        let (layout, tag_mask) = (&store.layout, store.layout.tag_mask());
        self.groups.recent.resize(1 << RECENT_BITS, None);
        while let Some(&first) = indices.first() {
            let (model, tag) = (keys.get(first), layout.tag_of(keys.get(first)));
            if self.views.get(tag).is_none_or(|view| view.version != Some(layout.version())) {
                self.renew(layout, model, &mut choose);
            }
            let (view, groups) = (&self.views[tag], &mut self.groups);
            // Nearly every search has keys of one limb, whose loops then vanish.
            let done = match keys.stride() {
                1 => view.split_run((keys.limbs(), 1), indices, (model, &tag_mask), groups, &mut each),
                stride => view.split_run((keys.limbs(), stride), indices, (model, &tag_mask), groups, &mut each),
            };
            indices = &indices[done..];
        }
    }

    /// The most bytes that it holds while it takes `more` keys of a store.
    pub fn bytes_with(&self, store: &Store, more: usize) -> u64 {
        self.groups.table.bytes_with(more, rounded(store.layout.limbs() + 1)) + self.bytes as u64
    }

    #[cold]
    fn renew(&mut self, layout: &KeyLayout, key: &[u32], choose: &mut impl FnMut(Place) -> Vec<(usize, i64)>) {
        let (tag, place) = (layout.tag_of(key), layout.unpack(key, &mut Vec::new()));
        let unmade = || View { version: None, chosen_bits: Vec::new(), first: [0; N], limbs: Vec::new() };
        self.views.resize_with(self.views.len().max(tag + 1), unmade);
        let view = View::new(layout, place, &choose(place));
        self.bytes += view.size();
        let earlier = std::mem::replace(&mut self.views[tag], view);
        self.bytes -= earlier.version.map_or(0, |_| earlier.size());
    }
}

impl<const N: usize> View<N> {
    fn new(layout: &KeyLayout, place: Place, chosen: &[(usize, i64)]) -> View<N> {
        let (mut first, mut limbs) = ([0; N], Vec::<(usize, Flips<N>)>::new());
        for (nth, &(word, flip)) in chosen.iter().enumerate().take(N) {
            first[nth] = layout.room_for(place, word).map_or(0, |(first, _)| first) ^ flip;
            for (bit, limb, at) in layout.bits_of(place, word) {
                let (_, bytes) = match limbs.iter().position(|(other, _)| *other == limb) {
                    Some(found) => &mut limbs[found],
                    None => limbs.push_mut((limb, [[[0; N]; 256]; 4])),
                };
                let with_bit =
                    bytes[at as usize / 8].iter_mut().zip(0u32..).filter(|(_, byte)| byte >> (at % 8) & 1 == 1);
                with_bit.for_each(|(flips, _)| flips[nth] ^= unfold(1 << bit));
            }
        }
        limbs.shrink_to_fit();
        let chosen_bits = layout.mask_of(place, chosen.iter().map(|&(word, _)| word));
        View { version: Some(layout.version()), chosen_bits, first, limbs }
    }

    fn size(&self) -> usize {
        256 + size_of_val(self.limbs.as_slice())
    }

    /// Splits keys for as long as they have the tag of `model`, and gives how many that was.
    #[inline(always)]
    fn split_run(
        &self,
        (limbs, stride): (&[u32], usize),
        indices: &[usize],
        (model, tag_mask): (&[u32], &[u32]),
        groups: &mut Groups,
        each: &mut impl FnMut(usize, Node, [i64; N]),
    ) -> usize {
        for (done, &index) in indices.iter().enumerate() {
            let key = &limbs[index * stride..][..stride];
            if (0..stride).any(|at| (key[at] ^ model[at]) & limb(tag_mask, at) != 0) {
                return done;
            }
            let mut values = self.first;
            for (at, bytes) in &self.limbs {
                for (flips, byte) in bytes.iter().zip(limb(key, *at).to_le_bytes()) {
                    values = std::array::from_fn(|nth| values[nth] ^ flips[usize::from(byte)][nth]);
                }
            }
            each(index, groups.number(key, &self.chosen_bits), values);
        }
        indices.len()
    }
}

impl Groups {
    #[inline(always)]
    fn number(&mut self, key: &[u32], chosen_bits: &[u32]) -> Node {
        let &[only] = key else {
            self.rest.clear();
            self.rest.extend(key.iter().enumerate().map(|(at, bits)| bits & !limb(chosen_bits, at)));
            return self.table.insert(&self.rest).0;
        };
        let rest = only & !chosen_bits[0];
        let at = (rest.wrapping_mul(0x9E37_79B9) >> (u32::BITS - RECENT_BITS)) as usize;
        match self.recent[at] {
            Some((met, group)) if met == rest => group,
            _ => self.remember(rest, at),
        }
    }

    #[inline(never)]
    fn remember(&mut self, rest: u32, at: usize) -> Node {
        self.recent[at].insert((rest, self.table.insert(&[rest]).0)).1
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn word() -> impl Strategy<Value = i64> {
        prop_oneof![200 => 0..3i64, 100 => -40..1000i64, 1 => any::<i64>()]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn gives_the_chosen_words_and_groups_by_the_rest(met in prop::collection::vec((0..3u64, (word(), word(), word(), 0..2i64).prop_map(<[i64; 4]>::from)), 0..200)) {
            let (mut store, mut projection, mut groups) = (Store::default(), Projection::<2>::default(), HashMap::new());
            for batch in met.chunks(20) {
                let indices: Vec<_> = batch.iter().map(|(place, words)| store.intern(Place(*place), words).0 as usize).collect();
                let (mut found, mut expected) = (Vec::new(), Vec::new());
                let choose = |_| vec![(2, 0), (0, -1), (1, 0)];
                projection.split((&store, store.keys()), &indices, choose, |index, group, values| found.push((index, group, values)));
                for (&index, (place, words)) in indices.iter().zip(batch) {
                    let next = groups.len() as Node;
                    expected.push((index, *groups.entry((place, words[3])).or_insert(next), [words[2], !words[0]]));
                }
                prop_assert_eq!(found, expected);
            }
        }
    }
}
