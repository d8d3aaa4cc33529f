//! The best plans in a graph of positions, by one criterion after another.
//!
//! Each criterion gives every position a cost, and only the moves that keep to those costs are left for the next.

mod costs;
mod count;
mod moves;

use turnwright_explore::Explorer;
use turnwright_explore::graph::{START, Target};
use turnwright_fight::Budget;
use turnwright_number::Number;
use turnwright_space::ROUNDS;

pub use self::costs::{Cost, Costs};
pub use self::count::count;
pub use self::moves::Moves;
use crate::problem::Problem;

/// What a round weighs in the last criterion, where a move weighs 1. No path has this many moves.
const ROUND_WEIGHT: i64 = 1 << 32;

/// What is assumed of a position that has no edges yet.
#[derive(Clone, Copy, PartialEq)]
pub enum Unexplored {
    Lost,
    /// It is won, at the least that each criterion could cost.
    Won,
}

/// The best that can be done.
pub struct Optimum<'a> {
    /// The cost from the start by each criterion, until one has no best.
    pub costs: Vec<Cost>,
    /// The moves of every optimal plan, if those are to be counted.
    pub ties: Option<Moves<'a>>,
    /// Those of the optimal plans that take the fewest rounds, and then the fewest moves. None leads round a loop.
    pub moves: Moves<'a>,
}

impl<'a> Optimum<'a> {
    pub fn find(
        problem: &Problem<'_>,
        explorer: &'a Explorer<'_>,
        unexplored: Unexplored,
    ) -> Result<Optimum<'a>, Budget> {
        let (graph, moves) = (explorer.graph(), Moves::all(explorer, problem.question.luck));
        let allowance = explorer.allowance().holding(2 * graph.edges() as u64)?;
        let mut optimum = Optimum { costs: Vec::new(), ties: None, moves };
        for stage in 0..=problem.criteria.len() {
            let criterion = problem.criteria.get(stage);
            let length = |totals: &[Number]| &(&totals[ROUNDS] * &Number::whole(ROUND_WEIGHT)) + &Number::ONE;
            let prices =
                graph.rewards.iter().map(|totals| criterion.map_or_else(|| length(totals), |it| it.cost(totals)));
            let assumed = match unexplored {
                Unexplored::Lost => Cost::NoWin,
                Unexplored::Won if criterion.is_none_or(|it| it.never_falls) => Cost::NOTHING,
                Unexplored::Won => Cost::Unbounded,
            };
            let costs = Costs::new(&optimum.moves, prices.collect(), assumed, &allowance)?;
            optimum.costs.push(costs.of(Target::node(START)).clone());
            if !matches!(optimum.costs[0], Cost::Of(_)) {
                break;
            }
            if criterion.is_none() && problem.question.count {
                optimum.ties = Some(optimum.moves.clone());
            }
            optimum.moves.keep(|node, edge| costs.is_best(node, edge));
        }
        Ok(optimum)
    }
}
