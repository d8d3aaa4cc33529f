//! Sampling how a fight may go on from a choice.

use std::sync::Arc;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use turnwright_fight::{Error, Result};
use turnwright_ir::Pause;
use turnwright_machine::{Fuel, Machine, Roll, Stop};

use crate::moment::SecretPast;
use crate::{Abort, Arrival, Ending, Limits, Space, State};

/// A playout that takes more steps than this is given up.
const MOST_STEPS: u64 = 1 << 20;

/// How often secret declarations are drawn again in the hope of some that agree with what the side has seen.
const MOST_DRAWS: usize = 100;

/// Plays a fight out from one choice, again and again. Every side follows its tactics, and chooses at random where it
/// has none. The dice are never the real fight's, and what the chooser hasn't seen is drawn afresh each time.
pub struct Playouts {
    state: State,
    side: usize,
    /// The fight at the offer of the choice.
    now: Machine,
    past: Option<SecretPast>,
    seed: u64,
}

impl Playouts {
    /// For the choice that `side` has after `choices`, in a space that was made for [playouts](crate::Scope::playouts).
    pub fn new(space: &Arc<Space>, choices: &[usize], side: usize, limits: Limits) -> Result<Playouts> {
        let mut state = State::new(space, limits);
        let (Arrival::Position, past) = state.replay(choices, &[side]).map_err(Abort::into_error)? else {
            return Err(Error::bad_input("there is no choice to make"));
        };
        let seed = !space.setup.dice().map_or(0, |(seed, _)| seed);
        Ok(Playouts { now: state.machine.clone(), state, side, past, seed })
    }

    /// How the fight ends after `option`, if it does. Every option meets the same dice for one `index`.
    pub fn play(&mut self, option: usize, index: u64) -> Result<Option<Ending>> {
        let mut random = SplitMix64::seed_from_u64(self.seed ^ index);
        match self.try_to_play(option, &mut random) {
            Err(Abort::Error(error)) if error.is_bad_input() => Ok(None),
            result => result.map_err(Abort::into_error),
        }
    }

    fn try_to_play(&mut self, option: usize, random: &mut SplitMix64) -> Result<Option<Ending>, Abort> {
        for _ in 0..MOST_DRAWS {
            if self.go_to_choice(random)? {
                return self.play_out(option, random);
            }
        }
        Ok(None)
    }

    /// Draws what the side hasn't seen, and gives whether that agrees with what it has.
    fn go_to_choice(&mut self, random: &mut SplitMix64) -> Result<bool, Abort> {
        let state = &mut self.state;
        state.machine.clone_from(self.past.as_ref().map_or(&self.now, |past| &past.start));
        state.machine.seed(random.next_u64(), 0);
        let Some(past) = &self.past else { return state.run_to_choice().map(|_| true) };
        let (mut rolled, mut chosen) = (0, 0);
        loop {
            match (state.machine.roll(), state.machine.pause()) {
                (Some(_), _) if state.is_at_secret_roll() => _ = state.machine.draw(),
                (Some(roll), _) => match past.public_rolls.get(rolled).filter(|&&outcome| allows(&roll, outcome)) {
                    Some(&outcome) => {
                        state.machine.answer(outcome);
                        rolled += 1;
                    }
                    None => return Ok(false),
                },
                (_, Some(Pause::Offer)) => {
                    let choice = state.run_to_choice()?;
                    if choice.side != self.side {
                        state.machine.answer(below(choice.options, random));
                    } else if state.observe(&past.public_rolls[..rolled]) != past.observations[chosen] {
                        return Ok(false);
                    } else if let Some(&option) = past.options.get(chosen) {
                        state.machine.answer(option as i64);
                        chosen += 1;
                    } else {
                        return Ok(true);
                    }
                }
                _ => return Ok(false),
            }
            state.run_to_stop()?;
        }
    }

    fn play_out(&mut self, option: usize, random: &mut SplitMix64) -> Result<Option<Ending>, Abort> {
        let state = &mut self.state;
        state.space.legend.analysis.playout.into_iter().for_each(|input| state.machine.set_input(input, true));
        state.machine.answer(option as i64);
        let mut fuel = Fuel::start(&mut state.machine, MOST_STEPS.min(state.limits.max_steps), 0);
        loop {
            let stop = state.machine.run();
            match state.run_on(stop, &mut fuel)? {
                Stop::Roll => _ = state.machine.draw(),
                Stop::Choice { count } => state.machine.answer(below(count, random)),
                Stop::Pause(_) => state.menu.iter_mut().for_each(crate::MenuEvents::clear),
                Stop::Ended => {
                    let mut ending = Ending::default();
                    state.read_ending(&mut ending);
                    return Ok(Some(ending));
                }
                _ => return Ok(None),
            }
        }
    }
}

fn below(count: usize, random: &mut SplitMix64) -> i64 {
    ((u128::from(random.next_u64()) * count as u128) >> 64) as i64
}

fn allows(roll: &Roll, outcome: i64) -> bool {
    match roll {
        Roll::Dice { count, sides } => (*count..=count * sides).contains(&outcome),
        Roll::Chance(_) => (0..=1).contains(&outcome),
        Roll::Successes { count, .. } => (0..=*count).contains(&outcome),
        Roll::Pool(pool) => pool.outcomes().contains(&outcome),
        Roll::Weighted(weights) => weights.get(outcome as usize).is_some_and(|weight| !weight.is_zero()),
    }
}
