//! Grouping components so that no cycle in a group leads to another, and threads can solve them side by side.

use std::ops::Range;

use turnwright_explore::graph::{Components, Node};

/// A component's level is the most cycles that can be passed through after it.
pub(super) struct Levels {
    /// For each position, the most cycles on any way on from it, its own included.
    cycles_ahead: Vec<u32>,
    waiting: Vec<Waiting>,
}

/// A component. In this order, each comes after all that it leads to.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Waiting {
    level: u32,
    pub is_cyclic: bool,
    start: u32,
    end: u32,
}

impl Waiting {
    pub fn ranks(&self) -> Range<u32> {
        self.start..self.end
    }
}

impl Levels {
    pub const BYTES_PER_NODE: u64 = 4 + size_of::<Waiting>() as u64;

    pub fn new(nodes: usize) -> Levels {
        Levels { cycles_ahead: vec![0; nodes], waiting: Vec::new() }
    }

    /// Takes the next component, and gives whether it must wait. One that leads to no cycle needn't.
    #[inline]
    pub fn holds_back<I: Iterator<Item = Node>>(
        &mut self,
        (components, ranks, is_cyclic): (&Components, &Range<u32>, bool),
        edges: impl Fn(Node) -> I,
    ) -> bool {
        let members = components.members(ranks);
        let ahead =
            |level: u32, &node: &Node| edges(node).fold(level, |level, to| level.max(self.cycles_ahead[to as usize]));
        let level = if self.waiting.is_empty() { 0 } else { members.iter().fold(0, ahead) };
        if level == 0 && !is_cyclic {
            return false;
        }
        members.iter().for_each(|&node| self.cycles_ahead[node as usize] = level + u32::from(is_cyclic));
        self.waiting.push(Waiting { level, is_cyclic, start: ranks.start, end: ranks.end });
        true
    }

    /// The components that were held back, in groups: the single positions of a level, and then its cycles.
    pub fn groups(&mut self) -> impl Iterator<Item = &[Waiting]> {
        self.cycles_ahead = Vec::new();
        self.waiting.sort_unstable();
        self.waiting.chunk_by(|one, other| (one.level, one.is_cyclic) == (other.level, other.is_cyclic))
    }
}
