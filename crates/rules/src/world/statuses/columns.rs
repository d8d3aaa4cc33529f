//! A table of statuses. A column that is named as a key of a status gives that key, row by row.

use std::sync::Arc;

use turnwright_number::Number;
use turnwright_syntax::ast::{Call, Expr, ExprKind, Operator, Word};
use turnwright_syntax::{Mistake, Span};

use super::StatusTable;
use crate::Labelled;
use crate::data::{Column, Item, Spec};
use crate::file::{Formula, Mode, Node, NodeKind};
use crate::world::World;

const STACKINGS: [&str; 5] = ["refresh", "ignore", "extend", "stack", "replace"];

/// These hold for a whole entry, so a column of such a name would be ignored.
const ENTRY_KEYS: [&str; 3] = ["instances", "most", "fields"];

impl World {
    pub(super) fn status_table(&self, from: &Node) -> Result<StatusTable, Mistake> {
        let index = self.table_named(from.as_text().unwrap_or_default(), &from.span)?;
        let sheet = &self.tables[index];
        let is_name = |column: &Spec| column.item.is_text() && !column.list && column.is_required();
        let Some(names) = sheet.spec.column("name").filter(|&at| is_name(&sheet.spec.columns[at])) else {
            return Err(Mistake::at(
                &sheet.spec.span,
                "a table of statuses needs the column `name`, with a name in every row",
            ));
        };
        let mut row_of_name = vec![-1];
        for row in 0..sheet.table.rows {
            let at = (Column::whole(sheet.table.fields[names].values.cells(), row) + 1) as usize;
            row_of_name.resize(row_of_name.len().max(at + 2), -1);
            row_of_name[at] = row as i64;
        }
        Ok(StatusTable { index, row_of_name: row_of_name.into() })
    }

    pub(super) fn name_place(&self, table: &StatusTable, row: usize) -> Span {
        let sheet = &self.tables[table.index];
        sheet.place(row, sheet.spec.column("name").unwrap_or(0))
    }

    /// The name in a cell, if the column holds names and the cell has one.
    fn word_at(&self, table: usize, column: &str, row: usize) -> Option<&str> {
        let sheet = &self.tables[table];
        let at = sheet.spec.column(column).filter(|&at| sheet.spec.columns[at].item.is_text())?;
        let name = sheet.table.fields[at].values.numbers(row).next()?.to_i64().filter(|&name| name >= 0)?;
        Some(self.names.text(name))
    }

    /// Every name in a column, each once.
    pub(super) fn words_in(&self, table: usize, column: &str) -> Vec<String> {
        let sheet = &self.tables[table];
        let column = sheet.spec.column(column).filter(|&at| sheet.spec.columns[at].item.is_text());
        let cells = column.into_iter().flat_map(|at| sheet.table.fields[at].values.cells().iter());
        let mut names: Vec<i64> = cells.filter_map(|name| name.to_i64()).filter(|&name| name >= 0).collect();
        names.sort_unstable();
        names.dedup();
        names.into_iter().map(|name| self.names.text(name).into()).collect()
    }

    pub(super) fn status_rows(&self, entry: &Node, table: usize) -> Vec<Labelled> {
        let row = |row| {
            let name = self.word_at(table, "name", row).unwrap_or_default();
            let label = if self.tables[table].spec.column("label").is_some() {
                self.word_at(table, "label", row)
            } else {
                entry.text("label")
            };
            Labelled { name: name.into(), label: label.unwrap_or(name).into() }
        };
        (0..self.tables[table].table.rows).map(row).collect()
    }

    pub(super) fn clocks_of_rows(&self, entry: &Node, table: usize) -> Result<Vec<String>, Mistake> {
        self.check_words(table, "clock", &self.clocks().collect::<Vec<_>>())?;
        let mut clocks = self.words_in(table, "clock");
        let has_gaps = (0..self.tables[table].table.rows).any(|row| self.word_at(table, "clock", row).is_none());
        let usual = entry.text("clock").filter(|usual| has_gaps && !clocks.iter().any(|clock| clock == usual));
        clocks.extend(usual.map(String::from));
        Ok(clocks)
    }

