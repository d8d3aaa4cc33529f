//! Adds up the fights of a batch, until there are enough.

use std::ops::{ControlFlow, Range};

use serde::Serialize;
use serde::de::DeserializeOwned;
use turnwright_fight::{Budget, Control, Error, Progress, Result};

use super::{Batch, WASTED_STEPS};
use crate::Sums;
use crate::intervals::half_width;
use crate::tasks::{Done, Executor, Task, delegate};
use crate::workers::{Worker, in_order};

/// The fights before the first look at the precision, and the fewest between two looks.
const STAGE: u64 = 1000;
/// How many tasks an executor gets for a stage.
const BLOCKS: u64 = 1024;

/// What a batch adds up.
pub trait Total: Send + Serialize + DeserializeOwned {
    fn absorb(&mut self, more: Self);
    fn fights(&self) -> u64;
    fn unfinished(&self) -> u64;
    /// How far the widest of the intervals that matter reaches from its middle.
    fn reach(&self) -> f64;
    fn stop(&mut self, budget: Budget);
    fn stopped(&self) -> Option<Budget>;
}

/// Adds up a batch on this process's threads.
pub fn add_up<W: Worker<Piece: Total>>(
    batch: &Batch,
    control: &Control,
    hire: impl Fn() -> W + Sync,
) -> Result<W::Piece> {
    in_stages(batch, control, |fights, take| in_order(fights, control.threads, &hire, take))
}

/// Has an executor add up a batch, if there is one. `here` adds up a part of it in this process.
pub fn in_blocks<T: Total>(
    batch: &Batch,
    control: &Control,
    executor: Option<&dyn Executor>,
    here: impl Fn(&Batch) -> Result<T>,
) -> Result<T> {
    if executor.is_none() {
        return here(batch);
    }
    let work = |blocks: &[Task]| {
        let fights = blocks.first().zip(blocks.last()).map_or(0..0, |(first, last)| first[0]..last[1]);
        let total = here(&Batch { fights, precision: None, ..batch.clone() })?;
        Ok(Done { stopped: total.stopped(), results: vec![total] })
    };
    let total = in_stages(batch, control, |fights, take| {
        let Done { results, stopped } = delegate(executor, &blocks(&fights, 1, BLOCKS), work)?;
        let is_taken = results.into_iter().try_for_each(take).is_continue();
        stopped.filter(|_| is_taken).map_or(Ok(()), |budget| Err(budget.into()))
    })?;
    // Where fights don't end, the one at which the batch gives up must not depend on how it was cut.
    if total.stopped() == Some(Budget::Steps) { here(batch) } else { Ok(total) }
}

/// The first fight and the end of each of about `count` blocks. Blocks meet at multiples of `each`.
pub fn blocks(fights: &Range<u64>, each: u64, count: u64) -> Vec<Task> {
    let size = fights.end.saturating_sub(fights.start).div_ceil(count).div_ceil(each).max(1).saturating_mul(each);
    let end_of = |start: u64| (start - start % each).saturating_add(size).min(fights.end);
    let starts = std::iter::successors(Some(fights.start), |&start| Some(end_of(start)));
    starts.take_while(|&start| start < fights.end).map(|start| vec![start, end_of(start)]).collect()
}

type Take<'a, T> = &'a mut (dyn FnMut(T) -> ControlFlow<()> + Send);

/// `run` gives the pieces of a range of fights, in order. The precision is looked at only at indices that the results
/// so far decide, so threads can't change where it stops.
fn in_stages<T: Total>(
    batch: &Batch,
    control: &Control,
    run: impl Fn(Range<u64>, Take<'_, T>) -> Result<()>,
) -> Result<T> {
    if batch.precision.is_some_and(|precision| !(precision > 0.0 && precision < 0.5)) {
        return Err(Error::bad_input("a precision lies between 0 and 50%, such as 0.5% or 0.005"));
    }
    let Range { start, end } = batch.fights;
    let mut total: Option<T> = None;
    let (mut done, mut stopped) = (0, None);
    let mut wanted = batch.precision.map_or(u64::MAX, |_| STAGE).min(end.saturating_sub(start));
    while done < wanted && stopped.is_none() {
        let mut take = |piece| {
            let total = match &mut total {
                Some(total) => {
                    total.absorb(piece);
                    total
                }
                None => total.insert(piece),
            };
            control.report(Progress::new("fights", total.fights(), Some(wanted)));
            if total.unfinished().saturating_mul(control.max_steps) >= WASTED_STEPS && total.fights() < end - start {
                stopped = Some(Budget::Steps);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        match run(start + done..start + wanted, &mut take) {
            Err(Error::Budget(budget, _)) if budget.is_interruption() && total.is_some() => stopped = Some(budget),
            result => result?,
        }
        done = wanted;
        let excess = batch.precision.zip(total.as_ref()).map_or(0.0, |(precision, total)| total.reach() / precision);
        if excess > 1.0 {
            // An interval narrows with the square root of the fights, but an early estimate of it is rough.
            let needed = (done as f64 * (excess * excess).min(10.0)) as u64;
            wanted = (needed / STAGE).saturating_add(1).saturating_mul(STAGE).min(end - start);
        }
    }
    let mut total = total.ok_or_else(|| Error::bad_input("a batch needs at least one fight"))?;
    stopped.into_iter().for_each(|budget| total.stop(budget));
    Ok(total)
}

impl Total for Sums {
    fn absorb(&mut self, more: Sums) {
        Sums::absorb(self, more);
    }

    fn fights(&self) -> u64 {
        Sums::fights(self)
    }

    fn unfinished(&self) -> u64 {
        Sums::unfinished(self)
    }

    fn reach(&self) -> f64 {
        self.intervals().map(half_width).fold(0.0, f64::max)
    }

    fn stop(&mut self, budget: Budget) {
        self.stopped = Some(budget);
    }

    fn stopped(&self) -> Option<Budget> {
        self.stopped
    }
}
