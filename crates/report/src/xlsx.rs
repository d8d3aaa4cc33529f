//! A document, as a workbook: a sheet of contents, and a sheet for each chapter. No text is written as a formula.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Url, Workbook, Worksheet, XlsxError};
use turnwright_fight::words::excerpt;
use unicode_width::UnicodeWidthStr;

use crate::{Cell, Document, Figure, RowKind, Table};

/// Excel's limits, in UTF-16 units.
const MOST_NAME_UNITS: usize = 31;
const MOST_TEXT_UNITS: usize = 32_767;
/// The digits of a whole number that a spreadsheet keeps.
const EXACT_DIGITS: usize = 15;
const COLUMN_WIDTHS: [usize; 2] = [8, 60];

/// The bytes of an `.xlsx` file, or why the document doesn't fit in one.
pub fn render(document: &Document) -> Result<Vec<u8>, String> {
    write(document).map_err(|error| error.to_string())
}

fn write(document: &Document) -> Result<Vec<u8>, XlsxError> {
    let lang = document.language;
    let mut book = Workbook::new();
    // With a fixed date, the same answer gives the same bytes.
    book.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let names: Vec<_> = (1..).zip(&document.chapters).map(|(number, it)| sheet_name(number, &it.title)).collect();

    let mut contents = Sheet::new(book.add_worksheet().set_name(lang.text("document-contents"))?);
    contents.document(&document.subject, &[], document)?;
    contents.row += 1;
    for (chapter, name) in document.chapters.iter().zip(&names) {
        contents.sheet.write_url(contents.row, 0, Url::new(format!("internal:'{name}'!A1")))?;
        let link = Format::new().set_hyperlink();
        contents.sheet.write_string_with_format(contents.row, 0, fitted(&chapter.title), &link)?;
        contents.widen(0, &chapter.title)?;
        let mark = chapter.document.warning.as_ref().map(|_| lang.text("document-partial"));
        let summary = lang.sentences(mark.into_iter().chain([chapter.document.headline.clone()]));
        contents.sheet.write_string(contents.row, 1, fitted(&summary))?;
        contents.row += 1;
    }
    for (chapter, name) in document.chapters.iter().zip(&names) {
        let mut sheet = Sheet::new(book.add_worksheet().set_name(name)?);
        sheet.document(&chapter.title, &[&chapter.note, &chapter.source], &chapter.document)?;
    }
    book.save_to_buffer()
}

/// The number makes it unique. Only letters and digits are kept, since Excel forbids many marks in a name.
fn sheet_name(number: usize, title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let whole = words.fold(number.to_string(), |name, word| name + " " + word);
    let mut units = 0;
    let fits = |letter: &char| {
        units += letter.len_utf16();
        units <= MOST_NAME_UNITS
    };
    whole.chars().take_while(fits).collect::<String>().trim_end().into()
}

fn fitted(text: &str) -> String {
    if text.encode_utf16().count() <= MOST_TEXT_UNITS { text.into() } else { excerpt(text, MOST_TEXT_UNITS / 2) }
}

/// A worksheet that is written from the top down.
struct Sheet<'a> {
    sheet: &'a mut Worksheet,
    row: u32,
    widths: Vec<usize>,
}

impl<'a> Sheet<'a> {
    fn new(sheet: &'a mut Worksheet) -> Sheet<'a> {
        Sheet { sheet, row: 0, widths: Vec::new() }
    }

    fn document(&mut self, title: &str, notes: &[&String], document: &Document) -> Result<(), XlsxError> {
        let (plain, bold) = (Format::new(), Format::new().set_bold());
        self.line(title, &bold.clone().set_font_size(14))?;
        self.line(&document.headline, &plain)?;
        for text in notes.iter().copied().chain([&document.language.clauses(&document.facts)]).chain(&document.warning)
        {
            self.line(text, &plain)?;
        }
        for section in document.sections.iter().filter(|section| section.media.csv) {
            if matches!(section.figure, Figure::Table(_) | Figure::Statements(_)) {
                self.row += 1;
                self.line(&section.title, &bold)?;
                self.line(&section.note, &plain)?;
            }
            match &section.figure {
                Figure::Table(table) => self.table(table)?,
                Figure::Statements(statements) => {
                    for statement in statements {
                        let verdict = statement
                            .verdict
                            .as_ref()
                            .map(|(word, _)| document.language.labelled(word, &statement.text));
                        self.line(verdict.as_ref().unwrap_or(&statement.text), &plain)?;
                        statement.details.iter().try_for_each(|detail| self.line(detail, &plain))?;
                    }
                }
                Figure::Histogram(_) | Figure::LineChart(_) | Figure::HeatMap(_) => {}
            }
        }
        Ok(())
    }

    /// A row of prose, unless it is empty. It runs on over the columns to its right.
    fn line(&mut self, text: &str, format: &Format) -> Result<(), XlsxError> {
        if !text.is_empty() {
            self.sheet.write_string_with_format(self.row, 0, fitted(text), format)?;
            self.row += 1;
        }
        Ok(())
    }

    fn table(&mut self, table: &Table) -> Result<(), XlsxError> {
        let (plain, bold) = (Format::new(), Format::new().set_bold());
        let (indented, percent) = (Format::new().set_indent(1), Format::new().set_num_format("0.0%"));
        for (column, head) in (0..=u16::MAX).zip(&table.columns) {
            self.sheet.write_string_with_format(self.row, column, fitted(&head.head), &bold)?;
            self.widen(column, &head.head)?;
        }
        for row in &table.rows {
            self.row += 1;
            for (column, cell) in (0..=u16::MAX).zip(&row.cells).filter(|(_, cell)| !cell.text.is_empty()) {
                let label = if column == 0 && row.kind == RowKind::Part { &indented } else { &plain };
                match number(cell) {
                    Some(share) if cell.text.trim_end_matches('?').ends_with('%') => {
                        self.sheet.write_number_with_format(self.row, column, share, &percent)?
                    }
                    Some(number) => self.sheet.write_number(self.row, column, number)?,
                    None => {
                        let text = fitted(cell.raw.as_ref().unwrap_or(&cell.text));
                        self.sheet.write_string_with_format(self.row, column, text, label)?
                    }
                };
                self.widen(column, &cell.text)?;
            }
        }
        self.row += 1;
        Ok(())
    }

    fn widen(&mut self, column: u16, text: &str) -> Result<(), XlsxError> {
        let (index, width) = (usize::from(column), (text.width() + 2).clamp(COLUMN_WIDTHS[0], COLUMN_WIDTHS[1]));
        self.widths.resize(self.widths.len().max(index + 1), 0);
        if width > self.widths[index] {
            self.widths[index] = width;
            self.sheet.set_column_width(column, width as f64)?;
        }
        Ok(())
    }
}

/// A cell's figure, unless a spreadsheet would round a whole number.
fn number(cell: &Cell) -> Option<f64> {
    let raw = cell.raw.as_ref()?;
    let is_too_long = raw.len() > EXACT_DIGITS && raw.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    raw.parse().ok().filter(|number: &f64| number.is_finite() && !is_too_long)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_name_that_excel_allows() {
        assert_eq!(sheet_name(2, "'[a]:*?/\\ 关卡'"), "2 a 关卡");
        assert_eq!(sheet_name(10, "?"), "10");
        assert_eq!(sheet_name(1, &"𠀀".repeat(40)).encode_utf16().count(), 30);
    }
}
