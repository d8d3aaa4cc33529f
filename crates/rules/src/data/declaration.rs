//! What a game file declares of each param.

use std::sync::Arc;

use turnwright_syntax::{Datum, DatumKind, Member, Mistake, Mistakes, Span};

use super::{Item, Spec};
use crate::file::{Node, gather};

/// A declared param.
#[derive(Clone, Debug)]
pub(crate) struct ParamSpec {
    pub name: String,
    pub span: Span,
    /// Whether it has columns of its own, as a table and a record do. Any other param has one, under its own name.
    pub is_table: bool,
    pub columns: Vec<Spec>,
    /// The columns that tell its rows apart.
    pub key: Vec<usize>,
    pub default: Option<Datum>,
    pub kind: ParamKind,
}

/// What a param is, beyond its columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ParamKind {
    /// A plain value, a list or a table.
    Ordinary,
    /// A table of exactly one row, whose columns are called fields.
    Record,
    /// The path of a workbook. Like any file's name, it is no part of the rules, a fingerprint or a log.
    Book,
    /// A table that is read from the workbook whose path is in the param with the index `book`.
    Sheet { book: usize, sheet: Option<String> },
}

impl ParamSpec {
    /// A table that is not a param.
    pub fn table(name: &str, span: &Span, columns: Vec<Spec>, key: Vec<usize>) -> ParamSpec {
        let (name, span) = (name.into(), span.clone());
        ParamSpec { name, span, is_table: true, columns, key, default: None, kind: ParamKind::Ordinary }
    }

    pub fn read_all(nodes: &[Arc<Node>]) -> Result<Vec<ParamSpec>, Mistakes> {
        let mut params = gather(nodes.iter().map(|node| ParamSpec::read(node)))?;
        gather(nodes.iter().enumerate().map(|(index, node)| link_to_book(&mut params, index, node)))?;
        Ok(params)
    }

    fn read(node: &Node) -> Result<ParamSpec, Mistake> {
        let mut param = match (node.all("columns"), node.all("fields")) {
            ([], []) => ParamSpec::plain(node)?,
            (columns, []) => ParamSpec::of_columns(node, columns)?,
            ([], fields) => ParamSpec::record(node, fields)?,
            _ => return Err(Mistake::at(&node.span, "give a table's `columns` or a record's `fields`, and not both")),
        };
        param.key = node.all("key").iter().map(|word| param.key_column(word, node)).collect::<Result<_, _>>()?;
        if param.is_table && (node.flag("distinct") || node.get("length").is_some()) {
            return Err(Mistake::at(&node.span, "only a list has a `length`, or is `distinct`"));
        }
        Ok(param)
    }

    fn plain(node: &Node) -> Result<ParamSpec, Mistake> {
        let mut column = Spec::read(node, Item::Name)?;
        let unset = column.optional.then(|| Datum { kind: DatumKind::Null, span: node.span.clone() });
        let default = column.default.take().or(unset);
        Ok(ParamSpec {
            is_table: false,
            default,
            ..ParamSpec::table(&node.name, &node.key_span, vec![column], Vec::new())
        })
    }

    fn of_columns(node: &Node, columns: &[Arc<Node>]) -> Result<ParamSpec, Mistake> {
        let only_headers = node.flag("only_headers");
        let read = |column: &Arc<Node>| Spec::read(column, Item::Name).map(|spec| Spec { only_headers, ..spec });
        let columns = columns.iter().map(read).collect::<Result<_, _>>()?;
        let is_empty_unless_set = node.flag("optional") && node.get("book").is_none();
        let no_rows = is_empty_unless_set.then(|| Datum { kind: DatumKind::List(Vec::new()), span: node.span.clone() });
        let default = node.data("default").cloned().or(no_rows);
        Ok(ParamSpec { default, ..ParamSpec::table(&node.name, &node.key_span, columns, Vec::new()) })
    }

