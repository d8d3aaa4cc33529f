//! Visits positions in order of cost, as Dijkstra's algorithm does.
//!
//! Positions are numbered as they are visited, so a cost is kept once for a whole run of them, and all that a position
//! holds is its key and its parent. Threads only work out moves; what they find is stored in a fixed order, so nothing
//! depends on how many there are. Costs count from the first position.

mod harvest;
mod queue;

use std::ops::Range;

use turnwright_fight::Budget;
use turnwright_fight::words::figure;
use turnwright_number::Number;
use turnwright_search::{Crew, Halt, Id, Keys, Meter, Store};

use self::harvest::{Harvest, Successors, harvest};
use self::queue::{Batch, Queue};
use crate::problem::Problem;
use crate::stepper::Stepper;

/// The first position.
pub const ROOT: Id = 0;

/// The most moves that are made between two looks at the memory budget.
const MOVES_AT_ONCE: usize = 1 << 19;

/// The most positions in a batch. A sieve does best with many, but small ones are stored while others are expanded.
const SIFTED_BATCH: usize = 1 << 16;
const PLAIN_BATCH: usize = 1 << 13;

pub struct Explorer<'a> {
    pub problem: &'a Problem<'a>,
    pub crew: Crew<Stepper<'a>>,
    pub store: Store,
    pub levels: Levels,
    /// The cheapest way to the goal so far: its cost, and the position of its last move.
    pub win: Option<(Number, Id)>,
    /// The fight at the first position.
    pub start: Stepper<'a>,
    sieve: Option<&'a mut dyn Sieve>,
    parents: Vec<Id>,
    /// How many positions have had their options tried.
    expanded: usize,
    /// How many had been stored when work began on those that are now being expanded.
    in_hand: usize,
    queue: Queue,
    /// The least cost so far of any move that was given up, which might yet have reached the goal.
    unfinished: Option<Number>,
    most_options: usize,
}

/// Decides which positions are worth a visit.
pub trait Sieve {
    /// The indices of the keys that are, or `None` for all. The stored positions before `level` are cheaper than these,
    /// and the others cost the same.
    fn sift(&mut self, store: &Store, keys: &Keys, level: Id) -> Option<Vec<usize>>;

    /// The most bytes that it holds while it sifts `more` positions.
    fn bytes_with(&self, _store: &Store, _more: usize) -> u64 {
        0
    }
}

/// The cost of each position: the first id at each cost, in rising order.
pub struct Levels(Vec<(Id, Number)>);

/// Why the search can't go on, and the position whose move was being made.
pub struct Snag {
    pub halt: Halt,
    pub at: Option<Id>,
}

impl<'a> Explorer<'a> {
    /// `start` has just arrived at the first position.
    pub fn new(problem: &'a Problem<'a>, start: Stepper<'a>, sieve: Option<&'a mut dyn Sieve>, threads: usize) -> Self {
        let (mut store, mut stepper) = (Store::default(), start.clone());
        let place = stepper.capture(|| Number::ZERO);
        store.intern(place, &stepper.words);
        Explorer {
            problem,
            crew: Crew::new(stepper, threads),
            store,
            levels: Levels(vec![(ROOT, Number::ZERO)]),
            win: None,
            start,
            queue: Queue::in_batches_of(if sieve.is_some() { SIFTED_BATCH } else { PLAIN_BATCH }),
            sieve,
            parents: vec![ROOT],
            expanded: 0,
            in_hand: 0,
            unfinished: None,
            most_options: 1,
        }
    }

    /// The least that a way to the goal can cost if it hasn't been found yet, or `None` if all have been.
    pub fn bound(&self) -> Option<&Number> {
        self.next_cost().into_iter().chain(&self.unfinished).min()
    }

    /// Does a little more of the work. After a snag, only the bound from before it holds.
    pub fn advance(&mut self, meter: &mut Meter<'_>) -> Result<(), Snag> {
        if self.next_cost() != self.bound() {
            return Err(Budget::Steps.into());
        }
        meter.report(self.store.len(), || self.progress());
        if self.expanded < self.store.len() { self.expand(meter) } else { Ok(self.visit(meter)?) }
    }

    /// The positions from the first to `id`.
    pub fn ancestry(&self, id: Id) -> Vec<Id> {
        let parent = |&id: &Id| (id != ROOT).then(|| self.parents[id as usize]);
        let mut ids: Vec<Id> = std::iter::successors(Some(id), parent).collect();
        ids.reverse();
        ids
    }

    /// The most bytes that it holds while it takes `more` positions.
    pub fn bytes_with(&self, more: usize) -> u64 {
        let lists = (self.parents.len() + more) * size_of::<Id>() + size_of_val(self.levels.0.as_slice());
        let sieve = self.sieve.as_ref().map_or(0, |sieve| sieve.bytes_with(&self.store, more));
        let numbers = self.problem.space.executable.big_number_bytes();
        self.store.bytes_with(more) + self.queue.bytes(self.store.key_bytes()) + lists as u64 + sieve + numbers
    }

