//! `teams` and `meta`, with their fights played by an executor.

use std::cell::RefCell;

use pyo3::prelude::*;
use turnwright::lab::{self, Job, Tallies};
use turnwright::request::Request;
use turnwright::{Budget, Error};

use crate::game::Game;
use crate::options::Options;
use crate::questions::{Parts, read_request, read_share};
use crate::work::{answer, detached, interruptibly, to_json};

/// Plays the jobs of one search, in a worker.
#[pyclass(frozen, module = "turnwright._native")]
pub struct Evaluator(lab::Evaluator);

#[pymethods]
impl Evaluator {
    #[new]
    fn new(py: Python<'_>, game: &Game, request: &str, limits: Options<'_>) -> PyResult<Evaluator> {
        let (request, control) = (read_request(request, None)?, limits.only_control()?);
        let evaluator = interruptibly(py, &control, || match &request {
            Request::Teams(teams) => teams.evaluator(&mut game.environment(&control)),
            Request::Meta(meta) => meta.evaluator(&mut game.environment(&control)),
            _ => Err(no_search()),
        });
        evaluator.map(Evaluator)
    }

    /// The results of some jobs, each of which is JSON.
    fn play(&self, py: Python<'_>, jobs: Vec<String>, limits: Options<'_>) -> PyResult<String> {
        let control = limits.only_control()?.started();
        answer(py, &control, || {
            let jobs = jobs.iter().map(|job| read_share(job)).collect::<turnwright::Result<Vec<Job>>>()?;
            self.0.play(&jobs, &control, &|_| {})
        })
    }
}

/// Answers `teams` or `meta`. `play` is given each round's jobs, and gives what [`Evaluator::play`] makes of each share.
///
/// The search stays on the caller's thread, where `play` does nearly all the waiting and so can see Ctrl-C.
#[pyfunction]
pub fn search_teams(
    py: Python<'_>,
    game: &Game,
    request: &str,
    limits: Options<'_>,
    call: Option<&str>,
    play: Py<PyAny>,
) -> PyResult<Parts> {
    let (request, control) = (read_request(request, None)?, limits.only_control()?.started());
    detached(py, || {
        let raised = RefCell::new(None);
        let delegate = |jobs: &[Job]| {
            let jobs = jobs.iter().map(to_json).collect::<turnwright::Result<Vec<_>>>()?;
            let shares = Python::attach(|py| play.call1(py, (jobs,))?.extract::<Vec<String>>(py)).map_err(|error| {
                raised.replace(Some(error));
                Error::from(Budget::Cancelled)
            })?;
            let mut all = Tallies::default();
            shares.iter().try_for_each(|share| read_share(share).map(|tallies| all.append(tallies)))?;
            Ok(all)
        };
        let mut env = game.environment(&control);
        let answer = control.within(|| match &request {
            Request::Teams(teams) => teams.answer(Some(&delegate), &mut env),
            Request::Meta(meta) => meta.answer(Some(&delegate), &mut env),
            _ => Err(no_search()),
        });
        match raised.take() {
            Some(error) => Ok(Err(error)),
            None => Parts::of(&answer?, call, &control).map(Ok),
        }
    })?
}

fn no_search() -> Error {
    Error::bad_input("only `teams` and `meta` search for teams")
}
