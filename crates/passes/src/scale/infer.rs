//! Finds the form of each register and array, by raising forms until they hold all that is put in them.

use turnwright_ir::Cells;

use super::{Form, gcd};
use crate::Arith;
use crate::graph::{Array, Constants, Inst, Module, Op, Value};

/// A form that is still rising after this many sweeps is fed by itself, and becomes a pair.
const PATIENT_SWEEPS: usize = 16;
/// After this many, every form does, which bounds the time.
const MAX_SWEEPS: usize = 200;

pub struct Forms {
    pub arrays: Vec<Form>,
    /// By function.
    pub regs: Vec<Vec<Form>>,
}

pub fn run(module: &Module) -> Forms {
    let mut arrays: Vec<Form> = module.arrays.iter().map(first_form).collect();
    let mut regs: Vec<Vec<Form>> = module.functions.iter().map(|f| vec![Form::WHOLE; f.regs as usize]).collect();
    let order = module.call_order();
    for sweep in 0..MAX_SWEEPS {
        let mut risen = false;
        for &function in &order {
            for inst in module.functions[function].insts() {
                let form = result(inst, &module.constants, &regs[function], &arrays);
                let held = match (inst.op, inst.to) {
                    (Op::Store(array), _) => &mut arrays[array.index()],
                    (_, Some(to)) => &mut regs[function][to.index()],
                    _ => continue,
                };
                if held.join(form) != *held {
                    *held = if sweep < PATIENT_SWEEPS { held.join(form) } else { Form::Pair };
                    risen = true;
                }
            }
        }
        if !risen {
            return Forms { arrays, regs };
        }
    }
    regs.iter_mut().chain([&mut arrays]).for_each(|forms| forms.fill(Form::Pair));
    Forms { arrays, regs }
}

/// The form that holds what an array starts with.
pub fn first_form(array: &Array) -> Form {
    match &array.cells {
        _ if let Some(domain) = array.open => Form::scaled(domain.denominator),
        Cells::Same { value, .. } => Form::of(value),
        Cells::Whole(_) => Form::WHOLE,
        cells => cells.iter().fold(Form::WHOLE, |form, cell| form.join(Form::of(&cell))),
    }
}

/// The form of what an instruction gives or stores.
fn result(inst: &Inst, constants: &Constants, regs: &[Form], arrays: &[Form]) -> Form {
    let form = |nth: usize| match inst.args[nth] {
        Value::Reg(reg) => regs[reg.index()],
        Value::Int(_) => Form::WHOLE,
        exact => constants.number(exact).map_or(Form::Pair, |number| Form::of(&number)),
    };
    match inst.op {
        Op::Copy => form(0),
        Op::Store(_) => form(1),
        Op::Load(array) => arrays[array.index()],
        Op::Select => form(1).join(form(2)),
        Op::Arith(Arith::Add | Arith::Sub | Arith::Min | Arith::Max | Arith::Mod) => form(0).join(form(1)),
        Op::Arith(Arith::Div) => Form::Pair,
        Op::Arith(Arith::Mul) => match (form(0), form(1)) {
            (Form::Scaled(a), Form::Scaled(b)) => {
                let factor = constants.number(inst.args[1]).and_then(|factor| factor.numerator().to_i64());
                Form::scaled(a / factor.map_or(1, |factor| gcd(factor, a)) * b)
            }
            _ => Form::Pair,
        },
        _ => Form::WHOLE,
    }
}