    /// The next of `ids` to work on together, how many of them a thread takes at a time, and the bytes that it may take.
    pub fn share_out(&self, ids: Range<usize>, meter: &Meter<'_>) -> (Range<usize>, usize, u64) {
        let executable = &self.problem.space.executable;
        let move_bytes = executable.max_width() * size_of::<i64>() + 96;
        let moves = MOVES_AT_ONCE.min(meter.max_bytes() as usize / 16 / move_bytes);
        let most = (moves / self.most_options).max(1);
        let ids = ids.start..ids.end.min(ids.start + most);
        let machines = 2 * meter.control().threads.min(ids.len()) * executable.machine_bytes();
        let bytes = ids.len() * self.most_options * move_bytes + machines;
        (ids, most.div_ceil(16).min(128), bytes as u64)
    }

    fn next_cost(&self) -> Option<&Number> {
        if self.expanded < self.store.len() { Some(self.levels.last()) } else { self.queue.cost() }
    }

    fn progress(&self) -> String {
        let (objective, order) = (&self.problem.question.objective, &self.problem.order);
        let reached = figure(&(&order.read(&self.start.fight) + self.levels.last()));
        match self.problem.costs[0].never_falls && !objective.is_rounds() {
            true => format!("{} at least {reached}", objective.measure),
            false => format!("round {reached}"),
        }
    }

    /// Takes the cheapest batch from the queue, and keeps what the sieve lets through.
    fn next_batch(&mut self) -> Option<Batch> {
        let (cost, batch) = self.queue.pop()?;
        if cost != *self.levels.last() {
            self.levels.0.push((self.store.len() as Id, cost));
        }
        let level = self.levels.0.last().map_or(ROOT, |level| level.0);
        let sifted = self.sieve.as_mut().and_then(|sieve| sieve.sift(&self.store, &batch.keys, level));
        Some(sifted.map(|indices| batch.only(&indices)).unwrap_or(batch))
    }

    /// Stores the new positions of the next batch.
    fn visit(&mut self, meter: &Meter<'_>) -> Result<(), Budget> {
        meter.check(self.store.len(), self.bytes_with(self.queue.next_len()))?;
        let Some(batch) = self.next_batch() else { return Ok(()) };
        let mut done = 0;
        while done < batch.parents.len() {
            let room = meter.max_positions().saturating_sub(self.store.len());
            if room == 0 && self.store.find(batch.keys.get(done)).is_none() {
                return Err(Budget::Positions);
            }
            let part = done..batch.parents.len().min(done + room.max(1));
            done = part.end;
            batch.insert(part, self.store.table(), &mut self.parents);
        }
        Ok(())
    }

    /// Tries the options of some positions, and may store the next batch meanwhile.
    fn expand(&mut self, meter: &Meter<'_>) -> Result<(), Snag> {
        let (order, so_far) = (&self.problem.order, self.levels.last().clone());
        let is_hand_empty = self.expanded == self.in_hand;
        // This is decided once for all that were stored together, so it doesn't turn on how memory lets them be shared
        // out. A sieve waits instead, since it prunes more from a fuller batch.
        let stores_ahead = is_hand_empty
            && self.sieve.is_none()
            && self.queue.cost() == Some(&so_far)
            && self.store.len() + self.queue.next_len() <= meter.max_positions();
        if is_hand_empty {
            self.in_hand = self.store.len();
        }
        let (ids, piece, bytes) = self.share_out(self.expanded..self.in_hand, meter);
        meter.check(self.store.len(), self.bytes_with(if stores_ahead { self.queue.next_len() } else { 0 }) + bytes)?;
        let batch = if stores_ahead { self.next_batch() } else { None };
        let (store, table) = self.store.split(ids.clone());
        let harvests = self.crew.map_beside(
            ids.clone(),
            piece,
            |stepper, ids| harvest(stepper, &store, order, ids, &so_far),
            &mut [&mut || {
                batch.iter().for_each(|batch| batch.insert(0..batch.parents.len(), table, &mut self.parents))
            }],
        );
        for found in harvests {
            self.gather(found?, &so_far);
        }
        self.expanded = ids.end;
        Ok(())
    }

    fn gather(&mut self, harvest: Harvest, so_far: &Number) {
        self.most_options = self.most_options.max(harvest.most_options);
        let wins = self.win.take().into_iter().chain(harvest.win.map(|(cost, id)| (so_far + &cost, id)));
        self.win = wins.min();
        self.unfinished = self.unfinished.take().into_iter().chain(harvest.unfinished.map(|cost| so_far + &cost)).min();
        for (cost, Successors { parents, keys, strays }) in harvest.by_cost {
            let (cost, mut done) = (so_far + &cost, 0);
            for (index, place, words) in strays {
                let mut key = Keys::default();
                self.store.admit(place, &words, &mut key);
                self.queue.extend(&cost, &keys, &parents, done..index);
                self.queue.extend(&cost, &key, &parents[index..], 0..1);
                done = index + 1;
            }
            self.queue.extend(&cost, &keys, &parents, done..parents.len());
        }
    }
}

impl Levels {
    /// The cost at which a position was visited.
    pub fn cost_of(&self, id: Id) -> &Number {
        &self.0[self.0.partition_point(|level| level.0 <= id) - 1].1
    }

    fn last(&self) -> &Number {
        self.cost_of(Id::MAX)
    }
}

impl From<Budget> for Snag {
    fn from(budget: Budget) -> Snag {
        Snag { halt: budget.into(), at: None }
    }
}

impl From<Halt> for Snag {
    fn from(halt: Halt) -> Snag {
        Snag { halt, at: None }
    }
}
