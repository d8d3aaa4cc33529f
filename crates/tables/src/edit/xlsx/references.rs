//! Which cells a formula can read. It may give too many and never too few: whatever it can't follow reads every cell.

use super::range::CellRange;

/// These read cells that their text doesn't name.
const COMPUTED_REFERENCES: [&str; 4] = ["INDIRECT", "OFFSET", "EVALUATE", "GETPIVOTDATA"];
/// These stretch one of their ranges to the shape of another.
const STRETCHING: [&str; 3] = ["SUMIF", "AVERAGEIF", "LOOKUP"];
/// The most names that one formula is followed through. It also ends a circle of names.
const MAX_NAMES: usize = 64;

/// The names that a workbook's formulas can use, in upper case.
pub struct Scope {
    pub sheets: Vec<String>,
    /// Each defined name, with its formula. A name may have one for each sheet.
    pub names: Vec<(String, String)>,
}

/// The index of a sheet, and some of its cells.
pub type Reference = (usize, CellRange);

struct Search<'a> {
    scope: &'a Scope,
    found: Vec<Reference>,
    names_followed: usize,
    stretches: bool,
}

impl Scope {
    /// What a formula on this sheet reads, or `None` if it may read anything.
    pub fn references(&self, formula: &str, sheet: usize) -> Option<Vec<Reference>> {
        let mut search = Search { scope: self, found: Vec::new(), names_followed: 0, stretches: false };
        search.formula(formula, Some(sheet))?;
        if search.stretches {
            let ranges = || search.found.iter().map(|(_, range)| range);
            let height = ranges().map(|range| range.last.0 - range.first.0).max().unwrap_or(0);
            let width = ranges().map(|range| range.last.1 - range.first.1).max().unwrap_or(0);
            search.found.iter_mut().for_each(|(_, it)| *it = it.with((it.first.0 + height, it.first.1 + width)));
        }
        Some(search.found)
    }
}

impl Search<'_> {
    /// `own_sheet` is `None` in the formula of a defined name.
    fn formula(&mut self, mut rest: &str, own_sheet: Option<usize>) -> Option<()> {
        while let Some(first) = rest.chars().next() {
            rest = match first {
                '"' => quoted(rest)?.1,
                '\'' => {
                    let (sheet, after) = quoted(rest)?;
                    self.on_sheet(&sheet, after.strip_prefix('!')?, own_sheet)?
                }
                // A column of an Excel table, or another workbook.
                '[' => return None,
                _ if is_in_word(first) => match word(rest) {
                    (sheet, after) if after.starts_with('!') => self.on_sheet(sheet, &after[1..], own_sheet)?,
                    (function, after) if after.starts_with('(') => self.call(function).map(|()| after)?,
                    (operand, after) => self.operand(operand, own_sheet).map(|()| after)?,
                },
                _ => &rest[first.len_utf8()..],
            };
        }
        Some(())
    }

    /// Takes the range that follows a sheet's name, and gives the text after it.
    fn on_sheet<'t>(&mut self, sheet: &str, text: &'t str, own_sheet: Option<usize>) -> Option<&'t str> {
        let (sheet, (range, after)) = (sheet.to_uppercase(), word(text));
        // In a defined name, a reference without its `$` moves with the cell that uses the name.
        let is_fixed = |corner: &str| {
            corner.strip_prefix('$').is_some_and(|rest| {
                rest.contains('$') || rest.chars().all(char::is_alphabetic) || rest.chars().all(char::is_numeric)
            })
        };
        if own_sheet.is_none() && !range.split(':').all(is_fixed) {
            return None;
        }
        self.found.push((self.scope.sheets.iter().position(|name| *name == sheet)?, CellRange::parse(range)?));
        Some(after)
    }

    fn call(&mut self, function: &str) -> Option<()> {
        let function = function.to_uppercase();
        self.stretches |= STRETCHING.contains(&&*function);
        // `A1:INDEX(…)` reaches from a cell to a computed one.
        if function.contains(':') || COMPUTED_REFERENCES.contains(&function.rsplit('.').next()?) {
            return None;
        }
        self.name(&function).map(drop)
    }

    fn operand(&mut self, operand: &str, own_sheet: Option<usize>) -> Option<()> {
        if let Some(range) = CellRange::parse(operand) {
            self.found.push((own_sheet?, range));
            return Some(());
        }
        let operand = operand.to_uppercase();
        let is_number = operand.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let is_local = operand.starts_with("_XLPM.");
        let is_constant = !operand.contains(':') && (is_number || is_local || operand == "TRUE" || operand == "FALSE");
        (is_constant || self.name(&operand)?).then_some(())
    }

    /// Follows a defined name, and gives whether there is one.
    fn name(&mut self, name: &str) -> Option<bool> {
        let (scope, before) = (self.scope, self.names_followed);
        for (_, formula) in scope.names.iter().filter(|(other, _)| other == name) {
            self.names_followed += 1;
            if self.names_followed > MAX_NAMES {
                return None;
            }
            self.formula(formula, None)?;
        }
        Some(self.names_followed > before)
    }
}

fn is_in_word(letter: char) -> bool {
    !letter.is_ascii() || letter.is_ascii_alphanumeric() || matches!(letter, '_' | '.' | '$' | ':' | '\\' | '?')
}

fn word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter| !is_in_word(letter)).unwrap_or(text.len()))
}

/// What is inside the quotes that start the text, and what follows them. A doubled quote stands for one.
fn quoted(text: &str) -> Option<(String, &str)> {
    let (quote, mut rest) = text.split_at(1);
    let mut inside = String::new();
    loop {
        let (part, after) = rest.split_once(quote)?;
        inside.push_str(part);
        let Some(more) = after.strip_prefix(quote) else { return Some((inside, after)) };
        inside.push_str(quote);
        rest = more;
    }
}
