//! Estimating the values in floats, by Gauss-Seidel sweeps.
//!
//! Where a side can stall, the first side's values are raised from below: by stalling, swept down from 0, and then by
//! winning, swept up. That is repeated wherever the second side is left with a false lead. Resetting both sides' false
//! leads at once could cycle.

use turnwright_explore::Allowance;
use turnwright_fight::Budget;

use super::elimination::Reduced;
use super::stalling::Stalling;
use super::{Profile, State, Subgame};
use crate::matrix::MatrixGame;
use crate::real::{Real, larger, make_pure, smaller};
use crate::{FIRST, SECOND};

/// The values are settled once a sweep changes none by more than this.
pub(super) const SETTLED: f64 = 5e-14;

/// Settled values that are this close are a tie.
const TIE: f64 = 1e-11;

/// Moves are eliminated once a sweep changes no value by more than this. The margin is so many times that change.
const NEARLY_SETTLED: f64 = 1e-3;
const MARGIN: f64 = 16.0;

/// A subgame gets this many sweeps to settle, and one more for each state up to the second figure.
const SWEEPS: [usize; 2] = [200, 3000];

/// Replaces `values` with an estimate, and `profile` with the best mixes by it where both sides choose. Gives whether
/// the estimate settled.
pub(super) fn estimate(
    game: &Subgame<f64>,
    values: &mut Vec<f64>,
    profile: &mut Profile<f64>,
    allowance: &mut Allowance,
) -> Result<bool, Budget> {
    values.clear();
    values.resize(game.len(), 0.0);
    profile.iter_mut().zip(game.moves).for_each(|(strategy, moves)| strategy.resize(moves as usize, 0.0));
    let most_sweeps = SWEEPS[0] + game.len().min(SWEEPS[1]);
    let mut sweeper = Sweeper { game, values, profile, allowance, most_sweeps, matrix: MatrixGame::default() };
    let can_stall = game.exits.contains(&0.0);
    if can_stall { sweeper.raise() } else { sweeper.converge() }
}

/// Puts in `profile` the first of the best moves by these values, wherever only one side chooses.
pub(super) fn pick_moves(game: &Subgame<f64>, values: &[f64], profile: &mut Profile<f64>) {
    for state in game.states.iter().filter(|state| !state.is_matrix()) {
        let (side, cells) = (state.chooser(), &game.cells[state.cells()]);
        let leads = cells.iter().map(|cell| game.worth(cell, values).for_side(side)).enumerate();
        let best = if cells.len() > 1 { leads.reduce(|best, it| if it.1 > best.1 { it } else { best }) } else { None };
        make_pure(&mut profile[side][state.mix(side)], best.map_or(0, |(nth, _)| nth));
        make_pure(&mut profile[1 - side][state.mix(1 - side)], 0);
    }
}

struct Sweeper<'a> {
    game: &'a Subgame<f64>,
    values: &'a mut [f64],
    /// Sweeps keep it up only where both sides choose.
    profile: &'a mut Profile<f64>,
    allowance: &'a mut Allowance,
    most_sweeps: usize,
    matrix: MatrixGame<f64>,
}

