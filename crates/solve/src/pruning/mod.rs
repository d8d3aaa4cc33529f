//! Leaves out of a cheapest-first search the positions that can't lead to a better plan.
//!
//! There are two ways: `dominance`, and `branch_and_bound`. Each works from what the `prover` shows of the rules, and
//! in a large search from what the game declares too.

mod bound;
mod branch_and_bound;
mod dominance;
mod front;
mod fronts;
mod prover;
mod schedule;

use turnwright_explore::{Filter, Keys, Level, Store};
use turnwright_number::Number;
use turnwright_prove::Order;
use turnwright_space::State;

pub use self::bound::Bound;
use self::branch_and_bound::BranchAndBound;
use self::dominance::Dominance;
pub use self::fronts::{Axis, Fronts, clock, declared};
pub use self::prover::{Prover, axes};
use self::schedule::Schedule;
use crate::problem::Problem;
use crate::proof::Finding;

/// A search leans on no declaration until it has stored this many positions, so a small fight is proved outright.
const SMALL_FIGHT: usize = 1 << 16;

/// If proved dominance leaves fewer positions of a batch than this, more pruning would not repay its work.
const WIDE: usize = 1 << 9;

/// The work that each stored position earns for a proof of dominance.
const WORK_PER_POSITION: usize = 8;

pub struct Pruning<'a> {
    problem: &'a Problem<'a>,
    prover: Prover<'a>,
    schedule: Schedule,
    proved: Option<(Vec<Order>, Dominance<'a>)>,
    /// By `prefer`, or by the limit on rounds alone.
    declared: Option<Dominance<'a>>,
    bounds: BranchAndBound<'a>,
    /// How many positions are stored before a declaration is leaned on.
    small_fight: usize,
}

impl<'a> Pruning<'a> {
    /// `start` is the fight at the search's first position.
    pub fn new(problem: &'a Problem<'a>, start: State) -> Pruning<'a> {
        let small_fight = SMALL_FIGHT.min(problem.meter.max_positions() / 4);
        Pruning {
            problem,
            prover: Prover::new(problem, start),
            schedule: Schedule::new(problem.space.short_cuts.monotone_stats, problem.question.eager, WORK_PER_POSITION),
            proved: None,
            declared: Dominance::new(problem, declared(problem.preferences())),
            bounds: BranchAndBound::new(problem, small_fight),
            small_fight,
        }
    }

    /// What no plan can beat, if that is known.
    pub fn floor(&self) -> Option<&Number> {
        self.bounds.floor()
    }

    /// What a plan that it has found costs. It keeps only what may beat that, or tie where ties are wanted.
    pub fn ceiling(&self) -> Option<&Number> {
        self.bounds.ceiling()
    }

    /// Says what the answer rests on, given the least cost of what still waits to be visited.
    pub fn report(&mut self, waiting: Option<&Number>, finding: &mut Finding) {
        if let Some((orders, _)) = self.proved.as_ref().filter(|(_, dominance)| dominance.has_pruned()) {
            finding.lemmas = self.prover.describe_orders(orders);
        }
        if self.declared.as_ref().is_some_and(Dominance::has_pruned) {
            finding.assumes = self.problem.preferences().iter().map(|declared| declared.text.clone()).collect();
        }
        self.bounds.report(&self.prover, waiting, finding);
    }

    fn prove_dominance(&mut self, positions: usize) {
        let Some(orders) = self.schedule.attempt(positions, |work| self.prover.orders(work)) else { return };
        let is_proved = |cell| axes(&orders).any(|axis| axis == cell);
        if declared(self.problem.preferences()).all(is_proved) {
            self.declared.take_if(|it| !it.has_pruned());
        }
        let dominance = Dominance::new(self.problem, axes(&orders));
        self.proved = dominance.map(|dominance| (orders, dominance));
    }
}

impl Filter for Pruning<'_> {
    fn keep(&mut self, store: &Store, keys: &Keys, level: Level<'_>) -> Option<Vec<usize>> {
        if self.is_idle(store, level.cost) {
            return None;
        }
        self.prove_dominance(store.len());
        let mut kept = (0..keys.len()).collect();
        self.bounds.prune(store, keys, level.cost, &mut kept);
        self.proved.iter_mut().for_each(|(_, dominance)| dominance.prune(store, keys, level.first, &mut kept));
        let is_wide = |kept: &[usize]| kept.len() >= WIDE || self.problem.question.eager;
        if store.len() >= self.small_fight && (self.proved.is_none() || is_wide(&kept)) {
            self.declared.iter_mut().for_each(|dominance| dominance.prune(store, keys, level.first, &mut kept));
        }
        if self.bounds.is_due(store.len()) && is_wide(&kept) {
            self.bounds.improve(&self.prover, store.len());
            self.bounds.prune(store, keys, level.cost, &mut kept);
        }
        Some(kept)
    }

    fn keeps_no_repeats(&self) -> bool {
        self.proved.as_ref().is_some_and(|(_, dominance)| dominance.covers_the_store() && dominance.has_pruned())
    }

    fn is_idle(&self, store: &Store, cost: &Number) -> bool {
        let is_due = self.schedule.is_due(store.len()) || self.bounds.is_due(store.len());
        !is_due
            && self.proved.iter().all(|(_, dominance)| dominance.is_resting(store))
            && self.declared.iter().all(|dominance| store.len() < self.small_fight || dominance.is_resting(store))
            && self.bounds.is_idle(cost)
    }

    fn bytes_with(&self, store: &Store, more: usize) -> u64 {
        let declared = self.declared.iter().filter(|_| store.len() >= self.small_fight);
        self.proved.iter().map(|(_, dominance)| dominance).chain(declared).map(|it| it.bytes_with(store, more)).sum()
    }
}
