//! Writing values into a game file as the defaults of its params. Every other byte of the file stays as it is.

use serde_json::json;
use turnwright_syntax::scan::{Entry, Form, Scan};
use turnwright_syntax::{Mistake, Mistakes, Source};
use turnwright_tables::Cell;

use super::Project;
use super::declared::type_word;
use super::param::{decimal, set_text};
use crate::data::{ParamKind, Spec};
use crate::file::is_quoted_fraction;
use crate::{Params, Rules};

impl Project<'_> {
    /// The game file with these defaults, each given as `--set` takes it.
    pub fn with_defaults(&self, settings: &[(String, String)]) -> Result<Vec<u8>, Mistakes> {
        let not_utf8 = || {
            Mistake::new(format!("{} is not UTF-8, so it can't be changed in place", self.name))
                .help("save it as UTF-8 first")
        };
        let mut text = str::from_utf8(self.bytes).map_err(|_| not_utf8())?.to_owned();
        let mut params = Rules::load(self.name, self.bytes, self.folder)?.defaults();
        for (name, value) in settings {
            let before = params.clone();
            params.set_text(name, value, self.folder)?;
            write_changes(&mut text, name, value, &before, &params)?;
        }
        // A layout that was not foreseen must not leave a file that means something else.
        let written = Rules::load(self.name, text.as_bytes(), self.folder).map(|rules| rules.defaults());
        let get = |params: &Params, name: &str| params.get(name).ok().filter(|it| !it.is_null() && *it != json!([]));
        let is_wrong = |name: &str| !written.as_ref().is_ok_and(|written| get(written, name) == get(&params, name));
        match settings.iter().find(|(name, _)| is_wrong(name)) {
            Some((name, _)) => {
                Err(Mistake::new(format!("the default of `{name}` can't be written into {}", self.name))
                    .help("change it in the file itself")
                    .into())
            }
            None => Ok(text.into_bytes()),
        }
    }
}

fn write_changes(text: &mut String, name: &str, value: &str, before: &Params, after: &Params) -> Result<(), Mistake> {
    let (index, cell) = after.locate(name, &Source::whole("--set", name))?;
    let (param, node) = (&after.rules.0.params[index], &after.rules.0.root.all("params")[index]);
    let path = ["params", &param.name];
    if param.has_rows() || param.kind == ParamKind::Book {
        if cell.is_some() || value.trim_start().starts_with('[') {
            return Err(Mistake::new(format!("`{name}` is in a table's rows, and not a param's default"))
                .help("edit the table"));
        }
        write_default(text, &path, &quoted(value), None);
        return Ok(());
    }
    for (at, spec) in param.columns.iter().enumerate() {
        let cell_of = |params: &Params| Some(params.value(index).ok()?.fields[at].cell(spec, 0, &params.values.names));
        let Some(cell) = cell_of(after).filter(|cell| cell_of(before).as_ref() != Some(cell)) else { continue };
        let (field, literal) = (node.all("fields").get(at), literal(&cell, spec));
        let has_type = field.unwrap_or(node).get("type").is_some_and(|it| it.in_fingerprint);
        let needs_type = !has_type && !shows_its_type(&cell);
        let of_type = needs_type.then(|| type_word(spec));
        match field {
            // The record's own default wins over those of its fields.
            Some(_) if node.data("default").is_some_and(|default| default.get(&spec.name).is_some()) => {
                write(text, &["params", &param.name, "default", &spec.name], &literal)
            }
            Some(_) => write_default(text, &["params", &param.name, "fields", &spec.name], &literal, of_type),
            None => write_default(text, &path, &literal, of_type),
        }
    }
    Ok(())
}

/// A fraction is written in quotes, as a name is, and the formats differ on which of them it means.
fn shows_its_type(cell: &Cell) -> bool {
    match cell {
        Cell::Empty => false,
        Cell::Number(number) => decimal(number).is_some(),
        Cell::Flag(_) => true,
        Cell::Text(text) => !is_quoted_fraction(text),
        Cell::List(items) => items.first().is_some_and(shows_its_type),
    }
}

fn literal(cell: &Cell, spec: &Spec) -> String {
    let is_whole = |text: &str| text.parse::<i64>().is_ok_and(|whole| whole.to_string() == text);
    match cell {
        Cell::Empty if spec.list => "[]".into(),
        Cell::Flag(flag) => flag.to_string(),
        Cell::Number(number) if let Some(digits) = decimal(number) => digits,
        Cell::Text(key) if spec.within.is_some() && is_whole(key) => key.to_string(),
        Cell::List(items) => {
            format!("[{}]", items.iter().map(|item| literal(item, spec)).collect::<Vec<_>>().join(", "))
        }
        other => quoted(&set_text(other)),
    }
}

/// JSON's escapes are all TOML's too.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A key, in quotes if TOML needs them.
pub(super) fn key_text(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    if is_bare { key.into() } else { quoted(key) }
}

fn shared_keys(entry: &Entry, path: &[&str]) -> usize {
    entry.path.iter().zip(path).take_while(|(own, wanted)| ***own == ***wanted).count()
}

/// Sets the default of a declaration, in the form that it has: `name = value`, or a table of keys.
fn write_default(text: &mut String, path: &[&str], literal: &str, of_type: Option<String>) {
    let is_its_key = |entry: &Entry| {
        shared_keys(entry, path) == path.len() && (entry.path.len() > path.len() || entry.form == Form::Section)
    };
    let is_long = Scan::of(text).entries.iter().any(is_its_key);
    match (is_long, of_type.as_deref().map(quoted)) {
        (false, None) => write(text, path, literal),
        (false, Some(word)) => write(text, path, &format!("{{ default = {literal}, type = {word} }}")),
        (true, word) => {
            write(text, &[path, &["default"]].concat(), literal);
            word.iter().for_each(|word| write(text, &[path, &["type"]].concat(), word));
        }
    }
}

/// Replaces the value at a path, or adds it after its nearest neighbour.
fn write(text: &mut String, path: &[&str], value: &str) {
    let scan = Scan::of(text);
    let entries = scan.entries.iter().filter(|entry| entry.form != Form::Item);
    let is_it = |entry: &&Entry| {
        entry.form != Form::Section && entry.path.len() == path.len() && shared_keys(entry, path) == path.len()
    };
    if let Some(entry) = entries.clone().find(is_it) {
        return text.replace_range(entry.value.clone(), value);
    }
    let neighbours = entries.filter(|entry| entry.scope < path.len() && shared_keys(entry, path) >= entry.scope);
    let Some(last) = neighbours.max_by_key(|entry| (entry.scope, shared_keys(entry, path), entry.value.end)) else {
        return;
    };
    let key = path[last.scope..].iter().map(|key| key_text(key)).collect::<Vec<_>>().join(".");
    if last.form == Form::Inline {
        return text.insert_str(last.value.end, &format!(", {key} = {value}"));
    }
    let line_end = text[last.value.end..].find(['\r', '\n']).map_or(text.len(), |at| last.value.end + at);
    let new_line = if text.contains("\r\n") { "\r\n" } else { "\n" };
    text.insert_str(line_end, &format!("{new_line}{key} = {value}"));
}
