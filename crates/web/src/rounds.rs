//! The executor of a worker that leads a question.
//!
//! A worker can't wait for others without shared memory, which a page on disk doesn't get. So where the question needs
//! a round of tasks done, it ends, and is asked again with their results. The same results lead to the same rounds.

use std::sync::{Mutex, OnceLock, PoisonError};

use serde::Deserialize;
use turnwright::lab::{Done, Executor, Kept, Task};
use turnwright::{Budget, Error, Result, bug};

/// What the workers made of one round.
#[derive(Deserialize)]
pub struct Round {
    /// The results of its first runs of tasks, in order.
    shares: Vec<String>,
    /// Why there are no more.
    stopped: Option<Budget>,
}

pub struct Rounds<'a> {
    done: Mutex<std::vec::IntoIter<Round>>,
    /// Why the last round was cut short. Every later one is then empty.
    stopped: Option<Budget>,
    next: OnceLock<Vec<Task>>,
    kept: &'a Kept,
}

impl<'a> Rounds<'a> {
    pub fn new(done: Vec<Round>, kept: &'a Kept) -> Rounds<'a> {
        let stopped = done.last().and_then(|round| round.stopped);
        Rounds { done: Mutex::new(done.into_iter()), stopped, next: OnceLock::new(), kept }
    }

    /// The tasks that the question ended for, if it did.
    pub fn into_next(self) -> Option<Vec<Task>> {
        self.next.into_inner()
    }
}

impl Executor for Rounds<'_> {
    fn run(&self, tasks: &[Task], _: &dyn Fn(&[Task]) -> Result<String>) -> Result<Vec<String>> {
        let round = self.done.lock().unwrap_or_else(PoisonError::into_inner).next();
        let Some(Round { mut shares, stopped }) =
            round.or(self.stopped.map(|budget| Round { shares: Vec::new(), stopped: Some(budget) }))
        else {
            self.next.get_or_init(|| tasks.to_vec());
            return Err(Error::bad_input("the question waits for its tasks"));
        };
        if stopped.is_some() {
            let nothing = Done::<()> { results: Vec::new(), stopped };
            shares.push(serde_json::to_string(&nothing).map_err(|error| bug(&error.to_string()))?);
        }
        Ok(shares)
    }

    fn kept(&self) -> Option<&Kept> {
        Some(self.kept)
    }
}
