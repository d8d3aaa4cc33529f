//! Params: their declarations, their values, and every way of giving them. A plain param is a table of one cell.

mod column;
mod judge;
mod names;
mod params;
mod spec;
mod table;

pub(crate) use column::{Column, ColumnBuilder, Field, cell_of};
pub(crate) use names::Names;
pub use params::Params;
pub(crate) use params::Values;
pub(crate) use spec::{Item, ParamSpec, Spec};
pub(crate) use table::{Places, Table};
