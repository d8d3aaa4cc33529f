//! What a bare name means. The nearest wins: locals, then the game's own names, then those built in.

use turnwright_syntax::ast::{Dice, Expr, ExprKind, Word};
use turnwright_syntax::{Mistake, Span};

use crate::check::notes::Meaning;
use crate::check::types::{Rows, Type};
use crate::check::{Checker, Stage};
use crate::data::{Item, ParamKind};
use crate::model::{Ambient, Measure};

/// The names that every script sees, each with a sentence of help.
pub(super) const BUILT_IN: [(&str, &str); 5] = [
    ("units", "Every unit, dead ones included."),
    ("sides", "The sides, in order."),
    ("skills", "Every skill of the game."),
    ("round", "The number of this round, from 1."),
    ("rounds", "How many rounds have begun. It is the same as `round`."),
];

impl<'a> Checker<'a> {
    pub(super) fn lookup(&mut self, name: &str, span: &Span) -> Type {
        if let Some(found) = self.known_name(name, span) {
            return found;
        }
        match Dice::parse(name).filter(|_| !self.index.stats.contains_key(name)) {
            Some(Ok(_)) => {
                self.roll(span);
                Type::Number
            }
            Some(Err(why)) => self.refuse(|_| Mistake::at(span, why).help("write the count too, as in `1d6ro<3`")),
            None => self.refuse(|this| this.unknown_name(name, span)),
        }
    }

    pub(super) fn known_name(&mut self, name: &str, span: &Span) -> Option<Type> {
        if self.is_cursor(name) {
            return Some(self.note_symbols(|this| this.names_in_scope(span)));
        }
        let local = self.frame.local(name).map(|local| (Meaning::Local, local.of.clone()));
        let (meaning, found) = local.or_else(|| self.game_name(name, span)).or_else(|| self.built_in_name(name))?;
        self.notes.add_meaning(span, meaning);
        Some(found)
    }

    /// Whether a name means something of this script's own, which hides the game's.
    pub(in crate::check) fn is_local(&self, name: &str) -> bool {
        self.frame.local(name).is_some()
            || self.owner_of_bare_stat(name).is_some()
            || self.frame.scope.is_open && self.may_be_given(name)
    }

    fn game_name(&mut self, name: &str, span: &Span) -> Option<(Meaning, Type)> {
        if self.frame.is_internal {
            return None;
        }
        if self.frame.scope.is_open && self.may_be_given(name) {
            return Some((Meaning::Local, Type::Unknown));
        }
        if let Some(owner) = self.owner_of_bare_stat(name) {
            return Some((Meaning::Stat, self.field(&owner, name, span)));
        }
        Some(if let Some(&measure) = self.index.measures.get(name).filter(|measure| self.is_visible(measure)) {
            (Meaning::Measure, self.measure(measure))
        } else if let Some(&param) = self.index.params.get(name) {
            (Meaning::Param, self.param(param, span))
        } else if let Some(&var) = self.index.vars.get(name) {
            (Meaning::Var, self.read_var(var))
        } else if self.world.has_side(name) {
            (Meaning::Side, Type::Side)
        } else if self.world.words.contains(name) {
            (Meaning::Word, self.spelt(name))
        } else {
            return None;
        })
    }

    /// Whether some place that runs a formula gives it this name. A cell of a unit sees the unit's other columns.
    fn may_be_given(&self, name: &str) -> bool {
        let mut tables = self.world.tables.iter().filter(|table| table.spec.is_table);
        Ambient::NAMES.contains(&name)
            || self.frame.scope.has_bare_stats
                && (self.index.stats.contains_key(name) || tables.any(|table| table.spec.column(name).is_some()))
    }

    pub(super) fn owner_of_bare_stat(&self, name: &str) -> Option<Type> {
        let owner = &self.frame.local("self").filter(|_| self.frame.scope.has_bare_stats)?.of;
        let is_stat = match owner {
            &Type::Row(table, _) => self.world.tables[table].spec.column(name).is_some(),
            _ => self.index.stats.get(name).is_some_and(|stat| stat.given),
        };
        is_stat.then(|| owner.clone())
    }

