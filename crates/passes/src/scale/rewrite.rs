//! Rewrites each instruction to work on the integers of its operands' forms.

use std::mem::take;

use turnwright_ir::{ArrayId, Dice, Reg};

use super::infer::Forms;
use super::{Form, gcd};
use crate::Arith;
use crate::graph::{Args, Array, Constants, Exit, ExitKind, Function, Inst, Module, Op, Shape, Value, regs};

const ONE: Value = Value::Int(1);

/// `bottom` is positive.
#[derive(Clone, Copy)]
struct Fraction {
    top: Value,
    bottom: Value,
}

impl From<Value> for Fraction {
    fn from(top: Value) -> Fraction {
        Fraction { top, bottom: ONE }
    }
}

pub fn run(module: &mut Module, forms: &Forms) {
    let has_positions = module.units.is_some() || module.dice == Dice::Asked;
    let Module { functions, arrays, constants, shapes, .. } = module;
    for (function, regs) in functions.iter_mut().zip(&forms.regs) {
        let compounded = compounded(function, regs);
        let mut blocks = take(&mut function.blocks);
        let bottom = |form: &Form| match *form {
            Form::Scaled(scale) => Value::Int(scale),
            Form::Pair => Value::Reg(function.fresh()),
        };
        let bottoms = regs.iter().map(bottom).collect();
        let mut rewriter = Rewriter { function, arrays, constants, shapes, bottoms, out: Vec::new() };
        for (index, block) in blocks.iter_mut().enumerate() {
            let loops_back = block.exit.targets.iter().any(|&target| target <= index);
            // A pair that goes round a loop could grow for ever, and in a position it must have one form.
            let needs_reducing = |inst: &Inst| {
                let may_grow = || inst.args[0].reg().is_some_and(|reg| compounded[reg.index()]);
                loops_back && inst.op == Op::Copy && (has_positions || may_grow())
            };
            block.insts.iter().for_each(|inst| rewriter.inst(inst, needs_reducing(inst)));
            rewriter.exit(&mut block.exit);
            block.insts = take(&mut rewriter.out);
        }
        function.blocks = blocks;
    }
}

/// Whether each register may hold the result of arithmetic on a pair.
fn compounded(function: &Function, forms: &[Form]) -> Vec<bool> {
    let mut compounded = vec![false; forms.len()];
    for inst in function.insts() {
        let is_arithmetic = matches!(inst.op, Op::Arith(_));
        let taints = |reg: Reg| forms[reg.index()] == Form::Pair && (is_arithmetic || compounded[reg.index()]);
        if let Some(to) = inst.to.filter(|_| regs(&inst.args).any(taints)) {
            compounded[to.index()] = true;
        }
    }
    compounded
}

struct Rewriter<'a> {
    function: &'a mut Function,
    arrays: &'a [Array],
    constants: &'a mut Constants,
    shapes: &'a mut Vec<Shape>,
    /// The denominator of each old register, which goes on to hold the numerator.
    bottoms: Vec<Value>,
    out: Vec<Inst>,
}

