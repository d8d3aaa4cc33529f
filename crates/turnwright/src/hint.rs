//! Advice on the choice that a fight waits for.

use std::time::Duration;

use serde::Serialize;
use turnwright_think::{Estimate, Verdict as Thought};

use crate::solve::Verdict;
use crate::words::thousands;
use crate::{Budget, Control, Error, Fight, Menu, Result, Think, solve};

/// How long a hint may take if there is no time budget.
const USUAL_TIME: Duration = Duration::from_secs(5);
/// The playouts of a hint, for each option. It tries these in turn for as long as there is time.
const PLAYOUTS: [u64; 4] = [4, 40, 400, 4000];

/// Advice on a choice. It never rests on the dice to come, a choice that is still secret, or a shuffled order.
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
    /// For samples, how many playouts each option had. The options that were close had the most.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub playouts: Vec<u64>,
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
    /// A thinker's playouts, in which each side ends by following its tactics, or moves at random if it has none.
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
            Ok(None) | Err(Error::Budget(..)) => self.sampled_hint(menu, time.mul_f64(0.3)),
            Err(error) => Err(error),
        }
    }

    /// The choice of a thinker with at most this many playouts, for whichever side is to choose. It always has an
    /// `option`, and depends on the seed and the fight so far alone.
    pub fn think(&self, playouts: u64) -> Result<Hint> {
        self.menu().ok_or_else(|| Error::bad_input("there is no choice to make"))?;
        if !(1..=Think::MAX_PLAYOUTS).contains(&playouts) {
            let most = thousands(Think::MAX_PLAYOUTS);
            return Err(Error::BadInput(format!("a choice may have from 1 to {most} playouts")));
        }
        Ok(Hint::by_thought(&self.shadow(&self.control)?.advise(playouts, &self.control.watch())?))
    }

    fn exact_hint(&self, menu: &Menu, control: &Control) -> Result<Option<Hint>> {
        let (compiled, opening) = (self.inner.compiled(), self.options_taken());
        let (game, setup) = (compiled.game(), compiled.setup());
        // The analyses take the free sides for allies, and see the order of every list.
        if setup.sides.len() > 1 || game.hides_an_order() || setup.refuse_thinkers(game).is_err() {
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
        let (chances, playouts) = Default::default();
        Ok(is_proved.then_some(Hint { basis: Basis::Solver, option, rounds: solution.rounds, chances, playouts }))
    }

    fn sampled_hint(&self, menu: &Menu, time: Duration) -> Result<Hint> {
        // There is a hint however little time there is, so compiling and the first search aren't timed.
        let untimed = Control { max_time: None, ..self.control.per_call() };
        let [first, later @ ..] = PLAYOUTS.map(|each| (each * menu.options.len() as u64).min(Think::MAX_PLAYOUTS));
        let mut shadow = self.shadow(&untimed)?;
        let mut thought = shadow.advise(first, &untimed.watch())?;
        let watch = Control { max_time: Some(time), ..untimed }.watch();
        for playouts in later {
            match shadow.advise(playouts, &watch) {
                Err(Error::Budget(Budget::Time, _)) => break,
                deeper => thought = deeper?,
            }
        }
        let hint = Hint::by_thought(&thought);
        Ok(Hint { option: hint.option.filter(|_| hint.chances.iter().any(|&chance| chance > 0.0)), ..hint })
    }

    fn options_taken(&self) -> Vec<usize> {
        self.choices.iter().map(|&option| option as usize).collect()
    }
}

impl Hint {
    fn by_chances(basis: Basis, chances: Vec<f64>) -> Hint {
        let best = chances.iter().copied().fold(0.0, f64::max);
        let option = chances.iter().position(|&chance| chance == best && chance > 0.0);
        Hint { basis, option, rounds: None, chances, playouts: Vec::new() }
    }

    fn by_thought(Thought { option, estimates, .. }: &Thought) -> Hint {
        let chance = |estimate: &Estimate| estimate.wins as f64 / estimate.playouts.max(1) as f64;
        let (chances, playouts) = estimates.iter().map(|estimate| (chance(estimate), estimate.playouts)).unzip();
        Hint { basis: Basis::Samples, option: Some(*option), rounds: None, chances, playouts }
    }
}
