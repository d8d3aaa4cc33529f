//! Least squares on a grid, with no derivatives: a Latin hypercube, then Gauss–Newton from its best points.
//!
//! Slopes come from probes on both sides of a point. They start far apart, where luck counts for little, and close in
//! whenever a round finds nothing better.

use turnwright_fight::Result;
use turnwright_passes::splitmix;

use super::moved;
use super::trials::Trials;
use crate::tasks::Task;
use crate::vary::Axis;
use crate::vary::axis::count_points;

/// A grid with no more points than this is tried whole.
const FEW: u64 = 100;
const SAMPLES_PER_AXIS: u64 = 10;
/// How many descents are made before the targets are given up.
const STARTS: usize = 4;
const MAX_ROUNDS: usize = 60;
/// The search ends once no miss is more than this part of its tolerance.
const CLOSE_ENOUGH: f64 = 0.25;
/// How far a step may go, as multiples of the distance of the probes. Each is tried.
const TRUST: [f64; 3] = [1.0, 2.5, 8.0];
/// The passes of coordinate descent over a linear model, which cost nothing beside a trial.
const PASSES: usize = 2000;

pub fn search(trials: &mut Trials<'_>, present: &Task, is_exhaustive: bool) -> Result<()> {
    // A mistake in a figure shows at once, and the present values win a tie.
    trials.try_points(std::slice::from_ref(present))?;
    if is_exhaustive || count_points(trials.axes) <= FEW {
        return trials.try_every_point();
    }
    let mut starts = [vec![present.clone()], latin_hypercube(trials.axes)].concat();
    trials.try_points(&starts)?;
    starts.sort_by(|a, b| trials.cost(a).total_cmp(&trials.cost(b)));
    for start in starts.into_iter().take(STARTS) {
        descend(trials, start)?;
        if trials.is_within(1.0) {
            break;
        }
    }
    Ok(())
}

/// Points that cover each axis evenly, from end to end. They are the same for every seed.
fn latin_hypercube(axes: &[Axis]) -> Vec<Task> {
    let (count, mut state) = (SAMPLES_PER_AXIS * axes.len() as u64, 0);
    let shuffled = |axis: &Axis| {
        let mut indices: Vec<u64> =
            (0..count).map(|nth| (nth * axis.count() / (count - 1)).min(axis.count() - 1)).collect();
        indices.sort_by_cached_key(|_| splitmix::next(&mut state));
        indices
    };
    let columns: Vec<Vec<u64>> = axes.iter().map(shuffled).collect();
    (0..count as usize).map(|nth| columns.iter().map(|column| column[nth]).collect()).collect()
}

fn descend(trials: &mut Trials<'_>, mut centre: Task) -> Result<()> {
    let axes = trials.axes;
    let mut radii: Vec<u64> = axes.iter().map(|axis| (axis.count() / 8).max(1)).collect();
    for _ in 0..MAX_ROUNDS {
        if trials.is_within(CLOSE_ENOUGH) || trials.stopped.is_some() {
            break;
        }
        let probes: Vec<Vec<Task>> = (0..axes.len()).map(|at| probes(&axes[at], &centre, at, radii[at])).collect();
        let mut tried = probes.concat();
        trials.try_points(&tried)?;
        let Some(misses) = trials.misses(&centre) else { break };
        let slope = |at: usize| slopes(trials, &probes[at], at).unwrap_or_else(|| vec![0.0; misses.len()]);
        let slopes: Vec<Vec<f64>> = (0..axes.len()).map(slope).collect();
        let steps = TRUST.map(|trust| {
            let bounds = |at: usize| {
                let reach = (trust * radii[at] as f64).round();
                [-reach.min(centre[at] as f64), reach.min((axes[at].count() - 1 - centre[at]) as f64)]
            };
            let step = whole_step(&misses, &slopes, (0..axes.len()).map(bounds).collect());
            centre.iter().zip(step).map(|(&index, step)| index.saturating_add_signed(step as i64)).collect::<Task>()
        });
        trials.try_points(&steps)?;
        tried.extend(steps);
        let best = tried.into_iter().min_by(|a, b| trials.cost(a).total_cmp(&trials.cost(b)));
        match best.filter(|best| trials.cost(best) < trials.cost(&centre)) {
            Some(best) => centre = best,
            None if radii.iter().all(|&radius| radius == 1) => break,
            None => radii.iter_mut().for_each(|radius| *radius = radius.div_ceil(3)),
        }
    }
    Ok(())
}

/// A point on each side of the centre. Names have no order, so every one of those is tried.
fn probes(axis: &Axis, centre: &Task, at: usize, radius: u64) -> Vec<Task> {
    let indices = match axis.is_numeric() {
        true => vec![centre[at].saturating_sub(radius), (centre[at] + radius).min(axis.count() - 1)],
        false => (0..axis.count()).collect(),
    };
    indices.into_iter().map(|index| moved(centre, at, index)).collect()
}

/// How each miss changes for one step along an axis.
fn slopes(trials: &Trials<'_>, probes: &[Task], at: usize) -> Option<Vec<f64>> {
    let [low, high] = probes else { return None };
    let (below, above, steps) = (trials.misses(low)?, trials.misses(high)?, (high[at] - low[at]) as f64);
    let slopes: Vec<f64> = below.iter().zip(above).map(|(below, above)| (above - below) / steps).collect();
    (trials.axes[at].is_numeric() && slopes.iter().all(|slope| slope.is_finite())).then_some(slopes)
}

/// A whole step within bounds that brings a linear model's misses near 0. The steepest axis is rounded first, so that
/// the finer ones can make up for it.
fn whole_step(misses: &[f64], slopes: &[Vec<f64>], mut bounds: Vec<[f64; 2]>) -> Vec<f64> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let squares: Vec<f64> = slopes.iter().map(|slope| dot(slope, slope)).collect();
    let mut order: Vec<usize> = (0..slopes.len()).filter(|&at| squares[at] > 0.0 && squares[at].is_finite()).collect();
    order.sort_by(|&a, &b| squares[b].total_cmp(&squares[a]));
    let (mut step, mut misses) = (vec![0.0; slopes.len()], misses.to_vec());
    for &rounded in &order {
        for &at in order.iter().cycle().take(PASSES * order.len()) {
            let next = (step[at] - dot(&slopes[at], &misses) / squares[at]).max(bounds[at][0]).min(bounds[at][1]);
            misses.iter_mut().zip(&slopes[at]).for_each(|(miss, slope)| *miss += slope * (next - step[at]));
            step[at] = next;
        }
        bounds[rounded] = [step[rounded].round(); 2];
    }
    step.into_iter().map(f64::round).collect()
}

#[test]
fn a_step_solves_the_model_within_its_bounds() {
    let slopes = [vec![1.0, 1.0], vec![1.0, -1.0], vec![0.0, 0.0]];
    assert_eq!(whole_step(&[-8.0, -2.0], &slopes, vec![[-9.0, 9.0]; 3]), [5.0, 3.0, 0.0]);
    assert_eq!(whole_step(&[-8.0, -2.0], &slopes, vec![[-4.0, 4.0]; 3]), [4.0, 3.0, 0.0]);
    // The coarse axis can't take 1.3 steps, so the fine one makes up the rest.
    assert_eq!(whole_step(&[-13.0], &[vec![1.0], vec![10.0]], vec![[-9.0, 9.0]; 2]), [3.0, 1.0]);
}
