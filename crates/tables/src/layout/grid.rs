//! A chart laid out as a grid: one key down the side, the other across the top, and a value where they meet.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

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
    (0..rows.len().min(HEADER_DEPTH)).find_map(|index| {
        let (header, body) = (rows[index], &rows[index + 1..]);
        let sample = &body[..body.len().min(HEADER_DEPTH)];
        let (labels, band) = match labels_on_the_right(sheet, header, sample, value.kind) {
            Some(labels) => (labels, 0..labels),
            None => sheet.entries(body.first()?).first().map(|label| (label.column, label.column + 1..u32::MAX))?,
        };
        let keys = || sheet.entries(header).iter().filter(|entry| band.contains(&entry.column));
        let holds_values = |row: &Row| {
            let values = || sheet.entries(row).iter().filter(|entry| band.contains(&entry.column));
            2 * values().filter(|entry| could_be(sheet.text(entry), value.kind)).count() >= values().count()
        };
        let first_key = keys().next()?.column;
        let mut under_first = sample.iter().filter_map(|row| entry_at(sheet, row, first_key)).peekable();
        let is_filled = under_first.peek().is_none() || under_first.any(|it| could_be(sheet.text(&it), value.kind));

        // A list with other headers is no grid: the corner must say that it is one, or the two sets of keys overlap.
        let corner = entry_at(sheet, header, labels).map(|entry| key(sheet.text(&entry)));
        let position = |column| names(column).filter_map(|name| corner.as_ref()?.find(&key(name))).min();
        let down: HashSet<String> = keys_down(sheet, sample, labels);
        let says_so = corner.as_ref().is_none_or(|corner| corner.contains(['\\', '/']));
        let overlaps = keys().any(|entry| down.contains(&key(sheet.text(entry))));
        let starts_with_second = position(second).is_some_and(|at| position(first).is_none_or(|other| at < other));
        let across = usize::from(!starts_with_second);
        (is_filled && holds_values(body[0]) && (says_so || overlaps)).then(|| Grid {
            sheet,
            header,
            body: body.to_vec(),
            labels,
            band: band.clone(),
            across,
            kind: value.kind,
        })
    })
}

/// The column of the rows' keys, if they come after the values. Only one sign of that is sure: the first row has
/// nothing but values before the column, and every key atop those is a row's key too.
fn labels_on_the_right(sheet: &Sheet, header: &Row, sample: &[&Row], kind: CellKind) -> Option<u32> {
    let labels = sheet.entries(sample.first()?).iter().find(|entry| !could_be(sheet.text(entry), kind))?.column;
    let down = keys_down(sheet, sample, labels);
    let mut tops = sheet.entries(header).iter().filter(|top| top.column < labels).peekable();
    (tops.peek().is_some() && tops.all(|top| down.contains(&key(sheet.text(top))))).then_some(labels)
}

fn keys_down(sheet: &Sheet, rows: &[&Row], labels: u32) -> HashSet<String> {
    rows.iter().filter_map(|row| entry_at(sheet, row, labels)).map(|label| key(sheet.text(&label))).collect()
}

impl Grid<'_> {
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
