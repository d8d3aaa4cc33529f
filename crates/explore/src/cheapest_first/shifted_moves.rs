//! The moves of earlier positions, used again for those that differ only by a shift in a few wide words.
//!
//! A hit takes the same 10 HP from 500 as from 400, and asks only whether any is left. So one traced position gives the
//! successors of a whole box of them, with no machine. The successors are the same either way, so this decides only the
//! speed, and each thread keeps its own.

use std::cmp::Reverse;

use foldhash::HashMap;
use turnwright_machine::{Cell, Landing, Place, Trace, difference};
use turnwright_space::State;

use crate::store::{KeyLayout, Keys, Run, limb, masked_hash, unfold};

/// What it earns for each miss and each hit, and what it pays to trace a position.
/// So where positions are seldom alike, few are traced.
const INCOME: u32 = 1;
const HIT: u32 = 32;
const TRACE: u32 = 1024;

/// The most words that may shift at one place, and the fewest bits that each must have in a key.
const SHIFTING: usize = 4;
const WIDE_BITS: usize = 4;

/// The most boxes that are tried for one key, and the most options of a position that is traced.
const MOST_BOXES: usize = 16;
const MOST_OPTIONS: usize = 64;

#[derive(Clone)]
pub(super) struct ShiftedMoves {
    /// By the tag of the place.
    places: Vec<Option<PlaceMoves>>,
    /// The [version](KeyLayout::version) of the layout that they were made from.
    version: u64,
    credit: u32,
    bytes: usize,
    most_bytes: usize,
    trace: Trace,
    successors: Keys,
}

#[derive(Clone)]
struct PlaceMoves {
    /// The words that may shift.
    words: Vec<usize>,
    /// Their values in a key of all zeros.
    first: [i64; SHIFTING],
    /// Each of their runs, with its word's index among them, and its limb.
    runs: Vec<(usize, usize, Run)>,
    /// The other bits of a key.
    steady: Vec<u32>,
    /// By a hash of those bits.
    boxes: HashMap<u64, Vec<Traced>>,
}

/// A position that was traced, and the box of those that go the same way.
#[derive(Clone)]
struct Traced {
    key: Vec<u32>,
    /// For each word that may shift, its least value and how much more it may be.
    spans: [(i64, u64); SHIFTING],
    /// `None` if they need the machine, as a win does.
    moves: Option<Moves>,
}

#[derive(Clone, Default)]
pub(super) struct Moves {
    pub options: usize,
    /// Each cost in turn, with the end of the successors in a row that have it.
    pub costs: Vec<(i64, usize)>,
    /// The keys of the successors, without the bits of the words that shift.
    steady: Keys,
    writes: Vec<Write>,
}

/// A run of a successor's word, which is one of the shifting words plus an offset.
#[derive(Clone)]
struct Write {
    source: usize,
    offset: i64,
    /// The bits of its difference that the keys have no room for.
    fixed: u64,
    /// Which limb it is in, among those of all the successors.
    limb: usize,
    run: Run,
}

pub(super) enum Lookup<'a> {
    /// The position's moves, and the keys that they lead to. A move that loses has none.
    Hit(&'a Moves, &'a Keys),
    Miss {
        is_worth_tracing: bool,
    },
}

impl ShiftedMoves {
    /// It can afford a few traces at once, so that small fights use it too.
    pub fn holding(most_bytes: usize) -> ShiftedMoves {
        let (places, trace, successors) = Default::default();
        ShiftedMoves { places, version: 0, credit: 4 * TRACE, bytes: 0, most_bytes, trace, successors }
    }

    #[inline(always)]
    pub fn get(&mut self, key: &[u32], layout: &KeyLayout) -> Lookup<'_> {
        let place = self.places.get_mut(layout.tag_of(key)).filter(|_| self.version == layout.version());
        let Some((traced, values)) = place.and_then(|place| place.as_mut()?.find(key)) else {
            self.credit = self.credit.saturating_add(INCOME);
            return Lookup::Miss { is_worth_tracing: self.credit >= TRACE };
        };
        match traced.moves.as_ref().filter(|moves| moves.shift(&values, &mut self.successors)) {
            Some(moves) => {
                self.credit = self.credit.saturating_add(HIT);
                Lookup::Hit(moves, &self.successors)
            }
            None => Lookup::Miss { is_worth_tracing: false },
        }
    }

    /// Traces a position that has missed, and whose successors the layout has room for. `cost` is the total that counts.
    #[cold]
    pub fn insert(&mut self, state: &mut State, layout: &KeyLayout, (key, options): (&[u32], usize), cost: &Cell) {
        if self.version != layout.version() || self.bytes > self.most_bytes {
            (self.places, self.version, self.bytes) = (Vec::new(), layout.version(), 0);
        }
        let (tag, mut words) = (layout.tag_of(key), Vec::new());
        let position = (layout.unpack(key, &mut words), words.as_slice());
        self.places.resize_with(self.places.len().max(tag + 1), || None);
        let place = self.places[tag].get_or_insert_with(|| PlaceMoves::new(layout, position));
        self.credit -= TRACE;
        if place.words.is_empty() || options > MOST_OPTIONS {
            return;
        }
        let (mut rooms, mut landed) = (vec![i64::MIN..=i64::MAX; words.len()], Vec::new());
        let mut moves = Moves { options, ..Moves::default() };
        moves.steady.widen(layout.limbs());
        let is_whole = (0..options as i64).all(|option| {
            let landing = state.trace(position, option, &mut self.trace, &mut landed);
            state.machine().read_traced(cost.array(), &mut self.trace);
            self.trace.narrow_rooms(&mut rooms);
            let source = |&(to, from): &(usize, usize)| {
                Some((to, place.words.iter().position(|&word| word == from)?, landed[to].wrapping_sub(words[from])))
            };
            match (landing, state.machine().read_whole(cost)) {
                (Some(Landing::At(place)), Some(cost)) => {
                    moves.add(layout, (place, &landed), self.trace.followers.iter().filter_map(source), cost)
                }
                (Some(Landing::End), _) => !state.has_met_goal(),
                _ => false,
            }
        });
        let mut spans = [(0, 0); SHIFTING];
        for (span, &word) in spans.iter_mut().zip(&place.words) {
            *span = (words[word] + rooms[word].start(), rooms[word].end().abs_diff(*rooms[word].start()));
        }
        self.bytes += 1024 + 2 * (size_of_val(key) + moves.bytes());
        let boxes = place.boxes.entry(masked_hash(key, &place.steady)).or_default();
        boxes.truncate(MOST_BOXES - 1);
        boxes.insert(0, Traced { key: key.to_vec(), spans, moves: is_whole.then_some(moves) });
    }
}

