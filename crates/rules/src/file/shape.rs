//! The shapes that a part of a game file may have, and their JSON Schema.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Format;

/// What a formula may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    /// Whatever the place that runs it may.
    Script,
    /// It only reads.
    Pure,
    /// It only reads, but may draw from the stream of the tactics.
    Tactic,
}

/// The sorts of thing that a word of a game file can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    /// A key of the format.
    Key,
    /// One of the few values that a key may have.
    Setting,
    /// A built-in turn order or game.
    BuiltIn,
    Keyword,
    Function,
    /// A name that only a part of the game sees, such as `target`.
    Local,
    Param,
    /// A param that has rows.
    Table,
    Stat,
    Var,
    Measure,
    /// A column of a row, or a field of a record, a skill or a status.
    Field,
    Side,
    Skill,
    Status,
    Clock,
    Tactics,
    /// Any other name that the game declares: an option, a tag, or the key of a row.
    Name,
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Text,
    /// False unless given.
    Flag,
    /// One of these, and the first unless given.
    Word(&'static [&'static str]),
    Formula(Mode),
    /// A formula, unless it can only be a name, as `swift-jab` and `Fire Bolt` are.
    NameOrFormula(Mode),
    /// Any value, whose meaning depends on a type.
    Data,
    Record(&'static [Key]),
    /// A record that may have more keys, as data.
    Open(&'static [Key]),
    /// Entries under the user's own names.
    Map(&'static Shape),
    /// A list, or one item for a list of one.
    Many(&'static Shape),
    /// A record, or the value of this key of it.
    Short(&'static str, &'static Shape),
    /// The first for a string, and the second for anything else.
    Either(&'static Shape, &'static Shape),
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub about: &'static str,
    pub absent: Absent,
    /// Whether it is a part of the rules, and so of the fingerprint.
    pub is_rule: bool,
    /// What its values name, or else the keys of the user's own under it.
    pub names: &'static [Sort],
    /// The first and the last format that have it.
    formats: (Format, Format),
}

/// What a key's absence means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Absent {
    /// The shape's own empty value, if it has one.
    Empty,
    Nothing,
    Mistake,
    Text(&'static str),
    True,
}

pub(crate) const fn key(name: &'static str, shape: Shape, about: &'static str) -> Key {
    Key { name, shape, about, absent: Absent::Empty, is_rule: true, names: &[], formats: (Format::One, Format::LATEST) }
}

impl Key {
    pub const fn required(self) -> Key {
        Key { absent: Absent::Mistake, ..self }
    }

    pub const fn optional(self) -> Key {
        Key { absent: Absent::Nothing, ..self }
    }

    pub const fn or(self, text: &'static str) -> Key {
        Key { absent: Absent::Text(text), ..self }
    }

    pub const fn or_true(self) -> Key {
        Key { absent: Absent::True, ..self }
    }

    pub const fn since_2(self) -> Key {
        Key { formats: (Format::Two, self.formats.1), ..self }
    }

    /// For the old shape of a key that format 2 reads in another way.
    pub const fn only_in_1(self) -> Key {
        Key { formats: (Format::One, Format::One), ..self }
    }

    pub fn is_in(&self, format: Format) -> bool {
        (self.formats.0..=self.formats.1).contains(&format)
    }

    pub const fn naming(self, names: &'static [Sort]) -> Key {
        Key { names, ..self }
    }

    pub const fn not_a_rule(self) -> Key {
        Key { is_rule: false, ..self }
    }
}

impl Shape {
    /// Its shape where it is written as a table of keys.
    pub fn as_table(self) -> Shape {
        match self {
            Shape::Many(inner) | Shape::Short(_, inner) | Shape::Either(_, inner) => inner.as_table(),
            shape => shape,
        }
    }

    /// The keys of the format that it may have.
    pub fn keys(self, format: Format) -> impl Iterator<Item = &'static Key> {
        let keys = if let Shape::Record(keys) | Shape::Open(keys) = self.as_table() { keys } else { &[] };
        keys.iter().filter(move |key| key.is_in(format))
    }

    pub fn key(self, name: &str, format: Format) -> Option<&'static Key> {
        self.keys(format).find(|key| key.name == name)
    }

    /// The shape under one of the format's keys, or under a name of the user's.
    pub fn child(self, name: &str, format: Format) -> Option<Shape> {
        match (self.key(name, format), self.as_table()) {
            (Some(key), _) => Some(key.shape),
            (None, Shape::Map(entry)) => Some(*entry),
            (None, Shape::Open(_) | Shape::Data) => Some(Shape::Data),
            (None, _) => None,
        }
    }

    /// The JSON Schema of a whole file. It requires only the format, since a file that is extended may give the rest.
    pub fn schema(&self) -> Value {
        let mut definitions = Map::new();
        let whole = self.described("game", &mut definitions);
        json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "Turnwright game file",
            "allOf": [whole],
            "required": ["format"],
            "definitions": definitions,
        })
    }

    /// Each record and list is defined once, under the first key that has it.
    fn described(&self, name: &str, definitions: &mut Map<String, Value>) -> Value {
        let schema = match *self {
            Shape::Text => return json!({"type": "string"}),
            Shape::Flag => return json!({"type": "boolean"}),
            Shape::Word(words) => return json!({"enum": words}),
            Shape::Formula(_) | Shape::NameOrFormula(_) => {
                return json!({"type": ["string", "number", "boolean", "array"]});
            }
            Shape::Data => return json!({}),
            Shape::Map(entry) => {
                return json!({"type": "object", "additionalProperties": entry.described(name, definitions)});
            }
            Shape::Short(_, record) => {
                return json!({"anyOf": [record.described(name, definitions), {"not": {"type": "object"}}]});
            }
            Shape::Either(_, other) => {
                return json!({"anyOf": [{"type": "string"}, other.described(name, definitions)]});
            }
            Shape::Many(item) => {
                let item = item.described(name, definitions);
                json!({"anyOf": [{"type": "array", "items": item}, item]})
            }
            Shape::Record(keys) | Shape::Open(keys) => {
                let property = |key: &Key| {
                    let mut schema = key.shape.described(key.name, definitions);
                    schema["description"] = key.about.into();
                    (key.name.to_owned(), schema)
                };
                let (properties, open) = (
                    Map::from_iter(keys.iter().filter(|key| key.is_in(Format::LATEST)).map(property)),
                    matches!(self, Shape::Open(_)),
                );
                json!({"type": "object", "properties": properties, "additionalProperties": open})
            }
        };
        let known = definitions.iter().find(|(_, other)| **other == schema).map(|(name, _)| name.clone());
        let name = known.unwrap_or_else(|| format!("{name}-{}", definitions.len()));
        definitions.insert(name.clone(), schema);
        json!({"$ref": format!("#/definitions/{name}")})
    }
}
