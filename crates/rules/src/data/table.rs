//! A param's value, read from TOML, JSON or a spreadsheet.

use std::sync::Arc;

use turnwright_budget::{Lease, charge, poll};
use turnwright_syntax::{Datum, DatumKind, Mistake, Source, Span};
use turnwright_tables::{Cell, ColumnRequest, Request};

use super::{ColumnBuilder, Field, Names, ParamSpec, cell_of};
use crate::file::text_file;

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
}

/// Gives the bytes of a file that a value names.
pub(crate) type Open<'a> = &'a mut dyn FnMut(&str, &Span) -> Result<Vec<u8>, Mistake>;

impl Places {
    pub fn of(&self, param: &ParamSpec, row: usize, column: usize) -> Span {
        self.with_text(param, row, column, "")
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
            Places::Edited(.., rest) => rest.with_text(param, row, column, text),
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

impl Table {
    pub fn read(param: &ParamSpec, value: &Datum, names: &mut Names, open: Open<'_>) -> Result<Table, Mistake> {
        match &value.kind {
            _ if !param.is_table => Table::of_rows(param, std::slice::from_ref(value), names),
            DatumKind::List(rows) => Table::of_rows(param, rows, names),
            DatumKind::Text(text) if text.contains('\n') => {
                let name = format!("the table at {}", value.span);
                Table::of_sheet(param, &name, "table.csv", text.as_bytes(), Request::default(), names)
            }
            DatumKind::Text(path) => Table::of_file(param, path, &value.span, names, open),
            _ => Err(value.expected("a list of rows, or a file's path")),
        }
    }

    /// `path` may end in `#Sheet`, `#encoding=gbk` or `#decimal=,`.
    fn of_file(
        param: &ParamSpec,
        path: &str,
        span: &Span,
        names: &mut Names,
        open: Open<'_>,
    ) -> Result<Table, Mistake> {
        let folder = path.rfind(['/', '\\']).unwrap_or(0);
        let (path, options) = path.split_at(path[folder..].find('#').map_or(path.len(), |at| folder + at));
        let mut request = Request::default();
        for option in options.split('#').skip(1) {
            match option.split_once('=') {
                Some(("encoding", encoding)) => request.encoding = Some(encoding.into()),
                Some(("decimal", mark @ ("," | "."))) => request.decimal = mark.chars().next(),
                Some(("decimal", _)) => return Err(Mistake::at(span, "the decimal mark must be `,` or `.`")),
                _ => request.sheet = Some(option.into()),
            }
        }
        let bytes = open(path, span)?;
        let _bytes = Lease::new(bytes.len())?;
        let document = match path.rsplit('.').next().map(str::to_lowercase).as_deref() {
            Some("json") => Datum::from_json(&text_file(path, &bytes)?)?,
            Some("toml") => Datum::from_toml(&text_file(path, &bytes)?)?,
            _ => return Table::of_sheet(param, path, path, &bytes, request, names),
        };
        if let (Some(_), Some(DatumKind::List(units))) =
            (document.get("winner"), document.get("units").map(|it| &it.kind))
        {
            let _rows = Lease::new(document.bytes())?;
            return Table::of_rows(param, &survivors(param, units, request.sheet.as_deref(), span)?, names);
        }
        let rows = match document.members() {
            [only] if request.sheet.is_none() => &only.value,
            _ => document.get(request.sheet.as_ref().unwrap_or(&param.name)).unwrap_or(&document),
        };
        match &rows.kind {
            DatumKind::List(rows) => Table::of_rows(param, rows, names),
            _ => Err(rows.expected(&format!("a list of rows, alone or under the key `{}`", param.name))),
        }
    }

    fn of_rows(param: &ParamSpec, rows: &[Datum], names: &mut Names) -> Result<Table, Mistake> {
        for row in rows.iter().filter(|_| param.is_table) {
            poll()?;
            if !matches!(row.kind, DatumKind::Record(_)) {
                return Err(row.expected(&format!("a row of `{}`, with its columns as keys", param.name)));
            }
            if let Some(stray) = row.members().iter().find(|member| param.column(&member.key).is_none()) {
                return Err(Mistake::unknown(&stray.span, "column", &stray.key, param.column_names()));
            }
        }
        let fields = param.columns.iter().map(|spec| {
            let mut column = ColumnBuilder::new(spec, rows.len())?;
            for row in rows {
                let value = if param.is_table { row.get(&spec.name) } else { Some(row) };
                let cell = value.map_or(Ok(Cell::Empty), |value| cell_of(value, spec.cell_kind()))?;
                column.push(&cell, names, &|| value.unwrap_or(row).span.clone())?;
            }
            column.finish()
        });
        let fields = fields.collect::<Result<_, Mistake>>()?;
        rows.iter().try_for_each(|row| charge(row.bytes()))?;
        Ok(Table { rows: rows.len(), fields, places: Places::Written(Arc::new(rows.to_vec())) })
    }

    fn of_sheet(
        param: &ParamSpec,
        shown: &str,
        path: &str,
        bytes: &[u8],
        mut request: Request,
        names: &mut Names,
    ) -> Result<Table, Mistake> {
        request.columns.extend(param.columns.iter().map(|spec| ColumnRequest {
            name: spec.name.clone(),
            kind: spec.cell_kind(),
            required: spec.is_required(),
            headers: spec.headers.clone(),
        }));
        let sheet = turnwright_tables::read(path, bytes, &request).map_err(|error| match &error.place {
            Some(place) => {
                Mistake { span: Some(cell_span(shown, place, "")), message: error.message, help: error.help }
            }
            None => Mistake { span: None, message: format!("{shown}: {}", error.message), help: error.help },
        })?;
        let _cells = Lease::new(sheet.bytes)?;
        let places = Places::Sheet(shown.into(), sheet.places);
        let fields = param.columns.iter().zip(&sheet.columns).enumerate().map(|(at, (spec, cells))| {
            let mut column = ColumnBuilder::new(spec, sheet.rows)?;
            for row in 0..sheet.rows {
                let cell = cells.as_ref().map_or(&Cell::Empty, |cells| &cells[row]);
                let text = if let Cell::Text(text) = cell { text } else { "" };
                column.push(cell, names, &|| places.with_text(param, row, at, text))?;
            }
            column.finish()
        });
        Ok(Table { rows: sheet.rows, fields: fields.collect::<Result<_, Mistake>>()?, places })
    }
}

/// The living units of one side at the ending of another fight, as rows.
fn survivors(param: &ParamSpec, units: &[Datum], side: Option<&str>, span: &Span) -> Result<Vec<Datum>, Mistake> {
    let side_of = |unit: &Datum| unit.get("side").and_then(Datum::text).map(String::from);
    let side = side.unwrap_or(&param.name);
    if !units.iter().any(|unit| side_of(unit).as_deref() == Some(side)) {
        return Err(Mistake::at(span, format!("that fight has no side `{side}`"))
            .help("name one after the path, as in `ending.json#heroes`"));
    }
    let lives = |unit: &&Datum| matches!(unit.get("alive").map(|alive| &alive.kind), Some(DatumKind::Flag(true)));
    let row = |unit: &Datum| {
        let all = unit.members().iter().chain(unit.get("stats").map_or(&[][..], Datum::members));
        let members = all.filter(|member| param.column(&member.key).is_some()).cloned().collect();
        Datum { kind: DatumKind::Record(members), span: unit.span.clone() }
    };
    Ok(units.iter().filter(lives).filter(|unit| side_of(unit).as_deref() == Some(side)).map(row).collect())
}
