//! A question, in terms of a space and its totals.

use std::sync::Arc;

use turnwright_explore::{Explorer, Meter};
use turnwright_fight::{Advice, Control, Error, Result, Setup};
use turnwright_ir::{ArrayId, Dice};
use turnwright_number::Number;
use turnwright_rules::{Game, LowerBound, Preference};
use turnwright_space::{Abort, Limits, Scope, ShortCuts, Space, State};

use crate::{Objective, Question};

#[derive(Clone)]
pub struct Problem<'a> {
    pub space: &'a Arc<Space>,
    pub question: &'a Question,
    pub meter: Meter<'a>,
    /// The objective, and then the tie-break if there is one.
    pub criteria: Vec<Criterion>,
    /// The most steps that one move is followed for.
    pub steps_per_move: u64,
    /// Whether the game's declarations may be leaned on.
    pub is_trusting: bool,
}

/// An objective as a cost to minimise.
#[derive(Clone, Copy)]
pub struct Criterion {
    /// Its index among the totals.
    pub total: usize,
    is_negated: bool,
    /// Whether it is a sum along the way, rather than a formula of the ending.
    is_running: bool,
    pub never_falls: bool,
}

/// Compiles a game for a question.
pub fn space(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Space> {
    if question.luck.is_some() && !question.opening.is_empty() {
        return Err(Error::bad_input("an opening depends on the rolls, so it needs a seed and not luck"));
    }
    let measures: Vec<String> = question.objectives().map(|objective| objective.measure.clone()).collect();
    let mut short_cuts = question.short_cuts.unless(question.plain);
    let ShortCuts { round_limit, dominance, monotone_stats, lower_bound, declared_bounds, .. } = &mut short_cuts;
    [round_limit, dominance, monotone_stats, lower_bound, declared_bounds]
        .into_iter()
        .for_each(|prunes| *prunes &= !question.exhaustive);
    let dice = if question.luck.is_some() { Dice::Asked } else { Dice::Seeded };
    let (goal, measures, is_race) = (question.goal.as_deref(), Some(&measures[..]), is_race(question));
    let space =
        Space::new(game, setup, Scope { dice, goal, measures, short_cuts, is_race, ..Scope::default() }, control)?;
    if space.legend.has_dice && setup.dice().is_none() && question.luck.is_none() {
        return Err(
            Error::bad_input("this game has dice, so a plan depends on the rolls").advise(Advice::GiveSeedOrLuck)
        );
    }
    space.require_whole_dice("a proof")?;
    Ok(space)
}

/// Whether it asks for a win in the fewest rounds, with known rolls.
fn is_race(question: &Question) -> bool {
    question.luck.is_none() && question.goal.is_none() && question.objective == Objective::default()
}

impl<'a> Problem<'a> {
    pub fn new(space: &'a Arc<Space>, question: &'a Question, meter: &Meter<'a>) -> Result<Problem<'a>> {
        let criteria =
            question.objectives().map(|objective| Criterion::new(space, objective)).collect::<Result<_>>()?;
        Ok(Problem {
            space,
            question,
            meter: meter.clone(),
            criteria,
            steps_per_move: meter.control().max_steps,
            is_trusting: true,
        })
    }

    /// The same problem, with moves followed for at most this many steps.
    pub fn following_moves_for(&self, steps: u64) -> Problem<'a> {
        Problem { steps_per_move: steps.min(self.meter.control().max_steps), ..self.clone() }
    }

    /// An explorer at the end of the question's opening.
    pub fn explorer(&self) -> Result<Explorer<'a>, Abort> {
        let mut state = State::new(self.space, self.meter.limits());
        let opening = &self.question.opening;
        let arrival = if opening.is_empty() { state.begin()? } else { state.begin_after(opening)? };
        state.set_limits(Limits { steps_per_move: self.steps_per_move, ..self.meter.limits() });
        Ok(Explorer::new((state, arrival), self.meter.clone()))
    }

    /// What bounds the moves of a walk along a plan that has been found.
    pub fn walk_limits(&self) -> Limits {
        Limits { steps_per_move: self.steps_per_move, ..Limits::of(&self.meter.with_grace()) }
    }

    /// Whether every optimal plan is wanted, so that pruning must keep those that only tie.
    pub fn needs_ties(&self) -> bool {
        self.question.count || self.question.tie_break.is_some()
    }

    /// Whether positions hold the counter for `max_rounds`, and one that is further from that limit can't be worse.
    /// That ending is never a win, so it holds of any win whose cost is a sum along the way.
    pub fn prunes_by_round(&self) -> bool {
        let is_sum_to_a_win = self.question.goal.is_none() && self.criteria[0].is_running;
        self.space.short_cuts.round_limit && is_sum_to_a_win && !is_race(self.question)
    }

    /// Whether pruning may lean on the game's declarations. They speak only of how soon the first side wins.
    fn heeds_declarations(&self) -> bool {
        self.is_trusting && is_race(self.question) && self.space.free == [0]
    }

    /// The `prefer` declarations that apply.
    pub fn preferences(&self) -> &'a [Preference] {
        if self.space.short_cuts.dominance && self.heeds_declarations() { &self.space.legend.preferences } else { &[] }
    }

    /// The `lower_bounds` that apply.
    pub fn lower_bounds(&self) -> &'a [LowerBound] {
        let applies = self.space.short_cuts.declared_bounds && self.heeds_declarations();
        if applies { &self.space.legend.lower_bounds } else { &[] }
    }

    /// The array of the objective's total.
    pub fn cost_array(&self) -> ArrayId {
        self.space.total_cell(self.criteria[0].total).array()
    }

    /// What the words of an array hold for a value of 1.
    pub fn scale_of(&self, array: ArrayId) -> i64 {
        self.space.executable.code().arrays[array.index()].scale
    }
}

impl Criterion {
    fn new(space: &Space, objective: &Objective) -> Result<Criterion> {
        let total = space.total_named(&objective.measure)?;
        let measure = total.checked_sub(1).map(|measure| &space.legend.measures[measure]);
        let (is_running, never_negative) = measure.map_or((true, true), |it| (it.running, it.never_negative));
        Ok(Criterion {
            total,
            is_negated: objective.maximize,
            is_running,
            never_falls: never_negative && !objective.maximize,
        })
    }

    /// What some totals cost.
    pub fn cost(&self, totals: &[Number]) -> Number {
        if self.is_negated { -&totals[self.total] } else { totals[self.total].clone() }
    }
}
