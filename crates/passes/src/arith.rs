//! Operations on two numbers.

use turnwright_ir::BinaryOp;
use turnwright_number::Number;

/// An operation on two numbers: those of the IR, and two that integer code needs in place of fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arith {
    Add,
    Sub,
    Mul,
    /// The exact quotient. Integer code has none.
    Div,
    /// The floor of the quotient.
    FloorDiv,
    Mod,
    /// The greatest common divisor of two whole numbers.
    Gcd,
    Min,
    Max,
    Eq,
    Ne,
    Lt,
    Le,
    And,
    Or,
}

impl Arith {
    /// The result, or `None` if a divisor is 0.
    pub fn exact(self, a: &Number, b: &Number) -> Option<Number> {
        let op = match self {
            Arith::FloorDiv => return Some(a.checked_div(b)?.floor()),
            Arith::Gcd => {
                let common = b.checked_div(&a.checked_div(b)?.denominator())?;
                return Some((-&common).max(common));
            }
            Arith::Add => BinaryOp::Add,
            Arith::Sub => BinaryOp::Sub,
            Arith::Mul => BinaryOp::Mul,
            Arith::Div => BinaryOp::Div,
            Arith::Mod => BinaryOp::Mod,
            Arith::Min => BinaryOp::Min,
            Arith::Max => BinaryOp::Max,
            Arith::Eq => BinaryOp::Eq,
            Arith::Ne => BinaryOp::Ne,
            Arith::Lt => BinaryOp::Lt,
            Arith::Le => BinaryOp::Le,
            Arith::And => BinaryOp::And,
            Arith::Or => BinaryOp::Or,
        };
        op.apply(a, b)
    }

    /// The result in machine integers, or `None` where only [`exact`](Arith::exact) can tell.
    #[inline(always)]
    pub fn small(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Arith::Add => a.checked_add(b),
            Arith::Sub => a.checked_sub(b),
            Arith::Mul => a.checked_mul(b),
            Arith::Div => None,
            Arith::FloorDiv => (b > 0).then(|| a.div_euclid(b)),
            Arith::Mod => (b > 0).then(|| a.rem_euclid(b)),
            Arith::Gcd => Some(b / Number::ratio(a, b).filter(|_| b > 0)?.to_small()?.1),
            Arith::Min => Some(a.min(b)),
            Arith::Max => Some(a.max(b)),
            Arith::Eq => Some((a == b).into()),
            Arith::Ne => Some((a != b).into()),
            Arith::Lt => Some((a < b).into()),
            Arith::Le => Some((a <= b).into()),
            Arith::And => Some(a & b),
            Arith::Or => Some(a | b),
        }
    }

    /// Whether it compares its operands.
    pub fn is_comparison(self) -> bool {
        matches!(self, Arith::Eq | Arith::Ne | Arith::Lt | Arith::Le)
    }

    pub(crate) fn commutes(self) -> bool {
        use Arith::*;
        matches!(self, Add | Mul | Min | Max | Eq | Ne | And | Or)
    }

    /// The comparison that holds just when this one doesn't, with its operands.
    pub(crate) fn negated<T>(self, a: T, b: T) -> Option<(Arith, T, T)> {
        match self {
            Arith::Eq => Some((Arith::Ne, a, b)),
            Arith::Ne => Some((Arith::Eq, a, b)),
            Arith::Lt => Some((Arith::Le, b, a)),
            Arith::Le => Some((Arith::Lt, b, a)),
            _ => None,
        }
    }
}

impl From<BinaryOp> for Arith {
    fn from(op: BinaryOp) -> Arith {
        match op {
            BinaryOp::Add => Arith::Add,
            BinaryOp::Sub => Arith::Sub,
            BinaryOp::Mul => Arith::Mul,
            BinaryOp::Div => Arith::Div,
            BinaryOp::Mod => Arith::Mod,
            BinaryOp::Min => Arith::Min,
            BinaryOp::Max => Arith::Max,
            BinaryOp::Eq => Arith::Eq,
            BinaryOp::Ne => Arith::Ne,
            BinaryOp::Lt => Arith::Lt,
            BinaryOp::Le => Arith::Le,
            BinaryOp::And => Arith::And,
            BinaryOp::Or => Arith::Or,
        }
    }
}
