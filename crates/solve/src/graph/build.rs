//! Makes the explorer's moves again, and this time keeps them.

use foldhash::HashMap;
use turnwright_number::Number;
use turnwright_search::{Id, Keys, Meter, Store};

use super::{Costs, Edge, GOAL, Graph, UNKNOWN};
use crate::explorer::{Explorer, Levels, Snag};
use crate::problem::Problem;
use crate::stepper::{Arrival, Stepper};

/// Which moves a graph has. It never has those that lose.
#[derive(Clone, Copy, PartialEq)]
pub enum Moves {
    All,
    /// Those that reach the goal, or reach a position as cheaply as any way does.
    Cheapest,
}

/// The moves from some positions: where the moves of each end in the list, and the list.
type Found = (Vec<usize>, Vec<(Id, Costs)>);

impl Graph {
    pub fn build(explorer: &mut Explorer<'_>, moves: Moves, meter: &mut Meter<'_>) -> Result<Graph, Snag> {
        let mut graph =
            Graph { starts: vec![0], edges: Vec::new(), costs: Vec::new(), other_bytes: explorer.bytes_with(0) };
        let mut index_of: HashMap<Costs, u32> = HashMap::default();
        while graph.len() < explorer.store.len() {
            let (ids, piece, bytes) = explorer.share_out(graph.len()..explorer.store.len(), meter);
            meter.check(0, graph.bytes() + bytes)?;
            meter.report(graph.len(), || "comparing plans".into());
            let source = Source { problem: explorer.problem, store: &explorer.store, levels: &explorer.levels, moves };
            for found in explorer.crew.map(ids, piece, |stepper, ids| source.moves_from(stepper, ids)) {
                let (ends, edges) = found?;
                graph.starts.extend(ends.iter().map(|end| graph.edges.len() + end));
                for (to, costs) in edges {
                    let costs = *index_of.entry(costs).or_insert_with_key(|costs| {
                        graph.costs.push(costs.clone());
                        graph.costs.len() as u32 - 1
                    });
                    graph.edges.push(Edge { to, costs });
                }
            }
        }
        meter.check(0, graph.bytes())?;
        Ok(graph)
    }
}

struct Source<'a> {
    problem: &'a Problem<'a>,
    store: &'a Store,
    levels: &'a Levels,
    moves: Moves,
}

impl Source<'_> {
    fn moves_from(&self, stepper: &mut Stepper<'_>, ids: std::ops::Range<usize>) -> Result<Found, Snag> {
        let (mut ends, mut edges, mut key) = (Vec::new(), Vec::new(), Keys::default());
        for id in ids.map(|id| id as Id) {
            let snag = |halt| Snag { halt, at: Some(id) };
            let (place, so_far) = (self.store.get(id, &mut stepper.words), self.levels.cost_of(id));
            for option in 0..stepper.enter(place, so_far).map_err(snag)? {
                let to = match stepper.take(option).map_err(snag)? {
                    Arrival::DeadEnd => continue,
                    Arrival::Goal => GOAL,
                    Arrival::Unfinished => UNKNOWN,
                    Arrival::Position => self.find(stepper, so_far, &mut key).unwrap_or(UNKNOWN),
                };
                if to != UNKNOWN || self.moves == Moves::All {
                    let read = |which: usize| self.problem.costs.get(which).map(|cost| cost.read(&stepper.fight));
                    edges.push((to, [0, 1].map(|which| read(which).unwrap_or_default())));
                }
            }
            ends.push(edges.len());
        }
        Ok((ends, edges))
    }

    /// The position that the last move led to, if the move is wanted.
    fn find(&self, stepper: &mut Stepper<'_>, so_far: &Number, key: &mut Keys) -> Option<Id> {
        let cost = so_far + &self.problem.order.read(&stepper.fight);
        let place = stepper.capture(|| cost.clone());
        key.truncate(0);
        let id = self.store.pack(place, &stepper.words, key).then(|| self.store.find(key.get(0)))??;
        (self.moves == Moves::All || *self.levels.cost_of(id) == cost).then_some(id)
    }
}
