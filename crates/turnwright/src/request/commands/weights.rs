//! `weights`: the change in a figure for a step in each stat, param or cell.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::lab::{Steps, number, threaded, with_seed};
use crate::request::{Answer, Body, Environment, Fields, Names, Playouts, Sim, Start, Thinking};
use crate::words::as_text;
use crate::{Error, Named, Result, Wide};

/// Each of many steps runs the whole batch.
const USUAL_FIGHTS: u64 = 4000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Weights {
    /// Each stat, param or cell, with what to add to it, or null for about a tenth. Without any, the side's stats.
    pub step: Named<Option<Json>>,
    /// The side whose stats are stepped, and which thinks, if not the first.
    pub side: Option<String>,
    /// The figure to measure, if not the side's win rate.
    pub show: Option<String>,
    /// How many fights each step gets, or the most with `precision`.
    pub fights: Option<NonZeroU64>,
    /// Stops once every change in a win rate is known to within this.
    pub precision: Option<f64>,
    #[serde(flatten)]
    pub thinking: Thinking,
    pub seed: Option<Wide>,
}

impl Fields for Weights {
    fn conflict(&self) -> Option<&'static str> {
        self.thinking.conflict()
    }
}

impl Weights {
    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        env.keep_programs()?;
        let step = |(name, amount): (&str, &Option<Json>)| {
            let amount = amount.as_ref().map(|amount| number(&as_text(amount))).transpose();
            Ok((name.to_owned(), amount.map_err(|why| Error::bad_input(format!("the step of `{name}`: {why}")))?))
        };
        let steps = self.step.iter().map(step).collect::<Result<_>>()?;
        let steps = Steps { steps, side: self.side.clone(), figure: self.show.clone(), ..Steps::default() };
        let thinkers = self.side.iter().filter(|_| matches!(self.thinking.think, Some(Playouts::Each(_))));
        let sim = Sim {
            start: Start { seed: self.seed, sides: Names(thinkers.cloned().collect()), ..Start::default() },
            fights: self.fights.or(NonZeroU64::new(USUAL_FIGHTS).filter(|_| self.precision.is_none())),
            precision: self.precision,
            thinking: self.thinking.clone(),
            ..Sim::default()
        };
        let (batch, control) = (with_seed(&sim.batch(env)?), threaded(env.control));
        let weights = turnwright_lab::weights(&env.game()?.0, &steps, &batch, &control, env.executor)?;
        env.finish(Body::Weights(Box::new(weights)))
    }
}
