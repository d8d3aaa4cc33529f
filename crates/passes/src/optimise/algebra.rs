//! The laws of arithmetic and logic that make an operation cheaper, or needless.

use turnwright_number::Number;

use super::fold::{Folder, Output};
use crate::Arith;
use crate::graph::{Op, Value};

/// How deeply a flag is searched for a part that makes no difference.
const MAX_CONJUNCTION: usize = 3;

impl Folder<'_> {
    /// The result, where it is one of the operands or a constant.
    pub fn identity(&self, op: Arith, a: Value, b: Value) -> Option<Value> {
        let (left, right) = (self.range(a), self.range(b));
        match (op, b) {
            (Arith::Add | Arith::Sub | Arith::Or, Value::Int(0)) => Some(a),
            (Arith::Mul | Arith::And, Value::Int(1)) => Some(a),
            (Arith::FloorDiv, Value::Int(1)) => Some(a),
            (Arith::Ne, Value::Int(0)) | (Arith::Eq, Value::Int(1)) if self.whole && left.is_flag() => Some(a),
            (Arith::Min | Arith::Max | Arith::And | Arith::Or, _) if a == b => Some(a),
            (Arith::Sub | Arith::Ne | Arith::Lt, _) if a == b => Some(Value::Int(0)),
            (Arith::Eq | Arith::Le, _) if a == b => Some(Value::Int(1)),
            (Arith::Min, _) if left.high <= right.low => Some(a),
            (Arith::Min, _) if right.high <= left.low => Some(b),
            (Arith::Max, _) if left.high <= right.low => Some(b),
            (Arith::Max, _) if right.high <= left.low => Some(a),
            (Arith::And | Arith::Or, _) if self.out.is_made_with(b, op, a) => Some(b),
            (Arith::And | Arith::Or, _) if self.out.is_made_with(a, op, b) => Some(a),
            (Arith::And, _) if self.whole && self.out.implies(a, b) => Some(a),
            (Arith::And, _) if self.whole && self.out.implies(b, a) => Some(b),
            _ => None,
        }
    }

    /// The result by cheaper arithmetic.
    pub fn rewrite(&mut self, op: Arith, a: Value, b: Value) -> Option<Value> {
        let (op, a, b) = match (op, self.out.recent_source(a), b) {
            (Arith::Div, ..) => {
                let inverse = Number::ONE.checked_div(&self.constants.number(b)?)?;
                (Arith::Mul, a, self.constants.value(inverse))
            }
            (Arith::Sub, _, _) if a == Value::Int(1) && self.whole && self.range(b).is_flag() => {
                (Arith::Eq, b, Value::Int(0))
            }
            (Arith::Eq, Some((inner, x, y)), Value::Int(0)) => inner.negated(x, y)?,
            (Arith::Add | Arith::Mul, Some((inner, x, Value::Int(y))), Value::Int(z)) if inner == op => {
                (op, x, Value::Int(op.small(y, z)?))
            }
            (Arith::Add, Some((Arith::Sub, x, Value::Int(y))), Value::Int(z)) => (op, x, Value::Int(z.checked_sub(y)?)),
            (Arith::Add, ..) if let Some([flag, Value::Int(-1), Value::Int(0)]) = self.out.recent_selection(b) => {
                (Arith::Sub, a, flag)
            }
            (Arith::FloorDiv, Some((Arith::Mul, x, Value::Int(y))), Value::Int(z)) if z > 0 && y % z == 0 => {
                (Arith::Mul, x, Value::Int(y / z))
            }
            (Arith::Eq | Arith::Ne | Arith::Lt | Arith::Le, Some((Arith::Add, x, Value::Int(y))), Value::Int(z)) => {
                (op, x, Value::Int(z.checked_sub(y)?))
            }
            (Arith::Sub, Some((Arith::Add, x, y)), _) if x == b => return Some(y),
            (Arith::Or, ..) if let Some(simpler) = self.unless(a, b, MAX_CONJUNCTION) => (Arith::Or, a, simpler),
            _ => match (op, self.out.recent_source(b)) {
                (Arith::Sub, Some((Arith::Sub, x, y))) if x == a => return Some(y),
                (Arith::Lt | Arith::Le, Some((Arith::Add, x, Value::Int(y)))) if let Value::Int(z) = a => {
                    (op, Value::Int(z.checked_sub(y)?), x)
                }
                (Arith::Add, Some((Arith::Mul, x, Value::Int(-1)))) => (Arith::Sub, a, x),
                (Arith::Sub, Some((Arith::FloorDiv, x, y))) if a == Value::Int(0) => return self.ceiling(x, y),
                _ => return None,
            },
        };
        self.inst(Op::Arith(op), &[a, b])
    }

    /// A simpler flag that agrees with `flag` wherever `other` is 0.
    fn unless(&mut self, other: Value, flag: Value, depth: usize) -> Option<Value> {
        let (Arith::And, x, y) = self.out.recent_source(flag).filter(|_| depth > 0)? else { return None };
        [(x, y), (y, x)].into_iter().find_map(|(part, rest)| {
            if self.out.are_opposite(part, other) {
                return Some(rest);
            }
            let part = self.unless(other, part, depth - 1)?;
            Some(self.arith(Arith::And, part, rest))
        })
    }

    /// `-floor(negated / divisor)` as `floor((divisor - 1 + x) / divisor)`, if `negated` is `-x`.
    fn ceiling(&mut self, negated: Value, divisor: Value) -> Option<Value> {
        let (Arith::Sub, Value::Int(0), x) = self.out.recent_source(negated)? else { return None };
        if !self.whole || self.range(divisor).low <= 0 {
            return None;
        }
        let most = self.arith(Arith::Add, divisor, Value::Int(-1));
        let dividend = match self.out.recent_source(x) {
            // The constants then meet, which saves a check for overflow.
            Some((Arith::Sub, constant @ Value::Int(_), rest)) => {
                let most = self.arith(Arith::Add, most, constant);
                self.arith(Arith::Sub, most, rest)
            }
            _ => self.arith(Arith::Add, x, most),
        };
        Some(self.arith(Arith::FloorDiv, dividend, divisor))
    }
}

