//! Strongly connected components, by Pearce's form of Tarjan's method, without recursion.

mod parts;

use std::ops::Range;
use std::sync::mpsc::channel;

pub use self::parts::Parts;
use super::{Graph, Node, Target};
use crate::workers::side_by_side;

/// Marks a finished node, so that it is never the lowest link.
const DONE: u32 = Target::LIMIT;

/// It is above the rank of any open node.
const UNSEEN: u32 = DONE - 1;

/// How many nodes a search finishes before it hands them on.
const CHUNK: usize = 1 << 14;

/// The nodes that some roots reach, in an order where no edge leads to a later component.
#[derive(Default)]
pub struct Components {
    order: Vec<Node>,
    /// Each node's place in the order, with [`DONE`].
    ranks: Vec<u32>,
    /// The ranks of each component that has a cycle, in order. Any other node is a component on its own.
    cycles: Vec<Range<u32>>,
}

struct Visit<I> {
    node: Node,
    edges: I,
    index: u32,
    low: u32,
    loops: bool,
}

struct Search<I> {
    found: Components,
    path: Vec<Visit<I>>,
    /// An open node's rank is its height on this stack.
    open: Vec<Node>,
}

impl<I: Iterator<Item = Node>> Search<I> {
    fn new(nodes: usize) -> Search<I> {
        let found = Components { order: Vec::new(), ranks: vec![UNSEEN; nodes], cycles: Vec::new() };
        Search { found, path: Vec::new(), open: Vec::new() }
    }

    /// Finishes all that a node reaches.
    #[inline]
    fn visit(&mut self, root: Node, edges: &impl Fn(Node) -> I) {
        if self.found.ranks[root as usize] == UNSEEN {
            self.enter(root, edges);
        }
        while let Some(visit) = self.path.last_mut() {
            let (ranks, node) = (self.found.ranks.as_slice(), visit.node);
            let (mut low, mut loops) = (visit.low, visit.loops);
            let unseen = visit.edges.find(|&next| {
                let rank = ranks[next as usize];
                // Most edges lead to finished nodes.
                if rank >= DONE {
                    return false;
                }
                (low, loops) = (low.min(rank), loops | (next == node));
                rank == UNSEEN
            });
            if let Some(next) = unseen {
                (visit.low, visit.loops) = (low, loops);
                self.enter(next, edges);
                continue;
            }
            let index = visit.index;
            self.path.pop();
            if low == index {
                self.found.close(self.open.drain(index as usize - 1..).rev(), loops);
            } else if let Some(parent) = self.path.last_mut() {
                parent.low = parent.low.min(low);
            }
        }
    }

    #[inline]
    fn enter(&mut self, node: Node, edges: &impl Fn(Node) -> I) {
        // Most nodes lead only to finished ones, which a loop with no exit finds soonest.
        if edges(node).fold(DONE, |all, next| all & self.found.ranks[next as usize]) == DONE {
            return self.found.rank_next([node].into_iter());
        }
        self.open.push(node);
        let index = self.open.len() as u32;
        self.found.ranks[node as usize] = index;
        self.path.push(Visit { node, edges: edges(node), index, low: index, loops: false });
    }
}

impl Components {
    /// About the most bytes that finding them takes for each node.
    pub const BYTES_PER_NODE: u64 = 20;

    pub fn new<I: Iterator<Item = Node>>(
        nodes: usize,
        roots: impl Iterator<Item = Node>,
        edges: impl Fn(Node) -> I,
    ) -> Components {
        let mut search = Search::new(nodes);
        roots.for_each(|root| search.visit(root, &edges));
        search.found
    }

    /// The same, and calls `each` with every component in order. With two threads, the search goes on to its next
    /// roots meanwhile, and its thread then does `other_work`. That is sure to be done only if `each` never fails.
    pub fn visiting<I: Iterator<Item = Node>, E>(
        (graph, threads): (&Graph, usize),
        roots: impl Iterator<Item = Node> + Send,
        edges: impl Fn(Node) -> I + Send,
        other_work: impl FnOnce() + Send,
        mut each: impl FnMut(&Components, Range<u32>, bool) -> Result<(), E>,
    ) -> Result<Components, E> {
        let (sender, chunks) = channel();
        let search = move || {
            let (mut search, mut roots, mut sent) = (Search::new(graph.len()), roots.peekable(), (0, 0));
            while let Some(root) = roots.next() {
                search.visit(root, &edges);
                let Components { order, cycles, .. } = &search.found;
                if order.len() >= sent.0 + CHUNK || roots.peek().is_none() {
                    let Ok(()) = sender.send((order[sent.0..].to_vec(), cycles[sent.1..].to_vec())) else { return };
                    sent = (order.len(), cycles.len());
                }
            }
            drop((sender, search));
            other_work();
        };
        side_by_side(if graph.len() > CHUNK { threads } else { 1 }, search, move || {
            let mut found = Components { ranks: vec![UNSEEN; graph.len()], ..Components::default() };
            for (order, cycles) in chunks {
                let first = found.order.len() as u32;
                found.rank_next(order.into_iter());
                found.cycles.extend(cycles);
                found.warming_from(graph, first).try_for_each(|(ranks, cyclic)| each(&found, ranks, cyclic))?;
            }
            Ok(found)
        })
    }

