//! Arithmetic on machine integers, which leaves for the interpreter where it can't give the exact result.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{AbiParam, InstBuilder, InstructionData, Opcode, Value};
use cranelift_module::Module;
use turnwright_passes::{Arith, Slot};

use crate::translate::Translator;

/// Gives a result of 0 or more, or -1 if it has none.
type Helper = extern "C" fn(i64, i64) -> i64;

extern "C" fn gcd(a: i64, b: i64) -> i64 {
    Arith::Gcd.small(a, b).unwrap_or(-1)
}

extern "C" fn sqrt(a: i64, _: i64) -> i64 {
    a.checked_isqrt().unwrap_or(-1)
}

impl Translator<'_, '_> {
    pub fn sqrt(&mut self, a: Slot) -> Value {
        let a = self.get(a);
        self.call_helper(sqrt, a, a)
    }

    pub fn arith(&mut self, op: Arith, plain: bool, a: Slot, b: Slot) -> Value {
        let fixed = self.constant(b);
        let (a, b) = (self.get(a), self.get(b));
        let ins = self.builder.ins();
        let (result, overflowed) = match (op, fixed) {
            (Arith::Add, _) if plain => return ins.iadd(a, b),
            (Arith::Sub, _) if plain => return ins.isub(a, b),
            (Arith::Mul, Some(factor @ 1..)) if plain && factor.count_ones() == 1 => {
                return ins.ishl_imm_u(a, i64::from(factor.ilog2()));
            }
            (Arith::Mul, _) if plain => return ins.imul(a, b),
            (Arith::Add, Some(step)) => return self.add_constant(a, step),
            (Arith::Sub, Some(step @ 1..)) => return self.add_constant(a, -step),
            (Arith::Add, _) => ins.sadd_overflow(a, b),
            (Arith::Sub, _) => ins.ssub_overflow(a, b),
            (Arith::Mul, _) => ins.smul_overflow(a, b),
            (Arith::FloorDiv | Arith::Mod, _) => return self.divide(op, plain, fixed, a, b),
            (Arith::Gcd, _) => return self.call_helper(gcd, a, b),
            (Arith::Min, _) => return ins.smin(a, b),
            (Arith::Max, _) => return ins.smax(a, b),
            (Arith::And | Arith::Or, _) => return self.combine_flags(op, a, b),
            (Arith::Eq, _) => return self.compare(IntCC::Equal, a, b),
            (Arith::Ne, _) => return self.compare(IntCC::NotEqual, a, b),
            (Arith::Lt, _) => return self.compare(IntCC::SignedLessThan, a, b),
            (Arith::Le, _) => return self.compare(IntCC::SignedLessThanOrEqual, a, b),
            (Arith::Div, _) => unreachable!("integer code has no exact division"),
        };
        self.leave_later_if(overflowed);
        result
    }

    /// A sum that has wrapped lies on the wrong side of where it began, which one comparison tells.
    fn add_constant(&mut self, a: Value, step: i64) -> Value {
        let sum = self.builder.ins().iadd_imm_s(a, step);
        let wrong_side = if step < 0 { IntCC::SignedGreaterThan } else { IntCC::SignedLessThan };
        let has_wrapped = self.builder.ins().icmp(wrong_side, sum, a);
        self.leave_if(has_wrapped);
        sum
    }

    pub fn compare(&mut self, test: IntCC, a: Value, b: Value) -> Value {
        let holds = self.builder.ins().icmp(test, a, b);
        self.builder.ins().uextend(I64, holds)
    }

    /// A flag to branch or select on. One that was made as a byte is never widened for that.
    pub fn condition(&mut self, flag: Slot) -> Value {
        let flag = self.get(flag);
        self.byte_of(flag).unwrap_or(flag)
    }

    /// The number that a value is, if it is a constant.
    pub fn known(&self, value: Value) -> Option<i64> {
        let graph = &self.builder.func.dfg;
        match graph.insts[graph.value_def(value).inst()?] {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
        }
    }

    /// The byte that a flag was widened from, if it was.
    fn byte_of(&self, flag: Value) -> Option<Value> {
        let graph = &self.builder.func.dfg;
        match graph.insts[graph.value_def(flag).inst()?] {
            InstructionData::Unary { opcode: Opcode::Uextend, arg } if graph.value_type(arg) == I8 => Some(arg),
            _ => None,
        }
    }

