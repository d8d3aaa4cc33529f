//! A fight as a graph of positions. Nothing here, nor in the analyses of it, knows a game or a machine.

mod components;
mod lottery;
mod predecessors;
#[cfg(test)]
pub(crate) mod sketch;

use std::hint::black_box;

pub(crate) use components::Components;
pub(crate) use lottery::{Lottery, LotteryId};
pub(crate) use predecessors::Predecessors;
use turnwright_number::Number;

/// A position's number. The fight starts at 0.
pub(crate) type Node = u32;

/// An index into [`Graph::rewards`].
pub(crate) type RewardId = u32;

/// An index into [`Graph::shapes`].
pub(crate) type ShapeId = u32;

/// Where an edge leads: a position or an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Target(u32);

/// What a [`Target`] is.
pub(crate) enum Leads {
    To(Node),
    Ending(usize),
}

impl Target {
    /// Positions and endings are both numbered below this.
    pub const LIMIT: u32 = 1 << 31;

    #[inline]
    pub const fn node(node: Node) -> Target {
        Target(node)
    }

    #[inline]
    pub fn ending(ending: u32) -> Target {
        Target(Target::LIMIT | ending)
    }

    #[inline]
    pub fn leads(self) -> Leads {
        if self.0 < Target::LIMIT { Leads::To(self.0) } else { Leads::Ending((self.0 - Target::LIMIT) as usize) }
    }

    #[inline]
    pub fn as_node(self) -> Option<Node> {
        (self.0 < Target::LIMIT).then_some(self.0)
    }
}

/// Positions and the edges between them. An edge costs four bytes, since positions share their chances and rewards.
#[derive(Default)]
pub(crate) struct Graph {
    nodes: Vec<Entry>,
    targets: Vec<Target>,
    /// The moves at a position: one lottery at a roll, and a sure one for each option at a choice.
    pub shapes: Vec<Vec<LotteryId>>,
    pub lotteries: Vec<Lottery>,
    /// What an edge adds to each column: the rounds, and then the measures.
    pub rewards: Vec<Vec<Number>>,
    /// How many different endings there are.
    pub endings: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    first_edge: u32,
    shape: ShapeId,
}

/// The next positions of a graph.
pub(crate) struct Instalment {
    /// The shape of each, with its number of edges.
    pub positions: Vec<(ShapeId, u32)>,
    pub targets: Vec<Target>,
}

/// One way on from a position.
#[derive(Clone, Copy)]
pub(crate) struct Move<'a> {
    pub id: LotteryId,
    pub lottery: &'a Lottery,
    /// Where each of the lottery's outcomes leads.
    pub targets: &'a [Target],
}

impl Graph {
    /// The most edges that a graph can number.
    pub const MAX_EDGES: usize = u32::MAX as usize;

    /// How many positions it pays to [`warm`](Graph::warm) at once.
    pub const WARM: usize = 256;

    pub fn extend(&mut self, Instalment { positions, targets }: Instalment) {
        let mut next_edge = self.targets.len() as u32;
        self.nodes.extend(positions.into_iter().map(|(shape, edges)| {
            next_edge += edges;
            Entry { first_edge: next_edge - edges, shape }
        }));
        self.targets.extend(targets);
    }

    /// How many positions have their edges. While a game is being explored, edges lead to others too.
    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Every position, from the last. Most edges lead to later ones, so a search from these in turn stays shallow, and
    /// goes through memory nearly in order.
    pub fn backwards(&self) -> impl Iterator<Item = Node> {
        (0..self.len() as Node).rev()
    }

    /// Draws these positions' edges into the cache. Loads that wait for nothing overlap, and an analysis that meets
    /// positions out of order would otherwise wait for each in turn.
    pub fn warm(&self, nodes: &[Node]) {
        let edge = |at: usize| self.targets.get(at).map_or(0, |target| target.0);
        let first_edge = |&node: &Node| self.nodes[node as usize].first_edge as usize;
        black_box(nodes.iter().map(first_edge).fold(0, |seen, at| seen ^ at));
        black_box(nodes.iter().map(first_edge).fold(0, |seen, at| seen ^ edge(at) ^ edge(at + 15)));
    }

    pub fn edges(&self) -> usize {
        self.targets.len()
    }

    /// The bytes that the positions and edges take.
    pub fn bytes(&self) -> u64 {
        (size_of_val(self.nodes.as_slice()) + size_of_val(self.targets.as_slice())) as u64
    }

    /// How many moves there are to choose between.
    #[inline]
    pub fn options(&self, node: Node) -> usize {
        self.shapes[self.nodes[node as usize].shape as usize].len()
    }

    #[inline]
    pub fn option(&self, node: Node, option: usize) -> Move<'_> {
        let Entry { first_edge, shape } = self.nodes[node as usize];
        let id = self.shapes[shape as usize][option];
        let lottery = &self.lotteries[id as usize];
        Move { id, lottery, targets: &self.targets[first_edge as usize + option..][..lottery.len()] }
    }

    /// The targets of every move.
    #[inline]
    pub fn targets(&self, node: Node) -> &[Target] {
        let end = self.nodes.get(node as usize + 1).map_or(self.targets.len(), |next| next.first_edge as usize);
        &self.targets[self.nodes[node as usize].first_edge as usize..end]
    }

    /// Each edge of every move, with its reward.
    pub fn rewarded(&self, node: Node) -> impl Iterator<Item = (Target, RewardId)> {
        let moves = (0..self.options(node)).map(move |option| self.option(node, option));
        moves.flat_map(|step| step.targets.iter().copied().zip(step.lottery.rewards.iter().copied()))
    }
}
