//! Finds the formulas whose results an edit may have made stale.

use std::collections::BTreeSet;

use turnwright_budget::poll;

use super::range::{At, CellRange};
use super::references::{Reference, Scope};
use super::worksheet::{Formula, Worksheet};
use crate::TableError;

/// Cells by their sheet, column and row. Columns come first because most ranges are tall.
#[derive(Default)]
struct Cells(BTreeSet<(usize, u32, u32)>);

/// The cells of the `formulas` that may read the `edited` ones, directly or through other formulas. Each formula and
/// each cell comes after the index of its sheet.
pub fn dependents(
    sheets: &[Option<Worksheet<'_>>],
    formulas: &[(usize, Formula)],
    scope: &Scope,
    edited: impl Iterator<Item = (usize, At)>,
) -> Result<Vec<(usize, At)>, TableError> {
    let mut changed = Cells(edited.map(|(sheet, (row, column))| (sheet, column, row)).collect());
    let (mut waiting, mut stale) = (Vec::new(), Vec::new());
    for (sheet, formula) in formulas {
        poll()?;
        waiting.push((*sheet, formula.range, formula.text.as_ref().and_then(|text| scope.references(text, *sheet))));
    }
    loop {
        let (known, mut unaffected) = (waiting.len(), Vec::new());
        for (sheet, range, references) in waiting {
            poll()?;
            if references.as_ref().is_some_and(|all| !all.iter().any(|reference| changed.meets(reference))) {
                unaffected.push((sheet, range, references));
                continue;
            }
            for (row, column) in sheets[sheet].iter().flat_map(|cells| cells.cells_in(range)) {
                changed.0.insert((sheet, column, row));
                stale.push((sheet, (row, column)));
            }
        }
        if unaffected.len() == known {
            stale.sort_unstable();
            stale.dedup();
            return Ok(stale);
        }
        // A chain of formulas then takes two passes, whichever way it runs.
        unaffected.reverse();
        waiting = unaffected;
    }
}

impl Cells {
    fn meets(&self, &(sheet, CellRange { first, last }): &Reference) -> bool {
        let mut from = (sheet, first.1, first.0);
        while let Some(&(_, column, row)) = self.0.range(from..).next().filter(|it| it.0 == sheet && it.1 <= last.1) {
            if (first.0..=last.0).contains(&row) {
                return true;
            }
            from = (sheet, column + u32::from(row > last.0), first.0);
        }
        false
    }
}
