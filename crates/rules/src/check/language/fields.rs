//! Reading a field: a unit's stat, or a part of a record, a row or a held status.

use turnwright_syntax::{Mistake, Span};

use super::formulas::Subject;
use super::{Frame, Local};
use crate::check::Checker;
use crate::check::notes::Meaning;
use crate::check::reach::Routine;
use crate::check::rules::Bindings;
use crate::check::types::{Rows, Type};
use crate::data::{Item, Spec};
use crate::file::Formula;
use crate::model::FormulaKey;
use crate::world::Stat;

/// What every unit has, beside its stats, each with a sentence of help.
pub(super) const OF_EVERY_UNIT: [(&str, &str); 4] = [
    ("alive", "Whether it is alive. A unit that is down still is, until deaths are settled."),
    ("side", "The side that it fights for."),
    ("base", "Its stats without their modifiers, as in `self.base.attack`."),
    ("id", "Its number, from 0 in the order given."),
];
/// What every held status has, unless a field of its own hides it.
pub(super) const OF_EVERY_STATUS: [(&str, &str); 7] = [
    ("stacks", "How many stacks it has."),
    ("time", "How many ticks of its clock it has left. 0 is no limit."),
    ("name", "Its name."),
    ("label", "What people call it."),
    ("tags", "The groups that it belongs to."),
    ("source", "The unit that applied it, or none."),
    ("holder", "The unit that holds it."),
];

impl<'a> Checker<'a> {
    pub(super) fn field(&mut self, owner: &Type, name: &str, span: &Span) -> Type {
        if self.is_cursor(name) {
            return self.note_symbols(|this| this.fields_of(owner, span));
        }
        let (world, is_unit) = (self.world, matches!(owner, Type::Unit | Type::Base));
        self.notes.add_meaning(span, if is_unit { Meaning::Stat } else { Meaning::Field });
        let is_of_skills = || world.tables[world.skills].spec.column(name).is_some();
        match owner {
            Type::Unknown | Type::Never => Type::Unknown,
            Type::None if name == "alive" && world.format().counts_none_as_dead() => Type::Flag,
            // The fight fails here, if it gets here.
            Type::None => Type::Never,
            Type::Unit | Type::Base => self.unit_field(name, *owner == Type::Unit, span),
            &Type::Row(table, ref rows) => self.row_field(table, rows, name, span),
            Type::Held(status) => self.held_field(status.as_ref(), name, span),
            Type::Record(fields) => match fields.iter().find(|(other, _)| other == name) {
                Some((_, found)) => found.clone(),
                None => self.refuse(|_| Mistake::unknown(span, "field", name, fields.iter().map(|(name, _)| name))),
            },
            Type::Side if name == "name" => Type::NAME,
            Type::Name(Some(skill)) if let Some(row) = self.row_named(world.skills, skill) => {
                self.row_field(world.skills, &Rows::One(row), name, span)
            }
            // It may turn out to be the name of one skill.
            Type::Name(None) if is_of_skills() => self.row_field(world.skills, &Rows::Unsure, name, span),
            _ => self.expected(&format!("something with the field `{name}`, such as a unit"), owner, span),
        }
    }

    /// `is_modified` is whether a stat has its statuses' modifiers.
    fn unit_field(&mut self, name: &str, is_modified: bool, span: &Span) -> Type {
        match name {
            _ if let Some(&stat) = self.index.stats.get(name) => self.read_stat(stat, is_modified),
            "alive" => Type::Flag,
            "side" => Type::Side,
            "base" => Type::Base,
            "id" => Type::Number,
            _ => self.refuse(|this| this.unknown_stat(name, span)),
        }
    }

    /// `unit[name]`, or the same for a held status.
    pub(super) fn field_by_name(&mut self, owner: &Type, name: &Type, span: &Span) -> Type {
        match self.convert(name, &Type::NAME, span).spelling() {
            Some(name) => self.field(owner, name, span),
            None => {
                for stat in self.stats_by_any_name(owner) {
                    self.read_stat(stat, *owner == Type::Unit);
                }
                // The params may yet show which name it is, and then its part needn't be a number.
                Type::Unknown
            }
        }
    }

