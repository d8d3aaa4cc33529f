//! What an expression gives while it is being lowered.

use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use turnwright_budget::Lease;
use turnwright_ir::{ArrayId, Operand};

use super::code::whole;
pub(super) use super::held_status::HeldStatus;
use super::state::Store;
use crate::file::Node;

/// The type of a value that fits in registers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Type {
    /// The type of `none` alone, and of the items of an empty list.
    None,
    Number,
    Flag,
    Name,
    Side,
    /// A slot, on one of these sides.
    Unit(Among),
    /// One of these rows of a table. A skill is a row.
    Row(usize, Among),
    /// Which entry of `[statuses]` a held status is of, if that is known. It is only ever a part of a [`HeldStatus`].
    Entry(Option<usize>),
    Record(Rc<[(String, Type)]>),
}

/// What a unit or a row can be. The last bit stands for every index from 63 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Among {
    pub mask: u64,
    pub none: bool,
}

impl Among {
    pub const ANY: Among = Among { mask: u64::MAX, none: true };
    pub const NONE: Among = Among { mask: 0, none: true };

    pub fn bit(index: usize) -> u64 {
        1 << index.min(63)
    }

    pub fn only(index: usize) -> Among {
        Among { mask: Among::bit(index), none: false }
    }

    pub fn has(self, index: usize) -> bool {
        self.mask & Among::bit(index) != 0
    }

    /// The indices below `count` that it can be.
    pub fn indices(self, count: usize) -> impl Iterator<Item = usize> {
        (0..count).filter(move |&index| self.has(index))
    }

    /// The index, if it can be just one of those below `count`.
    pub fn single(self, count: usize) -> Option<usize> {
        let mut indices = self.indices(count);
        indices.next().filter(|_| indices.next().is_none())
    }

    fn or(self, other: Among) -> Among {
        Among { mask: self.mask | other.mask, none: self.none || other.none }
    }
}

impl Type {
    /// The least type that holds both.
    pub fn unify(&self, other: &Type) -> Option<Type> {
        Some(match (self, other) {
            (Type::Unit(a), Type::Unit(b)) => Type::Unit(a.or(*b)),
            (Type::Row(a, these), Type::Row(b, those)) if a == b => Type::Row(*a, these.or(*those)),
            (Type::Record(a), Type::Record(b)) if a.len() == b.len() => {
                let field = |((name, a), (other, b)): (&(String, Type), &(String, Type))| {
                    Some((name.clone(), a.unify(b).filter(|_| name == other)?))
                };
                Type::Record(a.iter().zip(b.iter()).map(field).collect::<Option<_>>()?)
            }
            (a, b) if a == b => a.clone(),
            (Type::Entry(_), Type::Entry(_)) => Type::Entry(None),
            (Type::None, Type::Number | Type::Flag) | (Type::Number | Type::Flag, Type::None) => return None,
            (Type::None, other) | (other, Type::None) => other.map_among(&|among| among.or(Among::NONE)),
            (Type::Name, Type::Side | Type::Row(..)) | (Type::Side | Type::Row(..), Type::Name) => Type::Name,
            _ => return None,
        })
    }

    fn map_among(&self, change: &dyn Fn(Among) -> Among) -> Type {
        match self {
            Type::Unit(among) => Type::Unit(change(*among)),
            Type::Row(table, among) => Type::Row(*table, change(*among)),
            Type::Record(fields) => {
                Type::Record(fields.iter().map(|(name, of)| (name.clone(), of.map_among(change))).collect())
            }
            other => other.clone(),
        }
    }

    /// The type of a place that starts with such a value, and may be given any other.
    pub fn widened(&self) -> Type {
        match self {
            Type::None => Type::Unit(Among::ANY),
            _ if self.is_status() => HeldStatus::any_type(),
            _ => self.map_among(&|_| Among::ANY),
        }
    }

    pub fn is_status(&self) -> bool {
        matches!(self, Type::Record(fields) if matches!(fields[..], [_, (_, Type::Entry(_)), _]))
    }

    /// The same, with nothing known of which unit or row it is but whether it can be none.
    pub fn general(&self) -> Type {
        self.map_among(&|among| Among { mask: u64::MAX, ..among })
    }

    /// How many registers it takes.
    pub fn width(&self) -> usize {
        if let Type::Record(fields) = self { fields.iter().map(|(_, of)| of.width()).sum() } else { 1 }
    }

    /// The sides that a unit in it can be on.
    pub fn sides(&self) -> u64 {
        match self {
            Type::Unit(among) => among.mask,
            Type::Record(fields) => fields.iter().fold(0, |mask, (_, of)| mask | of.sides()),
            _ => 0,
        }
    }

    /// Builds a value from its registers.
    pub fn assemble(&self, parts: &mut dyn Iterator<Item = Operand>) -> Value {
        match self {
            Type::Record(fields) => {
                Value::Record(fields.iter().map(|(name, of)| (name.clone(), of.assemble(parts))).collect())
            }
            scalar => Value::Scalar(scalar.clone(), parts.next().unwrap_or(0.into())),
        }
    }

    /// None, nought or false.
    pub fn blank(&self) -> Value {
        match self {
            Type::Record(fields) => Value::Record(fields.iter().map(|(name, of)| (name.clone(), of.blank())).collect()),
            Type::Number | Type::Flag => Value::Scalar(self.clone(), 0.into()),
            _ => Value::Scalar(self.map_among(&|_| Among::NONE), (-1).into()),
        }
    }
}

