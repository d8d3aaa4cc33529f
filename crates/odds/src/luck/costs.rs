//! The least cost of a win from each position, when the dice always help or always hinder.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use turnwright_fight::Budget;
use turnwright_number::Number;
use turnwright_solve::Luck;

use crate::graph::{Components, Graph, Leads, Node, Predecessors, RewardId, Target};
use crate::guard::Guard;

/// From the best to the worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cost {
    /// Any cost can be bettered.
    Unbounded,
    /// The figure to make least, and then the rounds.
    Of(Number, Number),
    NoWin,
}

impl Cost {
    pub const NOTHING: Cost = Cost::Of(Number::ZERO, Number::ZERO);

    pub fn plus(&self, (figure, rounds): &(Number, Number)) -> Cost {
        match self {
            Cost::Of(own_figure, own_rounds) => Cost::Of(own_figure + figure, own_rounds + rounds),
            other => other.clone(),
        }
    }
}

/// What is being asked of a graph.
pub(super) struct Terms<'a> {
    pub graph: &'a Graph,
    pub luck: Luck,
    /// Whether each ending is a win.
    pub wins: Vec<bool>,
    /// What each reward costs.
    pub prices: Vec<(Number, Number)>,
}

pub(super) struct Costs<'a> {
    terms: &'a Terms<'a>,
    /// What is assumed of a position that has no edges yet.
    unexplored: Cost,
    costs: Vec<Cost>,
}

impl<'a> Costs<'a> {
    pub fn new(terms: &'a Terms<'a>, unexplored: Cost, guard: &Guard) -> Result<Costs<'a>, Budget> {
        let graph = terms.graph;
        let mut guard = guard.holding(graph.len() as u64 * (Components::BYTES_PER_NODE + size_of::<Cost>() as u64))?;
        let edges =
            |node| graph.targets(node).iter().filter_map(|to| to.as_node().filter(|&to| to < graph.len() as Node));
        let components = Components::new(graph.len(), [0].into_iter(), edges);
        let mut costs = Costs { terms, unexplored, costs: vec![Cost::NoWin; graph.len()] };
        for (ranks, cyclic) in components.iter_from(0) {
            if cyclic {
                costs.settle_cycle(&components, &ranks, &mut guard)?;
            } else {
                let node = components.order()[ranks.start as usize];
                costs.costs[node as usize] = costs.by_edges(node);
                guard.spend(8, 0)?;
            }
        }
        Ok(costs)
    }

    pub fn of(&self, target: Target) -> &Cost {
        match target.leads() {
            Leads::To(node) => self.costs.get(node as usize).unwrap_or(&self.unexplored),
            Leads::Ending(ending) if self.terms.wins[ending] => const { &Cost::NOTHING },
            Leads::Ending(_) => &Cost::NoWin,
        }
    }

    /// The first of the cheapest options at each position.
    pub fn picks(&self) -> Vec<u32> {
        let graph = self.terms.graph;
        let pick =
            |node| (0..graph.options(node) as u32).zip(graph.rewarded(node)).min_by_key(|&(_, edge)| self.along(edge));
        (0..graph.len() as Node).map(|node| pick(node).map_or(0, |(option, _)| option)).collect()
    }

    fn along(&self, (target, reward): (Target, RewardId)) -> Cost {
        self.of(target).plus(&self.terms.prices[reward as usize])
    }

    fn by_edges(&self, node: Node) -> Cost {
        let costs = self.terms.graph.rewarded(node).map(|edge| self.along(edge));
        let is_hindered = self.terms.luck == Luck::Worst && self.terms.graph.options(node) == 1;
        if is_hindered { costs.max() } else { costs.min() }.unwrap_or(Cost::NoWin)
    }

    /// Dijkstra's method, as Knuth widened it. A node comes up again only if an edge costs less than nothing.
    fn settle_cycle(&mut self, components: &Components, ranks: &Range<u32>, guard: &mut Guard) -> Result<(), Budget> {
        let (graph, members) = (self.terms.graph, components.members(ranks));
        let mut predecessors = Predecessors::default();
        predecessors.fill(members.len(), || {
            let inside = |(from, &node)| {
                graph.targets(node).iter().filter_map(move |&to| Some((from, components.within(ranks, to)?)))
            };
            (0..).zip(members).flat_map(inside)
        });
        let floor = self.floor(components, ranks);
        let mut queued = vec![Cost::NoWin; members.len()];
        let mut queue = BinaryHeap::new();
        let mut changed: &[u32] = &(0..members.len() as u32).collect::<Vec<_>>();
        loop {
            for &member in changed {
                let cost = self.by_edges(members[member as usize]);
                let cost = if cost < floor { Cost::Unbounded } else { cost };
                if cost < queued[member as usize] {
                    queued[member as usize] = cost.clone();
                    queue.push(Reverse((cost, member)));
                }
            }
            guard.spend(changed.len() * 8, (queued.len() + 2 * queue.len()) * size_of::<(Cost, u32)>())?;
            let Some(Reverse((cost, member))) = queue.pop() else { return Ok(()) };
            changed = &[];
            if cost == queued[member as usize] {
                self.costs[members[member as usize] as usize] = cost;
                changed = predecessors.of(member);
            }
        }
    }

    /// Only going round a loop that pays can get below this: the cheapest way out, less the best edge for each member.
    fn floor(&self, components: &Components, ranks: &Range<u32>) -> Cost {
        let (mut exit, mut step) = (Number::ZERO, Number::ZERO);
        for edge in components.members(ranks).iter().flat_map(|&node| self.terms.graph.rewarded(node)) {
            match self.along(edge) {
                _ if components.within(ranks, edge.0).is_some() => {
                    step = step.min(self.terms.prices[edge.1 as usize].0.clone())
                }
                Cost::Of(figure, _) => exit = exit.min(figure),
                _ => {}
            }
        }
        Cost::Of(&exit + &(&step * &Number::whole(ranks.len() as i64)), Number::ZERO)
    }
}
