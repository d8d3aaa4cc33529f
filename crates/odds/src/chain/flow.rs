//! Moving mass through the components of a chain.

use std::mem::take;
use std::ops::Range;

use turnwright_fight::Budget;

use super::Chain;
use super::arithmetic::{Arithmetic, Total};
use super::equations::{Equations, RecentEquations};
use turnwright_explore::Allowance;
use turnwright_explore::graph::{Components, Graph, Move, Node, RewardId, Target};

/// Mass on its way through a chain. It leaves at an ending, or along an edge that is cut.
pub(super) struct Flow<'a, L: Arithmetic> {
    pub arithmetic: L,
    /// The mean number of times that each lottery has been played.
    pub played: Vec<Total<L>>,
    /// What has entered a cycle that it can't leave.
    pub endless: Total<L>,
    chain: &'a Chain<'a>,
    /// Whether the edges with each reward are cut.
    cut: Option<&'a [bool]>,
    masses: Vec<L::Mass>,
    /// The nodes at which mass has been put since the last drain.
    filled: Vec<Node>,
    waiting: Waiting,
    allowance: Allowance,
    equations: RecentEquations<L::Scalar>,
    circling: Vec<L::Mass>,
}

/// The ranks whose nodes may hold mass. With no edge cut most will get some, so all are marked from the start.
struct Waiting {
    bits: Vec<u64>,
    /// How many nodes do hold mass.
    len: usize,
}

impl Waiting {
    fn mark_all(&mut self, ranks: usize) {
        self.bits = (0..ranks).step_by(64).map(|first| u64::MAX >> (first + 64).saturating_sub(ranks)).collect();
    }

    #[inline(always)]
    fn mark(&mut self, rank: u32) {
        self.bits[rank as usize / 64] |= 1 << (rank % 64);
    }
}

impl<'a, L: Arithmetic> Flow<'a, L> {
    pub fn new(chain: &'a Chain<'a>, cut: Option<&'a [bool]>, allowance: &Allowance) -> Result<Flow<'a, L>, Budget> {
        let graph = chain.graph;
        Ok(Flow {
            allowance: allowance.holding((graph.len() * size_of::<L::Mass>()) as u64)?,
            arithmetic: L::default(),
            played: graph.lotteries.iter().map(|_| Total::default()).collect(),
            endless: Total::default(),
            chain,
            cut,
            masses: vec![L::Mass::default(); graph.len()],
            filled: Vec::new(),
            waiting: Waiting { bits: vec![0; graph.len().div_ceil(64)], len: 0 },
            equations: RecentEquations::default(),
            circling: Vec::new(),
        })
    }

    /// Puts the whole chance at one position.
    pub fn starting_at(mut self, node: Node) -> Flow<'a, L> {
        self.put(node, self.arithmetic.one());
        self
    }

    pub fn put(&mut self, node: Node, mass: L::Mass) {
        if L::is_empty(&self.masses[node as usize]) {
            self.filled.push(node);
            self.waiting.len += 1;
        }
        self.arithmetic.merge(&mut self.masses[node as usize], mass);
    }

