//! Rolls: settled at once if they are certain, and otherwise drawn or put to the caller.

use turnwright_ir::{ArrayId, Dice, Pool, Stream};
use turnwright_number::{IBig, Number};
use turnwright_passes::{Code, FREE_DICE, Op, SENTINEL, Slot, header, splitmix};

use super::Interpreter;
use crate::memory::quotient;
use crate::{Fault, MAX_DICE, Roll};

impl Interpreter {
    /// Gives whether the roll is settled. If not, it is for the caller.
    #[inline]
    pub fn roll(&mut self, code: &Code, op: Op, dice: Dice) -> Result<bool, Fault> {
        let from = |stream| (dice == Dice::Seeded).then_some(stream);
        let outcome = match op {
            Op::Dice { stream, count, sides, .. } => self.dice(code, from(stream), count, sides)?,
            Op::Chance { stream, top, bottom, .. } => self.successes(code, from(stream), 1, top, bottom)?,
            Op::Successes { stream, count, top, bottom, .. } => {
                let count = self.memory.get(code, count).to_i64().filter(|count| *count <= MAX_DICE);
                self.successes(code, from(stream), count.ok_or(Fault::TooManyDice)?, top, bottom)?
            }
            Op::Pool { stream, pool, .. } => from(stream).map(|stream| self.pool(stream, pool).into()),
            Op::Weighted { stream, weights, count, .. } => self.weighted(code, from(stream), weights, count)?,
            _ => return Err(Fault::Broken),
        };
        Ok(outcome.map(|outcome| self.set_result(op, outcome)).is_some())
    }

    #[inline]
    pub fn describe_roll(&self, code: &Code, op: Op) -> Option<Roll> {
        let word = |slot: Slot| self.memory.words[slot as usize];
        let chance = |top, bottom| quotient(&self.memory.get(code, top), &self.memory.get(code, bottom));
        match op {
            Op::Dice { count, sides, .. } => Some(Roll::Dice { count: word(count), sides: word(sides) }),
            Op::Chance { top, bottom, .. } => Some(Roll::Chance(chance(top, bottom))),
            Op::Successes { count, top, bottom, .. } => {
                Some(Roll::Successes { count: word(count), chance: chance(top, bottom) })
            }
            Op::Pool { pool, .. } => Some(Roll::Pool(pool)),
            Op::Weighted { weights, count, .. } => self.weights(code, weights, count).ok().map(Roll::Weighted),
            _ => None,
        }
    }

    /// Here and below, there is no stream if the caller answers rolls.
    #[inline]
    fn dice(&mut self, code: &Code, stream: Option<Stream>, count: Slot, sides: Slot) -> Result<Option<Number>, Fault> {
        let (count, small_sides) = match (self.memory.words[count as usize], self.memory.words[sides as usize]) {
            (count @ 0, _) | (count @ 0.., 1) => return Ok(Some(count.into())),
            (SENTINEL | MAX_DICE.., _) if self.memory.get(code, count) > MAX_DICE.into() => {
                return Err(Fault::TooManyDice);
            }
            (count @ 1.., word @ 2..) => (count, count.checked_mul(word).map(|_| word)),
            (count @ 1.., SENTINEL) if self.memory.get(code, sides) > Number::ONE => (count, None),
            _ => return Err(Fault::Broken),
        };
        let Some(stream) = stream else { return small_sides.map(|_| None).ok_or(Fault::TooManyDice) };
        self.spend_on_many(count);
        let (mut small_sum, mut sum) = (count, Number::ZERO);
        for _ in 0..count {
            match small_sides.and_then(|sides| self.draw_quickly(stream, sides)) {
                Some(drawn) => small_sum += drawn,
                None => {
                    let sides = self.memory.get(code, sides);
                    let drawn = self.draw_exactly(stream, &sides, |at| (at.floor(), &at.floor() + &Number::ONE));
                    sum = &sum + &drawn;
                }
            }
        }
        Ok(Some(if sum.is_zero() { small_sum.into() } else { &sum + &small_sum.into() }))
    }

    fn pool(&mut self, stream: Stream, pool: Pool) -> i64 {
        let sides = Number::whole(pool.sides.into());
        let mut die = || {
            let drawn = self.draw(stream, &sides, |at| (at.floor(), &at.floor() + &Number::ONE));
            1 + drawn.to_i64().unwrap_or_default()
        };
        let face = |_| Some(die()).filter(|&face| !pool.rerolls(face)).unwrap_or_else(&mut die);
        let mut faces: Vec<i64> = (0..pool.count).map(face).collect();
        faces.sort_unstable_by_key(|&face| if pool.keeps_lowest { face } else { -face });
        faces[..pool.kept.into()].iter().sum()
    }

