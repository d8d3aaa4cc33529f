//! Seeded rolls. The generator's state is written only once a roll is sure not to leave for the interpreter.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use turnwright_ir::{Pool, Stream};
use turnwright_passes::{Array, FREE_DICE, Slot, header};

use crate::generator::Generator;
use crate::translate::Translator;

/// A fixed number of dice up to this is rolled with no loop.
const MAX_UNROLLED: i64 = 6;
/// With no more sides or weight than this, a sum fits.
const MAX_SIDES: i64 = i32::MAX as i64;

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

        let [sum] = self.repeat_draws(stream, count, [count], |this, generator, totals| {
            let (generator, sum) = this.add_die(generator, totals[0], sides);
            totals[0] = sum;
            generator
        });
        self.finish(done, sum)
    }

    pub fn successes(&mut self, stream: Stream, count: Slot, top: Slot, bottom: Slot) -> Value {
        let ([count, top, bottom], zero) = ([count, top, bottom].map(|slot| self.get(slot)), self.int(0));
        self.leave_when(count, IntCC::UnsignedGreaterThan, FREE_DICE);
        self.leave_when(bottom, IntCC::SignedLessThanOrEqual, 0);
        let [below, last] = [top, bottom].map(|part| self.builder.ins().iadd_imm_s(part, -1));
        let is_sure = self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, below, last);
        let has_no_tries = self.builder.ins().icmp_imm_s(IntCC::Equal, count, 0);
        let is_certain = self.builder.ins().bor(is_sure, has_no_tries);
        let all_succeed = self.builder.ins().icmp(IntCC::SignedGreaterThanOrEqual, top, bottom);
        let certain = self.builder.ins().select(all_succeed, count, zero);
        let done = self.unless_certain(is_certain, certain);
        let [successes] = self.repeat_draws(stream, count, [zero], |this, generator, totals| {
            let (generator, drawn) = this.draw(generator, bottom);
            let success = this.compare(IntCC::SignedLessThan, drawn, top);
            totals[0] = this.builder.ins().iadd(totals[0], success);
            generator
        });
        self.finish(done, successes)
    }

    /// The dice that are kept, or else those that are dropped if they are fewer, are held in order as the rest pass by.
    pub fn pool(&mut self, stream: Stream, pool: Pool) -> Value {
        let dropped = pool.count - pool.kept;
        let holds_kept = pool.kept <= dropped;
        let holds_lowest = holds_kept == pool.keeps_lowest;
        let [count, sides, zero] = [pool.count.into(), pool.sides.into(), 0].map(|value| self.int(value));
        // The sum of all the dice comes first. Each die that is held starts as a value that any face replaces.
        let mut start = vec![if holds_lowest { sides } else { zero }; 1 + usize::from(pool.kept.min(dropped))];
        start[0] = zero;
        let totals = self.repeat_draws(stream, count, start, |this, generator, totals| {
            let (generator, mut face) = this.pool_die(generator, pool, sides);
            totals[0] = this.builder.ins().iadd(totals[0], face);
            for held in &mut totals[1..] {
                let (low, high) = (this.builder.ins().smin(*held, face), this.builder.ins().smax(*held, face));
                (*held, face) = if holds_lowest { (low, high) } else { (high, low) };
            }
            generator
        });
        let held = totals[1..].iter().fold(zero, |sum, &face| self.builder.ins().iadd(sum, face));
        if holds_kept { held } else { self.builder.ins().isub(totals[0], held) }
    }

    /// The face of one die. A reroll is always drawn, and used only where it is due, which saves a branch.
    fn pool_die(&mut self, generator: Generator, pool: Pool, sides: Value) -> (Generator, Value) {
        let one = self.int(1);
        let (generator, face) = self.add_die(generator, one, sides);
        let Some((low, high)) = pool.rerolled else { return (generator, face) };
        let (next_generator, next_face) = self.add_die(generator, one, sides);
        let above_low = self.builder.ins().iadd_imm_s(face, -i64::from(low));
        let is_due = self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThanOrEqual, above_low, i64::from(high - low));
        let pairs = [(next_generator[0], generator[0]), (next_generator[1], generator[1]), (next_face, face)];
        let [state, bits, face] = pairs.map(|(second, first)| self.builder.ins().select(is_due, second, first));
        ([state, bits], face)
    }

    /// Runs `step` `count` times, which is at least 1, and gives the totals that it has kept up to date.
    fn repeat_draws<Totals: AsMut<[Value]>>(
        &mut self,
        stream: Stream,
        count: Value,
        mut totals: Totals,
        step: impl Fn(&mut Self, Generator, &mut [Value]) -> Generator,
    ) -> Totals {
        let (each, rolled) = (self.builder.create_block(), self.builder.create_block());
        let arguments = |[state, bits]: Generator, left: Value, totals: &[Value]| -> Vec<_> {
            [state, bits, left].iter().chain(totals).map(|&value| value.into()).collect()
        };
        let start = arguments(self.generator(stream), count, totals.as_mut());
        self.builder.ins().jump(each, &start);
        let [state, bits, left] = [(); 3].map(|()| self.builder.append_block_param(each, I64));
        totals.as_mut().fill_with(|| self.builder.append_block_param(each, I64));
        self.builder.switch_to_block(each);
        let generator = step(self, [state, bits], totals.as_mut());
        let left = self.builder.ins().iadd_imm_s(left, -1);
        self.builder.ins().brif(left, each, &arguments(generator, left, totals.as_mut()), rolled, &[]);
        self.builder.switch_to_block(rolled);
        self.commit(stream, generator);
        totals
    }

    pub fn chance(&mut self, stream: Stream, top: Slot, bottom: Slot) -> Value {
        let (fixed_top, fixed_bottom) = (self.constant(top), self.constant(bottom).filter(|&bottom| bottom > 0));
        let (top, bottom) = (self.get(top), self.get(bottom));
        let done = fixed_top.zip(fixed_bottom).is_none_or(|(top, bottom)| top <= 0 || top >= bottom).then(|| {
            let last = fixed_bottom.map(|bottom| self.int(bottom - 1)).unwrap_or_else(|| {
                self.leave_when(bottom, IntCC::SignedLessThanOrEqual, 0);
                self.builder.ins().iadd_imm_s(bottom, -1)
            });
            let below = self.builder.ins().iadd_imm_s(top, -1);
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
        let most = if weights.bottoms.is_none() { weights.len as i64 } else { 0 };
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
        let is_many = self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThan, count, FREE_DICE);
        let (steps, fuel) = (self.builder.ins().select(is_many, count, zero), self.load(header::FUEL));
        let (left, least) = (self.builder.ins().isub(fuel, steps), self.int(-1));
        let left = self.builder.ins().smax(left, least);
        self.store(header::FUEL, left);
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
        let weight = self.load_element(weights, index, true);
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
        self.held.generator = None;
        self.builder.block_params(done)[0]
    }

    fn add_die(&mut self, generator: Generator, sum: Value, sides: Value) -> (Generator, Value) {
        let (generator, drawn) = self.draw(generator, sides);
        (generator, self.builder.ins().iadd(sum, drawn))
    }
}