    /// Moves all the mass on until it is out of `components`, which are those of the edges that are not cut. It tells
    /// `leave` of each part that leaves the flow.
    pub fn drain(
        &mut self,
        components: &Components,
        mut leave: impl FnMut(&L, Target, RewardId, L::Mass),
    ) -> Result<(), Budget> {
        match self.cut {
            Some(_) => self.filled.drain(..).for_each(|node| self.waiting.mark(components.rank(node))),
            None => self.waiting.mark_all(components.order().len()),
        }
        let mut cycles = components.cycles();
        let mut warm = usize::MAX;
        for word in (0..self.waiting.bits.len()).rev() {
            // Where mass is sparse, most of the nodes ahead will get none.
            if word < warm && self.waiting.bits[word].count_ones() >= 4 {
                warm = (word + 1).saturating_sub(Graph::WARM / 64);
                let order = components.order();
                self.chain.graph.warm(&order[warm * 64..order.len().min((word + 1) * 64)]);
            }
            while let Some(bit) = self.waiting.bits[word].checked_ilog2() {
                let rank = word as u32 * 64 + bit;
                if cycles.last().is_some_and(|cycle| cycle.start > rank) {
                    cycles = without_those_above(cycles, rank);
                }
                match cycles.last().filter(|cycle| cycle.contains(&rank)) {
                    Some(cycle) => self.circulate(components, cycle, &mut leave)?,
                    None => {
                        let mass = self.lift(components, rank);
                        if !L::is_empty(&mass) {
                            self.spread(components, components.order()[rank as usize], mass, &mut leave)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Takes away the mass that waits at a rank.
    #[inline]
    fn lift(&mut self, components: &Components, rank: u32) -> L::Mass {
        let mass = take(&mut self.masses[components.order()[rank as usize] as usize]);
        self.waiting.bits[rank as usize / 64] &= !(1 << (rank % 64));
        self.waiting.len -= usize::from(!L::is_empty(&mass));
        mass
    }

    fn circulate(
        &mut self,
        components: &Components,
        cycle: &Range<u32>,
        leave: &mut impl FnMut(&L, Target, RewardId, L::Mass),
    ) -> Result<(), Budget> {
        let mut circling = take(&mut self.circling);
        circling.extend(cycle.clone().map(|rank| self.lift(components, rank)));
        if circling.iter().all(L::is_empty) {
            circling.clear();
            self.circling = circling;
            return Ok(());
        }
        let (members, chain, cut) = (components.members(cycle), self.chain, self.cut);
        let moves = members.iter().map(|&node| chain.step(node));
        let member = components.finder(cycle);
        let inside = |reward: RewardId, target| member(target).filter(|_| cut.is_none_or(|cut| !cut[reward as usize]));
        let Equations { system, steps, is_open, .. } = self.equations.of(moves, inside, &mut self.allowance)?;
        if *is_open {
            self.arithmetic.circulate(system, steps, &mut circling, &mut self.allowance)?;
            for (&node, visits) in members.iter().zip(circling.drain(..)) {
                self.spread(components, node, visits, leave)?;
            }
            // What has come back into the cycle is among the visits already.
            cycle.clone().for_each(|rank| drop(self.lift(components, rank)));
        } else {
            circling.drain(..).for_each(|mass| self.endless.add(&self.arithmetic, mass));
        }
        self.circling = circling;
        Ok(())
    }

    /// Divides the visits to a node among its edges.
    #[inline]
    fn spread(
        &mut self,
        components: &Components,
        node: Node,
        visits: L::Mass,
        leave: &mut impl FnMut(&L, Target, RewardId, L::Mass),
    ) -> Result<(), Budget> {
        let step = self.chain.step(node);
        self.played[step.id as usize].add(&self.arithmetic, visits.clone());
        let share = self.arithmetic.share(visits, step.lottery);
        match self.cut {
            None => self.divide(&share, step, |_, target| target.as_node(), |_| None, leave),
            Some(cut) => {
                let route = |reward: RewardId, target: Target| target.as_node().filter(|_| !cut[reward as usize]);
                self.divide(&share, step, route, |node| Some(components.rank(node)), leave);
            }
        }
        self.allowance.spend(step.targets.len(), self.waiting.len * self.arithmetic.spill())
    }

    /// Gives each outcome its part of a share. `route` gives the node that an edge leads to, unless it leaves. `rank`
    /// gives that of a node which has to be marked.
    #[inline(never)]
    fn divide(
        &mut self,
        share: &L::Mass,
        Move { lottery, targets, .. }: Move<'_>,
        route: impl Fn(RewardId, Target) -> Option<Node>,
        rank: impl Fn(Node) -> Option<u32>,
        leave: &mut impl FnMut(&L, Target, RewardId, L::Mass),
    ) {
        let (masses, mut reached) = (self.masses.as_mut_slice(), 0);
        for (outcome, (&target, &reward)) in targets.iter().zip(&lottery.rewards).enumerate() {
            match route(reward, target) {
                Some(next) => {
                    let mass = &mut masses[next as usize];
                    reached += usize::from(L::is_empty(mass));
                    if L::is_empty(mass)
                        && let Some(rank) = rank(next)
                    {
                        self.waiting.mark(rank);
                    }
                    self.arithmetic.add(mass, share, lottery, outcome);
                }
                None => {
                    let mut mass = L::Mass::default();
                    self.arithmetic.add(&mut mass, share, lottery, outcome);
                    leave(&self.arithmetic, target, reward, mass);
                }
            }
        }
        self.waiting.len += reached;
    }
}

/// The cycles that start at or below a rank. It is most often just the last that goes.
fn without_those_above(cycles: &[Range<u32>], rank: u32) -> &[Range<u32>] {
    match cycles {
        [.., kept, _] if kept.start <= rank => &cycles[..cycles.len() - 1],
        _ => &cycles[..cycles.partition_point(|cycle| cycle.start <= rank)],
    }
}
