//! Which slots and cells may still be read at each operation.

use std::ops::Range;

use turnwright_ir::{ArrayId, Role};

use super::{Code, Function, Op, Pc, Slot};

/// The cells of an array are told apart while that keeps a table within this many bits.
const MAX_CELL_BITS: usize = 1 << 27;
/// The cells of a longer array are never told apart.
const MAX_TRACKED: usize = 1024;

fn has(row: &[u64], bit: usize) -> bool {
    row[bit / 64] >> (bit % 64) & 1 == 1
}

fn set(row: &mut [u64], bits: Range<usize>, on: bool) {
    bits.for_each(|bit| row[bit / 64] = row[bit / 64] & !(1 << (bit % 64)) | u64::from(on) << (bit % 64));
}

/// For each operation of a function, a set of what is live just before it.
#[derive(Default)]
struct Table {
    first: Pc,
    width: usize,
    words: Vec<u64>,
}

impl Table {
    /// `step` turns what is live after an operation into what is live before it.
    fn solve(code: &Code, function: &Function, bits: usize, step: impl Fn(Pc, &mut [u64])) -> Table {
        let width = bits.div_ceil(64);
        let mut table = Table { first: function.ops.start, width, words: vec![0; width * function.ops.len()] };
        let mut live = vec![0; width];
        let mut grown = true;
        while std::mem::take(&mut grown) {
            for pc in function.ops.clone().rev() {
                live.fill(0);
                for next in code.successors(pc) {
                    live.iter_mut().zip(table.row(next)).for_each(|(word, more)| *word |= more);
                }
                step(pc, &mut live);
                if live != table.row(pc) {
                    table.words[(pc - table.first) as usize * width..][..width].copy_from_slice(&live);
                    grown = true;
                }
            }
        }
        table
    }

    fn row(&self, pc: Pc) -> &[u64] {
        &self.words[(pc - self.first) as usize * self.width..][..self.width]
    }
}

/// Which slots of its function's frame are live at each operation.
pub struct SlotLiveness(Vec<Table>);

impl SlotLiveness {
    /// Works it out.
    pub fn of(code: &Code) -> SlotLiveness {
        SlotLiveness::given(code, |pc| code.operands(code.ops[pc as usize]))
    }

    /// The same, where each operation is taken to read these slots in place of its operands.
    pub fn given<Reads: IntoIterator<Item = Slot>>(code: &Code, reads: impl Fn(Pc) -> Reads) -> SlotLiveness {
        let solve = |function: &Function| {
            let bit = |slot: Slot| (slot - function.slots.start) as usize;
            Table::solve(code, function, function.slots.len(), |pc, live| {
                code.ops[pc as usize].result().into_iter().for_each(|to| set(live, bit(to)..bit(to) + 1, false));
                for slot in reads(pc).into_iter().filter(|slot| function.slots.contains(slot)) {
                    set(live, bit(slot)..bit(slot) + 1, true);
                }
            })
        };
        SlotLiveness(code.functions.iter().map(solve).collect())
    }

    /// The slots that are live just before an operation, in order.
    pub fn before<'a>(&'a self, code: &Code, pc: Pc) -> impl Iterator<Item = Slot> + use<'a> {
        let function = code.function_at(pc);
        let (row, slots) = (self.0[function].row(pc), code.functions[function].slots.clone());
        slots.enumerate().filter(|&(bit, _)| has(row, bit)).map(|(_, slot)| slot)
    }

    /// Whether a slot of its function's frame is live just before an operation.
    pub fn is_live(&self, code: &Code, pc: Pc, slot: Slot) -> bool {
        let function = code.function_at(pc);
        let slots = &code.functions[function].slots;
        slots.contains(&slot) && has(self.0[function].row(pc), (slot - slots.start) as usize)
    }
}

/// Which cells are live at each operation, given the calls that led to it.
pub struct CellLiveness {
    /// The bits of each array: one for each cell, one for all, or none if it is never part of a position.
    bits: Vec<Range<usize>>,
    /// For each function, what it may read itself, and what is live if all is live once it returns.
    tables: Vec<[Table; 2]>,
}

impl CellLiveness {
    /// Works it out.
    pub fn of(code: &Code) -> CellLiveness {
        let mut total = 0;
        let bits = code.arrays.iter().map(|array| {
            let start = total;
            if array.base.is_some() && matches!(array.role, Role::State | Role::Clock | Role::Scratch { .. }) {
                let apart = array.len <= MAX_TRACKED && (total + array.len) * code.ops.len() <= MAX_CELL_BITS;
                total += if apart { array.len } else { 1 };
            }
            start..total
        });
        let tables = code.functions.iter().map(|_| Default::default()).collect();
        let mut liveness = CellLiveness { bits: bits.collect(), tables };
        for (index, function) in code.functions.iter().enumerate().rev() {
            liveness.tables[index] = [0, !0].map(|at_return| {
                Table::solve(code, function, total, |pc, live| {
                    liveness.step(code, code.ops[pc as usize], at_return, live)
                })
            });
        }
        liveness
    }

    fn step(&self, code: &Code, op: Op, at_return: u64, live: &mut [u64]) {
        let cell = |array: ArrayId, index: Slot| {
            let (bits, len) = (&self.bits[array.index()], code.arrays[array.index()].len);
            let index =
                usize::try_from(code.constant(index)?).ok().filter(|&index| index < len && bits.len() == len)?;
            Some(bits.start + index..bits.start + index + 1)
        };
        let all = |array: ArrayId| self.bits[array.index()].clone();
        let mut read = |array: ArrayId, bits: Range<usize>| {
            set(live, bits, true);
            if let Role::Scratch { used } = code.arrays[array.index()].role {
                set(live, all(used), true);
            }
        };
        match op {
            Op::Load { array, index, .. } => read(array, cell(array, index).unwrap_or(all(array))),
            Op::Weighted { weights, .. } => {
                code.arrays[weights.index()]
                    .bottoms
                    .into_iter()
                    .chain([weights])
                    .for_each(|part| read(part, all(part)));
            }
            Op::Store { array, index, .. } => set(live, cell(array, index).unwrap_or_default(), false),
            Op::Discard { array } => set(live, all(array), false),
            Op::Call { function, .. } => self.through(code, code.functions[function as usize].ops.start, live),
            Op::Return => live.fill(at_return),
            _ => {}
        }
    }

    /// Turns what is live once a function returns into what is live before one of its operations.
    fn through(&self, code: &Code, pc: Pc, live: &mut [u64]) {
        let [reads, spares] = self.tables[code.function_at(pc)].each_ref().map(|table| table.row(pc));
        live.iter_mut()
            .zip(reads.iter().zip(spares))
            .for_each(|(word, (reads, spares))| *word = *word & spares | reads);
    }

    /// Tells whether a cell may still be read, by code that goes on from each of `resumes` in turn, the last first.
    pub fn at(&self, code: &Code, resumes: impl Iterator<Item = Pc>) -> impl Fn(ArrayId, usize) -> bool {
        let mut live = vec![0; self.tables[0][0].width];
        resumes.for_each(|pc| self.through(code, pc, &mut live));
        move |array, index| {
            let bits = &self.bits[array.index()];
            !bits.is_empty() && has(&live, bits.start + index.min(bits.len() - 1))
        }
    }
}
