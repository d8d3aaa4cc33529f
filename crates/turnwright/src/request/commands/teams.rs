//! `teams` and `meta`: searching for line-ups.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::sim::pool_of;
use crate::lab::TeamSearch;
use crate::request::{Answer, Body, Environment, Fields, Names, Playouts, Thinking};
use crate::words::as_text;
use crate::{Error, Game, Result, Setup, Wide};

/// The best teams for one side.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Teams {
    #[serde(flatten)]
    pub picking: Picking,
    #[serde(flatten)]
    pub thinking: Thinking,
    /// The sides that think, if not the first.
    pub sides: Names,
}

/// The equilibrium between two sides' line-ups.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Meta {
    #[serde(flatten)]
    pub picking: Picking,
    /// A team to find the counters to: a list of keys, or keys between commas.
    pub against: Option<Json>,
    /// A lone number of playouts is for both sides.
    #[serde(flatten)]
    pub thinking: Thinking,
}

/// Which teams to search among, and how hard. The fields are those of [`TeamSearch`].
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Picking {
    pub pick: Names,
    pub size: Option<usize>,
    /// A list of keys or rows, keys between commas, or text as it would set the param.
    pub pool: Option<Json>,
    /// A list of keys, or keys between commas.
    pub include: Option<Json>,
    #[serde(rename = "where")]
    pub condition: Option<String>,
    pub orders: bool,
    pub top: Option<usize>,
    pub fights: Option<NonZeroU64>,
    pub precision: Option<f64>,
    pub seed: Option<Wide>,
}

impl Picking {
    fn search(&self, env: &mut Environment<'_>) -> Result<TeamSearch> {
        let pool = self.pool.as_ref().zip(self.pick.first());
        Ok(TeamSearch {
            size: self.size,
            pool: pool.map(|(pool, param)| pool_of(pool, param, env)).transpose()?,
            include: keys("include", self.include.as_ref())?,
            condition: self.condition.clone(),
            orders: self.orders,
            top: self.top,
            fights: self.fights.map(u64::from),
            precision: self.precision,
            setup: Setup { seed: self.seed.map(|seed| seed.0), ..Setup::default() },
            ..TeamSearch::picking(self.pick.iter())
        })
    }
}

fn keys(option: &str, given: Option<&Json>) -> Result<Vec<String>> {
    match given {
        None => Ok(Vec::new()),
        Some(Json::Array(keys)) if option == "include" || !keys.is_empty() => Ok(keys.iter().map(as_text).collect()),
        Some(keys @ (Json::String(_) | Json::Number(_))) => Ok(as_text(keys).split(',').map(String::from).collect()),
        Some(_) => Err(Error::BadInput(format!("`{option}` is a list of one or more keys"))),
    }
}

impl Fields for Teams {
    fn conflict(&self) -> Option<&'static str> {
        let is_stray = !self.sides.is_empty() && self.thinking.think.is_none();
        is_stray.then_some("`sides` are those that think, so they need `think`").or(self.thinking.conflict())
    }
}

impl Teams {
    fn search(&self, env: &mut Environment<'_>) -> Result<TeamSearch> {
        self.validate()?;
        let search = self.picking.search(env)?;
        let setup = self.thinking.for_named_sides(Setup { sides: self.sides.to_vec(), ..search.setup.clone() }, env)?;
        Ok(TeamSearch { setup, ..search })
    }

    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        let search = self.search(env)?;
        let teams = env.game()?.teams_by(&search, env.executor, env.control)?;
        env.finish(Body::Teams(teams))
    }
}

impl Fields for Meta {
    fn conflict(&self) -> Option<&'static str> {
        self.thinking.conflict()
    }
}

impl Meta {
    fn search(&self, env: &mut Environment<'_>) -> Result<TeamSearch> {
        let search = TeamSearch { against: keys("against", self.against.as_ref())?, ..self.picking.search(env)? };
        let setup = Setup { sides: self.thinkers(&env.game()?), ..search.setup.clone() };
        Ok(TeamSearch { setup: self.thinking.for_named_sides(setup, env)?, ..search })
    }

    /// The sides that a lone number of playouts is for, if there is one.
    pub(crate) fn thinkers(&self, game: &Game) -> Vec<String> {
        let is_picked = |side| self.picking.pick.iter().any(|param| game.0.side_using(param) == Some(side));
        let picked = game.sides().into_iter().enumerate().filter(|(side, _)| is_picked(*side)).map(|(_, name)| name);
        picked.filter(|_| matches!(self.thinking.think, Some(Playouts::Each(_)))).collect()
    }

    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        let search = self.search(env)?;
        let meta = env.game()?.meta_by(&search, env.executor, env.control)?;
        env.finish(Body::Meta(meta))
    }
}
