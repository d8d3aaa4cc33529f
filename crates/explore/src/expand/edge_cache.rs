//! The edges of earlier positions, used again for those that agree on every word that the rules read there.
//!
//! A roll of damage reads its target's HP and little else, so most positions of a large fight need no machine at all.
//! The other words are only copied, so their bits go straight from a position's key to the keys of its edges.
//! The edges are the same either way, so this decides only the speed, and each thread keeps its own.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use turnwright_machine::{Landing, Place, Trace};
use turnwright_space::State;

use crate::catalogue::{Pattern, Run, length_of, reward_of};
use crate::graph::ShapeId;
use crate::store::{KeyLayout, Keys, Transfer, limb, masked_hash};

/// What a place earns for each position there, or for each hit, and what it pays to trace one.
/// So where positions are seldom alike, few are traced.
const INCOME: u32 = 1;
const HIT: u32 = 32;
const TRACE: u32 = 256;

#[derive(Clone)]
pub(super) struct EdgeCache {
    /// By the tag of the place.
    places: Vec<PlaceCache>,
    bytes: usize,
    most_bytes: usize,
    trace: Trace,
    words: Vec<i64>,
    flips: Vec<u32>,
}

/// The entries at one place, by a hash of the words that any of them read.
#[derive(Clone)]
struct PlaceCache {
    read: u64,
    /// The bits of a key that hold those words.
    read_mask: Vec<u32>,
    entries: HashMap<u64, CachedEdges>,
    credit: u32,
    /// The latest trace there.
    traced: Option<TracedAnswers>,
}

impl Default for PlaceCache {
    /// A new place can afford a few traces, so that small fights use the cache too.
    fn default() -> PlaceCache {
        PlaceCache { read: 0, read_mask: Vec::new(), entries: HashMap::default(), credit: 3 * TRACE, traced: None }
    }
}

#[derive(Clone)]
struct CachedEdges {
    /// The key of the position that was traced.
    key: Vec<u32>,
    /// The bits in which another may differ from it.
    free: Vec<u32>,
    shape: (ShapeId, u32),
    bundles: Vec<Bundle>,
}

/// Edges in a row that lead to one place, and copy the same words.
#[derive(Clone)]
struct Bundle {
    /// Where they lead from the position that was traced.
    keys: Keys,
    transfer: Transfer,
    /// Whether the first would be one edge with the edge before, if they led to the same position.
    may_join: bool,
}

/// A position that has just been expanded in the ordinary way, and has no edge to an ending.
pub(super) struct Expansion<'a> {
    pub key: &'a [u32],
    pub position: (Place, &'a [i64]),
    pub answers: &'a [i64],
    pub pattern: &'a Pattern,
    pub shape: ShapeId,
    /// The keys of its edges are the last of these.
    pub keys: &'a Keys,
}

/// Where a bundle leads, the words that it copies, and its first edge.
type Course = (Place, Vec<(usize, usize)>, usize);

/// What tracing every answer of a position found.
#[derive(Clone)]
struct TracedAnswers {
    /// The values of each word for which every answer goes the same way.
    ranges: Vec<RangeInclusive<i64>>,
    runs: Vec<Run>,
    /// The words that it reads.
    read: u64,
    courses: Vec<Course>,
}

impl TracedAnswers {
    /// Whether tracing this position, which is at the same place, would find the same.
    fn holds_for(&self, Expansion { position: (_, words), pattern, .. }: &Expansion<'_>) -> bool {
        let is_within = |(range, word): (&RangeInclusive<i64>, &i64)| range.contains(word);
        self.runs == pattern.runs && self.ranges.len() == words.len() && self.ranges.iter().zip(*words).all(is_within)
    }
}

impl EdgeCache {
    pub fn holding(most_bytes: usize) -> EdgeCache {
        let (places, trace, words, flips) = Default::default();
        EdgeCache { places, bytes: 0, most_bytes, trace, words, flips }
    }

    /// Adds the keys of a position's edges, and gives its shape and their number, if they are cached.
    #[inline(always)]
    pub fn get(&mut self, key: &[u32], layout: &KeyLayout, keys: &mut Keys) -> Option<(ShapeId, u32)> {
        let cache = self.places.get_mut(layout.tag_of(key)).filter(|cache| !cache.entries.is_empty())?;
        let (cached, first) = (cache.entries.get(&masked_hash(key, &cache.read_mask))?, keys.len());
        let changes = |at: usize| limb(key, at) ^ limb(&cached.key, at);
        if (0..key.len().max(cached.key.len())).any(|at| changes(at) & !limb(&cached.free, at) != 0) {
            return None;
        }
        for bundle in &cached.bundles {
            let start = keys.len();
            bundle.transfer.add_keys(changes, &bundle.keys, &mut self.flips, keys);
            if bundle.may_join && keys.is_repeat(start) {
                keys.truncate(first);
                return None;
            }
        }
        cache.credit = cache.credit.saturating_add(HIT);
        Some(cached.shape)
    }

