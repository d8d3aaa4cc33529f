//! A weak topological order of basic blocks: each loop is one run, and every edge back leads to the head of one.

use turnwright_passes::reverse_postorder;

use super::{Graph, Position, START};

pub struct Placed {
    pub block: usize,
    /// These two are as in a [`Node`](super::Node).
    pub loop_end: Option<Position>,
    pub outer: Position,
}

/// Block 0, and then the blocks that `roots` reach. With the roots in the order of the code, a loop's head is the block
/// by which the code enters it.
pub fn weak_topological(graph: &Graph, roots: &[usize]) -> Vec<Placed> {
    let count = graph.blocks.len();
    let successors = |block: usize| if block == 0 { roots } else { &graph.blocks[block].successors }.iter().copied();
    let reached = reverse_postorder(count, successors);
    let (mut ranks, mut predecessors) = (vec![0; count], vec![Vec::new(); count]);
    for (rank, &block) in reached.iter().enumerate() {
        ranks[block] = rank;
        successors(block).for_each(|next| predecessors[next].push(block));
    }

    let mut order: Vec<Placed> = Vec::new();
    let (mut is_placed, mut found_for) = (vec![false; count], vec![0; count]);
    // The head of each loop that is being placed, and its other blocks.
    let mut open = vec![(START, reached.into_iter())];
    while let Some((outer, rest)) = open.last_mut() {
        let outer = *outer;
        let Some(head) = rest.find(|&block| !is_placed[block]) else {
            order[outer].loop_end = (outer != START).then_some(order.len());
            open.pop();
            continue;
        };
        // All that leads here and has no place yet is in a loop with this head.
        let (mut members, mut work) = (Vec::new(), vec![head]);
        while let Some(block) = work.pop() {
            for &from in &predecessors[block] {
                if !is_placed[from] && std::mem::replace(&mut found_for[from], head) != head {
                    members.push(from);
                    work.push(from);
                }
            }
        }
        if !members.is_empty() {
            members.sort_unstable_by_key(|&block| ranks[block]);
            open.push((order.len(), members.into_iter()));
        }
        is_placed[head] = true;
        order.push(Placed { block: head, loop_end: None, outer });
    }
    order
}
