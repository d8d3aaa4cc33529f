//! Looks for the value of one param that makes an answer right.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde_json::Value;
use turnwright_fight::{Budget, Named, Progress, Result, Watch};
use turnwright_number::Number;
use turnwright_rules::Condition;

use super::figures::{Figure, bare_words};
use super::target::KnownTarget;
use super::{Axis, Reply, Study, Target};
use crate::tasks::{Executor, Task, delegate};
use crate::{Trial, Tuning, Verdict};

/// A range with no more values than this is tried whole.
const FEW: u64 = 100;
/// A longer one is first cut into this many parts.
const PARTS: u64 = 16;
/// How many values an executor is given at a time.
const DELEGATED: usize = 256;

/// What makes a value right.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Aim {
    /// It is the least whose answer meets this condition. Every lesser value is tried, so the answers may be jagged.
    First(String),
    /// It is the greatest whose answer meets this condition.
    Last(String),
    /// A figure of its answer comes closest to a target. The least value wins a tie.
    Closest {
        /// An expression over the answer, such as `win.heroes`.
        figure: String,
        /// What it should be.
        target: Number,
        /// Whether to try every value of a long range, rather than close in on the target.
        exhaustive: bool,
    },
}

/// Tries values along `axis`. It stops at a value whose answer a budget cut short, since that might be the right one.
pub fn tune(study: Study<'_>, axis: &Axis, aim: &Aim, executor: Option<&dyn Executor>) -> Result<Tuning> {
    tune_within(study, axis, aim, None, executor)
}

/// The same for a target, which says how near counts as reaching it. It also gives the target as an [`Aim`].
pub fn tune_to(
    study: Study<'_>,
    axis: &Axis,
    target: &Target,
    exhaustive: bool,
    executor: Option<&dyn Executor>,
) -> Result<(Tuning, Aim)> {
    let aim = Aim::Closest { figure: target.figure.clone(), target: target.number()?, exhaustive };
    Ok((tune_within(study, axis, &aim, target.within.as_ref(), executor)?, aim))
}

fn tune_within(
    study: Study<'_>,
    axis: &Axis,
    aim: &Aim,
    within: Option<&Number>,
    executor: Option<&dyn Executor>,
) -> Result<Tuning> {
    let axis = &axis.sorted();
    let last = axis.count() - 1;
    let answer = Tuning {
        name: axis.name.clone(),
        value: None,
        values: Named::default(),
        targets: Vec::new(),
        reached: false,
        result: Value::Null,
        tried: 0,
        exhaustive: true,
        trials: Vec::new(),
        seed: None,
        partial: false,
        stopped: None,
        stopped_at: None,
    };
    let start = if matches!(aim, Aim::Last(_)) { last } else { 0 };
    let words = &bare_words(&study.variant(&vec![(&axis.name, axis.text(start))])?);
    study.sample(axis.samples().map(|index| vec![(axis.name.as_str(), axis.text(index))]));
    let mut search = Search { study, axis, executor, watch: study.control.watch(), answer };
    match aim {
        Aim::First(text) | Aim::Last(text) => {
            let condition = Condition::parse(if matches!(aim, Aim::First(_)) { "first" } else { "last" }, text)?;
            search.try_values(axis.count(), &|nth| start.abs_diff(nth), |index, json, answer| {
                let holds = condition.holds(&json, words)?;
                if holds {
                    (answer.value, answer.result) = (Some(axis.value(index)), json);
                }
                Ok(holds)
            })?;
        }
        Aim::Closest { figure, target, exhaustive } => {
            let known = KnownTarget::new(figure, target, within)?;
            search.close_in(&known.figure, target, *exhaustive || last < FEW, words)?;
            let Tuning { trials, value, targets, .. } = &mut search.answer;
            let found = trials.iter().find(|trial| Some(&trial.value) == value.as_ref()).and_then(|trial| trial.figure);
            targets.push(known.attainment(found, trials.iter().filter_map(|trial| trial.figure)));
        }
    }
    let answer = search.answer;
    Ok(Tuning {
        values: answer.value.iter().map(|value| (axis.name.as_str(), value.clone())).collect(),
        reached: answer.value.is_some() && answer.targets.iter().all(|it| it.verdict == Verdict::Reached),
        ..answer
    })
}

struct Search<'a> {
    study: Study<'a>,
    axis: &'a Axis,
    executor: Option<&'a dyn Executor>,
    watch: Watch,
    answer: Tuning,
}

