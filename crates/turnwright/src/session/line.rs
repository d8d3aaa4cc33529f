//! One request of the protocol, as its fields.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{bad_request, to_json};
use crate::Result;

/// The fields that have not been taken yet. They are kept as text, so that a decimal is read from its digits.
pub(super) struct Line<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Line<'a> {
    pub fn read(text: &'a [u8]) -> Result<Line<'a>> {
        serde_json::from_slice(text).map(Line).map_err(bad_request)
    }

    /// Takes out a field, unless it is missing or null.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let read = |field: &RawValue| serde_json::from_str(field.get());
        self.take_raw(name).map(read).transpose().map_err(|error| bad_request(format!("`{name}`: {error}")))
    }

    /// Takes out a field that must be there.
    pub fn require<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        self.take(name)?.ok_or_else(|| bad_request(format!("it lacks `{name}`")))
    }

    pub fn take_raw(&mut self, name: &str) -> Option<&'a RawValue> {
        self.0.remove(name).filter(|field| field.get() != "null")
    }

    /// The other fields, as a struct.
    pub fn rest<T: DeserializeOwned>(self) -> Result<T> {
        serde_json::from_str(&to_json(&self.0)?).map_err(bad_request)
    }

    /// Fails if a field is left.
    pub fn finish(self) -> Result<()> {
        let unknown = |name: &String| bad_request(format!("it has no field `{}`", crate::words::excerpt(name, 80)));
        self.0.keys().next().map(unknown).map_or(Ok(()), Err)
    }
}
