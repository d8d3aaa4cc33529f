//! A param as a form shows it: its kind, its default, its bounds and its choices.

use serde::Serialize;
use turnwright_number::Number;
use turnwright_syntax::Datum;
use turnwright_tables::Cell;

use super::Sort;
use super::declared::declared;
use super::draft::Draft;
use crate::Params;
use crate::data::{Column, Item, ParamKind, Spec};
use crate::file::Node;
use crate::world::{DeclaredTable, World};

/// A longer list of choices is of no use in a form, and is left out.
const MOST_CHOICES: usize = 10_000;

/// A param, or one field of a record.
#[derive(Default, Serialize)]
pub struct ParamOutline {
    /// As `--set` takes it.
    pub name: String,
    /// `whole`, `number`, `flag`, `name`, `list` or `table`.
    pub kind: &'static str,
    /// Its default, as `--set` takes it. It is empty if there is none, or if it is a table with no file of its own.
    pub value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub above: Option<f64>,
    /// The kind of a list's items.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<&'static str>,
    /// How many items a list must have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    pub distinct: bool,
    /// Whether it may be none, or empty.
    pub optional: bool,
    /// The names that it may hold. For a table of units, those that its `key` may.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    /// Its `about`, or else its comment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// A name that a param may hold.
#[derive(Serialize)]
pub struct Choice {
    pub value: String,
    /// What people call it.
    pub label: String,
}

pub(super) fn outline_params(params: &Params, draft: &Draft) -> Vec<ParamOutline> {
    let (rules, mut found) = (&params.rules.0, Vec::new());
    for ((param, table), node) in rules.params.iter().zip(&params.values.values).zip(rules.root.all("params")) {
        let allowed = |spec| {
            let all = draft.world.as_ref().map_or(Vec::new(), |world| choices_of_param(world, &param.name, spec));
            if all.len() <= MOST_CHOICES { all } else { Vec::new() }
        };
        if param.has_rows() || param.kind == ParamKind::Book {
            let path = param.default.as_ref().and_then(Datum::text).filter(|text| !text.contains('\n'));
            found.push(ParamOutline {
                name: param.name.clone(),
                kind: "table",
                value: path.unwrap_or_default().into(),
                choices: param
                    .column("key")
                    .filter(|_| param.has_rows())
                    .map_or(Vec::new(), |at| allowed(&param.columns[at])),
                note: note(node),
                ..ParamOutline::default()
            });
            continue;
        }
        for (at, spec) in param.columns.iter().enumerate() {
            let field = node.all("fields").get(at);
            found.push(ParamOutline {
                name: field.map_or(param.name.clone(), |field| format!("{}.{}", param.name, field.name)),
                kind: if spec.list { "list" } else { kind_of(spec) },
                value: table
                    .as_ref()
                    .map_or(String::new(), |it| set_text(&it.fields[at].cell(spec, 0, &params.values.names))),
                min: spec.min.as_ref().map(Number::to_f64),
                max: spec.max.as_ref().map(Number::to_f64),
                above: spec.above.as_ref().map(Number::to_f64),
                item: spec.list.then(|| kind_of(spec)),
                length: spec.length.map(|length| length.items),
                distinct: spec.distinct,
                optional: spec.optional || spec.length.is_some_and(|length| length.may_be_empty),
                choices: allowed(spec),
                note: note(field.unwrap_or(node)),
            });
        }
    }
    found
}

fn kind_of(spec: &Spec) -> &'static str {
    match spec.item {
        Item::Number | Item::Unit if spec.whole => "whole",
        Item::Number | Item::Unit => "number",
        Item::Flag => "flag",
        Item::Name | Item::Skill | Item::Status | Item::Formula => "name",
    }
}

/// A param that declares no choices may still be a side's line-up, or its tactics.
fn choices_of_param(world: &World, param: &str, spec: &Spec) -> Vec<Choice> {
    let own = choices(world, spec);
    if !own.is_empty() || !spec.item.is_text() {
        return own;
    }
    let sides = world.root.all("sides");
    if sides.iter().any(|side| side.text("tactics") == Some(param)) {
        return named(world, Sort::Tactics);
    }
    let side = sides.iter().find(|side| side.formula("units").is_some_and(|units| units.text.trim() == param));
    let tables = side.into_iter().flat_map(|side| side.one_or_more_texts("catalogue"));
    tables.flat_map(|table| rows_of(world, table)).collect()
}

