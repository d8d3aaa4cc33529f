//! Where each `block` and `loop` opens. A block opens as late as nesting allows, which keeps the nesting shallow.

use std::ops::Range;

use super::{Node, Position};

/// A `block` or a `loop`.
#[derive(Clone, Copy)]
pub struct Scope {
    pub is_loop: bool,
    /// It ends just before this position.
    pub end: Position,
}

/// Gives the nodes a scope for each loop, and one for each position that is branched forward to.
pub fn place(nodes: &mut [Node], branches: &[(Position, Position)]) {
    let mut first_source: Vec<Position> = (0..=nodes.len()).collect();
    branches.iter().for_each(|&(from, to)| first_source[to] = first_source[to].min(from));

    let mut open_loops: Vec<Range<Position>> = Vec::new();
    // The scopes so far that no other encloses, in order.
    let mut outermost: Vec<Range<Position>> = Vec::new();
    for (end, source) in first_source.into_iter().enumerate() {
        let mut enclose = |mut start: Position, is_loop: bool| {
            while let Some(inner) = outermost.pop_if(|inner| inner.end > start) {
                start = start.min(inner.start);
            }
            outermost.push(start..end);
            nodes[start].scopes.push(Scope { is_loop, end });
        };
        while let Some(ended) = open_loops.pop_if(|open| open.end == end) {
            enclose(ended.start, true);
        }
        if source < end {
            enclose(source, false);
        }
        open_loops.extend(nodes.get(end).and_then(|node| node.loop_end).map(|loop_end| end..loop_end));
    }
}
