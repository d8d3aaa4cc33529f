//! A chart laid out as a grid: one key down the side, the other across the top, and a value where they meet.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use turnwright_budget::charge;

use super::body::{check_area, check_widths};
use super::header::key;
use super::orientation::{self, is_arrow};
use super::rows::{ABOVE_HEADER, COMMENT, COMMENTED_DATA, is_comment, is_silenced, is_struck_out};
use super::{HEADER_DEPTH, Layout, known_headers};
use crate::place::Shape;
use crate::sheet::{Content, Entry, Row, Sheet};
use crate::values::{could_be, is_error_value};
use crate::{CellKind, ColumnRequest, Places, ReadReport, TableError};

pub struct Grid<'a> {
    sheet: &'a Sheet,
    header: &'a Row,
    body: Vec<&'a Row>,
    /// The sheet's column that holds the rows' keys.
    labels: u32,
    /// The sheet's columns that hold the values: all those to one side of the labels.
    band: Range<u32>,
    /// The row above the header.
    title: Option<&'a Row>,
    kind: CellKind,
}

/// Whether the table is of two names and a value.
pub fn may_be_a_grid(columns: &[ColumnRequest]) -> bool {
    matches!(columns, [first, second, _] if first.kind == CellKind::Text && second.kind == CellKind::Text)
}

pub fn find<'a>(sheet: &'a Sheet, columns: &[ColumnRequest]) -> Option<Grid<'a>> {
    let [_, _, value] = columns else { return None };
    if !may_be_a_grid(columns) || known_headers(sheet, columns) > 1 {
        return None;
    }
    let rows: Vec<&Row> =
        sheet.rows.iter().filter(|row| !is_comment(sheet, row) && !is_struck_out(sheet, row)).collect();
    for index in 0..rows.len().min(HEADER_DEPTH) {
        let (header, body) = (rows[index], &rows[index + 1..]);
        let start = sheet.entries(body.first()?);
        let left = start[0].column;
        let right = start.iter().find(|entry| !is_value(sheet, entry, value.kind)).map_or(0, |entry| entry.column);
        let tops = || sheet.entries(header).iter().filter(|top| top.column < right).map(|top| key(sheet.text(top)));
        let down = keys_down(sheet, body, right);
        // Names after the values may be only remarks, unless they name every column.
        let is_on_the_right = tops().count() > 0 && tops().all(|top| down.contains(&top));
        let (labels, band) = if is_on_the_right { (right, 0..right) } else { (left, left + 1..u32::MAX) };
        let grid = Grid {
            sheet,
            header,
            body: body.to_vec(),
            labels,
            band,
            title: rows[..index].last().copied(),
            kind: value.kind,
        };
        if grid.is_plausible() {
            return Some(grid);
        }
        // Below such a header, a row of values could pass for a row of keys.
        if right > left && tops().count() > 1 {
            return None;
        }
    }
    None
}

/// Whether a cell is meant as a value, though it may be a failed formula or a dash for none.
fn is_value(sheet: &Sheet, entry: &Entry, kind: CellKind) -> bool {
    let text = sheet.text(entry);
    could_be(text, kind) || is_dash(text) || has_failed(sheet, entry)
}

fn has_failed(sheet: &Sheet, entry: &Entry) -> bool {
    matches!(entry.content, Content::Error | Content::Uncalculated) || is_error_value(sheet.text(entry))
}

fn is_dash(text: &str) -> bool {
    matches!(text, "-" | "–" | "—" | "－")
}

fn keys_down(sheet: &Sheet, rows: &[&Row], labels: u32) -> HashSet<String> {
    rows.iter()
        .take(HEADER_DEPTH)
        .filter_map(|row| sheet.entry(row, labels))
        .map(|label| key(sheet.text(&label)))
        .collect()
}

