//! Replaces fractions with integers.
//!
//! Most registers and arrays only ever hold multiples of some fixed fraction, and keep just the multiple. The rest
//! keep a numerator and a denominator.

mod infer;
mod rewrite;

use turnwright_ir::{ArrayId, Cells};
use turnwright_number::Number;

use crate::Arith;
use crate::graph::{Array, Inst, Module, Op, Value};

/// How integers stand for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One integer: the number times this.
    Scaled(i64),
    /// A numerator and a positive denominator, which are in lowest terms in an array.
    Pair,
}

/// A greater scale would leave too few bits for the value.
const MAX_SCALE: i64 = 1 << 30;

impl Form {
    const WHOLE: Form = Form::Scaled(1);

    fn scaled(scale: i64) -> Form {
        if scale <= MAX_SCALE { Form::Scaled(scale) } else { Form::Pair }
    }

    fn of(number: &Number) -> Form {
        number.denominator().to_i64().map_or(Form::Pair, Form::scaled)
    }

    /// The form that holds all that either does.
    fn join(self, other: Form) -> Form {
        match (self, other) {
            (Form::Scaled(a), Form::Scaled(b)) if a % b == 0 => self,
            (Form::Scaled(a), Form::Scaled(b)) => Form::scaled(a / gcd(a, b) * b),
            _ => Form::Pair,
        }
    }
}

fn gcd(any: i64, positive: i64) -> i64 {
    Arith::Gcd.small(any, positive).unwrap_or(1)
}

pub fn may_meet_fractions(module: &Module) -> bool {
    let brings_one =
        |inst: &Inst| inst.op == Op::Arith(Arith::Div) || inst.args.iter().any(|arg| matches!(arg, Value::Exact(_)));
    module.insts().any(brings_one) || module.arrays.iter().any(|array| infer::first_form(array) != Form::WHOLE)
}

pub fn run(module: &mut Module) {
    let forms = infer::run(module);
    for (index, &form) in forms.arrays.iter().enumerate() {
        scale_array(&mut module.arrays, index, form);
    }
    rewrite::run(module, &forms);
    module.whole = true;
}

fn scale_array(arrays: &mut Vec<Array>, index: usize, form: Form) {
    let map = |cells: &Cells, each: &dyn Fn(&Number) -> Number| match cells {
        Cells::Same { value, len } => Cells::Same { value: each(value), len: *len },
        cells => cells.iter().map(|cell| each(&cell)).collect(),
    };
    let next = ArrayId(arrays.len() as u32);
    let array = &mut arrays[index];
    match form {
        Form::WHOLE => {}
        Form::Scaled(scale) => {
            let times = |cell: &Number| {
                let quickly = cell.to_i64().and_then(|whole| whole.checked_mul(scale));
                quickly.map_or_else(|| cell * &scale.into(), Number::whole)
            };
            (array.cells, array.scale) = (map(&array.cells, &times), scale);
        }
        Form::Pair => {
            let bottoms = Array { cells: map(&array.cells, &Number::denominator), is_bottoms: true, ..array.clone() };
            (array.cells, array.bottoms) = (map(&array.cells, &Number::numerator), Some(next));
            arrays.push(bottoms);
        }
    }
}
