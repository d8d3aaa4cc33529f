//! Cells whose values are left open: the program is compiled without them, and they are written before a fight.

use std::sync::atomic::{AtomicBool, Ordering};

use turnwright_number::Number;

use crate::Cells;

/// The values that an open cell may be given: the multiples of `1 / denominator` from `low` to `high`.
///
/// It always holds 0 and at least one other value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Domain {
    /// The least value.
    pub low: i64,
    /// The greatest value.
    pub high: i64,
    /// What makes every value whole.
    pub denominator: i64,
}

impl Domain {
    /// Whether a cell may be given this value.
    pub fn contains(&self, value: &Number) -> bool {
        match value.to_i64() {
            Some(whole) => (self.low..=self.high).contains(&whole),
            None => {
                (Number::from(self.low)..=self.high.into()).contains(value)
                    && (value * &self.denominator.into()).is_whole()
            }
        }
    }
}

/// What [`Cells::Open`] stands for.
///
/// Code that asks for one of the values gets that of an example, and the request is recorded. Whatever is built from
/// such a value holds for the example alone, so the record tells the caller that these cells are not open after all.
#[derive(Debug)]
pub struct OpenCells {
    /// What the cells may be given.
    pub domain: Domain,
    example: Cells,
    was_read: AtomicBool,
}

impl OpenCells {
    /// `example` must lie in `domain`.
    pub fn new(domain: Domain, example: Cells) -> OpenCells {
        OpenCells { domain, example, was_read: AtomicBool::new(false) }
    }

    /// Whether anything has looked at the example.
    pub fn was_read(&self) -> bool {
        self.was_read.load(Ordering::Relaxed)
    }

    #[cold]
    pub(crate) fn read(&self) -> &Cells {
        self.was_read.store(true, Ordering::Relaxed);
        &self.example
    }
}

impl PartialEq for OpenCells {
    fn eq(&self, other: &OpenCells) -> bool {
        self.read() == other.read()
    }
}
