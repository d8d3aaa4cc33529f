//! The fastest win that the dice allow, and the win that they can't prevent.

mod costs;

use costs::{Cost, Costs, Terms};
use turnwright_fight::{Control, Error, Result, Setup, bug};
use turnwright_number::Number;
use turnwright_rules::Game;
use turnwright_search::Halt;
use turnwright_solve::{Luck, Question, Solution, Verdict};

use crate::Policy;
use crate::explore::{Explorer, Purpose, Witness, with_explorer};
use crate::graph::Target;
use crate::question::{column, columns};
use crate::summary::wins;

/// How many positions are explored before the first try for an answer. Each later try has four times as many.
const FIRST_TRY: usize = 1 << 12;

const START: Target = Target::node(0);

/// Finds the best win for the sides of `setup`, with luck taken as given. Ties go to the fewest rounds.
pub fn with_luck(game: &Game, setup: &Setup, question: &Question, luck: Luck, control: &Control) -> Result<Solution> {
    with_explorer((game, setup), Purpose::Search, reads(question), control, |explorer| {
        let search = Search::new(explorer, question, luck)?;
        let mut found = search.without_a_plan(explorer, Verdict::Limit);
        let mut wanted = if search.only_rises { FIRST_TRY } else { usize::MAX };
        while found.status == Verdict::Limit && found.budget.is_none() {
            match explorer.explore(wanted).and_then(|()| Ok(search.attempt(explorer)?)) {
                Ok(better) => (found, wanted) = (better, wanted.saturating_mul(4)),
                Err(Halt::Error(Error::Budget(budget, _))) => found.budget = Some(budget),
                Err(halt) => return Err(halt),
            }
        }
        found.states = explorer.positions() as u64;
        Ok(found)
    })
}

/// The way to play that does best with the worst luck, whatever is rolled.
pub fn sure_policy(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Policy> {
    with_explorer((game, setup), Purpose::Save, reads(question), control, |explorer| {
        let search = Search::new(explorer, question, Luck::Worst)?;
        explorer.explore(usize::MAX)?;
        let terms = search.terms(explorer);
        let costs = Costs::new(&terms, Cost::NoWin, &explorer.guard())?;
        if !matches!(costs.of(START), Cost::Of(..)) {
            return Err(Error::bad_input("there is no policy to save, since no sure win is the best").into());
        }
        Ok(crate::policy::from_picks(explorer, &costs.picks())?)
    })
}

/// The goal and the one measure that a search reads.
fn reads(question: &Question) -> (Option<&str>, Option<&[String]>) {
    (question.goal.as_deref(), Some(std::slice::from_ref(&question.objective.measure)))
}

struct Search<'a> {
    question: &'a Question,
    luck: Luck,
    column: usize,
    /// What the column is multiplied by to make a cost.
    sign: Number,
    /// Whether no edge costs less than nothing, so that part of the graph gives a bound.
    only_rises: bool,
}

impl<'a> Search<'a> {
    fn new(explorer: &Explorer<'_>, question: &'a Question, luck: Luck) -> Result<Search<'a>> {
        if question.count || question.tie_break.is_some() || !question.opening.is_empty() {
            return Err(Error::bad_input("with --luck, plans are not counted, and ties go to the fewest rounds"));
        }
        let (legend, objective) = (&explorer.arena().legend, &question.objective);
        let column = column(legend, &objective.measure)?;
        let never_falls = column.checked_sub(1).is_none_or(|measure| legend.measures[measure].never_negative);
        let sign = Number::whole(if objective.maximize { -1 } else { 1 });
        Ok(Search { question, luck, column, sign, only_rises: never_falls && !objective.maximize })
    }

    fn price(&self, totals: &[Number]) -> (Number, Number) {
        (&totals[self.column] * &self.sign, totals[0].clone())
    }

    fn terms<'b>(&self, explorer: &'b Explorer<'_>) -> Terms<'b> {
        let graph = explorer.graph();
        let mut won = vec![false; graph.endings];
        wins(explorer).into_iter().for_each(|ending| won[ending] = true);
        Terms {
            graph,
            luck: self.luck,
            wins: won,
            prices: graph.rewards.iter().map(|reward| self.price(reward)).collect(),
        }
    }

    fn without_a_plan(&self, explorer: &Explorer<'_>, verdict: Verdict) -> Solution {
        let mut solution = Solution::without_a_plan(verdict, self.question, explorer.setup);
        solution.luck = Some(self.luck);
        solution
    }

    /// Answers from what has been explored, with [`Verdict::Limit`] if that is not enough.
    ///
    /// It takes each unexplored position once as lost, and once as won for nothing. The truth lies between.
    fn attempt(&self, explorer: &Explorer<'_>) -> Result<Solution> {
        let (terms, guard) = (self.terms(explorer), explorer.guard());
        let hoped = (!explorer.is_done()).then(|| Costs::new(&terms, Cost::NOTHING, &guard)).transpose()?;
        let hoped = hoped.map(|costs| costs.of(START).clone());
        let costs = Costs::new(&terms, Cost::NoWin, &guard)?;
        let mut found = match costs.of(START) {
            Cost::Unbounded => self.without_a_plan(explorer, Verdict::Unbounded),
            Cost::NoWin => self.without_a_plan(explorer, Verdict::Impossible),
            Cost::Of(..) => self.course(explorer, &costs)?,
        };
        if let Some(Cost::Of(bound, _)) = hoped.filter(|hoped| hoped != costs.of(START)) {
            (found.status, found.bound) = (Verdict::Limit, Some(bound));
        }
        Ok(found)
    }

    /// Plays the fight out. Every loop takes a round, so answers that keep the cost never go round one.
    fn course(&self, explorer: &Explorer<'_>, costs: &Costs<'_>) -> Result<Solution> {
        let (mut course, mut plan) = (self.without_a_plan(explorer, Verdict::Optimal), Vec::new());
        let mut witness = Witness::new(explorer, self.question.goal.as_deref())?;
        let astray = || bug("a course doesn't cost what its search found");
        while !witness.has_ended() {
            let mut branches = witness.branches()?.into_iter();
            let kept =
                branches.find(|branch| costs.of(branch.target).plus(&self.price(&branch.totals)) == *costs.of(START));
            let answer = kept.ok_or_else(astray)?.answer;
            plan.extend(witness.menu()?.map(|mut menu| menu.swap_remove(answer as usize)));
            course.rolls.extend(witness.answer(answer)?);
        }
        let (legend, (ending, totals)) = (&explorer.arena().legend, witness.result());
        if Cost::NOTHING.plus(&self.price(&totals)) != *costs.of(START) || !explorer.is_win(&ending) {
            return Err(astray());
        }
        (course.plan, course.value) = (Some(plan), Some(totals[self.column].clone()));
        course.rounds = totals[0].to_i64().map(i64::unsigned_abs);
        course.winner = ending.winner.map(|side| legend.sides[side].name.clone());
        course.measures = columns(legend).zip(totals).skip(1).collect();
        Ok(course)
    }
}
