//! Finding false leads: states where a side seems to be behind, but can stall for ever.

use turnwright_explore::Allowance;
use turnwright_fight::Budget;

use super::{State, Subgame};
use crate::real::Real;

/// One side's search for a way to stall.
pub(super) struct Stalling<'a, T> {
    pub game: &'a Subgame<T>,
    pub side: usize,
    /// Each is what its own state's matrix makes of them all.
    pub values: &'a [T],
    /// The side's mixes, which are tried where both sides choose.
    pub strategy: &'a [T],
    /// Values that are this close are a tie.
    pub tie: T,
    /// How much a move of the side may seem to give up.
    pub sacrifice: T,
}

/// How a side stalls at one state.
#[derive(Clone, Copy)]
pub(super) enum Stall {
    Move(usize),
    /// By the mix that it has.
    Mix,
}

impl<T: Real> Stalling<'_, T> {
    /// The largest set of states where the side is behind, and which its rival can leave only by giving something up.
    pub fn find(&self, allowance: &mut Allowance) -> Result<Vec<(u32, Stall)>, Budget> {
        let mut inside: Vec<bool> = self.values.iter().map(|value| value.for_side(1 - self.side) > self.tie).collect();
        let mut trap: Vec<_> =
            (0..).zip(&inside).filter(|(_, inside)| **inside).map(|(at, _)| (at, Stall::Mix)).collect();
        loop {
            let size = trap.len();
            allowance.spend(8 * size, 0)?;
            trap.retain_mut(|(at, stall)| {
                let found = self.stall(*at as usize, &inside);
                (*stall, inside[*at as usize]) = (found.unwrap_or(*stall), found.is_some());
                found.is_some()
            });
            if trap.len() == size {
                return Ok(trap);
            }
        }
    }

    #[inline]
    fn stall(&self, at: usize, inside: &[bool]) -> Option<Stall> {
        let (state, one) = (&self.game.states[at], T::whole(1));
        let value = self.values[at].for_side(self.side);
        let mix = || self.strategy[state.mix(self.side)].iter().enumerate().filter(|(_, chance)| chance.is_positive());
        let pure =
            (0..state.moves(self.side)).find(|&own| self.holds(state, &value, [(own, &one)].into_iter(), inside));
        pure.map(Stall::Move)
            .or_else(|| (state.is_matrix() && self.holds(state, &value, mix(), inside)).then_some(Stall::Mix))
    }

    /// Whether a mix keeps the value, and stays inside against each of the rival's best replies.
    #[inline]
    fn holds<'a>(
        &self,
        state: &State,
        value: &T,
        mix: impl Iterator<Item = (usize, &'a T)> + Clone,
        inside: &[bool],
    ) -> bool
    where
        T: 'a,
    {
        let Stalling { game, side, .. } = *self;
        let stays = |cell: usize| {
            !game.exits[cell].is_positive()
                && game.steps_of(&game.cells[cell]).iter().all(|(to, _)| inside[*to as usize])
        };
        (0..state.moves(1 - side)).all(|other| {
            let mut worth = T::default();
            for (own, chance) in mix.clone() {
                worth += &chance.times(&game.worth(&game.cells[state.cell(side, own, other)], self.values));
            }
            let gain = worth.for_side(side).minus(value);
            gain > self.tie
                || gain.negated() <= self.sacrifice && mix.clone().all(|(own, _)| stays(state.cell(side, own, other)))
        })
    }
}
