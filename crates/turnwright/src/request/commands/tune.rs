//! `tune`: the values of params that make an answer right.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use turnwright_lab::{Study, fit, tune, tune_rows, tune_to};

use super::sweep::axis;
use crate::lab::{Aim, Axis, Executor, Goal, Rows, Target, number};
use crate::request::{Answer, Ask, Body, Environment, Fields};
use crate::words::{as_text, suggest};
use crate::{Error, Named, Params, Result, Wide};

/// A row's `sim` has this many fights unless told otherwise. They give any win rate to within the usual tolerance.
const FIGHTS_FOR_A_ROW: u64 = 2500;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tune {
    /// Each param or cell to vary, with its values as for a sweep.
    pub over: Named<Json>,
    pub ask: Ask,
    /// A condition, to find the least value whose answer meets it.
    pub first: Option<String>,
    /// A condition, to find the greatest value whose answer meets it.
    pub last: Option<String>,
    /// Figures with their targets, to find the values that come closest.
    pub closest: Named<Json>,
    /// For any of those figures, how near counts as reaching its target.
    pub within: Named<Json>,
    /// Rows to tune one by one: a list of objects, or text that is a table's name, a file's path or `NAME=VALUES`.
    pub rows: Option<Json>,
    /// The param to set to the key of each row of a table.
    pub pick: Option<String>,
    /// Whether to try every value for a target.
    pub exhaustive: bool,
    /// The seed of every value, if `ask` has none.
    pub seed: Option<Wide>,
}

impl Fields for Tune {
    fn conflict(&self) -> Option<&'static str> {
        let has_targets = !self.closest.is_empty();
        if self.first.iter().chain(&self.last).count() + usize::from(has_targets) != 1 {
            Some("give just one of a condition to meet `first`, one to meet `last`, and targets")
        } else if self.over.is_empty() {
            Some("`over` must name a param or a cell")
        } else if !has_targets && (self.over.iter().count() > 1 || self.rows.is_some()) {
            Some("`first` and `last` take one param in `over`, and no `rows`; for more, give `closest` targets")
        } else {
            (self.pick.is_some() && self.rows.is_none()).then_some("`pick` needs `rows`")
        }
    }
}

impl Tune {
    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        self.validate()?;
        env.keep_programs()?;
        let (params, mut ask) = (env.subject.params()?, self.ask.clone());
        let (axes, targets) = (self.over.iter().map(axis).collect::<Result<Vec<_>>>()?, self.targets()?);
        let rows = self.rows.as_ref().map(|rows| self.rows(rows, &params)).transpose()?;
        if let (Ask::Sim(sim), Some(_)) = (&mut ask, &rows)
            && sim.precision.is_none()
            && sim.lineups.draw.is_empty()
        {
            sim.fights = sim.fights.or(NonZeroU64::new(FIGHTS_FOR_A_ROW));
        }
        let question = ask.question(self.seed.map(|seed| seed.0), env)?;
        let search = |study: Study<'_>| self.search(study, axes, targets, rows, env.executor);
        let body = params.study(&*env.files(), &question, env.control, search)?;
        env.finish(body)
    }

    fn search(
        &self,
        study: Study<'_>,
        axes: Vec<Axis>,
        targets: Vec<Target>,
        rows: Option<Rows>,
        executor: Option<&dyn Executor>,
    ) -> Result<Body> {
        if let ([axis], None, ..2) = (&axes[..], &rows, targets.len()) {
            let (tuning, aim) = match (self.first.clone().map(Aim::First), self.last.clone().map(Aim::Last)) {
                (Some(aim), _) | (_, Some(aim)) => (tune(study, axis, &aim, executor)?, aim),
                (None, None) => tune_to(study, axis, &targets[0], self.exhaustive, executor)?,
            };
            return Ok(Body::Tune { tuning: Box::new(tuning), aim, values: axis.count() });
        }
        let goal = Goal::new(axes, targets)?;
        let goal = if self.exhaustive { goal.exhaustive()? } else { goal };
        Ok(match rows {
            Some(rows) => Body::TuneRows(Box::new(tune_rows(study, &rows, &goal, executor)?)),
            None => Body::Fit(Box::new(fit(study, &goal, executor)?)),
        })
    }

    fn targets(&self) -> Result<Vec<Target>> {
        if let Some((stray, _)) = self.within.iter().find(|(figure, _)| self.closest.get(figure).is_none()) {
            let figures: Vec<&str> = self.closest.iter().map(|(figure, _)| figure).collect();
            let help = suggest(stray, "figures with targets", figures.iter().copied());
            return Err(Error::BadInput(format!("`{stray}` has a tolerance, and no target\nhelp: {help}")));
        }
        let target = |(figure, value): (&str, &Json)| {
            let target = Target::new(figure, &as_text(value));
            match self.within.get(figure).map(|tolerance| number(&as_text(tolerance))) {
                None => Ok(target),
                Some(Ok(tolerance)) => Ok(target.within(tolerance)),
                Some(Err(why)) => Err(Error::bad_input(format!("the tolerance of {figure}: {why}"))),
            }
        };
        self.closest.iter().map(target).collect()
    }

    fn rows(&self, rows: &Json, params: &Params) -> Result<Rows> {
        let is_param = |name: &str| params.names().iter().any(|param| param == name.trim());
        match rows {
            Json::String(name) if is_param(name) => Ok(Rows::Table { name: name.clone(), pick: self.pick.clone() }),
            _ if self.pick.is_some() => Err(Error::bad_input("`pick` needs `rows` to be a table of the game")),
            Json::String(text) if text.split_once('=').is_some_and(|(name, _)| !name.contains(['/', '\\', '#'])) => {
                Axis::parse(text).map(Rows::Axis)
            }
            Json::String(path) => Ok(Rows::Sheet(path.clone())),
            Json::Array(rows) => Ok(Rows::Listed(rows.clone())),
            _ => Err(Error::bad_input("`rows` is a list of objects, a table's name, a file's path or NAME=VALUES")),
        }
    }
}
