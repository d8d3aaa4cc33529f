//! The common case of each operation, on machine integers.
//!
//! A large game has more operations than a processor can predict, so most of the time goes on jumping to the code for
//! the next one. Each jump therefore does two operations, by a function that is made for that pair of kinds.

use turnwright_passes::{Arith, Code, FORGOTTEN, Op, Pc, SENTINEL, Slot, header};

/// The first kinds are these operations on two numbers.
const ARITHMETIC: [Arith; 10] = {
    use Arith::*;
    [Add, Sub, Mul, Min, Max, Eq, Lt, Le, And, Or]
};
const LOAD: usize = 10;
const STORE: usize = 11;
const COPY: usize = 12;
const SELECT: usize = 13;
const BRANCH: usize = 14;
const OTHER: usize = 15;
const KINDS: usize = 16;

/// Gives the operation to go on from, and whether that one needs more than machine integers.
type Pair = fn(&Code, &mut [i64], Pc) -> (Pc, bool);

macro_rules! pairs {
    ($all:tt: $($first:literal)*) => { [$(pairs!(@row $first $all)),*] };
    (@row $first:literal [$($second:literal)*]) => { [$(do_pair::<$first, $second>),*] };
}

static PAIRS: [[Pair; KINDS]; KINDS] =
    pairs!([0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

/// For each operation of a program, its kind and that of the next.
pub struct Dispatch(Vec<u8>);

impl Dispatch {
    pub fn of(code: &Code) -> Dispatch {
        let kind = |pc: usize| match code.ops.get(pc) {
            Some(Op::Arith { op, .. }) => ARITHMETIC.iter().position(|other| other == op).unwrap_or(OTHER),
            Some(Op::Load { .. }) => LOAD,
            Some(Op::Store { .. }) => STORE,
            Some(Op::Copy { .. }) => COPY,
            Some(Op::Select { .. }) => SELECT,
            Some(Op::Branch { .. }) => BRANCH,
            _ => OTHER,
        };
        Dispatch((0..code.ops.len()).map(|pc| (kind(pc) * KINDS + kind(pc + 1)) as u8).collect())
    }

    /// Does operations for as long as machine integers serve. Gives the first that it didn't do, and about how many
    /// it did.
    #[inline]
    pub fn run_plainly(&self, code: &Code, words: &mut [i64], mut pc: Pc) -> (Pc, u64) {
        let (mut work, mut is_stuck) = (0, false);
        while !is_stuck {
            (pc, is_stuck) = PAIRS.as_flattened()[usize::from(self.0[pc as usize])](code, words, pc);
            work += 2;
        }
        (pc, work)
    }
}

fn do_pair<const FIRST: usize, const SECOND: usize>(code: &Code, words: &mut [i64], pc: Pc) -> (Pc, bool) {
    match do_kind::<FIRST>(code, words, pc) {
        Some(next) if next == pc + 1 => do_kind::<SECOND>(code, words, next).map_or((next, true), |last| (last, false)),
        Some(next) => (next, false),
        None => (pc, true),
    }
}

/// As [`do_plainly`], for an operation that is known to be of this kind.
#[inline(always)]
fn do_kind<const KIND: usize>(code: &Code, words: &mut [i64], pc: Pc) -> Option<Pc> {
    match (KIND, &code.ops[pc as usize]) {
        (..LOAD, &Op::Arith { to, a, b, .. }) => arithmetic(words, pc, ARITHMETIC[KIND % ARITHMETIC.len()], [to, a, b]),
        (LOAD, &Op::Load { to, array, index }) => {
            let array = &code.arrays[array.index()];
            let index = usize::try_from(words[index as usize]).ok().filter(|&index| index < array.len)?;
            let word =
                array.base.map_or_else(|| array.table.get(index), |base| words.get(base as usize + index).copied());
            set(words, pc, to, word.filter(|&word| word != FORGOTTEN)?)
        }
        (STORE, &Op::Store { array, index, value }) => {
            let array = &code.arrays[array.index()];
            let index = Slot::try_from(words[index as usize]).ok().filter(|&index| (index as usize) < array.len)?;
            set(words, pc, array.base? + index, words[value as usize])
        }
        (COPY, &Op::Copy { to, from }) => set(words, pc, to, words[from as usize]),
        (SELECT, &Op::Select { to, flag, a, b }) => {
            set(words, pc, to, words[if words[flag as usize] != 0 { a } else { b } as usize])
        }
        (BRANCH, &Op::Branch { flag, yes, no }) => Some(if words[flag as usize] != 0 { yes } else { no }),
        (OTHER, &Op::Jump(target)) => Some(target),
        (OTHER, _) => do_other(code, words, pc),
        _ => None,
    }
}

#[inline(never)]
fn do_other(code: &Code, words: &mut [i64], pc: Pc) -> Option<Pc> {
    do_plainly(code, words, pc)
}

/// Does one operation and gives the next, unless machine integers don't serve.
#[inline(always)]
pub fn do_plainly(code: &Code, words: &mut [i64], pc: Pc) -> Option<Pc> {
    match code.ops[pc as usize] {
        Op::Arith { op, to, a, b, .. } => arithmetic(words, pc, op, [to, a, b]),
        Op::Load { .. } => do_kind::<LOAD>(code, words, pc),
        Op::Store { .. } => do_kind::<STORE>(code, words, pc),
        Op::Copy { .. } => do_kind::<COPY>(code, words, pc),
        Op::Select { .. } => do_kind::<SELECT>(code, words, pc),
        Op::Branch { .. } => do_kind::<BRANCH>(code, words, pc),
        Op::Sqrt { to, a } => set(words, pc, to, words[a as usize].checked_isqrt()?),
        Op::Spend(steps) => {
            let left = Some(words[header::FUEL] - i64::from(steps)).filter(|&left| left >= 0)?;
            set(words, pc, header::FUEL as Slot, left)
        }
        Op::Discard { .. } => Some(pc + 1),
        Op::Jump(target) => Some(target),
        Op::Switch { index, targets } => {
            let targets = code.list(targets);
            let case = usize::try_from(words[index as usize]).ok().and_then(|index| targets.get(index));
            case.or(targets.last()).copied()
        }
        Op::Call { function, .. } => {
            let callee = &code.functions[function as usize];
            words[callee.caller as usize] = pc.into();
            Some(callee.ops.start)
        }
        Op::Return => Some(words[code.functions[code.function_at(pc)].caller as usize] as Pc + 1),
        _ => None,
    }
}

#[inline(always)]
fn arithmetic(words: &mut [i64], pc: Pc, op: Arith, [to, a, b]: [Slot; 3]) -> Option<Pc> {
    let small = |slot: Slot| Some(words[slot as usize]).filter(|&word| word != SENTINEL);
    let result = op.small(small(a)?, small(b)?)?;
    set(words, pc, to, result)
}

#[inline(always)]
fn set(words: &mut [i64], pc: Pc, to: Slot, result: i64) -> Option<Pc> {
    (result != SENTINEL).then(|| {
        words[to as usize] = result;
        pc + 1
    })
}
