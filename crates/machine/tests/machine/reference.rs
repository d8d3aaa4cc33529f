//! Evaluates the IR just as its comments say, with no thought for speed.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use turnwright_ir::*;
use turnwright_machine::{self as machine, Fault, Stop};
use turnwright_number::{IBig, Number};

/// All that a caller sees of a fight, in order.
#[derive(Clone, Debug, PartialEq)]
pub enum Seen {
    Event(EventId, Vec<Number>),
    Stop(Stop),
    Roll(machine::Roll),
    Array(Vec<Number>),
}

/// The answer that the tests give to a choice or a roll, after seeing so many things.
pub fn answer(seen: &[Seen]) -> i64 {
    let (dice, pick) = (seen.len() as i64 * 7 + 3, seen.len() * 5 + 1);
    match &seen[seen.len() - 1] {
        Seen::Stop(Stop::Choice { count }) => (pick % count) as i64,
        Seen::Roll(machine::Roll::Dice { count, sides }) => count + dice % (count * (sides - 1) + 1),
        Seen::Roll(machine::Roll::Chance(_)) => dice % 2,
        Seen::Roll(machine::Roll::Successes { count, .. }) => dice % (count + 1),
        Seen::Roll(machine::Roll::Pool(pool)) => pool.outcomes().cycle().nth(dice as usize).unwrap(),
        Seen::Roll(machine::Roll::Weighted(weights)) => weights.iter().rposition(|w| !w.is_zero()).unwrap() as i64,
        other => panic!("{other:?} takes no answer"),
    }
}

pub fn generator(seed: u64, fight: u64, stream: u64) -> SplitMix64 {
    let first = |state| SplitMix64::seed_from_u64(state).next_u64();
    SplitMix64::seed_from_u64(first(first(seed).wrapping_add(2 * fight + stream)))
}

/// How many of the running totals of the weights `u` times their total reaches.
fn draw(generator: &mut SplitMix64, weights: &[Number]) -> i64 {
    let total = weights.iter().fold(Number::ZERO, |total, weight| &total + weight);
    let (mut low, mut width) = (Number::ZERO, total);
    loop {
        width = width.checked_div(&(IBig::ONE << 64).into()).unwrap();
        low = &low + &(&width * &IBig::from(generator.next_u64()).into());
        let mut start = Number::ZERO;
        for (index, weight) in (0..).zip(weights) {
            if start <= low && &low + &width <= &start + weight {
                return index;
            }
            start = &start + weight;
        }
    }
}

/// Gives `None` if numbers grow so large that a back end might rightly refuse them.
pub fn run(program: &Program, seed: u64) -> Option<Vec<Seen>> {
    let arrays = program.arrays.iter().map(|array| array.cells.iter().collect()).collect();
    let generators = [0, 1].map(|stream| generator(seed, 0, stream));
    let mut evaluator = Evaluator { program, arrays, generators, seen: Vec::new(), repeats: 0, checkpoint: Vec::new() };
    let stop = evaluator.call(0, Vec::new()).expect_err("the first function ends the fight")?;
    evaluator.seen.push(Seen::Stop(stop));
    let observed = evaluator.arrays.into_iter().zip(&program.arrays).filter(|(_, array)| array.observed);
    Some(evaluator.seen.into_iter().chain(observed.map(|(cells, _)| Seen::Array(cells))).collect())
}

struct Evaluator<'a> {
    program: &'a Program,
    arrays: Vec<Vec<Number>>,
    generators: [SplitMix64; 2],
    seen: Vec<Seen>,
    repeats: u64,
    checkpoint: Vec<Vec<Number>>,
}

type Flow<T> = Result<T, Option<Stop>>;

fn value(regs: &[Number], operand: &Operand) -> Number {
    match operand {
        Operand::Reg(reg) => regs[reg.index()].clone(),
        Operand::Const(number) => number.clone(),
    }
}

fn values(regs: &[Number], operands: &[Operand]) -> Vec<Number> {
    operands.iter().map(|operand| value(regs, operand)).collect()
}

