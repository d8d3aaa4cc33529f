//! What the format expects at the end of a path of keys.

use std::rc::Rc;

use crate::Format;
use crate::file::format::GAME;
use crate::file::shape::{Key, Shape, Sort};

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub shape: Shape,
    /// The key of the format that leads here, unless the last key is one of the user's own.
    pub key: Option<&'static Key>,
    format: Format,
}

impl Slot {
    pub fn at(path: &[Rc<str>], format: Format) -> Option<Slot> {
        path.iter().try_fold(Slot { shape: GAME, key: None, format }, |slot, name| slot.child(name))
    }

    fn child(self, name: &str) -> Option<Slot> {
        Some(Slot { shape: self.shape.child(name, self.format)?, key: self.shape.key(name, self.format), ..self })
    }

    /// The slot that a plain value here goes into.
    pub fn as_plain(self, is_in_list: bool) -> Slot {
        let shape = match self.shape {
            Shape::Short(key, _) => return self.child(key).map_or(self, |slot| slot.as_plain(is_in_list)),
            Shape::Either(text, _) if !is_in_list => *text,
            Shape::Many(inner) | Shape::Either(_, inner) => *inner,
            _ => return self,
        };
        Slot { shape, ..self }.as_plain(is_in_list)
    }

    /// The keys of the format that it may have.
    pub fn keys(self) -> impl Iterator<Item = &'static Key> {
        self.shape.keys(self.format)
    }

    /// What its values name, or its keys if they are the user's own.
    pub fn names(self) -> &'static [Sort] {
        self.key.map_or(&[], |key| key.names)
    }
}

/// Whether it can be written as a table of keys.
pub(super) fn is_table(shape: Shape) -> bool {
    matches!(shape.as_table(), Shape::Record(_) | Shape::Open(_) | Shape::Map(_))
}

/// A word for what a key holds.
pub(super) fn shape_word(shape: Shape) -> String {
    match shape {
        Shape::Text => "text".into(),
        Shape::Flag | Shape::Either(_, Shape::Flag) => "flag".into(),
        Shape::Word(words) if words.len() <= 5 => words.join(" | "),
        Shape::Word(_) => "name".into(),
        Shape::Formula(crate::file::Mode::Script) | Shape::Many(Shape::Short("do", _)) => "script".into(),
        Shape::Formula(_) | Shape::NameOrFormula(_) => "formula".into(),
        Shape::Data => String::new(),
        Shape::Record(_) | Shape::Open(_) | Shape::Map(_) | Shape::Short(..) => "table".into(),
        Shape::Many(_) => "list".into(),
        Shape::Either(_, other) => shape_word(*other),
    }
}
