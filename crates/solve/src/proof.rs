//! Picks the method that can prove an answer, and says what is known if a budget cuts it short.

use turnwright_fight::{Budget, Error};
use turnwright_number::Number;
use turnwright_search::{Halt, Meter};

use crate::dominance::Pruner;
use crate::explorer::{Explorer, Sieve, Snag};
use crate::graph::{Graph, Moves};
use crate::problem::Problem;
use crate::route::Route;
use crate::scout::scout;
use crate::stepper::{Arrival, Stepper};
use crate::{Count, Verdict};

/// How long a move is followed at first, and then if that left the answer in doubt. After that it gets the whole
/// budget. So a choice that leads to a fight without end doesn't hold up a search that has a better one.
pub const PATIENCE: [u64; 2] = [1 << 16, 1 << 22];

/// The number of positions at which a search of them all first looks at what it has.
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
    pub states: usize,
    /// A failure of the rules, and the choices up to the one that has an option which leads to it.
    pub failure: Option<(Error, Vec<usize>)>,
    pub has_dice: bool,
}

pub fn prove(problem: Problem<'_>, meter: &mut Meter<'_>) -> Result<Finding, Halt> {
    let mut finding = Finding::default();
    for patience in PATIENCE.into_iter().filter(|&steps| steps < problem.max_steps).chain([problem.max_steps]) {
        let earlier = finding;
        finding = Finding { has_dice: problem.space.legend.has_dice, ..Finding::default() };
        attempt(&problem.with_patience(patience), meter, &mut finding)?;
        if finding.budget.is_some() && finding.route.is_none() {
            finding.route = earlier.route;
        }
        if finding.budget != Some(Budget::Steps) || finding.states == 0 {
            break;
        }
    }
    if finding.budget.is_some() && finding.route.is_none() && finding.states > 0 {
        finding.route = scout(&problem, meter);
    }
    Ok(finding)
}

fn attempt(problem: &Problem<'_>, meter: &mut Meter<'_>, finding: &mut Finding) -> Result<(), Halt> {
    let start = match Stepper::begin(problem) {
        Ok((start, Arrival::Position)) => start,
        Ok((start, arrival)) => {
            finding.conclude((arrival == Arrival::Goal).then(|| Route::ending(&start, Vec::new())));
            finding.count = Some(Count::Finite(Number::whole(finding.route.is_some().into())));
            return Ok(());
        }
        Err(halt) => return finding.stop(halt),
    };
    let mut pruner = Pruner::new(problem, meter);
    let sieve = pruner.as_mut().map(|pruner| pruner as &mut dyn Sieve);
    let mut explorer = Explorer::new(problem, start, sieve, meter.control().threads);
    let method = if problem.costs[0].never_falls { cheapest_first } else { whole_graph };
    let result = method(&mut explorer, meter, finding);
    finding.states = explorer.store.len();
    match result {
        Ok(()) => finding.bound = None,
        Err(Snag { halt: Halt::Error(error @ Error::BadInput(_)), at: Some(id) }) => {
            finding.failure = Some((error, explorer.route_to(id)?.choices));
        }
        Err(snag) => {
            finding.stop(snag.halt)?;
            if finding.route.is_none() {
                finding.route = explorer.route_to_win()?;
            }
        }
    }
    drop(explorer);
    if pruner.is_some_and(|pruner| pruner.has_pruned) {
        finding.assumes = problem.preferences().iter().map(|declared| declared.text.clone()).collect();
    }
    Ok(())
}

/// For a cost that never falls: a win is optimal once nothing cheaper waits to be visited.
fn cheapest_first(explorer: &mut Explorer<'_>, meter: &mut Meter<'_>, finding: &mut Finding) -> Result<(), Snag> {
    let (needs_ties, at_start) = (explorer.problem.needs_ties(), explorer.problem.order.read(&explorer.start.fight));
    loop {
        let (bound, win) = (explorer.bound(), explorer.win.as_ref().map(|(cost, _)| cost));
        finding.bound = bound.into_iter().chain(win).min().map(|least| &at_start + least);
        if bound.is_none_or(|bound| win.is_some_and(|win| win < bound || (win == bound && !needs_ties))) {
            break;
        }
        explorer.advance(meter)?;
    }
    if needs_ties && explorer.win.is_some() {
        let graph = Graph::build(explorer, Moves::Cheapest, meter)?;
        return compare_plans(explorer, graph, meter, finding);
    }
    finding.conclude(explorer.route_to_win()?);
    Ok(())
}

/// For any other cost, every position has to be visited. There may be no end to them, so it looks now and then at
/// those that it has, for a plan to fall back on or a loop that proves there is no best.
fn whole_graph(explorer: &mut Explorer<'_>, meter: &mut Meter<'_>, finding: &mut Finding) -> Result<(), Snag> {
    let mut next_look = FIRST_LOOK;
    while explorer.bound().is_some() {
        explorer.advance(meter)?;
        if explorer.store.len() >= next_look && explorer.win.is_some() {
            next_look = explorer.store.len() * 4;
            let mut graph = Graph::build(explorer, Moves::All, meter)?;
            if !graph.keep_best(0, meter)? {
                (finding.verdict, finding.route) = (Some(Verdict::Unbounded), None);
                return Ok(());
            }
            finding.route = best_route(explorer, &graph)?;
        }
    }
    if explorer.win.is_none() {
        finding.conclude(None);
        return Ok(());
    }
    let graph = Graph::build(explorer, Moves::All, meter)?;
    compare_plans(explorer, graph, meter, finding)
}

/// Narrows a graph that holds every optimal plan by each cost in turn.
fn compare_plans(
    explorer: &Explorer<'_>,
    mut graph: Graph,
    meter: &Meter<'_>,
    finding: &mut Finding,
) -> Result<(), Snag> {
    for which in 0..explorer.problem.costs.len() {
        if !graph.keep_best(which, meter)? {
            finding.verdict = Some(Verdict::Unbounded);
            finding.route.take_if(|_| which == 0);
            return Ok(());
        }
        finding.route = best_route(explorer, &graph)?;
        finding.bound = finding.route.as_ref().map(|route| route.values[0].clone());
    }
    finding.count = explorer.problem.question.count.then(|| graph.count(meter)).transpose()?;
    finding.verdict = Some(Verdict::Optimal);
    Ok(())
}

fn best_route(explorer: &Explorer<'_>, graph: &Graph) -> Result<Option<Route>, Halt> {
    graph.shortest_path().map(|path| explorer.route_along(path)).transpose()
}

impl Finding {
    /// The search is complete, and `route` is the best if there is one.
    fn conclude(&mut self, route: Option<Route>) {
        self.verdict = Some(if route.is_some() { Verdict::Optimal } else { Verdict::Impossible });
        self.count = route.is_none().then_some(Count::Finite(Number::ZERO));
        self.route = route;
    }

    /// Records a budget that has run out, and passes on any other halt.
    fn stop(&mut self, halt: Halt) -> Result<(), Halt> {
        let Halt::Error(Error::Budget(budget, _)) = halt else { return Err(halt) };
        self.budget = Some(budget);
        Ok(())
    }
}
