//! Setting params, and writing them out again.

use std::sync::{Arc, OnceLock};

use turnwright_budget::{Lease, charge, measure};
use turnwright_syntax::{Datum, DatumKind, Mistake, Mistakes, Source, Span};
use turnwright_tables::Cell;

use super::table::Open;
use super::{ColumnBuilder, Item, Names, ParamSpec, Table, cell_of};
use crate::file::{Folder, gather, text_file};
use crate::lower::Checked;
use crate::{Check, Files, NoFiles, Rules};

/// The rules and a value for each param. Cheap to clone: tables are shared.
#[derive(Clone)]
pub struct Params {
    pub(crate) rules: Rules,
    pub(crate) values: Values,
}

#[derive(Clone)]
pub(crate) struct Values {
    pub names: Arc<Names>,
    /// `None` for a param with no default that hasn't been set.
    pub values: Vec<Option<Arc<Table>>>,
    /// About how many bytes each value takes, if it has been set. The defaults are counted with the rules.
    pub bytes: Vec<usize>,
    /// The check of the scripts, once it has passed. No number changes it, so the points of a sweep share one.
    pub checked: Arc<OnceLock<Checked>>,
}

impl Values {
    pub(super) fn replace(&mut self, index: usize, table: Table, bytes: usize) {
        self.values[index] = Some(Arc::new(table));
        self.bytes[index] = bytes;
    }
}

impl ParamSpec {
    pub(crate) fn default(&self, names: &mut Names, folder: &mut Folder<'_>) -> Result<Option<Arc<Table>>, Mistake> {
        let Some(default) = self.default.as_ref().filter(|_| !folder.self_contained) else { return Ok(None) };
        Table::read(self, default, names, &mut |path, span| folder.table(path, span)).map(|table| Some(Arc::new(table)))
    }
}

fn opener(files: &dyn Files) -> impl FnMut(&str, &Span) -> Result<Vec<u8>, Mistake> {
    |path, span| files.read(path).map_err(|why| Mistake::at(span, format!("can't read {path}: {why}")))
}

impl Params {
    /// `--set NAME=TEXT`. `NAME` may be a table's cell, as `table.ROW.column`, where `ROW` is a key, a name, or a row
    /// number from 1. A table is a path for `files`, with `#SHEET` after it to name a sheet.
    pub fn set_text(&mut self, name: &str, text: &str, files: &dyn Files) -> Result<(), Mistakes> {
        let _held = Lease::new(2 * text.len())?;
        let span = Source::whole(&format!("--set {name}"), text);
        let (value, bytes) = measure(|| match text.trim_start().starts_with('[') {
            true => Datum::from_toml_value(&span).or_else(|_| Datum::from_json(&span)).map_err(|_| {
                Mistake::at(&span, "this is not a list").help("write a,b,c or ['a', 'b'], with names in quotes")
            }),
            false => Ok(Datum { kind: DatumKind::Text(text.into()), span }),
        })?;
        let _value = Lease::new(bytes)?;
        Ok(self.set(name, &Source::whole("--set", name), &value, &mut opener(files))?)
    }

    /// `--params FILE`: a JSON or TOML object. `files` reads the tables that it names.
    pub fn set_file(&mut self, name: &str, bytes: &[u8], files: &dyn Files) -> Result<(), Mistakes> {
        let set = || {
            charge(bytes.len())?;
            let file = text_file(name, bytes)?;
            let is_json = name.to_lowercase().ends_with(".json") || file.text().trim_start().starts_with('{');
            self.set_all(&if is_json { Datum::from_json(&file) } else { Datum::from_toml(&file) }?, files)
        };
        measure(set).map(drop)
    }

    /// Sets what a check sets.
    pub fn set_check(&mut self, check: &Check) -> Result<(), Mistakes> {
        check.set.as_ref().map_or(Ok(()), |set| self.set_all(set, &NoFiles))
    }

    pub(crate) fn set_all(&mut self, object: &Datum, files: &dyn Files) -> Result<(), Mistakes> {
        let DatumKind::Record(members) = &object.kind else {
            return Err(object.expected("an object of params").into());
        };
        gather(members.iter().map(|member| self.set(&member.key, &member.span, &member.value, &mut opener(files))))
            .map(drop)
    }

