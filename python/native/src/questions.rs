//! The options that shape each question.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use turnwright::lab::{Aim, Axis, Batch, Grid, Lineups, Question, number};
use turnwright::odds::{self, Policy};
use turnwright::solve::{self, Luck};
use turnwright::{Control, Game, Plan};

use crate::options::{Options, Source};
use crate::work::exception;

impl Options<'_> {
    /// The question that a command of this name asks.
    pub fn question(&mut self, command: &str, game: &Game, control: &Control) -> PyResult<Question> {
        Ok(match command {
            "run" => Question::Run(self.setup(game, control)?, self.plan()?),
            "solve" => Question::Solve(self.setup(game, control)?, self.solve()?),
            "odds" => Question::Odds(self.setup(game, control)?, self.odds()?),
            "sim" => Question::Sim(self.batch(game, control)?),
            _ => return Err(PyValueError::new_err(format!("can't ask `{command}`: ask run, solve, odds or sim"))),
        })
    }

    pub fn plan(&mut self) -> PyResult<Option<Plan>> {
        self.get::<String>("plan")?.map(|text| Plan::parse("the plan", &text).map_err(exception)).transpose()
    }

    pub fn policy(&mut self) -> PyResult<Option<Policy>> {
        let read = |source| match source {
            Source::Bytes(json) => Policy::from_json("the policy", &json),
            Source::Path(path) => odds::read_policy(path),
        };
        self.get("policy")?.map(read).transpose().map_err(exception)
    }

    pub fn solve(&mut self) -> PyResult<solve::Question> {
        Ok(solve::Question {
            objective: self.objective("minimize", "maximize")?.unwrap_or_default(),
            tie_break: self.objective("then_minimize", "then_maximize")?,
            goal: self.get("goal")?,
            count: self.flag("count")?,
            exhaustive: self.flag("exhaustive")?,
            luck: self.choice("luck", &[("best", Luck::Best), ("worst", Luck::Worst)])?,
            ..solve::Question::default()
        })
    }

    pub fn odds(&mut self) -> PyResult<odds::Question> {
        let measured = self.objective("minimize", "maximize")?.map(|objective| match objective.maximize {
            true => odds::Objective::Maximize(objective.measure),
            false => odds::Objective::Minimize(objective.measure),
        });
        Ok(odds::Question {
            exact: self.flag("exact")?,
            best: measured.or(self.flag("best")?.then_some(odds::Objective::Win)),
            keep_policy: self.flag("keep_policy")?,
            policy: self.policy()?,
            measures: self.names_if_given("measures")?,
            distributions: self.names("distributions")?,
            ..odds::Question::default()
        })
    }

    pub fn batch(&mut self, game: &Game, control: &Control) -> PyResult<Batch> {
        let usual = Batch::usual(self.get("precision")?, self.lineups()?);
        let fights = self.get("fights")?.map_or(usual.fights.clone(), |(start, end)| start..end);
        Ok(Batch { fights, setup: self.beginning(game, control)?, policy: self.policy()?, ..usual })
    }

    fn lineups(&mut self) -> PyResult<Option<Lineups>> {
        let Some(sides) = self.get("draw")? else { return Ok(None) };
        let pool = self.get::<String>("pool")?.map(|json| serde_json::from_str(&json)).transpose();
        let pool = pool.map_err(|_| PyTypeError::new_err("`pool` is a list of keys, or a table"))?;
        let usual = Lineups::default();
        Ok(Some(Lineups { sides, pool, each: self.get("each")?.unwrap_or(usual.each), ..usual }))
    }

    pub fn aim(&mut self) -> PyResult<Aim> {
        let target = self.get::<(String, String)>("target")?;
        match (self.get("first")?, self.get("last")?, target) {
            (Some(condition), None, None) => Ok(Aim::First(condition)),
            (None, Some(condition), None) => Ok(Aim::Last(condition)),
            (None, None, Some((figure, target))) => {
                let target = number(&target).map_err(|why| PyValueError::new_err(format!("`target`: {why}")))?;
                Ok(Aim::Closest { figure, target, exhaustive: self.flag("try_all")? })
            }
            _ => Err(PyTypeError::new_err("give just one of `first`, `last` and `target`")),
        }
    }

    fn objective(&mut self, least: &'static str, most: &'static str) -> PyResult<Option<solve::Objective>> {
        match (self.get::<String>(least)?, self.get::<String>(most)?) {
            (Some(_), Some(_)) => Err(PyTypeError::new_err(format!("give `{least}` or `{most}`, and not both"))),
            (least, most) => Ok(least.map(solve::Objective::minimize).or(most.map(solve::Objective::maximize))),
        }
    }
}

/// A param's name, and its values: text as `--over` takes it, or each value as `--set` takes it.
#[derive(FromPyObject)]
pub enum Over {
    Text(String, String),
    Listed(String, Vec<String>),
}

impl Over {
    pub fn axis(self) -> PyResult<Axis> {
        let axis = match self {
            Over::Text(name, values) => Axis::parse(&format!("{name}={values}")),
            Over::Listed(name, values) => Axis::listed(&name, values),
        };
        axis.map_err(exception)
    }
}

/// The axes of a sweep, and the figures to show.
#[derive(FromPyObject)]
pub struct Span(Vec<Over>, Vec<String>);

impl Span {
    pub fn grid(self) -> PyResult<Grid> {
        Grid::new(self.0.into_iter().map(Over::axis).collect::<PyResult<_>>()?, self.1).map_err(exception)
    }
}
