//! Edits CSV and its kin in place, so that every other byte of the file stays.

use std::collections::BTreeMap;

use turnwright_budget::charge;

use super::{Changes, EditError, Edited, Refusal, by_row, spliced};
use crate::formats::delimited::{Record, records};
use crate::values::could_be;
use crate::write::could_be_formula;
use crate::{Book, CellKind, Place, ReadReport, Request, decode_text};

pub fn edit(
    file_name: &str,
    bytes: &[u8],
    request: &Request,
    separator: char,
    changes: &Changes<'_>,
) -> Result<Edited, EditError> {
    let decoded = decode_text(bytes, request.encoding.as_deref())?;
    let text = with_changes(&decoded.text, separator, changes)?;

    // The encoding and the separator are found from the content, so an edit could sway them.
    let reads_back = |bytes: &Vec<u8>| decode_text(bytes, request.encoding.as_deref()).is_ok_and(|it| it.text == text);
    let bytes = decoded.encode(&text).filter(reads_back);
    let bytes = bytes.ok_or(EditError::Refused(Refusal::Encoding(decoded.encoding()), None))?;
    if Book::open(file_name, &bytes)?.opened.sheet(request, &mut ReadReport::default())?.separator != Some(separator) {
        return Err(EditError::Refused(Refusal::Separator, None));
    }
    Ok(Edited { bytes, uncalculated: Vec::new() })
}

fn with_changes(text: &str, separator: char, changes: &Changes<'_>) -> Result<String, EditError> {
    let records = records(text, separator)?;
    let (usual_width, line_end) = (usual_width(&records), line_end(text, &records));
    let (mut patches, mut new_lines) = (Vec::new(), Vec::new());
    let lines = records.last().map_or(0, |last| last.lines.end);
    for (row, cells) in by_row(changes) {
        let record = records.get(records.partition_point(|record| record.lines.end <= row));
        let last_filled = cells.iter().rfind(|(_, new)| !new.is_empty()).map_or(0, |(&column, _)| column as usize + 1);
        if last_filled == 0 && record.is_none_or(|record| record.lines.start != row) {
            continue;
        } else if record.is_some_and(|record| record.lines.start != row) {
            return Err(EditError::Refused(Refusal::Covered, Some(Place::new(&None, row, last_filled as u32 - 1))));
        }
        let spans = record.map_or(&[][..], |record| &record.cells);
        let is_new = last_filled > 0 && spans.len() <= 1 && spans.iter().all(|span| span.is_empty());
        let width = spans.len().max(last_filled).max(if is_new { usual_width } else { 0 });
        let cell = |column: usize| {
            let old = spans.get(column).map_or("", |span| &text[span.clone()]);
            cells.get(&(column as u32)).map_or(old.into(), |new| written(new, old, separator))
        };
        let mut texts: Vec<String> = (0..width).map(cell).collect();
        // A comment ends with its line, unless its mark is in quotes.
        let is_comment = texts[0].starts_with('#') || texts[0].starts_with("//");
        if is_comment && texts.iter().any(|it| it.contains(['\n', '\r'])) {
            texts[0] = format!("\"{}\"", texts[0].replace('"', "\"\""));
        }
        let line = texts.join(&separator.to_string());
        charge(line.len())?;
        match spans.first().zip(spans.last()) {
            Some((first, last)) => patches.push((first.start..last.end, line)),
            None => {
                new_lines.resize((row - lines) as usize, String::new());
                new_lines.push(line);
            }
        }
    }
    if !new_lines.is_empty() {
        let (added, is_ended) = (new_lines.join(line_end), text.is_empty() || text.ends_with(['\n', '\r']));
        let added = if is_ended { added + line_end } else { format!("{line_end}{added}") };
        patches.push((text.len()..text.len(), added));
    }
    Ok(spliced(text, patches))
}

/// A cell as it goes into the file, in place of `old`.
fn written(new: &str, old: &str, separator: char) -> String {
    // An apostrophe would spoil a negative number or a dash, and a spreadsheet finds nothing to run in those.
    let is_harmless = new.trim() == "-" || could_be(new, CellKind::Numbers);
    let guard = if could_be_formula(new) && !is_harmless { "'" } else { "" };
    match old.starts_with('"') || new.contains([separator, ',', ';', '\t', '"', '\n']) {
        true => format!("\"{guard}{}\"", new.replace('"', "\"\"")),
        false => format!("{guard}{new}"),
    }
}

/// How many cells most rows have.
fn usual_width(records: &[Record]) -> usize {
    let mut counts = BTreeMap::<usize, usize>::new();
    records.iter().filter(|it| it.cells.len() > 1).for_each(|it| *counts.entry(it.cells.len()).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(1, |(width, _)| width)
}

/// What ends the first row.
fn line_end(text: &str, records: &[Record]) -> &'static str {
    let rest = records.first().and_then(|record| record.cells.last()).map_or("", |last| &text[last.end..]);
    ["\r\n", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or("\n")
}
