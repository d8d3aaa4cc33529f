//! What a column has held in the variants seen so far, and the open cells that would hold all of that.

use turnwright_ir::{Cells, Domain};
use turnwright_number::Number;

use super::columns::DataColumn;
use crate::data::{Column, Item};

/// An open column is copied at the start of each fight, so a longer one stays closed.
const MAX_CELLS: usize = 1 << 14;
/// A greater denominator would leave too few bits for the values.
const MAX_DENOMINATOR: i64 = 1 << 20;
/// The bounds that open numbers may get. They are few and far apart, so that a new variant seldom passes one.
const BOUNDS: [i64; 2] = [1 << 26, 1 << 46];
/// How many times larger than any seen so far a number may be, and still fit its bound.
const HEADROOM: i64 = 16;

/// What one column has held.
#[derive(Clone)]
pub(super) struct Spread {
    /// Whether it stays closed, however it varies.
    pub is_closed: bool,
    varies: bool,
    lengths_vary: bool,
    item: Item,
    rows: usize,
    /// The longest list, or 1 for plain values.
    width: usize,
    has_negatives: bool,
    magnitude: i64,
    denominator: i64,
}

/// How an open column is laid out: `width` cells for each row, with zeros after a shorter list.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub width: usize,
    pub values: Domain,
    /// Whether the lengths of its lists are open too.
    pub lengths_vary: bool,
}

impl Spread {
    /// A column that `will_vary` is opened before it is seen to.
    pub fn new(column: &DataColumn<'_>, will_vary: bool) -> Spread {
        let mut spread = Spread {
            is_closed: column.is_indexed || column.rows() > MAX_CELLS,
            varies: will_vary,
            lengths_vary: will_vary,
            item: column.spec.item,
            rows: column.rows(),
            width: column.most.unwrap_or(column.lengths().is_none().into()),
            has_negatives: false,
            magnitude: 0,
            denominator: 1,
        };
        if will_vary {
            spread.add(column);
        }
        spread
    }

    /// Takes in a column as two variants have it, where they differ.
    pub fn cover(&mut self, old: &DataColumn<'_>, new: &DataColumn<'_>) {
        self.varies = true;
        self.lengths_vary |= !old.has_lengths_of(new);
        self.add(old);
        self.add(new);
    }

    fn add(&mut self, column: &DataColumn<'_>) {
        let longest = column.lengths().and_then(|lengths| lengths.iter().max()?.to_index());
        self.width = self.width.max(longest.unwrap_or(0));
        self.is_closed |= self.rows.saturating_mul(self.width) > MAX_CELLS;
        if self.is_closed || matches!(column.values, Column::Formulas { .. }) {
            self.has_negatives = true;
            return;
        }
        for value in (0..self.rows).flat_map(|row| column.values.numbers(row)) {
            self.has_negatives |= value < Number::ZERO;
            self.magnitude = self.magnitude.max(value.floor().to_i64().map_or(i64::MAX, i64::saturating_abs));
            let lacking = (&value * &self.denominator.into()).denominator().to_i64().unwrap_or(i64::MAX);
            self.denominator = self.denominator.saturating_mul(lacking);
        }
    }

    /// How to leave the column open, if it varies and can be.
    pub fn opening(&self) -> Option<Opening> {
        if self.is_closed || !self.varies || self.rows * self.width == 0 || self.denominator > MAX_DENOMINATOR {
            return None;
        }
        let (low, high) = match self.item {
            Item::Flag => (0, 1),
            Item::Number | Item::Formula => {
                let bound = BOUNDS.into_iter().find(|bound| self.magnitude <= bound / HEADROOM)?;
                (if self.has_negatives { -bound } else { 0 }, bound)
            }
            Item::Name | Item::Skill | Item::Status | Item::Unit => (-1, i32::MAX.into()),
        };
        let values = Domain { low, high, denominator: self.denominator };
        Some(Opening { width: self.width, values, lengths_vary: self.lengths_vary })
    }
}

impl Opening {
    pub fn lengths(&self) -> Domain {
        Domain { low: 0, high: self.width as i64, denominator: 1 }
    }

    /// A column's values in this layout, each changed by `convert`, if they all fit it.
    pub fn lay_out(&self, column: &DataColumn<'_>, mut convert: impl FnMut(Number) -> Number) -> Option<Cells> {
        let mut cells = Vec::with_capacity(column.rows() * self.width);
        for row in 0..column.rows() {
            cells.extend(column.values.numbers(row).map(&mut convert));
            let end = (row + 1) * self.width;
            if cells.len() > end {
                return None;
            }
            cells.resize(end, Number::ZERO);
        }
        cells.iter().all(|cell| self.values.contains(cell)).then(|| cells.into_iter().collect())
    }
}
