//! The declared type and bounds of a param, a column, a stat or a field.

use std::collections::HashSet;

use turnwright_number::Number;
use turnwright_syntax::{Datum, DatumKind, Mistake, Span};
use turnwright_tables::{CellKind, ColumnRequest};

use super::Names;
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
    /// Whether a spreadsheet must head it with one of its `headers`, and not its name.
    pub only_headers: bool,
    /// Whether no item of a list may come twice.
    pub distinct: bool,
    /// How many items a list must have.
    pub length: Option<Length>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Length {
    pub items: usize,
    pub may_be_empty: bool,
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
            only_headers: false,
            distinct: false,
            length: None,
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
                _ if names => (Item::Name, true),
                Some(DatumKind::Number(_)) => (Item::Number, true),
                Some(DatumKind::Text(_)) => (Item::Name, true),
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
            distinct: node.flag("distinct"),
            length: node.data("length").map(|length| Length::read(length, node)).transpose()?,
            ..Spec::plain(&node.name, &node.key_span, item, list)
        };
        let bounded = ["min", "max", "above"].iter().any(|key| node.get(key).is_some());
        if bounded && item != Item::Number || names && !item.is_text() {
            return Err(Mistake::at(&node.span, "only numbers have bounds, and only names have `options` or `in`"));
        }
        if !list && (spec.distinct || spec.length.is_some()) {
            return Err(Mistake::at(&node.span, "only a list has a `length`, or is `distinct`")
                .help("give it a list's `type`, such as \"names\""));
        }
        Ok(spec)
    }

    pub fn request(&self) -> ColumnRequest {
        ColumnRequest {
            name: self.name.clone(),
            kind: self.cell_kind(),
            required: self.is_required(),
            headers: self.headers.clone(),
            only_headers: self.only_headers,
        }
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

    /// Why a list isn't allowed, if it isn't. `items` are as a column keeps them.
    pub fn list_refusal(&self, items: &[Number], names: &Names) -> Option<String> {
        if let Some(Length { items: wanted, may_be_empty }) = self.length
            && items.len() != wanted
            && !(may_be_empty && items.is_empty())
        {
            let (plural, or_none) = (if wanted == 1 { "" } else { "s" }, if may_be_empty { " or none" } else { "" });
            return Some(format!(
                "`{}` must have {wanted} item{plural}{or_none}, but this has {}",
                self.name,
                items.len()
            ));
        }
        let mut seen = HashSet::new();
        let repeated = items.iter().take_while(|_| self.distinct).find(|&item| !seen.insert(item))?;
        let repeated = match (self.item, repeated.to_i64()) {
            (Item::Unit, _) => (repeated + &Number::ONE).to_string(),
            (item, Some(name)) if item.is_text() => names.text(name).into(),
            _ => repeated.to_string(),
        };
        Some(format!("the items of `{}` must all differ, but `{repeated}` comes twice", self.name))
    }
}

impl Length {
    fn read(length: &Datum, owner: &Node) -> Result<Length, Mistake> {
        let items = number(length)?.to_i64().and_then(|items| usize::try_from(items).ok());
        let is_empty = |default: &Datum| matches!(&default.kind, DatumKind::List(items) if items.is_empty());
        Ok(Length {
            items: items.ok_or_else(|| Mistake::at(&length.span, "a length must be a whole number from 0"))?,
            may_be_empty: owner.flag("optional") || owner.data("default").is_some_and(is_empty),
        })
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
