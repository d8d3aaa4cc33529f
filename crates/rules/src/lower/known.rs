//! Formulas whose values must be known on loading, such as a unit's starting stats.

use std::sync::atomic::Ordering;

use turnwright_budget::Lease;
use turnwright_syntax::{Mistake, Span};
use turnwright_tables::Cell;

use super::language::{Frame, Local};
use super::value::{Items, List, Type, Value};
use super::{Facts, Lowered, Lowerer, Style};
use crate::Options;
use crate::check::{Checked, explained, idle_on_loading, mistakes_on_loading};
use crate::data::Column;
use crate::file::Formula;
use crate::world::World;

#[derive(Clone)]
pub(crate) enum Known {
    Cell(Cell),
    /// A table, and one of its rows.
    Row(usize, usize),
    List(Vec<Known>),
    Table(usize),
}

impl Known {
    /// About how many bytes it takes.
    pub fn bytes(&self) -> usize {
        match self {
            Known::Cell(cell) => cell.bytes(),
            Known::List(items) => size_of::<Known>() + items.iter().map(Known::bytes).sum::<usize>(),
            Known::Row(..) | Known::Table(_) => size_of::<Known>(),
        }
    }

    /// A row stands for its name.
    pub fn into_cell(self, world: &World, span: &Span) -> Result<Cell, Mistake> {
        let rows = |table: usize| (0..world.tables[table].table.rows).map(move |row| Known::Row(table, row));
        match self {
            Known::Cell(cell) => Ok(cell),
            Known::List(items) => {
                let mut lease = Lease::default();
                let cell = |item: Known| {
                    let cell = item.into_cell(world, span)?;
                    Ok(lease.grow(cell.bytes()).map(|()| cell)?)
                };
                items.into_iter().map(cell).collect::<Result<_, _>>().map(Cell::List)
            }
            Known::Table(table) => Known::List(rows(table).collect()).into_cell(world, span),
            Known::Row(table, row) => {
                let sheet = &world.tables[table];
                let column = sheet
                    .naming()
                    .ok_or_else(|| Mistake::at(span, "this gives a whole row").help("name one of its columns"))?;
                Ok(Cell::Text(world.names.text(Column::whole(sheet.table.fields[column].values.cells(), row)).into()))
            }
        }
    }
}

/// With `self` among the locals, its columns may be written alone.
pub(crate) fn evaluate(world: &World, formula: &Formula, locals: &[(&str, Known)]) -> Result<Known, Mistake> {
    idle_on_loading(world, formula)?;
    let row = |known: &Known| if let Known::Row(table, row) = *known { Some((table, row)) } else { None };
    let rows = locals.iter().map(|(name, known)| (*name, row(known)));
    try_evaluate(world, formula, locals)
        .map_err(|failure| explained(failure, &mistakes_on_loading(world, formula, rows)))
}

/// The same for a formula that needn't be known on loading, so that no time goes on explaining a failure.
pub(crate) fn try_evaluate(world: &World, formula: &Formula, locals: &[(&str, Known)]) -> Result<Known, Mistake> {
    let (options, checked, span) = (Options::default(), Checked::default(), &formula.body.span);
    let mut lowerer = Lowerer::new(world, &options, &checked, Style::Constant, Facts::default());
    let mut frame = Frame::default();
    frame.locals = locals.iter().map(|(name, known)| ((*name).into(), Local::Fixed(lowerer.value_of(known)))).collect();
    frame.bare_stats = true;
    lowerer.work_left = world.work_left.load(Ordering::Relaxed);
    let value = lowerer.formula_in(formula, frame).and_then(|value| lowerer.known(&value, span));
    world.work_left.store(lowerer.work_left, Ordering::Relaxed);
    value.map_err(|halt| halt.into_mistake(span))
}

impl Lowerer<'_> {
    fn value_of(&mut self, known: &Known) -> Value {
        match known {
            Known::Cell(Cell::Empty) => Value::none(),
            Known::Cell(Cell::Number(number)) => Value::number(number.clone()),
            Known::Cell(Cell::Flag(flag)) => Value::truth(*flag),
            Known::Cell(Cell::Text(text)) => self.name(text),
            Known::Cell(Cell::List(cells)) => {
                self.value_of(&Known::List(cells.iter().cloned().map(Known::Cell).collect()))
            }
            Known::List(items) => {
                Value::List(List::plain(items.iter().map(|item| self.value_of(item)).collect::<Vec<_>>()))
            }
            &Known::Row(table, row) => Value::row(table, row),
            &Known::Table(table) => Value::Table(table),
        }
    }

    fn known(&self, value: &Value, span: &Span) -> Lowered<Known> {
        let unknown = || {
            self.mistake(span, "this must be known on loading")
                .help("it can use params and tables, but not units or the state of the fight")
        };
        Ok(match (value, value.known()) {
            (Value::Scalar(Type::Number, number), _) => {
                Known::Cell(Cell::Number(number.constant().ok_or_else(unknown)?.clone()))
            }
            (Value::Scalar(Type::Flag, _), Some(flag)) => Known::Cell(Cell::Flag(flag == 1)),
            (_, Some(-1)) => Known::Cell(Cell::Empty),
            (Value::Scalar(Type::Name | Type::Side, _), Some(name)) => {
                Known::Cell(Cell::Text(self.text_of(name).into()))
            }
            (&Value::Scalar(Type::Row(table, _), _), Some(row)) => Known::Row(table, row as usize),
            (&Value::Table(table), _) => Known::Table(table),
            (Value::List(List { items: Items::Known(items), .. }), _)
                if items.iter().all(|(there, _)| there.constant().is_some()) =>
            {
                let mut lease = Lease::default();
                let known = |(_, item): &(_, Value)| {
                    let known = self.known(item, span)?;
                    Ok(lease.grow(known.bytes()).map(|()| known)?)
                };
                Known::List(items.iter().map(known).collect::<Lowered<_>>()?)
            }
            (Value::Nothing(_) | Value::Root(..), _) => return self.expected("a value", value, span),
            _ => return Err(unknown().into()),
        })
    }
}
