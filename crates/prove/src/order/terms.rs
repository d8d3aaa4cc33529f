//! Values that are written in terms of what a move starts from.

use foldhash::HashMap;
use turnwright_passes::{Arith, Pc, Slot};

/// The number of a term. Equal terms have one number, which is greater than those of their parts.
pub type TermId = usize;

/// The number 0, and also the dice as a move finds them.
pub const ZERO: TermId = 0;

/// A term plus a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub term: TermId,
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Zero,
    /// What this word held when the move began.
    Counter(Slot),
    Arith(Arith, Value, Value),
    Sqrt(Value),
    /// The dice so far, and one operand of the next roll.
    Given(TermId, Value),
    /// The outcome of the roll at this operation. It also stands for the dice after it.
    Roll(TermId, Pc),
}

/// How a term's value from the better of two positions compares with its value from the worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Same,
    NoLess,
    NoMore,
    Unknown,
}

/// For each ordered counter, whether the better position has more of it. The two agree in every other.
pub type Ordering = HashMap<Slot, bool>;

pub struct Terms {
    terms: Vec<Term>,
    ids: HashMap<Term, TermId>,
}

impl Value {
    #[inline]
    pub const fn constant(offset: i64) -> Value {
        Value { term: ZERO, offset }
    }

    pub fn of(term: TermId) -> Value {
        Value { term, offset: 0 }
    }

    #[inline]
    pub fn as_constant(self) -> Option<i64> {
        (self.term == ZERO).then_some(self.offset)
    }
}

impl Terms {
    pub fn new() -> Terms {
        Terms { terms: vec![Term::Zero], ids: HashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn id(&mut self, term: Term) -> TermId {
        *self.ids.entry(term).or_insert_with(|| {
            self.terms.push(term);
            self.terms.len() - 1
        })
    }

    /// The trend of every term. Both positions have the same dice.
    pub fn trends(&self, ordering: &Ordering) -> Vec<Trend> {
        let mut trends: Vec<Trend> = Vec::with_capacity(self.terms.len());
        for &term in &self.terms {
            trends.push(match term {
                Term::Zero => Trend::Same,
                Term::Counter(slot) => Trend::of(ordering, slot),
                Term::Arith(op, a, b) => match (op, trends[a.term], trends[b.term], b.as_constant()) {
                    (_, Trend::Same, Trend::Same, _) => Trend::Same,
                    (Arith::Add, a, b, _) => a.plus(b),
                    (Arith::Sub, a, b, _) => a.plus(b.reversed()),
                    (Arith::Mul | Arith::FloorDiv, a, _, Some(1..)) => a,
                    (Arith::Mul, a, _, Some(..=0)) => a.reversed(),
                    _ => Trend::Unknown,
                },
                Term::Sqrt(a) => trends[a.term],
                Term::Given(dice, a) if trends[a.term] == Trend::Same => trends[dice],
                Term::Given(..) => Trend::Unknown,
                Term::Roll(dice, _) => trends[dice],
            });
        }
        trends
    }
}

impl Trend {
    /// That of a counter.
    pub fn of(ordering: &Ordering, slot: Slot) -> Trend {
        ordering.get(&slot).map_or(Trend::Same, |&more| if more { Trend::NoLess } else { Trend::NoMore })
    }

    fn plus(self, other: Trend) -> Trend {
        match (self, other) {
            (Trend::Same, trend) | (trend, Trend::Same) => trend,
            _ if self == other => self,
            _ => Trend::Unknown,
        }
    }

    fn reversed(self) -> Trend {
        match self {
            Trend::NoLess => Trend::NoMore,
            Trend::NoMore => Trend::NoLess,
            other => other,
        }
    }
}
