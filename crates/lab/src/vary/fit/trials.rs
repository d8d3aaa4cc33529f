//! The points that a search has tried, and the best of them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;
use turnwright_fight::{Budget, Result, Wide};

use crate::tasks::{Done, Task};
use crate::vary::axis::{count_points, nth_point};
use crate::vary::target::KnownTarget;
use crate::vary::{Axis, Reply};
use crate::{Attainment, Fit, Verdict};

/// The most answers that are held at once.
const AT_ONCE: u64 = 512;

/// Gives the replies at some points. A point is an index along each axis.
pub type AskAt<'a> = &'a dyn Fn(&[Task]) -> Result<Done<Reply>>;

pub struct Trials<'a> {
    pub axes: &'a [Axis],
    /// Once a budget has run out, no more points are tried.
    pub stopped: Option<Budget>,
    targets: &'a [KnownTarget],
    words: &'a [String],
    ask: AskAt<'a>,
    /// Each target's figure at each point.
    figures: BTreeMap<Task, Vec<Option<f64>>>,
    /// The first point with the least cost, and its answer.
    best: Option<(Task, Json)>,
    seed: Option<Wide>,
}

impl<'a> Trials<'a> {
    pub fn new(axes: &'a [Axis], targets: &'a [KnownTarget], words: &'a [String], ask: AskAt<'a>) -> Trials<'a> {
        Trials { axes, stopped: None, targets, words, ask, figures: BTreeMap::new(), best: None, seed: None }
    }

    /// Asks at those of the points that are new.
    pub fn try_points(&mut self, points: &[Task]) -> Result<()> {
        let mut listed = BTreeSet::new();
        let new = points.iter().filter(|&point| !self.figures.contains_key(point) && listed.insert(point));
        let points: Vec<Task> = new.cloned().collect();
        if points.is_empty() || self.stopped.is_some() {
            return Ok(());
        }
        let Done { results, stopped } = (self.ask)(&points)?;
        self.stopped = stopped;
        for (point, reply) in points.into_iter().zip(results) {
            let figure =
                |target: &KnownTarget| Ok(target.figure.number(&reply.json, self.words)?.map(|it| it.to_f64()));
            self.figures.insert(point.clone(), self.targets.iter().map(figure).collect::<Result<_>>()?);
            self.seed = self.seed.or(reply.seed());
            if self.cost(&point) < self.best().map_or(f64::INFINITY, |best| self.cost(best)) {
                self.best = Some((point, reply.json));
            }
        }
        Ok(())
    }

    pub fn try_every_point(&mut self) -> Result<()> {
        let count = count_points(self.axes);
        (0..count).step_by(AT_ONCE as usize).try_for_each(|first| {
            let points: Vec<Task> = (first..count.min(first + AT_ONCE)).map(|nth| nth_point(self.axes, nth)).collect();
            self.try_points(&points)
        })
    }

    /// How far each figure is above its target, in tolerances, if the point has been tried and has them all.
    pub fn misses(&self, point: &Task) -> Option<Vec<f64>> {
        self.figures.get(point)?.iter().zip(self.targets).map(|(found, target)| Some(target.miss((*found)?))).collect()
    }

    /// The sum of the squared misses.
    pub fn cost(&self, point: &Task) -> f64 {
        let sum = |misses: Vec<f64>| misses.iter().map(|miss| miss * miss).sum::<f64>().min(f64::MAX);
        self.misses(point).map_or(f64::INFINITY, sum)
    }

    pub fn best(&self) -> Option<&Task> {
        self.best.as_ref().map(|(point, _)| point)
    }

    /// Whether the best point misses no target by more than this many tolerances.
    pub fn is_within(&self, tolerances: f64) -> bool {
        let misses = self.best().and_then(|best| self.misses(best));
        misses.is_some_and(|misses| misses.iter().all(|miss| miss.abs() <= tolerances))
    }

    pub fn into_fit(self) -> Fit {
        let attainment = |(at, target): (usize, &KnownTarget)| {
            let found = self.best().and_then(|best| self.figures[best][at]);
            target.attainment(found, self.figures.values().filter_map(|figures| figures[at]))
        };
        let targets: Vec<Attainment> = self.targets.iter().enumerate().map(attainment).collect();
        let (point, result) = self.best.unwrap_or_default();
        let tried = self.figures.len() as u64;
        Fit {
            values: self.axes.iter().zip(point).map(|(axis, index)| (axis.name.as_str(), axis.value(index))).collect(),
            reached: targets.iter().all(|target| target.verdict == Verdict::Reached),
            targets,
            result,
            tried,
            exhaustive: tried == count_points(self.axes),
            seed: self.seed,
            partial: self.stopped.is_some(),
            stopped: self.stopped,
        }
    }
}
