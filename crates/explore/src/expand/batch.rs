//! The edges of some positions, before the positions that they lead to have numbers.

use crate::graph::{GraphPart, Node, ShapeId, Target};
use crate::store::{Keys, Table};

/// A position's shape, and how many edges it has.
pub(crate) type Expanded = (ShapeId, u32);

#[derive(Clone, Default)]
pub(crate) struct ExpandedBatch {
    pub positions: Vec<Expanded>,
    /// Where each edge leads. One that leads to no position has the key of the start, to which no edge leads.
    pub keys: Keys,
    /// The edges that lead to endings, or that were given up, in order.
    pub exits: Vec<(usize, Target)>,
}

impl ExpandedBatch {
    /// Adds the edges of another batch, from one of them on.
    pub fn add_edges(&mut self, other: &ExpandedBatch, first: usize) {
        let start = self.keys.len();
        self.exits.extend(other.exits_from(first).iter().map(|&(edge, exit)| (start + edge - first, exit)));
        self.keys.extend(&other.keys, first..other.keys.len());
    }

    /// Keeps only so many edges.
    pub fn truncate(&mut self, edges: usize) {
        self.keys.truncate(edges);
        self.exits.truncate(self.exits.len() - self.exits_from(edges).len());
    }

    /// The exits among the edges from this one on.
    #[inline]
    pub fn exits_from(&self, edge: usize) -> &[(usize, Target)] {
        &self.exits[self.exits.partition_point(|exit| exit.0 < edge)..]
    }

    /// Stores the positions that the edges lead to, in order.
    pub fn store_in(self, table: &mut Table) -> GraphPart {
        let nodes = table.insert_all(&self.keys);
        self.leading_to(nodes.into_iter().map(Target::node).collect())
    }

    /// Looks up the positions that the edges lead to, and stores none.
    pub fn find_in(self, table: &Table) -> GraphPart {
        let target = |found: Option<Node>| found.map_or(Target::UNKNOWN, Target::node);
        let targets = self.keys.iter().map(|key| target(table.find(key))).collect();
        self.leading_to(targets)
    }

    fn leading_to(self, mut targets: Vec<Target>) -> GraphPart {
        self.exits.into_iter().for_each(|(edge, exit)| targets[edge] = exit);
        GraphPart { positions: self.positions, targets }
    }

    pub fn bytes(&self) -> u64 {
        self.keys.bytes() + (size_of_val(self.exits.as_slice()) + 8 * self.keys.len()) as u64
    }
}
