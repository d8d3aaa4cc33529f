//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use turnwright_budget::{poll, require};

use crate::TableError;
use crate::place::quoted;

/// Decodes UTF-8, UTF-16, GBK or Windows-1252, or any `encoding` that the caller names. A byte-order mark wins, and is
/// dropped. Line ends are left as they are.
pub fn decode_text<'a>(bytes: &'a [u8], encoding: Option<&str>) -> Result<Cow<'a, str>, TableError> {
    let named = encoding.map(by_name).transpose()?;
    if let Some((marked, length)) = Encoding::for_bom(bytes) {
        return decode(&bytes[length..], marked);
    }
    if let Some(encoding) = named.or_else(|| unmarked_utf16(bytes)) {
        return decode(bytes, encoding);
    }
    match str::from_utf8(bytes) {
        Ok(text) => Ok(text.into()),
        Err(_) => decode(bytes, detect(bytes)?),
    }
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

/// UTF-16 shows in the zero byte beside each separator, digit and Latin letter.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(4096)];
    let zeros = |offset| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let mostly = |these: usize, those: usize| these > start.len() / 10 && these > 4 * those;
    match (zeros(0), zeros(1)) {
        (even, odd) if mostly(odd, even) => Some(UTF_16LE),
        (even, odd) if mostly(even, odd) => Some(UTF_16BE),
        _ => None,
    }
}

/// Picks GBK or Windows-1252 for text that is not UTF-8, unless another encoding is likelier.
fn detect(bytes: &[u8]) -> Result<&'static Encoding, TableError> {
    if is_damaged_utf8(bytes) {
        return Ok(UTF_8);
    }
    if is_common_chinese(bytes) {
        return Ok(GBK);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for chunk in bytes.chunks(1 << 12) {
        poll()?;
        detector.feed(chunk, false);
    }
    detector.feed(&[], true);
    require(4 * bytes.len())?;
    let likeliest = detector.guess(None, Utf8Detection::Deny);
    let read = |encoding: &'static Encoding| encoding.decode_without_bom_handling(bytes).0;
    let text = read(likeliest);
    [GBK, WINDOWS_1252].into_iter().find(|&usual| read(usual) == text).ok_or_else(|| {
        let name = likeliest.name().to_ascii_lowercase();
        let word = text.split(|c: char| c.is_ascii() && !c.is_alphabetic()).find(|word| !word.is_ascii());
        let word = quoted(word.unwrap_or_default());
        TableError::new(format!("the file is not UTF-8, and its encoding is unclear: as {name} it has {word}")).help(
            format!("save it as UTF-8, or put the encoding after a table's name: `#encoding={name}`, `#encoding=gbk`"),
        )
    })
}

fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    good > 2 * bad
}

/// A few characters are too little for the detector. These are all among the commonest in GBK, and one at least lies
/// past the rows that Korean shares with it.
fn is_common_chinese(mut bytes: &[u8]) -> bool {
    let mut past_korean = false;
    loop {
        bytes = match bytes {
            [] => return past_korean,
            [0..0x80, rest @ ..] => rest,
            [lead @ (0xa1..=0xa3 | 0xb0..=0xd7), 0xa1..=0xfe, rest @ ..] => {
                past_korean |= *lead > 0xc8;
                rest
            }
            _ => return false,
        };
    }
}
