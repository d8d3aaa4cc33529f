//! Where the order that `shuffle` or `sample` gives can end up, so that a thinker can be kept from seeing it.
//!
//! The order is followed from name to name through every script at once. Locals that share a name are taken for one,
//! which can only hide more.

use std::collections::HashSet;

use turnwright_syntax::ast::{Call, Expr, ExprKind, Operator};

use super::{Game, Stat, World};
use crate::data::Column;
use crate::file::Node;

const SHUFFLING: [&str; 2] = ["shuffle", "sample"];
/// The functions whose result is in the order of their first argument.
const ORDER_KEEPING: [&str; 7] = ["drop", "without", "filter", "map", "flat_map", "reverse", "unique"];

/// What a game does with the orders that it draws.
#[derive(Default)]
pub(crate) struct Shuffles {
    /// The stats, vars, locals and functions that can hold or give such an order.
    names: HashSet<String>,
    /// Whether a script can hold one in a local or a loop, where no stored list shows it.
    pub are_held: bool,
}

impl Shuffles {
    /// Whether this is a list that can be in an order that no side has seen.
    pub fn reach(&self, stat: &Stat) -> bool {
        stat.most.is_some() && !stat.is_derived() && self.names.contains(&stat.spec.name)
    }
}

impl Game {
    /// Whether a side can have to choose while some list is in an order that it hasn't seen.
    pub fn hides_an_order(&self) -> bool {
        let (world, shuffles) = (self.world(), self.world().shuffles());
        shuffles.are_held || world.vars.iter().chain(&world.roster.stats).any(|stat| shuffles.reach(stat))
    }
}

impl World {
    pub fn shuffles(&self) -> &Shuffles {
        self.shuffles.get_or_init(|| {
            let functions = &self.params.rules.0.functions;
            let mut scripts: Vec<&Expr> = functions.values().map(|function| &function.body).collect();
            add_scripts(&self.root, &mut scripts);
            for field in self.tables.iter().flat_map(|sheet| &sheet.table.fields) {
                if let Column::Formulas { distinct, .. } = &field.values {
                    scripts.extend(distinct.iter().map(|formula| &formula.body));
                }
            }
            let mut flow = Flow { world: self, found: Shuffles::default() };
            loop {
                let known = flow.found.names.len();
                for script in &scripts {
                    script.any(&mut |expr| {
                        flow.follow(expr);
                        false
                    });
                }
                for (name, function) in functions {
                    let returns =
                        |expr: &Expr| matches!(&expr.kind, ExprKind::Return(Some(it)) if flow.is_shuffled(it));
                    if flow.is_shuffled(&function.body) || function.body.any(&mut |expr| returns(expr)) {
                        flow.found.names.insert(name.clone());
                    }
                }
                if flow.found.names.len() == known {
                    return flow.found;
                }
            }
        })
    }
}

fn add_scripts<'a>(node: &'a Node, scripts: &mut Vec<&'a Expr>) {
    scripts.extend(node.as_formula().map(|formula| &formula.body));
    node.children().iter().for_each(|child| add_scripts(child, scripts));
}

struct Flow<'a> {
    world: &'a World,
    found: Shuffles,
}

impl Flow<'_> {
    fn follow(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Assign { place, value, .. } => match name_of(place) {
                Some(name) if !self.is_stored(name) => self.hold(Some(name), value),
                Some(name) if self.is_shuffled(value) => _ = self.found.names.insert(name.into()),
                _ => {}
            },
            ExprKind::Let(binding, value) => self.hold(Some(&binding.name.text), value),
            ExprKind::For(_, list, _) => self.hold(None, list),
            ExprKind::Call(call) => {
                let Some(function) = self.world.params.rules.0.functions.get(&call.name.text) else { return };
                let params = function.params.iter().map(|(param, _)| &param.name);
                let named = call.named.iter().map(|(name, value)| (name, value));
                params.zip(&call.args).chain(named).for_each(|(name, value)| self.hold(Some(&name.text), value));
            }
            _ => {}
        }
    }

    /// A script keeps `value`, under this name if it has one.
    fn hold(&mut self, name: Option<&str>, value: &Expr) {
        let is_shuffled = self.is_shuffled(value);
        let shuffles = &mut |expr: &Expr| matches!(&expr.kind, ExprKind::Call(call) if is_shuffle(call));
        self.found.are_held |= is_shuffled || value.any(shuffles);
        self.found.names.extend(name.filter(|_| is_shuffled).map(String::from));
    }

    /// Whether it can give a list in an order that no side has seen.
    fn is_shuffled(&self, expr: &Expr) -> bool {
        // The first items of a stored list are dealt, as a hand is from a deck, and so are seen.
        let is_unseen_top = |list: &Expr| self.is_shuffled(list) && !name_of(list).is_some_and(|it| self.is_stored(it));
        match &expr.kind {
            ExprKind::Name(_) | ExprKind::Field(..) => {
                name_of(expr).is_some_and(|name| self.found.names.contains(name))
            }
            ExprKind::Call(call) => match (&*call.name.text, call.args.first()) {
                (name, _) if self.world.params.rules.0.functions.contains_key(name) => self.found.names.contains(name),
                ("take", Some(list)) => is_unseen_top(list),
                (name, Some(list)) if ORDER_KEEPING.contains(&name) => self.is_shuffled(list),
                _ => is_shuffle(call),
            },
            ExprKind::Index(list, keys) => match keys.first().map(|key| &key.kind) {
                Some(ExprKind::Binary(Operator::Range, low, _)) => match &low.kind {
                    ExprKind::Number(low) if low.is_zero() => is_unseen_top(list),
                    _ => self.is_shuffled(list),
                },
                _ => false,
            },
            ExprKind::Binary(Operator::Add | Operator::Otherwise, a, b) => self.is_shuffled(a) || self.is_shuffled(b),
            ExprKind::If(_, yes, no) => self.is_shuffled(yes) || no.as_ref().is_some_and(|no| self.is_shuffled(no)),
            ExprKind::Block(body) => body.last().is_some_and(|last| self.is_shuffled(last)),
            _ => false,
        }
    }

    fn is_stored(&self, name: &str) -> bool {
        self.world.vars.iter().chain(&self.world.roster.stats).any(|stat| stat.spec.name == name)
    }
}

fn is_shuffle(call: &Call) -> bool {
    SHUFFLING.contains(&&*call.name.text)
}

fn name_of(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name),
        ExprKind::Field(_, field) => Some(&field.text),
        _ => None,
    }
}
