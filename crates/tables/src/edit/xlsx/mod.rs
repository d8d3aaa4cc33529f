//! Edits an xlsx workbook by patching the XML of its cells. Every other part is copied as it is.
//!
//! Nothing here can calculate. So a formula that may depend on an edited cell loses its stored result, which no reader
//! can then mistake for a current one, and the workbook asks a spreadsheet to recalculate when it is next opened.

mod dependents;
mod package;
mod range;
mod references;
mod value;
mod worksheet;
mod xml;

use std::collections::BTreeMap;

use self::package::Package;
use self::range::{At, CellRange};
use self::references::Scope;
use self::value::Value;
use self::worksheet::{Change, Formula, Worksheet};
use self::xml::elements;
use super::{Changes, EditError, Edited, Refusal, spliced};
use crate::formats::damaged;
use crate::sheet::Sheet;
use crate::{Place, TableError};

/// A sheet's file in the package.
struct Part {
    sheet: String,
    path: String,
    xml: String,
}

pub fn edit(bytes: &[u8], sheet: &Sheet, changes: &Changes<'_>) -> Result<Edited, EditError> {
    let mut package = Package::open(bytes)?;
    let main = package.links("")?.into_iter().find(|link| link.kind == "officeDocument");
    let main = main.ok_or_else(|| damaged("it has no main part"))?.part;
    let workbook = package.text(&main)?;
    let parts = parts(&mut package, &main, &workbook)?;
    let own = parts.iter().position(|part| Some(&part.sheet) == sheet.name.as_ref());
    let own = own.ok_or_else(|| damaged("it doesn't list the sheet"))?;

    let sheets = parts.iter().map(|part| Worksheet::read(&part.xml)).collect::<Result<Vec<_>, _>>()?;
    let mut formulas = Vec::new();
    for (index, cells) in sheets.iter().enumerate().filter_map(|(index, cells)| Some((index, cells.as_ref()?))) {
        formulas.extend(cells.formulas()?.into_iter().map(|formula| (index, formula)));
    }
    let own_formulas = formulas.iter().filter(|(index, _)| *index == own).map(|(_, formula)| formula);
    refuse_losses(sheet, own_formulas, table_headings(&mut package, &parts[own].path)?, changes)?;

    let edited = changes.keys().map(|&at| (own, at));
    let stale = dependents::dependents(&sheets, &formulas, &scope(&parts, &workbook)?, edited)?;
    let mut by_sheet = BTreeMap::<usize, BTreeMap<At, Change<'_>>>::new();
    for &(index, at) in &stale {
        by_sheet.entry(index).or_default().insert(at, Change::DropResult);
    }
    for (&at, text) in changes {
        let row = sheet.rows.binary_search_by_key(&at.0, |row| row.number).ok();
        let old = row.and_then(|row| sheet.entry(&sheet.rows[row], at.1));
        let value = Value::typed(text, old.map(|entry| (entry.content, sheet.text(&entry))));
        by_sheet.entry(own).or_default().insert(at, Change::Set(value));
    }

    let mut new_parts = BTreeMap::new();
    for (index, changes) in by_sheet {
        let cells = sheets[index].as_ref().ok_or_else(|| damaged("the sheet has no cells"))?;
        new_parts.insert(parts[index].path.clone(), cells.with_changes(&changes)?);
    }
    if !stale.is_empty() {
        new_parts.insert(main, asking_to_recalculate(&workbook)?);
    }
    let place = |&(index, (row, column)): &(usize, At)| Place::new(&Some(parts[index].sheet.clone()), row, column);
    Ok(Edited { bytes: package.with_parts(&new_parts)?, uncalculated: stale.iter().map(place).collect() })
}

fn parts(package: &mut Package<'_>, main: &str, workbook: &str) -> Result<Vec<Part>, TableError> {
    let (links, mut parts) = (package.links(main)?, Vec::new());
    for sheet in elements(workbook, "sheet")? {
        let id = sheet.prefixed_attribute("id")?;
        let Some(link) = links.iter().find(|link| Some(&link.id) == id.as_ref()) else { continue };
        let (sheet, path) = (sheet.attribute("name")?.unwrap_or_default(), link.part.clone());
        parts.push(Part { sheet, xml: package.text(&path)?, path });
    }
    Ok(parts)
}

fn scope(parts: &[Part], workbook: &str) -> Result<Scope, TableError> {
    let mut names = Vec::new();
    for name in elements(workbook, "definedName")? {
        names.push((name.attribute("name")?.unwrap_or_default().to_uppercase(), name.text()?));
    }
    Ok(Scope { sheets: parts.iter().map(|part| part.sheet.to_uppercase()).collect(), names })
}

/// The header row of each Excel table on a sheet.
fn table_headings(package: &mut Package<'_>, path: &str) -> Result<Vec<CellRange>, TableError> {
    let mut headings = Vec::new();
    for link in package.links(path)?.iter().filter(|link| link.kind == "table") {
        for table in elements(&package.text(&link.part)?, "table")? {
            let has_header = table.attribute("headerRowCount")?.is_none_or(|count| count != "0");
            let range = table.attribute("ref")?.and_then(|range| CellRange::parse(&range)).filter(|_| has_header);
            headings.extend(range.map(|range| CellRange { last: (range.first.0, range.last.1), ..range }));
        }
    }
    Ok(headings)
}

fn refuse_losses<'a>(
    sheet: &Sheet,
    formulas: impl Iterator<Item = &'a Formula>,
    headings: Vec<CellRange>,
    changes: &Changes<'_>,
) -> Result<(), EditError> {
    let merges = sheet.merges().map(|[first, last]| (CellRange::of(first).with(last), Refusal::Covered));
    let formulas = formulas.map(|formula| (formula.range, Refusal::Formula));
    for (range, why) in formulas.chain(headings.into_iter().map(|it| (it, Refusal::TableHeading))).chain(merges) {
        turnwright_budget::poll()?;
        let is_lost = |at: At, text: &str| why != Refusal::Covered || at != range.first && !text.is_empty();
        let mut inside = changes.range(range.first..=range.last).filter(|(at, _)| range.contains(**at));
        if let Some((at, _)) = inside.find(|(at, text)| is_lost(**at, text)) {
            return Err(EditError::Refused(why, Some(sheet.place(at.0, at.1))));
        }
    }
    Ok(())
}

/// A workbook with no `calcPr` doesn't say that it was ever calculated, so it needs no change.
fn asking_to_recalculate(workbook: &str) -> Result<String, TableError> {
    let settings = elements(workbook, "calcPr")?.into_iter();
    let asking = settings.map(|it| (it.span.clone(), it.rewritten(&["fullCalcOnLoad"], " fullCalcOnLoad=\"1\"", "")));
    Ok(spliced(workbook, asking.collect()))
}
