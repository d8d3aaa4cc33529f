//! Seeded random programs that keep every precondition, and always end.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use turnwright_ir::BinaryOp::*;
use turnwright_ir::*;
use turnwright_number::Number;

use crate::build::{Builder, number};

const FUNCTIONS: u32 = 3;
const UNITS: i64 = 3;
const VARIABLES: u32 = 4;

const WHOLE: &[&str] = &["0", "1", "-1", "2", "3", "4", "7", "-5", "20", "100"];
const FRACTIONS: &[&str] = &["1/2", "3/4", "-3/2", "1/10", "7/3", "1/3000000019"];
const HUGE: &[&str] = &[
    "9223372036854775807",
    "-9223372036854775808",
    "-9223372036854775807",
    "4611686018427387904",
    "4294967296",
    "18446744073709551617",
    "-5/18446744073709551629",
];

struct Generator {
    random: SplitMix64,
    out: Builder,
    constants: Vec<Number>,
    state: Vec<ArrayId>,
    table: ArrayId,
    total: ArrayId,
    list: ArrayId,
    used: ArrayId,
    alive: ArrayId,
    /// It is raised here and there, and lowered wherever it is found up.
    due: ArrayId,
    function: u32,
    /// Whether the program may divide by a variable, and jump into a loop.
    is_wild: bool,
}

