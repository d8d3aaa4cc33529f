//! Some of the edges of a graph.

use turnwright_explore::Explorer;
use turnwright_explore::graph::{Components, Graph, Node, Owner, RewardId, START, Target};
use turnwright_space::Ending;

use crate::Luck;

/// Where an edge leads, and its reward.
pub type Edge = (Target, RewardId);

/// The edges of a graph that are still in question.
#[derive(Clone)]
pub struct Moves<'a> {
    pub graph: &'a Graph,
    pub endings: &'a [Ending],
    is_luck_hostile: bool,
    is_kept: Vec<bool>,
}

impl<'a> Moves<'a> {
    pub fn all(explorer: &'a Explorer<'_>, luck: Option<Luck>) -> Moves<'a> {
        let (graph, endings) = (explorer.graph(), explorer.endings());
        Moves { graph, endings, is_luck_hostile: luck == Some(Luck::Worst), is_kept: vec![true; graph.edges()] }
    }

    /// Whether the dice pick the worst of a position's edges.
    #[inline]
    pub fn is_hostile(&self, node: Node) -> bool {
        self.is_luck_hostile && self.graph.owner(node) == Owner::Chance
    }

    /// Those of one position.
    #[inline]
    pub fn of(&self, node: Node) -> impl Iterator<Item = Edge> {
        self.numbered(node).map(|(_, edge)| edge)
    }

    /// The same, each with its place among all the position's edges. At a choice, that is its option.
    #[inline]
    pub fn numbered(&self, node: Node) -> impl Iterator<Item = (usize, Edge)> {
        let is_kept = &self.is_kept[self.graph.edges_of(node)];
        self.graph.rewarded(node).enumerate().filter(|&(nth, _)| is_kept[nth])
    }

    /// Keeps only the edges that pass a test.
    pub fn keep(&mut self, test: impl Fn(Node, Edge) -> bool) {
        for node in self.graph.backwards() {
            let edges = self.is_kept[self.graph.edges_of(node)].iter_mut().zip(self.graph.rewarded(node));
            edges.for_each(|(is_kept, edge)| *is_kept = *is_kept && test(node, edge));
        }
    }

    /// Keeps one option at each choice, and every outcome of each roll.
    pub fn keep_picks(&mut self, picks: &[u32]) {
        for node in self.graph.backwards() {
            let (is_roll, edges) = (self.graph.owner(node) == Owner::Chance, self.graph.edges_of(node));
            (0..)
                .zip(&mut self.is_kept[edges])
                .for_each(|(nth, is_kept)| *is_kept = is_roll || nth == picks[node as usize]);
        }
    }

    /// The components of the positions that play can come to.
    pub fn components(&self) -> Components {
        let is_explored = |node: &Node| (*node as usize) < self.graph.len();
        Components::new(self.graph.len(), [START].into_iter(), |node| self.onward(node).filter(is_explored))
    }

    /// Whether play can come only to positions that have their edges.
    pub fn is_explored(&self) -> bool {
        let components = self.components();
        components.order().iter().flat_map(|&node| self.onward(node)).all(|next| (next as usize) < self.graph.len())
    }

    /// The positions that play can come to next. Hostile dice need not do their worst, so they keep every edge.
    #[inline]
    fn onward(&self, node: Node) -> impl Iterator<Item = Node> {
        let (is_hostile, is_kept) = (self.is_hostile(node), &self.is_kept[self.graph.edges_of(node)]);
        let targets = self.graph.targets(node).iter().zip(is_kept);
        targets.filter(move |&(_, &is_kept)| is_kept || is_hostile).filter_map(|(target, _)| target.as_node())
    }
}
