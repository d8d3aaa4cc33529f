//! The edges of earlier positions, used again for those that agree on every word that the rules read there.
//!
//! A roll of damage reads its target's HP and little else, so most positions of a large fight need no machine at all.
//! The edges are the same either way, so this decides only the speed, and each thread keeps its own.

use foldhash::HashMap;
use turnwright_machine::{Place, Trace};
use turnwright_search::{Excerpt, Keys};

use super::catalogue::{Pattern, length_of, reward_of};
use super::stepper::Stepper;
use crate::graph::ShapeId;

/// What a place earns for each position there, or for each that has a precedent, and what it pays to study one.
/// So where positions are seldom alike, few are studied.
const ALLOWANCE: u32 = 1;
const HIT: u32 = 32;
const STUDY: u32 = 256;

#[derive(Clone)]
pub(super) struct Precedents {
    books: HashMap<Place, Book>,
    bytes: usize,
    most_bytes: usize,
    trace: Trace,
    words: Vec<i64>,
}

/// The precedents at one place, by the values of the words that any of them read.
#[derive(Clone, Default)]
struct Book {
    read: u64,
    precedents: HashMap<Vec<i64>, Precedent>,
    credit: u32,
}

#[derive(Clone)]
struct Precedent {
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
pub(super) struct Case<'a> {
    pub position: (Place, &'a [i64]),
    pub answers: &'a [i64],
    pub pattern: &'a Pattern,
    pub shape: ShapeId,
    /// The keys of its edges are the last of these.
    pub keys: &'a Keys,
}

impl Precedents {
    pub fn holding(most_bytes: usize) -> Precedents {
        Precedents { books: HashMap::default(), bytes: 0, most_bytes, trace: Trace::default(), words: Vec::new() }
    }

    /// Adds the keys of a position's edges, and gives its shape and their number, if it has a precedent.
    #[inline]
    pub fn follow(
        &mut self,
        (place, words): (Place, &[i64]),
        positions: &Excerpt<'_>,
        keys: &mut Keys,
    ) -> Option<(ShapeId, u32)> {
        let book = self.books.get_mut(&place).filter(|book| !book.precedents.is_empty())?;
        select(words, book.read, &mut self.words);
        let (precedent, first) = (book.precedents.get(&self.words)?, keys.len());
        for bundle in &precedent.bundles {
            self.words.clone_from(&bundle.words);
            bundle.copies.iter().for_each(|&(to, from)| self.words[to] = words[from]);
            if !positions.pack(bundle.place, &self.words, keys) || bundle.may_join && keys.ends_in_a_repeat() {
                keys.truncate(first);
                return None;
            }
            keys.push_variants(&bundle.others);
        }
        book.credit = book.credit.saturating_add(HIT);
        Some(precedent.shape)
    }

    /// Whether a position at this place that had no precedent is worth studying.
    #[inline]
    pub fn wants(&mut self, place: Place) -> bool {
        let credit = &mut self.books.entry(place).or_default().credit;
        let is_wanted = *credit >= STUDY;
        *credit = if is_wanted { *credit - STUDY } else { *credit + ALLOWANCE };
        is_wanted
    }

    /// Traces every answer of a case, and keeps it as a precedent if it can be one.
    pub fn study(&mut self, stepper: &mut Stepper<'_>, case: &Case<'_>) {
        let Some((read, bundles)) = self.bundles(stepper, case) else { return };
        let (place, words) = case.position;
        let bytes = |bundle: &Bundle| size_of::<Bundle>() + 32 * bundle.words.len() + bundle.others.bytes() as usize;
        self.bytes += bundles.iter().map(bytes).sum::<usize>() + 8 * words.len() + 200;
        if self.bytes > self.most_bytes {
            (self.books, self.bytes) = Default::default();
            return;
        }
        let book = self.books.entry(place).or_default();
        if read & !book.read != 0 {
            (book.read, book.precedents) = (book.read | read, HashMap::default());
        }
        select(words, book.read, &mut self.words);
        if self.words.len() < words.len() {
            let shape = (case.shape, case.pattern.runs.len() as u32);
            book.precedents.insert(self.words.clone(), Precedent { shape, bundles });
        }
    }

    /// The words that a case reads, and its edges.
    fn bundles(&mut self, stepper: &mut Stepper<'_>, case: &Case<'_>) -> Option<(u64, Vec<Bundle>)> {
        let (mut read, mut bundles, mut starts) = (0, Vec::<Bundle>::new(), Vec::new());
        let (runs, mut answers) = (&case.pattern.runs, case.answers.iter());
        for (edge, &run) in runs.iter().enumerate() {
            for (nth, &answer) in answers.by_ref().take(length_of(run)).enumerate() {
                stepper.arena.refuel(&mut stepper.machine);
                let place = stepper.machine.trace(case.position, answer, &mut self.trace, &mut self.words)?;
                read |= self.trace.read;
                if bundles.last().is_some_and(|last| last.place == place && last.copies == self.trace.copies) {
                    continue;
                }
                // Answers that are one edge here, though they copy different words, may be two elsewhere.
                if nth > 0 {
                    return None;
                }
                let may_join = case.pattern.roll.is_some() && edge > 0 && reward_of(runs[edge - 1]) == reward_of(run);
                let (words, copies) = (self.words.clone(), self.trace.copies.clone());
                bundles.push(Bundle { place, words, copies, others: Keys::default(), may_join });
                starts.push(case.keys.len() - runs.len() + edge);
            }
        }
        starts.push(case.keys.len());
        for (bundle, edges) in bundles.iter_mut().zip(starts.windows(2)) {
            bundle.others = case.keys.variants(edges[0]..edges[1]);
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
