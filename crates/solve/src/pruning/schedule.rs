//! When to try a proof, and how hard.
//!
//! A proof is tried once a search has grown, and gets a share of the work that the search has done. So a small search
//! pays nothing, and a large one loses little to a proof that fails. No clock is read, so the answer never varies.

use turnwright_prove::GaveUp;

use super::Prover;

/// How many positions are stored before the first try.
const FIRST_TRY: usize = 1 << 10;

/// The work that even the first try is given. It takes a few milliseconds.
const LEAST_WORK: usize = 1 << 18;

pub struct Schedule {
    /// How many stored positions make the next try due.
    next: usize,
    work_per_position: usize,
    /// The work of the last try, if that wasn't enough.
    last_work: usize,
}

impl Schedule {
    pub fn new(is_wanted: bool, is_eager: bool, work_per_position: usize) -> Schedule {
        let first = if is_eager { 0 } else { FIRST_TRY };
        Schedule { next: if is_wanted { first } else { usize::MAX }, work_per_position, last_work: 0 }
    }

    pub fn is_due(&self, positions: usize) -> bool {
        positions >= self.next
    }

    /// Waits until the search is four times as large.
    pub fn put_off(&mut self, positions: usize) {
        self.next = self.next.max(positions.saturating_mul(4));
    }

    /// Tries a proof if that is due, unless it would get little more work than it had the last time.
    pub fn attempt<T>(&mut self, positions: usize, prove: impl FnOnce(usize) -> Result<T, GaveUp>) -> Option<T> {
        if !self.is_due(positions) {
            return None;
        }
        self.put_off(positions);
        let work = positions.saturating_mul(self.work_per_position).saturating_add(LEAST_WORK).min(Prover::MOST_WORK);
        if work < 2 * self.last_work {
            return None;
        }
        self.last_work = work;
        let proof = prove(work);
        if !matches!(proof, Err(GaveUp::OutOfWork)) {
            self.next = usize::MAX;
        }
        proof.ok()
    }
}
