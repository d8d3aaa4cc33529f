//! The rows and cells of one sheet's XML, and that XML with some cells replaced.

use std::collections::{BTreeMap, HashMap};

use turnwright_budget::charge;

use super::range::{At, CellRange, address};
use super::value::Value;
use super::xml::{Element, elements};
use crate::TableError;
use crate::edit::spliced;
use crate::formats::damaged;

pub struct Worksheet<'a> {
    xml: &'a str,
    data: Element<'a>,
    rows: BTreeMap<u32, Element<'a>>,
    cells: BTreeMap<At, Element<'a>>,
}

pub struct Formula {
    /// Its own cell, or all those that an array formula fills.
    pub range: CellRange,
    /// `None` for one that has no text, such as a what-if table.
    pub text: Option<String>,
}

/// What becomes of a cell.
pub enum Change<'a> {
    Set(Value<'a>),
    DropResult,
}

impl<'a> Worksheet<'a> {
    /// `None` for a sheet that has no cells, such as a chart.
    pub fn read(xml: &'a str) -> Result<Option<Worksheet<'a>>, TableError> {
        let Some(data) = elements(xml, "sheetData")?.pop() else { return Ok(None) };
        let (mut rows, mut cells, mut next_row) = (BTreeMap::new(), BTreeMap::new(), 0);
        for row in data.children("row")? {
            // A row or a cell that doesn't give its place follows the one before it.
            let number =
                row.attribute("r")?.map_or(Ok(next_row), |number| cell_at(&format!("A{number}")).map(|at| at.0))?;
            let mut next_column = 0;
            for cell in row.children("c")? {
                charge(2 * size_of::<Element<'_>>())?;
                let at = cell.attribute("r")?.map_or(Ok((number, next_column)), |address| cell_at(&address))?;
                if at.0 != number || at.1 < next_column || number < next_row {
                    return Err(damaged("its cells are out of order"));
                }
                next_column = at.1 + 1;
                cells.insert(at, cell);
            }
            next_row = next_row.max(number + 1);
            rows.entry(number).or_insert(row);
        }
        Ok(Some(Worksheet { xml, data, rows, cells }))
    }

    pub fn formulas(&self) -> Result<Vec<Formula>, TableError> {
        let (mut formulas, mut shared) = (Vec::new(), HashMap::<String, (At, String)>::new());
        for (&at, cell) in &self.cells {
            let Some(formula) = cell.children("f")?.pop() else { continue };
            let (mut text, mut range) = (Some(formula.text()?).filter(|text| !text.is_empty()), CellRange::of(at));
            match (formula.attribute("t")?.as_deref(), formula.attribute("si")?, &text) {
                (Some("shared"), Some(group), Some(text)) => _ = shared.insert(group, (at, text.clone())),
                (Some("shared"), Some(group), None) => {
                    let moved = |(from, text): &(At, String)| calamine::expand_shared_formula(text, *from, at).ok();
                    text = shared.get(&group).and_then(moved);
                }
                _ => range = formula.attribute("ref")?.and_then(|it| CellRange::parse(&it)).unwrap_or(range),
            }
            charge(size_of::<Formula>() + text.as_ref().map_or(0, String::len))?;
            formulas.push(Formula { range, text });
        }
        Ok(formulas)
    }

    /// The cells of a range that the XML has.
    pub fn cells_in(&self, range: CellRange) -> impl Iterator<Item = At> {
        self.cells.range(range.first..=range.last).map(|(&at, _)| at).filter(move |&at| range.contains(at))
    }

    pub fn with_changes(&self, changes: &BTreeMap<At, Change<'_>>) -> Result<String, TableError> {
        let mut changed_rows: Vec<u32> = changes.keys().map(|at| at.0).collect();
        changed_rows.dedup();
        let (prefix, inside, mut patches) = (self.data.prefix(), &self.data.inside, Vec::new());
        let local = |span: &std::ops::Range<usize>, start: usize| span.start - start..span.end - start;
        for number in changed_rows {
            let row = self.rows.get(&number);
            let (start, mut cells) = (row.map_or(0, |row| row.inside.start), Vec::new());
            for (&at, change) in changes.range((number, 0)..=(number, u32::MAX)) {
                let before = self.cells.range((number, 0)..at).next_back().map_or(start, |(_, cell)| cell.span.end);
                let span = self.cells.get(&at).map_or(before..before, |cell| cell.span.clone());
                cells.push((local(&span, start), self.cell(at, change)?));
            }
            let cells = spliced(row.map_or("", Element::inner_xml), cells);
            let before = self.rows.range(..number).next_back().map_or(inside.start, |(_, row)| row.span.end);
            let (span, xml) = match row {
                // `spans` is only a hint of which columns the row has.
                Some(row) => (row.span.clone(), row.rewritten(&["spans"], "", &cells)),
                None => (before..before, format!("<{prefix}row r=\"{}\">{cells}</{prefix}row>", number + 1)),
            };
            patches.push((local(&span, inside.start), xml));
        }
        let rows = spliced(self.data.inner_xml(), patches);
        let mut patches = vec![(self.data.span.clone(), self.data.rewritten(&[], "", &rows))];
        if let Some(size) = elements(self.xml, "dimension")?.pop().filter(|it| it.span.end <= self.data.span.start)
            && let Some(old) = size.attribute("ref")?.and_then(|it| CellRange::parse(&it))
            && let new = changes.keys().fold(old, |range, &at| range.with(at))
            && new != old
        {
            let range = format!(" ref=\"{}:{}\"", address(new.first), address(new.last));
            patches.push((size.span.clone(), size.rewritten(&["ref"], &range, "")));
        }
        Ok(spliced(self.xml, patches))
    }

    fn cell(&self, at: At, change: &Change<'_>) -> Result<String, TableError> {
        let (prefix, old) = (self.data.prefix(), self.cells.get(&at));
        let formula = old.map(|cell| cell.children("f")).transpose()?.and_then(|mut all| all.pop());
        let (kind, content) = match (change, formula) {
            (Change::Set(value), _) => value.xml(prefix),
            (Change::DropResult, Some(formula)) => ("", formula.outer_xml().into()),
            // A later cell of an array formula has only its result. Left empty, it would be read as a default.
            (Change::DropResult, None) => (" t=\"e\"", format!("<{prefix}v>#N/A</{prefix}v>")),
        };
        if let Some(old) = old {
            // `vm` points to more about the old value.
            return Ok(old.rewritten(&["t", "vm"], kind, &content));
        }
        let style = match change {
            Change::Set(Value::Number(_)) => self.style_of_number_above(at)?,
            _ => None,
        };
        let style = style.map_or(String::new(), |style| format!(" s=\"{style}\""));
        Ok(format!("<{prefix}c r=\"{}\"{style}{kind}>{content}</{prefix}c>", address(at)))
    }

    /// A new number is shown as the one above it is, such as in per cent.
    fn style_of_number_above(&self, (row, column): At) -> Result<Option<u32>, TableError> {
        let Some(above) = row.checked_sub(1).and_then(|row| self.cells.get(&(row, column))) else { return Ok(None) };
        let is_number = above.attribute("t")?.is_none_or(|kind| kind == "n");
        Ok(above.attribute("s")?.filter(|_| is_number).and_then(|style| style.parse().ok()))
    }
}

fn cell_at(address: &str) -> Result<At, TableError> {
    CellRange::parse(address).map(|range| range.first).ok_or_else(|| damaged("a cell has a wrong address"))
}
