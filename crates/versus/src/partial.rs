//! The bounds that the positions explored so far prove.
//!
//! The game is solved twice: with every other position lost for the first side, and then with every other position
//! won. That is done for more and more of the positions, for as long as the budgets allow.

use turnwright_explore::{Allowance, Explorer};
use turnwright_fight::{Error, Result};

use crate::solver::Solver;

/// How many positions it starts with.
const FIRST_HORIZON: usize = 1 << 10;

/// The least and the most that the first side's expected score may be, now that a budget has run out.
pub(crate) fn bounds(explorer: &Explorer<'_>) -> Result<[f64; 2]> {
    // The explorer has left room for the batches that it will no longer make.
    let max_bytes = explorer.meter().max_bytes();
    let room = max_bytes.saturating_sub(explorer.bytes_with(0)).max(max_bytes / 16);
    let allowance = Allowance::new(explorer.meter().with_grace().watch(), room);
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
