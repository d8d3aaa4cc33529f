//! Requests, and their answers. A batch can also be worked on in shares.

use pyo3::prelude::*;
use turnwright::lab::{Sums, Task};
use turnwright::request::{Answer, Body, Environment, Request, Sim, Subject};
use turnwright::{Control, Error, Result};

use crate::game::Game;
use crate::options::{Options, read_fields};
use crate::work::{answer, interruptibly, interruptibly_calling, option_error, to_json};

/// An answer, as the keywords of `Record._read`.
#[derive(IntoPyObject)]
pub struct Parts {
    text: String,
    html: Option<String>,
    xlsx: Option<Vec<u8>>,
    log: Option<Vec<u8>>,
    policy: Option<Vec<u8>>,
}

impl Parts {
    /// `call` is the code that asks again, if a page is wanted.
    fn of(answer: &Answer, call: Option<&str>, xlsx: bool, control: &Control) -> Result<Parts> {
        Ok(Parts {
            text: to_json(answer)?,
            html: call.map(|call| answer.page(&answer.document(control)?, call, control)).transpose()?,
            xlsx: match &answer.body {
                Body::Report(answers) if xlsx => Some(answers.workbook()?),
                _ => None,
            },
            log: answer.log().map(Vec::from),
            policy: answer.policy().map(|policy| policy.to_json().into_bytes()),
        })
    }
}

impl Game {
    pub fn environment<'a>(&self, control: &'a Control) -> Environment<'a> {
        Environment::new(Subject::Game(self.0.clone()), control).reading_files()
    }
}

/// Answers a request, which is JSON. `after` is the second version for `compare`.
///
/// `run` has the tasks done elsewhere. It is given a list of them, and gives what `do_tasks` gives for each of some runs
/// of them, in order.
#[pyfunction]
pub fn ask(
    game: &Game,
    request: &str,
    limits: Options<'_>,
    call: Option<&str>,
    xlsx: bool,
    after: Option<&Game>,
    run: Option<Bound<'_, PyAny>>,
) -> PyResult<Parts> {
    let (py, control, request) = (limits.py(), limits.only_control()?.started(), read_request(request, after)?);
    let is_shared = run.is_some();
    let run_tasks = |tasks: Vec<Task>| match &run {
        Some(run) => run.call1((tasks,))?.extract(),
        None => Ok(Vec::new()),
    };
    interruptibly_calling(py, &control, run_tasks, |caller| {
        let mut env = game.environment(&control);
        env.is_for_report = call.is_some();
        if is_shared {
            env.executor = Some(caller);
        }
        Parts::of(&request.answer(&mut env)?, call, xlsx, &control)
    })
}

pub fn read_request(request: &str, after: Option<&Game>) -> PyResult<Request> {
    let json: serde_json::Value = serde_json::from_str(request).map_err(option_error)?;
    let mut request = Request::try_from(json).map_err(option_error)?;
    if let Request::Compare(compare) = &mut request {
        compare.after = after.map(|after| after.0.clone());
    }
    Ok(request)
}

/// The sums of a batch, for [`merge_sums`].
#[pyfunction]
pub fn sim_share(py: Python<'_>, game: &Game, options: &str, limits: Options<'_>) -> PyResult<String> {
    let (sim, control) = (read_fields::<Sim>(options)?, limits.only_control()?);
    answer(py, &control, || game.0.sim_share(&sim.batch(&mut game.environment(&control))?, &control))
}

/// The answer of `sim` for all the fights of these shares.
#[pyfunction]
pub fn merge_sums(py: Python<'_>, shares: Vec<String>) -> PyResult<Parts> {
    let control = Control::default();
    interruptibly(py, &control, || {
        let foreign = |error| Error::bad_input(format!("this is no share of this release: {error}"));
        let mut shares = shares.iter().map(|json| serde_json::from_str::<Sums>(json).map_err(foreign));
        let mut total = shares.next().ok_or_else(|| Error::bad_input("there are no shares to merge"))??;
        shares.try_for_each(|share| total.merge(share?))?;
        Parts::of(&Answer::new("", Body::Sim(Box::new(total.summary()))), None, false, &control)
    })
}
