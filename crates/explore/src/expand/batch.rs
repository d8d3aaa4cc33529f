//! The edges of some positions, before the positions that they lead to have numbers.

use crate::graph::{GraphPart, Node, ShapeId, Target};
use crate::store::{Keys, Table};

#[derive(Default)]
pub(crate) struct ExpandedBatch {
    /// Each position's shape, and how many edges it has.
    pub positions: Vec<(ShapeId, u32)>,
    /// Where each edge leads. One that leads to no position has the key of the start, to which no edge leads.
    pub keys: Keys,
    /// The edges that lead to endings, or that were given up.
    pub exits: Vec<(usize, Target)>,
}

impl ExpandedBatch {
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
