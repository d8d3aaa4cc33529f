//! Writes events as lines of JSON.

use std::sync::OnceLock;

use serde::Serialize;
use turnwright_machine::Argument;
use turnwright_number::Number;
use turnwright_rules::{EventShape, Field, Kind, Legend, NameTexts};

use crate::event::RawEvent;

/// A template for each shape of event in a program, so that writing a line only copies bytes and formats numbers.
pub(crate) struct Templates {
    templates: Vec<Template>,
    names: NameTexts,
    /// Each name as a JSON string, once an event has needed it.
    quoted: Vec<OnceLock<Box<[u8]>>>,
}

#[derive(Default)]
struct Template {
    /// Each argument, with the text before it.
    slots: Vec<(Literal, Slot)>,
    /// The text after the last argument.
    tail: Literal,
}

/// Fixed text. It is padded to whole blocks, because a copy of a known size needs no call to `memcpy`.
#[derive(Default)]
struct Literal {
    blocks: Vec<[u8; 32]>,
    len: usize,
}

#[derive(Clone, Copy)]
enum Slot {
    One(Kind),
    List,
}

impl Templates {
    pub fn new(legend: &Legend) -> Templates {
        let quoted = legend.names.iter().map(|_| OnceLock::new()).collect();
        Templates { templates: legend.events.iter().map(Template::new).collect(), names: legend.names.clone(), quoted }
    }

    /// Appends the line of a machine's event.
    #[inline]
    pub fn write(&self, event: RawEvent<'_>, out: &mut Vec<u8>) {
        let (template, mut items) = (&self.templates[event.id.index()], event.items);
        for ((before, slot), arg) in template.slots.iter().zip(event.args) {
            before.write(out);
            match slot {
                Slot::One(kind) => self.write_value(*kind, arg, out),
                Slot::List => out.extend(json(&items.split_off(..arg.number().to_index().unwrap_or(0)))),
            }
        }
        template.tail.write(out);
    }

    #[inline]
    fn write_value(&self, kind: Kind, value: Argument<'_>, out: &mut Vec<u8>) {
        match (kind, value.natural()) {
            (Kind::Number | Kind::Unit, Some(short @ ..100_000_000)) => write_digits(short, out),
            _ => self.write_number(kind, &value.number(), out),
        }
    }

    fn write_number(&self, kind: Kind, value: &Number, out: &mut Vec<u8>) {
        match kind {
            Kind::Flag => out.extend_from_slice(if value.is_zero() { b"false" } else { b"true" }),
            Kind::Unit if value.to_i64() == Some(-1) => out.extend_from_slice(b"null"),
            Kind::Number | Kind::Unit => value.write_json(out),
            Kind::Name => out.extend_from_slice(self.quoted_name(value).unwrap_or(b"null")),
        }
    }

    fn quoted_name(&self, name: &Number) -> Option<&[u8]> {
        let index = name.to_index()?;
        Some(self.quoted.get(index)?.get_or_init(|| json(&self.names[index].as_str()).into()))
    }
}

impl Template {
    fn new(event: &EventShape) -> Template {
        let (mut template, tag) = (Template::default(), ("event".to_owned(), Field::Text(event.name.clone())));
        template.add_record([&tag].into_iter().chain(&event.fields));
        template.tail.extend(*b"\n");
        template
    }

    fn add_record<'a>(&mut self, fields: impl Iterator<Item = &'a (String, Field)>) {
        self.tail.extend(*b"{");
        for (index, (name, field)) in fields.enumerate() {
            self.tail.extend((index > 0).then_some(b','));
            self.tail.extend(json(name));
            self.tail.extend(*b":");
            match field {
                Field::One(kind) => self.slots.push((std::mem::take(&mut self.tail), Slot::One(*kind))),
                Field::List => self.slots.push((std::mem::take(&mut self.tail), Slot::List)),
                Field::Text(text) => self.tail.extend(json(text)),
                Field::Record(fields) => self.add_record(fields.iter()),
            }
        }
        self.tail.extend(*b"}");
    }
}

impl Literal {
    fn extend(&mut self, bytes: impl IntoIterator<Item = u8>) {
        for byte in bytes {
            self.blocks.resize(self.len / 32 + 1, [0; 32]);
            self.blocks.as_flattened_mut()[self.len] = byte;
            self.len += 1;
        }
    }

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.len;
        self.blocks.iter().for_each(|block| out.extend_from_slice(block));
        out.truncate(end);
    }
}

/// Appends a number of at most eight digits. They are worked out side by side in one word, so that no branch turns on
/// how many they are.
#[inline]
fn write_digits(number: u64, out: &mut Vec<u8>) {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let pairs = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = tens | ((pairs - tens * 10) << 8);
    let zeros = (digits | (1 << 56)).trailing_zeros() as usize / 8;
    let end = out.len() + 8 - zeros;
    out.extend_from_slice(&((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}

/// Appends the line of an event that doesn't come from the machine.
pub(crate) fn write_line(event: &str, fields: &impl Serialize, out: &mut Vec<u8>) {
    #[derive(Serialize)]
    struct Line<'a, T> {
        event: &'a str,
        #[serde(flatten)]
        fields: T,
    }
    out.extend(json(&Line { event, fields }));
    out.push(b'\n');
}

pub(crate) fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("every key in a log is a string")
}

#[cfg(test)]
mod tests {
    #[test]
    fn digits_are_those_of_the_standard_library() {
        for number in (0..10_000).flat_map(|part| [part, part * 10_000, part * 10_001]) {
            let mut text = b"x".to_vec();
            super::write_digits(number, &mut text);
            assert_eq!(text, format!("x{number}").as_bytes());
        }
    }
}
