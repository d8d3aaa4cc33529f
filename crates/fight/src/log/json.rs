//! Checks on JSON that comes from strangers.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// Whether two texts differ only in spacing, escapes or the order of keys, as when another program has rewritten one.
pub(crate) fn means_the_same(found: &[u8], expected: &[u8]) -> bool {
    let parse = |text| serde_json::from_slice::<serde_json::Value>(text).ok();
    // Counting first catches a doubled key, and keeps `found` from parsing into a larger tree than `expected` does.
    found == expected || (count_structure(found) == count_structure(expected) && parse(found) == parse(expected))
}

/// How many colons, commas and opening brackets stand outside strings.
fn count_structure(json: &[u8]) -> usize {
    let (mut in_string, mut escaped) = (false, false);
    let is_structure = |&&byte: &&u8| {
        in_string ^= byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        !in_string && matches!(byte, b':' | b',' | b'[' | b'{')
    };
    json.iter().filter(is_structure).count()
}

/// Fails if any object has a key twice, because readers of JSON disagree on which of the two counts.
pub(crate) fn check_unique_keys(json: &[u8]) -> serde_json::Result<()> {
    serde_json::from_slice(json).map(|UniqueKeys| ())
}

/// Any JSON value in which no object repeats a key.
struct UniqueKeys;

#[derive(serde::Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<UniqueKeys, D::Error> {
        deserializer.deserialize_any(UniqueKeys)
    }
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = UniqueKeys;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<UniqueKeys, A::Error> {
        let mut keys = Vec::new();
        while let Some((key, UniqueKeys)) = entries.next_entry::<Key<'de>, _>()? {
            keys.push(key);
        }
        keys.sort_unstable();
        match keys.windows(2).find(|pair| pair[0] == pair[1]) {
            Some([Key(key), _]) => Err(de::Error::custom(format_args!("duplicate field `{key}`"))),
            _ => Ok(self),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<UniqueKeys, A::Error> {
        while let Some(UniqueKeys) = items.next_element()? {}
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<UniqueKeys, E> {
        Ok(self)
    }

    fn visit_bool<E>(self, _: bool) -> Result<UniqueKeys, E> {
        Ok(self)
    }

    fn visit_i64<E>(self, _: i64) -> Result<UniqueKeys, E> {
        Ok(self)
    }

    fn visit_u64<E>(self, _: u64) -> Result<UniqueKeys, E> {
        Ok(self)
    }

    fn visit_f64<E>(self, _: f64) -> Result<UniqueKeys, E> {
        Ok(self)
    }

    fn visit_str<E>(self, _: &str) -> Result<UniqueKeys, E> {
        Ok(self)
    }
}
