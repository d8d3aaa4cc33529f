//! A policy's side in a fight whose other side chooses for itself.

use std::sync::Arc;

use turnwright_explore::{Pick, Player};
use turnwright_fight::{Control, Error, Result, Setup, bug};
use turnwright_rules::Game;
use turnwright_space::{Abort, Limits, Scope, ShortCuts, State};

use crate::follower::{draw, stream};
use crate::{Policy, Reader};

/// Gives a policy's choices in a seeded fight. It plays the fight on a machine of its own, as a
/// [`Follower`](crate::Follower) does.
#[derive(Clone)]
pub struct Opponent {
    reader: Reader,
    /// The fight at its first choice.
    start: State,
    /// The fight after some of its choices, and how many.
    latest: (State, usize),
    /// The seed and the fight's index.
    dice: (u64, u64),
}

impl Policy {
    /// `setup`, in which the caller chooses for one side and this policy for the other.
    #[doc(hidden)]
    pub fn against(&self, setup: &Setup) -> Result<Setup> {
        if !self.file.heading.rivals {
            let help = "only a policy that `versus` saved has a move for whatever its rival does";
            return Err(Error::BadInput(format!("{} can't be played against\nhelp: {help}", self.name)));
        }
        let followers: Vec<String> = self.sides().iter().filter(|side| !setup.sides.contains(side)).cloned().collect();
        if followers.len() != 1 || setup.sides.len() != 1 || !setup.think.is_empty() {
            return Err(Error::BadInput(format!(
                "against {}, choose for one of its two sides, and have neither think",
                self.name
            )));
        }
        Ok(Setup { followers, ..self.setup(&Setup { sides: Vec::new(), ..setup.clone() })? })
    }
}

impl Opponent {
    /// For the fight of `setup`, which must have come from [`Policy::against`].
    pub fn new(game: &Game, setup: &Setup, policy: &Policy, control: &Control) -> Result<Opponent> {
        let scope = Scope { short_cuts: ShortCuts::NONE, ..Scope::default() };
        let space = Arc::new(policy.space(game, setup, scope, control)?);
        let reader = Reader::new(policy, &space)?;
        let mut start = reader.state(&space, Limits::of(control));
        start.begin().map_err(Abort::into_error)?;
        Ok(Opponent { reader, latest: (start.clone(), 0), start, dice: setup.dice().unwrap_or_default() })
    }

    /// The same, for a fight whose choices have been taken back.
    pub fn rewound(&self) -> Opponent {
        Opponent { latest: (self.start.clone(), 0), ..self.clone() }
    }

    /// The option to take after these choices of both sides. They must begin with those that it was last given.
    pub fn choose(&mut self, choices: &[u32], control: &Control) -> Result<usize> {
        self.pick(choices, control).map_err(Abort::into_error)
    }

    fn pick(&mut self, choices: &[u32], control: &Control) -> Result<usize, Abort> {
        let (mut state, made) = self.latest.clone();
        state.set_limits(Limits::of(control));
        for &option in &choices[made..] {
            state.open()?;
            state.take(option.into())?;
        }
        self.latest = (state.clone(), choices.len());
        match self.reader.open(&mut state)?.1 {
            Some(Pick::Pure(option)) => Ok(option),
            Some(Pick::Mixed(weights)) => Ok(draw(&weights, &mut stream(self.dice, choices.len()))),
            None => Err(bug("a policy was asked for a choice that its fight doesn't have").into()),
        }
    }
}
