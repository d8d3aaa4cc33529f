//! From a component of the graph that has a cycle to a subgame, and back.
//!
//! Each choice becomes a state. Most rolls don't: their outcomes are written into the cells that lead to them, so that
//! a sweep has less to do.

use std::cmp::Reverse;
use std::ops::Range;

use turnwright_explore::Allowance;
use turnwright_explore::graph::{Components, Graph, Node, Owner, Target};
use turnwright_space::Secrecy;

use super::levels::Waiting;
use super::{Decision, Solver, Worth};
use crate::declarations::Declarations;
use crate::matrix::size_for;
use crate::real::{larger, outcomes};
use crate::subgame::{Solution, Solve, Subgame, Unsolved};

/// A roll is written into a cell only if the cell then has no more edges than this.
const MOST_EDGES: usize = 16;

/// About what the mixes at one position take, until they are recorded.
const MIX_BYTES: usize = 200;

/// What a member is, if it is no state.
const UNMET: u32 = u32::MAX;
const WRITTEN_IN: u32 = u32::MAX - 1;
const SETTLED: u32 = u32::MAX - 2;

/// It is used again and again, to spare allocation.
#[derive(Default)]
pub(super) struct CycleSolver<T> {
    tree: Declarations<T>,
    game: Subgame<T>,
    solution: Solution<T>,
    /// The position of each state.
    nodes: Vec<Node>,
    /// The state of each member of the component.
    states: Vec<u32>,
    /// The members that were written into cells, each before those that it leads to.
    written: Vec<u32>,
    /// The largest error beyond the component.
    error: f64,
}

/// A copy for another thread starts empty.
impl<T: Default> Clone for CycleSolver<T> {
    fn clone(&self) -> CycleSolver<T> {
        CycleSolver::default()
    }
}

/// What some cycles are worth.
#[derive(Default)]
pub(super) struct Solved<T> {
    pub worths: Vec<(Node, Worth<T>)>,
    /// The best mixes, at the positions for which they are kept.
    pub mixes: Vec<(Node, [Vec<T>; 2])>,
    /// The rolls that were written into cells, each after those that it leads to.
    pub rolls: Vec<Node>,
}

/// A component, among those that have been found.
type Component<'a> = (&'a Components, &'a Range<u32>);

/// A cell in the making.
#[derive(Default)]
struct OpenCell<T> {
    gain: T,
    exit: T,
    edges: usize,
}

impl<T: Solve> CycleSolver<T> {
    /// For cycles of which none leads to another.
    pub fn solve_all(
        &mut self,
        solver: &Solver<'_, T>,
        (components, cycles): (&Components, &[Waiting]),
        threads: usize,
        allowance: &Allowance,
    ) -> Result<Solved<T>, Unsolved> {
        let (mut solved, mut allowance) = (Solved::default(), allowance.clone());
        let each = 2 * size_of::<(Node, Worth<T>)>() + if solver.picks.is_some() { MIX_BYTES } else { 0 };
        for cycle in cycles {
            let component = (components, &cycle.ranks());
            self.build(solver, component, &mut allowance)?;
            T::solve(&self.game, &mut self.solution, threads, &mut allowance.holding(self.game.bytes() as u64)?)?;
            allowance.spend(0, self.game.bytes() + (solved.worths.len() + self.nodes.len()) * each)?;
            self.add_solution(solver, components.members(component.1), &mut solved);
        }
        Ok(solved)
    }

    fn add_solution(&mut self, solver: &Solver<'_, T>, members: &[Node], solved: &mut Solved<T>) {
        for (state, &node) in self.nodes.iter().enumerate() {
            let error = self.solution.errors[state] + self.error;
            solved.worths.push((node, Worth { lead: self.solution.values[state].clone(), error }));
            if solver.keeps(node) {
                solved.mixes.push((node, self.game.mixes(state, &self.solution.profile).map(<[T]>::to_vec)));
            }
        }
        for &member in self.written.iter().rev() {
            if self.states[member as usize] == WRITTEN_IN {
                self.states[member as usize] = SETTLED;
                solved.rolls.push(members[member as usize]);
            }
        }
    }

