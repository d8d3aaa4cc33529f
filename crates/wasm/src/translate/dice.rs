//! Seeded rolls. The generator's state is written only once a roll is sure not to leave for the interpreter.

use turnwright_ir::{Pool, Stream};
use turnwright_passes::{Array, FREE_DICE, header, splitmix};
use wasm_encoder::BlockType;

use super::Translator;
use super::memory::words_in;
use crate::body::Value::{Constant, Local, Word};
use crate::body::{Operands, Value};

/// A fixed number of draws up to this is made with no loop.
const MAX_UNROLLED: i64 = 4;
/// With no more sides or weight than this, a sum fits.
const MAX_SIDES: i64 = i32::MAX as i64;

/// The locals that hold a stream's generator during a roll.
#[derive(Clone, Copy)]
struct Generator {
    stream: Stream,
    state: u32,
    /// Its next output, which is rough until it is drawn.
    bits: u32,
}

impl Translator<'_> {
    pub(super) fn dice(&mut self, stream: Stream, count: Value, sides: Value) {
        self.open_exit();
        self.leave_unless_within(count, 0, FREE_DICE);
        self.leave_unless_within(sides, 1, MAX_SIDES);
        let sum = self.variable(count);
        self.body.ins().push(count).push(sides).i64_const(1).i64_sub().i64_mul().i64_const(0).i64_ne();
        self.if_uncertain(stream, |this, generator| {
            this.repeat(count, |this| {
                this.draw(generator, sides, true);
                this.body.ins().local_get(sum).i64_add().local_set(sum);
            });
        });
        self.body.ins().local_get(sum);
    }

    pub(super) fn chance(&mut self, stream: Stream, top: Value, bottom: Value) {
        let (Constant(top @ 1..), Constant(bottom)) = (top, bottom) else {
            return self.successes(stream, Constant(1), top, bottom);
        };
        if top >= bottom {
            return self.successes(stream, Constant(1), Constant(top), Constant(bottom));
        }
        // `floor(bits * bottom / 2^64) < top` just when `bits` is below this.
        let threshold = ((top as u128) << 64).div_ceil(bottom as u128) as i64;
        let generator = self.generator(stream);
        self.finish_output(generator, Constant(bottom));
        self.body.ins().local_get(generator.bits).i64_const(threshold).i64_lt_u().i64_extend_i32_u();
        self.advance(generator);
        self.commit(generator);
    }

    pub(super) fn successes(&mut self, stream: Stream, count: Value, top: Value, bottom: Value) {
        self.open_exit();
        self.leave_unless_within(count, 0, FREE_DICE);
        self.leave_unless_within(bottom, 1, i64::MAX);
        self.body.ins().push(count).i64_const(0).push(top).push(bottom).i64_ge_s().select();
        let successes = self.keep();
        self.body.ins().push(top).i64_const(1).i64_sub().push(bottom).i64_const(1).i64_sub().i64_lt_u();
        if !matches!(count, Constant(1..)) {
            self.body.ins().push(count).i64_const(0).i64_ne().i32_and();
        }
        self.if_uncertain(stream, |this, generator| {
            this.repeat(count, |this| {
                this.draw(generator, bottom, matches!(bottom, Constant(..=MAX_SIDES)));
                this.body.ins().push(top).i64_lt_s().i64_extend_i32_u().local_get(successes).i64_add();
                this.body.ins().local_set(successes);
            });
        });
        self.body.ins().local_get(successes);
    }

    /// The dice that are kept, or else those that are dropped if they are fewer, are held in order as the rest pass by.
    pub(super) fn pool(&mut self, stream: Stream, pool: Pool) {
        self.open_exit();
        let dropped = pool.count - pool.kept;
        let holds_kept = pool.kept <= dropped;
        let holds_lowest = holds_kept == pool.keeps_lowest;
        // Each die that is held starts as a value that any face replaces.
        let start = Constant(if holds_lowest { pool.sides.into() } else { 0 });
        let held: Vec<u32> = (0..pool.kept.min(dropped)).map(|_| self.variable(start)).collect();
        let (total, face, generator) = (self.variable(Constant(0)), self.new_scratch(), self.generator(stream));
        self.repeat(Constant(pool.count.into()), |this| {
            this.pool_die(generator, pool, face);
            let mut ins = this.body.ins();
            ins.local_get(total).local_get(face).i64_add().local_set(total);
            for &held in &held {
                for (a, b) in [(held, face), (face, held)] {
                    ins.local_get(a).local_get(b).local_get(held).local_get(face);
                    if holds_lowest { ins.i64_lt_s() } else { ins.i64_gt_s() }.select();
                }
                ins.local_set(face).local_set(held);
            }
        });
        self.commit(generator);
        let mut ins = self.body.ins();
        ins.push(if holds_kept { Constant(0) } else { Local(total) });
        for held in held {
            ins.local_get(held);
            _ = if holds_kept { ins.i64_add() } else { ins.i64_sub() };
        }
    }

    fn pool_die(&mut self, generator: Generator, pool: Pool, face: u32) {
        let roll = |this: &mut Self| {
            this.draw(generator, Constant(pool.sides.into()), true);
            this.body.ins().i64_const(1).i64_add().local_set(face);
        };
        roll(self);
        if let Some((low, high)) = pool.rerolled {
            self.body.ins().local_get(face).i64_const(low.into()).i64_sub().i64_const((high - low).into()).i64_le_u();
            self.body.open_if(BlockType::Empty);
            roll(self);
            self.body.end();
        }
    }

    pub(super) fn weighted(&mut self, stream: Stream, weights: &Array, count: Value) {
        self.open_exit();
        // Weights that are pairs are all left to the interpreter.
        let most = if weights.bottoms.is_none() { words_in(weights) as i64 } else { 0 };
        self.leave_unless_within(count, 1, most);
        let [total, heaviest, running, outcome] = [0; 4].map(|zero| self.variable(Constant(zero)));
        self.each_weight(weights, count, |this, weight| {
            let mut ins = this.body.ins();
            ins.local_get(total).push(weight).i64_add().local_set(total);
            ins.push(weight).local_get(heaviest).push(weight).local_get(heaviest).i64_gt_u().select();
            ins.local_set(heaviest);
        });
        self.leave_unless_within(Local(heaviest), 1, MAX_SIDES);

        let generator = self.generator(stream);
        self.draw(generator, Local(total), false);
        let drawn = self.keep();
        self.each_weight(weights, count, |this, weight| {
            let mut ins = this.body.ins();
            ins.local_get(running).push(weight).i64_add().local_tee(running).local_get(drawn).i64_le_s();
            ins.i64_extend_i32_u().local_get(outcome).i64_add().local_set(outcome);
        });
        if most > FREE_DICE {
            self.spend_on_many(count);
        }
        // The generator moves on only if there is a second outcome. A lone weight spans all that can be drawn.
        self.body.ins().local_get(heaviest).local_get(total).i64_ne();
        self.body.open_if(BlockType::Empty);
        self.commit(generator);
        self.body.end();
        self.body.ins().local_get(outcome);
    }

    /// As in the interpreter, a debt of fuel is capped at one step.
    fn spend_on_many(&mut self, count: Value) {
        self.body.ins().push(Word(header::FUEL)).push(count).i64_const(0);
        self.body.ins().push(count).i64_const(FREE_DICE).i64_gt_s().select().i64_sub();
        let left = self.keep();
        self.body.ins().local_get(left).i64_const(-1).local_get(left).i64_const(0).i64_ge_s().select().local_set(left);
        self.body.ins().store_word(header::FUEL, Local(left));
    }

    /// Runs over the first `count` weights, which is at least 1.
    fn each_weight(&mut self, weights: &Array, count: Value, step: impl Fn(&mut Self, Value)) {
        let (index, weight) = (self.variable(Constant(0)), self.new_scratch());
        self.repeat(count, |this| {
            let offset = this.element(weights, Local(index));
            this.load_element(weights, offset);
            this.body.ins().local_set(weight);
            this.body.ins().local_get(index).i64_const(1).i64_add().local_set(index);
            step(this, Local(weight));
        });
    }

    /// Runs `step` `count` times, which is at least 1.
    fn repeat(&mut self, count: Value, step: impl Fn(&mut Self)) {
        if let Constant(count @ ..=MAX_UNROLLED) = count {
            return (0..count).for_each(|_| step(self));
        }
        let left = self.variable(count);
        let each = self.body.open_loop();
        step(self);
        self.body.ins().local_get(left).i64_const(1).i64_sub().local_tee(left).i64_const(0).i64_ne();
        self.body.br_if(each);
        self.body.end();
    }

    /// Makes some draws if the condition on the stack holds.
    fn if_uncertain(&mut self, stream: Stream, draws: impl FnOnce(&mut Self, Generator)) {
        self.body.open_if(BlockType::Empty);
        let generator = self.generator(stream);
        draws(self, generator);
        self.commit(generator);
        self.body.end();
    }

    fn generator(&mut self, stream: Stream) -> Generator {
        let [state, bits] = [header::generator(stream), header::upcoming(stream)].map(|at| self.variable(Word(at)));
        Generator { stream, state, bits }
    }

    /// Pushes `floor(u * range)`. The range is narrow if it fits in 32 bits.
    fn draw(&mut self, generator: Generator, range: Value, is_narrow: bool) {
        self.finish_output(generator, range);
        self.high_product(Local(generator.bits), range, is_narrow);
        self.advance(generator);
    }

    /// Also leaves if `floor(u * range)` might depend on more of `u` than that output.
    fn finish_output(&mut self, generator @ Generator { bits, .. }: Generator, range: Value) {
        let shift = splitmix::LAST_SHIFT.into();
        self.body.ins().local_get(bits).local_get(bits).i64_const(shift).i64_shr_u().i64_xor().local_set(bits);
        self.leave_if(|ins| {
            ins.local_get(generator.bits).push(range).i64_mul().i64_const(0).push(range).i64_sub().i64_gt_u()
        });
    }

    fn advance(&mut self, Generator { state, bits, .. }: Generator) {
        let (mut ins, step) = (self.body.ins(), splitmix::STEP as i64);
        ins.local_get(state).i64_const(step).i64_add().local_tee(state).i64_const(step).i64_add();
        for (shift, factor) in splitmix::ROUNDS {
            ins.local_tee(bits).local_get(bits).i64_const(shift.into()).i64_shr_u().i64_xor();
            ins.i64_const(factor as i64).i64_mul();
        }
        ins.local_set(bits);
    }

    fn commit(&mut self, Generator { stream, state, bits }: Generator) {
        let mut ins = self.body.ins();
        ins.store_word(header::generator(stream), Local(state)).store_word(header::upcoming(stream), Local(bits));
        ins.store_word(header::REPEATS, Constant(0));
    }
}
