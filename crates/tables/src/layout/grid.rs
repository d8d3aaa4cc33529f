//! A chart laid out as a grid: one key down the side, the other across the top, and a value where they meet.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use turnwright_budget::charge;

use super::body::{check_widths, entry_at, is_comment, is_struck_out};
use super::header::{key, names};
use super::{HEADER_DEPTH, Layout, known_headers};
use crate::place::Shape;
use crate::sheet::{Entry, Row, Sheet};
use crate::values::could_be;
use crate::{CellKind, ColumnRequest, Places, TableError};

pub struct Grid<'a> {
    sheet: &'a Sheet,
    header: &'a Row,
    body: Vec<&'a Row>,
    /// The sheet's column that holds the rows' keys.
    labels: u32,
    /// The sheet's columns that hold the values: all those to one side of the labels.
    band: Range<u32>,
    /// The requested column whose keys run across the top.
    across: usize,
    kind: CellKind,
}

/// Whether the table is of two names and a value.
pub fn may_be_a_grid(columns: &[ColumnRequest]) -> bool {
    matches!(columns, [first, second, _] if first.kind == CellKind::Text && second.kind == CellKind::Text)
}

pub fn find<'a>(sheet: &'a Sheet, columns: &[ColumnRequest]) -> Option<Grid<'a>> {
    let [first, second, value] = columns else { return None };
    if !may_be_a_grid(columns) || known_headers(sheet, columns) > 1 {
        return None;
    }
    let rows: Vec<&Row> =
        sheet.rows.iter().filter(|row| !is_comment(sheet, row) && !is_struck_out(sheet, row)).collect();
    for index in 0..rows.len().min(HEADER_DEPTH) {
        let (header, body) = (rows[index], &rows[index + 1..]);
        let start = sheet.entries(body.first()?);
        let left = start[0].column;
        let right = start.iter().find(|entry| !could_be(sheet.text(entry), value.kind)).map_or(0, |entry| entry.column);
        let tops = || sheet.entries(header).iter().filter(|top| top.column < right).map(|top| key(sheet.text(top)));
        let down = keys_down(sheet, body, right);
        // Names after the values may be only remarks, unless they name every column.
        let is_on_the_right = tops().count() > 0 && tops().all(|top| down.contains(&top));
        let (labels, band) = if is_on_the_right { (right, 0..right) } else { (left, left + 1..u32::MAX) };
        let grid = Grid { sheet, header, body: body.to_vec(), labels, band, across: 1, kind: value.kind };
        if grid.is_plausible() {
            return Some(Grid { across: usize::from(!grid.starts_with(second, first)), ..grid });
        }
        // Below such a header, a row of values could pass for a row of keys.
        if right > left && tops().count() > 1 {
            return None;
        }
    }
    None
}

fn keys_down(sheet: &Sheet, rows: &[&Row], labels: u32) -> HashSet<String> {
    rows.iter()
        .take(HEADER_DEPTH)
        .filter_map(|row| entry_at(sheet, row, labels))
        .map(|label| key(sheet.text(&label)))
        .collect()
}

impl Grid<'_> {
    fn is_plausible(&self) -> bool {
        let sheet = self.sheet;
        let in_band = |row| sheet.entries(row).iter().filter(|entry| self.band.contains(&entry.column));
        let is_value = |entry: &Entry| could_be(sheet.text(entry), self.kind);
        let Some(first_key) = in_band(self.header).next() else { return false };
        let sample = self.body.iter().take(HEADER_DEPTH);
        let mut under_first = sample.filter_map(|row| entry_at(sheet, row, first_key.column)).peekable();
        let is_filled = under_first.peek().is_none() || under_first.any(|entry| is_value(&entry));
        let holds_values =
            2 * in_band(self.body[0]).filter(|entry| is_value(entry)).count() >= in_band(self.body[0]).count();

        // A list with other headers is no grid: the corner must say that it is one, or the two sets of keys overlap.
        let down = keys_down(sheet, &self.body, self.labels);
        let says_so = self.corner().is_none_or(|corner| corner.contains(['\\', '/']));
        let overlaps = in_band(self.header).any(|entry| down.contains(&key(sheet.text(entry))));
        is_filled && holds_values && (says_so || overlaps)
    }

    fn corner(&self) -> Option<String> {
        entry_at(self.sheet, self.header, self.labels).map(|entry| key(self.sheet.text(&entry)))
    }

    /// Whether the corner names `one`, and not after `other`.
    fn starts_with(&self, one: &ColumnRequest, other: &ColumnRequest) -> bool {
        let corner = self.corner().unwrap_or_default();
        let position = |column| names(column).filter_map(|name| corner.find(&key(name))).min();
        position(one).is_some_and(|at| position(other).is_none_or(|other| at < other))
    }

    /// The key of each column, spelt as its row spells it, or `None` for a column of remarks.
    fn keys(&self) -> HashMap<u32, Option<Entry>> {
        let sheet = self.sheet;
        let labels = || self.body.iter().filter_map(|row| entry_at(sheet, row, self.labels));
        let exact: HashSet<&str> = labels().map(|label| sheet.text(&label)).collect();
        let loose: HashMap<String, Entry> = labels().map(|label| (key(sheet.text(&label)), label)).collect();
        let cells = self.body.iter().flat_map(|row| sheet.entries(row));
        let with_values: HashSet<u32> =
            cells.filter(|cell| could_be(sheet.text(cell), self.kind)).map(|cell| cell.column).collect();
        let spelt = |top: &Entry| match loose.get(&key(sheet.text(top))) {
            Some(label) => Some(if exact.contains(sheet.text(top)) { *top } else { *label }),
            None => with_values.contains(&top.column).then_some(*top),
        };
        sheet.entries(self.header).iter().map(|top| (top.column, spelt(top))).collect()
    }

    /// Gives a row for each cell that holds something.
    pub fn read(self) -> Result<Layout, TableError> {
        let Grid { sheet, header, labels, across, .. } = self;
        check_widths(sheet, header, &self.body)?;
        let mut columns: [Vec<Option<Entry>>; 3] = Default::default();
        let (tops, mut cells) = (self.keys(), Vec::new());
        for row in self.body {
            for value in sheet.entries(row).iter().filter(|entry| self.band.contains(&entry.column)) {
                let top = tops.get(&value.column);
                if top.is_some_and(Option::is_none) {
                    continue;
                }
                let keys = entry_at(sheet, row, labels).zip(top.copied().flatten());
                let (side, top) = keys.ok_or_else(|| {
                    TableError::new("this cell of the grid needs a name for its row, and one atop its column")
                        .at(sheet.place(row.number, value.column))
                })?;
                charge(3 * size_of::<Option<Entry>>() + size_of::<(u32, u32)>())?;
                columns[1 - across].push(Some(side));
                columns[across].push(Some(top));
                columns[2].push(Some(*value));
                cells.push((row.number, value.column));
            }
        }
        let shape = Arc::new(Shape::Grid { header: header.number, labels, across, cells });
        Ok(Layout { columns: columns.map(Some).into(), places: Places { sheet: sheet.name.clone(), shape } })
    }
}
