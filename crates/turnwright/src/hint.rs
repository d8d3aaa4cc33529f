//! Advice on the choice that a fight waits for.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use turnwright_ir::Dice;
use turnwright_space::{Limits, Playouts, Scope, ShortCuts, Space};

use crate::solve::Verdict;
use crate::{Control, Error, Fight, Menu, Result, solve};

/// How long a hint may take if there is no time budget.
const USUAL_TIME: Duration = Duration::from_secs(5);
/// The fights sampled for each option, time allowing.
const SAMPLES: u64 = 1000;

/// Advice on a choice. It never rests on the dice to come, nor on a choice that is still secret.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// What it rests on.
    pub basis: Basis,
    /// The index of the best option, unless none was found to win.
    pub option: Option<usize>,
    /// For the solver, the round in which the fastest win comes.
    pub rounds: Option<u64>,
    /// For the others, each option's chance of a win.
    pub chances: Vec<f64>,
}

/// What a hint rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Basis {
    /// A proof of the fastest win, or that there is none.
    Solver,
    /// The true odds, with the best play afterwards.
    Odds,
    /// Sampled fights, in which each side then follows its tactics, or moves at random if it has none.
    Samples,
}

impl Fight {
    /// Advice on the choice that it waits for: from the solver or the odds where they apply and are quick enough, and
    /// otherwise from samples.
    pub fn hint(&self) -> Result<Hint> {
        let menu = self.menu().ok_or_else(|| Error::bad_input("there is no choice to make"))?;
        let time = self.control.max_time.unwrap_or(USUAL_TIME);
        let within = |share| Control { max_time: Some(time.mul_f64(share)), progress: None, ..self.control.clone() };
        match self.exact_hint(menu, &within(0.7)) {
            Ok(Some(hint)) => Ok(hint),
            Ok(None) | Err(Error::Budget(..)) => self.sampled_hint(menu, &within(0.3)),
            Err(error) => Err(error),
        }
    }

    fn exact_hint(&self, menu: &Menu, control: &Control) -> Result<Option<Hint>> {
        let (compiled, opening) = (self.inner.compiled(), self.options_taken());
        let (game, setup) = (compiled.game(), compiled.setup());
        // The analyses take the free sides for allies.
        if setup.sides.len() > 1 {
            return Ok(None);
        }
        if compiled.has_dice() {
            let chances = turnwright_odds::chances_after(game, setup, &opening, control)?;
            return Ok(Some(Hint::by_chances(Basis::Odds, chances)));
        }
        let (next, setup) = (opening.len(), setup.clone().seeded(0));
        let solution =
            turnwright_solve::solve(game, &setup, &solve::Question { opening, ..Default::default() }, control)?;
        let option =
            solution.plan.as_ref().and_then(|plan| menu.options.iter().position(|it| Some(it) == plan.get(next)));
        let is_proved = matches!(solution.status, Verdict::Optimal | Verdict::Impossible);
        Ok(is_proved.then_some(Hint { basis: Basis::Solver, option, rounds: solution.rounds, chances: Vec::new() }))
    }

    fn sampled_hint(&self, menu: &Menu, control: &Control) -> Result<Hint> {
        // A hint gives at least one sample of each option, so only the loop below looks at the clock.
        let (compiled, untimed) = (self.inner.compiled(), Control { max_time: None, ..control.per_call() });
        let (dice, measures) = (Dice::Asked, Some(&[][..]));
        let scope = Scope { dice, measures, short_cuts: ShortCuts::NONE, playouts: true, ..Scope::default() };
        let space = Arc::new(Space::new(compiled.game(), compiled.setup(), scope, &untimed)?);
        let chooser = menu.options[0].unit.and_then(|unit| self.board().units().get(unit));
        let side = chooser.and_then(|unit| space.legend.sides.iter().position(|side| side.name == unit.side));
        let side = side.or(space.free.first().copied()).unwrap_or_default();
        let mut playouts = Playouts::new(&space, &self.options_taken(), side, Limits::of(&untimed))?;
        let (mut wins, mut samples, watch) = (vec![0; menu.options.len()], 0, control.watch());
        while samples < SAMPLES && (samples == 0 || watch.spent().is_none()) {
            for (option, wins) in wins.iter_mut().enumerate() {
                *wins += u32::from(playouts.play(option, samples)?.is_some_and(|ending| ending.winner == Some(side)));
            }
            samples += 1;
        }
        Ok(Hint::by_chances(Basis::Samples, wins.iter().map(|&wins| f64::from(wins) / samples as f64).collect()))
    }

    fn options_taken(&self) -> Vec<usize> {
        self.choices.iter().map(|&option| option as usize).collect()
    }
}

impl Hint {
    fn by_chances(basis: Basis, chances: Vec<f64>) -> Hint {
        let best = chances.iter().copied().fold(0.0, f64::max);
        let option = chances.iter().position(|&chance| chance == best && chance > 0.0);
        Hint { basis, option, rounds: None, chances }
    }
}
