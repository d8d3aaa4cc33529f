//! From a file's bytes to the sheet that holds the table.

pub mod delimited;
mod excel;
mod ods;
mod unpacked_size;

use std::collections::BTreeMap;
use std::fmt::Display;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use crate::place::{list, quoted};
use crate::sheet::Sheet;
use crate::{Decoded, ReadReport, Request, TableError, decode_text, layout};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
/// Each sheet that is tried costs a pass over it.
const MAX_SHEETS_TRIED: usize = 64;

/// The text of each formula, by its row and column.
pub type Formulas = BTreeMap<(u32, u32), String>;

pub trait Workbook {
    /// Each sheet's name, and whether it is visible.
    fn sheets(&self) -> Vec<(String, bool)>;
    fn read(&mut self, name: &str) -> Result<Sheet, TableError>;

    /// The formulas of a sheet. Only a kind of workbook that can be edited gives them.
    fn formulas(&mut self, _name: &str) -> Result<Formulas, TableError> {
        Ok(Formulas::new())
    }

    /// The name of its format.
    fn format(&self) -> &'static str;
}

/// A file that is unpacked, and ready to give its sheets.
pub enum Opened<'a> {
    Workbook(Box<dyn Workbook + 'a>),
    /// Text is decoded for each request, since the request may give its encoding.
    Text {
        extension: String,
        bytes: &'a [u8],
    },
}

impl<'a> Opened<'a> {
    /// The content decides the format, since files get renamed.
    pub fn new(file_name: &str, bytes: &'a [u8]) -> Result<Opened<'a>, TableError> {
        if bytes.starts_with(ZIP) {
            unpacked_size::check_zip(bytes)?;
            return Ok(Opened::Workbook(match ods::Ods::open(bytes)? {
                Some(book) => Box::new(book),
                None => Box::new(excel::open_xlsx(bytes)?),
            }));
        }
        if bytes.starts_with(COMPOUND_FILE) {
            unpacked_size::check_xls(bytes)?;
            return Ok(Opened::Workbook(Box::new(excel::open_xls(bytes)?)));
        }
        Ok(Opened::Text { extension: file_name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase(), bytes })
    }

    pub fn sheet(&mut self, request: &Request, report: &mut ReadReport) -> Result<Sheet, TableError> {
        match self {
            Opened::Workbook(book) => choose_sheet(&mut **book, request),
            Opened::Text { extension, bytes } => read_text(extension, bytes, request, report),
        }
    }
}

fn read_text(extension: &str, bytes: &[u8], request: &Request, report: &mut ReadReport) -> Result<Sheet, TableError> {
    let decoded = decode_text(bytes, request.encoding.as_deref());
    let named_as_workbook = matches!(extension, "xlsx" | "xlsm" | "xls" | "ods");
    let is_markup_or_binary =
        |it: &Decoded<'_>| it.text.trim_start().starts_with('<') || it.text.trim_end_matches('\0').contains('\0');
    if named_as_workbook && decoded.as_ref().map_or(true, is_markup_or_binary) {
        return Err(damaged(format!("its content is not {extension}")));
    }
    if let Some(sheet) = &request.sheet {
        return Err(TableError::new(format!("a text file has no sheets, so none called {}", quoted(sheet))));
    }
    let decoded = decoded?;
    report.guessed_encoding = decoded.guess;
    report.notes.extend(decoded.note(true));
    delimited::read(&decoded.text, if extension == "tsv" { '\t' } else { ',' }, &request.columns)
}

fn choose_sheet(book: &mut dyn Workbook, request: &Request) -> Result<Sheet, TableError> {
    let sheets = book.sheets();
    let all = || list(sheets.iter().map(|(name, _)| name));
    if let Some(wanted) = &request.sheet {
        let named = |same: &dyn Fn(&str) -> bool| sheets.iter().find(|(name, _)| same(name));
        let found = named(&|name| name == wanted).or_else(|| named(&|name| layout::key(name) == layout::key(wanted)));
        return match found {
            Some((name, _)) => book.read(name),
            None => Err(TableError::new(format!("the workbook has no sheet called {}", quoted(wanted)))
                .help(format!("its sheets are {}", all()))),
        };
    }
    let name_one =
        |cause: String| TableError::new(cause).help("name the sheet after the file, as in `book.xlsx#Sheet`");
    if sheets.len() > MAX_SHEETS_TRIED {
        return Err(name_one(format!("the workbook has {} sheets", sheets.len())));
    }
    let (mut filled, mut fitting) = (Vec::new(), Vec::new());
    for (name, _) in sheets.iter().filter(|(_, visible)| *visible) {
        let sheet = book.read(name)?;
        if sheets.len() == 1 {
            return Ok(sheet);
        }
        filled.extend((!sheet.rows.is_empty()).then_some(name));
        fitting.extend(layout::fits(&sheet, &request.columns).then_some(name));
    }
    match (&fitting[..], &filled[..]) {
        ([only], _) | ([], [only]) => book.read(only),
        ([], _) => Err(name_one(format!("none of the sheets {} has the table's columns", all()))),
        _ => Err(name_one(format!("the sheets {} all have the table's columns", list(fitting.into_iter())))),
    }
}

pub fn attribute(tag: &BytesStart<'_>, name: &str) -> Result<Option<String>, TableError> {
    let Some(attribute) = tag.try_get_attribute(name).map_err(damaged)? else { return Ok(None) };
    Ok(Some(attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?.into_owned()))
}

pub fn damaged(cause: impl Display) -> TableError {
    TableError::new(format!("the workbook can't be read: {cause}"))
        .help("open it in a spreadsheet, and save it as xlsx or CSV with no password")
}
