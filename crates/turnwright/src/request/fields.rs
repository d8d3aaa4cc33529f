//! Reads the options of a request from JSON, with errors that name the option.

use std::ops::Deref;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::words::{excerpt, suggest};
use crate::{Error, Result};

/// Serde names Rust's types in its errors.
const TYPE_NAMES: [(&str, &str); 4] = [
    ("expected a nonzero u64", "expected a whole number above 0"),
    ("expected u64", "expected a whole number from 0"),
    ("expected usize", "expected a whole number from 0"),
    ("expected f64", "expected a number"),
];

/// A struct of options, each of which has a default.
pub trait Fields: Default + Serialize + DeserializeOwned {
    /// Says which options contradict each other, if any do.
    fn conflict(&self) -> Option<&'static str> {
        None
    }

    /// Fails if options contradict each other.
    fn validate(&self) -> Result<()> {
        self.conflict().map_or(Ok(()), |conflict| Err(Error::bad_input(conflict)))
    }

    /// Reads the options, of which null means the default. An unknown one is an error.
    fn read(mut given: Map<String, Json>) -> Result<Self, String> {
        // Serde neither refuses unknown fields of flattened structs, nor says which field it failed on.
        let defaults = serde_json::to_value(Self::default()).unwrap_or_default();
        let known: Vec<&str> = defaults.as_object().into_iter().flat_map(Map::keys).map(String::as_str).collect();
        if let Some(name) = given.keys().find(|name| !known.contains(&name.as_str())) {
            let help = suggest(name, "options", known.iter().copied());
            return Err(format!("there is no option `{}` here: {help}", excerpt(name, 80)));
        }
        given.retain(|_, value| !value.is_null());
        let options = Self::deserialize(&given).map_err(|error| {
            let fails_alone = |(name, value): &(&String, &Json)| {
                Self::deserialize(Map::from_iter([(name.to_string(), (*value).clone())])).is_err()
            };
            let error = TYPE_NAMES.iter().fold(error.to_string(), |text, (rust, plain)| text.replace(rust, plain));
            match given.iter().find(fails_alone) {
                Some((name, value)) => format!("`{name}` can't be {}: {error}", excerpt(&value.to_string(), 80)),
                None => error,
            }
        })?;
        options.conflict().map_or(Ok(options), |conflict| Err(conflict.into()))
    }
}

/// A list of names. In JSON, one name may stand alone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "OneOrMore")]
pub struct Names(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name, or a list of names")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl From<OneOrMore> for Names {
    fn from(names: OneOrMore) -> Names {
        match names {
            OneOrMore::One(name) => Names(vec![name]),
            OneOrMore::More(names) => Names(names),
        }
    }
}

impl Deref for Names {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}
