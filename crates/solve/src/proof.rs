//! Picks the method that can prove an answer, and says what is known if a budget cuts it short.

use turnwright_explore::graph::Target;
use turnwright_explore::{CheapestFirst, Explorer, Failure};
use turnwright_fight::{Budget, Error, bug};
use turnwright_number::Number;
use turnwright_space::{Abort, ROUNDS};

use crate::beam_search::{Effort, beam_search};
use crate::graph::{Cost, Optimum, Unexplored, count};
use crate::problem::Problem;
use crate::pruning::Pruning;
use crate::route::Route;
use crate::{Count, Lemma, Verdict};

/// How many steps a move is followed for at first, and then if that left the answer in doubt. After that it gets the
/// whole budget. So a choice that leads to a fight without end doesn't hold up a search that has a better one.
pub const STEPS_PER_MOVE: [u64; 2] = [1 << 16, 1 << 22];

/// How many positions are explored before the first look at the graph. Each later look has four times as many.
const FIRST_LOOK: usize = 1 << 12;

/// What a search found. The ordinary engine has yet to confirm it.
#[derive(Default)]
pub struct Finding {
    /// `None` until something is proved.
    pub verdict: Option<Verdict>,
    pub route: Option<Route>,
    pub count: Option<Count>,
    pub bound: Option<Number>,
    pub budget: Option<Budget>,
    pub assumes: Vec<String>,
    pub assumed_bounds: usize,
    pub lemmas: Vec<Lemma>,
    /// The best plan that a beam search found along the way.
    pub incumbent: Option<Route>,
    pub states: usize,
    /// A failure of the rules, and the choices up to the one that has an option which leads to it.
    pub failure: Option<(Error, Route)>,
    pub has_dice: bool,
}

pub fn prove(problem: Problem<'_>) -> Result<Finding, Abort> {
    let (mut finding, max_steps) = (Finding::default(), problem.meter.control().max_steps);
    let is_seeded = problem.question.luck.is_none();
    let method = if is_seeded && problem.criteria[0].never_falls { cheapest_first } else { breadth_first };
    for steps in STEPS_PER_MOVE.into_iter().filter(|&steps| steps < max_steps).chain([max_steps]) {
        let earlier = finding;
        finding = Finding { has_dice: problem.space.legend.has_dice, ..Finding::default() };
        let result = method(&problem.following_moves_for(steps), &mut finding);
        finding.budget = budget_of(result)?;
        if finding.budget.is_some() && finding.route.is_none() {
            finding.route = earlier.route;
        }
        if finding.budget != Some(Budget::Steps) || finding.states == 0 {
            break;
        }
    }
    if finding.budget.is_some() && finding.route.is_none() && finding.states > 0 && is_seeded {
        let found = beam_search(&problem, ROUNDS, Effort::LAST_RESORT).ok().flatten();
        finding.route = Route::cheaper(found, finding.incumbent.take());
    }
    Ok(finding)
}

/// For seeded dice and a cost that never falls.
fn cheapest_first(problem: &Problem<'_>, finding: &mut Finding) -> Result<(), Abort> {
    let explorer = problem.explorer()?;
    let pruning = Pruning::new(problem, explorer.start().clone());
    let mut search = CheapestFirst::new(explorer, problem.criteria[0].total);
    let result = visit_until_proved(problem, &mut search, pruning, finding);
    let result = result.and_then(|()| read_search(problem, &mut search, finding));
    finding.states = search.explorer().positions() - 1;
    let result = match result {
        Err(Failure { abort: Abort::Error(error), at: Some(node) }) if error.is_bad_input() => {
            Route::to(problem, &search, node).map(|route| finding.failure = Some((error, route)))
        }
        Err(failure) if failure.abort.budget().is_some() && finding.route.is_none() => {
            let or_better = |route| Route::cheaper(Some(route), finding.incumbent.clone());
            budget_of(Route::to_win(problem, &search).map(|route| finding.route = route.and_then(or_better)))?;
            Err(failure.abort)
        }
        result => result.map_err(Abort::from),
    };
    drop(search);
    if result.is_err() || finding.verdict.is_some() || finding.failure.is_some() {
        return result;
    }
    if finding.assumes.is_empty() {
        return Err(bug("a search pruned a plan that it had found").into());
    }
    *finding = Finding { has_dice: finding.has_dice, ..Finding::default() };
    cheapest_first(&Problem { is_trusting: false, ..problem.clone() }, finding)
}

/// A win is optimal once nothing that waits to be visited can lead to a cheaper one.
fn visit_until_proved(
    problem: &Problem<'_>,
    search: &mut CheapestFirst<'_>,
    mut pruning: Pruning<'_>,
    finding: &mut Finding,
) -> Result<(), Failure> {
    loop {
        let (waiting, win) = (search.bound().cloned(), search.win().map(|(cost, _)| cost));
        let hoped = waiting.as_ref().map(|waiting| pruning.floor().map_or(waiting, |floor| floor.max(waiting)));
        let best = win.into_iter().chain(pruning.ceiling()).min();
        finding.bound = hoped.into_iter().chain(best).min().cloned();
        let is_done = match problem.needs_ties() {
            true => waiting.as_ref().is_none_or(|waiting| best.is_some_and(|best| best < waiting)),
            false => hoped.is_none_or(|hoped| best.is_some_and(|best| best <= hoped)),
        };
        let result = if is_done { Ok(()) } else { search.advance(&mut pruning) };
        if result.is_err() {
            // The step that failed may have found a lower bound first.
            finding.bound = finding.bound.take().max(pruning.floor().cloned());
        }
        if is_done || result.is_err() {
            pruning.report(waiting.as_ref(), finding);
            return result;
        }
    }
}

