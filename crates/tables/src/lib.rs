//! Reads tables from CSV files and workbooks as people keep them, and writes CSV that is safe to open.
//!
//! A file becomes a sheet of cells (`formats`), the wanted cells are found in it (`layout`), and their text becomes
//! values (`values`). Whatever could be read in two ways is an error or a note that names the cell, and
//! whatever is not read is listed in a [`ReadReport`]. For an editor, `raw` gives every cell as it stands, and `edit`
//! changes some of them. The crate does no I/O.

mod edit;
mod encoding;
mod formats;
mod layout;
mod place;
mod raw;
mod report;
mod sheet;
mod values;
mod write;

use std::collections::BTreeMap;

use compact_str::CompactString;
use turnwright_budget::{Exhausted, Lease, measure};
use turnwright_number::Number;

pub use edit::{CellEdit, EditError, Edited, Refusal, edit};
pub use encoding::{Decoded, decode_text};
pub use layout::{Area, key as loose_name};
pub use place::{Place, Places, TableError};
pub use raw::{RawCell, RawFile, RawKind, RawSheet};
pub use report::{LeftOut, ReadReport};
pub use values::{composed, parse_cell};
pub use write::CsvWriter;

const EXTENSIONS: [&str; 9] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "json", "toml"];

/// Reads the requested columns from a CSV, TSV, text, xlsx, xls or ods file.
pub fn read(file_name: &str, bytes: &[u8], request: &Request) -> Result<Table, TableError> {
    Book::open(file_name, bytes)?.read(request)
}

/// A file that is unpacked once, and from which any number of tables can be read.
pub struct Book<'a> {
    opened: formats::Opened<'a>,
    _unpacked: Lease,
}

impl<'a> Book<'a> {
    /// Opens a file of any kind that [`read`] takes.
    pub fn open(file_name: &str, bytes: &'a [u8]) -> Result<Book<'a>, TableError> {
        let (opened, unpacked_bytes) = measure(|| formats::Opened::new(file_name, bytes))?;
        Ok(Book { opened, _unpacked: Lease::new(unpacked_bytes)? })
    }

    /// Reads the requested columns.
    pub fn read(&mut self, request: &Request) -> Result<Table, TableError> {
        let (table, wrong) = self.read_past_errors(request)?;
        values::as_one_error(wrong).map_or(Ok(table), Err)
    }

    /// The same, where a few cells that can't be read are left empty, and listed.
    pub fn read_past_errors(&mut self, request: &Request) -> Result<(Table, WrongCells), TableError> {
        let read = || {
            let mut report = ReadReport::default();
            let sheet = self.opened.sheet(request, &mut report)?;
            report.sheet = sheet.name.clone();
            let layout = layout::find(&sheet, request, &mut report)?;
            let ((columns, wrong), bytes) = measure(|| values::read_columns(&sheet, &layout, request))?;
            Ok((Table { rows: layout.places.rows(), columns, bytes, places: layout.places, report }, wrong))
        };
        measure(read).map(|(read, _)| read)
    }

    /// Where the requested columns stand, whatever their cells hold. The report has as much as was found out.
    pub fn locate(&mut self, request: &Request) -> (Option<Area>, ReadReport) {
        let mut report = ReadReport::default();
        let area = measure(|| {
            let sheet = self.opened.sheet(request, &mut report)?;
            report.sheet = sheet.name.clone();
            layout::find(&sheet, request, &mut report).map(|layout| layout.area())
        });
        (area.ok().map(|(area, _)| area), report)
    }
}

/// What is wrong with some cells, by the index of each one's requested column, and then its row.
pub type WrongCells = BTreeMap<(usize, usize), TableError>;

impl From<Exhausted> for TableError {
    fn from(exhausted: Exhausted) -> TableError {
        TableError::new(exhausted.to_string())
    }
}

/// What to read from a file.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The columns that the game knows. The file's other columns are ignored.
    pub columns: Vec<ColumnRequest>,
    /// The sheet of a workbook. Without it, the only sheet that has the columns.
    pub sheet: Option<String>,
    /// The encoding of a text file, in place of the one detected.
    pub encoding: Option<String>,
    /// The decimal mark, `.` or `,`, in place of the one detected.
    pub decimal: Option<char>,
    /// Whether no game file declares the columns, so that they can't be given `headers`.
    pub has_fixed_names: bool,
}

