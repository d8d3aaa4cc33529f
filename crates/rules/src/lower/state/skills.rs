//! What skills cost, and skills that have been taken away.

use turnwright_ir::{BinaryOp, Operand};
use turnwright_syntax::{Mistake, Source, Span};

use crate::lower::value::{Type, Value};
use crate::lower::{Lowered, Lowerer};
use crate::world::Stat;

/// A stat of the user, or else a var.
struct Resource<'a> {
    stat: &'a Stat,
    is_var: bool,
    column: &'a str,
    span: &'a Span,
}

impl<'a> Lowerer<'a> {
    fn resources(&self) -> Lowered<Vec<Resource<'a>>> {
        let world = self.world;
        let all = world.roster.stats.iter().map(|stat| (stat, false)).chain(world.vars.iter().map(|var| (var, true)));
        let payable = all.filter(|(stat, _)| stat.is_number() && !stat.is_derived());
        let costs = world.tables[world.skills]
            .spec
            .columns
            .iter()
            .filter_map(|column| Some((column.name.strip_prefix("cost.")?, column)));
        let resource = |(name, column): (&str, &'a crate::data::Spec)| match payable
            .clone()
            .find(|(stat, _)| stat.spec.name == name)
        {
            Some((stat, is_var)) => Ok(Resource { stat, is_var, column: &column.name, span: &column.span }),
            None => Err(Mistake::unknown(
                &column.span,
                "stat or var",
                name,
                payable.clone().map(|(stat, _)| &stat.spec.name),
            )
            .into()),
        };
        costs.map(resource).collect()
    }

    /// What a skill takes of a resource, and how much of it there is.
    fn price(&mut self, unit: &Value, skill: &Value, resource: &Resource<'_>) -> Lowered<Option<(Operand, Operand)>> {
        let cost = self.within(
            |context| context.setting.mode = crate::file::Mode::Pure,
            |this| this.row_field(skill, resource.column, resource.span),
        )?;
        let cost = self.operand(&cost, &Type::Number, resource.span)?;
        if cost == 0.into() {
            return Ok(None);
        }
        let (stat, span) = (resource.stat, resource.span);
        let held = if resource.is_var {
            self.read_var(stat, span)?
        } else {
            self.unit_field(unit, &stat.spec.name, false, span)?
        };
        Ok(Some((cost, held.part())))
    }

    pub(in crate::lower) fn can_pay(&mut self, unit: &Value, skill: &Value) -> Lowered<Value> {
        let mut all = Operand::from(1);
        for resource in self.resources()? {
            if let Some((cost, held)) = self.price(unit, skill, &resource)? {
                let held = self.code.binary(BinaryOp::Max, held, 0);
                let enough = self.code.binary(BinaryOp::Le, cost, held);
                all = self.code.and(all, enough);
            }
        }
        Ok(Value::flag(all))
    }

    pub(in crate::lower) fn pay(&mut self, unit: &Value, skill: &Value) -> Lowered<()> {
        for resource in self.resources()? {
            let Some((cost, held)) = self.price(unit, skill, &resource)? else { continue };
            let (due, span) = (self.code.binary(BinaryOp::Ne, cost.clone(), 0), resource.span);
            self.guarded(&due, &mut |this| {
                let left = Value::number(this.code.binary(BinaryOp::Sub, held.clone(), cost.clone()));
                match resource.is_var {
                    true => this.write_var(resource.stat, left, span, span)?,
                    false => this.write_stat(unit, &resource.stat.spec.name, left, span, span)?,
                }
                Ok(Value::NOTHING)
            })?;
        }
        Ok(())
    }

    pub(in crate::lower) fn taken_away(&self) -> Lowered<Vec<usize>> {
        let world = self.world;
        let row = |name: &String| {
            let unknown = || {
                Mistake::unknown(&Source::whole("--without", name), "skill", name, world.skill_names_and_labels())
                    .into()
            };
            world.names.find(name).and_then(|name| world.skill_named(name)).ok_or_else(unknown)
        };
        self.options.without.iter().map(row).collect()
    }

    pub(in crate::lower) fn is_taken_away(&mut self, skill: &Value) -> Lowered<Operand> {
        Ok(self.taken_away()?.into_iter().fold(0.into(), |any, row| {
            let same = self.code.binary(BinaryOp::Eq, skill.part(), row as i64);
            self.code.binary(BinaryOp::Or, any, same)
        }))
    }
}
