//! xlsx and xls workbooks.

use std::io::{BufReader, Cursor};

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use quick_xml::events::Event;
use turnwright_budget::{charge, poll};

use super::{Formulas, Workbook, attribute, damaged};
use crate::TableError;
use crate::sheet::{Content, MAX_BYTES, Sheet};

type Bytes<'a> = Cursor<&'a [u8]>;

pub struct XlsxBook<'a> {
    book: Xlsx<Bytes<'a>>,
    /// Libraries that write workbooks can't calculate. They store 0 for each formula, and ask for this.
    asks_to_be_calculated: bool,
}

pub fn open_xlsx(bytes: &[u8]) -> Result<XlsxBook<'_>, TableError> {
    let book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    Ok(XlsxBook { book, asks_to_be_calculated: asks_to_be_calculated(bytes).unwrap_or(false) })
}

fn asks_to_be_calculated(bytes: &[u8]) -> Option<bool> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("xl/workbook.xml").ok()?));
    let mut buffer = Vec::new();
    loop {
        match xml.read_event_into(&mut buffer).ok()? {
            Event::Empty(tag) | Event::Start(tag) if tag.name().0.ends_with("calcPr") => {
                return Some(matches!(attribute(&tag, "fullCalcOnLoad").ok()??.as_str(), "1" | "true"));
            }
            Event::Eof => return None,
            _ => {}
        }
        buffer.clear();
    }
}

pub fn open_xls(bytes: &[u8]) -> Result<Xls<Bytes<'_>>, TableError> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_BYTES / size_of::<Data>();
    Xls::new_with_options(Cursor::new(bytes), options).map_err(damaged)
}

impl Workbook for XlsxBook<'_> {
    fn format(&self) -> &'static str {
        "xlsx"
    }

    fn sheets(&self) -> Vec<(String, bool)> {
        worksheets(self.book.sheets_metadata())
    }

    /// Reads cell by cell, so that one far corner doesn't cost the whole rectangle.
    fn read(&mut self, name: &str) -> Result<Sheet, TableError> {
        let mut sheet = with_merges(name, self.book.merge_cells_by_sheet_name(name).map_err(damaged)?)?;
        let mut cells = self.book.worksheet_cells_reader(name).map_err(damaged)?;
        let mut has_results = !self.asks_to_be_calculated;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let ((row, column), is_formula) = (cell.pos, cell.formula.is_some());
            match Data::from(cell.value) {
                Data::Empty if is_formula => sheet.push(row, column, Content::Uncalculated, "=")?,
                Data::Float(0.0) | Data::Int(0) if is_formula => sheet.push(row, column, Content::DoubtfulZero, "0")?,
                value => {
                    has_results |= is_formula;
                    push(&mut sheet, row, column, &value)?;
                }
            }
        }
        sheet.settle_zeros(if has_results { Content::Number } else { Content::Uncalculated });
        Ok(sheet)
    }

    fn formulas(&mut self, name: &str) -> Result<Formulas, TableError> {
        let (mut cells, mut formulas) = (self.book.worksheet_cells_reader(name).map_err(damaged)?, Formulas::new());
        while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
            charge(cell.formula.as_ref().map_or(0, |text| 2 * size_of::<String>() + text.len()))?;
            formulas.extend(cell.formula.map(|text| (cell.pos, text)));
        }
        Ok(formulas)
    }
}

impl Workbook for Xls<Bytes<'_>> {
    fn format(&self) -> &'static str {
        "xls"
    }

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
    merges.into_iter().try_for_each(|merge| sheet.merge(merge.start, merge.end))?;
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
