//! Changes some cells of a file, and leaves the rest of it as it is. An edit that would lose something is refused.

mod refusal;
mod text;
mod xlsx;

use std::collections::BTreeMap;

pub use self::refusal::{EditError, Refusal};
use crate::formats::Opened;
use crate::{Book, Place, ReadReport, Request, TableError, decode_text};

/// These are Excel's limits.
const MAX_ROW: usize = 1 << 20;
const MAX_COLUMN: usize = 1 << 14;
const MAX_CELL_LENGTH: usize = 32_767;

/// The new text of a cell. Rows and columns count from 1.
#[derive(Clone, Debug)]
pub struct CellEdit {
    /// Its row, or its line in a text file.
    pub row: usize,
    /// Its column.
    pub column: usize,
    /// What a person typed. It is a number if it looks like one, and never a formula.
    pub text: String,
}

/// A file after an edit.
#[derive(Debug)]
pub struct Edited {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// The formulas that may depend on the edited cells. Their results have been taken out, since they may be stale.
    pub uncalculated: Vec<Place>,
}

/// The new texts by row and column, both from 0.
type Changes<'a> = BTreeMap<(u32, u32), &'a str>;

/// Edits a text file or an xlsx workbook. `request` names the sheet, or says how the text is read.
pub fn edit(file_name: &str, bytes: &[u8], request: &Request, edits: &[CellEdit]) -> Result<Edited, EditError> {
    let mut book = Book::open(file_name, bytes)?;
    if let Some(why) = why_read_only(&book.opened, request)? {
        return Err(EditError::Refused(why, None));
    }
    let sheet = book.opened.sheet(request, &mut ReadReport::default())?;
    let mut changes = Changes::new();
    for CellEdit { row, column, text } in edits {
        let refused =
            |why| EditError::Refused(why, Some(Place { sheet: sheet.name.clone(), row: *row, column: *column }));
        if !(1..=MAX_ROW).contains(row) || !(1..=MAX_COLUMN).contains(column) {
            return Err(EditError::Refused(Refusal::Outside, None));
        } else if text.encode_utf16().count() > MAX_CELL_LENGTH {
            return Err(refused(Refusal::TooLong));
        } else if text
            .contains(|c: char| c.is_control() && !matches!(c, '\t' | '\n') || matches!(c, '\u{fffe}' | '\u{ffff}'))
        {
            return Err(refused(Refusal::ControlCharacter));
        }
        changes.insert((*row as u32 - 1, *column as u32 - 1), text);
    }
    match sheet.separator {
        Some(separator) => text::edit(file_name, bytes, request, separator, &changes),
        None => xlsx::edit(bytes, &sheet, &changes),
    }
}

pub(crate) fn why_read_only(file: &Opened<'_>, request: &Request) -> Result<Option<Refusal>, TableError> {
    Ok(match file {
        Opened::Workbook(book) => (book.format() != "xlsx").then(|| Refusal::Format(book.format())),
        Opened::Text { bytes, .. } => {
            // Some old encodings have two codes for one character, and would come back with the other.
            let decoded = decode_text(bytes, request.encoding.as_deref())?;
            let comes_back = decoded.encode(&decoded.text).is_some_and(|again| again == *bytes);
            (!comes_back).then(|| Refusal::Encoding(decoded.encoding()))
        }
    })
}

/// A text with some stretches replaced. They must not overlap.
fn spliced(text: &str, mut patches: Vec<(std::ops::Range<usize>, String)>) -> String {
    patches.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut whole, mut done) = (String::with_capacity(text.len()), 0);
    for (span, new) in patches {
        whole.extend([&text[done..span.start], &new]);
        done = span.end;
    }
    whole + &text[done..]
}

/// The changes to each row, by their columns.
fn by_row<'a>(changes: &Changes<'a>) -> BTreeMap<u32, BTreeMap<u32, &'a str>> {
    let mut rows = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (&(row, column), &text) in changes {
        rows.entry(row).or_default().insert(column, text);
    }
    rows
}
