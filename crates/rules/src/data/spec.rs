//! The declared type and bounds of a param, a column, a stat or a field.

use turnwright_number::Number;
use turnwright_syntax::{Datum, DatumKind, Mistake, Span};
use turnwright_tables::CellKind;

use crate::file::Node;

/// What one value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Number,
    Flag,
    Name,
    /// Written as a number from 1, and kept as an id.
    Unit,
    /// Kept as its name or label.
    Skill,
    Status,
    Formula,
}

impl Item {
    pub fn is_text(self) -> bool {
        matches!(self, Item::Name | Item::Skill | Item::Status)
    }

    /// What an empty cell holds.
    pub fn blank(self) -> i64 {
        if matches!(self, Item::Number | Item::Flag) { 0 } else { -1 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub name: String,
    pub span: Span,
    pub item: Item,
    pub list: bool,
    pub whole: bool,
    pub min: Option<Number>,
    pub max: Option<Number>,
    pub above: Option<Number>,
    pub options: Vec<String>,
    /// The table that it is a key of.
    pub within: Option<(String, Span)>,
    pub default: Option<Datum>,
    pub optional: bool,
    pub headers: Vec<String>,
}

impl Spec {
    pub fn plain(name: &str, span: &Span, item: Item, list: bool) -> Spec {
        Spec {
            name: name.into(),
            span: span.clone(),
            item,
            list,
            whole: item == Item::Unit,
            min: None,
            max: None,
            above: None,
            options: Vec::new(),
            within: None,
            default: None,
            optional: false,
            headers: Vec::new(),
        }
    }

    /// `text` is what a default in quotes shows the type to be.
    pub fn read(node: &Node, text: Item) -> Result<Spec, Mistake> {
        let options: Vec<String> = node.texts("options").map(String::from).collect();
        let within = node.get("in").and_then(|table| Some((table.as_text()?.to_owned(), table.span.clone())));
        let names = !options.is_empty() || within.is_some();
        let default = node.data("default");
        let (item, list) = match (node.text("type"), default.map(|default| &default.kind)) {
            (Some(word), _) => named_type(word),
            (None, Some(DatumKind::List(items))) => match items.first().map(|first| &first.kind) {
                Some(DatumKind::Number(_)) => (Item::Number, true),
                Some(DatumKind::Text(_)) => (Item::Name, true),
                None if names => (Item::Name, true),
                _ => {
                    let mistake = Mistake::at(&node.span, format!("the type of `{}` isn't clear from this", node.name));
                    return Err(mistake.help("give a list its `type`, such as \"names\", and a table its `columns`"));
                }
            },
            (None, _) if names => (Item::Name, false),
            (None, Some(DatumKind::Flag(_))) => (Item::Flag, false),
            (None, Some(DatumKind::Text(_))) => (text, false),
            (None, _) => (Item::Number, false),
        };
        let bound = |key| node.data(key).map(number).transpose();
        let spec = Spec {
            whole: item == Item::Unit || node.text("type").is_some_and(|word| word.starts_with("whole")),
            min: bound("min")?,
            max: bound("max")?,
            above: bound("above")?,
            options,
            within,
            default: default.cloned(),
            optional: node.flag("optional"),
            headers: node.texts("headers").map(String::from).collect(),
            ..Spec::plain(&node.name, &node.key_span, item, list)
        };
        let bounded = ["min", "max", "above"].iter().any(|key| node.get(key).is_some());
        if bounded && item != Item::Number || names && !item.is_text() {
            return Err(Mistake::at(&node.span, "only numbers have bounds, and only names have `options` or `in`"));
        }
        Ok(spec)
    }

    pub fn cell_kind(&self) -> CellKind {
        match (self.item, self.list) {
            (Item::Number | Item::Unit, false) => CellKind::Number,
            (Item::Number | Item::Unit, true) => CellKind::Numbers,
            (Item::Flag, _) => CellKind::Flag,
            (Item::Formula, false) => CellKind::Formula,
            (_, false) => CellKind::Text,
            (_, true) => CellKind::Texts,
        }
    }

    pub fn is_required(&self) -> bool {
        self.default.is_none() && !self.optional && !self.list
    }

    /// Why a number isn't allowed, if it isn't.
    pub fn refusal(&self, number: &Number) -> Option<String> {
        let wanted = match (&self.min, &self.max, &self.above) {
            _ if self.whole && !number.is_whole() => "a whole number".into(),
            _ if self.item == Item::Unit && number.to_i64().is_none_or(|it| it <= 0) => {
                "a unit's number, from 1".into()
            }
            (Some(min), ..) if number < min => format!("at least {min}"),
            (_, Some(max), _) if number > max => format!("at most {max}"),
            (.., Some(above)) if number <= above => format!("above {above}"),
            _ => return None,
        };
        Some(format!("`{}` must be {wanted}, but this is {number}", self.name))
    }
}

fn named_type(word: &str) -> (Item, bool) {
    let one = if word == "statuses" {
        "status"
    } else if word == "status" {
        word
    } else {
        word.trim_end_matches('s')
    };
    let item = match one {
        "flag" => Item::Flag,
        "name" => Item::Name,
        "unit" => Item::Unit,
        "skill" => Item::Skill,
        "status" => Item::Status,
        "formula" => Item::Formula,
        _ => Item::Number,
    };
    (item, one != word)
}

fn number(datum: &Datum) -> Result<Number, Mistake> {
    match &datum.kind {
        DatumKind::Number(number) => Ok(number.clone()),
        DatumKind::Text(text) => text.parse().map_err(|_| datum.expected("a number")),
        _ => Err(datum.expected("a number")),
    }
}

/// A declared param.
#[derive(Clone, Debug)]
pub(crate) struct ParamSpec {
    pub name: String,
    pub span: Span,
    pub is_table: bool,
    pub columns: Vec<Spec>,
    /// The columns that tell its rows apart.
    pub key: Vec<usize>,
    pub default: Option<Datum>,
}

impl ParamSpec {
    pub fn read(node: &std::sync::Arc<Node>) -> Result<ParamSpec, Mistake> {
        let is_table = !node.all("columns").is_empty();
        let columns: Vec<Spec> = match is_table {
            true => {
                node.all("columns").iter().map(|column| Spec::read(column, Item::Name)).collect::<Result<_, _>>()?
            }
            false => vec![Spec { default: None, ..Spec::read(node, Item::Name)? }],
        };
        let key = node.all("key").iter().map(|word| {
            let name = word.as_text().unwrap_or_default();
            let names = node.all("columns").iter().map(|column| &column.name);
            let at = names
                .clone()
                .position(|other| other == name)
                .ok_or_else(|| Mistake::unknown(&word.span, "column", name, names))?;
            match &columns[at] {
                column if !column.list && (column.whole || column.item.is_text()) => Ok(at),
                _ => Err(Mistake::at(&word.span, "a key must be a column of the type \"name\" or \"whole\"")),
            }
        });
        let (key, default) = (key.collect::<Result<_, _>>()?, node.data("default").cloned());
        Ok(ParamSpec { name: node.name.clone(), span: node.key_span.clone(), is_table, columns, key, default })
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }
}
