//! What each construct of the script language means.

mod assign;
mod calls;
mod control;
mod convert;
mod expression;
mod indexing;
mod instances;
mod names;
mod operators;

use std::cell::Cell;
use std::rc::Rc;

use turnwright_ir::Reg;

use super::code::Arm;
use super::value::{Scratch, Type, Value};
pub(super) use instances::Instances;

/// The locals of one function or formula.
#[derive(Default)]
pub(super) struct Frame {
    pub locals: Vec<(String, Local)>,
    /// Whether it is the prelude's, which sees none of the game's names.
    pub internal: bool,
    /// Whether the stats of `self` may be written alone, as in a stat's own formulas.
    pub bare_stats: bool,
    /// The game's function that it is, inside which that name means the built-in function.
    function: Option<String>,
    returns: Vec<Arm>,
    loops: Vec<Loop>,
    /// Whether it is in a block that must reach its end, such as `together`.
    fenced: bool,
}

#[derive(Default)]
struct Loop {
    breaks: Vec<Arm>,
    continues: Vec<Arm>,
}

#[derive(Clone)]
pub(super) enum Local {
    Fixed(Value),
    Variable(Type, Vec<Reg>),
    /// A list that is assigned to, and its length.
    List(Scratch, Reg),
    /// A fixed value, and whether it has been read.
    Watched(Value, Rc<Cell<bool>>),
}

impl Frame {
    pub fn local(&self, name: &str) -> Option<&Local> {
        self.locals.iter().rev().find(|(other, _)| other == name).map(|(_, local)| local)
    }

    /// A frame of the prelude's, whose locals never change.
    pub fn internal<'n>(locals: impl IntoIterator<Item = (&'n str, Value)>) -> Frame {
        Frame { internal: true, ..Frame::of(locals) }
    }

    pub fn of<'n>(locals: impl IntoIterator<Item = (&'n str, Value)>) -> Frame {
        Frame {
            locals: locals.into_iter().map(|(name, value)| (name.to_owned(), Local::Fixed(value))).collect(),
            ..Frame::default()
        }
    }
}
