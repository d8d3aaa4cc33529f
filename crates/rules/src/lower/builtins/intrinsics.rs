//! What the prelude can ask of the lowering. No game can call these.

use std::rc::Rc;

use turnwright_ir::{BinaryOp, Inst};
use turnwright_syntax::Span;
use turnwright_syntax::ast::Expr;

use crate::lower::prelude;
use crate::lower::value::{Among, List, Type, Value};
use crate::lower::{Halt, Lowered, Lowerer, Style};
use crate::{FailureKind, Purpose};

impl Lowerer<'_> {
    pub(super) fn intrinsic(&mut self, name: &str, args: &[Expr], span: &Span) -> Lowered<Option<Value>> {
        let args = args.iter().map(|arg| self.expr(arg)).collect::<Lowered<Vec<_>>>()?;
        let word = args.iter().find_map(|arg| self.known_text(arg)).unwrap_or_default().to_owned();
        self.instances.context_reads += usize::from(matches!(name, "_actor" | "_skill"));
        match self.question(name, &args, &word) {
            Some(answer) => Ok(Some(Value::truth(answer))),
            None => match self.description(name, &args, &word)? {
                Some(value) => Ok(Some(value)),
                None => self.action(name, &args, &word, span),
            },
        }
    }

    /// Flags that are known on loading.
    fn question(&mut self, name: &str, args: &[Value], word: &str) -> Option<bool> {
        let (world, setting) = (self.world, self.context.setting);
        Some(match (name, args) {
            ("_has", [Value::Node(node), _]) => node.get(word).is_some(),
            ("_has_stat", _) => world.roster.stat(word).is_some(),
            ("_given", _) => world.roster.stat(word).is_some_and(|stat| !stat.values.cells().is_empty()),
            ("_hooked", _) => world
                .root
                .all("statuses")
                .iter()
                .chain([&world.root])
                .any(|owner| owner.get("on").is_some_and(|on| !on.all(word).is_empty())),
            ("_ever", [Value::Store(store)]) => self.ever_changes(store.array),
            ("_may_repeat_skills", _) => world.may_repeat_skills(),
            ("_resumed", _) => self.options.start.is_some(),
            ("_is_small", _) => self.is_small(),
            ("_summons", _) => world.roster.slots > world.roster.starting || !world.roster.summons.is_empty(),
            ("_deferred", _) => setting.deferred,
            ("_held", _) => setting.held,
            ("_muted", _) => setting.muted,
            ("_logs", _) => self.logs(),
            ("_explains_menus", _) => matches!(self.options.purpose, Purpose::Result | Purpose::Log),
            ("_keeps_secrets", _) => self.keeps_secrets(),
            _ => return None,
        })
    }

    /// Parts of the game and of its state.
    fn description(&mut self, name: &str, args: &[Value], word: &str) -> Lowered<Option<Value>> {
        let (world, index) = (self.world, |value: &Value| value.known().unwrap_or(0) as usize);
        let nodes = |nodes: &mut dyn Iterator<Item = &std::sync::Arc<crate::file::Node>>| {
            Value::List(List::plain(nodes.cloned().map(Value::Node)))
        };
        Ok(Some(match (name, args) {
            ("_side" | "_members" | "_starting_count" | "_no_unit", [side]) if side.known().is_none() => {
                return self.refuse(&self.site, "the side must be known");
            }
            ("_side", [side]) => Value::Node(world.root.all("sides")[index(side)].clone()),
            ("_members", [side]) => Value::List(self.members(index(side))?),
            ("_starting_count", [side]) => Value::count(
                world.roster.members(index(side)).partition_point(|&slot| slot < world.roster.starting as i64),
            ),
            ("_everyone", _) => Value::List(self.everyone()?),
            ("_slots", _) => Value::count(world.roster.slots),
            ("_starting", _) => Value::count(world.roster.starting),
            ("_slot", [unit]) => Value::number(unit.parts().remove(0)),
            ("_rank", [unit]) => self.rank(unit),
            ("_no_unit", sides) => Value::Scalar(
                Type::Unit(Among { mask: sides.first().map_or(0, |it| Among::bit(index(it))), none: true }),
                (-1).into(),
            ),
            ("_some", [value]) => self.some(value)?,
            ("_actor", _) => self.context.actor.clone(),
            ("_skill", _) => self.skill(&self.context.skill.clone(), &world.root.span)?,
            ("_statuses_with", _) => nodes(
                &mut world
                    .root
                    .all("statuses")
                    .iter()
                    .filter(|it| it.get("on").is_some_and(|on| !on.all(word).is_empty())),
            ),
            ("_all_tactics", _) => {
                nodes(&mut world.tactics.iter().filter(|(name, _)| self.may_be_followed(name)).map(|(_, node)| node))
            }
            ("_tactics", _) => world
                .tactics
                .iter()
                .find(|(name, _)| name == word)
                .map_or(Value::none(), |(_, node)| Value::Node(node.clone())),
            ("_name_of", [Value::Node(node)]) => self.name(
                world
                    .tactics
                    .iter()
                    .find(|(_, other)| std::sync::Arc::ptr_eq(node, other))
                    .map_or("", |(name, _)| name),
            ),
            ("_entries", [Value::Node(node)]) => {
                Value::List(List::plain(node.children().iter().map(|it| self.name(&it.name)).collect::<Vec<_>>()))
            }
            ("_skills_with", _) => {
                let column = format!("_{word}_index");
                let rows = world.skill_column(&column).enumerate().filter(|&(_, index)| index >= 0);
                Value::List(List::plain(rows.map(|(row, _)| Value::row(world.skills, row))))
            }
            ("_skills_named", [named]) => {
                let (site, one) = (self.site.clone(), named.type_of().map(|_| List::plain([named.clone()])));
                let list = one.map_or_else(|| self.as_list(named.clone(), &site), Ok)?;
                Value::List(self.collect(&list, &mut |this, item| {
                    let skill = this.skill(&item, &site)?;
                    let missing = this.is_none(&skill);
                    let there = this.code.not(missing);
                    Ok(List::of(vec![(there, if skill.known() == Some(-1) { skill } else { this.some(&skill)? })]))
                })?)
            }
            ("_holding", [unit, Value::Node(status)]) => Value::Holding(Rc::new(unit.clone()), status.clone()),
            ("_alive", _) => Value::Store(self.alive()),
            ("_per_unit" | "_cells", [Value::List(parts), blank, size @ ..]) => {
                let count = size.first().map_or(1, index);
                Value::Store(self.prelude_store(parts, blank, name == "_per_unit", count)?)
            }
            ("_list", [_, example, room]) => Value::Pile(self.pile(word, example, index(room))),
            ("_shows_menus", _) => Value::flag(self.shows_menus()),
            ("_in_playout", _) => Value::flag(self.in_playout()),
            ("_rounds_begun", _) => Value::number(self.rounds_begun()),
            ("_round_for_limit", _) => Value::number(self.round_for_limit()),
            ("_numbered", [list]) => {
                let list = self.as_list(list.clone(), &self.site.clone())?;
                Value::List(self.numbered(&list)?)
            }
            ("_item", [list, at]) => {
                let list = self.as_list(list.clone(), &self.site.clone())?;
                self.item(&list, at.parts().remove(0))?
            }
            ("_is_free", [side]) => {
                let free = self.options.free.iter().fold(0.into(), |any, &free| {
                    let same = self.code.binary(BinaryOp::Eq, side.parts().remove(0), free as i64);
                    self.code.binary(BinaryOp::Or, any, same)
                });
                Value::flag(if self.style == Style::TypeCheck { self.code.variable(free).into() } else { free })
            }
            ("_is_taken_away", [skill]) => Value::flag(self.is_taken_away(skill)?),
            ("_can_pay", [unit, skill]) => self.can_pay(unit, skill)?,
            _ => return Ok(None),
        }))
    }

    fn action(&mut self, name: &str, args: &[Value], word: &str, span: &Span) -> Lowered<Option<Value>> {
        let site = self.site.clone();
        match (name, args) {
            ("_refuse", [_, help @ ..]) => {
                let help = help.first().and_then(|help| self.known_text(help)).map(String::from);
                return Err(turnwright_syntax::Mistake { help, ..self.mistake(span, word) }.into());
            }
            ("_needs_choice", [unit]) => {
                let shown = [unit.clone(), self.unit_field(unit, "side", false, span)?];
                self.failure(
                    FailureKind::NeedsChoice,
                    None,
                    "{} has a choice to make, and {} has no tactics for it",
                    &shown,
                )?;
            }
            ("_pause", _) => self.pause(word),
            ("_choose", [side, count]) => return self.choose(side, count, span).map(Some),
            // Where a rule reads the round, no position ever comes round again.
            ("_repeats", _) if self.checked.read_by_rules.contains("rounds") => return Ok(Some(Value::truth(false))),
            ("_repeats", _) => {
                self.found.has_stalemates = true;
                return Ok(Some(Value::flag(self.code.define(|to| Inst::Repeats { to }))));
            }
            ("_count_round", _) => self.count_round(),
            ("_write", [unit, before, wanted, _]) => return self.write_hp(unit, before, wanted, word).map(Some),
            ("_keep_in_bounds", [unit, Value::Node(status)]) => {
                let layers = ["add", "increase", "multiply", "set"].map(|layer| status.all(layer));
                let changed: Vec<&str> = layers.into_iter().flatten().map(|stat| &*stat.name).collect();
                self.keep_in_bounds(unit, &changed, &site)?
            }
            ("_trigger", [Value::Node(trigger), actor, reacts]) => {
                self.trigger(trigger, actor, reacts.known() == Some(1))?;
            }
            ("_pay", [unit, skill]) => self.pay(unit, skill)?,
            ("_tally", [_, unit, amount]) => self.tally(word, unit, amount)?,
            ("_credit", [_, holder, Value::Node(status)]) => self.credit(word, holder, status),
            ("_set_fields", [Value::Holding(unit, status), Value::Record(fields)]) => {
                fields
                    .iter()
                    .try_for_each(|(field, value)| self.write_holding(unit, status, field, value.clone(), &site))?;
            }
            ("_reset_fields", [Value::Holding(unit, status)]) => self.reset_holding(unit, status)?,
            ("_incarnate", [unit, side, what, Value::Record(stats)]) => {
                self.incarnate(unit, side.known().unwrap_or(0) as usize, what, stats)?
            }
            ("_push", [Value::Pile(pile), item]) => {
                self.change(span)?;
                let used = self.load(pile.used, 0.into(), Among::ANY);
                let len = self.code.variable(used);
                self.append(pile, len, &List::plain([item.clone()]), false)?;
            }
            ("_is_full", [Value::Pile(pile)]) => {
                let used = self.load(pile.used, 0.into(), Among::ANY);
                return Ok(Some(Value::flag(self.code.binary(BinaryOp::Le, pile.room as i64, used))));
            }
            ("_clear", [Value::Pile(pile)]) => {
                self.code.push(Inst::Store { array: pile.used, index: 0.into(), value: 0.into() })
            }
            ("_finish", [winner, reason]) => self.finish_fight(winner, reason, span)?,
            ("_conclude", [winner, reason]) => self.conclude(winner, reason)?,
            _ => return Ok(None),
        }
        Ok(Some(Value::NOTHING))
    }

    /// The ending is lowered once, in a setting of its own, whatever it is called from.
    fn finish_fight(&mut self, winner: &Value, reason: &Value, span: &Span) -> Lowered<()> {
        self.change(span)?;
        if self.context.setting.ending {
            return self.refuse(span, "the fight is already decided here");
        }
        let winner = self.operand(winner, &Type::Side, span)?;
        let args = vec![Value::Scalar(Type::Side, self.code.variable(winner).into()), reason.clone()];
        let ending = |context: &mut crate::lower::Context| {
            let setting = &mut context.setting;
            (setting.depth, setting.deferred, setting.held, setting.muted, setting.unordered) =
                (0, true, false, false, false);
            (setting.ending, context.actor, context.skill) = (true, Value::none(), Value::none());
        };
        let active = std::mem::take(&mut self.active);
        let ended = self.within(ending, |this| match this.shared(prelude::known("_ending"), true, &args)? {
            Some(value) => Ok(value),
            None => this.prelude("_ending", args),
        });
        self.active = active;
        ended.and(Err(Halt::Gone))
    }
}
