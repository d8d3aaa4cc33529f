//! Blocks that change how the code inside them runs.

use turnwright_ir::{Inst, Operand, Role, Terminator};
use turnwright_syntax::Mistake;
use turnwright_syntax::ast::{Call, Expr, ExprKind};

use crate::file::{Mode, Node};
use crate::lower::value::{Among, Type, Value};
use crate::lower::{Context, Halt, Lowered, Lowerer, Nest, Style};

/// How many triggers and skills may be inside each other.
const LONGEST_CHAIN: usize = 16;
/// What a round costs of the budget, beside its loops.
const STEPS_A_ROUND: u32 = 8;

impl Lowerer<'_> {
    pub(in crate::lower) fn special_block(&mut self, call: &Call, body: &Expr) -> Lowered<Value> {
        let args = call.args.iter().map(|arg| self.expr(arg)).collect::<Lowered<Vec<_>>>()?;
        let (name, internal) = (&*call.name.text, self.frame.internal);
        let plainly = |this: &mut Self, change: fn(&mut Context)| this.within(change, |this| this.expr(body));
        match (name, &args[..]) {
            ("settle_after", []) => {
                self.within(|context| context.setting.deferred = true, |this| this.fenced(body))?;
                self.prelude("_settle_unless_deferred", Vec::new())
            }
            ("together", []) => {
                self.within(
                    |context| (context.setting.deferred, context.setting.held) = (true, true),
                    |this| this.fenced(body),
                )?;
                self.prelude("_release", Vec::new())
            }
            ("acting", [unit]) => {
                let unit = self.convert(unit, &Type::Unit(Among::ANY), &call.args[0].span)?;
                self.with_local("self", unit.clone(), |this| {
                    this.within(|context| context.actor = unit, |this| this.expr(body))
                })
            }
            ("_deferring", []) if internal => plainly(self, |context| context.setting.deferred = true),
            ("_unordered", []) if internal => plainly(self, |context| context.setting.unordered = true),
            ("_pure", []) if internal => plainly(self, |context| context.setting.mode = Mode::Pure),
            ("_deciding", []) if internal => plainly(self, |context| context.setting.mode = Mode::Tactic),
            ("_nested", [what, counts]) if internal => {
                let (nest, step) =
                    (Nest::named(self.known_text(what).unwrap_or_default()), u8::from(counts.known() == Some(1)));
                let deeper = |context: &mut Context| {
                    let level = &mut context.setting.nesting[nest as usize];
                    *level = (*level + step).min(2);
                };
                self.within(deeper, |this| this.expr(body))
            }
            ("_as", [actor, skill]) if internal => self.within(
                |context| (context.actor, context.skill, context.cause) = (actor.clone(), skill.clone(), 0.into()),
                |this| this.expr(body),
            ),
            ("_caused_by", [cause]) if internal => {
                let cause = if self.tracks_causes() { cause.part() } else { 0.into() };
                self.within(|context| context.cause = cause, |this| this.expr(body))
            }
            ("_effect_of", [skill]) if internal => {
                let link = if self.facts.chained { self.row_name(skill) } else { Value::none() };
                self.chained(&link, |this| this.expr(body))
            }
            ("_specialise", [skill]) if internal => self.specialised(&call.args[0], skill, body),
            ("_forever", []) if internal => {
                let head = self.code.fall_through();
                self.code.push(Inst::Spend(STEPS_A_ROUND));
                self.expr(body)?;
                self.code.end(self.code.current, Terminator::Jump(head));
                Err(Halt::Gone)
            }
            _ => {
                Err(Mistake::unknown(&call.name.span, "block", name, ["together", "settle_after", "acting(unit)"])
                    .into())
            }
        }
    }

    /// Runs a trigger's script. `actor` is the source of any damage that it deals, and `cause` is its status.
    pub(in crate::lower) fn trigger(
        &mut self,
        trigger: &Node,
        actor: &Value,
        cause: Operand,
        is_reaction: bool,
    ) -> Lowered<()> {
        let link = self.name(trigger.path.trim_start_matches("statuses."));
        self.site = trigger.span.clone();
        let change = |context: &mut Context| {
            (context.actor, context.skill, context.cause) = (actor.clone(), Value::none(), cause);
            context.setting.muted |= is_reaction && !trigger.flag("chain");
        };
        let script = trigger.formula("do");
        self.within(change, |this| {
            this.chained(&link, |this| script.map_or(Ok(Value::NOTHING), |it| this.effect(it, None)))
        })?;
        self.prelude("_after_script", Vec::new()).map(drop)
    }

    /// Lowers `body` one link further down a chain of triggers and skills.
    fn chained(&mut self, link: &Value, body: impl FnOnce(&mut Self) -> Lowered<Value>) -> Lowered<Value> {
        let depth = self.context.setting.depth;
        // A search that stops inside a chain must keep its links, to name them.
        let chain = self.facts.chained.then(|| self.state_array("chain", Role::Clock, 0, LONGEST_CHAIN, (-1).into()));
        if depth == LONGEST_CHAIN {
            self.stale |= !std::mem::replace(&mut self.facts.chained, true);
            let read = |array| {
                (0..depth as i64)
                    .map(|at| self.code.define(|to| Inst::Load { to, array, index: at.into() }))
                    .collect::<Vec<Operand>>()
            };
            let links: Vec<Value> =
                chain.map(read).into_iter().flatten().map(|name| Value::Scalar(Type::Name, name)).collect();
            let message =
                format!("triggers have set each other off {depth} deep: {}", vec!["{}"; links.len()].join(" → "));
            return self.fail(&self.site.clone(), &message, &links);
        }
        if let Some(array) = chain {
            self.code.push(Inst::Store { array, index: (depth as i64).into(), value: link.part() });
        }
        self.within(|context| context.setting.depth += 1, body)
    }

    /// Lowers `body` for each skill that a local can be, with the local known, where there is room for that.
    fn specialised(&mut self, local: &Expr, skill: &Value, body: &Expr) -> Lowered<Value> {
        match (&local.kind, skill) {
            (ExprKind::Name(name), &Value::Scalar(Type::Row(table, among), ref row))
                if self.style == Style::Inline && skill.known().is_none() =>
            {
                let cases: Vec<_> =
                    (0..self.world.tables[table].table.rows).map(|row| Among::has(among, row).then_some(row)).collect();
                self.switch(row.clone(), &cases, &mut |this, row| {
                    this.with_local(name, Value::row(table, row), |this| this.expr(body))
                })
            }
            _ => self.expr(body),
        }
    }
}
