//! The log: JSON Lines, with a header, then events, then the result.

mod header;
mod json;
mod parse;
mod reader;
mod writer;

pub(crate) use header::needs_game;
pub use header::{Entrant, FORMAT, Header, Leg, check_format};
pub(crate) use json::means_the_same;
pub(crate) use parse::json_problem;
pub use reader::Reader;
pub(crate) use writer::{Templates, json, write_line};

/// A line for a report: its JSON if it is JSON of a sane size, else the start of its text, or null if it is empty.
pub(crate) fn as_json(line: &[u8]) -> serde_json::Value {
    const LONGEST: usize = 1 << 16;
    let start = &line[..line.len().min(LONGEST)];
    match serde_json::from_slice(start) {
        _ if line.is_empty() => serde_json::Value::Null,
        Ok(object @ serde_json::Value::Object(_)) => object,
        _ => crate::words::excerpt(&String::from_utf8_lossy(start), 400).into(),
    }
}

/// The lines of some log text, without their line ends.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text).map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}
