//! Works out chains of look-ups ahead of time.
//!
//! `passives[self.passive].moment` takes four loads from constant tables, and turns on `self` alone. A new table
//! holds its value for each `self`, so one load serves.

use turnwright_ir::{ArrayId, Cells};

use super::fold::Folder;
use super::range::Range;
use crate::FORGOTTEN;
use crate::graph::{Array, Op, Value};

/// A longer table would take too long to fill, and too much of the cache.
const MAX_LEN: usize = 1024;
/// The most operations that one new table stands for.
const MAX_OPS: usize = 24;
/// The most new tables.
const MAX_TABLES: usize = 1024;

/// How a value follows from one index, through constant tables.
#[derive(Clone, Copy)]
pub struct LookUp {
    index: Value,
    /// The index is below this.
    len: usize,
    loads: usize,
    ops: usize,
}

/// Why an index gives no value.
enum Gap {
    /// It breaks a precondition, and so never comes this way.
    Unreachable,
    /// Machine integers don't serve.
    TooLarge,
}

impl Folder<'_> {
    /// How the result of a pure operation follows from one index, if it does.
    pub fn look_up(&self, op: Op, args: &[Value]) -> Option<LookUp> {
        let table = if let Op::Load(array) = op { Some(array) } else { None };
        if !self.whole || op == Op::Sqrt || table.is_some_and(|table| !self.contents.is_constant(table, Range::ANY)) {
            return None;
        }
        let mut parts = args.iter().filter(|arg| !matches!(arg, Value::Int(_))).map(|&arg| self.out.look_up(arg));
        let whole = match (parts.next()?, table) {
            (None, Some(table)) => {
                LookUp { index: args[0], len: self.arrays[table.index()].cells.len(), loads: 0, ops: 0 }
            }
            (first, _) => parts.try_fold(first?, |all, part| {
                let part = part.filter(|part| part.index == all.index)?;
                Some(LookUp {
                    len: all.len.min(part.len),
                    loads: all.loads + part.loads,
                    ops: all.ops + part.ops,
                    ..all
                })
            })?,
        };
        let whole = LookUp { loads: whole.loads + usize::from(table.is_some()), ops: whole.ops + 1, ..whole };
        (whole.len <= MAX_LEN && whole.ops <= MAX_OPS).then_some(whole)
    }

    /// A table and an index that give the result of an operation, if that saves a load.
    pub fn tabulate(&mut self, op: Op, args: &[Value], look_up: LookUp) -> Option<(ArrayId, Value)> {
        if look_up.loads < 2 || self.contents.tables.len() >= MAX_TABLES {
            return None;
        }
        let cell = |at: usize| match self.apply(op, args, (look_up.index, at as i64)) {
            Ok(cell) => (cell > FORGOTTEN).then_some(Some(cell)),
            Err(Gap::Unreachable) => Some(None),
            Err(Gap::TooLarge) => None,
        };
        let cells: Vec<Option<i64>> = (0..look_up.len).map(cell).collect::<Option<_>>()?;
        // A value that the table has anyway leaves its bounds as they are.
        let filler = *cells.iter().flatten().next()?;
        let cells: Vec<i64> = cells.into_iter().map(|cell| cell.unwrap_or(filler)).collect();
        if let Some(&table) = self.contents.tables.get(&cells) {
            return Some((table, look_up.index));
        }
        let table = ArrayId(self.arrays.len() as u32);
        self.arrays.push(Array::new(table, Cells::from(cells.clone())));
        self.contents.add_table(&self.arrays[table.index()], cells);
        Some((table, look_up.index))
    }

    /// The result of an operation, where the index has this value.
    fn apply(&self, op: Op, args: &[Value], index: (Value, i64)) -> Result<i64, Gap> {
        let arg = |nth: usize| match (args[nth], self.out.expression(args[nth])) {
            (Value::Int(int), _) => Ok(int),
            (value, _) if value == index.0 => Ok(index.1),
            (_, Some((op, args))) => self.apply(*op, args, index),
            (_, None) => Err(Gap::TooLarge),
        };
        match op {
            Op::Arith(op) => op.small(arg(0)?, arg(1)?).ok_or(Gap::TooLarge),
            Op::Select => arg(if arg(0)? != 0 { 1 } else { 2 }),
            Op::Load(table) => {
                let cell = usize::try_from(arg(0)?).ok().and_then(|at| self.arrays[table.index()].cells.get(at));
                cell.ok_or(Gap::Unreachable)?.to_i64().ok_or(Gap::TooLarge)
            }
            _ => Err(Gap::TooLarge),
        }
    }
}
