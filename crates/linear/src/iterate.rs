//! Solving, in floats, for the states that would be dear to eliminate.
//!
//! Gauss-Seidel sweeps soon wipe out all the error but a few slow modes, which fade only as fast as the fight ends.
//! Those are removed by extrapolating from a short run of sweeps (reduced rank extrapolation). No error bound relies on
//! any of this: the callers check the answer afterwards.

use turnwright_fight::Budget;

use crate::{ABSENT, Direction, System};
use turnwright_explore::Allowance;

/// How many samples an extrapolation rests on, and the sweeps between two of them.
const SAMPLES: usize = 12;
const SWEEPS_A_SAMPLE: usize = 4;

/// A figure that is too small to follow. Bounds on errors allow for far more.
const NEGLIGIBLE: f64 = 1e-260;

/// A direction that is this much like those before it adds only noise.
const ALIKE: f64 = 1e-9;

/// Replaces what is given for each state of the core with its solution, unless that takes more than `sweeps`.
pub(crate) fn solve(
    system: &System<f64>,
    direction: Direction,
    figures: &mut [f64],
    sweeps: usize,
    allowance: &mut Allowance,
) -> Result<bool, Budget> {
    let mut order = system.core.clone();
    if direction == Direction::Visits {
        order.reverse();
    }
    let equations = Equations::new(system, direction, &order, figures);
    let bytes =
        system.bytes + size_of_val(equations.terms.as_slice()) + (2 * SAMPLES + 8) * size_of::<f64>() * order.len();
    let is_never_negative = equations.rows.iter().all(|row| row.given >= 0.0);
    let mut solution: Vec<f64> =
        order.iter().map(|&at| system.guess.get(at as usize).copied().unwrap_or(0.0)).collect();
    let mut samples = Vec::new();
    for sweep in 1..=sweeps {
        allowance.spend(equations.terms.len(), bytes)?;
        if equations.sweep(&mut solution) {
            order.iter().zip(solution).for_each(|(&at, figure)| figures[at as usize] = figure);
            return Ok(true);
        }
        samples.extend((sweep % SWEEPS_A_SAMPLE == 0).then(|| solution.clone()));
        if samples.len() == SAMPLES {
            let limit = extrapolate(&std::mem::take(&mut samples));
            let is_possible = |guess: f64| guess.is_finite() && (guess > 0.0 || !is_never_negative);
            solution.iter_mut().zip(limit).filter(|&(_, guess)| is_possible(guess)).for_each(|(to, guess)| *to = guess);
        }
    }
    Ok(false)
}

/// Each unknown is its row's `given` and terms together, times `stays`.
struct Equations {
    rows: Vec<Row>,
    /// Another unknown, and its weight.
    terms: Vec<(u32, f64)>,
}

struct Row {
    given: f64,
    stays: f64,
    terms: usize,
}

impl Equations {
    fn new(system: &System<f64>, direction: Direction, order: &[u32], figures: &[f64]) -> Equations {
        let mut row_of = vec![ABSENT; figures.len()];
        (0..).zip(order).for_each(|(row, &at)| row_of[at as usize] = row);
        let mut terms = Vec::new();
        for (from, &at) in (0..).zip(order) {
            for &(to, chance) in &system.states[at as usize].steps {
                let to = row_of[to as usize];
                terms.push(if direction == Direction::Values { (from, to, chance) } else { (to, from, chance) });
            }
        }
        terms.sort_by_key(|term| term.0);
        let row = |&at: &u32| Row { given: figures[at as usize], stays: system.states[at as usize].stays, terms: 0 };
        let mut rows: Vec<Row> = order.iter().map(row).collect();
        terms.iter().for_each(|term| rows[term.0 as usize].terms += 1);
        Equations { rows, terms: terms.into_iter().map(|(_, other, weight)| (other, weight)).collect() }
    }

