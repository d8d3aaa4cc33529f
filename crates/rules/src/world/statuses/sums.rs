//! Which of a listed entry's formulas can be summed as statuses come and go, in place of on each read.

use std::collections::HashSet;
use std::sync::Arc;

use turnwright_syntax::ast::{Expr, ExprKind, Operator};

use super::StatusTable;
use crate::data::{Column, Item};
use crate::file::{Formula, Mode, Node};
use crate::world::World;

/// The names that such a formula can see, and whose values change. A table may hold the same words.
const MAY_CHANGE: [&str; 15] = [
    "self", "target", "source", "skill", "amount", "kind", "changed", "targets", "side", "wave", "winner", "reason",
    "units", "round", "rounds",
];

/// These run for one status, and never for a whole list.
const OWN_HOOKS: [&str; 4] = ["apply", "tick", "expire", "remove"];

const ARITHMETIC: [&str; 7] = ["min", "max", "floor", "ceil", "round", "abs", "clamp"];

/// The entry with the conditions that a status must meet to silence, to give immunity or to act on a hook, under the
/// key `may`. A unit that holds no status which meets one needn't go through its list.
pub(super) fn with_conditions(written: Arc<Node>) -> Arc<Node> {
    let keys = ["silences", "immune_to"].map(|key| Some((key, first_condition(&written.formula(key)?.body)?.clone())));
    let hooks = written.all("on").iter().map(|hook| Some((&*hook.name, any_guard(hook.children())?)));
    let hooks = hooks.filter(|hook| hook.as_ref().is_some_and(|(name, _)| !OWN_HOOKS.contains(name)));
    keys.into_iter().chain(hooks).flatten().fold(written.clone(), |entry, (key, body)| {
        let formula = Formula { text: body.span.text().into(), body, mode: Mode::Pure, internal: false };
        Arc::new(entry.with_formula(&["may", key], formula))
    })
}

/// What must hold for any of these triggers to act, if they are made of nothing but `if` with no `else`.
fn any_guard(triggers: &[Arc<Node>]) -> Option<Expr> {
    let mut guards = Vec::new();
    for trigger in triggers {
        let body = &trigger.formula("do")?.body;
        for statement in if let ExprKind::Block(all) = &body.kind { &all[..] } else { std::slice::from_ref(body) } {
            let ExprKind::If(condition, _, None) = &statement.kind else { return None };
            guards.push(first_condition(condition).unwrap_or(condition).clone());
        }
    }
    guards
        .into_iter()
        .reduce(|a, b| Expr { span: a.span.clone(), kind: ExprKind::Binary(Operator::Or, a.into(), b.into()) })
}

fn first_condition(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Block(body) if body.len() == 1 => first_condition(&body[0]),
        ExprKind::Binary(Operator::And, first, _) => first_condition(first).or(Some(first)),
        _ => None,
    }
}

impl World {
    pub(super) fn summed_keys(&self, entry: &Node, table: Option<&StatusTable>) -> HashSet<String> {
        let modifiers = ["add", "increase", "may"].into_iter().flat_map(|layer| {
            entry.all(layer).iter().map(move |modifier| (format!("{layer}.{}", modifier.name), modifier))
        });
        let flags = ["stuns", "taunts"].into_iter().filter_map(|key| Some((key.to_owned(), entry.get(key)?)));
        let is_fixed = |node: &Node| match node.as_formula() {
            Some(formula) => !formula.body.any(&mut |part| !self.is_fixed_for_a_status(part, entry, table)),
            None => matches!(node.kind, crate::file::NodeKind::Flag(true)),
        };
        modifiers.chain(flags).filter(|(_, node)| is_fixed(node)).map(|(key, _)| key).collect()
    }

    /// Whether a part of a formula turns only on its own parts, the params, and a status's row and stacks.
    fn is_fixed_for_a_status(&self, part: &Expr, entry: &Node, table: Option<&StatusTable>) -> bool {
        let is_declared = |section, name| self.root.get(section).is_some_and(|all| all.get(name).is_some());
        match &part.kind {
            ExprKind::Number(_) | ExprKind::Flag(_) | ExprKind::None | ExprKind::Text(_) | ExprKind::List(_) => true,
            ExprKind::Negate(_) | ExprKind::Not(_) | ExprKind::Binary(..) | ExprKind::If(..) | ExprKind::Block(_) => {
                true
            }
            ExprKind::Name(name) if ["status", "stacks"].contains(&&**name) => true,
            ExprKind::Name(name) => match self.param(name).map(|param| &self.tables[param].spec) {
                _ if MAY_CHANGE.contains(&&**name) || is_declared("vars", name) || is_declared("measures", name) => {
                    false
                }
                Some(param) => !param.is_table && param.columns[0].item != Item::Formula,
                None => self.names.find(name).is_some(),
            },
            ExprKind::Field(owner, field) => {
                let is_own = matches!(&owner.kind, ExprKind::Name(name) if name == "status")
                    && entry.get("fields").is_none_or(|fields| fields.get(&field.text).is_none());
                let sheet = table.map(|table| &self.tables[table.index]);
                let column = sheet.and_then(|sheet| Some(&sheet.table.fields[sheet.spec.column(&field.text)?]));
                is_own && column.is_some_and(|column| !matches!(column.values, Column::Formulas { .. }))
            }
            ExprKind::Call(call) => {
                ARITHMETIC.contains(&&*call.name.text) && !self.params.rules.0.functions.contains_key(&call.name.text)
            }
            _ => false,
        }
    }
}
