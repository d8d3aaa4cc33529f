//! Prunes by lower bounds against the best plan in hand, which a beam search finds.
//!
//! With an optimal plan in hand, this stores the positions that A* must: those whose cost so far and bound add up to less
//! than the optimum. Unlike A*, it leaves the positions in order of cost, which dominance and the limit on rounds need.
//! It also needs only that a bound is true, and not that it is consistent from move to move.

use turnwright_explore::{Keys, Store};
use turnwright_number::Number;

use super::schedule::Schedule;
use super::{Bound, Prover};
use crate::beam_search::{Effort, beam_search};
use crate::problem::Problem;
use crate::proof::Finding;
use crate::route::Route;

/// A beam search may store an eighth as many positions as the search has, within these limits.
const LEAST_BEAM: usize = 1 << 12;
const MOST_BEAM: usize = 1 << 19;

pub struct BranchAndBound<'a> {
    problem: &'a Problem<'a>,
    proofs: Schedule,
    beams: Schedule,
    /// How many stored positions bring in the game's own bounds, until they have.
    trusts_at: Option<usize>,
    proved: Option<Placed<'a>>,
    declared: Option<Placed<'a>>,
    incumbent: Option<Route>,
    beam_width: usize,
}

/// A bound, with what it says of the first position.
struct Placed<'a> {
    bound: Bound<'a>,
    /// What is left from there, as the objective's word holds it.
    at_start: i64,
    /// What no plan can beat.
    floor: Number,
}

impl<'a> BranchAndBound<'a> {
    /// It leans on no declaration until `small_fight` positions are stored.
    pub fn new(problem: &'a Problem<'a>, small_fight: usize) -> BranchAndBound<'a> {
        // A move takes longer in a larger game, so a position has earned more.
        let work_per_position = 8 + problem.space.executable.code().ops.len() / 64;
        BranchAndBound {
            problem,
            proofs: Schedule::new(problem.space.short_cuts.lower_bound, problem.question.eager, work_per_position),
            beams: Schedule::new(true, true, 0),
            trusts_at: (!problem.lower_bounds().is_empty()).then_some(small_fight),
            proved: None,
            declared: None,
            incumbent: None,
            beam_width: 4,
        }
    }

    /// What no plan can beat.
    pub fn floor(&self) -> Option<&Number> {
        self.proved.iter().chain(&self.declared).map(|it| &it.floor).max()
    }

    /// What the best plan in hand costs.
    pub fn ceiling(&self) -> Option<&Number> {
        self.incumbent.as_ref().map(|route| &route.values[0])
    }

    /// Whether it is time to [improve](BranchAndBound::improve).
    pub fn is_due(&self, positions: usize) -> bool {
        self.proofs.is_due(positions)
            || self.trusts_at.is_some_and(|at| positions >= at)
            || self.wants_a_plan(positions)
    }

    fn wants_a_plan(&self, positions: usize) -> bool {
        self.beams.is_due(positions) && self.floor().is_some_and(|floor| self.ceiling().is_none_or(|best| floor < best))
    }

    /// Looks for a bound if it has none, and then for a better plan.
    pub fn improve(&mut self, prover: &Prover<'_>, positions: usize) {
        let space = self.problem.space;
        if let Some(gauges) = self.proofs.attempt(positions, |work| prover.lower_bound(work)) {
            self.proved = self.place(Bound::new(space, gauges), prover);
        }
        if self.trusts_at.take_if(|at| positions >= *at).is_some() {
            self.declared = self.place(Bound::declared(space, self.problem.lower_bounds()), prover);
        }
        if !self.wants_a_plan(positions) {
            return;
        }
        self.beams.put_off(positions);
        let effort = Effort { width: self.beam_width, positions: (positions / 8).clamp(LEAST_BEAM, MOST_BEAM) };
        // Whatever stopped a beam search will stop the search too, if it matters.
        if let Ok(found) = beam_search(self.problem, self.problem.criteria[0].total, effort) {
            self.incumbent = Route::cheaper(self.incumbent.take(), found);
            self.beam_width = MOST_BEAM.min(4 * self.beam_width);
        }
    }

    /// Whether it is not worth a look at positions of this cost. Few are further from a win than the first was.
    pub fn is_idle(&self, cost: &Number) -> bool {
        self.most_left(cost).is_none_or(|most| self.proved.iter().chain(&self.declared).all(|it| it.at_start <= most))
    }

    /// Takes out of `kept` the indices of the keys that can't lead to a plan that is wanted.
    pub fn prune(&mut self, store: &Store, keys: &Keys, cost: &Number, kept: &mut Vec<usize>) {
        let Some(most) = self.most_left(cost) else { return };
        for placed in self.proved.iter_mut().chain(&mut self.declared).filter(|it| it.at_start > most) {
            placed.bound.prune(store, keys, most, kept);
        }
    }

    /// Says which bounds the answer rests on, given the least cost of what still waits to be visited.
    pub fn report(&mut self, prover: &Prover<'_>, waiting: Option<&Number>, finding: &mut Finding) {
        let has_helped = |it: &&Placed<'_>| it.bound.has_pruned || waiting.is_some_and(|waiting| *waiting < it.floor);
        finding.lemmas.extend(self.proved.iter().filter(has_helped).map(|it| prover.describe_bound(it.bound.gauges())));
        let adds = |it: &Placed<'_>| it.bound.has_pruned || self.proved.iter().all(|proved| proved.floor < it.floor);
        if self.declared.as_ref().filter(has_helped).is_some_and(adds) {
            finding.assumes.extend(self.problem.lower_bounds().iter().map(|declared| declared.text.clone()));
            finding.assumed_bounds = self.problem.lower_bounds().len();
        }
        finding.incumbent = self.incumbent.take();
    }

    /// The most that a win from a position of this cost may still take, as the objective's word holds it. A plan that
    /// only ties with the one in hand is wanted only if every optimal plan is.
    fn most_left(&self, cost: &Number) -> Option<i64> {
        let room = &(self.ceiling()? - cost) * &Number::whole(self.problem.scale_of(self.problem.cost_array()));
        Some(room.to_i64()?.saturating_sub((!self.problem.needs_ties()).into()).max(0))
    }

    fn place(&self, mut bound: Bound<'a>, prover: &Prover<'_>) -> Option<Placed<'a>> {
        let (problem, mut start, mut words) = (self.problem, prover.start.clone(), Vec::new());
        let at_start = bound.least(start.capture(&mut words).ok()?, &words);
        let left = Number::ratio(at_start, problem.scale_of(problem.cost_array()))?;
        Some(Placed { bound, at_start, floor: &start.totals()[problem.criteria[0].total] + &left })
    }
}
