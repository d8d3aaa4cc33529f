//! What can be written at an editor's cursor.
//!
//! The game is checked as usual. Where the checker comes to the script that is being edited, it first checks that script
//! as far as the cursor, and notes the names that it would accept there.

use turnwright_syntax::Span;
use turnwright_syntax::ast::Expr;
use turnwright_syntax::unfinished::CURSOR;

use super::cells::is_public_in_skills;
use super::fields::{OF_EVERY_STATUS, OF_EVERY_UNIT};
use super::names::BUILT_IN;
use super::{Frame, Local};
use crate::check::notes::Meaning;
use crate::check::rules::Bindings;
use crate::check::types::Type;
use crate::check::{Checker, Symbol};
use crate::data::ParamKind;
use crate::file::format::SKILL;
use crate::file::shape::Sort;
use crate::model::{Ambient, FormulaKey};
use crate::world::World;

pub(in crate::check) struct Probe<'a> {
    /// The string of the game file that is being edited.
    place: Option<Span>,
    /// Its script, as far as the cursor.
    script: &'a Expr,
    /// How many of the locals came from the place that runs it.
    given: usize,
    found: Vec<Symbol>,
}

/// What a script sees if the checker never comes to it, as with one that is worked out on loading.
#[derive(Clone, Copy)]
pub(crate) enum Surroundings {
    Game,
    Rule(FormulaKey),
    /// A stat's own formula.
    Stat,
    /// A unit that is written out, with `it`.
    Unit,
}

/// The names or fields that can stand for [`CURSOR`] in `script`, with their types. It leaves out those that are only
/// words, such as a skill's name.
pub(crate) fn symbols_at_cursor(
    world: &World,
    script: &Expr,
    place: Option<Span>,
    around: Surroundings,
) -> Vec<Symbol> {
    let mut checker = Checker::new(world);
    let (context, is_written) = (checker.context, place.is_some());
    checker.probe = Some(Probe { place, script, given: 0, found: Vec::new() });
    if is_written {
        checker.game();
    }
    checker.context = context;
    checker.frame = match around {
        Surroundings::Game => Frame::default(),
        Surroundings::Rule(key) => checker.frame_for(key, &Bindings::default()),
        Surroundings::Stat => Frame::of([Local::fixed("self", Type::Unit)]).with_bare_stats(),
        Surroundings::Unit => Frame::of([Local::fixed("it", Type::Unknown)]),
    };
    checker.run_probe();
    checker.probe.map_or(Vec::new(), |probe| probe.found)
}

impl<'a> Checker<'a> {
    pub(super) fn probe_in_place_of(&mut self, body: &Expr) {
        let holds = |place: &mut Span| {
            place.source.name == body.span.source.name
                && (place.range().start..=place.range().end).contains(&body.span.range().start)
        };
        // The place is taken away meanwhile, since the script may call the function that it is the body of.
        if let Some(place) = self.probe.as_mut().and_then(|probe| probe.place.take_if(holds)) {
            self.run_probe();
            self.probe.iter_mut().for_each(|probe| probe.place = Some(place.clone()));
        }
    }

    /// A function may be given other types at its next call, so the probe runs until it has found something.
    fn run_probe(&mut self) {
        let Some(probe) = self.probe.as_mut().filter(|probe| probe.found.is_empty()) else { return };
        probe.given = if self.frame.function.is_some() { 0 } else { self.frame.scope.locals.len() };
        let (script, outer) = (probe.script, self.frame.clone());
        self.frame.is_internal = false;
        self.expr(script);
        self.frame = outer;
    }

    pub(super) fn is_cursor(&self, name: &str) -> bool {
        self.probe.is_some() && name == CURSOR
    }

    /// Whether this is a part of the probe's script.
    pub(super) fn is_at_cursor(&self, span: &Span) -> bool {
        self.probe.is_some() && span.source.name == CURSOR
    }

    pub(super) fn note_symbols(&mut self, list: impl FnOnce(&mut Self) -> Vec<Symbol>) -> Type {
        let mut found = list(self);
        // The nearest meaning of a name comes first, and hides the others.
        let mut seen = crate::check::HashSet::default();
        found.retain(|symbol| !symbol.name.starts_with('_') && seen.insert(symbol.name.clone()));
        if let Some(probe) = self.probe.as_mut().filter(|probe| probe.found.is_empty()) {
            probe.found = found;
        }
        Type::Unknown
    }

