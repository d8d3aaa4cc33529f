//! Which status's trigger is running, so that a log and a breakdown can put damage and healing down to it.
//!
//! A cause is a status's place in [`Legend::statuses`](crate::Legend::statuses), from 1. It is 0 for no status.

use turnwright_ir::{BinaryOp, Operand};

use crate::Purpose;
use crate::lower::value::{Among, Type, Value};
use crate::lower::{Lowered, Lowerer};
use crate::world::StatusEntry;

impl Lowerer<'_> {
    /// Where nothing needs the cause it is always 0, and costs no code.
    pub(in crate::lower) fn tracks_causes(&self) -> bool {
        let is_logged = self.options.purpose == Purpose::Log && self.world.format().logs_causes();
        (is_logged || self.breaks_down()) && !self.world.statuses.all.is_empty()
    }

    /// The cause that stands for a held status, or for none.
    pub(in crate::lower) fn cause_of(&mut self, status: Option<&Value>) -> Lowered<Operand> {
        let Some(status) = status.filter(|_| self.tracks_causes()) else { return Ok(0.into()) };
        let ((entry, _), world) = (self.held(status)?, self.world);
        let size = |entry: &StatusEntry| entry.table.as_ref().map_or(1, |table| world.tables[table.index].table.rows);
        let earlier: usize = world.statuses.entries[..entry.index].iter().map(size).sum();
        let row = match entry.table {
            Some(_) => self.prelude("_row", vec![status.clone()])?.part(),
            None => 0.into(),
        };
        Ok(self.code.binary(BinaryOp::Add, row, earlier as i64 + 1))
    }

    /// A `damage` or `heal` event, which names the status that caused it if one did.
    pub(super) fn emit_hit(&mut self, name: &str, fields: &[(&str, Value)]) -> Lowered<()> {
        let is_plain = self.code.binary(BinaryOp::Eq, self.context.cause.clone(), 0);
        let plain = &mut |this: &mut Self| this.emit(name, fields).map(|()| Value::NOTHING);
        let with_status = &mut |this: &mut Self| {
            let status = this.name_of_cause();
            this.emit(name, &[fields, &[("status", status)]].concat()).map(|()| Value::NOTHING)
        };
        self.branch(is_plain, plain, with_status).map(drop)
    }

    fn name_of_cause(&mut self) -> Value {
        let array = self.memory.find("cause names").unwrap_or_else(|| {
            let statuses = self.world.statuses.all.iter();
            let names: Vec<i64> = [-1].into_iter().chain(statuses.map(|status| self.intern(&status.name))).collect();
            self.data_array("cause names", &names.into())
        });
        Value::Scalar(Type::Name, self.load(array, self.context.cause.clone(), Among::ANY))
    }
}
