//! xlsx and xls workbooks.

use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use turnwright_budget::poll;

use super::{Workbook, damaged};
use crate::TableError;
use crate::sheet::{Content, MAX_BYTES, Sheet};

type Bytes<'a> = Cursor<&'a [u8]>;

pub fn open_xlsx(bytes: &[u8]) -> Result<Xlsx<Bytes<'_>>, TableError> {
    Xlsx::new(Cursor::new(bytes)).map_err(damaged)
}

pub fn open_xls(bytes: &[u8]) -> Result<Xls<Bytes<'_>>, TableError> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_BYTES / size_of::<Data>();
    Xls::new_with_options(Cursor::new(bytes), options).map_err(damaged)
}

impl Workbook for Xlsx<Bytes<'_>> {
    fn sheets(&self) -> Vec<(String, bool)> {
        worksheets(self.sheets_metadata())
    }

    /// Reads cell by cell, so that one far corner doesn't cost the whole rectangle.
    fn read(&mut self, name: &str) -> Result<Sheet, TableError> {
        let mut sheet = with_merges(name, self.merge_cells_by_sheet_name(name).map_err(damaged)?)?;
        let mut cells = self.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, column) = cell.pos;
            match Data::from(cell.value) {
                Data::Empty if cell.formula.is_some() => sheet.push(row, column, Content::Uncalculated, "=")?,
                value => push(&mut sheet, row, column, &value)?,
            }
        }
        Ok(sheet)
    }
}

impl Workbook for Xls<Bytes<'_>> {
    fn sheets(&self) -> Vec<(String, bool)> {
        worksheets(self.sheets_metadata())
    }

    fn read(&mut self, name: &str) -> Result<Sheet, TableError> {
        let mut sheet = with_merges(name, self.merge_cells_by_sheet_name(name).map_err(damaged)?)?;
        let range = self.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            push(&mut sheet, top + row as u32, left + column as u32, value)?;
        }
        Ok(sheet)
    }
}

fn worksheets(sheets: &[calamine::Sheet]) -> Vec<(String, bool)> {
    let worksheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    worksheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
}

fn with_merges(name: &str, merges: Vec<Dimensions>) -> Result<Sheet, TableError> {
    let mut sheet = Sheet::named(name);
    merges.into_iter().try_for_each(|merge| sheet.merge(merge.start, merge.end.0))?;
    Ok(sheet)
}

fn push(sheet: &mut Sheet, row: u32, column: u32, value: &Data) -> Result<(), TableError> {
    let content = match value {
        Data::Empty => return Ok(poll()?),
        Data::Float(value) => return sheet.push_float(row, column, *value),
        Data::Int(_) => Content::Number,
        Data::String(_) | Data::Bool(_) => Content::Typed,
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => Content::Date,
        Data::Error(_) => Content::Error,
    };
    sheet.push(row, column, content, &value.to_string())
}
