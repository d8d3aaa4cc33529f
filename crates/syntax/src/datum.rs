//! TOML and JSON as one tree, whose numbers are read from their text.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use turnwright_budget::{Lease, charge};
use turnwright_number::{IBig, Number};

use crate::{MAX_NESTING, Mistake, Span};

/// What the allocator adds to a string or a list, with its rounding.
const ALLOCATION_BYTES: usize = 24;
/// What the TOML parser holds for each key or value: its tokens, its events and its node.
const TOML_ITEM_BYTES: usize = 320;

/// A value, with its place.
#[derive(Clone, Debug)]
pub struct Datum {
    /// What it is.
    pub kind: DatumKind,
    /// Where it is.
    pub span: Span,
}

/// The sorts of value.
#[derive(Clone, Debug)]
pub enum DatumKind {
    /// JSON's `null`.
    Null,
    /// True or false.
    Flag(bool),
    /// An exact number.
    Number(Number),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Datum>),
    /// A table or an object, in the order written.
    Record(Vec<Member>),
}

/// One key of a record.
#[derive(Clone, Debug)]
pub struct Member {
    /// The key.
    pub key: String,
    /// Where the key is.
    pub span: Span,
    /// Its value.
    pub value: Datum,
}

impl Datum {
    /// Reads a TOML document.
    pub fn from_toml(file: &Span) -> Result<Datum, Mistake> {
        let _parser = lease_toml_parser(file)?;
        let table = DeTable::parse(file.text()).map_err(|error| toml_mistake(file, &error))?;
        Ok(Datum { kind: toml_record(file, table.into_inner(), 0)?, span: file.at(0..0) })
    }

    /// Reads one TOML value.
    pub fn from_toml_value(text: &Span) -> Result<Datum, Mistake> {
        let _parser = lease_toml_parser(text)?;
        toml_value(text, DeValue::parse(text.text()).map_err(|error| toml_mistake(text, &error))?, 0)
    }

    /// Reads a JSON document.
    pub fn from_json(file: &Span) -> Result<Datum, Mistake> {
        let raw = serde_json::from_str(file.text()).map_err(|error| {
            let line: usize =
                file.text().split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at = line + error.column().saturating_sub(1);
            let cause = error.to_string();
            Mistake::at(&file.at(at..at + 1), format!("not JSON: {}", cause.split(" at line ").next().unwrap_or("")))
        })?;
        json_value(file, raw, 0)
    }

    /// The value of a record's key.
    pub fn get(&self, key: &str) -> Option<&Datum> {
        self.members().iter().find(|member| member.key == key).map(|member| &member.value)
    }

    /// A record's keys. Any other value has none.
    pub fn members(&self) -> &[Member] {
        if let DatumKind::Record(members) = &self.kind { members } else { &[] }
    }

    /// The text, if it is a string.
    pub fn text(&self) -> Option<&str> {
        if let DatumKind::Text(text) = &self.kind { Some(text) } else { None }
    }

    /// About how many bytes a copy of it takes.
    pub fn bytes(&self) -> usize {
        self.own_bytes()
            + match &self.kind {
                DatumKind::List(items) => items.iter().map(Datum::bytes).sum(),
                DatumKind::Record(members) => members.iter().map(|member| member.value.bytes()).sum(),
                _ => 0,
            }
    }

    /// The same, without the values inside it.
    fn own_bytes(&self) -> usize {
        let key_bytes =
            |member: &Member| size_of::<Member>() - size_of::<Datum>() + ALLOCATION_BYTES + member.key.len();
        size_of::<Datum>()
            + match &self.kind {
                DatumKind::Null | DatumKind::Flag(_) => 0,
                DatumKind::Number(number) => number.heap_bytes(),
                DatumKind::Text(text) => ALLOCATION_BYTES + text.len(),
                DatumKind::List(_) => ALLOCATION_BYTES,
                DatumKind::Record(members) => ALLOCATION_BYTES + members.iter().map(key_bytes).sum::<usize>(),
            }
    }

    fn charged(self) -> Result<Datum, Mistake> {
        charge(self.own_bytes())?;
        Ok(self)
    }

    /// The mistake of its not being what was `wanted`.
    pub fn expected(&self, wanted: &str) -> Mistake {
        let found = match self.kind {
            DatumKind::Null => "null",
            DatumKind::Flag(_) => "a flag",
            DatumKind::Number(_) => "a number",
            DatumKind::Text(_) => "text",
            DatumKind::List(_) => "a list",
            DatumKind::Record(_) => "a table of keys",
        };
        Mistake::at(&self.span, format!("expected {wanted}, but this is {found}"))
    }
}

/// The TOML parser can't be stopped part of the way, so its memory is estimated first, from the punctuation.
fn lease_toml_parser(text: &Span) -> Result<Lease, Mistake> {
    let items = text.text().bytes().filter(|byte| matches!(byte, b',' | b'=' | b'.' | b'[' | b'{' | b'\n')).count();
    Ok(Lease::new(items.saturating_mul(TOML_ITEM_BYTES).saturating_add(text.text().len()))?)
}

fn toml_mistake(file: &Span, error: &toml::de::Error) -> Mistake {
    Mistake::at(&file.at(error.span().unwrap_or(0..0)), format!("not TOML: {}", error.message()))
}

fn nested(span: &Span, depth: usize) -> Result<usize, Mistake> {
    if depth < MAX_NESTING {
        Ok(depth + 1)
    } else {
        Err(Mistake::at(span, format!("this nests over {MAX_NESTING} deep")))
    }
}

