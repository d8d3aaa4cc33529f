//! One component that has a cycle, with all that lies beyond it summed up.
//!
//! Value iteration is wrong here wherever a side can stall, since going round in a loop then seems to be worth whatever
//! it was thought to be worth. So nothing that iterates is trusted. In `floats`, `sweeps` or else `strategies` give an
//! estimate, and `proof` finds bounds around it. In fractions, `strategies` finds each side's strategy, and the best
//! reply to one must give the same values as the best reply to the other.

mod elimination;
mod floats;
mod proof;
mod stalling;
mod strategies;
mod sweeps;
#[cfg(test)]
mod tests;

use std::ops::Range;

use turnwright_explore::Allowance;
use turnwright_fight::Budget;
use turnwright_linear::Field;
use turnwright_number::RBig;

use crate::matrix::{MatrixGame, size_for};
use crate::real::{Real, normalise};
use crate::{FIRST, SECOND};

/// How far a chance in floats may be from the simple fraction that it is taken for.
const NEAR: f64 = 1e-10;

/// States, each a matrix of cells. It is used again and again, to spare allocation.
#[derive(Default)]
pub(crate) struct Subgame<T> {
    states: Vec<State>,
    cells: Vec<Cell<T>>,
    /// Each cell's chance of leaving the subgame.
    exits: Vec<T>,
    /// The state that a cell may lead to, with its chance.
    steps: Vec<(u32, T)>,
    /// How many moves each side has in all.
    moves: [u32; 2],
    /// The most steps of arithmetic that went into any cell.
    pub most_steps: usize,
    /// Whether both sides choose at any state.
    has_matrices: bool,
}

/// Where sides take turns, one of them has a single move.
#[derive(Clone, Copy)]
struct State {
    size: [u32; 2],
    first_cell: u32,
    /// Where its mixes start in a [`Profile`].
    first_move: [u32; 2],
}

/// What follows one pair of moves.
struct Cell<T> {
    /// The leads beyond the subgame, each times its chance.
    gain: T,
    steps: Range<u32>,
}

/// A strategy for each side: its chance of each move, state after state.
pub(crate) type Profile<T> = [Vec<T>; 2];

/// What a subgame is worth, if the leads beyond it are right.
#[derive(Default)]
pub(crate) struct Solution<T> {
    pub values: Vec<T>,
    /// In floats, each side's strategy secures every value to within this.
    pub errors: Vec<f64>,
    pub profile: Profile<T>,
}

/// Why there is no solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unsolved {
    Budget(Budget),
    /// No fractions were found that are best for both sides.
    NoFraction,
}

impl From<Budget> for Unsolved {
    fn from(budget: Budget) -> Unsolved {
        Unsolved::Budget(budget)
    }
}

/// A kind of number that subgames can be solved in.
pub(crate) trait Solve: Real + Send + Sync {
    fn solve(
        game: &Subgame<Self>,
        solution: &mut Solution<Self>,
        threads: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved>;
}

impl Solve for RBig {
    /// Floats find the strategies, or nearly, so that few equations are solved in fractions.
    fn solve(
        game: &Subgame<RBig>,
        solution: &mut Solution<RBig>,
        threads: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Unsolved> {
        let mut rough = Solution::default();
        f64::solve(&game.in_floats(), &mut rough, threads, allowance)?;
        let mut profile: Profile<RBig> = rough.profile.map(|strategy| strategy.into_iter().map(simplest).collect());
        for (state, side) in game.states.iter().flat_map(|state| [(state, FIRST), (state, SECOND)]) {
            normalise(&mut profile[side][state.mix(side)]);
        }
        let mut replies = profile.clone();
        solution.values = strategies::improve(game, FIRST, &mut replies, allowance)?;
        profile[FIRST] = replies[FIRST].clone();
        if strategies::improve(game, SECOND, &mut profile, allowance)? != solution.values {
            return Err(Unsolved::NoFraction);
        }
        let ([first, _], [_, second]) = (replies, profile);
        (solution.profile, solution.errors) = ([first, second], vec![0.0; game.len()]);
        Ok(())
    }
}

/// The simplest fraction near a chance.
fn simplest(chance: f64) -> RBig {
    let exactly = |float: f64| RBig::try_from(float).unwrap_or_default();
    if chance == 0.0 || chance == 1.0 {
        exactly(chance)
    } else {
        RBig::simplest_in(exactly(chance - NEAR), exactly(chance + NEAR))
    }
}

impl State {
    #[inline]
    fn cells(&self) -> Range<usize> {
        self.first_cell as usize..(self.first_cell + self.size[FIRST] * self.size[SECOND]) as usize
    }

    /// The cell in which `side` makes one move and its rival another.
    #[inline]
    fn cell(&self, side: usize, own: usize, other: usize) -> usize {
        let (row, column) = if side == FIRST { (own, other) } else { (other, own) };
        self.first_cell as usize + row * self.size[SECOND] as usize + column
    }

