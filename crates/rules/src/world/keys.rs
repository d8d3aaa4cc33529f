//! Looking a row up by its key, in a few loads and no search.

use turnwright_budget::{Lease, charge};
use turnwright_ir::Cells;
use turnwright_syntax::Mistake;

use crate::data::{Column, ParamSpec, Table};

/// The most cells of any one index.
const MAX_CELLS: usize = 1 << 24;

/// Each part of a key has a code, and the codes index a grid of rows. Code 0 is for a value that no row has.
#[derive(Clone)]
pub(crate) struct Keys {
    pub parts: Vec<KeyPart>,
    pub rows: Cells,
}

#[derive(Clone)]
pub(crate) struct KeyPart {
    /// The value at index 0 of `offsets`, which is below every key, as the last is above them.
    pub floor: i64,
    /// Each value's code, times its stride in the grid.
    pub offsets: Cells,
}

impl Keys {
    pub fn build(spec: &ParamSpec, table: &Table) -> Result<Option<Keys>, Mistake> {
        let too_sparse = || {
            Mistake::at(&spec.span, format!("the keys of `{}` are too far apart to index", spec.name))
                .help("use `find` in place of a key")
        };
        let Some(&first) = spec.key.first() else { return Ok(None) };
        let _scratch = Lease::new(2 * table.rows * size_of::<i64>())?;
        let (mut parts, mut cells, mut stride) = (Vec::new(), vec![0; table.rows], 1);
        for &at in &spec.key {
            let values: Vec<i64> = table.fields[at]
                .values
                .cells()
                .iter()
                .map(|it| it.to_i64())
                .collect::<Option<_>>()
                .ok_or_else(too_sparse)?;
            let (low, high) = (values.iter().min().copied().unwrap_or(0), values.iter().max().copied().unwrap_or(0));
            let floor = low.checked_sub(1).filter(|_| high.abs_diff(low) < MAX_CELLS as u64).ok_or_else(too_sparse)?;
            charge((high - floor) as usize * size_of::<i64>())?;
            let (mut offsets, mut codes) = (vec![0; (high - floor) as usize + 2], 1);
            for (cell, value) in cells.iter_mut().zip(values) {
                let offset = &mut offsets[(value - floor) as usize];
                if *offset == 0 {
                    (*offset, codes) = (codes * stride, codes + 1);
                }
                *cell += *offset as usize;
            }
            stride = Some(stride * codes).filter(|&size| size <= MAX_CELLS as i64).ok_or_else(too_sparse)?;
            parts.push(KeyPart { floor, offsets: offsets.into() });
        }
        charge(stride as usize * size_of::<i64>())?;
        let mut rows = vec![-1; stride as usize];
        for (row, cell) in cells.into_iter().enumerate() {
            if rows[cell] >= 0 {
                let earlier = table.places.of(spec, rows[cell] as usize, first);
                return Err(Mistake::at(
                    &table.places.of(spec, row, first),
                    format!("two rows of `{}` have this key", spec.name),
                )
                .help(format!("the other is at {earlier}")));
            }
            rows[cell] = row as i64;
        }
        Ok(Some(Keys { parts, rows: rows.into() }))
    }

    /// The row with a key of one part.
    pub fn find(&self, value: i64) -> Option<usize> {
        let [part] = &self.parts[..] else { return None };
        let offset = part.offsets.get(usize::try_from(value.checked_sub(part.floor)?).ok()?)?.to_i64()?;
        usize::try_from(Column::whole(&self.rows, offset as usize)).ok()
    }
}
