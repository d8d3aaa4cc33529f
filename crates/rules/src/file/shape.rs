//! The shapes that a part of a game file may have, and their JSON Schema.

use serde_json::{Map, Value, json};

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

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Text,
    /// False unless given.
    Flag,
    /// One of these, and the first unless given.
    Word(&'static [&'static str]),
    Formula(Mode),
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
    /// Whether it is no part of the rules, and so of no fingerprint.
    pub aside: bool,
}

/// What a key's absence means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Absent {
    /// The shape's own empty value, if it has one.
    Empty,
    Nothing,
    Mistake,
    Text(&'static str),
}

pub(crate) const fn key(name: &'static str, shape: Shape, about: &'static str) -> Key {
    Key { name, shape, about, absent: Absent::Empty, aside: false }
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

    pub const fn aside(self) -> Key {
        Key { aside: true, ..self }
    }
}

impl Shape {
    /// No key is required of a file, since one that it extends may give it.
    pub fn schema(&self) -> Value {
        match *self {
            Shape::Text => json!({"type": "string"}),
            Shape::Flag => json!({"type": "boolean"}),
            Shape::Word(words) => json!({"enum": words}),
            Shape::Formula(_) => json!({"type": ["string", "number", "boolean", "array"]}),
            Shape::Data => json!({}),
            Shape::Record(keys) | Shape::Open(keys) => {
                let described = keys.iter().map(|key| {
                    let mut schema = key.shape.schema();
                    schema["description"] = key.about.into();
                    (key.name.to_owned(), schema)
                });
                let open = matches!(self, Shape::Open(_));
                json!({"type": "object", "properties": Map::from_iter(described), "additionalProperties": open})
            }
            Shape::Map(entry) => json!({"type": "object", "additionalProperties": entry.schema()}),
            Shape::Many(item) => json!({"anyOf": [{"type": "array", "items": item.schema()}, item.schema()]}),
            Shape::Short(_, record) => json!({"anyOf": [record.schema(), {"not": {"type": "object"}}]}),
            Shape::Either(_, other) => json!({"anyOf": [{"type": "string"}, other.schema()]}),
        }
    }
}
