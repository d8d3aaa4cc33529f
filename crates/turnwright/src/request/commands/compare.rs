//! `compare`: two versions of a game on the same seeds.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use turnwright_lab::{compare, compare_over};

use super::sweep::axis;
use crate::lab::{threaded, with_seed};
use crate::request::{Answer, Body, Environment, Fields, Sim};
use crate::{Error, Game, Named, Result};

const FIGHTS_AT_A_POINT: u64 = 1000;
/// A hero is in few of the line-ups, so there must be many. Each gets one fight.
const DRAWN_FIGHTS: u64 = 20_000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Compare {
    /// The second version. Like the first, it is opened by the caller.
    #[serde(skip)]
    pub after: Option<Game>,
    /// The settings that make the second version from the first, if it differs in nothing else.
    #[serde(skip)]
    pub with: Vec<(String, String)>,
    /// Params or cells to vary in both versions, with their values as for a sweep.
    pub over: Named<Json>,
    /// The figure to compare at each of those values, if not the first side's win rate.
    pub show: Option<String>,
    #[serde(flatten)]
    pub batch: Sim,
}

impl Fields for Compare {
    fn conflict(&self) -> Option<&'static str> {
        if self.over.is_empty() && self.show.is_some() {
            Some("`show` needs `over`")
        } else if !self.over.is_empty() && (!self.batch.lineups.draw.is_empty() || self.batch.start.from_log.is_some())
        {
            Some("`over` goes with neither `draw` nor `from_log`")
        } else {
            self.batch.conflict()
        }
    }
}

impl Compare {
    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        self.validate()?;
        env.keep_programs()?;
        let after = self.after.as_ref().ok_or_else(|| Error::bad_input("`compare` needs a second version, `after`"))?;
        let (batch, control) = (&with_seed(&self.sized().batch(env)?), &threaded(env.control));
        let [before, after] = [&env.game()?, after].map(|game| game.edition_for(&batch.setup));
        if self.over.is_empty() {
            return env.finish(Body::Compare(Box::new(compare(&before, &after, batch, control, env.executor)?)));
        }
        let (axes, files) = (self.over.iter().map(axis).collect::<Result<Vec<_>>>()?, env.files());
        let (versions, figure) = ([before.params(), after.params()], self.show.as_deref());
        let comparison = compare_over(versions, (&axes, &*files), figure, batch, control, env.executor)?;
        env.finish(Body::CompareOver(Box::new(comparison)))
    }

    /// The batch, with the usual size for this kind of comparison.
    pub(crate) fn sized(&self) -> Sim {
        let mut sim = self.batch.clone();
        if !sim.lineups.draw.is_empty() {
            sim.lineups.each = sim.lineups.each.or(Some(NonZeroU64::MIN));
            sim.fights = sim.fights.or(NonZeroU64::new(DRAWN_FIGHTS));
        } else if !self.over.is_empty() && sim.precision.is_none() {
            sim.fights = sim.fights.or(NonZeroU64::new(FIGHTS_AT_A_POINT));
        }
        sim
    }
}
