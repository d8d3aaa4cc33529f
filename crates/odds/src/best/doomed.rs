//! The positions from which no play is sure to end.

use turnwright_fight::Budget;

use turnwright_explore::Allowance;
use turnwright_explore::graph::{Graph, Node, Predecessors};

/// A position is doomed if it can't reach an ending but through one that is, or if each of its moves risks one.
pub(super) fn doomed(graph: &Graph, allowance: &Allowance) -> Result<Vec<bool>, Budget> {
    let mut allowance = allowance.holding((4 * graph.edges() + 20 * graph.len()) as u64)?;
    let nodes = || 0..graph.len() as Node;
    let mut predecessors = Predecessors::default();
    predecessors.fill(graph.len(), || {
        nodes().flat_map(|from| graph.targets(from).iter().filter_map(move |to| Some((from, to.as_node()?))))
    });
    let mut doomed = vec![false; graph.len()];
    let mut safe_moves: Vec<u32> = nodes().map(|node| graph.options(node) as u32).collect();
    loop {
        allowance.spend(graph.edges(), 0)?;
        let ends_at_once = |node| !doomed[node as usize] && graph.targets(node).iter().any(|to| to.as_node().is_none());
        let mut can_end: Vec<bool> = nodes().map(ends_at_once).collect();
        let mut stack: Vec<Node> = nodes().filter(|&node| can_end[node as usize]).collect();
        while let Some(node) = stack.pop() {
            let sources = predecessors.of(node).iter().filter(|&&source| !doomed[source as usize]);
            stack.extend(sources.filter(|&&source| !std::mem::replace(&mut can_end[source as usize], true)));
        }
        stack.extend(nodes().filter(|&node| !can_end[node as usize] && !doomed[node as usize]));
        if stack.is_empty() {
            return Ok(doomed);
        }
        stack.iter().for_each(|&node| doomed[node as usize] = true);
        while let Some(node) = stack.pop() {
            for &source in predecessors.of(node) {
                if !doomed[source as usize] {
                    safe_moves[source as usize] -= 1;
                    if safe_moves[source as usize] == 0 {
                        doomed[source as usize] = true;
                        stack.push(source);
                    }
                }
            }
        }
    }
}
