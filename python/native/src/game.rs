//! Games, and the questions that can be put to them.

use std::io::{self, Write};
use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use turnwright::lab::{Question, Reply, Sums};
use turnwright::{Budget, Control, Error, Plan, Record, ReplayPage, Setup};
use turnwright_cli::Findings;

use crate::options::Options;
use crate::page::{Page, Paged, paged};
use crate::questions::{Over, Span};
use crate::work::{answer, exception, interruptibly, to_json};

/// A game whose params are being set.
#[pyclass(module = "turnwright._native")]
pub struct Params(turnwright::Params);

#[pymethods]
impl Params {
    #[staticmethod]
    fn open(py: Python<'_>, game: PathBuf) -> PyResult<Params> {
        py.detach(|| turnwright::Params::open(game)).map(Params).map_err(exception)
    }

    #[staticmethod]
    fn from_text(py: Python<'_>, text: &str) -> PyResult<Params> {
        py.detach(|| turnwright::Params::from_text("game.toml", text)).map(Params).map_err(exception)
    }

    fn set(&mut self, py: Python<'_>, name: &str, text: &str) -> PyResult<()> {
        py.detach(|| self.0.set(name, text)).map_err(exception)
    }

    fn set_json(&mut self, py: Python<'_>, json: &str) -> PyResult<()> {
        py.detach(|| self.0.set_json(json)).map_err(exception)
    }

    fn bind(&self, py: Python<'_>) -> PyResult<Game> {
        py.detach(|| self.0.bind()).map(Game).map_err(exception)
    }
}

#[pyclass(frozen, module = "turnwright._native")]
pub struct Game(pub turnwright::Game);

