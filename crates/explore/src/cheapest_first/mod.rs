//! Visits positions in order of cost, as Dijkstra's algorithm does.
//!
//! Positions are numbered as they are visited, so a cost is kept once for a whole run of them. All that a position holds
//! is its key and its parent. The dice must be seeded, and no move may cost less than nothing.

mod filter;
mod queue;
mod shifted_moves;
mod successors;

use std::ops::Range;

use turnwright_fight::Budget;
use turnwright_fight::words::figure;
use turnwright_number::Number;
use turnwright_space::ROUNDS;

pub use self::filter::{Filter, KeepAll, Level};
use self::queue::{Batch, Queue};
use self::successors::{Successors, Worker};
use crate::catalogue::Tables;
use crate::expand::Task;
use crate::graph::{Node, START};
use crate::player::EveryOption;
use crate::workers::Workers;
use crate::{Explorer, Failure};

/// The most moves that are made between two looks at the memory budget.
const MOVES_AT_ONCE: usize = 1 << 19;

/// How many batches a filter at work is given as one. It does best with many positions at once.
const FILTERED_BATCHES: usize = 8;

/// A search in order of one of the totals.
pub struct CheapestFirst<'a> {
    explorer: Explorer<'a>,
    workers: Workers<Worker>,
    total: usize,
    levels: Levels,
    /// For each stored position, the one whose move first led to it.
    parents: Vec<Node>,
    /// How many positions have had their options tried.
    expanded: usize,
    /// How many had been stored when work began on those that are now being expanded.
    in_hand: usize,
    queue: Queue,
    win: Option<(Number, Node)>,
    /// The least cost so far of any move that was given up, which might yet have reached the goal.
    unfinished: Option<Number>,
    most_options: usize,
}

/// The cost of each position: the first at each cost, in rising order.
struct Levels(Vec<(Node, Number)>);

impl<'a> CheapestFirst<'a> {
    /// `explorer` is new, and the cost is the total with this index.
    pub fn new(explorer: Explorer<'a>, total: usize) -> CheapestFirst<'a> {
        CheapestFirst {
            workers: Workers::new(
                Worker::new(explorer.start.clone(), total, explorer.meter.watch().clone(), explorer.cache_bytes()),
                explorer.threads(),
            ),
            explorer,
            total,
            queue: Queue::default(),
            levels: Levels(vec![(START, Number::ZERO)]),
            parents: vec![START],
            expanded: 0,
            in_hand: 0,
            win: None,
            unfinished: None,
            most_options: 1,
        }
    }

    pub fn explorer(&self) -> &Explorer<'a> {
        &self.explorer
    }

    /// The index of the total that is the cost.
    pub fn total(&self) -> usize {
        self.total
    }

    /// The cheapest way to the goal so far: its cost, and the position of its last move.
    pub fn win(&self) -> Option<&(Number, Node)> {
        self.win.as_ref()
    }

    /// The least that a way to the goal can cost if it hasn't been found yet, or `None` if all have been.
    pub fn bound(&self) -> Option<&Number> {
        self.next_cost().into_iter().chain(&self.unfinished).min()
    }

    /// Does a little more of the work. After a failure, only the bound from before it holds.
    pub fn advance(&mut self, filter: &mut dyn Filter) -> Result<(), Failure> {
        if self.next_cost() != self.bound() {
            return Err(Budget::Steps.into());
        }
        let (Explorer { meter, store, start, .. }, reached) = (&mut self.explorer, self.levels.last());
        meter.report(store.len(), || match start.0.space().total_names().nth(self.total) {
            Some(name) if self.total != ROUNDS => format!("{name} at least {}", figure(reached)),
            _ => format!("round {}", figure(reached)),
        });
        if self.expanded < store.len() { self.expand(filter) } else { Ok(self.visit(filter)?) }
    }

    /// The positions on the way to `node`, from the first to itself, each with its cost.
    pub fn path_to(&self, node: Node) -> Vec<(Node, &Number)> {
        let ancestors = std::iter::successors(Some(node), |&node| Some(self.parents[node as usize]));
        let mut path: Vec<_> =
            ancestors.take_while(|&node| node != START).map(|it| (it, self.levels.cost_of(it))).collect();
        path.reverse();
        path
    }

