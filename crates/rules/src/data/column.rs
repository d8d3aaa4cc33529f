//! Columns of checked values, kept as the IR's own cells so that nothing is copied on the way to a fight.

use std::sync::Arc;

use turnwright_budget::{charge, poll};
use turnwright_ir::Cells;
use turnwright_number::Number;
use turnwright_syntax::{Datum, DatumKind, Mistake};
use turnwright_tables::{Cell, CellKind, parse_cell};

use super::{Item, Names, Spec};
use crate::file::Formula;

#[derive(Clone, Debug)]
pub(crate) enum Column {
    Plain(Cells),
    /// Equal lists share their items, so that units which agree can be seen to.
    Lists {
        starts: Cells,
        lens: Cells,
        items: Cells,
    },
    /// `which` is -1 for an empty cell.
    Formulas {
        which: Cells,
        distinct: Arc<Vec<Arc<Formula>>>,
    },
}

/// A column, with which of its cells were filled in.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub values: Column,
    /// `None` if they all were.
    pub given: Option<Arc<Vec<bool>>>,
}

impl Column {
    #[inline]
    pub fn whole(cells: &Cells, row: usize) -> i64 {
        match cells {
            Cells::Whole(cells) => cells.get(row).unwrap_or(-1),
            cells => cells.get(row).and_then(|number| number.to_i64()).unwrap_or(-1),
        }
    }

    /// The one value of a plain cell, or the items of a list.
    pub fn numbers(&self, row: usize) -> impl Iterator<Item = Number> + '_ {
        let (cells, start, len) = match self {
            Column::Plain(cells) | Column::Formulas { which: cells, .. } => (cells, row, 1),
            Column::Lists { starts, lens, items } => {
                (items, Column::whole(starts, row) as usize, Column::whole(lens, row) as usize)
            }
        };
        (start..start + len).filter_map(|at| cells.get(at))
    }

    /// Every value that it holds.
    pub fn cells(&self) -> &Cells {
        let (Column::Plain(cells) | Column::Lists { items: cells, .. } | Column::Formulas { which: cells, .. }) = self;
        cells
    }

    pub fn formula(&self, row: usize) -> Option<&Arc<Formula>> {
        if let Column::Formulas { which, distinct } = self {
            distinct.get(Column::whole(which, row) as usize)
        } else {
            None
        }
    }

    /// The lists of the first `rows` rows end to end, each filled up to `width` items with zeros.
    pub fn padded(&self, rows: usize, width: usize) -> Cells {
        if let Cells::Exact(_) = self.cells() {
            let padded = |row| self.numbers(row).chain(std::iter::repeat(Number::ZERO)).take(width);
            return (0..rows).flat_map(padded).collect();
        }
        // Most of the cells are often padding, and zeroed memory costs no time until it is used.
        let mut cells = vec![0; rows * width];
        for (row, cells) in cells.chunks_mut(width.max(1)).enumerate() {
            cells.iter_mut().zip(self.numbers(row)).for_each(|(cell, item)| *cell = item.to_i64().unwrap_or_default());
        }
        cells.into()
    }

    /// These rows, in this order.
    pub fn gather(&self, rows: &[usize]) -> Result<Column, Mistake> {
        let picked = |cells: &Cells| charged_cells(rows.iter().filter_map(|&row| cells.get(row)));
        Ok(match self {
            Column::Plain(cells) => Column::Plain(picked(cells)?),
            Column::Lists { starts, lens, items } => {
                Column::Lists { starts: picked(starts)?, lens: picked(lens)?, items: items.clone() }
            }
            Column::Formulas { which, distinct } => {
                Column::Formulas { which: picked(which)?, distinct: distinct.clone() }
            }
        })
    }

    /// About how many bytes its first `rows` rows take once each has its own copy of its names and lists, as in an
    /// answer or a log. `value_bytes` is the size of one value without its text or digits.
    pub fn expanded_bytes(
        &self,
        spec: &Spec,
        rows: usize,
        names: &Names,
        value_bytes: usize,
    ) -> Result<usize, Mistake> {
        let bytes = |number: Number| match number.to_i64() {
            Some(name) if spec.item.is_text() => 2 * value_bytes + names.text(name).len(),
            _ => value_bytes + 3 * number.heap_bytes(),
        };
        let of_row = |row| match self.formula(row) {
            Some(formula) => value_bytes + formula.text.len(),
            None => self.numbers(row).map(bytes).sum::<usize>() + if spec.list { value_bytes } else { 0 },
        };
        match self {
            _ if rows == 0 => Ok(0),
            Column::Plain(Cells::Whole(_)) if !spec.item.is_text() => Ok(rows.saturating_mul(value_bytes)),
            Column::Plain(Cells::Same { .. }) | Column::Lists { starts: Cells::Same { .. }, .. } => {
                Ok(rows.saturating_mul(of_row(0)))
            }
            Column::Plain(Cells::Whole(cells)) => Ok(cells.iter().take(rows).map(|name| bytes(name.into())).sum()),
            _ => (0..rows).try_fold(0usize, |sum, row| Ok(poll().map(|()| sum.saturating_add(of_row(row)))?)),
        }
    }
}

