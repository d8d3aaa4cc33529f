//! Arrays: all the data and the state of a fight.

use std::sync::Arc;

use turnwright_number::Number;

use crate::{ArrayId, Integers, OpenCells};

/// The most cells in all of a program's arrays.
pub const MAX_CELLS: usize = 1 << 28;

/// A fixed number of cells. One that nothing stores to is constant, whatever its role, unless its cells are open.
#[derive(Clone, Debug)]
pub struct Array {
    /// What it holds, such as `stat.hp`. A [`Role::State`] array has the same name in every lowering of a game.
    pub name: String,
    /// Its contents when the fight starts.
    pub cells: Cells,
    /// Its part in a position.
    pub role: Role,
    /// Whether the caller reads it, so that it must be kept though no instruction does.
    pub observed: bool,
}

/// An array's part in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Part of a position wherever it may still be read, and always compared for a stalemate.
    State,
    /// Part of a position wherever it may still be read, but not compared for a stalemate.
    Clock,
    /// A running total that is only added to. It is no part of a position, and restoring one sets it to 0, so a
    /// search reads it as the cost of an edge.
    Total,
    /// Kept for events and results, and never steers the fight. It is no part of a position.
    Note,
    /// Like a note, but it carries on from one fight of a batch to the next.
    Tally,
    /// Set by the caller, at any stop. The program only reads it, and it is no part of a position.
    Input,
    /// A list in the making. Where it is live, its first `used[0]` cells are part of a position, and `used` is too.
    Scratch { used: ArrayId },
}

/// The contents of an array, shared so that a large table is never copied.
#[derive(Clone, Debug, PartialEq)]
pub enum Cells {
    /// One value, `len` times.
    Same { value: Number, len: usize },
    /// Whole numbers that fit in 64 bits.
    Whole(Arc<Integers>),
    /// Any numbers.
    Exact(Arc<Vec<Number>>),
    /// The first `len` of some values that the caller gives after compiling.
    Open { source: Arc<OpenCells>, len: usize },
}

/// What a search may leave out of a position.
#[derive(Clone, Debug)]
pub struct Roster {
    /// A flag for each unit. The cells of a unit whose flag is 0 may be forgotten, for as long as no rule reads them.
    pub alive: ArrayId,
    /// The other arrays that hold something of each unit: the same number of cells for each, unit after unit.
    pub arrays: Vec<ArrayId>,
    /// Those of `arrays` that the rules read. The code may not show it, since a constant cell is folded into it.
    pub read: Vec<ArrayId>,
    /// Sets of units whose order the rules can't see. Those in a set that agree in every constant array that is
    /// `read` may swap all their cells, at a stop after which no register or scratch array is live.
    pub unordered: Vec<Vec<usize>>,
}

impl Cells {
    /// How many cells there are.
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Cells::Same { len, .. } | Cells::Open { len, .. } => *len,
            Cells::Whole(cells) => cells.len(),
            Cells::Exact(cells) => cells.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The cell at `index`, if there is one.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Number> {
        // Nearly every long column is whole, and this much is short enough to inline.
        if let Cells::Whole(cells) = self { cells.get(index).map(Number::whole) } else { self.get_any(index) }
    }

    fn get_any(&self, index: usize) -> Option<Number> {
        match self {
            Cells::Same { value, len } => (index < *len).then(|| value.clone()),
            Cells::Whole(cells) => cells.get(index).map(Number::whole),
            Cells::Exact(cells) => cells.get(index).cloned(),
            Cells::Open { source, len } => source.read().get(index).filter(|_| index < *len),
        }
    }

    /// What the cells may be given, if they are open.
    pub fn domain(&self) -> Option<crate::Domain> {
        if let Cells::Open { source, .. } = self { Some(source.domain) } else { None }
    }

    /// Whether the values are left open.
    pub fn is_open(&self) -> bool {
        self.domain().is_some()
    }

    /// The first `len` cells. Open cells stay open.
    pub fn prefix(&self, len: usize) -> Cells {
        match self {
            _ if len >= self.len() => self.clone(),
            Cells::Open { source, .. } => Cells::Open { source: source.clone(), len },
            _ => self.iter().take(len).collect(),
        }
    }

    /// Every cell, in order.
    pub fn iter(&self) -> impl Iterator<Item = Number> + '_ {
        (0..self.len()).filter_map(|index| self.get(index))
    }
}

impl From<Vec<i64>> for Cells {
    fn from(cells: Vec<i64>) -> Cells {
        Integers::I64(cells).into()
    }
}

impl From<Integers> for Cells {
    fn from(cells: Integers) -> Cells {
        Cells::Whole(Arc::new(cells))
    }
}

impl FromIterator<Number> for Cells {
    fn from_iter<I: IntoIterator<Item = Number>>(numbers: I) -> Cells {
        let mut numbers = numbers.into_iter();
        let mut whole = Vec::with_capacity(numbers.size_hint().0);
        while let Some(number) = numbers.next() {
            match number.to_i64() {
                Some(cell) => whole.push(cell),
                None => {
                    let all = whole.into_iter().map(Number::from).chain([number]).chain(numbers);
                    return Cells::Exact(Arc::new(all.collect()));
                }
            }
        }
        whole.into()
    }
}