#[pymethods]
impl Game {
    #[new]
    fn from_json(py: Python<'_>, json: &str) -> PyResult<Game> {
        py.detach(|| turnwright::Game::from_json(json)).map(Game).map_err(exception)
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

    fn check(&self, py: Python<'_>, mut options: Options<'_>) -> PyResult<String> {
        let (seed, control) = (options.get("seed")?, options.only_control()?);
        answer(py, &control, || Findings::of(&self.0, seed, &control))
    }

    /// The outcome, and the log if one was asked for.
    fn run(&self, py: Python<'_>, mut options: Options<'_>) -> PyResult<(String, Option<Vec<u8>>)> {
        let control = options.control()?;
        let setup = Setup { fight: options.get("fight")?.unwrap_or(0), ..options.setup(&self.0, &control)? };
        let (plan, policy) = (options.plan()?, options.policy()?);
        let record = options.choice("record", &[("full", Record::Full), ("compact", Record::Compact)])?;
        options.finish()?;
        if plan.is_some() && policy.is_some() {
            return Err(PyTypeError::new_err("give `plan` or `policy`, and not both"));
        }
        interruptibly(py, &control, || {
            let followed = policy.map(|policy| self.0.follow(&policy, &setup, &control)).transpose()?;
            let (setup, plan) = followed.map_or((setup, plan), |(setup, plan)| (setup, Some(plan)));
            let mut log = BoundedLog::new(&control);
            let run = self.0.run_logged(&setup, plan.as_ref(), record.unwrap_or_default(), &mut log, &control);
            let bytes = log.finish()?;
            Ok((to_json(&run?.outcome)?, record.map(|_| bytes)))
        })
    }

    fn solve(&self, py: Python<'_>, mut options: Options<'_>, page: Option<Page>) -> PyResult<Paged> {
        let control = options.control()?;
        let (setup, question) = (options.setup(&self.0, &control)?, options.solve()?);
        options.finish()?;
        interruptibly(py, &control, || {
            let solution = self.0.solve(&setup, &question, &control)?;
            let Some(steps) = solution.plan.as_ref().filter(|_| page.is_some() && question.luck.is_none()) else {
                return paged(&solution, page, |report, solution| report.solution(solution));
            };
            let (setup, plan) = (Setup { sides: solution.sides.clone(), ..setup }, Plan::from_steps(steps.clone()));
            let replay = ReplayPage::of_run(&self.0, &setup, Some(&plan), &control.unhurried())?;
            Ok((to_json(&solution)?, Some(replay.html)))
        })
    }

    /// The odds, and the policy if it was to be kept.
    fn odds(&self, py: Python<'_>, mut options: Options<'_>, page: Option<Page>) -> PyResult<(Paged, Option<Vec<u8>>)> {
        let control = options.control()?;
        let (setup, mut question) = (options.setup(&self.0, &control)?, options.odds()?);
        question.length_if_quick = page.is_some();
        options.finish()?;
        interruptibly(py, &control, || {
            let odds = self.0.odds(&setup, &question, &control)?;
            let answer = paged(&odds, page, |report, odds| report.odds(odds))?;
            Ok((answer, odds.policy.map(|policy| policy.to_json().into_bytes())))
        })
    }

    /// The sums of a batch, for [`merge_sums`].
    fn sim_share(&self, py: Python<'_>, mut options: Options<'_>) -> PyResult<String> {
        let control = options.control()?;
        let batch = options.batch(&self.0, &control)?;
        options.finish()?;
        answer(py, &control, || self.0.sim_share(&batch, &control))
    }

    fn compare(&self, py: Python<'_>, after: &Game, mut options: Options<'_>, page: Option<Page>) -> PyResult<Paged> {
        let control = options.control()?;
        let batch = options.batch(&self.0, &control)?;
        options.finish()?;
        interruptibly(py, &control, || {
            paged(&self.0.compare(&after.0, &batch, &control)?, page, |report, answer| report.comparison(answer))
        })
    }

    fn tune(&self, py: Python<'_>, over: Over, ask: &str, mut options: Options<'_>) -> PyResult<String> {
        let (axis, aim) = (over.axis()?, options.aim()?);
        let (question, control) = self.question(ask, options)?;
        answer(py, &control, || self.0.params().tune(&axis, &aim, &question, &control))
    }

    #[staticmethod]
    fn count_points(span: Span) -> PyResult<u64> {
        span.grid().map(|grid| grid.points())
    }

    /// The replies at a range of a sweep's points, for [`Game::sweep_from_shares`].
    fn sweep_share(
        &self,
        py: Python<'_>,
        span: Span,
        points: (u64, u64),
        ask: &str,
        options: Options<'_>,
    ) -> PyResult<String> {
        let (grid, (question, control)) = (span.grid()?, self.question(ask, options)?);
        answer(py, &control, || self.0.params().sweep_share(&grid, points.0..points.1, &question, &control))
    }

    fn sweep_from_shares(
        &self,
        py: Python<'_>,
        span: Span,
        shares: Vec<String>,
        ask: &str,
        options: Options<'_>,
        page: Option<Page>,
    ) -> PyResult<Paged> {
        let (grid, (question, control)) = (span.grid()?, self.question(ask, options)?);
        interruptibly(py, &control, || {
            let mut replies: Vec<Reply> = Vec::new();
            for share in &shares {
                replies.extend(serde_json::from_str::<Vec<Reply>>(share).map_err(Error::bad_input)?);
            }
            let sweep = self.0.params().sweep_from_shares(&grid, &question, replies)?;
            paged(&sweep, page, |report, sweep| report.sweep(sweep))
        })
    }
}

impl Game {
    fn question(&self, ask: &str, mut options: Options<'_>) -> PyResult<(Question, Control)> {
        let control = options.control()?;
        let question = options.question(ask, &self.0, &control)?;
        options.finish().map(|()| (question, control))
    }
}

/// The answer of `sim` for all the fights of these shares.
#[pyfunction]
pub fn merge_sums(shares: Vec<String>, page: Option<Page>) -> PyResult<Paged> {
    let merged = || {
        let mut shares = shares.iter().map(|json| serde_json::from_str::<Sums>(json).map_err(Error::bad_input));
        let mut total = shares.next().ok_or_else(|| Error::bad_input("there are no shares to merge"))??;
        shares.try_for_each(|share| total.merge(share?))?;
        paged(&total.summary(), page, |report, answer| report.simulation(answer))
    };
    merged().map_err(exception)
}

/// A log in memory, which keeps within the memory budget.
struct BoundedLog {
    bytes: Vec<u8>,
    room: Option<u64>,
}

impl BoundedLog {
    fn new(control: &Control) -> BoundedLog {
        // A growing buffer holds up to twice its contents, and Python takes a copy.
        BoundedLog { bytes: Vec::new(), room: Some(control.max_memory / 3) }
    }

    fn finish(self) -> turnwright::Result<Vec<u8>> {
        self.room.map(|_| self.bytes).ok_or(Budget::Memory.into())
    }
}

impl Write for BoundedLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.and_then(|room| room.checked_sub(bytes.len() as u64));
        self.room.ok_or(io::ErrorKind::OutOfMemory)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
