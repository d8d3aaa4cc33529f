//! Requests, and their answers. A batch can also be worked on in shares.

use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use turnwright::lab::Sums;
use turnwright::request::{Answer, Body, Environment, Request, Sim, Subject};
use turnwright::{Control, Error, Result};

use crate::game::Game;
use crate::options::{Options, read_fields};
use crate::work::{answer, interruptibly, option_error, to_json};

/// An answer, as the keywords of `Record._read`.
#[derive(IntoPyObject)]
pub struct Parts {
    text: String,
    html: Option<String>,
    log: Option<Vec<u8>>,
    policy: Option<Vec<u8>>,
}

impl Parts {
    /// `call` is the code that asks again, if a page is wanted.
    pub fn of(answer: &Answer, call: Option<&str>, control: &Control) -> Result<Parts> {
        Ok(Parts {
            text: to_json(answer)?,
            html: call.map(|call| answer.page(call, control)).transpose()?,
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
#[pyfunction]
pub fn ask(
    py: Python<'_>,
    game: &Game,
    request: &str,
    limits: Options<'_>,
    call: Option<&str>,
    after: Option<&Game>,
) -> PyResult<Parts> {
    let control = limits.only_control()?.started();
    let request = read_request(request, after)?;
    interruptibly(py, &control, || {
        let mut env = game.environment(&control);
        env.is_for_report = call.is_some();
        Parts::of(&request.answer(&mut env)?, call, &control)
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
        let mut shares = shares.iter().map(|json| read_share::<Sums>(json));
        let mut total = shares.next().ok_or_else(|| Error::bad_input("there are no shares to merge"))??;
        shares.try_for_each(|share| total.merge(share?))?;
        Parts::of(&Answer::new("", Body::Sim(Box::new(total.summary()))), None, &control)
    })
}

pub fn read_share<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| Error::bad_input(format!("this is no share of this release: {error}")))
}
