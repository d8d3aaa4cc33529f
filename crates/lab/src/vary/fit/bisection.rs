//! Finds where one figure crosses its target along one axis, in few trials.

use turnwright_fight::Result;

use super::trials::Trials;
use crate::tasks::Task;

/// If the ends of the axis are on one side of the target, it is cut into this many parts to look for a crossing.
const PARTS: u64 = 8;
/// A sampled figure is near enough within this part of its tolerance. Coming nearer would only fit its luck.
pub const NEAR_ENOUGH: f64 = 0.5;
/// The first stride away from a rough answer is this part of the axis.
const FIRST_STRIDE: u64 = 256;

/// Closes in until the miss is no more than `enough` tolerances. It gives whether the figure rises along the axis, if
/// that shows.
pub fn search(trials: &mut Trials<'_>, present: u64, enough: f64) -> Result<Option<bool>> {
    let last = trials.axes[0].count() - 1;
    // The present value is tried first, so that it wins a tie.
    let mut indices = vec![present];
    for more in [vec![0, last], (1..PARTS).map(|part| part * last / PARTS).collect()] {
        indices.extend(more);
        trials.try_points(&indices.iter().map(|&index| vec![index]).collect::<Vec<Task>>())?;
        let mut known: Vec<(u64, f64)> = indices.iter().filter_map(|&at| Some((at, miss(trials, at)?))).collect();
        known.sort_by_key(|&(index, _)| index);
        let crossings = known.windows(2).filter(|pair| (pair[0].1 < 0.0) != (pair[1].1 < 0.0));
        if let Some(&[low, high]) = crossings.min_by_key(|pair| pair[0].0.midpoint(pair[1].0).abs_diff(present)) {
            bisect(trials, [low.0, high.0], enough)?;
            return Ok(Some(low.1 < high.1));
        }
    }
    // The crossing may lie between a value that has a figure and the next, which has none.
    indices.sort_unstable();
    for pair in indices.windows(2) {
        match (miss(trials, pair[0]), miss(trials, pair[1])) {
            (Some(_), None) => bisect(trials, [pair[0], pair[1]], enough)?,
            (None, Some(_)) => bisect(trials, [pair[1], pair[0]], enough)?,
            _ => {}
        }
    }
    let ends = miss(trials, 0).zip(miss(trials, last));
    Ok(ends.filter(|(first, last)| first != last).map(|(first, last)| first < last))
}

/// Starts from a rough answer, and doubles its stride towards the target until it is near enough or has crossed.
pub fn refine(trials: &mut Trials<'_>, start: u64, rises: Option<bool>) -> Result<()> {
    let last = trials.axes[0].count() - 1;
    trials.try_points(&[vec![start]])?;
    let (Some(first), Some(rises)) = (miss(trials, start), rises) else { return Ok(()) };
    let (mut at, mut stride) = (start, (last / FIRST_STRIDE).max(1));
    while !trials.is_within(NEAR_ENOUGH) {
        let next = if (first < 0.0) == rises { (at + stride).min(last) } else { at.saturating_sub(stride) };
        trials.try_points(&[vec![next]])?;
        match miss(trials, next).filter(|_| next != at) {
            None => break,
            Some(miss) if (miss < 0.0) != (first < 0.0) => return bisect(trials, [at, next], NEAR_ENOUGH),
            Some(_) => (at, stride) = (next, 2 * stride),
        }
    }
    Ok(())
}

/// The figure is on one side of its target at the first of `ends`. At the other it is across it, or missing.
fn bisect(trials: &mut Trials<'_>, mut ends: [u64; 2], enough: f64) -> Result<()> {
    while ends[0].abs_diff(ends[1]) > 1 && !trials.is_within(enough) {
        let middle = ends[0].midpoint(ends[1]);
        trials.try_points(&[vec![middle]])?;
        let Some(first) = miss(trials, ends[0]).filter(|_| trials.stopped.is_none()) else { break };
        let is_across = miss(trials, middle).is_none_or(|found| (found < 0.0) != (first < 0.0));
        ends[usize::from(is_across)] = middle;
    }
    Ok(())
}

fn miss(trials: &Trials<'_>, index: u64) -> Option<f64> {
    trials.misses(&vec![index]).map(|misses| misses[0])
}
