//! Checks what no fight can reach, such as a trigger on healing in a game where nothing heals yet.

use std::collections::HashSet;
use std::sync::Arc;

use super::code::reached;
use super::value::{Among, Type, Value};
use super::{Lowered, Lowerer};
use crate::data::Column;
use crate::file::{Formula, Node};

/// The effects that the type check of the fight has been through.
#[derive(Default)]
pub(super) struct Coverage {
    seen: HashSet<usize>,
    is_complete: bool,
}

impl Coverage {
    /// Whether to lower this effect: any of the fight's, and after that only those that the fight missed.
    pub fn needs(&mut self, effect: &Formula) -> bool {
        if !self.is_complete {
            self.seen.insert(std::ptr::from_ref(effect) as usize);
        }
        !self.is_complete || self.missed(effect)
    }

    fn missed(&self, effect: &Formula) -> bool {
        !self.seen.contains(&(std::ptr::from_ref(effect) as usize))
    }
}

impl Lowerer<'_> {
    pub(super) fn check_unreached(&mut self) -> Lowered<()> {
        self.coverage.is_complete = true;
        let world = self.world;
        if world.roster.slots == 0 {
            return Ok(());
        }
        let skills = &world.tables[world.skills];
        if let Some(Column::Formulas { distinct, .. }) =
            skills.spec.column("do").map(|at| &skills.table.fields[at].values)
            && distinct.iter().any(|effect| !effect.text.is_empty() && self.coverage.missed(effect))
        {
            self.rehearse(|this, unit| {
                let any_skill = Type::Row(world.skills, Among { mask: u64::MAX, none: false });
                let skill = Value::Scalar(any_skill, this.code.reg().into());
                this.prelude("_perform", vec![unit.clone(), skill, unit])
            })?;
        }
        for owner in world.statuses.entries.iter().map(|entry| &entry.node).chain([&world.root]) {
            for hook in owner.all("on") {
                let triggers = owner.get("on").map_or(&[][..], |on| on.all(&hook.name));
                if triggers.iter().filter_map(|it| it.formula("do")).any(|effect| self.coverage.missed(effect)) {
                    self.rehearse_hook(owner, &hook.name)?;
                }
            }
        }
        for stat in world.roster.stats.iter().filter(|stat| stat.is_derived()) {
            self.rehearse(|this, unit| this.unit_field(&unit, &stat.spec.name, false, &stat.spec.span))?;
        }
        Ok(())
    }

    /// `owner` is the game or a status.
    fn rehearse_hook(&mut self, owner: &Arc<Node>, hook: &str) -> Lowered<()> {
        self.rehearse(|this, unit| {
            let [amount, name, side] =
                [Type::Number, Type::Name, Type::Side].map(|of| Value::Scalar(of, this.code.reg().into()));
            let (unit, nothing) = (|| unit.clone(), || Value::NOTHING);
            let (function, args) = match hook {
                "fight_end" => return Ok(Value::NOTHING),
                "wave" => ("_announce", vec![side, amount]),
                "apply" | "tick" | "expire" | "remove" => {
                    let entry = this.world.statuses.entry(&owner.name).map_or(0, |entry| entry.index);
                    let status = super::value::HeldStatus::of(unit(), entry, 0.into()).into();
                    ("_tell", vec![status, nothing(), nothing(), unit()])
                }
                _ if hook.starts_with("incoming_") || hook.starts_with("outgoing_") => {
                    ("_adjusted", vec![this.name("damage"), unit(), unit(), unit(), amount, name])
                }
                _ => (
                    "_fire",
                    vec![
                        unit(),
                        unit(),
                        unit(),
                        unit(),
                        amount,
                        name.clone(),
                        name,
                        Value::List(super::value::List::plain([unit()])),
                    ],
                ),
            };
            let hook = this.name(hook);
            this.prelude(function, [hook].into_iter().chain(args).collect())
        })
    }

    /// Lowers `body` for any unit, into code that is thrown away.
    fn rehearse(&mut self, body: impl FnOnce(&mut Self, Value) -> Lowered<Value>) -> Lowered<()> {
        self.code = self.code.sibling();
        let unit = Value::Scalar(Type::Unit(Among { mask: u64::MAX, none: false }), self.code.reg().into());
        reached(body(self, unit)).map(drop)
    }
}
