//! The edges of earlier positions, used again for those that agree on every word that the rules read there.
//!
//! A roll of damage reads its target's HP and little else, so most positions of a large fight need no machine at all.
//! The edges are the same either way, so this decides only the speed, and each thread keeps its own.

use foldhash::HashMap;
use turnwright_machine::{Place, Trace};
use turnwright_space::State;

use crate::catalogue::{Pattern, length_of, reward_of};
use crate::graph::ShapeId;
use crate::store::{KeyLayout, Keys};

/// What a place earns for each position there, or for each hit, and what it pays to trace one.
/// So where positions are seldom alike, few are traced.
const INCOME: u32 = 1;
const HIT: u32 = 32;
const TRACE: u32 = 256;

#[derive(Clone)]
pub(super) struct EdgeCache {
    places: HashMap<Place, PlaceCache>,
    bytes: usize,
    most_bytes: usize,
    trace: Trace,
    words: Vec<i64>,
}

/// The entries at one place, by the values of the words that any of them read.
#[derive(Clone)]
struct PlaceCache {
    read: u64,
    entries: HashMap<Vec<i64>, CachedEdges>,
    credit: u32,
}

impl Default for PlaceCache {
    /// A new place can afford a few traces, so that small fights use the cache too.
    fn default() -> PlaceCache {
        PlaceCache { read: 0, entries: HashMap::default(), credit: 3 * TRACE }
    }
}

#[derive(Clone)]
struct CachedEdges {
    shape: (ShapeId, u32),
    bundles: Vec<Bundle>,
}

/// Edges in a row that lead to one place, and copy the same words.
#[derive(Clone)]
struct Bundle {
    place: Place,
    /// Where the first leads.
    words: Vec<i64>,
    copies: Vec<(usize, usize)>,
    /// How the keys of the others differ from the first's.
    others: Keys,
    /// Whether the first would be one edge with the edge before, if they led to the same position.
    may_join: bool,
}

/// A position that has just been expanded in the ordinary way, and has no edge to an ending.
pub(super) struct Expansion<'a> {
    pub position: (Place, &'a [i64]),
    pub answers: &'a [i64],
    pub pattern: &'a Pattern,
    pub shape: ShapeId,
    /// The keys of its edges are the last of these.
    pub keys: &'a Keys,
}

impl EdgeCache {
    pub fn holding(most_bytes: usize) -> EdgeCache {
        EdgeCache { places: HashMap::default(), bytes: 0, most_bytes, trace: Trace::default(), words: Vec::new() }
    }

    /// Adds the keys of a position's edges, and gives its shape and their number, if they are cached.
    #[inline]
    pub fn get(
        &mut self,
        (place, words): (Place, &[i64]),
        layout: &KeyLayout,
        keys: &mut Keys,
    ) -> Option<(ShapeId, u32)> {
        let cache = self.places.get_mut(&place).filter(|cache| !cache.entries.is_empty())?;
        select(words, cache.read, &mut self.words);
        let (cached, first) = (cache.entries.get(&self.words)?, keys.len());
        for bundle in &cached.bundles {
            self.words.clone_from(&bundle.words);
            bundle.copies.iter().for_each(|&(to, from)| self.words[to] = words[from]);
            if !layout.pack(bundle.place, &self.words, keys) || bundle.may_join && keys.ends_in_a_repeat() {
                keys.truncate(first);
                return None;
            }
            keys.push_variants(&bundle.others);
        }
        cache.credit = cache.credit.saturating_add(HIT);
        Some(cached.shape)
    }

    /// Whether a position at this place that missed is worth tracing.
    #[inline]
    pub fn wants(&mut self, place: Place) -> bool {
        let credit = &mut self.places.entry(place).or_default().credit;
        let is_wanted = *credit >= TRACE;
        *credit = if is_wanted { *credit - TRACE } else { *credit + INCOME };
        is_wanted
    }

    /// Traces every answer of a position, and keeps its edges if they can be used again.
    pub fn insert(&mut self, state: &mut State, expansion: &Expansion<'_>) {
        let Some((read, bundles)) = self.bundles(state, expansion) else { return };
        let (place, words) = expansion.position;
        let bytes = |bundle: &Bundle| size_of::<Bundle>() + 32 * bundle.words.len() + bundle.others.bytes() as usize;
        self.bytes += bundles.iter().map(bytes).sum::<usize>() + 8 * words.len() + 200;
        if self.bytes > self.most_bytes {
            (self.places, self.bytes) = Default::default();
            return;
        }
        let cache = self.places.entry(place).or_default();
        if read & !cache.read != 0 {
            (cache.read, cache.entries) = (cache.read | read, HashMap::default());
        }
        select(words, cache.read, &mut self.words);
        if self.words.len() < words.len() {
            let shape = (expansion.shape, expansion.pattern.runs.len() as u32);
            cache.entries.insert(self.words.clone(), CachedEdges { shape, bundles });
        }
    }

    /// The words that a position reads, and its edges.
    fn bundles(&mut self, state: &mut State, expansion: &Expansion<'_>) -> Option<(u64, Vec<Bundle>)> {
        let (mut read, mut bundles, mut starts) = (0, Vec::<Bundle>::new(), Vec::new());
        let (runs, mut answers) = (&expansion.pattern.runs, expansion.answers.iter());
        for (edge, &run) in runs.iter().enumerate() {
            for (nth, &answer) in answers.by_ref().take(length_of(run)).enumerate() {
                let place = state.trace(expansion.position, answer, &mut self.trace, &mut self.words)?;
                read |= self.trace.read;
                if bundles.last().is_some_and(|last| last.place == place && last.copies == self.trace.copies) {
                    continue;
                }
                // Answers that are one edge here, though they copy different words, may be two elsewhere.
                if nth > 0 {
                    return None;
                }
                let may_join =
                    expansion.pattern.roll.is_some() && edge > 0 && reward_of(runs[edge - 1]) == reward_of(run);
                let (words, copies) = (self.words.clone(), self.trace.copies.clone());
                bundles.push(Bundle { place, words, copies, others: Keys::default(), may_join });
                starts.push(expansion.keys.len() - runs.len() + edge);
            }
        }
        starts.push(expansion.keys.len());
        for (bundle, edges) in bundles.iter_mut().zip(starts.windows(2)) {
            bundle.others = expansion.keys.variants(edges[0]..edges[1]);
        }
        Some((read, bundles))
    }
}

/// Replaces `selected` with the words whose bits are set.
#[inline]
fn select(words: &[i64], mut bits: u64, selected: &mut Vec<i64>) {
    selected.clear();
    while bits != 0 {
        selected.push(words[bits.trailing_zeros() as usize]);
        bits &= bits - 1;
    }
}
