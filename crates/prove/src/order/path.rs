//! The state of one path through the code, with the way back to each path that has yet to be taken.
//!
//! Where a test may go either way, the path takes one way and notes a fork. Going back to the fork undoes all that came
//! after, and runs the same operation again with the opposite fact. So an operation must make all its tests before it
//! writes anything.

use std::ops::Range;

use foldhash::HashSet;
use turnwright_passes::{Arith, Pc, Slot};

use super::terms::{Term, TermId, Terms, Value, ZERO};
use crate::interval::Interval;
use crate::work::Result;
use crate::{GaveUp, Work};

/// No constant this large is followed. That rules out the marks for a big number and for a forgotten cell, and two
/// smaller ones can be added without overflow.
const TOO_LARGE: u64 = 1 << 61;

/// The most values that are tried one by one.
const MOST_CASES: usize = 256;

/// The range of each term that a path has worked out, in order of term.
pub type Facts = Box<[(TermId, Interval)]>;

/// Where a path is.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub pc: Pc,
    /// The rolls so far.
    pub dice: TermId,
    /// How many rounds it has begun, and its writes and its dice as one of them began.
    pub rounds: usize,
    pub checkpoint: (usize, TermId),
    /// The menu that it has come to, and the option that it has taken.
    pub choice: Option<(usize, usize)>,
}

pub struct PathState {
    pub at: Cursor,
    pub terms: Terms,
    memory: Vec<Value>,
    ranges: Vec<Interval>,
    /// What each write and each fact replaced.
    old_words: Vec<(Slot, Value)>,
    old_ranges: Vec<(TermId, Interval)>,
    forks: Vec<Fork>,
}

struct Fork {
    at: Cursor,
    writes: usize,
    facts: usize,
    fact: Option<(TermId, Interval)>,
}

impl PathState {
    pub fn new(words: &[i64]) -> PathState {
        let (at, old_words, old_ranges, forks) = Default::default();
        let memory = words.iter().map(|&word| Value::constant(word)).collect();
        PathState { at, terms: Terms::new(), memory, ranges: vec![Interval::of(0)], old_words, old_ranges, forks }
    }

    /// Notes a path that goes on from `at`.
    pub fn fork(&mut self, at: Cursor, fact: Option<(TermId, Interval)>) {
        self.forks.push(Fork { at, writes: self.old_words.len(), facts: self.old_ranges.len(), fact });
    }

    /// Goes to the latest fork. If there is none, it undoes everything and gives `false`.
    pub fn backtrack(&mut self) -> bool {
        let fork = self.forks.pop();
        let (writes, facts) = fork.as_ref().map_or((0, 0), |fork| (fork.writes, fork.facts));
        self.old_words.drain(writes..).rev().for_each(|(slot, value)| self.memory[slot as usize] = value);
        self.old_ranges.drain(facts..).rev().for_each(|(term, range)| self.ranges[term] = range);
        let Some(Fork { at, fact, .. }) = fork else { return false };
        fact.into_iter().for_each(|(term, range)| self.learn(term, range));
        self.at = at;
        true
    }

    /// Whether these words and the dice are just as they were when an earlier round began. This is Brent's method.
    pub fn has_come_round(&mut self, words: &Range<usize>, work: &mut Work<'_>) -> Result<bool> {
        let ((writes, dice), mut seen) = (self.at.checkpoint, HashSet::default());
        work.spend(self.old_words.len() - writes)?;
        let mut firsts =
            self.old_words[writes..].iter().filter(|it| words.contains(&(it.0 as usize)) && seen.insert(it.0));
        let is_same = self.at.rounds > 0 && dice == self.at.dice && firsts.all(|it| self.memory[it.0 as usize] == it.1);
        self.at.rounds += 1;
        if self.at.rounds.is_power_of_two() {
            self.at.checkpoint = (self.old_words.len(), self.at.dice);
        }
        Ok(is_same)
    }

    pub fn facts(&self) -> Facts {
        let first_known = self.old_ranges.iter().filter(|(_, old)| *old == Interval::ALL);
        let mut facts: Vec<_> = first_known.map(|&(term, _)| (term, self.ranges[term])).collect();
        facts.sort_unstable_by_key(|&(term, _)| term);
        facts.dedup();
        facts.into()
    }

    #[inline]
    pub fn read(&self, slot: Slot) -> Result<Value> {
        let value = checked(self.memory[slot as usize])?;
        match self.ranges[value.term].value() {
            Some(known) if value.term != ZERO => checked(Value::constant(known.saturating_add(value.offset))),
            _ => Ok(value),
        }
    }

    #[inline]
    pub fn write(&mut self, slot: Slot, value: Value) {
        self.old_words.push((slot, std::mem::replace(&mut self.memory[slot as usize], value)));
    }

    #[inline]
    pub fn range(&self, value: Value) -> Interval {
        self.ranges[value.term] + Interval::of(value.offset)
    }

