//! A fight as a graph of positions. Nothing here, nor in the analyses of it, knows a game or a machine.

mod components;
mod lottery;
mod predecessors;

use std::hint::black_box;
use std::ops::Range;

pub use components::{Components, Parts};
pub use lottery::{Lottery, LotteryId};
pub use predecessors::Predecessors;
use turnwright_number::Number;
use turnwright_space::Secrecy;

/// A position's number. They count from 0, in the order stored.
pub type Node = u32;

/// An index into [`Graph::rewards`].
pub type RewardId = u32;

/// An index into [`Graph::shapes`].
pub type ShapeId = u32;

/// The node before the fight. Its one edge leads to the first position, with all that the fight has added up by then.
pub const START: Node = 0;

/// Who decides which way a position goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Owner {
    /// The dice.
    #[default]
    Chance,
    /// A free side.
    Side {
        /// Its index.
        side: u32,
        /// Where the choice stands among those that rivals make at the same time.
        secrecy: Secrecy,
    },
}

/// What many positions have in common: all but where their edges lead.
pub struct Shape {
    pub owner: Owner,
    /// One lottery at a roll or for a player's mix, and one for each option at a choice. Each comes with the first of
    /// its edges, among the position's. An option has one edge, unless the space inlines rolls.
    pub moves: Vec<(LotteryId, u32)>,
}

/// Where an edge leads: a position or an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target(u32);

/// What a [`Target`] is.
pub enum Leads {
    To(Node),
    Ending(usize),
}

impl Target {
    /// Positions and endings are both numbered below this.
    pub const LIMIT: u32 = 1 << 31;

    /// Where an edge leads whose move was given up, or whose position isn't stored. It counts as a position that has
    /// no edges yet.
    pub const UNKNOWN: Target = Target(Target::LIMIT - 1);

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
pub struct Graph {
    nodes: Vec<Entry>,
    targets: Vec<Target>,
    pub shapes: Vec<Shape>,
    pub lotteries: Vec<Lottery>,
    /// What an edge adds to each total: the rounds, and then the measures.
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
pub struct GraphPart {
    /// The shape of each, with its number of edges.
    pub positions: Vec<(ShapeId, u32)>,
    pub targets: Vec<Target>,
}

/// One way on from a position.
#[derive(Clone, Copy)]
pub struct Move<'a> {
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

    pub fn extend(&mut self, GraphPart { positions, targets }: GraphPart) {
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

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Every position, from the last. Most edges lead to later ones, so a search from these in turn stays shallow, and
    /// goes through memory nearly in order. The rest mostly lead a little way back, so those edges are drawn into the
    /// cache ahead of it.
    pub fn backwards(&self) -> impl Iterator<Item = Node> {
        self.backwards_in(0..self.len())
    }

    fn backwards_in(&self, nodes: Range<usize>) -> impl Iterator<Item = Node> {
        const EDGES_AHEAD: usize = 1 << 19;
        let mut warm = self.first_edge(nodes.end);
        (nodes.start as Node..nodes.end as Node).rev().inspect(move |&node| {
            if (node as usize).is_multiple_of(Graph::WARM) {
                let from = self.edges_of(node).start.saturating_sub(EDGES_AHEAD);
                black_box(self.targets[from..warm].iter().step_by(16).fold(0, |seen, target| seen ^ target.0));
                warm = from;
            }
        })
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
        self.shapes[self.nodes[node as usize].shape as usize].moves.len()
    }

    #[inline]
    pub fn owner(&self, node: Node) -> Owner {
        self.shapes[self.nodes[node as usize].shape as usize].owner
    }

    #[inline]
    pub fn option(&self, node: Node, option: usize) -> Move<'_> {
        let Entry { first_edge, shape } = self.nodes[node as usize];
        let (id, edge) = self.shapes[shape as usize].moves[option];
        let lottery = &self.lotteries[id as usize];
        Move { id, lottery, targets: &self.targets[first_edge as usize + edge as usize..][..lottery.len()] }
    }

    /// The numbers of a position's edges, among all that the graph has.
    #[inline]
    pub fn edges_of(&self, node: Node) -> Range<usize> {
        self.nodes[node as usize].first_edge as usize..self.first_edge(node as usize + 1)
    }

    #[inline]
    fn first_edge(&self, node: usize) -> usize {
        self.nodes.get(node).map_or(self.targets.len(), |entry| entry.first_edge as usize)
    }

    fn targets_of(&self, nodes: Range<usize>) -> &[Target] {
        &self.targets[self.first_edge(nodes.start)..self.first_edge(nodes.end)]
    }

    /// The targets of every move.
    #[inline]
    pub fn targets(&self, node: Node) -> &[Target] {
        &self.targets[self.edges_of(node)]
    }

    /// Whether two positions lead the same ways, with the same chances.
    pub fn has_same_edges(&self, one: Node, other: Node) -> bool {
        let chances = |node| (0..self.options(node)).map(move |option| &self.option(node, option).lottery.weights);
        self.targets(one) == self.targets(other) && chances(one).eq(chances(other))
    }

    /// The positions on a way from the start to one that some edge leads to, with that one last.
    pub fn path_to(&self, mut node: Node) -> Vec<Node> {
        let mut parents = vec![None; node as usize + 1];
        for from in 0..node.min(self.len() as Node) {
            for to in self.targets(from).iter().filter_map(|to| to.as_node()).filter(|&to| from < to && to <= node) {
                parents[to as usize].get_or_insert(from);
            }
        }
        let mut path = Vec::new();
        while let Some(parent) = parents[node as usize] {
            path.push(std::mem::replace(&mut node, parent));
        }
        path.reverse();
        path
    }

    /// Each edge of every move, with its reward.
    pub fn rewarded(&self, node: Node) -> impl Iterator<Item = (Target, RewardId)> {
        let moves = (0..self.options(node)).map(move |option| self.option(node, option));
        moves.flat_map(|step| step.targets.iter().copied().zip(step.lottery.rewards.iter().copied()))
    }
}
