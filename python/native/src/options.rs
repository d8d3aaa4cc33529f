//! Reads the keyword arguments of a call that are no part of its request, such as its budgets.
//! `_options.py` declares their types.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use turnwright::request::{Fields, Source};
use turnwright::words::{list, suggest};
use turnwright::{Control, Engine, Log, Result};

use crate::work::option_error;

/// Keyword arguments, of which [`finish`](Options::finish) refuses any that nothing asked for.
pub struct Options<'py> {
    given: Bound<'py, PyDict>,
    known: Vec<&'static str>,
}

impl<'py> FromPyObject<'_, 'py> for Options<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Options<'py>> {
        Ok(Options { given: object.cast::<PyDict>()?.to_owned(), known: Vec::new() })
    }
}

impl<'py> Options<'py> {
    pub fn py(&self) -> Python<'py> {
        self.given.py()
    }

    /// An option, unless it is missing or `None`.
    pub fn get<T: FromPyObjectOwned<'py>>(&mut self, name: &'static str) -> PyResult<Option<T>> {
        self.known.push(name);
        let Some(value) = self.given.get_item(name)?.filter(|value| !value.is_none()) else { return Ok(None) };
        value.extract::<T>().map(Some).map_err(|error| {
            let cause: PyErr = error.into();
            PyTypeError::new_err(format!("`{name}` can't be {value:?}: {}", cause.value(self.py())))
        })
    }

    /// A list of names, or one name.
    pub fn names(&mut self, name: &'static str) -> PyResult<Vec<String>> {
        match self.get::<String>(name) {
            Ok(one) => Ok(one.into_iter().collect()),
            Err(_) => Ok(self.get(name)?.unwrap_or_default()),
        }
    }

    /// One of a few words, as what it stands for.
    pub fn choice<T: Copy>(&mut self, name: &'static str, choices: &[(&str, T)]) -> PyResult<Option<T>> {
        let Some(given) = self.get::<String>(name)? else { return Ok(None) };
        let wrong = || format!("`{name}` can't be `{given}`: it is one of {}", list(choices.iter().map(|it| it.0)));
        let found = choices.iter().find(|(word, _)| *word == given).ok_or_else(|| PyValueError::new_err(wrong()))?;
        Ok(Some(found.1))
    }

    pub fn finish(mut self) -> PyResult<()> {
        self.known.dedup();
        for name in self.given.keys().extract::<Vec<String>>()? {
            if !self.known.contains(&name.as_str()) {
                let help = suggest(&name, "options", self.known.iter().copied());
                return Err(PyTypeError::new_err(format!("there is no option `{name}` here: {help}")));
            }
        }
        Ok(())
    }

    /// The back end, the threads and the budgets.
    pub fn control(&mut self) -> PyResult<Control> {
        let usual = turnwright::control_for_this_machine();
        let engines = [("auto", Engine::Auto), ("native", Engine::Native), ("interpreter", Engine::Interpreter)];
        let seconds = |seconds| {
            Duration::try_from_secs_f64(seconds).map_err(|error| PyValueError::new_err(format!("`max_time`: {error}")))
        };
        let lang = self.get::<String>("lang")?.map(|code| code.parse()).transpose().map_err(PyValueError::new_err)?;
        Ok(Control {
            engine: self.choice("engine", &engines)?.unwrap_or(usual.engine),
            threads: self.get::<std::num::NonZeroU16>("threads")?.map_or(usual.threads, |threads| threads.get().into()),
            max_steps: self.get("max_steps")?.unwrap_or(usual.max_steps),
            max_memory: self.get("max_memory")?.unwrap_or(usual.max_memory),
            max_time: self.get("max_time")?.map(seconds).transpose()?,
            max_positions: self.get("max_positions")?,
            language: lang.unwrap_or_default(),
            ..usual
        })
    }

    /// The control, for a call that has no other options.
    pub fn only_control(mut self) -> PyResult<Control> {
        let control = self.control()?;
        self.finish().map(|()| control)
    }
}

/// The options of a request, from a JSON object.
pub fn read_fields<T: Fields>(json: &str) -> PyResult<T> {
    T::read(serde_json::from_str(json).map_err(option_error)?).map_err(option_error)
}

/// A log: its bytes, or the path of its file.
pub struct LogArgument(pub Source);

impl FromPyObject<'_, '_> for LogArgument {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<LogArgument> {
        Ok(LogArgument(match object.cast::<PyBytes>() {
            Ok(bytes) => Source::Bytes(bytes.as_bytes().into()),
            Err(_) => Source::File { path: object.extract::<PathBuf>()? },
        }))
    }
}

impl LogArgument {
    pub fn open(&self, control: &Control) -> Result<Log<'_>> {
        Log::read(&self.0.name("the log"), self.0.open()?, control)
    }
}
