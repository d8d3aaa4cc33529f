//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use turnwright_budget::{poll, require};

use crate::TableError;
use crate::place::quoted;

/// A file's text. Its line ends are left as they are.
#[derive(Debug)]
pub struct Decoded<'a> {
    /// The text, without a byte-order mark.
    pub text: Cow<'a, str>,
    /// The encoding, if it had to be guessed.
    pub guess: Option<&'static str>,
    encoding: &'static Encoding,
    has_mark: bool,
}

impl Decoded<'_> {
    /// The name of its encoding.
    pub fn encoding(&self) -> &'static str {
        self.encoding.name()
    }

    /// Another text as this one was stored, unless it has a character that the encoding lacks.
    pub(crate) fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let text = format!("{}{text}", if self.has_mark { "\u{feff}" } else { "" });
        // `encoding_rs` reads UTF-16, but doesn't write it.
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE {
            let to_bytes = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Some(text.encode_utf16().flat_map(to_bytes).collect());
        }
        let (bytes, _, lacks_some) = self.encoding.encode(&text);
        (!lacks_some).then(|| bytes.into_owned())
    }

    /// What to tell the user of a guess. `is_table` is whether the file's name can take `#encoding=`.
    pub fn note(&self, is_table: bool) -> Option<String> {
        let guess = self.guess?.to_ascii_lowercase();
        let mut words = self.text.split(|c: char| c.is_ascii() && !c.is_alphabetic());
        let sample = quoted(words.find(|word| !word.is_ascii()).unwrap_or_default());
        let mend = match is_table {
            true => format!("put `#encoding={guess}` or the right one after the file's name, or save it as UTF-8"),
            false => "if that is wrong, save it as UTF-8".into(),
        };
        Some(format!("this is not UTF-8, so its encoding was guessed to be {guess}, which gives {sample}; {mend}"))
    }
}

/// Decodes by the byte-order mark, or else by the `encoding` that is named, as UTF-8, or by chardetng's guess.
pub fn decode_text<'a>(bytes: &'a [u8], encoding: Option<&str>) -> Result<Decoded<'a>, TableError> {
    let named = encoding.map(by_name).transpose()?;
    if let Some((encoding, mark_length)) = Encoding::for_bom(bytes).or(named.map(|named| (named, 0))) {
        return Ok(Decoded {
            text: decode(&bytes[mark_length..], encoding)?,
            guess: None,
            encoding,
            has_mark: mark_length > 0,
        });
    }
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(Decoded { text: text.into(), guess: None, encoding: UTF_8, has_mark: false });
    }
    let guess = guess(bytes)?;
    Ok(Decoded { text: decode(bytes, guess)?, guess: Some(guess.name()), encoding: guess, has_mark: false })
}

fn by_name(name: &str) -> Result<&'static Encoding, TableError> {
    let label = match name.to_ascii_lowercase().as_str() {
        "cp936" | "936" => "gbk",
        "cp932" | "932" => "shift_jis",
        "cp949" | "949" => "euc-kr",
        "cp950" | "950" => "big5",
        "utf16" => "utf-16",
        "latin-1" | "1252" => "windows-1252",
        _ => name,
    };
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        TableError::new(format!("there is no encoding called {}", quoted(name)))
            .help("some that are known: utf-8, utf-16, gbk, big5, shift_jis, euc-kr, windows-1251, windows-1252")
    })
}

fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>, TableError> {
    require(2 * bytes.len())?;
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| {
        let (lossy, _) = encoding.decode_without_bom_handling(bytes);
        let line = 1 + lossy.chars().take_while(|&c| c != '\u{fffd}').filter(|&c| c == '\n').count();
        TableError::new(format!("line {line} is not valid {} text", encoding.name()))
            .help("retype that line, or save the file as UTF-8")
    })
}

fn guess(bytes: &[u8]) -> Result<&'static Encoding, TableError> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for chunk in bytes.chunks(1 << 12) {
        poll()?;
        detector.feed(chunk, false);
    }
    detector.feed(&[], true);
    Ok(detector.guess(None, Utf8Detection::Deny))
}
