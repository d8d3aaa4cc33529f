//! How far each position is from a win, worked out with no pruning.
//!
//! In a fight too large to cover, each position has a least and a most. A claim is refuted only if those prove it wrong.

use std::cmp::Reverse;

use foldhash::HashSet;
use turnwright_explore::graph::{Node, Target};
use turnwright_explore::{CheapestFirst, KeepAll};
use turnwright_fight::Budget;
use turnwright_number::Number;
use turnwright_space::Abort;

use crate::graph::{Cost, Costs, Moves};
use crate::problem::Problem;
use crate::pruning::{Axis, Bound, Fronts, clock};

/// The distance from a position that has no win.
pub const NEVER: u64 = u64::MAX;

/// The distances are costs by the objective, as its word holds them.
pub struct Distances<'a> {
    pub search: CheapestFirst<'a>,
    /// Whether it has every position.
    pub is_complete: bool,
    pub least: Vec<u64>,
    pub most: Vec<u64>,
}

impl<'a> Distances<'a> {
    pub fn of(problem: &Problem<'a>) -> Result<Distances<'a>, Abort> {
        let (total, scale) = (problem.criteria[0].total, Number::whole(problem.scale_of(problem.cost_array())));
        let mut search = CheapestFirst::new(problem.explorer()?, total);
        let is_complete = visit_all(&mut search)?;
        search.link()?;
        let explorer = search.explorer();
        let distances = |unexplored: Cost| -> Result<Vec<u64>, Budget> {
            let prices = explorer.graph().rewards.iter().map(|totals| &totals[total] * &scale).collect();
            let costs = Costs::new(&Moves::all(explorer, None), prices, unexplored, &explorer.allowance())?;
            let distance = |node| match costs.of(Target::node(node)) {
                Cost::Of(cost) => cost.to_i64().map_or(NEVER, i64::unsigned_abs),
                _ => NEVER,
            };
            Ok((0..explorer.positions() as Node).map(distance).collect())
        };
        let (least, most) = (distances(Cost::NOTHING)?, distances(Cost::NoWin)?);
        Ok(Distances { search, is_complete, least, most })
    }

    /// A position that is no worse in these cells, and another which is surely nearer to a win. Of such pairs it takes
    /// one that is quick to reach.
    pub fn find_pair(&self, cells: impl Iterator<Item = Axis>) -> Option<(Node, Node)> {
        let (explorer, least, most) = (self.search.explorer(), &self.least, &self.most);
        let (space, store) = (explorer.space(), explorer.store());
        let mut fronts = Fronts::new(space, cells.chain(clock(space)).collect());
        let by_falling = |distances: &[u64]| {
            let mut nodes: Vec<usize> = (1..store.len()).collect();
            nodes.sort_by_key(|&node| Reverse(distances[node]));
            nodes
        };
        let (slowest, mut added, mut earliest) = (by_falling(least), 0, None);
        for others in by_falling(most).chunk_by(|&a, &b| most[a] == most[b]) {
            let slower = slowest.partition_point(|&node| least[node] > most[others[0]]);
            let points = fronts.locate(store, store.keys(), &slowest[std::mem::replace(&mut added, slower)..slower]);
            fronts.front.add(points, usize::MAX);
            let sooner = &others[..others.partition_point(|&other| earliest.is_none_or(|it| other < it))];
            let points = fronts.locate(store, store.keys(), sooner);
            let uncovered: HashSet<_> = fronts.front.sift(points, usize::MAX).kept.into_iter().collect();
            earliest = sooner.iter().copied().find(|other| !uncovered.contains(other)).or(earliest);
        }
        let other = earliest?;
        let slower = (1..store.len()).filter(|&node| least[node] > most[other]);
        let points = fronts.locate(store, store.keys(), &[other].into_iter().chain(slower).collect::<Vec<_>>());
        let preferred = points[1..].iter().find(|&&point| fronts.front.is_cover(point, points[0]))?;
        Some((preferred.index, other as Node))
    }

    /// The first position that is surely nearer to a win than a bound says, with what the bound says.
    pub fn find_shortfall(&self, bound: &mut Bound<'_>) -> Option<(Node, u64)> {
        let (store, mut words) = (self.search.explorer().store(), Vec::new());
        let claimed = |node| (node, bound.least(store.get(node, &mut words), &words).unsigned_abs());
        (1..store.len() as Node).map(claimed).find(|&(node, claimed)| self.most[node as usize] < claimed)
    }
}

/// Whether the budgets let it visit every position.
fn visit_all(search: &mut CheapestFirst<'_>) -> Result<bool, Abort> {
    while search.bound().is_some() {
        match search.advance(&mut KeepAll).map_err(Abort::from) {
            Err(abort) if matches!(abort.budget(), Some(Budget::Positions | Budget::Steps)) => return Ok(false),
            result => result?,
        }
    }
    Ok(true)
}
