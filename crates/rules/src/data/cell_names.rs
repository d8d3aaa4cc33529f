//! The names of cells, as `table.ROW.column`.

use std::sync::Arc;

use turnwright_budget::Lease;
use turnwright_syntax::{Mistake, Mistakes, Source, Span};
use turnwright_tables::{Cell, composed};

use super::{ParamSpec, Params};
use crate::file::Node;

impl Params {
    /// The param that a name means, and the row and column if it names a cell.
    pub(crate) fn locate(&self, name: &str, span: &Span) -> Result<(usize, Option<(usize, usize)>), Mistake> {
        let Some((table, rest)) = name.split_once('.') else { return Ok((self.index_of(name, span)?, None)) };
        let index = self.index_of(table, span)?;
        let param = &self.rules.0.params[index];
        if param.is_record() {
            return Ok((index, Some((0, self.column_of(index, rest, span)?))));
        }
        let (Some(last), true) = (rest.rsplit_once('.'), param.is_table) else {
            return Err(Mistake::at(span, "this names no cell").help(self.help_for_cell(param, rest)));
        };
        // A key and a heading may each hold dots.
        let cell = |(row, column): (&str, &str)| {
            let at = self.column_of(index, column, span)?;
            Ok((index, Some((self.row_of(index, row, span)?, at))))
        };
        let others = rest.rmatch_indices('.').skip(1).take(8).map(|(dot, _)| (&rest[..dot], &rest[dot + 1..]));
        cell(last).or_else(|mistake: Mistake| others.map(cell).find_map(Result::ok).ok_or(mistake))
    }

    /// `rest` is what followed the param's name.
    fn help_for_cell(&self, param: &ParamSpec, rest: &str) -> String {
        let name = &param.name;
        let lists_units = |side: &&Arc<Node>| side.formula("units").is_some_and(|units| units.text.trim() == name);
        let sides = self.rules.0.root.all("sides").iter().filter(lists_units);
        let declared = param.columns[0].within.iter().map(|(table, _)| table.as_str());
        match declared.chain(sides.flat_map(|side| side.one_or_more_texts("catalogue"))).next() {
            _ if param.is_table => "write `table.ROW.column`, where ROW is a key, a name, or `#` and a number".into(),
            Some(table) => {
                let cell = if rest.contains('.') { rest } else { "ROW.column" };
                format!("`{name}` only names rows of `{table}`, which has the cells: write `{table}.{cell}`")
            }
            None => format!("`{name}` is no table, so it can only be set as a whole"),
        }
    }

    /// Whether there is such a param or cell, and it holds text.
    pub fn holds_text(&self, name: &str) -> bool {
        self.locate(name, &Source::whole("the param", name)).is_ok_and(|(index, cell)| {
            let column = self.rules.0.params[index].columns.get(cell.map_or(0, |(_, column)| column));
            column.is_some_and(|column| column.item.is_text())
        })
    }

    pub(super) fn column_of(&self, index: usize, name: &str, span: &Span) -> Result<usize, Mistake> {
        let param = &self.rules.0.params[index];
        param.column_headed(name).ok_or_else(|| Mistake::unknown(span, param.column_word(), name, param.column_names()))
    }

    /// A key wins over a name. A bare number is a row's number only where it can't be a key that is missing.
    fn row_of(&self, index: usize, row: &str, span: &Span) -> Result<usize, Mistake> {
        let (param, keys, joined) = (&self.rules.0.params[index], self.labels(index)?, composed(row));
        let only = |labels: &[String]| {
            let named: Vec<usize> = (0..labels.len()).filter(|&at| labels[at] == row || labels[at] == joined).collect();
            match named[..] {
                [] => Ok(None),
                [found] => Ok(Some(found)),
                [first, ..] => Err(Mistake::at(span, format!("{} rows are called `{row}`", named.len()))
                    .help(format!("give the row's number, as `#{}` for the first of them", first + 1))),
            }
        };
        if let Some(found) = only(&keys)? {
            return Ok(found);
        }
        let mut has_numbers = keys.iter().any(|key| key.parse::<i64>().is_ok());
        for at in ["key", "name", "label"].into_iter().filter_map(|column| param.column(column)) {
            let names = self.labels_from(index, &[at])?;
            if let Some(found) = only(&names)? {
                return Ok(found);
            }
            has_numbers |= param.columns[at].name == "key" && names.iter().any(|key| key.parse::<i64>().is_ok());
        }
        let number = row.strip_prefix('#').unwrap_or(row).parse::<usize>().ok();
        match number.filter(|number| (1..=keys.len()).contains(number)) {
            Some(number) if row.starts_with('#') || !has_numbers => Ok(number - 1),
            Some(number) => Err(Mistake::at(span, format!("no row of `{}` has the key `{row}`", param.name))
                .help(format!("`#{number}` is row number {number}, which is `{}`", keys[number - 1]))),
            None => Err(Mistake::unknown(span, "row", row, &keys)),
        }
    }

    /// What each row of a table is called: its key, its name, or else its number.
    pub fn row_names(&self, table: &str) -> Result<Vec<String>, Mistakes> {
        Ok(self.labels(self.index_of(table, &Source::whole("the param", table))?)?)
    }

    pub(super) fn labels(&self, index: usize) -> Result<Vec<String>, Mistake> {
        let param = &self.rules.0.params[index];
        match param.column("name").or(param.column("key")) {
            Some(at) if param.key.is_empty() => self.labels_from(index, &[at]),
            _ => self.labels_from(index, &param.key),
        }
    }

    /// Each row's cells in these columns, with dots between.
    fn labels_from(&self, index: usize, naming: &[usize]) -> Result<Vec<String>, Mistake> {
        let (param, table) = (&self.rules.0.params[index], self.value(index)?);
        let label = |row: usize| {
            let parts =
                naming.iter().map(|&at| match table.fields[at].cell(&param.columns[at], row, &self.values.names) {
                    Cell::Number(number) => number.to_string(),
                    Cell::Text(text) => text.into(),
                    _ => String::new(),
                });
            parts.collect::<Vec<_>>().join(".")
        };
        let mut lease = Lease::default();
        let labels = (0..table.rows).map(|row| if naming.is_empty() { (row + 1).to_string() } else { label(row) });
        labels.map(|label| Ok(lease.grow(2 * size_of::<String>() + label.len()).map(|()| label)?)).collect()
    }
}
