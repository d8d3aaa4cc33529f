//! Writes instructions, but only those whose results aren't already known.

use foldhash::HashMap;
use turnwright_ir::{ArrayId, Cells, Reg, Role};
use turnwright_number::MAX_BITS;

use super::contents::Contents;
use super::facts::Facts;
use super::range::Range;
use super::tables::LookUp;
use crate::Arith;
use crate::graph::{Args, Array, Constants, Function, Inst, Op, Stops, Value};

type Expression = (Op, Args);

/// How a register of the new function came about.
struct Origin {
    range: Range,
    expression: Option<u32>,
    look_up: Option<LookUp>,
    epoch: u32,
    /// Whether any path has closer bounds on it.
    is_narrowed: bool,
}

pub struct Folder<'a> {
    pub arrays: &'a mut Vec<Array>,
    pub constants: &'a mut Constants,
    pub contents: &'a mut Contents,
    pub stops: &'a Stops,
    pub whole: bool,
    pub out: Output,
}

/// The function being written. Each register is assigned once, or by a copy on each edge into one block.
#[derive(Default)]
pub struct Output {
    pub function: Function,
    pub block: usize,
    pub facts: Facts,
    origins: Vec<Origin>,
    expressions: Vec<Expression>,
    numbers: HashMap<Expression, u32>,
    epochs: u32,
}

impl Output {
    pub fn fresh(&mut self, range: Range) -> Reg {
        self.origins.push(Origin {
            range,
            expression: None,
            look_up: None,
            epoch: self.facts.epoch,
            is_narrowed: false,
        });
        self.function.fresh()
    }

    /// Forgets all but bounds, so that nothing from before is used again.
    pub fn cut(&mut self) {
        self.epochs += 1;
        (self.facts.epoch, self.facts.is_at_start) = (self.epochs, false);
        self.facts.forget_values(|_| true);
    }

    fn push(&mut self, inst: Inst) {
        self.function.blocks[self.block].insts.push(inst);
    }

    fn number(&mut self, op: Op, args: &[Value]) -> u32 {
        *self.numbers.entry((op, Args::from_slice(args))).or_insert_with_key(|expression| {
            self.expressions.push(expression.clone());
            self.expressions.len() as u32 - 1
        })
    }

    /// The pure operation that gave a value.
    pub fn expression(&self, value: Value) -> Option<&Expression> {
        Some(&self.expressions[self.origins[value.reg()?.index()].expression? as usize])
    }

    /// How a value follows from one index, if there has been no stop since.
    pub fn look_up(&self, value: Value) -> Option<LookUp> {
        let origin = &self.origins[value.reg()?.index()];
        origin.look_up.filter(|_| origin.epoch == self.facts.epoch)
    }

    /// The arithmetic that gave a value.
    pub fn source(&self, value: Value) -> Option<(Arith, Value, Value)> {
        match self.expression(value)? {
            (Op::Arith(op), args) => Some((*op, args[0], args[1])),
            _ => None,
        }
    }

    /// The flag and the two values that a value was selected from, if there has been no stop since.
    pub fn recent_selection(&self, value: Value) -> Option<[Value; 3]> {
        let origin = Some(&self.origins[value.reg()?.index()]).filter(|origin| origin.epoch == self.facts.epoch)?;
        let (op, args) = &self.expressions[origin.expression? as usize];
        args[..].try_into().ok().filter(|_| *op == Op::Select)
    }

    /// The arithmetic that gave a value, if there has been no stop since.
    pub fn recent_source(&self, value: Value) -> Option<(Arith, Value, Value)> {
        self.source(value)
            .filter(|_| value.reg().is_some_and(|reg| self.origins[reg.index()].epoch == self.facts.epoch))
    }
}