impl Rewriter<'_> {
    fn fraction(&mut self, value: Value) -> Fraction {
        match (value.reg(), self.constants.number(value)) {
            (Some(reg), _) => Fraction { top: value, bottom: self.bottoms[reg.index()] },
            (_, number) => {
                let number = number.unwrap_or_default();
                let top = self.constants.value(number.numerator());
                Fraction { top, bottom: self.constants.value(number.denominator()) }
            }
        }
    }

    fn write(&mut self, op: Op, args: &[Value]) -> Value {
        let to = self.function.fresh();
        self.out.push(Inst::new(op, args, Some(to)));
        Value::Reg(to)
    }

    fn arith(&mut self, op: Arith, a: Value, b: Value) -> Value {
        match (op, a, b) {
            (Arith::Mul | Arith::FloorDiv, _, ONE) => a,
            (Arith::Mul, ONE, _) => b,
            (_, Value::Int(a), Value::Int(b)) if let Some(result) = op.small(a, b) => Value::Int(result),
            _ => self.write(Op::Arith(op), &[a, b]),
        }
    }

    fn floor(&mut self, value: Value) -> Value {
        let Fraction { top, bottom } = self.fraction(value);
        self.arith(Arith::FloorDiv, top, bottom)
    }

    fn floors(&mut self, values: &[Value]) -> Args {
        values.iter().map(|&value| self.floor(value)).collect()
    }

    fn reduce(&mut self, Fraction { top, bottom }: Fraction) -> Fraction {
        if bottom == ONE {
            return top.into();
        }
        let common = self.arith(Arith::Gcd, top, bottom);
        Fraction { top: self.arith(Arith::FloorDiv, top, common), bottom: self.arith(Arith::FloorDiv, bottom, common) }
    }

    /// Both numerators over one denominator, and that.
    fn align(&mut self, a: Fraction, b: Fraction) -> [Value; 3] {
        let (to_a, to_b) = match (a.bottom, b.bottom) {
            (Value::Int(a), Value::Int(b)) => (Value::Int(b / gcd(a, b)), Value::Int(a / gcd(a, b))),
            (a, b) => (b, a),
        };
        [(a.top, to_a), (b.top, to_b), (a.bottom, to_a)].map(|(value, by)| self.arith(Arith::Mul, value, by))
    }

    /// The numerator at a scale, which inference has made a multiple of the denominator.
    fn at_scale(&mut self, value: Fraction, scale: i64) -> Value {
        match value.bottom {
            Value::Int(bottom) if scale % bottom == 0 => self.arith(Arith::Mul, value.top, Value::Int(scale / bottom)),
            _ => unreachable!("a scale holds all that is put in it"),
        }
    }

    fn binary(&mut self, op: Arith, args: &[Value]) -> Fraction {
        if matches!(op, Arith::And | Arith::Or) {
            let flags = self.floors(args);
            return self.arith(op, flags[0], flags[1]).into();
        }
        let (mut a, mut b) = (self.fraction(args[0]), self.fraction(args[1]));
        let [top, bottom] = match op {
            Arith::Mul => {
                if let (Value::Int(scale), Value::Int(factor)) = (a.bottom, b.top) {
                    let common = gcd(factor, scale);
                    (a.bottom, b.top) = (Value::Int(scale / common), Value::Int(factor / common));
                }
                [self.arith(op, a.top, b.top), self.arith(op, a.bottom, b.bottom)]
            }
            Arith::Div => {
                let [top, bottom, _] = self.align(a, b);
                let negative = self.arith(Arith::Lt, bottom, Value::Int(0));
                let sign = self.write(Op::Select, &[negative, Value::Int(-1), ONE]);
                [top, bottom].map(|part| self.write(Op::Arith(Arith::Mul), &[part, sign]))
            }
            _ => {
                let [left, right, bottom] = self.align(a, b);
                [self.arith(op, left, right), if op.is_comparison() { ONE } else { bottom }]
            }
        };
        // Left alone, the denominators of a run of such operations would multiply past 64 bits.
        let compounds = a.bottom.reg().is_some() && b.bottom.reg().is_some();
        if compounds { self.reduce(Fraction { top, bottom }) } else { Fraction { top, bottom } }
    }

    fn select(&mut self, args: &[Value]) -> Fraction {
        let (flag, a, b) = (self.floor(args[0]), self.fraction(args[1]), self.fraction(args[2]));
        if let (Value::Int(_), Value::Int(_)) = (a.bottom, b.bottom) {
            let [a, b, bottom] = self.align(a, b);
            return Fraction { top: self.write(Op::Select, &[flag, a, b]), bottom };
        }
        let top = self.write(Op::Select, &[flag, a.top, b.top]);
        Fraction { top, bottom: self.write(Op::Select, &[flag, a.bottom, b.bottom]) }
    }

    fn load(&mut self, id: ArrayId, index: Value) -> Fraction {
        let (array, index) = (&self.arrays[id.index()], self.floor(index));
        let bottom = array.bottoms.map_or(Value::Int(array.scale), |bottoms| self.write(Op::Load(bottoms), &[index]));
        Fraction { top: self.write(Op::Load(id), &[index]), bottom }
    }

    fn store(&mut self, id: ArrayId, index: Value, value: Value) {
        let (array, index, value) = (&self.arrays[id.index()], self.floor(index), self.fraction(value));
        let top = match array.bottoms {
            Some(bottoms) => {
                let value = self.reduce(value);
                self.out.push(Inst::new(Op::Store(bottoms), &[index, value.bottom], None));
                value.top
            }
            None => self.at_scale(value, array.scale),
        };
        self.out.push(Inst::new(Op::Store(id), &[index, top], None));
    }

    /// The shape and the words of an event or a failure.
    fn report(&mut self, shape: u32, args: &[Value]) -> (u32, Args) {
        let (mut forms, mut words) = (Vec::new(), Args::new());
        for &arg in args {
            let Fraction { top, bottom } = self.fraction(arg);
            words.push(top);
            forms.push(if let Value::Int(scale) = bottom { Form::Scaled(scale) } else { Form::Pair });
            words.extend((forms.last() == Some(&Form::Pair)).then_some(bottom));
        }
        self.shapes.push(Shape { id: self.shapes[shape as usize].id, forms });
        (self.shapes.len() as u32 - 1, words)
    }

    fn inst(&mut self, inst: &Inst, reduces: bool) {
        let args = &inst.args[..];
        let result = match inst.op {
            Op::Copy => self.fraction(args[0]),
            Op::Floor => self.floor(args[0]).into(),
            Op::Arith(op) => self.binary(op, args),
            Op::Select => self.select(args),
            Op::Load(array) => self.load(array, args[0]),
            Op::Store(array) => return self.store(array, args[0], args[1]),
            Op::Discard(array) => {
                let parts = self.arrays[array.index()].bottoms.into_iter().chain([array]);
                return self.out.extend(parts.map(|part| Inst::new(Op::Discard(part), &[], None)));
            }
            Op::Chance(_) => {
                let chance = self.fraction(args[0]);
                self.write(inst.op, &[chance.top, chance.bottom]).into()
            }
            Op::Successes(_) => {
                let (count, chance) = (self.floor(args[0]), self.fraction(args[1]));
                self.write(inst.op, &[count, chance.top, chance.bottom]).into()
            }
            Op::Emit(shape) => {
                let (shape, words) = self.report(shape, args);
                return self.out.push(Inst::new(Op::Emit(shape), &words, None));
            }
            Op::Sqrt | Op::Dice(_) | Op::Pool(..) | Op::Weighted(..) | Op::Choose | Op::Repeats => {
                let args = self.floors(args);
                self.write(inst.op, &args).into()
            }
            Op::Call { .. } | Op::Pause { .. } | Op::Spend(_) => return self.out.push(inst.clone()),
        };
        if let Some(to) = inst.to {
            self.assign(to, result, reduces);
        }
    }

    fn assign(&mut self, to: Reg, value: Fraction, reduces: bool) {
        match self.bottoms[to.index()] {
            Value::Int(scale) => {
                let top = self.at_scale(value, scale);
                self.out.push(Inst::copy(to, top));
            }
            bottom => {
                let value = if reduces { self.reduce(value) } else { value };
                self.out.push(Inst::copy(to, value.top));
                self.out.extend(bottom.reg().map(|bottom| Inst::copy(bottom, value.bottom)));
            }
        }
    }

    fn exit(&mut self, exit: &mut Exit) {
        match exit.kind {
            ExitKind::Fail(shape) => {
                let (shape, words) = self.report(shape, &exit.args);
                (exit.kind, exit.args) = (ExitKind::Fail(shape), words);
            }
            ExitKind::Switch => {
                let (index, floor) = (self.fraction(exit.args[0]), self.floor(exit.args[0]));
                let back = self.arith(Arith::Mul, floor, index.bottom);
                let is_whole = self.arith(Arith::Eq, back, index.top);
                exit.args[0] = self.write(Op::Select, &[is_whole, floor, Value::Int(-1)]);
            }
            _ => exit.args = self.floors(&exit.args),
        }
    }
}
