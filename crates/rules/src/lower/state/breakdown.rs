//! What a batch adds up for each unit and status, if it is asked for a breakdown.

use turnwright_ir::{ArrayId, BinaryOp, Operand, Role, UnaryOp};

use crate::lower::value::{Among, Value};
use crate::lower::{Lowered, Lowerer};
use crate::{BreakdownTallies, Purpose};

impl Lowerer<'_> {
    pub(in crate::lower) fn breaks_down(&self) -> bool {
        self.options.purpose == Purpose::Batch && self.options.breakdown
    }

    pub(in crate::lower) fn breakdown_tallies(&mut self) -> BreakdownTallies {
        BreakdownTallies {
            direct_damage: self.tally_array("direct damage"),
            direct_healing: self.tally_array("direct healing"),
            damage: self.by_cause("damage", Role::Tally),
            healing: self.by_cause("healing", Role::Tally),
            shielding: self.by_cause("shielding", Role::Tally),
            damage_taken: self.by_cause("damage taken", Role::Tally),
            healing_taken: self.by_cause("healing taken", Role::Tally),
            absorbed: self.by_cause("absorbed", Role::Tally),
            turns: self.by_cause("turns", Role::Tally),
            lost_turns: self.by_cause("lost turns", Role::Tally),
            time_held: self.by_cause("time held", Role::Tally),
        }
    }

    /// `what` is `damage` or `healing`. It is credited to the same unit as in the batch's other tallies.
    pub(in crate::lower) fn count_hit(
        &mut self,
        what: &str,
        source: &Value,
        target: &Value,
        amount: Operand,
    ) -> Lowered<()> {
        let (cause, credit, target) = (self.context.cause.clone(), self.tally_cell(source), self.slot(target)?.0);
        self.tally_by_cause(&format!("{what} taken"), target, cause.clone(), amount.clone());
        let is_credited = self.code.binary(BinaryOp::Le, 0, credit.clone());
        let is_direct = self.code.binary(BinaryOp::Eq, cause.clone(), 0);
        let direct = &mut |this: &mut Self| {
            let array = this.tally_array(&format!("direct {what}"));
            this.accumulate(array, credit.clone(), amount.clone());
            Ok(Value::NOTHING)
        };
        let by_status = &mut |this: &mut Self| {
            let giver = this.slot_of_tally_cell(credit.clone());
            this.tally_by_cause(what, giver, cause.clone(), amount.clone());
            Ok(Value::NOTHING)
        };
        self.guarded(&is_credited, &mut |this| this.branch(is_direct.clone(), direct, by_status)).map(drop)
    }

    /// What a status took off a hit is credited to whoever applied it, or else to its holder.
    pub(in crate::lower) fn count_absorbed(&mut self, status: &Value, amount: Operand) -> Lowered<()> {
        let ((entry, held), cause) = (self.held(status)?, self.cause_of(Some(status))?);
        let (holder, cell) = (self.slot(&held.holder)?.0, self.status_cell(status)?.0);
        let credit = self.appliers(entry).map_or((-1).into(), |appliers| self.load(appliers, cell, Among::ANY));
        let (is_credited, applier) =
            (self.code.binary(BinaryOp::Le, 0, credit.clone()), self.slot_of_tally_cell(credit));
        let giver = self.code.select(is_credited, applier, holder.clone());
        self.tally_by_cause("shielding", giver, cause.clone(), amount.clone());
        self.tally_by_cause("absorbed", holder, cause, amount);
        Ok(())
    }

    pub(in crate::lower) fn count_turn(&mut self, unit: &Value) -> Lowered<()> {
        let (slot, clock) = (self.slot(unit)?.0, self.clock("now"));
        self.accumulate(clock, 0.into(), 1.into());
        self.tally_by_cause("turns", slot, 0.into(), 1.into());
        Ok(())
    }

    pub(in crate::lower) fn count_lost_turn(&mut self, unit: &Value, status: Option<&Value>) -> Lowered<()> {
        let (slot, cause) = (self.slot(unit)?.0, self.cause_of(status)?);
        self.tally_by_cause("lost turns", slot, cause, 1.into());
        Ok(())
    }

    /// A round in which nobody took a turn counts as one turn, so that a game with no turns has uptimes too.
    pub(in crate::lower) fn count_empty_round(&mut self) {
        let (clock, last_round, now) = (self.clock("now"), self.clock("last round"), self.now());
        let began = self.load(last_round, 0.into(), Among::ANY);
        let least = self.code.binary(BinaryOp::Add, began, 1);
        let now = self.code.binary(BinaryOp::Max, now, least);
        self.store(clock, 0.into(), now.clone(), Among::ANY);
        self.store(last_round, 0.into(), now, Among::ANY);
    }

    /// A unit gains (1) or loses (-1) an instance of a status. Time is added up only then, so a turn costs nothing for
    /// the statuses that are held, and instances that overlap count once.
    pub(in crate::lower) fn count_holding(&mut self, status: &Value, step: Operand) -> Lowered<()> {
        let ((_, held), cause, now) = (self.held(status)?, self.cause_of(Some(status))?, self.now());
        let (instances, changed) = (self.by_cause("instances", Role::Note), self.by_cause("changed", Role::Note));
        let slot = self.slot(&held.holder)?.0;
        let cell = self.cause_cell(slot.clone(), cause.clone());
        let [count, since] = [instances, changed].map(|array| self.load(array, cell.clone(), Among::ANY));
        let (was_held, elapsed) =
            (self.code.binary(BinaryOp::Lt, 0, count), self.code.binary(BinaryOp::Sub, now.clone(), since));
        let time = self.code.select(was_held, elapsed, 0.into());
        self.tally_by_cause("time held", slot, cause, time);
        self.store(changed, cell.clone(), now, Among::ANY);
        self.accumulate(instances, cell, step);
        Ok(())
    }

    pub(in crate::lower) fn count_fight_length(&mut self, unit: &Value) -> Lowered<()> {
        let (slot, now) = (self.slot(unit)?.0, self.now());
        self.tally_by_cause("time held", slot, 0.into(), now);
        Ok(())
    }

    fn tally_by_cause(&mut self, what: &str, slot: Operand, cause: Operand, amount: Operand) {
        let (array, cell) = (self.by_cause(what, Role::Tally), self.cause_cell(slot, cause));
        self.accumulate(array, cell, amount);
    }

    fn by_cause(&mut self, what: &str, role: Role) -> ArrayId {
        let cells = self.world.roster.slots * (self.world.statuses.all.len() + 1);
        self.state_array(&format!("breakdown.{what}"), role, 0, cells, 0.into())
    }

    fn cause_cell(&mut self, slot: Operand, cause: Operand) -> Operand {
        let row = self.code.binary(BinaryOp::Mul, slot, self.world.statuses.all.len() as i64 + 1);
        self.code.binary(BinaryOp::Add, row, cause)
    }

    fn slot_of_tally_cell(&mut self, cell: Operand) -> Operand {
        let row = self.code.binary(BinaryOp::Div, cell, self.world.tables[self.world.skills].table.rows as i64 + 1);
        self.code.unary(UnaryOp::Floor, row)
    }

    /// A count of the fight's turns.
    fn clock(&mut self, name: &str) -> ArrayId {
        self.state_array(&format!("breakdown.{name}"), Role::Note, 0, 1, 0.into())
    }

    fn now(&mut self) -> Operand {
        let clock = self.clock("now");
        self.load(clock, 0.into(), Among::ANY)
    }
}
