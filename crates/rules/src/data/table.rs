//! A param's value, read from TOML, JSON or a spreadsheet.

use std::sync::Arc;

use turnwright_budget::{Lease, charge, measure, poll};
use turnwright_syntax::{Datum, DatumKind, Mistake, Mistakes, Source, Span};
use turnwright_tables::{Book, Cell, ReadReport, Request, TableError};

use super::{ColumnBuilder, Field, Names, ParamSpec, Spec, cell_of, document};
use crate::file::{MAX_MISTAKES, Recovery, text};

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub rows: usize,
    pub fields: Vec<Field>,
    pub places: Places,
}

/// Where a table's cells were written, for mistakes that show only once all the params are known.
#[derive(Clone, Debug)]
pub(crate) enum Places {
    Written(Arc<Vec<Datum>>),
    /// Every row is a copy of this one.
    Repeated(Datum),
    Sheet(String, turnwright_tables::Places),
    /// Words of a text, too many to keep the places of.
    Counted(String),
    /// One cell, by its row and column, was set apart from the rest.
    Edited((usize, usize), Span, Arc<Places>),
    /// The places of a table that came from this file, with how it was read.
    InFile(String, Arc<ReadReport>, Arc<Places>),
}

/// Gives the bytes of a file that a value names.
pub(crate) type Open<'a> = &'a mut dyn FnMut(&str, &Span) -> Result<Vec<u8>, Mistake>;

impl Places {
    pub fn of(&self, param: &ParamSpec, row: usize, column: usize) -> Span {
        self.with_text(param, row, column, "")
    }

    fn in_file(self, file: &str, report: ReadReport) -> Places {
        Places::InFile(file.into(), Arc::new(report), Arc::new(self))
    }

    /// The table's file and how it was read, if it came from one.
    pub(super) fn report(&self) -> Option<(&str, &ReadReport)> {
        match self {
            Places::InFile(file, report, _) => Some((file, report)),
            Places::Edited(.., rest) => rest.report(),
            _ => None,
        }
    }

    fn with_text(&self, param: &ParamSpec, row: usize, column: usize, text: &str) -> Span {
        let heading = param.columns.get(column).map_or("", |column| &column.name);
        match self {
            Places::Written(rows) => {
                rows.get(row).map_or(&param.span, |row| &row.get(heading).unwrap_or(row).span).clone()
            }
            Places::Repeated(row) => row.get(heading).unwrap_or(row).span.clone(),
            Places::Sheet(file, places) => cell_span(file, &places.of(row, column), text),
            Places::Edited(cell, span, _) if *cell == (row, column) => span.clone(),
            Places::Edited(.., rest) | Places::InFile(.., rest) => rest.with_text(param, row, column, text),
            Places::Counted(file) => {
                let name = format!("{file}, row {} of `{}`, column `{heading}`", row + 1, param.name);
                Source { name, text: text.into(), cell: Some((row + 1, column + 1)) }.into_span()
            }
        }
    }
}

fn cell_span(file: &str, place: &turnwright_tables::Place, text: &str) -> Span {
    Source { name: format!("{file}, {place}"), text: text.into(), cell: Some((place.row, place.column)) }.into_span()
}

pub(super) fn table_mistakes(file: &str, mut error: TableError) -> Mistakes {
    let others = std::mem::take(&mut error.others);
    Mistakes([error].into_iter().chain(others).map(|error| table_mistake(file, error)).collect())
}

fn table_mistake(file: &str, error: TableError) -> Mistake {
    match &error.place {
        Some(place) => Mistake { span: Some(cell_span(file, place, "")), message: error.message, help: error.help },
        None => Mistake { span: None, message: format!("{file}: {}", error.message), help: error.help },
    }
}

