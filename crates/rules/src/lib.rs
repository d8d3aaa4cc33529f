//! Loads game files, checks them and lowers them to the IR.
//!
//! ```text
//! bytes ─ file ─▶ Rules ─ data ─▶ Params ─ world ─▶ Game ─ lower ─▶ Compiled
//! ```
//!
//! The crate does no I/O, and knows no game and no turn order. The vocabulary of combat is in `prelude/`, written in
//! the game language.

mod builtin;
mod check;
mod condition;
mod data;
pub mod editor;
mod failure;
mod file;
mod legend;
mod lower;
mod model;
mod name_help;
mod options;
mod upgrade;
mod variables;
mod world;

pub use builtin::{Builtin, builtins};
pub use condition::Condition;
pub use data::{
    ColumnAsRead, DeclaredColumn, DeclaredTable, Edit, LeftOut, Params, TableAsRead, TableFile, declared_tables,
};
pub use failure::{Failure, FailureKind};
pub use file::text::decode_file;
pub use file::{Check, Files, Format, NoFiles, Question, Rules, schema};
pub use legend::*;
pub use options::{Options, Purpose, Start};
pub use turnwright_syntax::{Mistake, Mistakes};
pub use upgrade::{Change, Upgrade};
pub use variables::{Meaning, Variable};
pub use world::NumberStat;
pub use world::{Family, Game, Inputs, TeamCondition, Template, Think, ThinkerAim};