impl Folder<'_> {
    pub fn range(&self, value: Value) -> Range {
        self.range_given(&self.out.facts, value)
    }

    pub fn range_given(&self, facts: &Facts, value: Value) -> Range {
        match value {
            Value::Reg(reg) => {
                let origin = &self.out.origins[reg.index()];
                origin.is_narrowed.then(|| facts.range(reg)).flatten().unwrap_or(origin.range)
            }
            Value::Int(int) => Range::exactly(int),
            Value::Exact(_) => self.constants.number(value).map_or(Range::ANY, |number| Range::around(&number)),
        }
    }

    /// A constant in place of a value that can only be that.
    pub fn sharpen(&self, value: Value) -> Value {
        self.range(value).only().map_or(value, Value::Int)
    }

    /// Writes what is left of an instruction, and gives its result if it has one.
    pub fn inst(&mut self, op: Op, args: &[Value]) -> Option<Value> {
        if op == Op::Copy {
            return Some(args[0]);
        }
        let args: Args = args.iter().map(|&arg| self.sharpen(arg)).collect();
        match (op, &args[..]) {
            (Op::Arith(op), &[a, b]) => Some(self.arith(op, a, b)),
            (Op::Select, &[flag, a, b]) => Some(self.select(flag, a, b)),
            (Op::Floor | Op::Sqrt, &[a]) => Some(self.unary(op, a)),
            (Op::Load(array), &[index]) => Some(self.load(array, index)),
            (Op::Store(array), &[index, value]) => {
                self.store(array, index, value);
                None
            }
            (Op::Dice(_), &[count @ Value::Int(0), _] | &[count, Value::Int(1)]) => Some(count),
            (Op::Chance(_), &[top, _]) if self.range(top).high <= 0 => Some(Value::Int(0)),
            (Op::Chance(_), &[top, bottom]) if self.range(top).low >= self.range(bottom).high => Some(Value::Int(1)),
            _ => self.effect(op, &args),
        }
    }

    fn effect(&mut self, op: Op, args: &[Value]) -> Option<Value> {
        let range = match op {
            Op::Dice(_) => {
                let most = Range::apply(Arith::Mul, self.range(args[0]), self.range(args[1]));
                Some(Range::NATURAL.meet(Range { low: self.range(args[0]).low, high: most.high }))
            }
            Op::Successes(_) => Some(Range::NATURAL.meet(Range { low: 0, high: self.range(args[0]).high })),
            Op::Pool(pool, _) => Some(Range::new(pool.kept.into(), (*pool.outcomes().end()).into())),
            Op::Choose | Op::Weighted(..) => Some(Range::new(0, (self.range(args[0]).ends().1 - 1).max(0))),
            Op::Chance(_) | Op::Repeats => Some(Range::FLAG),
            _ => None,
        };
        if self.stops.at(op) {
            self.out.cut();
        } else if let Op::Call { .. } = op {
            let Output { facts, expressions, .. } = &mut self.out;
            facts.is_at_start = false;
            facts.forget_values(|number| {
                matches!(expressions[number as usize].0, Op::Load(array) if !self.contents.is_constant(array, Range::ANY))
            });
        } else if let Op::Discard(array) = op {
            let Output { facts, expressions, .. } = &mut self.out;
            facts.forget_values(|number| expressions[number as usize].0 == Op::Load(array));
        }
        let to = range.map(|range| self.out.fresh(range));
        self.out.push(Inst::new(op, args, to));
        to.map(Value::Reg)
    }

    fn pure(&mut self, op: Op, args: &[Value], range: Range) -> Value {
        if let Some(only) = range.only() {
            return Value::Int(only);
        }
        let number = self.out.number(op, args);
        if let Some(known) = self.out.facts.value(number) {
            // A fact that is in use is the last to be dropped.
            self.out.facts.set_value(number, known);
            return known;
        }
        let look_up = self.look_up(op, args);
        if let Some((table, index)) = look_up.and_then(|look_up| self.tabulate(op, args, look_up)) {
            return self.load(table, index);
        }
        let to = self.out.fresh(range);
        let origin = &mut self.out.origins[to.index()];
        (origin.expression, origin.look_up) = (Some(number), look_up);
        let plain = match op {
            Op::Arith(op) => Range::is_plain(op, self.range(args[0]), self.range(args[1])),
            Op::Load(table) if look_up.is_some() => {
                let index = self.range_given(&Facts::default(), args[0]);
                index.low >= 0 && index.high < self.arrays[table.index()].cells.len() as i64
            }
            _ => false,
        };
        self.out.push(Inst { plain, ..Inst::new(op, args, Some(to)) });
        self.out.facts.set_value(number, Value::Reg(to));
        Value::Reg(to)
    }

    fn unary(&mut self, op: Op, a: Value) -> Value {
        let known = self.constants.number(a);
        match known.and_then(|a| if op == Op::Floor { Some(a.floor()) } else { a.floor_sqrt() }) {
            Some(result) => self.constants.value(result),
            None => self.pure(op, &[a], if op == Op::Floor { self.range(a) } else { Range::NATURAL }),
        }
    }

    fn select(&mut self, flag: Value, a: Value, b: Value) -> Value {
        match (flag, a, b) {
            (Value::Int(0), ..) => b,
            (Value::Int(_), ..) => a,
            _ if a == b => a,
            _ if let Some([inner, a, _]) = self.out.recent_selection(a)
                && inner == flag =>
            {
                self.select(flag, a, b)
            }
            (_, _, Value::Int(0)) if self.whole && self.range(a).is_flag() => self.arith(Arith::And, flag, a),
            (_, Value::Int(1), _) if self.whole && self.range(b).is_flag() => self.arith(Arith::Or, flag, b),
            _ => self.pure(Op::Select, &[flag, a, b], self.range(a).hull(self.range(b))),
        }
    }

    pub fn arith(&mut self, op: Arith, a: Value, b: Value) -> Value {
        if let (Some(a), Some(b)) = (self.constants.number(a), self.constants.number(b))
            && let Some(result) = op.exact(&a, &b).filter(|result| result.bits() <= MAX_BITS / 2)
        {
            return self.constants.value(result);
        }
        let (a, b) = if op.commutes() && a.reg().is_none() { (b, a) } else { (a, b) };
        self.identity(op, a, b)
            .or_else(|| self.rewrite(op, a, b))
            .unwrap_or_else(|| self.pure(Op::Arith(op), &[a, b], Range::apply(op, self.range(a), self.range(b))))
    }

    /// The bounds of an index, which the front end has made sure is in range. They spare later sums their checks.
    fn index_range(&mut self, array: ArrayId, index: Value) -> Range {
        let len = self.arrays[array.index()].cells.len();
        if self.whole && len > 1 {
            self.narrow(index, Range::new(0, len as i128 - 1));
        }
        self.range(index)
    }

    /// Whether an array is sure to hold its first contents still.
    fn is_as_at_start(&self, array: ArrayId) -> bool {
        let array = &self.arrays[array.index()];
        self.out.facts.is_at_start && array.open.is_none() && matches!(array.role, Role::State | Role::Clock)
    }

    fn load(&mut self, array: ArrayId, index: Value) -> Value {
        let at = self.index_range(array, index);
        if self.contents.is_constant(array, at) || self.is_as_at_start(array) {
            let cell = match (&self.arrays[array.index()].cells, index) {
                (Cells::Same { value, .. }, _) => Some(value.clone()),
                (cells, Value::Int(index)) => cells.get(index as usize),
                _ => None,
            };
            if let Some(cell) = cell {
                return self.constants.value(cell);
            }
        }
        let range = self.contents.range(self.arrays, array, at);
        self.pure(Op::Load(array), &[index], range)
    }

    fn store(&mut self, array: ArrayId, index: Value, value: Value) {
        let (at, range) = (self.index_range(array, index), self.range(value));
        let cell = self.out.number(Op::Load(array), &[index]);
        let target = &self.arrays[array.index()];
        let unchanging = range.only().is_some() && self.contents.range(self.arrays, array, at) == range;
        // A cell that may be forgotten can't be counted on to hold the one value that it is ever given.
        if unchanging && target.in_transit_for.is_none() && !target.forgettable
            || self.out.facts.value(cell) == Some(value)
            || self.is_as_at_start(array)
                && matches!((index, value), (Value::Int(index), Value::Int(value)) if target.cells.get(index as usize) == Some(value.into()))
        {
            return;
        }
        self.contents.meet_store(array, at, range);
        let Output { facts, expressions, .. } = &mut self.out;
        facts.forget_values(|number| {
            let (op, args) = &expressions[number as usize];
            *op == Op::Load(array) && !matches!((args[0], index), (Value::Int(a), Value::Int(b)) if a != b)
        });
        facts.set_value(cell, value);
        facts.is_at_start = false;
        self.out.push(Inst::new(Op::Store(array), &[index, value], None));
    }

    /// Learns what follows from a flag's value.
    pub fn assume(&mut self, flag: Value, truth: bool) {
        let mut work = vec![flag];
        for _ in 0..16 {
            let Some(flag) = work.pop() else { break };
            self.narrow(flag, Range::exactly(truth.into()));
            match (self.out.source(flag), truth) {
                (Some((Arith::And, a, b)), true) | (Some((Arith::Or, a, b)), false) => work.extend([a, b]),
                (Some((op, a, b)), true) => self.assume_comparison(op, a, b),
                (Some((op, a, b)), false) => {
                    op.negated(a, b).into_iter().for_each(|(op, a, b)| self.assume_comparison(op, a, b));
                }
                (None, _) => {}
            }
        }
    }

    fn assume_comparison(&mut self, op: Arith, a: Value, b: Value) {
        let (left, right) = (self.range(a), self.range(b));
        match op {
            Arith::Lt | Arith::Le => {
                let gap = i128::from(op == Arith::Lt && self.whole);
                self.narrow(a, Range::new(i128::MIN, right.ends().1 - gap));
                self.narrow(b, Range::new(left.ends().0 + gap, i128::MAX));
            }
            Arith::Eq => {
                self.narrow(a, right);
                self.narrow(b, left);
            }
            Arith::Ne if self.whole && right.only() == Some(left.low) => {
                self.narrow(a, Range::new(left.ends().0 + 1, i128::MAX));
            }
            Arith::Ne if self.whole && right.only() == Some(left.high) => {
                self.narrow(a, Range::new(i128::MIN, left.ends().1 - 1));
            }
            _ => {}
        }
    }

    pub fn narrow(&mut self, value: Value, to: Range) {
        let old = self.range(value);
        if let Some(reg) = value.reg().filter(|_| old.meet(to) != old) {
            self.out.facts.set_range(reg, old.meet(to));
            let Output { origins, facts, expressions, .. } = &mut self.out;
            origins[reg.index()].is_narrowed = true;
            // A cell that is found to hold a constant then agrees with paths on which that was stored.
            if let Some((only, number)) = old.meet(to).only().zip(origins[reg.index()].expression)
                && matches!(expressions[number as usize].0, Op::Load(_))
                && facts.value(number) == Some(value)
            {
                facts.set_value(number, Value::Int(only));
            }
        }
    }
}