impl Output {
    /// Whether `whole` is the result of `op` on `part` and something else.
    fn is_made_with(&self, whole: Value, op: Arith, part: Value) -> bool {
        self.source(whole).is_some_and(|(inner, x, y)| inner == op && (x == part || y == part))
    }

    /// Whether two flags always differ.
    fn are_opposite(&self, a: Value, b: Value) -> bool {
        let negated = self.source(a).and_then(|(op, x, y)| op.negated(x, y));
        negated.is_some_and(|negated| negated == (Arith::Ne, b, Value::Int(0)) || Some(negated) == self.source(b))
    }

    /// Whether one comparison of a whole number with a constant makes another hold.
    fn implies(&self, a: Value, b: Value) -> bool {
        let both = self.tested(a).zip(self.tested(b));
        both.is_some_and(|((x, a), (y, b))| x == y && b.0 <= a.0 && a.1 <= b.1)
    }

    /// The whole number that a flag tests, and the least and the greatest that pass.
    fn tested(&self, flag: Value) -> Option<(Value, (i128, i128))> {
        let (value, low, high) = match self.source(flag)? {
            (op @ (Arith::Lt | Arith::Le), Value::Int(c), x) => {
                (x, i128::from(c) + i128::from(op == Arith::Lt), i128::MAX)
            }
            (op @ (Arith::Lt | Arith::Le), x, Value::Int(c)) => {
                (x, i128::MIN, i128::from(c) - i128::from(op == Arith::Lt))
            }
            _ => return None,
        };
        let (value, step) = match self.source(value) {
            Some((Arith::Add, x, Value::Int(step))) => (x, i128::from(step)),
            _ => (value, 0),
        };
        let moved = |end: i128| if end == i128::MIN || end == i128::MAX { end } else { end - step };
        Some((value, (moved(low), moved(high))))
    }
}
