//! Exact odds, the best way to play, and policies.
//!
//! ```
//! use turnwright::odds::Question;
//! use turnwright::{Control, Params, Setup};
//!
//! let mut params = Params::builtin("risk")?;
//! params.set("attackers", "1")?;
//! params.set("defenders", "1")?;
//! let question = Question { exact: true, ..Question::default() };
//! let odds = params.bind()?.odds(&Setup::default(), &question, &Control::default())?;
//! assert_eq!(odds.win.get("attacker").and_then(|chance| chance.exact()), "5/12".parse().ok().as_ref());
//! # Ok::<(), turnwright::Error>(())
//! ```

use std::path::Path;

#[doc(hidden)]
pub use turnwright_odds::PRECISION;
pub use turnwright_odds::{
    Best, Bin, Distribution, Figure, Objective, Odds, Opening, OpeningMove, Question, Survival, Survivors,
};
pub use turnwright_policy::Policy;

use crate::game::seeded;
use crate::{Control, Game, Plan, Result, Setup, endless_odds, read_file};

/// Reads a policy file.
pub fn read_policy(path: impl AsRef<Path>) -> Result<Policy> {
    Policy::from_json(&path.as_ref().display().to_string(), &read_file(path.as_ref())?)
}

impl Game {
    /// Works out the odds of a fight. Best play is for the sides of `setup`, or else for the first side.
    pub fn odds(&self, setup: &Setup, question: &Question, control: &Control) -> Result<Odds> {
        let setup = if question.best.is_some() { &self.choosing(setup) } else { setup };
        let (game, control) = (&self.edition_for(setup), &control.started());
        endless_odds::refuse(game, setup, question, control)?;
        turnwright_odds::odds(game, setup, question, control)
    }

    /// The way to play that answers `question` with the worst luck, for the sides of `setup` or else the first side.
    pub fn sure_policy(&self, setup: &Setup, question: &crate::solve::Question, control: &Control) -> Result<Policy> {
        turnwright_solve::sure_policy(&self.edition_for(setup), &self.choosing(setup), question, &control.started())
    }

    /// The choices that a policy makes in one fight, and the set-up to [run](Game::run) them with. If `setup` has no
    /// seed, one is drawn.
    pub fn follow(&self, policy: &Policy, setup: &Setup, control: &Control) -> Result<(Setup, Plan)> {
        let (setup, control) = (seeded(policy.setup(setup)?), &control.started());
        let plan =
            turnwright_policy::Follower::new(&self.edition_for(&setup), &setup, policy, control)?.plan(control)?;
        Ok((setup, plan))
    }
}