    /// About how many bytes the rules and the values take.
    pub(crate) fn bytes(&self) -> usize {
        self.rules.0.bytes + self.values.bytes.iter().sum::<usize>()
    }

    fn set(&mut self, name: &str, span: &Span, value: &Datum, open: Open<'_>) -> Result<(), Mistake> {
        let _held = Lease::new(self.bytes())?;
        let (index, cell) = self.locate(name, span)?;
        let (param, names) = (&self.rules.0.params[index], Arc::make_mut(&mut self.values.names));
        let (table, bytes) = measure(|| match (cell, &self.values.values[index]) {
            (Some((row, at)), Some(table)) => {
                let (spec, mut table) = (&param.columns[at], Table::clone(table));
                let mut column = ColumnBuilder::new(spec, table.rows)?;
                for other in 0..table.rows {
                    match table.fields[at].values.formula(other) {
                        _ if other == row => {
                            column.push(&cell_of(value, spec.cell_kind())?, names, &|| value.span.clone())?
                        }
                        Some(formula) => column.push_formula(formula.clone()),
                        None => {
                            column.push(&table.fields[at].cell(spec, other, names), names, &|| value.span.clone())?
                        }
                    }
                }
                table.fields[at] = column.finish()?;
                table.places = super::Places::Edited((row, at), value.span.clone(), Arc::new(table.places));
                Ok(table)
            }
            _ => Table::read(param, value, names, open),
        })?;
        let column = cell.map(|(_, at)| at).or((!param.is_table).then_some(0));
        if column.is_none_or(|at| param.columns[at].item != Item::Number) {
            self.values.checked = Arc::default();
        }
        // Setting one cell copies its column, and shares the others.
        self.values.replace(index, table, if cell.is_some() { bytes.max(self.values.bytes[index]) } else { bytes });
        Ok(())
    }

    pub(crate) fn index_of(&self, name: &str, span: &Span) -> Result<usize, Mistake> {
        let names = self.rules.0.params.iter().map(|param| &param.name);
        names.clone().position(|other| other == name).ok_or_else(|| Mistake::unknown(span, "param", name, names))
    }

    /// The param that a name means, and the row and column if it names a cell.
    fn locate(&self, name: &str, span: &Span) -> Result<(usize, Option<(usize, usize)>), Mistake> {
        let Some((table, rest)) = name.split_once('.') else { return Ok((self.index_of(name, span)?, None)) };
        let index = self.index_of(table, span)?;
        let param = &self.rules.0.params[index];
        let (Some((row, column)), true) = (rest.rsplit_once('.'), param.is_table) else {
            return Err(Mistake::at(span, "this names no cell")
                .help("write `table.ROW.column`, where ROW is a key, a name or a number"));
        };
        let at = param.column(column).ok_or_else(|| Mistake::unknown(span, "column", column, param.column_names()))?;
        let labels = self.labels(index)?;
        let named: Vec<usize> = (0..labels.len()).filter(|&other| labels[other] == row).collect();
        match (&named[..], row.parse::<usize>()) {
            (&[found], _) => Ok((index, Some((found, at)))),
            ([], Ok(number)) if (1..=labels.len()).contains(&number) => Ok((index, Some((number - 1, at)))),
            ([], _) => Err(Mistake::unknown(span, "row", row, &labels)),
            (all, _) => Err(Mistake::at(span, format!("{} rows are called `{row}`", all.len()))
                .help("give the row's number, from 1")),
        }
    }

    /// What each row of a table is called: its key, its name, or else its number.
    pub fn row_names(&self, table: &str) -> Result<Vec<String>, Mistakes> {
        Ok(self.labels(self.index_of(table, &Source::whole("the param", table))?)?)
    }

    fn labels(&self, index: usize) -> Result<Vec<String>, Mistake> {
        let param = &self.rules.0.params[index];
        let table = self.value(index)?;
        let naming = if param.key.is_empty() {
            param.column("name").or(param.column("key")).into_iter().collect()
        } else {
            param.key.clone()
        };
        let label = |row: usize| {
            let parts =
                naming.iter().map(|&at| match table.fields[at].cell(&param.columns[at], row, &self.values.names) {
                    Cell::Number(number) => number.to_string(),
                    Cell::Text(text) => text,
                    _ => String::new(),
                });
            parts.collect::<Vec<_>>().join(".")
        };
        let mut lease = Lease::default();
        let labels = (0..table.rows).map(|row| if naming.is_empty() { (row + 1).to_string() } else { label(row) });
        labels.map(|label| Ok(lease.grow(2 * size_of::<String>() + label.len()).map(|()| label)?)).collect()
    }

