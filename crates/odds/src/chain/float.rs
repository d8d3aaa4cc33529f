//! Mass as floats, each with a proven bound on its error.

use turnwright_fight::Budget;
use turnwright_number::Number;

use super::arithmetic::{Arithmetic, Inner};
use crate::Figure;
use turnwright_explore::Allowance;
use turnwright_explore::graph::Lottery;
use turnwright_linear::System;

/// The most by which one operation rounds, as a share of its result.
const ROUNDING: f64 = f64::EPSILON / 2.0;

/// The bounds are rounded too, and leave out products of two errors. This covers both, over a trillion operations.
const MARGIN: f64 = 1.01;

/// Every edge adds this to the error. It covers underflow, and marks the target as reached.
const FLOOR: f64 = 1e-200;

/// Past this many visits, the floor doesn't cover a chance that is too small for a float.
const HUGE: f64 = 1e100;

/// A relative error that isn't worth trying to better.
const FINE: f64 = 1e-13;

/// A relative error whose square can't be left out.
const COARSE: f64 = 1e-3;

/// The share of a bound that a second attempt at it leaves for its own rounding.
const ROOM: f64 = 1e-12;

#[derive(Default)]
pub(crate) struct Float {
    values: Vec<f64>,
    errors: Vec<f64>,
}

/// A float that is never below 0, and how far it may be from the truth.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ball {
    value: f64,
    error: f64,
}

impl Arithmetic for Float {
    type Scalar = f64;
    type Mass = Ball;

    fn one(&self) -> Ball {
        Ball { value: 1.0, error: FLOOR }
    }

    #[inline]
    fn is_empty(mass: &Ball) -> bool {
        mass.error == 0.0
    }

    #[inline]
    fn spill(&self) -> usize {
        0
    }

    /// Allows for the rounding of the chance and of the product.
    #[inline]
    fn share(&mut self, Ball { value, error }: Ball, _: &Lottery) -> Ball {
        if value < FLOOR {
            return Ball { value: 0.0, error: error + value };
        }
        Ball { value, error: if value > HUGE { f64::INFINITY } else { error + 2.0 * ROUNDING * value } }
    }

    #[inline]
    fn add(&self, to: &mut Ball, share: &Ball, lottery: &Lottery, outcome: usize) {
        let chance = lottery.chances[outcome];
        self.merge(to, Ball { value: share.value * chance, error: share.error * chance + FLOOR });
    }

    #[inline]
    fn merge(&self, to: &mut Ball, mass: Ball) {
        to.value += mass.value;
        let rounding = ROUNDING * to.value;
        to.error += mass.error + if rounding < mass.value { rounding } else { mass.value };
    }

    fn circulate(
        &mut self,
        system: &mut System<f64>,
        steps: &[Inner<f64>],
        masses: &mut [Ball],
        allowance: &mut Allowance,
    ) -> Result<(), Budget> {
        let Float { values, errors } = self;
        values.clear();
        values.extend(masses.iter().map(|mass| mass.value));
        system.visits(values, allowance)?;
        errors.clear();
        errors.resize(masses.len(), f64::INFINITY);
        let relative = system.relative_error().filter(|&relative| relative < COARSE);
        if let Some(relative) = relative {
            errors.iter_mut().zip(&*masses).for_each(|(error, mass)| *error = mass.error + FLOOR);
            system.visits(errors, allowance)?;
            errors.iter_mut().zip(&*values).for_each(|(error, value)| *error += relative * (*error + value));
        }
        if relative.is_none_or(|relative| relative > FINE)
            && let Some(bounds) = bound_by_residuals(system, steps, masses, values, allowance)?
        {
            errors.iter_mut().zip(bounds).for_each(|(error, bound)| *error = error.min(bound));
        }
        for (mass, (&value, &error)) in masses.iter_mut().zip(values.iter().zip(&*errors)) {
            *mass = Ball { value, error };
        }
        Ok(())
    }

    fn weigh<'a>(&self, terms: impl Iterator<Item = (&'a Ball, &'a Number)>) -> Figure {
        let (mut value, mut error) = (0.0, 0.0);
        for (mass, amount) in terms {
            let amount = amount.to_f64();
            let term = mass.value * amount;
            value += term;
            error += mass.error * amount.abs() + ROUNDING * (2.0 * term.abs() + value.abs()) + FLOOR;
        }
        if error == 0.0 { Figure::ZERO } else { Figure::Near { value, error: error * MARGIN } }
    }
}

/// Bounds the errors of `visits`, however they were found.
///
/// The errors obey the same equations as the visits, with the residuals for the mass that enters. Any figures that
/// are at least what those equations make of them are at least the solution. So this solves with room to spare, and
/// then checks.
fn bound_by_residuals(
    system: &mut System<f64>,
    steps: &[Inner<f64>],
    entering: &[Ball],
    visits: &[f64],
    allowance: &mut Allowance,
) -> Result<Option<Vec<f64>>, Budget> {
    let arriving = |mut masses: Vec<Ball>, visits: &[f64]| {
        for &(from, to, chance) in steps {
            let value = visits[from as usize] * chance;
            Float::default().merge(&mut masses[to as usize], Ball { value, error: 2.0 * ROUNDING * value });
        }
        masses
    };
    let residuals = arriving(entering.to_vec(), visits).into_iter().zip(visits);
    let residuals: Vec<f64> = residuals.map(|(mass, visits)| (mass.value - visits).abs() + mass.error).collect();
    let padded = residuals.iter().zip(visits).map(|(residual, visits)| residual + ROUNDING * visits + FLOOR);
    let mut bounds: Vec<f64> = padded.collect();
    for _ in 0..2 {
        let mut solved = bounds.clone();
        system.visits(&mut solved, allowance)?;
        let needed = arriving(residuals.iter().map(|&value| Ball { value, error: 0.0 }).collect(), &solved);
        if needed.iter().zip(&solved).all(|(need, &bound)| need.value + need.error <= bound) {
            return Ok(Some(solved));
        }
        bounds.iter_mut().zip(solved).for_each(|(bound, solved)| *bound += ROOM * solved);
    }
    Ok(None)
}
