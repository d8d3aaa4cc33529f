//! From a cell's text to its value.

mod decimal;
mod list;
mod number;

use std::borrow::Cow;

use turnwright_budget::{charge, require};
use unicode_normalization::UnicodeNormalization;

use self::decimal::Decimal;
use crate::layout::{Layout, key};
use crate::place::quoted;
use crate::sheet::{Content, Entry, Sheet, trim};
use crate::write::could_be_formula;
use crate::{Cell, CellKind, Request, TableError, WrongCells};

const ROWS_PER_POLL: usize = 64;
/// Reading stops after this many cells that can't be read.
const MAX_ERRORS: usize = 100;
const YES: [&str; 12] = ["true", "yes", "y", "1", "on", "是", "真", "✓", "✔", "√", "wahr", "vrai"];
const NO: [&str; 12] = ["false", "no", "n", "0", "off", "否", "假", "✗", "✘", "×", "falsch", "faux"];

/// Reads one value as a person types it, with a decimal point. Blank text is [`Cell::Empty`].
pub fn parse_cell(text: &str, kind: CellKind) -> Result<Cell, String> {
    match trim(text) {
        "" => Ok(Cell::Empty),
        text => parse(text, kind, Decimal::Point).map_err(|error| error.to_string()),
    }
}

type Columns = Vec<Option<Vec<Cell>>>;

pub fn read_columns(sheet: &Sheet, layout: &Layout, request: &Request) -> Result<(Columns, WrongCells), TableError> {
    let decimal = decimal::of_table(sheet, layout, request)?;
    let mut errors = WrongCells::new();
    let columns = layout.columns.iter().zip(&request.columns).enumerate().map(|(index, (entries, column))| {
        let Some(entries) = entries else { return Ok(None) };
        charge(entries.len() * size_of::<Cell>())?;
        let mut cells = Vec::with_capacity(entries.len());
        for (row, entry) in entries.iter().enumerate() {
            let read = |entry: &Entry| read(sheet.text(entry), entry.content, column.kind, decimal);
            let cell = match layout.more_items.get(&(index, row)) {
                Some(more) => joined(entry.iter().chain(more).map(read)),
                None => entry.as_ref().map_or(Ok(Cell::Empty), read),
            };
            let cell = match cell {
                Ok(cell) => cell,
                Err(_) if errors.len() == MAX_ERRORS => break,
                Err(error) => {
                    let message = format!("in the column `{}`, {}", column.name, error.message);
                    errors.insert((index, row), TableError { message, ..error }.at(layout.places.of(row, index)));
                    Cell::Empty
                }
            };
            let heap_bytes = cell.bytes() - size_of::<Cell>();
            if heap_bytes > 0 || row % ROWS_PER_POLL == 0 {
                charge(heap_bytes)?;
            }
            cells.push(cell);
        }
        Ok(Some(cells))
    });
    let columns = columns.collect::<Result<_, TableError>>()?;
    let too_many = (errors.len() == MAX_ERRORS).then(|| std::mem::take(&mut errors));
    too_many.and_then(as_one_error).map_or(Ok((columns, errors)), Err)
}

/// The items of several lists, as one.
fn joined(lists: impl Iterator<Item = Result<Cell, TableError>>) -> Result<Cell, TableError> {
    let mut all: Option<Vec<Cell>> = None;
    for list in lists {
        if let Cell::List(items) = list? {
            all.get_or_insert_default().extend(items);
        }
    }
    Ok(all.map_or(Cell::Empty, Cell::List))
}

pub fn as_one_error(wrong: WrongCells) -> Option<TableError> {
    let mut errors = wrong.into_values();
    errors.next().map(|first| TableError { others: errors.collect(), ..first })
}

#[inline]
fn read(text: &str, content: Content, kind: CellKind, decimal: Decimal) -> Result<Cell, TableError> {
    match content {
        Content::Typed if !is_error_value(text) => parse(text, kind, decimal),
        Content::Number => parse(text, kind, Decimal::Point),
        Content::Typed | Content::Error => Err(TableError::new(format!("a formula failed with {}", quoted(text)))),
        Content::Date => Err(TableError::new("this cell holds a date or a time")
            .help("a spreadsheet turns `1/2` into a date: type `=1/2`, or format the cell as text")),
        Content::Uncalculated | Content::DoubtfulZero => Err(TableError::new("a formula was saved without its result")
            .help("open the workbook in a spreadsheet, have it recalculate, and save it again")),
    }
}

#[inline]
fn parse(text: &str, kind: CellKind, decimal: Decimal) -> Result<Cell, TableError> {
    match kind {
        CellKind::Number => decimal.read(text).map(Cell::Number),
        CellKind::Flag => flag(text).map(Cell::Flag).ok_or_else(|| {
            TableError::new(format!("{} is neither yes nor no", quoted(text)))
                .help("write yes or no, true or false, 1 or 0, 是 or 否")
        }),
        CellKind::Formula if could_be(text, CellKind::Number) => parse(text, CellKind::Number, decimal),
        CellKind::Text | CellKind::Formula => Ok(plain_text(text)),
        CellKind::Numbers => {
            require_room_for_list(text)?;
            let items = list::numbers(text, decimal)?;
            items.into_iter().map(|item| decimal.read(item).map(Cell::Number)).collect::<Result<_, _>>().map(Cell::List)
        }
        CellKind::Texts => {
            require_room_for_list(text)?;
            Ok(Cell::List(list::texts(text).into_iter().map(plain_text).collect()))
        }
    }
}

/// One cell can hold millions of items, each as short as a letter and a separator.
fn require_room_for_list(text: &str) -> Result<(), TableError> {
    Ok(require((text.len() / 2).saturating_mul(size_of::<&str>() + 2 * size_of::<Cell>()))?)
}

/// Whether the text is a value of this kind under either decimal mark.
pub fn could_be(text: &str, kind: CellKind) -> bool {
    [Decimal::Point, Decimal::Comma].into_iter().any(|decimal| parse(text, kind, decimal).is_ok())
}

/// Whether the text is as a spreadsheet shows a failed formula, in any language: `#N/A`, `#DIV/0!`, `#NAME?`, `#WERT!`.
#[inline]
pub fn is_error_value(text: &str) -> bool {
    let Some(word) = text.strip_prefix('#') else { return false };
    let is_shouted = |word: &str| {
        word.starts_with(char::is_uppercase) && word.chars().all(|c| c.is_uppercase() || matches!(c, '/' | '0'))
    };
    word == "N/A" || word.strip_suffix(['!', '?']).is_some_and(is_shouted)
}

fn flag(text: &str) -> Option<bool> {
    // `key` drops a minus sign.
    let word = key(text);
    let is = |words: [&str; 12]| words.contains(&word.as_str()) && !text.contains('-');
    is(YES).then_some(true).or(is(NO).then_some(false))
}

/// Joins accents to their letters, so that names which look equal compare equal.
#[inline]
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// Drops an apostrophe that guards the text.
#[inline]
fn plain_text(text: &str) -> Cell {
    let text = text.strip_prefix('\'').filter(|rest| could_be_formula(rest) || rest.starts_with('#')).unwrap_or(text);
    Cell::Text(composed(text).into())
}