    /// The record's default is made of its own `default`, and of the defaults of the fields which that leaves out.
    fn record(node: &Node, fields: &[Arc<Node>]) -> Result<ParamSpec, Mistake> {
        if node.flag("optional") {
            return Err(Mistake::at(&node.span, "a record can't be `optional`").help("make its fields optional"));
        }
        let own_default = node.data("default");
        if let Some(other) = own_default.filter(|default| !matches!(default.kind, DatumKind::Record(_))) {
            return Err(other.expected(&format!("fields of `{}`, with their values", node.name)));
        }
        let (mut members, mut columns) = (own_default.map_or(&[][..], Datum::members).to_vec(), Vec::new());
        for field in fields {
            let mut column = Spec::read(field, Item::Name)?;
            match (own_default.and_then(|default| default.get(&field.name)), column.default.take()) {
                (None, Some(value)) => {
                    members.push(Member { key: field.name.clone(), span: field.key_span.clone(), value })
                }
                (None, None) if column.is_required() => {
                    return Err(Mistake::at(&field.span, format!("the field `{}` has no default", field.name))
                        .help("give it a `default`, or `optional = true`"));
                }
                _ => {}
            }
            columns.push(column);
        }
        let default = Some(Datum { kind: DatumKind::Record(members), span: node.span.clone() });
        Ok(ParamSpec {
            default,
            kind: ParamKind::Record,
            ..ParamSpec::table(&node.name, &node.key_span, columns, Vec::new())
        })
    }

    fn key_column(&self, word: &Node, node: &Node) -> Result<usize, Mistake> {
        let name = word.as_text().unwrap_or_default();
        let names = node.all("columns").iter().map(|column| &column.name);
        let at = names.clone().position(|other| other == name);
        let at = at.ok_or_else(|| Mistake::unknown(&word.span, "column", name, names))?;
        match &self.columns[at] {
            column if !column.list && (column.whole || column.item.is_text()) => Ok(at),
            _ => Err(Mistake::at(&word.span, "a key must be a column of the type \"name\" or \"whole\"")),
        }
    }

    pub fn is_record(&self) -> bool {
        self.kind == ParamKind::Record
    }

    /// Whether it is a table of any number of rows, and not a record.
    pub fn has_rows(&self) -> bool {
        self.is_table && !self.is_record()
    }

    /// Whether it holds exactly one name.
    pub fn is_name(&self) -> bool {
        !self.is_table && self.columns[0].item == Item::Name && !self.columns[0].list
    }

    /// What messages call one of its columns.
    pub fn column_word(&self) -> &'static str {
        if self.is_record() { "field" } else { "column" }
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }
}

/// Follows the `book` of the param with this index. A table that also has a `default`, as a game that extends another
/// may give it, is read from there instead.
fn link_to_book(params: &mut [ParamSpec], index: usize, node: &Node) -> Result<(), Mistake> {
    let Some(word) = node.get("book") else {
        return node.get("sheet").map_or(Ok(()), |sheet| {
            Err(Mistake::at(&sheet.key_span, "`sheet` needs `book`, the param that holds the workbook's path")
                .help("a path can name a sheet too, as in `default = \"book.xlsx#Sheet\"`"))
        });
    };
    if !params[index].has_rows() {
        return Err(Mistake::at(&word.key_span, "only a table is read from a workbook").help("give it `columns`"));
    }
    let name = word.as_text().unwrap_or_default();
    let Some(book) = params.iter().position(|param| param.name == name) else {
        let mistake = Mistake::unknown(&word.span, "param", name, params.iter().map(|param| &param.name));
        let help = format!("put the path in a param, as in `book = \"{name}\"` under `[params]`, and name that here");
        return Err(if name.contains('.') { mistake.help(help) } else { mistake });
    };
    if !params[book].is_name() || params[book].columns[0].optional {
        return Err(Mistake::at(&word.span, format!("the param `{name}` doesn't hold a file's path")));
    }
    params[book].kind = ParamKind::Book;
    if params[index].default.is_none() {
        params[index].kind = ParamKind::Sheet { book, sheet: node.text("sheet").map(String::from) };
    }
    Ok(())
}
