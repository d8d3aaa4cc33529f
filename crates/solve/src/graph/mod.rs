//! The moves between the positions that the explorer has stored, for questions that one cheapest path can't answer.

mod build;
mod distance;

use std::collections::VecDeque;

use turnwright_fight::Budget;
use turnwright_number::Number;
use turnwright_search::{Id, Meter};

pub use self::build::Moves;
use crate::Count;
use crate::explorer::ROOT;

/// Where a move leads that meets the goal.
pub const GOAL: Id = Id::MAX;
/// Where a move leads whose position isn't stored, or that was given up.
pub const UNKNOWN: Id = Id::MAX - 1;

/// What a move costs by the objective, and by the tie-break.
pub type Costs = [Number; 2];

pub struct Graph {
    /// Where each position's edges start, and then where the last one's end.
    starts: Vec<usize>,
    edges: Vec<Edge>,
    /// Few costs differ, so an edge has only an index here.
    costs: Vec<Costs>,
    /// The bytes that the search holds apart from the graph.
    other_bytes: u64,
}

#[derive(Clone, Copy)]
struct Edge {
    to: Id,
    costs: u32,
}

impl Graph {
    /// Keeps only the moves that are best by one of the costs. If no plan is best, it keeps all and says so with `false`.
    pub fn keep_best(&mut self, which: usize, meter: &Meter<'_>) -> Result<bool, Budget> {
        let Some(distances) = self.distances(which, false, meter)? else { return Ok(false) };
        let mut kept = 0;
        for id in 0..self.len() {
            for index in std::mem::replace(&mut self.starts[id], kept)..self.starts[id + 1] {
                let edge = self.edges[index];
                if distances[id].is_some() && self.through(edge, which, false, &distances) == distances[id] {
                    self.edges[kept] = edge;
                    kept += 1;
                }
            }
        }
        *self.starts.last_mut().expect("there is an end") = kept;
        self.edges.truncate(kept);
        Ok(true)
    }

    /// The way to the goal with the fewest choices: where each move leads, and what it costs.
    pub fn shortest_path(&self) -> Option<Vec<(Id, &Costs)>> {
        let mut reached_by: Vec<Option<(Id, Edge)>> = vec![None; self.len()];
        let mut waiting = VecDeque::from([ROOT]);
        while let Some(id) = waiting.pop_front() {
            for &edge in self.edges_of(id) {
                if edge.to == GOAL {
                    let back = std::iter::successors(Some((id, edge)), |(from, _)| reached_by[*from as usize]);
                    let mut path: Vec<_> = back.map(|(_, edge)| (edge.to, &self.costs[edge.costs as usize])).collect();
                    path.reverse();
                    return Some(path);
                }
                if let Some(slot @ None) = reached_by.get_mut(edge.to as usize).filter(|_| edge.to != ROOT) {
                    *slot = Some((id, edge));
                    waiting.push_back(edge.to);
                }
            }
        }
        None
    }

    /// How many ways there are to the goal, once [`keep_best`](Graph::keep_best) has left only moves that lead there.
    pub fn count(&self, meter: &Meter<'_>) -> Result<Count, Budget> {
        let (order, has_cycle) = self.depth_first();
        if has_cycle {
            return Ok(Count::Infinite);
        }
        let (mut ways, mut digit_bytes) = (vec![Number::ZERO; self.len()], 0);
        for ids in order.chunks(1 << 10) {
            meter.check(0, self.bytes() + digit_bytes)?;
            for &id in ids {
                let add = |total: Number, edge: &Edge| &total + ways.get(edge.to as usize).unwrap_or(&Number::ONE);
                let total = self.edges_of(id).iter().fold(Number::ZERO, add);
                digit_bytes += if total.to_small().is_some() { 0 } else { 96 + total.bits() as u64 / 7 };
                ways[id as usize] = total;
            }
        }
        Ok(Count::Finite(ways.swap_remove(ROOT as usize)))
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The most bytes that the search holds while the graph is worked on.
    fn bytes(&self) -> u64 {
        const WORK_FOR_EACH_POSITION: usize = size_of::<Option<Number>>() + 6 * size_of::<Id>();
        // The edges count twice, since their list may be copied as it grows.
        let lists = size_of_val(self.starts.as_slice()) + 2 * size_of_val(self.edges.as_slice());
        self.other_bytes + (lists + 4 * size_of_val(self.costs.as_slice()) + self.len() * WORK_FOR_EACH_POSITION) as u64
    }

    fn edges_of(&self, id: Id) -> &[Edge] {
        &self.edges[self.starts[id as usize]..self.starts[id as usize + 1]]
    }

    /// The positions that can be reached, each after all that it leads to unless they lead back, and whether any do.
    fn depth_first(&self) -> (Vec<Id>, bool) {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            New,
            Open,
            Done,
        }
        let (mut marks, mut order, mut has_cycle) = (vec![Mark::New; self.len()], Vec::new(), false);
        let mut path = vec![(ROOT, 0u32)];
        marks[ROOT as usize] = Mark::Open;
        while let Some((id, tried)) = path.pop() {
            let Some(edge) = self.edges_of(id).get(tried as usize) else {
                marks[id as usize] = Mark::Done;
                order.push(id);
                continue;
            };
            path.push((id, tried + 1));
            match marks.get_mut(edge.to as usize) {
                Some(mark @ Mark::New) => {
                    *mark = Mark::Open;
                    path.push((edge.to, 0));
                }
                Some(Mark::Open) => has_cycle = true,
                Some(Mark::Done) | None => {}
            }
        }
        (order, has_cycle)
    }
}
