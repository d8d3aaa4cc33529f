//! Which of a listed entry's formulas can be summed as statuses come and go, in place of on each read.

use std::collections::HashSet;
use std::sync::Arc;

use turnwright_syntax::ast::{Expr, ExprKind, Operator};

use super::StatusTable;
use crate::data::{Column, Item};
use crate::file::{Formula, Node};
use crate::world::World;

/// The names that such a formula can see, and whose values change. A table may hold the same words.
const MAY_CHANGE: [&str; 6] = ["self", "skill", "changed", "units", "round", "rounds"];

const ARITHMETIC: [&str; 7] = ["min", "max", "floor", "ceil", "round", "abs", "clamp"];

/// The entry with a key for the first condition of its `silences` and its `immune_to`. Those two turn on a skill or
/// another status, and so can't be summed. But a unit that holds nothing that meets the first condition is free of both.
pub(super) fn with_first_conditions(mut entry: Arc<Node>) -> Arc<Node> {
    for (key, first_key) in [("silences", "may silence"), ("immune_to", "may bar")] {
        if let Some(formula) = entry.formula(key).cloned()
            && let Some(first) = first_condition(&formula.body)
        {
            entry =
                Arc::new(entry.with_formula(
                    &[first_key],
                    Formula { body: first.clone(), text: formula.text.clone(), ..*formula },
                ));
        }
    }
    entry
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
        let modifiers = ["add", "increase"].into_iter().flat_map(|layer| {
            entry.all(layer).iter().map(move |modifier| (format!("{layer}.{}", modifier.name), modifier))
        });
        let flags = ["stuns", "taunts", "may silence", "may bar"]
            .into_iter()
            .filter_map(|key| Some((key.to_owned(), entry.get(key)?)));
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
                _ if is_declared("vars", name) || is_declared("measures", name) => false,
                Some(param) => !param.is_table && param.columns[0].item != Item::Formula,
                None => self.names.find(name).is_some() && !MAY_CHANGE.contains(&&**name),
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
