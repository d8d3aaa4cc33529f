//! Zero-sum matrix games, by a saddle point or else the simplex method.

use turnwright_explore::Allowance;
use turnwright_fight::Budget;
use turnwright_linear::Field;
use turnwright_number::RBig;

use crate::real::{Real, make_pure, smaller};
use crate::simplex::Simplex;
use crate::{FIRST, SECOND};

/// Floats that leave a wider gap than this between what the two mixes secure have gone astray.
const ASTRAY: f64 = 1e-12;

/// The first side picks a row and the second a column. It is used again and again, to spare allocation.
#[derive(Default)]
pub(crate) struct MatrixGame<T> {
    /// How many moves each side has.
    size: [usize; 2],
    /// Row by row.
    payoffs: Vec<T>,
    /// Once it is solved, each side's best mix.
    pub mixes: [Vec<T>; 2],
    simplex: Simplex<T>,
}

/// The first side's lead for each pair of moves, row by row.
pub(crate) struct Payoffs<'a, T> {
    size: [usize; 2],
    cells: &'a [T],
}

/// The size of the matrix where only `side` chooses.
#[inline]
pub(crate) fn size_for(side: usize, options: usize) -> [usize; 2] {
    if side == FIRST { [options, 1] } else { [1, options] }
}

impl<T: Real> MatrixGame<T> {
    #[inline]
    pub fn set(&mut self, size: [usize; 2], payoffs: impl Iterator<Item = T>) {
        self.size = size;
        self.payoffs.clear();
        self.payoffs.extend(payoffs);
    }

    /// Finds the mixes, and gives what each secures for its own side. In fractions, one is minus the other.
    pub fn solve(&mut self, allowance: &mut Allowance) -> Result<[T; 2], Budget> {
        // Most games are small and square, and their loops then unroll.
        match self.size {
            [2, 2] if !T::EXACT => self.solve_sized([2, 2], allowance),
            [3, 3] if !T::EXACT => self.solve_sized([3, 3], allowance),
            [4, 4] if !T::EXACT => self.solve_sized([4, 4], allowance),
            size => self.solve_sized(size, allowance),
        }
    }

    #[inline(always)]
    fn solve_sized(&mut self, size: [usize; 2], allowance: &mut Allowance) -> Result<[T; 2], Budget> {
        let payoffs = Payoffs { size, cells: &self.payoffs[..size[FIRST] * size[SECOND]] };
        let (first, second) = (payoffs.best_pure_move(FIRST), payoffs.best_pure_move(SECOND));
        self.mixes.iter_mut().zip(size).for_each(|(mix, moves)| mix.resize(moves, T::default()));
        if first.1 >= second.1.negated() {
            make_pure(&mut self.mixes[FIRST], first.0);
            make_pure(&mut self.mixes[SECOND], second.0);
            return Ok([first.1, second.1]);
        }
        let is_solved = self.simplex.solve(size, payoffs.cells, &mut self.mixes, allowance)?;
        let secured = [payoffs.secured(FIRST, &self.mixes[FIRST]), payoffs.secured(SECOND, &self.mixes[SECOND])];
        if T::EXACT || is_solved && secured[FIRST].rough() + secured[SECOND].rough() > -ASTRAY {
            return Ok(secured);
        }
        self.solve_in_fractions(allowance)
    }

    #[cold]
    fn solve_in_fractions(&mut self, allowance: &mut Allowance) -> Result<[T; 2], Budget> {
        let mut exact = MatrixGame::<RBig>::default();
        exact.set(self.size, self.payoffs.iter().map(|payoff| RBig::try_from(payoff.rough()).unwrap_or_default()));
        exact.solve(allowance)?;
        self.mixes = exact.mixes.map(|mix| mix.iter().map(|chance| T::unless_exact(chance.rough())).collect());
        Ok([FIRST, SECOND].map(|side| self.payoffs().secured(side, &self.mixes[side])))
    }

    pub fn payoffs(&self) -> Payoffs<'_, T> {
        Payoffs { size: self.size, cells: &self.payoffs }
    }
}

impl<T: Real> Payoffs<'_, T> {
    /// The lead of `side` when it makes one move and its rival another.
    #[inline(always)]
    pub fn lead(&self, side: usize, own: usize, other: usize) -> T {
        let (row, column) = if side == FIRST { (own, other) } else { (other, own) };
        self.cells[row * self.size[SECOND] + column].for_side(side)
    }

    /// The first move whose worst case is best, with that lead.
    #[inline(always)]
    fn best_pure_move(&self, side: usize) -> (usize, T) {
        let mut best = (0, T::default());
        for own in 0..self.size[side] {
            let mut worst = self.lead(side, own, 0);
            for other in 1..self.size[1 - side] {
                worst = smaller(worst, self.lead(side, own, other));
            }
            if own == 0 || worst > best.1 {
                best = (own, worst);
            }
        }
        best
    }

    /// The lead of `side` when it plays `mix` against one move.
    #[inline(always)]
    pub fn against(&self, side: usize, mix: &[T], other: usize) -> T {
        let mut lead = T::default();
        for (own, chance) in mix[..self.size[side]].iter().enumerate() {
            lead += &chance.times(&self.lead(side, own, other));
        }
        lead
    }

    /// The least lead that a mix leaves its side.
    #[inline(always)]
    fn secured(&self, side: usize, mix: &[T]) -> T {
        let mut least = self.against(side, mix, 0);
        for other in 1..self.size[1 - side] {
            least = smaller(least, self.against(side, mix, other));
        }
        least
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn solved<T: Real>(columns: usize, payoffs: &[T]) -> (MatrixGame<T>, [T; 2]) {
        let mut game = MatrixGame::default();
        game.set([payoffs.len() / columns, columns], payoffs.iter().cloned());
        let secured = game.solve(&mut Allowance::unlimited()).unwrap();
        (game, secured)
    }

    #[test]
    fn a_double_stake_on_rock_is_met_with_paper_half_the_time() {
        let (game, [value, _]) = solved(3, &[0, -1, 2, 1, 0, -1, -2, 1, 0].map(RBig::whole));
        assert_eq!(value, RBig::ZERO);
        assert_eq!(game.mixes[FIRST], ["1/4", "1/2", "1/4"].map(|chance| chance.parse().unwrap()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        /// So few payoffs make most of these games degenerate.
        #[test]
        fn the_mixes_secure_one_value(columns in 1..7usize, payoffs in prop::collection::vec(-2..3i8, 6..40)) {
            let payoffs = &payoffs[..payoffs.len() / columns * columns];
            let (game, _) = solved(columns, &payoffs.iter().map(|&it| RBig::whole(it)).collect::<Vec<_>>());
            let value = game.payoffs().secured(FIRST, &game.mixes[FIRST]);
            prop_assert_eq!(&value, &-game.payoffs().secured(SECOND, &game.mixes[SECOND]));
            prop_assert!(game.mixes.iter().all(|mix| mix.iter().fold(RBig::ZERO, |sum, it| sum + it) == RBig::ONE));
            let (_, [low, high]) = solved(columns, &payoffs.iter().map(|&it| f64::from(it)).collect::<Vec<_>>());
            prop_assert!((low - value.rough()).abs() < 1e-12 && (high + value.rough()).abs() < 1e-12);
        }
    }
}
