//! The least cost from each position to the goal, where moves may cost less than nothing.

use turnwright_fight::Budget;
use turnwright_number::Number;
use turnwright_search::{Id, Meter};

use super::{Edge, GOAL, Graph, UNKNOWN};

impl Graph {
    /// A position has no distance if it has no way to the goal. If `hopeful`, a move into the unknown counts as one.
    /// The answer is `None` if a loop on the way to the goal gains something each time round.
    ///
    /// This is Bellman and Ford's method. Sweeps go from the goal backwards, so one settles a graph with no loops.
    pub fn distances(
        &self,
        which: usize,
        hopeful: bool,
        meter: &Meter<'_>,
    ) -> Result<Option<Vec<Option<Number>>>, Budget> {
        let (mut order, has_cycle) = self.depth_first();
        let mut other_order = order.clone();
        other_order.sort_unstable_by(|a, b| b.cmp(a));
        let (mut distances, mut next) = (vec![None; self.len()], vec![GOAL; self.len()]);
        loop {
            let mut has_improved = false;
            for ids in order.chunks(1 << 16) {
                meter.check(0, self.bytes())?;
                for &id in ids {
                    for &edge in self.edges_of(id) {
                        let Some(distance) = self.through(edge, which, hopeful, &distances) else { continue };
                        if distances[id as usize].as_ref().is_none_or(|known| distance < *known) {
                            (distances[id as usize], next[id as usize], has_improved) = (Some(distance), edge.to, true);
                        }
                    }
                }
            }
            if !has_improved || !has_cycle {
                return Ok(Some(distances));
            }
            if loops(&next) {
                return Ok(None);
            }
            // Among loops, a depth-first order can run against the best paths, which the order of visits seldom does.
            std::mem::swap(&mut order, &mut other_order);
        }
    }

    /// The distance to the goal by way of one move.
    #[inline]
    pub(super) fn through(&self, edge: Edge, which: usize, hopeful: bool, known: &[Option<Number>]) -> Option<Number> {
        let cost = &self.costs[edge.costs as usize][which];
        match edge.to {
            GOAL => Some(cost.clone()),
            UNKNOWN => hopeful.then(|| cost.clone()),
            to => known[to as usize].as_ref().map(|onward| onward + cost),
        }
    }
}

/// Whether following the best move known ever leads round in a circle. Each such move was a strict gain when it was
/// chosen, so that can happen only on a loop that costs less than nothing, and in time it does if there is one.
fn loops(next: &[Id]) -> bool {
    let mut walk_of = vec![Id::MAX; next.len()];
    (0..next.len() as Id).any(|walk| {
        let mut at = walk as usize;
        while walk_of.get(at) == Some(&Id::MAX) {
            walk_of[at] = walk;
            at = next[at] as usize;
        }
        walk_of.get(at) == Some(&walk)
    })
}
