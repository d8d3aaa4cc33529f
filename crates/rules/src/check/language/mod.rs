//! The type of each construct of the script language.

mod assign;
mod builtins;
mod calls;
mod cells;
mod control;
mod convert;
mod expression;
mod fields;
mod formulas;
mod idle;
mod names;
mod options;
mod probe;
mod unknown;

use super::types::Type;
use crate::model::Ambient;
pub(super) use formulas::Instance;
pub(crate) use idle::idle_on_loading;
pub(super) use probe::Probe;
pub(crate) use probe::{Surroundings, symbols_at_cursor};

/// The locals of one function or formula.
#[derive(Clone, Default)]
pub(super) struct Frame<'a> {
    scope: Scope<'a>,
    /// The game's function that it is, inside which that name means the built-in function.
    function: Option<&'a str>,
    /// Whether it is the engine's own, and so sees none of the game's names.
    is_internal: bool,
    /// The type of each `return` so far.
    returns: Vec<Type>,
    /// Whether it is in a loop that `break` can leave.
    is_in_loop: bool,
    /// Whether it is in a block that must reach its end, such as `together`.
    is_fenced: bool,
}

/// The names that a script sees, beside the game's own.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Scope<'a> {
    locals: Vec<Local<'a>>,
    /// Whether the stats of `self` may be written alone, as in a stat's own formulas.
    has_bare_stats: bool,
    /// Whether nothing is known of the place that runs it, so that it may use any name that such a place can give.
    is_open: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Local<'a> {
    pub name: &'a str,
    pub of: Type,
    pub can_change: bool,
}

impl<'a> Local<'a> {
    pub fn fixed(name: &'a str, of: Type) -> Local<'a> {
        Local { name, of, can_change: false }
    }
}

impl<'a> Frame<'a> {
    pub fn of(locals: impl IntoIterator<Item = Local<'a>>) -> Frame<'a> {
        Frame { scope: Scope { locals: locals.into_iter().collect(), ..Scope::default() }, ..Frame::default() }
    }

    pub fn with(mut self, local: Local<'a>) -> Frame<'a> {
        self.scope.locals.push(local);
        self
    }

    pub fn with_bare_stats(mut self) -> Frame<'a> {
        self.scope.has_bare_stats = true;
        self
    }

    pub fn opened(mut self) -> Frame<'a> {
        self.scope.is_open = true;
        self
    }

    fn local(&self, name: &str) -> Option<&Local<'a>> {
        self.scope.locals.iter().rev().find(|local| local.name == name)
    }

    /// The frame of a formula that is read from here, such as a cell's. It sees the ambient names of this one.
    fn ambient(&self) -> Frame<'a> {
        let mut frame = Frame::of(Ambient::NAMES.iter().filter_map(|name| self.local(name)).cloned());
        frame.scope.is_open = self.scope.is_open;
        frame
    }
}
