//! Tunes each row of a table to its own targets.

mod layout;
mod roles;
mod sheet;
mod source;

use serde_json::Value as Json;
use turnwright_fight::{Control, Error, Progress, Result};

use self::layout::{Layout, Row};
pub(super) use self::layout::{row_keys, wildcard};
pub use self::source::Rows;
use super::figures::bare_words;
use super::fit::trials::Trials;
use super::fit::{bisection, least_squares};
use super::{Goal, Settings, Study};
use crate::tasks::{Executor, Task, delegate, each_task, numbered};
use crate::{Fit, RowTuning, TunedRow};

/// The most rows that are looked at before their program is compiled.
const SAMPLED_ROWS: usize = 256;

/// Each row is tuned alone, with the others as they were. A row in which a budget runs out says so, and the rest go on.
pub fn tune_rows(study: Study<'_>, source: &Rows, goal: &Goal, executor: Option<&dyn Executor>) -> Result<RowTuning> {
    let layout = study.control.unhurried().within(|| Layout::new(study, source, goal))?;
    let rows = &layout.rows;
    // A wrong name or bound should show at once, and not after an hour's work.
    let ends: Task = goal.axes.iter().map(|axis| axis.count() - 1).collect();
    study.variant(&rows[rows.len() - 1].settings(goal, &ends))?;
    let words = bare_words(&study.variant(&rows[0].settings(goal, &vec![0; ends.len()]))?);
    let done = delegate(executor, &numbered(rows.len()), |tasks| {
        let own = || tasks.iter().map(|task| &rows[task[0] as usize]);
        let along_axes = own().take(1).flat_map(|row| goal.samples(&ends).into_iter().map(move |point| (row, point)));
        let across_rows = own().step_by(tasks.len().div_ceil(SAMPLED_ROWS).max(1)).map(|row| (row, ends.clone()));
        study.sample(along_axes.chain(across_rows).map(|(row, point)| row.settings(goal, &point)));
        let report = |done| study.control.report(Progress::new("rows", done, Some(tasks.len() as u64)));
        each_task(tasks, study.at_once(), study.control, report, |task, control| {
            match tune_row(study, &rows[task[0] as usize], goal, &words, control)? {
                Fit { stopped: Some(budget), .. } if budget.is_interruption() => Err(Error::from(budget)),
                fit => Ok(Fit { result: Json::Null, ..fit }),
            }
        })
    })?;
    let seed = done.results.iter().find_map(|fit| fit.seed);
    let stopped = done.stopped.or(done.results.iter().find_map(|fit| fit.stopped));
    let tuned = |(row, Fit { values, targets, reached, stopped, .. }): (&Row, Fit)| TunedRow {
        at: row.at.clone(),
        values,
        targets,
        reached,
        stopped,
    };
    let tuned: Vec<TunedRow> = rows.iter().zip(done.results).map(tuned).collect();
    Ok(RowTuning {
        reached: tuned.len() == rows.len() && tuned.iter().all(|row| row.reached),
        sheet: sheet::of(&layout, (study.params, source), goal, &tuned),
        rows: tuned,
        seed,
        partial: stopped.is_some(),
        stopped,
    })
}

fn tune_row(study: Study<'_>, row: &Row, goal: &Goal, words: &[String], control: &Control) -> Result<Fit> {
    let settings = |point: &Task| -> Settings<'_> { row.settings(goal, point) };
    let ask = |points: &[Task]| study.whole_replies(points, &settings, control, drop);
    let mut trials = Trials::new(&goal.axes, &row.targets, words, &ask);
    let present = goal.present(study.params, row.tuned.iter().map(|names| names[0].as_str()));
    let is_one_crossing = matches!((&goal.axes[..], &row.targets[..]), ([axis], [_]) if axis.is_numeric());
    if goal.is_exhaustive || !is_one_crossing {
        least_squares::search(&mut trials, &present, goal.is_exhaustive)?;
    } else if let Some(rough) = study.ask.rough() {
        let ask = |points: &[Task]| Study { ask: &*rough, ..study }.whole_replies(points, &settings, control, drop);
        let mut first = Trials::new(&goal.axes, &row.targets, words, &ask);
        let rises = bisection::search(&mut first, present[0], bisection::NEAR_ENOUGH)?;
        trials.stopped = first.stopped;
        bisection::refine(&mut trials, first.best().unwrap_or(&present)[0], rises)?;
    } else {
        bisection::search(&mut trials, present[0], 0.0)?;
    }
    Ok(trials.into_fit())
}
