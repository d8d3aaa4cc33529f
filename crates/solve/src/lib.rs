//! Finds the best plan for a fight, with a proof. It knows no game: it sees only positions, choices and costs.
//!
//! With seeded dice and a cost that never falls, positions are visited cheapest first, and `pruning` leaves out those
//! that can't lead to a better plan. Every other question is answered on the explorer's `graph`: luck, a cost that may
//! fall, a tie-break and a count. `proof` picks the method, and `playback` has the ordinary engine confirm the plan.
#![warn(missing_docs)]

mod beam_search;
mod graph;
mod hunt;
mod playback;
mod problem;
mod proof;
mod pruning;
mod question;
mod route;
mod solution;
mod sure_policy;
mod worth;

#[doc(hidden)]
pub use hunt::{Audit, audit};
pub use hunt::{CounterExample, Hunt, HuntedBound, Witness, hunt};
pub use question::{Luck, Objective, Question};
pub use solution::{Count, Lemma, Solution, TieBreak, Verdict};
pub use sure_policy::sure_policy;
use turnwright_explore::Meter;
use turnwright_fight::{Control, Result, Setup};
use turnwright_rules::Game;
pub use turnwright_space::Rolled;
pub use worth::{Worth, worth};

use crate::problem::Problem;

/// Answers `question` for the sides of `setup`. A budget that runs out during the search gives [`Verdict::Limit`].
pub fn solve(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Solution> {
    let meter = Meter::new(control);
    let space = problem::space(game, setup, question, control)?;
    let finding = space.search(|space| proof::prove(Problem::new(space, question, &meter)?))?;
    playback::confirm(game, setup, question, finding, &problem::with_grace(&meter))
}