    /// The components of the same nodes, when only some of their edges are kept. It looks only inside cycles.
    pub fn refined<I: Iterator<Item = Node>>(self, graph: &Graph, edges: impl Fn(Node) -> I) -> Components {
        let Components { order, ranks, cycles } = self;
        let found = Components { order: Vec::with_capacity(order.len()), ranks, cycles: Vec::new() };
        let mut search = Search { found, path: Vec::new(), open: Vec::new() };
        let members = |cycle: &Range<u32>| &order[cycle.start as usize..cycle.end as usize];
        // Every node outside a cycle keeps its rank.
        for cycles in cycles.chunks(Graph::WARM) {
            graph.warm(&cycles.iter().flat_map(members).copied().take(4 * Graph::WARM).collect::<Vec<_>>());
            for cycle in cycles {
                search.found.order.extend(&order[search.found.order.len()..cycle.start as usize]);
                members(cycle).iter().for_each(|&node| search.found.ranks[node as usize] = UNSEEN);
                members(cycle).iter().rev().for_each(|&root| search.visit(root, &edges));
            }
        }
        search.found.order.extend(&order[search.found.order.len()..]);
        search.found
    }

    #[inline]
    fn close(&mut self, members: impl Iterator<Item = Node>, loops: bool) {
        let start = self.order.len() as u32;
        self.rank_next(members);
        let end = self.order.len() as u32;
        if loops || end - start > 1 {
            self.cycles.push(start..end);
        }
    }

    #[inline]
    fn rank_next(&mut self, nodes: impl Iterator<Item = Node>) {
        for node in nodes {
            self.ranks[node as usize] = DONE | self.order.len() as u32;
            self.order.push(node);
        }
    }

    /// Every node that was reached, by rank.
    pub fn order(&self) -> &[Node] {
        &self.order
    }

    /// The rank of a node that was reached.
    #[inline]
    pub fn rank(&self, node: Node) -> u32 {
        self.ranks[node as usize] & !DONE
    }

    /// The ranks of each component that has a cycle, in order.
    pub fn cycles(&self) -> &[Range<u32>] {
        &self.cycles
    }

    /// Each component's ranks, and whether it has a cycle, with every component after those that it leads to.
    pub fn iter_from(&self, mut rank: u32) -> impl Iterator<Item = (Range<u32>, bool)> {
        let mut cycles = self.cycles[self.cycles.partition_point(|cycle| cycle.start < rank)..].iter().peekable();
        std::iter::from_fn(move || {
            let cycle = cycles.next_if(|cycle| cycle.start == rank);
            let ranks = cycle.cloned().unwrap_or(rank..rank + 1);
            rank = ranks.end;
            (rank as usize <= self.order.len()).then_some((ranks, cycle.is_some()))
        })
    }

    /// The same, drawing the nodes' edges into the cache some way ahead.
    fn warming_from(&self, graph: &Graph, rank: u32) -> impl Iterator<Item = (Range<u32>, bool)> {
        let mut warm = 0;
        self.iter_from(rank).inspect(move |(ranks, _)| {
            if ranks.end as usize > warm {
                warm = self.order.len().min(ranks.start as usize + Graph::WARM);
                graph.warm(&self.order[ranks.start as usize..warm]);
            }
        })
    }

    #[inline]
    pub fn members(&self, ranks: &Range<u32>) -> &[Node] {
        &self.order[ranks.start as usize..ranks.end as usize]
    }

    /// The target's place among the members of a component, if it is one of them.
    #[inline]
    pub fn within(&self, ranks: &Range<u32>, target: Target) -> Option<u32> {
        let rank = self.ranks.get(target.as_node()? as usize)? ^ DONE;
        ranks.contains(&rank).then(|| rank - ranks.start)
    }

    /// The same, for many targets. Most edges leave a small cycle, and their numbers show it without a look at a rank.
    #[inline]
    pub fn finder(&self, ranks: &Range<u32>) -> impl Fn(Target) -> Option<u32> + Copy {
        let span = |(least, most): (Node, Node), &node: &Node| (node.min(least), node.max(most));
        let (least, most) = self.members(ranks).iter().fold((Node::MAX, 0), span);
        move |target| (target.0.wrapping_sub(least) <= most - least).then(|| self.within(ranks, target))?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_cycles_and_self_loops_after_what_they_lead_to() {
        let edges: [&[Node]; 6] = [&[1], &[2, 4], &[3, 1], &[3], &[3], &[0]];
        let found = Components::new(6, [0].into_iter(), |node| edges[node as usize].iter().copied());
        let parts: Vec<_> =
            found.iter_from(0).map(|(ranks, cyclic)| (found.members(&ranks).to_vec(), cyclic)).collect();
        assert_eq!(parts, [(vec![3], true), (vec![4], false), (vec![2, 1], true), (vec![0], false)]);
    }

    #[test]
    fn a_ring_of_a_million_needs_no_stack() {
        let size = 1_000_000;
        let found = Components::new(size as usize, [0].into_iter(), |node| [(node + 1) % size].into_iter());
        assert!(found.iter_from(0).eq([(0..size, true)]));
    }
}
