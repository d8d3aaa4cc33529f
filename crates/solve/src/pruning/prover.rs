//! Puts a problem to the analyses of the rules, and words what they prove.

use std::collections::BTreeSet;

use turnwright_prove::{Gauge, GaveUp, Goal, Mortal, Order, Subject, Work, lower_bound, orders};
use turnwright_rules::{Meaning, Variable};
use turnwright_space::State;

use super::Axis;
use crate::Lemma;
use crate::problem::Problem;

/// A game with more words of memory than this, or more units, is not looked at.
const MOST_WORDS: usize = 1 << 14;
const MOST_UNITS: usize = 64;

/// The most memory that an analysis may take, if the budget is ample.
const MOST_BYTES: u64 = 64 << 20;

pub struct Prover<'a> {
    problem: &'a Problem<'a>,
    /// The fight at the search's first position.
    pub start: State,
}

pub fn axes(orders: &[Order]) -> impl Iterator<Item = Axis> {
    orders.iter().map(|order| (order.cell.0, order.cell.1, order.more))
}

impl<'a> Prover<'a> {
    /// The most work that an analysis is ever given.
    pub const MOST_WORK: usize = 1 << 26;

    pub fn new(problem: &'a Problem<'a>, start: State) -> Prover<'a> {
        Prover { problem, start }
    }

    /// The stats and vars of which more, or less, is never worse.
    pub fn orders(&self, work: usize) -> Result<Vec<Order>, GaveUp> {
        // Another goal may be met by a stalemate.
        if self.problem.question.goal.is_some() {
            return Err(GaveUp::Unproved);
        }
        let legend = &self.problem.space.legend;
        self.run(work, |subject, work| {
            let guess =
                |it: Variable| Order { cell: (it.array, it.index), more: it.unit.is_none_or(|it| self.is_own(it)) };
            let guesses: Vec<_> = legend.variables().filter(|it| quantity(it).is_some()).map(guess).collect();
            orders(subject, legend.round_limit, &guesses, work)
        })
    }

    /// A bound from the HP of the units that have to be beaten.
    pub fn lower_bound(&self, work: usize) -> Result<Vec<Gauge>, GaveUp> {
        let units = &self.problem.space.legend.units;
        let hp = units.stats.iter().find(|stat| stat.name == "hp").ok_or(GaveUp::Unproved)?;
        let others = (0..units.starting).filter(|&unit| self.problem.question.goal.is_some() || !self.is_own(unit));
        self.run(work, |subject, work| {
            let mortals: Vec<_> =
                others.map(|unit| Mortal { hp: (hp.cells, unit), alive: (units.alive, unit) }).collect();
            lower_bound(subject, &mortals, work)
        })
    }

    pub fn describe_orders(&self, orders: &[Order]) -> Vec<Lemma> {
        let describe = |variable: Variable| {
            let order = orders.iter().find(|order| order.cell == (variable.array, variable.index))?;
            let owner = variable.unit.map(|unit| format!(" of {}", self.name(unit))).unwrap_or_default();
            Some(Lemma::NeverWorse(format!(
                "{} {}{owner}",
                if order.more { "more" } else { "less" },
                quantity(&variable)?
            )))
        };
        self.problem.space.legend.variables().filter_map(describe).collect()
    }

    pub fn describe_bound(&self, gauges: &[Gauge]) -> Lemma {
        let units: BTreeSet<_> = gauges.iter().flat_map(Gauge::units).map(|unit| unit.hp.1).collect();
        Lemma::LowerBound(units.into_iter().map(|unit| self.name(unit)).collect())
    }

    fn run<T>(
        &self,
        work: usize,
        analysis: impl FnOnce(&Subject<'_>, &mut Work<'_>) -> Result<T, GaveUp>,
    ) -> Result<T, GaveUp> {
        let (space, meter) = (self.problem.space, &self.problem.meter);
        let goal = match space.legend.ending.goal {
            Some(array) => Goal { array, values: vec![1] },
            None => {
                Goal { array: space.legend.ending.winner, values: space.free.iter().map(|&it| it as i64).collect() }
            }
        };
        let is_small = space.executable.max_width() <= MOST_WORDS && space.legend.units.slots <= MOST_UNITS;
        let subject = Subject::new(self.start.machine(), self.problem.cost_array(), goal).filter(|_| is_small);
        let (bytes, must_stop) = (MOST_BYTES.min(meter.max_bytes() / 8), || meter.watch().spent().is_some());
        analysis(&subject.ok_or(GaveUp::Unproved)?, &mut Work::new(work, bytes as usize, &must_stop))
    }

    fn is_own(&self, unit: usize) -> bool {
        let space = self.problem.space;
        space.side_of(self.start.machine(), unit).is_some_and(|side| space.free.contains(&side))
    }

    fn name(&self, unit: usize) -> String {
        let space = self.problem.space;
        let name = (unit < space.legend.units.starting).then(|| space.starting_unit(unit).0);
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("unit {unit}"))
    }
}

/// The name of a stat or a var that holds one number.
fn quantity(variable: &Variable) -> Option<&str> {
    let name = variable.name.as_deref().filter(|name| variable.meaning == Meaning::Number && !name.ends_with(']'))?;
    let name = if variable.unit.is_some() { name.split_once('.')?.1 } else { name };
    name.strip_prefix("stat.").or(name.strip_prefix("var."))
}
