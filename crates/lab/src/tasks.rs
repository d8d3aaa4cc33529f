//! Work as a list of tasks, for this process's threads or for other processes.

use std::any::Any;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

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

    /// Where this process keeps what it has set up for the question, if it will be asked the same again.
    fn kept(&self) -> Option<&Kept> {
        None
    }
}

/// What one question has set up, such as its compiled programs. It holds one value of each type.
#[derive(Default)]
pub struct Kept(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

/// What `make` gives, or gave for the question's earlier tasks in this process.
pub fn kept<T: Any + Send + Sync>(executor: Option<&dyn Executor>, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
    let Some(Kept(values)) = executor.and_then(Executor::kept) else { return make().map(Arc::new) };
    let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(value) = values.iter().find_map(|value| value.clone().downcast().ok()) {
        return Ok(value);
    }
    let value = Arc::new(make()?);
    values.push(value.clone());
    Ok(value)
}

/// The executor of a process that is sent some tasks. It does those in place of the first that the question offers,
/// and then ends the question with an error.
pub struct Share<'a> {
    tasks: Vec<Task>,
    kept: Option<&'a Kept>,
    result: OnceLock<String>,
}

impl<'a> Share<'a> {
    /// `kept` is from the last share of the same question, if there was one.
    pub fn new(tasks: Vec<Task>, kept: Option<&'a Kept>) -> Share<'a> {
        Share { tasks, kept, result: OnceLock::new() }
    }

    /// What the tasks gave. If there is nothing, the question's error says why.
    pub fn into_result(self) -> Option<String> {
        self.result.into_inner()
    }
}

impl Executor for Share<'_> {
    fn run(&self, _: &[Task], work: &dyn Fn(&[Task]) -> Result<String>) -> Result<Vec<String>> {
        let result = work(&self.tasks)?;
        self.result.get_or_init(|| result);
        Err(Error::bad_input("this process has done its share"))
    }

    fn kept(&self) -> Option<&Kept> {
        self.kept
    }
}

/// The results of the first of some tasks.
#[derive(Serialize, Deserialize)]
pub struct Done<T> {
    /// In the order of the tasks. One may stand for a run of them.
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

/// The numbers of a run of such tasks.
pub fn span(tasks: &[Task]) -> Range<u64> {
    tasks.first().zip(tasks.last()).map_or(0..0, |(first, last)| first[0]..last[0] + 1)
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
