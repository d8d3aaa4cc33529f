//! Looks for the values of several params that meet several targets at once.

pub(super) mod bisection;
pub(super) mod least_squares;
pub(super) mod trials;

use std::sync::atomic::{AtomicU64, Ordering};

use turnwright_fight::words::thousands;
use turnwright_fight::{Control, Error, Progress, Result};
use turnwright_rules::Params;

use self::trials::Trials;
use super::axis::{check_distinct, count_points};
use super::figures::bare_words;
use super::{Axis, Reply, Settings, Study, Target, as_text};
use crate::Fit;
use crate::tasks::{Done, Executor, Task, delegate, each_task};

const MAX_AXES: usize = 32;
const MAX_EXHAUSTIVE: u64 = 250_000;

/// What to vary, and what the answer should be.
#[derive(Clone, Debug)]
pub struct Goal {
    pub(super) axes: Vec<Axis>,
    pub(super) targets: Vec<Target>,
    pub(super) is_exhaustive: bool,
}

impl Goal {
    /// The closest values are those with the least sum of squared misses. Each miss is measured in its target's
    /// tolerance.
    pub fn new(axes: Vec<Axis>, targets: Vec<Target>) -> Result<Goal> {
        if axes.is_empty() || targets.is_empty() {
            return Err(Error::bad_input("tuning needs something to vary, and a target"));
        } else if axes.len() > MAX_AXES {
            return Err(Error::BadInput(format!("{} params are varied, and the limit is {MAX_AXES}", axes.len())));
        }
        check_distinct(&axes)?;
        if let Some(at) = (1..targets.len()).find(|&at| targets[..at].iter().any(|it| it.figure == targets[at].figure))
        {
            return Err(Error::BadInput(format!("`{}` has two targets", targets[at].figure)));
        }
        Ok(Goal { axes: axes.iter().map(Axis::sorted).collect(), targets, is_exhaustive: false })
    }

    /// The same, trying every combination of values.
    pub fn exhaustive(self) -> Result<Goal> {
        if count_points(&self.axes) > MAX_EXHAUSTIVE {
            let (most, help) = (thousands(MAX_EXHAUSTIVE), "take larger steps, as in NAME=0..1000:50");
            return Err(Error::BadInput(format!("no more than {most} combinations can all be tried\nhelp: {help}")));
        }
        Ok(Goal { is_exhaustive: true, ..self })
    }

    /// The point that is nearest to the values that these params or cells have now.
    pub(super) fn present<'a>(&self, params: &Params, names: impl Iterator<Item = &'a str>) -> Task {
        let nearest = |(axis, name): (&Axis, _)| axis.nearest(&as_text(&params.get(name).unwrap_or_default()));
        self.axes.iter().zip(names).map(nearest).collect()
    }

    /// Points along each axis from `start`, for a family to learn what varies.
    pub(super) fn samples(&self, start: &Task) -> Vec<Task> {
        let along = |(at, axis): (usize, &Axis)| axis.samples().map(move |index| moved(start, at, index));
        self.axes.iter().enumerate().flat_map(along).collect()
    }
}

/// A point with another index along one axis.
fn moved(point: &Task, axis: usize, index: u64) -> Task {
    let mut point = point.clone();
    point[axis] = index;
    point
}

/// Searches the goal's axes. It stops at a point whose answer a budget cut short.
pub fn fit(study: Study<'_>, goal: &Goal, executor: Option<&dyn Executor>) -> Result<Fit> {
    let targets = goal.targets.iter().map(Target::known).collect::<Result<Vec<_>>>()?;
    let settings = |point: &Task| -> Settings<'_> {
        goal.axes.iter().zip(point).map(|(axis, &index)| (axis.name.as_str(), axis.text(index))).collect()
    };
    let start = goal.present(study.params, goal.axes.iter().map(|axis| axis.name.as_str()));
    let words = bare_words(&study.variant(&settings(&start))?);
    study.sample(goal.samples(&start).iter().map(settings));
    let tried = AtomicU64::new(0);
    let total = goal.is_exhaustive.then(|| count_points(&goal.axes));
    let report =
        |_: u64| study.control.report(Progress::new("trials", tried.fetch_add(1, Ordering::Relaxed) + 1, total));
    let ask = |points: &[Task]| {
        delegate(executor, points, |points| study.whole_replies(points, &settings, study.control, report))
    };
    let mut trials = Trials::new(&goal.axes, &targets, &words, &ask);
    least_squares::search(&mut trials, &start, goal.is_exhaustive)?;
    Ok(trials.into_fit())
}

impl Study<'_> {
    /// The replies at some points, up to the first that a budget cut short.
    pub(super) fn whole_replies<'s>(
        &self,
        points: &[Task],
        settings: &(dyn Fn(&Task) -> Settings<'s> + Sync),
        control: &Control,
        report: impl Fn(u64) + Sync,
    ) -> Result<Done<Reply>> {
        each_task(points, self.at_once().min(control.threads), control, report, |point, control| {
            let reply = self.reply(&settings(point), control)?;
            reply.stopped.map_or(Ok(reply), |budget| Err(budget.into()))
        })
    }
}
