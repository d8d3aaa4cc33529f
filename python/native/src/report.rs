//! A game's questions, answered in shares.

use pyo3::prelude::*;
use turnwright::Control;
use turnwright::request::{Report, ReportShare};

use crate::game::Game;
use crate::options::{Options, read_fields};
use crate::questions::read_share;
use crate::work::{answer, interruptibly, to_json};

/// A report, as the keywords of `Record._read`.
#[derive(IntoPyObject)]
pub struct ReportParts {
    text: String,
    html: Option<String>,
    xlsx: Option<Vec<u8>>,
}

#[pyfunction]
pub fn count_questions(py: Python<'_>, game: &Game, options: &str, limits: Options<'_>) -> PyResult<usize> {
    let (report, control) = (read_fields::<Report>(options)?, limits.only_control()?);
    interruptibly(py, &control, || report.count(&game.environment(&control)))
}

/// The answers to a range of the questions, for [`merge_report`].
#[pyfunction]
pub fn report_share(
    py: Python<'_>,
    game: &Game,
    options: &str,
    questions: (usize, usize),
    limits: Options<'_>,
) -> PyResult<String> {
    let (report, control) = (read_fields::<Report>(options)?, limits.only_control()?);
    answer(py, &control, || report.share(questions.0..questions.1, &game.environment(&control)))
}

/// The answer of `report`, from the shares of its questions in order. `call` is for its page, if one is wanted.
#[pyfunction]
pub fn merge_report(
    py: Python<'_>,
    shares: Vec<String>,
    title: &str,
    call: Option<&str>,
    xlsx: bool,
) -> PyResult<ReportParts> {
    interruptibly(py, &Control::default(), || {
        let shares = shares.iter().map(|json| read_share::<Vec<ReportShare>>(json));
        let shares = shares.collect::<turnwright::Result<Vec<_>>>()?;
        let answers = Report::merge(title, shares.into_iter().flatten().collect());
        let (html, xlsx) = (call.map(|call| answers.page(call)), xlsx.then(|| answers.workbook()).transpose()?);
        Ok(ReportParts { text: to_json(&answers)?, html, xlsx })
    })
}