    /// The stats of `owner` that a name can mean when it isn't known on loading.
    pub(super) fn stats_by_any_name(&self, owner: &Type) -> impl Iterator<Item = &'a Stat> + use<'a> {
        let is_unit = matches!(owner, Type::Unit | Type::Base);
        self.world.roster.stats.iter().filter(move |stat| is_unit && stat.given && stat.is_number())
    }

    pub(in crate::check) fn stat(&mut self, name: &str, span: &Span) -> Option<&'a Stat> {
        let stat = self.index.stats.get(name).copied();
        if stat.is_none() {
            self.refuse(|this| this.unknown_stat(name, span));
        }
        stat
    }

    fn unknown_stat(&self, name: &str, span: &Span) -> Mistake {
        let stats = self.world.roster.stats.iter().map(|stat| &*stat.spec.name).filter(|name| !name.starts_with('_'));
        Mistake::unknown(span, "stat", name, stats.chain(OF_EVERY_UNIT.map(|(name, _)| name)))
    }

    pub(in crate::check) fn read_stat(&mut self, stat: &'a Stat, is_modified: bool) -> Type {
        let found = self.read_var(stat);
        let modifiers = self.index.modifiers.get(&*stat.spec.name).filter(|_| is_modified).cloned();
        let Some(modifiers) = modifiers else {
            if stat.is_derived() {
                self.bounds(stat);
            }
            return found;
        };
        self.once(Subject::Modifiers(&stat.spec.name), Frame::default(), |this| {
            // A modifier that reads its own stat is a mistake already, and needn't lead to all the others again.
            let cycle = modifiers.iter().find(|(_, formula)| this.is_active(&formula.body));
            for &(entry, formula) in cycle.map_or(&modifiers[..], std::slice::from_ref) {
                this.rule(FormulaKey::Modifier, formula, &Bindings::of_status(entry));
            }
            Type::Number
        });
        self.bounds(stat);
        Type::Number
    }

    /// The value of a var, or of a stat before its modifiers and bounds.
    pub(in crate::check) fn read_var(&mut self, stat: &'a Stat) -> Type {
        for roll in &stat.rolls {
            let found = self.own_formula(stat, roll);
            self.convert(&found, &Type::Number, &roll.body.span);
        }
        match stat.formula("formula") {
            Some(formula) => self.own_formula(stat, formula),
            None => self.type_of(&stat.spec),
        }
    }

    pub(in crate::check) fn bounds(&mut self, stat: &'a Stat) {
        self.bound(stat, stat.formula("min").map(|it| &**it));
        self.bound(stat, stat.formula("max").map(|it| &**it));
    }

    pub(in crate::check) fn bound(&mut self, stat: &'a Stat, bound: Option<&'a Formula>) {
        if let Some(bound) = bound.filter(|_| stat.is_number()) {
            let found = self.own_formula(stat, bound);
            self.convert(&found, &Type::Number, &bound.body.span);
        }
    }

    /// Checks the bounds that an assignment runs: its own, and for a stat those that are made from it.
    pub(in crate::check) fn changed(&mut self, stat: &'a Stat) {
        self.bounds(stat);
        if !self.is_var(stat) {
            self.schedule(Routine::Bounds(stat.spec.name.as_str().into()));
        }
    }

    fn is_var(&self, stat: &Stat) -> bool {
        self.index.vars.get(&*stat.spec.name).is_some_and(|&var| std::ptr::eq(var, stat))
    }

    /// A stat's formulas see `self`, and a var's see only the game's names.
    fn own_formula(&mut self, stat: &Stat, formula: &'a Formula) -> Type {
        let is_var = self.is_var(stat);
        self.formula(formula, Frame::of((!is_var).then(|| Local::fixed("self", Type::Unit))).with_bare_stats())
    }

    /// The name of a held status.
    pub(super) fn status_name(&mut self, status: Option<&(usize, Rows)>) -> Type {
        match status.map(|&(entry, _)| &self.model.statuses[entry]) {
            Some(status) if status.from.is_none() => Type::spelt(&status.name.text),
            _ => Type::NAME,
        }
    }

    /// A field comes before a column, and a column before what every status has. A status whose entry isn't known has
    /// whatever any entry does.
    fn held_field(&mut self, status: Option<&(usize, Rows)>, name: &str, span: &Span) -> Type {
        let (entry, rows) = status.map_or((None, Rows::All), |(entry, rows)| (Some(*entry), rows.clone()));
        let mut found = Vec::from_iter(self.own_field(entry, name));
        if (found.is_empty() || entry.is_none()) && !["name", "label", "tags"].contains(&name) {
            for table in self.status_tables(entry) {
                found.extend(self.world.tables[table].spec.column(name).map(|at| self.cell(table, at, &rows)));
            }
        }
        match name {
            _ if !found.is_empty() => self.join(&found),
            "name" => self.status_name(status),
            "label" => Type::NAME,
            "tags" => Type::list(Type::NAME),
            "stacks" | "time" => Type::Number,
            "source" if self.world.format().statuses_have_sources() => Type::Unit,
            "holder" => Type::Unit,
            _ => self.unknown_field(entry, name, span),
        }
    }

    /// The tables that a held status can be a row of.
    pub(super) fn status_tables(&self, entry: Option<usize>) -> Vec<usize> {
        let mut tables: Vec<usize> = match entry {
            Some(entry) => self.index.status_tables.get(&entry).copied().into_iter().collect(),
            None => self.index.status_tables.values().copied().collect(),
        };
        tables.sort_unstable();
        tables
    }

    /// The type of one of the `fields` of a status, or of any status.
    fn own_field(&mut self, entry: Option<usize>, name: &str) -> Option<Type> {
        let entry = match (entry, &self.index.fields.get(name)?[..]) {
            (Some(entry), _) | (None, &[entry]) => entry,
            (None, _) => return Some(Type::Unknown),
        };
        let field = self.model.statuses[entry].fields.iter().find(|field| field.name == name)?;
        Some(Spec::read(field, Item::Name).map_or(Type::Unknown, |spec| self.type_of(&spec)))
    }

    pub(in crate::check) fn assignable_field(&mut self, entry: Option<usize>, name: &str, span: &Span) -> Type {
        let is_column = |table: &usize| self.world.tables[*table].spec.column(name).is_some();
        let is_fixed =
            OF_EVERY_STATUS.iter().any(|(other, _)| *other == name) || self.status_tables(entry).iter().any(is_column);
        match self.own_field(entry, name) {
            Some(found) => found,
            None if is_fixed => {
                let mistake = Mistake::at(span, format!("a status's `{name}` can't be assigned to"));
                self.refuse(|_| mistake.help("call `apply` or `remove`"))
            }
            None => self.unknown_field(entry, name, span),
        }
    }

    fn unknown_field(&mut self, entry: Option<usize>, name: &str, span: &Span) -> Type {
        self.refuse(|this| {
            let statuses = entry.map_or(&this.model.statuses[..], |entry| &this.model.statuses[entry..=entry]);
            let fields = statuses.iter().flat_map(|status| &status.fields).map(|field| &*field.name);
            let tables = this.status_tables(entry).into_iter();
            let columns = tables.flat_map(|table| this.world.tables[table].spec.column_names());
            let owner = entry.map_or("a status".into(), |_| format!("`{}`", statuses[0].name.text));
            Mistake::unknown(
                span,
                &format!("field of {owner} called"),
                name,
                fields.chain(columns).chain(OF_EVERY_STATUS.map(|(name, _)| name)).filter(|other| *other != name),
            )
        })
    }
}
