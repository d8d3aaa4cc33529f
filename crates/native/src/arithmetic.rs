//! Arithmetic on machine integers, which leaves for the interpreter where it can't give the exact result.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{AbiParam, InstBuilder, Value};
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
        let has_fixed_divisor = self.constant(b).is_some();
        let (a, b) = (self.get(a), self.get(b));
        let ins = self.builder.ins();
        let (result, overflowed) = match op {
            Arith::Add if plain => return ins.iadd(a, b),
            Arith::Sub if plain => return ins.isub(a, b),
            Arith::Mul if plain => return ins.imul(a, b),
            Arith::Add => ins.sadd_overflow(a, b),
            Arith::Sub => ins.ssub_overflow(a, b),
            Arith::Mul => ins.smul_overflow(a, b),
            Arith::FloorDiv | Arith::Mod => return self.divide(op, plain, has_fixed_divisor, a, b),
            Arith::Gcd => return self.call_helper(gcd, a, b),
            Arith::Min => return ins.smin(a, b),
            Arith::Max => return ins.smax(a, b),
            Arith::And => return ins.band(a, b),
            Arith::Or => return ins.bor(a, b),
            Arith::Eq => return self.compare(IntCC::Equal, a, b),
            Arith::Ne => return self.compare(IntCC::NotEqual, a, b),
            Arith::Lt => return self.compare(IntCC::SignedLessThan, a, b),
            Arith::Le => return self.compare(IntCC::SignedLessThanOrEqual, a, b),
            Arith::Div => unreachable!("integer code has no exact division"),
        };
        self.leave_later_if(overflowed);
        result
    }

    pub fn compare(&mut self, test: IntCC, a: Value, b: Value) -> Value {
        let holds = self.builder.ins().icmp(test, a, b);
        self.builder.ins().uextend(I64, holds)
    }

    /// For a dividend below 0, `floor(a / b)` is `!(!a / b)`, so one unsigned division serves.
    fn divide(&mut self, op: Arith, is_natural: bool, has_fixed_divisor: bool, a: Value, b: Value) -> Value {
        self.leave_when(b, IntCC::SignedLessThanOrEqual, 0);
        let sign = if is_natural { self.int(0) } else { self.builder.ins().sshr_imm_u(a, 63) };
        let natural = self.builder.ins().bxor(a, sign);
        let quotient = if has_fixed_divisor { self.builder.ins().udiv(natural, b) } else { self.quotient(natural, b) };
        let floor = self.builder.ins().bxor(quotient, sign);
        if op == Arith::FloorDiv {
            return floor;
        }
        let multiple = self.builder.ins().imul(floor, b);
        self.builder.ins().isub(a, multiple)
    }

    /// Many processors divide several times as fast in 32 bits as in 64.
    fn quotient(&mut self, a: Value, b: Value) -> Value {
        let [narrow, wide, done] = [(); 3].map(|()| self.builder.create_block());
        let quotient = self.builder.append_block_param(done, I64);
        let both = self.builder.ins().bor(a, b);
        let high_bits = self.builder.ins().ushr_imm_u(both, 32);
        self.builder.ins().brif(high_bits, wide, &[], narrow, &[]);
        for (block, width) in [(narrow, I32), (wide, I64)] {
            self.builder.switch_to_block(block);
            self.builder.seal_block(block);
            let [a, b] = [a, b].map(|value| if width == I32 { self.builder.ins().ireduce(I32, value) } else { value });
            let result = self.builder.ins().udiv(a, b);
            let result = if width == I32 { self.builder.ins().uextend(I64, result) } else { result };
            self.builder.ins().jump(done, &[result.into()]);
        }
        self.builder.switch_to_block(done);
        self.builder.seal_block(done);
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
