//! The flags of a request, and how each is read. Both are found by trying values on the request's own type.

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::quantities::parse_count;
use crate::lab::number;
use crate::request::Request;
use crate::words::{excerpt, suggest};

/// Flags that are not spelt as their options are.
const ALIASES: [(&str, &str); 4] =
    [("-n", "fights"), ("--side", "sides"), ("--measure", "measures"), ("--distribution", "distributions")];

/// Options that bring a file in or out, which no flag sets.
pub const OF_FILES: [&str; 5] = ["policy", "keep_policy", "from_log", "from_round", "record"];

/// Lists whose items may hold commas.
const UNSPLIT: [&str; 2] = ["sides", "matchups"];

/// Options of `NAME=VALUE` in which a name may stand alone.
const VALUE_OPTIONAL: [&str; 2] = ["draw", "step"];

/// An option of a request.
pub struct Field<'a> {
    command: &'a str,
    pub name: String,
    /// Its spellings.
    pub flags: Vec<String>,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Switch,
    One,
    /// Items between commas, each time that the flag is given.
    List,
    /// `NAME=VALUE`, each time that the flag is given.
    Pairs,
}

impl<'a> Field<'a> {
    pub fn all_of(command: &'a str) -> Result<Vec<Field<'a>>, String> {
        let usual = Request::deserialize(json!({"do": command})).map_err(|_| {
            format!("there is no command `{}`: {}", excerpt(command, 80), suggest(command, "commands", Request::NAMES))
        })?;
        let usual = json!(usual);
        let names = usual.as_object().into_iter().flat_map(Map::keys);
        let field = |name: &String| {
            let aliases = ALIASES.iter().filter(|(_, option)| option == name).map(|(flag, _)| flag.to_string());
            let flags = aliases.chain([format!("--{}", name.replace('_', "-"))]).collect();
            let field = Field { command, name: name.clone(), flags, shape: Shape::One };
            let shape = match [json!(true), json!([]), json!({})].map(|value| field.takes(value)) {
                [true, false, _] => Shape::Switch,
                [false, true, _] => Shape::List,
                [false, false, true] => Shape::Pairs,
                _ => Shape::One,
            };
            Field { shape, ..field }
        };
        Ok(names.filter(|name| *name != "do" && !OF_FILES.contains(&name.as_str())).map(field).collect())
    }

    /// Whether its type allows this value.
    fn takes(&self, value: Json) -> bool {
        Request::deserialize(json!({"do": self.command, &self.name: value})).is_ok()
    }

    /// Its value, from the text of each time that its flag was given.
    pub fn read(&self, values: &[&str]) -> Result<Json, String> {
        let alone = Scalar::of(|value| self.takes(value));
        match (self.shape, values) {
            (Shape::Switch, [_]) => Ok(true.into()),
            (Shape::One, [value]) => alone.read(value),
            (Shape::Switch | Shape::One, _) => Err("it is given twice".into()),
            (Shape::List, _) => {
                let (item, is_split) = (Scalar::of(|item| self.takes(json!([item]))), !UNSPLIT.contains(&&*self.name));
                let items = values.iter().flat_map(|&value| if is_split { between_commas(value) } else { vec![value] });
                items.map(|text| item.read(text)).collect()
            }
            (Shape::Pairs, [value]) if alone != Scalar::Text && !value.contains('=') => alone.read(value),
            (Shape::Pairs, _) => {
                let takes = |value| self.takes(json!({"name": value}));
                let (entry, mut pairs) = (Scalar::of(takes), Map::new());
                let is_optional = VALUE_OPTIONAL.contains(&&*self.name);
                for text in values {
                    let (name, value) = match name_and_value(text) {
                        Some((name, value)) => (name.trim(), entry.read(value)?),
                        None if is_optional => (*text, Json::Null),
                        None => return Err("expected NAME=VALUE".into()),
                    };
                    if pairs.insert(name.into(), value).is_some() {
                        return Err(format!("`{}` is given twice", excerpt(name, 80)));
                    }
                }
                Ok(pairs.into())
            }
        }
    }
}

/// How one word becomes a value.
#[derive(Clone, Copy, PartialEq)]
enum Scalar {
    /// As it is, for the option's own type to read.
    Text,
    Fraction,
    Count {
        may_be_zero: bool,
    },
}

impl Scalar {
    fn of(takes: impl Fn(Json) -> bool) -> Scalar {
        match [json!("1"), json!(1), json!(0.5), json!(0)].map(takes) {
            [true, ..] | [_, false, ..] => Scalar::Text,
            [_, _, true, _] => Scalar::Fraction,
            [.., may_be_zero] => Scalar::Count { may_be_zero },
        }
    }

    fn read(self, text: &str) -> Result<Json, String> {
        Ok(match self {
            Scalar::Text => text.into(),
            Scalar::Fraction => number(text)?.to_f64().into(),
            Scalar::Count { may_be_zero: true } if text.trim() == "0" => 0.into(),
            Scalar::Count { may_be_zero: true } => {
                parse_count(text).map_err(|_| "expected a whole number from 0 up, such as 100 or 5k")?.into()
            }
            Scalar::Count { may_be_zero: false } => parse_count(text)?.into(),
        })
    }
}

/// A comma inside brackets belongs to an expression, such as `max(a, b)`.
fn between_commas(text: &str) -> Vec<&str> {
    let mut depth = 0usize;
    let is_between = |letter| {
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        letter == ',' && depth == 0
    };
    text.split(is_between).collect()
}

/// Splits at the first `=` that is no part of a comparison.
fn name_and_value(text: &str) -> Option<(&str, &str)> {
    let mut splits = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
    splits.find(|(name, value)| !name.ends_with(['=', '<', '>', '!']) && !value.starts_with('='))
}