impl Search<'_> {
    /// Shows `look` the answer at each of `count` indices in turn, until it says that it has seen enough.
    fn try_values(
        &mut self,
        count: u64,
        index: &(dyn Fn(u64) -> u64 + Sync),
        mut look: impl FnMut(u64, Value, &mut Tuning) -> Result<bool> + Send,
    ) -> Result<()> {
        let (axis, answer, control) = (self.axis, &mut self.answer, self.study.control);
        let (before, mut seen) = (answer.tried, Ok(false));
        let mut cut_short: Option<Budget> = None;
        let take = |reply: Reply| {
            answer.seed = answer.seed.or(reply.seed());
            cut_short = reply.stopped;
            if cut_short.is_none() {
                seen = look(index(answer.tried - before), reply.json, answer);
                answer.tried += 1;
                control.report(Progress::new("values", answer.tried, Some(before + count)));
            }
            if cut_short.is_none() && matches!(seen, Ok(false)) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let settings = |nth| vec![(axis.name.as_str(), axis.text(index(nth)))];
        let stopped = match self.executor {
            None => self.study.each(0..count, &self.watch, &settings, take)?,
            Some(executor) => each_elsewhere(self.study, axis, (0..count).map(index), executor, take)?,
        };
        answer.stopped = stopped.or(cut_short);
        if answer.stopped.is_some() {
            (answer.partial, answer.exhaustive) = (true, false);
            answer.stopped_at = Some(axis.value(index(answer.tried - before)));
        }
        seen.map(drop)
    }

    fn close_in(&mut self, figure: &Figure, target: &Number, try_all: bool, words: &[String]) -> Result<()> {
        let (axis, last) = (self.axis, self.axis.count() - 1);
        let mut figures: BTreeMap<u64, Option<Number>> = BTreeMap::new();
        let mut best: Option<(Number, u64)> = None;
        let mut next: Vec<u64> = (0..=PARTS).map(|part| part * last / PARTS).collect();
        while !next.is_empty() && !self.answer.partial {
            let count = if try_all { axis.count() } else { next.len() as u64 };
            self.try_values(count, &|nth| if try_all { nth } else { next[nth as usize] }, |index, json, answer| {
                let found = figure.number(&json, words)?;
                let miss = found.as_ref().map(|found| ((found - target).max(target - found), index));
                if miss.is_some() && (best.is_none() || miss < best) {
                    (best, answer.value, answer.result) = (miss, Some(axis.value(index)), json);
                }
                figures.insert(index, found);
                Ok(false)
            })?;
            next = midpoints(&figures, target, best.as_ref().map(|(_, index)| *index));
        }
        self.answer.exhaustive = self.answer.tried == axis.count();
        let trial = |(index, found): (u64, Option<Number>)| Trial {
            value: axis.value(index),
            figure: found.map(|found| found.to_f64()),
        };
        self.answer.trials = figures.into_iter().map(trial).collect();
        Ok(())
    }
}

/// Has an executor ask at these indices, and hands the replies to `take` in order. It gives the budget that stopped it.
fn each_elsewhere(
    study: Study<'_>,
    axis: &Axis,
    mut indices: impl Iterator<Item = u64>,
    executor: &dyn Executor,
    mut take: impl FnMut(Reply) -> ControlFlow<()>,
) -> Result<Option<Budget>> {
    let settings = |task: &Task| vec![(axis.name.as_str(), axis.text(task[0]))];
    loop {
        let tasks: Vec<Task> = indices.by_ref().take(DELEGATED).map(|index| vec![index]).collect();
        if tasks.is_empty() {
            return Ok(None);
        }
        let done =
            delegate(Some(executor), &tasks, |tasks| study.whole_replies(tasks, &settings, study.control, drop))?;
        match done.results.into_iter().try_for_each(&mut take) {
            ControlFlow::Break(()) => return Ok(None),
            ControlFlow::Continue(()) if done.stopped.is_some() => return Ok(done.stopped),
            ControlFlow::Continue(()) => {}
        }
    }
}

/// The middle of each gap beside the best value so far, across the target, or at the edge of where there is a figure.
fn midpoints(figures: &BTreeMap<u64, Option<Number>>, target: &Number, best: Option<u64>) -> Vec<u64> {
    let side = |figure: &Option<Number>| figure.as_ref().map(|figure| figure < target);
    let gaps = figures.iter().zip(figures.iter().skip(1));
    gaps.filter(|&((&low, a), (&high, b))| {
        high - low > 1 && (side(a) != side(b) || best == Some(low) || best == Some(high))
    })
    .map(|((low, _), (high, _))| low.midpoint(*high))
    .collect()
}