/// A program for a search has a roster, and one that is not looks for stalemates.
pub fn program(seed: u64, is_for_search: bool) -> Program {
    let mut random = SplitMix64::seed_from_u64(seed);
    let mut flag = || random.next_u64() % 2 == 0;
    let kinds = [(WHOLE, true), (WHOLE, true), (FRACTIONS, flag()), (HUGE, flag())];
    let constants = kinds.iter().filter(|kind| kind.1).flat_map(|kind| kind.0).map(|text| number(text)).collect();
    let (mut out, is_wild) = (Builder::new(if flag() { Dice::Asked } else { Dice::Seeded }), flag());
    let (total, used) = (out.array(Role::Total, true, [0]), out.array(Role::Clock, false, [0]));
    let (list, alive) = (out.array(Role::Scratch { used }, false, [0; 3]), out.array(Role::State, true, [1; 3]));
    let (state, table, due) = (Vec::new(), total, out.array(Role::State, false, [0]));
    let mut generator =
        Generator { random, out, constants, state, table, total, list, used, alive, due, function: 0, is_wild };
    generator.table = generator.array(Role::State, false);
    generator.state = [(Role::State, true), (Role::State, false), (Role::State, false), (Role::Clock, false)]
        .map(|(role, observed)| generator.array(role, observed))
        .to_vec();
    generator.functions(!is_for_search);
    let roster = Roster { alive, arrays: generator.state[1..].to_vec(), read: Vec::new(), unordered: Vec::new() };
    Program { roster: is_for_search.then_some(roster), ..generator.out.program }
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        (self.random.next_u64() % limit as u64) as usize
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn constant(&mut self) -> Number {
        self.pick(&self.constants.clone())
    }

    fn array(&mut self, role: Role, observed: bool) -> ArrayId {
        let cells: Vec<Number> = (0..UNITS).map(|_| self.constant()).collect();
        self.out.array(role, observed, cells)
    }

    fn state_array(&mut self) -> ArrayId {
        self.pick(&self.state.clone())
    }

    fn variable(&mut self) -> Reg {
        Reg(self.below(VARIABLES as usize) as u32)
    }

    fn functions(&mut self, has_stalemates: bool) {
        for function in 0..FUNCTIONS {
            self.function = function;
            self.out.start_function(if function == 0 { 0 } else { 2 });
            while self.out.reg().0 < VARIABLES {}
            if function == 0 {
                self.rounds(has_stalemates);
            } else {
                self.out.push(Inst::Spend(1));
                // Unused copies make a function look too large to inline.
                for _ in 0..self.pick(&[0, 250, 250]) {
                    self.out.value(|to| Inst::Copy { to, from: 0.into() });
                }
                self.statements(2);
                let (results, next) = (vec![self.value(2), self.value(1)], self.out.new_block());
                self.out.leave(Terminator::Return(results), next);
            }
            self.out.end_function();
        }
    }

    fn rounds(&mut self, has_stalemates: bool) {
        let (round, head) = (self.out.array(Role::Clock, false, [0]), self.out.new_block());
        self.out.leave(Terminator::Jump(head), head);
        self.out.push(Inst::Spend(1));
        if has_stalemates {
            let repeats = self.out.value(|to| Inst::Repeats { to });
            self.out.emit(repeats);
        }
        self.out.update(round, 0, Add, 1);
        let number = self.out.load(round, 0);
        let is_over = self.out.binary(Lt, 10, number);
        self.out.end_if(is_over);
        for to in (0..VARIABLES).map(Reg) {
            let from = self.constant().into();
            self.out.push(Inst::Copy { to, from });
        }
        for function in (1..FUNCTIONS).map(FunctionId) {
            self.statements(3);
            let (args, results) = (vec![self.value(1), self.value(1)], vec![self.variable(), self.variable()]);
            self.out.push(Inst::Call { function, args, results });
        }
        self.out.leave(Terminator::Jump(head), head);
    }

    /// A whole number from 0 to `limit - 1`.
    fn index(&mut self, limit: i64) -> Operand {
        if self.below(2) == 0 {
            return (self.below(limit as usize) as i64).into();
        }
        let a = self.value(1);
        let whole = self.out.value(|to| Inst::Unary { to, op: UnaryOp::Floor, a });
        self.out.binary(Mod, whole, limit).into()
    }

    fn flag(&mut self, depth: u32) -> Operand {
        let (op, a, b) = match self.below(6) {
            0 if depth > 0 => (self.pick(&[And, Or, Eq]), self.flag(depth - 1), self.flag(depth - 1)),
            1 if depth > 0 => (Sub, 1.into(), self.flag(depth - 1)),
            _ => (self.pick(&[Eq, Ne, Lt, Le]), self.value(depth), self.value(0)),
        };
        self.out.binary(op, a, b).into()
    }

    fn value(&mut self, depth: u32) -> Operand {
        let reg = match self.below(if depth == 0 { 3 } else { 14 }) {
            0 => return self.constant().into(),
            1 | 2 => self.variable(),
            3..=5 => {
                let array = if self.below(4) == 0 { self.table } else { self.state_array() };
                let index = self.index(UNITS);
                self.out.load(array, index)
            }
            6 => return self.flag(depth - 1),
            7 => {
                let (flag, a, b) = (self.flag(0), self.value(depth - 1), self.value(depth - 1));
                self.out.value(|to| Inst::Select { to, flag, a, b })
            }
            8 => {
                let (op, a) = (self.pick(&[UnaryOp::Floor, UnaryOp::Floor, UnaryOp::FloorSqrt]), self.value(depth - 1));
                let a = if op == UnaryOp::Floor { a } else { self.out.binary(Max, a, 0).into() };
                self.out.value(|to| Inst::Unary { to, op, a })
            }
            9 => {
                let (op, a) = (self.pick(&[Div, Mod]), self.value(depth - 1));
                let b = if self.is_wild { self.value(depth - 1) } else { self.constant().into() };
                let is_zero = self.out.binary(Eq, b.clone(), 0);
                let b = self.out.value(|to| Inst::Select { to, flag: is_zero.into(), a: 2.into(), b });
                self.out.binary(op, a, b)
            }
            _ => {
                let (op, a, b) =
                    (self.pick(&[Add, Add, Sub, Sub, Mul, Min, Max]), self.value(depth - 1), self.value(depth - 1));
                self.out.binary(op, a, b)
            }
        };
        reg.into()
    }

    fn statements(&mut self, depth: u32) {
        (0..2 + self.below(6)).for_each(|_| self.statement(depth));
    }

    fn statement(&mut self, depth: u32) {
        let to = self.variable();
        let inst = match self.below(if depth == 0 { 14 } else { 23 }) {
            0..=2 => Inst::Copy { to, from: self.value(3) },
            3..=5 => Inst::Store { array: self.state_array(), index: self.index(UNITS), value: self.value(2) },
            6 | 7 => Inst::Emit { event: EventId(self.below(5) as u32), args: vec![to.into(), self.value(2)] },
            8 => return self.out.update(self.total, 0, Add, to),
            9 => Inst::Store { array: self.alive, index: self.index(UNITS), value: self.flag(0) },
            10 | 11 if self.function + 1 < FUNCTIONS => {
                let function =
                    FunctionId(self.function + 1 + self.below((FUNCTIONS - self.function - 1) as usize) as u32);
                Inst::Call { function, args: vec![self.value(1), self.value(1)], results: vec![to, self.variable()] }
            }
            10..=13 => self.stop(to),
            14..=16 => return self.branch(depth - 1),
            17 => return self.switch(depth - 1),
            18 | 19 => return self.repeat(depth - 1),
            20 => Inst::Store { array: self.due, index: 0.into(), value: self.flag(0) },
            21 => return self.lower_flag(),
            _ => return self.leave_early(),
        };
        self.out.push(inst);
    }

    fn stop(&mut self, to: Reg) -> Inst {
        let stream = self.pick(&[Stream::Rules, Stream::Tactics]);
        let from_one = |generator: &mut Generator, limit| {
            let index = generator.index(limit);
            Operand::from(generator.out.binary(Add, index, 1))
        };
        let roll = match self.below(9) {
            0 => return Inst::Pause(self.pick(&[Pause::Offer, Pause::Round])),
            1 => return Inst::Choose { to, count: from_one(self, 4) },
            2 | 3 => Roll::Dice { count: self.index(9), sides: from_one(self, 6) },
            4 => {
                let value = self.value(1);
                Roll::Chance { chance: self.out.binary(Div, value, 5).into() }
            }
            5 => {
                let (count, value) = (self.index(7), self.value(1));
                Roll::Successes { count, chance: self.out.binary(Div, value, 5).into() }
            }
            6 | 7 => {
                let (count, sides) = (1 + self.below(6) as u8, 2 + self.below(7) as u16);
                let [one, other] = [(); 2].map(|()| 1 + self.below(sides.into()) as u16);
                let rerolled = self.pick(&[None, Some((one.min(other), one.max(other)))]);
                let (kept, keeps_lowest) = (1 + self.below(count.into()) as u8, self.pick(&[false, true]));
                Roll::Pool(Pool { count, sides, rerolled, kept, keeps_lowest })
            }
            _ => {
                self.out.push(Inst::Discard { array: self.list });
                let count = 1 + self.below(3) as i64;
                for index in 0..count {
                    let value = self.value(1);
                    let weight = self.out.binary(Max, value, i64::from(index == 0));
                    self.out.store(self.list, index, weight);
                }
                self.out.store(self.used, 0, count);
                Roll::Weighted { weights: self.list, count: count.into() }
            }
        };
        Inst::Roll { to, roll, stream }
    }

    fn arms(&mut self, arms: &[BlockId], terminator: Terminator, depth: u32) {
        let after = self.out.new_block();
        self.out.leave(terminator, arms[0]);
        for &next in arms[1..].iter().chain([&after]) {
            (0..self.below(3)).for_each(|_| self.statement(depth));
            self.out.leave(Terminator::Jump(after), next);
        }
    }

    fn branch(&mut self, depth: u32) {
        let (flag, yes, no) = (self.flag(1), self.out.new_block(), self.out.new_block());
        self.arms(&[yes, no], Terminator::Branch { flag, yes, no }, depth);
    }

    fn lower_flag(&mut self) {
        let (flag, [yes, no]) = (self.out.load(self.due, 0).into(), [(); 2].map(|()| self.out.new_block()));
        self.out.leave(Terminator::Branch { flag, yes, no }, yes);
        self.out.push(Inst::Store { array: self.due, index: 0.into(), value: 0.into() });
        self.out.emit(1);
        self.out.leave(Terminator::Jump(no), no);
    }

    fn switch(&mut self, depth: u32) {
        let (index, arms) = (self.value(1), [(); 3].map(|()| self.out.new_block()));
        self.arms(&arms, Terminator::Switch { index, cases: arms[..2].to_vec(), otherwise: arms[2] }, depth);
    }

    fn repeat(&mut self, depth: u32) {
        let (from, [head, body, after]) = (self.index(4), [(); 3].map(|()| self.out.new_block()));
        let left = self.out.value(|to| Inst::Copy { to, from });
        let flag = if self.is_wild && self.below(8) == 0 { self.flag(0) } else { 0.into() };
        let way_in =
            if flag == 0.into() { Terminator::Jump(head) } else { Terminator::Branch { flag, yes: body, no: head } };
        self.out.leave(way_in, head);
        let flag = self.out.binary(Lt, 0, left).into();
        self.out.leave(Terminator::Branch { flag, yes: body, no: after }, body);
        self.out.push(Inst::Spend(2));
        self.statements(depth);
        self.out.push(Inst::Binary { to: left, op: Sub, a: left.into(), b: 1.into() });
        self.out.leave(Terminator::Jump(head), after);
    }

    fn leave_early(&mut self) {
        let (value, wanted, yes, no) = (self.value(1), self.constant(), self.out.new_block(), self.out.new_block());
        let flag = self.out.binary(Eq, value, wanted).into();
        self.out.leave(Terminator::Branch { flag, yes, no }, yes);
        let fail = Terminator::Fail { failure: FailureId(3), args: vec![self.value(1)] };
        let terminator = self.pick(&[fail, Terminator::End]);
        self.out.leave(terminator, no);
    }
}
