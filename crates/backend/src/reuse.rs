//! Whether code that was compiled for one program can run another.
//!
//! The points of a sweep are mostly one program with other constants. Compiled code that reads those constants from
//! memory serves them all.

use turnwright_passes::{Array, Code};

/// Which constants differ, if nothing else does that compiled code depends on.
pub(crate) fn differing_constants(a: &Code, b: &Code) -> Option<Vec<bool>> {
    // Every field is named, so that a new one can't be overlooked.
    let Code {
        ops,
        functions,
        arrays,
        lists,
        dice,
        tallies,
        constants,
        big_constants,
        events,
        shapes: _,
        units: _,
        compared: _,
        changing: _,
        frames: _,
    } = a;
    let is_alike = (ops, functions, lists, dice) == (&b.ops, &b.functions, &b.lists, &b.dice)
        && (tallies, constants.len(), big_constants, events)
            == (&b.tallies, b.constants.len(), &b.big_constants, &b.events)
        && arrays.len() == b.arrays.len()
        && arrays.iter().zip(&b.arrays).all(|(a, b)| is_laid_out_alike(a, b));
    is_alike.then(|| constants.iter().zip(&b.constants).map(|(a, b)| a != b).collect())
}

fn is_laid_out_alike(a: &Array, b: &Array) -> bool {
    let Array {
        len,
        base,
        table,
        packed,
        may_hold_sentinel,
        scale,
        bottoms,
        cells: _,
        forgettable: _,
        stored: _,
        role: _,
        observed: _,
        in_transit: _,
        source: _,
        zero: _,
    } = a;
    (len, base, table, packed, may_hold_sentinel, scale, bottoms)
        == (&b.len, &b.base, &b.table, &b.packed, &b.may_hold_sentinel, &b.scale, &b.bottoms)
}
