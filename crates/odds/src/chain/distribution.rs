//! The distribution of a total, such as the rounds.
//!
//! The edges that add to the total are cut. Mass flows with one total at a time, and what crosses a cut edge waits its
//! turn with the new total. A total only rises until the fight ends, so each has one turn.

use std::collections::BTreeMap;

use foldhash::HashMap;
use turnwright_fight::Budget;
use turnwright_number::Number;

use super::arithmetic::{Arithmetic, Total};
use super::flow::Flow;
use super::{Chain, ONCE};
use crate::Figure;
use turnwright_explore::Allowance;
use turnwright_explore::graph::{Components, Leads, Node, RewardId};

/// Mass is followed until less than this is left.
const TAIL: f64 = 1e-9;

/// The most totals that are followed.
const MAX_PASSES: usize = 20_000;

/// The chance of ending with each total, and the chance of a fight that ends but was not followed that far.
pub(crate) struct Spread {
    pub chances: Vec<(Number, Figure)>,
    pub tail: Figure,
}

/// Mass that has left the flow with one total.
struct Parked<L: Arithmetic> {
    ended: Total<L>,
    at: HashMap<Node, L::Mass>,
}

/// Follows at most `max_work` edges, give or take one pass.
pub(crate) fn distribution<L: Arithmetic>(
    chain: &Chain<'_>,
    column: usize,
    max_work: usize,
    allowance: &Allowance,
) -> Result<Spread, Budget> {
    let graph = chain.graph;
    let mut allowance = allowance.holding(graph.len() as u64 * (Components::BYTES_PER_NODE + 1))?;
    let cut: Vec<bool> = graph.rewards.iter().map(|reward| !reward[column].is_zero()).collect();
    let uncut = |node| {
        let (step, cut) = (chain.step(node), &cut);
        let edges = step.targets.iter().zip(&step.lottery.rewards);
        edges.filter_map(move |(target, &reward)| target.as_node().filter(|_| !cut[reward as usize]))
    };
    let components = Components::new(graph.len(), chain.components().order().iter().copied(), uncut);
    let can_end = can_end(chain);
    let mut flow = Flow::<L>::new(chain, Some(&cut), &allowance)?.starting_at(0);
    let mut waiting: BTreeMap<Number, HashMap<Node, L::Mass>> = BTreeMap::new();
    let mut ended: BTreeMap<Number, L::Mass> = BTreeMap::new();
    let (mut total, mut work, mut endless) = (Number::ZERO, 0, !can_end[0]);
    for pass in 1.. {
        let mut left: BTreeMap<RewardId, Parked<L>> = BTreeMap::new();
        flow.drain(&components, |arithmetic, target, reward, mass| {
            work += 1;
            let parked =
                left.entry(reward).or_insert_with(|| Parked { ended: Total::default(), at: HashMap::default() });
            match target.leads() {
                Leads::Ending(_) => parked.ended.add(arithmetic, mass),
                Leads::To(node) if can_end[node as usize] => arithmetic.merge(parked.at.entry(node).or_default(), mass),
                Leads::To(_) => endless = true,
            }
        })?;
        let arithmetic = &flow.arithmetic;
        for (reward, parked) in left {
            let total = &total + &graph.rewards[reward as usize][column];
            let mass = parked.ended.finish(arithmetic);
            if !L::is_empty(&mass) {
                arithmetic.merge(ended.entry(total.clone()).or_default(), mass);
            }
            if !parked.at.is_empty() {
                let masses = waiting.entry(total).or_default();
                parked.at.into_iter().for_each(|(node, mass)| arithmetic.merge(masses.entry(node).or_default(), mass));
            }
        }
        let parked: usize = waiting.values().map(HashMap::len).sum();
        allowance.spend(parked, (parked + ended.len()) * (3 * size_of::<L::Mass>() + arithmetic.spill()))?;
        if pass == MAX_PASSES || work > max_work || pass % 8 == 0 && weigh_waiting(arithmetic, &waiting).to_f64() < TAIL
        {
            break;
        }
        let Some((next, masses)) = waiting.pop_first() else { break };
        total = next;
        masses.into_iter().for_each(|(node, mass)| flow.put(node, mass));
    }
    let Flow { arithmetic, endless: stranded, .. } = flow;
    let certain = ended.len() == 1 && waiting.is_empty() && !endless && L::is_empty(&stranded.finish(&arithmetic));
    let chance = |mass| match certain {
        true => Figure::Exact(Number::ONE),
        false => arithmetic.weigh([(&mass, &ONCE)].into_iter()).uncertain(),
    };
    let chances = ended.into_iter().map(|(total, mass)| (total, chance(mass))).collect();
    Ok(Spread { chances, tail: weigh_waiting(&arithmetic, &waiting).uncertain() })
}

/// Adds up in the order of the nodes, since a sum of floats depends on its order.
fn weigh_waiting<L: Arithmetic>(arithmetic: &L, waiting: &BTreeMap<Number, HashMap<Node, L::Mass>>) -> Figure {
    let in_order = waiting.values().flat_map(|masses| {
        let mut masses: Vec<_> = masses.iter().collect();
        masses.sort_unstable_by_key(|(node, _)| **node);
        masses
    });
    arithmetic.weigh(in_order.map(|(_, mass)| (mass, &ONCE)))
}

/// Whether an ending can be reached from each node.
fn can_end(chain: &Chain<'_>) -> Vec<bool> {
    let mut can_end = vec![false; chain.graph.len()];
    for (ranks, _) in chain.components().iter_from(0) {
        let members = chain.components().members(&ranks);
        let mut targets = members.iter().flat_map(|&node| chain.step(node).targets);
        let can = targets.any(|target| target.as_node().is_none_or(|node| can_end[node as usize]));
        members.iter().for_each(|&node| can_end[node as usize] = can);
    }
    can_end
}
