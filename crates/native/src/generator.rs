//! Drawing a number from a stream's generator.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, Value};
use turnwright_ir::Stream;
use turnwright_passes::{header, splitmix};

use crate::translate::Translator;

/// A fixed range up to this is drawn from the top bits of a rough output. At most one draw in 2^15 needs more.
const SMALL_RANGE: i64 = 1 << 16;

/// A generator's state, and its next rough output.
pub type Generator = [Value; 2];

impl Translator<'_, '_> {
    pub fn generator(&mut self, stream: Stream) -> Generator {
        match self.held.generator {
            Some((held, generator)) if held == stream => generator,
            _ => [header::generator(stream), header::upcoming(stream)].map(|address| self.load(address)),
        }
    }

    /// Gives the generator afterwards, and a number below `range`.
    pub fn draw(&mut self, [state, rough]: Generator, range: Value) -> (Generator, Value) {
        let drawn = match self.known(range) {
            Some(range @ 2..=SMALL_RANGE) => self.scale_top_bits(rough, range),
            _ => self.scale(rough, range),
        };
        let step = self.int(splitmix::STEP as i64);
        let state = self.builder.ins().iadd(state, step);
        let following = self.builder.ins().iadd(state, step);
        let upcoming = splitmix::ROUNDS.iter().fold(following, |bits, &(shift, factor)| {
            let mixed = self.xor_shifted(bits, shift);
            self.builder.ins().imul_imm_s(mixed, factor as i64)
        });
        ([state, upcoming], drawn)
    }

    pub fn commit(&mut self, stream: Stream, generator @ [state, upcoming]: Generator) {
        self.store(header::generator(stream), state);
        self.store(header::upcoming(stream), upcoming);
        if self.held.generator.replace((stream, generator)).is_none() {
            let zero = self.int(0);
            self.store(header::REPEATS, zero);
        }
    }

    /// Gives `floor(u * range)`. It leaves if that might depend on more of `u` than one output.
    fn scale(&mut self, rough: Value, range: Value) -> Value {
        let bits = self.xor_shifted(rough, splitmix::LAST_SHIFT);
        let limit = match self.known(range) {
            Some(range) => self.int(range.wrapping_neg()),
            None => self.builder.ins().ineg(range),
        };
        let fraction = self.builder.ins().imul(bits, range);
        let is_close = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, fraction, limit);
        self.leave_if(is_close);
        self.builder.ins().umulhi(bits, range)
    }

    /// The same, from only the bits of a rough output that are final.
    fn scale_top_bits(&mut self, rough: Value, range: i64) -> Value {
        if range.count_ones() == 1 {
            return self.builder.ins().ushr_imm_u(rough, i64::from(64 - range.ilog2()));
        }
        // The point then lies between the halves of the product.
        let factor = range << (32 - splitmix::LAST_SHIFT);
        let top_bits = self.builder.ins().ushr_imm_u(rough, i64::from(64 - splitmix::LAST_SHIFT));
        let product = self.builder.ins().imul_imm_s(top_bits, factor);
        let fraction = self.builder.ins().ireduce(I32, product);
        let is_close = self.builder.ins().icmp_imm_s(IntCC::UnsignedGreaterThan, fraction, -factor);
        self.leave_if(is_close);
        self.builder.ins().ushr_imm_u(product, 32)
    }

    fn xor_shifted(&mut self, bits: Value, shift: u32) -> Value {
        let shifted = self.builder.ins().ushr_imm_u(bits, i64::from(shift));
        self.builder.ins().bxor(bits, shifted)
    }
}
