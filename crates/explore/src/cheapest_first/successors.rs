//! Tries every option of some positions, and sorts where they lead by cost. This is the work that threads share.

use std::collections::BTreeMap;

use turnwright_fight::Watch;
use turnwright_machine::Cell;
use turnwright_number::Number;
use turnwright_space::{Arrival, Ending, NodeKind, State};

use super::queue::Batch;
use super::shifted_moves::{Lookup, Moves, ShiftedMoves};
use crate::Keys;
use crate::catalogue::{Halt, Tables};
use crate::expand::{ANSWERS_PER_LOOK, Task};
use crate::graph::{Node, START};
use crate::key_maker::KeyMaker;
use crate::restorer::Restorer;

/// Room for this many moves from each position spares most lists from growing.
const USUAL_OPTIONS: usize = 8;

/// How many positions are expanded between two looks at the clock.
const POSITIONS_PER_LOOK: usize = 16;

/// One thread's means of finding successors.
#[derive(Clone)]
pub(super) struct Worker {
    state: State,
    start: (State, Arrival),
    /// The total that is the cost.
    cost: Cell,
    watch: Watch,
    key_maker: KeyMaker,
    restorer: Restorer,
    shifted_moves: Option<ShiftedMoves>,
    ending: Ending,
}

/// Where the moves from some positions lead. Its costs are those of the moves alone.
#[derive(Default)]
pub(super) struct Successors {
    /// How many positions had all their options tried. Trying the next again only repeats some successors.
    pub expanded: usize,
    /// The positions at each cost, in the order found.
    pub by_cost: BTreeMap<Number, Batch>,
    /// The first of the cheapest moves that reach the goal, and the position that it is made in.
    pub win: Option<(Number, Node)>,
    /// The least that any unfinished move had cost when it was given up.
    pub unfinished: Option<Number>,
    pub most_options: usize,
    /// Most moves cost what the one before did, so its list is kept out of the map until the end.
    latest: (Number, Batch),
    /// That cost, if it is known to be a machine integer, which is quicker to compare.
    latest_whole: Option<i64>,
    /// The bytes of the lists in the map.
    other_bytes: u64,
}

impl Worker {
    pub fn new(start: (State, Arrival), total: usize, watch: Watch, cache_bytes: usize) -> Worker {
        let shifts = start.0.space().short_cuts.shifted_moves && start.0.is_traceable();
        let share = cache_bytes / (2 + usize::from(shifts));
        Worker {
            state: start.0.clone(),
            cost: start.0.space().total_cell(total).clone(),
            start,
            watch,
            key_maker: KeyMaker::holding(share),
            restorer: Restorer::holding(share),
            shifted_moves: shifts.then(|| ShiftedMoves::holding(share)),
            ending: Ending::default(),
        }
    }

    /// Expands positions in turn, until one halts.
    pub fn expand(&mut self, mut tables: Tables<'_>, task: &Task<'_>) -> (Successors, Result<(), Halt>) {
        let room = task.nodes.len() * USUAL_OPTIONS;
        let batch = Batch { keys: Keys::with_capacity(room), parents: Vec::with_capacity(room), is_new: false };
        let latest = (Number::ONE, batch);
        let (mut found, mut result) = (Successors { latest, ..Successors::default() }, Ok(()));
        for node in task.nodes.clone() {
            result = self.expand_one(node as Node, task, &mut tables, &mut found);
            found.expanded += usize::from(result.is_ok());
            if result.is_err() || found.bytes() > task.usual_bytes {
                break;
            }
        }
        found.by_cost.extend([std::mem::take(&mut found.latest)]);
        (found, result)
    }

    #[inline(always)]
    fn expand_one(
        &mut self,
        node: Node,
        task: &Task<'_>,
        tables: &mut Tables<'_>,
        found: &mut Successors,
    ) -> Result<(), Halt> {
        if node == START {
            self.state.clone_from(&self.start.0);
            return self.add(START, self.start.1, tables, found);
        }
        if found.expanded.is_multiple_of(POSITIONS_PER_LOOK) {
            self.watch.spent().map_or(Ok(()), Err)?;
        }
        let key = task.positions.key(node);
        match self.shifted_moves.as_mut().map(|cache| cache.get(key, tables.layout())) {
            Some(Lookup::Hit(moves, keys)) => {
                found.add_shifted(node, moves, keys);
                if cfg!(debug_assertions) {
                    let mut shifted = Successors::default();
                    shifted.add_shifted(node, moves, keys);
                    self.check_shifted(shifted, node, task, tables)?;
                }
            }
            Some(Lookup::Miss { is_worth_tracing: true }) => {
                let position = (key, self.run_moves(node, task, tables, found)?);
                self.shifted_moves
                    .iter_mut()
                    .for_each(|it| it.insert(&mut self.state, tables.layout(), position, &self.cost));
            }
            _ => _ = self.run_moves(node, task, tables, found)?,
        }
        Ok(())
    }