/// A register in a value is never assigned again while the value is in use.
#[derive(Clone, Debug)]
pub(super) enum Value {
    /// What a statement gives, with the reason if a value might have been expected.
    Nothing(Option<Rc<str>>),
    Scalar(Type, Operand),
    Record(Rc<[(String, Value)]>),
    List(List),
    Table(usize),
    /// The root of this degree of a number, which must be rounded before it is used.
    Root(Operand, u32),
    /// A unit, whose stats are read without their modifiers.
    Base(Rc<Value>),
    /// A part of the game file, for the prelude.
    Node(Arc<Node>),
    /// State of the prelude's own.
    Store(Rc<Store>),
    /// A list of the prelude's own, which it adds to.
    Pile(Rc<Scratch>),
}

#[derive(Clone, Debug)]
pub(super) struct List {
    pub item: Type,
    pub items: Items,
    /// The sides whose order its own order shows.
    pub order: u64,
}

#[derive(Clone, Debug)]
pub(super) enum Items {
    /// Each item is there if its flag is 1.
    Known(KnownItems),
    Run(Rc<Run>),
}

/// Items `start..start + len` of a source.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub source: Source,
    pub start: Operand,
    pub len: Operand,
    /// The most that `len` can be, if that is known.
    pub most: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    /// Each item is its own index.
    Counting,
    /// Each item is these registers, and then its own index.
    Numbering(Vec<Operand>),
    /// An array for each register of an item.
    Arrays(Vec<ArrayId>),
    /// An array of the names of skills.
    SkillNames(ArrayId),
}

/// Room for a list that is being made.
#[derive(Clone, Debug)]
pub(super) struct Scratch {
    pub item: Type,
    pub arrays: Vec<ArrayId>,
    pub used: ArrayId,
    pub room: usize,
}

impl Value {
    pub const NOTHING: Value = Value::Nothing(None);

    pub fn none() -> Value {
        Value::Scalar(Type::None, (-1).into())
    }

    pub fn number(value: impl Into<Operand>) -> Value {
        Value::Scalar(Type::Number, value.into())
    }

    pub fn count(count: usize) -> Value {
        Value::number(count as i64)
    }

    pub fn flag(value: Operand) -> Value {
        Value::Scalar(Type::Flag, value)
    }

    pub fn truth(value: bool) -> Value {
        Value::flag(i64::from(value).into())
    }

    pub fn row(table: usize, row: usize) -> Value {
        Value::Scalar(Type::Row(table, Among::only(row)), (row as i64).into())
    }

    pub fn type_of(&self) -> Option<Type> {
        match self {
            Value::Scalar(of, _) => Some(of.clone()),
            Value::Record(fields) => fields
                .iter()
                .map(|(name, value)| Some((name.clone(), value.type_of()?)))
                .collect::<Option<_>>()
                .map(Type::Record),
            _ => None,
        }
    }

    /// The registers of a value that has a type.
    pub fn parts(&self) -> Vec<Operand> {
        match self {
            Value::Scalar(_, part) => vec![part.clone()],
            Value::Record(fields) => fields.iter().flat_map(|(_, value)| value.parts()).collect(),
            _ => Vec::new(),
        }
    }

    /// The register of a value that takes only one.
    pub fn part(&self) -> Operand {
        if let Value::Scalar(_, part) = self { part.clone() } else { self.parts().remove(0) }
    }

    /// The whole number that stands for it, if that is known on loading.
    pub fn known(&self) -> Option<i64> {
        if let Value::Scalar(_, part) = self { whole(part) } else { None }
    }
}

/// Items that are listed one by one, each with whether it is there. A formula can make millions of them on loading,
/// so they count against the memory budget for as long as they live.
#[derive(Clone, Debug)]
pub(super) struct KnownItems(Rc<(Vec<(Operand, Value)>, Lease)>);

impl KnownItems {
    /// A list is copied once while it is built.
    pub fn bytes_to_build(len: usize) -> usize {
        len.saturating_mul(2 * size_of::<(Operand, Value)>())
    }

    pub fn bytes(&self) -> usize {
        self.0.1.bytes()
    }
}

impl FromIterator<(Operand, Value)> for KnownItems {
    fn from_iter<I: IntoIterator<Item = (Operand, Value)>>(items: I) -> KnownItems {
        let items: Vec<_> = items.into_iter().collect();
        let heap_bytes = |(_, item): &(Operand, Value)| match item {
            Value::Scalar(_, operand) => operand.constant().map_or(0, |number| number.heap_bytes()),
            Value::Record(fields) => size_of_val(&**fields),
            _ => 0,
        };
        let bytes = size_of_val(&items[..]) + items.iter().map(heap_bytes).sum::<usize>();
        KnownItems(Rc::new((items, Lease::unchecked(bytes + LIST_OVERHEAD_BYTES))))
    }
}

/// The two allocations of a list, without its items.
const LIST_OVERHEAD_BYTES: usize = 80;

impl Deref for KnownItems {
    type Target = [(Operand, Value)];

    fn deref(&self) -> &Self::Target {
        &self.0.0
    }
}

impl List {
    /// The items must be of one type, or else have none.
    pub fn of(items: Vec<(Operand, Value)>) -> List {
        let mut types = items.iter().filter_map(|(_, item)| item.type_of());
        let item =
            types.next().and_then(|first| types.try_fold(first, |all, next| all.unify(&next))).unwrap_or(Type::None);
        let items = items.into_iter().filter(|(there, _)| whole(there) != Some(0)).collect();
        List { order: item.sides(), item, items: Items::Known(items) }
    }

    pub fn plain(items: impl IntoIterator<Item = Value>) -> List {
        List::of(items.into_iter().map(|item| (1.into(), item)).collect())
    }

    pub fn most(&self) -> Option<usize> {
        match &self.items {
            Items::Known(items) => Some(items.len()),
            Items::Run(run) => run.most,
        }
    }
}
