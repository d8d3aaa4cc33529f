//! What has been found of a space so far.

use std::ops::Range;
use std::sync::Arc;

use turnwright_fight::{Budget, bug};
use turnwright_machine::Place;
use turnwright_space::{Abort, Arrival, Ending, Space, State};

use crate::catalogue::{Catalogue, Halt, Tables};
use crate::expand::{ExpandedBatch, Expander, Task};
use crate::graph::{Graph, Node, Target};
use crate::workers::Workers;
use crate::{Allowance, Meter, Player, Store};

/// The place of [`START`](crate::graph::START), whose key is all zeros.
const BEFORE: Place = Place(u64::MAX);

/// The most that a thread keeps in its edge cache, its packers and its templates.
const CACHE_BYTES: usize = 16 << 20;

/// Some positions, with the rounds begun by each in a race.
type Nodes<'a> = (Range<usize>, &'a (dyn Fn(Node) -> i64 + Sync));

/// The positions that have been met, and the edges that have been kept.
pub struct Explorer<'a> {
    pub(crate) start: (State, Arrival),
    pub(crate) store: Store,
    pub(crate) graph: Graph,
    pub(crate) catalogue: Catalogue,
    pub(crate) meter: Meter<'a>,
}

/// Why exploring can't go on.
#[derive(Debug)]
pub struct Failure {
    pub abort: Abort,
    /// The position whose move was being made, if it was that.
    pub at: Option<Node>,
}

