//! Stats and vars: their declarations and their starting values.

use std::sync::Arc;

use turnwright_syntax::{Datum, Mistake, Span};
use turnwright_tables::Cell;

use super::World;
use crate::data::{Column, ColumnBuilder, Item, Spec, cell_of};
use crate::file::{Formula, Mode, Node};
use crate::lower::{Known, evaluate, try_evaluate};

/// The longest that a list which can change may be.
const MAX_LIST: i64 = 10_000;

#[derive(Clone)]
pub(crate) struct Stat {
    pub spec: Spec,
    pub node: Option<Arc<Node>>,
    /// Its value for each slot, and then for each kind of unit that can be summoned.
    pub values: Column,
    /// Whether the game declares it or a unit gives it, rather than its being one that every game has.
    pub given: bool,
    /// The greatest length of a list that can change.
    pub most: Option<usize>,
    /// The formulas with dice that units have for it, in the order of their text.
    pub rolls: Vec<Arc<Formula>>,
}

impl Stat {
    pub fn new(spec: Spec, node: Option<Arc<Node>>) -> Stat {
        Stat { spec, node, values: Column::Plain(Vec::new().into()), given: true, most: None, rolls: Vec::new() }
    }

    pub fn formula(&self, key: &str) -> Option<&Arc<Formula>> {
        self.node.as_ref()?.formula(key)
    }

    pub fn is_derived(&self) -> bool {
        self.formula("formula").is_some()
    }

    pub fn is_number(&self) -> bool {
        self.spec.item == Item::Number && !self.spec.list
    }
}

/// A starting value as it was written.
pub(super) enum Written {
    Cell(Cell),
    Formula(Arc<Formula>),
}

impl World {
    pub(super) fn declared_stat(&self, node: &Arc<Node>) -> Result<Stat, Mistake> {
        let mut stat = Stat::new(Spec::read(node, Item::Number)?, Some(node.clone()));
        if stat.spec.item == Item::Formula || stat.is_derived() && stat.spec.default.is_some() {
            return Err(Mistake::at(
                &node.span,
                "a stat has either a `default` to start from, or a `formula` that it always follows",
            ));
        }
        if node.flag("secret") && ["name", "statuses"].contains(&&*node.name) {
            return Err(Mistake::at(
                &node.span,
                format!("`{}` can't be secret, since every side is shown it", node.name),
            ));
        }
        if let Some(most) = stat.formula("most") {
            stat.most = Some(self.whole(most, MAX_LIST).and_then(|length| match stat.spec.list {
                true => Ok(length),
                false => Err(
                    Mistake::at(&most.body.span, "`most` is the greatest length of a list").help("a number has `max`"),
                ),
            })?);
        }
        Ok(stat)
    }

    /// A formula that must give a whole number from 0 to `most`.
    pub(crate) fn whole(&self, formula: &Formula, most: i64) -> Result<usize, Mistake> {
        let whole =
            if let Known::Cell(Cell::Number(number)) = evaluate(self, formula, &[])? { number.to_i64() } else { None };
        whole
            .filter(|whole| (0..=most).contains(whole))
            .map(|whole| whole as usize)
            .ok_or_else(|| Mistake::at(&formula.body.span, format!("this must be a whole number from 0 to {most}")))
    }

    /// A string is a formula, but where a name is wanted it is that name, unless it is a param's, a record's field or `it`.
    pub(super) fn is_formula(&self, spec: &Spec, datum: &Datum) -> bool {
        let holds_name = |text: &str| {
            let (head, field) = text.split_once('.').map_or((text, None), |(head, field)| (head, Some(field)));
            let param = self.param(head).map(|at| &self.tables[at].spec);
            match field {
                _ if head == "it" => true,
                Some(field) if param.is_some_and(|param| param.is_record() && param.column(field).is_some()) => true,
                _ => self
                    .param(text)
                    .map(|at| &self.tables[at].spec)
                    .is_some_and(|it| !it.is_table && it.columns[0].item.is_text()),
            }
        };
        datum.text().is_some_and(|text| spec.list || !spec.item.is_text() || holds_name(text))
    }

