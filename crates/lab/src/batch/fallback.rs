//! Fights again, on a closed program, any fight that an open one doesn't see to its end.
//!
//! The two take different numbers of steps, and may word a failure differently. So the closed program has the last
//! word on both, and leaving inputs open changes no answer.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use turnwright_fight::Result;

use super::Total;
use crate::workers::{Worker, work_until};

/// `hire_open` makes a worker on open programs, and `hire_closed` one on closed programs, if that would be any different.
pub struct Fallback<W, Open, Closed> {
    open: W,
    closed: Option<W>,
    hire_open: Open,
    hire_closed: Option<Closed>,
    /// The fight that is known to need the closed program.
    doubtful: Option<u64>,
}

impl<W, Open: Fn() -> W, Closed> Fallback<W, Open, Closed> {
    pub fn new(hire_open: Open, hire_closed: Option<Closed>) -> Self {
        Fallback { open: hire_open(), closed: None, hire_open, hire_closed, doubtful: None }
    }
}

impl<W: Worker<Piece: Total>, Open: Fn() -> W, Closed: Fn() -> Result<W>> Worker for Fallback<W, Open, Closed> {
    type Piece = W::Piece;

    fn piece_size(&self) -> u64 {
        self.open.piece_size()
    }

    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<W::Piece> {
        let (Some(hire_closed), start) = (&self.hire_closed, range.start) else {
            return self.open.work(range, unwanted);
        };
        if self.doubtful != Some(start) {
            let end = self.doubtful.filter(|&fight| fight > start).unwrap_or(u64::MAX);
            match work_until(&mut self.open, range, end, unwanted) {
                Ok(piece) if piece.unfinished() == 0 => return Ok(piece),
                Err(error) if error.is_interruption() => return Err(error),
                _ => {}
            }
            // A piece ends at such a fight. Its sums have that fight in them, so the ones before it are played again.
            self.doubtful = Some(range.start.saturating_sub(1).max(start));
            (self.open, range.start) = ((self.hire_open)(), start);
            return self.work(range, unwanted);
        }
        let closed = match &mut self.closed {
            Some(closed) => closed,
            closed => closed.insert(hire_closed()?),
        };
        work_until(closed, range, start + 1, unwanted)
    }
}
