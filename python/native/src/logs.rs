//! Checking and showing logs.

use pyo3::prelude::*;
use turnwright::{Control, ReplayPage, Setup};

use crate::game::Game;
use crate::options::{Options, Source};
use crate::work::{answer, exception, interruptibly};

#[pyfunction]
pub fn verify(py: Python<'_>, log: Source, options: Options<'_>) -> PyResult<String> {
    let control = options.only_control()?;
    answer(py, &control, || log.open(&control)?.verify(&control))
}

#[pyfunction]
pub fn replay(py: Python<'_>, log: Source, options: Options<'_>) -> PyResult<String> {
    let control = options.only_control()?;
    answer(py, &control, || log.open(&control)?.replay()?.finish())
}

#[pyfunction]
pub fn replay_page(py: Python<'_>, log: Source, options: Options<'_>) -> PyResult<String> {
    let control = options.only_control()?;
    let page = interruptibly(py, &control, || match &log {
        Source::Bytes(bytes) => ReplayPage::of_log("the log", &bytes[..], &control),
        Source::Path(path) => ReplayPage::open(path, &control),
    });
    Ok(page?.html)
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

    fn verify(&mut self, py: Python<'_>, log: Source, seed: Option<u64>) -> PyResult<String> {
        answer(py, &self.control, || self.referee.verify(log.open(&self.control)?, seed))
    }
}
