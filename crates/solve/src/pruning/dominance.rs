//! Leaves out a position when one that is at least as good has been reached at no greater cost.

use foldhash::HashSet;
use turnwright_explore::graph::Node;
use turnwright_explore::{Keys, Store};

use super::front::Sifted;
use super::fronts::{Axis, Fronts, clock};
use crate::problem::Problem;

/// Pruning pays for its work out of what it earns, and rests while it is in debt. So where it prunes little, it takes a
/// small share of the time. The unit is one comparison with a staircase. No clock is read, so the answer never varies.
const WORK_PER_LOOK: usize = 60;
const EARNED_PER_STORED: usize = 20;
const EARNED_PER_PRUNED: usize = 4000;

/// The debt at which it gives up part of the way through a batch.
const MOST_DEBT: usize = 1 << 23;

/// How many stored positions are added to the fronts at a time.
const ADDED_AT_ONCE: usize = 1 << 13;

pub struct Dominance<'a> {
    fronts: Fronts<'a>,
    /// Whether only a strictly cheaper position may stand in for another, which keeps every optimal plan.
    keeps_ties: bool,
    /// If it keeps ties, the first position that it has yet to add to the fronts.
    added: Option<Node>,
    /// Whether the fronts cover every stored position, once it has seen a batch.
    is_complete: Option<bool>,
    work: usize,
    pruned: usize,
}

impl<'a> Dominance<'a> {
    /// By these cells, and by the limit on rounds if that applies. `None` if there is nothing to prune by.
    pub fn new(problem: &Problem<'a>, cells: impl Iterator<Item = Axis>) -> Option<Dominance<'a>> {
        let compared: Vec<_> = cells.chain(clock(problem.space).filter(|_| problem.prunes_by_round())).collect();
        let fronts = (!compared.is_empty()).then(|| Fronts::new(problem.space, compared))?;
        Some(Dominance { fronts, keeps_ties: problem.needs_ties(), added: None, is_complete: None, work: 0, pruned: 0 })
    }

    /// Whether it has left out a position that wasn't merely a repeat.
    pub fn has_pruned(&self) -> bool {
        self.pruned > 0
    }

    /// Whether it has left out every repeat too. That holds only if it is shown each batch for which it isn't resting.
    pub fn covers_the_store(&self) -> bool {
        self.is_complete == Some(true)
    }

    fn earned(&self, store: &Store) -> usize {
        store.len() * EARNED_PER_STORED + self.pruned * EARNED_PER_PRUNED
    }

    /// Pays for a look at so many positions, and gives the work that it can afford besides.
    fn charge(&mut self, store: &Store, positions: usize) -> usize {
        self.work += WORK_PER_LOOK * positions;
        (self.earned(store) + MOST_DEBT).saturating_sub(self.work)
    }

    /// Adds to the fronts the positions that are cheaper than `level`, as far as it can afford to.
    fn add_cheaper(&mut self, store: &Store, level: Node) {
        for first in (self.added.replace(level).unwrap_or(level).max(1)..level).step_by(ADDED_AT_ONCE) {
            let nodes: Vec<_> = (first as usize..level as usize).take(ADDED_AT_ONCE).collect();
            let most_work = self.charge(store, nodes.len());
            if most_work == 0 {
                break;
            }
            let points = self.fronts.locate(store, store.keys(), &nodes);
            self.work += self.fronts.front.add(points, most_work).work;
        }
    }

    /// Adds every stored position if they are few, and gives whether it did. It is done once, and not paid for.
    fn add_all_stored(&mut self, store: &Store) -> bool {
        !self.keeps_ties && store.len() <= ADDED_AT_ONCE && {
            let points = self.fronts.locate(store, store.keys(), &(1..store.len()).collect::<Vec<_>>());
            !self.fronts.front.add(points, MOST_DEBT).is_cut_short
        }
    }

    /// Takes out of `kept` the indices of the keys that are no better than others. The stored positions before `level`
    /// are cheaper than these.
    pub fn prune(&mut self, store: &Store, keys: &Keys, level: Node, kept: &mut Vec<usize>) {
        if self.is_resting(store) {
            return;
        }
        let was_complete = self.is_complete.unwrap_or_else(|| self.add_all_stored(store));
        if self.keeps_ties {
            self.add_cheaper(store, level);
        }
        let points = self.fronts.locate(store, keys, kept);
        let (most_work, front) = (self.charge(store, points.len()), &mut self.fronts.front);
        let Sifted { kept: left, repeats, work, is_cut_short } =
            if self.keeps_ties { front.sift(points, most_work) } else { front.add(points, most_work) };
        let beaten = kept.len() - left.len() - repeats;
        if beaten > 0 && (self.has_pruned() || loses_a_position(store, keys, [kept, &left])) {
            self.pruned += beaten;
        }
        (self.work, *kept) = (self.work + work, left);
        self.is_complete = Some(was_complete && !is_cut_short && !self.is_resting(store));
    }

    pub fn is_resting(&self, store: &Store) -> bool {
        self.work > self.earned(store)
    }

    /// The most bytes that it holds while it looks at `more` positions.
    pub fn bytes_with(&self, store: &Store, more: usize) -> u64 {
        self.fronts.bytes_with(store, more)
    }
}

/// Whether some key that was there before is neither stored nor there after.
fn loses_a_position(store: &Store, keys: &Keys, [before, after]: [&[usize]; 2]) -> bool {
    let left: HashSet<_> = after.iter().map(|&index| keys.get(index)).collect();
    before.iter().map(|&index| keys.get(index)).any(|key| !left.contains(key) && !store.contains(key))
}