    /// Whether a position that missed is worth tracing.
    #[inline]
    pub fn wants(&mut self, key: &[u32], layout: &KeyLayout) -> bool {
        let credit = &mut self.at(layout.tag_of(key)).credit;
        let is_wanted = *credit >= TRACE;
        *credit = if is_wanted { *credit - TRACE } else { *credit + INCOME };
        is_wanted
    }

    /// Traces every answer of a position, and keeps its edges if they can be used again.
    pub fn insert(&mut self, state: &mut State, layout: &KeyLayout, expansion: &Expansion<'_>) {
        let (key, (place, words)) = (expansion.key, expansion.position);
        let earlier = self.at(layout.tag_of(key)).traced.take().filter(|traced| traced.holds_for(expansion));
        debug_assert!(earlier.as_ref().is_none_or(|earlier| {
            self.trace_answers(state, expansion)
                .is_some_and(|now| (now.read, &now.courses) == (earlier.read, &earlier.courses))
        }));
        let Some(traced) = earlier.or_else(|| self.trace_answers(state, expansion)) else { return };
        let read = traced.read;
        let is_among = |bits: u64| move |word: &usize| bits >> word & 1 == 1;
        let mut free = layout.mask_of(place, (0..words.len()).filter(is_among(!read)));
        let bundles = bundles(layout, expansion, &traced.courses, &mut free);
        let bytes =
            |bundle: &Bundle| size_of::<Bundle>() + 2 * (bundle.transfer.bytes() + bundle.keys.bytes() as usize);
        self.bytes += bundles.iter().map(bytes).sum::<usize>() + 2 * size_of_val(key) + 300;
        if self.bytes > self.most_bytes {
            (self.places, self.bytes) = Default::default();
            return;
        }
        let cache = self.at(layout.tag_of(key));
        cache.traced = Some(traced);
        if read & !cache.read != 0 {
            (cache.read, cache.entries) = (cache.read | read, HashMap::default());
        }
        cache.read_mask = layout.mask_of(place, (0..words.len()).filter(is_among(cache.read)));
        if (cache.read.count_ones() as usize) < words.len() {
            let shape = (expansion.shape, expansion.pattern.runs.len() as u32);
            let cached = CachedEdges { key: key.to_vec(), free, shape, bundles };
            cache.entries.insert(masked_hash(key, &cache.read_mask), cached);
        }
    }

    fn at(&mut self, tag: usize) -> &mut PlaceCache {
        self.places.resize_with(self.places.len().max(tag + 1), PlaceCache::default);
        &mut self.places[tag]
    }

    fn trace_answers(&mut self, state: &mut State, expansion: &Expansion<'_>) -> Option<TracedAnswers> {
        let mut ranges = vec![i64::MIN..=i64::MAX; expansion.position.1.len()];
        let (mut read, mut courses, mut answers) = (0, Vec::<Course>::new(), expansion.answers.iter());
        for (edge, &run) in expansion.pattern.runs.iter().enumerate() {
            for (nth, &answer) in answers.by_ref().take(length_of(run)).enumerate() {
                let Landing::At(place) = state.trace(expansion.position, answer, &mut self.trace, &mut self.words)?
                else {
                    return None;
                };
                read |= self.trace.read;
                for ((range, room), word) in ranges.iter_mut().zip(&self.trace.room).zip(expansion.position.1) {
                    *range = (word + room.start()).max(*range.start())..=(word + room.end()).min(*range.end());
                }
                // Any other follower was added to, so its word is read and can't differ.
                let copies = &mut self.trace.followers;
                copies.retain(|&(to, from)| self.words[to] == expansion.position.1[from]);
                if courses.last().is_some_and(|last| last.0 == place && last.1 == *copies) {
                    continue;
                }
                // Answers that are one edge here, though they copy different words, may be two elsewhere.
                if nth > 0 {
                    return None;
                }
                courses.push((place, copies.clone(), edge));
            }
        }
        Some(TracedAnswers { ranges, runs: expansion.pattern.runs.clone(), read, courses })
    }
}

/// Also takes out of `free` the bits for which some edge's place has no room.
fn bundles(layout: &KeyLayout, expansion: &Expansion<'_>, courses: &[Course], free: &mut [u32]) -> Vec<Bundle> {
    let (Pattern { runs, roll, .. }, keys) = (expansion.pattern, expansion.keys);
    let (first_key, ends) = (keys.len() - runs.len(), courses.iter().skip(1).map(|next| next.2).chain([runs.len()]));
    let bundle = |(&(place, ref copies, edge), end): (&Course, usize)| Bundle {
        keys: keys.slice(first_key + edge..first_key + end),
        transfer: Transfer::new(layout, [expansion.position.0, place], copies, free),
        may_join: roll.is_some() && edge > 0 && reward_of(runs[edge - 1]) == reward_of(runs[edge]),
    };
    courses.iter().zip(ends).map(bundle).collect()
}
