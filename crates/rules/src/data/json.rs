//! Writing params as JSON, in the form that they are read from.

use turnwright_syntax::{Mistake, Mistakes, Source};
use turnwright_tables::Cell;

use super::{ParamKind, ParamSpec, Params, Table};

impl Params {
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

    /// Appends every param that has a value as one JSON object, but for the paths of workbooks. `drain` may empty `out`
    /// after each row of a table.
    pub(crate) fn write_json(&self, out: &mut Vec<u8>, drain: &mut dyn FnMut(&mut Vec<u8>)) {
        let set = self
            .rules
            .0
            .params
            .iter()
            .zip(&self.values.values)
            .filter(|(param, _)| param.kind != ParamKind::Book)
            .filter_map(|(param, table)| Some((param, table.as_ref()?)));
        write_each(out, *b"{}", set, |out, (param, table)| {
            write_key(&param.name, out);
            self.write_value(param, table, out, drain);
        });
    }

    /// One JSON object of the params whose values differ from those of `other`, which has the same rules.
    pub(super) fn json_of_changes_from(&self, other: &Params) -> Vec<u8> {
        let changes = self.rules.0.params.iter().enumerate().filter_map(|(index, param)| {
            let [own, others] = [self, other].map(|params| {
                let mut json = Vec::new();
                params.write_value(param, params.values.values[index].as_ref()?, &mut json, &mut |_| {});
                Some(json)
            });
            Some((param, own.filter(|own| param.kind != ParamKind::Book && others.as_ref() != Some(own))?))
        });
        let mut out = Vec::new();
        write_each(&mut out, *b"{}", changes, |out, (param, json)| {
            write_key(&param.name, out);
            out.extend(json);
        });
        out
    }

    /// About how long the JSON of all the params is.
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
        let write_row = |out: &mut Vec<u8>, row| {
            // A record is set field by field, so it has to say which of its fields are unset.
            let written = (0..param.columns.len()).filter(|&at| param.is_record() || table.fields[at].is_given(row));
            write_each(out, *b"{}", written, |out, at| {
                write_key(&param.columns[at].name, out);
                write_cell(&cell(row, at), out);
            });
        };
        if param.is_record() {
            return write_row(out, 0);
        }
        write_each(out, *b"[]", 0..table.rows, |out, row| {
            write_row(out, row);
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

pub(super) fn write_cell(cell: &Cell, out: &mut Vec<u8>) {
    match cell {
        Cell::Empty => out.extend(b"null"),
        Cell::Number(number) => number.write_json(out),
        Cell::Flag(flag) => out.extend(flag.to_string().bytes()),
        Cell::Text(text) => write_text(text, out),
        Cell::List(items) => write_each(out, *b"[]", items.iter(), |out, item| write_cell(item, out)),
    }
}