    /// Panics unless the machine makes the same moves.
    fn check_shifted(
        &mut self,
        shifted: Successors,
        node: Node,
        task: &Task<'_>,
        tables: &mut Tables<'_>,
    ) -> Result<(), Halt> {
        let mut run = Successors::default();
        self.run_moves(node, task, tables, &mut run)?;
        let listed = |Successors { by_cost, latest, most_options, win, unfinished, .. }: Successors| {
            let mut positions = BTreeMap::<_, Vec<_>>::new();
            for (cost, batch) in by_cost.into_iter().chain([latest]).filter(|(_, batch)| !batch.keys.is_empty()) {
                let unpack = |key| {
                    let mut words = Vec::new();
                    (tables.layout().unpack(key, &mut words), words)
                };
                positions.insert(cost, batch.keys.iter().map(unpack).collect());
            }
            (positions, most_options, win, unfinished)
        };
        assert_eq!(listed(shifted), listed(run));
        Ok(())
    }

    /// Tries a position's options on the machine, and gives how many there are.
    #[inline(never)]
    fn run_moves(
        &mut self,
        node: Node,
        task: &Task<'_>,
        tables: &mut Tables<'_>,
        found: &mut Successors,
    ) -> Result<usize, Halt> {
        self.restorer.restore(&mut self.state, tables.layout(), task.positions.key(node), &|| (task.rounds)(node));
        // With seeded dice, the only chance is the certain one between rounds.
        let (first, options) =
            if let NodeKind::Choice(choice) = self.state.open()? { (0, choice.options) } else { (1, 1) };
        found.most_options = found.most_options.max(options);
        let (mut next, end) = (first, first + options as i64);
        loop {
            let (until, (_, batch)) = (end.min(next + ANSWERS_PER_LOOK as i64), &mut found.latest);
            let costs_the_same =
                |memory: &[i64]| self.cost.read_in(memory).is_some_and(|cost| Some(cost) == found.latest_whole);
            let other =
                self.key_maker.add_while((&mut self.state, next..until), costs_the_same, tables, &mut batch.keys);
            batch.parents.resize(batch.keys.len(), node);
            next = match other? {
                Some((answer, arrival)) => self.add(node, arrival, tables, found).map(|()| answer + 1)?,
                None => until,
            };
            if next == end {
                return Ok(options);
            }
            if options > ANSWERS_PER_LOOK {
                task.check(&self.watch, found.bytes())?;
            }
        }
    }

    #[inline(never)]
    fn add(
        &mut self,
        parent: Node,
        arrival: Arrival,
        tables: &mut Tables<'_>,
        found: &mut Successors,
    ) -> Result<(), Halt> {
        if arrival != Arrival::Position {
            return self.add_exit(parent, arrival, tables, found);
        }
        let machine = self.state.machine();
        if found.latest_whole.is_none() || machine.read_whole(&self.cost) != found.latest_whole {
            found.switch_to(machine.read(&self.cost));
        }
        self.key_maker.add(&mut self.state, tables, &mut found.latest.1.keys)?;
        found.latest.1.parents.push(parent);
        Ok(())
    }

    fn add_exit(
        &mut self,
        parent: Node,
        arrival: Arrival,
        tables: &mut Tables<'_>,
        found: &mut Successors,
    ) -> Result<(), Halt> {
        let cost = self.state.machine().read(&self.cost);
        if arrival == Arrival::Unfinished {
            found.unfinished = found.unfinished.take().into_iter().chain([cost]).min();
        } else if self.state.has_met_goal() && found.win.as_ref().is_none_or(|(best, _)| cost < *best) {
            // A walk finds its way to the win by the ending's number.
            self.state.read_ending(&mut self.ending);
            tables.ending(&self.ending)?;
            found.win = Some((cost, parent));
        }
        Ok(())
    }
}

impl Successors {
    #[inline]
    fn bytes(&self) -> u64 {
        self.other_bytes + self.latest.1.bytes()
    }

    #[inline(always)]
    fn add_shifted(&mut self, parent: Node, moves: &Moves, keys: &Keys) {
        self.most_options = self.most_options.max(moves.options);
        let mut start = 0;
        for &(cost, end) in &moves.costs {
            if self.latest_whole != Some(cost) {
                self.switch_to(cost.into());
            }
            let batch = &mut self.latest.1;
            batch.keys.extend(keys, std::mem::replace(&mut start, end)..end);
            batch.parents.resize(batch.keys.len(), parent);
        }
    }

    #[inline(never)]
    fn switch_to(&mut self, cost: Number) {
        self.latest_whole = cost.to_i64();
        if cost == self.latest.0 {
            return;
        }
        let batch = self.by_cost.remove(&cost).unwrap_or_default();
        self.other_bytes = self.bytes() - batch.bytes();
        self.by_cost.extend([std::mem::replace(&mut self.latest, (cost, batch))]);
    }
}
