//! Following a policy through a seeded fight.

use std::sync::Arc;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use turnwright_explore::{Pick, Player};
use turnwright_fight::{Budget, Control, Plan, Result, Setup, Step, bug};
use turnwright_number::Number;
use turnwright_rules::Game;
use turnwright_space::{Abort, Arrival, Limits, Scope, ShortCuts, State};

use crate::{Policy, Reader};

/// Gives a policy's choices in a seeded fight, one after another. Clones are independent, and share the policy.
///
/// It plays the fight on a machine of its own, so the fight that it answers for may be compiled for any purpose.
#[derive(Clone)]
pub struct Follower {
    reader: Reader,
    state: State,
    /// The option for the open choice, once the fight has begun.
    pick: Option<usize>,
    /// The steps on the way to that choice.
    steps: u64,
    /// Draws from mixes. It is no stream of the fight's, so the same choices given as a plan meet the same dice.
    random: SplitMix64,
}

impl Follower {
    /// A follower for the fight of `setup`, which must have come from [`Policy::setup`].
    pub fn new(game: &Game, setup: &Setup, policy: &Policy, control: &Control) -> Result<Follower> {
        let scope = Scope { short_cuts: ShortCuts::NONE, ..Scope::default() };
        let space = Arc::new(policy.space(game, setup, scope, control)?);
        let reader = Reader::new(policy, &space)?;
        let (state, random) = (reader.state(&space, Limits::of(control)), stream(setup.dice().unwrap_or_default(), 0));
        Ok(Follower { state, reader, pick: None, steps: 0, random })
    }

    /// Starts on one fight of a batch.
    pub fn start(&mut self, seed: u64, fight: u64) {
        self.state.restart(seed, fight);
        (self.pick, self.random) = (None, stream((seed, fight), 0));
    }

    /// The index of the option to take at the fight's next choice, even one with a single option.
    pub fn choose(&mut self) -> Result<usize> {
        self.next_choice()?.ok_or_else(|| bug("a policy was asked for a choice that its fight doesn't have"))
    }

    /// Every choice of the fight.
    pub fn plan(mut self, control: &Control) -> Result<Plan> {
        // A rehearsal keeps no steps, so that a fight that never ends runs out of steps rather than memory.
        let (mut rehearsal, watch, mut taken, mut choices) = (self.clone(), control.watch(), 0, 0);
        while rehearsal.next_choice()?.is_some() {
            watch.check()?;
            (taken, choices) = (taken + rehearsal.steps, choices + 1);
            if taken > control.max_steps {
                return Err(Budget::Steps.into());
            }
        }
        if choices * 4 * size_of::<Step>() as u64 > control.max_memory {
            return Err(Budget::Memory.into());
        }
        let mut steps = Vec::new();
        while let Some(pick) = self.next_choice()? {
            watch.check()?;
            steps.push(self.state.menu().steps(&self.state.space().legend)?.swap_remove(pick));
        }
        Ok(Plan::from_steps(steps))
    }

    /// Goes on to the next choice, and gives the option to take there. There is none if the fight ends first.
    fn next_choice(&mut self) -> Result<Option<usize>> {
        let arrival = match self.pick {
            Some(pick) => self.state.take(pick as i64),
            None => self.state.begin(),
        };
        self.steps = self.state.steps_taken().max(1);
        let pick = match arrival.map_err(Abort::into_error)? {
            Arrival::Position => self.reader.open(&mut self.state).map_err(Abort::into_error)?.1,
            _ => None,
        };
        self.pick = pick.map(|pick| match pick {
            Pick::Pure(option) => option,
            Pick::Mixed(weights) => draw(&weights, &mut self.random),
        });
        Ok(self.pick)
    }
}

/// A stream for the mixes of a fight, given its seed, its index and the choices already made.
pub(crate) fn stream((seed, fight): (u64, u64), choices: usize) -> SplitMix64 {
    let mixed = |word: u64, next: u64| SplitMix64::seed_from_u64(word).next_u64() ^ next;
    SplitMix64::seed_from_u64([seed, fight, choices as u64].into_iter().fold(u64::from_be_bytes(*b"a policy"), mixed))
}

/// The index of a weight, with a chance that is within 2^-62 of its share.
pub(crate) fn draw(weights: &[Number], random: &mut SplitMix64) -> usize {
    let total = weights.iter().fold(Number::ZERO, |sum, weight| &sum + weight);
    let mut left = &total * &Number::ratio((random.next_u64() >> 2) as i64, 1 << 62).unwrap_or_default();
    let uses_up = |weight: &Number| {
        left = &left - weight;
        left < Number::ZERO
    };
    weights.iter().position(uses_up).unwrap_or_default()
}
