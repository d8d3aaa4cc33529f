//! Games, and their params.

use std::path::PathBuf;

use pyo3::prelude::*;
use turnwright::Control;

use crate::options::Options;
use crate::work::{detached, exception, interruptibly};

/// A game whose params are being set, with the budgets for all of its loading.
#[pyclass(module = "turnwright._native")]
pub struct Params(turnwright::Params, Control);

fn load<T: Send>(
    py: Python<'_>,
    control: &Control,
    work: impl FnOnce() -> turnwright::Result<T> + Send,
) -> PyResult<T> {
    interruptibly(py, control, || control.within(work))
}

#[pymethods]
impl Params {
    #[staticmethod]
    fn open(py: Python<'_>, game: PathBuf, limits: Options<'_>) -> PyResult<Params> {
        let control = limits.only_control()?.started();
        Ok(Params(load(py, &control, || turnwright::Params::open(game))?, control))
    }

    #[staticmethod]
    fn from_text(py: Python<'_>, text: &str, limits: Options<'_>) -> PyResult<Params> {
        let control = limits.only_control()?.started();
        Ok(Params(load(py, &control, || turnwright::Params::from_text("game.toml", text))?, control))
    }

    fn set(&mut self, py: Python<'_>, name: &str, text: &str) -> PyResult<()> {
        load(py, &self.1, || self.0.set(name, text))
    }

    fn set_json(&mut self, py: Python<'_>, json: &str) -> PyResult<()> {
        load(py, &self.1, || self.0.set_json(json))
    }

    fn bind(&self, py: Python<'_>) -> PyResult<Game> {
        load(py, &self.1, || self.0.bind()).map(Game)
    }
}

#[pyclass(frozen, module = "turnwright._native")]
pub struct Game(pub turnwright::Game);

#[pymethods]
impl Game {
    #[new]
    fn from_json(py: Python<'_>, json: &str) -> PyResult<Game> {
        detached(py, || turnwright::Game::from_json(json)).map(Game)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_json(),)
    }

    fn title(&self) -> &str {
        self.0.title()
    }

    fn sides(&self) -> Vec<String> {
        self.0.sides()
    }

    fn fingerprint(&self) -> String {
        self.0.fingerprint()
    }

    fn params(&self, limits: Options<'_>) -> PyResult<Params> {
        Ok(Params(self.0.params(), limits.only_control()?.started()))
    }

    fn leave_open(&self, py: Python<'_>, names: Vec<String>) -> PyResult<Game> {
        load(py, &Control::default(), || self.0.leave_open(names)).map(Game)
    }

    fn compilations(&self) -> Option<usize> {
        self.0.compilations()
    }

    fn param_names(&self) -> Vec<String> {
        self.0.params().names()
    }

    fn param(&self, name: &str) -> PyResult<String> {
        self.0.params().get(name).map(|value| value.to_string()).map_err(exception)
    }
}
