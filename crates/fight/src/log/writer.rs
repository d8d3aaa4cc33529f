//! Turns a machine's events into lines of JSON.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use turnwright_ir::EventId;
use turnwright_number::Number;
use turnwright_rules::{EventShape, Field, Kind, Legend};

/// Each shape of event as the text that stands between its arguments, so that writing one only copies bytes.
pub(crate) struct Shapes {
    shapes: Vec<Shape>,
    names: Arc<Vec<String>>,
    /// Each name as a JSON string, once an event has needed it.
    quoted: Vec<OnceLock<Box<[u8]>>>,
}

struct Shape {
    role: Role,
    /// Each argument, with the text before it.
    slots: Vec<(Piece, Slot)>,
    tail: Piece,
}

/// Text that is padded to whole blocks, since a copy of a fixed size is a few instructions and no call.
#[derive(Default)]
struct Piece {
    blocks: Vec<[u8; 32]>,
    len: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Line,
    Option,
    Unavailable,
    Item,
}

#[derive(Clone, Copy)]
enum Slot {
    One(Kind),
    List,
}

/// The text written so far.
#[derive(Clone, Default)]
pub(crate) struct Writer {
    /// Lines of the log.
    pub log: Vec<u8>,
    /// A line for each option of the coming choice.
    pub options: Vec<u8>,
    /// A line for each skill that it lacks.
    pub unavailable: Vec<u8>,
    items: VecDeque<Vec<u8>>,
}

impl Shapes {
    pub fn new(legend: &Legend) -> Shapes {
        let quoted = legend.names.iter().map(|_| OnceLock::new()).collect();
        Shapes { shapes: legend.events.iter().map(Shape::new).collect(), names: legend.names.clone(), quoted }
    }

    #[inline]
    fn write_value(&self, kind: Kind, value: &Number, out: &mut Vec<u8>) {
        match kind {
            Kind::Flag => out.extend_from_slice(if value.is_zero() { b"false" } else { b"true" }),
            Kind::Unit if value.to_i64() == Some(-1) => out.extend_from_slice(b"null"),
            Kind::Number | Kind::Unit => value.write_json(out),
            Kind::Name => out.extend_from_slice(self.quoted_name(value).unwrap_or(b"null")),
        }
    }

    fn quoted_name(&self, name: &Number) -> Option<&[u8]> {
        let index = name.to_index()?;
        Some(self.quoted.get(index)?.get_or_init(|| json(&self.names[index]).into()))
    }
}

impl Shape {
    fn new(event: &EventShape) -> Shape {
        let role = match event.name.as_str() {
            "option" => Role::Option,
            "unavailable" => Role::Unavailable,
            "item" => Role::Item,
            _ => Role::Line,
        };
        let mut shape = Shape { role, slots: Vec::new(), tail: Piece::default() };
        if role == Role::Item {
            event.fields.iter().for_each(|(_, field)| shape.add_field(field));
        } else {
            let tag = ("event".to_owned(), Field::Text(event.name.clone()));
            shape.add_record([&tag].into_iter().chain(&event.fields));
            shape.tail.extend(*b"\n");
        }
        shape
    }

    fn add_record<'a>(&mut self, fields: impl Iterator<Item = &'a (String, Field)>) {
        self.tail.extend(*b"{");
        for (index, (name, field)) in fields.enumerate() {
            self.tail.extend((index > 0).then_some(b','));
            self.tail.extend(json(name));
            self.tail.extend(*b":");
            self.add_field(field);
        }
        self.tail.extend(*b"}");
    }

    fn add_field(&mut self, field: &Field) {
        match field {
            Field::One(kind) => self.slots.push((std::mem::take(&mut self.tail), Slot::One(*kind))),
            Field::List => self.slots.push((std::mem::take(&mut self.tail), Slot::List)),
            Field::Text(text) => self.tail.extend(json(text)),
            Field::Record(fields) => self.add_record(fields.iter()),
        }
    }
}

impl Piece {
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

impl Writer {
    #[inline]
    pub fn write(&mut self, shapes: &Shapes, event: EventId, args: &[Number]) {
        let shape = &shapes.shapes[event.index()];
        let mut item = Vec::new();
        let out = match shape.role {
            Role::Line => &mut self.log,
            Role::Option => &mut self.options,
            Role::Unavailable => &mut self.unavailable,
            Role::Item => &mut item,
        };
        for ((before, slot), arg) in shape.slots.iter().zip(args) {
            before.write(out);
            match slot {
                Slot::One(kind) => shapes.write_value(*kind, arg, out),
                Slot::List => write_list(&mut self.items, arg, out),
            }
        }
        shape.tail.write(out);
        if shape.role == Role::Item {
            self.items.push_back(item);
        }
    }

    /// Writes a line that the machine doesn't.
    pub fn write_event(&mut self, event: &str, fields: &impl Serialize) {
        #[derive(Serialize)]
        struct Line<'a, T> {
            event: &'a str,
            #[serde(flatten)]
            fields: T,
        }
        self.log.extend(json(&Line { event, fields }));
        self.log.push(b'\n');
    }
}

fn write_list(items: &mut VecDeque<Vec<u8>>, count: &Number, out: &mut Vec<u8>) {
    let count = count.to_i64().map_or(0, |count| count as usize).min(items.len());
    out.push(b'[');
    out.extend(items.drain(..count).collect::<Vec<_>>().join(&b','));
    out.push(b']');
}

pub(crate) fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("every key in a log is a string")
}
