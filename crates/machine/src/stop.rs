//! Why a machine stops.

use turnwright_ir::{ArrayId, FailureId, Pause, Pool};
use turnwright_number::Number;

/// Why [`Machine::run`](crate::Machine::run) came back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The program paused. Run again to go on.
    Pause(Pause),
    /// It needs an [answer](crate::Machine::answer) from `0..count`.
    Choice {
        /// How many options there are: at least 1.
        count: usize,
    },
    /// It needs the outcome of [a roll](crate::Machine::roll) as an answer.
    Roll,
    /// The event buffer is full. [Drain it](crate::Machine::drain_events) and run again.
    Events,
    /// The fuel is used up. Add some and run again.
    OutOfFuel,
    /// The fight is over.
    Ended,
    /// The fight can't go on.
    Failed(Fault),
}

/// Why a fight can't go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The rules failed, in a way that the front end can describe.
    Rules {
        /// Which way.
        failure: FailureId,
        /// Its arguments.
        args: Vec<Number>,
    },
    /// A number outgrew [`MAX_BITS`](turnwright_number::MAX_BITS).
    TooManyBits,
    /// A roll has more than [`MAX_DICE`](crate::MAX_DICE) dice, or is put to the caller with a sum past 64 bits.
    TooManyDice,
    /// The fight turned on a cell that a position had left out. Start again with this array
    /// [kept](crate::Reduction::kept).
    ReadForgotten(ArrayId),
    /// The program broke a precondition of the IR, which is a bug in the front end.
    Broken,
}

/// A roll that waits for its outcome. It has at least two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Roll {
    /// The outcome is the sum, from `count` to `count * sides`.
    Dice {
        /// How many dice: at least 1.
        count: i64,
        /// The sides of each: at least 2.
        sides: i64,
    },
    /// The outcome is 1 with this chance, which is strictly between 0 and 1, and otherwise 0.
    Chance(Number),
    /// The outcome is how many tries succeed, from 0 to `count`.
    Successes {
        /// How many tries: at least 1.
        count: i64,
        /// The chance of each, which is strictly between 0 and 1.
        chance: Number,
    },
    /// The outcome is the sum of the dice that are kept.
    Pool(Pool),
    /// The outcome is an index, in proportion to its weight. Some weights may be 0.
    Weighted(Vec<Number>),
}

/// The two numbers that make a simple [`Roll`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RollTerms {
    /// A top and a bottom, which may share a factor.
    Chance([i64; 2]),
    /// How many dice there are, and their sides.
    Dice([i64; 2]),
}

impl RollTerms {
    /// How many outcomes the roll has.
    #[inline]
    pub fn outcomes(self) -> i64 {
        match self {
            RollTerms::Chance(_) => 2,
            RollTerms::Dice([count, sides]) => count.saturating_mul(sides - 1).saturating_add(1),
        }
    }
}
