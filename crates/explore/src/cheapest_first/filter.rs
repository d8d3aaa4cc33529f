//! Deciding which positions are worth a visit.

use turnwright_number::Number;

use crate::graph::Node;
use crate::{Keys, Store};

/// Sees each batch of positions before it is stored. The batches never depend on threads or on memory.
pub trait Filter {
    /// The indices of the keys that are worth a visit, or `None` for all.
    fn keep(&mut self, store: &Store, keys: &Keys, level: Level<'_>) -> Option<Vec<usize>>;

    /// Whether the keys that it last kept are sure to be new and all different. They are then stored without a search.
    fn keeps_no_repeats(&self) -> bool {
        false
    }

    /// Whether it would keep all of the next batch without a look, if that has this cost.
    fn is_idle(&self, _store: &Store, _cost: &Number) -> bool {
        false
    }

    /// The most bytes that it holds while it looks at `more` positions.
    fn bytes_with(&self, _store: &Store, _more: usize) -> u64 {
        0
    }
}

/// The positions of one cost.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    /// The stored positions before this one are cheaper, and the others are of the level.
    pub first: Node,
    pub cost: &'a Number,
}

/// Lets every position be visited.
pub struct KeepAll;

impl Filter for KeepAll {
    fn keep(&mut self, _store: &Store, _keys: &Keys, _level: Level<'_>) -> Option<Vec<usize>> {
        None
    }

    fn is_idle(&self, _store: &Store, _cost: &Number) -> bool {
        true
    }
}
