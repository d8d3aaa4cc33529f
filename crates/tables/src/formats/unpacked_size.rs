//! Measures what a workbook would unpack to, before anything holds it in memory.

use std::io::{self, Cursor, Read};

use turnwright_budget::charge;

use super::damaged;
use crate::TableError;
use crate::sheet::{MAX_BYTES, too_large};

const SHARED_STRINGS: u16 = 0xfc;
const CONTINUE: u16 = 0x3c;
const SHARED_STRING_CELL: u16 = 0xfd;

/// The bytes to inflate between two looks at the budgets.
const CHUNK: u64 = 1 << 20;
/// An xls cell of a dozen bytes is held twice while it is read, as a value with its place and in its sheet.
const XLS_BYTES_PER_BYTE: usize = 8;

/// Inflates every part, since the sizes that an archive declares may lie. It charges twice their size, since a reader
/// may hold both a part and the strings that it copies out of it.
pub fn check_zip(bytes: &[u8]) -> Result<(), TableError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_BYTES as u64;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?;
        loop {
            let size = io::copy(&mut part.by_ref().take(CHUNK), &mut io::sink()).map_err(damaged)?;
            room = room.checked_sub(size).ok_or_else(too_large)?;
            charge(2 * size as usize)?;
            if size < CHUNK {
                break;
            }
        }
    }
    Ok(())
}

/// An xls file is not compressed, but each cell that names a shared string becomes a copy of it.
pub fn check_xls(bytes: &[u8]) -> Result<(), TableError> {
    charge(bytes.len().saturating_mul(XLS_BYTES_PER_BYTE))?;
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    let name = ["Workbook", "Book"].into_iter().find(|name| file.exists(name));
    let name = name.ok_or_else(|| damaged("it has a password, or is another kind of document"))?;
    let mut stream = Vec::new();
    file.open_stream(name).and_then(|part| part.take(bytes.len() as u64).read_to_end(&mut stream)).map_err(damaged)?;

    let mut records = records(&stream).peekable();
    let (mut lengths, mut copied) = (Vec::new(), 0usize);
    while let Some((kind, body)) = records.next() {
        if kind == SHARED_STRINGS {
            let more = std::iter::from_fn(|| records.next_if(|&(kind, _)| kind == CONTINUE)).map(|(_, body)| body);
            let mut strings = Strings { part: body.get(8..).unwrap_or_default(), more };
            lengths = std::iter::from_fn(|| strings.next_length()).collect();
        } else if let (SHARED_STRING_CELL, Some(&[a, b, c, d])) = (kind, body.get(6..10)) {
            copied = copied.saturating_add(*lengths.get(u32::from_le_bytes([a, b, c, d]) as usize).unwrap_or(&0));
        }
    }
    if copied > MAX_BYTES { Err(too_large()) } else { Ok(charge(copied)?) }
}

fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
        let body;
        (body, stream) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
        Some((u16::from_le_bytes([a, b]), body))
    })
}

/// The table of shared strings, which runs on over several records.
struct Strings<'a, More> {
    part: &'a [u8],
    more: More,
}

impl<'a, More: Iterator<Item = &'a [u8]>> Strings<'a, More> {
    fn next_length(&mut self) -> Option<usize> {
        let (length, mut flags) = (self.integer(2)?, self.integer(1)?);
        let styles = if flags & 8 != 0 { 4 * self.integer(2)? } else { 0 };
        let phonetics = if flags & 4 != 0 { self.integer(4)? } else { 0 };
        for _ in 0..length {
            // Each record says anew whether its characters take one byte or two.
            if self.part.is_empty() {
                flags = self.integer(1)?;
            }
            self.integer(1 + (flags & 1))?;
        }
        (0..styles + phonetics).try_for_each(|_| self.byte().map(drop))?;
        Some(length)
    }

    fn integer(&mut self, bytes: usize) -> Option<usize> {
        (0..bytes).try_fold(0, |sum, index| Some(sum | usize::from(self.byte()?) << (8 * index)))
    }

    fn byte(&mut self) -> Option<u8> {
        while self.part.is_empty() {
            self.part = self.more.next()?;
        }
        self.part.split_off_first().copied()
    }
}
