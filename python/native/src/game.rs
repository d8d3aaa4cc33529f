//! Games, and their params.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::work::{detached, exception};

/// A game whose params are being set.
#[pyclass(module = "turnwright._native")]
pub struct Params(turnwright::Params);

#[pymethods]
impl Params {
    #[staticmethod]
    fn open(py: Python<'_>, game: PathBuf) -> PyResult<Params> {
        detached(py, || turnwright::Params::open(game)).map(Params)
    }

    #[staticmethod]
    fn from_text(py: Python<'_>, text: &str) -> PyResult<Params> {
        detached(py, || turnwright::Params::from_text("game.toml", text)).map(Params)
    }

    fn set(&mut self, py: Python<'_>, name: &str, text: &str) -> PyResult<()> {
        detached(py, || self.0.set(name, text))
    }

    fn set_json(&mut self, py: Python<'_>, json: &str) -> PyResult<()> {
        detached(py, || self.0.set_json(json))
    }

    fn bind(&self, py: Python<'_>) -> PyResult<Game> {
        detached(py, || self.0.bind()).map(Game)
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

    fn params(&self) -> Params {
        Params(self.0.params())
    }

    fn param_names(&self) -> Vec<String> {
        self.0.params().names()
    }

    fn param(&self, name: &str) -> PyResult<String> {
        self.0.params().get(name).map(|value| value.to_string()).map_err(exception)
    }
}
