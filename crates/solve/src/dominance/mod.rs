//! Leaves out a position when one that is at least as good has been reached at no greater cost.

mod front;
mod fronts;

use foldhash::HashSet;
use turnwright_explore::graph::Node;
use turnwright_explore::{Filter, Keys, Store};

pub use self::fronts::{Fronts, clock, declared};
use crate::problem::Problem;

/// A search prunes nothing until it has stored this many positions, so a small fight is proved with no assumption.
const SMALL_FIGHT: usize = 1 << 16;

/// Pruning pays for its work out of what it earns, and rests while it is in debt. So where it prunes little, it takes a
/// small share of the time. The unit is one comparison with a staircase. No clock is read, so the answer never varies.
const WORK_PER_LOOK: usize = 60;
const EARNED_PER_STORED: usize = 20;
const EARNED_PER_PRUNED: usize = 4000;

/// The debt at which it gives up part of the way through a batch.
const MOST_DEBT: usize = 1 << 23;

pub struct Pruner<'a> {
    fronts: Fronts<'a>,
    /// How many positions are stored before it sets to work.
    wait: usize,
    /// Whether only a strictly cheaper position may stand in for another, which keeps every optimal plan.
    keeps_ties: bool,
    /// If it keeps ties, the first position that it has yet to add to the fronts.
    added: Option<Node>,
    work: usize,
    pruned: usize,
}

impl<'a> Pruner<'a> {
    /// `None` if there is nothing to prune by.
    pub fn new(problem: &Problem<'a>) -> Option<Pruner<'a>> {
        let clock = clock(problem.space).filter(|_| problem.prunes_by_round());
        let compared: Vec<_> = declared(problem.preferences()).chain(clock).collect();
        let fronts = (!compared.is_empty()).then(|| Fronts::new(problem.space, compared))?;
        let wait = SMALL_FIGHT.min(problem.meter.max_positions() / 4);
        Some(Pruner { fronts, wait, keeps_ties: problem.needs_ties(), added: None, work: 0, pruned: 0 })
    }

    /// Whether it has left out a position that wasn't merely a repeat.
    pub fn has_pruned(&self) -> bool {
        self.pruned > 0
    }

    fn debt(&self, store: &Store) -> usize {
        self.work.saturating_sub(store.len() * EARNED_PER_STORED + self.pruned * EARNED_PER_PRUNED)
    }

    /// Adds to the fronts the positions that are cheaper than `level`, as far as it can afford to.
    fn add_cheaper(&mut self, store: &Store, level: Node) {
        let mut point = Vec::new();
        for node in self.added.replace(level).unwrap_or(level).max(1)..level {
            point.clear();
            let group = self.fronts.locate(store, store.key(node), &mut point);
            self.fronts.add(group, &point);
            self.work += WORK_PER_LOOK + self.fronts.work(group);
            if self.debt(store) > MOST_DEBT {
                break;
            }
        }
    }
}

impl Filter for Pruner<'_> {
    fn keep(&mut self, store: &Store, keys: &Keys, level: Node) -> Option<Vec<usize>> {
        if self.is_idle(store) {
            return None;
        }
        if self.keeps_ties {
            self.add_cheaper(store, level);
        }
        let (mut points, mut candidates, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
        seen.reserve(keys.len());
        for (index, key) in keys.iter().enumerate().filter(|&(_, key)| seen.insert(key) && store.find(key).is_none()) {
            let start = points.len();
            let group = self.fronts.locate(store, key, &mut points);
            let rank = points[start..].iter().fold(0, |sum: i64, &axis| sum.saturating_sub(axis));
            candidates.push((rank, index, group, start..points.len()));
        }
        self.work += WORK_PER_LOOK * candidates.len();
        // A point has a greater sum than any that it covers, so it comes first.
        candidates.sort_by_key(|candidate| candidate.0);
        candidates.retain(|(_, _, group, point)| {
            if self.debt(store) > MOST_DEBT {
                return true;
            }
            let point = &points[point.clone()];
            let is_kept =
                if self.keeps_ties { !self.fronts.covers(*group, point) } else { self.fronts.add(*group, point) };
            self.work += self.fronts.work(*group);
            self.pruned += usize::from(!is_kept);
            is_kept
        });
        Some(candidates.into_iter().map(|candidate| candidate.1).collect())
    }

    fn is_idle(&self, store: &Store) -> bool {
        store.len() < self.wait || self.debt(store) > 0
    }

    fn bytes_with(&self, store: &Store, more: usize) -> u64 {
        if store.len() < self.wait { 0 } else { self.fronts.bytes_with(more) }
    }
}
