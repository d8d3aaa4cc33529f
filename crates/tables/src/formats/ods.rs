//! OpenDocument workbooks, read as a stream against the sheet's limits. Calamine builds every sheet of one in full,
//! though a few bytes can repeat a cell a billion times, and it gives no merged cells.

use std::collections::HashSet;
use std::io::{Cursor, Read};
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use turnwright_budget::poll;

use super::{Workbook, attribute, damaged};
use crate::TableError;
use crate::sheet::{Content, Sheet};

/// Runs of spaces are counted, not written out. No name or script needs a longer one.
const MAX_SPACES: u32 = 16;

pub struct Ods {
    content: String,
    /// Each sheet's name, whether it is visible, and its part of the content.
    sheets: Vec<(String, bool, Range<usize>)>,
}

impl Ods {
    /// `None` if the archive is some other kind of workbook.
    pub fn open(bytes: &[u8]) -> Result<Option<Ods>, TableError> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let Ok(mut file) = archive.by_name("content.xml") else { return Ok(None) };
        let mut content = String::new();
        file.read_to_string(&mut content).map_err(damaged)?;
        let content = content.trim_start_matches('\u{feff}').to_owned();
        let (mut sheets, mut style, mut hiding_styles) = (Vec::new(), None, HashSet::new());
        let mut xml = Reader::from_str(&content);
        loop {
            match xml.read_event().map_err(damaged)? {
                Event::Start(tag) if tag.name().0 == "style:style" => style = attribute(&tag, "style:name")?,
                Event::Start(tag) | Event::Empty(tag) if tag.name().0 == "style:table-properties" => {
                    let hides = attribute(&tag, "table:display")?.is_some_and(|display| display == "false");
                    hiding_styles.extend(style.take().filter(|_| hides));
                }
                Event::Start(tag) if tag.name().0 == "table:table" => {
                    let span = xml.read_to_end(tag.name()).map_err(damaged)?;
                    let name = attribute(&tag, "table:name")?.unwrap_or_default();
                    let is_hidden = attribute(&tag, "table:style-name")?.is_some_and(|it| hiding_styles.contains(&it));
                    sheets.push((name, !is_hidden, span.start as usize..span.end as usize));
                }
                Event::Eof => break,
                _ => {}
            }
        }
        Ok(Some(Ods { content, sheets }))
    }
}

impl Workbook for Ods {
    fn format(&self) -> &'static str {
        "ods"
    }

    fn sheets(&self) -> Vec<(String, bool)> {
        self.sheets.iter().map(|(name, visible, _)| (name.clone(), *visible)).collect()
    }

    fn read(&mut self, name: &str) -> Result<Sheet, TableError> {
        let span = self.sheets.iter().find(|(other, ..)| other == name).map(|(.., span)| span.clone());
        let mut xml = Reader::from_str(span.and_then(|span| self.content.get(span)).unwrap_or_default());
        xml.config_mut().expand_empty_elements = true;
        let mut sheet = Sheet::named(name);
        let mut row = 0u32;
        loop {
            match xml.read_event().map_err(damaged)? {
                Event::Start(tag) if tag.name().0 == "table:table-row" => {
                    let end = row.saturating_add(count(&tag, "table:number-rows-repeated")?);
                    let runs = read_row(&mut xml)?;
                    if !runs.is_empty() {
                        (row..end).try_for_each(|row| runs.iter().try_for_each(|run| run.push(&mut sheet, row)))?;
                    }
                    row = end;
                }
                Event::Eof => return Ok(sheet),
                _ => {}
            }
        }
    }
}

/// Equal cells side by side.
struct Run {
    columns: Range<u32>,
    /// How many rows and columns each is merged over.
    spanned: [u32; 2],
    content: Content,
    text: String,
}

impl Run {
    fn push(&self, sheet: &mut Sheet, row: u32) -> Result<(), TableError> {
        if self.spanned != [1, 1] {
            let ([down, across], column) = (self.spanned.map(|count| count.saturating_sub(1)), self.columns.start);
            sheet.merge((row, column), (row.saturating_add(down), column.saturating_add(across)))?;
        }
        self.columns.clone().try_for_each(|column| match self.content {
            Content::Number => sheet.push_float(row, column, self.text.parse().map_err(damaged)?),
            content => sheet.push(row, column, content, &self.text),
        })
    }
}

/// The runs of a row that hold something.
fn read_row(xml: &mut Reader<&[u8]>) -> Result<Vec<Run>, TableError> {
    let mut runs = Vec::new();
    let mut column = 0u32;
    loop {
        poll()?;
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => {
                let columns = column..column.saturating_add(count(&tag, "table:number-columns-repeated")?);
                column = columns.end;
                let (content, text) = value(&tag, read_text(xml)?)?;
                let text = crate::sheet::trim(&text).to_owned();
                if tag.name().0 == "table:table-cell" && !text.is_empty() && !columns.is_empty() {
                    let spanned =
                        [count(&tag, "table:number-rows-spanned")?, count(&tag, "table:number-columns-spanned")?];
                    runs.push(Run { columns, spanned, content, text });
                }
            }
            Event::End(_) | Event::Eof => return Ok(runs),
            _ => {}
        }
    }
}

fn value(cell: &BytesStart<'_>, shown: Option<String>) -> Result<(Content, String), TableError> {
    let stored = |name| attribute(cell, name).map(Option::unwrap_or_default);
    if stored("calcext:value-type")? == "error" {
        return Ok((Content::Error, shown.unwrap_or_else(|| "#N/A".into())));
    }
    Ok(match stored("office:value-type")?.as_str() {
        "float" | "percentage" | "currency" => (Content::Number, stored("office:value")?),
        "boolean" => (Content::Typed, stored("office:boolean-value")?),
        "date" | "time" => (Content::Date, "date".into()),
        "" if shown.is_none() && !stored("table:formula")?.is_empty() => (Content::Uncalculated, "=".into()),
        _ => (Content::Typed, attribute(cell, "office:string-value")?.or(shown).unwrap_or_default()),
    })
}

/// The paragraphs of a cell, if it has any, without its notes and drawings.
fn read_text(xml: &mut Reader<&[u8]>) -> Result<Option<String>, TableError> {
    let mut text = String::new();
    let mut depth = 0usize;
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) if !tag.name().0.starts_with("text:") => {
                xml.read_to_end(tag.name()).map_err(damaged)?;
            }
            Event::Start(tag) => {
                depth += 1;
                match tag.name().0 {
                    "text:p" | "text:line-break" => text.push('\n'),
                    "text:tab" => text.push('\t'),
                    "text:s" => text.extend((0..count(&tag, "text:c")?.min(MAX_SPACES)).map(|_| ' ')),
                    _ => {}
                }
            }
            Event::Text(part) if depth > 0 => text.push_str(&part.xml10_content()),
            Event::GeneralRef(name) => {
                text.push_str(&unescape(&format!("&{};", name.xml10_content())).map_err(damaged)?);
            }
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) | Event::Eof => return Ok((!text.is_empty()).then_some(text)),
            _ => {}
        }
    }
}

fn count(tag: &BytesStart<'_>, name: &str) -> Result<u32, TableError> {
    attribute(tag, name)?.map_or(Ok(1), |count| count.parse().map_err(damaged))
}
