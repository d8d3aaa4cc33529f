//! A graph's components in parts, from the start of the fight on, so that an analysis need not wait for them all.
//!
//! Tarjan's method finishes the last components first. But few edges lead far back, so a search of the next positions
//! alone can tell which of them no later position reaches. Those make a part, and the rest are held over.

use std::mem::take;
use std::ops::Range;
use std::sync::mpsc::{Receiver, channel};

use super::{Components, DONE, Search, UNSEEN};
use crate::graph::{Graph, Node};
use crate::workers::side_by_side;

/// How many positions the first part is taken from.
const FIRST: usize = 1 << 16;

/// Edges that lead back are looked for in blocks of so many positions.
const BLOCK: usize = 1 << 8;

/// The order and the cycles of a part.
type Part = (Vec<Node>, Vec<Range<u32>>);

/// Every component of a graph. No edge leads to an earlier part.
pub struct Parts {
    found: Receiver<Part>,
    current: Components,
}

impl Parts {
    /// Gives the parts to `analyse`, and finds them meanwhile if there are two threads. However they are cut, the
    /// components come in the reverse of the order that a search from [`Graph::backwards`] gives.
    pub fn of<T>(graph: &Graph, threads: usize, analyse: impl FnOnce(Parts) -> T) -> T {
        let (threads, size) = if threads > 1 && graph.len() > FIRST { (threads, FIRST) } else { (1, graph.len()) };
        let (sender, found) = channel();
        let search = move || _ = search(graph, size, BLOCK).try_for_each(|part| sender.send(part));
        side_by_side(threads, search, move || {
            analyse(Parts { found, current: Components { ranks: vec![UNSEEN; graph.len()], ..Components::default() } })
        })
    }

    /// The next part. Its ranks count from 0.
    pub fn next_part(&mut self) -> Option<&Components> {
        let (order, cycles) = self.found.recv().ok()?;
        order.iter().zip(0..).for_each(|(&node, rank)| self.current.ranks[node as usize] = DONE | rank);
        (self.current.order, self.current.cycles) = (order, cycles);
        Some(&self.current)
    }
}

/// Each part is taken from `size` more positions, which is the whole graph or a multiple of `block`.
fn search(graph: &Graph, mut size: usize, block: usize) -> impl Iterator<Item = Part> {
    let edges = |node| graph.targets(node).iter().filter_map(|to| to.as_node());
    let targets = move |first: usize| graph.targets_of(first..graph.len().min(first + block));
    let lowest = |first| (first, targets(first).iter().fold(Node::MAX, |lowest, to| lowest.min(to.0)));
    let mut later: Vec<(usize, Node)> = (size..graph.len()).step_by(block).map(lowest).collect();
    later.retain(|&(first, lowest)| (lowest as usize) < first);
    let (mut search, mut start) = (Search::new(graph.len()), 0);
    // Positions that are still to come count as finished, so the search passes them by.
    search.found.ranks.fill(DONE);
    std::iter::from_fn(move || {
        let end = (start < graph.len()).then(|| graph.len().min(start + size))?;
        search.found.ranks[start..end].fill(UNSEEN);
        let mut scanned = 0;
        for &(first, _) in later.iter().rev().filter(|&&(first, lowest)| first >= end && (lowest as usize) < end) {
            targets(first).iter().filter(|to| (to.0 as usize) < end).for_each(|to| search.visit(to.0, &edges));
            scanned += block;
        }
        let held = take(&mut search.found.order);
        search.found.cycles.clear();
        graph.backwards_in(start..end).for_each(|root| search.visit(root, &edges));
        held.iter().for_each(|&node| search.found.ranks[node as usize] = UNSEEN);
        // So the work that is done twice stays in proportion to the graph.
        if 2 * held.len() + scanned / 2 > size {
            size *= 2;
        }
        start = end;
        Some((take(&mut search.found.order), take(&mut search.found.cycles)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::{GraphPart, Target};

    /// Most edges lead a little way on, and one in `rarity` leads up to `reach` back.
    fn graph(seed: u32, rarity: u32, reach: u32) -> Graph {
        let (len, mut state, mut graph) = (500, seed, Graph::default());
        let mut below = |bound: u32| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 8) % bound
        };
        for node in 0..len {
            let edges = below(4);
            let target = |_| match below(rarity) {
                0 => Target::node(u32::saturating_sub(node, below(reach))),
                _ => Some(node + 1 + below(12)).filter(|&to| to < len).map_or(Target::ending(0), Target::node),
            };
            graph.extend(GraphPart { positions: vec![(0, edges)], targets: (0..edges).map(target).collect() });
        }
        graph
    }

    #[test]
    fn the_parts_make_up_the_components_of_one_search() {
        for (seed, (rarity, reach)) in (0..200).zip([(2, 4), (3, 30), (20, 500), (2, 500)].into_iter().cycle()) {
            let graph = graph(seed, rarity, reach);
            let edges = |node| graph.targets(node).iter().filter_map(|to| to.as_node());
            let whole = Components::new(graph.len(), graph.backwards(), edges);
            let (parts, mut joined) = (search(&graph, 16, 8).collect::<Vec<_>>(), Part::default());
            assert!(parts.len() > 4);
            for (order, cycles) in parts.into_iter().rev() {
                let before = joined.0.len() as u32;
                joined.1.extend(cycles.iter().map(|cycle| before + cycle.start..before + cycle.end));
                joined.0.extend(order);
            }
            assert_eq!(joined, (whole.order, whole.cycles), "seed {seed}");
        }
    }
}