impl Sweeper<'_> {
    fn raise(&mut self) -> Result<bool, Budget> {
        let all = 0..self.game.len() as u32;
        let (mut stalls, mut before): (Vec<u32>, Vec<f64>) = (all.clone().collect(), vec![-1.0; all.len()]);
        while !stalls.is_empty() {
            stalls.iter().for_each(|&at| self.values[at as usize] = 0.0);
            if !self.settle(stalls.iter().copied(), 0.0)? || !self.settle(all.clone(), 1.0)? {
                return Ok(false);
            }
            if self.values.iter().zip(&before).all(|(now, before)| now - before <= TIE) {
                break;
            }
            before.copy_from_slice(self.values);
            let (game, values, strategy) = (self.game, &*self.values, &self.profile[FIRST][..]);
            let stalling = Stalling { game, side: FIRST, values, strategy, tie: TIE, sacrifice: f64::INFINITY };
            stalls = stalling.find(self.allowance)?.into_iter().map(|(at, _)| at).collect();
        }
        Ok(true)
    }

    /// Sweeps some states, keeping their values at most `cap`, and gives whether they settled.
    fn settle(&mut self, states: impl ExactSizeIterator<Item = u32> + Clone, cap: f64) -> Result<bool, Budget> {
        let (game, mut reduced) = (self.game, Reduced::default());
        // How far the values may yet move before an eliminated move can matter.
        let mut room = 0.0;
        for _ in 0..self.most_sweeps {
            let is_reduced = room > 0.0;
            let change = self.sweep(if is_reduced { &reduced.game } else { game }, states.clone(), cap)?;
            if change <= SETTLED {
                return Ok(true);
            }
            room -= change;
            if !is_reduced && change <= NEARLY_SETTLED && Reduced::suits(game) && 4 * states.len() > game.len() {
                reduced.set(game, self.values, MARGIN * change);
                room = (MARGIN / 2.0 - 1.0) * change;
            }
        }
        Ok(false)
    }

    /// For a game that every cell may leave, and so has one fixed point. Between sweeps it evaluates the mixes that it
    /// has, which is Newton's method. That may cycle, so it is dropped once it stops helping.
    fn converge(&mut self) -> Result<bool, Budget> {
        let all = 0..self.game.len() as u32;
        let (mut chain, mut least, mut setbacks) = (Subgame::default(), f64::INFINITY, 0);
        // From the mean worth of leaving, the first mixes are nearly the best.
        let gains = self.game.cells.iter().map(|cell| cell.gain);
        self.values.fill(gains.sum::<f64>() / self.game.exits.iter().sum::<f64>());
        while setbacks < 3 && self.game.has_matrices {
            let mut change = 0.0;
            for (at, state) in self.game.states.iter().enumerate() {
                let value = self.solve_state(state)?;
                change = larger(change, (value - std::mem::replace(&mut self.values[at], value)).abs());
            }
            if change <= SETTLED {
                return Ok(true);
            }
            (setbacks, least) = (setbacks + usize::from(change > 0.9 * least), least.min(change));
            self.follow_mixes(&mut chain);
            self.evaluate(&chain, larger(change * smaller(change, 0.1), SETTLED / 4.0))?;
        }
        self.settle(all, 1.0)
    }

    /// Replaces `chain` with the game in which both sides play their mixes.
    fn follow_mixes(&self, chain: &mut Subgame<f64>) {
        let game = self.game;
        chain.clear();
        for state in &game.states {
            let taken = |side: usize| self.profile[side][state.mix(side)].iter().enumerate().filter(|it| *it.1 > 0.0);
            let (mut gain, mut exit) = (0.0, 0.0);
            for (row, first) in taken(FIRST) {
                for (column, second) in taken(SECOND) {
                    let (cell, chance) = (state.cell(FIRST, row, column), first * second);
                    (gain, exit) = (gain + chance * game.cells[cell].gain, exit + chance * game.exits[cell]);
                    game.steps_of(&game.cells[cell]).iter().for_each(|&(to, step)| chain.add_step(to, chance * step));
                }
            }
            chain.add_state([1, 1]);
            chain.add_cell(gain, exit);
        }
    }

    /// Sweeps a game in which nobody has a choice, until no value changes by more than `settled`.
    fn evaluate(&mut self, chain: &Subgame<f64>, settled: f64) -> Result<(), Budget> {
        for _ in 0..self.most_sweeps {
            self.allowance.spend(chain.steps.len(), 2 * chain.bytes())?;
            let mut change = 0.0;
            for (at, cell) in chain.cells.iter().enumerate() {
                let value = chain.worth(cell, self.values);
                change = larger(change, (value - std::mem::replace(&mut self.values[at], value)).abs());
            }
            if change <= settled {
                break;
            }
        }
        Ok(())
    }

    /// Gives the greatest change.
    #[inline]
    fn sweep(&mut self, game: &Subgame<f64>, states: impl Iterator<Item = u32>, cap: f64) -> Result<f64, Budget> {
        let mut change = 0.0;
        self.allowance.spend(states.size_hint().0 * 8, 0)?;
        for at in states {
            let state = &game.states[at as usize];
            let worths = game.cells[state.cells()].iter().map(|cell| game.worth(cell, self.values));
            let value = match state.size {
                [_, 1] => worths.fold(-1.0, larger),
                [1, _] => worths.fold(1.0, smaller),
                _ => self.solve_state(state)?,
            };
            let value = smaller(value, cap);
            change = larger(change, (value - std::mem::replace(&mut self.values[at as usize], value)).abs());
        }
        Ok(change)
    }

    /// Keeps the best mixes at a state, and gives its value.
    fn solve_state(&mut self, state: &State) -> Result<f64, Budget> {
        self.game.fill(&mut self.matrix, state, self.values);
        let [first, second] = self.matrix.solve(self.allowance)?;
        for side in [FIRST, SECOND] {
            self.profile[side][state.mix(side)].copy_from_slice(&self.matrix.mixes[side]);
        }
        Ok((first - second) / 2.0)
    }
}