/// Records the verdict of a search that is done. There is none if it needs every optimal plan and has lost one, which
/// shows that a declaration is wrong.
fn read_search(problem: &Problem<'_>, search: &mut CheapestFirst<'_>, finding: &mut Finding) -> Result<(), Failure> {
    let win = search.win().map(|(cost, _)| cost);
    if problem.needs_ties() && finding.incumbent.as_ref().is_some_and(|it| win.is_none_or(|win| it.values[0] < *win)) {
        return Ok(());
    }
    if problem.needs_ties() && win.is_some() {
        search.link()?;
        return Ok(read_graph(problem, search.explorer(), true, finding)?);
    }
    finding.route = Route::cheaper(Route::to_win(problem, search)?, finding.incumbent.take());
    finding.conclude(if finding.route.is_some() { Verdict::Optimal } else { Verdict::Impossible });
    Ok(())
}

/// For any other question. There may be no end to the positions, so it looks now and then at those that it has.
fn breadth_first(problem: &Problem<'_>, finding: &mut Finding) -> Result<(), Abort> {
    let mut explorer = problem.explorer()?;
    let mut wanted = FIRST_LOOK;
    while finding.verdict.is_none() {
        let result = explorer.breadth_first(wanted);
        finding.states = explorer.positions() - 1;
        match result {
            Err(Failure { abort: Abort::Error(error), at: Some(node) })
                if error.is_bad_input() && problem.question.luck.is_none() =>
            {
                finding.failure = Some((error, Route::through(problem, &explorer, &explorer.graph().path_to(node))?));
                return Ok(());
            }
            Err(failure) if failure.abort.budget() == Some(Budget::Positions) && !explorer.graph().is_empty() => {
                read_graph(problem, &explorer, false, finding)?;
                return finding.verdict.map(drop).ok_or(failure.abort);
            }
            result => result?,
        }
        let graph = explorer.graph();
        let is_whole =
            explorer.is_done() && graph.backwards().all(|node| !graph.targets(node).contains(&Target::UNKNOWN));
        read_graph(problem, &explorer, is_whole, finding)?;
        if finding.verdict.is_none() && explorer.is_done() {
            return Err(Budget::Steps.into());
        }
        wanted = wanted.max(graph.len()).saturating_mul(4);
    }
    Ok(())
}

/// Records the best plan in the graph, and the verdict if that is proved. Unless the graph is known to have every
/// optimal plan, what is unexplored is taken once as lost and once as won at the least cost. The truth lies between.
fn read_graph(
    problem: &Problem<'_>,
    explorer: &Explorer<'_>,
    has_all: bool,
    finding: &mut Finding,
) -> Result<(), Abort> {
    let hopes = !has_all && problem.criteria[0].never_falls;
    let hoped = hopes.then(|| Optimum::find(problem, explorer, Unexplored::Won)).transpose()?;
    let hoped = hoped.map(|hoped| (hoped.costs, hoped.ties.is_none_or(|ties| ties.is_explored())));
    let best = Optimum::find(problem, explorer, Unexplored::Lost)?;
    let is_proved = has_all || hoped.as_ref().is_some_and(|(costs, has_ties)| *costs == best.costs && *has_ties);
    if let Some(Cost::Of(bound)) = hoped.as_ref().map(|(costs, _)| &costs[0]) {
        finding.bound = Some(bound.clone());
    }
    if let Cost::Of(_) = best.costs[0] {
        finding.route = Some(Route::along(problem, explorer, &best)?);
    }
    match best.costs[0] {
        Cost::Unbounded => {
            finding.route = None;
            finding.conclude(Verdict::Unbounded);
        }
        _ if !is_proved => {}
        Cost::NoWin => finding.conclude(Verdict::Impossible),
        Cost::Of(_) if best.costs.contains(&Cost::Unbounded) => finding.conclude(Verdict::Unbounded),
        Cost::Of(_) => {
            finding.count = best.ties.map(|ties| count(problem, explorer, &ties)).transpose()?;
            finding.conclude(Verdict::Optimal);
        }
    }
    Ok(())
}

impl Finding {
    fn conclude(&mut self, verdict: Verdict) {
        (self.verdict, self.bound) = (Some(verdict), None);
        if verdict == Verdict::Impossible {
            self.count = Some(Count::Finite(Number::ZERO));
        }
    }
}

/// The budget that ran out, if one did. Any other abort is passed on.
fn budget_of(result: Result<(), Abort>) -> Result<Option<Budget>, Abort> {
    result.err().map(|abort| abort.budget().ok_or(abort)).transpose()
}
