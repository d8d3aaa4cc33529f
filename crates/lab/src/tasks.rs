//! Work as a list of tasks, for this process's threads or for other processes.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use turnwright_fight::{Budget, Control, Error, Result, bug};

use crate::workers::{Worker, in_order};

/// A piece of a question's work, such as a row's index, or an index along each axis.
pub type Task = Vec<u64>;

/// Has the tasks of a question done elsewhere.
///
/// A process that is sent some tasks asks the same question, with an executor that gives `work` those tasks in place of
/// the ones that it is offered. So `work` must take any task of its question, whatever has been done before.
pub trait Executor: Sync {
    /// What `work` gives for each of some runs of `tasks`, in order.
    fn run(&self, tasks: &[Task], work: &dyn Fn(&[Task]) -> Result<String>) -> Result<Vec<String>>;
}

/// The results of the first of some tasks.
#[derive(Serialize, Deserialize)]
pub struct Done<T> {
    pub results: Vec<T>,
    /// Why there are no more.
    pub stopped: Option<Budget>,
}

/// Does `work` here, unless there is an executor.
pub fn delegate<T: Serialize + DeserializeOwned>(
    executor: Option<&dyn Executor>,
    tasks: &[Task],
    work: impl Fn(&[Task]) -> Result<Done<T>>,
) -> Result<Done<T>> {
    let Some(executor) = executor else { return work(tasks) };
    let as_text = |tasks: &[Task]| serde_json::to_string(&work(tasks)?).map_err(|error| bug(&error.to_string()));
    let mut all = Done { results: Vec::new(), stopped: None };
    for share in executor.run(tasks, &as_text)? {
        let Done { results, stopped } = serde_json::from_str::<Done<T>>(&share)
            .map_err(|error| Error::bad_input(format!("this is no share of this release: {error}")))?;
        all.results.extend(results);
        all.stopped = stopped;
        if stopped.is_some() {
            break;
        }
    }
    Ok(all)
}

/// A task for each of `count` things.
pub fn numbered(count: usize) -> Vec<Task> {
    (0..count as u64).map(|index| vec![index]).collect()
}

/// Does the tasks, up to `at_once` at a time, until one runs out of a budget. Each gets its part of the threads.
/// `report` is told how many are done.
pub fn each_task<T: Send>(
    tasks: &[Task],
    at_once: usize,
    control: &Control,
    report: impl Fn(u64) + Sync,
    work: impl Fn(&Task, &Control) -> Result<T> + Sync,
) -> Result<Done<T>> {
    let at_once = at_once.min(tasks.len()).max(1);
    let control = &Control { threads: control.threads.div_ceil(at_once), progress: None, ..control.started() };
    let job = |index: u64| control.watch().check().and_then(|()| work(&tasks[index as usize], control));
    let mut results = Vec::new();
    let take = |result| {
        results.push(result);
        report(results.len() as u64);
        ControlFlow::Continue(())
    };
    let stopped = match in_order(0..tasks.len() as u64, at_once, || OneByOne(&job), take) {
        Err(Error::Budget(budget, _)) => Some(budget),
        result => result.map(|()| None)?,
    };
    Ok(Done { results, stopped })
}

struct OneByOne<F>(F);

impl<T: Send, F: Fn(u64) -> Result<T>> Worker for OneByOne<F> {
    type Piece = T;

    fn work(&mut self, range: &mut Range<u64>, _: &AtomicBool) -> Result<T> {
        range.start += 1;
        (self.0)(range.start - 1)
    }
}