    /// A chance is one try.
    fn successes(
        &mut self,
        code: &Code,
        stream: Option<Stream>,
        count: i64,
        top: Slot,
        bottom: Slot,
    ) -> Result<Option<Number>, Fault> {
        let (top, bottom) = (self.memory.get(code, top), self.memory.get(code, bottom));
        if count < 0 || bottom <= Number::ZERO {
            return Err(Fault::Broken);
        }
        if count == 0 || top <= Number::ZERO || top >= bottom {
            return Ok(Some(Number::whole(if top >= bottom { count } else { 0 })));
        }
        let Some(stream) = stream else { return Ok(None) };
        self.spend_on_many(count);
        let outcome = |at: &Number| if *at < top { (Number::ONE, top.clone()) } else { (Number::ZERO, bottom.clone()) };
        let successes = (0..count).filter(|_| !self.draw(stream, &bottom, outcome).is_zero()).count();
        Ok(Some(Number::whole(successes as i64)))
    }

    fn weights(&self, code: &Code, array: ArrayId, count: Slot) -> Result<Vec<Number>, Fault> {
        let weight = |index| {
            let weight = (index < code.arrays[array.index()].len).then(|| self.memory.value(code, array, index));
            weight.filter(|weight| *weight >= Number::ZERO).ok_or(Fault::Broken)
        };
        (0..self.memory.words[count as usize].max(0) as usize).map(weight).collect()
    }

    fn weighted(
        &mut self,
        code: &Code,
        stream: Option<Stream>,
        array: ArrayId,
        count: Slot,
    ) -> Result<Option<Number>, Fault> {
        let mut totals = self.weights(code, array, count)?;
        self.spend_on_many(totals.len() as i64);
        let mut possible = (0..).zip(&totals).filter(|(_, weight)| !weight.is_zero());
        let (first, _) = possible.next().ok_or(Fault::Broken)?;
        if possible.next().is_none() {
            return Ok(Some(Number::whole(first)));
        }
        let Some(stream) = stream else { return Ok(None) };
        // At their array's scale, weights are whole unless they are pairs.
        let (scale, mut running) = (code.arrays[array.index()].scale.into(), Number::ZERO);
        for total in &mut totals {
            running = &running + &(&*total * &scale);
            total.clone_from(&running);
        }
        let outcome = |at: &Number| {
            let index = totals.partition_point(|total| total <= at);
            (Number::whole(index as i64), totals[index].clone())
        };
        let total = &running;
        let is_whole = totals.iter().all(Number::is_whole);
        Ok(Some(if is_whole { self.draw(stream, total, outcome) } else { self.draw_exactly(stream, total, outcome) }))
    }

    /// As [`draw_exactly`](Interpreter::draw_exactly), for outcomes that change only at whole numbers.
    fn draw(&mut self, stream: Stream, range: &Number, outcome: impl Fn(&Number) -> (Number, Number)) -> Number {
        match range.to_i64().and_then(|range| self.draw_quickly(stream, range)) {
            Some(drawn) => outcome(&drawn.into()).0,
            None => self.draw_exactly(stream, range, outcome),
        }
    }

    /// `floor(u * range)`, if one draw makes it certain. If not, nothing is drawn.
    #[inline]
    fn draw_quickly(&mut self, stream: Stream, range: i64) -> Option<i64> {
        let mut state = self.memory.words[header::generator(stream)] as u64;
        let product = u128::from(splitmix::next(&mut state)) * range as u128;
        (product as u64 <= (range as u64).wrapping_neg()).then(|| {
            self.commit(stream, state);
            (product >> 64) as i64
        })
    }

    /// The outcome at `u * range`. `outcome` gives the one at a point, and the point where the next begins.
    #[cold]
    fn draw_exactly(
        &mut self,
        stream: Stream,
        range: &Number,
        outcome: impl Fn(&Number) -> (Number, Number),
    ) -> Number {
        let mut state = self.memory.words[header::generator(stream)] as u64;
        let (mut low, mut width, base) = (Number::ZERO, range.clone(), Number::from(IBig::ONE << 64));
        loop {
            width = quotient(&width, &base);
            low = &low + &(&width * &IBig::from(splitmix::next(&mut state)).into());
            self.spend((low.bits() as i64 / 64).pow(2) / 16);
            let (result, until) = outcome(&low);
            if &low + &width <= until {
                self.commit(stream, state);
                return result;
            }
        }
    }

    fn spend_on_many(&mut self, count: i64) {
        if count > FREE_DICE {
            self.spend(count);
        }
    }

    fn commit(&mut self, stream: Stream, state: u64) {
        self.memory.set_generator(stream, state);
        self.memory.words[header::REPEATS] = 0;
    }
}