    pub(super) fn names_in_scope(&mut self, span: &Span) -> Vec<Symbol> {
        let given = self.probe.as_ref().map_or(0, |probe| probe.given);
        let local = |(at, local): (usize, &Local<'_>)| {
            let ambient = Ambient::named(local.name).filter(|_| at < given).map(Ambient::about);
            let help = ambient.or((local.name == "it").then_some("The item in hand."));
            Symbol::new(Sort::Local, local.name, self.type_word(&local.of)).with_help(help)
        };
        let mut found: Vec<Symbol> = self.frame.scope.locals.iter().enumerate().rev().map(local).collect();
        let stats = self.world.roster.stats.iter().map(|stat| &*stat.spec.name);
        let bare: Vec<&str> = stats.filter(|name| self.owner_of_bare_stat(name).is_some()).collect();
        found.extend(bare.into_iter().map(|name| self.named(Sort::Stat, name, span)));
        let mut measures = self.declared_symbols(Meaning::Measure, span);
        measures.retain(|measure| self.index.measures.get(&*measure.name).is_some_and(|it| self.is_visible(it)));
        found.append(&mut measures);
        for meaning in [Meaning::Param, Meaning::Var, Meaning::Side] {
            found.append(&mut self.declared_symbols(meaning, span));
        }
        found.extend(BUILT_IN.map(|(name, about)| self.named(Sort::Var, name, span).with_help(Some(about))));
        found
    }

    pub(super) fn declared_symbols(&mut self, meaning: Meaning, span: &Span) -> Vec<Symbol> {
        let names = self.declared(meaning);
        let symbol = |name: &'a str| match meaning {
            Meaning::Param => {
                let spec = &self.world.tables[self.index.params[name]].spec;
                let sort = if spec.has_rows() { Sort::Table } else { Sort::Param };
                (spec.kind != ParamKind::Book).then(|| self.named(sort, name, span))
            }
            Meaning::Var => Some(self.named(Sort::Var, name, span)),
            Meaning::Measure => Some(Symbol::new(Sort::Measure, name, "number")),
            _ => Some(Symbol::new(Sort::Side, name, "side")),
        };
        names.into_iter().filter_map(symbol).collect()
    }

    fn named(&mut self, sort: Sort, name: &str, span: &Span) -> Symbol {
        let found = self.lookup(name, span);
        Symbol::new(sort, name, self.type_word(&found))
    }

    pub(super) fn fields_of(&mut self, owner: &Type, span: &Span) -> Vec<Symbol> {
        let (world, model) = (self.world, self.model);
        let fixed = |(name, about): (&'a str, &'a str)| (Sort::Field, name, Some(about));
        let columns = |table: usize| {
            let spec = &world.tables[table].spec;
            let declared = world.root.get("params").and_then(|params| params.get(&spec.name));
            let names = spec.column_names().filter(move |name| table != world.skills || is_public_in_skills(name));
            names.map(move |name| {
                let own = declared.and_then(|it| {
                    it.get(if spec.is_record() { "fields" } else { "columns" })?.get(name)?.text("about")
                });
                let standard = SKILL.iter().find(|key| table == world.skills && key.name == name);
                (Sort::Field, name, own.or(standard.map(|key| key.about)))
            })
        };
        let fields: Vec<(Sort, &str, Option<&str>)> = match owner {
            Type::Unit | Type::Base => {
                let stats = world.roster.stats.iter().map(|stat| (Sort::Stat, &*stat.spec.name, None));
                stats.chain(OF_EVERY_UNIT.map(fixed)).collect()
            }
            &Type::Row(table, _) => columns(table).collect(),
            Type::Name(Some(name)) if self.row_named(world.skills, name).is_some() => columns(world.skills).collect(),
            Type::Record(fields) => fields.iter().map(|(name, _)| (Sort::Field, &**name, None)).collect(),
            Type::Side => vec![fixed(("name", "Its name."))],
            Type::Held(status) => {
                let entry = status.as_ref().map(|&(entry, _)| entry);
                let statuses = entry.map_or(&model.statuses[..], |entry| &model.statuses[entry..=entry]);
                let own = statuses.iter().flat_map(|status| &status.fields);
                let own = own.map(|field| (Sort::Field, &*field.name, field.text("about")));
                own.chain(self.status_tables(entry).into_iter().flat_map(columns))
                    .chain(OF_EVERY_STATUS.map(fixed))
                    .collect()
            }
            _ => Vec::new(),
        };
        let typed = |(sort, name, help): (Sort, &str, Option<&str>)| {
            let found = self.field(owner, name, span);
            Symbol::new(sort, name, self.type_word(&found)).with_help(help)
        };
        fields.into_iter().filter(|(_, name, _)| *name != CURSOR).map(typed).collect()
    }

    /// A type as a signature would write it.
    fn type_word(&self, of: &Type) -> String {
        match of {
            Type::Unknown | Type::Never | Type::Nothing(_) => "",
            Type::None => "none",
            Type::Number => "number",
            Type::Flag => "flag",
            Type::Name(_) => "name",
            Type::Side => "side",
            Type::Unit | Type::Base => "unit",
            &Type::Row(table, _) if table == self.world.skills => "skill",
            &Type::Row(table, _) if self.world.tables[table].spec.has_rows() => {
                return format!("row of {}", self.world.tables[table].spec.name);
            }
            Type::Row(..) | Type::Record(_) => "record",
            Type::Held(_) => "status",
            Type::Table(_) => "table",
            Type::Root => "root",
            Type::List(list) => match &*self.type_word(&list.item) {
                "" | "none" => "list",
                "status" => "statuses",
                item => return item.split_once(' ').map_or(format!("{item}s"), |(_, rest)| format!("rows {rest}")),
            },
        }
        .into()
    }
}