/// Builds each column of a table, with `push` for the cell at a row and a column. It goes on after a wrong cell.
fn fields(
    param: &ParamSpec,
    rows: usize,
    recovery: &mut Recovery,
    mut push: impl FnMut(&mut ColumnBuilder<'_>, usize, usize) -> Result<(), Mistake>,
) -> Result<Vec<Field>, Mistakes> {
    let (mut fields, mut mistakes) = (Vec::new(), Vec::<Mistake>::new());
    for (at, spec) in param.columns.iter().enumerate() {
        let (mut column, mut wrong_rows) = (ColumnBuilder::new(spec, rows)?, Vec::new());
        for row in 0..rows {
            let Err(mistake) = push(&mut column, row, at) else { continue };
            // A wrong default would be found again in every empty cell.
            let ends_column = spec.default.as_ref().is_some_and(|default| is_within(&mistake, &default.span));
            poll()?;
            mistakes.push(mistake);
            if mistakes.len() == MAX_MISTAKES {
                return Err(Mistakes(mistakes));
            } else if ends_column {
                wrong_rows.extend(row..rows);
                break;
            }
            wrong_rows.push(row);
        }
        fields.extend(column.finish_with_stand_ins(&wrong_rows)?);
    }
    if fields.len() == param.columns.len() { recovery.note(mistakes).map(|()| fields) } else { Err(Mistakes(mistakes)) }
}

fn is_within(mistake: &Mistake, outer: &Span) -> bool {
    let is_inside =
        |span: &Span| Arc::ptr_eq(&span.source, &outer.source) && outer.range().contains(&span.range().start);
    mistake.span.as_ref().is_some_and(is_inside)
}

/// Splits `#Sheet`, `#encoding=gbk` and `#decimal=,` off the end of a path.
pub(super) fn split_path<'a>(path: &'a str, span: &Span) -> Result<(&'a str, Request), Mistake> {
    Request::of_path(path).map_err(|why| Mistake::at(span, why))
}

impl Table {
    pub fn read(
        param: &ParamSpec,
        value: &Datum,
        names: &mut Names,
        open: Open<'_>,
        recovery: &mut Recovery,
    ) -> Result<Table, Mistakes> {
        match &value.kind {
            _ if !param.has_rows() => Table::of_rows(param, std::slice::from_ref(value), names, recovery),
            DatumKind::List(rows) => Table::of_rows(param, rows, names, recovery),
            DatumKind::Text(text) if text.contains('\n') => {
                let shown = format!("the table at {}", value.span);
                let mut book =
                    Book::open("table.csv", text.as_bytes()).map_err(|error| table_mistakes(&shown, error))?;
                Table::of_sheet(param, &shown, &mut book, Request::default(), names, recovery)
            }
            DatumKind::Text(path) => Table::of_file(param, path, &value.span, names, open, recovery),
            _ => Err(value.expected("a list of rows, or a file's path").into()),
        }
    }

    /// One row of empty cells.
    pub fn unset(param: &ParamSpec) -> Result<Table, Mistakes> {
        let columns = param.columns.iter().map(|spec| Spec { optional: true, ..spec.clone() }).collect();
        let nothing = Datum { kind: DatumKind::Null, span: param.span.clone() };
        let param = ParamSpec { columns, ..param.clone() };
        Recovery::strictly(|recovery| Table::of_rows(&param, &[nothing], &mut Names::default(), recovery))
    }

    /// A copy with one cell changed. It shares the other columns.
    pub fn with_cell(
        &self,
        param: &ParamSpec,
        (row, at): (usize, usize),
        value: &Datum,
        names: &mut Names,
    ) -> Result<Table, Mistake> {
        let (spec, field, place) = (&param.columns[at], &self.fields[at], &|| value.span.clone());
        let mut column = ColumnBuilder::new(spec, self.rows)?;
        for other in 0..self.rows {
            match field.values.formula(other) {
                _ if other == row => column.push(&written_cell(param, at, value)?, names, place)?,
                Some(formula) => column.push_formula(formula.clone()),
                None => column.push(&field.cell(spec, other, names), names, place)?,
            }
        }
        let mut table = self.clone();
        table.fields[at] = column.finish()?;
        table.places = Places::Edited((row, at), value.span.clone(), Arc::new(table.places));
        Ok(table)
    }