/// The names that a value of this spec may be, if it can't be just any.
pub(super) fn choices(world: &World, spec: &Spec) -> Vec<Choice> {
    match (&spec.within, spec.item) {
        _ if !spec.options.is_empty() => {
            spec.options.iter().map(|it| Choice { value: it.clone(), label: it.clone() }).collect()
        }
        (Some((table, _)), _) => rows_of(world, table),
        (None, Item::Skill) => named(world, Sort::Skill),
        (None, Item::Status) => named(world, Sort::Status),
        (None, _) => Vec::new(),
    }
}

fn named(world: &World, sort: Sort) -> Vec<Choice> {
    declared(world, sort)
        .into_iter()
        .map(|it| Choice { label: it.value.unwrap_or(it.name.clone()), value: it.name })
        .collect()
}

fn rows_of(world: &World, table: &str) -> Vec<Choice> {
    let Some(sheet) = world.param(table).map(|at| &world.tables[at]) else { return Vec::new() };
    let choice = |(row, key): (usize, &str)| Choice {
        value: key.into(),
        label: title_of(world, sheet, row).unwrap_or(key).into(),
    };
    sheet.row_names(&world.names).enumerate().map(choice).collect()
}

/// A row's `label`, or else its `name`.
pub(super) fn title_of<'a>(world: &'a World, sheet: &DeclaredTable, row: usize) -> Option<&'a str> {
    ["label", "name"].into_iter().find_map(|column| {
        let at = sheet.spec.column(column)?;
        let (spec, field) = (&sheet.spec.columns[at], &sheet.table.fields[at]);
        let name = (spec.item.is_text() && !spec.list && field.is_given(row))
            .then(|| Column::whole(field.values.cells(), row))?;
        (name >= 0).then(|| world.names.text(name))
    })
}

/// What a game file says of an entry: its `about`, the comment after it, or the comment above it.
pub(super) fn note(node: &Node) -> Option<String> {
    fn comment(line: &str) -> Option<&str> {
        line.trim().strip_prefix('#').map(str::trim)
    }
    if let Some(about) = node.text("about") {
        return Some(about.into());
    }
    let after = node.span.source.text[node.span.range().end..].lines().next().unwrap_or_default();
    let before = node.key_span.source.text[..node.key_span.range().start].rsplit('\n');
    let is_first_on_its_line = before.clone().next().is_some_and(|start| !start.contains('='));
    let mut above: Vec<&str> = before.skip(1).take_while(|_| is_first_on_its_line).map_while(comment).collect();
    above.reverse();
    let text = comment(after.trim_start_matches([' ', ','])).map_or_else(|| above.join(" "), String::from);
    (!text.is_empty()).then_some(text)
}

/// A value as `--set` takes it.
pub(super) fn set_text(cell: &Cell) -> String {
    match cell {
        Cell::Empty => "none".into(),
        Cell::Number(number) => decimal(number).unwrap_or_else(|| number.to_string()),
        Cell::Flag(flag) => flag.to_string(),
        Cell::Text(text) => text.to_string(),
        Cell::List(items) => {
            let items: Vec<String> = items.iter().map(set_text).collect();
            let is_plain = |letter: char| letter.is_alphanumeric() || "_-. ".contains(letter);
            match items.iter().all(|item| item.chars().all(is_plain)) {
                true => items.join(","),
                false => serde_json::Value::from(items).to_string(),
            }
        }
    }
}

/// A number's digits, if a short decimal holds it exactly.
pub(super) fn decimal(number: &Number) -> Option<String> {
    let digits = if number.is_whole() { number.to_string() } else { number.to_f64().to_string() };
    digits.parse::<Number>().is_ok_and(|read| read == *number).then_some(digits)
}
