//! The most that can be lost for each unit of cost: the greatest ratio of the two on any cycle of stops.

use foldhash::HashMap;

use super::stops::{Move, Stops};
use super::{Gauge, Mortal};
use crate::Work;
use crate::work::Result;

/// A move that may lose more than this has no useful limit. It also keeps the sums below within 128 bits.
const MOST: i64 = 1 << 40;

/// For each stop from which there is a win, the most that a way there gains, and the first move of that way.
type Gains<'a> = Vec<Option<(i128, &'a Move)>>;

/// The gauge for one of the tallies of a move, if that has a limit.
///
/// A move's gain is its loss less its cost times the rate. If no cycle gains, each stop has a greatest gain on the way
/// to a win, which is its slack. A cycle that does gain gives a higher rate to try.
pub fn gauge(stops: &Stops<'_>, tally: usize, terms: Vec<(Mortal, i64)>, work: &mut Work<'_>) -> Result<Option<Gauge>> {
    let moves = || stops.stops.iter().enumerate().flat_map(|(from, stop)| stop.moves.iter().map(move |it| (from, it)));
    if moves().any(|(_, it)| it.losses[tally] > MOST) {
        return Ok(None);
    }
    let figures = |it: &Move| [i128::from(it.losses[tally]), i128::from(it.cost.min(MOST))];
    let (mut rate, count) = ([0, 1], stops.stops.len());
    loop {
        let (mut gains, mut last_raised): (Gains<'_>, _) = (vec![None; count], None);
        for _ in 0..=count {
            work.spend(moves().count())?;
            last_raised = None;
            for (from, it) in moves().rev() {
                let Some(onward) = it.to.map_or(Some(0), |to| Some(gains[to]?.0)) else { continue };
                let [loss, cost] = figures(it);
                let gain = onward + loss * rate[1] - cost * rate[0];
                if gains[from].is_none_or(|(best, _)| gain > best) {
                    (gains[from], last_raised) = (Some((gain, it)), Some(from));
                }
            }
            if last_raised.is_none() {
                break;
            }
        }
        let Some(raised) = last_raised else {
            let mut slacks = HashMap::default();
            for (place, (gain, _)) in stops.stops.iter().zip(gains).filter_map(|(stop, gain)| stop.place.zip(gain)) {
                slacks.entry(place).and_modify(|slack: &mut i128| *slack = gain.max(*slack)).or_insert(gain);
            }
            return Ok((rate[0] > 0).then_some(Gauge { terms, rate, slacks, other_slack: None }));
        };
        let sum = |[loss, cost]: [i128; 2], it| [loss + figures(it)[0], cost + figures(it)[1]];
        rate = cycle_after(&gains, raised).map_or([0, 0], |cycle| cycle.into_iter().fold([0, 0], sum));
        if rate[1] == 0 {
            return Ok(None);
        }
    }
}

/// The cycle that the best moves from a stop run into.
fn cycle_after<'a>(gains: &Gains<'a>, stop: usize) -> Option<Vec<&'a Move>> {
    let first = (0..gains.len()).try_fold(stop, |stop, _| gains[stop]?.1.to)?;
    let mut cycle = vec![gains[first]?.1];
    while let Some(next) = cycle[cycle.len() - 1].to.filter(|&next| next != first) {
        cycle.push(gains[next]?.1);
    }
    Some(cycle)
}
