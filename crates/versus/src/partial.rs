//! The bounds that the positions explored so far prove.
//!
//! The game is solved twice: with every other position lost for the first side, and then with every other position
//! won. That is done for more and more of the positions, for as long as the budgets allow.

use std::time::Duration;

use turnwright_explore::{Allowance, Explorer};
use turnwright_fight::{Budget, Control, Error, Result};

use crate::solver::Solver;

/// How long it may go on once the time is up or the work is cancelled.
const GRACE: Duration = Duration::from_millis(300);

/// How many positions it starts with.
const FIRST_HORIZON: usize = 1 << 10;

/// The least and the most that the first side's expected score may be, now that `budget` has run out.
pub(crate) fn bounds(explorer: &Explorer<'_>, budget: Budget) -> Result<[f64; 2]> {
    let control = explorer.meter().control();
    let watch = match budget {
        Budget::Time | Budget::Cancelled => Control { max_time: Some(GRACE), ..control.unhurried() }.watch(),
        _ => explorer.meter().watch().clone(),
    };
    // The explorer has left room for the batches that it will no longer make.
    let max_bytes = explorer.meter().max_bytes();
    let allowance = Allowance::new(watch, max_bytes.saturating_sub(explorer.bytes_with(0)).max(max_bytes / 16));
    let (mut bounds, mut horizon) = ([0.0, 1.0], 0);
    while horizon < explorer.graph().len() {
        horizon = explorer.graph().len().min(FIRST_HORIZON.max(4 * horizon));
        match narrow(explorer, horizon, &allowance, &mut bounds) {
            Err(Error::Budget(..)) => break,
            narrowed => narrowed?,
        }
    }
    Ok(bounds)
}

fn narrow(explorer: &Explorer<'_>, horizon: usize, allowance: &Allowance, [low, high]: &mut [f64; 2]) -> Result<()> {
    let allowance = allowance.holding(horizon as u64 * Solver::<f64>::BYTES_PER_NODE)?;
    let worst = Solver::new(explorer, horizon, -1.0).solve(&allowance)?;
    *low = low.max(worst.score().to_f64() - worst.score_error());
    let best = Solver::new(explorer, horizon, 1.0).solve(&allowance)?;
    *high = high.min(best.score().to_f64() + best.score_error());
    Ok(())
}
