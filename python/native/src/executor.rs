//! Questions whose tasks an executor spreads over processes or machines.

use pyo3::prelude::*;
use turnwright::Result;
use turnwright::lab::{self, Executor, Share, Task};

use crate::game::Game;
use crate::options::Options;
use crate::questions::read_request;
use crate::work::{Caller, interruptibly};

impl<T: Send> Executor for Caller<T> {
    fn run(&self, tasks: &[Task], work: &dyn Fn(&[Task]) -> Result<String>) -> Result<Vec<String>> {
        // A report holds its question's error in its answer, so that error can be met only by doing the tasks here.
        let results: Option<Vec<String>> = self.call(tasks.to_vec())?.into_iter().collect();
        results.map_or_else(|| work(tasks).map(|all| vec![all]), Ok)
    }
}

/// What a worker has compiled for one question.
#[pyclass(frozen, module = "turnwright._native")]
#[derive(Default)]
pub struct Kept(lab::Kept);

#[pymethods]
impl Kept {
    #[new]
    fn new() -> Kept {
        Kept::default()
    }
}

/// Does some of a request's tasks. It gives nothing if they failed and the request has an answer all the same.
#[pyfunction]
pub fn do_tasks(
    game: &Game,
    request: &str,
    after: Option<&Game>,
    is_for_report: bool,
    tasks: Vec<Task>,
    kept: &Kept,
    limits: Options<'_>,
) -> PyResult<Option<String>> {
    let (py, control, request) = (limits.py(), limits.only_control()?.started(), read_request(request, after)?);
    interruptibly(py, &control, || {
        let share = Share::new(tasks, Some(&kept.0));
        let mut env = game.environment(&control);
        env.is_for_report = is_for_report;
        env.executor = Some(&share);
        let answer = request.answer(&mut env);
        share.into_result().map_or(answer.map(|_| None), |result| Ok(Some(result)))
    })
}