    fn build(
        &mut self,
        solver: &Solver<'_, T>,
        component: Component<'_>,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        let (graph, members) = (solver.graph, component.0.members(component.1));
        self.game.clear();
        self.nodes.clear();
        self.written.clear();
        self.states.clear();
        self.error = 0.0;
        graph.warm(&members[..members.len().min(2 * Graph::WARM)]);
        for &node in members {
            let state = match graph.owner(node) {
                Owner::Side { secrecy: Secrecy::Later { .. }, .. } => SETTLED,
                Owner::Side { secrecy, .. } if secrecy == Secrecy::First || graph.options(node) > 1 => {
                    self.enlist(node)
                }
                _ => UNMET,
            };
            self.states.push(state);
        }
        // Most edges lead to later positions, so sweeps settle soonest from the last. That also reads the graph in order.
        self.nodes.sort_unstable_by_key(|&node| Reverse(node));
        for (state, &node) in (0..).zip(&self.nodes) {
            self.states[(component.0.rank(node) - component.1.start) as usize] = state;
        }
        self.add_states(solver, component, allowance)?;
        // A cycle may have no choice in it.
        for (member, &node) in members.iter().enumerate() {
            if self.states[member] == UNMET {
                self.states[member] = self.enlist(node);
                self.add_states(solver, component, allowance)?;
            }
        }
        Ok(())
    }

    /// Adds each state that has been enlisted, and those that it enlists in turn.
    fn add_states(
        &mut self,
        solver: &Solver<'_, T>,
        component: Component<'_>,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        while let Some(&node) = self.nodes.get(self.game.len()) {
            self.add_state(solver, component, node);
            allowance.spend(if T::EXACT { 512 } else { 64 }, self.game.bytes())?;
        }
        Ok(())
    }

    /// Gives a position the next state.
    fn enlist(&mut self, node: Node) -> u32 {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    #[inline]
    fn add_state(&mut self, solver: &Solver<'_, T>, component: Component<'_>, node: Node) {
        match Decision::at(solver.graph, node, solver.horizon, &mut self.tree) {
            Decision::Option(side) => {
                let options = solver.graph.options(node);
                self.game.add_state(size_for(side, options));
                for option in 0..options {
                    self.add_cell(solver, component, outcomes(solver.graph.option(node, option)), 0);
                }
            }
            Decision::Declarations => {
                let tree = std::mem::take(&mut self.tree);
                self.game.add_state(tree.size);
                for leaves in tree.cells() {
                    let outcomes = leaves.iter().map(|leaf| (leaf.chance.clone(), leaf.target));
                    self.add_cell(solver, component, outcomes, tree.factors);
                }
                self.tree = tree;
            }
            Decision::None => {
                self.game.add_state([1, 1]);
                self.add_cell(solver, component, outcomes(solver.graph.option(node, 0)), 0);
            }
            Decision::Later | Decision::Unknown => {
                self.game.add_state([1, 1]);
                self.add_cell(solver, component, [(T::whole(1), Target::UNKNOWN)].into_iter(), 0);
            }
        }
    }

    /// `steps` of arithmetic have gone into the chances already.
    #[inline]
    fn add_cell(
        &mut self,
        solver: &Solver<'_, T>,
        component: Component<'_>,
        outcomes: impl ExactSizeIterator<Item = (T, Target)>,
        steps: usize,
    ) {
        let mut cell = OpenCell { edges: outcomes.len(), ..OpenCell::default() };
        outcomes.for_each(|(chance, target)| self.add_outcome(solver, component, &mut cell, chance, target));
        self.game.most_steps = self.game.most_steps.max(cell.edges + steps);
        self.game.add_cell(cell.gain, cell.exit);
    }

    fn add_outcome(
        &mut self,
        solver: &Solver<'_, T>,
        component: Component<'_>,
        cell: &mut OpenCell<T>,
        chance: T,
        target: Target,
    ) {
        let (Some(member), Some(node)) = (component.0.within(component.1, target), target.as_node()) else {
            let Worth { lead, error } = solver.worth(target);
            cell.gain += &chance.times(lead);
            cell.exit += &chance;
            self.error = larger(self.error, *error);
            return;
        };
        if self.states[member as usize] >= WRITTEN_IN {
            let step = solver.graph.option(node, 0);
            if cell.edges + step.targets.len() <= MOST_EDGES {
                (self.states[member as usize], cell.edges) = (WRITTEN_IN, cell.edges + step.targets.len());
                self.written.push(member);
                for (nth, &target) in step.targets.iter().enumerate() {
                    self.add_outcome(solver, component, cell, chance.and(&T::chance(step.lottery, nth)), target);
                }
                return;
            }
            self.states[member as usize] = self.enlist(node);
        }
        self.game.add_step(self.states[member as usize], chance);
    }
}
