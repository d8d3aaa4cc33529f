//! Seeded rolls. The generator's state is written only once a roll is sure not to leave for the interpreter.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use turnwright_ir::Stream;
use turnwright_passes::{FREE_DICE, Slot, header, splitmix};

use crate::translate::Translator;

/// A fixed number of dice up to this is rolled with no loop.
const MAX_UNROLLED: i64 = 6;
/// With no more sides than this, a sum of dice fits.
const MAX_SIDES: i64 = i32::MAX as i64;

/// A generator's state, and its next output.
type Generator = [Value; 2];

impl Translator<'_, '_> {
    pub fn dice(&mut self, stream: Stream, count: Slot, sides: Slot) -> Value {
        let fixed = (self.code.constant(count), self.code.constant(sides));
        let (count, sides) = (self.get(count), self.get(sides));
        if let (Some(dice @ 1..=MAX_UNROLLED), Some(2..=MAX_SIDES)) = fixed {
            let start = (self.generator(stream), count);
            let (generator, sum) = (0..dice).fold(start, |(generator, sum), _| self.add_die(generator, sum, sides));
            self.commit(stream, generator);
            return sum;
        }
        let highest = self.builder.ins().iadd_imm_s(sides, -1);
        self.leave_when(count, IntCC::UnsignedGreaterThan, FREE_DICE);
        self.leave_when(highest, IntCC::UnsignedGreaterThanOrEqual, MAX_SIDES);
        let spread = self.builder.ins().imul(count, highest);
        let is_certain = self.builder.ins().icmp_imm_s(IntCC::Equal, spread, 0);
        let done = self.unless_certain(is_certain, count);

        let (each, rolled) = (self.builder.create_block(), self.builder.create_block());
        let [state, bits] = self.generator(stream);
        self.builder.ins().jump(each, &[state, bits, count, count].map(Into::into));
        let [state, bits, sum, left] = [(); 4].map(|()| self.builder.append_block_param(each, I64));
        self.builder.switch_to_block(each);
        let ([state, bits], sum) = self.add_die([state, bits], sum, sides);
        let left = self.builder.ins().iadd_imm_s(left, -1);
        self.builder.ins().brif(left, each, &[state, bits, sum, left].map(Into::into), rolled, &[]);
        self.builder.switch_to_block(rolled);
        self.commit(stream, [state, bits]);
        self.finish(done, sum)
    }

    pub fn chance(&mut self, stream: Stream, top: Slot, bottom: Slot) -> Value {
        let fixed = self.code.constant(top).zip(self.code.constant(bottom));
        let (top, bottom) = (self.get(top), self.get(bottom));
        let done = fixed.is_none_or(|(top, bottom)| top <= 0 || top >= bottom).then(|| {
            self.leave_when(bottom, IntCC::SignedLessThanOrEqual, 0);
            let [below, last] = [top, bottom].map(|part| self.builder.ins().iadd_imm_s(part, -1));
            let is_certain = self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, below, last);
            let outcome = self.compare(IntCC::SignedGreaterThanOrEqual, top, bottom);
            self.unless_certain(is_certain, outcome)
        });
        let generator = self.generator(stream);
        let (generator, drawn) = self.draw(generator, bottom);
        self.commit(stream, generator);
        let outcome = self.compare(IntCC::SignedLessThan, drawn, top);
        done.map_or(outcome, |done| self.finish(done, outcome))
    }

    /// Skips to a block that takes the outcome, if that is certain.
    fn unless_certain(&mut self, is_certain: Value, outcome: Value) -> Block {
        let (done, roll) = (self.builder.create_block(), self.builder.create_block());
        self.builder.append_block_param(done, I64);
        self.builder.ins().brif(is_certain, done, &[outcome.into()], roll, &[]);
        self.builder.switch_to_block(roll);
        done
    }

    fn finish(&mut self, done: Block, outcome: Value) -> Value {
        self.builder.ins().jump(done, &[outcome.into()]);
        self.join_at(done);
        self.builder.block_params(done)[0]
    }

    fn generator(&mut self, stream: Stream) -> Generator {
        [header::generator(stream), header::upcoming(stream)].map(|address| self.load(address))
    }

    fn add_die(&mut self, generator: Generator, sum: Value, sides: Value) -> (Generator, Value) {
        let (generator, drawn) = self.draw(generator, sides);
        (generator, self.builder.ins().iadd(sum, drawn))
    }

    /// Gives `floor(u * range)`. It leaves if that might depend on more of `u` than one draw.
    fn draw(&mut self, [state, bits]: Generator, range: Value) -> (Generator, Value) {
        let (fraction, limit) = (self.builder.ins().imul(bits, range), self.builder.ins().ineg(range));
        let is_close = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, fraction, limit);
        self.leave_if(is_close);
        let drawn = self.builder.ins().umulhi(bits, range);

        let state = self.builder.ins().iadd_imm_s(state, splitmix::STEP as i64);
        let following = self.builder.ins().iadd_imm_s(state, splitmix::STEP as i64);
        let upcoming = splitmix::ROUNDS.iter().fold(following, |bits, &(shift, factor)| {
            let shifted = self.builder.ins().ushr_imm_u(bits, i64::from(shift));
            let mixed = self.builder.ins().bxor(bits, shifted);
            self.builder.ins().imul_imm_s(mixed, factor as i64)
        });
        ([state, upcoming], drawn)
    }

    fn commit(&mut self, stream: Stream, [state, upcoming]: Generator) {
        self.store(header::generator(stream), state);
        self.store(header::upcoming(stream), upcoming);
        let zero = self.int(0);
        self.store(header::REPEATS, zero);
    }
}