impl<'a> Explorer<'a> {
    /// `start` is a fight that has just [begun](State::begin), with where it arrived. Its limits bound every move.
    pub fn new(start: (State, Arrival), meter: Meter<'a>) -> Explorer<'a> {
        let (mut store, meter) = (Store::default(), meter.holding(start.0.space().bytes));
        store.intern(BEFORE, &[]);
        Explorer { start, store, graph: Graph::default(), catalogue: Catalogue::default(), meter }
    }

    pub fn space(&self) -> &Arc<Space> {
        self.start.0.space()
    }

    /// The fight at its first position, or at its end if it has none.
    pub fn start(&self) -> &State {
        &self.start.0
    }

    pub fn meter(&self) -> &Meter<'a> {
        &self.meter
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The endings, as the graph numbers them.
    pub fn endings(&self) -> &[Ending] {
        &self.catalogue.endings
    }

    /// How many positions have been met.
    pub fn positions(&self) -> usize {
        self.store.len()
    }

    /// Whether every position has its edges.
    pub fn is_done(&self) -> bool {
        self.graph.len() == self.positions()
    }

    /// The budgets that are left for analysing the graph.
    pub fn allowance(&self) -> Allowance {
        Allowance::new(self.meter.watch().clone(), self.meter.max_bytes().saturating_sub(self.bytes_with(0)))
    }

    /// Takes a state to a stored position, outside a race.
    pub fn restore(&self, state: &mut State, node: Node) {
        let mut words = Vec::new();
        state.restore(self.store.get(node, &mut words), &mut words, || 0);
    }

    /// What the graph calls the position or the ending that a state has arrived at, if that has been met.
    pub fn locate(&self, state: &mut State, arrival: Arrival) -> Result<Option<Target>, Abort> {
        Ok(match arrival {
            Arrival::Position => {
                let mut words = Vec::new();
                self.store.locate(state.capture(&mut words)?, &words).map(Target::node)
            }
            Arrival::End => {
                let mut ending = Ending::default();
                state.read_ending(&mut ending);
                self.catalogue.ending_ids.get(&ending).map(|&ending| Target::ending(ending))
            }
            Arrival::Unfinished => None,
        })
    }

    /// The most bytes that it holds while it takes `more` positions.
    pub fn bytes_with(&self, more: usize) -> u64 {
        let numbers = self.space().executable.big_number_bytes();
        self.store.bytes_with(more) + self.graph.bytes() + self.catalogue.bytes as u64 + numbers
    }

    /// Fails if a budget has run out, or would with `more` positions or edges and some other bytes.
    pub(crate) fn check(&self, more: usize, other_bytes: u64) -> Result<(), Budget> {
        if self.positions() + more >= Target::LIMIT as usize - 1 || self.graph.edges() + more >= Graph::MAX_EDGES {
            return Err(Budget::Positions);
        }
        self.meter.check(self.positions() - 1, self.bytes_with(more) + other_bytes)
    }

    /// The same check, before some positions are stored. The table may use a share of what is spare to store them faster.
    pub(crate) fn make_room(&mut self, more: usize, other_bytes: u64) -> Result<(), Budget> {
        self.check(more, other_bytes)?;
        let spare = self.meter.max_bytes().saturating_sub(self.bytes_with(more) + other_bytes);
        self.store.table.direct_bytes = (self.meter.max_bytes() / 8).min(spare / 4);
        Ok(())
    }

    /// How many threads there is memory for.
    pub(crate) fn threads(&self) -> usize {
        let each = 3 * self.space().executable.machine_bytes();
        self.meter.control().threads.min(self.meter.max_bytes() as usize / 8 / each).max(1)
    }

    /// An expander for each thread.
    pub(crate) fn expanders<P: Player>(&self, player: P) -> Workers<Expander<P>> {
        let expander = Expander::new(self.start.clone(), player, self.meter.watch().clone(), self.cache_bytes());
        Workers::new(expander, self.threads())
    }

    /// The bytes that each thread may keep in a cache. The meter leaves room for them.
    pub(crate) fn cache_bytes(&self) -> usize {
        CACHE_BYTES.min(self.meter.max_bytes() as usize / 32 / self.threads())
    }

    /// The bytes that the edges of one batch may take before they are stored. The meter leaves room for them.
    pub(crate) fn batch_bytes(&self) -> u64 {
        self.meter.max_bytes() / 16
    }

    /// Expands at least the first of some positions on this thread, and numbers all that is new about them.
    /// `other_bytes` are held meanwhile.
    pub(crate) fn expand_alone<P: Player>(
        &mut self,
        expander: &mut Expander<P>,
        nodes: Nodes<'_>,
        other_bytes: u64,
    ) -> Result<ExpandedBatch, Failure> {
        self.exclusively(nodes, other_bytes, |tables, task| {
            let (batch, result) = expander.expand(tables, task);
            (batch.positions.len(), batch, result)
        })
    }

    /// Gives `expand` the tables to itself. It says how many positions it did, what it found, and whether it halted.
    pub(crate) fn exclusively<T>(
        &mut self,
        (nodes, rounds): Nodes<'_>,
        other_bytes: u64,
        expand: impl FnOnce(Tables<'_>, &Task<'_>) -> (usize, T, Result<(), Halt>),
    ) -> Result<T, Failure> {
        self.check(0, other_bytes)?;
        // A key is held in the batch, then in a queue or a table, and twice over while a list grows.
        let most_bytes = self.meter.max_bytes().saturating_sub(self.bytes_with(0) + other_bytes) / 4;
        let (first, positions) = (nodes.start, self.store.excerpt(nodes.clone()));
        let task = Task { positions: &positions, nodes, rounds, usual_bytes: most_bytes / 8, most_bytes };
        let tables = Tables::Exclusive(&mut self.catalogue, &mut self.store.layout, &mut self.graph);
        match expand(tables, &task) {
            (_, found, Ok(())) => Ok(found),
            (done, _, Err(Halt::Abort(abort))) => Err(Failure { abort: *abort, at: Some((first + done) as Node) }),
            (.., Err(Halt::Unnumbered)) => Err(Abort::from(bug("a search could not number what it met")).into()),
        }
    }
}

impl From<Abort> for Failure {
    fn from(abort: Abort) -> Failure {
        Failure { abort, at: None }
    }
}

impl From<Budget> for Failure {
    fn from(budget: Budget) -> Failure {
        Abort::from(budget).into()
    }
}

impl From<Failure> for Abort {
    fn from(failure: Failure) -> Abort {
        failure.abort
    }
}
