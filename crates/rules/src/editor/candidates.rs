//! The words that could stand in a key or a value.

use std::ops::Range;

use turnwright_syntax::scan::Role;
use turnwright_syntax::unfinished::{Next, is_in_name, next_in_script};
use turnwright_syntax::{Datum, Source};

use super::declared::{allowed_names, declared};
use super::defaults::{key_text, quoted};
use super::project::values_under;
use super::script::{functions, names_in_quotes, symbols_in_script};
use super::site::Site;
use super::slot::{Slot, is_table, shape_word};
use super::{Sort, Symbol};
use crate::Format;
use crate::data::Spec;
use crate::file::shape::Shape;
use crate::world::World;

impl Site<'_> {
    fn declared(&self, sorts: &[Sort]) -> Vec<Symbol> {
        let of_sort = |&sort: &Sort| match sort {
            Sort::BuiltIn => self.format.builtins().iter().map(built_in).collect(),
            _ => self.world().map_or(Vec::new(), |world| declared(world, sort)),
        };
        sorts.iter().flat_map(of_sort).collect()
    }

    /// The word at the cursor, and what it could be. If it `is_written`, that is what it may mean rather than become.
    pub fn symbols(&self, is_written: bool) -> (Range<usize>, Vec<Symbol>) {
        let Some(slot) = Slot::at(&self.leaf.path, self.format) else { return (self.content(), Vec::new()) };
        let path: Vec<&str> = self.leaf.path.iter().map(|key| &**key).collect();
        if matches!(self.leaf.role, Role::Header | Role::Key) {
            return (self.content(), self.keys(slot, is_written));
        }
        let (is_item, is_quoted) = (self.leaf.role == Role::Item, !self.quotes().is_empty());
        let plain = slot.as_plain(is_item);
        let settings =
            |words: &[&str]| words.iter().map(|word| Symbol::new(Sort::Setting, word, "")).collect::<Vec<_>>();
        let mut names = match (plain.shape, &path[..]) {
            (_, ["format"]) if !is_quoted => return (self.content(), settings(&[&(Format::LATEST as u8).to_string()])),
            _ if !is_quoted && matches!(slot.shape.as_table(), Shape::Flag) => {
                return (self.content(), settings(&["true", "false"]));
            }
            (Shape::Word(words), _) => settings(words)
                .into_iter()
                .map(|it| it.with_help(plain.key.map(|key| key.about).filter(|about| !about.is_empty())))
                .collect(),
            (Shape::Formula(_) | Shape::NameOrFormula(_), _) if !is_item => return self.script(&path, is_written),
            (Shape::Data, ["sides", "units" | "summons", "tactics"]) => self.declared(&[Sort::Tactics]),
            (Shape::Data, _) => match self.world().and_then(|world| Some((world, spec_at(world, &path)?))) {
                Some((world, spec)) if spec.item.is_text() && (is_item || !spec.list) => allowed_names(world, spec),
                _ if !is_item && holds_formulas(&path) => return self.script(&path, is_written),
                _ => Vec::new(),
            },
            (Shape::Text | Shape::Formula(_) | Shape::NameOrFormula(_), _) => self.declared(plain.names()),
            _ => Vec::new(),
        };
        names.iter_mut().filter(|_| !is_quoted).for_each(|name| name.insert = Some(quoted(&name.name)));
        (self.content(), names)
    }

    fn keys(&self, slot: Slot, is_written: bool) -> Vec<Symbol> {
        let keys = slot.keys().filter(|key| is_written || self.leaf.role == Role::Key || is_table(key.shape));
        let mut found: Vec<Symbol> = keys
            .map(|key| {
                Symbol::new(Sort::Key, key.name, shape_word(key.shape))
                    .with_help(Some(key.about).filter(|it| !it.is_empty()))
            })
            .collect();
        // Under a section such as `[stats]`, a key is a new name.
        let is_declaration = self.leaf.path.len() == 1;
        found.extend(match slot.shape.as_table() {
            Shape::Open(_) if slot.key.is_none() => self.declared(&[Sort::Field]),
            Shape::Map(_) | Shape::Open(_) | Shape::Data if is_written || !is_declaration => {
                self.declared(slot.names())
            }
            _ => Vec::new(),
        });
        if is_written {
            return found;
        }
        let is_new = self.text[self.leaf.range.end..]
            .trim_start_matches(' ')
            .chars()
            .next()
            .is_none_or(|next| !"=.".contains(next));
        found.retain_mut(|symbol| {
            let may_be_dotted = slot.keys().any(|key| key.name == symbol.name && is_table(key.shape));
            let equals = if is_new && self.leaf.role == Role::Key && !may_be_dotted { " = " } else { "" };
            symbol.insert = self.quotes().is_empty().then(|| format!("{}{equals}", key_text(&symbol.name)));
            may_be_dotted || !self.siblings.contains(&symbol.name)
        });
        found
    }

    fn script(&self, path: &[&str], is_written: bool) -> (Range<usize>, Vec<Symbol>) {
        let (line, quotes) = (self.content(), self.quotes());
        let start = line.start + self.text[line.start..self.offset].trim_end_matches(is_in_name).len();
        let end = line.end - self.text[self.offset..line.end].trim_start_matches(is_in_name).len();
        if quotes.is_empty() {
            return (start..end, Vec::new());
        }
        let written = &self.text[self.leaf.range.start + quotes.len()..start];
        let unescaped = Datum::from_toml_value(&Source::whole(self.file, &format!("{quotes}{written}{quotes}")));
        let before = unescaped.as_ref().ok().and_then(Datum::text).unwrap_or(written);
        let symbols = match next_in_script(before) {
            Next::Quoted(open) => {
                let start = self.text.ceil_char_boundary(start.saturating_sub(before.len() - open).max(line.start));
                return (start..end, self.world().map_or(Vec::new(), names_in_quotes));
            }
            Next::Name(_) if self.text[start..end].starts_with(char::is_numeric) => Vec::new(),
            Next::Name(_) if is_written && before.ends_with('.') && self.text[end..].starts_with('(') => {
                functions(self.world())
            }
            Next::Name(script) => symbols_in_script(self.world(), &script, path, self.game().1.clone()),
            Next::Anything => Vec::new(),
        };
        (start..end, symbols)
    }
}