impl Grid<'_> {
    fn is_plausible(&self) -> bool {
        let sheet = self.sheet;
        let in_band = |row| sheet.entries(row).iter().filter(|entry| self.band.contains(&entry.column));
        let is_value = |entry: &Entry| is_value(sheet, entry, self.kind);
        let Some(first_key) = in_band(self.header).next() else { return false };
        let sample = self.body.iter().take(HEADER_DEPTH);
        let mut under_first = sample.filter_map(|row| sheet.entry(row, first_key.column)).peekable();
        let is_filled = under_first.peek().is_none() || under_first.any(|entry| is_value(&entry));
        let holds_values =
            2 * in_band(self.body[0]).filter(|entry| is_value(entry)).count() >= in_band(self.body[0]).count();

        // A list with other headers is no grid: the corner must say that it is one, or the two sets of keys overlap.
        let down = keys_down(sheet, &self.body, self.labels);
        let says_so = self.corner().is_none_or(|corner| corner.contains(['\\', '/']) || corner.contains(is_arrow));
        let overlaps = in_band(self.header).any(|entry| down.contains(&key(sheet.text(entry))));
        is_filled && holds_values && (says_so || overlaps)
    }

    fn corner(&self) -> Option<&str> {
        self.sheet.entry(self.header, self.labels).map(|entry| self.sheet.text(&entry))
    }

    /// The key of each column, spelt as its row spells it, or `None` for a column of remarks.
    fn keys(&self) -> HashMap<u32, Option<Entry>> {
        let sheet = self.sheet;
        let labels = || self.body.iter().filter_map(|row| sheet.entry(row, self.labels));
        let exact: HashSet<&str> = labels().map(|label| sheet.text(&label)).collect();
        let loose: HashMap<String, Entry> = labels().map(|label| (key(sheet.text(&label)), label)).collect();
        let cells = self.body.iter().flat_map(|row| sheet.entries(row));
        let with_values: HashSet<u32> = cells
            .filter(|cell| could_be(sheet.text(cell), self.kind) || has_failed(sheet, cell))
            .map(|cell| cell.column)
            .collect();
        let spelt = |top: &Entry| match loose.get(&key(sheet.text(top))) {
            Some(label) => Some(if exact.contains(sheet.text(top)) { *top } else { *label }),
            None => with_values.contains(&top.column).then_some(*top),
        };
        sheet.entries(self.header).iter().map(|top| (top.column, spelt(top))).collect()
    }

    /// The cells of a row that lie in the band. A merged cell counts under each key that it covers.
    fn values(&self, row: &Row) -> Vec<Entry> {
        let sheet = self.sheet;
        let in_band = |row| sheet.entries(row).iter().filter(|entry| self.band.contains(&entry.column));
        let mut values: Vec<Entry> = in_band(row).copied().collect();
        if sheet.has_merges() {
            let mut covering = None;
            for column in in_band(self.header).map(|top| top.column) {
                let own = sheet.entry(row, column);
                if let Some(entry) = own.or_else(|| sheet.merged_into(row, column)) {
                    covering = Some((entry, sheet.last_column(row, column)));
                }
                let merged = covering.filter(|&(_, last)| own.is_none() && column <= last);
                values.extend(merged.map(|(entry, _)| entry.in_column(column)));
            }
            values.sort_unstable_by_key(|entry| entry.column);
        }
        values
    }

    fn report_left_out(&self, tops: &HashMap<u32, Option<Entry>>, report: &mut ReadReport) {
        let (sheet, mut with_data) = (self.sheet, Vec::new());
        for row in &sheet.rows {
            if row.number < self.header.number {
                report.leave_out_row(sheet, row, ABOVE_HEADER);
            } else if is_comment(sheet, row) || is_struck_out(sheet, row) {
                report.leave_out_row(sheet, row, COMMENT);
                let has_value = sheet.entries(row)[1..].iter().any(|entry| could_be(sheet.text(entry), self.kind));
                with_data.extend((has_value && !is_silenced(sheet, row)).then_some(row));
            }
        }
        report.note_rows(sheet, &with_data, COMMENTED_DATA);
        for top in sheet.entries(self.header).iter().filter(|top| top.column != self.labels) {
            if tops[&top.column].is_none() || !self.band.contains(&top.column) {
                report.leave_out_column(top.column, sheet.text(top), "it is no part of the grid");
            }
        }
    }

    /// Gives a row for each cell that holds something.
    pub fn read(self, requests: &[ColumnRequest], report: &mut ReadReport) -> Result<Layout, TableError> {
        let Grid { sheet, header, labels, .. } = self;
        check_widths(sheet, header, &self.body)?;
        if sheet.has_merges() {
            check_area(self.body.len(), sheet.entries(header).len())?;
        }
        let title = self.title.and_then(|row| sheet.entries(row).iter().find(|it| self.band.contains(&it.column)));
        let title = title.map_or("", |entry| sheet.text(entry));
        let across = orientation::across(requests, self.corner().unwrap_or_default(), title, report);
        let headings = ["(down the side)", "(across the top)", "(the grid's cells)"];
        report.headings = [across ^ 1, across, 2].map(|index| Some(headings[index].into())).into();
        let (tops, mut cells) = (self.keys(), Vec::new());
        self.report_left_out(&tops, report);

        let mut columns: [Vec<Option<Entry>>; 3] = Default::default();
        for row in &self.body {
            for value in self.values(row) {
                let (top, text) = (tops.get(&value.column), sheet.text(&value));
                if top.is_some_and(Option::is_none) || is_dash(text) && !could_be(text, self.kind) {
                    continue;
                }
                let keys = sheet.entry(row, labels).zip(top.copied().flatten());
                let (side, top) = keys.ok_or_else(|| {
                    TableError::new("this cell of the grid needs a name for its row, and one atop its column")
                        .at(sheet.place(row.number, value.column))
                })?;
                charge(3 * size_of::<Option<Entry>>() + size_of::<(u32, u32)>())?;
                columns[1 - across].push(Some(side));
                columns[across].push(Some(top));
                columns[2].push(Some(value));
                cells.push((row.number, value.column));
            }
        }
        let shape = Arc::new(Shape::Grid { header: header.number, labels, across, cells });
        let places = Places { sheet: sheet.name.clone(), shape };
        Ok(Layout {
            columns: columns.map(Some).into(),
            more_items: BTreeMap::new(),
            header_rows: vec![header.number],
            places,
        })
    }
}
