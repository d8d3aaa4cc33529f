//! The names that a game declares, each with what its file says of it.

use std::collections::HashSet;

use super::param::{choices, note, set_text, title_of};
use super::{Sort, Symbol};
use crate::data::{Item, Spec};
use crate::file::Node;
use crate::file::format::SKILL;
use crate::world::{Stat, World};

/// The stats that mean something to the engine.
const STANDARD_STATS: [(&str, &str); 9] = [
    ("name", "What the unit is called."),
    ("key", "The unit's entry in its side's catalogue."),
    ("hp", "Hit points. The unit is down at 0, unless the game has its own `dead_when`."),
    ("wave", "The wave in which the unit enters. A side's lowest wave starts the fight."),
    ("tactics", "The tactics that the unit follows, in place of its side's."),
    ("skills", "The skills that the unit can use."),
    ("statuses", "The statuses that the unit starts with."),
    ("immune_to", "The statuses and tags that the unit can't get."),
    ("enters", "The round at whose start the unit comes onto the field."),
];

/// Every name of one sort.
pub(super) fn declared(world: &World, sort: Sort) -> Vec<Symbol> {
    let entry = |section: &str, name: &str| world.root.get(section).and_then(|all| all.get(name));
    let noted = |section: &str, name: &str| entry(section, name).and_then(|node| note(node));
    let labelled = |section, word, name: &str, label: &str| {
        let label = (label != name).then(|| label.to_owned());
        Symbol { value: label, ..Symbol::new(sort, name, word).with_help(noted(section, name)) }
    };
    let mut found: Vec<Symbol> = match sort {
        Sort::Param => (0..world.skills).map(|param| param_symbol(world, param)).collect(),
        Sort::Table => declared(world, Sort::Param).into_iter().filter(|param| param.kind == sort).collect(),
        Sort::Stat => world.roster.stats.iter().map(|stat| stat_symbol(sort, stat)).collect(),
        Sort::Var => world.vars.iter().map(|var| stat_symbol(sort, var)).collect(),
        Sort::Measure => {
            let measure = |node: &Node| Symbol {
                value: formula_text(node),
                ..Symbol::new(sort, &node.name, "number").with_help(note(node))
            };
            world.root.all("measures").iter().map(|node| measure(node)).collect()
        }
        Sort::Side => world.side_names().iter().map(|name| Symbol::new(sort, name, "side")).collect(),
        Sort::Skill => {
            let names = world.skill_column("name").zip(world.skill_column("label"));
            names
                .map(|(name, label)| labelled("skills", "skill", world.names.text(name), world.names.text(label)))
                .collect()
        }
        Sort::Status => {
            let statuses = world.statuses.all.iter().map(|it| labelled("statuses", "status", &it.name, &it.label));
            statuses.chain(world.status_words().map(|tag| Symbol::new(sort, tag, "tag"))).collect()
        }
        Sort::Clock => world.clocks().map(|name| Symbol::new(sort, name, "clock")).collect(),
        Sort::Tactics => {
            world.root.all("tactics").iter().map(|it| labelled("tactics", "tactics", &it.name, &it.name)).collect()
        }
        Sort::Function => world.root.all("functions").iter().filter_map(|node| function_symbol(node)).collect(),
        Sort::Field => {
            let columns = world.tables[world.skills].spec.columns.iter();
            let is_own = |name: &str| name != "name" && !name.contains('.') && SKILL.iter().all(|key| key.name != name);
            columns
                .filter(|spec| is_own(&spec.name))
                .map(|spec| Symbol::new(sort, &spec.name, type_word(spec)))
                .collect()
        }
        Sort::Name => other_names(world),
        Sort::Key | Sort::Setting | Sort::BuiltIn | Sort::Keyword | Sort::Local => Vec::new(),
    };
    let mut seen = HashSet::new();
    found.retain(|symbol| !symbol.name.starts_with('_') && seen.insert(symbol.name.clone()));
    found
}

/// The names that a value of this spec may be.
pub(super) fn allowed_names(world: &World, spec: &Spec) -> Vec<Symbol> {
    let symbol = |choice: super::Choice| Symbol {
        value: (choice.label != choice.value).then_some(choice.label),
        ..Symbol::new(Sort::Name, &choice.value, "name")
    };
    match spec.item {
        Item::Skill if spec.options.is_empty() => declared(world, Sort::Skill),
        Item::Status if spec.options.is_empty() => declared(world, Sort::Status),
        _ => choices(world, spec).into_iter().map(symbol).collect(),
    }
}

/// The keys of tables, and then the options and tags.
fn other_names(world: &World) -> Vec<Symbol> {
    let keyed = world.tables[..world.skills].iter().filter(|sheet| sheet.keys.is_some());
    let keys = keyed.flat_map(|sheet| {
        sheet.row_names(&world.names).enumerate().map(move |(row, key)| Symbol {
            value: title_of(world, sheet, row).filter(|title| *title != key).map(String::from),
            ..Symbol::new(Sort::Name, key, format!("key of {}", sheet.spec.name))
        })
    });
    let mut words: Vec<&str> = world.words.iter().map(String::as_str).collect();
    words.sort_unstable();
    keys.chain(words.into_iter().map(|word| Symbol::new(Sort::Name, word, "name"))).collect()
}

fn param_symbol(world: &World, param: usize) -> Symbol {
    let sheet = &world.tables[param];
    let (spec, declaration) = (&sheet.spec, world.root.get("params").and_then(|all| all.get(&sheet.spec.name)));
    let columns = || format!("{{ {} }}", spec.column_names().collect::<Vec<_>>().join(", "));
    let (sort, detail, value) = match spec.is_table {
        true if spec.has_rows() => (Sort::Table, "table".into(), format!("{} × {}", sheet.table.rows, columns())),
        true => (Sort::Param, "record".into(), columns()),
        false => {
            let cell = sheet.table.fields[0].cell(&spec.columns[0], 0, &world.names);
            (Sort::Param, type_word(&spec.columns[0]), set_text(&cell))
        }
    };
    Symbol {
        value: Some(value),
        ..Symbol::new(sort, &spec.name, detail).with_help(declaration.and_then(|it| note(it)))
    }
}

fn stat_symbol(sort: Sort, stat: &Stat) -> Symbol {
    let standard = STANDARD_STATS.iter().find(|(name, _)| sort == Sort::Stat && *name == stat.spec.name);
    let help = stat.node.as_deref().and_then(note).or(standard.map(|(_, about)| (*about).into()));
    let detail = if stat.is_derived() { "formula".into() } else { type_word(&stat.spec) };
    Symbol {
        value: stat.node.as_deref().and_then(formula_text),
        ..Symbol::new(sort, &stat.spec.name, detail).with_help(help)
    }
}

fn function_symbol(node: &Node) -> Option<Symbol> {
    let (name, params) = node.name.split_at(node.name.find('(')?);
    Some(Symbol::new(Sort::Function, name.trim(), params).with_help(note(node)))
}

fn formula_text(node: &Node) -> Option<String> {
    node.formula("formula").map(|formula| formula.text.trim().into())
}

/// The `type` that declares such values.
pub(super) fn type_word(spec: &Spec) -> String {
    let item = match spec.item {
        Item::Number if spec.whole => "whole",
        Item::Number => "number",
        Item::Flag => "flag",
        Item::Name => "name",
        Item::Unit => "unit",
        Item::Skill => "skill",
        Item::Status if spec.list => return "statuses".into(),
        Item::Status => "status",
        Item::Formula => "formula",
    };
    format!("{item}{}", if spec.list { "s" } else { "" })
}