fn number(span: &Span, text: &str) -> Result<DatumKind, Mistake> {
    text.parse().map(DatumKind::Number).map_err(|error| Mistake::at(span, error.to_string()))
}

fn toml_record(file: &Span, table: DeTable<'_>, depth: usize) -> Result<DatumKind, Mistake> {
    let members = table.into_iter().map(|(key, value)| {
        Ok(Member { span: file.at(key.span()), key: key.into_inner().into(), value: toml_value(file, value, depth)? })
    });
    let mut members = members.collect::<Result<Vec<_>, Mistake>>()?;
    members.sort_by_key(|member| member.span.range().start);
    Ok(DatumKind::Record(members))
}

fn toml_value(file: &Span, value: Spanned<DeValue<'_>>, depth: usize) -> Result<Datum, Mistake> {
    let span = file.at(value.span());
    let depth = nested(&span, depth)?;
    let kind = match value.into_inner() {
        DeValue::String(text) => DatumKind::Text(text.into()),
        DeValue::Boolean(flag) => DatumKind::Flag(flag),
        DeValue::Float(float) => number(&span, float.as_str())?,
        DeValue::Integer(whole) if whole.radix() == 10 => number(&span, whole.as_str())?,
        DeValue::Integer(whole) => match u128::from_str_radix(whole.as_str(), whole.radix()) {
            Ok(whole) => DatumKind::Number(IBig::from(whole).into()),
            Err(_) => return Err(Mistake::at(&span, "this number is too long").help("write it in decimal")),
        },
        DeValue::Datetime(_) => return Err(Mistake::at(&span, "a date means nothing here").help("put text in quotes")),
        DeValue::Array(items) => {
            DatumKind::List(items.into_iter().map(|item| toml_value(file, item, depth)).collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => toml_record(file, table, depth)?,
    };
    Datum { kind, span }.charged()
}

/// A raw value borrows from the file, so its address gives its place, and its text gives a number's digits.
fn json_value(file: &Span, raw: &RawValue, depth: usize) -> Result<Datum, Mistake> {
    let place = |raw: &RawValue| {
        let start = raw.get().as_ptr() as usize - file.source.text.as_ptr() as usize;
        file.at(start..start + raw.get().len())
    };
    let (text, span) = (raw.get(), place(raw));
    let depth = nested(&span, depth)?;
    let broken = |error: serde_json::Error| Mistake::at(&span, format!("not JSON: {error}"));
    let kind = match text.as_bytes().first() {
        Some(b'n') => DatumKind::Null,
        Some(b't' | b'f') => DatumKind::Flag(text == "true"),
        Some(b'"') => DatumKind::Text(serde_json::from_str(text).map_err(broken)?),
        Some(b'[') => {
            let RawChildren(raw, _lease) = serde_json::from_str(text).map_err(broken)?;
            let mut items = Vec::with_capacity(raw.len());
            for item in raw {
                items.push(json_value(file, item, depth)?);
            }
            DatumKind::List(items)
        }
        Some(b'{') => {
            let RawChildren(raw, _lease) = serde_json::from_str(text).map_err(broken)?;
            let mut members = Vec::with_capacity(raw.len() / 2);
            for &[key, value] in raw.as_chunks().0 {
                let (span, value) = (place(key), json_value(file, value, depth)?);
                members.push(Member { key: serde_json::from_str(key.get()).map_err(broken)?, span, value });
            }
            refuse_repeated_keys(&members)?;
            DatumKind::Record(members)
        }
        _ => number(&span, text)?,
    };
    Datum { kind, span }.charged()
}

fn refuse_repeated_keys(members: &[Member]) -> Result<(), Mistake> {
    let mut sorted: Vec<&Member> = members.iter().collect();
    sorted.sort_by_key(|member| &member.key);
    match sorted.windows(2).find(|pair| pair[0].key == pair[1].key) {
        Some(pair) => Err(Mistake::at(&pair[1].span, format!("`{}` is given twice", pair[1].key))),
        None => Ok(()),
    }
}

/// The items of an array, or the keys and values of an object in turn, as their text.
#[derive(Default)]
struct RawChildren<'a>(Vec<&'a RawValue>, Lease);

impl<'de> Deserialize<'de> for RawChildren<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawChildren::default())
    }
}

impl<'de> Visitor<'de> for RawChildren<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.1.grow(size_of::<&RawValue>()).map_err(A::Error::custom)?;
            self.0.push(item);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.1.grow(2 * size_of::<&RawValue>()).map_err(A::Error::custom)?;
            self.0.extend([key, value]);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    #[test]
    fn decimals_keep_their_digits_and_their_places() {
        let toml = Datum::from_toml(&Source::whole("f", "\na = 0.100_000_000_000_000_000_01")).unwrap();
        let json = Datum::from_json(&Source::whole("f", "{\n\"a\":0.10000000000000000001}")).unwrap();
        for file in [toml, json] {
            let a = file.get("a").unwrap();
            assert!(matches!(&a.kind, DatumKind::Number(n) if *n == "0.10000000000000000001".parse().unwrap()));
            assert_eq!(a.span.position(), (2, 5));
        }
    }

    #[test]
    fn json_refuses_repeated_keys_and_deep_nesting() {
        let message = |text: &str| Datum::from_json(&Source::whole("f", text)).unwrap_err().message;
        assert_eq!(message(r#"{"a":1,"a":2}"#), "`a` is given twice");
        assert_eq!(message(&("[".repeat(999) + &"]".repeat(999))), "this nests over 64 deep");
    }
}