    fn of_file(
        param: &ParamSpec,
        path: &str,
        span: &Span,
        names: &mut Names,
        open: Open<'_>,
        recovery: &mut Recovery,
    ) -> Result<Table, Mistakes> {
        let (path, request) = split_path(path, span)?;
        let bytes = open(path, span)?;
        let _bytes = Lease::new(bytes.len())?;
        let parse = match path.rsplit('.').next().map(str::to_lowercase).as_deref() {
            Some("json") => Datum::from_json,
            Some("toml") => Datum::from_toml,
            _ => {
                let mut book = Book::open(path, &bytes).map_err(|error| table_mistakes(path, error))?;
                return Table::of_sheet(param, path, &mut book, request, names, recovery);
            }
        };
        let decoded = text::decode(path, &bytes, request.encoding.as_deref())?;
        let notes = decoded.note(true).into_iter().collect();
        let mut report = ReadReport { guessed_encoding: decoded.guess, notes, ..ReadReport::default() };
        let file = text::source(path, decoded.text)?;
        let (rows, bytes) =
            measure(|| document::rows(param, &parse(&file)?, request.sheet.as_deref(), span, &mut report))?;
        let _rows = Lease::new(bytes)?;
        let table = Table::of_rows(param, &rows, names, recovery)?;
        Ok(Table { places: table.places.in_file(path, report), ..table })
    }

    fn of_rows(
        param: &ParamSpec,
        rows: &[Datum],
        names: &mut Names,
        recovery: &mut Recovery,
    ) -> Result<Table, Mistakes> {
        for row in rows.iter().filter(|_| param.is_table) {
            poll()?;
            if !matches!(row.kind, DatumKind::Record(_)) {
                let mistake = match param.is_record() {
                    true => row
                        .expected(&format!("fields of `{}`, with their values", param.name))
                        .help(format!("set one field as `{}.{}`", param.name, param.columns[0].name)),
                    false => row.expected(&format!("a row of `{}`, with its columns as keys", param.name)),
                };
                return Err(mistake.into());
            }
            if let Some(stray) = row.members().iter().find(|member| param.column(&member.key).is_none()) {
                return Err(Mistake::unknown(&stray.span, param.column_word(), &stray.key, param.column_names()).into());
            }
        }
        let fields = fields(param, rows.len(), recovery, |column, row, at| {
            let row = &rows[row];
            let value = if param.is_table { row.get(&param.columns[at].name) } else { Some(row) };
            let cell = value.map_or(Ok(Cell::Empty), |value| written_cell(param, at, value))?;
            column.push(&cell, names, &|| value.unwrap_or(row).span.clone())
        })?;
        rows.iter().try_for_each(|row| charge(row.bytes()))?;
        Ok(Table { rows: rows.len(), fields, places: Places::Written(Arc::new(rows.to_vec())) })
    }

    pub(super) fn of_sheet(
        param: &ParamSpec,
        shown: &str,
        book: &mut Book<'_>,
        mut request: Request,
        names: &mut Names,
        recovery: &mut Recovery,
    ) -> Result<Table, Mistakes> {
        request.columns.extend(param.columns.iter().map(Spec::request));
        let (sheet, mut wrong) = book.read_past_errors(&request).map_err(|error| table_mistakes(shown, error))?;
        let _cells = Lease::new(sheet.bytes)?;
        let places = Places::Sheet(shown.into(), sheet.places);
        let fields = fields(param, sheet.rows, recovery, |column, row, at| {
            if let Some(error) = wrong.remove(&(at, row)) {
                return Err(table_mistake(shown, error));
            }
            let cell = sheet.columns[at].as_ref().map_or(&Cell::Empty, |cells| &cells[row]);
            let text = if let Cell::Text(text) = cell { text } else { "" };
            column.push(cell, names, &|| places.with_text(param, row, at, text))
        })?;
        Ok(Table { rows: sheet.rows, fields, places: places.in_file(shown, sheet.report) })
    }
}

/// A value as a cell of a param's column. The word `none`, or no text at all, unsets an optional param or field.
fn written_cell(param: &ParamSpec, column: usize, value: &Datum) -> Result<Cell, Mistake> {
    let spec = &param.columns[column];
    match value.text().map(str::trim) {
        Some("" | "none") if spec.optional && !param.has_rows() => Ok(Cell::Empty),
        _ => cell_of(value, spec.cell_kind()),
    }
}
