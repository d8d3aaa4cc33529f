//! Declarations that fit the format, but would be passed over or read as something else.

use std::collections::HashSet;
use std::sync::Arc;

use turnwright_syntax::{DatumKind, Mistake};

use super::format::TYPES;
use super::{Format, MAX_MISTAKES, Node};

pub(super) fn declarations(game: &Node, format: Format) -> Vec<Mistake> {
    if !format.refuses_what_has_no_effect() {
        return Vec::new();
    }
    let all = repeated_functions(game).chain(names_of_dice(game)).chain(column_keys_on_tables(game));
    all.chain(joined_tags(game)).chain(types_as_defaults(game)).take(MAX_MISTAKES).collect()
}

/// A file may replace a function of one that it extends, but not one of its own.
fn repeated_functions(game: &Node) -> impl Iterator<Item = Mistake> {
    let mut seen = HashSet::new();
    game.all("functions").iter().filter_map(move |function| {
        let name = function.name.split('(').next()?.trim();
        (!seen.insert((name, Arc::as_ptr(&function.span.source)))).then(|| {
            Mistake::at(&function.key_span, format!("there are two functions called `{name}`"))
                .help("rename one, or give the extra param a default")
        })
    })
}

fn names_of_dice(game: &Node) -> impl Iterator<Item = Mistake> {
    let is_number = |sides: &str| !sides.is_empty() && sides.bytes().all(|byte| byte.is_ascii_digit());
    let named = game.all("params").iter().chain(game.all("vars"));
    named.filter(move |node| node.name.strip_prefix('d').is_some_and(is_number)).map(|node| {
        Mistake::at(&node.key_span, format!("a script reads `{}` as a die, and never as this name", node.name))
            .help("call it something else")
    })
}

fn column_keys_on_tables(game: &Node) -> impl Iterator<Item = Mistake> {
    let tables = game.all("params").iter().filter(|it| !it.all("columns").is_empty() || !it.all("fields").is_empty());
    let keys = tables.flat_map(|table| table.children());
    keys.filter(|key| key.in_fingerprint && ["type", "min", "max", "above", "options", "in"].contains(&&*key.name)).map(
        |key| {
            Mistake::at(&key.key_span, format!("a whole table or record has no `{}`", key.name))
                .help("give it to one of its columns or fields")
        },
    )
}

fn joined_tags(game: &Node) -> impl Iterator<Item = Mistake> {
    let owners = game.all("skills").iter().chain(game.all("statuses")).chain(game.get("every_skill"));
    let tags = owners.flat_map(|owner| owner.all("tags"));
    tags.filter(|tag| tag.as_text().is_some_and(|text| text.contains([',', '|']))).map(|tag| {
        Mistake::at(&tag.span, "this is one tag, and not several").help("write a list, as in `[\"fire\", \"magic\"]`")
    })
}

/// The short form of a column is its type, but that of a record's field is its default.
fn types_as_defaults(game: &Node) -> impl Iterator<Item = Mistake> {
    let fields = game.all("params").iter().flat_map(|param| param.all("fields"));
    let is_short = |field: &&Arc<Node>| field.children().iter().all(|key| key.name == "default" || !key.in_fingerprint);
    fields.filter(is_short).filter_map(|field| {
        let default = field.get("default")?;
        let DatumKind::Text(word) = &default.as_data()?.kind else { return None };
        let help = format!(
            "write `{{ type = \"{word}\" }}`, or `{{ type = \"name\", default = \"{word}\" }}` to mean the name"
        );
        let message = format!("this makes `{word}` the field's default, and not its type");
        TYPES.contains(&word.as_str()).then(|| Mistake::at(&default.span, message).help(help))
    })
}