    /// Gives whether it changed too little to matter.
    fn sweep(&self, solution: &mut [f64]) -> bool {
        let (mut settled, mut rest) = (true, self.terms.as_slice());
        for (at, row) in self.rows.iter().enumerate() {
            let (terms, after) = rest.split_at(row.terms);
            // Two sums, so that each addition needn't wait for the last.
            let (pairs, odd) = terms.as_chunks();
            let term = |&(other, weight): &(u32, f64)| weight * solution[other as usize];
            let start = (row.given, odd.iter().map(term).sum::<f64>());
            let sums = pairs.iter().fold(start, |sums, [a, b]| (sums.0 + term(a), sums.1 + term(b)));
            let figure = Some((sums.0 + sums.1) * row.stays).filter(|it| it.abs() > NEGLIGIBLE).unwrap_or(0.0);
            settled &= (figure - solution[at]).abs() <= 2.0 * f64::EPSILON * figure.abs() + NEGLIGIBLE;
            (solution[at], rest) = (figure, after);
        }
        settled
    }
}

/// Where the samples are heading: the mix of them whose next step is least, each figure weighed by its own size.
fn extrapolate(samples: &[Vec<f64>]) -> Vec<f64> {
    let (first, last) = (&samples[0], &samples[samples.len() - 1]);
    let weights: Vec<f64> = first.iter().zip(last).map(|(a, b)| 1.0 / (a.abs().max(b.abs()) + NEGLIGIBLE)).collect();
    let step = |pair: &[Vec<f64>]| -> Vec<f64> {
        pair[0].iter().zip(&pair[1]).zip(&weights).map(|((from, to), weight)| (to - from) * weight).collect()
    };
    let mut steps: Vec<Vec<f64>> = samples.windows(2).map(step).collect();
    let last_step = steps.pop().unwrap_or_default();
    steps.iter_mut().for_each(|step| add_multiple(step, -1.0, &last_step));
    let mut limit = last.clone();
    for (share, sample) in least_squares(steps, last_step).into_iter().zip(&samples[1..]) {
        limit.iter_mut().zip(sample.iter().zip(last)).for_each(|(to, (sample, last))| *to -= share * (sample - last));
    }
    limit
}

/// The multiples of the columns whose sum is nearest to `wanted`, by the modified Gram-Schmidt method.
fn least_squares(mut columns: Vec<Vec<f64>>, mut wanted: Vec<f64>) -> Vec<f64> {
    let count = columns.len();
    let sizes: Vec<f64> = columns.iter().map(|column| dot(column, column)).collect();
    let (mut overlaps, mut shares) = (vec![vec![0.0; count]; count], vec![0.0; count]);
    for at in 0..count {
        let (column, later) = columns[at..].split_first_mut().expect("it is one of the columns");
        let size = dot(column, column);
        if size <= ALIKE * ALIKE * sizes[at] {
            continue;
        }
        let overlaps = overlaps[at][at + 1..].iter_mut().chain([&mut shares[at]]);
        for (other, overlap) in later.iter_mut().chain([&mut wanted]).zip(overlaps) {
            *overlap = dot(column, other) / size;
            add_multiple(other, -*overlap, column);
        }
    }
    for at in (0..count).rev() {
        shares[at] -= dot(&overlaps[at], &shares);
    }
    shares
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_multiple(to: &mut [f64], factor: f64, of: &[f64]) {
    to.iter_mut().zip(of).for_each(|(to, of)| *to += factor * of);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_slow_modes_are_extrapolated_to_their_limit() {
        let sample = |step| vec![5.0 - 0.999f64.powi(step), 1e-30 * (7.0 + 0.99f64.powi(step) - 0.999f64.powi(step))];
        let limit = extrapolate(&(0..6).map(sample).collect::<Vec<_>>());
        assert!((limit[0] - 5.0).abs() < 1e-6 && (limit[1] / 7e-30 - 1.0).abs() < 1e-6, "{limit:?}");
    }
}
