//! Seeded rolls. The generator's state is written only once a roll is sure not to leave for the interpreter.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use turnwright_ir::Stream;
use turnwright_passes::{Array, FREE_DICE, Slot, header, splitmix};

use crate::translate::Translator;

/// A fixed number of dice up to this is rolled with no loop.
const MAX_UNROLLED: i64 = 6;
/// With no more sides or weight than this, a sum fits.
const MAX_SIDES: i64 = i32::MAX as i64;

/// A generator's state, and its next output.
type Generator = [Value; 2];

impl Translator<'_, '_> {
    pub fn dice(&mut self, stream: Stream, count: Slot, sides: Slot) -> Value {
        let fixed = (self.constant(count), self.constant(sides));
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
        let fixed = self.constant(top).zip(self.constant(bottom));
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

    pub fn weighted(&mut self, stream: Stream, weights: &Array, count: Slot) -> Value {
        let (count, zero) = (self.get(count), self.int(0));
        let last = self.builder.ins().iadd_imm_s(count, -1);
        // Weights that are pairs are all left to the interpreter.
        let most = if weights.bottoms.is_none() { FREE_DICE } else { 0 };
        self.leave_when(last, IntCC::UnsignedGreaterThanOrEqual, most);
        let [total, heaviest] = self.fold_weights(weights, count, [zero, zero], |this, [total, heaviest], weight| {
            [this.builder.ins().iadd(total, weight), this.builder.ins().umax(heaviest, weight)]
        });
        let below_heaviest = self.builder.ins().iadd_imm_s(heaviest, -1);
        self.leave_when(below_heaviest, IntCC::UnsignedGreaterThanOrEqual, MAX_SIDES);

        // The generator moves on only if there is a second outcome. A lone weight spans all that can be drawn.
        let before = self.generator(stream);
        let (after, drawn) = self.draw(before, total);
        let [_, index] = self.fold_weights(weights, count, [zero, zero], |this, [running, index], weight| {
            let running = this.builder.ins().iadd(running, weight);
            let is_passed = this.compare(IntCC::SignedLessThanOrEqual, running, drawn);
            [running, this.builder.ins().iadd(index, is_passed)]
        });
        let is_certain = self.builder.ins().icmp(IntCC::Equal, heaviest, total);
        let done = self.unless_certain(is_certain, index);
        self.commit(stream, after);
        self.finish(done, index)
    }

    /// Runs over the first `count` weights, which is at least 1.
    fn fold_weights(
        &mut self,
        weights: &Array,
        count: Value,
        start: [Value; 2],
        step: impl Fn(&mut Self, [Value; 2], Value) -> [Value; 2],
    ) -> [Value; 2] {
        let (each, done, zero) = (self.builder.create_block(), self.builder.create_block(), self.int(0));
        self.builder.ins().jump(each, &[zero, start[0], start[1]].map(Into::into));
        let [index, a, b] = [(); 3].map(|()| self.builder.append_block_param(each, I64));
        self.builder.switch_to_block(each);
        let weight = self.load_element(weights, index);
        let [a, b] = step(self, [a, b], weight);
        let next = self.builder.ins().iadd_imm_s(index, 1);
        let has_more = self.builder.ins().icmp(IntCC::SignedLessThan, next, count);
        self.builder.ins().brif(has_more, each, &[next, a, b].map(Into::into), done, &[]);
        self.builder.switch_to_block(done);
        [a, b]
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
