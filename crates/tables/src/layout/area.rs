//! The part of a sheet that a table takes up.

use std::collections::{BTreeMap, BTreeSet};

use super::Layout;
use crate::place::Shape;

/// The cells of a sheet that a table is read from. Rows and columns count from 1.
#[derive(Clone, Debug, Default)]
pub struct Area {
    /// The rows that hold the headings.
    pub header: BTreeSet<usize>,
    /// The rows that hold data.
    pub body: BTreeSet<usize>,
    /// Each column that is read, with the index of the requested column that it gives.
    pub columns: BTreeMap<usize, usize>,
}

impl Area {
    /// Whether the table depends on this cell.
    pub fn contains(&self, row: usize, column: usize) -> bool {
        (self.header.contains(&row) || self.body.contains(&row)) && self.columns.contains_key(&column)
    }
}

impl Layout {
    pub fn area(&self) -> Area {
        let from_one = |&index: &u32| index as usize + 1;
        let mut area = Area { header: self.header_rows.iter().map(from_one).collect(), ..Area::default() };
        match &*self.places.shape {
            Shape::Rows { rows, columns, .. } => {
                area.body.extend(rows.iter().map(from_one));
                area.columns
                    .extend(columns.iter().zip(0..).filter_map(|(at, index)| Some((from_one(at.as_ref()?), index))));
                for ((index, _), items) in &self.more_items {
                    area.columns.extend(items.iter().map(|item| (from_one(&item.column), *index)));
                }
            }
            Shape::Grid { labels, across, cells, .. } => {
                area.body.extend(cells.iter().map(|(row, _)| from_one(row)));
                area.columns.extend(cells.iter().map(|(_, column)| (from_one(column), 2)));
                area.columns.insert(from_one(labels), 1 - across);
            }
        }
        area
    }
}
