//! `sweep`: one question, put to many variants of a game.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use turnwright_lab::Study;

use crate::lab::{Axis, Grid, Question};
use crate::request::{Answer, Ask, Body, Environment, Fields, Names};
use crate::words::as_text;
use crate::{Error, Named, Result, Wide};

/// One question, at every point of a grid.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sweep {
    /// Each param or cell to vary, with a list of values or with text such as `1..9:2`.
    pub over: Named<Json>,
    /// Teams, each of which meets every other.
    pub matchups: Vec<Json>,
    pub ask: Ask,
    /// Playouts for a choice, each of which the whole grid is asked at. 0 is to follow tactics.
    pub think: Vec<u64>,
    /// The figures to take from each answer, if not the usual ones.
    pub show: Names,
    /// The seed of every point, if `ask` has none.
    pub seed: Option<Wide>,
}

impl Fields for Sweep {}

impl Sweep {
    pub(crate) fn grid(&self, env: &mut Environment<'_>) -> Result<(Grid, Question)> {
        let mut axes = self.over.iter().map(axis).collect::<Result<Vec<_>>>()?;
        let question = self.ask.question(self.seed.map(|seed| seed.0), env)?;
        let mut show = self.show.to_vec();
        let mut seats = None;
        if !self.matchups.is_empty() {
            let game = env.game()?;
            let [first, second, ..] = &game.sides()[..] else {
                return Err(Error::bad_input("a matchup needs two sides"));
            };
            seats = Some([first.clone(), second.clone()]);
            for side in [first, second] {
                axes.push(Axis::listed(game.roster_param(side)?, self.matchups.iter().map(as_text))?);
            }
            show.extend(show.is_empty().then(|| match self.ask {
                Ask::Run(_) => "winner".into(),
                Ask::Solve(_) | Ask::Versus(_) => "value".into(),
                Ask::Odds(_) | Ask::Sim(_) => format!("win.{first}"),
            }));
        }
        Ok((Grid::new(axes, show)?.thinking(&self.think)?.with_seats(seats), question))
    }

    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        env.keep_programs()?;
        let (grid, question) = self.grid(env)?;
        let sweep = |study: Study<'_>| grid.sweep(study, env.executor);
        let sweep = env.subject.params()?.study(&*env.files(), &question, env.control, sweep)?;
        env.finish(Body::Sweep(sweep))
    }
}

pub(crate) fn axis((name, values): (&str, &Json)) -> Result<Axis> {
    match values {
        Json::Array(values) => Axis::listed(name, values.iter().map(as_text)),
        text => Axis::parse(&format!("{name}={}", as_text(text))),
    }
}