impl PlaceMoves {
    fn new(layout: &KeyLayout, (place, values): (Place, &[i64])) -> PlaceMoves {
        let bits = |word: &usize| layout.bits_of(place, *word).count();
        let mut words: Vec<usize> = (0..values.len()).filter(|word| bits(word) >= WIDE_BITS).collect();
        words.sort_by_cached_key(|word| Reverse(bits(word)));
        words.truncate(SHIFTING);
        let (mut first, mut runs) = ([0; SHIFTING], Vec::new());
        for (nth, &word) in words.iter().enumerate() {
            for (limb, run) in layout.runs_of(place, word) {
                first[nth] = run.first;
                runs.push((nth, limb, run.clone()));
            }
        }
        let steady = layout.mask_of(place, words.iter().copied()).into_iter().map(|bits| !bits).collect();
        PlaceMoves { words, first, runs, steady, boxes: HashMap::default() }
    }

    /// The box that a key is in, and the values of its words that may shift.
    #[inline(always)]
    fn find(&mut self, key: &[u32]) -> Option<(&Traced, [i64; SHIFTING])> {
        let (boxes, mut values) = (self.boxes.get_mut(&masked_hash(key, &self.steady))?, self.first);
        for (nth, at, run) in &self.runs {
            values[nth % SHIFTING] ^= unfold(u64::from(limb(key, *at)).rotate_right(run.turn) & run.mask);
        }
        let holds = |traced: &Traced| {
            values.iter().zip(&traced.spans).all(|(value, &(least, more))| value.wrapping_sub(least) as u64 <= more)
                && self.steady.iter().enumerate().all(|(at, bits)| (limb(key, at) ^ limb(&traced.key, at)) & bits == 0)
        };
        let found = boxes.iter().position(holds)?;
        // The busiest box works its way to the front.
        if found > 0 {
            boxes.swap(found, found - 1);
        }
        Some((&boxes[found.saturating_sub(1)], values))
    }
}

impl Moves {
    /// Adds a successor, unless the layout has no room for it. Each of `followers` is one of its words, the index of the
    /// shifting word that it follows, and what it adds to that.
    fn add(
        &mut self,
        layout: &KeyLayout,
        (place, words): (Place, &[i64]),
        followers: impl Iterator<Item = (usize, usize, i64)>,
        cost: i64,
    ) -> bool {
        let (mut steady, start) = (words.to_vec(), self.steady.limbs().len());
        for (word, source, offset) in followers {
            let Some((first, fixed)) = layout.room_for(place, word) else { return false };
            steady[word] = first;
            // A word with no bits has no run, and must still be checked.
            let no_bits = Run { word: word as u32, turn: 0, mask: 0, first };
            let runs = layout.runs_of(place, word).chain((fixed == u64::MAX).then_some((0, &no_bits)));
            self.writes.extend(runs.map(|(at, run)| Write {
                source,
                offset,
                fixed,
                limb: start + at,
                run: run.clone(),
            }));
        }
        self.costs.pop_if(|last| last.0 == cost);
        self.costs.push((cost, self.steady.len() + 1));
        layout.pack(place, &steady, &mut self.steady)
    }

    /// Makes `successors` those of the position with these values, unless the layout has no room for one.
    #[inline(always)]
    fn shift(&self, values: &[i64; SHIFTING], successors: &mut Keys) -> bool {
        let (limbs, mut strays) = (successors.copy_of(&self.steady), 0);
        for Write { source, offset, fixed, limb, run } in &self.writes {
            let changed = difference(values[source % SHIFTING].wrapping_add(*offset), run.first);
            strays |= changed & fixed;
            limbs[*limb] |= (changed & run.mask).rotate_left(run.turn) as u32;
        }
        strays == 0
    }

    fn bytes(&self) -> usize {
        size_of_val(self.costs.as_slice()) + size_of_val(self.writes.as_slice()) + self.steady.bytes() as usize
    }
}
