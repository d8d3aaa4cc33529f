//! Rows of tables: their cells, their formulas, and finding one by its key.

use turnwright_ir::{ArrayId, BinaryOp, Cells, Operand, UnaryOp};
use turnwright_syntax::{Mistake, Span};

use super::stats::longest;
use crate::data::Column;
use crate::lower::value::{Among, Type, Value};
use crate::lower::{Lowered, Lowerer};

impl Lowerer<'_> {
    fn column_array(&mut self, table: usize, column: usize, part: &str, cells: &Cells) -> ArrayId {
        self.data_array(&format!("table.{table}.{column}{part}"), cells)
    }

    /// A cell of the rows that a value can be.
    fn row_cell(
        &mut self,
        (table, column, part): (usize, usize, &str),
        cells: &Cells,
        row: &Operand,
        among: Among,
    ) -> Operand {
        let mut values = among.indices(cells.len()).filter_map(|row| cells.get(row));
        let known = match crate::lower::code::whole(row) {
            _ if self.is_open(cells) => None,
            Some(row) => cells.get(row as usize),
            None => values.next().filter(|first| values.all(|other| other == *first)),
        };
        match known {
            Some(value) => value.into(),
            None => {
                let array = self.column_array(table, column, part, cells);
                self.load(array, row.clone(), Among::ANY)
            }
        }
    }

    pub(in crate::lower) fn row_field(&mut self, row: &Value, name: &str, span: &Span) -> Lowered<Value> {
        let Value::Scalar(Type::Row(table, _), _) = *row else { return self.expected("a row", row, span) };
        let (sheet, is_skill) = (&self.world.tables[table], table == self.world.skills);
        let is_visible = |name: &str| {
            self.frame.internal || !is_skill || !(name.starts_with('_') || name.contains('.') || name == "do")
        };
        let Some(column) = sheet.spec.column(name).filter(|_| is_visible(name)) else {
            return Err(Mistake::unknown(
                &self.place(span),
                "field",
                name,
                sheet.spec.column_names().filter(|name| is_visible(name)),
            )
            .into());
        };
        let what = if is_skill { "skill" } else { "such row" };
        let Value::Scalar(Type::Row(_, among), index) =
            self.required(row, format_args!("there is no {what} here to have `{name}`"), span)?
        else {
            return self.unreachable();
        };
        let item = sheet.spec.columns[column].item;
        match &sheet.table.fields[column].values {
            Column::Plain(cells) => {
                let cell = self.row_cell((table, column, ""), cells, &index, among);
                Ok(self.decoded(item, cell))
            }
            Column::Lists { starts, lens, items } => {
                let span = (
                    self.row_cell((table, column, ".start"), starts, &index, among),
                    self.row_cell((table, column, ".length"), lens, &index, among),
                );
                let cells = self.column_array(table, column, "", items);
                self.stored_list(item, cells, span, longest(lens), Some(&mut items.iter())).map(Value::List)
            }
            Column::Formulas { which, distinct } => {
                let only = crate::lower::code::whole(&index).map(|row| row as usize);
                let case = |row: usize| {
                    (only.map_or(among.has(row), |only| only == row)).then(|| (Column::whole(which, row) + 1) as usize)
                };
                let cases: Vec<_> = (0..sheet.table.rows).map(case).collect();
                self.switch(index.clone(), &cases, &mut |this, case| {
                    let Some(formula) = case.checked_sub(1).map(|at| &distinct[at]) else {
                        return Ok(Value::number(0));
                    };
                    let mask = (0..cases.len())
                        .filter(|&row| cases[row] == Some(case))
                        .fold(0, |mask, row| mask | Among::bit(row));
                    let row =
                        this.narrowed(Value::Scalar(Type::Row(table, Among { mask, none: false }), index.clone()));
                    let own = Some((if is_skill { "skill" } else { "row" }, row));
                    if is_skill && name == "do" { this.effect(formula, own) } else { this.formula(formula, own) }
                })
            }
        }
    }

    /// The name of a row of a table whose rows have names, or none.
    pub(in crate::lower) fn row_name(&mut self, row: &Value) -> Value {
        let Value::Scalar(Type::Row(table, among), index) = row else { return Type::Name.blank() };
        let sheet = &self.world.tables[*table];
        let Some(column) = sheet.naming().filter(|_| sheet.table.rows > 0) else { return Type::Name.blank() };
        let missing = self.is_none(row);
        let safe = self.code.select(missing.clone(), 0.into(), index.clone());
        let name = self.row_cell((*table, column, ""), sheet.table.fields[column].values.cells(), &safe, *among);
        Value::Scalar(Type::Name, self.code.select(missing, (-1).into(), name))
    }

    /// Whether a cell was left empty, or `no_row` is 1.
    pub(in crate::lower) fn is_empty_cell(
        &mut self,
        table: usize,
        row: &Operand,
        name: &str,
        no_row: Operand,
    ) -> Operand {
        let sheet = &self.world.tables[table];
        let Some((column, given)) =
            sheet.spec.column(name).and_then(|at| Some((at, sheet.table.fields[at].given.as_ref()?)))
        else {
            return no_row;
        };
        let empty: Vec<i64> = [1].into_iter().chain(given.iter().map(|&given| i64::from(!given))).collect();
        let (array, index) = (
            self.column_array(table, column, ".empty", &empty.into()),
            self.code.binary(BinaryOp::Add, row.clone(), 1),
        );
        self.load(array, index, Among::ANY)
    }

    /// A cell of an array whose first and last stand for everything before and after.
    pub(in crate::lower) fn clamped_cell(&mut self, name: &str, cells: &Cells, index: Operand) -> Operand {
        let index = self.code.binary(BinaryOp::Max, index, 0);
        let (index, array) =
            (self.code.binary(BinaryOp::Min, index, cells.len() as i64 - 1), self.data_array(name, cells));
        self.load(array, index, Among::ANY)
    }

    /// The row of the skill with this name or label, or -1.
    pub(in crate::lower) fn skill_row(&mut self, name: Operand) -> Operand {
        let index = self.code.binary(BinaryOp::Add, name, 1);
        self.clamped_cell("skill of name", &self.world.skill_of_name, index)
    }

    /// The row that a name must mean, unless it is none.
    pub(in crate::lower) fn named_row(&mut self, table: usize, name: &Value, span: &Span) -> Lowered<Value> {
        let (world, is_skill) = (self.world, table == self.world.skills);
        let row = match is_skill {
            true => Value::Scalar(Type::Row(table, Among::ANY), self.skill_row(name.part())),
            false => self.keyed_row(table, std::slice::from_ref(name), span)?,
        };
        let what = if is_skill { "skill".into() } else { format!("`{}` entry", world.tables[table].spec.name) };
        if let Some(text) = self.known_text(name).filter(|_| row.known() == Some(-1)) {
            return Err(
                Mistake::unknown(&self.place(span), &what, text, world.tables[table].row_names(&world.names)).into()
            );
        }
        let (no_name, no_row) = (self.is_none(name), self.is_none(&row));
        let agree = self.code.binary(BinaryOp::Eq, no_name, no_row);
        self.ensure(agree, span, format_args!("there is no {what} {{}}"), std::slice::from_ref(name))?;
        Ok(self.narrowed(row))
    }

    /// The row with this key, or none.
    pub(in crate::lower) fn keyed_row(&mut self, table: usize, key: &[Value], span: &Span) -> Lowered<Value> {
        let sheet = &self.world.tables[table];
        let Some(keys) = sheet.keys.as_ref().filter(|keys| keys.parts.len() == key.len()) else {
            let columns: Vec<&str> = sheet.spec.key.iter().map(|&at| &*sheet.spec.columns[at].name).collect();
            return self
                .refuse(span, format!("a row of `{0}` is found by `{0}[{1}]`", sheet.spec.name, columns.join(", ")));
        };
        let mut cell = Operand::from(0);
        for ((part, &column), value) in keys.parts.iter().zip(&sheet.spec.key).zip(key) {
            let mut value = self.encoded(sheet.spec.columns[column].item, value, span)?;
            if !sheet.spec.columns[column].item.is_text() {
                let floor = self.code.unary(UnaryOp::Floor, value.clone());
                let is_whole = self.code.binary(BinaryOp::Eq, floor.clone(), value);
                value = self.code.select(is_whole, floor, part.floor.into());
            }
            let index = self.code.binary(BinaryOp::Sub, value, part.floor);
            let offset = self.clamped_cell(&format!("table.{table}.{column}.codes"), &part.offsets, index);
            cell = self.code.binary(BinaryOp::Add, cell, offset);
        }
        let rows = self.data_array(&format!("table.{table}.rows"), &keys.rows);
        let row = self.load(rows, cell, Among::ANY);
        Ok(self.narrowed(Value::Scalar(Type::Row(table, Among::ANY), row)))
    }
}
