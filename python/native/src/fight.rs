//! A fight that Python steps.

use pyo3::prelude::*;
use turnwright::request::Play;
use turnwright::{Budget, Control, Record};

use crate::game::Game;
use crate::options::{LogArgument, Options, read_fields};
use crate::work::{exception, interruptibly, to_json};

#[pyclass(module = "turnwright._native")]
pub struct Fight {
    fight: turnwright::Fight,
    control: Control,
}

/// Python's objects take many times the room of the JSON that they come from.
const BYTES_PER_BYTE: u64 = 20;

#[pymethods]
impl Fight {
    #[staticmethod]
    fn begin(py: Python<'_>, game: &Game, start: &str, index: u64, limits: Options<'_>) -> PyResult<Fight> {
        let (play, control): (Play, _) = (read_fields(start)?, limits.only_control()?);
        let begin = || play.begin(index, &mut game.environment(&control));
        Ok(Fight { fight: interruptibly(py, &control, begin)?, control })
    }

    #[staticmethod]
    fn restore(py: Python<'_>, game: &Game, log: LogArgument, options: Options<'_>) -> PyResult<Fight> {
        let control = options.only_control()?;
        Ok(Fight { fight: interruptibly(py, &control, || game.0.restore(log.open(&control)?, &control))?, control })
    }

    fn copy(&self) -> Fight {
        Fight { fight: self.fight.clone(), control: self.control.clone() }
    }

    /// The events up to the next choice or the end, as a JSON list.
    fn advance(&mut self, py: Python<'_>) -> PyResult<String> {
        let Fight { fight, control } = self;
        interruptibly(py, control, || {
            let mut events = String::new();
            fight.advance_with(|moment| {
                events.extend([moment.json, ","]);
                if events.len() as u64 * BYTES_PER_BYTE > control.max_memory {
                    Err(Budget::Memory.into())
                } else {
                    Ok(())
                }
            })?;
            Ok(format!("[{}]", events.trim_end_matches(',')))
        })
    }

    fn choose(&mut self, option: usize) -> PyResult<()> {
        self.fight.choose(option).map_err(exception)
    }

    fn choose_word(&mut self, word: &str) -> PyResult<()> {
        self.fight.choose_word(word).map_err(exception)
    }

    fn think(&self, py: Python<'_>, playouts: u64) -> PyResult<String> {
        interruptibly(py, &self.control, || to_json(&self.fight.think(playouts)?))
    }

    fn undo(&mut self, py: Python<'_>) -> PyResult<bool> {
        interruptibly(py, &self.control, || self.fight.undo())
    }

    fn save(&self, py: Python<'_>, compact: bool) -> PyResult<Vec<u8>> {
        interruptibly(py, &self.control, || {
            let mut log = Vec::new();
            self.fight.save(if compact { Record::Compact } else { Record::Full }, &mut log).map(|()| log)
        })
    }

    fn menu(&self) -> PyResult<String> {
        to_json(&self.fight.menu()).map_err(exception)
    }

    fn outcome(&self) -> PyResult<String> {
        to_json(&self.fight.outcome()).map_err(exception)
    }

    fn units(&self) -> PyResult<String> {
        to_json(&self.fight.board().standings()).map_err(exception)
    }
}
