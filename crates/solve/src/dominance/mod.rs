//! Leaves out a position when one that is at least as good has been reached at no greater cost.

mod front;
mod fronts;

use foldhash::HashSet;
use turnwright_search::{Id, Keys, Meter, Store};

pub use self::fronts::{Fronts, clock, declared};
use crate::explorer::Sieve;
use crate::problem::Problem;

/// A search prunes nothing until it has stored this many positions, so a small fight is proved with no assumption.
const SMALL_FIGHT: usize = 1 << 16;

pub struct Pruner<'a> {
    fronts: Fronts<'a>,
    /// How many positions are stored before it sets to work.
    wait: usize,
    /// Whether only a strictly cheaper position may stand in for another, which keeps every optimal plan.
    keeps_ties: bool,
    /// If it keeps ties, the first position that it has yet to add to the fronts.
    added: Option<Id>,
    /// Whether it has left out a position that wasn't merely a repeat.
    pub has_pruned: bool,
}

impl<'a> Pruner<'a> {
    /// `None` if there is nothing to prune by.
    pub fn new(problem: &Problem<'a>, meter: &Meter<'_>) -> Option<Pruner<'a>> {
        let mut leanings: Vec<_> = declared(problem.preferences()).collect();
        // A race needs no front for the clock, which is no part of its keys.
        if problem.earlier_is_better() && !problem.is_race {
            leanings.extend(clock(problem.space));
        }
        let wait = SMALL_FIGHT.min(meter.max_positions() / 4);
        let fronts = (!leanings.is_empty()).then(|| Fronts::new(problem.space, leanings))?;
        Some(Pruner { fronts, wait, keeps_ties: problem.needs_ties(), added: None, has_pruned: false })
    }
}

impl Sieve for Pruner<'_> {
    fn sift(&mut self, store: &Store, keys: &Keys, level: Id) -> Option<Vec<usize>> {
        if store.len() < self.wait {
            return None;
        }
        let mut points = Vec::new();
        if self.keeps_ties {
            for id in self.added.replace(level).unwrap_or(level)..level {
                let group = self.fronts.locate(store, store.key(id), &mut points);
                self.fronts.add(group, &points);
                points.clear();
            }
        }
        let (mut located, mut ranking) = (Vec::with_capacity(keys.len()), Vec::with_capacity(keys.len()));
        for (index, key) in keys.iter().enumerate() {
            let start = points.len();
            located.push((self.fronts.locate(store, key, &mut points), start..points.len()));
            ranking.push((points[start..].iter().fold(0, |sum: i64, &axis| sum.saturating_sub(axis)), index));
        }
        // A point has a greater sum than any that it covers, so it comes first.
        ranking.sort_by_key(|&(rank, _)| rank);
        let is_worth_storing = |&index: &usize| {
            let (group, point) = (located[index].0, &points[located[index].1.clone()]);
            if self.keeps_ties { !self.fronts.covers(group, point) } else { self.fronts.add(group, point) }
        };
        let kept: Vec<usize> = ranking.into_iter().map(|(_, index)| index).filter(is_worth_storing).collect();
        if !self.has_pruned {
            let kept: HashSet<&[u32]> = kept.iter().map(|&index| keys.get(index)).collect();
            self.has_pruned = keys.iter().any(|key| !kept.contains(key) && store.find(key).is_none());
        }
        Some(kept)
    }

    fn bytes_with(&self, store: &Store, more: usize) -> u64 {
        if store.len() < self.wait { 0 } else { self.fronts.bytes_with(more) }
    }
}
