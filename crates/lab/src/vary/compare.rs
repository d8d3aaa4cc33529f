//! Two versions of a game, compared at each point of a grid, such as each stage.

use serde::{Deserialize, Serialize};
use turnwright_fight::words::thousands;
use turnwright_fight::{Budget, Control, Error, Progress, Result, Wide};
use turnwright_rules::{Family, Files, Game, Params};

use super::axis::{check_distinct, count_points, nth_point};
use super::{Axis, Settings, with_settings};
use crate::batch::compare_each;
use crate::changes::changes;
use crate::significance::mark_clear;
use crate::tasks::{Executor, Task, delegate, each_task};
use crate::{Batch, GridComparison, PointShift, Shift, set_by};

const MAX_POINTS: u64 = 10_000;
/// The most points that are looked at before their program is compiled.
const SAMPLED_POINTS: usize = 256;

#[derive(Serialize, Deserialize)]
struct Compared {
    fights: u64,
    shift: Shift,
    seed: Option<Wide>,
    stopped: Option<Budget>,
}

/// Sets the axes in both versions, and compares `figure` at each point. Without one, it is the first side's win rate.
pub fn compare_over(
    versions: [&Params; 2],
    (axes, files): (&[Axis], &(dyn Files + Sync)),
    figure: Option<&str>,
    batch: &Batch,
    control: &Control,
    executor: Option<&dyn Executor>,
) -> Result<GridComparison> {
    check_distinct(axes)?;
    if count_points(axes) > MAX_POINTS {
        return Err(Error::BadInput(format!("no more than {} points can be compared at once", thousands(MAX_POINTS))));
    }
    let points: Vec<Task> = (0..count_points(axes)).map(|nth| nth_point(axes, nth)).collect();
    let settings = |point: &Task| -> Settings<'_> {
        axes.iter().zip(point).map(|(axis, &index)| (axis.name.as_str(), axis.text(index))).collect()
    };
    let family = Family::default();
    let games = |point: &Task, control: &Control| {
        let bind = |params: &&Params| {
            let mut params = (*params).clone();
            settings(point).iter().try_for_each(|(name, text)| set_by("--over", &mut params, name, text, files))?;
            Ok(params.bind()?.in_family(&family))
        };
        control.within(|| versions.iter().map(bind).collect::<Result<Vec<Game>>>())
    };
    // A wrong name or bound should show at once, and not after an hour's work.
    let last = games(&points[points.len() - 1], &control.unhurried())?;
    // An axis may undo a change under another name, or replace its whole table.
    let (left, changes) =
        (changes(last[0].params(), last[1].params(), control)?, changes(versions[0], versions[1], control)?);
    if let Some(lost) = changes.listed.iter().find(|change| left.listed.iter().all(|it| it.name != change.name)) {
        return Err(Error::BadInput(format!("`{}` is varied in both versions, so they can't differ in it", lost.name)));
    }
    let figure = figure.map_or_else(|| format!("win.{}", last[0].sides()[0].name), String::from);
    let compare_at = |point: &Task, control: &Control| {
        let comparison = compare_each(&games(point, control)?, batch, control, None)?.remove(0);
        if let Some(budget) = comparison.stopped.filter(|budget| budget.is_interruption()) {
            return Err(budget.into());
        }
        let shift = comparison.shift(&figure)?;
        Ok(Compared { fights: comparison.fights, shift, seed: comparison.seed, stopped: comparison.stopped })
    };
    let done = delegate(executor, &points, |points| {
        let samples = points.iter().step_by(points.len().div_ceil(SAMPLED_POINTS).max(1));
        let samples = samples.filter_map(|point| games(point, control).ok()).flatten();
        samples.take_while(|game| family.expect(game)).for_each(drop);
        let report = |done| control.report(Progress::new("points", done, Some(points.len() as u64)));
        each_task(points, control.threads, control, report, |point, control| {
            compare_at(point, control).map_err(|error| with_settings(error, &settings(point)))
        })
    })?;
    let shifted = |(point, compared): (&Task, &Compared)| PointShift {
        at: axes.iter().zip(point).map(|(axis, &index)| (axis.name.as_str(), axis.value(index))).collect(),
        fights: compared.fights,
        shift: compared.shift,
    };
    let mut points: Vec<PointShift> = points.iter().zip(&done.results).map(shifted).collect();
    mark_clear(points.iter_mut().map(|point| &mut point.shift));
    let stopped = done.stopped.or(done.results.iter().find_map(|compared| compared.stopped));
    let seed = done.results.iter().find_map(|compared| compared.seed);
    Ok(GridComparison { changes, figure, points, seed, partial: stopped.is_some(), stopped })
}
