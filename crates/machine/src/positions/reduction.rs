//! What a position may leave out.

use turnwright_ir::{ArrayId, Role};
use turnwright_passes::Array;

/// What a position leaves out of the state. The default leaves out nothing: a position is then every cell of state,
/// with the registers and lists that the code has yet to read.
///
/// A cell that is left out is restored as [`FORGOTTEN`](turnwright_passes::FORGOTTEN). Whatever would turn on its value
/// stops with [`Fault::ReadForgotten`](crate::Fault::ReadForgotten), so a reduction can stop a fight but never steer it.
#[derive(Clone, Debug, Default)]
pub struct Reduction {
    /// Whether to leave out a cell that is sure to be written before it is read.
    pub dead_cells: bool,
    /// Whether to leave out the cells of dead units.
    pub dead_units: bool,
    /// Whether to sort the units of each [unordered](turnwright_ir::Roster::unordered) set.
    pub unit_order: bool,
    /// Arrays that the caller reads, so that their cells are never dead.
    pub watched: Vec<ArrayId>,
    /// Arrays of which nothing is left out.
    pub kept: Vec<ArrayId>,
}

impl Reduction {
    /// Whether a dead cell of this array is left out.
    pub(crate) fn drops_dead_cells(&self, array: &Array) -> bool {
        self.dead_cells && !self.watched.contains(&array.source) && !self.kept.contains(&array.source)
    }

    /// Whether a dead unit's cells in this array are left out.
    pub(crate) fn drops_dead_units(&self, array: &Array) -> bool {
        self.dead_units && array.forgettable && !self.kept.contains(&array.source)
    }

    pub(crate) fn may_forget(&self, array: &Array) -> bool {
        self.drops_dead_units(array) || array.role == Role::State && self.drops_dead_cells(array)
    }
}
