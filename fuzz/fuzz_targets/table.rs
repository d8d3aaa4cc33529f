//! Any bytes as a file of params, which is read and then edited. The first byte picks its kind, and the second a cell.
#![no_main]

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::LazyLock;

use turnwright_rules::{Files, Mistakes, NoFiles, Params, Rules};
use turnwright_tables::{Book, CellEdit, RawFile, Request, edit};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

struct Only<'a>(&'a [u8]);

impl Files for Only<'_> {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Ok(self.0.into())
    }
}

static DUEL: LazyLock<Rules> = LazyLock::new(|| Rules::builtin("duel").unwrap());
static ENCOUNTERS: LazyLock<Rules> = LazyLock::new(|| Rules::builtin("encounters").unwrap());

/// A changed zip file fails its checksum. So a workbook is given as its parts, each a line with its name, and its XML.
fn zipped(parts: &[u8]) -> Option<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for part in parts.split(|&byte| byte == 0).filter(|part| !part.is_empty()) {
        let (name, xml) = part.split_at(part.iter().position(|&byte| byte == b'\n')?);
        zip.start_file(str::from_utf8(name).ok()?, options).ok()?;
        zip.write_all(&xml[1..]).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

fn bind(rules: &Rules, set: impl FnOnce(&mut Params) -> Result<(), Mistakes>) {
    let mut params = rules.defaults();
    if let Err(mistakes) = set(&mut params).and_then(|()| params.bind()) {
        assert!(!mistakes.to_string().is_empty());
    }
}

/// The text of each cell that is no formula, by its sheet, row and column.
fn typed_cells(file: &RawFile) -> BTreeMap<(usize, usize, usize), &str> {
    let cells = file.sheets.iter().enumerate().flat_map(|(nth, sheet)| sheet.cells.iter().map(move |it| (nth, it)));
    let typed = cells.filter(|(_, cell)| cell.formula.is_none() && !cell.text.is_empty());
    typed.map(|(sheet, cell)| ((sheet, cell.row, cell.column), cell.text.as_str())).collect()
}

/// An edit is refused, or changes its own cell and no other.
fn edit_a_cell(path: &str, bytes: &[u8], choice: usize) -> Option<()> {
    let raw = |bytes| Book::open(path, bytes).and_then(|mut book| book.raw(&Request::default()));
    let before = raw(bytes).ok()?;
    let request = Request { sheet: before.sheets.first()?.name.clone(), ..Request::default() };
    let (row, column, text) = (choice % 8 + 1, choice / 8 % 8 + 1, ["42", "", "a,\"b", "甲<&"][choice / 64]);
    let edited = edit(path, bytes, &request, &[CellEdit { row, column, text: text.into() }]).ok()?;
    let after = raw(&edited.bytes).expect("an edited file must open");
    let mut expected = typed_cells(&before);
    expected.insert((0, row, column), text);
    expected.retain(|_, text| !text.is_empty());
    let found = typed_cells(&after);
    assert_eq!(found.get(&(0, row, column)), expected.get(&(0, row, column)));
    // A row of a text file is a line, so later rows move up when a cell of several lines is replaced.
    let [found, expected] =
        [found, expected].map(|cells| Vec::from_iter(cells.into_iter().map(|(at, text)| (at.2, text))));
    assert_eq!(found, expected);
    Some(())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [kind, cell, bytes @ ..] = input else { return };
    let (path, bytes) = match kind % 16 {
        0..8 => (
            ["a.csv", "a.tsv", "a.json", "a.toml", "a.xlsx", "a.ods", "a.xls", "a.txt"][usize::from(kind % 8)],
            bytes.into(),
        ),
        8..12 => ("a.xlsx", zipped(bytes).unwrap_or_default()),
        12 => ("a.ods", zipped(bytes).unwrap_or_default()),
        13 | 14 => return bind(&DUEL, |params| params.set_file("params", bytes, &NoFiles)),
        _ => return bind(&ENCOUNTERS, |params| params.set_judge_input("input", bytes)),
    };
    let source = format!("{path}{}", if kind % 16 == 9 { "#Monsters" } else { "" });
    bind(&DUEL, |params| params.set_text(if kind & 16 == 0 { "team_a" } else { "chart" }, &source, &Only(&bytes)));
    edit_a_cell(path, &bytes, usize::from(*cell));
});
