//! Turns a path through stored positions into the options that take it.
//!
//! The search keeps no options: it is cheaper to find the few that are wanted again. They are found on one unbroken
//! fight, since a stored position may have put its units in another order.

use turnwright_fight::bug;
use turnwright_number::Number;
use turnwright_search::{Halt, Id};

use crate::explorer::Explorer;
use crate::graph::{Costs, GOAL};
use crate::problem::Cost;
use crate::stepper::{Arrival, Stepper};

/// The choices of a fight from its start, and the values that the search expects of the objectives at its end.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub choices: Vec<usize>,
    pub values: Vec<Number>,
}

impl Route {
    /// The route of a fight that has made `choices` after its opening.
    pub fn ending(stepper: &Stepper<'_>, choices: Vec<usize>) -> Route {
        let problem = stepper.problem;
        let values = problem.costs.iter().map(|cost| cost.value(cost.read(&stepper.fight))).collect();
        Route { choices: [problem.question.opening.clone(), choices].concat(), values }
    }
}

impl Explorer<'_> {
    /// The way that a position was first reached.
    pub fn route_to(&self, id: Id) -> Result<Route, Halt> {
        self.retrace(std::slice::from_ref(&self.problem.order), self.stages_to(id))
    }

    /// The way to the cheapest win so far.
    pub fn route_to_win(&self) -> Result<Option<Route>, Halt> {
        let stages = |(cost, last): &(Number, Id)| self.stages_to(*last).chain([(GOAL, vec![cost.clone()])]);
        self.win.as_ref().map(|win| self.retrace(std::slice::from_ref(&self.problem.order), stages(win))).transpose()
    }

    /// The way along a path of a graph.
    pub fn route_along(&self, path: Vec<(Id, &Costs)>) -> Result<Route, Halt> {
        let stages = path.into_iter().scan(Costs::default(), |totals, (to, costs)| {
            *totals = [0, 1].map(|which| &totals[which] + &costs[which]);
            Some((to, totals.to_vec()))
        });
        self.retrace(&self.problem.costs, stages)
    }

    fn stages_to(&self, id: Id) -> impl Iterator<Item = (Id, Vec<Number>)> {
        self.ancestry(id).into_iter().skip(1).map(|id| (id, vec![self.levels.cost_of(id).clone()]))
    }

    /// Each stage is where a move leads, and what each of `costs` has then come to.
    fn retrace(&self, costs: &[Cost], stages: impl Iterator<Item = (Id, Vec<Number>)>) -> Result<Route, Halt> {
        // A plan that was found is worth giving though the time is up.
        let problem = self.problem.unhurried();
        let mut stepper = self.start.under(&problem);
        let (mut choices, mut words) = (Vec::new(), Vec::new());
        'stages: for (to, totals) in stages {
            for option in 0..stepper.go_on()? {
                let is_there = match stepper.take(option)? {
                    Arrival::Goal => to == GOAL,
                    Arrival::Position if to != GOAL => {
                        let mut copy = stepper.clone();
                        let place = copy.capture(|| self.levels.cost_of(to).clone());
                        (self.store.get(to, &mut words), &words) == (place, &copy.words)
                    }
                    _ => false,
                };
                let since_start = |cost: &Cost| &cost.read(&stepper.fight) - &cost.read(&self.start.fight);
                if is_there && costs.iter().zip(&totals).all(|(cost, total)| since_start(cost) == *total) {
                    choices.push(option);
                    continue 'stages;
                }
            }
            return Err(bug("the search found a move that the fight doesn't have").into());
        }
        Ok(Route::ending(&stepper, choices))
    }
}
