//! Leaves out a position when one that is at least as good has been reached at no greater cost.

use turnwright_explore::graph::Node;
use turnwright_explore::{Keys, Store};

use super::front::Cover;
use super::fronts::{Axis, Fronts, clock};
use crate::problem::Problem;

/// Pruning pays for its work out of what it earns, and rests while it is in debt. So where it prunes little, it takes a
/// small share of the time. The unit is one comparison with a staircase. No clock is read, so the answer never varies.
const WORK_PER_LOOK: usize = 60;
const EARNED_PER_STORED: usize = 20;
const EARNED_PER_PRUNED: usize = 4000;

/// The debt at which it gives up part of the way through a batch.
const MOST_DEBT: usize = 1 << 23;

pub struct Dominance<'a> {
    fronts: Fronts<'a>,
    /// Whether only a strictly cheaper position may stand in for another, which keeps every optimal plan.
    keeps_ties: bool,
    /// If it keeps ties, the first position that it has yet to add to the fronts.
    added: Option<Node>,
    work: usize,
    pruned: usize,
}

impl<'a> Dominance<'a> {
    /// By these cells, and by the limit on rounds if that applies. `None` if there is nothing to prune by.
    pub fn new(problem: &Problem<'a>, cells: impl Iterator<Item = Axis>) -> Option<Dominance<'a>> {
        let compared: Vec<_> = cells.chain(clock(problem.space).filter(|_| problem.prunes_by_round())).collect();
        let fronts = (!compared.is_empty()).then(|| Fronts::new(problem.space, compared))?;
        Some(Dominance { fronts, keeps_ties: problem.needs_ties(), added: None, work: 0, pruned: 0 })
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

    /// Takes out of `kept` the indices of the keys that are no better than others. The stored positions before `level`
    /// are cheaper than these.
    pub fn prune(&mut self, store: &Store, keys: &Keys, level: Node, kept: &mut Vec<usize>) {
        if self.is_resting(store) {
            return;
        }
        if self.keeps_ties {
            self.add_cheaper(store, level);
        }
        let (mut points, mut ranked) = (Vec::with_capacity(2 * kept.len()), Vec::with_capacity(kept.len()));
        let mut candidates = Vec::with_capacity(kept.len());
        self.work += WORK_PER_LOOK * kept.len();
        // Most are no better than a position of an earlier batch, and those need not be sorted.
        kept.retain(|&index| {
            if self.debt(store) > MOST_DEBT {
                return true;
            }
            let start = points.len();
            let group = self.fronts.locate(store, keys.get(index), &mut points);
            let cover = self.fronts.cover(group, &points[start..]);
            if self.note(group, cover, || store.find(keys.get(index)).is_none()) || self.keeps_ties {
                points.truncate(start);
                return cover.is_none();
            }
            ranked.push((points[start..].iter().fold(0, |sum: i64, &axis| sum.saturating_sub(axis)), candidates.len()));
            candidates.push((index, group, start..points.len()));
            false
        });
        // A point has a greater sum than any that it covers, so it comes first.
        ranked.sort_by_key(|&(rank, _)| rank);
        for (index, group, point) in ranked.into_iter().map(|(_, nth)| candidates[nth].clone()) {
            let is_dropped = self.debt(store) <= MOST_DEBT && {
                let cover = self.fronts.add(group, &points[point]);
                self.note(group, cover, || store.find(keys.get(index)).is_none())
            };
            kept.extend((!is_dropped).then_some(index));
        }
    }

    /// Counts a look at a front, and gives whether that found a cover.
    #[inline]
    fn note(&mut self, group: Node, cover: Option<Cover>, is_new: impl FnOnce() -> bool) -> bool {
        self.work += self.fronts.work(group);
        self.pruned += usize::from(cover == Some(Cover::Better) && (self.pruned > 0 || is_new()));
        cover.is_some()
    }

    pub fn is_resting(&self, store: &Store) -> bool {
        self.debt(store) > 0
    }

    /// The most bytes that it holds while it looks at `more` positions.
    pub fn bytes_with(&self, more: usize) -> u64 {
        self.fronts.bytes_with(more)
    }
}
