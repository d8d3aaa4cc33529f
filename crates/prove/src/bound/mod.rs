//! Proves a lower bound on what a win must still cost.
//!
//! In the simplest case it is the enemy's HP over the most that a round can take off it. There are three steps:
//!
//! 1. `stops` finds a range for every word at each offer, by abstract interpretation.
//! 2. Each unit is tried with its HP kept above 0. If the fight can't then be won, that unit must lose all its HP.
//! 3. `rate` finds the most that those units can lose for each unit of cost.

mod flow;
mod gauge;
mod rate;
mod state;
mod stops;
mod trace;

use turnwright_ir::ArrayId;
use turnwright_passes::Slot;

use self::flow::Flow;
pub use self::gauge::{Formula, Gauge};
use self::stops::Stops;
use crate::work::Result;
use crate::{GaveUp, Subject, Work};

/// A unit that may have to be beaten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mortal {
    /// The cell of what it has to lose.
    pub hp: (ArrayId, usize),
    /// The cell of a flag. The unit counts only in positions where that is 1.
    pub alive: (ArrayId, usize),
}

/// A unit's two cells, by address.
#[derive(Clone, Copy)]
struct Tracked {
    unit: Mortal,
    hp: Slot,
    alive: Slot,
}

/// Some gauges. No win from a position costs less than any of them says.
pub fn lower_bound(subject: &Subject<'_>, units: &[Mortal], work: &mut Work<'_>) -> Result<Vec<Gauge>> {
    let track =
        |&unit: &Mortal| Some(Tracked { unit, hp: subject.address(unit.hp)?, alive: subject.address(unit.alive)? });
    let candidates: Vec<Tracked> = units.iter().filter_map(track).collect();
    if candidates.is_empty() {
        return Err(GaveUp::Unproved);
    }
    let (mut flow, mut stops) = (Flow::new(subject, &candidates, work)?, Stops::new(subject, work)?);
    stops.settle(&mut flow, work)?;
    let mut needed = Vec::new();
    for &unit in &candidates {
        if stops.must_fall(unit, &mut flow, work)? {
            needed.push(unit);
        }
    }
    if needed.is_empty() {
        return Err(GaveUp::Unproved);
    }
    if needed.len() < candidates.len() {
        flow = Flow::new(subject, &needed, work)?;
        stops.settle(&mut flow, work)?;
    }

    // Each list of terms goes with the tally of the same index in `State::losses`.
    let all = needed.iter().map(|it| (it.unit, 1)).collect();
    let hits = needed.iter().zip(&flow.largest_hits).map(|(it, &hit)| (it.unit, hit.max(1))).collect();
    let each = needed.iter().filter(|_| needed.len() > 1).map(|it| vec![(it.unit, 1)]);
    let mut gauges = Vec::new();
    for (tally, terms) in [all, hits].into_iter().chain(each).enumerate() {
        gauges.extend(rate::gauge(&stops, tally, terms, work)?);
    }
    if gauges.is_empty() { Err(GaveUp::Unproved) } else { Ok(gauges) }
}