impl Request {
    /// Splits `#Sheet`, `#encoding=gbk` and `#decimal=,` off the end of a path. A `#` before the extension is a part of
    /// the file's name.
    pub fn of_path(path: &str) -> Result<(&str, Request), &'static str> {
        let folder = path.rfind(['/', '\\']).unwrap_or(0);
        let mut cuts = path[folder..].match_indices('#').map(|(at, _)| folder + at).chain([path.len()]);
        let ends_name = |&cut: &usize| {
            let extension = path[..cut].rsplit_once('.').map_or("", |(_, extension)| extension);
            EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
        };
        let (path, options) = path.split_at(cuts.clone().find(ends_name).or(cuts.next()).unwrap_or(path.len()));
        let mut request = Request::default();
        for option in options.split('#').skip(1) {
            match option.split_once('=') {
                Some(("encoding", encoding)) => request.encoding = Some(encoding.into()),
                Some(("decimal", mark @ ("," | "."))) => request.decimal = mark.chars().next(),
                Some(("decimal", _)) => return Err("the decimal mark must be `,` or `.`"),
                _ => request.sheet = Some(option.into()),
            }
        }
        Ok((path, request))
    }
}

/// A column that the game knows.
#[derive(Clone, Debug)]
pub struct ColumnRequest {
    /// Its name, which a header matches whatever its case and spacing.
    pub name: String,
    /// What its cells hold.
    pub kind: CellKind,
    /// Whether a file without it is an error.
    pub required: bool,
    /// The designer's own names for it.
    pub headers: Vec<String>,
    /// Whether only `headers` match, and not its name.
    pub only_headers: bool,
}

/// What a column's cells hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// An exact number.
    Number,
    /// Yes or no.
    Flag,
    /// A name.
    Text,
    /// A formula or a script, as text. A cell that is only a number is read as one, since it may be `1.700` or `0,5`.
    Formula,
    /// A list of numbers.
    Numbers,
    /// A list of names.
    Texts,
}

impl CellKind {
    fn is_list(self) -> bool {
        matches!(self, CellKind::Numbers | CellKind::Texts)
    }
}

/// A cell's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing, in a column of any kind.
    Empty,
    /// An exact number.
    Number(Number),
    /// Yes or no.
    Flag(bool),
    /// Text, without the space around it. A large table has many short names, and those stay off the heap.
    Text(CompactString),
    /// Numbers or texts.
    List(Vec<Cell>),
}

impl Cell {
    /// About how many bytes it takes, with what it holds on the heap.
    #[inline]
    pub fn bytes(&self) -> usize {
        const ALLOCATION_BYTES: usize = 24;
        size_of::<Cell>()
            + match self {
                Cell::Empty | Cell::Flag(_) => 0,
                Cell::Number(number) => number.heap_bytes(),
                Cell::Text(text) => ALLOCATION_BYTES + text.len(),
                Cell::List(items) => ALLOCATION_BYTES + items.iter().map(Cell::bytes).sum::<usize>(),
            }
    }
}

/// The requested columns of a file.
#[derive(Clone, Debug)]
pub struct Table {
    /// How many rows of data there are.
    pub rows: usize,
    /// The cells of each requested column, or `None` if the file lacks it.
    pub columns: Vec<Option<Vec<Cell>>>,
    /// About how many bytes those cells take.
    pub bytes: usize,
    /// Where each cell is in the file.
    pub places: Places,
    /// How it was read.
    pub report: ReadReport,
}
