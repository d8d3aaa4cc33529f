//! Rounding, powers and roots.

use turnwright_ir::{BinaryOp, Operand, UnaryOp};
use turnwright_number::Number;
use turnwright_syntax::Span;
use turnwright_syntax::ast::Expr;

use crate::lower::value::{Type, Value};
use crate::lower::{Lowered, Lowerer};

/// The highest root, which allows a power such as 1.05.
const HIGHEST_ROOT: i64 = 100;

impl Lowerer<'_> {
    pub(super) fn arithmetic(&mut self, name: &str, args: &[Expr], span: &Span) -> Lowered<Value> {
        let first = self.expr(&args[0])?;
        let extreme = if name == "min" { BinaryOp::Min } else { BinaryOp::Max };
        match (name, &first) {
            ("floor" | "ceil" | "round", Value::Root(of, degree)) => {
                return self.rounded_root(name, of.clone(), *degree, span).map(Value::number);
            }
            ("min" | "max", Value::List(_) | Value::Table(_)) if args.len() <= 2 => {
                let list = self.as_list(first, span)?;
                return self.extreme(extreme, &list, args.get(1), span);
            }
            ("min" | "max", _) if args.len() == 1 => {
                return self.expected("a list, or two numbers or more", &first, span);
            }
            _ => {}
        }
        let x = self.operand(&first, &Type::Number, &args[0].span)?;
        let rest = args[1..].iter().map(|arg| self.number(arg)).collect::<Lowered<Vec<_>>>()?;
        Ok(Value::number(match name {
            "floor" => self.code.unary(UnaryOp::Floor, x),
            "ceil" => {
                let negated = self.code.binary(BinaryOp::Sub, 0, x);
                let floor = self.code.unary(UnaryOp::Floor, negated);
                self.code.binary(BinaryOp::Sub, 0, floor)
            }
            "round" => {
                let doubled = self.code.binary(BinaryOp::Mul, x, 2);
                self.half_up(doubled)
            }
            "mod" => self.divide(BinaryOp::Mod, x, rest[0].clone(), span)?,
            "sqrt" => return self.root(x, 2, span),
            "pow" => return self.pow(x, rest[0].clone(), span),
            _ => rest.into_iter().fold(x, |best, next| self.code.binary(extreme, best, next)),
        }))
    }

    /// `round(x)`, from `2 * x`.
    fn half_up(&mut self, doubled: Operand) -> Operand {
        let raised = self.code.binary(BinaryOp::Add, doubled, 1);
        let halved = self.code.binary(BinaryOp::Div, raised, 2);
        self.code.unary(UnaryOp::Floor, halved)
    }

    fn pow(&mut self, x: Operand, exponent: Operand, span: &Span) -> Lowered<Value> {
        let Some((top, bottom)) = exponent.constant().and_then(Number::to_small) else {
            self.site = self.place(span);
            return self.prelude("_power", vec![Value::number(x), Value::number(exponent)]);
        };
        if bottom > HIGHEST_ROOT {
            return self.refuse(span, format!("the denominator of a power may be at most {HIGHEST_ROOT}"));
        }
        let base = if top < 0 { self.divide(BinaryOp::Div, 1.into(), x, span)? } else { x };
        let power = self.whole_power(base, top.unsigned_abs());
        if bottom == 1 { Ok(Value::number(power)) } else { self.root(power, bottom as u32, span) }
    }

    fn whole_power(&mut self, base: Operand, exponent: u64) -> Operand {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1.into(), |power, bit| {
            let squared = self.code.binary(BinaryOp::Mul, power.clone(), power);
            if exponent >> bit & 1 == 1 { self.code.binary(BinaryOp::Mul, squared, base.clone()) } else { squared }
        })
    }

    fn root(&mut self, of: Operand, degree: u32, span: &Span) -> Lowered<Value> {
        let real = self.code.binary(BinaryOp::Le, 0, of.clone());
        self.ensure(real, span, "this takes a root of {}, which is below zero", &[Value::number(of.clone())])?;
        Ok(Value::Root(of, degree))
    }

    /// A factor goes inside the root, so that the product is still rounded exactly.
    pub(in crate::lower) fn scaled_root(
        &mut self,
        of: Operand,
        degree: u32,
        factor: Operand,
        divides: bool,
        span: &Span,
    ) -> Lowered<Value> {
        let positive = self.code.binary(BinaryOp::Le, 0, factor.clone());
        self.ensure(
            positive,
            span,
            "a root can't be scaled by {}: change the sign after rounding",
            &[Value::number(factor.clone())],
        )?;
        let power = self.whole_power(factor, degree.into());
        let scaled = if divides {
            self.divide(BinaryOp::Div, of, power, span)?
        } else {
            self.code.binary(BinaryOp::Mul, of, power)
        };
        Ok(Value::Root(scaled, degree))
    }

    fn rounded_root(&mut self, rounding: &str, of: Operand, degree: u32, span: &Span) -> Lowered<Operand> {
        let scale = self.whole_power(if rounding == "round" { 2 } else { 1 }.into(), degree.into());
        let of = self.code.binary(BinaryOp::Mul, of, scale);
        let floor = match degree {
            2 => self.code.unary(UnaryOp::FloorSqrt, of.clone()),
            _ => {
                let floor =
                    self.prelude("_floor_root", vec![Value::number(of.clone()), Value::count(degree as usize)])?;
                self.operand(&floor, &Type::Number, span)?
            }
        };
        Ok(match rounding {
            "floor" => floor,
            "round" => self.half_up(floor),
            _ => {
                let back = self.whole_power(floor.clone(), degree.into());
                let inexact = self.code.binary(BinaryOp::Lt, back, of);
                self.code.binary(BinaryOp::Add, floor, inexact)
            }
        })
    }
}