    /// The value of a term that is known to be in a range.
    pub fn term(&mut self, term: Term, range: Interval) -> Value {
        let id = self.terms.id(term);
        self.ranges.resize(self.terms.len(), Interval::ALL);
        // If the two disagree, no fight takes this path, and either will do.
        self.learn(id, self.ranges[id].meet(range).unwrap_or(range));
        Value::of(id)
    }

    fn learn(&mut self, term: TermId, range: Interval) {
        self.old_ranges.push((term, std::mem::replace(&mut self.ranges[term], range)));
    }

    /// Whether a value is at most `limit` on this path.
    #[inline]
    pub fn is_at_most(&mut self, value: Value, limit: i64) -> bool {
        if value.term == ZERO {
            return value.offset <= limit;
        }
        let (range, limit) = (self.ranges[value.term], limit - value.offset);
        let (Some(below), above) = (range.meet(Interval::at_most(limit)), range.meet(Interval::at_least(limit + 1)))
        else {
            return false;
        };
        if let Some(above) = above {
            self.fork(self.at, Some((value.term, above)));
            self.learn(value.term, below);
        }
        true
    }

    pub fn is_zero(&mut self, value: Value) -> bool {
        !self.is_at_most(value, -1) && self.is_at_most(value, 0)
    }

    /// What a value is on this path. Each other possibility gets a path of its own.
    #[inline]
    pub fn pin(&mut self, value: Value) -> Result<i64> {
        if value.term == ZERO {
            return Ok(value.offset);
        }
        let range = self.range(value);
        if !range.has_at_most(MOST_CASES) {
            return Err(GaveUp::Unproved);
        }
        let least = checked(Value::constant(range.low))?.offset;
        self.is_at_most(value, least);
        Ok(least)
    }

    /// The same for an index into so many items, or `None` if it is outside them.
    #[inline]
    pub fn pin_index(&mut self, index: Value, len: usize) -> Result<Option<usize>> {
        let is_inside = !self.is_at_most(index, -1) && self.is_at_most(index, len as i64 - 1);
        is_inside.then(|| self.pin(index).map(|index| index as usize)).transpose()
    }

    /// The result of an operation. A comparison, a `min` and a `max` are decided by forking.
    #[inline]
    pub fn apply(&mut self, op: Arith, a: Value, b: Value) -> Result<Value> {
        let small = |a, b| op.small(a, b).map(Value::constant).ok_or(GaveUp::Unproved);
        let flag = |is_so: bool| Value::constant(is_so.into());
        let plus = |value: Value, offset| checked(Value { offset, ..value });
        match (op, a.as_constant(), b.as_constant()) {
            (_, Some(a), Some(b)) => small(a, b),
            (Arith::And | Arith::Or, ..) => small(self.pin(a)?, self.pin(b)?),
            (Arith::Le, ..) => self.is_in_order(a, b).map(flag),
            (Arith::Lt, ..) => Ok(flag(!self.is_in_order(b, a)?)),
            (Arith::Eq | Arith::Ne, ..) => {
                Ok(flag((self.is_in_order(a, b)? && self.is_in_order(b, a)?) == (op == Arith::Eq)))
            }
            (Arith::Min, ..) => Ok(if self.is_in_order(a, b)? { a } else { b }),
            (Arith::Max, ..) => Ok(if self.is_in_order(b, a)? { a } else { b }),
            (Arith::Add | Arith::Mul, Some(_), None) => self.apply(op, b, a),
            (Arith::Sub, ..) if a.term == b.term => checked(Value::constant(a.offset - b.offset)),
            (Arith::Add | Arith::Sub, _, Some(_)) => plus(a, small(a.offset, b.offset)?.offset),
            (Arith::Add | Arith::Sub, ..) => {
                plus(self.opaque(op, Value::of(a.term), Value::of(b.term)), small(a.offset, b.offset)?.offset)
            }
            (Arith::Mul, _, Some(1)) => Ok(a),
            (Arith::Mul, _, Some(_)) => plus(self.opaque(op, Value::of(a.term), b), small(a.offset, b.offset)?.offset),
            _ => Ok(self.opaque(op, a, b)),
        }
    }

    fn opaque(&mut self, op: Arith, a: Value, b: Value) -> Value {
        self.term(Term::Arith(op, a, b), Interval::apply(op, self.range(a), self.range(b)))
    }

    /// Whether `a <= b` on this path. Either way round, the fact is about the same term.
    fn is_in_order(&mut self, a: Value, b: Value) -> Result<bool> {
        let is_reversed = a.term < b.term;
        let difference = if is_reversed { self.apply(Arith::Sub, b, a)? } else { self.apply(Arith::Sub, a, b)? };
        Ok(if is_reversed { !self.is_at_most(difference, -1) } else { self.is_at_most(difference, 0) })
    }
}

/// The value, unless its constant is too large to follow.
#[inline]
pub fn checked(value: Value) -> Result<Value> {
    if value.offset.unsigned_abs() < TOO_LARGE { Ok(value) } else { Err(GaveUp::Unproved) }
}
