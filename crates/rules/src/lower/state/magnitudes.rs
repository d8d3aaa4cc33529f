//! How large a count of uses, or a listed status's stacks and sums, can be. Arithmetic on them then needs no checks
//! for overflow.
//!
//! The passes can't find this, since they see only a cell that is added to again and again.

use turnwright_ir::{ArrayId, Cells};
use turnwright_number::Number;
use turnwright_syntax::ast::{Expr, ExprKind, Operator};

use crate::data::{Column, Item};
use crate::lower::Lowerer;
use crate::world::{StatusEntry, World};

/// A greater magnitude would spare no check.
const MAX_MAGNITUDE: i64 = 1 << 48;
/// The least that is promised. Variants of a game then seldom differ in their checks, and so can share their code.
const MIN_MAGNITUDE: i64 = 1 << 8;

/// Uses are counted one at a time, and at a nanosecond each this many would take over a century.
const MAX_USES: i64 = 1 << 62;

impl Lowerer<'_> {
    /// The prelude's arrays whose cells have a known greatest size.
    pub(in crate::lower) fn magnitudes(&self) -> Vec<(ArrayId, i64)> {
        let mut all = Vec::from_iter(self.memory.find("tally.uses").zip(Some(MAX_USES)));
        // A saved fight may have been begun with other params.
        for entry in self.world.statuses.entries.iter().filter(|entry| entry.is_listed && self.options.start.is_none())
        {
            let mut status = Status { world: self.world, entry, stacks: None };
            status.stacks = status.most_stacks();
            let (name, room) = (&entry.node.name, entry.room as i64);
            let sums =
                entry.summed.iter().map(|key| (format!("sum.{name}.{key}"), product(status.term(key), Some(room))));
            for (array, magnitude) in sums.chain([(format!("stacks.{name}"), status.stacks)]) {
                all.extend(self.memory.find(&array).zip(magnitude.map(|it| it.max(MIN_MAGNITUDE))));
            }
        }
        all
    }
}

/// Any status of an entry.
struct Status<'a> {
    world: &'a World,
    entry: &'a StatusEntry,
    stacks: Option<i64>,
}

impl Status<'_> {
    fn most_stacks(&self) -> Option<i64> {
        let node = &self.entry.node;
        if node.formula("stacking").is_none() && node.text("stacking") != Some("stack") {
            return node.get("max_stacks").is_none().then_some(1);
        }
        // In a table, a limit of 0 is no limit.
        let most = &node.formula("max_stacks")?.body;
        let is_limit = match &most.kind {
            ExprKind::Number(number) => *number > Number::ZERO,
            _ => self.cells(most).is_some_and(|cells| !cells.is_open() && cells.iter().all(|it| it > Number::ZERO)),
        };
        self.magnitude(most).filter(|_| is_limit)
    }

    /// The most that one status adds to the sum for a key. A condition adds 1.
    fn term(&self, key: &str) -> Option<i64> {
        match key.split_once('.') {
            Some((layer @ ("add" | "increase"), stat)) => {
                self.magnitude(&self.entry.node.get(layer)?.formula(stat)?.body)
            }
            _ => Some(1),
        }
    }

    fn magnitude(&self, expr: &Expr) -> Option<i64> {
        let greatest = |parts: &[&Expr]| parts.iter().try_fold(0, |most, part| Some(self.magnitude(part)?.max(most)));
        match &expr.kind {
            ExprKind::Number(number) => size(number),
            ExprKind::Name(name) if name == "stacks" => self.stacks,
            ExprKind::Negate(a) => self.magnitude(a),
            ExprKind::Block(body) if body.len() == 1 => self.magnitude(&body[0]),
            ExprKind::If(_, a, Some(b)) | ExprKind::Binary(Operator::Otherwise, a, b) => greatest(&[a, b]),
            ExprKind::Binary(Operator::Add | Operator::Subtract, a, b) => product(greatest(&[a, b]), Some(2)),
            ExprKind::Binary(Operator::Multiply, a, b) => product(self.magnitude(a), self.magnitude(b)),
            ExprKind::Binary(Operator::Divide, a, b) if let ExprKind::Number(divisor) = &b.kind => {
                product(self.magnitude(a), size(&Number::ONE.checked_div(divisor)?))
            }
            // A summed formula calls only `min`, `floor` and the like, which give no more than they take.
            ExprKind::Call(call) if call.named.is_empty() => greatest(&call.args.iter().collect::<Vec<_>>()),
            _ => match self.cells(expr)? {
                cells if let Some(domain) = cells.domain() => Some(domain.high.max(-domain.low)),
                cells => cells.iter().try_fold(0, |most, cell| Some(size(&cell)?.max(most))),
            },
        }
    }

    /// The numbers of a plain param, or of a column of the entry's table.
    fn cells(&self, expr: &Expr) -> Option<&Cells> {
        let is_field = |name| self.entry.node.get("fields").is_some_and(|fields| fields.get(name).is_some());
        let (table, column) = match &expr.kind {
            ExprKind::Name(name) if !["status", "stacks", "self", "source"].contains(&&**name) => {
                (self.world.param(name).filter(|&param| !self.world.tables[param].spec.is_table)?, 0)
            }
            ExprKind::Field(owner, field) if matches!(&owner.kind, ExprKind::Name(name) if name == "status") => {
                let table = self.entry.table.as_ref().filter(|_| !is_field(&field.text))?.index;
                (table, self.world.tables[table].spec.column(&field.text)?)
            }
            _ => return None,
        };
        let sheet = &self.world.tables[table];
        match &sheet.table.fields[column].values {
            Column::Plain(cells) if sheet.spec.columns[column].item == Item::Number => Some(cells),
            _ => None,
        }
    }
}

/// The least whole number that is no smaller in size.
fn size(number: &Number) -> Option<i64> {
    (-number).min(number.clone()).floor().to_i64()?.checked_neg().filter(|&size| size <= MAX_MAGNITUDE)
}

fn product(a: Option<i64>, b: Option<i64>) -> Option<i64> {
    a?.checked_mul(b?).filter(|&product| product <= MAX_MAGNITUDE)
}
