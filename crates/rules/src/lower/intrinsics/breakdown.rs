//! Intrinsics that count for a batch's breakdown. In any other program they do nothing.

use super::intrinsics;
use crate::lower::value::Value;
use crate::lower::{Lowered, Lowerer};

intrinsics! {
    /// What the prelude can have counted.
    Count {
        Hit = _count_hit(what, source, target, amount);
        Absorbed = _count_absorbed(status, amount);
        Turn = _count_turn(unit);
        LostTurn = _count_lost_turn(unit) [status];
        EmptyRound = _count_empty_round();
        Holding = _count_holding(status, step);
        FightLength = _count_fight_length(unit);
    }
}

impl Lowerer<'_> {
    pub(super) fn count_for_breakdown(&mut self, count: Count, args: &[Value]) -> Lowered<Value> {
        let number = |at: usize| args[at].part();
        match count {
            _ if !self.breaks_down() => {}
            Count::Hit => self.count_hit(&self.word(&args[0]), &args[1], &args[2], number(3))?,
            Count::Absorbed => self.count_absorbed(&args[0], number(1))?,
            Count::Turn => self.count_turn(&args[0])?,
            Count::LostTurn => self.count_lost_turn(&args[0], args.get(1))?,
            Count::EmptyRound => self.count_empty_round(),
            Count::Holding => self.count_holding(&args[0], number(1))?,
            Count::FightLength => self.count_fight_length(&args[0])?,
        }
        Ok(Value::NOTHING)
    }
}
