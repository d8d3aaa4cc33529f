//! Works out a table's decimal mark, on which `1,234` and `1.234` depend.

use turnwright_number::Number;

use super::{list, number};
use crate::layout::Layout;
use crate::place::quoted;
use crate::sheet::{Content, Sheet};
use crate::{CellKind, Place, Request, TableError};

const SAY_WHICH: &str = "say which is the decimal mark after the file's name: `#decimal=,` or `#decimal=.`";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
    /// No cell shows which. `1.234` is a decimal, as in the game language, but `1,234` could be either.
    LikelyPoint,
    /// No cell shows which, and semicolons suggest a country where `1.234` may be a thousand and more.
    Unknown,
}

impl Decimal {
    #[inline]
    pub fn read(self, text: &str) -> Result<Number, TableError> {
        text.parse().map(Number::whole).or_else(|_| self.read_marked(text))
    }

    fn read_marked(self, text: &str) -> Result<Number, TableError> {
        let (mark, other) = if self == Decimal::Comma { (',', '.') } else { ('.', ',') };
        let Some(value) = number::parse(text, mark) else {
            let error = TableError::new(format!("{} is not a number", quoted(text)));
            return Err(match number::parse(text, other) {
                Some(_) => error.help(format!("the decimal mark here is `{mark}`")),
                None => error.help("write one as 12, -0.5, 7/2 or 50%"),
            });
        };
        let in_doubt = self == Decimal::Unknown || (self == Decimal::LikelyPoint && text.contains([',', '，']));
        match in_doubt.then(|| number::parse(text, other)).flatten().filter(|second| *second != value) {
            Some(second) => {
                let (first, second) = (value.to_f64(), second.to_f64());
                Err(TableError::new(format!("{} could be {first} or {second}", quoted(text))).help(SAY_WHICH))
            }
            None => Ok(value),
        }
    }
}

/// The mark that the request gives, or else the one that the table's own numbers show.
pub fn of_table(sheet: &Sheet, layout: &Layout, request: &Request) -> Result<Decimal, TableError> {
    match request.decimal {
        Some('.') => return Ok(Decimal::Point),
        Some(',') => return Ok(Decimal::Comma),
        Some(other) => return Err(TableError::new(format!("the decimal mark is `.` or `,`, not `{other}`"))),
        None => {}
    }
    let mut shown: Option<(Decimal, &str, Place)> = None;
    for (index, (entries, column)) in layout.columns.iter().zip(&request.columns).enumerate() {
        let (Some(entries), CellKind::Number | CellKind::Numbers | CellKind::Formula) = (entries, column.kind) else {
            continue;
        };
        for (row, entry) in entries.iter().enumerate() {
            let Some(entry) = entry.filter(|entry| entry.content == Content::Typed) else { continue };
            let text = sheet.text(&entry);
            // Once a point is shown, only a comma can say otherwise.
            let is_news = |byte: u8| match shown {
                Some((Decimal::Point, ..)) => byte == b',' || !byte.is_ascii(),
                _ => !byte.is_ascii_digit(),
            };
            if !text.bytes().any(is_news) {
                continue;
            }
            let items = if column.kind == CellKind::Numbers { list::undivided_numbers(text) } else { vec![text] };
            for mark in items.into_iter().filter_map(shown_by) {
                let (first, other, place) = shown.get_or_insert_with(|| (mark, text, layout.places.of(row, index)));
                if *first != mark {
                    let (text, other) = (quoted(text), quoted(other));
                    return Err(TableError::new(format!("{text} has another decimal mark than {other} in {place}"))
                        .help("use one mark throughout the table")
                        .at(layout.places.of(row, index)));
                }
            }
        }
    }
    Ok(shown.map(|(mark, ..)| mark).unwrap_or(match sheet.separator {
        Some(',') => Decimal::Point,
        Some(';') => Decimal::Unknown,
        _ => Decimal::LikelyPoint,
    }))
}

fn shown_by(text: &str) -> Option<Decimal> {
    match (number::parse(text, '.'), number::parse(text, ',')) {
        (Some(_), None) => Some(Decimal::Point),
        (None, Some(_)) => Some(Decimal::Comma),
        _ => None,
    }
}
