//! Turns a path through stored positions into the answers that take it.

use turnwright_explore::graph::{Leads, Node, Target};
use turnwright_explore::{Branch, CheapestFirst, Explorer, Walk};
use turnwright_fight::bug;
use turnwright_number::Number;
use turnwright_space::Abort;

use crate::graph::{Cost, Optimum};
use crate::problem::Problem;

/// A fight from its start, and the values that the search expects of the objectives at its end.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// Its options, and with luck its outcomes too.
    pub answers: Vec<i64>,
    pub values: Vec<Number>,
}

impl Route {
    /// The way that a position was first reached.
    pub fn to(problem: &Problem<'_>, search: &CheapestFirst<'_>, node: Node) -> Result<Route, Abort> {
        Ok(Route::of(problem, &walk_to(problem, search, node)?))
    }

    /// The way to the cheapest win so far.
    pub fn to_win(problem: &Problem<'_>, search: &CheapestFirst<'_>) -> Result<Option<Route>, Abort> {
        let Some((cost, last)) = search.win() else { return Ok(None) };
        let (mut walk, endings) = (walk_to(problem, search, *last)?, search.explorer().endings());
        if walk.at().as_node().is_some() {
            let rest = cost - &walk.state().totals()[search.total()];
            let wins = |target: Target| matches!(target.leads(), Leads::Ending(ending) if endings[ending].is_goal);
            walk.follow(|branch| wins(branch.target) && branch.reward[search.total()] == rest)?;
        }
        Ok(Some(Route::of(problem, &walk)))
    }

    /// Any way through these positions, of which the first is the fight's first.
    pub fn through(problem: &Problem<'_>, explorer: &Explorer<'_>, path: &[Node]) -> Result<Route, Abort> {
        let mut walk = Walk::new(explorer, problem.walk_limits())?;
        path.iter().skip(1).try_for_each(|&node| walk.follow(|branch| branch.target == Target::node(node)))?;
        Ok(Route::of(problem, &walk))
    }

    /// The way that the best moves lead.
    pub fn along(problem: &Problem<'_>, explorer: &Explorer<'_>, best: &Optimum<'_>) -> Result<Route, Abort> {
        let (mut walk, graph) = (Walk::new(explorer, problem.walk_limits())?, explorer.graph());
        while let Some(node) = walk.at().as_node() {
            let edges: Vec<_> = best.moves.of(node).collect();
            walk.follow(|Branch { target, reward, .. }| {
                edges.iter().any(|(to, id)| to == target && graph.rewards[*id as usize] == *reward)
            })?;
        }
        let totals = walk.state().totals();
        let mut costs = problem.criteria.iter().zip(&best.costs);
        if costs.any(|(criterion, cost)| matches!(cost, Cost::Of(cost) if *cost != criterion.cost(&totals))) {
            return Err(bug("a plan doesn't cost what its search found").into());
        }
        Ok(Route::of(problem, &walk))
    }

    /// The one with less of the objective, or the first if they tie.
    pub fn cheaper(first: Option<Route>, second: Option<Route>) -> Option<Route> {
        first.into_iter().chain(second).min_by(|a, b| a.values[0].cmp(&b.values[0]))
    }

    fn of(problem: &Problem<'_>, walk: &Walk<'_>) -> Route {
        let (opening, totals) = (problem.question.opening.iter().map(|&option| option as i64), walk.state().totals());
        let values = problem.criteria.iter().map(|criterion| totals[criterion.total].clone()).collect();
        Route { answers: opening.chain(walk.answers().iter().copied()).collect(), values }
    }
}

fn walk_to<'a>(problem: &Problem<'_>, search: &'a CheapestFirst<'_>, node: Node) -> Result<Walk<'a>, Abort> {
    let path = search.path_to(node);
    let mut walk = Walk::along(search.explorer(), problem.walk_limits(), path.iter().map(|step| step.0).collect())?;
    for pair in path.windows(2) {
        let (to, cost) = (Target::node(pair[1].0), pair[1].1 - pair[0].1);
        walk.follow(|branch| branch.target == to && branch.reward[search.total()] == cost)?;
    }
    Ok(walk)
}