    pub(crate) fn value(&self, index: usize) -> Result<&Arc<Table>, Mistake> {
        let param = &self.rules.0.params[index];
        self.values.values[index].as_ref().ok_or_else(|| {
            Mistake::at(&param.span, format!("`{}` has no default, and hasn't been set", param.name))
                .help(format!("give `--set {}=…`", param.name))
        })
    }

    /// A param's value (a table is a list of objects), or a cell's, in the form that `set_file` reads.
    pub fn get(&self, name: &str) -> Result<serde_json::Value, Mistakes> {
        let (index, cell) = self.locate(name, &Source::whole("the param", name))?;
        let (param, table, mut json) = (&self.rules.0.params[index], self.value(index)?, Vec::new());
        match cell {
            Some((row, at)) => {
                write_cell(&table.fields[at].cell(&param.columns[at], row, &self.values.names), &mut json)
            }
            None => self.write_value(param, table, &mut json, &mut |_| {}),
        }
        Ok(serde_json::from_slice(&json).unwrap_or_default())
    }

    /// The params' names, in the order declared.
    pub fn names(&self) -> Vec<String> {
        self.rules.0.params.iter().map(|param| param.name.clone()).collect()
    }

    /// Appends every param that has a value, as one JSON object. `drain` may empty `out` after each row of a table.
    pub(crate) fn write_json(&self, out: &mut Vec<u8>, drain: &mut dyn FnMut(&mut Vec<u8>)) {
        let set = self
            .rules
            .0
            .params
            .iter()
            .zip(&self.values.values)
            .filter_map(|(param, table)| Some((param, table.as_ref()?)));
        write_each(out, *b"{}", set, |out, (param, table)| {
            write_key(&param.name, out);
            self.write_value(param, table, out, drain);
        });
    }

    /// About how long that JSON is.
    pub(crate) fn json_bytes(&self) -> Result<usize, Mistake> {
        const VALUE_BYTES: usize = 8;
        let mut total = 0usize;
        for (param, table) in self.rules.0.params.iter().zip(&self.values.values) {
            let Some(table) = table else { continue };
            for (spec, field) in param.columns.iter().zip(&table.fields) {
                let values = field.values.expanded_bytes(spec, table.rows, &self.values.names, VALUE_BYTES)?;
                total = total.saturating_add(values).saturating_add(table.rows.saturating_mul(spec.name.len()));
            }
        }
        Ok(total)
    }

    fn write_value(&self, param: &ParamSpec, table: &Table, out: &mut Vec<u8>, drain: &mut dyn FnMut(&mut Vec<u8>)) {
        let cell = |row, at: usize| table.fields[at].cell(&param.columns[at], row, &self.values.names);
        if !param.is_table {
            return write_cell(&cell(0, 0), out);
        }
        write_each(out, *b"[]", 0..table.rows, |out, row| {
            write_each(
                out,
                *b"{}",
                (0..param.columns.len()).filter(|&at| table.fields[at].is_given(row)),
                |out, at| {
                    write_key(&param.columns[at].name, out);
                    write_cell(&cell(row, at), out);
                },
            );
            drain(out);
        });
    }
}

fn write_each<T>(
    out: &mut Vec<u8>,
    [open, close]: [u8; 2],
    items: impl Iterator<Item = T>,
    mut write: impl FnMut(&mut Vec<u8>, T),
) {
    out.push(open);
    for (index, item) in items.enumerate() {
        out.extend((index > 0).then_some(b','));
        write(out, item);
    }
    out.push(close);
}

fn write_key(key: &str, out: &mut Vec<u8>) {
    write_text(key, out);
    out.push(b':');
}

fn write_text(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a vector takes any write");
}

fn write_cell(cell: &Cell, out: &mut Vec<u8>) {
    match cell {
        Cell::Empty => out.extend(b"null"),
        Cell::Number(number) => number.write_json(out),
        Cell::Flag(flag) => out.extend(flag.to_string().bytes()),
        Cell::Text(text) => write_text(text, out),
        Cell::List(items) => write_each(out, *b"[]", items.iter(), |out, item| write_cell(item, out)),
    }
}
