//! Advice on the choice that a fight waits for.

use std::time::Duration;

use serde::Serialize;
use turnwright_fight::origin_at;

use crate::solve::Verdict;
use crate::{Control, Error, Fight, Menu, Record, Result, Setup, odds, solve};

/// How long a hint may take if there is no time budget.
const PATIENCE: Duration = Duration::from_secs(5);
/// The fights sampled for each option, time allowing.
const SAMPLES: u64 = 1000;
/// A sampled fight with more choices than this counts as not won.
const LONGEST_SAMPLE: u64 = 1000;

/// Advice on a choice. It never rests on the dice to come.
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
    /// Sampled fights, with random moves afterwards.
    Samples,
}

impl Fight {
    /// Advice on the choice that it waits for: from the solver or the odds where they apply and are quick enough, and
    /// otherwise from samples.
    pub fn hint(&self) -> Result<Hint> {
        let menu = self.menu().ok_or_else(|| Error::bad_input("there is no choice to make"))?;
        let time = self.control.max_time.unwrap_or(PATIENCE);
        let within = |share| Control { max_time: Some(time.mul_f64(share)), progress: None, ..self.control.clone() };
        match self.exact_hint(menu, &within(0.7)) {
            Ok(Some(hint)) => Ok(hint),
            Ok(None) | Err(Error::Budget(..)) => self.sampled_hint(menu, &within(0.3)),
            Err(error) => Err(error),
        }
    }

    fn exact_hint(&self, menu: &Menu, control: &Control) -> Result<Option<Hint>> {
        let (compiled, game) = (self.inner.compiled(), self.game());
        // The analyses take the free sides for allies.
        if compiled.setup().sides.len() > 1 {
            return Ok(None);
        }
        // They begin only between rounds, so the choices made since are given as an opening.
        let (mut setup, mut made) = (compiled.setup().clone(), 0);
        if menu.round() >= setup.from.as_ref().map_or(1, |origin| origin.round()) {
            let (origin, before) = origin_at(&game.0, &setup, &self.choices, menu.round(), control)?;
            (setup.from, made) = (Some(origin), before);
        }
        let opening: Vec<usize> = self.choices[made..].iter().map(|&option| option as usize).collect();
        if !compiled.has_dice() {
            let next = opening.len();
            let solution = game.solve(&setup, &solve::Question { opening, ..Default::default() }, control)?;
            let option = solution.plan.as_ref().and_then(|plan| menu.find_step(plan.get(next)?).ok());
            let is_proved = matches!(solution.status, Verdict::Optimal | Verdict::Impossible);
            let hint = Hint { basis: Basis::Solver, option, rounds: solution.rounds, chances: Vec::new() };
            return Ok(is_proved.then_some(hint));
        }
        if !opening.is_empty() || self.inner.has_rolled_since(setup.from.as_ref()) {
            return Ok(None);
        }
        let question = odds::Question { best: Some(odds::Objective::Win), ..Default::default() };
        let best = game.odds(&Setup { seed: None, ..setup }, &question, control)?.best;
        let moves = best.and_then(|best| best.opening).map(|opening| opening.moves).unwrap_or_default();
        let is_this_choice = moves.iter().map(|option| &option.step).eq(&menu.options);
        let chances = moves.iter().map(|option| option.value.as_ref().map_or(0.0, odds::Figure::to_f64)).collect();
        Ok(is_this_choice.then(|| Hint::by_chances(Basis::Odds, chances)))
    }

    fn sampled_hint(&self, menu: &Menu, control: &Control) -> Result<Hint> {
        let (compiled, watch) = (self.inner.compiled(), control.watch());
        let mut start =
            turnwright_fight::Fight::new(compiled.game(), compiled.setup(), Record::Nothing, &self.control)?;
        for &option in &self.choices {
            start.advance()?;
            start.choose(option as usize)?;
        }
        start.advance()?;
        let chooser = menu.options[0].unit.and_then(|unit| self.board().units().get(unit));
        let side = chooser.map(|unit| &unit.side).or(compiled.setup().sides.first());
        let (mut wins, mut samples) = (vec![0; menu.options.len()], 0);
        while samples < SAMPLES && (samples == 0 || watch.spent().is_none()) {
            for (option, wins) in wins.iter_mut().enumerate() {
                *wins += u32::from(sample(start.clone(), option, samples)?.as_ref() == side);
            }
            samples += 1;
        }
        Ok(Hint::by_chances(Basis::Samples, wins.iter().map(|&wins| f64::from(wins) / samples as f64).collect()))
    }
}

impl Hint {
    fn by_chances(basis: Basis, chances: Vec<f64>) -> Hint {
        let best = chances.iter().copied().fold(0.0, f64::max);
        let option = chances.iter().position(|&chance| chance == best && chance > 0.0);
        Hint { basis, option, rounds: None, chances }
    }
}

/// The winner after taking `option` and then moving at random. Every option meets the same dice for one `index`.
fn sample(mut fight: turnwright_fight::Fight, option: usize, index: u64) -> Result<Option<String>> {
    fight.reseed(!fight.dice().map_or(0, |(seed, _)| seed), index);
    fight.restart_clock();
    fight.choose(option)?;
    let mut whim = index;
    for _ in 0..LONGEST_SAMPLE {
        let Some(menu) = fight.advance()? else { return Ok(fight.outcome()?.winner) };
        // Knuth's linear congruential generator, whose high bits are the good ones.
        whim = whim.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let option = ((whim >> 32) * menu.options.len() as u64) >> 32;
        fight.choose(option as usize)?;
    }
    Ok(None)
}