    fn combine_flags(&mut self, op: Arith, a: Value, b: Value) -> Value {
        let is_narrow = self.byte_of(a).or(self.byte_of(b)).is_some();
        let [a, b] = [a, b].map(|flag| match self.byte_of(flag) {
            None if is_narrow => self.builder.ins().ireduce(I8, flag),
            byte => byte.unwrap_or(flag),
        });
        let result = if op == Arith::And { self.builder.ins().band(a, b) } else { self.builder.ins().bor(a, b) };
        if is_narrow { self.builder.ins().uextend(I64, result) } else { result }
    }

    fn divide(&mut self, op: Arith, is_natural: bool, fixed: Option<i64>, a: Value, b: Value) -> Value {
        let floor = match fixed {
            Some(divisor @ 1..) if divisor.count_ones() == 1 => {
                self.builder.ins().sshr_imm_u(a, i64::from(divisor.ilog2()))
            }
            Some(divisor @ 1..) => self.floor_of(a, is_natural, |this, a| this.fixed_quotient(a, divisor)),
            _ => self.quotient(a, b),
        };
        if op == Arith::FloorDiv {
            return floor;
        }
        let multiple = self.builder.ins().imul(floor, b);
        self.builder.ins().isub(a, multiple)
    }

    /// For a dividend below 0, `floor(a / b)` is `!(!a / b)`, so one unsigned division serves.
    fn floor_of(&mut self, a: Value, is_natural: bool, divide: impl FnOnce(&mut Self, Value) -> Value) -> Value {
        if is_natural {
            return divide(self, a);
        }
        let sign = self.builder.ins().sshr_imm_u(a, 63);
        let natural = self.builder.ins().bxor(a, sign);
        let quotient = divide(self, natural);
        self.builder.ins().bxor(quotient, sign)
    }

    /// Multiplies by the reciprocal, rounded up. That is exact for a dividend of 63 bits (Granlund and Montgomery,
    /// 1994). The divisor is no power of two, so the reciprocal fits in 64.
    fn fixed_quotient(&mut self, a: Value, divisor: i64) -> Value {
        let shift = divisor.ilog2();
        let reciprocal = self.int((1u128 << (64 + shift)).div_ceil(divisor as u128) as i64);
        let high = self.builder.ins().umulhi(a, reciprocal);
        self.builder.ins().ushr_imm_u(high, i64::from(shift))
    }

    /// Many processors divide several times as fast in 32 bits as in 64. One test shows that both numbers are that
    /// small, that neither is below 0, and that the divisor is not 0.
    fn quotient(&mut self, a: Value, b: Value) -> Value {
        let [narrow, wide, done] = [(); 3].map(|()| self.builder.create_block());
        let quotient = self.builder.append_block_param(done, I64);
        let below = self.builder.ins().iadd_imm_s(b, -1);
        let both = self.builder.ins().bor(below, a);
        let is_narrow = self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThanOrEqual, both, i64::from(i32::MAX));
        self.builder.ins().brif(is_narrow, narrow, &[], wide, &[]);

        self.builder.switch_to_block(narrow);
        let [top, bottom] = [a, b].map(|value| self.builder.ins().ireduce(I32, value));
        let result = self.builder.ins().udiv(top, bottom);
        let result = self.builder.ins().uextend(I64, result);
        self.builder.ins().jump(done, &[result.into()]);

        self.builder.switch_to_block(wide);
        self.builder.set_cold_block(wide);
        self.leave_when(b, IntCC::SignedLessThanOrEqual, 0);
        let result = self.floor_of(a, false, |this, a| this.builder.ins().udiv(a, b));
        self.builder.current_block().into_iter().for_each(|block| self.builder.set_cold_block(block));
        self.builder.ins().jump(done, &[result.into()]);
        self.builder.switch_to_block(done);
        quotient
    }

    fn call_helper(&mut self, helper: Helper, a: Value, b: Value) -> Value {
        let mut signature = self.module.make_signature();
        signature.params = vec![AbiParam::new(I64); 2];
        signature.returns = vec![AbiParam::new(I64)];
        let (signature, address) = (self.builder.import_signature(signature), self.int(helper as usize as i64));
        let call = self.builder.ins().call_indirect(signature, address, &[a, b]);
        let result = self.builder.inst_results(call)[0];
        self.leave_when(result, IntCC::SignedLessThan, 0);
        result
    }
}