/// Collects cells that the memory budget pays for.
pub(super) fn charged_cells(numbers: impl Iterator<Item = Number>) -> Result<Cells, Mistake> {
    let bytes =
        |number: &Number| number.to_i64().map_or(size_of::<Number>() + number.heap_bytes(), |it| size_of_val(&it));
    numbers.map(|number| Ok(charge(bytes(&number)).map(|()| number)?)).collect()
}

impl Field {
    pub fn is_given(&self, row: usize) -> bool {
        self.given.as_ref().is_none_or(|given| given[row])
    }

    /// A cell as it would be written.
    pub fn cell(&self, spec: &Spec, row: usize, names: &Names) -> Cell {
        if !self.is_given(row) {
            return Cell::Empty;
        }
        if let Some(formula) = self.values.formula(row) {
            return Cell::Text(formula.text.as_str().into());
        }
        let mut cells = self.values.numbers(row).map(|number| match spec.item {
            Item::Number | Item::Formula => Cell::Number(number),
            Item::Unit => Cell::Number(&number + &Number::ONE),
            Item::Flag => Cell::Flag(!number.is_zero()),
            Item::Name | Item::Skill | Item::Status => Cell::Text(names.text(number.to_i64().unwrap_or(-1)).into()),
        });
        if spec.list { Cell::List(cells.collect()) } else { cells.next().unwrap_or(Cell::Empty) }
    }
}

/// A value written in TOML or JSON, as a cell of this kind.
pub(crate) fn cell_of(datum: &Datum, kind: CellKind) -> Result<Cell, Mistake> {
    let each =
        |items: &[Datum], kind| items.iter().map(|item| cell_of(item, kind)).collect::<Result<_, _>>().map(Cell::List);
    match (&datum.kind, kind) {
        (DatumKind::Null, _) => Ok(Cell::Empty),
        (DatumKind::Number(number), CellKind::Number | CellKind::Text | CellKind::Formula) => {
            Ok(Cell::Number(number.clone()))
        }
        (DatumKind::Number(number), CellKind::Numbers | CellKind::Texts) => {
            Ok(Cell::List(vec![Cell::Number(number.clone())]))
        }
        (DatumKind::Flag(flag), CellKind::Flag) => Ok(Cell::Flag(*flag)),
        (DatumKind::Text(text), CellKind::Text | CellKind::Formula) => Ok(Cell::Text(text.into())),
        (DatumKind::Text(text), _) => parse_cell(text, kind).map_err(|why| Mistake::at(&datum.span, why)),
        (DatumKind::List(items), CellKind::Numbers) => each(items, CellKind::Number),
        (DatumKind::List(items), CellKind::Texts) => each(items, CellKind::Text),
        (_, CellKind::Number) => Err(datum.expected("a number")),
        (_, CellKind::Flag) => Err(datum.expected("true or false")),
        (_, CellKind::Text | CellKind::Formula) => Err(datum.expected("text in quotes")),
        (_, CellKind::Numbers) => Err(datum.expected("a list of numbers")),
        (_, CellKind::Texts) => Err(datum.expected("a list of names")),
    }
}
