//! Grouping positions by all but a few of their words, without unpacking their keys.

use std::cmp::Reverse;

use turnwright_machine::Place;

use super::keys::{limb, rounded};
use super::layout::unfold;
use super::{KeyLayout, Store, Table};
use crate::graph::Node;

/// How many bits pick a place among the recent groups.
const RECENT_BITS: u32 = 9;

/// Splits each key of one store into the values of some chosen words, and a group of the keys that agree in the rest.
#[derive(Default)]
pub struct Projection {
    /// By the tag of the place.
    views: Vec<Option<View>>,
    /// A group's key is that of its positions, without the bits of the chosen words.
    groups: Table,
    /// Some groups whose keys have one limb, each at a place that its hash picks.
    recent: Vec<Option<(u32, Node)>>,
    rest: Vec<u32>,
    bytes: usize,
}

/// Where the chosen words are at one place.
struct View {
    /// The [version](KeyLayout::version) of the layout that it was made from.
    version: u64,
    chosen_bits: Vec<u32>,
    words: Vec<ChosenWord>,
}

struct ChosenWord {
    word: usize,
    /// The value that its differences are from, with the caller's bits flipped.
    first: i64,
    /// The limb, the turn and the mask of each of its runs.
    runs: Vec<(usize, u32, u64)>,
}

impl Projection {
    /// Appends the key's chosen words to `values`, and gives its group. Groups count from 0, in the order met.
    ///
    /// `choose` gives the chosen words of a place, each with the bits to flip in its value. It is asked once for each.
    /// The values then come in a fixed order, and those that had ranged most widely by then are first.
    #[inline(always)]
    pub fn split(
        &mut self,
        (store, key): (&Store, &[u32]),
        choose: impl FnOnce(Place) -> Vec<(usize, i64)>,
        values: &mut Vec<i64>,
    ) -> Node {
        let tag = store.layout.tag_of(key);
        if !matches!(self.views.get(tag), Some(Some(view)) if view.version == store.layout.version()) {
            self.renew(&store.layout, key, choose);
        }
        let view = self.views[tag].as_ref().expect("it has just been renewed");
        for ChosenWord { first, runs, .. } in &view.words {
            let bits = runs.iter().map(|&(at, turn, mask)| u64::from(limb(key, at)).rotate_right(turn) & mask);
            values.push(first ^ unfold(bits.fold(0, |all, bits| all | bits)));
        }
        let &[only] = key else {
            self.rest.clear();
            self.rest.extend(key.iter().enumerate().map(|(at, bits)| bits & !limb(&view.chosen_bits, at)));
            return self.groups.insert(&self.rest).0;
        };
        let rest = only & !view.chosen_bits[0];
        match &mut self.recent[(rest.wrapping_mul(0x9E37_79B9) >> (u32::BITS - RECENT_BITS)) as usize] {
            Some((met, group)) if *met == rest => *group,
            other => other.insert((rest, self.groups.insert(&[rest]).0)).1,
        }
    }

    /// The most bytes that it holds while it takes `more` keys of a store.
    pub fn bytes_with(&self, store: &Store, more: usize) -> u64 {
        self.groups.bytes_with(more, rounded(store.layout.limbs() + 1)) + self.bytes as u64
    }

    #[cold]
    fn renew(&mut self, layout: &KeyLayout, key: &[u32], choose: impl FnOnce(Place) -> Vec<(usize, i64)>) {
        let (tag, place) = (layout.tag_of(key), layout.unpack(key, &mut Vec::new()));
        self.recent.resize(1 << RECENT_BITS, None);
        self.views.resize_with(self.views.len().max(tag + 1), || None);
        let mut words = self.views[tag].take().map(|view| view.words).unwrap_or_else(|| {
            let mut chosen = choose(place);
            chosen.sort_by_cached_key(|&(word, _)| Reverse(layout.bits_of(place, word).count()));
            self.bytes += 256 * (chosen.len() + 1);
            let first = |word: usize| layout.layout_at(place).map_or(0, |layout| layout.words[word].first);
            chosen
                .into_iter()
                .map(|(word, flip)| ChosenWord { word, first: first(word) ^ flip, runs: Vec::new() })
                .collect()
        });
        for ChosenWord { word, runs, .. } in &mut words {
            *runs = layout.runs_of(place, *word).map(|(limb, run)| (limb, run.turn, run.mask)).collect();
        }
        let chosen_bits = layout.mask_of(place, words.iter().map(|chosen| chosen.word));
        self.views[tag] = Some(View { version: layout.version(), chosen_bits, words });
    }
}