    pub(super) fn written(&self, spec: &Spec, datum: &Datum) -> Result<Written, Mistake> {
        match datum.text().filter(|_| self.is_formula(spec, datum)) {
            Some(text) => Ok(Written::Formula(Arc::new(Formula::parse(text, &datum.span, Mode::Pure)?))),
            None => cell_of(datum, spec.cell_kind()).map(Written::Cell),
        }
    }

    pub(super) fn cell(&self, written: &Written, locals: &[(&str, Known)]) -> Result<Cell, Mistake> {
        match written {
            Written::Cell(cell) => Ok(cell.clone()),
            Written::Formula(formula) => evaluate(self, formula, locals)?.into_cell(self, &formula.body.span),
        }
    }

    /// A column of cells that are all at hand. An empty one is blank.
    pub(super) fn column(
        &mut self,
        spec: &Spec,
        cells: &[Cell],
        place: &dyn Fn(usize) -> Span,
    ) -> Result<Column, Mistake> {
        let spec = Spec { default: None, optional: true, ..spec.clone() };
        let mut column = ColumnBuilder::new(&spec, cells.len())?;
        for (row, cell) in cells.iter().enumerate() {
            column.push(cell, Arc::make_mut(&mut self.names), &|| place(row)).map_err(|mistake| match cell {
                Cell::Text(_) | Cell::List(_) if spec.item == Item::Number && !spec.list => {
                    mistake.help("it holds a number unless it has a `type`, as in `{ type = \"skill\", default = … }`")
                }
                _ => mistake,
            })?;
        }
        Ok(column.finish()?.values)
    }

    pub(super) fn build_vars(&mut self) -> Result<(), Mistake> {
        for node in self.root.clone().all("vars") {
            let mut var = self.declared_stat(node)?;
            let cell = var
                .spec
                .default
                .as_ref()
                .map_or(Ok(Cell::Empty), |default| self.cell(&self.written(&var.spec, default)?, &[]))?;
            if var.spec.item == Item::Unit && var.spec.default.is_some() {
                return Err(
                    Mistake::at(&node.span, "a var that holds units starts empty").help("set it in `on.fight_start`")
                );
            }
            var.values = self.column(&var.spec, &[cell], &|_| node.span.clone())?;
            self.check_column(&var.spec, &var.values, 1, &|_| node.span.clone())?;
            self.check_bounds(&var, &var.values, 0, &[], &|| node.span.clone())?;
            self.vars.push(var);
        }
        Ok(())
    }

    /// A bound that isn't known on loading, such as one on a derived stat, holds from the first change on.
    pub(super) fn check_bounds(
        &self,
        stat: &Stat,
        values: &Column,
        row: usize,
        locals: &[(&str, Known)],
        place: &dyn Fn() -> Span,
    ) -> Result<(), Mistake> {
        let name = &stat.spec.name;
        if let Some(most) = stat.most.filter(|&most| values.numbers(row).count() > most) {
            return Err(Mistake::at(&place(), format!("`{name}` starts with more than its {most} items")));
        }
        for (key, word, wrong) in
            [("min", "below", std::cmp::Ordering::Less), ("max", "above", std::cmp::Ordering::Greater)]
        {
            if let Some(Ok(Known::Cell(Cell::Number(bound)))) =
                stat.formula(key).map(|formula| try_evaluate(self, formula, locals))
                && let Some(value) = values.numbers(row).find(|value| value.cmp(&bound) == wrong)
            {
                return Err(Mistake::at(
                    &place(),
                    format!("`{name}` starts at {value}, which is {word} its {key} of {bound}"),
                ));
            }
        }
        Ok(())
    }
}