    /// Makes the moves of every stored position again, and this time keeps them as the explorer's graph.
    pub fn link(&mut self) -> Result<(), Failure> {
        let mut workers = self.explorer.expanders(EveryOption);
        while !self.explorer.is_done() {
            let (nodes, piece, bytes) = self.share_out(self.explorer.graph.len()..self.explorer.positions());
            let other_bytes = self.own_bytes(0, &KeepAll) + self.explorer.graph.bytes();
            self.explorer.check(0, other_bytes)?;
            let (explorer, rounds) = (&mut self.explorer, |node| self.levels.rounds_at(node));
            explorer.meter.report(nodes.start, || "comparing plans".into());
            let (Explorer { store, catalogue, .. }, positions) = (&*explorer, explorer.store.excerpt(nodes.clone()));
            let parts = workers.map(nodes, piece, |expander, nodes| {
                let (tables, end) = (Tables::Shared(catalogue, &store.layout), nodes.end);
                let task =
                    Task { positions: &positions, nodes, rounds: &rounds, usual_bytes: bytes, most_bytes: bytes };
                (end, expander.expand(tables, &task).0.find_in(&store.table))
            });
            for (end, part) in parts {
                explorer.graph.extend(part);
                while explorer.graph.len() < end {
                    let rest =
                        explorer.expand_alone(workers.first(), (explorer.graph.len()..end, &rounds), other_bytes)?;
                    explorer.graph.extend(rest.find_in(&explorer.store.table));
                }
            }
        }
        // Only the graph is of use from here on.
        self.queue = Queue::default();
        Ok(())
    }

    /// The most bytes that it holds beside the explorer's while it takes `more` positions.
    fn own_bytes(&self, more: usize, filter: &dyn Filter) -> u64 {
        let store = &self.explorer.store;
        let lists = (self.parents.len() + more) * size_of::<Node>() + size_of_val(self.levels.0.as_slice());
        self.queue.bytes(store.key_bytes()) + lists as u64 + filter.bytes_with(store, more)
    }

    /// The next of `nodes` to work on together, how many of them a thread takes at a time, and the bytes for those.
    fn share_out(&self, nodes: Range<usize>) -> (Range<usize>, usize, u64) {
        let (bytes, move_bytes) = (self.explorer.batch_bytes(), 4 * (self.explorer.store.key_bytes() + 16));
        let most = (MOVES_AT_ONCE.min(bytes as usize / move_bytes) / self.most_options).max(1);
        let (nodes, piece) = (nodes.start..nodes.end.min(nodes.start + most), most.div_ceil(16).min(128));
        let pieces = nodes.len().div_ceil(piece) as u64;
        (nodes, piece, bytes / 2 / pieces)
    }

    fn next_cost(&self) -> Option<&Number> {
        if self.expanded < self.explorer.positions() { Some(self.levels.last()) } else { self.queue.cost() }
    }

    /// Takes the cheapest batches from the queue, and keeps what the filter lets through.
    fn next_batch(&mut self, batches: usize, filter: &mut dyn Filter) -> Option<Batch> {
        let ((cost, batch), store) = (self.queue.pop(batches)?, &self.explorer.store);
        if cost != *self.levels.last() {
            self.levels.0.push((store.len() as Node, cost));
        }
        let (first, cost) = self.levels.0.last()?;
        let kept = filter.keep(store, &batch.keys, Level { first: *first, cost });
        Some(kept.map(|indices| batch.only(&indices, filter.keeps_no_repeats())).unwrap_or(batch))
    }

    /// Whether the filter would keep all of the next batch without a look.
    fn is_idle(&self, filter: &dyn Filter) -> bool {
        self.queue.cost().is_none_or(|cost| filter.is_idle(&self.explorer.store, cost))
    }

    /// How many more positions may be stored.
    fn room(&self) -> usize {
        (self.explorer.meter.max_positions() + 1).saturating_sub(self.explorer.positions())
    }

