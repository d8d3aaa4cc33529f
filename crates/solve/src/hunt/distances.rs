//! How far each position is from a win, worked out with no pruning.
//!
//! In a fight too large to cover, each position has a least and a most. A claim is refuted only if those prove it wrong.

use std::cmp::Reverse;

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
            let mut nodes: Vec<Node> = (1..store.len() as Node).collect();
            nodes.sort_by_key(|&node| Reverse(distances[node as usize]));
            nodes.into_iter()
        };
        let (mut point, mut slower, mut earliest) = (Vec::new(), by_falling(least).peekable(), None);
        let mut locate = |fronts: &mut Fronts<'_>, node: Node| {
            point.clear();
            (fronts.locate(store, store.key(node), &mut point), point.clone())
        };
        for other in by_falling(most) {
            while let Some(node) = slower.next_if(|&node| least[node as usize] > most[other as usize]) {
                let (group, point) = locate(&mut fronts, node);
                fronts.add(group, &point);
            }
            if earliest.is_none_or(|earliest| other < earliest) {
                let (group, point) = locate(&mut fronts, other);
                earliest = fronts.cover(group, &point).map(|_| other).or(earliest);
            }
        }
        let other = earliest?;
        let (group, point) = locate(&mut fronts, other);
        let preferred =
            (1..store.len() as Node).filter(|&node| least[node as usize] > most[other as usize]).find(|&node| {
                let (its_group, its_point) = locate(&mut fronts, node);
                its_group == group && its_point.iter().zip(&point).all(|(theirs, ours)| theirs >= ours)
            })?;
        Some((preferred, other))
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