    fn check_words(&self, table: usize, column: &str, known: &[&str]) -> Result<(), Mistake> {
        let sheet = &self.tables[table];
        for row in 0..sheet.table.rows {
            if let Some(word) = self.word_at(table, column, row).filter(|word| !known.contains(word)) {
                return Err(Mistake::unknown(
                    &sheet.place(row, sheet.spec.column(column).unwrap_or(0)),
                    column,
                    word,
                    known,
                ));
            }
        }
        Ok(())
    }

    /// The entry with `status.COLUMN` for each key that is a column. An empty cell leaves what the entry says.
    pub(super) fn with_columns(&self, written: &Arc<Node>, table: usize) -> Result<Arc<Node>, Mistake> {
        self.check_words(table, "stacking", &STACKINGS)?;
        let (sheet, mut entry) = (&self.tables[table], written.clone());
        for (column, field) in sheet.spec.columns.iter().zip(&sheet.table.fields) {
            let (path, span) = (column.name.splitn(2, '.').collect::<Vec<_>>(), &column.span);
            let refuse = |message: String| Err(Mistake::at(span, message));
            let expr = |kind| Expr { kind, span: span.clone() };
            let word = |text: &str| Word { text: text.into(), span: span.clone() };
            let cell = expr(ExprKind::Field(Box::new(expr(ExprKind::Name("status".into()))), word(&column.name)));
            let formula =
                |body, mode, internal| Formula { body, text: format!("status.{}", column.name), mode, internal };
            let neutral = match path[..] {
                ["on", hook]
                    if written.get("on").is_some_and(|on| on.get(hook).is_some()) && column.item == Item::Formula =>
                {
                    let run = Call { name: word("_discard"), args: vec![cell], named: Vec::new() };
                    entry = Arc::new(entry.with_trigger(hook, formula(expr(ExprKind::Call(run)), Mode::Script, true)));
                    continue;
                }
                ["on", hook] => {
                    return refuse(format!("`{hook}` must be a trigger of a status, in a column of formulas"));
                }
                [key] if ENTRY_KEYS.contains(&key) => return refuse(format!("`{key}` is the same for a whole table")),
                ["label" | "tags" | "clock" | "stacking"] if !column.item.is_text() => {
                    return refuse(format!("the column `{}` must hold names", column.name));
                }
                ["lasts" | "max_stacks"] | ["add" | "increase", _] => Some(ExprKind::Number(Number::ZERO)),
                ["multiply", _] => Some(ExprKind::Number(Number::ONE)),
                ["set", _] | ["clock" | "stacking" | "stuns" | "taunts" | "silences" | "immune_to"] => None,
                _ => continue,
            };
            let own = path.iter().try_fold(&**written, |node, key| node.get(key).map(|it| &**it));
            let fallback = own.map(|own| as_expression(own, span)).or(neutral.map(expr));
            let body = match fallback {
                _ if field.given.is_none() => cell,
                Some(fallback) => expr(ExprKind::Binary(Operator::Otherwise, Box::new(cell), Box::new(fallback))),
                None => {
                    return refuse(format!(
                        "the column `{}` has an empty cell, and the entry has no such key",
                        column.name
                    ));
                }
            };
            let mode = if path == ["lasts"] { Mode::Script } else { Mode::Pure };
            entry = Arc::new(entry.with_formula(&path, formula(body, mode, false)));
        }
        Ok(entry)
    }
}

fn as_expression(key: &Node, span: &Span) -> Expr {
    let kind = match &key.kind {
        NodeKind::Formula(formula) => return formula.body.clone(),
        NodeKind::Text(text) => ExprKind::Text(text.clone()),
        NodeKind::Flag(flag) => ExprKind::Flag(*flag),
        _ => ExprKind::List(key.children().iter().map(|item| as_expression(item, span)).collect()),
    };
    Expr { kind, span: span.clone() }
}