    /// Stores the new positions of the next batch.
    fn visit(&mut self, filter: &mut dyn Filter) -> Result<(), Budget> {
        let batches = if self.is_idle(filter) { 1 } else { FILTERED_BATCHES };
        let more = self.queue.next_len(batches);
        self.explorer.make_room(more, self.own_bytes(more, filter))?;
        let Some(batch) = self.next_batch(batches, filter) else { return Ok(()) };
        let mut done = 0;
        while done < batch.parents.len() {
            if self.room() == 0 && !self.explorer.store.contains(batch.keys.get(done)) {
                return Err(Budget::Positions);
            }
            let part = done..batch.parents.len().min(done + self.room().max(1));
            done = part.end;
            batch.store_in(part, &mut self.explorer.store.table, &mut self.parents);
        }
        Ok(())
    }

    /// Tries the options of some positions, and may store the next batch meanwhile.
    fn expand(&mut self, filter: &mut dyn Filter) -> Result<(), Failure> {
        let (so_far, is_hand_empty) = (self.levels.last().clone(), self.expanded == self.in_hand);
        // This is decided once for all that were stored together, so it doesn't turn on how memory lets them be shared
        // out. A filter at work waits instead, since it prunes more from a fuller batch.
        let stores_ahead = is_hand_empty
            && self.is_idle(filter)
            && self.queue.cost() == Some(&so_far)
            && self.queue.next_len(1) <= self.room();
        if is_hand_empty {
            self.in_hand = self.explorer.positions();
        }
        let (nodes, piece, bytes) = self.share_out(self.expanded..self.in_hand);
        let more = if stores_ahead { self.queue.next_len(1) } else { 0 };
        self.explorer.make_room(more, self.own_bytes(more, filter))?;
        let batch = if stores_ahead { self.next_batch(1, filter) } else { None };
        let rounds = so_far.to_i64().unwrap_or(0);
        let Explorer { store, catalogue, .. } = &mut self.explorer;
        let positions = store.excerpt(nodes.clone());
        let expand = |worker: &mut Worker, nodes: Range<usize>| {
            let (tables, end) = (Tables::Shared(catalogue, &store.layout), nodes.end);
            let task =
                Task { positions: &positions, nodes, rounds: &|_| rounds, usual_bytes: bytes, most_bytes: bytes };
            (end, worker.expand(tables, &task).0)
        };
        let mut insert = || {
            batch.iter().for_each(|batch| batch.store_in(0..batch.parents.len(), &mut store.table, &mut self.parents))
        };
        for (end, found) in self.workers.map_beside(nodes, piece, expand, &mut [&mut insert]) {
            self.gather(found, &so_far);
            while self.expanded < end {
                let (rest, bytes) = (self.expanded..end, self.own_bytes(0, filter));
                let found = self.explorer.exclusively((rest, &|_| rounds), bytes, |tables, task| {
                    let (found, result) = self.workers.first().expand(tables, task);
                    (found.expanded, found, result)
                })?;
                self.gather(found, &so_far);
            }
        }
        Ok(())
    }

    fn gather(&mut self, found: Successors, so_far: &Number) {
        self.expanded += found.expanded;
        self.most_options = self.most_options.max(found.most_options);
        self.win = self.win.take().into_iter().chain(found.win.map(|(cost, node)| (so_far + &cost, node))).min();
        self.unfinished = self.unfinished.take().into_iter().chain(found.unfinished.map(|cost| so_far + &cost)).min();
        found.by_cost.iter().for_each(|(cost, batch)| self.queue.extend(&(so_far + cost), batch));
    }
}

impl Levels {
    fn cost_of(&self, node: Node) -> &Number {
        &self.0[self.0.partition_point(|level| level.0 <= node) - 1].1
    }

    /// In a race the cost is the rounds.
    fn rounds_at(&self, node: Node) -> i64 {
        self.cost_of(node).to_i64().unwrap_or(0)
    }

    fn last(&self) -> &Number {
        self.cost_of(Node::MAX)
    }
}
