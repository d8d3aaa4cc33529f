//! Zero-sum matrix games, by a saddle point or else the simplex method.

use turnwright_explore::Allowance;
use turnwright_fight::Budget;
use turnwright_linear::Field;
use turnwright_number::RBig;

use crate::real::{Real, larger, make_pure, normalise, smaller};
use crate::{FIRST, SECOND};

/// In floats, an entry of the tableau that is this near 0 may be rounding.
const NOISE: f64 = 1e-14;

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
    /// A row for each of the game's and one for the objective, each with its right-hand side last.
    tableau: Vec<T>,
    /// The variable of each row of the tableau, and then of each column. The first side's moves come first.
    labels: Vec<usize>,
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
        let [first, second] = [FIRST, SECOND].map(|side| self.best_pure_move(side));
        self.mixes.iter_mut().zip(self.size).for_each(|(mix, moves)| mix.resize(moves, T::default()));
        if first.1 >= second.1.negated() {
            make_pure(&mut self.mixes[FIRST], first.0);
            make_pure(&mut self.mixes[SECOND], second.0);
            return Ok([first.1, second.1]);
        }
        let is_solved = self.simplex(allowance)?;
        let secured = [FIRST, SECOND].map(|side| self.secured(side));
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
        Ok([FIRST, SECOND].map(|side| self.secured(side)))
    }

    /// The lead of `side` when it makes one move and its rival another.
    #[inline]
    pub fn lead(&self, side: usize, own: usize, other: usize) -> T {
        let (row, column) = if side == FIRST { (own, other) } else { (other, own) };
        self.payoffs[row * self.size[SECOND] + column].for_side(side)
    }

    /// The first move whose worst case is best, with that lead.
    #[inline]
    fn best_pure_move(&self, side: usize) -> (usize, T) {
        let worst =
            |own| (1..self.size[1 - side]).map(|it| self.lead(side, own, it)).fold(self.lead(side, own, 0), smaller);
        let better = |best: (usize, T), next: (usize, T)| if next.1 > best.1 { next } else { best };
        (1..self.size[side]).map(|own| (own, worst(own))).fold((0, worst(0)), better)
    }

    /// The lead of `side` when it plays `mix` against one move.
    #[inline]
    pub fn against(&self, side: usize, mix: &[T], other: usize) -> T {
        let mut lead = T::default();
        mix.iter().enumerate().for_each(|(own, chance)| lead += &chance.times(&self.lead(side, own, other)));
        lead
    }

    /// The least lead that the mix of `side` leaves it.
    #[inline]
    fn secured(&self, side: usize) -> T {
        let against = |other| self.against(side, &self.mixes[side], other);
        (1..self.size[1 - side]).map(against).fold(against(0), smaller)
    }

    /// With the payoffs scaled to lie from 1 to 2, the second side's weights are the greatest that keep each row at
    /// most 1. The first side's are the prices of those rows. Gives whether it came to an end.
    fn simplex(&mut self, allowance: &mut Allowance) -> Result<bool, Budget> {
        let ([rows, columns], one) = (self.size, T::whole(1));
        let least = self.payoffs.iter().fold(&self.payoffs[0], smaller);
        let scale = self.payoffs.iter().fold(least, larger).minus(least).reciprocal();
        self.tableau.clear();
        for row in self.payoffs.chunks(columns) {
            self.tableau.extend(row.iter().map(|payoff| payoff.minus(least).times(&scale).minus(&T::whole(-1))));
            self.tableau.push(one.clone());
        }
        self.tableau.extend((0..=columns).map(|column| T::whole(-i8::from(column < columns))));
        self.labels.clear();
        self.labels.extend(0..rows + columns);
        let patience = 4 * (rows + columns);
        for pivots in 0..if T::EXACT { usize::MAX } else { 8 * patience } {
            allowance.spend(self.tableau.len() * self.tableau[0].bytes() / 8, 3 * size_of_val(&*self.tableau))?;
            let Some(column) = self.entering(pivots >= patience) else {
                self.read_mixes();
                return Ok(true);
            };
            let Some(row) = self.leaving(column) else { break };
            self.pivot(row, column);
        }
        Ok(false)
    }

    /// The steepest column that raises the objective, or by Bland's rule, which can't cycle, the first variable's.
    #[inline]
    fn entering(&self, is_bland: bool) -> Option<usize> {
        let [rows, columns] = self.size;
        let (objective, noise) = (&self.tableau[rows * (columns + 1)..], T::unless_exact(-NOISE));
        let rising = (0..columns).filter(|&column| objective[column] < noise);
        match is_bland {
            true => rising.min_by_key(|column| self.labels[rows + column]),
            false => rising.reduce(|best, next| if objective[next] < objective[best] { next } else { best }),
        }
    }

    /// The row that binds first as a column rises.
    #[inline]
    fn leaving(&self, column: usize) -> Option<usize> {
        let ([rows, columns], noise) = (self.size, T::unless_exact(NOISE));
        let at = |row: usize, column: usize| &self.tableau[row * (columns + 1) + column];
        (0..rows).filter(|&row| *at(row, column) > noise).reduce(|best, next| {
            let (held, tried) = (at(best, columns).times(at(next, column)), at(next, columns).times(at(best, column)));
            if tried < held || tried == held && self.labels[next] < self.labels[best] { next } else { best }
        })
    }

    #[inline]
    fn pivot(&mut self, row: usize, column: usize) {
        let width = self.size[SECOND] + 1;
        let (above, rest) = self.tableau.split_at_mut(row * width);
        let (pivot, below) = rest.split_at_mut(width);
        let inverse = std::mem::replace(&mut pivot[column], T::whole(1)).reciprocal();
        pivot.iter_mut().for_each(|entry| *entry = entry.times(&inverse));
        for other in above.chunks_exact_mut(width).chain(below.chunks_exact_mut(width)) {
            let factor = std::mem::take(&mut other[column]);
            other.iter_mut().zip(&*pivot).for_each(|(entry, pivot)| *entry = entry.minus(&factor.times(pivot)));
        }
        self.labels.swap(row, self.size[FIRST] + column);
    }

    fn read_mixes(&mut self) {
        let [rows, columns] = self.size;
        self.mixes.iter_mut().for_each(|mix| mix.fill(T::default()));
        for (place, &label) in self.labels.iter().enumerate() {
            let (chance, entry) = match (place.checked_sub(rows), label.checked_sub(rows)) {
                (Some(column), None) => (&mut self.mixes[FIRST][label], rows * (columns + 1) + column),
                (None, Some(column)) => (&mut self.mixes[SECOND][column], place * (columns + 1) + columns),
                _ => continue,
            };
            if self.tableau[entry] > T::unless_exact(NOISE) {
                *chance = self.tableau[entry].clone();
            }
        }
        self.mixes.iter_mut().for_each(|mix| normalise(mix));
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
            let value = game.secured(FIRST);
            prop_assert_eq!(&value, &-game.secured(SECOND));
            prop_assert!(game.mixes.iter().all(|mix| mix.iter().fold(RBig::ZERO, |sum, it| sum + it) == RBig::ONE));
            let (_, [low, high]) = solved(columns, &payoffs.iter().map(|&it| f64::from(it)).collect::<Vec<_>>());
            prop_assert!((low - value.rough()).abs() < 1e-12 && (high + value.rough()).abs() < 1e-12);
        }
    }
}