    #[inline]
    fn moves(&self, side: usize) -> usize {
        self.size[side] as usize
    }

    /// Its part of the strategy of `side`.
    #[inline]
    fn mix(&self, side: usize) -> Range<usize> {
        self.first_move[side] as usize..(self.first_move[side] + self.size[side]) as usize
    }

    /// The side that has a choice, unless it is a matrix.
    #[inline]
    fn chooser(&self) -> usize {
        if self.size[SECOND] > 1 { SECOND } else { FIRST }
    }

    #[inline]
    fn is_matrix(&self) -> bool {
        self.size[FIRST] > 1 && self.size[SECOND] > 1
    }
}

impl<T: Real> Subgame<T> {
    pub fn clear(&mut self) {
        self.states.clear();
        self.cells.clear();
        self.exits.clear();
        self.steps.clear();
        (self.moves, self.most_steps, self.has_matrices) = ([0; 2], 0, false);
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// About the most bytes that it and its solving take, but for any equations.
    pub fn bytes(&self) -> usize {
        2 * size_of_val(self.steps.as_slice()) + 4 * size_of_val(self.cells.as_slice()) + 96 * self.len()
    }

    /// Adds a state, whose cells must follow row by row.
    #[inline]
    pub fn add_state(&mut self, size: [usize; 2]) {
        let state =
            State { size: size.map(|it| it as u32), first_cell: self.cells.len() as u32, first_move: self.moves };
        self.moves = [FIRST, SECOND].map(|side| self.moves[side] + state.size[side]);
        self.has_matrices |= state.is_matrix();
        self.states.push(state);
    }

    /// Gives the next cell a way to another state.
    #[inline]
    pub fn add_step(&mut self, to: u32, chance: T) {
        self.steps.push((to, chance));
    }

    /// Adds a cell, with the steps since the last.
    #[inline]
    pub fn add_cell(&mut self, gain: T, exit: T) {
        let steps = self.cells.last().map_or(0, |last| last.steps.end)..self.steps.len() as u32;
        self.cells.push(Cell { gain, steps });
        self.exits.push(exit);
    }

    /// The mixes of one state in a profile.
    pub fn mixes<'a>(&self, state: usize, profile: &'a Profile<T>) -> [&'a [T]; 2] {
        [FIRST, SECOND].map(|side| &profile[side][self.states[state].mix(side)])
    }

    #[inline]
    fn steps_of(&self, cell: &Cell<T>) -> &[(u32, T)] {
        &self.steps[cell.steps.start as usize..cell.steps.end as usize]
    }

    /// What a cell makes of the values.
    #[inline]
    fn worth(&self, cell: &Cell<T>, values: &[T]) -> T {
        let mut worth = cell.gain.clone();
        self.steps_of(cell).iter().for_each(|(to, chance)| worth += &chance.times(&values[*to as usize]));
        worth
    }

    /// Sets `matrix` to the game at one state, if the states are then worth these values.
    #[inline]
    fn fill(&self, matrix: &mut MatrixGame<T>, state: &State, values: &[T]) {
        let worths = self.cells[state.cells()].iter().map(|cell| self.worth(cell, values));
        matrix.set(state.size.map(|moves| moves as usize), worths);
    }

    /// Replaces `fixed` with the game that is left once `side` plays `strategy`.
    fn fix(&self, side: usize, strategy: &[T], fixed: &mut Subgame<T>) {
        fixed.clear();
        for state in &self.states {
            let others = state.moves(1 - side);
            fixed.add_state(size_for(1 - side, others));
            for other in 0..others {
                let (mut gain, mut exit) = (T::default(), T::default());
                for (own, chance) in strategy[state.mix(side)].iter().enumerate().filter(|(_, it)| it.is_positive()) {
                    let cell = state.cell(side, own, other);
                    gain += &chance.times(&self.cells[cell].gain);
                    exit += &chance.times(&self.exits[cell]);
                    fixed.steps.extend(self.steps_of(&self.cells[cell]).iter().map(|(to, it)| (*to, chance.and(it))));
                }
                fixed.add_cell(gain, exit);
            }
        }
    }
}

impl Subgame<RBig> {
    fn in_floats(&self) -> Subgame<f64> {
        let chance = |exact: &RBig| if exact.is_zero() { 0.0 } else { exact.rough().max(f64::MIN_POSITIVE) };
        Subgame {
            states: self.states.clone(),
            cells: self.cells.iter().map(|cell| Cell { gain: cell.gain.rough(), steps: cell.steps.clone() }).collect(),
            exits: self.exits.iter().map(chance).collect(),
            steps: self.steps.iter().map(|(to, exact)| (*to, chance(exact))).collect(),
            moves: self.moves,
            most_steps: self.most_steps,
            has_matrices: self.has_matrices,
        }
    }
}
