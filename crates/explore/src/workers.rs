//! Work spread over threads, with results that don't depend on how many there are.

use std::ops::Range;

/// Work for one thread.
type Job<'a> = &'a mut (dyn FnMut() + Send);

/// A worker's state, such as a machine, for each thread. Threads start only when there is enough to do.
pub struct Workers<W> {
    workers: Vec<W>,
    #[cfg(feature = "threads")]
    threads: usize,
    /// The fewest pieces that are worth sharing.
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    fewest: usize,
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

impl<W: Clone + Send> Workers<W> {
    /// Up to `threads` copies of a worker. Without the `threads` feature there is only ever one.
    pub fn new(worker: W, threads: usize) -> Workers<W> {
        #[cfg(not(feature = "threads"))]
        let _ = threads;
        Workers {
            workers: vec![worker],
            #[cfg(feature = "threads")]
            threads,
            fewest: 4,
            #[cfg(feature = "threads")]
            pool: None,
        }
    }

    /// The same, for pieces so large that even two are worth sharing.
    pub fn for_large_pieces(self) -> Workers<W> {
        Workers { fewest: 2, ..self }
    }

    /// A worker for the calling thread.
    pub fn first(&mut self) -> &mut W {
        &mut self.workers[0]
    }

    /// Cuts `items` into pieces of `size`, and gives the result of `work` on each, in order.
    pub fn map<T: Send>(
        &mut self,
        items: Range<usize>,
        size: usize,
        work: impl Fn(&mut W, Range<usize>) -> T + Sync,
    ) -> Vec<T> {
        self.map_beside(items, size, work, &mut [])
    }

    /// The same, with some jobs that can't be cut up. Threads take those first.
    pub fn map_beside<T: Send>(
        &mut self,
        items: Range<usize>,
        size: usize,
        work: impl Fn(&mut W, Range<usize>) -> T + Sync,
        jobs: &mut [Job<'_>],
    ) -> Vec<T> {
        let pieces: Vec<_> = items.clone().step_by(size).map(|start| start..items.end.min(start + size)).collect();
        #[cfg(feature = "threads")]
        if let Some(results) = self.map_on_threads(&pieces, &work, jobs) {
            return results;
        }
        jobs.iter_mut().for_each(|job| job());
        pieces.into_iter().map(|piece| work(self.first(), piece)).collect()
    }

    /// `None` if the work isn't worth sharing, or the system gives no threads.
    #[cfg(feature = "threads")]
    fn map_on_threads<T: Send>(
        &mut self,
        pieces: &[Range<usize>],
        work: &(impl Fn(&mut W, Range<usize>) -> T + Sync),
        jobs: &mut [Job<'_>],
    ) -> Option<Vec<T>> {
        use std::sync::Mutex;
        use std::sync::atomic::{AtomicUsize, Ordering};

        let threads = self.threads.min(pieces.len());
        if threads < 2 || pieces.len() < self.fewest {
            return None;
        }
        if self.pool.is_none() {
            self.pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok();
        }
        while self.workers.len() < threads {
            self.workers.push(self.workers[0].clone());
        }
        let (next, jobs) = (AtomicUsize::new(0), Mutex::new(jobs.iter_mut()));
        let take_pieces = |worker: &mut W, done: &mut Vec<(usize, T)>| {
            std::iter::from_fn(|| jobs.lock().ok()?.next()).for_each(|job| job());
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            done.extend(indices.map_while(|index| Some((index, work(worker, pieces.get(index)?.clone())))));
        };
        let mut done: Vec<Vec<(usize, T)>> = (0..threads).map(|_| Vec::new()).collect();
        let mut shares = self.workers.iter_mut().zip(&mut done);
        let own = shares.next()?;
        let busy = AtomicUsize::new(threads - 1);
        let help = |worker: &mut W, done: &mut Vec<(usize, T)>| {
            take_pieces(worker, done);
            rayon::spawn(|| stay_awake_until(|| rayon::yield_now() == Some(rayon::Yield::Executed)));
            busy.fetch_sub(1, Ordering::Relaxed);
        };
        self.pool.as_ref()?.in_place_scope(|scope| {
            shares.for_each(|(worker, done)| scope.spawn(|_| help(worker, done)));
            take_pieces(own.0, own.1);
            stay_awake_until(|| busy.load(Ordering::Relaxed) == 0);
        });
        let mut done: Vec<_> = done.into_iter().flatten().collect();
        done.sort_unstable_by_key(|(index, _)| *index);
        Some(done.into_iter().map(|(_, result)| result).collect())
    }
}

/// Polls for a short while. On a virtual machine, a thread that sleeps between two batches can take as long to wake as
/// a batch takes to do.
#[cfg(feature = "threads")]
fn stay_awake_until(is_done: impl Fn() -> bool) {
    const MOST: std::time::Duration = std::time::Duration::from_millis(2);
    let start = std::time::Instant::now();
    while !is_done() && start.elapsed() < MOST {
        std::thread::yield_now();
    }
    // A job counts as finished a moment after it says so, and the caller would sleep through that moment.
    std::thread::yield_now();
}

/// Runs `first` and `second` at once if there are two threads to be had, and else in turn.
pub fn side_by_side<T>(threads: usize, first: impl FnOnce() + Send, second: impl FnOnce() -> T) -> T {
    match try_side_by_side(threads, first, second) {
        Ok(result) => result,
        Err((first, second)) => {
            first();
            second()
        }
    }
}

/// Runs `work`, and meanwhile `help` if there are two threads to be had.
pub fn with_help<T>(threads: usize, help: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    try_side_by_side(threads, help, work).unwrap_or_else(|(_, work)| work())
}

fn try_side_by_side<T, A: FnOnce() + Send, B: FnOnce() -> T>(threads: usize, first: A, second: B) -> Result<T, (A, B)> {
    #[cfg(not(feature = "threads"))]
    let _ = threads;
    #[cfg(feature = "threads")]
    if let Some(Ok(pool)) = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(1).build()) {
        return Ok(pool.in_place_scope(|scope| {
            scope.spawn(|_| first());
            second()
        }));
    }
    Err((first, second))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_on_any_number_of_threads() {
        for threads in [1, 2, 7] {
            let mut asides = 0;
            let pieces =
                Workers::new((), threads).map_beside(5..1000, 16, |(), piece| piece, &mut [&mut || asides += 1]);
            assert_eq!(asides, 1);
            assert!(pieces.into_iter().flatten().eq(5..1000));
        }
    }
}
