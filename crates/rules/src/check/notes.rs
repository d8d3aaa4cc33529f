//! What the checker has learnt of each expression, by its place: its type, and what a name there means.

use std::sync::Arc;

use turnwright_syntax::Span;

use super::HashMap;
use super::types::Type;

/// A span as a key. Its source must outlive it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    source: usize,
    start: usize,
    end: usize,
}

impl Place {
    pub fn of(span: &Span) -> Place {
        Place { source: Arc::as_ptr(&span.source) as usize, start: span.range().start, end: span.range().end }
    }
}

/// The sort of thing that a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Local,
    Stat,
    Measure,
    Param,
    Var,
    Side,
    /// A name that the game declares, such as a skill's or an option.
    Word,
    /// A column of a row, or a field of a record or of a status.
    Field,
    /// One of the game's own functions.
    Function,
    BuiltIn,
}

#[derive(Default)]
pub(super) struct Notes {
    types: HashMap<Place, Type>,
    meanings: HashMap<Place, Meaning>,
}

impl Notes {
    /// An expression that is checked several times keeps the type that holds them all.
    pub fn add_type(&mut self, span: &Span, found: &Type) {
        let noted = self.types.entry(Place::of(span)).or_insert_with(|| found.clone());
        if noted != found {
            *noted = noted.unify(found).unwrap_or(Type::Unknown);
        }
    }

    pub fn add_meaning(&mut self, span: &Span, meaning: Meaning) {
        self.meanings.insert(Place::of(span), meaning);
    }

    pub fn type_at(&self, span: &Span) -> Option<&Type> {
        self.types.get(&Place::of(span))
    }

    pub fn meaning(&self, span: &Span) -> Option<Meaning> {
        self.meanings.get(&Place::of(span)).copied()
    }
}

#[test]
fn a_name_keeps_its_type_and_its_meaning() {
    let text = "format = 2\nround = 'let foe = front(b); foe.hp -= power'\nparams.power = 2\n\
                sides = [{ name = 'a' }, { name = 'b', units = [{ hp = 1 }] }]";
    let params = crate::Rules::load("game.toml", text.as_bytes(), &crate::NoFiles).unwrap().defaults();
    let world = crate::world::World::bind(&params).unwrap();
    let mut checker = super::Checker::new(&world);
    checker.game();
    let noted = |before: &str, name: &str| {
        let start = text.find(&format!("{before}{name}")).unwrap() + before.len();
        let span = world.root.span.at(start..start + name.len());
        (checker.notes.type_at(&span).unwrap().clone(), checker.notes.meaning(&span).unwrap())
    };
    assert_eq!(noted("front(", "b"), (Type::Side, Meaning::Side));
    assert_eq!(noted("; ", "foe"), (Type::Unit, Meaning::Local));
    assert_eq!(noted("-= ", "power"), (Type::Number, Meaning::Param));
}
