//! Proving, in floats, a floor under one side's leads.
//!
//! Suppose that a side has a mix at each state, and that against each move of its rival one of these holds:
//!
//! - the floor rises on average, by more than rounding can account for;
//! - the floor there is at most 0, and can't fall.
//!
//! Then the floor is a bounded submartingale under those mixes, so steps of the first kind come to an end. A fight
//! that goes on for ever does so where the floor is at most 0, which is what it pays. So the mixes secure the floor.
//! This is Everett's condition.
//!
//! The floor starts just under an estimate, and is lowered wherever the condition fails, until a whole sweep finds no
//! such state. A poor estimate gives a poor floor, but never a wrong one.

use turnwright_explore::Allowance;
use turnwright_fight::Budget;

use super::sweeps::SETTLED;
use super::{State, Subgame};
use crate::FIRST;
use crate::matrix::MatrixGame;
use crate::real::{Real, larger, make_pure, rounding, smaller};

/// One way to look for a floor.
///
/// A cycle that is seldom left would take many sweeps to sink far enough. So every so often many states drop at once,
/// each time by more. That keeps their differences, and gives room to each way out of them.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    /// Whether every state drops, or only those that have lately failed.
    pub drops_all: bool,
    /// Whether a mix that fails may be replaced. Where the floor is far too high, a loop then seems the best move, and
    /// the floor sinks slowly.
    pub improves: bool,
    /// It gives up before a drop that is larger than this.
    pub largest_drop: f64,
    /// Between two drops there is a sweep for each state, up to this many, and a few more.
    pub sweeps: usize,
}

const FEW_SWEEPS: usize = 8;

/// The leads that `side` is proved to secure, by its strategy as this leaves it, unless the attempt gives up.
pub(super) fn floor(
    game: &Subgame<f64>,
    side: usize,
    (estimate, strategy): (&[f64], &mut [f64]),
    attempt: Attempt,
    allowance: &mut Allowance,
) -> Result<Option<Vec<f64>>, Budget> {
    // A saved mix is rounded once more for each of a side's declarations, of which it has fewer than moves.
    let widest = game.states.iter().map(|state| state.moves(side)).max().unwrap_or(1);
    let slack = rounding(game.most_steps + 2 * widest);
    let floor = estimate.iter().map(|value| smaller(value.for_side(side), 1.0)).collect();
    let mut prover = Prover {
        game,
        side,
        floor,
        improves: attempt.improves,
        slacks: [slack, 2.0 * (slack + SETTLED)],
        matrix: MatrixGame::default(),
    };
    let (mut drop, mut drops) = (prover.slacks[1], vec![true; game.len()]);
    let sweeps = FEW_SWEEPS + game.len().min(attempt.sweeps);
    while drop <= attempt.largest_drop {
        for (floor, drops) in prover.floor.iter_mut().zip(&mut drops) {
            *floor = larger(-1.0, *floor - if std::mem::replace(drops, attempt.drops_all) { drop } else { 0.0 });
        }
        for sweep in 0..sweeps {
            allowance.spend(game.cells.len(), 0)?;
            let mut holds = true;
            for (at, state) in game.states.iter().enumerate() {
                if !prover.check(at, state, &mut strategy[state.mix(side)], allowance)? {
                    (holds, drops[at]) = (false, drops[at] || 2 * sweep >= sweeps);
                }
            }
            if holds {
                return Ok(Some(prover.floor));
            }
        }
        drop *= 4.0;
    }
    Ok(None)
}

struct Prover<'a> {
    game: &'a Subgame<f64>,
    side: usize,
    floor: Vec<f64>,
    improves: bool,
    /// How far the floor must rise on average, and how far it is made to rise where it is lowered.
    slacks: [f64; 2],
    matrix: MatrixGame<f64>,
}

impl Prover<'_> {
    /// Gives whether the condition holds at a state, by its mix or a better one. If not, it lowers the floor there.
    #[inline]
    fn check(&mut self, at: usize, state: &State, mix: &mut [f64], allowance: &mut Allowance) -> Result<bool, Budget> {
        let mut best = self.secured(state, mix);
        if best[0] < self.floor[at] && mix.len() > 1 && self.improves {
            best = self.improve(state, mix, best, allowance)?;
        }
        let holds = best[0] >= self.floor[at];
        if !holds {
            self.floor[at] = best[1];
        }
        Ok(holds)
    }

    /// Replaces a mix with any that secures more than `held`.
    fn improve(
        &mut self,
        state: &State,
        mix: &mut [f64],
        held: [f64; 2],
        allowance: &mut Allowance,
    ) -> Result<[f64; 2], Budget> {
        let mut best = held;
        for own in 0..mix.len() {
            let secured = self.secured_by(state, [(own, 1.0)].into_iter());
            if secured[0] > best[0] {
                make_pure(mix, own);
                best = secured;
            }
        }
        if state.is_matrix() {
            let mut matrix = std::mem::take(&mut self.matrix);
            let payoffs = state.cells().map(|cell| self.outlook(cell).0.for_side(self.side));
            matrix.set(state.size.map(|moves| moves as usize), payoffs);
            matrix.solve(allowance)?;
            let secured = self.secured(state, &matrix.mixes[self.side]);
            if secured[0] > best[0] {
                mix.copy_from_slice(&matrix.mixes[self.side]);
                best = secured;
            }
            self.matrix = matrix;
        }
        Ok(best)
    }

    #[inline]
    fn secured(&self, state: &State, mix: &[f64]) -> [f64; 2] {
        self.secured_by(state, mix.iter().copied().enumerate().filter(|&(_, chance)| chance > 0.0))
    }

    /// For each of the slacks, the highest floor at which a mix meets the condition.
    #[inline]
    fn secured_by(&self, state: &State, mix: impl Iterator<Item = (usize, f64)> + Clone) -> [f64; 2] {
        let mut secured = [1.0; 2];
        for other in 0..state.moves(1 - self.side) {
            let (mut mean, mut least) = (0.0, 0.0);
            for (own, chance) in mix.clone() {
                let outlook = self.outlook(state.cell(self.side, own, other));
                (mean, least) = (mean + chance * outlook.0, smaller(least, outlook.1));
            }
            secured = [0, 1].map(|nth| smaller(secured[nth], larger(least, mean - self.slacks[nth])));
        }
        secured
    }

    /// The mean of the floor after a cell, and what it can't fall below.
    #[inline]
    fn outlook(&self, cell: usize) -> (f64, f64) {
        let (game, least) = (self.game, if self.game.exits[cell] > 0.0 { -1.0 } else { 1.0 });
        let gain = if self.side == FIRST { game.cells[cell].gain } else { -game.cells[cell].gain };
        game.steps_of(&game.cells[cell]).iter().fold((gain, least), |(mean, least), &(to, chance)| {
            (mean + chance * self.floor[to as usize], smaller(least, self.floor[to as usize]))
        })
    }
}
