//! A question, in terms of the cells of a compiled game.

use turnwright_fight::words::suggest;
use turnwright_fight::{Control, Error, Result, Setup, Watch};
use turnwright_machine::{Cell, Machine};
use turnwright_number::Number;
use turnwright_rules::Preference;
use turnwright_search::{Meter, Space};

use crate::{Objective, Question};

#[derive(Clone)]
pub struct Problem<'a> {
    pub space: &'a Space,
    pub question: &'a Question,
    /// The objective, and then the tie-break if there is one.
    pub costs: Vec<Cost>,
    /// The cost in whose order positions are visited: the objective if it never falls, and otherwise the rounds.
    pub order: Cost,
    pub rounds: Cost,
    /// The indices of the sides that are chosen for.
    pub free: Vec<i64>,
    /// The most steps that one move is followed for.
    pub patience: u64,
    pub max_steps: u64,
    pub watch: Watch,
    /// Whether it asks for a win in the fewest rounds, and allows pruning.
    pub is_race: bool,
    /// The goal is met if this cell has one of these values.
    goal: (Cell, Vec<i64>),
}

/// An objective as something to minimise.
#[derive(Clone)]
pub struct Cost {
    cell: Cell,
    is_negated: bool,
    is_running: bool,
    pub never_falls: bool,
}

impl<'a> Problem<'a> {
    pub fn new(space: &'a Space, setup: &Setup, question: &'a Question, meter: &Meter<'_>) -> Result<Problem<'a>> {
        let (legend, max_steps) = (&space.legend, meter.control().max_steps);
        if legend.has_dice && setup.dice().is_none() {
            return Err(Error::bad_input(
                "this game has dice, so a plan depends on the rolls\n\
                 help: fix them with --seed N, or plan for --luck best or --luck worst",
            ));
        }
        let costs = question.objectives().map(|objective| Cost::new(space, objective)).collect::<Result<Vec<_>>>()?;
        let rounds = Cost::new(space, &Objective::default())?;
        let order = if costs[0].never_falls { costs[0].clone() } else { rounds.clone() };
        let sides = (0..).zip(&legend.sides).filter(|(_, side)| setup.sides.contains(&side.name));
        let free: Vec<i64> = sides.map(|(index, _)| index).collect();
        let (array, values) = legend.ending.goal.map_or((legend.ending.winner, free.clone()), |goal| (goal, vec![1]));
        let goal = (space.executable.cell(array, 0), values);
        let watch = meter.watch().clone();
        let is_race = !question.exhaustive && question.goal.is_none() && question.objective == Objective::default();
        Ok(Problem {
            space,
            question,
            costs,
            order,
            rounds,
            free,
            patience: max_steps,
            max_steps,
            watch,
            is_race,
            goal,
        })
    }

    /// The same problem, with moves followed for this many steps.
    pub fn with_patience(&self, steps: u64) -> Problem<'a> {
        Problem { patience: steps.min(self.max_steps), ..self.clone() }
    }

    /// The same problem, with no deadline and no way to cancel.
    pub fn unhurried(&self) -> Problem<'a> {
        Problem { watch: Control::default().watch(), ..self.clone() }
    }

    /// Whether a fight that has ended meets the goal.
    #[inline]
    pub fn is_met(&self, machine: &Machine) -> bool {
        machine.read_whole(&self.goal.0).is_some_and(|value| self.goal.1.contains(&value))
    }

    /// Whether every optimal plan is wanted, so that pruning must keep those that only tie.
    pub fn needs_ties(&self) -> bool {
        self.question.count || self.question.tie_break.is_some()
    }

    /// Whether it can't be worse to reach a position further from `max_rounds`. That ending is never a win, so it
    /// holds of any win whose cost is a sum along the way.
    pub fn earlier_is_better(&self) -> bool {
        let objective = &self.costs[0];
        !self.question.exhaustive && self.question.goal.is_none() && objective.never_falls && objective.is_running
    }

    /// The declarations that pruning may lean on. They speak only of how soon the first side wins.
    pub fn preferences(&self) -> &'a [Preference] {
        if self.is_race && self.free == [0] { &self.space.legend.preferences } else { &[] }
    }
}

impl Cost {
    fn new(space: &Space, objective: &Objective) -> Result<Cost> {
        let (legend, name) = (&space.legend, &objective.measure);
        let (array, is_running, never_negative) = match legend.measures.iter().find(|measure| measure.name == *name) {
            _ if objective.is_rounds() => (legend.ending.rounds, true, true),
            Some(measure) => (measure.cell, measure.running, measure.never_negative),
            None => {
                let names = ["rounds"].into_iter().chain(legend.measures.iter().map(|measure| measure.name.as_str()));
                let help = suggest(name, "measures", names);
                return Err(Error::BadInput(format!("there is no measure `{name}`\nhelp: {help}")));
            }
        };
        let (cell, is_negated) = (space.executable.cell(array, 0), objective.maximize);
        Ok(Cost { cell, is_negated, is_running, never_falls: never_negative && !is_negated })
    }

    /// The cost that a machine has run up.
    #[inline]
    pub fn read(&self, machine: &Machine) -> Number {
        match machine.read_whole(&self.cell) {
            Some(whole) if !self.is_negated => Number::whole(whole),
            _ => self.value(machine.read(&self.cell)),
        }
    }

    /// The objective's value at this cost.
    pub fn value(&self, cost: Number) -> Number {
        if self.is_negated { -&cost } else { cost }
    }
}
