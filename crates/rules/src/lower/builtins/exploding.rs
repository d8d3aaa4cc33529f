//! Exploding dice, as a loop of rolls.
//!
//! The sum has no limit, so a search that held it in its positions would never end. Dice that go straight into a
//! running total are added one at a time, and then no position holds their sum. Any others are cut off in a search.

use turnwright_ir::{BinaryOp, Dice, Inst, Operand, Terminator};
use turnwright_number::{Number, UBig};
use turnwright_syntax::Span;
use turnwright_syntax::ast::{self, Expr, ExprKind, Operator};

use crate::Purpose;
use crate::lower::{Lowered, Lowerer};

/// A search cuts a roll off where the chance of getting so far is below 2 to the minus this.
const CUT_OFF_BITS: usize = 64;

impl Lowerer<'_> {
    /// `total += value`
    pub(in crate::lower) fn add_in_parts(&mut self, total: &str, value: &Expr, span: &Span) -> Lowered<()> {
        // A total that is read is part of every position, so adding in parts would not keep them few.
        let counter = format!("measure.{total}");
        let is_read = self.checked.read_by_rules.contains(&counter) || self.facts.reported.contains(&counter);
        match &value.kind {
            ExprKind::Dice(dice) if dice.explodes && !is_read => self
                .explode(dice, &value.span, &mut |this, face| this.add_to_total(total, face, span).map(|()| 1.into())),
            ExprKind::Binary(Operator::Add, a, b) if explodes_in_plain_sum(value) == Some(true) => {
                self.add_in_parts(total, a, span)?;
                self.add_in_parts(total, b, span)
            }
            _ => {
                let amount = self.number(value)?;
                self.add_to_total(total, amount, span)
            }
        }
    }

    pub(super) fn exploding_dice(&mut self, dice: &ast::Dice, span: &Span) -> Lowered<Operand> {
        let is_cut = self.options.purpose == Purpose::Search && self.options.dice == Dice::Asked;
        self.found.cuts_explosions |= is_cut;
        let sum = self.code.variable(0.into());
        self.explode(dice, span, &mut |this, face| {
            let raised = this.code.binary(BinaryOp::Add, sum, face);
            this.code.assign(sum, raised);
            Ok(if is_cut { this.code.binary(BinaryOp::Le, sum, cut_off(dice)) } else { 1.into() })
        })?;
        Ok(sum.into())
    }

    /// Hands each face to `add`, which gives whether that die may explode.
    fn explode(
        &mut self,
        dice: &ast::Dice,
        span: &Span,
        add: &mut dyn FnMut(&mut Self, Operand) -> Lowered<Operand>,
    ) -> Lowered<()> {
        let left = self.code.variable(dice.count.clone().into());
        let head = self.code.fall_through();
        self.code.push(Inst::Spend(1));
        let face = self.die(dice.sides.clone().into(), span)?;
        let may_explode = add(self, face.clone())?;
        let is_highest = self.code.binary(BinaryOp::Eq, face, dice.sides.clone());
        let explodes = self.code.and(is_highest, may_explode);
        let is_spent = self.code.not(explodes);
        let fewer = self.code.binary(BinaryOp::Sub, left, is_spent);
        self.code.assign(left, fewer);
        let (has_more, after) = (self.code.binary(BinaryOp::Lt, 0, left), self.code.block());
        self.code.end(self.code.current, Terminator::Branch { flag: has_more, yes: head, no: after });
        self.code.current = after;
        Ok(())
    }
}

/// Whether any term explodes, if this is a sum of written numbers and dice, none of which can be negative.
fn explodes_in_plain_sum(expr: &Expr) -> Option<bool> {
    match &expr.kind {
        ExprKind::Number(_) => Some(false),
        ExprKind::Dice(dice) if !dice.is_fudge => Some(dice.explodes),
        ExprKind::Binary(Operator::Add, a, b) => Some(explodes_in_plain_sum(a)? | explodes_in_plain_sum(b)?),
        _ => None,
    }
}

/// A sum that the dice pass with a chance below the cut-off.
///
/// Passing `n * sides` takes more than `n` rolls. So fewer than `count` of the first `n` failed to explode, which has a
/// chance of at most `C(n, count - 1) / sides^(n - count + 1)`.
fn cut_off(dice: &ast::Dice) -> Number {
    let [count, sides] = [&dice.count, &dice.sides].map(|number| number.to_index().unwrap_or_default());
    let (mut rolls, mut ways, mut all) = (count, UBig::from(count), UBig::from(sides));
    while &ways << CUT_OFF_BITS >= all {
        rolls += 1;
        (ways, all) = (ways * rolls / (rolls + 1 - count), all * sides);
    }
    Number::whole((rolls * sides) as i64)
}
