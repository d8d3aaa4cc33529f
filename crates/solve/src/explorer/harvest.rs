//! Tries every option of some positions. This is the work that threads share.

use std::collections::BTreeMap;
use std::ops::Range;

use turnwright_machine::Place;
use turnwright_number::Number;
use turnwright_search::{Excerpt, Id, Keys};

use super::Snag;
use crate::problem::Cost;
use crate::stepper::{Arrival, Stepper};

/// Room for this many moves from each position spares most lists from growing.
const USUAL_OPTIONS: usize = 8;

/// Where the moves from some positions lead. Its costs are those of the moves alone.
#[derive(Default)]
pub struct Harvest {
    pub by_cost: BTreeMap<Number, Successors>,
    /// The first of the cheapest moves that reach the goal, and the position that it is made in.
    pub win: Option<(Number, Id)>,
    /// The least that any unfinished move had cost when it was given up.
    pub unfinished: Option<Number>,
    pub most_options: usize,
}

/// Positions in the order found.
#[derive(Default)]
pub struct Successors {
    pub parents: Vec<Id>,
    /// A key for each. That of a stray means nothing.
    pub keys: Keys,
    /// The positions that the store has no way to pack yet, by their index in the lists.
    pub strays: Vec<(usize, Place, Vec<i64>)>,
}

/// `ids` are positions that were all reached at the cost `so_far`.
pub fn harvest(
    stepper: &mut Stepper<'_>,
    store: &Excerpt<'_>,
    order: &Cost,
    ids: Range<usize>,
    so_far: &Number,
) -> Result<Harvest, Snag> {
    let mut harvest = Harvest::default();
    // Most moves cost what the one before did, so its list is kept out of the map.
    let mut latest = (Number::ONE, Successors::with_capacity(ids.len() * USUAL_OPTIONS));
    for id in ids.map(|id| id as Id) {
        let snag = |halt| Snag { halt, at: Some(id) };
        let place = store.get(id, &mut stepper.words);
        let options = stepper.enter(place, so_far).map_err(snag)?;
        harvest.most_options = harvest.most_options.max(options);
        for option in 0..options {
            let arrival = stepper.take(option).map_err(snag)?;
            if arrival == Arrival::DeadEnd {
                continue;
            }
            let cost = order.read(&stepper.fight);
            match arrival {
                Arrival::Position => {
                    let place = stepper.capture(|| so_far + &cost);
                    if cost != latest.0 {
                        let successors = harvest.by_cost.remove(&cost).unwrap_or_default();
                        harvest.by_cost.extend([std::mem::replace(&mut latest, (cost, successors))]);
                    }
                    latest.1.push(store, id, place, &stepper.words);
                }
                Arrival::Goal if harvest.win.as_ref().is_none_or(|(best, _)| cost < *best) => {
                    harvest.win = Some((cost, id));
                }
                Arrival::Unfinished => harvest.unfinished = harvest.unfinished.take().into_iter().chain([cost]).min(),
                Arrival::Goal | Arrival::DeadEnd => {}
            }
        }
    }
    harvest.by_cost.extend([latest]);
    Ok(harvest)
}

impl Successors {
    fn with_capacity(room: usize) -> Successors {
        Successors { parents: Vec::with_capacity(room), keys: Keys::with_capacity(room), strays: Vec::new() }
    }

    #[inline]
    fn push(&mut self, store: &Excerpt<'_>, parent: Id, place: Place, words: &[i64]) {
        if !store.pack(place, words, &mut self.keys) {
            self.strays.push((self.parents.len(), place, words.to_vec()));
            self.keys.push(&[]);
        }
        self.parents.push(parent);
    }
}
