//! How the latest values were worked out, so that what a branch tells of its flag can be passed on to them.
//!
//! For example, take `standing = heroes + 1` and `winner = if heroes { 0 } else { 1 }`. Where `standing == 1` is true,
//! `heroes` must be 0, and so `winner` is 1.

use turnwright_passes::{Arith, Slot};

use crate::interval::Interval;

/// It starts afresh after so many steps, so that narrowing takes a bounded time.
const MOST_STEPS: usize = 192;

#[derive(Clone, Default)]
pub struct Trace {
    /// Each step comes after its operands.
    steps: Vec<(Interval, Rule<usize>)>,
    /// The words that hold the value of a step.
    held: Vec<(Slot, usize)>,
}

/// How a value follows from its operands.
#[derive(Clone, Copy)]
pub enum Rule<T> {
    Unknown,
    Copy(T),
    Arith(Arith, T, T),
    Select(T, T, T),
}

/// A word, and its range.
pub type Operand = (Slot, Interval);

impl Trace {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Notes that a word has been written.
    pub fn record(&mut self, (to, range): Operand, rule: Rule<Operand>) {
        if self.steps.len() > MOST_STEPS {
            *self = Trace::default();
        }
        let step = match rule {
            _ if range.value().is_some() => None,
            Rule::Unknown => None,
            Rule::Copy(from) => Some(self.step_of(from)),
            Rule::Arith(op, a, b) => {
                let rule = Rule::Arith(op, self.step_of(a), self.step_of(b));
                Some(self.push(range, rule))
            }
            Rule::Select(flag, a, b) => {
                let rule = Rule::Select(self.step_of(flag), self.step_of(a), self.step_of(b));
                Some(self.push(range, rule))
            }
        };
        self.held.retain(|&(slot, _)| slot != to);
        self.held.extend(step.map(|step| (to, step)));
    }

    /// Takes a word to be within a range. Gives the new ranges of the words that this bears on, or `None` if it can't be.
    pub fn assume(&mut self, word: Operand, range: Interval) -> Option<impl Iterator<Item = Operand>> {
        let last = self.step_of(word);
        self.narrow(last, range)?;
        for step in (0..=last).rev() {
            match self.steps[step] {
                (result, Rule::Arith(op, a, b)) => {
                    let [for_a, for_b] = operands_giving(result, op, self.steps[a].0, self.steps[b].0)?;
                    self.narrow(a, for_a)?;
                    self.narrow(b, for_b)?;
                }
                (result, Rule::Select(flag, a, b)) => {
                    if result.meet(self.steps[a].0).is_none() {
                        self.narrow(flag, Interval::of(0))?;
                    } else if result.meet(self.steps[b].0).is_none() {
                        self.narrow(flag, self.steps[flag].0.without(0)?)?;
                    }
                }
                _ => {}
            }
        }
        for step in 0..self.steps.len() {
            let range = |operand: usize| self.steps[operand].0;
            match self.steps[step].1 {
                Rule::Arith(op, a, b) => self.narrow(step, Interval::apply(op, range(a), range(b)))?,
                Rule::Select(flag, a, b) => self.narrow(step, select(range(flag), range(a), range(b)))?,
                _ => {}
            }
        }
        Some(self.held.iter().map(|&(slot, step)| (slot, self.steps[step].0)))
    }

    fn narrow(&mut self, step: usize, range: Interval) -> Option<()> {
        self.steps[step].0 = self.steps[step].0.meet(range)?;
        Some(())
    }

    fn step_of(&mut self, (slot, range): Operand) -> usize {
        if let Some(&(_, step)) = self.held.iter().find(|held| held.0 == slot) {
            return step;
        }
        let step = self.push(range, Rule::Unknown);
        self.held.extend(range.value().is_none().then_some((slot, step)));
        step
    }

    fn push(&mut self, range: Interval, rule: Rule<usize>) -> usize {
        self.steps.push((range, rule));
        self.steps.len() - 1
    }
}

/// Holds `if flag { a } else { b }`.
pub fn select(flag: Interval, a: Interval, b: Interval) -> Interval {
    match flag.value() {
        Some(0) => b,
        _ if flag.contains(Interval::of(0)) => a.join(b),
        _ => a,
    }
}

/// Ranges that hold those operands which can give a result in this range.
fn operands_giving(result: Interval, op: Arith, a: Interval, b: Interval) -> Option<[Interval; 2]> {
    let (one, are_flags) = (Interval::of(1), Interval::FLAG.contains(a.join(b)));
    let other_than = |a: Interval, b: Interval| b.value().map_or(Some(a), |b| a.without(b));
    // An operand of `min` or `max` is the result, if the other can't be.
    let extreme = |beyond: Interval| [b, a].map(|other| if other.meet(result).is_none() { result } else { beyond });
    Some(match (op, result.value()) {
        (Arith::Add, _) => [result - b, result - a],
        (Arith::Sub, _) => [result + b, a - result],
        (Arith::Min, _) => extreme(result.upwards()),
        (Arith::Max, _) => extreme(result.downwards()),
        (Arith::And, _) if are_flags => extreme(result.upwards()),
        (Arith::Or, _) if are_flags => extreme(result.downwards()),
        (Arith::Eq, Some(1)) | (Arith::Ne, Some(0)) => [b, a],
        (Arith::Eq, Some(0)) | (Arith::Ne, Some(1)) => [other_than(a, b)?, other_than(b, a)?],
        (Arith::Le, Some(1)) => [b.downwards(), a.upwards()],
        (Arith::Lt, Some(0)) => [b.upwards(), a.downwards()],
        (Arith::Lt, Some(1)) => [(b - one).downwards(), (a + one).upwards()],
        (Arith::Le, Some(0)) => [(b + one).upwards(), (a - one).downwards()],
        _ => [a, b],
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interval::tests::{OPERATIONS, samples};

    #[test]
    fn narrowing_keeps_the_operands_that_gave_the_result() {
        let samples = samples();
        for (op, (a, xs)) in OPERATIONS.into_iter().flat_map(|op| samples.iter().map(move |a| (op, a))) {
            for (b, ys) in &samples {
                for (x, y) in xs.iter().flat_map(|&x| ys.iter().map(move |&y| (x, y))) {
                    let Some(result) = op.small(x, y).map(Interval::of) else { continue };
                    for result in [result, result.upwards(), result.downwards()] {
                        let [for_a, for_b] = operands_giving(result, op, *a, *b).unwrap();
                        let holds = (for_a.low..=for_a.high).contains(&x) && (for_b.low..=for_b.high).contains(&y);
                        assert!(holds, "{x} {op:?} {y} in {result:?}, from {a:?} and {b:?}");
                    }
                }
            }
        }
    }
}
