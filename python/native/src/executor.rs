//! Questions whose tasks an executor spreads over processes or machines.

use pyo3::prelude::*;
use turnwright::lab::{self, Executor, Share, Task};
use turnwright::{Error, Result};

use crate::game::Game;
use crate::options::Options;
use crate::questions::{Parts, read_request};
use crate::work::{Caller, interruptibly, interruptibly_calling};

/// Answers a request, and has its tasks done by `run`. That is given a list of tasks, and gives what [`do_tasks`] gives
/// for each of some runs of them, in order.
#[pyfunction]
pub fn ask_with(
    game: &Game,
    request: &str,
    limits: Options<'_>,
    call: Option<&str>,
    after: Option<&Game>,
    run: Bound<'_, PyAny>,
) -> PyResult<Parts> {
    let (control, request) = (limits.only_control()?.started(), read_request(request, after)?);
    let run_tasks = |tasks: Vec<Task>| run.call1((tasks,))?.extract();
    interruptibly_calling(run.py(), &control, run_tasks, |caller| {
        let mut env = game.environment(&control);
        env.executor = Some(caller);
        Parts::of(&request.answer(&mut env)?, call, &control)
    })
}

impl<T: Send> Executor for Caller<T> {
    fn run(&self, tasks: &[Task], _: &dyn Fn(&[Task]) -> Result<String>) -> Result<Vec<String>> {
        self.call(tasks.to_vec())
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

/// Does some of a request's tasks, for [`ask_with`].
#[pyfunction]
pub fn do_tasks(
    py: Python<'_>,
    game: &Game,
    request: &str,
    after: Option<&Game>,
    tasks: Vec<Task>,
    kept: &Kept,
    limits: Options<'_>,
) -> PyResult<String> {
    let (control, request) = (limits.only_control()?.started(), read_request(request, after)?);
    interruptibly(py, &control, || {
        let share = Share::new(tasks, Some(&kept.0));
        let mut env = game.environment(&control);
        env.executor = Some(&share);
        let failure = request.answer(&mut env).err();
        share.into_result().ok_or_else(|| failure.unwrap_or(Error::bad_input("this question has no tasks")))
    })
}
