//! From a game to its graph, breadth first.

use std::collections::VecDeque;
use std::ops::Range;

use turnwright_fight::words::thousands;

use crate::catalogue::{Catalogue, Halt, Tables};
use crate::expand::{ExpandedBatch, Expander, Task};
use crate::graph::GraphPart;
use crate::player::EveryOption;
use crate::store::KeyLayout;
use crate::{Explorer, Failure, Player};

/// About the most answers that are tried between two looks at the budgets.
const ANSWERS_PER_BATCH: usize = 1 << 18;

/// A batch of no more positions than this is not worth halving.
const SMALL_BATCH: usize = 256;

/// How many pieces a batch is cut into for the threads.
const PIECES: usize = 24;

/// The most positions of one piece that a thread passes over, because they have something that has no number yet.
const MOST_SKIPPED: usize = 16;

/// Batches grow while the threads leave out no more than one position in so many.
const POSITIONS_PER_GAP: usize = 32;

/// Some positions in a row, with the edges of as many of them as have been expanded.
type Segment = (Range<usize>, ExpandedBatch);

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
        let (mut waiting, mut most) = (VecDeque::<Segment>::new(), SMALL_BATCH);
        while numbered.end < wanted.min(self.positions()) {
            let (first, widest) =
                (waiting.back().map_or(numbered.end, |(nodes, _)| nodes.end), self.catalogue.widest.max(8));
            let size = if first < wanted { self.batch_size(numbered.end, widest).min(most) } else { 0 };
            let batch = first..self.positions().min(first + size);
            let more = (batch.end - self.graph.len()) * widest;
            self.make_room(more, more as u64 * 32)?;
            let (positions, piece) = (self.store.excerpt(batch.clone()), batch.len().div_ceil(PIECES).max(16));
            let bytes = self.batch_bytes() / PIECES as u64;
            let expand = |expander: &mut Expander<P>, nodes: Range<usize>| {
                let task = Task { positions: &positions, nodes, rounds: &|_| 0, usual_bytes: bytes, most_bytes: bytes };
                expand_piece(expander, (&self.catalogue, &self.store.layout), task)
            };
            let mut ready = std::mem::take(&mut numbered.parts);
            let mut join = || ready.drain(..).for_each(|part| self.graph.extend(part));
            let mut number = || {
                while let Some((_, batch)) = waiting.pop_front_if(|(nodes, batch)| batch.positions.len() == nodes.len())
                {
                    numbered.push(batch.store_in(&mut self.store.table));
                }
            };
            let expanded = workers.map_beside(batch.clone(), piece, expand, &mut [&mut number, &mut join]);
            for (nodes, batch) in waiting.drain(..) {
                numbered.push(batch.store_in(&mut self.store.table));
                while numbered.end < nodes.end {
                    let rest = self.expand_alone(workers.first(), (numbered.end..nodes.end, &|_| 0), 0)?;
                    self.check(rest.keys.len(), rest.bytes())?;
                    numbered.push(rest.store_in(&mut self.store.table));
                }
            }
            // Much of a batch may meet the same new thing, which then leaves one thread to do it all. A small batch has
            // it numbered sooner.
            let done: usize = expanded.iter().flatten().map(|(_, batch)| batch.positions.len()).sum();
            let has_many_gaps = (batch.len() - done) * POSITIONS_PER_GAP > batch.len();
            most = if has_many_gaps { batch.len() / 2 } else { most.max(2 * batch.len()) }.max(SMALL_BATCH);
            self.fill_gaps(workers.first(), expanded.into_iter().flatten(), &mut waiting);
            let edges = self.graph.edges() as u64;
            self.meter.report(self.store.len(), || format!("{} edges", thousands(edges)));
        }
        Ok(())
    }

    /// Adds segments to those that wait, and expands the positions that the threads left out. It stops doing that at the
    /// first that fails or is large, so the rest wait for their turn, and all is numbered in the order of the positions.
    fn fill_gaps<P: Player>(
        &mut self,
        expander: &mut Expander<P>,
        segments: impl Iterator<Item = Segment>,
        waiting: &mut VecDeque<Segment>,
    ) {
        let (mut is_whole, mut bytes) = (true, 0);
        for (nodes, batch) in segments {
            let gap = nodes.start + batch.positions.len()..nodes.end;
            waiting.push_back((nodes.start..gap.start, batch));
            if !gap.is_empty() {
                let may_fill = is_whole && bytes < self.batch_bytes();
                let filled = may_fill.then(|| self.expand_alone(expander, (gap.clone(), &|_| 0), bytes).ok());
                let batch = filled.flatten().unwrap_or_default();
                (is_whole, bytes) = (batch.positions.len() == gap.len(), bytes + batch.bytes());
                waiting.push_back((gap, batch));
            }
        }
    }

    /// A batch leaves half of the positions that are waiting, so that there is a next one to expand.
    fn batch_size(&self, numbered: usize, widest: usize) -> usize {
        let answers = ANSWERS_PER_BATCH.min(self.meter.max_bytes() as usize / (2048 + 64 * self.store.key_bytes()));
        answers.div_ceil(widest).min(((self.positions() - numbered) / 2).max(SMALL_BATCH)).max(1)
    }
}

/// Each segment but the last ends at a position that was skipped.
fn expand_piece<P: Player>(
    expander: &mut Expander<P>,
    (catalogue, layout): (&Catalogue, &KeyLayout),
    mut task: Task<'_>,
) -> Vec<Segment> {
    let mut segments = Vec::new();
    while !task.nodes.is_empty() {
        let (batch, result) = expander.expand(Tables::Shared(catalogue, layout), &task);
        let skips = matches!(result, Err(Halt::Unnumbered)) && segments.len() < MOST_SKIPPED;
        let end = if skips { task.nodes.start + batch.positions.len() + 1 } else { task.nodes.end };
        task.usual_bytes = task.usual_bytes.saturating_sub(batch.bytes());
        segments.push((std::mem::replace(&mut task.nodes.start, end)..end, batch));
    }
    segments
}
