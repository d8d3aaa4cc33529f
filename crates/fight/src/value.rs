//! The values that logs and answers carry.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use turnwright_number::{IBig, Number};
use turnwright_rules::{Kind, Legend};

/// The value of a stat, a variable or an option.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// No name, or no unit.
    #[default]
    Null,
    /// True or false.
    Flag(bool),
    /// An exact number, or a unit's id.
    Number(Number),
    /// A name.
    Name(String),
    /// A list.
    List(Vec<Value>),
}

impl Value {
    /// The number, if this is one.
    pub fn number(&self) -> Option<&Number> {
        match self {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// What a number in a machine's memory or events stands for.
    pub(crate) fn from_cell(legend: &Legend, kind: Kind, cell: Number) -> Value {
        match kind {
            Kind::Flag => Value::Flag(!cell.is_zero()),
            Kind::Name => cell
                .to_index()
                .and_then(|name| legend.names.get(name))
                .map_or(Value::Null, |name| Value::from_text(name)),
            Kind::Unit if cell.to_index().is_none() => Value::Null,
            Kind::Number | Kind::Unit => Value::Number(cell),
        }
    }

    /// A log writes fractions and huge numbers as strings. So text in exactly that form is a number, and any other is a
    /// name.
    pub(crate) fn from_text(text: &str) -> Value {
        let spelt_as_string = |number: &Number| number.to_i64().is_none_or(|whole| whole.unsigned_abs() >= 1 << 53);
        let is_digits = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'/'));
        match is_digits.then(|| text.parse::<Number>()) {
            Some(Ok(number)) if spelt_as_string(&number) && number.to_string() == text => Value::Number(number),
            _ => Value::Name(text.into()),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Null => out.write_str("none"),
            Value::Flag(flag) => flag.fmt(out),
            Value::Number(number) => number.fmt(out),
            Value::Name(name) => name.fmt(out),
            Value::List(items) => write!(out, "[{}]", crate::words::list(items)),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> de::Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an exact number, a flag, a name, a list or null")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_i64<E: de::Error>(self, whole: i64) -> Result<Value, E> {
        Ok(Value::Number(whole.into()))
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<Value, E> {
        Ok(Value::Number(IBig::from(whole).into()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        Ok(Value::from_text(text))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Value::List)
    }
}

/// Things with names, in the order declared. In JSON it is an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named<T>(Vec<(Arc<str>, T)>);

impl<T> Named<T> {
    /// The one with this name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// Each name with its value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    /// Each value, to change.
    #[doc(hidden)]
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.0.iter_mut().find(|(key, _)| &**key == name).map(|(_, value)| value)
    }
}

impl<T> Default for Named<T> {
    fn default() -> Named<T> {
        Named(Vec::new())
    }
}

impl<K: Into<Arc<str>>, T> FromIterator<(K, T)> for Named<T> {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(pairs: I) -> Named<T> {
        Named(pairs.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Named<T>, D::Error> {
        deserializer.deserialize_map(NamedVisitor(PhantomData))
    }
}

struct NamedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for NamedVisitor<T> {
    type Value = Named<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Named<T>, A::Error> {
        // Names are looked up one by one, so a file must not be able to make the list long.
        const MOST: usize = 10_000;
        let mut named = Named::default();
        while let Some((name, value)) = entries.next_entry::<String, T>()? {
            if named.0.len() == MOST {
                return Err(de::Error::custom(format_args!("an object may have at most {MOST} keys")));
            }
            named.0.push((name.into(), value));
        }
        Ok(named)
    }
}

/// A 64-bit count, such as a seed, in JSON: a string once it is too large for every reader to keep exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Number", try_from = "Number")]
pub struct Wide(pub u64);

impl From<Wide> for Number {
    fn from(wide: Wide) -> Number {
        IBig::from(wide.0).into()
    }
}

impl TryFrom<Number> for Wide {
    type Error = &'static str;

    fn try_from(number: Number) -> Result<Wide, Self::Error> {
        number.to_string().parse().map(Wide).map_err(|_| "expected a whole number from 0 to 2^64 - 1")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_is_written_back_as_it_was_read() {
        let text = r#"[null,true,-3,"7/2","12","2/4","9007199254740992","1e3","fire",["a",1]]"#;
        let Value::List(values) = serde_json::from_str(text).unwrap() else { panic!("not a list") };
        assert_eq!(serde_json::to_string(&values).unwrap(), text);
        let numbers: Vec<_> = values.iter().filter_map(Value::number).map(Number::to_string).collect();
        assert_eq!(numbers, ["-3", "7/2", "9007199254740992"]);
    }

    #[test]
    fn a_large_seed_is_a_string() {
        let text = serde_json::to_string(&[Wide(7), Wide(u64::MAX)]).unwrap();
        assert_eq!(text, r#"[7,"18446744073709551615"]"#);
        assert_eq!(serde_json::from_str::<[Wide; 2]>(&text).unwrap(), [Wide(7), Wide(u64::MAX)]);
    }
}
