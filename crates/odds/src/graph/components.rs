//! Strongly connected components, by Pearce's form of Tarjan's method, without recursion.

use std::ops::Range;

use super::{Node, Target};

const UNSEEN: u32 = 0;

/// Marks a finished node, so that it is never the lowest link.
const DONE: u32 = Target::LIMIT;

/// The nodes that some roots reach, in an order where no edge leads to a later component.
pub(crate) struct Components {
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

impl Components {
    /// About the most bytes that finding them takes for each node.
    pub const BYTES_PER_NODE: u64 = 20;

    pub fn new<I: Iterator<Item = Node>>(
        nodes: usize,
        roots: impl Iterator<Item = Node>,
        edges: impl Fn(Node) -> I,
    ) -> Components {
        let mut found = Components { order: Vec::new(), ranks: vec![UNSEEN; nodes], cycles: Vec::new() };
        let (mut path, mut open) = (Vec::new(), Vec::new());
        // An open node's rank is its height on the stack of open nodes.
        let enter = |node: Node, open: &mut Vec<Node>, ranks: &mut [u32]| {
            open.push(node);
            let index = open.len() as u32;
            ranks[node as usize] = index;
            Visit { node, edges: edges(node), index, low: index, loops: false }
        };
        for root in roots {
            if found.ranks[root as usize] == UNSEEN {
                path.push(enter(root, &mut open, &mut found.ranks));
            }
            while let Some(visit) = path.last_mut() {
                let mut unseen = None;
                for next in &mut visit.edges {
                    let rank = found.ranks[next as usize];
                    if rank == UNSEEN {
                        unseen = Some(next);
                        break;
                    }
                    visit.low = visit.low.min(rank);
                    visit.loops |= next == visit.node;
                }
                if let Some(next) = unseen {
                    path.push(enter(next, &mut open, &mut found.ranks));
                    continue;
                }
                let Visit { index, low, loops, .. } = *visit;
                path.pop();
                if low == index {
                    found.close(open.drain(index as usize - 1..).rev(), loops);
                } else if let Some(parent) = path.last_mut() {
                    parent.low = parent.low.min(low);
                }
            }
        }
        found
    }

    fn close(&mut self, members: impl Iterator<Item = Node>, loops: bool) {
        let start = self.order.len() as u32;
        for node in members {
            self.ranks[node as usize] = DONE | self.order.len() as u32;
            self.order.push(node);
        }
        let end = self.order.len() as u32;
        if loops || end - start > 1 {
            self.cycles.push(start..end);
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
    pub fn iter(&self) -> impl Iterator<Item = (Range<u32>, bool)> {
        let (mut rank, mut cycles) = (0, self.cycles.iter().peekable());
        std::iter::from_fn(move || {
            let cycle = cycles.next_if(|cycle| cycle.start == rank);
            let ranks = cycle.cloned().unwrap_or(rank..rank + 1);
            rank = ranks.end;
            (rank as usize <= self.order.len()).then_some((ranks, cycle.is_some()))
        })
    }

    pub fn members(&self, ranks: &Range<u32>) -> &[Node] {
        &self.order[ranks.start as usize..ranks.end as usize]
    }

    /// The target's place among the members of a component, if it is one of them.
    #[inline]
    pub fn within(&self, ranks: &Range<u32>, target: Target) -> Option<u32> {
        let rank = self.ranks.get(target.as_node()? as usize)? ^ DONE;
        ranks.contains(&rank).then(|| rank - ranks.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_cycles_and_self_loops_after_what_they_lead_to() {
        let edges: [&[Node]; 6] = [&[1], &[2, 4], &[3, 1], &[3], &[3], &[0]];
        let found = Components::new(6, [0].into_iter(), |node| edges[node as usize].iter().copied());
        let parts: Vec<_> = found.iter().map(|(ranks, cyclic)| (found.members(&ranks).to_vec(), cyclic)).collect();
        assert_eq!(parts, [(vec![3], true), (vec![4], false), (vec![2, 1], true), (vec![0], false)]);
    }

    #[test]
    fn a_ring_of_a_million_needs_no_stack() {
        let size = 1_000_000;
        let found = Components::new(size as usize, [0].into_iter(), |node| [(node + 1) % size].into_iter());
        assert!(found.iter().eq([(0..size, true)]));
    }
}
