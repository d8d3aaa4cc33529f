//! What each side takes at each choice, for saving as a policy.

use foldhash::HashMap;
use turnwright_explore::Pick;
use turnwright_explore::graph::{Graph, Node};
use turnwright_number::Number;

use crate::declarations::Declarations;
use crate::real::{Real, normalise, only_move};

const UNSET: u32 = u32::MAX;

/// Marks an index into the mixes.
const MIXED: u32 = 1 << 31;

pub(crate) struct Picks {
    /// For each position, an option or a mix.
    picks: Vec<u32>,
    mixes: Vec<Box<[Number]>>,
    /// For each later declaration, the first declaration that it was solved with.
    roots: HashMap<Node, Node>,
    /// Whether one position needs two picks, since a side knows there what the position doesn't hold.
    pub needs_memory: bool,
    pub bytes: usize,
}

impl Picks {
    pub fn new(graph: &Graph) -> Picks {
        let (mixes, roots) = Default::default();
        Picks { picks: vec![UNSET; graph.len()], mixes, roots, needs_memory: false, bytes: 4 * graph.len() }
    }

    pub fn get(&self, node: Node) -> Pick {
        match self.picks[node as usize] {
            UNSET => Pick::Pure(0),
            mix @ MIXED.. => Pick::Mixed(self.mixes[(mix - MIXED) as usize].clone()),
            option => Pick::Pure(option as usize),
        }
    }

    pub fn set_option(&mut self, node: Node, option: usize) {
        self.picks[node as usize] = option as u32;
    }

    /// Sets each choice of the tree below `root`.
    ///
    /// Two trees may share positions, if their roots differ only in what the first declaration overwrites. Roots with
    /// the same edges are one game, so the mixes of the one that was proved first serve for both.
    pub fn set_declarations<T: Real>(&mut self, graph: &Graph, root: Node, tree: &Declarations<T>, mixes: [&[T]; 2]) {
        let earlier = graph.targets(root).iter().find_map(|target| self.roots.get(&target.as_node()?));
        if let Some(&twin) = earlier.filter(|&&earlier| graph.has_same_edges(earlier, root)) {
            self.picks[root as usize] = self.picks[twin as usize];
            return;
        }
        for (node, mut weights) in tree.behaviour(mixes) {
            let pick = match only_move(&weights) {
                None if weights.iter().any(T::is_positive) => {
                    normalise(&mut weights);
                    Pick::Mixed(weights.iter().map(T::weight).collect())
                }
                option => Pick::Pure(option.unwrap_or_default()),
            };
            if *self.roots.entry(node).or_insert(root) != root {
                self.needs_memory |= self.get(node) != pick;
            }
            self.bytes += 32;
            self.picks[node as usize] = match pick {
                Pick::Pure(option) => option as u32,
                Pick::Mixed(weights) => {
                    self.bytes += 48 + weights.iter().map(|it| size_of::<Number>() + it.heap_bytes()).sum::<usize>();
                    self.mixes.push(weights);
                    MIXED + self.mixes.len() as u32 - 1
                }
            };
        }
    }
}
