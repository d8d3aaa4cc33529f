//! The best plan for a fight, with a proof.
//!
//! ```
//! use turnwright::solve::{Question, Verdict};
//! use turnwright::{Control, Game, Setup};
//!
//! let solution = Game::open("boss")?.solve(&Setup::default(), &Question::default(), &Control::default())?;
//! assert_eq!((solution.status, solution.rounds), (Verdict::Optimal, Some(17)));
//! # Ok::<(), turnwright::Error>(())
//! ```

pub use turnwright_solve::{
    Count, CounterExample, Hunt, HuntedBound, Lemma, Luck, Objective, Question, Rolled, Solution, TieBreak, Verdict,
    Witness, Worth,
};
#[doc(hidden)]
pub use turnwright_space::ShortCuts;

use crate::{Control, Game, Result, Setup, Step};

impl Game {
    /// Finds the best plan for the sides of `setup`, or else for the first side. A game with dice needs a seed, or
    /// luck. A budget that runs out during the search gives [`Verdict::Limit`], with what was proved by then.
    pub fn solve(&self, setup: &Setup, question: &Question, control: &Control) -> Result<Solution> {
        turnwright_solve::solve(&self.edition_for(setup), &self.choosing(setup), question, &control.started())
    }

    /// Solves `question` again without each skill that the sides start with. `plan` is the answer with them all.
    pub fn worth(&self, setup: &Setup, question: &Question, plan: &[Step], control: &Control) -> Result<Vec<Worth>> {
        turnwright_solve::worth(&self.edition_for(setup), &self.choosing(setup), question, plan, &control.started())
    }

    /// Hunts for a counter-example to each of the game's `prefer` and `lower_bounds`, with these rolls if it has dice.
    pub fn hunt(&self, seed: u64, control: &Control) -> Result<Hunt> {
        turnwright_solve::hunt(
            &self.0,
            &self.choosing(&Setup { seed: Some(seed), ..Setup::default() }),
            &control.started(),
        )
    }
}
