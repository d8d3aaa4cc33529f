//! `sim`: a batch of fights.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use turnwright_lab::set_by;

use crate::lab::{Batch, Lineups};
use crate::request::{Answer, Body, Environment, Fields, Source, Start, Thinking};
use crate::{Error, Named, Result, Setup};

/// A breakdown takes much memory for each unit, and a report has no room for more than these.
const MOST_UNITS_BROKEN_DOWN: usize = 1000;

/// A batch of fights.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sim {
    #[serde(flatten)]
    pub start: Start,
    /// How many fights to run, or the most with `precision`.
    pub fights: Option<NonZeroU64>,
    /// The index of the first fight.
    pub first_fight: u64,
    /// Stops once every win rate is known to within this.
    pub precision: Option<f64>,
    /// A policy that plays its sides, in place of their tactics.
    pub policy: Option<Source>,
    /// Whether to work out each unit's breakdown. A report of `sim` has it unasked, if the units are few enough.
    pub breakdown: bool,
    #[serde(flatten)]
    pub thinking: Thinking,
    #[serde(flatten)]
    pub lineups: Draw,
}

/// Random line-ups.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Draw {
    /// The sides whose units are drawn, each with its size if that is to change.
    pub draw: Named<Option<usize>>,
    /// The heroes to draw from: a list of keys or rows, or text as it would set the side's own units.
    pub pool: Option<Json>,
    /// How many fights each line-up gets.
    pub each: Option<NonZeroU64>,
}

impl Fields for Sim {
    fn conflict(&self) -> Option<&'static str> {
        let has_both = self.policy.is_some() && self.thinking.think.is_some();
        let conflict = has_both.then_some("give `policy` or `think`, and not both");
        conflict.or(self.start.conflict()).or(self.thinking.conflict()).or(self.lineups.conflict())
    }
}

impl Sim {
    /// The batch, for a caller that runs it in shares.
    pub fn batch(&self, env: &mut Environment<'_>) -> Result<Batch> {
        self.validate()?;
        let (setup, policy) = (self.start.setup(env)?, env.policy(self.policy.as_ref())?);
        let setup = Setup { breakdown: self.breakdown, ..self.thinking.for_named_sides(setup, env)? };
        let usual = Batch::usual(self.precision, self.lineups.lineups(env)?);
        let size = self.fights.map_or(usual.fights.end, u64::from);
        Ok(Batch { fights: self.first_fight..self.first_fight.saturating_add(size), setup, policy, ..usual })
    }

    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        let mut batch = self.batch(env)?;
        batch.setup.breakdown |= env.is_for_report && env.game()?.0.starting_units() <= MOST_UNITS_BROKEN_DOWN;
        let sim = env.game()?.sim_by(&batch, env.control, env.executor)?;
        env.finish(Body::Sim(Box::new(sim)))
    }
}

impl Fields for Draw {
    fn conflict(&self) -> Option<&'static str> {
        let is_stray = self.draw.is_empty() && (self.pool.is_some() || self.each.is_some());
        is_stray.then_some("`pool` and `each` need `draw`")
    }
}

impl Draw {
    pub(crate) fn lineups(&self, env: &mut Environment<'_>) -> Result<Option<Lineups>> {
        let sides: Vec<_> = self.draw.iter().map(|(side, size)| (side.to_owned(), *size)).collect();
        let Some((first_side, _)) = sides.first() else { return Ok(None) };
        let game = env.game()?;
        let pool = self.pool.as_ref().map(|pool| pool_of(pool, game.roster_param(first_side)?, env)).transpose()?;
        let usual = Lineups::default();
        Ok(Some(Lineups { sides, pool, each: self.each.map_or(usual.each, u64::from), ..usual }))
    }
}

/// The heroes that a `pool` gives for the line-up in `param`.
pub(crate) fn pool_of(pool: &Json, param: &str, env: &mut Environment<'_>) -> Result<Vec<Json>> {
    let text = match pool {
        Json::Array(heroes) => return Ok(heroes.clone()),
        Json::String(text) => text,
        _ => return Err(Error::bad_input("`pool` is a list of keys, or a table")),
    };
    let mut params = env.game()?.params();
    params.get(param)?;
    match set_by("--pool", &mut params.values, param, text, &*env.files()) {
        Ok(()) => Ok(params.get(param)?.as_array().cloned().unwrap_or_default()),
        // The param may be a table, or a list of a fixed length. Neither takes a pool of keys as its value.
        Err(_) if !text.contains(['\n', '[']) && (text.contains(',') || !text.contains(['.', '/', '\\'])) => {
            Ok(text.split(',').map(|key| key.trim().into()).collect())
        }
        Err(mistakes) => serde_json::from_str(text).map_err(|_| mistakes.into()),
    }
}
