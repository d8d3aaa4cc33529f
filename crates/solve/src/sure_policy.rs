//! The way to play that no dice can beat.

use turnwright_explore::Meter;
use turnwright_explore::graph::{Node, START, Target};
use turnwright_fight::{Control, Error, Result, Setup};
use turnwright_policy::Policy;
use turnwright_rules::Game;

use crate::graph::{Cost, Costs, Optimum, Unexplored};
use crate::problem::{self, Problem};
use crate::{Luck, Question};

/// The way to play that does best with the worst luck, whatever is rolled.
pub fn sure_policy(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Policy> {
    let mut question = Question { luck: Some(Luck::Worst), count: false, ..question.clone() };
    // A policy knows units by their slots.
    question.short_cuts.like_units = false;
    let meter = Meter::new(control);
    problem::space(game, setup, &question, control)?.search(|space| {
        let problem = Problem::new(space, &question, &meter)?;
        let mut explorer = problem.explorer()?;
        explorer.breadth_first(usize::MAX)?;
        let Optimum { costs, mut moves, .. } = Optimum::find(&problem, &explorer, Unexplored::Lost)?;
        if !costs.iter().all(|cost| matches!(cost, Cost::Of(_))) {
            return Err(Error::bad_input("there is no policy to save, since no sure win is the best").into());
        }
        let pick = |node| moves.numbered(node).next().map_or(0, |(option, _)| option as u32);
        let picks: Vec<u32> = (0..explorer.graph().len() as Node).map(pick).collect();

        // Where a loop pays, the best play may have to count its laps. One pick for each position can't do that.
        moves.keep_picks(&picks);
        let prices = explorer.graph().rewards.iter().map(|totals| problem.criteria[0].cost(totals)).collect();
        if *Costs::new(&moves, prices, Cost::NoWin, &explorer.allowance())?.of(Target::node(START)) != costs[0] {
            let why =
                "the sure win can't be saved: it goes round a loop for as long as the dice allow, and then leaves it";
            return Err(Error::bad_input(why).into());
        }
        turnwright_policy::save(&explorer, &picks)
    })
}
