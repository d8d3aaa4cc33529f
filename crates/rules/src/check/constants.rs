//! Formulas that the params settle, such as `difficulty == hard`. One of them can put other rules out of reach.

use turnwright_syntax::ast::{Expr, ExprKind, Operator};
use turnwright_tables::Cell;

use super::Checker;
use super::types::{Rows, Type};
use crate::data::Item;
use crate::file::{Formula, Mode};
use crate::lower::{Known, try_evaluate};
use crate::model::Ambient;

impl Checker<'_> {
    pub(super) fn constant_flag(&self, condition: &Formula) -> Option<bool> {
        if let Cell::Flag(flag) = self.constant(condition)? { Some(flag) } else { None }
    }

    pub(super) fn is_always_zero(&self, formula: &Formula) -> bool {
        self.constant(formula) == Some(Cell::Number(0.into()))
    }

    /// The row of `table` that an expression such as `stages[stage - 1]` gives. Which it is matters only for formulas.
    pub(super) fn constant_row(&self, table: usize, expr: &Expr) -> Type {
        let has_formulas = self.world.tables[table].spec.columns.iter().any(|column| column.item == Item::Formula);
        let is_local = |part: &Expr| matches!(&part.kind, ExprKind::Name(name) if self.is_local(name));
        let is_constant = has_formulas && !expr.any(&mut |part| is_local(part) || !self.may_be_constant(part));
        let formula = || Formula { body: expr.clone(), text: String::new(), mode: Mode::Pure, internal: false };
        match is_constant.then(|| try_evaluate(self.world, &formula(), &[])) {
            Some(Ok(Known::Row(_, row))) => Type::Row(table, Rows::One(row)),
            _ => Type::Row(table, Rows::Unsure),
        }
    }

    fn constant(&self, formula: &Formula) -> Option<Cell> {
        match &formula.body.kind {
            ExprKind::Flag(flag) => Some(Cell::Flag(*flag)),
            ExprKind::Number(number) => Some(Cell::Number(number.clone())),
            _ if formula.body.any(&mut |part| !self.may_be_constant(part)) => None,
            _ if let Ok(Known::Cell(cell)) = try_evaluate(self.world, formula, &[]) => Some(cell),
            _ => None,
        }
    }

    /// What branches is never taken for a constant, since every branch of a script is checked.
    fn may_be_constant(&self, part: &Expr) -> bool {
        match &part.kind {
            ExprKind::Name(name) => {
                let is_declared = self.index.params.contains_key(&**name) || self.world.words.contains(name);
                is_declared && !Ambient::NAMES.contains(&&**name)
            }
            ExprKind::Binary(operator, ..) => !matches!(operator, Operator::And | Operator::Or | Operator::Range),
            ExprKind::Number(_) | ExprKind::Flag(_) | ExprKind::Text(_) | ExprKind::None => true,
            ExprKind::Not(_) | ExprKind::Negate(_) | ExprKind::Field(..) | ExprKind::Index(..) => true,
            _ => false,
        }
    }
}
