//! Every way of rolling, each of which is one roll of the IR.

use turnwright_ir::{BinaryOp, Dice, Inst, Operand, Pool, Roll, Stream};
use turnwright_syntax::Span;
use turnwright_syntax::ast::{self, Expr};

use crate::file::Mode;
use crate::lower::code::whole;
use crate::lower::value::{Items, List, Source, Value};
use crate::lower::{Lowered, Lowerer};
use crate::{Field, Kind, ROLL_EVENT};

const MAX_DICE: i64 = 10_000;
const MAX_SIDES: i64 = 1 << 32;

impl Lowerer<'_> {
    pub(super) fn random(&mut self, name: &str, args: &[Expr], span: &Span) -> Lowered<Value> {
        match (name, args) {
            ("pick", [list, weight]) => self.weighted_pick(list, weight, span),
            ("pick", _) => self.pick(&args[0], span),
            ("chance", _) => {
                let chance = self.number(&args[0])?;
                let certain = chance
                    .constant()
                    .filter(|&it| *it <= 0.into() || *it >= 1.into())
                    .map(|it| i64::from(*it > 0.into()));
                self.roll(Roll::Chance { chance }, certain, span).map(Value::flag)
            }
            ("successes", _) => {
                let (count, chance) = (self.number(&args[0])?, self.number(&args[1])?);
                self.successes(count, chance, span)
            }
            ("dice", _) => {
                let (count, sides) = (self.number(&args[0])?, self.number(&args[1])?);
                let sum = self.dice(count, sides.clone(), span)?;
                // The prelude rolls a die only to pick an item, for `sample` and `shuffle`.
                if self.frame.internal {
                    let index = self.code.binary(BinaryOp::Sub, sum.clone(), 1);
                    self.tell_as_written(sides.clone(), "pick of {}", &[index, sides])?;
                }
                Ok(Value::number(sum))
            }
            _ => {
                let (low, high) = (self.number(&args[0])?, self.number(&args[1])?);
                let below = self.code.binary(BinaryOp::Sub, low.clone(), 1);
                let sides = self.code.binary(BinaryOp::Sub, high.clone(), below.clone());
                let possible = self.code.is_whole_within(&sides, 1.into(), MAX_SIDES.into());
                let message = format_args!(
                    "there is no roll between {{}} and {{}}: the second must be a whole number of steps from the first, \
                     and fewer than {MAX_SIDES}"
                );
                self.ensure(possible, span, message, &[Value::number(low.clone()), Value::number(high.clone())])?;
                let face = self.die(sides.clone(), span)?;
                let outcome = self.code.binary(BinaryOp::Add, below, face);
                self.tell_as_written(sides, "between({}, {})", &[outcome.clone(), low, high])?;
                Ok(Value::number(outcome))
            }
        }
    }

    pub(in crate::lower) fn written_dice(&mut self, dice: &ast::Dice, span: &Span) -> Lowered<Value> {
        if dice.explodes {
            return self.exploding_dice(dice, span).map(Value::number);
        }
        let pool = pool_of(dice);
        let sum = match pool {
            Some(pool) => {
                let sum = self.roll(Roll::Pool(pool), None, span)?;
                self.code.capped(sum, Some(*pool.outcomes().end()))
            }
            None => self.dice(dice.count.clone().into(), dice.sides.clone().into(), span)?,
        };
        if !dice.is_fudge {
            return Ok(Value::number(sum));
        }
        let kept = pool.map_or(dice.count.clone(), |pool| i64::from(pool.kept).into());
        let sum = self.code.binary(BinaryOp::Sub, sum, &kept + &kept);
        self.tell_as_written((&kept + &kept).into(), span.text(), std::slice::from_ref(&sum))?;
        Ok(Value::number(sum))
    }

    /// Follows a roll with a [`ROLL_EVENT`], unless it had only one outcome and so was never put to the caller.
    fn tell_as_written(&mut self, outcomes: Operand, text: &str, arguments: &[Operand]) -> Lowered<()> {
        let is_heard = if self.options.dice == Dice::Asked { self.shows_menus() } else { 0.into() };
        if whole(&is_heard) == Some(0) {
            return Ok(());
        }
        let was_asked = self.code.binary(BinaryOp::Lt, 1, outcomes);
        let is_due = self.code.and(is_heard, was_asked);
        let numbers = arguments.iter().map(|_| ("number".into(), Field::One(Kind::Number)));
        let fields: Vec<_> = [("text".into(), Field::Text(text.into()))].into_iter().chain(numbers).collect();
        let tell = &mut |this: &mut Self| {
            this.emit_shaped(ROLL_EVENT, fields.clone(), arguments.to_vec());
            Ok(Value::NOTHING)
        };
        self.guarded(&is_due, tell).map(drop)
    }

    fn successes(&mut self, count: Operand, chance: Operand, span: &Span) -> Lowered<Value> {
        let possible = self.code.is_whole_within(&count, 0.into(), MAX_DICE.into());
        let message = format_args!("there can't be {{}} tries: their number is whole, from 0 to {MAX_DICE}");
        self.ensure(possible, span, message, &[Value::number(count.clone())])?;
        let certain = match chance.constant() {
            Some(chance) if *chance <= 0.into() => Some(0),
            Some(chance) if *chance >= 1.into() => whole(&count),
            _ => whole(&count).filter(|&count| count == 0),
        };
        let ceiling = self.code.ceiling(&count);
        let successes = self.roll(Roll::Successes { count, chance }, certain, span)?;
        Ok(Value::number(self.code.capped(successes, ceiling)))
    }

    fn dice(&mut self, count: Operand, sides: Operand, span: &Span) -> Lowered<Operand> {
        let counted = self.code.is_whole_within(&count, 0.into(), MAX_DICE.into());
        let sided = self.code.is_whole_within(&sides, 1.into(), MAX_SIDES.into());
        let possible = self.code.and(counted, sided);
        let message =
            format_args!("{{}} dice of {{}} sides can't be rolled: both are whole, up to {MAX_DICE} and {MAX_SIDES}");
        self.ensure(possible, span, message, &[Value::number(count.clone()), Value::number(sides.clone())])?;
        let certain = whole(&count).filter(|&count| count == 0 || whole(&sides) == Some(1));
        let ceiling = self
            .code
            .ceiling(&count)
            .zip(self.code.ceiling(&sides))
            .and_then(|(count, sides)| count.checked_mul(sides));
        let total = self.roll(Roll::Dice { count, sides }, certain, span)?;
        Ok(self.code.capped(total, ceiling))
    }

    pub(super) fn die(&mut self, sides: Operand, span: &Span) -> Lowered<Operand> {
        let certain = whole(&sides).filter(|&sides| sides == 1);
        self.roll(Roll::Dice { count: 1.into(), sides }, certain, span)
    }

    /// `certain` is the outcome, if there can be only one.
    fn roll(&mut self, roll: Roll, certain: Option<i64>, span: &Span) -> Lowered<Operand> {
        let stream = match self.context.setting.mode {
            Mode::Script => Stream::Rules,
            Mode::Tactic => Stream::Tactics,
            Mode::Pure => {
                return Err(self
                    .mistake(span, "this rolls dice where only a plain formula is allowed")
                    .help("roll in a skill or a trigger, and keep the result in a stat")
                    .into());
            }
        };
        if let Some(outcome) = certain {
            return Ok(outcome.into());
        }
        self.found.has_dice = true;
        self.found.has_random_tactics |= stream == Stream::Tactics;
        self.note_stop();
        Ok(self.code.define(|to| Inst::Roll { to, roll, stream }))
    }

    /// A fight can be left off here, even part of the way through units whose order was thought not to matter.
    pub(in crate::lower) fn note_stop(&mut self) {
        self.effects += 1;
        if self.context.setting.unordered {
            self.ordered = u64::MAX;
        }
    }

    fn pick(&mut self, items: &Expr, span: &Span) -> Lowered<Value> {
        let effects = self.effects;
        let list = self.list(items)?;
        // Listing it again after the roll keeps the list out of the position at the roll.
        let relists = self.options.dice == Dice::Asked && self.effects == effects;
        let length = self.length(&list);
        let any = self.code.binary(BinaryOp::Lt, 0, length.clone());
        self.if_any(any, &list, span, &mut |this| {
            let face = this.die(length.clone(), span)?;
            let index = this.code.binary(BinaryOp::Sub, face, 1);
            this.tell_as_written(length.clone(), "pick of {}", &[index.clone(), length.clone()])?;
            let list = if relists { this.list(items)? } else { list.clone() };
            this.picked_item(&list, index)
        })
    }

    fn weighted_pick(&mut self, items: &Expr, weight: &Expr, span: &Span) -> Lowered<Value> {
        let list = self.list(items)?;
        let weights = self.collect(&list, &mut |this, item| {
            let own = this.for_item(weight, item, Self::number)?;
            let allowed = this.code.binary(BinaryOp::Le, 0, own.clone());
            this.ensure(
                allowed,
                &weight.span,
                "a weight can't be {}, which is below zero",
                &[Value::number(own.clone())],
            )?;
            Ok(List::plain([Value::number(own)]))
        })?;
        let any =
            self.find(&weights, false, &mut |this, weight| Ok(this.code.binary(BinaryOp::Lt, 0, weight.part())))?.any;
        self.if_any(any, &list, span, &mut |this| {
            let Items::Run(run) = this.copied(std::slice::from_ref(&weights))?.items else { return this.unreachable() };
            let Source::Arrays(arrays) = &run.source else { return this.unreachable() };
            let index = this.roll(Roll::Weighted { weights: arrays[0], count: run.len.clone() }, None, span)?;
            this.picked_item(&list, index)
        })
    }

    /// The item that a roll has picked. Where every outcome is followed, each item has the same chance in any order of
    /// the list. But a seed fixes the index, and then the order decides which item that is.
    fn picked_item(&mut self, list: &List, index: Operand) -> Lowered<Value> {
        let is_order_unseen = self.options.dice == Dice::Asked;
        self.within(|context| context.setting.unordered |= is_order_unseen, |this| this.item(list, index))
    }

    /// What `picked` gives where there is anything to pick, and none elsewhere.
    fn if_any(
        &mut self,
        any: Operand,
        list: &List,
        span: &Span,
        picked: &mut dyn FnMut(&mut Self) -> Lowered<Value>,
    ) -> Lowered<Value> {
        self.branch(any, picked, &mut |this| this.or_none(0.into(), list.item.blank(), span))
    }
}

/// The dice as a pool, if any is rerolled or dropped. The parser has checked that they fit one.
fn pool_of(dice: &ast::Dice) -> Option<Pool> {
    let (count, sides) = (dice.count.to_i64()?.try_into().ok()?, dice.sides.to_i64()?.try_into().ok()?);
    let (kept, keeps_lowest) = dice.keep.map_or((count, false), |keep| (keep.count, keep.lowest));
    let rerolled = dice.rerolled.clone().map(|faces| faces.into_inner());
    (rerolled.is_some() || kept < count).then_some(Pool { count, sides, rerolled, kept, keeps_lowest })
}
