//! The edges of earlier positions, used again for those that agree on every word that the rules read there.
//!
//! A roll of damage reads its target's HP and little else, so most positions of a large fight need no machine at all.
//! The other words are only copied, so their bits go straight from a position's key to the keys of its edges.
//! The edges are the same either way, so this decides only the speed, and each thread keeps its own.

use foldhash::HashMap;

use super::batch::{Expanded, ExpandedBatch};
use super::footprint::{Course, Footprint};
use crate::graph::Target;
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
    /// Whether positions next to an ending are worth tracing. A measure of the ending may read every word.
    takes_endings: bool,
}

impl Default for PlaceCache {
    /// A new place can afford a few traces, so that small fights use the cache too.
    fn default() -> PlaceCache {
        let (read, read_mask, entries) = Default::default();
        PlaceCache { read, read_mask, entries, credit: 3 * TRACE, takes_endings: true }
    }
}

#[derive(Clone)]
struct CachedEdges {
    /// The key of the position that was traced.
    key: Vec<u32>,
    /// The bits in which another may differ from it.
    free: Vec<u32>,
    expanded: Expanded,
    bundles: Vec<Bundle>,
    /// The edges that lead to endings, counting from its first.
    exits: Vec<(usize, Target)>,
}

/// Edges in a row that have one course.
#[derive(Clone)]
struct Bundle {
    /// Where they lead from the position that was traced.
    keys: Keys,
    transfer: Transfer,
    /// Whether the first would be one edge with the edge before, if they led to the same position.
    may_join: bool,
}

impl EdgeCache {
    pub fn holding(most_bytes: usize) -> EdgeCache {
        EdgeCache { places: Vec::new(), bytes: 0, most_bytes, flips: Vec::new() }
    }

    /// Adds a position's edges to a batch, if they are cached.
    #[inline(always)]
    pub fn get(&mut self, key: &[u32], layout: &KeyLayout, batch: &mut ExpandedBatch) -> Option<Expanded> {
        let (cache, keys) = (self.places.get_mut(layout.tag_of(key))?, &mut batch.keys);
        if cache.entries.is_empty() {
            return None;
        }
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
        cached.exits.iter().for_each(|&(edge, exit)| batch.exits.push((first + edge, exit)));
        cache.credit = cache.credit.saturating_add(HIT);
        Some(cached.expanded)
    }

    /// Whether a position that missed is worth tracing. Its edges are the last `edges` of the batch.
    #[inline]
    pub fn wants(&mut self, key: &[u32], layout: &KeyLayout, batch: &ExpandedBatch, edges: u32) -> bool {
        let PlaceCache { credit, takes_endings, .. } = self.at(layout.tag_of(key));
        let has_exits = || !batch.exits_from(batch.keys.len() - edges as usize).is_empty();
        let is_wanted = *credit >= TRACE && (!has_exits() || std::mem::take(takes_endings));
        *credit = if is_wanted { *credit - TRACE } else { credit.saturating_add(INCOME) };
        is_wanted
    }

    /// Keeps the last edges of a batch, which are those of a position, if they can be used again. `may_join` says whether
    /// an edge would be one with the edge before, if they led to the same position.
    pub fn insert(
        &mut self,
        layout: &KeyLayout,
        (key, expanded, footprint): (&[u32], Expanded, &Footprint),
        batch: &ExpandedBatch,
        may_join: impl Fn(usize) -> bool,
    ) {
        let (first, mut words) = (batch.keys.len() - footprint.edges.len(), Vec::new());
        let (place, cache) = (layout.unpack(key, &mut words), self.at(layout.tag_of(key)));
        let exits: Vec<_> = batch.exits_from(first).iter().map(|&(edge, exit)| (edge - first, exit)).collect();
        if footprint.read & !cache.read != 0 {
            if !exits.is_empty() {
                return;
            }
            (cache.read, cache.entries, cache.takes_endings) = (cache.read | footprint.read, HashMap::default(), true);
        }
        if cache.read.count_ones() as usize == words.len() {
            return;
        }
        cache.takes_endings |= !exits.is_empty();
        cache.read_mask = layout.mask_of(place, (0..words.len()).filter(|word| cache.read >> word & 1 == 1));

        let mut free = layout.mask_of(place, (0..words.len()).filter(|&word| !footprint.reads(word)));
        let transfer = |to: &Course| Transfer::new(layout, [place, to.place.unwrap_or(place)], &to.copies, &mut free);
        let (transfers, mut next): (Vec<_>, _) = (footprint.courses.iter().map(transfer).collect(), 0);
        let bundle = |courses: &[usize]| {
            let edge = next;
            next += courses.len();
            let (keys, transfer) = (batch.keys.slice(first + edge..first + next), transfers[courses[0]].clone());
            Bundle { keys, transfer, may_join: edge > 0 && may_join(edge) }
        };
        let bundles = footprint.edges.chunk_by(PartialEq::eq).map(bundle).collect();
        let cached = CachedEdges { key: key.to_vec(), free, expanded, bundles, exits };
        let bytes = cached.bytes();
        cache.entries.insert(masked_hash(key, &cache.read_mask), cached);
        self.bytes += bytes;
        if self.bytes > self.most_bytes {
            (self.places, self.bytes) = Default::default();
        }
    }

    fn at(&mut self, tag: usize) -> &mut PlaceCache {
        self.places.resize_with(self.places.len().max(tag + 1), PlaceCache::default);
        &mut self.places[tag]
    }
}

impl CachedEdges {
    fn bytes(&self) -> usize {
        let bytes = |it: &Bundle| size_of::<Bundle>() + 2 * (it.transfer.bytes() + it.keys.bytes() as usize);
        let lists = 2 * size_of_val(self.key.as_slice()) + size_of_val(self.exits.as_slice());
        self.bundles.iter().map(bytes).sum::<usize>() + lists + 300
    }
}
