//! Places the arrays.

use std::ops::Range;
use std::sync::Arc;

use turnwright_ir::{Cells, Integers, Role};

use super::{Array, SENTINEL};
use crate::graph::{Module, Op};
use crate::optimise::Stored;

/// The arrays of a module, none of them placed yet.
pub fn arrays(module: &Module) -> Vec<Array> {
    let mut loaded = vec![false; module.arrays.len()];
    for inst in module.insts() {
        if let Op::Load(array) | Op::Weighted(array, _) = inst.op {
            loaded[array.index()] = true;
        }
    }
    let arrays = module.arrays.iter().zip(Stored::of(module)).zip(loaded).map(|((array, stored), loaded)| {
        let table: Arc<Integers> = match &array.cells {
            _ if stored.any() || !loaded => Arc::default(),
            Cells::Whole(cells) => cells.clone(),
            cells => Arc::new(cells.iter().map(|cell| cell.to_i64().unwrap_or(SENTINEL)).collect()),
        };
        let forgettable = array.forgettable && stored.any();
        let has_big = !matches!(array.cells, Cells::Whole(_)) && table.iter().any(|cell| cell == SENTINEL);
        Array {
            cells: array.cells.clone(),
            len: array.cells.len(),
            base: None,
            table,
            packed: None,
            may_hold_sentinel: forgettable || has_big,
            forgettable,
            stored,
            role: array.role,
            observed: array.observed,
            in_transit: array.in_transit_for.is_some(),
            source: array.source,
            scale: array.scale,
            bottoms: array.bottoms,
            zero: array.is_bottoms.into(),
        }
    });
    arrays.collect()
}

/// Places the changing arrays that have these roles, from `start` on. Short ones come first, where they are cheapest
/// to address and to compare.
pub fn place(arrays: &mut [Array], start: usize, wanted: impl Fn(Role) -> bool) -> Range<usize> {
    let mut placed: Vec<_> = arrays.iter_mut().filter(|array| array.stored.any() && wanted(array.role)).collect();
    placed.sort_by_key(|array| array.len);
    let mut end = start;
    for array in placed {
        array.base = Some(end as u32);
        end += array.len;
    }
    start..end
}
