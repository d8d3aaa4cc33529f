//! From a game to its graph, breadth first.

use std::collections::VecDeque;
use std::ops::Range;

use turnwright_fight::words::thousands;

use crate::catalogue::Tables;
use crate::expand::{ExpandedBatch, Expander, Task};
use crate::graph::GraphPart;
use crate::player::EveryOption;
use crate::{Explorer, Failure, Player};

/// About the most answers that are tried between two looks at the budgets.
const ANSWERS_PER_BATCH: usize = 1 << 18;

/// A batch of no more positions than this is not worth halving.
const SMALL_BATCH: usize = 256;

/// How many pieces a batch is cut into for the threads.
const PIECES: usize = 24;

/// Positions whose edges are numbered, but have yet to join the graph.
struct Numbered {
    parts: Vec<GraphPart>,
    /// The first position after them.
    end: usize,
}

impl Numbered {
    fn push(&mut self, part: GraphPart) {
        self.end += part.positions.len();
        self.parts.push(part);
    }
}

impl Explorer<'_> {
    /// Finds the edges of at least this many positions, or of all.
    pub fn breadth_first(&mut self, wanted: usize) -> Result<(), Failure> {
        self.breadth_first_with(EveryOption, wanted)
    }

    /// The same, with only the options that a player takes.
    pub fn breadth_first_with(&mut self, player: impl Player, wanted: usize) -> Result<(), Failure> {
        let mut numbered = Numbered { parts: Vec::new(), end: self.graph.len() };
        let result = self.pipeline(player, wanted, &mut numbered);
        numbered.parts.into_iter().for_each(|part| self.graph.extend(part));
        result.and_then(|()| Ok(self.check(0, 0)?))
    }

    /// While one batch is expanded, the one before is numbered, and the one before that joins the graph.
    fn pipeline<P: Player>(&mut self, player: P, wanted: usize, numbered: &mut Numbered) -> Result<(), Failure> {
        let mut workers = self.expanders(player);
        let mut waiting = VecDeque::<(Range<usize>, ExpandedBatch)>::new();
        while numbered.end < wanted.min(self.positions()) {
            let (first, widest) =
                (waiting.back().map_or(numbered.end, |(nodes, _)| nodes.end), self.catalogue.widest.max(8));
            let size = if first < wanted { self.batch_size(numbered.end, widest) } else { 0 };
            let batch = first..self.positions().min(first + size);
            let more = (batch.end - self.graph.len()) * widest;
            self.make_room(more, more as u64 * 32)?;
            let (positions, piece) = (self.store.excerpt(batch.clone()), batch.len().div_ceil(PIECES).max(16));
            let bytes = self.batch_bytes() / PIECES as u64;
            let expand = |expander: &mut Expander<P>, nodes: Range<usize>| {
                let (tables, rounds) = (Tables::Shared(&self.catalogue, &self.store.layout), &|_| 0);
                let task =
                    Task { positions: &positions, nodes: nodes.clone(), rounds, usual_bytes: bytes, most_bytes: bytes };
                (nodes, expander.expand(tables, &task).0)
            };
            let mut ready = std::mem::take(&mut numbered.parts);
            let mut join = || ready.drain(..).for_each(|part| self.graph.extend(part));
            let mut number = || {
                while let Some((_, batch)) = waiting.pop_front_if(|(nodes, batch)| batch.positions.len() == nodes.len())
                {
                    numbered.push(batch.store_in(&mut self.store.table));
                }
            };
            let expanded = workers.map_beside(batch, piece, expand, &mut [&mut number, &mut join]);
            for (nodes, batch) in std::mem::replace(&mut waiting, expanded.into()) {
                numbered.push(batch.store_in(&mut self.store.table));
                while numbered.end < nodes.end {
                    let rest = self.expand_alone(workers.first(), (numbered.end..nodes.end, &|_| 0), 0)?;
                    self.check(rest.keys.len(), rest.bytes())?;
                    numbered.push(rest.store_in(&mut self.store.table));
                }
            }
            let edges = self.graph.edges() as u64;
            self.meter.report(self.store.len(), || format!("{} edges", thousands(edges)));
        }
        Ok(())
    }

    /// A batch leaves half of the positions that are waiting, so that there is a next one to expand.
    fn batch_size(&self, numbered: usize, widest: usize) -> usize {
        let answers = ANSWERS_PER_BATCH.min(self.meter.max_bytes() as usize / (2048 + 64 * self.store.key_bytes()));
        answers.div_ceil(widest).min(((self.positions() - numbered) / 2).max(SMALL_BATCH)).max(1)
    }
}
