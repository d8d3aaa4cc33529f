//! `levels`: one side's results at each level of skill.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use crate::lab::{Batch, Ladder};
use crate::request::think::aim;
use crate::request::{Answer, Body, Environment, Fields};
use crate::{Result, Setup, Wide};

/// Deep thought is slow, so a level has far fewer fights than a usual batch.
const USUAL_FIGHTS: u64 = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Levels {
    /// The side whose skill varies, if not the first.
    pub side: Option<String>,
    /// The playouts for a choice at each level, where 0 is to follow tactics.
    pub think: Vec<u64>,
    pub minimize: Option<String>,
    pub maximize: Option<String>,
    /// How many fights each level gets.
    pub fights: Option<NonZeroU64>,
    pub seed: Option<Wide>,
}

impl Fields for Levels {
    fn conflict(&self) -> Option<&'static str> {
        (self.minimize.is_some() && self.maximize.is_some()).then_some("give `minimize` or `maximize`, and not both")
    }
}

impl Levels {
    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        self.validate()?;
        let (side, playouts, aim) = (self.side.clone(), self.think.clone(), aim(&self.minimize, &self.maximize));
        let setup = Setup { seed: self.seed.map(|seed| seed.0), ..Setup::default() };
        let batch = Batch { setup, ..Batch::of(self.fights.map_or(USUAL_FIGHTS, u64::from)) };
        let levels = env.game()?.levels(&Ladder { side, playouts, aim, ..Ladder::default() }, &batch, env.control)?;
        env.finish(Body::Levels(levels))
    }
}
