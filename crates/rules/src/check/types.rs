//! The types of expressions.

use std::rc::Rc;

/// A type also says which name or which rows a value is, where the script shows that. So a misspelt status is found,
/// and only the formula cells that a script can read are checked in its scope.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Type {
    /// Any use of it is allowed. It is the type of a mistake, so that one mistake causes no others.
    Unknown,
    /// Control never gets past it, as with `return`.
    Never,
    /// What a statement gives, with the reason if a value might have been expected.
    Nothing(Option<Rc<str>>),
    /// The type of `none` alone, and of the items of an empty list.
    None,
    Number,
    Flag,
    /// It has its text, if it can be only one name.
    Name(Option<Rc<str>>),
    Side,
    Unit,
    /// A row of a table. A skill is a row.
    Row(usize, Rows),
    Record(Rc<[(String, Type)]>),
    /// A status as one unit has it. It has its entry and the rows of the entry's table, if it can be of only one entry.
    Held(Option<(usize, Rows)>),
    List(Rc<List>),
    Table(usize),
    /// A root, which must be rounded before it is used.
    Root,
    /// A unit, whose stats are read without their modifiers.
    Base,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct List {
    pub item: Type,
    /// The names that it spells out among its items.
    pub spelt: Vec<Rc<str>>,
}

/// Which rows of its table a row can be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rows {
    All,
    One(usize),
    Several(Rc<[usize]>),
    /// The values of the params may rule out any of them.
    Unsure,
}

impl Rows {
    pub fn of(rows: Vec<usize>) -> Rows {
        if let [row] = rows[..] { Rows::One(row) } else { Rows::Several(rows.into()) }
    }

    /// The rows that it may be, in a table of `count`.
    pub fn iter(&self, count: usize) -> impl Iterator<Item = usize> {
        let (range, listed) = match self {
            Rows::All | Rows::Unsure => (0..count, &[][..]),
            &Rows::One(row) => (row..row + 1, &[][..]),
            Rows::Several(rows) => (0..0, &rows[..]),
        };
        range.chain(listed.iter().copied())
    }

    fn or(&self, other: &Rows) -> Rows {
        match (self, other) {
            (a, b) if a == b => a.clone(),
            (Rows::All, _) | (_, Rows::All) => Rows::All,
            _ => Rows::Unsure,
        }
    }
}

impl Type {
    pub const NOTHING: Type = Type::Nothing(None);
    pub const NAME: Type = Type::Name(None);

    pub fn spelt(name: &str) -> Type {
        Type::Name(Some(name.into()))
    }

    pub fn list(item: Type) -> Type {
        Type::List(Rc::new(List { item, spelt: Vec::new() }))
    }

    /// Whether any use of it is allowed.
    pub fn is_unknown(&self) -> bool {
        matches!(self, Type::Unknown | Type::Never)
    }

    /// Whether it can be an item of a list or a field of a record.
    pub fn is_plain(&self) -> bool {
        !matches!(self, Type::Nothing(_) | Type::List(_) | Type::Table(_) | Type::Root | Type::Base)
    }

    pub fn spelling(&self) -> Option<&Rc<str>> {
        if let Type::Name(name) = self { name.as_ref() } else { None }
    }

    /// How many types it is made of.
    pub fn size(&self) -> usize {
        1 + if let Type::Record(fields) = self { fields.iter().map(|(_, of)| of.size()).sum() } else { 0 }
    }

    /// The least type that holds both.
    pub fn unify(&self, other: &Type) -> Option<Type> {
        Some(match (self, other) {
            (Type::Never, other) | (other, Type::Never) => other.clone(),
            (Type::Unknown, _) | (_, Type::Unknown) => Type::Unknown,
            (Type::List(a), Type::List(b)) => Type::list(match (&a.item, &b.item) {
                (Type::None, item) | (item, Type::None) => item.clone(),
                (a, b) => a.unify(b)?,
            }),
            (a, b) if !a.is_plain() || !b.is_plain() => return None,
            (a, b) if a == b => a.clone(),
            (Type::Row(a, these), Type::Row(b, those)) if a == b => Type::Row(*a, these.or(those)),
            (Type::Held(_), Type::Held(_)) => Type::Held(None),
            (Type::Record(a), Type::Record(b)) if a.len() == b.len() => {
                let field = |((name, a), (other, b)): (&(String, Type), &(String, Type))| {
                    Some((name.clone(), a.unify(b).filter(|_| name == other)?))
                };
                Type::Record(a.iter().zip(b.iter()).map(field).collect::<Option<_>>()?)
            }
            (Type::None, Type::Number | Type::Flag) | (Type::Number | Type::Flag, Type::None) => return None,
            (Type::Name(_), Type::None | Type::Name(_) | Type::Side | Type::Row(..) | Type::Held(_))
            | (Type::None | Type::Side | Type::Row(..) | Type::Held(_), Type::Name(_)) => Type::NAME,
            (Type::None, other) | (other, Type::None) => other.clone(),
            _ => return None,
        })
    }

    /// The type of a place that starts with such a value, and may be given any other.
    pub fn widened(&self) -> Type {
        match self {
            Type::None => Type::Unit,
            Type::List(list) => Type::list(list.item.widened()),
            &Type::Table(table) => Type::list(Type::Row(table, Rows::All)),
            other => other.general(),
        }
    }

    /// The same, with nothing known of which name, row or status it is.
    pub fn general(&self) -> Type {
        match self {
            Type::Name(_) => Type::NAME,
            Type::Held(_) => Type::Held(None),
            &Type::Row(table, _) => Type::Row(table, Rows::All),
            Type::Record(fields) => {
                Type::Record(fields.iter().map(|(name, of)| (name.clone(), of.general())).collect())
            }
            other => other.clone(),
        }
    }
}
