//! What a batch adds up for each unit and skill. What a status does as it ticks goes to whoever applied it.

use turnwright_ir::{ArrayId, BinaryOp, Operand, Role};

use crate::Purpose;
use crate::lower::value::{Among, Value};
use crate::lower::{Lowered, Lowerer};
use crate::world::StatusEntry;

impl Lowerer<'_> {
    pub(in crate::lower) fn tally_array(&mut self, what: &str) -> ArrayId {
        let cells = self.world.roster.slots * (self.world.tables[self.world.skills].table.rows + 1);
        self.state_array(&format!("tally.{what}"), Role::Tally, 0, cells, 0.into())
    }

    /// The cell for a unit and the skill in use, or -1 for no unit.
    pub(super) fn tally_cell(&mut self, unit: &Value) -> Operand {
        let (skills, skill) = (self.world.tables[self.world.skills].table.rows as i64, self.context.skill.clone());
        let (nobody, no_skill) = (self.is_none(unit), self.is_none(&skill));
        let column = self.code.select(no_skill, skills.into(), skill.part());
        let row = self.code.binary(BinaryOp::Mul, unit.part(), skills + 1);
        let (cell, ticking) = (self.code.binary(BinaryOp::Add, row, column), self.credit_array("", 1));
        let credited = if nobody == 0.into() { 0.into() } else { self.load(ticking, 0.into(), Among::ANY) };
        self.code.select(nobody, credited, cell)
    }

    fn credit_array(&mut self, status: &str, len: usize) -> ArrayId {
        self.state_array(&format!("credit.{status}"), Role::Note, 0, len, (-1).into())
    }

    pub(in crate::lower) fn tally(&mut self, what: &str, unit: &Value, amount: &Value) -> Lowered<()> {
        if self.options.purpose != Purpose::Batch {
            return Ok(());
        }
        let (array, cell, nobody) = (self.tally_array(what), self.tally_cell(unit), self.is_none(unit));
        let counts = if nobody == 0.into() { 1.into() } else { self.code.binary(BinaryOp::Le, 0, cell.clone()) };
        let add = &mut |this: &mut Self| {
            this.accumulate(array, cell.clone(), amount.part());
            Ok(Value::NOTHING)
        };
        self.guarded(&counts, add).map(drop)
    }

    /// `step` is `applied`, `ticking` or `ticked`.
    pub(in crate::lower) fn credit(&mut self, step: &str, status: &Value) -> Lowered<()> {
        let (entry, _) = self.held(status)?;
        let Some(appliers) = self.appliers(entry) else { return Ok(()) };
        let (ticking, (cell, _)) = (self.credit_array("", 1), self.status_cell(status)?);
        let (array, index, value) = match step {
            "applied" => (appliers, cell, self.tally_cell(&self.context.actor.clone())),
            "ticking" => (ticking, 0.into(), self.load(appliers, cell, Among::ANY)),
            _ => (ticking, 0.into(), (-1).into()),
        };
        self.store(array, index, value, Among::ANY);
        Ok(())
    }

    /// The tally cell of whoever applied each of an entry's statuses, if they are credited with anything.
    pub(super) fn appliers(&mut self, entry: &StatusEntry) -> Option<ArrayId> {
        let has = |hook| entry.node.get("on").is_some_and(|on| !on.all(hook).is_empty());
        let is_credited = has("tick") || has("incoming_damage") && self.breaks_down();
        (is_credited && self.options.purpose == Purpose::Batch)
            .then(|| self.credit_array(&entry.node.name, self.world.roster.slots * entry.room))
    }
}
