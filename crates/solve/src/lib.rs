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

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

#[doc(hidden)]
pub use hunt::{Audit, audit};
pub use hunt::{CounterExample, Hunt, HuntedBound, Witness, hunt};
pub use question::{Luck, Objective, Question};
pub use solution::{Count, Lemma, Solution, TieBreak, Verdict};
pub use sure_policy::sure_policy;
use turnwright_explore::{Meter, with_help};
use turnwright_fight::{Control, Result, Setup};
use turnwright_rules::Game;
pub use turnwright_space::Rolled;
pub use worth::{Worth, worth};

use crate::problem::Problem;

/// A game of no more units than this takes little memory to compile, so it may be compiled twice at once.
const FEW_UNITS: usize = 16;

/// A search that goes on for this long may find a plan that is long enough to repay native code.
const LONG_SEARCH: Duration = Duration::from_millis(20);

/// Answers `question` for the sides of `setup`. A budget that runs out during the search gives [`Verdict::Limit`].
pub fn solve(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Solution> {
    let meter = Meter::new(control);
    let (searching, search_is_over) = channel::<()>();
    // Compiling for the playback takes as long as a small search. If it fails here, it does so again in its turn.
    let prepare_playback = move || {
        if let Ok(compiled) = playback::compile(game, setup, control)
            && search_is_over.recv_timeout(LONG_SEARCH) == Err(RecvTimeoutError::Timeout)
        {
            compiled.warm_up();
        }
    };
    let threads = if question.luck.is_none() && game.starting_units() <= FEW_UNITS { control.threads } else { 1 };
    let finding = with_help(threads, prepare_playback, || {
        let (_searching, space) = (searching, problem::space(game, setup, question, control)?);
        space.search(|space| proof::prove(Problem::new(space, question, &meter)?))
    })?;
    playback::confirm(game, setup, question, finding, &meter.with_grace())
}
