//! Arithmetic on machine integers, which leaves for the interpreter where it can't be sure of the exact result.

use turnwright_passes::Arith;
use wasm_encoder::{BlockType, ValType};

use super::Translator;
use crate::body::Value::{Constant, Local};
use crate::body::{COMPARISON, Operands, Value};
use crate::host::Helper;

/// A product in floats that is below this is below 2^63, however it was rounded.
const SAFE_PRODUCT: f64 = 9.2e18;
const LOW_HALF: i64 = u32::MAX as i64;

impl Translator<'_> {
    pub(super) fn arith(&mut self, op: Arith, plain: bool, a: Value, b: Value) {
        let mut ins = self.body.ins();
        match op {
            Arith::Add if plain => _ = ins.push(a).push(b).i64_add(),
            Arith::Sub if plain => _ = ins.push(a).push(b).i64_sub(),
            Arith::Mul if plain => _ = ins.push(a).push(b).i64_mul(),
            Arith::Add => self.add(a, b),
            Arith::Sub => self.subtract(a, b),
            Arith::Mul => self.multiply(a, b),
            Arith::FloorDiv => self.divide(plain, a, b),
            Arith::Mod => {
                self.divide(plain, a, b);
                let floor = Local(self.keep());
                self.body.ins().push(a).push(floor).push(b).i64_mul().i64_sub();
            }
            Arith::Gcd => self.call_helper(Helper::Gcd, a, b),
            Arith::Min => _ = ins.push(a).push(b).push(a).push(b).i64_lt_s().select(),
            Arith::Max => _ = ins.push(a).push(b).push(a).push(b).i64_gt_s().select(),
            Arith::And => _ = ins.push(a).push(b).i64_and(),
            Arith::Or => _ = ins.push(a).push(b).i64_or(),
            Arith::Eq => _ = ins.push(a).push(b).i64_eq(),
            Arith::Ne => _ = ins.push(a).push(b).i64_ne(),
            Arith::Lt => _ = ins.push(a).push(b).i64_lt_s(),
            Arith::Le => _ = ins.push(a).push(b).i64_le_s(),
            Arith::Div => unreachable!("integer code has no exact division"),
        }
        if op.is_comparison() {
            self.body.ins().local_tee(COMPARISON).i64_extend_i32_u();
        }
    }

    /// WebAssembly has no overflow flag, so the signs tell.
    fn add(&mut self, a: Value, b: Value) {
        self.body.ins().push(a).push(b).i64_add();
        let sum = Local(self.keep());
        self.leave_if(|ins| match (a, b) {
            (Constant(0..), other) | (other, Constant(0..)) => ins.push(sum).push(other).i64_lt_s(),
            (Constant(_), other) | (other, Constant(_)) => ins.push(sum).push(other).i64_gt_s(),
            _ => ins.push(sum).push(a).i64_xor().push(sum).push(b).i64_xor().i64_and().i64_const(0).i64_lt_s(),
        });
        self.body.ins().push(sum);
    }

    fn subtract(&mut self, a: Value, b: Value) {
        self.body.ins().push(a).push(b).i64_sub();
        let difference = Local(self.keep());
        self.leave_if(|ins| match b {
            Constant(0..) => ins.push(difference).push(a).i64_gt_s(),
            Constant(_) => ins.push(difference).push(a).i64_lt_s(),
            _ => ins.push(a).push(b).i64_xor().push(a).push(difference).i64_xor().i64_and().i64_const(0).i64_lt_s(),
        });
        self.body.ins().push(difference);
    }

    /// Both tests are cheap, and may leave for a product that only just fits.
    fn multiply(&mut self, a: Value, b: Value) {
        self.leave_if(|ins| match (a, b) {
            // The other factor must have as many bits to spare as the constant has.
            (Constant(factor), other) | (other, Constant(factor)) if factor != i64::MIN => {
                let bits = i64::from(i64::BITS - factor.unsigned_abs().leading_zeros());
                ins.push(other).i64_const(bits).i64_shl().i64_const(bits).i64_shr_s().push(other).i64_ne()
            }
            _ => {
                ins.push(a).f64_convert_i64_s().push(b).f64_convert_i64_s().f64_mul();
                ins.f64_abs().f64_const(SAFE_PRODUCT.into()).f64_gt()
            }
        });
        self.body.ins().push(a).push(b).i64_mul();
    }

    /// For a dividend below 0, `floor(a / b)` is `!(!a / b)`, so one unsigned division serves.
    fn divide(&mut self, is_natural: bool, a: Value, b: Value) {
        self.leave_unless_within(b, 1, i64::MAX);
        if is_natural {
            return self.quotient(a, b);
        }
        self.body.ins().push(a).i64_const(63).i64_shr_s();
        let sign = Local(self.keep());
        self.body.ins().push(a).push(sign).i64_xor();
        let natural = Local(self.keep());
        self.quotient(natural, b);
        self.body.ins().push(sign).i64_xor();
    }

    /// Many processors divide several times as fast in 32 bits as in 64. A host multiplies in place of a fixed divisor.
    fn quotient(&mut self, a: Value, b: Value) {
        if matches!(b, Constant(_)) {
            self.body.ins().push(a).push(b).i64_div_u();
            return;
        }
        self.body.ins().push(a).push(b).i64_or().i64_const(32).i64_shr_u().i64_eqz();
        self.body.open_if(BlockType::Result(ValType::I64));
        self.body.ins().push(a).i32_wrap_i64().push(b).i32_wrap_i64().i32_div_u().i64_extend_i32_u();
        self.body.ins().else_().push(a).push(b).i64_div_u();
        self.body.end();
    }

    /// Pushes the high word of an unsigned product, from the products of halves. `b` is narrow if it fits in 32 bits.
    pub(super) fn high_product(&mut self, a: Value, b: Value, is_narrow: bool) {
        if is_narrow {
            self.body.ins().push(a).i64_const(32).i64_shr_u().push(b).i64_mul();
            self.body.ins().push(a).i64_const(LOW_HALF).i64_and().push(b).i64_mul().i64_const(32).i64_shr_u();
            self.body.ins().i64_add().i64_const(32).i64_shr_u();
            return;
        }
        let [[a_low, a_high], [b_low, b_high]] = [a, b].map(|value| {
            self.body.ins().push(value).i64_const(32).i64_shr_u().push(value).i64_const(LOW_HALF).i64_and();
            [self.keep(), self.keep()].map(Local)
        });
        self.body.ins().push(a_low).push(b_low).i64_mul().i64_const(32).i64_shr_u();
        self.body.ins().push(a_high).push(b_low).i64_mul().i64_add();
        let middle = Local(self.keep());
        let mut ins = self.body.ins();
        ins.push(a_low).push(b_high).i64_mul().push(middle).i64_const(LOW_HALF).i64_and().i64_add();
        ins.i64_const(32).i64_shr_u().push(middle).i64_const(32).i64_shr_u().i64_add();
        ins.push(a_high).push(b_high).i64_mul().i64_add();
    }

    pub(super) fn call_helper(&mut self, helper: Helper, a: Value, b: Value) {
        self.body.ins().push(a).push(b).call(helper as u32);
        let result = Local(self.keep());
        self.leave_unless_within(result, 0, i64::MAX);
        self.body.ins().push(result);
    }
}