/// The declaration that a value under these keys must fit, where the format itself says nothing of it.
fn spec_at<'w>(world: &'w World, path: &[&str]) -> Option<&'w Spec> {
    let column = |table: usize, name: &str| world.tables[table].spec.columns.iter().find(|spec| spec.name == name);
    match *path {
        ["params", name] | ["params", name, "default"] => column(world.param(name)?, name),
        ["params", table, "default", name] | ["params", table, "columns" | "fields", name, "default"] => {
            column(world.param(table)?, name)
        }
        ["sides", "units" | "summons", name] | ["stats", name] | ["stats", name, "default"] => {
            Some(&world.roster.stat(name)?.spec)
        }
        ["vars", name] | ["vars", name, "default"] => Some(&world.vars.iter().find(|var| var.spec.name == name)?.spec),
        ["skills", _, name] => column(world.skills, name),
        _ => None,
    }
}

/// Whether a string under these keys is a formula, unless it is a name.
fn holds_formulas(path: &[&str]) -> bool {
    matches!(path, ["stats" | "vars", ..] | ["sides", "units" | "summons", _] | ["skills", _, _])
}

fn built_in(builtin: &crate::Builtin) -> Symbol {
    let text = str::from_utf8(builtin.files[0].1).unwrap_or_default();
    let title = values_under(text, "title").first().copied();
    Symbol::new(Sort::BuiltIn, builtin.name, if builtin.is_turn_order { "turn order" } else { "game" }).with_help(title)
}
