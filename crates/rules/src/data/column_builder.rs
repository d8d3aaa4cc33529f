//! Building a column, cell by cell.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use turnwright_budget::{Lease, charge, poll};
use turnwright_ir::{Cells, Integers};
use turnwright_number::Number;
use turnwright_syntax::ast::ExprKind;
use turnwright_syntax::{Mistake, Span, suggest};
use turnwright_tables::Cell;

use super::column::charged_cells;
use super::{Column, Field, Item, Names, Spec, cell_of};
use crate::file::{Formula, Mode};

/// Checks cells against a spec, and gathers them.
pub(crate) struct ColumnBuilder<'a> {
    spec: &'a Spec,
    default: Option<Cell>,
    /// A value for each row. For a list it is the start, and for a formula its place in `distinct`.
    values: Numbers,
    lens: Vec<i64>,
    items: Vec<Number>,
    lists: HashMap<Vec<Number>, i64>,
    distinct: Vec<Arc<Formula>>,
    texts: HashMap<String, i64>,
    missing: Vec<usize>,
    /// For what is dropped when the column is finished.
    scratch: Lease,
    /// A word for each row that is expected, until it is known how narrow they are.
    room: Lease,
}

/// Whole numbers until the first that isn't.
enum Numbers {
    Whole(Integers),
    Exact(Vec<Number>),
}

