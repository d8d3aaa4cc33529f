//! Params: their declarations, their values, and every way of giving them.
//!
//! Every value is kept as a table. A plain param is a table of one cell, and a record is a table of one row.

mod as_read;
mod book;
mod cell_names;
mod column;
mod column_builder;
mod declaration;
mod document;
mod earlier_edition;
mod edits;
mod json;
mod judge;
mod names;
mod notes;
mod params;
mod sources;
mod spec;
mod table;

pub use as_read::{ColumnAsRead, LeftOut, TableAsRead};
pub(crate) use column::{Column, Field, cell_of};
pub(crate) use column_builder::ColumnBuilder;
pub(crate) use declaration::{ParamKind, ParamSpec};
pub use edits::Edit;
pub(crate) use names::Names;
pub use params::Params;
pub(crate) use params::Values;
pub use sources::{DeclaredColumn, DeclaredTable, TableFile, declared_tables};
pub(crate) use spec::{Item, Spec};
pub(crate) use table::{Places, Table};
