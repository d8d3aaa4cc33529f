//! Files of text, in any encoding.

use std::borrow::Cow;

use turnwright_budget::charge;
use turnwright_syntax::{Mistake, Source, Span};
use turnwright_tables::{Decoded, decode_text};

/// The text of a file that is no table, and a note if its encoding had to be guessed.
pub fn decode_file<'a>(name: &str, bytes: &'a [u8]) -> Result<(Cow<'a, str>, Option<String>), Mistake> {
    let decoded = decode(name, bytes, None)?;
    let note = decoded.note(false).map(|note| format!("{name}: {note}"));
    Ok((decoded.text, note))
}

pub(crate) fn decode<'a>(name: &str, bytes: &'a [u8], encoding: Option<&str>) -> Result<Decoded<'a>, Mistake> {
    decode_text(bytes, encoding)
        .map_err(|it| Mistake { help: it.help, ..Mistake::new(format!("{name}: {}", it.message)) })
}

/// A file's text, to be parsed. Its line ends are made plain.
pub(crate) fn source(name: &str, text: Cow<'_, str>) -> Result<Span, Mistake> {
    charge(text.len())?;
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    Ok(Source { name: name.into(), text, cell: None }.into_span())
}

/// The same from its bytes, where a guess needs no note.
pub(crate) fn text_file(name: &str, bytes: &[u8]) -> Result<Span, Mistake> {
    source(name, decode(name, bytes, None)?.text)
}
