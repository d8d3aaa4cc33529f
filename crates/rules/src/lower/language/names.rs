//! What a bare name means. The nearest wins: locals, then the game's own names, then those built in, and last dice such as `D6`.

use turnwright_syntax::ast::{Dice, Word};
use turnwright_syntax::{Mistake, Span};

use super::Local;
use crate::data::ParamKind;
use crate::lower::value::{List, Type, Value};
use crate::lower::{Lowered, Lowerer, Style};
use crate::model::Ambient;
use crate::name_help::UnknownName;

const BUILT_IN: [&str; 5] = ["units", "sides", "skills", "round", "rounds"];

impl Lowerer<'_> {
    pub(super) fn lookup(&mut self, name: &str, span: &Span) -> Lowered<Value> {
        if let Some(local) = self.frame.local(name) {
            return self.read_local(local.clone());
        }
        if !self.frame.internal
            && let Some(value) = self.game_name(name, span)?
        {
            return Ok(value);
        }
        match name {
            "sides" => Ok(Value::List(List::plain(
                (0..self.world.side_names().len() as i64).map(|side| Value::Scalar(Type::Side, side.into())),
            ))),
            "units" | "round" | "rounds" if self.style == Style::Constant => {
                self.refuse(span, format!("`{name}` isn't known on loading"))
            }
            "units" => self.prelude("all_units", Vec::new()),
            "skills" => Ok(Value::Table(self.world.skills)),
            "round" | "rounds" => Ok(self.read_counter("rounds")),
            "_game" if self.frame.internal => Ok(Value::Node(self.world.root.clone())),
            "_nothing" if self.frame.internal => Ok(Value::NOTHING),
            _ => match Dice::parse(name).filter(|_| self.world.roster.stat(name).is_none()) {
                Some(Ok(dice)) => self.written_dice(&dice, span),
                Some(Err(why)) => Err(self.mistake(span, why).help("write the count too, as in `1d6ro<3`").into()),
                None => Err(self.unknown_name(name, span).into()),
            },
        }
    }

    pub(super) fn read_local(&mut self, local: Local) -> Lowered<Value> {
        match local {
            Local::Fixed(value) => Ok(value),
            Local::Watched(value, was_read) => {
                was_read.set(true);
                Ok(value)
            }
            Local::Variable(of, regs) => {
                Ok(of.assemble(&mut regs.into_iter().map(|reg| self.code.variable(reg.into()).into())))
            }
            Local::List(scratch, len) => {
                let len = self.code.variable(len.into());
                let list = self.filled(&scratch, len.into(), scratch.item.sides());
                self.copied(&[list]).map(Value::List)
            }
        }
    }

    fn game_name(&mut self, name: &str, span: &Span) -> Lowered<Option<Value>> {
        let world = self.world;
        if let Some(Local::Fixed(unit)) = self.frame.local("self").filter(|_| self.frame.bare_stats).cloned() {
            let is_stat = match unit {
                Value::Scalar(Type::Row(table, _), _) => {
                    name != "side" && world.tables[table].spec.column(name).is_some()
                }
                _ => world.roster.stat(name).is_some_and(|stat| stat.given),
            };
            if is_stat {
                return self.field(unit, name, span).map(Some);
            }
        }
        // A goal asks about the measures, so there they come before the params.
        let measure = world.root.get("measures").and_then(|all| all.get(name));
        let measure =
            measure.filter(|node| self.style != Style::Constant && (node.flag("total") || self.may_report(node)));
        Ok(Some(if let Some(measure) = measure {
            self.measure(measure)?
        } else if let Some(param) = world.param(name) {
            self.param(param, span)?
        } else if let Some(var) = world.vars.iter().find(|var| var.spec.name == name) {
            self.read_var(var, span)?
        } else if let Some(side) = world.side_names().iter().position(|side| side == name) {
            Value::Scalar(Type::Side, (side as i64).into())
        } else if world.words.contains(name) {
            self.name(name)
        } else {
            return Ok(None);
        }))
    }

    fn param(&mut self, index: usize, span: &Span) -> Lowered<Value> {
        let sheet = &self.world.tables[index];
        match sheet.spec.kind {
            ParamKind::Book => {
                self.refuse(span, format!("`{}` is a file's path, which no rule can read", sheet.spec.name))
            }
            ParamKind::Record => Ok(Value::row(index, 0)),
            _ if sheet.spec.is_table => Ok(Value::Table(index)),
            _ if sheet.is_unset() => Ok(Value::none()),
            _ => self.row_field(&Value::row(index, 0), &sheet.spec.name, span),
        }
    }

    /// `params.x`, `sides.x` and `measures.x`, which tell apart things that share a name.
    pub(super) fn grouped(&mut self, group: &str, field: &Word) -> Lowered<Option<Value>> {
        let (world, name) = (self.world, &*field.text);
        if !["params", "sides", "measures"].contains(&group)
            || self.frame.local(group).is_some()
            || world.param(group).is_some()
        {
            return Ok(None);
        }
        let nodes = world.root.all(group);
        let names = nodes.iter().map(|node| node.text("name").unwrap_or(&node.name));
        let Some(index) = names.clone().position(|other| other == name) else {
            return Err(Mistake::unknown(&field.span, group.trim_end_matches('s'), name, names).into());
        };
        Ok(Some(match group {
            "params" => self.param(index, &field.span)?,
            "sides" => Value::Scalar(Type::Side, (index as i64).into()),
            _ if self.style == Style::Constant => return self.refuse(&field.span, "a measure isn't known on loading"),
            _ => self.measure(&nodes[index])?,
        }))
    }

    pub(super) fn unknown_name(&self, name: &str, span: &Span) -> Mistake {
        let world = self.world;
        let declared =
            ["params", "vars", "measures"].into_iter().flat_map(|key| world.root.all(key)).map(|node| &*node.name);
        let mut words: Vec<&str> = world.words.iter().map(String::as_str).collect();
        words.sort_unstable();
        let locals = self.frame.locals.iter().map(|(name, _)| &**name);
        let known =
            locals.chain(declared).chain(world.side_names().iter().map(|it| &**it)).chain(words).chain(BUILT_IN);
        let unknown = UnknownName {
            name,
            is_stat: world.roster.stat(name).is_some(),
            is_function: world.params.rules.0.functions.contains_key(name),
            seen: Ambient::NAMES.into_iter().filter(|name| self.frame.local(name).is_some()).collect(),
        };
        unknown.explain(Mistake::unknown(&self.place(span), "name", name, known), world)
    }
}
