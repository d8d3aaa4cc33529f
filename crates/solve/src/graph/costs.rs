//! The least cost of a win from each position. Moves may cost less than nothing, and the dice may be hostile.

use std::collections::VecDeque;
use std::ops::Range;

use turnwright_explore::Allowance;
use turnwright_explore::graph::{Components, Leads, Node, Predecessors, Target};
use turnwright_fight::Budget;
use turnwright_number::Number;

use super::moves::{Edge, Moves};

/// From the best to the worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// Any cost can be bettered.
    Unbounded,
    Of(Number),
    NoWin,
}

impl Cost {
    pub const NOTHING: Cost = Cost::Of(Number::ZERO);
}

pub struct Costs {
    /// What each reward costs.
    prices: Vec<Number>,
    at_endings: Vec<Cost>,
    /// What is assumed of a position that has no edges yet.
    unexplored: Cost,
    at_nodes: Vec<Cost>,
}

impl Costs {
    /// Settles the positions that play can come to, from the endings back.
    pub fn new(
        moves: &Moves<'_>,
        prices: Vec<Number>,
        unexplored: Cost,
        allowance: &Allowance,
    ) -> Result<Costs, Budget> {
        let nodes = moves.graph.len();
        let mut allowance =
            allowance.holding(nodes as u64 * (Components::BYTES_PER_NODE + size_of::<Cost>() as u64))?;
        let at_endings = moves.endings.iter().map(|it| if it.is_goal { Cost::NOTHING } else { Cost::NoWin }).collect();
        let mut costs = Costs { prices, at_endings, unexplored, at_nodes: vec![Cost::NoWin; nodes] };
        let components = moves.components();
        for (ranks, is_cyclic) in components.iter_from(0) {
            if is_cyclic {
                costs.settle_cycle(moves, &components, &ranks, &mut allowance)?;
            } else {
                let node = components.order()[ranks.start as usize];
                costs.at_nodes[node as usize] = costs.by_edges(moves, node).0;
                allowance.spend(8, 0)?;
            }
        }
        Ok(costs)
    }

    #[inline]
    pub fn of(&self, target: Target) -> &Cost {
        match target.leads() {
            Leads::To(node) => self.at_nodes.get(node as usize).unwrap_or(&self.unexplored),
            Leads::Ending(ending) => &self.at_endings[ending],
        }
    }

    /// Whether an edge keeps to its position's cost. Where there is no best, any that can lead to a win does.
    #[inline]
    pub fn is_best(&self, node: Node, edge: Edge) -> bool {
        match &self.at_nodes[node as usize] {
            Cost::NoWin => false,
            Cost::Unbounded => *self.of(edge.0) != Cost::NoWin,
            cost => self.along(edge) == *cost,
        }
    }

    #[inline]
    fn along(&self, (target, reward): Edge) -> Cost {
        match self.of(target) {
            Cost::Of(cost) => Cost::Of(cost + &self.prices[reward as usize]),
            other => other.clone(),
        }
    }

    /// A position's cost, going by where its edges lead. With it comes the edge's target, unless hostile dice could
    /// pick another.
    #[inline]
    fn by_edges(&self, moves: &Moves<'_>, node: Node) -> (Cost, Option<Target>) {
        let costs = moves.of(node).map(|edge| (self.along(edge), Some(edge.0)));
        let found = match moves.is_hostile(node) && moves.of(node).nth(1).is_some() {
            true => costs.map(|(cost, _)| cost).max().map(|cost| (cost, None)),
            false => costs.min_by(|a, b| a.0.cmp(&b.0)),
        };
        found.unwrap_or((Cost::NoWin, None))
    }

    /// Bellman and Ford's method, with a queue. Costs only fall, from [`Cost::NoWin`]. So a loop that hostile dice can
    /// keep to for ever is never counted as a win.
    fn settle_cycle(
        &mut self,
        moves: &Moves<'_>,
        components: &Components,
        ranks: &Range<u32>,
        allowance: &mut Allowance,
    ) -> Result<(), Budget> {
        let (members, within) = (components.members(ranks), |target| components.within(ranks, target));
        let edges: usize = members.iter().map(|&node| moves.graph.targets(node).len()).sum();
        allowance.spend(edges, 4 * edges + 24 * members.len())?;
        let mut predecessors = Predecessors::default();
        predecessors.fill(members.len(), || {
            (0..)
                .zip(members)
                .flat_map(|(from, &node)| moves.of(node).filter_map(move |edge| Some((from, within(edge.0)?))))
        });
        let floor = self.floor(moves, components, ranks);
        let (mut queue, mut is_queued) =
            ((0..members.len() as u32).collect::<VecDeque<_>>(), vec![true; members.len()]);
        let (mut next, mut falls) = (vec![None; members.len()], 0usize);
        while let Some(member) = queue.pop_front() {
            let node = members[member as usize];
            allowance.spend(8 + moves.graph.targets(node).len(), 0)?;
            is_queued[member as usize] = false;
            let (mut cost, target) = self.by_edges(moves, node);
            if cost >= self.at_nodes[node as usize] {
                continue;
            }
            (next[member as usize], falls) = (target.and_then(within), falls + 1);
            if cost < floor || falls.is_multiple_of(2 * members.len()) && leads_round(&next, member) {
                cost = Cost::Unbounded;
            }
            self.at_nodes[node as usize] = cost;
            let woken =
                predecessors.of(member).iter().filter(|&&it| !std::mem::replace(&mut is_queued[it as usize], true));
            queue.extend(woken);
        }
        Ok(())
    }

    /// Only going round a loop that pays can get below this: the cheapest way out, less the best edge for each member.
    fn floor(&self, moves: &Moves<'_>, components: &Components, ranks: &Range<u32>) -> Cost {
        let (mut exit, mut step) = (Number::ZERO, Number::ZERO);
        for edge in components.members(ranks).iter().flat_map(|&node| moves.of(node)) {
            match self.along(edge) {
                _ if components.within(ranks, edge.0).is_some() => {
                    step = step.min(self.prices[edge.1 as usize].clone())
                }
                Cost::Of(cost) => exit = exit.min(cost),
                _ => {}
            }
        }
        Cost::Of(&exit + &(&step * &Number::whole(ranks.len() as i64)))
    }
}

/// Whether the best edges known lead from a member into a circle. Each was a strict gain when it was taken, so only a
/// loop that costs less than nothing can make one.
fn leads_round(next: &[Option<u32>], from: u32) -> bool {
    std::iter::successors(Some(from), |&member| next[member as usize]).nth(next.len()).is_some()
}
