//! `turnwright._native`: the `turnwright` library for Python.
//!
//! Requests come in as JSON, and answers go out as JSON. The Python half gives both their types.

mod executor;
mod fight;
mod game;
mod logs;
mod options;
mod questions;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::executor::{Kept, do_tasks};
    #[pymodule_export]
    use crate::fight::Fight;
    #[pymodule_export]
    use crate::game::{Game, Params};
    #[pymodule_export]
    use crate::logs::{Referee, replay, replay_page, verify};
    #[pymodule_export]
    use crate::questions::{ask, merge_sums, sim_share};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    #[pyfunction]
    fn builtin_games() -> Vec<&'static str> {
        turnwright::builtin_games().filter(|builtin| !builtin.is_turn_order).map(|builtin| builtin.name).collect()
    }

    #[pyfunction]
    fn draw_seed() -> u64 {
        turnwright::draw_seed()
    }
}
