//! A table, as lines with bars.

use turnwright_fight::{Language, say};

use super::{Grid, LINE_WIDTH, Text, toned};
use crate::{Cell, Row, RowKind, Table};

/// Bars take the room that their table leaves on a line, within these widths.
const BAR_WIDTHS: [usize; 2] = [10, 30];
/// A table that would be wider than this has each item of its lists on a line of its own.
const WIDEST: usize = 100;

/// A long table is cut to its excerpt, unless `in_full`.
pub fn render(lang: Language, table: &Table, in_full: bool) -> Vec<Text> {
    let hidden = match table.excerpt {
        Some([start, end]) if !in_full && table.rows.len() > start + end + 1 => start..table.rows.len() - end,
        _ => 0..0,
    };
    let gap = (!hidden.is_empty()).then(|| Text::from(say!(lang, "document-more-rows", rows = hidden.len())).dim());
    let around_gap = |before: &[Row], after: &[Row]| {
        let mut lines = lay_out(table, before.iter().chain(after));
        lines.splice(1 + before.len()..1 + before.len(), gap.clone());
        lines
    };
    let (before, after) = (&table.rows[..hidden.start], &table.rows[hidden.end..]);
    let lines = around_gap(before, after);
    let has_lists = table.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.items.len() > 1);
    if has_lists && lines.iter().any(|line| line.width() > WIDEST) {
        return around_gap(&item_by_item(before), &item_by_item(after));
    }
    lines
}

/// The line of heads, and a line for each row.
fn lay_out<'a>(table: &Table, rows: impl Iterator<Item = &'a Row> + Clone) -> Vec<Text> {
    let figures = (0..table.columns.len()).filter(|&column| !table.columns[column].holds_words);
    let mut grid = Grid::new(table.columns.iter().map(|column| &column.head)).right(figures);
    for row in rows.clone() {
        let mut cells: Vec<Text> = row.cells.iter().map(|cell| toned(&cell.text, cell.tone)).collect();
        if let Some(label) = cells.first_mut() {
            *label = match row.kind {
                RowKind::Plain => label.clone(),
                RowKind::Heading => label.clone().bold(),
                RowKind::Part => Text::from("  ") + label.clone(),
            };
        }
        grid.row(cells);
    }
    let mut lines: Vec<Text> = grid.lines().collect();
    let width = lines.iter().map(Text::width).max().unwrap_or(0) + 2;
    let room = LINE_WIDTH.saturating_sub(width).clamp(BAR_WIDTHS[0], BAR_WIDTHS[1]);
    for (line, row) in lines.iter_mut().skip(1).zip(rows) {
        if let Some(bar) = row.cells.get(1).and_then(|cell| bar(cell, room)) {
            *line = line.clone() + " ".repeat(width - line.width()) + bar;
        }
    }
    lines
}

/// Each row with the first item of each of its lists, and then a row for each later item.
fn item_by_item(rows: &[Row]) -> Vec<Row> {
    let mut all = Vec::new();
    for row in rows {
        let first = all.len();
        all.push(row.clone());
        for (column, cell) in row.cells.iter().enumerate() {
            for (line, item) in (first..).zip(&cell.items) {
                if line == all.len() {
                    all.push(Row::new("", vec![""; row.cells.len() - 1]));
                }
                all[line].cells[column] = Cell::from(item.as_str()).tone(cell.tone);
            }
        }
    }
    all
}

/// A cell's bar, which is `width` columns long when full. A bar that may point backwards isn't drawn.
fn bar(cell: &Cell, width: usize) -> Option<String> {
    let bar = cell.bar.filter(|bar| bar.range[0] == 0.0)?;
    let eighths = (bar.place(bar.value).clamp(0.0, 1.0) * (8 * width) as f64).round() as usize;
    (eighths > 0).then(|| "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8])
}
