//! Checking and showing logs.

use pyo3::prelude::*;
use turnwright::request::{Body, Environment, Replay, Request, Subject, Verdicts, Verify};
use turnwright::{Control, ReplayPage, Setup};

use crate::game::Game;
use crate::options::{LogArgument, Options};
use crate::work::{answer, exception, interruptibly};

#[pyfunction]
pub fn verify(py: Python<'_>, log: LogArgument, options: Options<'_>) -> PyResult<String> {
    let control = options.only_control()?;
    let request = Request::Verify(Verify { logs: vec![log.0], ..Verify::default() });
    answer(py, &control, || match request.answer(&mut environment(&control))?.body {
        Body::Verify(Verdicts(mut verdicts)) if verdicts.len() == 1 => verdicts.remove(0).1,
        _ => Err(turnwright::bug("`verify` gave no verdict")),
    })
}

#[pyfunction]
pub fn replay(py: Python<'_>, log: LogArgument, options: Options<'_>) -> PyResult<String> {
    let control = options.only_control()?;
    answer(py, &control, || Request::Replay(Replay { log: Some(log.0) }).answer(&mut environment(&control)))
}

fn environment(control: &Control) -> Environment<'_> {
    Environment::new(Subject::None, control).reading_files()
}

#[pyfunction]
pub fn replay_page(py: Python<'_>, log: LogArgument, options: Options<'_>) -> PyResult<String> {
    let control = options.only_control()?;
    Ok(interruptibly(py, &control, || ReplayPage::of_log(&log.0.name("the log"), log.0.open()?, &control))?.html)
}

#[pyclass(module = "turnwright._native")]
pub struct Referee {
    referee: turnwright::Referee,
    control: Control,
}

#[pymethods]
impl Referee {
    #[new]
    fn new(game: &Game, mut options: Options<'_>) -> PyResult<Referee> {
        let setup = Setup { without: options.names("without")?, ..Setup::choosing(options.names("sides")?) };
        let control = options.only_control()?;
        Ok(Referee { referee: turnwright::Referee::new(&game.0, &setup, &control).map_err(exception)?, control })
    }

    fn verify(&mut self, py: Python<'_>, log: LogArgument, seed: Option<u64>) -> PyResult<String> {
        answer(py, &self.control, || self.referee.verify(log.open(&self.control)?, seed))
    }

    fn verify_variant(&self, py: Python<'_>, variant: &Game, log: LogArgument, seed: Option<u64>) -> PyResult<String> {
        answer(py, &self.control, || self.referee.verify_variant(&variant.0, log.open(&self.control)?, seed))
    }
}
