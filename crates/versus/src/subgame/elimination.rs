//! Action elimination: leaving out the moves that are clearly worse, so that a sweep has less to do.
//!
//! A move that trails by a margin can't become the best until some value has moved by half of that margin.

use super::{Profile, Subgame};
use crate::matrix::size_for;
use crate::real::{Real, larger, smaller};
use crate::{FIRST, SECOND};

/// A subgame with the same states as another, and only some of its moves.
#[derive(Default)]
pub(super) struct Reduced {
    pub game: Subgame<f64>,
    /// For each side, where each of its moves stands in a strategy for the whole game.
    moves: [Vec<u32>; 2],
}

impl Reduced {
    /// Whether the sides of a game take turns, and have enough moves to repay leaving some out.
    pub fn suits(whole: &Subgame<f64>) -> bool {
        !whole.has_matrices && whole.cells.len() > 2 * whole.len()
    }

    /// Keeps the moves that come within `margin` of the best, or of their state's value. The sides must take turns.
    pub fn set(&mut self, whole: &Subgame<f64>, values: &[f64], margin: f64) {
        let (Reduced { game, moves }, mut leads) = (self, Vec::new());
        game.clear();
        game.most_steps = whole.most_steps;
        moves.iter_mut().for_each(Vec::clear);
        for (state, &value) in whole.states.iter().zip(values) {
            let side = state.chooser();
            leads.clear();
            leads.extend(whole.cells[state.cells()].iter().map(|cell| whole.worth(cell, values).for_side(side)));
            let least = smaller(leads.iter().copied().fold(f64::MIN, larger), value.for_side(side)) - margin;
            let kept = (0..).zip(&leads).filter(|(_, lead)| **lead >= least).map(|(nth, _)| nth);
            game.add_state(size_for(side, kept.clone().count()));
            moves[1 - side].push(state.first_move[1 - side]);
            for nth in kept {
                let cell = (state.first_cell + nth) as usize;
                moves[side].push(state.first_move[side] + nth);
                whole.steps_of(&whole.cells[cell]).iter().for_each(|&(to, chance)| game.add_step(to, chance));
                game.add_cell(whole.cells[cell].gain, whole.exits[cell]);
            }
        }
    }

    /// Room for a profile of its own moves.
    pub fn blank_profile(&self) -> Profile<f64> {
        self.moves.each_ref().map(|moves| vec![0.0; moves.len()])
    }

    /// Makes a profile for the whole game play as one for this game does.
    pub fn widen(&self, own: &Profile<f64>, whole: &mut Profile<f64>) {
        for side in [FIRST, SECOND] {
            whole[side].fill(0.0);
            self.moves[side].iter().zip(&own[side]).for_each(|(&at, &chance)| whole[side][at as usize] = chance);
        }
    }
}
