//! Which words of a position are unknowns, and how far each can range.

use foldhash::{HashMap, HashSet};
use turnwright_passes::Slot;

use crate::interval::Interval;

/// Any other word becomes a counter once it has had more values than this.
const MOST_VALUES: usize = 128;

/// A range grows just enough this many times. After that an end that moves is left open.
const EXACT_GROWTHS: usize = 3;

#[derive(Default)]
pub struct Counters {
    counters: HashMap<Slot, Counter>,
    values_met: HashMap<Slot, HashSet<i64>>,
    /// How many times a range has grown. Whatever was worked out from an older one must be worked out again.
    pub version: usize,
    /// Whether a word has become a counter, so that the model must be built again.
    pub has_new: bool,
}

#[derive(Default)]
struct Counter {
    /// It has none until a position has held it.
    range: Option<Interval>,
    growths: usize,
}

impl Counters {
    pub fn add(&mut self, slot: Slot) {
        self.counters.entry(slot).or_default();
        self.has_new = true;
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.counters.contains_key(&slot)
    }

    pub fn range(&self, slot: Slot) -> Option<Interval> {
        self.counters.get(&slot)?.range
    }

    /// Notes a value of a word that is no counter.
    pub fn meet(&mut self, slot: Slot, value: i64) {
        let values = self.values_met.entry(slot).or_default();
        if values.insert(value) && values.len() > MOST_VALUES {
            self.add(slot);
        }
    }

    /// Makes a counter's range hold these values.
    pub fn cover(&mut self, slot: Slot, values: Interval) {
        let counter = self.counters.entry(slot).or_default();
        let Some(range) = counter.range else {
            // Most counters run down to 1, and guessing so saves a pass.
            return counter.range = Some(Interval { low: values.low.min(1), ..values });
        };
        if range.contains(values) {
            return;
        }
        let mut grown = range.join(values);
        if counter.growths >= EXACT_GROWTHS && grown.low < range.low {
            grown.low = if grown.low >= 0 { 0 } else { i64::MIN };
        }
        if counter.growths >= EXACT_GROWTHS && grown.high > range.high {
            grown.high = i64::MAX;
        }
        (counter.range, counter.growths) = (Some(grown), counter.growths + 1);
        self.version += 1;
    }
}
