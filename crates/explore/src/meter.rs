//! The budgets of one search, and its reports of progress.

use turnwright_fight::{Budget, Control, Progress, Watch};
use turnwright_space::Limits;

use crate::Store;

/// What a process holds apart from a search's own tables: the code, the stacks and the allocator's reserves.
const OVERHEAD: u64 = 56 << 20;

/// How many more positions make it worth another report.
const REPORT_EVERY: usize = 1 << 14;

/// Watches one search's time, memory and positions.
#[derive(Clone)]
pub struct Meter<'a> {
    control: &'a Control,
    watch: Watch,
    reported: usize,
    /// The bytes that are held outside this search.
    held: u64,
}

impl<'a> Meter<'a> {
    /// Starts the clock.
    pub fn new(control: &'a Control) -> Meter<'a> {
        Meter { control, watch: control.watch(), reported: 0, held: 0 }
    }

    /// The same clock, for a search that goes on while `bytes` are held.
    pub fn holding(&self, bytes: u64) -> Meter<'a> {
        Meter { held: self.held + bytes, ..self.clone() }
    }

    /// The budgets that it watches.
    pub fn control(&self) -> &'a Control {
        self.control
    }

    /// The clock and the cancel flag, for threads to look at.
    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// What bounds each move, on this clock.
    pub fn limits(&self) -> Limits {
        Limits { watch: self.watch.clone(), ..Limits::of(self.control) }
    }

    /// The budgets for turning what a search has found into an answer.
    pub fn with_grace(&self) -> Control {
        self.control().with_grace(self.watch())
    }

    /// The most positions that the search may store.
    #[inline]
    pub fn max_positions(&self) -> usize {
        let most = Store::CAPACITY / 3 * 2;
        self.control.max_positions.map_or(most, |limit| limit.min(most as u64) as usize)
    }

    /// The most bytes that the search's own tables may take. A sixth is left for the gaps between them.
    pub fn max_bytes(&self) -> u64 {
        ((self.control.max_memory - OVERHEAD.min(self.control.max_memory / 4 * 3)) / 6 * 5).saturating_sub(self.held)
    }

    /// Fails if the search must stop. `bytes` is the most that it will hold before it next asks.
    pub fn check(&self, positions: usize, bytes: u64) -> Result<(), Budget> {
        match self.watch.spent() {
            Some(budget) => Err(budget),
            None if positions > self.max_positions() => Err(Budget::Positions),
            None if bytes > self.max_bytes() => Err(Budget::Memory),
            None => Ok(()),
        }
    }

    /// Reports progress, if there has been enough since the last time.
    pub fn report(&mut self, positions: usize, note: impl FnOnce() -> String) {
        if self.control.progress.is_some() && positions.abs_diff(self.reported) >= REPORT_EVERY {
            self.reported = positions;
            self.control.report(Progress::new("positions", positions as u64, None).noting(&note()));
        }
    }
}