impl<'a> ColumnBuilder<'a> {
    pub fn new(spec: &'a Spec, rows: usize) -> Result<ColumnBuilder<'a>, Mistake> {
        let room = Lease::new(rows.saturating_mul(size_of::<i64>()))?;
        charge(if spec.list { room.bytes() } else { 0 })?;
        Ok(ColumnBuilder {
            spec,
            default: spec.default.as_ref().map(|default| cell_of(default, spec.cell_kind())).transpose()?,
            values: Numbers::Whole(Integers::with_capacity(rows)),
            lens: Vec::new(),
            items: Vec::new(),
            lists: HashMap::new(),
            distinct: Vec::new(),
            texts: HashMap::new(),
            missing: Vec::new(),
            scratch: Lease::default(),
            room,
        })
    }

    /// `place` is asked for only to report a mistake or to keep a formula.
    pub fn push(&mut self, cell: &Cell, names: &mut Names, place: &dyn Fn() -> Span) -> Result<(), Mistake> {
        poll()?;
        match (cell, self.spec.item) {
            (Cell::Empty, _) => return self.push_empty(names, place),
            (Cell::Text(text), Item::Formula) => match self.texts.get(text.as_str()) {
                Some(&which) => self.push_checked(which),
                None => self.push_formula(Arc::new(Formula::parse(text, &place(), Mode::Script)?)),
            },
            (Cell::Number(number), Item::Formula) => {
                return self.push(&Cell::Text(number.to_string().into()), names, place);
            }
            (Cell::List(items), _) if self.spec.list => {
                let _items = Lease::new(items.len() * size_of::<Number>())?;
                let mut items =
                    items.iter().map(|item| self.value(item, names, place)).collect::<Result<Vec<_>, _>>()?;
                // A list that says `none` is an empty one.
                items.retain(|item| !self.spec.item.is_text() || *item >= Number::ZERO);
                self.push_allowed_list(items, names, place)?;
            }
            _ if self.spec.list => return Err(Mistake::at(&place(), format!("`{}` must be a list", self.spec.name))),
            _ => {
                let value = self.value(cell, names, place)?;
                self.push_number(value)?;
            }
        }
        Ok(())
    }

    fn push_empty(&mut self, names: &mut Names, place: &dyn Fn() -> Span) -> Result<(), Mistake> {
        if let (Some(default), Some(written)) = (self.default.take(), &self.spec.default) {
            let pushed = self.push(&default, names, &|| written.span.clone());
            self.default = Some(default);
            return pushed;
        }
        if self.spec.is_required() {
            return Err(Mistake::at(
                &place(),
                format!("`{}` needs a value here, since it has no default", self.spec.name),
            ));
        }
        self.scratch.grow(size_of::<usize>())?;
        let row = self.rows();
        if self.spec.list {
            self.push_allowed_list(Vec::new(), names, place)?
        } else {
            self.push_checked(self.spec.item.blank())
        }
        self.missing.push(row);
        Ok(())
    }

    /// One value as it is kept.
    #[inline]
    pub fn value(&self, cell: &Cell, names: &mut Names, place: &dyn Fn() -> Span) -> Result<Number, Mistake> {
        let spec = self.spec;
        match (cell, spec.item) {
            (Cell::Number(number), Item::Number | Item::Unit) => match spec.refusal(number) {
                Some(why) => Err(Mistake::at(&place(), why)),
                None if spec.item == Item::Unit => Ok(number - &Number::ONE),
                None => Ok(number.clone()),
            },
            (Cell::Flag(flag), Item::Flag) => Ok(i64::from(*flag).into()),
            (Cell::Number(number), item) if item.is_text() => {
                self.value(&Cell::Text(number.to_string().into()), names, place)
            }
            (Cell::Text(text), _) if !spec.options.is_empty() && spec.options.iter().all(|it| it != text) => {
                let help = suggest(text, &spec.options);
                Err(Mistake { help, ..Mistake::at(&place(), format!("`{}` can't be `{text}`", spec.name)) })
            }
            // What identifies a row is always a name, even this one.
            (Cell::Text(text), item)
                if text == "none" && item.blank() < 0 && !["name", "key", "label"].contains(&&*spec.name) =>
            {
                Ok((-1).into())
            }
            (Cell::Text(text), item) if item.is_text() => Ok(names.intern_charged(text)?.into()),
            (_, item) => {
                let wanted = if item.is_text() {
                    "a name"
                } else if item == Item::Flag {
                    "true or false"
                } else {
                    "a number"
                };
                Err(Mistake::at(&place(), format!("`{}` must be {wanted}", spec.name)))
            }
        }
    }

    #[inline]
    pub fn push_checked(&mut self, value: i64) {
        match &mut self.values {
            Numbers::Whole(values) => values.push(value),
            Numbers::Exact(values) => values.push(value.into()),
        }
    }

    #[inline]
    pub fn push_number(&mut self, value: Number) -> Result<(), Mistake> {
        match (value.to_i64(), &mut self.values) {
            (Some(whole), _) => self.push_checked(whole),
            (None, Numbers::Exact(values)) => {
                charge(value.heap_bytes())?;
                values.push(value);
            }
            (None, Numbers::Whole(values)) => {
                charge(values.capacity() * size_of::<Number>() + value.heap_bytes())?;
                self.values = Numbers::Exact(values.iter().map(Number::whole).chain([value]).collect());
            }
        }
        Ok(())
    }

    /// Adds a list, if it has the length and the distinct items that the spec asks for.
    pub fn push_allowed_list(
        &mut self,
        items: Vec<Number>,
        names: &Names,
        place: &dyn Fn() -> Span,
    ) -> Result<(), Mistake> {
        match self.spec.list_refusal(&items, names) {
            Some(why) => Err(Mistake::at(&place(), why)),
            None => self.push_list(items),
        }
    }

    pub fn push_list(&mut self, items: Vec<Number>) -> Result<(), Mistake> {
        poll()?;
        self.lens.push(items.len() as i64);
        if items.is_empty() {
            self.push_checked(0);
            return Ok(());
        }
        let start = match self.lists.entry(items) {
            Entry::Occupied(seen) => *seen.get(),
            Entry::Vacant(new) => {
                let (items, start) = (new.key(), self.items.len() as i64);
                let heap_bytes: usize = items.iter().map(Number::heap_bytes).sum();
                charge(items.len() * size_of::<i64>() + heap_bytes)?;
                self.scratch.grow(4 * size_of::<Vec<Number>>() + 2 * size_of_val(&items[..]) + heap_bytes)?;
                self.items.extend_from_slice(items);
                *new.insert(start)
            }
        };
        self.push_checked(start);
        Ok(())
    }

    pub fn push_formula(&mut self, formula: Arc<Formula>) {
        let which = *self.texts.entry(formula.text.clone()).or_insert_with(|| {
            self.distinct.push(formula);
            self.distinct.len() as i64 - 1
        });
        self.push_checked(which);
    }

    fn rows(&self) -> usize {
        match &self.values {
            Numbers::Whole(values) => values.len(),
            Numbers::Exact(values) => values.len(),
        }
    }

    /// The column, where these rows could not be pushed. Each gets a copy of a good row, so that it is a value which the
    /// spec allows. If there is no good row, only a column of numbers can be made.
    pub fn finish_with_stand_ins(mut self, wrong_rows: &[usize]) -> Result<Option<Field>, Mistake> {
        let (good, is_number) = (self.rows(), self.spec.item == Item::Number && !self.spec.list);
        if wrong_rows.is_empty() {
            return self.finish().map(Some);
        } else if good == 0 && is_number {
            self.push_checked(1);
        } else if good == 0 {
            return Ok(None);
        }
        let source = |row: usize| wrong_rows.binary_search(&row).map_or_else(|earlier| row - earlier, |_| 0);
        let (sources, field): (Vec<usize>, _) = ((0..good + wrong_rows.len()).map(source).collect(), self.finish()?);
        let given = field.given.map(|given| Arc::new(sources.iter().map(|&row| given[row]).collect()));
        Ok(Some(Field { values: field.values.gather(&sources)?, given }))
    }

    pub fn finish(self) -> Result<Field, Mistake> {
        let given = (!self.missing.is_empty()).then(|| {
            let mut given = vec![true; self.rows()];
            self.missing.iter().for_each(|&row| given[row] = false);
            Arc::new(given)
        });
        let width = if let Numbers::Whole(values) = &self.values { values.width() } else { size_of::<i64>() };
        let kept = self.room.bytes() / size_of::<i64>() * width;
        drop(self.room);
        charge(kept)?;
        let cells = match self.values {
            Numbers::Whole(values) => values.into(),
            Numbers::Exact(values) => Cells::Exact(Arc::new(values)),
        };
        let values = match self.spec.item {
            Item::Formula => formulas(cells, self.distinct)?,
            _ if self.spec.list => {
                Column::Lists { starts: cells, lens: self.lens.into(), items: self.items.into_iter().collect() }
            }
            _ => Column::Plain(cells),
        };
        Ok(Field { values, given })
    }
}

/// Formulas that are all plain numbers are data, and cost no code.
fn formulas(which: Cells, distinct: Vec<Arc<Formula>>) -> Result<Column, Mistake> {
    let number =
        |formula: &Arc<Formula>| if let ExprKind::Number(it) = &formula.body.kind { Some(it.clone()) } else { None };
    Ok(match distinct.iter().map(number).collect::<Option<Vec<Number>>>().filter(|numbers| !numbers.is_empty()) {
        Some(numbers) => Column::Plain(charged_cells(
            (0..which.len()).map(|row| numbers.get(Column::whole(&which, row) as usize).cloned().unwrap_or_default()),
        )?),
        None => Column::Formulas { which, distinct: Arc::new(distinct) },
    })
}
