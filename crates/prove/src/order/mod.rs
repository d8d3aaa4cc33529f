//! Proves that more, or less, of some cells is never worse.
//!
//! Symbolic execution turns the code into a finite `model`, in which cells such as HP are unknowns. `simulation` then
//! shows that the better of two positions can answer each move of the worse, and be the better again or have won.

mod counters;
mod executor;
mod model;
mod path;
mod simulation;
mod terms;

use turnwright_ir::ArrayId;

use self::counters::Counters;
use self::model::Model;
use self::simulation::simulates;
use crate::interval::Interval;
use crate::work::Result;
use crate::{GaveUp, Subject, Work};

/// That more, or less, of a cell is never worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// The array and the index.
    pub cell: (ArrayId, usize),
    /// Whether it is more.
    pub more: bool,
}

/// Those of `guesses`, or of their opposites, that it can prove.
///
/// Take two positions that differ only in these cells, with the first no worse in any. If the second can win, the first
/// can too, at no greater cost and in no more moves.
///
/// `clock` counts up toward a limit on rounds. The first position may have less of it, which is proved too.
///
/// A stalemate must not count as a win.
pub fn orders(
    subject: &Subject<'_>,
    clock: Option<ArrayId>,
    guesses: &[Order],
    work: &mut Work<'_>,
) -> Result<Vec<Order>> {
    let mut open: Vec<_> = guesses.iter().filter_map(|&guess| Some((subject.address(guess.cell)?, guess))).collect();
    work.keep_for_each(4);
    let clock = clock.and_then(|clock| subject.address((clock, 0)));
    let mut counters = Counters::default();
    open.iter().for_each(|&(slot, _)| counters.add(slot));
    clock.into_iter().for_each(|clock| counters.cover(clock, Interval::at_least(0)));
    let model = Model::of(subject, counters, work)?;
    open.retain(|&(slot, _)| model.varies(slot));
    let mut holds = |orders: &[(_, Order)]| {
        let ordering = orders.iter().map(|(slot, order)| (*slot, order.more)).chain(clock.map(|clock| (clock, false)));
        simulates(&model, &ordering.collect(), work)
    };
    let mut proved = Vec::new();
    if !open.is_empty() && holds(&open)? {
        proved = std::mem::take(&mut open);
    }
    // One order may rest on another, as more strength does on less of the enemy's HP. So each success starts afresh.
    let mut next = 0;
    while let Some(&(slot, guess)) = open.get(next / 2) {
        let trial = [&proved[..], &[(slot, Order { more: guess.more == (next % 2 == 0), ..guess })]].concat();
        match holds(&trial) {
            Ok(true) => {
                open.remove(next / 2);
                (proved, next) = (trial, 0);
            }
            Ok(false) => next += 1,
            Err(gave_up) if proved.is_empty() => return Err(gave_up),
            Err(_) => break,
        }
    }
    proved.sort_by_key(|(_, order)| order.cell);
    if proved.is_empty() { Err(GaveUp::Unproved) } else { Ok(proved.into_iter().map(|(_, order)| order).collect()) }
}
