//! The odds of a fight whose choices are all settled: a Markov chain.
//!
//! The fight's whole chance starts as mass at the first position, and flows through the components in order. What
//! reaches an ending is its chance, and what passes along an edge weighs that edge's reward. So one pass gives every
//! chance and every mean.

mod arithmetic;
mod distribution;
mod equations;
mod exact;
mod float;
mod flow;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub(crate) use arithmetic::Arithmetic;
use arithmetic::Total;
pub(crate) use distribution::distribution;
pub(crate) use exact::Exact;
pub(crate) use float::Float;
use flow::Flow;
use turnwright_fight::Budget;
use turnwright_number::Number;

use crate::Figure;
use turnwright_explore::Allowance;
use turnwright_explore::graph::{Components, Graph, Leads, Move, Node, Parts};

/// The weight of mass that is simply added up.
static ONCE: Number = Number::ONE;

/// A graph, with the option that is taken at each position.
pub(crate) struct Chain<'a> {
    graph: &'a Graph,
    /// Empty if it is always the first.
    picks: &'a [u32],
    components: OnceLock<Components>,
}

/// Where the mass went.
pub(crate) struct Settled<L: Arithmetic> {
    arithmetic: L,
    /// What reached each ending, and last what never ends.
    fates: Vec<L::Mass>,
    /// How many of them are possible.
    reached: usize,
    /// The mean number of times that each reward is given.
    rewarded: Vec<L::Mass>,
    /// How many positions the largest cycle has.
    pub largest_cycle: usize,
}

impl<'a> Chain<'a> {
    /// For a graph that has no choices.
    pub fn new(graph: &'a Graph) -> Chain<'a> {
        Chain { graph, picks: &[], components: OnceLock::new() }
    }

    /// `components` are those of a graph that has every edge of the picks.
    pub fn picking(graph: &'a Graph, picks: &'a [u32], components: Components) -> Chain<'a> {
        Chain { graph, picks, components: components.refined(graph, |node| onward(graph, picks, node)).into() }
    }

    /// Finds the components of the whole chain, once. Until then, settling finds them in parts and keeps none.
    pub fn components(&self) -> &Components {
        let graph = self.graph;
        self.components.get_or_init(|| Components::new(graph.len(), graph.backwards(), |node| onward(graph, &[], node)))
    }

    #[inline(always)]
    fn step(&self, node: Node) -> Move<'a> {
        step(self.graph, self.picks, node)
    }

    /// Puts the whole chance at `start`, and follows it.
    pub fn settle<L: Arithmetic>(
        &self,
        start: Node,
        threads: usize,
        allowance: &Allowance,
    ) -> Result<Settled<L>, Budget> {
        let mut fates: Vec<Total<L>> = (0..self.graph.endings).map(|_| Total::default()).collect();
        let mut largest_cycle = 0;
        let begin = || Flow::<L>::new(self, None, allowance).map(|flow| flow.starting_at(start));
        let mut drain = |flow: &mut Flow<'_, L>, components: &Components| {
            largest_cycle = components.cycles().iter().map(ExactSizeIterator::len).fold(largest_cycle, usize::max);
            flow.drain(components, |arithmetic, target, _, mass| {
                if let Leads::Ending(ending) = target.leads() {
                    fates[ending].add(arithmetic, mass);
                }
            })
        };
        let flow = match self.components.get() {
            Some(whole) => begin().and_then(|mut flow| drain(&mut flow, whole).map(|()| flow)),
            None => Parts::of(self.graph, threads, |mut parts| {
                let mut flow = begin()?;
                while let Some(part) = parts.next_part() {
                    drain(&mut flow, part)?;
                }
                Ok(flow)
            }),
        }?;
        let Flow { mut arithmetic, played, endless, .. } = flow;
        let mut rewarded = vec![L::Mass::default(); self.graph.rewards.len()];
        for (lottery, played) in self.graph.lotteries.iter().zip(played) {
            let played = played.finish(&arithmetic);
            if !L::is_empty(&played) {
                let share = arithmetic.share(played, lottery);
                for (outcome, &reward) in lottery.rewards.iter().enumerate() {
                    arithmetic.add(&mut rewarded[reward as usize], &share, lottery, outcome);
                }
            }
        }
        let fates: Vec<_> = fates.into_iter().chain([endless]).map(|total| total.finish(&arithmetic)).collect();
        let reached = fates.iter().filter(|fate| !L::is_empty(fate)).count();
        Ok(Settled { arithmetic, fates, reached, rewarded, largest_cycle })
    }
}

#[inline]
fn onward<'a>(graph: &'a Graph, picks: &[u32], node: Node) -> impl Iterator<Item = Node> + use<'a> {
    let targets = if picks.is_empty() { graph.targets(node) } else { step(graph, picks, node).targets };
    targets.iter().filter_map(|target| target.as_node())
}

#[inline(always)]
fn step<'a>(graph: &'a Graph, picks: &[u32], node: Node) -> Move<'a> {
    graph.option(node, picks.get(node as usize).map_or(0, |&pick| pick as usize))
}

impl<L: Arithmetic> Settled<L> {
    /// The chance of any of these endings.
    pub fn chance(&self, endings: &[usize]) -> Figure {
        let fates = endings.iter().map(|&ending| &self.fates[ending]).filter(|fate| !L::is_empty(fate));
        if fates.clone().count() == self.reached {
            return Figure::Exact(Number::ONE);
        }
        self.arithmetic.weigh(fates.map(|mass| (mass, &ONCE))).uncertain()
    }

    /// The chance that the fight never ends.
    pub fn endless(&self) -> Figure {
        self.chance(&[self.fates.len() - 1])
    }

    /// The mean of a column of the rewards, if the fight is sure to end.
    pub fn mean(&self, graph: &Graph, column: usize) -> Option<Figure> {
        let terms = self.rewarded.iter().zip(graph.rewards.iter().map(|reward| &reward[column]));
        let terms = terms.filter(|(mass, amount)| !L::is_empty(mass) && !amount.is_zero());
        self.endless().is_zero().then(|| self.arithmetic.weigh(terms))
    }
}
