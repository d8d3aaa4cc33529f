//! Finds the best plan for a fight, with a proof. It knows no game: it sees only positions, choices and costs.
//!
//! The `explorer` visits positions in order of cost, leaving out those that `dominance` shows to be no better than
//! others. That is enough to minimise a cost that never falls. For any other objective, for a tie-break and for a count,
//! the moves between positions are gathered into a `graph`. `proof` picks the method, and `playback` has the ordinary
//! engine confirm the plan.
#![warn(missing_docs)]

mod dominance;
mod explorer;
mod graph;
mod hunt;
mod luck;
mod playback;
mod problem;
mod proof;
mod question;
mod route;
mod scout;
mod solution;
mod stepper;
mod worth;

pub use hunt::{CounterExample, Hunt, Witness, hunt};
pub use luck::{Luck, Rolled};
pub use question::{Objective, Question};
pub use solution::{Count, Solution, TieBreak, Verdict};
use turnwright_fight::{Control, Result, Setup};
use turnwright_ir::Dice;
use turnwright_rules::Game;
use turnwright_search::{Meter, Scope, explore};
pub use worth::{Worth, worth};

/// Answers `question` for the sides of `setup`. A budget that runs out during the search gives [`Verdict::Limit`].
pub fn solve(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Solution> {
    let mut meter = Meter::new(control);
    let measures: Vec<String> = question.objectives().map(|objective| objective.measure.clone()).collect();
    let scope = Scope { dice: Dice::Seeded, goal: question.goal.as_deref(), measures: Some(&measures) };
    let finding = explore(game, setup, scope, control, |space| {
        proof::prove(problem::Problem::new(space, setup, question, &meter)?, &mut meter)
    })?;
    playback::confirm(game, setup, question, finding, control)
}