impl Evaluator<'_> {
    fn call(&mut self, function: usize, mut regs: Vec<Number>) -> Flow<Vec<Number>> {
        let function = &self.program.functions[function];
        regs.resize(function.regs as usize, Number::ZERO);
        let mut block = BlockId(0);
        loop {
            let Block { insts, terminator } = &function.blocks[block.index()];
            insts.iter().try_for_each(|inst| self.inst(inst, &mut regs))?;
            block = match terminator {
                Terminator::Jump(target) => *target,
                Terminator::Branch { flag, yes, no } => *if value(&regs, flag) == Number::ONE { yes } else { no },
                Terminator::Switch { index, cases, otherwise } => {
                    *value(&regs, index).to_index().and_then(|index| cases.get(index)).unwrap_or(otherwise)
                }
                Terminator::Return(results) => return Ok(values(&regs, results)),
                Terminator::End => return Err(Some(Stop::Ended)),
                Terminator::Fail { failure, args } => {
                    return Err(Some(Stop::Failed(Fault::Rules { failure: *failure, args: values(&regs, args) })));
                }
            };
        }
    }

    fn inst(&mut self, inst: &Inst, regs: &mut [Number]) -> Flow<()> {
        let get = |operand| value(regs, operand);
        let whole = |operand| get(operand).to_i64().unwrap() as usize;
        let (to, result) = match inst {
            Inst::Copy { to, from } => (to, get(from)),
            Inst::Unary { to, op, a } => (to, op.apply(&get(a)).unwrap()),
            Inst::Binary { to, op, a, b } => (to, op.apply(&get(a), &get(b)).unwrap()),
            Inst::Select { to, flag, a, b } => (to, get(if get(flag) == Number::ONE { a } else { b })),
            Inst::Load { to, array, index } => (to, self.arrays[array.index()][whole(index)].clone()),
            Inst::Roll { to, roll, stream } => (to, self.roll(roll, *stream, regs).into()),
            Inst::Choose { to, count } => (to, self.ask(Seen::Stop(Stop::Choice { count: whole(count) })).into()),
            Inst::Repeats { to } => (to, i64::from(self.repeats()).into()),
            _ => return self.statement(inst, regs),
        };
        regs[to.index()] = Some(result).filter(|result| result.bits() < 600).ok_or(None)?;
        Ok(())
    }

    fn statement(&mut self, inst: &Inst, regs: &mut [Number]) -> Flow<()> {
        match inst {
            Inst::Store { array, index, value: stored } => {
                self.arrays[array.index()][value(regs, index).to_i64().unwrap() as usize] = value(regs, stored);
            }
            Inst::Call { function, args, results } => {
                let returned = self.call(function.index(), values(regs, args))?;
                results.iter().zip(returned).for_each(|(to, result)| regs[to.index()] = result);
            }
            Inst::Pause(pause) => self.seen.push(Seen::Stop(Stop::Pause(*pause))),
            Inst::Emit { event, args } => self.seen.push(Seen::Event(*event, values(regs, args))),
            _ => {}
        }
        Ok(())
    }

    fn ask(&mut self, question: Seen) -> i64 {
        self.repeats = 0;
        self.seen.push(question);
        answer(&self.seen)
    }

    fn roll(&mut self, roll: &Roll, stream: Stream, regs: &[Number]) -> i64 {
        let whole = |operand| value(regs, operand).to_i64().unwrap();
        // Each die is a pick among weights, whose index gives its value.
        let (asked, dice, weights, worth): (_, _, Vec<Number>, fn(i64) -> i64) = match roll {
            Roll::Dice { count, sides } => {
                let (count, sides) = (whole(count), whole(sides));
                (machine::Roll::Dice { count, sides }, count, vec![Number::ONE; sides as usize], |index| index + 1)
            }
            Roll::Chance { chance } => {
                let chance = value(regs, chance).clamp(Number::ZERO, Number::ONE);
                (machine::Roll::Chance(chance.clone()), 1, vec![chance.clone(), &Number::ONE - &chance], |index| {
                    1 - index
                })
            }
            Roll::Successes { count, chance } => {
                let (count, chance) = (whole(count), value(regs, chance).clamp(Number::ZERO, Number::ONE));
                let weights = vec![chance.clone(), &Number::ONE - &chance];
                (machine::Roll::Successes { count, chance }, count, weights, |index| 1 - index)
            }
            Roll::Pool(pool) => return self.pool(*pool, stream),
            Roll::Weighted { weights, count } => {
                let weights = self.arrays[weights.index()][..whole(count) as usize].to_vec();
                (machine::Roll::Weighted(weights.clone()), 1, weights, |index| index)
            }
        };
        let possible: Vec<i64> =
            (0..).zip(&weights).filter(|(_, weight)| !weight.is_zero()).map(|each| each.0).collect();
        if dice == 0 || possible.len() == 1 {
            return dice * worth(possible[0]);
        }
        if self.program.dice == Dice::Asked {
            return self.ask(Seen::Roll(asked));
        }
        self.repeats = 0;
        (0..dice).map(|_| worth(draw(&mut self.generators[stream as usize], &weights))).sum()
    }

    fn pool(&mut self, pool: Pool, stream: Stream) -> i64 {
        if self.program.dice == Dice::Asked {
            return self.ask(Seen::Roll(machine::Roll::Pool(pool)));
        }
        self.repeats = 0;
        let mut die = || 1 + draw(&mut self.generators[stream as usize], &vec![Number::ONE; pool.sides.into()]) as u16;
        let mut faces = Vec::new();
        for _ in 0..pool.count {
            let face = die();
            faces.push(if pool.rerolled.is_some_and(|(low, high)| low <= face && face <= high) { die() } else { face });
        }
        faces.sort();
        if !pool.keeps_lowest {
            faces.reverse();
        }
        faces[..pool.kept.into()].iter().sum::<u16>().into()
    }

    fn repeats(&mut self) -> bool {
        let state = self.arrays.iter().zip(&self.program.arrays).filter(|(_, array)| array.role == Role::State);
        let state: Vec<Vec<Number>> = state.map(|(cells, _)| cells.clone()).collect();
        self.repeats += 1;
        let is_same = self.repeats > 2 && state == self.checkpoint;
        if self.repeats > 1 && self.repeats.is_power_of_two() {
            self.checkpoint = state;
        }
        is_same
    }
}
