//! Recovers the nested blocks and loops that WebAssembly needs from a function's jumps.
//!
//! The basic blocks are put in a weak topological order, in which each loop is one run that starts with its head. A
//! jump back is then a branch to a `loop`, and a jump forward is a branch out of a `block`.
//!
//! A `loop` can be entered only at its head. An entry inside one, or a jump into its middle, is a *way in* with a
//! number. The function's start and the head of each loop on the way dispatch on that number. A loop with no way in
//! has no dispatch.

mod graph;
mod order;
mod scopes;

use std::collections::BTreeMap;
use std::ops::Range;

pub use graph::Graph;
pub use scopes::Scope;
use turnwright_passes::Pc;

/// The index of a basic block in the order.
pub type Position = usize;

/// Where the function starts. It has no operations, and only dispatches.
pub const START: Position = 0;

/// Where a dispatch sends a way in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hop {
    /// To the head of an inner loop, which dispatches again.
    Loop(Position),
    /// To an entry, whose live registers are to be loaded.
    Entry(Position),
    /// To the target of a jump.
    Target(Position),
}

impl Hop {
    pub fn position(self) -> Position {
        let (Hop::Loop(position) | Hop::Entry(position) | Hop::Target(position)) = self;
        position
    }
}

/// A basic block in its place.
#[derive(Default)]
pub struct Node {
    pub ops: Range<Pc>,
    /// If it is the head of a loop, the position after that loop.
    loop_end: Option<Position>,
    /// The head of the innermost loop that it is in and is not the head of, or else [`START`].
    outer: Position,
    /// The ways in that it dispatches, by number.
    pub dispatch: BTreeMap<u32, Hop>,
    /// The number of the way in that jumps to it take, if any needs one.
    way_in: Option<u32>,
    /// The scopes that open before it, the innermost first.
    pub scopes: Vec<Scope>,
}

/// How a jump reaches its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Route {
    /// The position that it branches to.
    pub to: Position,
    /// If that is the head of a loop around the target, the way in to ask it for.
    pub way_in: Option<u32>,
}

/// The part of a function that some of its entries reach.
pub struct Flow<'a> {
    graph: &'a Graph,
    pub nodes: Vec<Node>,
    /// The position of each block of the graph that is reached.
    positions: Vec<Position>,
}

impl<'a> Flow<'a> {
    /// `entries` gives the number and the operation of each. Entry 0 can only come alone.
    pub fn new(graph: &'a Graph, entries: &[(u32, Pc)]) -> Flow<'a> {
        let roots: Vec<usize> = entries.iter().map(|&(_, pc)| graph.block_at(pc)).collect();
        let order = order::weak_topological(graph, &roots);
        let mut flow = Flow { graph, nodes: Vec::new(), positions: vec![START; graph.blocks.len()] };
        for (position, placed) in order.iter().enumerate() {
            let ops = graph.blocks[placed.block].ops.clone();
            flow.nodes.push(Node { ops, loop_end: placed.loop_end, outer: placed.outer, ..Node::default() });
            flow.positions[placed.block] = position;
        }
        for &(nth, pc) in entries {
            flow.add_way_in(nth, START, Hop::Entry(flow.position_of(pc)));
        }

        let mut last_number = entries.last().map_or(0, |&(nth, _)| nth);
        let mut branches = Vec::new();
        for (from, block) in order.iter().map(|placed| &graph.blocks[placed.block]).enumerate() {
            for &successor in &block.successors {
                let target = flow.positions[successor];
                let to = flow.first_stop(from, target);
                if to != target {
                    let number = *flow.nodes[target].way_in.get_or_insert_with(|| {
                        last_number += 1;
                        last_number
                    });
                    flow.add_way_in(number, to, Hop::Target(target));
                }
                let runs_on = to == from + 1 && to == target && !block.is_switch;
                branches.extend((to > from && !runs_on).then_some((from, to)));
            }
        }
        for (from, node) in flow.nodes.iter().enumerate() {
            branches.extend(node.dispatch.values().map(|hop| (from, hop.position())));
        }
        scopes::place(&mut flow.nodes, &branches);
        flow
    }

    /// The position of the block that starts at an operation.
    pub fn position_of(&self, pc: Pc) -> Position {
        self.positions[self.graph.block_at(pc)]
    }

    pub fn route(&self, from: Position, target: Position) -> Route {
        let to = self.first_stop(from, target);
        Route { to, way_in: self.nodes[target].way_in.filter(|_| to != target) }
    }

    /// The head of the outermost loop that a jump enters in the middle, or else its target.
    fn first_stop(&self, from: Position, target: Position) -> Position {
        let is_outside = |head: Position| self.nodes[head].loop_end.is_some_and(|end| !(head..end).contains(&from));
        let mut stop = target;
        while is_outside(self.nodes[stop].outer) {
            stop = self.nodes[stop].outer;
        }
        stop
    }

    /// Has each dispatch from that of `first` inwards pass a way in on towards its `last` hop.
    fn add_way_in(&mut self, number: u32, first: Position, last: Hop) {
        let mut hop = last;
        while hop.position() != first {
            let head = self.nodes[hop.position()].outer;
            self.nodes[head].dispatch.insert(number, hop);
            hop = Hop::Loop(head);
        }
    }
}
