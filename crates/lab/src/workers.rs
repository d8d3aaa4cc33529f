//! Shares a range of indices among threads, and hands back the results in the order of the indices.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use turnwright_fight::Result;

/// One thread's share of the work.
pub trait Worker {
    type Piece: Send;

    /// How many indices to claim next.
    fn piece_size(&self) -> u64 {
        1
    }

    /// Does one or more indices from the start of `range`, and moves its start past them. Once `unwanted` is set, the
    /// result will be dropped.
    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<Self::Piece>;
}

impl<W: Worker + ?Sized> Worker for Box<W> {
    type Piece = W::Piece;

    fn piece_size(&self) -> u64 {
        (**self).piece_size()
    }

    fn work(&mut self, range: &mut Range<u64>, unwanted: &AtomicBool) -> Result<W::Piece> {
        (**self).work(range, unwanted)
    }
}

/// [`Worker::work`], going no further than `end`.
pub fn work_until<W: Worker>(
    worker: &mut W,
    range: &mut Range<u64>,
    end: u64,
    unwanted: &AtomicBool,
) -> Result<W::Piece> {
    let mut part = range.start..range.end.min(end);
    let piece = worker.work(&mut part, unwanted);
    range.start = part.start;
    piece
}

struct Queue<Piece, Take> {
    unclaimed: Range<u64>,
    /// Where the next piece to be taken starts.
    next: u64,
    /// Pieces that came early, by their start, each with its end.
    waiting: BTreeMap<u64, (u64, Result<Piece>)>,
    take: Take,
    result: Result<()>,
}

/// Gives each piece to `take` in order, until it breaks or a piece fails. One thread is the caller's own.
pub fn in_order<W: Worker>(
    range: Range<u64>,
    threads: usize,
    new_worker: impl Fn() -> W + Sync,
    take: impl FnMut(W::Piece) -> ControlFlow<()> + Send,
) -> Result<()> {
    let threads = (threads as u64).min(range.end - range.start).max(1);
    let queue =
        Mutex::new(Queue { next: range.start, unclaimed: range, waiting: BTreeMap::new(), take, result: Ok(()) });
    let over = AtomicBool::new(false);
    let serve = || {
        let mut worker = new_worker();
        let mut claimed = 0..0;
        while !over.load(Ordering::Relaxed) {
            if claimed.is_empty() {
                claimed = lock(&queue).claim(worker.piece_size(), threads);
            }
            let Some(start) = claimed.clone().next() else { return };
            let piece = worker.work(&mut claimed, &over);
            let failed = piece.is_err();
            let mut queue = lock(&queue);
            if !over.load(Ordering::Relaxed) && queue.deliver(start..claimed.start, piece).is_break() {
                over.store(true, Ordering::Relaxed);
            }
            if failed {
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, the others do the work.
            let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve);
        }
        serve();
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

/// As much as a main thread has, since a worker may compile a game.
const STACK_BYTES: usize = 8 << 20;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<Piece, Take: FnMut(Piece) -> ControlFlow<()>> Queue<Piece, Take> {
    fn claim(&mut self, piece_size: u64, threads: u64) -> Range<u64> {
        let Range { start, end } = self.unclaimed;
        self.unclaimed.start += piece_size.max(1).min((end - start).div_ceil(threads));
        start..self.unclaimed.start
    }

    fn deliver(&mut self, done: Range<u64>, piece: Result<Piece>) -> ControlFlow<()> {
        self.waiting.insert(done.start, (done.end, piece));
        while let Some((end, piece)) = self.waiting.remove(&self.next) {
            self.next = end;
            match piece {
                Ok(piece) => (self.take)(piece)?,
                Err(error) => {
                    self.result = Err(error);
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {
    use turnwright_fight::Error;

    use super::*;

    /// Claims many, does one at a time, and fails at every multiple of 700.
    struct Counter;

    impl Worker for Counter {
        type Piece = u64;

        fn piece_size(&self) -> u64 {
            13
        }

        fn work(&mut self, range: &mut Range<u64>, _: &AtomicBool) -> Result<u64> {
            std::thread::yield_now();
            range.next().filter(|index| index % 700 != 0).ok_or_else(|| Error::bad_input(range.start - 1))
        }
    }

    #[test]
    fn pieces_and_the_first_failure_come_in_order() {
        for (threads, last, failure) in [(1, 500, None), (7, 500, None), (7, 5000, Some("700".to_owned()))] {
            let mut seen = Vec::new();
            let take = |index| {
                seen.push(index);
                if index == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let result = in_order(3..10_000, threads, || Counter, take);
            assert_eq!(result.err().map(|error| error.to_string()), failure);
            assert_eq!(seen, (3..=last.min(699)).collect::<Vec<_>>());
        }
    }
}