    fn built_in_name(&mut self, name: &str) -> Option<(Meaning, Type)> {
        let found = match name {
            "sides" => Type::list(Type::Side),
            "units" => Type::list(Type::Unit),
            "skills" => Type::Table(self.world.skills),
            "round" | "rounds" => self.read_counter("rounds".into()),
            _ => return None,
        };
        Some((Meaning::BuiltIn, found))
    }

    fn read_counter(&mut self, counter: String) -> Type {
        if matches!(self.context.stage, Stage::Fight | Stage::Unused) && self.counts() {
            self.facts.read_by_rules.insert(counter);
        }
        Type::Number
    }

    /// Whether a bare name means this measure. One with a formula is seen once the fight is over, and not inside itself.
    pub(super) fn is_visible(&self, measure: &Measure) -> bool {
        let name = &*measure.name.text;
        let is_hidden = self.index.params.contains_key(name) || self.index.vars.contains_key(name);
        measure
            .formula
            .as_ref()
            .is_none_or(|formula| !is_hidden && self.context.stage != Stage::Fight && !self.is_active(&formula.body))
    }

    pub(in crate::check) fn measure(&mut self, measure: &'a Measure) -> Type {
        let Some(formula) = &measure.formula else {
            return self.read_counter(format!("measure.{}", measure.name.text));
        };
        // It has been checked at the ending, with the names that it sees there.
        if self.context.stage != Stage::Unused {
            let found = self.formula(formula, self.frame.ambient());
            self.expect_measure(&found, &formula.body.span);
        }
        Type::Number
    }

    pub(in crate::check) fn expect_measure(&mut self, found: &Type, span: &Span) {
        if !found.is_unknown() && !matches!(found, Type::Number | Type::Flag) {
            self.refuse(|this| {
                Mistake::at(span, format!("a measure is a number, but this gives {}", this.describe(found)))
            });
        }
    }

    /// An optional param has its declared type even while it is unset, so that a test for none can guard its use.
    fn param(&mut self, param: usize, span: &Span) -> Type {
        let spec = &self.world.tables[param].spec;
        match spec.kind {
            ParamKind::Book => {
                self.refuse(|_| Mistake::at(span, format!("`{}` is a file's path, which no rule can read", spec.name)))
            }
            ParamKind::Record => Type::Row(param, Rows::One(0)),
            _ if spec.is_table => Type::Table(param),
            _ if self.world.tables[param].is_unset() && spec.columns[0].item == Item::Formula => Type::Unknown,
            _ => self.cell(param, 0, &Rows::One(0)),
        }
    }

    /// `params.x`, `sides.x` and `measures.x`, which tell apart things that share a name.
    pub(super) fn grouped(&mut self, group: &Expr, field: &Word) -> Option<Type> {
        let ExprKind::Name(group) = &group.kind else { return None };
        let (world, name) = (self.world, &*field.text);
        if self.frame.local(group).is_some() || self.index.params.contains_key(&**group) {
            return None;
        }
        let (meaning, found) = match &**group {
            "params" => {
                (Meaning::Param, self.index.params.get(name).copied().map(|param| self.param(param, &field.span)))
            }
            "sides" => (Meaning::Side, world.has_side(&field.text).then_some(Type::Side)),
            "measures" => (Meaning::Measure, self.index.measures.get(name).copied().map(|it| self.measure(it))),
            _ => return None,
        };
        if self.is_cursor(name) {
            return Some(self.note_symbols(|this| this.declared_symbols(meaning, &field.span)));
        }
        self.notes.add_meaning(&field.span, meaning);
        let unknown =
            |this: &Self| Mistake::unknown(&field.span, group.trim_end_matches('s'), name, this.declared(meaning));
        Some(found.unwrap_or_else(|| self.refuse(unknown)))
    }

    /// The game's names of one sort, in the order declared.
    pub(super) fn declared(&self, meaning: Meaning) -> Vec<&'a str> {
        let world = self.world;
        match meaning {
            Meaning::Param => world.tables.iter().take(world.skills).map(|table| &*table.spec.name).collect(),
            Meaning::Var => world.vars.iter().map(|var| &*var.spec.name).collect(),
            Meaning::Measure => self.model.measures.iter().map(|measure| &*measure.name.text).collect(),
            _ => world.side_names().iter().map(|side| side.as_str()).collect(),
        }
    }
}
