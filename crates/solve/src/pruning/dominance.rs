//! Leaves out a position when one that is at least as good has been reached at no greater cost.

use std::ops::Range;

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

/// A position that no earlier batch covers.
struct Candidate {
    index: usize,
    group: Node,
    /// Its part of the batch's points, and the sum of that.
    point: Range<usize>,
    sum: i64,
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
        let (mut points, mut candidates) = (Vec::with_capacity(2 * kept.len()), Vec::with_capacity(kept.len()));
        self.work += WORK_PER_LOOK * kept.len();
        // Most are no better than a position of an earlier batch, and those need not be sorted.
        for index in std::mem::take(kept) {
            if self.debt(store) > MOST_DEBT {
                kept.push(index);
                continue;
            }
            let start = points.len();
            let group = self.fronts.locate(store, keys.get(index), &mut points);
            let cover = self.fronts.cover(group, &points[start..]);
            if self.note(group, cover, || !store.contains(keys.get(index))) || self.keeps_ties {
                points.truncate(start);
                kept.extend(cover.is_none().then_some(index));
                continue;
            }
            let sum = points[start..].iter().fold(0, |sum: i64, &axis| sum.saturating_add(axis));
            candidates.push(Candidate { index, group, point: start..points.len(), sum });
        }
        kept.reserve(candidates.len());
        for Candidate { index, group, point, .. } in by_falling_sum(&candidates) {
            let is_dropped = self.debt(store) <= MOST_DEBT && {
                let cover = self.fronts.add(*group, &points[point.clone()]);
                self.note(*group, cover, || !store.contains(keys.get(*index)))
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
    pub fn bytes_with(&self, store: &Store, more: usize) -> u64 {
        self.fronts.bytes_with(store, more)
    }
}

/// A point has a greater sum than any that it covers, so it comes first. The order decides only how much is pruned, so
/// the sums are cut to 32 bits, which lets each be sorted as one word with its index.
fn by_falling_sum(candidates: &[Candidate]) -> impl Iterator<Item = &Candidate> {
    let (least, most) =
        candidates.iter().fold((i64::MAX, i64::MIN), |(low, high), it| (low.min(it.sum), high.max(it.sum)));
    let cut = u32::BITS.saturating_sub(most.abs_diff(least).leading_zeros());
    let mut order: Vec<u64> =
        candidates.iter().zip(0..).map(|(it, nth)| most.abs_diff(it.sum) >> cut << 32 | nth).collect();
    order.sort_unstable();
    order.into_iter().map(|word| &candidates[word as u32 as usize])
}
