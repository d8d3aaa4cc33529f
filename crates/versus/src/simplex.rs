//! The simplex method, for a matrix game.
//!
//! With the payoffs scaled to lie from 1 to 2, the second side's weights are the greatest that keep each row at most 1.
//! The first side's are the prices of those rows.

use turnwright_explore::Allowance;
use turnwright_fight::Budget;

use crate::real::{Real, larger, normalise, smaller};
use crate::{FIRST, SECOND};

/// In floats, an entry of the tableau that is this near 0 may be rounding.
const NOISE: f64 = 1e-14;

/// Room for a tableau. It is used again and again, to spare allocation.
#[derive(Default)]
pub(crate) struct Simplex<T> {
    entries: Vec<T>,
    labels: Vec<usize>,
}

struct Tableau<'a, T> {
    /// Those of the game.
    rows: usize,
    columns: usize,
    /// A row for each of the game's and one for the objective, each with its right-hand side last.
    entries: &'a mut [T],
    /// The variable of each row, and then of each column. The first side's moves come first.
    labels: &'a mut [usize],
}

impl<T: Real> Simplex<T> {
    /// Finds the best mixes for payoffs that are not all the same. Gives whether it came to an end.
    #[inline(always)]
    pub fn solve(
        &mut self,
        [rows, columns]: [usize; 2],
        payoffs: &[T],
        mixes: &mut [Vec<T>; 2],
        allowance: &mut Allowance,
    ) -> Result<bool, Budget> {
        let len = (rows + 1) * (columns + 1);
        self.entries.resize(len, T::default());
        self.labels.resize(rows + columns, 0);
        let (entries, labels) = (&mut self.entries[..len], &mut self.labels[..rows + columns]);
        let mut tableau = Tableau { rows, columns, entries, labels };
        tableau.fill(payoffs);
        let patience = 4 * (rows + columns);
        for pivots in 0..if T::EXACT { usize::MAX } else { 8 * patience } {
            allowance.spend(len * tableau.entries[0].bytes() / 8, 3 * size_of_val(tableau.entries))?;
            let Some(column) = tableau.entering(pivots >= patience) else {
                tableau.read_mixes(mixes);
                return Ok(true);
            };
            let Some(row) = tableau.leaving(column) else { break };
            tableau.pivot(row, column);
        }
        Ok(false)
    }
}

impl<T: Real> Tableau<'_, T> {
    #[inline(always)]
    fn fill(&mut self, payoffs: &[T]) {
        let Tableau { rows, columns, .. } = *self;
        let least = payoffs.iter().cloned().fold(payoffs[0].clone(), smaller);
        let scale = payoffs.iter().cloned().fold(least.clone(), larger).minus(&least).reciprocal();
        for row in 0..=rows {
            for column in 0..=columns {
                self.entries[row * (columns + 1) + column] = match (row < rows, column < columns) {
                    (true, true) => payoffs[row * columns + column].minus(&least).times(&scale).minus(&T::whole(-1)),
                    (is_row, is_column) => T::whole(i8::from(is_row) - i8::from(is_column)),
                };
            }
        }
        self.labels.iter_mut().enumerate().for_each(|(place, label)| *label = place);
    }

    #[inline(always)]
    fn at(&self, row: usize, column: usize) -> &T {
        &self.entries[row * (self.columns + 1) + column]
    }

    /// The steepest column that raises the objective, or by Bland's rule, which can't cycle, the first variable's.
    #[inline(always)]
    fn entering(&self, is_bland: bool) -> Option<usize> {
        let (rows, noise) = (self.rows, T::unless_exact(-NOISE));
        if is_bland {
            let rising = (0..self.columns).filter(|&column| *self.at(rows, column) < noise);
            return rising.min_by_key(|column| self.labels[rows + column]);
        }
        let mut best = 0;
        for next in 1..self.columns {
            best = if self.at(rows, next) < self.at(rows, best) { next } else { best };
        }
        (*self.at(rows, best) < noise).then_some(best)
    }

    /// The row that binds first as a column rises.
    #[inline(always)]
    fn leaving(&self, column: usize) -> Option<usize> {
        let (noise, mut found) = (T::unless_exact(NOISE), None);
        let cross = |one, other| self.at(one, self.columns).times(self.at(other, column));
        for next in 0..self.rows {
            let binds_sooner = |best: usize| {
                let (held, tried) = (cross(best, next), cross(next, best));
                tried < held || tried == held && self.labels[next] < self.labels[best]
            };
            if *self.at(next, column) > noise && found.is_none_or(binds_sooner) {
                found = Some(next);
            }
        }
        found
    }

    #[inline(always)]
    fn pivot(&mut self, row: usize, column: usize) {
        let width = self.columns + 1;
        let (above, rest) = self.entries.split_at_mut(row * width);
        let (pivot, below) = rest.split_at_mut(width);
        let inverse = std::mem::replace(&mut pivot[column], T::whole(1)).reciprocal();
        pivot.iter_mut().for_each(|entry| *entry = entry.times(&inverse));
        for others in [above, below] {
            for other in others.chunks_exact_mut(width) {
                let factor = other[column].clone();
                other.iter_mut().zip(&*pivot).for_each(|(entry, pivot)| *entry = entry.minus(&factor.times(pivot)));
                other[column] = factor.times(&inverse).negated();
            }
        }
        self.labels.swap(row, self.rows + column);
    }

    #[inline(always)]
    fn read_mixes(&self, mixes: &mut [Vec<T>; 2]) {
        let (Tableau { rows, columns, .. }, [first, second]) = (self, mixes);
        let mut mixes = [&mut first[..*rows], &mut second[..*columns]];
        mixes.iter_mut().for_each(|mix| mix.fill(T::default()));
        for (place, &label) in self.labels.iter().enumerate() {
            let (chance, entry) = match (place.checked_sub(*rows), label.checked_sub(*rows)) {
                (Some(column), None) => (&mut mixes[FIRST][label], self.at(*rows, column)),
                (None, Some(column)) => (&mut mixes[SECOND][column], self.at(place, *columns)),
                _ => continue,
            };
            if *entry > T::unless_exact(NOISE) {
                *chance = entry.clone();
            }
        }
        normalise(mixes[FIRST]);
        normalise(mixes[SECOND]);
    }
}
